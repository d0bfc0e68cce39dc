"""Every way that two draws can fall, as a grid."""

from fractions import Fraction
from html import escape
from typing import Any

import ipywidgets as ipw

from station.chance.counting import grid
from station.chance.draws import FEW_CANDIES
from station.chance.item_pictures import Signs
from station.chance.item_tokens import token_of
from station.core.bags import draws
from station.course.filling.grid import grid_task
from station.course.filling.task import FillTask
from station.drawing.grid import grid_table, square
from station.drawing.table import GAP, TableCell
from station.errors import TooLargeError
from widgets.frame.panel import row, show
from widgets.views.chance_view import USUAL
from widgets.views.counting.blanks import Boxes, blank_grid, grid_caption, grid_notes
from widgets.views.counting.pictured import PicturedView
from widgets.views.parts import HELD_BACK, exact, fact, facts, p_of

MOST_ROWS = 52  # A pack of cards.


class SampleSpace(PicturedView):
    """The grid of two draws, with an event shaded and, if there is a condition, the rest greyed out.

        SampleSpace({"orange": 2, "yellow": 1, "brown": 1}, burning)
        SampleSpace("classic", burning, given=[None, first("orange")], replacement=True)
        SampleSpace(range(1, 7), lambda hand: sum(hand) == 7, replacement=True)

    A small bag has a row for each item, until `by_colour` is ticked. A row for each colour, or kind, shows how many
    equally likely ways each cell stands for. `event` and `given` may be lists, which become menus.
    `exact` is the event's chance. With `fill_in=True` the student ticks the squares.
    `signs` draws a hazard on a candy, as in `{"orange": "fire"}`.
    """

    def __init__(
        self,
        bag: Any = "classic",
        event: Any = USUAL,
        *,
        given: Any = None,
        replacement: bool | None = None,
        by_colour: bool = False,
        revealed: bool = True,
        fill_in: bool = False,
        signs: Signs = None,
    ) -> None:
        super().__init__(bag, revealed, fill_in)
        self._signs = signs
        self.event = self._event_menu("Shade", event, "the event")
        self.given = self._event_menu("Given", given, "the condition")
        self.replacement = self._switch(replacement)
        self.by_colour = self._control(ipw.Checkbox(by_colour, indent=False))
        self._begin_with_chart([row(self.event, self.given, self.replacement, self.by_colour)], "sample-space")

    def _work_out(self) -> None:
        bag, put_back = self._bag, self.replacement.value
        if len(bag) > MOST_ROWS:
            raise TooLargeError(f"A grid has room for {MOST_ROWS} kinds of {self._nouns.one}, and not {len(bag)}.")
        self._pairs: Any = draws(self.variant, 2, replacement=put_back)
        event = self.event.chosen
        self.exact = Fraction(0) if event is None else self._pairs.chance(event, given=self.given.chosen)
        small = sum(bag.values()) <= FEW_CANDIES  # A larger bag gets a row for each kind.
        self.by_colour.description = f"Group by {self._nouns.kind}"
        show(self.by_colour, small and max(bag.values()) > 1)
        self._heads, self._ways = grid(bag, put_back, self.by_colour.value or not small)

    @property
    def _caption(self) -> str:
        return grid_caption(self.variant, self.replacement.value)

    def _make_task(self) -> FillTask:
        return grid_task(self._pairs, self._heads, self._ways, self.event.chosen, self.given.chosen)

    def _blank(self, boxes: Boxes) -> str:
        return blank_grid(boxes, self._heads, self._ways, self._caption, self.variant, self._signs)

    def _show_answer(self) -> None:
        event, given = self.event.chosen, self.given.chosen
        self._draw_grid(event if self.revealed else None, given)
        notes = grid_notes(self._heads, self._ways)
        if not self.revealed:
            del notes[0]
        if given is not None:
            notes.append(f"Faded squares are ruled out, because we know: {given}.")
        answer = fact(p_of(event, given), exact(self.exact, self._pairs.ways(given)) if self.revealed else HELD_BACK)
        words = "".join(f"<p>{escape(note)}</p>" for note in notes)
        self.summary.value = words if event is None else facts(answer) + words

    def _draw_grid(self, event: Any, given: Any) -> None:
        happens = self._pairs.matches(event) if event is not None else lambda _: False
        counts = self._pairs.matches(given) if given is not None else lambda _: True
        tokens = {item: token_of(item, self._bag, self._signs) for item in self._bag}
        numbered = self.revealed and max(map(max, self._ways)) > 1

        def cell(pair: tuple[Any, Any], ways: int) -> TableCell:
            drawn, figure = [tokens[item] for item in pair], f"{ways:,}" if numbered else ""
            if not ways or not counts(pair):
                return square(drawn, "ruled out" if ways else "impossible", figure)
            return square(drawn, "shaded", figure, str(event)) if happens(pair) else square(drawn, "plain", figure)

        squares = [
            [cell((one, two), ways) for two, ways in zip(self._heads, line, strict=True)]
            for one, line in zip(self._heads, self._ways, strict=True)
        ]
        across = len(self._heads) + 1
        side = max(25, min(88, (440 if self.form else 520) // across))
        self._set_width(max(260, across * (side + GAP)))
        self._show_table(grid_table(self._caption, [tokens[item] for item in self._heads], squares, 0.82 * side))
