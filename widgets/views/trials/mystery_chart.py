"""The picture of what a mystery bag has given: an interval for each item, and once it is open, the true share."""

from collections.abc import Mapping
from fractions import Fraction
from typing import Any

from station.chance.estimates import wilson
from station.chance.item_tokens import paint_of, token_of
from station.drawing import palette
from station.drawing.bars import Bar
from station.drawing.lettering import BOLD, apart, label_width, lines_of
from station.drawing.scene import Label, Scene
from station.words import percent
from widgets.frame.charts.chart import Chart

LEFT, EDGE = 40, 4  # Where the names and bars begin, and the margin.


def show_shares(chart: Chart, seen: Mapping[Any, int], bag: Mapping[Any, int] | None) -> None:
    """`seen` has a count for each item to show. The `bag` is None while it is closed."""
    draws, rows = sum(seen.values()), []
    title = f"Share, with 95% Wilson interval (n = {draws:,})"
    for item, count in seen.items():
        token, truth = token_of(item, seen), ""
        bar, guess = Bar(token.name, 0), wilson(count, draws) if draws else None
        if guess:
            figures = percent(guess.value), f"{count:,} seen: ", f" {percent(guess.low)} to {percent(guess.high)}"
            bar = Bar(token.name, guess.high, *figures, low=guess.low, paint=paint_of(item))
        if bag:
            share = Fraction(bag[item], sum(bag.values()))
            bar = bar._replace(mark=float(share))
            truth = f"in the bag: {percent(share)}, {bag[item]:,}/{sum(bag.values()):,}"
            if guess:
                truth += ", caught" if float(share) in guess else ", missed"
        rows.append((token, bar, truth))

    def draw(width: int, _: int) -> Scene:
        scene, length = Scene(width, 26, paper=palette.PAPER), width - LEFT - EDGE
        scene.add(*apart([Label(EDGE, 12, title, 13.5, palette.MUTED, "start")], width))
        for token, bar, truth in rows:
            top, size = scene.height, min(16, 0.7 * length * 16 / max(label_width(bar.label(0, 0)), 1))
            figure = bar.label(width - EDGE, top + 12, size)._replace(align="end")
            name = "".join(lines_of(bar.name, 16 * BOLD, length - label_width(figure) - EDGE, 1))
            scene.add(*token.shapes(LEFT / 2, top + 20, 28, 34), *bar.shapes(LEFT, top + 32, length, 10))
            scene.add(Label(LEFT, top + 12, name, 16, palette.INK, "start", True), figure)
            if bar.mark is not None:
                scene.add(*apart([Label(LEFT + bar.mark * length, top + 50, truth, 14, palette.INK)], width))
            scene.height += 64 if truth else 46
        return scene

    chart.show(draw, ". ".join([title, *(f"{bar.words} {truth}".strip() for _, bar, truth in rows)]))
