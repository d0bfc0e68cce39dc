"""A Venn diagram of two events, as SVG that needs no style sheet."""

from collections.abc import Collection, Mapping
from html import escape
from itertools import pairwise
from math import dist, sqrt

from station.course.filling.venn import Region, region_name
from station.drawing import palette
from station.drawing.lettering import BOLD, lines_of, text_width

WIDTH, HEIGHT, RADIUS = 400, 240, 100  # Of the frame that holds every outcome. The names stand above it.
CENTRES = ((148, 112), (252, 112))
PLACES = {(True, False): (100, 112), (True, True): (200, 112), (False, True): (300, 112), (False, False): (348, 216)}
_ROOM, _LINE = 84, 19  # The width of a region's text, and the height of a line of a name.
_PAINTS = (palette.ACCENT, palette.WARM)
_SHADE, _STRIPE = "#d3dcff", "#8fa2ee"


def venn(a: str, b: str, regions: Mapping[Region, str], shaded: Collection[Region] = ()) -> str:
    """Two circles named `a` and `b`. `regions[True, False]` is the text for what is in `a` and not in `b`.

    A region may be left out, and its text may have a second line. Those in `shaded` are tinted and striped.
    The areas are not to scale.
    """
    names = [lines_of(name, 15 * BOLD, WIDTH / 2 - 10, 4) for name in (a, b)]
    above = _LINE * max(map(len, names)) + 14
    parts = [f'<rect x="-4" y="{-above}" width="{WIDTH + 8}" height="{HEIGHT + above + 4}" rx="12" fill="#fff"/>']
    parts += [f'<path d="{path}" fill="{_SHADE if region in shaded else "#fff"}"/>' for region, path in _outlines()]
    parts.append(f'<path d="{_stripes(shaded)}" stroke="{_STRIPE}" stroke-width="1.2"/>')
    parts.append(
        f'<rect width="{WIDTH}" height="{HEIGHT}" rx="4" fill="none" stroke="{palette.STEEL}" stroke-width="2"/>'
    )
    for side, lines, (x, y), paint in zip((-1, 1), names, CENTRES, _PAINTS, strict=True):
        middle = WIDTH / 2 + side * WIDTH / 4
        parts.append(
            f'<g fill="none" stroke="{paint}"><circle cx="{x}" cy="{y}" r="{RADIUS}" stroke-width="3"/>'
            f'<path d="M{middle} -7V{y - sqrt(RADIUS**2 - (middle - x) ** 2):.1f}" stroke-width="2"/></g>'
        )
        size = 18 if len(lines) == 1 and text_width(lines[0], 18 * BOLD) < WIDTH / 2 - 10 else 15
        parts += [_text(line, middle, -19 - _LINE * up, size, paint) for up, line in enumerate(reversed(lines))][::-1]
    fits = min(map(_size, regions.values()), default=0)
    parts += [_figure(regions[region], *at, fits) for region, at in PLACES.items() if regions.get(region)]
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" class="sl-venn" viewBox="-4 {-above} {WIDTH + 8} '
        f'{HEIGHT + above + 4}" role="img" aria-label="{escape(_in_words(a, b, regions, shaded))}" '
        f'style="display:block;width:100%;max-width:520px;height:auto;font-family:{escape(palette.FONT)}">'
        f"{''.join(parts)}</svg>"
    )


def _in_words(a: str, b: str, regions: Mapping[Region, str], shaded: Collection[Region]) -> str:
    told = [f"A Venn diagram of “{a}” and “{b}”."]
    for region in PLACES:
        about = [*regions.get(region, "").splitlines(), *["shaded"] * (region in shaded)]
        name = region_name(region, a, b)
        told += [f"{name[0].upper()}{name[1:]}: {', '.join(about)}."] * bool(about)
    return " ".join(told)


def _outlines() -> list[tuple[Region, str]]:
    """Each region's path, with the whole frame first. An arc runs between the two points where the circles cross."""
    x, y = CENTRES[0]
    half = sqrt(RADIUS**2 - (WIDTH / 2 - x) ** 2)
    top, bottom, arc = f"{WIDTH / 2} {y - half:.1f}", f"{WIDTH / 2} {y + half:.1f}", f"A{RADIUS} {RADIUS} 0"
    return [
        ((False, False), f"M0 0H{WIDTH}V{HEIGHT}H0Z"),
        ((True, False), f"M{top}{arc} 1 0 {bottom}{arc} 0 1 {top}"),
        ((True, True), f"M{top}{arc} 0 0 {bottom}{arc} 0 0 {top}"),
        ((False, True), f"M{top}{arc} 1 1 {bottom}{arc} 0 0 {top}"),
    ]


def _stripes(shaded: Collection[Region]) -> str:
    """The parts of the lines x + y = c that are shaded. A <pattern> would need an id that is unique on the page."""
    strokes = []
    for c in range(7, WIDTH + HEIGHT, 14):
        cuts: list[float] = [max(0, c - HEIGHT), min(WIDTH, c)]
        for x, y in CENTRES:
            nearest, spare = (c + x - y) / 2, RADIUS**2 / 2 - (c - x - y) ** 2 / 4
            cuts += [nearest - sqrt(spare), nearest + sqrt(spare)] if spare > 0 else []
        for start, end in pairwise(sorted(cuts)):
            middle = (start + end) / 2
            if tuple(dist((middle, c - middle), centre) < RADIUS for centre in CENTRES) in shaded:
                strokes.append(f"M{start:.1f} {c - start:.1f}L{end:.1f} {c - end:.1f}")
    return "".join(strokes)


def _size(text: str) -> float:
    """Long text shrinks to fit, because a number that was cut or broken would be misread."""
    lines = text.splitlines()
    return min([24 if len(lines) < 2 else 16, *(_ROOM / max(text_width(line, BOLD), 1) for line in lines)])


def _figure(text: str, x: float, y: float, size: float) -> str:
    """A region's text, on a white plate that keeps the stripes from behind it."""
    lines = text.splitlines()
    wide = min(max(text_width(line, size * BOLD) for line in lines) + 10, _ROOM + 6)
    tall = 1.15 * size * len(lines) + 4
    top = min(y - tall / 2, HEIGHT - tall - 5)
    x += (_ROOM + 6 - wide) / 2 * (y > HEIGHT * 0.75)  # What is in neither keeps to its corner.
    plate = f'<rect x="{x - wide / 2:.1f}" y="{top:.1f}" width="{wide:.1f}" height="{tall:.1f}" rx="7" fill="#fff"/>'
    rows = (_text(line, x, top + 2 + 1.15 * size * (row + 0.5), size, palette.INK) for row, line in enumerate(lines))
    return plate + "".join(rows)


def _text(text: str, x: float, y: float, size: float, paint: str) -> str:
    place = f'x="{x:.1f}" y="{y + 0.35 * size:.1f}" text-anchor="middle"'
    return f'<text {place} font-size="{size:.1f}" font-weight="700" fill="{paint}">{escape(text)}</text>'
