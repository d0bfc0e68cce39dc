"""Asking which parts of a table to count, when they may not be bags or a workbook hides them."""

from collections.abc import Callable, Sequence
from html import escape
from typing import Any

import ipywidgets as ipw

from station.course.counts.table import Doubt, UnclearError, sentence
from station.errors import quote
from widgets.frame.panel import Panel, row, show, styled

Answer = Callable[[list[str], list[str]], None]


class CountsChoice(ipw.VBox):
    """A tick for each doubt, in `ticks` by the doubt's key. It is hidden while there are none."""

    children: Any

    def __init__(self, panel: Panel) -> None:
        super().__init__()
        styled(self, "sl-card", "sl-doubts")
        self._question = ipw.HTML()
        self._use = row(panel.button("Use this choice", self._submit, primary=True))
        self.put_away()

    def ask(self, doubts: Sequence[Doubt], answer: Answer, filename: str = "") -> None:
        """Show the doubts. `answer(count, skip)` gets the ticked and the unticked, and may raise more doubts."""
        self.put_away()
        self._answer, where = answer, f" in {escape(quote(filename))}" if filename else ""
        self._question.value = (
            f'<div role="alert"><b>Should these numbers{where} be counted?</b> '
            "Tick those that are real candies and belong in the test. The others will be left out.</div>"
        )
        self._add(doubts)
        show(self, True)

    def put_away(self) -> None:
        self.ticks: dict[str, ipw.Checkbox] = {}
        self.children = []
        show(self, False)

    def _add(self, doubts: Sequence[Doubt]) -> None:
        for doubt in doubts:
            self.ticks[doubt.key] = ipw.Checkbox(description=f"{sentence(doubt.place)}: {doubt.why}.", indent=False)
        self.children = [self._question, *self.ticks.values(), self._use]

    def _submit(self) -> None:
        count = [key for key, tick in self.ticks.items() if tick.value]
        try:
            self._answer(count, [key for key in self.ticks if key not in count])
        except UnclearError as error:  # With the columns settled, some groups of rows may be in doubt.
            self._add(error.doubts)
