"""Inner Circle as a picture. It is drawn from a position alone, so it cannot give the turn away."""

import math
from collections.abc import Callable, Collection, Sequence
from fractions import Fraction
from functools import partial
from itertools import pairwise

from station.circle.honeycomb import GOLD, PINK, SHEETS, Honeycomb
from station.circle.odds import dots_under, hopeful, ways_to_safety
from station.circle.state import CirclePosition
from station.drawing import palette, pieces
from station.drawing.scene import WIDTH, Disc, Label, Point, Polygon, Scene, Shape, Sprite, arc, box, glide
from station.words import how_many, whole_percent
from widgets.games.circle import die
from widgets.games.circle.odds import hides_dots


def paint_levels(position: CirclePosition, offered: Collection[str] = (), held: str = "") -> Scene:
    """The level in play on top of those to come, with the `offered` moves glowing."""
    scene, variant = Scene(), position.variant
    comb = _honeycomb(position)
    pieces.sky(scene)
    below = range(len(variant.levels) - 1, position.level - 1, -1)
    drop = min(10, 28 / len(below))
    scene.add(*(comb.sheet(SHEETS[level], drop * (level - position.level)) for level in below))
    _tiles(scene, comb, position, offered)
    _pawns(scene, comb, position)
    _stack(scene, position)
    _sheets_come_and_go(scene, comb, position)
    if variant.rules.die and position.outcome is None:
        die.paint_die(scene, position, offered)
    if "pass" in offered:
        pieces.pill(scene, "pass", "Pass", (562, 488), 96)  # Not where Turn it will be.
    if "roll" in offered:
        pieces.pill(scene, "roll", "Roll" if position.phase == "roll" else "Turn it", (62, 488), 100)
    for place, move in enumerate(move for move in offered if move.startswith(("turn ", "roll "))):
        pieces.pill(scene, move, move, (70 + 96 * place, 496), 84)
    if position.outcome:
        pieces.banner(scene, position.prompt())
    return scene


def paint_with_odds(position: CirclePosition, offered: Collection[str], held: str, work_out: bool) -> Scene:
    """The board with each pawn's odds. While the rules hide any dots, those of each pawn show only if asked for."""
    scene = paint_levels(position, offered, held)
    if position.outcome is None and position.possible and (work_out or not hides_dots(position)):
        signs = _pawn_odds(_honeycomb(position), position)
        scene.sprites.append(lambda time: signs if time == 1 else [])  # Over any pawn that has just moved.
    return scene


def _honeycomb(position: CirclePosition) -> Honeycomb:
    centre, radius = ((WIDTH / 2 + 30, 274), 246) if position.outcome else ((WIDTH / 2 + 30, 248), 270)
    return Honeycomb(position.variant.grid, centre, radius)


def _pawn_odds(comb: Honeycomb, position: CirclePosition) -> list[Shape]:
    """Dots that are certain, and on each pawn that might be lifted now, its chance of reaching a spot."""
    size, shapes = comb.size, list[Shape]()
    for name in () if position.variant.rules.die else position.loose():
        (x, y), chances = comb.at(name), dots_under(position, name)
        if len(chances) == 1 and name not in position.showing:
            shapes.append(Disc(x + size * 0.6, y + size * 0.04, size * 0.27, palette.INK, palette.GLOW, 1.5))
            shapes.append(Label(x + size * 0.6, y + size * 0.04, str(min(chances)), size * 0.42, bold=True))
    for name in hopeful(position):
        (x, y), chance = comb.at(name), Fraction(*ways_to_safety(position, name))
        fill, ink = (GOLD, palette.INK) if chance else (palette.INK, palette.STARLIGHT)
        shapes.append(Polygon(box(x, y + size * 0.64, size * 1.6, size * 0.64, size * 0.2), fill, palette.SPACE, 1.5))
        label = Label(x, y + size * 0.64, whole_percent(chance), size * 0.62, ink, bold=True)
        shapes.append(pieces.fitted(label, size * 1.62))
    return shapes


def _sheets_come_and_go(scene: Scene, comb: Honeycomb, position: CirclePosition) -> None:
    """A new sheet spins, always by the same amount, so as to give nothing away. A finished one breaks up."""
    rules, corners = {event.rule for event in position.events}, comb.sheet("").points
    if position.phase == "turn" and position.events:
        scene.sprites.append(pieces.shattering(corners, comb.centre, SHEETS[position.level - 1], palette.STARLIGHT))
        scene.seconds = 0.9
    elif "Turning" in rules:
        spin = pieces.leaving(corners, comb.centre, SHEETS[position.level], palette.STARLIGHT, (0, 0), 2 * math.pi / 3)
        scene.sprites.append(spin)
        scene.seconds = 0.7
    elif "Lifting" in rules:
        scene.sprites.append(pieces.ripple(comb.at(position.lifted), comb.size * 1.2, PINK))
        scene.seconds = 0.4


def _tiles(scene: Scene, comb: Honeycomb, position: CirclePosition, offered: Collection[str]) -> None:
    showing, spots, present = position.showing, position.spots, position.present
    glows = []
    for name in comb.grid.names:
        action = f"{position.phase if position.phase in ('place', 'move') else 'lift'} {name}"
        covered = position.variant.rules.die or (name in position.pawns and name != position.lifted)
        mark = "o" if name in spots else "." if name not in present else "" if covered else str(showing.get(name, "?"))
        lit = action in offered
        scene.add(*comb.tile(name, mark, "#b4f7e9" if lit and name not in spots else ""))
        glows += pieces.glow(comb.outline(name), comb.size * 0.09) if lit else []
        comb.target(scene, action, name)
    scene.add(*glows)


def _pawns(scene: Scene, comb: Honeycomb, position: CirclePosition) -> None:
    size, showing = comb.size, position.showing
    arrivals = {event.to: event for event in position.events if event.to}

    def standing(name: str) -> Point:
        x, y = comb.at(name)
        return x, y + size * 0.14

    def raised(name: str) -> Point:
        x, y = comb.at(name)
        return x + size * 0.72, y - size * 0.62

    corners = [event.at for event in position.events if event.at and event.rule == "Bending"]
    for event in arrivals.values():
        if event.rule == "Moving" and position.possible:  # A trail, which stays until the next step.
            trail = [comb.at(name) for name in (event.at, *corners, event.to) if name]
            scene.add(*(Polygon(leg, "", PINK, size * 0.12, 0.55) for leg in pairwise(trail)))
    for name, seat in position.pawns.items():
        draw = partial(pieces.pawn, seat, radius=size * 0.52)
        if name == position.lifted:
            scene.add(Polygon(comb.outline(name), "", PINK, size * 0.13))
            scene.sprites.append(_along(draw, [(raised if position.rolled else standing)(name), raised(name)]))
        elif news := arrivals.get(name):
            start = (standing if news.rule == "Swapping" else raised)(news.at or name)
            scene.sprites.append(_along(draw, [start, *map(standing, corners), standing(name)]))
        else:
            scene.add(*draw(standing(name)))
        if name in showing and name != position.lifted:
            x, y = comb.at(name)
            badge = [Disc(x + size * 0.6, y + size * 0.3, size * 0.26, palette.INK)]
            scene.add(*badge, Label(badge[0].x, badge[0].y, str(showing[name]), size * 0.4, bold=True))
    _mark_events(scene, comb, position)


def _along(draw: Callable[[Point], list[Shape]], points: Sequence[Point]) -> Sprite:
    """Something that travels from each point to the next."""
    legs = list(pairwise(points))

    def at(time: float) -> list[Shape]:
        leg = min(int(time * len(legs)), len(legs) - 1)
        return draw(glide(*legs[leg], time * len(legs) - leg))

    return at


def _mark_events(scene: Scene, comb: Honeycomb, position: CirclePosition) -> None:
    """A ripple where something has happened. A captured pawn lies beside its space until the next step."""
    size = comb.size
    for event in position.events:
        if event.at and event.rule in ("Safe", "Passing", "Capturing"):
            paint = GOLD if event.rule == "Safe" else palette.BAD
            scene.sprites.append(pieces.ripple(comb.at(event.at), size * 1.5, paint))
        if event.at and event.seat is not None and event.rule == "Capturing" and position.possible:
            (x, y), draw = comb.at(event.at), partial(_captured, event.seat, size * 0.36)
            scene.sprites.append(_along(draw, [(x, y), (x, y), (x - size * 0.72, y - size * 0.5)]))


def _captured(seat: int, radius: float, at: Point) -> list[Shape]:
    ring = Disc(at[0], at[1], radius * 1.3, "", "#ff4d42", radius * 0.24)
    return [
        *pieces.pawn(seat, at, radius),
        ring,
        Polygon(arc(*at, radius * 1.3, (135, 315)), "", ring.stroke, ring.width),
    ]


def _stack(scene: Scene, position: CirclePosition) -> None:
    """All the levels from the side, with the one in play lit."""
    levels = len(position.variant.levels)
    for level in reversed(range(levels)):
        y, now = 92 + 23 * level, level == position.level
        outline = [(x, y + (v - y) * 0.36) for x, v in arc(50, y, 42 - 3 * level, range(0, 360, 60))]
        alpha = 0.25 if level < position.level else 1
        scene.add(Polygon(outline, SHEETS[level], palette.PAPER if now else palette.SPACE, 2.5, alpha))
        scene.add(Label(50, y + 2, str(level + 1), 14, bold=now, alpha=alpha))
    if position.outcome is None:
        scene.add(Label(14, 26, f"Level {position.level + 1} of {levels}", 22, align="start", bold=True))
        free = how_many(len(position.spots - position.pawns.keys()), "free spot")
        scene.add(Label(14, 53, free if position.possible else "not yet turned", 17, GOLD, "start"))
