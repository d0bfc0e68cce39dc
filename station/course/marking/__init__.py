"""Marks for one piece of work, the book that holds a class's, and the sheets that a teacher takes away."""

from station.course.marking.markbook import Markbook
from station.course.marking.marks import Marked, Standing, exercises_passed, mark, results, rungs_beaten, verdict

__all__ = ["Markbook", "Marked", "Standing", "exercises_passed", "mark", "results", "rungs_beaten", "verdict"]
