"""One view's place in a student's work. It holds what the view did with the set-up that it was made for."""

from collections.abc import Sequence
from typing import Any

from station.course.pooled import TALLY
from station.course.setups import kept_with
from station.course.stamps import shelved
from station.course.work import Work
from widgets.frame.keeping.saved_view import Keeper, SavedView
from widgets.lesson.class_desk import ClassDesk


class KeptView(Keeper):
    """Gives the view what the work has for it under `name`, and from then on stores what the view gets."""

    def __init__(self, lesson: ClassDesk, name: str, view: SavedView) -> None:
        self._lesson, self._name, self.view = lesson, name, view
        self._work, self._plan, self.class_code = lesson.work, lesson.plan, lesson.bag_code

    def give(self) -> None:
        """Other work has come, and the view stays on the page. Give it its part."""
        self._work, self.class_code = self._lesson.work, self._lesson.bag_code
        self.view.keeper = Keeper()  # Nothing that the view does meanwhile is new work.
        self.view.restore(None)
        self.view.keep_with(self)

    @property
    def _kept(self) -> dict[str, Any]:
        return kept_with(self._work, self._lesson.plan, self._plan.full_setup, self._name)

    def saved(self, ending: str = "") -> Any:
        key, own = self._name + ending, self.view.stamps
        data = self._kept.get(key)
        if own and not ending and (not data or _stamp_in(data) not in ("", *own)):
            return self._kept.get(shelved(key, own[0]))
        return data

    def store(self, data: Any, ending: str = "") -> None:
        """Data for another task is shelved, until the view has that task again."""
        key, kept, own = self._name + ending, self._kept, self.view.stamps
        if kept.get(key) == data:
            return
        if own and not ending:
            kept.pop(shelved(key, own[0]), None)
            if (then := _stamp_in(kept.get(key))) not in ("", *own):
                kept[shelved(key, then)] = kept[key]
        kept[key] = data
        self._lesson.save()

    def set_aside(self, why: str, about: str, endings: Sequence[str] = ("",)) -> None:
        keys = [self._name + ending for ending in endings]
        if kept := {key: data for key, data in self._kept.items() if key in keys}:
            part = Work(lesson=self._work.lesson, setup=self._plan.full_setup, kept=kept, part=True)
            self._lesson.set_part_aside(why, part, about)

    def pool(self, tallies: dict[str, dict[str, int]]) -> None:
        if (self._lesson.in_class and tallies) or self._name + TALLY in self._kept:
            self.store([tallies], TALLY)


def _stamp_in(data: Any) -> str:
    """The stamp of the task that saved data answered, or "" if it names none. A list names it last."""
    found = data[-1] if isinstance(data, list) and data else data
    return str(found.get("task", "")) if isinstance(found, dict) else ""
