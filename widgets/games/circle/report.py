"""Inner Circle's own parts of a playtest report."""

from typing import Any

from station.analysis import Results
from station.chance.estimates import wilson
from station.circle.sheet import marks_of
from widgets.frame import theme
from widgets.frame.scene import Label, Polygon, Scene
from widgets.games.cards import card, figure, game_bar, shade
from widgets.games.circle.drawing import Honeycomb


def _games_with(results: Results, column: str, text: str, paint: str) -> str:
    rate = wilson(results.games - results.tally(column).get(0, 0), results.games)
    return game_bar(f"{column} 1 {10**9}", text, rate.value, paint, f"{text} {figure(rate)}")


def cards(results: Results) -> list[str]:
    stalls = _games_with(results, "stalls", "with a stall", theme.WARM)
    stalls += f"<p>Games drawn {figure(results.rate('drawn', 0))}</p>"
    levels = ""
    for level, games in results.tally("level").items():
        rate = wilson(games, results.games)
        levels += game_bar(
            f"level {level} {level + 1}", f"level {level}", rate.value, theme.ACCENT, f"level {level} {figure(rate)}"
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
            paint, edge = shade(counts[name] / most), (theme.INK, 2.5) if mark == "o" else (theme.LINE, 1)
            scene.add(Polygon(comb.outline(name), paint, *edge))
            scene.add(Label(*comb.at(name), f"{100 * counts[name] / total:.0f}", comb.size * 0.75, theme.ink_on(paint)))
    return scene


def heat(results: Results) -> tuple[list[Scene], str]:
    return (
        [_level(results, level, counts) for level, counts in enumerate(results.heat.values())],
        "Where the moves in these games ended, in percent of each level's moves, on the sheets as printed. "
        "Spots have a heavy outline. A pale space is hardly used.",
    )
