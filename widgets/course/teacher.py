"""The two panels of the teacher's notebook."""

from widgets.teacher.marks import Marks
from widgets.teacher.notes import LessonNotes

__all__ = ["LessonNotes", "Marks"]
