"""Station Lab's engine: two tabletop games in which chance is a step that lists its outcomes."""

from station import _safe_path  # noqa: F401

# isort: split
from station import circle, escape, games
from station.analysis import Estimate, Results, compare, move_chances, simulate, stream, sweep, wilson, winning_chances
from station.analysis.tournaments import tournament
from station.chance.distribution import Distribution
from station.chance.geometric import geometric
from station.chance.independent import binomial, joint
from station.chance.overlap import overlap
from station.core.bags import draws
from station.core.game import Game, scenario
from station.core.house_rule import HouseRule
from station.core.loading import load, presets
from station.design.tuner import tune
from station.errors import (
    BotError,
    HouseRuleError,
    IllegalMoveError,
    RecordError,
    StationError,
    TooLargeError,
    VariantError,
)

__all__ = [
    "BotError",
    "Distribution",
    "Estimate",
    "Game",
    "HouseRule",
    "HouseRuleError",
    "IllegalMoveError",
    "RecordError",
    "Results",
    "StationError",
    "TooLargeError",
    "VariantError",
    "binomial",
    "circle",
    "compare",
    "draws",
    "escape",
    "games",
    "geometric",
    "joint",
    "load",
    "move_chances",
    "overlap",
    "presets",
    "scenario",
    "simulate",
    "stream",
    "sweep",
    "tournament",
    "tune",
    "wilson",
    "winning_chances",
]
