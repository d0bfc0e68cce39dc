"""Draw from a bag again and again, and watch a relative frequency settle."""

from collections import Counter, deque
from contextlib import suppress
from fractions import Fraction
from html import escape
from typing import Any

import ipywidgets as ipw

from station.chance.counting import chance_of
from station.chance.draws import Draws, check_draws, draw_hand
from station.chance.estimates import Estimate, wilson
from station.chance.events import Hand
from station.chance.exact_numbers import check_whole
from station.chance.item_pictures import chip, pouch
from station.chance.item_tokens import paint_of, token_of
from station.chance.items import item_name
from station.chance.usual_runs import usual_successes
from station.core.bags import refuse_house_rule
from station.drawing import palette
from station.drawing.axis import Axis
from station.drawing.bag import MOST_DRAWN
from station.drawing.plot import Plot
from station.errors import TooLargeError
from station.words import how_many
from widgets.frame import markup
from widgets.frame.charts.chart import Chart
from widgets.frame.panel import row, show, styled
from widgets.views.bag_editor import BagEditor
from widgets.views.chance_view import ChanceView, is_item
from widgets.views.parts import HELD_BACK, exact, fact, facts, p_of
from widgets.views.trials.trial_view import TrialView

POINTS = 250  # On the chart.
MOST_ROWS, FEW_ROWS = 20, 8  # Of the tally. A bag of more kinds than the most lists only the few most often drawn.


class BagSampler(ChanceView, TrialView):
    """One item at a time, watching a colour or kind; or hands of `n` items, watching an event.

        BagSampler("skittles", "red", replacement=True)
        BagSampler({"orange": 2, "yellow": 1, "brown": 1}, burning, n=2, revealed=False)
        BagSampler({"red": 4, "blue": 4}, nth(4, "red"), given=first("red") & nth(2, "red") & nth(3, "red"), n=4)

    Single items that are not put back empty the bag. Each hand starts from the full bag, so there the switch
    is about the draws within a hand. `event` and `given` may be lists, which become menus.
    `exact` is the true chance, `estimate` what the trials say so far, and `run(100)` does what a button does.
    """

    def __init__(
        self,
        bag: Any = "classic",
        event: Any = None,
        *,
        n: int = 1,
        given: Any = None,
        replacement: bool | None = True,
        revealed: bool = True,
        editable: bool = True,
        seed: int | None = None,
    ) -> None:
        super().__init__(bag, revealed)
        self._start_trials(seed)
        self.add_class("sl-sampler")
        self.n = check_whole(n, "The size of a hand", 1, 100)
        self._by_item = self.n == 1 and given is None and (event is None or is_item(self.variant, event))
        if self._by_item:
            self.event = self._colour_menu(event, fresh=False)
        else:
            self.event = self._event_menu("Watch", next(iter(self._bag)) if event is None else event, "the event")
        self.given = self._event_menu("Given", given, "the condition")
        self.replacement = self._switch(replacement)
        self.editor = BagEditor(self, self.variant, lambda variant: setattr(self, "variant", variant))
        self.observe(lambda change: self.editor.display(change.new), "variant")
        edit = self.button("Change the bag", self.editor.toggle)
        show(edit, editable)
        self.scene, self.summary = ipw.HTML(), ipw.HTML()
        self.chart = Chart(name="relative-frequency", height=330, lazy=True)
        self._begin(
            [row(self.event, self.given, self.replacement, edit), self.editor, self._buttons()],
            [styled(ipw.Box([self.scene, ipw.VBox([self.summary, self.chart])]), "sl-split")],
        )

    @property
    def exact(self) -> Fraction | None:
        """The true chance, or None if the hands are too many to list."""
        return Fraction(self._bag.get(self.event.chosen, 0), self._size) if self._by_item else self._exact

    @property
    def estimate(self) -> Estimate | None:
        hits = self._hits()
        return wilson(sum(hits), len(hits)) if hits else None

    def _hits(self) -> list[bool]:
        watched = self.event.chosen
        return [item == watched for item in self._drawn] if self._by_item else self._judged

    @property
    def _empties(self) -> bool:
        return self.n == 1 and not self.replacement.value

    def _work_out(self) -> None:
        self._start_trials()
        refuse_house_rule(self.variant, "A bag sampler")
        self._left, self._size = self._bag, sum(self._bag.values())
        check_draws(self.n, self._size, self.replacement.value)
        self._drawn: list[Any] = []
        self._judged: list[bool] = []  # For each hand that counts, whether the event happened.
        self._tally: Counter[Any] = Counter()
        self._recent: deque[tuple[Hand, bool | None]] = deque(maxlen=18 if self.n == 1 else 5 if self.n < 9 else 1)
        self._verdicts: dict[Hand, bool | None] = {}
        self._seen = 0  # Trials that the page has shown.
        self._exact: Fraction | None = None
        if not self._by_item:
            self._judge = Draws({(): 1}, self.variant, ordered=True)
            with suppress(TooLargeError):
                self._exact = chance_of(
                    self.variant, self.n, self.replacement.value, self.event.chosen, self.given.chosen
                )

    def _trial(self) -> None:
        hand = draw_hand(self._left, self.n, self.replacement.value, self._rng)
        if self._empties:
            self._left[hand[0]] -= 1
        self._tally.update(hand)
        if self._by_item:
            self._drawn.append(hand[0])
        elif (verdict := self._verdict(hand)) is not None:
            self._judged.append(verdict)
        self._recent.appendleft((hand, None if self._by_item else verdict))

    def _verdict(self, hand: Hand) -> bool | None:
        """Whether the event happened, or None for a hand that does not meet the condition."""
        if hand not in self._verdicts:
            if len(self._verdicts) > 2000:
                self._verdicts.clear()
            counts = self.given.chosen is None or self._judge.matches(self.given.chosen)(hand)
            self._verdicts[hand] = self._judge.matches(self.event.chosen)(hand) if counts else None
        return self._verdicts[hand]

    @property
    def _most(self) -> int:
        return min(self._size, super()._most) if self._empties else super()._most

    def _why_stopped(self) -> str:
        if any(self._left.values()):
            return super()._why_stopped()
        draws = how_many(self.trials, "draw")
        return f"The bag is empty after {draws}. Start again, or put each {self._nouns.one} back."

    def _show(self) -> None:
        hits, chance = self._hits(), self.exact if self.revealed else None
        self.scene.value = self._scene()
        self._seen = self.trials
        name, condition = item_name(self.event.chosen), self.given.chosen
        so_far = "No draws yet." if not self.trials else "No hand has met the condition yet."
        if hits and self._empties:
            so_far = exact(Fraction(sum(hits), len(hits)), len(hits))  # A share of this bag, and no estimate.
        elif hits:
            so_far = markup.estimate(self.estimate)
        among = f" with {condition}" if condition is not None else ""
        label = f"{name}: {sum(hits):,} of {how_many(len(hits), 'draw' if self.n == 1 else 'hand')}{among}"
        truth = HELD_BACK if not self.revealed else "Too many hands to count." if chance is None else exact(chance)
        whole = " from the full bag" if self._empties else ""
        self.summary.value = facts(fact(label, so_far), fact(f"Exact {p_of(name, condition)}{whole}", truth))
        steps, shares = _running_share(hits)
        band = [self._band(chance, step) for step in steps] if chance is not None else []
        unit = "Draws" if self.n == 1 else "Hands" if condition is None else "Hands that count"
        plot = Plot(
            Axis(unit, 0, max(10, len(hits)) * 1.02, whole=True),
            Axis("Relative frequency", *_limits(steps, shares, band), percent=True),
        )
        if chance is not None:
            plot.band(dict(zip(steps, band, strict=True)), palette.ACCENT, "95% of runs")
            plot.rule("exact", y=float(chance))
        points = list(zip(steps, shares, strict=True))
        plot.line(points, palette.ACCENT, "so far")
        plot.dots(points if len(points) <= 30 else points[-1:], palette.ACCENT)
        self.chart.draw(plot, f"The relative frequency, trial by trial. {label}.")

    def _band(self, chance: Fraction, trials: int) -> tuple[float, float]:
        """Where 95% of runs are after so many trials, or a few more. It closes entirely as a bag empties."""
        fewest, most = usual_successes(trials, chance, self._size if self._empties else None)
        return fewest / trials, most / trials

    def _scene(self) -> str:
        bag, new = self._bag, self.trials - self._seen
        hands = []
        for age, (hand, verdict) in enumerate(self._recent):
            chips = "".join(chip(c, bag, min(i, 8) if new and not age else None) for i, c in enumerate(hand))
            word = {True: "✓ yes", False: "no", None: "skip"}[verdict]
            kind = "sl-hit" if verdict else "sl-out" if verdict is None else ""
            hands.append(chips if self._by_item else f'<div class="sl-hand {kind}">{chips}<span>{word}</span></div>')
        gone = self._tally.elements() if self._empties and self._size <= MOST_DRAWN else ()
        drawing = pouch(self._left, new > 0, gone=gone)
        tray = "".join(hands) or '<span class="sl-muted">What you draw lands here, newest first.</span>'
        return (
            f'<div class="sl-card"><div class="sl-scene" data-trials="{self.trials}">{drawing}'
            f'<div class="sl-tray">{tray}</div></div>{self._table()}</div>'
        )

    def _table(self) -> str:
        bag, most = self._bag, max(self._tally.values(), default=1)
        items, heading = list(bag), ""
        if len(items) > MOST_ROWS:
            items, heading = sorted(items, key=lambda item: -self._tally[item])[:FEW_ROWS], f"{FEW_ROWS} of {len(bag)}"
        rows = [f"<tr><th>{heading}</th><th>in bag</th><th>drawn</th><th></th></tr>"]
        for item in items:
            name = "" if token_of(item, bag).face == item_name(item) else item_name(item)
            bar = markup.bar(self._tally[item] / most, paint_of(item), wide=True)
            rows.append(
                f"<tr><td>{chip(item, bag)} {escape(name)}</td><td>{self._left[item]:,}</td>"
                f"<td>{self._tally[item]:,}</td><td>{bar}</td></tr>"
            )
        return f'<table class="sl-tally">{"".join(rows)}</table>'


def _running_share(hits: list[bool]) -> tuple[list[int], list[float]]:
    """Some trial numbers from first to last, and the share of hits up to each."""
    steps = sorted({-(-len(hits) * point // POINTS) for point in range(1, POINTS + 1)} | {1}) if hits else []
    shares, total = [], 0
    for before, step in zip([0, *steps], steps, strict=False):
        total += sum(hits[before:step])
        shares.append(total / step)
    return steps, shares


def _limits(steps: list[int], shares: list[float], band: list[tuple[float, float]]) -> tuple[float, float]:
    """All of 0 to 100% at first. A long run is seen from closer, or its band would be too thin to see."""
    if not steps or steps[-1] < 1000:
        return -0.03, 1.03
    late = [*shares[3:], *(edge for edges in band[3:] for edge in edges)]
    return max(-0.005, min(late) - 0.02), min(1.005, max(late) + 0.02)
