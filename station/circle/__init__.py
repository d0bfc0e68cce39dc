"""Inner Circle: stacked hexagonal boards."""

from station.circle.exact import best_play, last_level, turn_chances

__all__ = ["best_play", "last_level", "turn_chances"]
