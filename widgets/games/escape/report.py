"""Station Escape's own parts of a playtest report."""

from typing import Any

from station.analysis import Results
from station.analysis.figures import figures
from station.analysis.playtest import quantile
from station.chance.estimates import wilson
from station.drawing import palette
from station.drawing.scene import Label, Polygon, Scene, box
from station.escape.measures import TITLES
from station.words import percent
from widgets.games.cards import card, figure, game_bar, shade


def cards(results: Results) -> list[str]:
    variant: Any = results.variant
    causes = ""
    for column in ("collapses_by_capacity", "collapses_by_hazards"):
        mean, name = results.mean(column), TITLES[column].removeprefix("Collapses from ")
        causes += game_bar(
            f"{column} 1 {10**9}", name, mean.value / len(variant.cells), palette.BAD, f"{name} {figure(mean)}"
        )
    used, bag = results.tally("draws"), sum(variant.bag.values())
    emptied = figures(variant)["bag_emptied"].read(results)
    candies = f"<p>{figure(results.mean('draws'))} of {bag:,}</p><p>Bag emptied {figure(emptied)}</p>"
    stranded = results.rate("stranded")
    return [
        card(
            "Causes of collapse",
            causes,
            "Chambers that collapse in an average game. A cause near 0 is a rule that hardly matters.",
        ),
        card("Candies used", candies, f"{quantile(used, 0.99):,} were enough for 99% of these games."),
        card(
            "Strandings",
            f"<p>Players stranded {figure(stranded)}</p>",
            f"Still aboard after round {variant.rules.max_rounds}. Much above 0, games drag on with no way out.",
        ),
    ]


def _station(results: Results, layer: int, counts: dict[str, int]) -> Scene:
    variant: Any = results.variant
    columns, rows = zip(*variant.cells.values(), strict=True)
    scene = Scene(76 * (max(columns) - min(columns) + 1), 54 * (max(rows) - min(rows) + 1))
    for name, (column, row) in variant.cells.items():
        x, y = 76 * (column - min(columns) + 0.5), 54 * (row - min(rows) + 0.5)
        paint = shade(counts[name] / results.games, (palette.BAD, palette.GOOD)[layer])
        scene.add(
            Polygon(box(x, y, 70, 48, 8), paint, palette.STEEL), Label(x, y - 11, name, 13, palette.ink_on(paint))
        )
        scene.add(Label(x, y + 8, percent(counts[name] / results.games), 15, palette.ink_on(paint), bold=True))
    return scene


def heat(results: Results) -> tuple[list[Scene], str]:
    margin = wilson(results.games / 2, results.games).margin * 100
    return (
        [_station(results, layer, counts) for layer, counts in enumerate(results.heat.values())],
        f"The share of games in which each chamber collapses, or is jettisoned, to within ±{margin:.1f} points.",
    )
