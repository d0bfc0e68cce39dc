"""Heat maps on the board."""

from typing import Any

from station.analysis import Results, wilson
from station.circle.sheet import marks_of
from station.words import percent
from widgets import theme
from widgets.drawing.levels import Honeycomb
from widgets.drawing.scene import Label, Polygon, Scene, box


def shade(part: float, full: str = theme.BAD) -> str:
    """From nearly white at 0 to the full paint at 1."""
    ends = zip(bytes.fromhex("fffaf2"), bytes.fromhex(full[1:]), strict=True)
    return "#" + bytes(round(a + (b - a) * part) for a, b in ends).hex()


def heat_maps(results: Results) -> tuple[str, str]:
    """The maps as HTML, and a line on how to read them."""
    escape = results.variant.game == "escape"
    figures = "".join(
        f"<figure>{(_station if escape else _level)(results, number, counts).to_svg(f'{layer}: {counts}')}"
        f"<figcaption>{layer.capitalize()}</figcaption></figure>"
        for number, (layer, counts) in enumerate(results.heat.items())
    )
    margin = wilson(results.games / 2, results.games).margin * 100
    reading = (
        f"The share of games in which each chamber collapses, or is jettisoned, to within ±{margin:.1f} points."
        if escape
        else "Where the moves in these games ended, in percent of each level's moves, on the sheets as printed. "
        "Spots have a heavy outline. A pale space is hardly used."
    )
    return f'<div class="sl-heat">{figures}</div>', reading


def _station(results: Results, layer: int, counts: dict[str, int]) -> Scene:
    variant: Any = results.variant
    columns, rows = zip(*variant.cells.values(), strict=True)
    scene = Scene(76 * (max(columns) - min(columns) + 1), 54 * (max(rows) - min(rows) + 1))
    for name, (column, row) in variant.cells.items():
        x, y = 76 * (column - min(columns) + 0.5), 54 * (row - min(rows) + 0.5)
        paint = shade(counts[name] / results.games, (theme.BAD, theme.GOOD)[layer])
        scene.add(Polygon(box(x, y, 70, 48, 8), paint, theme.STEEL), Label(x, y - 11, name, 13, theme.ink_on(paint)))
        scene.add(Label(x, y + 8, percent(counts[name] / results.games), 15, theme.ink_on(paint), bold=True))
    return scene


def _level(results: Results, level: int, counts: dict[str, int]) -> Scene:
    variant: Any = results.variant
    scene, comb = Scene(270, 250), Honeycomb(variant.grid, (135, 125), 142)
    most, total = max(*counts.values(), 1), max(sum(counts.values()), 1)
    for name, mark in marks_of(variant.levels[level]).items():
        if mark != ".":
            paint, edge = shade(counts[name] / most), (theme.INK, 2.5) if mark == "o" else (theme.LINE, 1)
            scene.add(Polygon(comb.outline(name), paint, *edge))
            scene.add(Label(*comb.at(name), f"{100 * counts[name] / total:.0f}", comb.size * 0.75, theme.ink_on(paint)))
    return scene
