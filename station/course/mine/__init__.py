"""Make a lesson mine: a teacher's changes to a lesson, as data that is laid over its notebook."""

from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from station.course.mine.changed_lesson import ChangedLesson

__all__ = ["ChangedLesson"]


def __getattr__(name: str) -> Any:
    """It is imported on first use, as it brings all of the problem sets. A usual lesson needs only `passages`."""
    if name not in __all__:
        raise AttributeError(name)
    from station.course.mine.changed_lesson import ChangedLesson

    return ChangedLesson
