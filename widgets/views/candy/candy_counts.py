"""A class's real candy counts, tested against a claim."""

from html import escape
from itertools import islice
from textwrap import shorten
from typing import Any

import ipywidgets as ipw
import traitlets
from pydantic import BaseModel, Field

from station.chance.exact_numbers import check_whole
from station.core.bags import playable
from station.course.counts import WICKLIN
from station.course.counts.fit import CLAIMS, EQUAL, Fit, OtherBrandError, fit, numpy_scores
from station.errors import StationError
from station.formats.checking import validated
from station.words import how_many, percent
from widgets.frame import markup
from widgets.frame.charts.chart import Chart
from widgets.frame.keeping.saved_view import Keeper, SavedView, checked
from widgets.frame.panel import row, show, styled
from widgets.views.candy.counts_chart import MEASURES, comparison_html, scores_plot
from widgets.views.candy.counts_entry import CountsEntry
from widgets.views.parts import fact, facts
from widgets.views.trials.trial_view import MOST_TRIALS, TrialView

TEST = "-test"  # After the counts' name in saved work: their `progress`.
ENOUGH = 1000  # Simulated bags for a verdict.
GIVEN = "given"  # What `progress` calls a claim that came from the notebook.


class Progress(BaseModel, strict=True):
    claim: str
    measure: str
    seed: int = Field(ge=0, lt=2**32)
    bags: int = Field(ge=0, le=MOST_TRIALS)
    numpy: bool = True  # Work that does not say had its bags filled by NumPy, and gets the same ones back.


class CandyCounts(CountsEntry, TrialView, SavedView):
    """Type, paste or upload counts, and judge them against bags filled at random as a claim says.

        CandyCounts()                                                  # Rick Wicklin's M&M's, against equal shares
        CandyCounts("red 21, blue 40", revealed=False, simulated=0)    # the test waits for reveal(), then for a click
        CandyCounts(against="mms-2008", measure="chi-square")

    `text` is a trait with what was entered ("" for Wicklin's): observe it to keep it, and set it to restore it.
    While a row or column is in doubt or hidden, `choice` asks, the trait `waiting` is True and there is no result.
    `variant` is a trait with the counts as a bag to play with. `against` is the menu of claims. `counts` and `test`
    are the results. The `measure` is the total "gap" from the expected counts, or "chi-square", with its p-value.
    `simulated` bags are filled as soon as the test shows. `editable=False` hides the ways of entering counts.
    `progress` is a trait with the claim, the measure and the simulation. Set `text`, then give it to `carry_on`.
    """

    progress = traitlets.Dict()

    def __init__(
        self,
        text: str = "",
        *,
        against: Any = EQUAL,
        measure: str = "gap",
        simulated: int = 10_000,
        editable: bool = True,
        revealed: bool = True,
        seed: int | None = None,
    ) -> None:
        super().__init__(text, editable, revealed)
        self._start_trials(seed)
        fit(WICKLIN).score(measure)
        self._at_once = check_whole(simulated, "simulated", 0, MOST_TRIALS)
        self._resumed: Progress | None = None
        self.add_class("sl-candy")
        claims = [*CLAIMS, *([] if against in CLAIMS else [against])]
        self.against = self._menu("The claim", [(_claim_name(claim), claim) for claim in claims], against)
        self.measure = self._menu("Measure", [(name, key) for key, name in MEASURES.items()], measure)
        if measure == "gap":
            self.measure.add_class("sl-detail")
        self._claim.children += (row(self.against, self.measure),)
        self.table, self.result = ipw.HTML(), ipw.HTML()
        self.chart = Chart(name="simulated-bags", height=220, lazy=True)
        self._testing = styled(ipw.VBox([self._buttons(), self.result, self.chart]), "sl-testing")
        with self.reporting():  # Kept counts may not suit this claim, and that must not break the page.
            self._begin([], [ipw.VBox([self.table, self.download]), self._testing])
        self.arrange(self._entering, styled(self._body, "sl-judging"))
        self.text = text
        self._first = self.text, self.progress
        self.observe(self._store_text, "text")
        self.observe(lambda change: self.keeper.store(change.new, TEST), "progress")
        self.observe(lambda _: self.stop("trials"), "waiting")

    @property
    def test(self) -> Fit:
        self._check_chosen()
        return self._test

    def keep_with(self, keeper: Keeper) -> None:
        self._take_back(keeper.saved(), self.restore)
        self._take_back(keeper.saved(TEST), self.carry_on)
        self.keeper = keeper

    def restore(self, data: Any) -> None:
        if data is None:
            self.text, progress = self._first
            self.carry_on(progress)
        else:
            self.text = checked(str, data)

    def _store_text(self, change: Any) -> None:
        if change.old:
            about = shorten(change.old, 70, placeholder=" …")
            self.keeper.set_aside("Before the counts were changed", about, endings=("", TEST))
        self.keeper.store(change.new)

    def carry_on(self, progress: Any) -> None:
        """Choose the same claim and measure again, and fill the very same bags."""
        claims = {_claim_key(claim): claim for _, claim in self.against.options}
        kept = validated(Progress, progress, wording="The saved test is damaged at {}")
        if kept.claim not in claims or kept.measure not in MEASURES:
            raise StationError("The saved test has a claim or a measure that is not offered here.")
        with self.quietly():
            self.against.value, self.measure.value = claims[kept.claim], kept.measure
        self._resumed = kept
        if self.revealed and not kept.bags:
            self._at_once = 0
        with self.reporting():  # The claim may not suit the counts, just as when it was saved.
            self._update(fresh=True)

    def _update(self, fresh: bool = False) -> None:
        try:
            super()._update(fresh)
        finally:
            if not (self._quiet or self.waiting):
                claim, measure = _claim_key(self.against.value), self.measure.value
                kept = Progress(claim=claim, measure=measure, seed=self._seed, bags=self.trials, numpy=self._numpy)
                self.progress = kept.model_dump()

    def _work_out(self) -> None:
        self._start_trials()
        resumed, self._resumed = self._resumed, None
        self._seed = resumed.seed if resumed else self._rng.getrandbits(32)
        self._numpy = bool(resumed and resumed.bags and resumed.numpy)
        super()._work_out()
        try:
            self._test = fit(self._counts, self.against.value)
        except OtherBrandError as error:
            raise StationError(f'{error} Choose "{_claim_name(EQUAL)}" as the claim.') from None
        self._scores: list[float] = []
        self._supply = (numpy_scores if self._numpy else Fit.random_scores)(self._test, self._seed, self.measure.value)
        if resumed and resumed.bags:
            self._fill(resumed.bags)

    def _trial(self) -> None:
        self._scores.append(next(self._supply))

    def _fill(self, bags: int) -> None:
        """All the bags come from one seed, so the result does not depend on which buttons led to it."""
        self._scores = [*self._scores, *islice(self._supply, bags)]
        self.trials = len(self._scores)

    def reset(self) -> None:
        """Forget every simulated bag."""
        self._at_once = 0
        super().reset()

    def _show(self) -> None:
        test, measure = self._test, self.measure.value
        self.table.value = comparison_html(test)
        show(self._testing, self.revealed)
        show(self.measure, self.revealed)
        if not self.revealed:
            self.result.value = ""
            self.chart.clear()
            return
        if self._at_once and not self._scores:
            self._fill(self._at_once)
        ours, name, scores = test.score(measure), MEASURES[measure], list(self._scores)
        curve = test.chi_square_text if measure == "chi-square" else "The gaps added up, ignoring + and −."
        found = [fact(f"Our {name.lower()}", f"<b>{ours:,.1f}</b>", curve)]
        verdict = (
            f"Suppose the claim is true. Simulate at least {ENOUGH:,} bags of {test.total:,} candies. "
            "How big a gap can luck make?"
        )
        if scores:
            as_far = test.as_far(scores, measure)
            label = f"{test.strays(scores, measure):,} of {how_many(as_far.n, 'simulated bag')} stray as far"
            p_value = f"p = {markup.detail(markup.estimate(as_far), f'<b>{percent(as_far.value)}</b>')}"
            note = "This counts the real bag as one more."
            if measure == "gap":
                count = f"<b>{test.strays(scores, measure):,} of {len(scores):,}</b>"
                found.append(fact(label, p_value, note, "sl-detail"))
                found.append(fact("Simulated bags with a gap as big", count, look="sl-simply"))
            else:  # Whoever asks for chi-square has asked for its p-value.
                found.append(fact(label, p_value, note))
            verdict = test.verdict(as_far) if as_far.n >= ENOUGH else verdict
        self.result.value = f'{facts(*found)}<div class="sl-note">{escape(verdict)}</div>'
        alt = f"The {name.lower()} of {how_many(len(scores), 'simulated bag')}. Ours is {ours:,.1f}."
        self.chart.draw(scores_plot(scores, ours, measure), alt)


def _claim_key(claim: Any) -> str:
    return claim if claim in CLAIMS else GIVEN


def _claim_name(claim: Any) -> str:
    return "Equal shares" if claim == EQUAL else playable(claim).name or "The given bag"
