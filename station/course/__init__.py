"""The course: questions, marking, class counts and worksheets."""

from station.course.exercises import Exercise
from station.course.lesson_plan import LessonPlan
from station.course.positions import first_draws
from station.course.predictions import Prediction
from station.course.questions import Question, Slip, tex, written

__all__ = ["Exercise", "LessonPlan", "Prediction", "Question", "Slip", "first_draws", "tex", "written"]
