"""Released names that the engine no longer needs."""

from typing import Any

from station import games
from station.chance.exact_numbers import check_whole

GAMES = {name: entry.variant for name, entry in games.GAMES.items()}
RULINGS = {name: entry.rulings for name, entry in games.GAMES.items()}


def check_count(value: Any, place: str, most: int) -> int:
    return check_whole(value, place, 1, most)
