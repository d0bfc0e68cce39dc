"""The projector's charts, each as SVG for the room that its screen has. An answer that is held back is None."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from math import ceil

from markupsafe import Markup

from station.chance.estimates import Estimate
from station.drawing import palette
from station.drawing.axis import Axis
from station.drawing.plot import Plot
from station.drawing.scene import Polygon, box
from station.live.pooling import ClassBag, ClassIntervals, Pool
from station.words import how_many

Room = tuple[int, int]  # In a plot's pixels. The page magnifies them, so that the words read from the back of a room.
USUAL_ROOM = (640, 250)
OWN, MISSED = palette.SERIES[1], "#eba5a1"


def guesses(piles: Mapping[int, int], truth: Fraction | None, room: Room) -> Markup:
    """A dot for each guess, in piles at every 5%. A tall pile is two or three dots wide."""
    (width, height), tallest = room, max(1, *piles.values())
    across = 1 if tallest <= 12 else 2 if tallest <= 40 else 3
    inside, high = width - 60, height - 50  # About what the axes leave.
    size = min(24, inside / 22 / across, high / ceil(tallest / across))
    ticks = {float(share): f"{share}%" for share in range(0, 101, 25)}
    plot = Plot(Axis("", -2.5, 102.5, names=ticks), Axis("", 0, high / size, names={}))
    for share, count in piles.items():
        for level, first in enumerate(range(0, count, across)):
            abreast = min(across, count - first)
            places = (share + (n - (abreast - 1) / 2) * size * 105 / inside for n in range(abreast))
            plot.dots([(x, level + 0.55) for x in places], palette.ACCENT, radius=0.56 * size)
    if truth is not None:
        plot.rule("", x=float(100 * truth))
    told = " ".join(f"{count} near {share}%." for share, count in piles.items() if count)
    return _svg(plot, told or "No guesses yet.", room)


def trials(pool: Pool, up: Axis, exact: float | None, room: Room) -> Markup:
    """Each student's own figure, and the pooled one as they are added."""
    count, last = len(pool.own), pool.so_far[-1]
    plot = Plot(_students(f"{how_many(count, 'student')}, added one by one", count), up)
    plot.band({place: (each.low, each.high) for place, each in enumerate(pool.so_far)}, palette.ACCENT)
    plot.dots(_values(pool.own), OWN, radius=min(max(0.7 * room[0] / count, 4.5), 8))
    plot.line(_values(pool.so_far), palette.ACCENT, width=4)
    plot.dots([(count - 1, last.value)], palette.ACCENT, radius=8)
    if exact is not None:
        plot.rule("", y=exact)
    return _svg(plot, f"Each student's own figure, and the pooled one: {last}", room)


def intervals(found: ClassIntervals, truth: float | None, room: Room) -> Markup:
    """Each student's interval, and then the pooled one."""
    count, title = len(found.own), "Each student's 95% interval"
    if found.left_out:
        title += f" ({found.left_out} with another bag left out)"
    top = 1.16 * max(truth or 0, *(each.high for each in found.own))
    last = count + max(1, count // 20)
    plot = Plot(_students(title, last + 1), Axis("", 0, top, percent=True))
    thick = min(0.6 * room[0] / last, 9)
    for place, each in [*enumerate(found.own), (last, found.together)]:
        missed, ends = truth is not None and truth not in each, [(place, each.low), (place, each.high)]
        ink, words = (palette.BAD, "✗") if missed else (palette.ACCENT, "")
        if place == last:
            plot.line(ends, ink, width=14)
            words = f"all{words}"
        else:
            plot.line(ends, MISSED if missed else palette.INTERVAL, width=thick)
            plot.dots([(place, each.value)], ink, radius=max(0.75 * thick, 3))
        if words:
            plot.note(place, each.high + 0.07 * top, words, ink)
    if truth is not None:
        plot.rule("", y=truth)
    return _svg(plot, f"Each student's interval, and the pooled one: {found.together}", room)


def candies(bag: ClassBag, counts: Mapping[str, int], expected: Mapping[str, float], room: Room) -> Markup:
    """A bar for each colour, with a block for each group, and a mark where a claim expects it to end."""
    colours, longest = sorted(counts), max([*counts.values(), *expected.values()])
    plot = Plot.of_names("", colours, Axis("", 0, float(longest), names={}))
    for row, colour in enumerate(colours):
        end = 0
        for count in filter(None, (group[colour] for group in bag.groups)):
            plot.add([Polygon(box(end + count / 2, row, count, 0.88), palette.candy_colour(colour), palette.PAPER)])
            end += count
        if colour in expected:
            plot.line([(expected[colour], row - 0.5), (expected[colour], row + 0.5)], palette.INK)
        plot.note(longest, row, f"{counts[colour]:,}", align="start")
    told = ", ".join(f"{colour} {counts[colour]:,}" for colour in colours)
    if expected:
        told += ". Expected: " + ", ".join(f"{colour} {float(each):,.0f}" for colour, each in sorted(expected.items()))
    return _svg(plot, told, room)


def _students(title: str, places: int) -> Axis:
    return Axis(title, -0.5, max(places, 6) - 0.5, names={})


def _values(estimates: Sequence[Estimate]) -> list[tuple[float, float]]:
    return [(place, each.value) for place, each in enumerate(estimates)]


def _svg(plot: Plot, told: str, room: Room) -> Markup:
    return Markup(plot.scene(*room).to_svg(told))
