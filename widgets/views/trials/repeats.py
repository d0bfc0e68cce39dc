"""Running an experiment 1, 100 or 10,000 times. An experiment is any function of a `random.Random`."""

import random
from collections import Counter, defaultdict
from collections.abc import Iterable
from contextlib import suppress
from functools import partial
from typing import Annotated, Any

import ipywidgets as ipw
from pydantic import Field

from station.course.pooled import NO, YES
from station.escape.bag import bag_variant
from station.words import how_many
from widgets.frame import theme
from widgets.frame.keeping.saved_view import SavedView, checked
from widgets.frame.panel import row, styled
from widgets.views.parts import pouch
from widgets.views.trials.film import Film
from widgets.views.trials.runner import TrialRunner
from widgets.views.trials.watching import Experiment, WatchedRun, watch_trial

MOST_KEPT = 100_000  # Runs that are made again when saved work comes back.
Saved = tuple[int, Annotated[int, Field(ge=0, le=MOST_KEPT)]]
MOST_POOLED = 300  # Different results in one tally. With more, a live class does not get it.
ALONE, IN_A_ROW = (1.7,), (0.95, 0.55, 0.3)  # Seconds for each run that is played out, before the rest rain in.
RAIN_SECONDS = 0.18


def _worded(tally: Counter[Any]) -> dict[str, int]:
    return {YES if value is True else NO if value is False else str(float(value)): n for value, n in tally.items()}


class Repeats(SavedView):
    """The buttons, and the film of each press. Only the seed and the number of runs are kept, which give the rest."""

    def __init__(self, experiment: Experiment, unit: str, seed: int | None, bag: Any = None) -> None:
        super().__init__()
        self._style.value = theme.style_sheet("frame/course", "views/trials/piles")
        self._experiment, self._unit, self._first_seed = experiment, unit, seed
        self._bag = None if bag is None else dict(bag_variant(bag).bag)
        self._example = (
            WatchedRun()
        )  # The last run that was watched. It decides the layout, even before any has counted.
        self._to_play: list[float] = []  # Seconds for each of the next runs, which are played out in full.
        self._runner = TrialRunner(self, self._add, self._update, paced=False)
        self._film = Film(self.guard(self._look_ahead))
        self.tallies: dict[str, Counter[Any]] = defaultdict(Counter)
        self._start(seed)
        self.summary = styled(ipw.HTML(), "sl-summary")
        self._count = ipw.HTML()
        buttons = [
            self.button(f"Run {times:,}", partial(self.run, times), primary=True, repeatable=True)
            for times in (1, 100, 10_000)
        ]
        self.controls = row(*buttons, self.button("Clear", self.clear), self._count)

    def run(self, times: int) -> None:
        room = MOST_KEPT - self.runs - self._runner.owed
        if times > room:
            self.notice.say(
                f"That makes {MOST_KEPT:,}, as many as this view keeps. Press Clear to start again.", "warn"
            )
        if (times := min(times, room)) < 1:
            return
        self.store([self._seed, self.runs + self._runner.owed + times])
        self._film.cut()
        self._filming = self._film.seen
        self._to_play = list(ALONE if times == 1 else IN_A_ROW) if self._filming else []
        self._runner.ask(times)

    def clear(self) -> None:
        if wanted := self.runs + self._runner.owed:
            self.discard("Before Clear", f"A simulation of {how_many(wanted, self._unit)}")
        self._start(self._rng.getrandbits(32))
        self.store([self._seed, 0])
        self._update()

    def restore(self, data: Any) -> None:
        """Replace all that the view holds with saved data, or with a fresh start if that is None."""
        seed, runs = (self._first_seed, 0) if data is None else checked(Saved, data)
        self._start(seed)
        self.notice.clear()
        self._update()
        if runs:
            self._runner.ask(runs)

    def _lay_out(self, *pictures: ipw.Widget) -> None:
        screen = styled(ipw.VBox([*pictures, self._film]), "sl-filmed")
        self.arrange(styled(ipw.VBox([self.controls, screen, self.notice]), "sl-card", "sl-repeats"))

    def _start(self, seed: int | None) -> None:
        self._runner.cancel()
        self._film.cut()
        self._seed = random.getrandbits(32) if seed is None else seed
        self._rng, self.runs = random.Random(self._seed), 0
        self.tallies.clear()
        self._trial = WatchedRun()
        self._ahead: WatchedRun | None = None
        self._to_play = []
        self._filming, self._filmed = False, 0

    def _look_ahead(self) -> None:
        """Make the first run early and hold it back, to learn which empty piles to show, and which bag."""
        if self._example.result is None and not self.runs + self._runner.owed:
            with suppress(Exception):  # It will fail again, and say so, when a button is pressed.
                rng = random.Random(self._seed)
                self._ahead, self._rng = self._try(rng, watched=True), rng
                self._update()

    def _try(self, rng: random.Random, *, watched: bool) -> WatchedRun:
        trial = watch_trial(self._experiment, rng, self._bag or ()) if watched else WatchedRun(self._experiment(rng))
        self._check(trial.result)
        if watched:
            self._example = trial
        return trial

    def _add(self, turns: Iterable[int]) -> None:
        try:
            for owed in turns:
                self._add_one(last=owed == 1)
        except Exception:  # Show the runs that worked, and do not leave the rest for the next press.
            self._runner.owed = 0
            self._update()
            raise

    def _add_one(self, *, last: bool) -> None:
        seconds = self._to_play.pop(0) if self._to_play else 0
        self._trial, self._ahead = self._ahead or self._try(self._rng, watched=last or seconds > 0), None
        if seconds:
            self._film.play("draw", self._frame(), seconds * (0.7 if self._trial.hands else 0.3))
        self.record(self._trial.result)
        self.runs += 1
        if seconds:
            self._film.play("drop", self._frame(), seconds * 0.3)
            self._filmed = self.runs

    def _update(self) -> None:
        if self._filming and self.runs > self._filmed:
            self._film.play("rain", self._frame(), RAIN_SECONDS)
            self._filmed = self.runs
        so_far = f"{how_many(self.runs, self._unit)} so far"
        self._count.value = f'<span class="sl-muted">{so_far}</span>'
        if self._filming or not self._runner.owed:
            self.report()
        if self._filming and not self._runner.owed:
            self._film.announce(f"{so_far}. {self._in_words()}")
        if not self._runner.owed:
            self.on_tallies({name: _worded(tally) for name, tally in self.tallies.items() if self._pools(name)})

    def _pools(self, name: str) -> bool:
        return 0 < len(self.tallies[name]) <= MOST_POOLED

    @property
    def _colours(self) -> list[str]:
        return list(self._bag or self._example.bag or ())

    def _source(self, *beside: str) -> str:
        """The bag, if there are candies, with whatever has come out of it."""
        bag = pouch(self._bag or self._example.bag) if self._bag or self._example.hands else ""
        return f'<div class="sl-from-bag">{bag}<div>{"".join(beside)}</div></div>' if bag or any(beside) else ""

    def _check(self, result: Any) -> None:
        """Refuse a result that cannot be recorded."""

    def _frame(self) -> str:
        """The picture as it stands, for the film."""
        return ""

    def _in_words(self) -> str:
        return ""

    def record(self, result: Any) -> None:
        raise NotImplementedError

    def report(self) -> None:
        raise NotImplementedError
