"""Whole games, played by bots in the background, for the lessons that need them."""

import random
from collections.abc import Awaitable, Callable, Iterable, Mapping, Sequence
from contextlib import aclosing
from functools import partial
from html import escape
from itertools import pairwise
from typing import Any

import ipywidgets as ipw

from station.analysis import Estimate, Results, stream
from station.analysis.runners import runner, slow_note
from station.core.game import Game
from station.core.loading import load
from station.course.swings import CAUSES, YOURS, Stretch, split, stretches
from station.drawing import palette
from station.drawing.axis import Axis
from station.drawing.plot import Plot
from station.drawing.scene import Polyline
from station.errors import StationError
from widgets.frame import markup
from widgets.frame.charts.chart import Chart
from widgets.frame.host import host
from widgets.frame.panel import Panel, row, show, styled
from widgets.frame.stack import Stack

SECONDS = 15  # The longest that a job of the usual size should take.
FEWEST_PLAYOUTS = 200  # With fewer, even a blunder is lost in the noise.


class Playing(Panel):
    """Runs one job at a time, with a progress line and a Stop button. A stopped job reports nothing."""

    def __init__(self, seed: int | None) -> None:
        super().__init__("frame/stack", "course/study")
        self._rng = random.Random(seed)
        self.progress, self.found = ipw.HTML(), Stack()
        self._stopper = self.button("Stop", self._stopped)
        self._say("")

    def lay_out(self, *controls: ipw.Widget) -> None:
        parts = [row(*controls, self._stopper, self.progress), self.notice, self.found]
        self.arrange(styled(ipw.VBox(parts), "sl-card", "sl-study"))

    def launch(self, job: Callable[[], Awaitable[Iterable[Any]]]) -> None:
        async def run() -> None:
            try:
                self.found.fill(await job())
            except Exception:
                self._say("")
                raise
            self._say("")

        self._say("Starting…")
        self.start("games", run)

    async def play(self, variant: Any, part: int, parts: int, **settings: Any) -> Results:
        """One of a job's runs, on a seed of its own unless one is given."""
        variant = load(variant)
        await runner().ready(variant, self._say)
        settings.setdefault("seed", self._rng.getrandbits(48))
        async with aclosing(stream(variant, **settings)) as updates:
            async for results in updates:
                if not host().is_open():
                    raise StationError("The run stopped when the page lost its connection. Run it again.")
                self._say(
                    f"Playing… {(part + results.games / results.planned) / parts:.0%}.{escape(slow_note(variant))}"
                )
        return results

    def _say(self, text: str) -> None:
        self.progress.value = f'<span class="sl-muted" aria-busy="true">{text}</span>' if text else ""
        show(self._stopper, bool(text))

    def _stopped(self) -> None:
        self.stop("games")
        self._say("")
        self.notice.say("Stopped. A run that is cut short gives no verdict.")


class Study(Playing):
    """Plays each (variant, bots) of `plans` as often as is chosen, and shows the list that `report(results)` gives."""

    def __init__(
        self,
        plans: Mapping[Any, tuple[Any, Any]],
        report: Callable[[dict[Any, Results]], Iterable[Any]],
        *,
        games: Sequence[int] = (50, 500, 5_000, 50_000),
        usual: int = 500,
        label: str = "Run the test",
        seed: int | None = None,
    ) -> None:
        super().__init__(seed)
        self._plans, self._report = dict(plans), report
        usual = usual if usual in games else games[0]
        for variant, _ in self._plans.values():
            usual = runner().games_for(load(variant), usual, SECONDS / len(plans))
        sizes = [(f"{size:,}", size) for size in sorted({*games, usual})]
        self.games = ipw.Dropdown(description="Games each", options=sizes, value=usual)
        show(self.games, len(sizes) > 1)
        self.lay_out(self.games, self.button(label, self.run, primary=True))

    def run(self) -> None:
        self.launch(partial(self._study, self.games.value))

    async def _study(self, games: int) -> Iterable[Any]:
        results = {}
        for part, (name, (variant, bots)) in enumerate(self._plans.items()):
            results[name] = await self.play(variant, part, len(self._plans), bots=bots, games=games)
        return self._report(results)


class Swings(Playing):
    """Player 1's chance of escape through a game, if `bots` played on from each point, split by cause.

    `games` gives each button's label, and a function that fetches its game.
    """

    def __init__(
        self, games: Mapping[str, Callable[[], Game]], bots: str, *, playouts: int = 5_000, seed: int | None = None
    ) -> None:
        super().__init__(seed)
        self._bots, self._playouts = bots, playouts
        self.totals: dict[str, Estimate] = {}
        self.lay_out(*(self.button(label, partial(self._press, fetch), primary=True) for label, fetch in games.items()))

    def _press(self, fetch: Callable[[], Game]) -> None:
        game = fetch()
        if game.state.pawns[0].fate == "aboard":
            raise StationError("Play on until your pawn has escaped or been killed. Then the game can be split.")
        self.launch(partial(self._split, game.states, stretches(game)))

    async def _split(self, states: list[Any], parts: list[Stretch]) -> Iterable[Any]:
        variant, chances = states[0].variant, []
        quick = runner().games_for(variant, self._playouts, SECONDS / len(parts))
        playouts = max(quick, min(self._playouts, FEWEST_PLAYOUTS))
        for index, step in enumerate([0, *(part.end for part in parts[:-1])]):
            settings = {"bots": self._bots, "games": playouts, "start": states[step]}
            chances.append((await self.play(variant, index, len(parts), **settings)).rate("escaped", seat=0))
        fate = states[-1].pawns[0].fate
        end = float(fate == "escaped")
        chances.append(Estimate(end, end, end, playouts))
        self.totals = split(parts, chances)
        rows = [
            [escape(cause), f"<b>{round(total.value * 100):+}</b> ± {total.margin * 100:.0f}".replace("-", "−")]
            for cause, total in self.totals.items()
        ]
        ending = fate if fate == "escaped" else f"was {fate}"
        story = f"Player 1 began at {chances[0].value:.0%}, and {ending}."
        chart = Chart(_plot(parts, chances), story, name="swings", height=250)
        return [
            f"{story} {_worst(states[-1], parts, chances)}",
            styled(ipw.Box([chart, ipw.HTML(markup.table(["What moved it", "Points"], rows))]), "sl-swings"),
            styled(
                ipw.HTML(
                    f"Each point on the chart is {playouts:,} games played on from there by “{self._bots}” bots, "
                    "so a decision scores 0 if it is as good as that bot's. The ± is a 95% margin."
                    f"{escape(slow_note(variant))}"
                ),
                "sl-muted",
            ),
        ]


def _worst(final: Any, parts: list[Stretch], chances: list[Estimate]) -> str:
    """Player 1's most costly decisions, if the cost is more than noise."""
    moves, starts = list(final.history), [0, *(part.end for part in parts)]
    slips = [
        (before.value - after.value, ", ".join(moves[start : part.end]))
        for part, start, (before, after) in zip(parts, starts, pairwise(chances), strict=False)
        if part.cause == YOURS and after.high < before.low
    ]
    if not slips:
        return "No decision of theirs was clearly worse than the bot's."
    cost, played = max(slips)
    return f"Their worst play cost {cost * 100:.0f} points: *{played}*."


def _plot(parts: list[Stretch], chances: list[Estimate]) -> Plot:
    points = zip([0, *(part.end for part in parts)], (chance.value for chance in chances), strict=True)
    legs = list(zip(parts, pairwise(points), strict=True))
    plot = Plot(Axis("Step", 0, whole=True), Axis("Player 1's chance of escape", -0.03, 1.03, percent=True))
    for cause, paint, dash in zip(CAUSES, palette.SERIES, ("", "", "3 3"), strict=False):
        width = 6 if cause == YOURS else 2.5
        plot.add([Polyline(leg, paint, width, dash) for part, leg in legs if part.cause == cause], cause)
    return plot
