"""A distribution as bars, with an event shaded and, if wanted, simulated trials on top."""

from collections import Counter, defaultdict
from collections.abc import Callable
from fractions import Fraction
from html import escape
from typing import Any

import ipywidgets as ipw

from station.chance.bars import Bins, are_numbers, bins_for, likeliest, without_tails
from station.chance.decimals import exactly_as_meant, tidy
from station.chance.distribution import Distribution
from station.chance.draws import draw_hand
from station.chance.estimates import wilson
from station.chance.items import Bag, check_item, item_name
from station.chance.showing import COUNTABLE
from station.core.bags import bag_rules, draws, playable, puts_back, read_bag
from station.drawing import palette
from station.drawing.axis import Axis
from station.drawing.plot import Plot
from station.errors import StationError, VariantError
from station.words import how_many, listing, percent
from widgets.frame import markup
from widgets.frame.charts.chart import Chart
from widgets.frame.panel import row, show, styled
from widgets.views.chance_view import ChanceView
from widgets.views.parts import HELD_BACK, exact, fact, facts
from widgets.views.trials.trial_view import TrialView

MOST_BARS = 300  # Along a number line. Beyond this, neighbouring values share a bar.
MOST_NAMES = 36  # Enough for two dice. Of more, only the `FEW_NAMES` likeliest are drawn.
FEW_NAMES = 20


class DistributionChart(ChanceView, TrialView):
    """A chamber's lifetime, the number of one colour or item in `n` draws, or any distribution.

        DistributionChart("classic", shade=(5, 8), simulate=True)       # the lifetime; also contents=[…]
        DistributionChart("classic", colour="blue", n=12, replacement=True, shade=(4, None))
        DistributionChart("classic", of=lambda variant: …, label="Score")
        DistributionChart(Distribution(range(1, 7)), shade=lambda face: face % 2 == 0)
        DistributionChart(die, colour=6, n=12)
        DistributionChart(sum([die] * 10), shade=(40, None), simulate=True)

    A bag that the game cannot be played with has no lifetime, so its chart is of one draw.
    `shade` is a pair of ends, which a slider can move (None for no end), or any event. `simulate=True` adds buttons
    that play the lifetime or the draws out one by one, or sample any other distribution; those trials show even
    before the reveal.
    `figures=False` shows the chart alone, with no slider and no figures beside it.
    `distribution` is what is drawn, `exact` the chance of what is shaded, and `seen` the trials' results.
    """

    def __init__(
        self,
        source: Any = "classic",
        *,
        shade: Any = None,
        colour: Any = None,
        n: int | None = None,
        contents: Any = None,
        of: Callable[[Any], Distribution] | None = None,
        label: str | None = None,
        replacement: bool | None = None,
        simulate: bool = False,
        revealed: bool = True,
        seed: int | None = None,
        height: int = 300,
        figures: bool = True,
    ) -> None:
        super().__init__(source, revealed)
        self._start_trials(seed)
        if (colour is None) != (n is None):
            raise StationError('To count a colour, give both it and the number of draws: colour="blue", n=12.')
        self._colour, self._n, self._contents, self._of = colour, n or 0, contents, of
        self._label, self._replacement, self._simulate = label, replacement, simulate
        of_tuples = isinstance(source, Distribution) and any(isinstance(value, tuple) for value in source)
        self._ends = tidy(shade) if isinstance(shade, tuple) and len(shade) == 2 and not of_tuples else None
        self._event = None if self._ends else shade
        self.slider = ipw.IntRangeSlider(description="Shade", continuous_update=False)
        self.slider.observe(self._slid, "value")
        show(self._control(self.slider, fresh=False), self._ends is not None)
        self.summary, self.chart = ipw.HTML(), Chart(name="distribution", height=height, lazy=True)
        parts = [ipw.VBox([self.chart, row(self.slider)]), self.summary]
        body = styled(ipw.Box(parts), "sl-aside") if figures else self.chart
        self._begin([self._buttons()] if simulate else [], [body])

    def _read(self, source: Any) -> Any:
        return source if isinstance(source, Distribution) else read_bag(source)

    def _work_out(self) -> None:
        self._start_trials()
        self.seen: Counter[Any] = Counter()
        self._choose_distribution()
        if not self.distribution:
            raise StationError("With this bag the chamber never collapses, so there is nothing to draw.")
        self._happens = None if self._event is None else self.distribution.matches(self._event)
        self._choose_bars()
        values = self._values
        if self._ends and not (self._numeric and are_numbers([end for end in self._ends if end is not None])):
            raise StationError("Only numbers can be shaded between two ends. Give shade a function.")
        if self._ends and self._whole:
            ends = [end for end in self._ends if end is not None]
            low, high = int(min([values[0], *ends])), int(max([values[-1], *ends]))
            with self.slider.hold_trait_notifications():
                self.slider.min, self.slider.max = low, high
            self.slider.value = tuple(
                far if end is None else end for end, far in zip(self._ends, (low, high), strict=True)
            )

    def _choose_distribution(self) -> None:
        """The `distribution`, its `_name`, and how `_play` gives one result of it."""
        self._name = "Value"
        self._play: Callable[[], Any] = lambda: self.distribution.sample(self._rng)
        if self._colour is not None and not self._of:
            bag = read_bag(self.variant)
            item, put_back = check_item(bag, self._colour), puts_back(bag, self._replacement)
            self.distribution = draws(bag, self._n, replacement=put_back, count=item)
            self._name = f"Number of {item_name(item)} in {how_many(self._n, 'draw')}"
            self._play = lambda: draw_hand(bag.bag, self._n, put_back, self._rng).count(item)
        elif isinstance(self.variant, Distribution):
            self.distribution = self.variant
        elif self._of:
            self.distribution = self._of(self._rules())
        elif isinstance(rules := self._rules(), Bag):
            self.distribution = Distribution(rules.bag)
        else:
            game = bag_rules()
            self.distribution, self._name = game.lifetime(rules, self._contents), "Draws until it collapses"
            self._play = lambda: game.try_lifetime(rules, self._contents, self._rng)

    def _rules(self) -> Any:
        """The variant to play, or else the plain bag."""
        try:
            rules = playable(self.variant)
        except VariantError:
            if self._contents:
                raise
            return self.variant
        return rules if self._replacement is None else rules.replace(replacement=self._replacement)

    def _choose_bars(self) -> None:
        """Which values are drawn, and their `_bins` along a number line, if they are not to have a row each."""
        weights = self.distribution._weights
        self._whole, self._numeric = all(type(value) is int for value in weights), are_numbers(weights)
        self._bins: Bins | None = None
        if self._whole or (self._numeric and len(weights) > FEW_NAMES):
            self._values = without_tails(weights)
            self._bins = bins_for(self._values, MOST_BARS)
            if self._whole and len(self._values) <= MOST_BARS:
                self._bins = Bins(Fraction(self._values[0]), self._bins.step, 1)
        else:
            self._values = likeliest(weights, FEW_NAMES if len(weights) > MOST_NAMES else MOST_NAMES)

    def _slid(self, change: Any) -> None:
        if not self._quiet:  # A handle at the end of the slider also takes in the rare values beyond it.
            low, high = change.new
            self._ends = (None if low == self.slider.min else low, None if high == self.slider.max else high)
            self._ends = (low, high) if low == high else self._ends

    def _trial(self) -> None:
        if not self._simulate:
            raise StationError("This chart has no trials. Make it with simulate=True.")
        self.seen[self._play()] += 1

    def _shaded(self, value: Any) -> bool:
        if self._ends and value is not None:
            (low, high), number = self._ends, exactly_as_meant(value)
            return (low is None or number >= low) and (high is None or number <= high)
        return value is not None and self._happens is not None and bool(self._happens(value))

    @property
    def exact(self) -> Fraction:
        return self.distribution.chance(self._shaded)

    def _shade_name(self) -> str:
        if not self._ends:
            return getattr(self._event, "name", "the shaded bars")
        low, high = self._ends
        if None in self._ends:
            return "any value" if low == high else f"{high} or fewer" if low is None else f"{low} or more"
        return f"exactly {low}" if low == high else f"{low} to {high}"

    def _show(self) -> None:
        chances: Any = self.distribution  # A lifetime also has its causes.
        mean, found = self._mean(), []
        if self._ends or self._event is not None:
            name, shaded = self._shade_name(), self.exact
            chance = exact(shaded) if shaded.denominator < COUNTABLE else f"<b>{percent(shaded)}</b>"
            found.append(fact(f"Exact chance of {name}", chance if self.revealed else HELD_BACK))
            if self.trials:
                hits = sum(count for value, count in self.seen.items() if self._shaded(value))
                found.append(
                    fact(f"Simulated: {hits:,} of {self.trials:,}", markup.estimate(wilson(hits, self.trials)))
                )
        if self.revealed and mean is not None:
            found.append(fact("Mean", f"<b>{mean:.2f}</b>", f"standard deviation {chances.sd:.2f}"))
        if self.revealed:
            four = likeliest(chances._weights, 4)
            highest = max(chances[value] for value in four)
            top = [chances._name(value) for value in four if chances[value] == highest]
            if len(top) <= 3:
                found.append(fact("Likeliest", f"<b>{escape(' or '.join(top))}</b>", percent(highest)))
        if self.revealed and hasattr(chances, "causes"):
            causes = [f"{cause} <b>{percent(chance)}</b>" for cause, chance in chances.causes.items()]
            rest = f"It still holds: {percent(chances.remaining)}" if chances.remaining > 1e-9 else ""
            found.append(fact("Collapses by", ", ".join(causes), rest))
            if chances.left_out:
                found.append(fact("These figures leave out", escape(listing(chances.left_out))))
        self.summary.value = facts(*found)
        show(self.slider, self._ends is not None and self._whole and (self.revealed or self.trials > 0))
        told = likeliest({value: chances._weights[value] for value in self._values}, 40)
        listed = "; ".join(f"{chances._name(value)}: {percent(chances[value])}" for value in told)
        alt = f"{self._label or self._name}. " + (listed if self.revealed else f"{self.trials:,} simulated trials")
        self.chart.draw(self._numbers_plot(self._bins) if self._bins else self._names_plot(), f"{alt}.")

    def _mean(self) -> float | None:
        try:
            return float(self.distribution.mean) if self._numeric else None
        except StationError:
            return None

    def _height(self, value: Any) -> float:
        return float(self.distribution[value]) if self.revealed else self.seen[value] / self.trials

    def _bars(self, plot: Plot, places: dict[Any, float], width: float) -> None:
        """The values at one place share a bar, of which the shaded ones make the dark part."""
        whole: dict[float, float] = defaultdict(float)
        dark: dict[float, float] = defaultdict(float)
        for value, place in places.items():
            height = self._height(value)
            whole[place] += height
            dark[place] += height if self._shaded(value) else 0
        any_shade = bool(self._ends) or self._event is not None
        plot.bars({place: whole[place] for place in whole if dark[place] < whole[place]}, 0.84 * width, pale=any_shade)
        plot.bars(dark, 0.84 * width, self._shade_name())

    def _numbers_plot(self, bins: Bins) -> Plot:
        seen = [value for value in self.seen if value is not None]
        if not self.revealed:  # The width of the exact bars would be a clue.
            bins = Bins(Fraction(0), Fraction(1), 1) if self._whole and bins.each == 1 else bins
        drawn = self._values if self.revealed else seen
        places = {value: float(bins.middle(bins.index(value))) for value in (*drawn, *seen)}
        width, title = float(bins.width), self._label or self._name
        from_zero = not self.revealed and not (places and isinstance(self.variant, Distribution))
        spread = [*places.values(), *([0, 10] if from_zero else [])]
        plot = Plot(
            Axis(
                f"{title}, in ranges of {width:g}" if bins.each > 1 else title,
                min(spread) - 0.8 * width,
                max(spread) + 0.8 * width,
                whole=self._whole,
            ),
            Axis("Chance" if self.revealed else "Share of trials", 0, percent=True),
        )
        self._bars(plot, {value: places[value] for value in drawn}, width)
        if self.revealed:
            shares: dict[float, float] = defaultdict(float)
            for value in seen:
                shares[places[value]] += self.seen[value] / self.trials
            plot.dots(shares.items(), palette.SERIES[1], "simulated", radius=6 if len(drawn) < 40 else 4)
            if (mean := self._mean()) is not None:
                plot.rule(f"mean {mean:.2f}", x=mean)
        return plot

    def _names_plot(self) -> Plot:
        chances, values, title = self.distribution, self._values, self._label or self._name
        if len(values) < len(chances):
            title += f": {len(values)} of {len(chances):,}"
            if self.revealed:
                title += ", and no other is likelier"
            else:
                values = likeliest({value: self.seen[value] for value in chances}, len(values))
        amounts = Axis("Chance" if self.revealed or not self._simulate else "Share of trials", 0, percent=True)
        plot = Plot.of_names(title, [chances._name(value) for value in values], amounts)
        places = {value: float(place) for place, value in enumerate(values) if self.revealed or self.trials}
        self._bars(plot, places, 0.9)
        dots = [(self.seen[value] / self.trials, places[value]) for value in places if self.revealed and self.trials]
        plot.dots(dots, palette.SERIES[1], "simulated")
        clear = 1.03 * max((share for share, _ in dots), default=0)  # A figure beside a dot would seem to be the dot's.
        for value, place in places.items():
            plot.note(max(self._height(value), clear), place, percent(self._height(value)), align="start")
        return plot
