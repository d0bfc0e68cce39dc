"""The one list of games. Shared code asks a game's entry, and never tests its name."""

from station.circle.entry import CIRCLE
from station.core.registry import GAMES, GameEntry, register
from station.escape.entry import ESCAPE

__all__ = ["GAMES", "GameEntry", "register"]

register(ESCAPE)
register(CIRCLE)
