"""Entering a class's real candy counts: typed, pasted or from a file."""

from html import escape
from typing import Any

import ipywidgets as ipw
import traitlets

from station.core.bags import playable
from station.course.counts import WICKLIN, Counts, SeveralSheetsError, UnclearError, read_counts
from station.course.stamps import stamp
from station.errors import StationError, quote
from widgets.frame.files import Download, Upload
from widgets.frame.keeping.drafts import BoxDraft
from widgets.frame.panel import row, show, styled
from widgets.views.candy.counts_chart import warnings_html
from widgets.views.candy.counts_choice import CountsChoice
from widgets.views.chance_view import ChanceView

KEPT = 1500  # Longer text is kept as its totals, so that it fits in a resume code.


class CountsEntry(ChanceView):
    """The half of `CandyCounts` that reads the counts, and says what it read. `candy_counts.py` tests them."""

    text = traitlets.Unicode()
    waiting = traitlets.Bool(False)

    def __init__(self, text: str, editable: bool, revealed: bool) -> None:
        self._counts, self._workbook = WICKLIN, b""
        super().__init__(WICKLIN.to_variant(), revealed)
        self.choice = CountsChoice(self)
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
        drafts = [self._draft] if editable else []
        entry = ipw.VBox([styled(self.box, "sl-entry"), actions, self.sheet, *drafts])
        show(entry, editable)
        self.report, self.download = ipw.HTML(), Download("Download this bag")
        self._claim = ipw.VBox([self.report])
        self._entering = styled(ipw.VBox([entry, self.notice, self._claim, self.choice]), "sl-entering")
        self.observe(self.guard(self._follow_text), "text")

    @property
    def counts(self) -> Counts:
        self._check_chosen()
        return self._counts

    def _read(self, source: Any) -> Any:
        return playable(source)

    def _check_chosen(self) -> None:
        if self.waiting:
            raise StationError("There is no result until you choose which of the numbers are counts.")

    def _update(self, fresh: bool = False) -> None:
        if self.waiting:
            if not self._has_other_bag:
                return
            self._wait(False)
            self.choice.put_away()
        super()._update(fresh)

    @property
    def _has_other_bag(self) -> bool:
        """Whether `variant` was set from outside."""
        return bool(self.variant.bag != self._counts.to_variant().bag)

    def _work_out(self) -> None:
        if self._has_other_bag:
            self._counts = Counts(self.variant.bag)
            self.text = self.box.value = self._counts.to_text()
            self._follow_draft(self.text)
        self.report.value = _report(self._counts)
        self.download.offer("our-candy.toml", self._counts.to_variant().to_toml())

    def _follow_text(self, change: Any) -> None:
        if self._quiet:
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
            self.notice.clear()
            show(self._body, False)

    def _take(self, counts: Counts, text: str) -> None:
        self._counts = counts
        self._draft.accept()
        self._follow_draft(text)
        self._wait(False)
        with self.quietly():
            self.variant, self.text = counts.to_variant(), text
        self._update(fresh=True)

    def _follow_draft(self, text: str) -> None:
        """A draft is a change to the counts that are in use, so it never hides others that have come since."""
        self._draft.follow(stamp("counts", text))


def _report(counts: Counts) -> str:
    left_out = "".join(f"<li>{escape(note)}</li>" for note in counts.left_out)
    left_out = left_out and f'<div class="sl-muted">Left out:<ul>{left_out}</ul></div>'
    colours = ", ".join(f"{count:,} {colour}" for colour, count in counts.colours.items())
    read = f"<b>{counts.total:,} candies:</b> {escape(colours)}. {escape(' '.join(counts.read))}"
    return f'<div class="sl-card" aria-live="polite">{read}{left_out}</div>{warnings_html(counts.warnings)}'
