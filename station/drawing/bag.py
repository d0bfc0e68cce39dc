"""An open bag whose contents can be counted, and a closed one."""

from collections.abc import Sequence
from html import escape
from math import ceil
from typing import NamedTuple

from station.drawing import palette
from station.drawing.scene import Disc, Point, Shape, svg_of
from station.drawing.tokens import Token

WIDE, HIGH = 240, 236
MIDDLE, ROOM = (120, 148), (196, 140)  # Of the space inside the cloth.
LARGEST = 64  # From one item to the next.
MOST_WITH_FACES, MOST_DRAWN = 70, 1000  # More are plain dots, and then each dot stands for several.
AISLE = 0.35  # The extra space after every fifth item of a long row.
CLOTH = (
    '<path d="M88 44 68 10q18 10 32-3 20 13 40 0 14 13 32 3l-20 34Z"/>'
    '<path d="M88 44C40 52 8 70 8 130v56q0 46 50 46h124q50 0 50-46v-56c0-60-32-78-80-86Z"/>'
)


class Sort(NamedTuple):
    """Items that are alike: how many are `inside`, and how many have `gone` and left their places empty."""

    token: Token
    inside: int
    gone: int = 0


def bag_svg(sorts: Sequence[Sort] | None, about: str, classes: str = "") -> str:
    """The bag, with each sort together. None draws it closed. `about` is for a screen reader."""
    if sorts is None:
        cloth, inside = palette.HULL, '<text x="120" y="184" text-anchor="middle" font-size="112" fill="#fff">?</text>'
    else:
        cloth, inside = "#fff8e8", _contents(sorts)
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" class="{classes}" viewBox="0 0 {WIDE} {HIGH}" role="img" '
        f'aria-label="{escape(about)}" font-weight="700" stroke-linejoin="round" stroke-linecap="round">'
        f'<g fill="{cloth}" stroke="#b08a4a" stroke-width="3.5">{CLOTH}</g>'
        f'<rect x="80" y="37" width="80" height="13" rx="6.5" fill="{palette.ACCENT}"/>{inside}</svg>'
    )


def _contents(sorts: Sequence[Sort]) -> str:
    each = ceil(sum(sort.inside + sort.gone for sort in sorts) / MOST_DRAWN) or 1
    sorts = [Sort(token, ceil(inside / each), gone // each) for token, inside, gone in sorts]
    pitch, places = places_for([sort.inside + sort.gone for sort in sorts])
    parts = []
    for (token, inside, _), own in zip(sorts, places, strict=True):
        if sum(map(len, places)) <= MOST_WITH_FACES:
            shapes: list[Shape] = [part for at in own[:inside] for part in token.shapes(*at, pitch * 0.9, pitch * 0.94)]
            parts.append(svg_of(shapes))
        else:
            dots = "".join(f"M{x:.1f} {y:.1f}h0" for x, y in own[:inside])
            is_pale = min(bytes.fromhex(token.paint[1:])) > 170  # It needs a rim to show on the cloth.
            for paint, width in ((palette.MUTED, 0.95), (token.paint, 0.75)) if is_pale else ((token.paint, 0.95),):
                parts.append(f'<path d="{dots}" stroke="{escape(paint)}" stroke-width="{pitch * width:.1f}"/>')
        if empty := svg_of(Disc(*at, pitch * 0.4, "", palette.MUTED, pitch / 24) for at in own[inside:]):
            parts.append(f'<g class="sl-gone-out" stroke-dasharray="{pitch / 9:.1f}">{empty}</g>')
    return "".join(parts)


def places_for(counts: Sequence[int]) -> tuple[float, list[list[Point]]]:
    """How far apart the items lie, and each sort's places. A sort starts a row, unless that makes them much smaller."""
    total = sum(counts)

    def pitch(across: int, groups: Sequence[int]) -> float:
        rows = sum(ceil(count / across) for count in groups) or 1
        return min(ROOM[0] / _span(min(across, max(groups, default=1)) or 1), ROOM[1] / rows, LARGEST)

    def best(groups: Sequence[int]) -> tuple[float, int]:
        across = max((*range(1, 11), *range(15, 50, 5)), key=lambda across: pitch(across, groups))
        return pitch(across, groups), across

    groups = counts if max(counts, default=0) > 2 and best(counts)[0] >= 0.62 * best([total])[0] else [total]
    size, across = best(groups)
    rows = [min(across, count - start) for count in groups for start in range(0, count, across)]
    longest = max(rows, default=1)
    aisle = AISLE if longest > 7 else 0
    left, top = MIDDLE[0] - size * (_span(longest) - 1) / 2, MIDDLE[1] - size * (len(rows) - 1) / 2
    places = (
        (left + size * (column + aisle * (column // 5)), top + size * level)
        for level, length in enumerate(rows)
        for column in range(length)
    )
    return size, [[next(places) for _ in range(count)] for count in counts]


def _span(length: int) -> float:
    return length + (AISLE * ((length - 1) // 5) if length > 7 else 0)
