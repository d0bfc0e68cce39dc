"""What a lesson's notebook calls."""

from collections.abc import Callable
from typing import Any, ClassVar, TypeVar

from IPython import get_ipython

import station
from station.course.exercises import Checked
from station.course.lesson_plan import MISSION, LessonPlan
from station.course.work import Work
from station.errors import StationError
from widgets.frame.keeping.saved_view import SavedView
from widgets.lesson import predicting, standard_steps
from widgets.lesson.class_desk import ClassDesk
from widgets.lesson.kept_view import KeptView
from widgets.lesson.section import Parts, Section

View = TypeVar("View")


class Lesson(ClassDesk):
    """`Lesson(plan)` goes first, and then `predict()`, `explain()`, `practise()` and `finish()` in their steps."""

    _in_this_notebook: ClassVar[dict[tuple[int, str], "Lesson"]] = {}

    def __new__(cls, plan: LessonPlan) -> "Lesson":
        """Running its cell again gives the same lesson, which the views already on the page belong to."""
        if not isinstance(plan, LessonPlan):
            raise StationError(
                "Lesson takes a plan, as in Lesson(plan). A notebook of @lesson.step functions no longer runs: "
                "move it out of the folder, and start Station Lab again to get today's lesson."
            )
        if not get_ipython():
            return super().__new__(cls)
        if (key := (plan.number, plan.title)) not in cls._in_this_notebook:
            cls._in_this_notebook[key] = super().__new__(cls)
        return cls._in_this_notebook[key]

    def __init__(self, plan: LessonPlan) -> None:
        if hasattr(self, "_passed"):
            self.plan = plan
        else:
            super().__init__(plan)
            self._passed: list[str] = []  # Since the kernel started.
        self._take(self.work)

    def predict(self) -> Section:
        """The predictions. In the app, no later step opens until they are locked in."""
        return self._section("predict", predicting.predict)

    def explain(self) -> Section:
        return self._section("explain", standard_steps.explain)

    def practise(self) -> Section:
        return self._section("practise", standard_steps.practise)

    def mission(self) -> SavedView | None:
        """The plan's mission, whose levels are kept with the work."""
        from widgets.lesson.mission.view import MissionView

        if self.plan.mission is None:
            if self.plan.definition:  # A teacher has hidden the step, which still runs.
                return None
            raise StationError("This lesson's plan has no mission. Give it one, or take out lesson.mission().")
        view = MissionView(self.plan.mission, self.plan.explained, on_win=lambda: self.refresh("finish"))
        return self.keep(MISSION, view)

    def finish(self) -> Section:
        """The predictions beside the truth, the marks, and the work to hand in."""
        return self._section("finish", standard_steps.finish)

    def staged(self, *moves: str, **changes: Any) -> station.Game:
        """The lesson's staged position, with some rules changed or some more moves made."""
        game = self.plan.staged()
        return station.Game(game.variant.replace(**changes), moves=[*game.moves, *moves])

    def check(self, attempt: Callable[..., Any]) -> Checked:
        """Try a function against the exercise of its name."""
        checked = self.plan.exercise(getattr(attempt, "__name__", str(attempt))).check(attempt)
        if checked.passed:
            self.passed(attempt.__name__)
        return checked

    def passed(self, exercise: str) -> None:
        """Put an exercise in the hand-in. It stays there, whatever becomes of its code."""
        self._passed.append(exercise)
        self._add_passes()

    def keep(self, name: str, view: View) -> View:
        """The view, with its game, tally, runs, counts or entries kept in the student's work under this name."""
        if not isinstance(view, SavedView):
            raise StationError(
                f"This {type(view).__name__} has no work to keep, so show it without lesson.keep. A lesson keeps "
                "Rates, Histogram, ByHand, WorkItOut, MysteryBag, CandyCounts, Table and views with fill_in=True."
            )
        self._saved_views[name] = view
        self._share(view)
        view.keep_with(KeptView(self, name, view))
        return view

    def settle(self, prediction: str, finding: str) -> None:
        """Note what the student's own run says about a prediction that has no exact truth."""
        self.work.kept[prediction] = finding
        self.save()
        self.refresh("finish")

    def start_again(self) -> None:
        self._passed.clear()
        super().start_again()

    def _take(self, work: Work) -> None:
        if self.pacer:  # The steps are made again, and their views with them.
            self._saved_views = {}
        staying = [view.keeper for view in self._saved_views.values() if isinstance(view.keeper, KeptView)]
        super()._take(work)
        for keeper in staying:
            keeper.give()

    def _restore(self, text: str) -> None:
        super()._restore(text)
        self._add_passes()  # Run All checks the exercises before the browser has said what it kept.

    def _add_passes(self) -> None:
        if new := [name for name in dict.fromkeys(self._passed) if name not in self.work.exercises]:
            self.work.exercises += new
            self.save()
            self.refresh("finish")

    def _section(self, name: str, parts: Parts) -> Section:
        if name not in self.sections:
            self.sections[name] = Section(self, name, parts)
        return self.sections[name]
