"""The pictures of a simulation: the items of one run, and the piles that all the runs have made."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import replace
from functools import cache
from html import escape
from typing import Any, NamedTuple

from station.chance.item_pictures import Signs, chip
from station.drawing import palette
from station.drawing.bars import Bar
from station.drawing.lettering import paragraph
from station.drawing.scene import Disc, Label, Polygon, Scene, Shape
from station.words import percent, whole_percent
from widgets.frame import markup
from widgets.views.trials.watching import Hand

MOST_TOKENS, TALLEST_COLUMN = 320, 32  # In one pile, and in one column of a histogram. More make a bar.
MOST_CANDIES, MOST_HANDS = 60, 3
TRAY_WIDTH = 190
TRAY_HEIGHTS = {1: 150, 2: 116, 3: 76, 4: 52}  # By the number of rows.
CANDIES_BESIDE = {1: 60, 2: 60, 3: 12, 4: 6}  # The most of a hand that shows beside each of so many rows.
KINDS = {"yes": "✓ yes", "no": "✗ no", "uncounted": "set aside"}
PAINTS = {"yes": (palette.ACCENT,) * 2, "no": (palette.PAPER, palette.WARM), "uncounted": (palette.LINE, palette.STEEL)}
KEY = (
    f'<p class="sl-muted sl-band-key"><span>{markup.bar(0, tick=0.5)} the share so far</span> '
    f"<span>{markup.bar(0, band=(0, 1))} the true chance is very likely in here</span></p>"
)


class Piles(NamedTuple):
    """One row's runs. If they gave shares to be averaged, `mean` is their average and `yes` counts them."""

    yes: int
    no: int
    aside: int
    mean: float | None = None


def hand_picture(hand: Hand, among: Collection[Any], most: int = MOST_CANDIES, signs: Signs = None) -> str:
    """A hand's items, which are smaller the more there are."""
    shown = hand.items[:most]
    size = "few" if len(shown) <= 4 else "some" if len(shown) <= 14 else "many"
    notes = []
    if len(hand.items) > most:
        notes.append(f"and {len(hand.items) - most:,} more")
    if hand.last_of > 1:
        notes.append(f"the last of {hand.last_of:,} hands")
    candies = "".join(chip(item, {*among, *shown}, signs=signs) for item in shown)
    note = f"<small>{', '.join(notes)}</small>" if notes else ""
    return f'<div class="sl-candies sl-{size}">{candies}{note}</div>'


def hands_picture(hands: Sequence[Hand], among: Collection[Any], signs: Signs = None) -> str:
    """All the hands of a run, or the last of them if there are many."""
    if len(hands) > MOST_HANDS:
        hands = [replace(hands[-1], last_of=len(hands))]
    return "".join(hand_picture(hand, among, MOST_CANDIES // len(hands), signs) for hand in hands)


def verdict(value: Any) -> str:
    """What one run gave for one row."""
    if isinstance(value, list):
        return f'<span class="sl-run-result">{value.count(True):,} of {len(value):,}</span>'
    if isinstance(value, float):
        return f'<span class="sl-run-result">{percent(value)}</span>'
    kind = "uncounted" if value is None else "yes" if value == 1 else "no"
    return f'<span class="sl-run-result sl-{kind}">{KINDS[kind]}</span>'


def figures(bar: Bar, counted: str = "") -> str:
    """A rate's name and figures, with its interval as a band. A young reader sees what was `counted`, as "5 of 6"."""
    figure = f'<b>{escape(bar.figure)}</b><span class="sl-muted">{escape(bar.after)}</span>'
    if bar.mark is not None:
        figure = markup.detail(figure, f"{escape(counted)} <b>{whole_percent(bar.mark)}</b>")
    band = markup.bar(0, band=(bar.low, bar.high) if bar.high else None, tick=bar.mark, wide=True)
    scale = f'<div class="sl-scale" aria-hidden="true">0%{band}100%</div>'
    return f'<div class="sl-rate-figures"><b>{escape(bar.name)}</b><span>{figure}</span>{scale}</div>'


def trays(rows: Sequence[Piles], *, sets_aside: bool = False) -> list[str]:
    """Each row's piles. When their tokens are too many, yes and no share out a bar."""
    height, pictures = TRAY_HEIGHTS[min(max(len(rows), 1), 4)], []
    biggest = _biggest(rows)

    def tray(number: int, kind: str, count: int) -> str:
        svg = Scene(TRAY_WIDTH, height, _tokens(kind, count, biggest, height)).to_svg("")
        svg = svg.replace("<svg", '<svg preserveAspectRatio="xMidYMax" aria-hidden="true"')
        words = f"<span>{KINDS[kind]} <b>{count:,}</b></span>"
        return f'<div class="sl-pile sl-{kind}" data-pile="{number} {kind}" data-count="{count}">{words}{svg}</div>'

    for number, row in enumerate(rows):
        if row.mean is not None or (biggest > MOST_TOKENS and row.yes + row.no):
            piles = _shared_bar(number, row)
        else:
            piles = tray(number, "yes", row.yes) + tray(number, "no", row.no)
        if sets_aside or any(each.aside for each in rows):
            piles += tray(number, "uncounted", row.aside)
        pictures.append(f'<div class="sl-trays" style="--least:{height}px;--rows:{len(rows)}">{piles}</div>')
    return pictures


def add_piles(scene: Scene, rows: Mapping[str, Piles]) -> Scene:
    """The scene, with each name's piles under it."""
    biggest, height = _biggest(rows.values()), TRAY_HEIGHTS[2]
    for name, row in rows.items():
        if row.mean is None:
            top, floor = scene.height + 16, scene.height + 16 + height
            scene.add(*paragraph(Label(4, top, name, 16, palette.INK, "start", True), TRAY_WIDTH))
            for place, (kind, count) in enumerate(zip(KINDS, (row.yes, row.no, row.aside), strict=True), start=1):
                if count or kind != "uncounted":
                    left = place * (TRAY_WIDTH + 30)
                    scene.add(*_tokens(kind, count, biggest, height, left, top))
                    scene.add(Label(left + TRAY_WIDTH / 2, floor + 12, f"{KINDS[kind]} {count:,}", 14, palette.INK))
            scene.height = floor + 28
    return scene


def _biggest(rows: Iterable[Piles]) -> int:
    return max((max(row.yes, row.no, row.aside) for row in rows), default=0)


def _tokens(kind: str, count: int, biggest: int, height: int, left: float = 0, top: float = 0) -> list[Shape]:
    """A pile, in tokens of a size that suits the biggest pile. If that has too many, each pile is in proportion."""
    fitting = (size for size in (22, 18, 15, 12, 10, 8, 7, 6) if len(_heap(size, height)) >= min(biggest, MOST_TOKENS))
    size, tokens = next(fitting, 5), -(-count * MOST_TOKENS // max(biggest, MOST_TOKENS))
    return [Disc(left + x, top + y, 0.43 * size, *PAINTS[kind], size / 8) for x, y in _heap(size, height)[:tokens]]


def _shared_bar(number: int, row: Piles) -> str:
    share = row.yes / (row.yes + row.no) if row.mean is None else row.mean
    parts = "".join(
        f'<i class="sl-{kind}" style="width:{width:.2%}" data-pile="{number} {kind}" data-count="{count}"></i>'
        for kind, width, count in (("yes", share, row.yes), ("no", 1 - share, row.no))
    )
    words = f"<span>{KINDS['yes']} <b>{row.yes:,}</b></span><span>{KINDS['no']} <b>{row.no:,}</b></span>"
    if row.mean is not None:
        words = f"<span>the average of <b>{row.yes:,}</b></span>"
    return f'<div class="sl-split-bar">{parts}{words}</div>'


@cache
def _heap(size: int, height: int) -> list[tuple[float, float]]:
    """Where tokens of this size come to rest in a tray, in order: a mound that spreads from the middle."""
    across, step = TRAY_WIDTH // size, 0.88 * size
    places = [
        ((column - (across - 1 - level % 2) / 2) * size, level * step)
        for level in range(int((height - size - 1) / step) + 1)
        for column in range(across - level % 2)
    ]
    places.sort(key=lambda place: abs(place[0]) + 1.3 * place[1])
    return [(round(TRAY_WIDTH / 2 + x, 1), round(height - 1 - size / 2 - y, 1)) for x, y in places]


def stack_columns(scene: Scene, counts: Mapping[float, int]) -> tuple[Scene, dict[float, list[Shape]]]:
    """A scene of bars, which have these counts, taken apart: the rest of it, and each bar as a stack of tokens."""
    bars = [
        shape for shape in scene.shapes if isinstance(shape, Polygon) and shape.fill in (palette.ACCENT, palette.PALE)
    ]
    if len(bars) != len(counts) or not counts:  # Some are too low to draw.
        return scene, {}
    rest = replace(scene, shapes=[shape for shape in scene.shapes if shape not in bars])
    few = max(counts.values()) <= TALLEST_COLUMN
    pairs = zip(counts.items(), bars, strict=True)
    return rest, {place: _stack(bar, count) if few else [bar] for (place, count), bar in pairs}


def _stack(bar: Polygon, count: int) -> list[Shape]:
    (left, right), (top, bottom) = ((min(each), max(each)) for each in zip(*bar.points, strict=True))
    step = (bottom - top) / count
    radius = max(min(step, (right - left) * 1.15) / 2 - 0.5, 1.5)
    return [Disc((left + right) / 2, bottom - (n + 0.5) * step, radius, bar.fill, bar.stroke) for n in range(count)]


def columns_picture(scene: Scene, counts: Mapping[float, int]) -> str:
    """The scene as a frame of a film, with each column marked as a pile."""
    rest, columns = stack_columns(scene, counts)
    piles = "".join(
        f'<g data-pile="{place}" data-count="{counts[place]}">{replace(rest, shapes=shapes).to_svg("")}</g>'
        for place, shapes in columns.items()
    )
    return f'<div class="sl-stacks">{rest.to_svg("", sized=True).removesuffix("</svg>")}{piles}</svg></div>'
