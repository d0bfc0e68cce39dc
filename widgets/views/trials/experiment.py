"""What the pictures of an experiment share. An experiment is any function of a `random.Random`."""

import random
from collections import Counter, defaultdict
from collections.abc import Mapping
from contextlib import suppress
from typing import Annotated, Any

import ipywidgets as ipw
from pydantic import Field

from station.chance.item_pictures import Signs, pouch
from station.core.bags import read_bag
from station.course.pooled import NO, YES
from station.words import how_many
from widgets.frame.keeping.saved_view import SavedView, checked
from widgets.frame.panel import styled
from widgets.views.trials.film import Film
from widgets.views.trials.trial_view import TrialView
from widgets.views.trials.watching import Experiment, WatchedRun, watch_trial

MOST_KEPT = 100_000  # Runs that are made again when saved work comes back.
Saved = tuple[int, Annotated[int, Field(ge=0, le=MOST_KEPT)]]
MOST_POOLED = 300  # Different results in one tally. With more, a live class does not get it.
ALONE, IN_A_ROW = (1.7,), (0.95, 0.55, 0.3)  # Seconds for each run that is played out, before the rest rain in.
RAIN_SECONDS = 0.18


class ExperimentView(TrialView, SavedView):
    """The `tallies`, and the film of each press. Only the seed and the number of runs are kept, which give the rest."""

    _paced = False  # The film sets the pace.

    def __init__(self, experiment: Experiment, unit: str, seed: int | None, bag: Any, signs: Signs = None) -> None:
        super().__init__("views/trials/piles")
        self._experiment, self._unit, self._first_seed, self._signs = experiment, unit, seed, signs
        self._bag = None if bag is None else read_bag(bag)
        self._example = WatchedRun()  # The last that was watched. It decides the layout, even before any has counted.
        self._to_play: list[float] = []  # Seconds for each of the next runs, which are played out in full.
        self._film = Film(self.guard(self._look_ahead))
        self.tallies: dict[str, Counter[Any]] = defaultdict(Counter)
        self.summary, self._so_far = styled(ipw.HTML(), "sl-summary"), ipw.HTML()
        self._start(seed)

    @property
    def runs(self) -> int:
        return self.trials

    def restore(self, data: Any) -> None:
        seed, runs = (self._first_seed, 0) if data is None else checked(Saved, data)
        self._start(seed)
        self.notice.clear()
        self._show()
        if runs:
            self._owed = runs
            self.start("trials", self._run_in_frames)

    def _lay_out(self, *pictures: ipw.Widget) -> None:
        controls = self._buttons()
        controls.children += (self._so_far,)
        self._body = styled(ipw.VBox([*pictures, self._film]), "sl-filmed")
        self.arrange(styled(ipw.VBox([controls, self._body, self.notice]), "sl-card", "sl-repeats"))
        self._draw()

    @property
    def _most(self) -> int:
        return MOST_KEPT

    def _ask_for(self, trials: int) -> None:
        super()._ask_for(trials)
        self.keeper.store([self._seed, self.trials + self._owed])
        self._cut_film()

    def _press(self, trials: int) -> None:
        self._ask_for(trials)
        if self._film.seen and self._owed:
            self._filming, self._to_play = True, list(ALONE if trials == 1 else IN_A_ROW)
        self.start("trials", self._run_in_frames)

    def _work_out(self) -> None:
        if wanted := self.trials + self._owed:
            self.keeper.set_aside(
                "Before the runs were started again", f"A simulation of {how_many(wanted, self._unit)}"
            )
        self._start(self._rng.getrandbits(32))
        self.keeper.store([self._seed, 0])

    def _start(self, seed: int | None) -> None:
        self._seed = random.getrandbits(32) if seed is None else seed
        self._start_trials(self._seed)
        self._cut_film()
        self.tallies.clear()
        self._newest = WatchedRun()
        self._ahead: WatchedRun | None = None

    def _cut_film(self) -> None:
        self._film.cut()
        self._filming, self._filmed = False, self.trials
        self._to_play = []

    def _look_ahead(self) -> None:
        """Make the first run early and hold it back, to learn which empty piles to show, and which bag."""
        if self._example.result is None and not self.trials + self._owed:
            with suppress(Exception):  # It will fail again, and say so, when a button is pressed.
                rng = random.Random(self._seed)
                self._ahead, self._rng = self._try(rng, watched=True), rng
                self._show()

    def _try(self, rng: random.Random, *, watched: bool) -> WatchedRun:
        run = watch_trial(self._experiment, rng, self._bag) if watched else WatchedRun(self._experiment(rng))
        self._check(run.result)
        if watched:
            self._example = run
        return run

    def _trial(self) -> None:
        seconds = self._to_play.pop(0) if self._to_play else 0
        self._newest = self._ahead or self._try(self._rng, watched=seconds > 0 or self._owed == 1)
        self._ahead = None
        if seconds:
            self._film.play("draw", self._frame(), seconds * (0.7 if self._newest.hands else 0.3))
        self._record(self._newest.result)
        if seconds:
            self._film.play("drop", self._frame(), seconds * 0.3)
            self._filmed = self.trials + 1

    def _show(self) -> None:
        if self._filming and self.trials > self._filmed:
            self._film.play("rain", self._frame(), RAIN_SECONDS)
            self._filmed = self.trials
        so_far = f"{how_many(self.trials, self._unit)} so far"
        self._so_far.value = f'<span class="sl-muted">{so_far}</span>'
        if self._filming or not self._owed:
            self._draw()
        if self._owed:
            return
        if self._filming:
            self._film.announce(f"{so_far}. {self._in_words()}")
        self.keeper.pool({name: _worded(each) for name, each in self.tallies.items() if 0 < len(each) <= MOST_POOLED})

    @property
    def _contents(self) -> Mapping[Any, int] | None:
        """What is in the bag that was given, or else in the one that was seen to be drawn from."""
        return self._example.bag if self._bag is None else self._bag.bag

    def _source(self, *beside: str) -> str:
        """The bag, if anything is drawn, with whatever has come out of it."""
        bag = pouch(self._contents, signs=self._signs) if self._contents or self._example.hands else ""
        return f'<div class="sl-from-bag">{bag}<div>{"".join(beside)}</div></div>' if bag or any(beside) else ""

    def _check(self, result: Any) -> None:
        """Refuse a result that cannot be recorded."""
        raise NotImplementedError

    def _record(self, result: Any) -> None:
        raise NotImplementedError

    def _draw(self) -> None:
        raise NotImplementedError

    def _frame(self) -> str:
        """The picture as it stands, for the film."""
        raise NotImplementedError

    def _in_words(self) -> str:
        raise NotImplementedError


def _worded(tally: Counter[Any]) -> dict[str, int]:
    return {YES if value is True else NO if value is False else str(float(value)): n for value, n in tally.items()}
