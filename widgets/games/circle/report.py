"""Inner Circle's own parts of a playtest report."""

from typing import Any

from station.analysis import Results
from station.analysis.figures import figures
from station.circle.honeycomb import Honeycomb
from station.circle.sheet import marks_of
from station.drawing import palette
from station.drawing.scene import Label, Polygon, Scene
from widgets.games.cards import card, figure, game_bar, shade


def cards(results: Results) -> list[str]:
    known = figures(results.variant)
    rate = known["stalled"].read(results)
    stalls = game_bar(f"stalls 1 {10**9}", "with a stall", rate.value, palette.WARM, f"with a stall {figure(rate)}")
    stalls += f"<p>Games drawn {figure(results.rate('drawn', 0))}</p>"
    levels = ""
    for level in results.tally("level"):
        rate = known[f"level_{level}"].read(results)
        levels += game_bar(
            f"level {level} {level + 1}", f"level {level}", rate.value, palette.ACCENT, f"level {level} {figure(rate)}"
        )
    return [
        card("Stalls", stalls, "Games in which a level ended with a spot unfilled. Many stalls point to dead ends."),
        card("Where games end", levels, "If few games get to the last level, the levels above decide too much."),
    ]


def _level(results: Results, level: int, counts: dict[str, int]) -> Scene:
    variant: Any = results.variant
    scene, comb = Scene(270, 250), Honeycomb(variant.grid, (135, 125), 142)
    most, total = max(*counts.values(), 1), max(sum(counts.values()), 1)
    for name, mark in marks_of(variant.levels[level]).items():
        if mark != ".":
            paint, edge = shade(counts[name] / most), (palette.INK, 2.5) if mark == "o" else (palette.LINE, 1)
            scene.add(Polygon(comb.outline(name), paint, *edge))
            scene.add(
                Label(*comb.at(name), f"{100 * counts[name] / total:.0f}", comb.size * 0.75, palette.ink_on(paint))
            )
    return scene


def heat(results: Results) -> tuple[list[Scene], str]:
    return (
        [_level(results, level, counts) for level, counts in enumerate(results.heat.values())],
        "Where the moves in these games ended, in percent of each level's moves, on the sheets as printed. "
        "Spots have a heavy outline. A pale space is hardly used.",
    )
