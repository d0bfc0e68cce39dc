"""The Tune tab: say what game you want, and get a few designs that give it."""

import asyncio
from collections.abc import Callable
from typing import Any

import ipywidgets as ipw
from pydantic import BaseModel, Field

from station.analysis.runners import runner, slow_note
from station.design.draft import Draft
from station.design.measuring import Work
from station.design.standings import SHORT_LIST
from station.design.tuner import FRESH_GAMES, Tuner, paced
from station.errors import StationError, VariantError
from station.formats.checking import validated
from widgets.frame.clickable import Clickable
from widgets.frame.host import host
from widgets.frame.panel import Notice, Remark, row, show, styled
from widgets.workbench.bench import Bench
from widgets.workbench.candidates import INTRO, candidates
from widgets.workbench.design import Design
from widgets.workbench.goal_form import GoalForm, Wishes

SLICE_SECONDS = 0.05
CUT_SHORT = "The latest tuning had not ended when this page was opened. Press “Find designs” to run it again."


class Tuned(BaseModel):
    """A tuning as it is kept. It holds no figure: the finalists' games are played again."""

    start: dict[str, Any]  # A design.
    wishes: Wishes
    seed: int
    finalists: list[list[str]] = Field(default=[], max_length=SHORT_LIST)  # Each one's changes, in words.
    games: int = Field(default=2, ge=2, le=FRESH_GAMES)
    tried: int = 0
    stopped: bool = False


class SavedTuning(BaseModel):
    wishes: dict[str, Wishes] = {}  # By game.
    tuned: Tuned | None = None
    under_way: bool = False  # Had a later one begun?


class TunePage(ipw.VBox):
    """A tuning goes on while other tabs show."""

    def __init__(self, bench: Bench) -> None:
        self._bench, self._history = bench, bench.history
        self._tuner: Tuner | None = None  # While one is at work.
        self._tuned: Tuned | None = None
        self._done: tuple[Tuner, Design] | None = None  # What the cards show.
        self.form = GoalForm(bench)
        self.go = styled(bench.button("Find designs", self._go, primary=True), "sl-submit")
        self.halt = bench.button("Stop tuning", self._stop)
        self.bar = ipw.FloatProgress(max=1, description="Time used")
        self.progress, self.problem = Remark(), Notice()
        self.found = Clickable(bench, self._act)
        self._working = styled(row(self.halt, self.bar, self.progress), "sl-tuning")
        self._asking = styled(ipw.VBox([self.form, row(self.go, self.form.seconds, self.form.add)]), "sl-submits")
        super().__init__([self._asking, self.problem, self._working, self.found])
        self._set_tuner(None)

    @property
    def tuning(self) -> Any:
        """What the cards show, as `station.tune` gives it."""
        return self._done and self._done[0].found

    def follow(self) -> None:
        design = self._history.design
        show(self._asking, design.draft.variant is not None)
        if design.draft.variant is not None:
            self.form.follow(design.draft.variant)
        if self._tuned and not (self._done or self._tuner):
            self._start(self._tuned)
        self._show()

    def written(self) -> dict[str, Any]:
        saved = SavedTuning(wishes=self.form.wishes, tuned=self._tuned, under_way=self._searching)
        return saved.model_dump(mode="json") if saved != SavedTuning() else {}

    def read(self, data: Any) -> None:
        saved = validated(SavedTuning, data, VariantError, "In the design's tuning, {}")
        self._bench.stop("tune")
        self._set_tuner(None)
        self.form.wishes, self._tuned, self._done = saved.wishes, saved.tuned, None
        self.problem.say(CUT_SHORT if saved.under_way else "", "warn")

    def _go(self) -> None:
        if self._tuner is None:
            self._start(Tuned(start={}, wishes=self.form.current, seed=self._bench.seed.value), self._history.design)

    def _start(self, asked: Tuned, design: Design | None = None) -> None:
        """Tune this design or, with none, measure again what was kept."""
        try:
            start = design or Design.read(asked.start, self._history.house_rule)
            if (variant := start.draft.variant) is None:
                raise VariantError(start.draft.problem)
            goals, vary = asked.wishes.goals(variant), asked.wishes.vary(variant)
            tuner = Tuner(variant, goals, start.bots, (), vary, asked.wishes.seconds, seed=asked.seed)
            finalists = [tuner.space.named(changes) for changes in asked.finalists]
        except StationError as error:
            self._tuned = self._tuned if design else None
            self.problem.say(str(error) if design else f"The last tuning could not be opened. {error}", "bad")
            return
        self._set_tuner(tuner, searching=design is not None)
        if design:
            self.problem.clear()
            self._bench.save()
        self._bench.start("tune", lambda: self._run(tuner, asked, start, finalists))

    async def _run(self, tuner: Tuner, asked: Tuned, start: Design, finalists: list[Any]) -> None:
        try:
            await runner().ready(tuner.variant, self.progress.say)
            if not finalists:
                await self._work(tuner, tuner.search(), lambda: tuner.progress + slow_note(tuner.variant))
            confirming = tuner.confirm(finalists, asked.games if finalists else 0)
            await self._work(tuner, confirming, lambda: "Checking the best designs on fresh games…")
        except StationError as error:
            self.problem.say(str(error), "bad")
        finally:
            if self._tuner is tuner:
                self._set_tuner(None)
        if found := tuner.found:
            if finalists:
                found.tried, found.stopped = asked.tried, asked.stopped
            elif self._tuned:
                self._bench.set_aside("Before another tuning", self._bench.text(), self._bench.about())
            changes = [[edit.words for edit in design] for design in tuner.shown]
            kept = {"finalists": changes, "games": found.games, "tried": found.tried, "stopped": found.stopped}
            self._tuned, self._done = asked.model_copy(update={"start": start.to_dict(), **kept}), (tuner, start)
            self._bench.save()
            self._show()

    async def _work(self, tuner: Tuner, work: Work[None], sentence: Callable[[], str]) -> None:
        slices = paced(work, SLICE_SECONDS)
        while await runner().call(next, slices, False):
            if not host().is_open():
                raise asyncio.CancelledError
            self.bar.value = round(min(tuner.budget.used, 1), 2)
            self.progress.say(sentence())

    def _stop(self) -> None:
        if self._tuner:
            self._tuner.stop()

    def _set_tuner(self, tuner: Tuner | None, searching: bool = False) -> None:
        self._searching = searching
        self._tuner, self.go.disabled, self.bar.value = tuner, tuner is not None, 0
        self.progress.say("Starting…")
        show(self._working, tuner is not None)
        show(self.found, tuner is None)

    def _designs(self) -> list[Design]:
        """Each candidate with a name of its own, and the bots that it was tuned for."""
        if self._done is None:
            return []
        start = self._done[1]
        title = start.draft.variant.title.partition(", tuned ")[0][:150]
        variants = [
            each.variant.replace(name=f"{title}, tuned {number}") if each.changes else each.variant
            for number, each in enumerate(self.tuning, start=1)
        ]
        return [start._replace(draft=Draft.of(variant)) for variant in variants]

    def _show(self) -> None:
        kept = [self._history.short_list.place_of(design) is not None for design in self._designs()]
        is_this_game = kept and self.tuning.start.variant.game == self._history.design.draft["game"]
        self.found.html = candidates(self.tuning, kept) if is_this_game else INTRO

    def _act(self, action: str) -> None:
        verb, _, number = action.partition(" ")
        if self._done and int(number) < len(designs := self._designs()):  # The cards may have gone since the click.
            self._bench.use(verb, designs[int(number)], self._done[1])
            self._show()
