"""The one list of the games' views, with a folder for each game."""

from widgets.games.circle.views import CIRCLE
from widgets.games.escape.views import ESCAPE
from widgets.games.registry import GameViews, register

__all__ = ["GameViews", "register"]

register("escape", ESCAPE)
register("circle", CIRCLE)
