"""The playtest report: what the games show, and how to read each part."""

from html import escape
from typing import Any

from station.analysis import Estimate, Results, wilson
from station.analysis.playtest import CHOICES, COLUMN_NAMES, bins, first_seat_advantage, measures, quantile
from station.errors import StationError
from station.words import player
from widgets import markup, theme
from widgets.workbench.heat import heat_maps

OUTCOME_PAINTS = (theme.GOOD, theme.BAD, theme.MUTED)


def points(gap: Estimate) -> str:
    """A difference between two rates, with its interval and n."""
    value, low, high = (f"{100 * each:+.1f}".replace("-", "−") for each in (gap.value, gap.low, gap.high))
    return f'<b>{value} points</b> <span class="sl-muted">({low} to {high}, n = {gap.n:,})</span>'


def figure(estimate: Estimate) -> str:
    """An estimate and its interval, where n stands nearby."""
    value, _, interval = estimate.brief.partition(" (")
    return f'<b>{value}</b> <span class="sl-muted">({interval}</span>'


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
    cards = [
        _card("Outcome by seat", _outcomes(results), outcomes, wide=True),
        _card("First-seat advantage", *_first_seat(results)),
        _card("Skill against luck", skill, "Near 0, luck decides. The larger it is, the more good play is rewarded."),
        _card("Game length", *_length(results)),
        *(_escape_cards(results) if results.variant.game == "escape" else _circle_cards(results)),
        _card("Choices a turn", *_choices(results)),
        _card("Heat map", *heat_maps(results), wide=True),
    ]
    return f'<div class="sl-report">{"".join(cards)}</div>'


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


def _card(title: str, body: str, reading: str, wide: bool = False) -> str:
    classes = "sl-card sl-wide" if wide else "sl-card"
    return f'<section class="{classes}"><h4>{title}</h4>{body}<p class="sl-muted">{reading}</p></section>'


def _bar(action: str, name: str, share: float, paint: str, text: str) -> str:
    fill = f'<span style="width:{share:.1%};background:{paint}"></span>'
    title = f"Open a game: {escape(name)}"
    return f'<button class="sl-hbar" data-action="{action}" title="{title}"><i>{fill}</i>{text}</button>'


def _outcomes(results: Results) -> str:
    seats = []
    for seat, bot in enumerate(results.bots):
        cells = ""
        for word, paint in zip(results.outcomes, OUTCOME_PAINTS, strict=True):
            rate = results.rate(word, seat)
            cells += _bar(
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


def _games_with(results: Results, column: str, text: str, paint: str) -> str:
    rate = wilson(results.games - results.tally(column).get(0, 0), results.games)
    return _bar(f"{column} 1 {10**9}", text, rate.value, paint, f"{text} {figure(rate)}")


def _escape_cards(results: Results) -> list[str]:
    variant: Any = results.variant
    causes = ""
    for column in ("collapses_by_capacity", "collapses_by_hazards"):
        mean, name = results.mean(column), COLUMN_NAMES[column].removeprefix("Collapses from ")
        causes += _bar(
            f"{column} 1 {10**9}", name, mean.value / len(variant.cells), theme.BAD, f"{name} {figure(mean)}"
        )
    used, bag = results.tally("draws"), sum(variant.bag.values())
    emptied = wilson(0 if variant.rules.replacement else used.get(bag, 0), results.games)
    candies = f"<p>{figure(results.mean('draws'))} of {bag:,}</p><p>Bag emptied {figure(emptied)}</p>"
    stranded = results.rate("stranded")
    return [
        _card(
            "Causes of collapse",
            causes,
            "Chambers that collapse in an average game. A cause near 0 is a rule that hardly matters.",
        ),
        _card("Candies used", candies, f"{quantile(used, 0.99):,} were enough for 99% of these games."),
        _card(
            "Strandings",
            f"<p>Players stranded {figure(stranded)}</p>",
            f"Still aboard after round {variant.rules.max_rounds}. Much above 0, games drag on with no way out.",
        ),
    ]


def _circle_cards(results: Results) -> list[str]:
    stalls = _games_with(results, "stalls", "with a stall", theme.WARM)
    stalls += f"<p>Games drawn {figure(results.rate('drawn', 0))}</p>"
    levels = ""
    for level, games in results.tally("level").items():
        rate = wilson(games, results.games)
        levels += _bar(
            f"level {level} {level + 1}", f"level {level}", rate.value, theme.ACCENT, f"level {level} {figure(rate)}"
        )
    return [
        _card("Stalls", stalls, "Games in which a level ended with a spot unfilled. Many stalls point to dead ends."),
        _card("Where games end", levels, "If few games get to the last level, the levels above decide too much."),
    ]
