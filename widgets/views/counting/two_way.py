"""Two events in a two-way table, read in both directions."""

from fractions import Fraction
from html import escape
from typing import Any

from station.chance.counting import grid, two_way
from station.chance.draws import FEW_CANDIES
from station.chance.exact_numbers import check_whole
from station.core.bags import draws, usual_items
from station.course.filling.task import FillTask
from station.course.filling.two_way import SIDES, two_way_task
from station.drawing.table import DrawnTable, TableCell
from widgets.frame.panel import row
from widgets.views.chance_view import USUAL
from widgets.views.counting.blanks import Boxes, all_pairs, blank_two_way
from widgets.views.counting.pictured import PicturedView
from widgets.views.parts import HELD_BACK, exact, fact, facts, p_of


class TwoWayTable(PicturedView):
    """How many of the equally likely hands have both events, one of them or neither.

        TwoWayTable("classic", burning, [exactly(2, "orange"), first("orange")], replacement=True)

    Event `a` goes across and `b` down; either may be a list, which becomes a menu. `counts[True, False]` is the
    number of ways with `a` and without `b`. `independence=False` leaves out the line that compares P(a | b) with P(a).
    With `fill_in=True` the student types the counts, and then both conditional chances.
    """

    def __init__(
        self,
        bag: Any = "classic",
        a: Any = USUAL,
        b: Any = None,
        *,
        n: int = 2,
        replacement: bool | None = None,
        independence: bool = True,
        revealed: bool = True,
        fill_in: bool = False,
    ) -> None:
        super().__init__(bag, revealed, fill_in)
        self.n, self._independence = check_whole(n, "The number of draws", 1, 12), independence
        self.a = self._event_menu("Across", a, "A")
        self.b = self._event_menu("Down", usual_items(self.variant)[1] if b is None else b, "B")
        self.replacement = self._switch(replacement)
        views = [("the whole table", ""), ("the first row", "row"), ("the first column", "column")]
        self.focus = self._menu("Look at", views, fresh=False)
        self._begin_with_chart([row(self.a, self.b, self.focus, self.replacement)], "two-way-table", 470)

    def _work_out(self) -> None:
        hands = draws(self.variant, self.n, replacement=self.replacement.value)
        self._ways = two_way(hands, self.a.value, self.b.value)  # None stands for a total.
        self.counts = {cell: ways for cell, ways in self._ways.items() if None not in cell}
        self.total = self._ways[None, None]

    def _make_task(self) -> FillTask:
        return two_way_task(self._ways, self.a.value, self.b.value)

    def _blank(self, boxes: Boxes) -> str:
        by_colour, few = sum(self._bag.values()) > FEW_CANDIES, self.n == 2 and len(self._bag) <= FEW_CANDIES
        pairs = all_pairs(*grid(self._bag, self.replacement.value, by_colour)) if few else ""
        return blank_two_way(boxes, self.a.value, self.b.value, self.total, pairs)

    def _show_answer(self) -> None:
        a, b, focus = self.a.value, self.b.value, self.focus.value
        rows = [[TableCell(), *(TableCell(str(name)) for name in (a, ~a, "total"))]]
        for name, y in zip((b, ~b, "total"), SIDES, strict=True):
            rows.append([TableCell(str(name), align="end"), *(self._cell(x, y) for x in SIDES)])
        self._show_table(DrawnTable("Equally likely ways", rows, 48, shares=(9, 7, 7, 6)))
        readings = {
            "row": fact(p_of(a, b), self._share(self._ways[None, True]), "Out of the first row."),
            "column": fact(p_of(b, a), self._share(self._ways[True, None]), "Out of the first column."),
        }
        aside = facts(*(text for name, text in readings.items() if focus in ("", name)))
        self.summary.value = aside + self._compared()

    def _cell(self, x: bool | None, y: bool | None) -> TableCell:
        if not {"": True, "row": y, "column": x}[self.focus.value]:
            look = "ruled out"
        elif None in (x, y):
            look = "total"
        else:
            look = "shaded" if x and y else "plain"
        return TableCell(f"{self._ways[x, y]:,}" if self.revealed else "?", look, 21)

    def _share(self, among: int) -> str:
        if not self.revealed:
            return HELD_BACK
        return exact(Fraction(self.counts[True, True], among), among) if among else "The condition cannot happen."

    def _compared(self) -> str:
        with_b = self._ways[None, True]
        if not (self._independence and self.revealed and with_b):
            return ""
        plain, known = Fraction(self._ways[True, None], self.total), Fraction(self.counts[True, True], with_b)
        effect = "leaves it the same" if plain == known else "raises it" if known > plain else "lowers it"
        verdict = "independent" if plain == known else "not independent"
        return (
            f"<p>{escape(p_of(self.a.value))} is {exact(plain)}. Knowing “{escape(str(self.b.value))}” {effect}, "
            f"so the two events are <b>{verdict}</b>.</p>"
        )
