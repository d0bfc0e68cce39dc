"""The pictures of a playtest report. The target on a bar opens one of its games."""

from itertools import cycle
from math import ceil

from station.analysis import Results, wilson
from station.analysis.figures import PERCENT, brief
from station.analysis.playtest import bins
from station.drawing import palette
from station.drawing.bars import Bar
from station.drawing.lettering import label_width, paragraph
from station.drawing.scene import Label, Polygon, Scene, box
from station.words import player

OUTCOME_PAINTS = (palette.GOOD, palette.BAD, palette.MUTED)
SEAT, ROW = 92, 37  # The width of a seat's name, and the height of a bar with its figure.
NARROWEST_MAP, HIGHEST_MAP = 190, 210


def outcomes_scene(results: Results, width: int) -> Scene:
    """A seat's bars stand side by side, or on a phone one under another."""
    scene = Scene(width, 0)
    across = len(results.outcomes) if width > 580 else 1
    length = (width - SEAT + 10) / across - 10
    for seat, bot in enumerate(results.bots):
        top = scene.height
        scene.add(Label(0, top + 9, player(seat), 15, palette.INK, "start", bold=True))
        scene.add(*paragraph(Label(0, top + 26, bot, 15, palette.INK, "start"), SEAT, 1))
        for place, (word, paint) in enumerate(zip(results.outcomes, cycle(OUTCOME_PAINTS))):
            rate = results.rate(word, seat)
            value, _, interval = brief(rate, PERCENT).partition(" (")
            bar = Bar(player(seat), rate.value, value, f"{word} ", f" ({interval}", paint=paint)
            left, up = SEAT + place % across * (length + 10), top + place // across * ROW
            size = min(15, 16 * length / label_width(bar.label(0, 0)))
            scene.add(*bar.shapes(left, up + 9, length, 11), bar.label(left, up + 25, size))
            centre = (left + length / 2, up + ROW / 2)
            scene.target(f"outcome {word} {seat}", centre, length, ROW, f"Open a game. {bar.words}")
        scene.height += ROW * ceil(len(results.outcomes) / across)
    return scene


def length_scene(results: Results, width: int) -> Scene:
    tally = results.tally("turns")
    counts, scene = bins(tally), Scene(width, 118)
    value, _, interval = brief(results.mean("turns"), "").partition(" (")
    scene.add(Label(0, 14, value, 19, palette.INK, "start", bold=True, after=f" ({interval} turns"))
    pitch = width / len(counts)
    for place, (span, games) in enumerate(counts.items()):
        x, tall = pitch * (place + 0.5), max(64 * games / max(counts.values()), 1)
        scene.add(Polygon(box(x, 98 - tall / 2, pitch - 2, tall), palette.ACCENT))
        about = f"{span[0]} to {span[-1]} turns: {wilson(games, results.games)}"
        scene.target(f"turns {span.start} {span.stop}", (x, 66), pitch, 64, about)
    ends = {"start": (0, min(tally)), "center": (width / 2, "turns"), "end": (width, f"{list(counts)[-1].start}+")}
    scene.add(*(Label(x, 109, str(text), 14, palette.MUTED, align) for align, (x, text) in ends.items()))
    return scene


def heat_scene(maps: dict[str, Scene], width: int) -> Scene:
    """The maps over their names, as many in a row as fit."""
    across = max(1, min(len(maps), width // NARROWEST_MAP))
    room, scene = width / across, Scene(width, 0)
    scale = min(min((room - 8) / each.width, HIGHEST_MAP / each.height) for each in maps.values())
    pitch = scale * max(each.height for each in maps.values()) + 28
    for place, (name, each) in enumerate(maps.items()):
        middle, top = room * (place % across + 0.5), pitch * (place // across)
        scene.place(each, middle - scale * each.width / 2, top, scale)
        scene.add(Label(middle, top + pitch - 14, name.capitalize(), 16, palette.INK))
    scene.height = pitch * ceil(len(maps) / across)
    return scene
