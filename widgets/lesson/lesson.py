"""What a lesson's notebook calls."""

from collections.abc import Callable, Collection, Iterable
from inspect import signature
from typing import Any, ClassVar, Protocol, TypeVar

from IPython import get_ipython
from IPython.display import display

import station
from station.course.exercises import Checked
from station.course.lesson_plan import LessonPlan
from station.course.lessons import plan
from station.course.work import Work
from widgets.frame.host import host
from widgets.lesson import standard_steps
from widgets.lesson.class_desk import ClassDesk
from widgets.lesson.desk import BAGS
from widgets.lesson.kept_view import KeptView
from widgets.lesson.section import Parts, Section
from widgets.views.trials.mystery import MysteryBag

__all__ = ["BAGS", "Lesson"]

Step = TypeVar("Step", bound=Callable[..., Iterable[Any]])
View = TypeVar("View")


class Pacer(Protocol):
    """What shows a lesson one step at a time."""

    def redo(self, steps: Collection[str] = ()) -> None: ...

    def follow_bag(self) -> None: ...

    def follow_hold(self) -> None: ...

    def show_progress(self) -> None: ...


class Lesson(ClassDesk):
    """`Lesson(plan)` goes first, and then `predict()`, `explain()`, `practise()` and `finish()` under their headings.

    `Lesson(2)` is a built-in lesson for a notebook of `@lesson.step` functions, which open one by one down the page.
    `variant` adds a bag of your own to the bag chooser, and starts with it.
    """

    _in_this_notebook: ClassVar[dict[tuple[int, str], "Lesson"]] = {}

    def __new__(cls, number: int | LessonPlan, variant: Any = None) -> "Lesson":
        """Running its cell again gives the same lesson, which the views already on the page belong to."""
        if isinstance(number, LessonPlan) and variant is None and get_ipython():
            if (key := (number.number, number.title)) not in cls._in_this_notebook:
                cls._in_this_notebook[key] = super().__new__(cls)
            return cls._in_this_notebook[key]
        return super().__new__(cls)

    def __init__(self, number: int | LessonPlan, variant: Any = None) -> None:
        if isinstance(number, LessonPlan) and hasattr(self, "sections"):
            self.plan = number
            self._take(self.work)
            return
        super().__init__(number if isinstance(number, LessonPlan) else plan(number), variant)
        self.sections: dict[str, Section] = {}
        self.pacer: Pacer | None = None
        self._has_headings = isinstance(number, LessonPlan)
        self._views: dict[str, KeptView] = {}
        self._passed: list[str] = []  # Since the kernel started.
        self._take(self.work)

    def predict(self) -> Section:
        """The predictions. In the app, no later step opens until they are locked in."""
        return self._standard("predict", "Predict", standard_steps.predict, gated=False)

    def explain(self) -> Section:
        return self._standard("explain", "Explain", standard_steps.explain)

    def practise(self) -> Section:
        return self._standard("practise", "Practise", standard_steps.practise)

    def finish(self) -> Section:
        """The predictions beside the truth, the marks, and the work to hand in."""
        return self._standard("finish", "Look back and hand in", standard_steps.finish)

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
        if isinstance(view, MysteryBag):
            self._mysteries[name] = view
            self._share(view)
        self._views[name] = KeptView(self, name, view)
        return view

    def settle(self, prediction: str, finding: str) -> None:
        """Note what the student's own run says about a prediction that has no exact truth."""
        self.work.kept[prediction] = finding
        self.save()
        self.refresh("finish")

    def step(self, title: str) -> Callable[[Step], Step]:
        """Decorates a function that yields texts and widgets. It runs only once the student opens the step.

        If it takes a `variant`, the step gets the bag chooser and runs again whenever the bag changes.
        """

        def add(parts: Step) -> Step:
            uses_bag = bool(signature(parts).parameters)
            display(
                self._add(
                    parts.__name__, title, lambda _: parts(self.variant) if uses_bag else parts(), uses_bag=uses_bag
                )
            )
            return parts

        return add

    def print(self, *values: object) -> None:
        """`print`, for a notebook of `@lesson.step` functions, whose app would show what is printed."""
        if host().shows_code:
            print(*values)

    def save(self) -> None:
        super().save()
        if self.pacer:
            self.pacer.show_progress()

    def refresh(self, *names: str) -> None:
        """Make these steps afresh from the work, or all of them."""
        for name, section in list(self.sections.items()):
            if name in names or not names:
                section.refresh()
        if self.pacer and ((others := set(names) - set(self.sections)) or not names):
            self.pacer.redo(others)

    def start_again(self) -> None:
        self._passed.clear()
        super().start_again()

    def _take(self, work: Work) -> None:
        if self.pacer or not self._has_headings:  # The steps are made again, and their views with them.
            self._views, self._mysteries = {}, {}
        staying = list(self._views.values())
        super()._take(work)
        for view in staying:
            view.give()

    def _restore(self, text: str) -> None:
        super()._restore(text)
        self._add_passes()  # Run All checks the exercises before the browser has said what it kept.

    def _add_passes(self) -> None:
        if new := [name for name in dict.fromkeys(self._passed) if name not in self.work.exercises]:
            self.work.exercises += new
            self.save()
            self.refresh("finish")

    def _follow_hold(self) -> None:
        if self.pacer:
            self.pacer.follow_hold()

    def _follow_bag(self) -> None:
        for section in self.sections.values():
            if section.uses_bag:
                section.refresh()
        if self.pacer:
            self.pacer.follow_bag()

    def _standard(self, name: str, title: str, parts: Parts, **options: bool) -> Section:
        if self._has_headings and name in self.sections:
            return self.sections[name]
        return self._add(name, "" if self._has_headings else title, parts, **options)

    def _add(self, name: str, title: str, parts: Parts, **options: bool) -> Section:
        if name in self.sections:  # Its cell has been run again.
            self.sections[name].body.fill()
        section = self.sections[name] = Section(self, name, title, parts, **options)
        section.refresh()
        return section
