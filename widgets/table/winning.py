"""Simulated chances at a table: each seat's chance of winning, its chart, and a hint for each choice."""

from html import escape

import ipywidgets as ipw

from station.analysis import Estimate
from station.analysis.chances import move_chances_async, winning_chances_async
from station.analysis.runners import runner, slow_note
from station.core.protocol import View
from station.drawing import palette
from station.drawing.axis import Axis
from station.drawing.plot import Plot
from station.drawing.scene import Label
from station.words import listing, percent, player
from widgets.frame import markup
from widgets.frame.charts.chart import Chart
from widgets.frame.host import host
from widgets.frame.panel import Panel, show, styled
from widgets.table.seating import Seating
from widgets.table.side import badge, move_label, results_of

GAMES, SECONDS = 2_000, 0.5  # For one estimate, at most.
MOST_POINTS = 48  # On the chart.


class Winning:
    """The controls and panels, for a table to lay out. Nothing is simulated until one is used."""

    def __init__(self, panel: Panel, seating: Seating) -> None:
        self._panel, self._seating = panel, seating
        self._known: dict[tuple[View, tuple[str, ...]], tuple[Estimate, ...]] = {}
        self._working = False
        self.switch = panel.tick_box("Winning chances", self.follow)
        self.ask = panel.button("Hint", lambda: panel.start("hint", self._hint))
        self.seats, self.hint = styled(ipw.HTML(), "sl-estimates"), styled(ipw.HTML(), "sl-estimates")
        self.chart = Chart(height=210, name="winning-chances")

    def follow(self) -> None:
        """The position, or the switch, has changed."""
        self._panel.stop("hint")
        self.hint.value = ""
        state = self._seating.game.state
        self.ask.disabled = state.to_move is None or len(state.legal_moves()) < 2
        for part in (self.seats, self.chart):
            show(part, self.switch.value)
        if self.switch.value:
            self.seats.add_class("sl-stale")
            if not self._working:
                self._working = True
                self._panel.start("winning", self._catch_up)

    def _question(self, step: int | None = None) -> tuple[View, tuple[str, ...]]:
        """A view, and the bots assumed from there. Quick bots stand in for people and for slow bots."""
        seating = self._seating
        state = seating.game.state if step is None else seating.game.states[step]
        quick = (bot if isinstance(bot, str) and "search" not in bot else seating.look.bot for bot in seating.bots)
        return state.view(0), tuple(quick)

    @property
    def _games(self) -> int:
        return runner().games_for(self._seating.game.variant, GAMES, SECONDS)

    def _assuming(self, bots: tuple[str, ...]) -> str:
        who = f"“{bots[0]}” bots play" if len(set(bots)) == 1 else f"{listing(f'“{bot}”' for bot in bots)} play"
        note = f"If {who} on from here.{slow_note(self._seating.game.variant)}"
        return f'<p class="sl-muted">{escape(note)}</p>'

    async def _catch_up(self) -> None:
        """Answer for the position on the table first, then fill in the chart, until nothing is missing."""
        try:
            await runner().ready(self._seating.game.variant, lambda text: setattr(self.seats, "value", text))
            while self.switch.value and host().is_open():
                cursor = self._seating.game.cursor
                stride = 1 << (cursor // MOST_POINTS).bit_length()
                questions = {step: self._question(step) for step in (cursor, *range(0, cursor, stride))}
                now = questions[cursor]
                for question in questions.values():
                    if question not in self._known:
                        self._known[question] = await winning_chances_async(*question, self._games)
                    if question is now:
                        self._show_seats(now)
                    if self._question() != now:
                        break
                else:
                    self._known = {question: self._known[question] for question in questions.values()}
                    self._show_seats(now)
                    self._draw({step: self._known[question] for step, question in sorted(questions.items())})
                    return
        finally:
            self._working = False

    def _show_seats(self, question: tuple[View, tuple[str, ...]]) -> None:
        view, bots = question
        rows = "".join(
            f"<div>{badge(seat)}{results_of(view)[seat] if view.outcome else markup.estimate(rate)}</div>"
            for seat, rate in enumerate(self._known[question])
        )
        note = "" if view.outcome else self._assuming(bots)
        if not view.outcome and self._seating.look.shares_wins(view.variant):
            note += '<p class="sl-muted">Several players can win, so these need not add up to 100%.</p>'
        title = "" if view.outcome else "<b>Chance of winning</b>"
        self.seats.value = f'<div class="sl-winning" data-step="{len(view.history)}">{title}{rows}{note}</div>'
        if question == self._question():
            self.seats.remove_class("sl-stale")

    def _draw(self, points: dict[int, tuple[Estimate, ...]]) -> None:
        by_seat = list(zip(*points.values(), strict=True))
        title = f"Step. Bands: 95% intervals, n = {by_seat[0][0].n:,}"
        plot = Plot(Axis(title, 0, whole=True), Axis("Chance of winning", -0.05, 1.05, percent=True))
        lines = [[(step, rate.value) for step, rate in zip(points, rates, strict=True)] for rates in by_seat]
        for rates, line, paint in zip(by_seat, lines, palette.SEAT_LINES, strict=False):
            plot.band({step: (rate.low, rate.high) for step, rate in zip(points, rates, strict=True)}, paint)
            plot.line(line, paint)
        for seat, (line, paint) in enumerate(zip(lines, palette.SEAT_LINES, strict=False)):
            marked = line[::-1][seat * len(line) // 12 :: max(1, len(line) // 2 + 1)]  # Staggered, as lines may meet.
            plot.add([Label(x, y, str(seat + 1), fill=paint) for x, y in marked], player(seat))
        now = listing(f"{player(seat)} {percent(rates[-1].value)}" for seat, rates in enumerate(by_seat))
        self.chart.draw(plot, f"Each player's chance of winning through the game. Now: {now}.")

    async def _hint(self) -> None:
        view, bots = self._question()
        self.hint.value = "Trying each choice…"
        await runner().ready(view.variant, lambda text: setattr(self.hint, "value", text))
        chances = await move_chances_async(view, bots, self._games)
        ranked = sorted(chances.items(), key=lambda item: -item[1].value)
        rows = [(escape(move_label(move)), markup.estimate(rate)) for move, rate in ranked]
        table = markup.table(["Choice", f"{player(view.to_move or 0)}'s chance of winning"], rows)
        self.hint.value = f'<div class="sl-hint" tabindex="0">{table}</div>{self._assuming(bots)}'
