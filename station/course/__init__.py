"""The course: questions, marking, class counts and worksheets."""

from station.course.questions import written

__all__ = ["written"]
