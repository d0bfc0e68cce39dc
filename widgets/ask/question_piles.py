"""A question's trials: they leave the source, are judged, and pile up."""

import asyncio
from collections import Counter, defaultdict
from collections.abc import Callable, Mapping
from fractions import Fraction

import ipywidgets as ipw

from station.ask.question import ChanceQuestion, Judged
from station.ask.solving import Solution, hits_among
from station.ask.trying import QuestionTrials
from station.chance.bars import Bins
from station.drawing import palette
from station.drawing.axis import Axis
from station.drawing.plot import Plot
from station.words import how_many
from widgets.ask.tokens import source_picture, token
from widgets.frame.charts.chart import Chart
from widgets.views.trials.trial_view import TrialView

# How many trials each frame shows, and for how many seconds.
OPENING = {1: 0.6, 2: 0.6, 3: 0.5, 10: 0.3, 30: 0.25, 100: 0.2, 200: 0.15, 400: 0.15, 700: 0.15, 1000: 0}
FEW_TOKENS, MOST_TOKENS, MOST_BARS = 6, 24, 60


class QuestionPiles(TrialView):
    """It runs a thousand trials by itself, slowly at first. `on_shown()` is called whenever it has drawn more."""

    def __init__(self, seed: int | None, on_shown: Callable[[], object]) -> None:
        super().__init__()
        self._start_trials(seed)
        self._on_shown = on_shown
        self.scene, self.chart = ipw.HTML(), Chart(name=None, height=230, lazy=True)
        self._body = ipw.VBox([self.scene, self.chart])
        self.children = [self._buttons(primary=False), self.notice, self._body]
        self.remove_class("sl").add_class("sl-trials")  # It is a part of the page, and takes the page's style.
        self.follow(None)

    def follow(self, solution: Solution | None) -> None:
        """Start on a question, or with None stop and show nothing."""
        self._solution = solution
        self.notice.clear()
        self.reset()

    def reset(self) -> None:
        super().reset()
        if self.tried:
            self.start("trials", self._open)  # A press takes its place.

    async def _open(self) -> None:
        for wanted, pause in OPENING.items():
            self.run(wanted - self.trials)
            await asyncio.sleep(pause if self.chart.room else 0)  # Until a page shows it, nobody is watching.

    def _work_out(self) -> None:
        self._start_trials()
        self.tried = QuestionTrials(self._solution.question, self._rng) if self._solution else None
        self._seen = 0

    def _trial(self) -> None:
        if self.tried:
            self.tried.run()

    def _show(self) -> None:
        if self.tried and self._solution:
            self.scene.value = _scene(self.tried, self.trials - self._seen)
            self.chart.draw(*_piles(self.tried.question, self.tried.tally, self._solution.tally))
            self._seen = self.trials
            self._on_shown()
        else:
            self.scene.value = ""
            self.chart.clear()


def _scene(trials: QuestionTrials, new: int) -> str:
    source, hands = trials.question.source, ""
    for age, (hand, judged) in enumerate(trials.recent):
        drops = 0 < new < 10 and not age
        tokens = "".join(token(item, source, at if drops else None) for at, item in enumerate(hand[:MOST_TOKENS]))
        kind, word = ("sl-out", "skip") if not judged.counts else ("sl-hit", "✓ yes") if judged.happens else ("", "no")
        measured = trials.question.measured
        if measured and (measured.test == "total" or len(hand) > FEW_TOKENS):
            word += f" <small>({judged.pile:,})</small>"
        hands += f'<div class="sl-hand {kind}"><b>{word}</b><div>{tokens}</div></div>'
    picture, done = source_picture(source, new > 0), trials.tally.total()
    return f'<div class="sl-scene" data-trials="{done}">{picture}<div class="sl-tray">{hands}</div></div>'


def _piles(question: ChanceQuestion, tried: Counter[Judged], exact: Counter[Judged]) -> tuple[Plot, str]:
    """A bar for each value of what the question measures. A dot is the height that the exact chances expect."""
    (hits, fitting), ways = hits_among(tried), hits_among(exact)[1]
    everything, yes, expected = Counter[int](), Counter[int](), defaultdict[int, float](float)
    for judged, number in tried.items():
        if judged.counts:
            everything[judged.pile] += number
            if judged.happens:
                yes[judged.pile] += number
    for judged, number in exact.items():
        expected[judged.pile] += number / ways if judged.counts else 0
    places = [*everything, *(pile for pile, share in expected.items() if share > 1e-4 or len(expected) < 14)] or [0]
    low, high = (min(places), max(places)) if question.measured else (0, 1)
    width = -(-(high - low + 1) // MOST_BARS)

    bins = Bins(Fraction(low), Fraction(1), width)

    def binned(heights: Mapping[int, float], scale: float = 1) -> dict[float, float]:
        bars: dict[float, float] = defaultdict(float)
        for pile, height in heights.items():
            if low <= pile <= high:
                bars[float(bins.middle(bins.index(pile)))] += height * scale
        return bars

    if measured := question.measured:
        title = (
            "The total" if measured.test == "total" else f"How many are {question.source.traits[measured.what].many}"
        )
        across = Axis(title, low - 0.6 * width, high + 1.1 * width - 0.5, whole=True)
    else:
        across = Axis("Does it happen?", -0.6, 1.6, names={0: "no", 1: "yes"})
    bars, dots = binned(everything), binned(expected, fitting)
    plot = Plot(across, Axis("Trials", 0, 1.08 * max(5, *bars.values(), *dots.values(), 0), whole=True))
    plot.bars(bars, 0.84 * width, "no", pale=True)
    plot.bars(binned(yes), 0.84 * width, "yes")
    plot.dots(dots.items(), palette.WARM, "expected", radius=6 if len(dots) < 20 else 3)
    return plot, f"The trials in piles: {hits:,} yes among {how_many(fitting, 'trial')}."
