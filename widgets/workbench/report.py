"""The playtest report: what the games show, and how to read each part."""

from collections.abc import Callable, Mapping
from functools import partial
from html import escape

import ipywidgets as ipw

from station.analysis import Estimate, Results
from station.analysis.bot_panel import panel_warnings
from station.analysis.figures import POINTS, brief, figures, headline_figures
from station.analysis.playtest import first_seat_advantage, quantile, seat_gap
from station.analysis.summary import summary
from station.drawing import palette
from station.drawing.lettering import lines_of
from station.drawing.scene import Label, Scene
from station.errors import StationError
from station.words import player
from widgets.frame import markup
from widgets.frame.charts.chart import Chart
from widgets.frame.clickable import Clickable
from widgets.frame.panel import Panel, show, styled
from widgets.games.cards import card, figure
from widgets.games.registry import views_of
from widgets.workbench.report_charts import heat_scene, length_scene, outcomes_scene

MEASURING = "<p>Measuring…</p>"


def points(gap: Estimate) -> str:
    """A difference between two rates, with its interval."""
    return figure(gap, POINTS)


def skill(edge: Estimate, bot: str) -> str:
    seats = f"How much more often “{bot}” wins than “random”, in each seat in turn among random bots: {edge.n:,} games."
    return f'<p>{points(edge)}</p><p class="sl-muted">{seats}</p>'


def headline(results: Results) -> str:
    measure = headline_figures(results.variant)[0]
    rate = measure.read(results)
    return (
        f'<div class="sl-headline" data-games="{results.games}" data-value="{rate.value}" data-margin="{rate.margin}">'
        f"{measure.title}: {markup.estimate(rate)}</div>"
    )


class ChartCard(ipw.VBox):
    """A card whose picture can be downloaded once all its games are in."""

    def __init__(self, title: str, on_message: Callable[..., None]) -> None:
        self.title, self.chart, self.reading = title, Chart(width=1400), ipw.HTML()
        self.chart.on_msg(on_message)
        super().__init__([styled(ipw.HTML(f"<h4>{title}</h4>"), "sl-unseen"), self.chart, self.reading])
        self.add_class("sl-card")

    def follow(self, results: Results, picture: Callable[[int], Scene], alt: str, reading: str) -> None:
        def with_heading(width: int, _height: int) -> Scene:
            name = "".join(lines_of(results.variant.title, 13, width - 130, 1))
            body, scene = picture(width - 8), Scene(width, paper=palette.WASH)
            scene.add(Label(4, 14, self.title, 17, palette.INK, "start", bold=True))
            scene.place(body, 4, 28)
            scene.add(Label(4, body.height + 38, f"{name}, n = {results.games:,}", 13, palette.MUTED, "start"))
            scene.height = round(body.height + 48)
            return scene

        self.chart.name = self.title.lower().replace(" ", "-") if results.complete else None
        self.chart.show(with_heading, alt)
        self.reading.value = f'<p class="sl-muted">{reading}</p>'


class Report(ipw.Box):
    """A click on a bar calls `on_action` with what `example` needs.

    All its widgets are made at the start, as a page that is loading would miss one made by the first results.
    """

    def __init__(self, panel: Panel, on_action: Callable[[str], object]) -> None:
        clicked = panel.guard(lambda _widget, message, _buffers: on_action(str(message["action"])))
        self.in_short, self.fairness = styled(ipw.HTML(), "sl-wide"), styled(ipw.HTML(), "sl-cards")
        self.outcomes = styled(ChartCard("Outcome by seat", clicked), "sl-wide")
        self.length = ChartCard("Game length", clicked)
        self.details = styled(Clickable(panel, on_action), "sl-cards")
        self.heat = styled(ChartCard("Heat map", clicked), "sl-wide")
        super().__init__([self.in_short, self.outcomes, self.fairness, self.length, self.details, self.heat])
        self.add_class("sl-report")
        self.clear()

    def clear(self) -> None:
        show(self, False)

    def follow(self, results: Results, skill: str = MEASURING, panel: Mapping[str, Results] | None = None) -> None:
        """Two cards take games of their own: `skill` is the HTML for one, and `panel` has the other's results."""
        views, turns = views_of(results.variant), results.tally("turns")
        self.in_short.value = _summary(results, panel)
        seats = ", ".join(f"{player(seat)} is {bot}" for seat, bot in enumerate(results.bots))
        self.outcomes.follow(results, partial(outcomes_scene, results), f"{seats}.", "Click a bar to see such a game.")
        self.fairness.value = (
            card("Whose game?", *_panel(panel), wide=True)
            + card("Fair seats", *_seats(results))
            + card("Skill against luck", skill, "Near 0, luck decides.")
        )
        usual = f"Nine of ten of these games took {quantile(turns, 0.05)} to {quantile(turns, 0.95)} turns."
        self.length.follow(results, partial(length_scene, results), f"{brief(results.mean('turns'), '')} turns", usual)
        self.details.html = "".join([*views.cards(results), card("Choices a turn", *_choices(results))])
        if views.heat:
            maps, reading = views.heat(results)
            counts = " ".join(f"{layer}: {counts}." for layer, counts in results.heat.items())
            self.heat.follow(results, partial(heat_scene, dict(zip(results.heat, maps, strict=False))), counts, reading)
        show(self.heat, bool(views.heat))
        show(self, True)


def _summary(results: Results, panel: Mapping[str, Results] | None) -> str:
    if panel is None:
        others = '<p class="sl-note">Trying it with the other bots…</p>'
    elif warnings := panel_warnings(panel):
        others = f'<p class="sl-note sl-warn"><b>It depends on who plays.</b> {escape(warnings[0])}'
        others += " More under “Whose game?”.</p>" if len(warnings) > 1 else "</p>"
    else:
        others = '<p class="sl-note sl-good">The other bots give no clearly different picture.</p>'
    return f'<div class="sl-in-short"><p>{escape(summary(results))}</p>{others}</div>'


def _panel(panel: Mapping[str, Results] | None) -> tuple[str, str]:
    reading = "The same design with one kind of bot in every seat. People play like none of them exactly."
    if panel is None:
        return MEASURING, reading
    shown = headline_figures(next(iter(panel.values())).variant)
    rows = [
        [
            f'<b>{escape(name.replace(",", ", "))}</b> <span class="sl-muted">{results.games:,} games</span>',
            *(figure(each.read(results), each.unit) for each in shown),
        ]
        for name, results in panel.items()
    ]
    warnings = "".join(f"<li>{escape(warning)}</li>" for warning in panel_warnings(panel))
    warnings = warnings and f"<p><b>These depend on the bots:</b></p><ul>{warnings}</ul>"
    return markup.table(["Bots", *(each.title for each in shown)], rows) + warnings, reading


def example(results: Results, action: str) -> int:
    """The number of a game that a clicked bar stands for."""
    kind, *words = action.split()
    if kind == "outcome":
        found = results.where(words[0], int(words[1]))
    else:
        column = results.column(kind)
        found = ((column >= int(words[0])) & (column < int(words[1]))).nonzero()[0]
    if not len(found):
        raise StationError("No game has gone that way so far.")
    return int(found[0])


def _seats(results: Results) -> tuple[str, str]:
    if results.variant.wins_together:
        return "<p>All win together, or nobody does.</p>", "So no seat has an advantage, though one may run more risk."
    gap, first = points(seat_gap(results)), points(first_seat_advantage(results))
    reading = "The best seat's win rate less the worst's, and Player 1's less the average of the others."
    unlike = " The bots differ, so this mixes seat with skill." if len(set(results.bots)) > 1 else ""
    return f"<p>Seat gap {gap}</p><p>First-seat advantage {first}</p>", reading + unlike


def _choices(results: Results) -> tuple[str, str]:
    reading = "The options that a turn's decisions offer, added up. With very few, the game plays itself."
    return f"<p>{figure(figures(results.variant)['choices'].read(results))}</p>", reading
