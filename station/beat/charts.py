"""The projector's two charts: a round's guesses along a line, and the class's calibration."""

from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from station.beat.nicknames import Badge
from station.beat.scoring import CalibrationBand
from station.drawing import palette
from station.drawing.axis import Axis
from station.drawing.lettering import BOLD, text_width
from station.drawing.plot import Plot
from station.drawing.scene import Disc, Label, Polygon, Polyline, Scene, box
from station.words import listing, percent

GOLD = "#ffd75e"
_WIDTH, _MARGIN = 1200, 86
_TICKS = {0: "Impossible", 25: "25%", 50: "50%", 75: "75%", 100: "Certain"}


class ShownGuess(NamedTuple):
    percent: int
    badge: Badge  # One with no name is a plain dot.


def guess_line(guesses: Sequence[ShownGuess], height: int, chance: Fraction | None = None) -> str:
    """Each guess is a dot over its exact place, on top of any that it would cover. A tall pile is pressed together."""
    scene, ground = Scene(_WIDTH, height), height - 52
    room = ground - (8 if chance is None else 50)
    radius = min(room / 4, 36) if len(guesses) <= 8 else min(room / 7, 20)

    def across(share: float) -> float:
        return _MARGIN + share / 100 * (_WIDTH - 2 * _MARGIN)

    if chance is not None:
        x, words = across(100 * float(chance)), percent(chance)
        width = text_width(words, 30 * BOLD) + 30
        middle = min(max(x, width / 2), _WIDTH - width / 2)
        scene.add(Polyline([(x, 40), (x, ground + 12)], GOLD, 8), Polygon(box(middle, 22, width, 42, 10), GOLD))
        scene.add(Label(middle, 22, words, 30, palette.INK, bold=True))
    ordered = sorted(guesses)
    levels = _levels([across(each.percent) for each in ordered], 2 * radius)
    step = min(2 * radius, (room - 2 * radius - 6) / max([1, *levels]))
    for (guess, badge), level in zip(ordered, levels, strict=True):
        x, y = across(guess), ground - radius - 6 - level * step
        scene.add(
            Disc(x, y, radius, badge.colour, palette.SPACE, min(2, step / 6)), Label(x, y, badge.sign, 1.25 * radius)
        )
    scene.add(Polyline([(across(0), ground), (across(100), ground)], palette.STARLIGHT, 5))
    for share, words in _TICKS.items():
        scene.add(Polyline([(across(share), ground), (across(share), ground + 14)], palette.STARLIGHT, 5))
        scene.add(Label(across(share), ground + 34, words, 26, bold=True))
    said = listing(f"{badge.name} {guess}%".strip() for guess, badge in ordered)
    return scene.to_svg(f"The guesses: {said or 'none'}.")


def _levels(places: Sequence[float], apart: float) -> list[int]:
    """For each place, from the left, the lowest row that has room for it."""
    last: dict[int, float] = {}
    levels = []
    for place in places:
        levels.append(next((row for row, taken in last.items() if place - taken >= apart), len(last)))
        last[levels[-1]] = place
    return levels


def calibration_chart(bands: Sequence[CalibrationBand]) -> str:
    """It is drawn small, so that its words are large on the wall."""
    ticks = {share / 100: f"{share}%" for share in (0, 25, 50, 75, 100)}
    plot = Plot(Axis("What we said", -0.03, 1.03, names=ticks), Axis("", -0.04, 1.04, percent=True))
    plot.line([(0, 0), (1, 1)], palette.MUTED, "Spot on", width=2, dash="7 4")
    chances = [(float(band.said), float(band.chance)) for band in bands]
    plot.line(chances, palette.ACCENT)
    plot.dots(chances, palette.ACCENT, "Exact chance", radius=11)
    marks = [Label(float(band.said), float(band.happened), "✓", fill=palette.WARM) for band in bands]
    plot.add(marks, "Happened")
    return plot.scene(400, 360).to_svg("What the class said, against the exact chances and what happened.")
