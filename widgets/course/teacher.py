"""The two panels of the teacher's notebook."""

from widgets.lesson.marks_view import Marks
from widgets.teacher.notes import LessonNotes

__all__ = ["LessonNotes", "Marks"]
