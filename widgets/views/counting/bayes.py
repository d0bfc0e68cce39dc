"""Bayes' rule as bars: before, times the chance of the clue, gives after."""

from collections.abc import Callable, Mapping
from fractions import Fraction
from typing import Any

import ipywidgets as ipw

from station.chance.distribution import Distribution
from station.chance.showing import fraction_text, value_text
from station.core.loading import load
from station.core.protocol import Position
from station.core.registry import entry_of
from station.core.variant import Variant
from station.course.filling.bayes import bayes_task
from station.course.filling.task import FillTask
from station.drawing import palette
from station.drawing.table import DrawnTable, TableCell
from station.errors import StationError, TooLargeError
from station.words import percent
from widgets.frame.panel import show
from widgets.views.counting.blanks import Boxes, blank_bayes
from widgets.views.counting.pictured import PicturedView
from widgets.views.parts import HELD_BACK, exact, fact, facts

MOST_ROWS = 40
SHOWN = "All that has shown on this level"
PAINTS = ("#9eabdc", "#efa04c", "#9eabdc", palette.ACCENT)  # Of each column's bars.


class BayesBars(PicturedView):
    """Each possibility's chance before and after a clue, with the working between.

        BayesBars(["yours", "left", "right"], {"The host opens the left": {"yours": 0.5, "right": 1}}, event="yours")
        BayesBars("hidden-dots", {"A blind lift is stuck": lambda turn: …}, event={0, 3}, event_name="you can move")
        BayesBars(state.view(0))       # the six turns in a real game; set `variant` to each new view

    `prior` is a Distribution, weights, a list of equally likely possibilities, an Inner Circle variant or view (the
    turns of its sheet), or a variant with a bag (one candy's colour). `clues` gives each clue's chance under each
    possibility, as a function or a dict; several clues are alternatives to choose among. `label` names a possibility.
    `posterior` is the result, and `exact` the chance of `event` in it.
    With `fill_in=True` the student types the columns, one at a time.
    """

    def __init__(
        self,
        prior: Any = "hidden-dots",
        clues: Mapping[str, Any] | None = None,
        *,
        event: Any = None,
        event_name: str = "the ticked rows",
        label: Callable[[Any], object] | None = None,
        revealed: bool = True,
        fill_in: bool = False,
    ) -> None:
        super().__init__(prior, revealed, fill_in)
        if not isinstance(clues or {}, Mapping):
            raise StationError('Give each clue a name, as in {"It is stuck": lambda turn: turn < 4}.')
        self._clues, self._event, self._event_name, self._label = dict(clues or {}), event, event_name, label
        self.clue = self._control(ipw.RadioButtons(options=list(self._clues)))
        show(self.clue, len(self._clues) > 1)
        self._begin_with_chart([self.clue], "bayes", 780)

    def _read(self, source: Any) -> Any:
        if isinstance(source, Distribution) or (isinstance(source, Position) and entry_of(source.variant).hidden_turn):
            return source
        if isinstance(source, str | Variant) or (isinstance(source, Mapping) and "game" in source):
            return load(source)
        return Distribution(source)

    def _work_out(self) -> None:
        source, self._clue = self.variant, self.clue.value
        likelihood: Any = self._clues.get(self._clue, lambda _: 1)
        self._name: Callable[[Any], object] = self._label or value_text
        rules = source.variant if isinstance(source, Position) else source
        if isinstance(rules, Variant) and (turn_chances := entry_of(rules).hidden_turn):
            self._name = self._label or "turn {}".format
            self.prior = turn_chances(source if isinstance(source, Position) else rules.start())
            if not self._clues:
                self.prior, self._clue, likelihood = turn_chances(rules.start()), SHOWN, self.prior.__contains__
        else:
            self.prior = source if isinstance(source, Distribution) else Distribution(source.bag)
        if len(self.prior) > MOST_ROWS:
            raise TooLargeError(f"{len(self.prior):,} possibilities are too many to show. Group them with .map(…).")
        self._fits = self.prior.likelihoods(likelihood)
        self.posterior = self.prior.bayes(self._fits)
        self.exact = None if self._event is None else self.posterior.chance(self._event)

    def _make_task(self) -> FillTask:
        return bayes_task(self.prior, self._fits, self._name, self._event, self._event_name)

    def _blank(self, boxes: Boxes) -> str:
        return blank_bayes(boxes, self.prior, self._name, self._clue, self._event)

    def _show_answer(self) -> None:
        ticked = self.prior.matches(self._event) if self._event is not None else lambda _: False
        joint = self.prior.with_evidence(self._fits)
        total = sum(joint.values(), Fraction(0))
        tallest = max([*self.prior.values(), *(self.posterior.values() if self.revealed else ())])
        tallest = tallest if tallest < 0.1 else Fraction(1)  # One scale for all tables, unless no bar would show.

        last = f"÷ {fraction_text(total)} = after" if self.revealed else "after"
        heads = ("", "before", "× chance of the clue", "= both", last)
        rows = [[TableCell(head, size=12.5, align="start") for head in heads]]
        for value, before in self.prior.items():
            name, look = str(self._name(value)), "plain"
            if ticked(value):
                name, look = f"{name} ✓", "tinted"
            chances = (before, self._fits[value], joint[value], self.posterior[value])
            cells = [
                TableCell(
                    fraction_text(chance),
                    look,
                    align="start",
                    bar=(float(chance / full), paint),
                    about=_in_full(chance),
                )
                for chance, full, paint in zip(chances, (tallest, 1, tallest, tallest), PAINTS, strict=True)
            ]
            if not self.revealed:
                cells[1:] = [TableCell("?", look, align="start", about="not shown yet")] * 3
            rows.append([TableCell(name, align="start"), *cells])
        caption = f"The clue: {self._clue}" if self._clue else ""
        self._show_table(DrawnTable(caption, rows, 34, shares=(4, 4, 5, 4, 4), bold_caption=True))
        found = [fact("Chance of the clue", exact(total) if self.revealed else HELD_BACK, "The sum of “both”.")]
        if self.exact is not None:
            found.append(fact(f"Before: {self._event_name}", exact(self.prior.chance(self._event))))
            found.append(fact(f"After: {self._event_name}", exact(self.exact) if self.revealed else HELD_BACK))
        self.summary.value = facts(*found)


def _in_full(chance: Fraction) -> str:
    return f"{fraction_text(chance)} ({percent(chance)})"
