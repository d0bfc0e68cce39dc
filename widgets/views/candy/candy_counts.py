"""A class's real candy counts: what was read, how they compare with a claim, and a bag to play with."""

from html import escape
from itertools import islice
from typing import Any

import ipywidgets as ipw
import traitlets
from pydantic import BaseModel, Field

from station.chance.exact_numbers import check_whole
from station.course.counts import WICKLIN, Counts, SeveralSheetsError, UnclearError, read_counts
from station.course.counts.fit import CLAIMS, EQUAL, Fit, OtherBrandError, fit, numpy_scores
from station.course.stamps import stamp
from station.drawing import palette
from station.errors import StationError, quote
from station.escape.bag import bag_variant
from station.formats.checking import validated
from station.words import how_many
from widgets.frame import markup
from widgets.frame.charts.chart import Chart
from widgets.frame.files import Download, Upload
from widgets.frame.keeping.drafts import BoxDraft
from widgets.frame.panel import row, show, styled
from widgets.views.candy.counts_chart import MEASURES, scores_plot
from widgets.views.candy.counts_choice import CountsChoice
from widgets.views.parts import chip, fact, facts
from widgets.views.trials.trial_view import MOST_TRIALS, TrialView

KEPT = 1500  # Longer text is kept as its totals, so that it fits in a resume code.
ENOUGH = 1000  # Simulated bags for a verdict.
GIVEN = "given"  # What `progress` calls a claim that came from the notebook.


class Progress(BaseModel, strict=True):
    claim: str
    measure: str
    seed: int = Field(ge=0, lt=2**32)
    bags: int = Field(ge=0, le=MOST_TRIALS)
    numpy: bool = True  # Work that does not say had its bags filled by NumPy, and gets the same ones back.


class CandyCounts(TrialView):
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

    text = traitlets.Unicode()
    progress = traitlets.Dict()
    waiting = traitlets.Bool(False)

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
        self._counts = WICKLIN
        super().__init__(self._counts.to_variant(), revealed, seed)
        fit(WICKLIN).score(measure)
        self._at_once = check_whole(simulated, "simulated", 0, MOST_TRIALS)
        self._workbook = b""
        self.choice = CountsChoice(self)
        self._resumed: Progress | None = None
        self.add_class("sl-candy")
        self.box = ipw.Textarea(
            text, rows=3, placeholder="red 12, blue 9, green 7 …\nor paste cells from a spreadsheet"
        )
        self._draft = BoxDraft(self.box)
        self._follow_draft(text)
        self.upload = Upload(self, "Open CSV, TSV or xlsx", self._open, accept=".csv,.tsv,.txt,.xlsx")
        self.sheet = ipw.Dropdown(description="Sheet")
        show(self.watch(styled(self.sheet, "sl-control"), self._open_sheet), False)
        actions = row(
            self.button("Use these counts", lambda: self._enter(self.box.value), primary=True),
            self.upload,
            self.button("Use Wicklin's counts", self._use_wicklins),
        )
        entry = ipw.VBox([styled(self.box, "sl-entry"), actions, self.sheet, *[self._draft] * editable])
        show(entry, editable)
        claims = [*CLAIMS, *([] if against in CLAIMS else [against])]
        self.against = self._menu("The claim", [(_claim_name(claim), claim) for claim in claims], against)
        self.measure = self._menu("Measure", [(name, key) for key, name in MEASURES.items()], measure)
        self.report, self.table, self.result = ipw.HTML(), ipw.HTML(), ipw.HTML()
        self.chart, self.download = Chart(name="simulated-bags", height=200, lazy=True), Download("Download this bag")
        self._claim = ipw.VBox([self.report, row(self.against, self.measure)])
        self._testing = styled(ipw.VBox([self._buttons("Simulate"), self.result, self.chart]), "sl-testing")
        self.observe(self.guard(self._restore), "text")
        with self.reporting():  # Kept counts may not suit this claim, and that must not break the page.
            self._begin([], [ipw.VBox([self.table, self.download]), self._testing])
        given = ipw.VBox([entry, self.notice, self._claim, self.choice])
        self.arrange(styled(given, "sl-entering"), styled(self._body, "sl-judging"))
        self.text = text

    @property
    def counts(self) -> Counts:
        self._check_chosen()
        return self._counts

    @property
    def test(self) -> Fit:
        self._check_chosen()
        return self._test

    def _check_chosen(self) -> None:
        if self.waiting:
            raise StationError("There is no result until you choose which of the numbers are counts.")

    def carry_on(self, progress: Any) -> None:
        """Choose the same claim and measure again, and fill the very same bags."""
        claims = {_claim_key(claim): claim for _, claim in self.against.options}
        kept = validated(Progress, progress, wording="The saved test is damaged at {}")
        if kept.claim not in claims or kept.measure not in MEASURES:
            raise StationError("The saved test has a claim or a measure that is not offered here.")
        self._quietly(setattr, self.against, "value", claims[kept.claim])
        self._quietly(setattr, self.measure, "value", kept.measure)
        self._resumed = kept
        if self.revealed and not kept.bags:
            self._at_once = 0
        with self.reporting():  # The claim may not suit the counts, just as when it was saved.
            self._update(fresh=True)

    def _update(self, fresh: bool = False) -> None:
        if self.waiting:
            if self.variant.bag == self._counts.to_variant().bag:
                return
            self._wait(False)  # Another bag was set from outside.
            self.choice.put_away()
        try:
            super()._update(fresh)
        finally:
            if not self._updating:
                claim, measure = _claim_key(self.against.value), self.measure.value
                kept = Progress(claim=claim, measure=measure, seed=self._seed, bags=self.trials, numpy=self._numpy)
                self.progress = kept.model_dump()

    def _restore(self, change: Any) -> None:
        if self._updating:
            return
        self.box.value = change.new
        if change.new.strip():
            self._read_counts(change.new, keep=change.new)
        else:
            self._use_wicklins()

    def _use_wicklins(self) -> None:
        self.choice.put_away()
        self.box.value = ""
        self._take(WICKLIN, "")

    def _enter(self, text: str) -> None:
        if not text.strip():
            raise StationError('Type or paste the counts first, as in "red 12, blue 9".')
        self._read_counts(text, keep=text if len(text) <= KEPT else "")

    def _open(self, name: str, data: bytes) -> None:
        try:
            self._read_counts(data, name=name)
        except SeveralSheetsError as error:
            self._workbook = data
            sheets = [(f"{sheet} (hidden)" if sheet in error.hidden else sheet, sheet) for sheet in error.sheets]
            self.sheet.options = [("choose one", ""), *sheets]
            self.sheet.index = 0
            show(self.sheet, True)
            raise

    def _open_sheet(self, sheet: str | None) -> None:
        if sheet:
            self._read_counts(self._workbook, sheet)

    def _read_counts(self, data: str | bytes, sheet: str | None = None, name: str = "", keep: str = "") -> None:
        """Take the counts in the data, or ask about it. `keep` is the text to keep, if not just the totals."""

        def chosen(count: list[str], skip: list[str]) -> None:
            self._wait(True)
            counts = read_counts(data, sheet, count=count, skip=skip)
            if isinstance(data, bytes):  # A table that was pasted stays in the box, beside its ticks.
                self.box.value = counts.to_text()
            self._take(counts, counts.to_text())

        show(self.sheet, sheet is not None)
        try:
            counts = read_counts(data, sheet)
        except UnclearError as error:
            self.choice.ask(error.doubts, chosen, name)
            self._wait(True)
        except StationError as error:
            before = "" if self.waiting else "\nThe page still shows the counts from before."
            error.args = (f"{quote(name) + ': ' if name else ''}{error}{before}",)
            raise
        else:
            self.choice.put_away()
            self.box.value = keep or counts.to_text()
            self._take(counts, self.box.value)

    def _wait(self, waiting: bool) -> None:
        self.waiting = waiting
        show(self._claim, not waiting)
        if waiting:
            self._runner.cancel()
            self.notice.clear()
            show(self._body, False)

    def _take(self, counts: Counts, text: str) -> None:
        self._counts = counts
        self._draft.accept()
        self._follow_draft(text)
        self._wait(False)
        self._quietly(setattr, self, "variant", counts.to_variant())
        self._quietly(setattr, self, "text", text)
        self._update(fresh=True)

    def _follow_draft(self, text: str) -> None:
        """A draft is a change to the counts that are in use, so it never hides others that have come since."""
        self._draft.follow(stamp("counts", text))

    def _work_out(self) -> None:
        super()._work_out()
        resumed, self._resumed = self._resumed, None
        self._seed = resumed.seed if resumed else self._rng.getrandbits(32)
        self._numpy = bool(resumed and resumed.bags and resumed.numpy)
        if self.variant.bag != self._counts.to_variant().bag:  # Another bag was set from outside.
            self._counts = Counts(self.variant.bag)
            self.text = self.box.value = self._counts.to_text()
            self._follow_draft(self.text)
        self.report.value = _report(self._counts)
        self.download.offer("our-candy.toml", self._counts.to_variant().to_toml())
        try:
            self._test = fit(self._counts, self.against.value)
        except OtherBrandError as error:
            raise StationError(f'{error} Choose "{_claim_name(EQUAL)}" as the claim.') from None
        self._scores: list[float] = []
        self._supply = (numpy_scores if self._numpy else Fit.random_scores)(self._test, self._seed, self.measure.value)
        if resumed and resumed.bags:
            self._fill(resumed.bags)

    def _trial(self) -> bool:
        self._scores.append(next(self._supply))
        return True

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
        self.table.value = self._comparison()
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
            f"Suppose the claim is true. Simulate at least {ENOUGH:,} bags of {test.total:,} candies, "
            "to see how far chance alone strays."
        )
        if scores:
            as_far = test.as_far(scores, measure)
            label = f"{test.strays(scores, measure):,} of {how_many(as_far.n, 'simulated bag')} stray as far"
            found.append(fact(label, f"p = {markup.estimate(as_far)}", "This counts the real bag as one more."))
            verdict = test.verdict(as_far) if as_far.n >= ENOUGH else verdict
        self.result.value = f'{facts(*found)}<div class="sl-note">{escape(verdict)}</div>'
        alt = f"The {name.lower()} of {how_many(len(scores), 'simulated bag')}. Ours is {ours:,.1f}."
        self.chart.draw(scores_plot(scores, ours, measure), alt)

    def _comparison(self) -> str:
        test = self._test
        full, lines = max(max(test.observed.values()), float(max(test.expected.values()))), []
        for colour, due in test.expected.items():
            count = test.observed[colour]
            picture = (
                f'<div class="sl-range" aria-hidden="true"><i style="width:{float(count / full):.1%};'
                f'background:{palette.candy_colour(colour)}"></i><u style="left:{float(due / full):.1%}"></u></div>'
            )
            gap = f"{float(count - due):+,.1f}".replace("-", "−")
            lines.append(
                f'<tr><th scope="row">{chip(colour, test.observed)} {escape(colour)}</th><td><b>{count:,}</b></td>'
                f"<td>{picture}</td><td>{float(due):,.1f}</td><td>{gap}</td></tr>"
            )
        top = "<tr><th></th><th>counted</th><th></th><th>expected ▏</th><th>gap</th></tr>"
        table = f'<div class="sl-scroll"><table class="sl-guesses sl-counted">{top}{"".join(lines)}</table></div>'
        return table + _warnings(test.warnings)


def _claim_key(claim: Any) -> str:
    return claim if claim in CLAIMS else GIVEN


def _claim_name(claim: Any) -> str:
    return "Equal shares" if claim == EQUAL else bag_variant(claim).name or "The given bag"


def _warnings(warnings: Any) -> str:
    return "".join(f'<p class="sl-note sl-warn">{escape(warning)}</p>' for warning in warnings)


def _report(counts: Counts) -> str:
    left_out = "".join(f"<li>{escape(note)}</li>" for note in counts.left_out)
    left_out = left_out and f'<div class="sl-muted">Left out:<ul>{left_out}</ul></div>'
    colours = ", ".join(f"{count:,} {colour}" for colour, count in counts.colours.items())
    read = f"<b>{counts.total:,} candies:</b> {escape(colours)}. {escape(' '.join(counts.read))}"
    return f'<div class="sl-card" aria-live="polite">{read}{left_out}</div>{_warnings(counts.warnings)}'
