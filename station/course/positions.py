"""Positions for lessons to start from."""

from typing import Any

from station.core.bags import playable
from station.core.game import Game
from station.errors import StationError


def first_draws(bag: Any, draws: int = 2) -> Game:
    """A game of Station Escape with this bag, put back, in which chamber A1 is about to get its first draws."""
    variant = playable(bag)
    if any(rule.startswith("chambers.") for rule in variant.rules_in_force()):
        raise StationError("This stages three plain chambers, so it cannot use a variant with rules for its chambers.")
    rules = variant.replace(players=2, layout="###", draws=1, starting_counters=draws, replacement=True)
    return Game(rules, moves=["start A1", "start C1"])
