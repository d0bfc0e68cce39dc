"""The estimates that repeated games have given, side by side."""

from widgets.views.bars import Estimates

__all__ = ["Estimates"]
