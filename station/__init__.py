"""Station Lab's engine: two tabletop games in which chance is a step that lists its outcomes."""

from station import circle, escape, events
from station.analysis import Estimate, Results, compare, move_chances, simulate, stream, sweep, wilson, winning_chances
from station.bags import draws
from station.distribution import Distribution
from station.errors import (
    BotError,
    HouseRuleError,
    IllegalMoveError,
    RecordError,
    StationError,
    TooLargeError,
    VariantError,
)
from station.game import Game, scenario
from station.house_rule import HouseRule
from station.variant_file import load, presets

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
    "circle",
    "compare",
    "draws",
    "escape",
    "events",
    "load",
    "move_chances",
    "presets",
    "scenario",
    "simulate",
    "stream",
    "sweep",
    "wilson",
    "winning_chances",
]
