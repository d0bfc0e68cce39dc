"""Make a lesson mine: a teacher's changes to a lesson, as data that is laid over its notebook."""

from station.course.mine.changed_lesson import ChangedLesson

__all__ = ["ChangedLesson"]
