"""One view's place in a student's work. It holds what the view did with the set-up that it was made for."""

from functools import partial
from typing import Any

from station.course.pooled import TALLY
from station.course.setups import kept_with
from station.course.stamps import shelved
from station.course.work import Work
from widgets.lesson.class_desk import ClassDesk
from widgets.lesson.saved_views import LINK, give_back, keep, keep_test, stamp_in, watch_tallies
from widgets.views.trials.mystery import MysteryBag


class KeptView:
    """Gives the view what the work has for it under `name`, and from then on stores what the view gets."""

    def __init__(self, lesson: ClassDesk, name: str, view: Any) -> None:
        self._lesson, self._name, self._view = lesson, name, view
        self._work, self._plan = lesson.work, lesson.plan
        self._first_code, self._giving = lesson.work.code, False
        test = self._test = f"{name}-test"
        self._restorers = {
            name: keep(view, self._saved(name), partial(self._store, name), self._discard),
            test: keep_test(view, self._saved(test), partial(self._store, test)),
        }
        watch_tallies(view, self._tell_the_class)
        self._follow_link()

    def give(self) -> None:
        """Other work has come, and the view stays on the page. Give it its part."""
        self._work, self._giving = self._lesson.work, True
        try:
            self._follow_class(self._first_code)  # A fresh start gives a mystery bag the contents that it first had.
            for restore in self._restorers.values():
                restore(None)
            self._follow_class(self._lesson.bag_code)
            for key, restore in self._restorers.items():
                give_back(self._view, self._saved(key), restore)
        finally:
            self._giving = False
        self._follow_link()

    @property
    def _kept(self) -> dict[str, Any]:
        return kept_with(self._work, self._lesson.plan, self._plan.full_setup, self._name)

    def _saved(self, key: str) -> Any:
        """A view with `stamps` gets only what it did when it had one of those."""
        data = self._kept.get(key)
        if key == self._name and (own := getattr(self._view, "stamps", ())):
            return data if data and stamp_in(data) in ("", *own) else self._kept.get(shelved(key, own[0]))
        return data

    def _store(self, key: str, data: Any) -> None:
        kept = self._kept
        if kept.get(key) == data or self._giving:
            return
        if key == self._name and (own := getattr(self._view, "stamps", ())):
            kept.pop(shelved(key, own[0]), None)
            if (then := stamp_in(kept.get(key))) not in ("", *own):
                kept[shelved(key, then)] = kept[key]
        kept[key] = data
        self._lesson.save()

    def _discard(self, why: str, about: str) -> None:
        kept = {key: data for key, data in self._kept.items() if key in (self._name, self._test)}
        if kept and not self._giving:
            part = Work(lesson=self._work.lesson, setup=self._plan.full_setup, kept=kept, part=True)
            self._lesson.set_part_aside(why, part, about)

    def _tell_the_class(self, tallies: dict[str, dict[str, int]]) -> None:
        if (self._lesson.in_class and tallies) or self._name + TALLY in self._kept:
            self._store(self._name + TALLY, [tallies])

    def _follow_class(self, code: str) -> None:
        if isinstance(self._view, MysteryBag):
            self._view.follow_class(code)

    def _follow_link(self) -> None:
        """A link puts its mystery bag on the page the first time that the work meets it. Then the student chooses."""
        bag, met = self._view, self._name + LINK
        if not isinstance(bag, MysteryBag) or not bag.linked or self._kept.get(met) == bag.linked:
            return
        if bag.code != bag.linked:
            had_draws = bag.trials
            bag.use(bag.linked)
            if had_draws:
                bag.notice.say("This is the bag from your link. Your draws from the last one are in “Earlier work”.")
        self._store(met, bag.linked)
