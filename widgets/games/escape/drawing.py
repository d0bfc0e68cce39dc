"""Station Escape as a picture. Clicking anything proposes a move, and the engine accepts or refuses it."""

import math
from collections.abc import Collection
from functools import partial

from station.core.protocol import LogEntry, Move
from station.drawing import palette, pieces
from station.drawing.lettering import BOLD, text_width
from station.drawing.scene import HEIGHT, WIDTH, Disc, Label, Point, Polygon, Scene, Shape, box
from station.escape import telling
from station.escape.chamber import is_deadly
from station.escape.odds import threats
from station.escape.rulebook import IGNITION_KEY
from station.escape.state import EscapePosition
from station.words import player
from widgets.games.escape import fittings, signs
from widgets.games.escape.fittings import GOLD
from widgets.games.escape.signs import CRACK, FLAME

TOP, BOTTOM = 58, HEIGHT - signs.STRIP - 6  # The station lies between the hand and the bag's counts.
ROOM_WIDTH, ROOM_HEIGHT, CORRIDOR = 176, 116, 16
BAG, HAND = (52, 30), (122, 30)
SACK = [(-13, -23), (13, -23), (8, -14), (32, -3), (36, 15), (26, 23), (-26, 23), (-36, 15), (-32, -3), (-8, -14)]
DRAW_SECONDS, COLLAPSE_SECONDS = 0.55, 0.9
SAFE, POD_HULL, DEADLY = "#6fe3a5", "#174a45", "#f0a3ff"


def paint_station(position: EscapePosition, offered: Collection[str] = (), held: str = "", odds: bool = False) -> Scene:
    """The position, with the `offered` moves glowing. `held` is a colour that the user has picked up."""
    return _Painter(position, offered, held, odds and position.outcome is None).scene


class _Painter:
    def __init__(self, position: EscapePosition, offered: Collection[str], held: str, odds: bool) -> None:
        self.position, self.variant, self.offered = position, position.variant, offered
        if len(offered) == 1 and (only := Move(*offered)).verb == "place":  # It names its own counter.
            held = only.args[0]
        self.pushable, self.pods = telling.pushable(position, offered), telling.pods(self.variant)
        if len(offered) == 1 and self.pushable:
            held = self.pushable[0]
        self.held = held if held in position.hand or not position.hand else position.hand[0]
        self.scene = Scene()
        has_odds = odds and not position.in_setup and self.variant.house_rule is None and any(position.bag.values())
        self.threats = threats(position) if has_odds else {}
        self.centres, self.scale = self._floor_plan()
        # Whatever has just moved is painted as a sprite, and not with the rest.
        self.news = next((event for event in position.events if event.to or event.colour), None)
        self.arrivals = {(event.to, event.colour): event.at for event in position.events if event.to and event.colour}

        pieces.sky(self.scene)
        self._doors()
        for name in self.variant.cells:
            if name in position.chambers:
                self._chamber(name)
            else:
                self._wreck(name)
        self._arrows()
        signs.bag_strip(self.scene, position, offered, odds)
        if position.outcome:
            pieces.banner(self.scene, position.prompt())
        else:
            self._hand()
        self._effects()

    def _floor_plan(self) -> tuple[dict[str, Point], float]:
        columns, rows = zip(*self.variant.cells.values(), strict=True)
        across, down = ROOM_WIDTH + CORRIDOR, ROOM_HEIGHT + CORRIDOR
        wide, high = max(columns) - min(columns) + 1, max(rows) - min(rows) + 1
        scale = min((WIDTH - 12) / (wide * across), (BOTTOM - TOP) / (high * down), 1.5)
        x, y = (max(columns) + min(columns)) / 2, (max(rows) + min(rows)) / 2
        return {
            name: (WIDTH / 2 + (column - x) * across * scale, (TOP + BOTTOM) / 2 + (row - y) * down * scale)
            for name, (column, row) in self.variant.cells.items()
        }, scale

    def _at(self, name: str, dx: float = 0, dy: float = 0) -> Point:
        x, y = self.centres[name]
        return x + dx * self.scale, y + dy * self.scale

    def _walls(self, name: str) -> list[Point]:
        rounding = 30 if name in self.pods else 16
        return box(*self._at(name), ROOM_WIDTH * self.scale, ROOM_HEIGHT * self.scale, rounding * self.scale)

    def _candy(self, colour: str, at: Point, radius: float) -> list:
        return pieces.counter(self.variant, colour, at, radius)

    def _scaled_candy(self, colour: str, at: Point, scale: float) -> list:
        return self._candy(colour, at, 18 * scale)

    def _doors(self) -> None:
        """Doors and walls, which the chambers partly cover."""
        position, variant = self.position, self.variant
        for name in position.chambers:
            for other in position.adjacent(name):
                if other > name or telling.is_closed(variant, other, name):
                    self.scene.add(*fittings.door(self.centres[name], self.centres[other], self.scale))
        for name, other in self._closed():
            if other > name and telling.is_closed(variant, other, name):
                self.scene.add(*fittings.wall(self.centres[name], self.centres[other], self.scale))

    def _arrows(self) -> None:
        for name, other in self._closed():
            if not telling.is_closed(self.variant, other, name):
                self.scene.add(fittings.arrow(self.centres[other], self.centres[name], self.scale))

    def _closed(self) -> list[tuple[str, str]]:
        """Each chamber in play, with each in play that it is closed to."""
        in_play, rules = self.position.chambers, self.variant.book.chambers
        return [(name, other) for name in in_play for other in rules[name].closed_to if other in in_play]

    def _chamber_action(self, name: str) -> str:
        match self.position.awaiting:
            case "start" | "flee" as verb:
                return f"{verb} {name}"
            case "place":
                return f"place {self.held} {name}"
            case "react" if self.held:
                return f"{self.variant.push_of(self.held)} {name}"
        return f"move {name}"

    def _chamber(self, name: str) -> None:
        scene, k, burning = self.scene, self.scale, self.position.burning(name)
        walls, action = self._walls(name), self._chamber_action(name)
        scene.add(
            Polygon(walls, "#63291f" if burning else self._hull(name), FLAME if burning else palette.STEEL, 3 * k)
        )
        if action in self.offered:
            scene.add(*pieces.glow(walls, 3 * k))
        scene.target(action, self._at(name), ROOM_WIDTH * k, ROOM_HEIGHT * k)
        scene.add(Label(*self._at(name, -77, -42), name, max(19 * k, 9), align="start", bold=True))
        if name in self.threats:
            scene.add(*signs.risks(self._at(name, 38, 34), k, self.threats[name], burning))
        self._tags(name, burning)
        self._gauge(name)
        self._counters(name)
        self._pawns(name)
        if f"jettison {name}" in self.offered:
            pieces.pill(scene, f"jettison {name}", "Jettison", self._at(name, 0, -8), 108 * k, 32 * k)

    def _hull(self, name: str) -> str:
        return POD_HULL if name in self.pods else palette.HULL

    def _tags(self, name: str, burning: bool) -> None:
        scene, k = self.scene, self.scale
        if burning:
            scene.add(*fittings.tag("BURNING", self._at(name, 52, 60), 74, FLAME, k))
        if is_deadly(self.variant, self.position.chambers[name]):
            scene.add(*fittings.tag("DEADLY", self._at(name, 48, -58), 66, DEADLY, k))
        if name in self.pods:
            scene.add(*fittings.tag("POD", self._at(name, -38, -58), 42, SAFE, k))
        if self.position.awaiting == "start" and not self.variant.book.chambers[name].starts:
            scene.add(*fittings.cross(self._at(name, -42, 35), 12 * k))
            scene.add(Label(*self._at(name, -24, 35), "no start", 18 * k, signs.QUIET, "start"))

    def _gauge(self, name: str) -> None:
        position, k = self.position, self.scale
        capacity, count = self.variant.book.chambers[name].capacity, len(position.chambers[name])
        turn = position.turns if position.phase in ("draw", "place") else position.turns + 1  # The next to place any.
        paint = CRACK if capacity - count < position.draws_in(turn) else "#9fd0ff"
        if capacity != self.variant.rules.capacity:
            self.scene.add(Polygon(box(*self._at(name, -7, -42), 76 * k, 14 * k, 2 * k), GOLD))
        self.scene.add(Polygon(box(*self._at(name, -7, -42), 72 * k, 10 * k), palette.SPACE))
        if filled := 72 * count / capacity:
            self.scene.add(Polygon(box(*self._at(name, -43 + filled / 2, -42), filled * k, 10 * k), paint))
        self.scene.add(Label(*self._at(name, 80, -42), f"{count}/{capacity}", 15 * k, paint, "end", True))

    def _counters(self, name: str) -> None:
        position, counters, k = self.position, self.position.chambers[name], self.scale
        rows = 1 if len(counters) <= 6 else 2 if len(counters) <= 18 else 3
        columns = max(1, math.ceil(len(counters) / rows))
        pitch = min(36, 164 / columns, 48 / rows)
        own = position.awaiting == "react" and name == position.pawns[position.active].at
        for index, colour in enumerate(counters):
            row, column = divmod(index, columns)
            at = self._at(name, (column - (columns - 1) / 2) * pitch, -10 + (row - (rows - 1) / 2) * pitch)
            draw = partial(self._candy, colour, radius=pitch * 0.43 * k)
            if own:
                self._offer_counter(colour, at, pitch * k)
            if (name, colour) in self.arrivals and index == counters.index(colour):
                self.scene.sprites.append(pieces.travelling(draw, self._source(self.arrivals[name, colour]), at))
            else:
                self.scene.add(*draw(at))

    def _source(self, chamber: str | None) -> Point:
        """Where a counter came from."""
        return self.centres[chamber] if chamber else BAG if self.position.history[-1].startswith("draw") else HAND

    def _offer_counter(self, colour: str, at: Point, pitch: float) -> None:
        pushable = colour in self.pushable
        if pushable or f"remove {colour}" in self.offered:
            self.scene.add(*pieces.halo(at, pitch * 0.49, palette.PAPER if colour == self.held else palette.GLOW))
        self.scene.target(f"hold {colour}" if pushable else f"remove {colour}", at, pitch, pitch)

    def _pawns(self, name: str) -> None:
        position, k = self.position, self.scale
        seats = [seat for seat, pawn in enumerate(position.pawns) if pawn.at == name]
        seats.sort(key=lambda seat: position.pawns[seat].fate != "killed")  # So that none hides a living one.
        pitch = min(34, 42 / max(len(seats) - 1, 1)) if name in self.threats else 34
        for index, seat in enumerate(seats):
            at = self._at(name, -64 + pitch * index, 35)
            draw = partial(self._pawn, seat, alone=len(seats) == 1)
            if seat == position.to_move and position.pawns[seat].fate == "aboard":
                self.scene.add(Disc(*at, 19 * k, GOLD))
            if self.news and (self.news.seat, self.news.to) == (seat, name):
                self.scene.sprites.append(pieces.travelling(draw, self.centres.get(self.news.at or "", BAG), at))
            else:
                self.scene.add(*draw(at))

    def _pawn(self, seat: int, at: Point, alone: bool) -> list[Shape]:
        """Under it is its role: the name if there is room, or else how that begins."""
        (x, y), k, pawn = at, self.scale, self.position.pawns[seat]
        shapes = pieces.pawn(seat, at, 16 * k, 0.5 if pawn.fate == "killed" else 1)
        if pawn.fate == "killed":
            has_collapsed = self.position.gone.get(pawn.at) not in (None, "jettisoned")  # Then the wreck says so.
            shapes += [] if has_collapsed else fittings.cross((x + 12 * k, y + 8 * k), 9 * k)
        elif role := self.variant.book.roles[seat].name:
            text = (role if len(role) <= 12 else f"{role[:11]}…") if alone else role[:2]
            width = text_width(text, 13 * BOLD) + 4
            middle = x + max(0, width / 2 - 20) * k
            shapes += fittings.tag(text, (middle, y + 21 * k), width, palette.SEATS[seat], k)
        return shapes

    def _wreck(self, name: str) -> None:
        position, k, away = self.position, self.scale, self.position.gone[name] == "jettisoned"
        paint = SAFE if away else "#e08a86"
        self.scene.add(Polygon(self._walls(name), "", paint, 1.5 * k, 0.45))
        if not away:
            self.scene.add(pieces.glyph("breach", self._at(name), 52 * k, paint, 0.13))
        self.scene.add(Label(*self._at(name, 0, -14), f"{name} {'jettisoned' if away else 'collapsed'}", 18 * k, paint))
        fates = {pawn.fate: seat for seat, pawn in enumerate(position.pawns) if pawn.at == name}
        if fates:
            words = "killed:"
            if "escaped" in fates:
                words = "escaped and won:" if telling.has_won(position, fates["escaped"]) else "escaped:"
            self.scene.add(Label(*self._at(name, 0, 7), words, 15 * k, paint, bold=True))
        self._pawns(name)
        self.scene.target(self._chamber_action(name), self._at(name), ROOM_WIDTH * k, ROOM_HEIGHT * k)

    def _hand(self) -> None:
        """The top strip: the bag, the counters drawn from it, and the way to end a turn."""
        position, scene, (x, y) = self.position, self.scene, BAG
        outline = [(x + dx, y + dy) for dx, dy in SACK]
        total = f"{sum(position.bag.values()):,}"
        scene.add(
            Polygon(outline, "#d9b77e"), Label(x, y + 7, total, 19 if len(total) < 6 else 14, palette.INK, bold=True)
        )
        scene.target("roll", BAG, 84, 56)
        if "roll" in self.offered:
            scene.add(*pieces.glow(outline))
        for index, colour in enumerate(position.hand):
            at = (HAND[0] + 46 * index, y)
            if position.awaiting == "place" and self.offered and index == position.hand.index(self.held):
                scene.add(*pieces.halo(at, 22, palette.PAPER))
            drawn = self.news and self.news.to is None and self.news.colour == colour
            if drawn and index == position.hand.index(colour):
                scene.sprites.append(pieces.tossed(partial(self._scaled_candy, colour), BAG, at))
                scene.seconds = DRAW_SECONDS
            else:
                scene.add(*self._candy(colour, at, 18))
            scene.target(f"hold {colour}", at, 46, 52)
        if "roll" in self.offered and not position.hand:
            pieces.pill(scene, "roll", "Draw", (156, y), 96)
        if "done" in self.offered:
            pieces.pill(scene, "done", "Done", (262, y), 96)  # Not where Draw will be.
        turn = "Set-up" if position.in_setup else f"Round {position.round} · {player(position.active)}"
        scene.add(Label(WIDTH - 14, 19 if self.threats else y, turn, 19, align="end", bold=True))
        if self.threats and len(position.hand) < 5:  # A larger hand needs the room.
            scene.add(*signs.key((WIDTH - 14, 44)))

    def _effect(self, event: LogEntry) -> str:
        """How to show an entry of the log, if at all. Its rule alone cannot say, as a kind may have any name."""
        position = self.position
        if event.rule == "Ignition" and IGNITION_KEY in position.fired:
            return "ignition"
        if event.at and event.at in position.gone:
            return "jettison" if position.gone[event.at] == "jettisoned" else "collapse"
        if event.rule == "Card" and any(key.startswith("cards.") for key in position.fired):
            return "card"
        if event.seat is not None and not event.to and position.pawns[event.seat].fate == "killed":
            return "killing"
        return "removal" if event.colour and not event.to else ""

    def _effects(self) -> None:
        scene, k = self.scene, self.scale
        paints = {"collapse": CRACK, "ignition": FLAME, "jettison": SAFE, "removal": palette.STARLIGHT}
        paints |= {"card": GOLD, "killing": DEADLY}
        for effect, name in dict.fromkeys((self._effect(event), event.at) for event in self.position.events):
            if not name or not effect:
                continue
            centre, paint = self.centres[name], paints[effect]
            if effect == "collapse":
                rim = [(-88, -58), (-20, -58), (40, -58), (88, -58), (88, 8), (88, 58), (14, 58), (-48, 58), (-88, 58)]
                scene.sprites.append(pieces.shattering([self._at(name, *at) for at in rim], centre, "#7a2b33", paint))
            elif effect == "jettison":
                scene.sprites.append(
                    pieces.leaving(self._walls(name), centre, self._hull(name), paint, (0, -170 * k), 0.3)
                )
            if name in self.position.gone or effect in ("card", "killing"):
                scene.seconds = COLLAPSE_SECONDS
            scene.sprites.append(pieces.ripple(centre, 70 * k, paint))
