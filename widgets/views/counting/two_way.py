"""Two events in a two-way table, read in both directions."""

from __future__ import annotations

from fractions import Fraction
from html import escape
from typing import Any

import ipywidgets as ipw

from station.chance.counting import grid, two_way
from station.chance.draws import FEW_CANDIES
from station.chance.exact_numbers import check_whole
from station.core.bags import draws
from station.course.filling.task import FillTask
from station.course.filling.two_way import two_way_task
from station.escape.bag import burning
from widgets.frame.panel import row
from widgets.views.counting.blanks import Boxes, all_pairs, blank_two_way
from widgets.views.counting.fill_in import FillInView
from widgets.views.parts import HELD_BACK, exact, fact, facts, p_of


class TwoWayTable(FillInView):
    """How many of the equally likely hands have both events, one of them or neither.

        TwoWayTable("classic", burning, [exactly(2, "orange"), first("orange")], replacement=True)

    Event `a` goes across and `b` down; either may be a list, which becomes a menu. `counts[True, False]` is the
    number of ways with `a` and without `b`. `independence=False` leaves out the line that compares P(a | b) with P(a).
    With `fill_in=True` the student types the counts, and then both conditional chances.
    """

    def __init__(
        self,
        bag: Any = "classic",
        a: Any = burning,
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
        self.b = self._event_menu("Down", self.variant.hazards.fire if b is None else b, "B")
        self.replacement = self._switch(replacement)
        views = [("the whole table", ""), ("the first row", "row"), ("the first column", "column")]
        self.focus = self._menu("Look at", views, fresh=False)
        self.picture = ipw.HTML()
        self._begin(
            [row(self.a, self.b, self.focus, self.replacement)], self._downloadable(self.picture, "two-way-table")
        )

    def _work_out(self) -> None:
        hands = draws(self.variant, self.n, replacement=self.replacement.value)
        self._ways = two_way(hands, self.a.value, self.b.value)  # None stands for a total.
        self.counts = {cell: ways for cell, ways in self._ways.items() if None not in cell}
        self.total = self._ways[None, None]

    def _make_task(self) -> FillTask:
        return two_way_task(self._ways, self.a.value, self.b.value)

    def _blank(self, boxes: Boxes) -> str:
        by_colour = sum(self._bag.values()) > FEW_CANDIES
        pairs = all_pairs(*grid(self._bag, self.replacement.value, by_colour)) if self.n == 2 else ""
        return blank_two_way(boxes, self.a.value, self.b.value, self.total, pairs)

    def _hide_answer(self) -> None:
        self.picture.value = ""

    def _show_answer(self) -> None:
        a, b, focus = self.a.value, self.b.value, self.focus.value
        sides = (True, False, None)

        def cell(x: bool | None, y: bool | None) -> str:
            inside = {"": True, "row": y is True, "column": x is True}[focus]
            kind = "sl-out" if not inside else "sl-hit" if x and y else "sl-total" * (None in (x, y))
            return f'<td class="{kind}">{f"{self._ways[x, y]:,}" if self.revealed else "?"}</td>'

        top = "".join(f'<th scope="col">{escape(str(name))}</th>' for name in (a, ~a, "total"))
        lines = "".join(
            f'<tr><th scope="row">{escape(str(name))}</th>{"".join(cell(x, y) for x in sides)}</tr>'
            for name, y in zip((b, ~b, "total"), sides, strict=True)
        )
        table = (
            '<div class="sl-scroll"><table class="sl-two-way"><caption>Equally likely ways</caption>'
            f"<tr><td></td>{top}</tr>{lines}</table></div>"
        )
        readings = {
            "row": fact(p_of(a, b), self._share(self._ways[None, True]), "Out of the first row."),
            "column": fact(p_of(b, a), self._share(self._ways[True, None]), "Out of the first column."),
        }
        aside = facts(*(text for name, text in readings.items() if focus in ("", name)))
        self.picture.value = f'<div class="sl-beside">{table}<div>{aside}{self._compared()}</div></div>'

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
