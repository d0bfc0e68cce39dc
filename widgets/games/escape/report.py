"""Station Escape's own parts of a playtest report."""

from collections.abc import Iterator
from math import hypot
from typing import Any

from station.analysis import Results
from station.analysis.figures import figures
from station.analysis.playtest import quantile
from station.chance.estimates import wilson
from station.drawing import palette
from station.drawing.scene import Label, Polygon, Polyline, Scene, box
from station.words import listing, percent
from widgets.games.cards import card, figure, game_bar, shade

ACROSS, DOWN = 76, 54  # From one chamber of a heat map to the next.
ENDS_EARLY = {"all": "a pawn was killed", "first": "another escaped"}


def cards(results: Results) -> list[str]:
    return [
        card("Causes of collapse", *_causes(results)),
        card("Candies used", *_candies(results)),
        card("Strandings", f"<p>Players stranded {figure(results.rate('stranded'))}</p>", _stranded(results.variant)),
    ]


def _causes(results: Results) -> tuple[str, str]:
    variant: Any = results.variant
    bars = ""
    for column, each in figures(variant).items():
        if column.startswith("collapses_by_"):
            mean, name = each.read(results), each.title.removeprefix("Collapses from ")
            share = mean.value / len(variant.cells)
            bars += game_bar(f"{column} 1 {10**9}", name, share, palette.BAD, f"{name} {figure(mean)}")
    bars += f'<div class="sl-bar-scale"><span>0</span><span>all {len(variant.cells)} chambers</span></div>'
    reading = "Chambers that collapse in an average game. A cause near 0 is a rule that hardly matters."
    if killers := [kind.name for kind in variant.book.killing]:  # A kind's name is only letters.
        reading += f" Pawns are also killed by {listing(killers)}, with no collapse."
    return bars, reading


def _candies(results: Results) -> tuple[str, str]:
    variant: Any = results.variant
    used, bag, most = figure(results.mean("draws")), sum(variant.bag.values()), quantile(results.tally("draws"), 0.99)
    if variant.bag_refills:
        reading = f"99% of these games had {most:,} draws or fewer. Removed candies go back, and may be drawn again."
        return f"<p>{used} draws from a bag of {bag:,}</p>", reading
    emptied = figure(figures(variant)["bag_emptied"].read(results))
    return f"<p>{used} of {bag:,}</p><p>Bag emptied {emptied}</p>", f"{most:,} were enough for 99% of these games."


def _stranded(variant: Any) -> str:
    if variant.rules.win in ENDS_EARLY:
        return f"Still aboard when {ENDS_EARLY[variant.rules.win]}, or after round {variant.rules.max_rounds}."
    return f"Still aboard after round {variant.rules.max_rounds}. Much above 0, games drag on with no way out."


def _station(results: Results, layer: int, counts: dict[str, int]) -> Scene:
    variant: Any = results.variant
    columns, rows = zip(*variant.cells.values(), strict=True)
    scene = Scene(ACROSS * (max(columns) - min(columns) + 1), DOWN * (max(rows) - min(rows) + 1))
    centres = {
        name: (ACROSS * (column - min(columns) + 0.5), DOWN * (row - min(rows) + 0.5))
        for name, (column, row) in variant.cells.items()
    }
    for name, (x, y) in centres.items():
        share = counts[name] / results.games
        paint = shade(share, (palette.BAD, palette.GOOD)[layer])
        ink = palette.ink_on(paint)
        scene.add(Polygon(box(x, y, 70, 48, 8), paint, palette.STEEL), Label(x, y - 11, name, 13, ink))
        if layer and not variant.book.chambers[name].launches:
            scene.add(Label(x, y + 8, "cannot", 13, palette.MUTED))
        else:
            scene.add(Label(x, y + 8, percent(share), 15, ink, bold=True))
    scene.add(*_walls(variant, centres))
    return scene


def _walls(variant: Any, centres: dict[str, tuple[float, float]]) -> Iterator[Polygon | Polyline]:
    """A bar for a wall. A one-way door has an arrowhead on it, which points the way that is open."""
    for name, (x, y) in centres.items():
        for other in variant.book.chambers[name].closed_to:
            dx, dy = x - centres[other][0], y - centres[other][1]
            across, down = dx / hypot(dx, dy), dy / hypot(dx, dy)
            u, v, half = x - dx / 2, y - dy / 2, 8 if dx and dy else 20 if dx else 30
            yield Polyline([(u - half * down, v + half * across), (u + half * down, v - half * across)], palette.INK, 4)
            if name not in variant.book.chambers[other].closed_to:
                u, v = u - half * down * 0.7, v + half * across * 0.7  # To one side, clear of the words.
                head = [(u - 6 * down, v + 6 * across), (u + 9 * across, v + 9 * down), (u + 6 * down, v - 6 * across)]
                yield Polygon(head, palette.INK)


def heat(results: Results) -> tuple[list[Scene], str]:
    variant: Any = results.variant
    margin = wilson(results.games / 2, results.games).margin * 100
    reading = f"The share of games in which each chamber collapses, or is jettisoned, to within ±{margin:.1f} points."
    if any(chamber.closed_to for chamber in variant.book.chambers.values()):
        reading += " A bar is a wall, and one with an arrow is a one-way door."
    return [_station(results, layer, counts) for layer, counts in enumerate(results.heat.values())], reading
