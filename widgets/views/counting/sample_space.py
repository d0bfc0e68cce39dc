"""Every way that two draws can fall, as a grid."""

from __future__ import annotations

from fractions import Fraction
from html import escape
from typing import Any

import ipywidgets as ipw

from station.chance.counting import grid
from station.chance.draws import FEW_CANDIES
from station.core.bags import draws
from station.course.filling.grid import grid_task
from station.course.filling.task import FillTask
from station.escape.bag import burning
from widgets.frame.panel import row, show
from widgets.views.counting.blanks import Boxes, blank_grid
from widgets.views.counting.fill_in import FillInView
from widgets.views.parts import HELD_BACK, chip, exact, fact, facts, p_of

MOST_CANDIES = FEW_CANDIES  # A larger bag gets a row for each colour.


class SampleSpace(FillInView):
    """The grid of two draws, with an event shaded and, if there is a condition, the rest greyed out.

        SampleSpace({"orange": 2, "yellow": 1, "brown": 1}, burning)
        SampleSpace("classic", burning, given=[None, first("orange")], replacement=True)

    A small bag has a row for each candy, until `by_colour` is ticked. A row for each colour shows how many
    equally likely ways each cell stands for. `event` and `given` may be lists, which become menus.
    `exact` is the event's chance. With `fill_in=True` the student ticks the squares.
    """

    def __init__(
        self,
        bag: Any = "classic",
        event: Any = burning,
        *,
        given: Any = None,
        replacement: bool | None = None,
        by_colour: bool = False,
        revealed: bool = True,
        fill_in: bool = False,
    ) -> None:
        super().__init__(bag, revealed, fill_in)
        self.event = self._event_menu("Shade", event, "the event")
        self.given = self._event_menu("Given", given, "the condition")
        self.replacement = self._switch(replacement)
        self.by_colour = self._control(ipw.Checkbox(by_colour, description="Group by colour", indent=False))
        self.picture = ipw.HTML()
        self._begin(
            [row(self.event, self.given, self.replacement, self.by_colour)],
            self._downloadable(self.picture, "sample-space"),
        )

    def _work_out(self) -> None:
        bag, put_back = self._bag, self.replacement.value
        self._pairs: Any = draws(self.variant, 2, replacement=put_back)
        event = self.event.chosen
        self.exact = Fraction(0) if event is None else self._pairs.chance(event, given=self.given.chosen)
        small = sum(bag.values()) <= MOST_CANDIES
        show(self.by_colour, small and max(bag.values()) > 1)
        self._heads, self._ways = grid(bag, put_back, self.by_colour.value or not small)

    def _make_task(self) -> FillTask:
        return grid_task(self._pairs, self._heads, self._ways, self.event.chosen, self.given.chosen)

    def _blank(self, boxes: Boxes) -> str:
        return blank_grid(boxes, self._heads, self._ways, self.replacement.value)

    def _hide_answer(self) -> None:
        self.picture.value = ""

    def _show_answer(self) -> None:
        event, given, bag = self.event.chosen, self.given.chosen, self._bag
        happens = self._pairs.matches(event) if event is not None and self.revealed else lambda _: False
        counts = self._pairs.matches(given) if given is not None else lambda _: True
        weighted = max(map(max, self._ways)) > 1
        lines = []
        for one, line in zip(self._heads, self._ways, strict=True):
            cells = []
            for two, ways in zip(self._heads, line, strict=True):
                kind = "none" if not ways else "out" if not counts((one, two)) else "hit" * happens((one, two))
                cells.append(self._cell((one, two), kind, ways if weighted and self.revealed else None))
            lines.append(f'<tr><th scope="row">{chip(one, bag)}</th>{"".join(cells)}</tr>')
        top = "".join(f'<th scope="col">{chip(colour, bag)}</th>' for colour in self._heads)
        table = (
            f'<div class="sl-scroll"><table class="sl-space" style="--across:{len(self._heads) + 1}">'
            f"<caption>First draw down, second draw across, {'not ' * (not self.replacement.value)}put back</caption>"
            f"<tr><td></td>{top}</tr>{''.join(lines)}</table></div>"
        )
        notes = [
            "The squares are not equally likely: each counts as the number written in it."
            if weighted
            else "Every square is equally likely."
        ] * self.revealed
        if any(0 in line for line in self._ways):
            notes.append("A striped square would need the same candy twice.")
        if given is not None:
            notes.append(f"Faded squares are ruled out, because we know: {given}.")
        answer = fact(p_of(event, given), exact(self.exact, self._pairs.ways(given)) if self.revealed else HELD_BACK)
        aside = facts(answer) * (event is not None) + "".join(f"<p>{escape(note)}</p>" for note in notes)
        self.picture.value = f'<div class="sl-beside">{table}<div>{aside}</div></div>'

    def _cell(self, pair: tuple[str, str], kind: str, ways: int | None) -> str:
        meaning = {"none": "cannot happen", "out": "ruled out", "hit": str(self.event.chosen), "": ""}[kind]
        about = escape(f"{pair[0]}, then {pair[1]}{': ' * bool(meaning)}{meaning}")
        if kind == "none":
            return f'<td class="sl-none" title="{about}"></td>'
        inside = "".join(chip(colour, self._bag) for colour in pair) if ways is None else f"<b>{ways:,}</b>"
        tick = '<span class="sl-tick">✓</span>' * (kind == "hit")
        return f'<td class="{kind and "sl-" + kind}" title="{about}">{inside}{tick}</td>'
