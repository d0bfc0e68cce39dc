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
from widgets.games.escape import fittings, hazards, signs
from widgets.games.escape.fittings import GOLD
from widgets.games.escape.signs import CRACK, FLAME

TOP, BOTTOM = 60, HEIGHT - 4  # The station lies under the hand.
ROOM_WIDTH, ROOM_HEIGHT, CORRIDOR = 176, 136, 16
SMALL_BAG, LARGE_BAG = ((44, 33), 27), ((84, 84), 68)  # Its centre and radius. The large one needs a free corner.
PICKING = 300  # Where the colours to pick by hand begin.
DRAW_SECONDS, COLLAPSE_SECONDS = 0.55, 0.9
SAFE, POD_HULL, DEADLY = "#6fe3a5", "#174a45", "#f0a3ff"


def paint_station(position: EscapePosition, offered: Collection[str] = (), held: str = "", odds: bool = False) -> Scene:
    """The position, with the `offered` moves glowing. `held` is a colour that the user has picked up."""
    return _Painter(position, offered, held, odds and position.outcome is None).scene


def chambers_only(position: EscapePosition) -> Scene:
    """The station with no bag or hand, in a picture that just holds it."""
    return _Painter(position, (), "", odds=False, whole=False).scene


class _Painter:
    def __init__(
        self, position: EscapePosition, offered: Collection[str], held: str, odds: bool, whole: bool = True
    ) -> None:
        self.position, self.variant, self.offered = position, position.variant, offered
        if len(offered) == 1 and (only := Move(*offered)).verb == "place":  # It names its own counter.
            held = only.args[0]
        self.pushable, self.pods = telling.pushable(position, offered), telling.pods(self.variant)
        if len(offered) == 1 and self.pushable:
            held = self.pushable[0]
        self.held = held if held in position.hand or not position.hand else position.hand[0]
        has_odds = odds and not position.in_setup and self.variant.house_rule is None and any(position.bag.values())
        self.threats = threats(position) if has_odds else {}
        self.scene, self.centres, self.scale = self._floor_plan(whole)
        corners = (self._at(name, -ROOM_WIDTH / 2, -ROOM_HEIGHT / 2) for name in self.centres)
        self.bag, self.bag_radius = SMALL_BAG if any(max(corner) < 164 for corner in corners) else LARGE_BAG
        self.hand = (self.bag[0] + self.bag_radius + 40, 32)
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
        if whole and position.outcome:
            pieces.banner(self.scene, position.prompt())
        elif whole:
            self._hand()
        self._effects()

    def _floor_plan(self, whole: bool) -> tuple[Scene, dict[str, Point], float]:
        columns, rows = zip(*self.variant.cells.values(), strict=True)
        across, down = ROOM_WIDTH + CORRIDOR, ROOM_HEIGHT + CORRIDOR
        wide, high = across * (max(columns) - min(columns) + 1), down * (max(rows) - min(rows) + 1)
        if whole:
            scene, middle, scale = Scene(), (TOP + BOTTOM) / 2, min((WIDTH - 12) / wide, (BOTTOM - TOP) / high, 1.5)
        else:
            scene, middle, scale = Scene(max(wide, 2 * across) + 12, high + 12), high / 2 + 6, 1
        x, y = (max(columns) + min(columns)) / 2, (max(rows) + min(rows)) / 2
        centres = {
            name: (scene.width / 2 + (column - x) * across * scale, middle + (row - y) * down * scale)
            for name, (column, row) in self.variant.cells.items()
        }
        return scene, centres, scale

    def _at(self, name: str, dx: float = 0, dy: float = 0) -> Point:
        x, y = self.centres[name]
        return x + dx * self.scale, y + dy * self.scale

    def _walls(self, name: str) -> list[Point]:
        rounding = 30 if name in self.pods else 16
        return box(*self._at(name), ROOM_WIDTH * self.scale, ROOM_HEIGHT * self.scale, rounding * self.scale)

    def _candy(self, colour: str, at: Point, radius: float) -> list:
        return pieces.counter(self.variant, colour, at, radius)

    def _scaled_candy(self, colour: str, at: Point, scale: float) -> list:
        return self._candy(colour, at, 21 * scale)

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
            Polygon(walls, "#4f1c16" if burning else self._hull(name), FLAME if burning else palette.STEEL, 3 * k)
        )
        self._air(name, burning)
        if action in self.offered:
            scene.add(*pieces.glow(walls, 3 * k))
        scene.target(action, self._at(name), ROOM_WIDTH * k, ROOM_HEIGHT * k)
        scene.add(Label(*self._at(name, -77, -52), name, max(19 * k, 9), align="start", bold=True))
        if name in self.threats:
            scene.add(*signs.risks(self._at(name, 38, 43), k, self.threats[name], burning))
        self._tags(name, burning)
        self._gauge(name)
        self._counters(name)
        self._pawns(name)
        if f"jettison {name}" in self.offered:
            pieces.pill(scene, f"jettison {name}", "Jettison", self._at(name, 0, -8), 120 * k, 40 * k)

    def _air(self, name: str, burning: bool) -> None:
        """A chamber that burns, or holds gas, looks it from the back of a room."""
        k, kinds = self.scale, self.variant.book.kinds
        if burning:
            self.scene.add(*hazards.blaze(self._at(name, 0, 66), (ROOM_WIDTH - 4) * k, 74 * k))
        elif gas := [each for each in self.position.chambers[name] if each in kinds and kinds[each].sign == "gas"]:
            self.scene.add(*hazards.haze(self._at(name), k, palette.candy_colour(gas[0])))

    def _hull(self, name: str) -> str:
        return POD_HULL if name in self.pods else palette.HULL

    def _tags(self, name: str, burning: bool) -> None:
        scene, k = self.scene, self.scale
        if burning:
            scene.add(*fittings.tag("BURNING", self._at(name, 52, 70), 74, FLAME, k))
        if is_deadly(self.variant, self.position.chambers[name]):
            scene.add(*fittings.tag("DEADLY", self._at(name, 48, -68), 66, DEADLY, k))
        if name in self.pods:
            scene.add(*fittings.tag("POD", self._at(name, -38, -68), 42, SAFE, k))
        if self.position.awaiting == "start" and not self.variant.book.chambers[name].starts:
            scene.add(*fittings.cross(self._at(name, -42, 44), 12 * k))
            scene.add(Label(*self._at(name, -24, 44), "no start", 18 * k, signs.QUIET, "start"))

    def _gauge(self, name: str) -> None:
        position, k = self.position, self.scale
        capacity, count = self.variant.book.chambers[name].capacity, len(position.chambers[name])
        turn = position.turns if position.phase in ("draw", "place") else position.turns + 1  # The next to place any.
        paint = CRACK if capacity - count < position.draws_in(turn) else "#9fd0ff"
        if capacity != self.variant.rules.capacity:
            self.scene.add(Polygon(box(*self._at(name, -7, -52), 76 * k, 14 * k, 2 * k), GOLD))
        self.scene.add(Polygon(box(*self._at(name, -7, -52), 72 * k, 10 * k), palette.SPACE))
        if filled := 72 * count / capacity:
            self.scene.add(Polygon(box(*self._at(name, -43 + filled / 2, -52), filled * k, 10 * k), paint))
        self.scene.add(Label(*self._at(name, 80, -52), f"{count}/{capacity}", 15 * k, paint, "end", True))

    def _counters(self, name: str) -> None:
        position, counters, k = self.position, self.position.chambers[name], self.scale
        rows = 1 if len(counters) <= 5 else 2 if len(counters) <= 16 else 3
        columns = max(1, math.ceil(len(counters) / rows))
        pitch = min(56, 166 / columns, 62 / rows)
        own = position.awaiting == "react" and name == position.pawns[position.active].at
        for index, colour in enumerate(counters):
            row, column = divmod(index, columns)
            at = self._at(name, (column - (columns - 1) / 2) * pitch, -9 + (row - (rows - 1) / 2) * pitch)
            draw = partial(hazards.hazard, self.variant, colour, radius=pitch * 0.44 * k)
            if own:
                self._offer_counter(colour, at, pitch * k)
            if (name, colour) in self.arrivals and index == counters.index(colour):
                self.scene.sprites.append(pieces.travelling(draw, self._source(self.arrivals[name, colour]), at))
            else:
                self.scene.add(*draw(at))

    def _source(self, chamber: str | None) -> Point:
        """Where a counter came from."""
        if chamber:
            return self.centres[chamber]
        return self.bag if self.position.history[-1].startswith("draw") else self.hand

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
            at = self._at(name, -64 + pitch * index, 44)
            draw = partial(self._pawn, seat, alone=len(seats) == 1)
            if seat == position.to_move and position.pawns[seat].fate == "aboard":
                self.scene.add(Disc(*at, 19 * k, GOLD))
            if self.news and (self.news.seat, self.news.to) == (seat, name):
                self.scene.sprites.append(pieces.travelling(draw, self.centres.get(self.news.at or "", self.bag), at))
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
            self.scene.add(pieces.glyph("breach", self._at(name), 60 * k, paint, 0.13))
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
        position, scene, (left, y) = self.position, self.scene, self.hand
        if "roll" in self.offered:
            scene.add(*pieces.glow(signs.sack(self.bag, self.bag_radius + 3), 4))
        scene.add(*signs.bag(self.bag, self.bag_radius, position.bag))
        scene.target("roll", self.bag, 2 * self.bag_radius + 18, 2 * self.bag_radius + 4)
        by_hand = [colour for colour in self.variant.colours if f"draw {colour}" in self.offered]
        end = PICKING if by_hand else WIDTH - 110
        pitch = min(54, (end - left) / max(len(position.hand), 1))
        for index, colour in enumerate(position.hand):
            at = (left + pitch * index, y)
            if position.awaiting == "place" and self.offered and index == position.hand.index(self.held):
                scene.add(*pieces.halo(at, 25, palette.PAPER))
            drawn = self.news and self.news.to is None and self.news.colour == colour
            if drawn and index == position.hand.index(colour):
                scene.sprites.append(pieces.tossed(partial(self._scaled_candy, colour), self.bag, at))
                scene.seconds = DRAW_SECONDS
            else:
                scene.add(*self._candy(colour, at, 21))
            scene.target(f"hold {colour}", at, pitch, 58)
        if "done" in self.offered:
            pieces.pill(scene, "done", "Done", (WIDTH - 184, y), 110, 42)  # Not where a candy was.
        if by_hand:
            self._colours_to_pick(by_hand)
        elif not position.in_setup:
            scene.add(Label(WIDTH - 14, y, f"Round {position.round}", 19, align="end", bold=True))

    def _colours_to_pick(self, colours: list[str]) -> None:
        """For chance by hand. A colour keeps its place when another runs out."""
        every = self.variant.colours
        rows = 1 if len(every) <= 9 else 2
        columns = math.ceil(len(every) / rows)
        pitch, height = (WIDTH - 6 - PICKING) / columns, 56 / rows
        for colour in colours:
            row, column = divmod(every.index(colour), columns)
            at, radius = (PICKING + pitch * (column + 0.5), 4 + height * (row + 0.5)), min(pitch, height) * 0.38
            self.scene.add(*pieces.halo(at, radius * 1.15), *self._candy(colour, at, radius))
            self.scene.target(f"draw {colour}", at, pitch, height)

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
                rim = [(-88, -68), (-20, -68), (40, -68), (88, -68), (88, 8), (88, 68), (14, 68), (-48, 68), (-88, 68)]
                scene.sprites.append(pieces.shattering([self._at(name, *at) for at in rim], centre, "#7a2b33", paint))
            elif effect == "jettison":
                scene.sprites.append(
                    pieces.leaving(self._walls(name), centre, self._hull(name), paint, (0, -170 * k), 0.3)
                )
            if name in self.position.gone or effect in ("card", "killing"):
                scene.seconds = COLLAPSE_SECONDS
            scene.sprites.append(pieces.ripple(centre, 70 * k, paint))
