"""The playtest report: what the games show, and how to read each part."""

from collections.abc import Mapping
from html import escape
from itertools import cycle

from station.analysis import Estimate, Results, wilson
from station.analysis.bot_panel import panel_warnings
from station.analysis.figures import POINTS, figures, headline_figures
from station.analysis.playtest import bins, first_seat_advantage, quantile, seat_gap
from station.analysis.summary import summary
from station.drawing import palette
from station.errors import StationError
from station.words import player
from widgets.frame import markup
from widgets.frame.files import chart_link
from widgets.games.cards import card, figure, game_bar
from widgets.games.registry import views_of

MEASURING = "<p>Measuring…</p>"
OUTCOME_PAINTS = (palette.GOOD, palette.BAD, palette.MUTED)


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


def report(results: Results, skill: str, panel: Mapping[str, Results] | None = None) -> str:
    """Two cards take games of their own: `skill` is the HTML for one, and `panel` has the other's results."""
    outcomes = "Click a bar to see such a game."
    views = views_of(results.variant)
    cards = [
        _chart(results, "Outcome by seat", _outcomes(results), outcomes, wide=True),
        card("Whose game?", *_panel(panel), wide=True),
        card("Fair seats", *_seats(results)),
        card("Skill against luck", skill, "Near 0, luck decides."),
        _chart(results, "Game length", *_length(results)),
        *views.cards(results),
        card("Choices a turn", *_choices(results)),
        *([_chart(results, "Heat map", *heat_maps(results), wide=True)] if views.heat else []),
    ]
    return f'<div class="sl-report">{_summary(results, panel)}{"".join(cards)}</div>'


def _summary(results: Results, panel: Mapping[str, Results] | None) -> str:
    if panel is None:
        others = '<p class="sl-note">Trying it with the other bots…</p>'
    elif warnings := panel_warnings(panel):
        others = f'<p class="sl-note sl-warn"><b>It depends on who plays.</b> {escape(warnings[0])}'
        others += " More under “Whose game?”.</p>" if len(warnings) > 1 else "</p>"
    else:
        others = '<p class="sl-note sl-good">The other bots give no clearly different picture.</p>'
    return f'<div class="sl-wide sl-in-short"><p>{escape(summary(results))}</p>{others}</div>'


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


def _chart(results: Results, title: str, picture: str, reading: str, wide: bool = False) -> str:
    """A card that can be downloaded once all its games are in."""
    whole = f"<h4>{title}: {escape(results.variant.title)}, n = {results.games:,}</h4>{picture}"
    link = chart_link(whole, "workbench/workbench", title.lower().replace(" ", "-")) if results.complete else ""
    return card(title, picture + link, reading, wide)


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


def _outcomes(results: Results) -> str:
    seats = []
    for seat, bot in enumerate(results.bots):
        cells = ""
        for word, paint in zip(results.outcomes, cycle(OUTCOME_PAINTS)):
            rate = results.rate(word, seat)
            cells += game_bar(
                f"outcome {word} {seat}", f"{player(seat)} {word}", rate.value, paint, f"{word} {figure(rate)}"
            )
        seats.append(f'<div class="sl-seat"><span><b>{player(seat)}</b> {escape(bot)}</span>{cells}</div>')
    return "".join(seats)


def _seats(results: Results) -> tuple[str, str]:
    gap, first = points(seat_gap(results)), points(first_seat_advantage(results))
    reading = "The best seat's win rate less the worst's, and Player 1's less the average of the others."
    unlike = " The bots differ, so this mixes seat with skill." if len(set(results.bots)) > 1 else ""
    return f"<p>Seat gap {gap}</p><p>First-seat advantage {first}</p>", reading + unlike


def _length(results: Results) -> tuple[str, str]:
    tally = results.tally("turns")
    counts = bins(tally)
    bars = ""
    for span, games in counts.items():
        name = f"{span[0]} to {span[-1]} turns: {wilson(games, results.games)}"
        height = f'<span style="height:{games / max(counts.values()):.1%}"></span>'
        bars += (
            f'<button data-action="turns {span.start} {span.stop}" title="{name}" aria-label="{name}">{height}</button>'
        )
    axis = f"<span>{min(tally)}</span><span>turns</span><span>{list(counts)[-1].start}+</span>"
    body = f'<p>{figure(results.mean("turns"))} turns</p><div class="sl-bins">{bars}</div>'
    body += f'<div class="sl-axis sl-muted">{axis}</div>'
    return body, f"Nine of ten of these games took {quantile(tally, 0.05)} to {quantile(tally, 0.95)} turns."


def _choices(results: Results) -> tuple[str, str]:
    reading = "The options that a turn's decisions offer, added up. With very few, the game plays itself."
    return f"<p>{figure(figures(results.variant)['choices'].read(results))}</p>", reading


def heat_maps(results: Results) -> tuple[str, str]:
    """The maps as HTML, and a line on how to read them."""
    heat = views_of(results.variant).heat
    maps, reading = heat(results) if heat else ([], "")
    figures = "".join(
        f"<figure>{scene.to_svg(f'{layer}: {counts}')}<figcaption>{layer.capitalize()}</figcaption></figure>"
        for scene, (layer, counts) in zip(maps, results.heat.items(), strict=False)
    )
    return f'<div class="sl-heat">{figures}</div>', reading
