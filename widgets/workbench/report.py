"""The playtest report: what the games show, and how to read each part."""

from html import escape
from itertools import cycle

from station.analysis import Estimate, Results, wilson
from station.analysis.playtest import CHOICES, bins, first_seat_advantage, measures, quantile
from station.errors import StationError
from station.words import player
from widgets.frame import markup, theme
from widgets.frame.files import chart_link
from widgets.games.cards import card, figure, game_bar
from widgets.games.registry import views_of

OUTCOME_PAINTS = (theme.GOOD, theme.BAD, theme.MUTED)


def points(gap: Estimate) -> str:
    """A difference between two rates, with its interval and n."""
    value, low, high = (f"{100 * each:+.1f}".replace("-", "−") for each in (gap.value, gap.low, gap.high))
    return f'<b>{value} points</b> <span class="sl-muted">({low} to {high}, n = {gap.n:,})</span>'


def headline(results: Results) -> str:
    measure = measures(results)[0]
    rate = measure.of(results)
    return (
        f'<div class="sl-headline" data-games="{results.games}" data-value="{rate.value}" data-margin="{rate.margin}">'
        f"{measure.name}: {markup.estimate(rate)}</div>"
    )


def report(results: Results, skill: str) -> str:
    """`skill` is the HTML for that card, which takes games of its own."""
    outcomes = "Seats of one game are not independent, so each interval counts games. Click a bar to see such a game."
    views = views_of(results.variant)
    cards = [
        _chart(results, "Outcome by seat", _outcomes(results), outcomes, wide=True),
        card("First-seat advantage", *_first_seat(results)),
        card("Skill against luck", skill, "Near 0, luck decides. The larger it is, the more good play is rewarded."),
        _chart(results, "Game length", *_length(results)),
        *views.cards(results),
        card("Choices a turn", *_choices(results)),
        *([_chart(results, "Heat map", *heat_maps(results), wide=True)] if views.heat else []),
    ]
    return f'<div class="sl-report">{"".join(cards)}</div>'


def _chart(results: Results, title: str, picture: str, reading: str, wide: bool = False) -> str:
    """A card that can be downloaded once all its games are in."""
    whole = f"<h4>{title}: {escape(results.variant.title)}, n = {results.games:,}</h4>{picture}"
    link = chart_link(whole, "workbench", title.lower().replace(" ", "-")) if results.complete else ""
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


def _first_seat(results: Results) -> tuple[str, str]:
    gap = first_seat_advantage(results)
    reading = "How much more often Player 1 wins than the average other seat. An interval that holds 0 shows no edge."
    unlike = " The bots differ, so this mixes seat with skill." if len(set(results.bots)) > 1 else ""
    return f"<p>{points(gap)}</p>", reading + unlike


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
    return f"<p>{figure(CHOICES.of(results)) if CHOICES in measures(results) else 'No turn was played.'}</p>", reading


def heat_maps(results: Results) -> tuple[str, str]:
    """The maps as HTML, and a line on how to read them."""
    heat = views_of(results.variant).heat
    maps, reading = heat(results) if heat else ([], "")
    figures = "".join(
        f"<figure>{scene.to_svg(f'{layer}: {counts}')}<figcaption>{layer.capitalize()}</figcaption></figure>"
        for scene, (layer, counts) in zip(maps, results.heat.items(), strict=False)
    )
    return f'<div class="sl-heat">{figures}</div>', reading
