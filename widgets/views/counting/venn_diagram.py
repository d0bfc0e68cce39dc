"""Two events in a Venn diagram, with the addition rule."""

from fractions import Fraction
from html import escape
from typing import Any

from station.chance.counting import two_way
from station.chance.exact_numbers import check_whole
from station.core.bags import draws, usual_items
from station.course.filling.task import FillTask
from station.course.filling.venn import REGIONS, venn_task
from station.drawing.venn import venn_scene, venn_words
from station.errors import StationError, quote
from station.words import listing
from widgets.frame.panel import row
from widgets.views.counting.blanks import Boxes, blank_venn
from widgets.views.counting.pictured import PicturedView
from widgets.views.parts import HELD_BACK, exact, fact, facts, p_of

ONLY_A, BOTH, ONLY_B, NEITHER = REGIONS
SHADES = {"either": (ONLY_A, BOTH, ONLY_B), "both": (BOTH,), "just one": (ONLY_A, ONLY_B), "neither": (NEITHER,)}
KEY = "The numbers count equally likely ways. The areas are not to scale."


class VennDiagram(PicturedView):
    """How many of the equally likely hands have one event, the other, both or neither.

        VennDiagram("classic", "yellow", "orange", n=4, replacement=True)

    Unless given, `a` and `b` are gas and fire, or the first two items of a bag that is not of colours. Either may be
    a list, which becomes a menu. `shade` is "either", "both", "just one" or "neither". `counts[True, False]` is the
    number of ways with `a` and without `b`, and `exact` is the chance of what is shaded.
    With `fill_in=True` the student types the four regions, and then the chance of either.
    """

    def __init__(
        self,
        bag: Any = "classic",
        a: Any = None,
        b: Any = None,
        *,
        n: int = 2,
        replacement: bool | None = None,
        shade: str = "either",
        revealed: bool = True,
        fill_in: bool = False,
    ) -> None:
        super().__init__(bag, revealed, fill_in)
        if shade not in list(SHADES):
            raise StationError(f"shade is {listing(map(quote, SHADES), 'or')}, not {quote(shade)}.")
        self.n = check_whole(n, "The number of draws", 1, 12)
        left, right = usual_items(self.variant)
        self.a = self._event_menu("Left", left if a is None else a, "A")
        self.b = self._event_menu("Right", right if b is None else b, "B")
        self.replacement = self._switch(replacement)
        self.shade = self._menu("Shade", list(SHADES), shade, fresh=False)
        self._begin_with_chart([row(self.a, self.b, self.shade, self.replacement)], "venn-diagram", 530)

    @property
    def exact(self) -> Fraction:
        return Fraction(sum(self.counts[region] for region in SHADES[self.shade.value]), self.total)

    def _work_out(self) -> None:
        hands = draws(self.variant, self.n, replacement=self.replacement.value)
        self._ways = two_way(hands, self.a.value, self.b.value)  # None stands for a total.
        self.counts = {region: self._ways[region] for region in REGIONS}
        self.total = self._ways[None, None]

    def _make_task(self) -> FillTask:
        return venn_task(self._ways, self.a.value, self.b.value)

    def _blank(self, boxes: Boxes) -> str:
        return blank_venn(boxes, self.a.value, self.b.value, self._ways)

    def _show_answer(self) -> None:
        a, b, shade = self.a.value, self.b.value, self.shade.value
        texts = {region: f"{ways:,}" if self.revealed else "?" for region, ways in self.counts.items()}
        name = {"either": a | b, "both": a & b}.get(shade, shade)
        terms = [texts[region] for region in SHADES[shade]]
        working = f"Add the shaded regions: {' + '.join(terms)}." if self.revealed and len(terms) > 1 else ""
        answer = fact(p_of(name), exact(self.exact, self.total) if self.revealed else HELD_BACK, working)
        added = self._added() if self.revealed and shade == "either" else ""
        self.summary.value = f'{facts(answer)}{added}<p class="sl-muted">{KEY}</p>'
        picture = ([str(a), str(b)], texts, SHADES[shade])
        self.chart.show(lambda *_: venn_scene(*picture), venn_words(*picture))

    def _added(self) -> str:
        both, either = self.counts[BOTH], self.total - self.counts[NEITHER]
        added = f"{self._ways[True, None]:,} + {self._ways[None, True]:,}"
        if not both:
            names = escape(f"“{self.a.value}” and “{self.b.value}”")
            return f"<p>{names} never happen together, so just add the circles: <b>{added} = {either:,}</b>.</p>"
        return f"<p>Or add the circles, and take off the overlap:<br><b>{added} − {both:,} = {either:,}</b></p>"
