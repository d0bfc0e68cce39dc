"""A question's trials: they leave the source, are judged, and pile up."""

import asyncio
from collections import Counter, defaultdict
from collections.abc import Callable, Mapping
from fractions import Fraction

import ipywidgets as ipw

from station.analysis.runners import PAUSE_SECONDS
from station.ask.number_tests import Number
from station.ask.question import SUMMARIES, ChanceQuestion
from station.ask.repeats import Judged
from station.ask.solving import Solution
from station.ask.trying import QuestionTrials, hits_among, piles_of
from station.chance.bars import are_numbers, bins_for
from station.drawing import palette
from station.drawing.axis import Axis
from station.drawing.plot import Plot
from station.errors import TooLargeError
from station.words import how_many
from widgets.frame.charts.chart import Chart
from widgets.frame.host import host
from widgets.views.question.headline import rounded
from widgets.views.question.tray import tray
from widgets.views.trials.trial_view import TrialView

# How many trials each frame shows, and for how many seconds.
OPENING = {1: 0.6, 2: 0.6, 3: 0.5, 10: 0.3, 30: 0.25, 100: 0.2, 200: 0.15, 400: 0.15, 700: 0.15, 1000: 0}
MOST_DRAWN = 120_000  # Items that it draws unasked. Long trials stop short of a thousand.
MOST_BARS, FEW_PILES = 60, 14


class QuestionPiles(TrialView):
    """It runs a thousand trials by itself, slowly at first. `on_shown()` is called whenever it has drawn more.

    Its page needs the class "sl-view", and the sheets "views/views" and "views/question/question".
    """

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
            if self.tried and self.tried.drawn * wanted > MOST_DRAWN * self.trials:
                return
            self._ask_for(wanted - self.trials)
            self._run_chunk(0)
            while self._owed and host().is_open():
                await asyncio.sleep(PAUSE_SECONDS)
                self._run_chunk(0)
            self._show_trials()
            await asyncio.sleep(pause if self.chart.room else 0)  # Until a page shows it, nobody is watching.

    def _work_out(self) -> None:
        self._start_trials()
        self.tried = QuestionTrials(self._solution.question, self._rng) if self._solution else None
        self._seen = 0
        self._chances = _visible(self._solution.distribution) if self._solution else {}

    def _step(self) -> bool:
        if not self.tried:
            return True
        try:
            return self.tried.step()
        except TooLargeError:  # The waits that did end were the short ones, and would mislead.
            self.tried.tally.clear()
            self.tried.recent.clear()
            raise

    def _show(self) -> None:
        if self.tried and self._solution:
            self.scene.value = tray(self.tried, self.trials - self._seen)
            self.chart.draw(*_piles(self._solution, self._chances, self.tried.tally))
            self._seen = self.trials
            self._on_shown()
        else:
            self.scene.value = ""
            self.chart.clear()


def _visible(distribution: Mapping[Number, Fraction]) -> dict[Number, float]:
    """The chances as floats, which are quick to draw, without long tails that nobody could see."""
    chances = {pile: float(chance) for pile, chance in distribution.items()}
    return {pile: chance for pile, chance in chances.items() if chance > 1e-7 or len(chances) < FEW_PILES}


def _piles(solution: Solution, chances: Mapping[Number, float], tally: Counter[Judged]) -> tuple[Plot, str]:
    """A bar for each value of what the question measures. A dot is the height that the exact chances expect."""
    question, (hits, fitting) = solution.question, hits_among(tally)
    everything, subject = piles_of(tally), question.subject
    yes = piles_of(Counter({judged: number for judged, number in tally.items() if judged.happens}))
    places = [*everything, *(pile for pile, share in chances.items() if share > 1e-4 or len(chances) < FEW_PILES)]
    is_yes_or_no = not question.repeat and question.ask not in SUMMARIES and _counts_one_draw(question)
    if is_yes_or_no or not (subject and are_numbers(places)):
        subject, places, everything, yes = "", [0, 1], {0: fitting - hits, 1: hits}, {1: hits}
        chances = {} if solution.chance is None else {0: float(1 - solution.chance), 1: float(solution.chance)}
    places = places or [0]
    bins, low, high = bins_for(places, MOST_BARS), min(places), max(places)
    width = float(bins.width)

    def binned(heights: Mapping[Number, float], scale: int = 1) -> dict[float, float]:
        bars: dict[float, float] = defaultdict(float)
        for pile, height in heights.items():
            if bins.index(low) <= (index := bins.index(pile)) <= bins.index(high):
                bars[float(bins.middle(index))] += height * scale
        return bars

    ends = float(bins.middle(bins.index(low))) - 0.6 * width, float(bins.middle(bins.index(high))) + 0.6 * width
    if subject:
        names = (
            {float(each): rounded(each) for each in places} if len({*places}) <= 6 and high - low < 12 * width else None
        )
        whole = all(each.denominator == 1 for each in places)
        across = Axis(subject[0].upper() + subject[1:], *ends, whole=whole, names=names)
    else:
        across = Axis("Does it happen?", *ends, names={0: "no", 1: "yes"})
    bars, dots = binned(everything), binned(chances, fitting)
    plot = Plot(across, Axis("Trials", 0, 1.08 * max(5, *bars.values(), *dots.values(), 0), whole=True))
    if question.ask in SUMMARIES:
        plot.bars(bars, 0.84 * width, "trials")
        told = f"{how_many(fitting, 'trial')}, from {rounded(min(everything, default=0))}"
        told += f" to {rounded(max(everything, default=0))}"
    else:
        plot.bars(bars, 0.84 * width, "no", pale=True)
        plot.bars(binned(yes), 0.84 * width, "yes")
        told = f"{hits:,} yes among {how_many(fitting, 'trial')}"
    plot.dots(dots.items(), palette.WARM, "expected", radius=6 if len(dots) < 20 else 3)
    return plot, f"The trials in piles: {told}."


def _counts_one_draw(question: ChanceQuestion) -> bool:
    measured = question.measured
    return measured is not None and measured.test == "count" and question.scopes[measured.stage].most == 1
