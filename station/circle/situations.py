"""Inner Circle in Beat the odds: will this pawn be able to reach a spot? It reads only what the players know."""

from collections.abc import Callable, Mapping, Sequence
from fractions import Fraction
from functools import partial
from random import Random

from station.circle.honeycomb import GOLD, PINK, PIPS, SHEETS, TILE, Honeycomb
from station.circle.odds import hopeful, ways_to_safety
from station.circle.state import CirclePosition
from station.core.situation import DrawFrame, PlayedOut, Situation
from station.drawing import large, palette, pieces
from station.drawing.scene import Disc, Label, Point, Polygon, Polyline, Scene, Shape, arc
from station.words import listing

BOARD = 500  # Its width.
PASSING = {"own": "It cannot jump a pawn of another colour.", "none": "It cannot jump.", "all": "It may jump pawns."}


def situations(position: CirclePosition) -> dict[str, Callable[[], Situation]]:
    ways = {pawn: ways_to_safety(position, pawn) for pawn in hopeful(position)}
    return {pawn: partial(_situation, position, pawn) for pawn, (lucky, total) in ways.items() if 0 < lucky < total}


def _situation(position: CirclePosition, pawn: str) -> Situation:
    rules, (ways, total) = position.variant.rules, ways_to_safety(position, pawn)
    by_turn = [position.sheet(turn).dots[pawn] for turn in position.possible]
    counts = list(range(1, rules.die + 1)) if rules.die else sorted(by_turn)  # They are equally likely.
    spots = {count: position.spots.intersection(position.targets(pawn, count)) for count in counts}
    lucky = listing((count for count in spots if spots[count]), "or")
    reached = {spot: count for count in reversed(spots) for spot in sorted(spots[count])}
    how_far = "as the die shows" if rules.die else "as its hidden tile shows"
    path = "in a straight line" if rules.path == "straight" else "with up to one bend"
    blocked = " If blocked, it stops short." if rules.blocked == "stop_short" and rules.pass_over != "all" else ""
    picture = partial(_picture, position, pawn, counts)

    def draw(seed: int) -> PlayedOut:
        place = Random(seed).randrange(len(counts))
        count = counts[place]
        verdict = f"With a {count}, you {'can' if spots[count] else 'cannot'} land on gold."
        frames = [
            DrawFrame(picture(), "The die rolls…" if rules.die else "The pawn is lifted…"),
            DrawFrame(picture(place), f"It is a {count}…"),
            DrawFrame(picture(place, moved=True), verdict),
        ]
        return PlayedOut(frames, bool(spots[count]))

    return Situation(
        story=f"Move the ringed pawn exactly as many steps {how_far}, {path}. You choose the direction. "
        f"{PASSING[rules.pass_over]}{blocked}",
        question="What is the chance that you can land on gold?",
        picture=picture(),
        chance=Fraction(ways, total),
        counted=[
            f"You can land on gold with a {lucky}.",
            f"That is {ways} of the {total} equally likely {'rolls' if rules.die else 'tiles'}.",
        ],
        draw=draw,
        count_picture=_board(Scene(BOARD, large.HIGH), position, pawn, reached).to_svg("The ways to gold."),
    )


def _board(scene: Scene, position: CirclePosition, pawn: str, ends: Mapping[str, int]) -> Scene:
    """With the way to each of these ends, which is so many steps long."""
    comb = Honeycomb(position.variant.grid, (BOARD / 2, large.HIGH / 2), 240)
    scene.add(comb.sheet(SHEETS[position.level]))
    for name in sorted(position.present):
        scene.add(Polygon(comb.outline(name), GOLD if name in position.spots else TILE))
        if name in position.spots:
            scene.add(Label(*comb.at(name), "★", comb.size, "#8a5a00"))
    for end, count in ends.items():
        scene.add(Polyline([comb.at(name) for name in (pawn, position.corner(pawn, count, end), end) if name], PINK, 7))
    for name, seat in position.pawns.items():
        scene.add(*pieces.pawn(seat, comb.at(name), comb.size * 0.62))
    for end, count in ends.items():
        scene.add(Disc(*comb.at(end), comb.size * 0.6, GOLD if end in position.spots else TILE, PINK, 4))
        scene.add(Label(*comb.at(end), str(count), comb.size * 0.85, palette.INK, bold=True))
    for paint, width in ((palette.SPACE, 13), (palette.GLOW, 8)):
        scene.add(Disc(*comb.at(pawn), comb.size, "", paint, width))
    return scene


def _picture(
    position: CirclePosition, pawn: str, counts: Sequence[int], place: int | None = None, moved: bool = False
) -> str:
    """The board, and all that the pawn's count could be. The one at this `place` is lit."""
    ends = dict.fromkeys(position.targets(pawn, counts[place]), counts[place]) if moved and place is not None else {}
    scene, die = _board(large.stage(), position, pawn, ends), position.variant.rules.die
    heading = f"A die with {die} sides" if die else "Its tile is one of these"
    faces: list[large.Thing] = [partial(pieces.die if die else _dots, count) for count in counts]
    if place is not None:
        faces[place] = large.lit(faces[place])
    large.row(scene, large.panel(scene, large.Area(510, 30, 390, 360), heading), faces, highest=140)
    free = listing(sorted(position.spots - position.pawns.keys()))
    return scene.to_svg(f"The pawn is on {pawn}. The free gold cells are {free}. {heading}: {listing(counts)}.")


def _dots(count: int, at: Point, size: float) -> list[Shape]:
    pips = (Disc(at[0] + u * size * 0.16, at[1] + v * size * 0.16, size * 0.1, palette.INK) for u, v in PIPS[count])
    return [Polygon(arc(*at, size / 2, range(30, 390, 60)), TILE), *pips]
