"""Station Escape as a picture. Clicking anything proposes a move, and the engine accepts or refuses it."""

import math
from collections.abc import Collection
from functools import partial

from station.core.protocol import Move
from station.drawing import palette
from station.drawing.scene import HEIGHT, WIDTH, Disc, Label, Point, Polygon, Scene, box
from station.escape.odds import threats
from station.escape.state import EscapePosition
from station.words import player
from widgets.games import pieces
from widgets.games.escape import signs
from widgets.games.escape.signs import CRACK, FLAME

TOP, BOTTOM = 58, HEIGHT - signs.STRIP - 6  # The station lies between the hand and the bag's counts.
ROOM_WIDTH, ROOM_HEIGHT, CORRIDOR = 176, 116, 16
BAG, HAND = (52, 30), (122, 30)
SACK = [(-13, -23), (13, -23), (8, -14), (32, -3), (36, 15), (26, 23), (-26, 23), (-36, 15), (-32, -3), (-8, -14)]
DRAW_SECONDS, COLLAPSE_SECONDS = 0.55, 0.9


def paint_station(position: EscapePosition, offered: Collection[str] = (), held: str = "", odds: bool = False) -> Scene:
    """The position, with the `offered` moves glowing. `held` is a colour that the user has picked up."""
    return _Painter(position, offered, held, odds and position.outcome is None).scene


class _Painter:
    def __init__(self, position: EscapePosition, offered: Collection[str], held: str, odds: bool) -> None:
        self.position, self.variant, self.offered = position, position.variant, offered
        if len(offered) == 1 and (only := Move(*offered)).verb == "place":  # It names its own counter.
            held = only.args[0]
        self.held = held if held in position.hand or not position.hand else position.hand[0]
        self.scene = Scene()
        has_odds = odds and not position.in_setup and self.variant.house_rule is None and any(position.bag.values())
        self.threats = threats(position) if has_odds else {}
        self.centres, self.scale = self._floor_plan()
        # Whatever has just moved is painted as a sprite, and not with the rest.
        self.news = next((event for event in position.events if event.to or event.colour), None)

        pieces.sky(self.scene)
        self._doors()
        for name in self.variant.cells:
            if name in position.chambers:
                self._chamber(name)
            else:
                self._wreck(name)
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
        return box(*self._at(name), ROOM_WIDTH * self.scale, ROOM_HEIGHT * self.scale, 16 * self.scale)

    def _candy(self, colour: str, at: Point, radius: float) -> list:
        return pieces.counter(self.variant, colour, at, radius)

    def _scaled_candy(self, colour: str, at: Point, scale: float) -> list:
        return self._candy(colour, at, 18 * scale)

    def _doors(self) -> None:
        k = self.scale
        for name in self.position.chambers:
            for other in (other for other in self.position.adjacent(name) if other > name):
                (x, y), (u, v) = self.centres[name], self.centres[other]
                if x != u and y != v:
                    self.scene.add(Polygon([(x, y), (u, v)], "", palette.STEEL, 8 * k))
                    continue
                middle = (x + u) / 2, (y + v) / 2
                self.scene.add(Polygon(box(*middle, 36 * k, 36 * k), palette.STEEL))
                width, height = (4, 26) if y == v else (26, 4)
                self.scene.add(Polygon(box(*middle, width * k, height * k), palette.SPACE))

    def _chamber_action(self, name: str) -> str:
        match self.position.awaiting:
            case "start" | "flee" as verb:
                return f"{verb} {name}"
            case "place":
                return f"place {self.held} {name}"
        return f"push {name}" if self.held or list(self.offered) == [f"push {name}"] else f"move {name}"

    def _chamber(self, name: str) -> None:
        scene, k, burning = self.scene, self.scale, self.position.burning(name)
        walls, action = self._walls(name), self._chamber_action(name)
        scene.add(Polygon(walls, "#63291f" if burning else palette.HULL, FLAME if burning else palette.STEEL, 3 * k))
        if action in self.offered:
            scene.add(*pieces.glow(walls, 3 * k))
        scene.target(action, self._at(name), ROOM_WIDTH * k, ROOM_HEIGHT * k)
        scene.add(Label(*self._at(name, -77, -42), name, max(19 * k, 9), align="start", bold=True))
        if name in self.threats:
            scene.add(*signs.risks(self._at(name, 38, 34), k, self.threats[name], burning))
        if burning:  # A tag on the wall.
            scene.add(Polygon(box(*self._at(name, 52, 60), 74 * k, 15 * k, 4 * k), FLAME))
            scene.add(Label(*self._at(name, 52, 60), "BURNING", 13 * k, palette.INK, bold=True))
        self._gauge(name)
        self._counters(name)
        self._pawns(name)
        if f"jettison {name}" in self.offered:
            pieces.pill(scene, f"jettison {name}", "Jettison", self._at(name, 0, -8), 108 * k, 32 * k)

    def _gauge(self, name: str) -> None:
        k, capacity, count = self.scale, self.variant.rules.capacity, len(self.position.chambers[name])
        paint = CRACK if capacity - count < self.variant.rules.draws else "#9fd0ff"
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
        news = self.news if self.news and self.news.to == name else None
        arrived = counters.index(news.colour) if news and news.colour in counters else None
        for index, colour in enumerate(counters):
            row, column = divmod(index, columns)
            at = self._at(name, (column - (columns - 1) / 2) * pitch, -10 + (row - (rows - 1) / 2) * pitch)
            draw = partial(self._candy, colour, radius=pitch * 0.43 * k)
            if own:
                self._offer_counter(colour, at, pitch * k)
            if news and index == arrived:
                self.scene.sprites.append(pieces.travelling(draw, self._source(news.at), at))
            else:
                self.scene.add(*draw(at))

    def _source(self, chamber: str | None) -> Point:
        """Where a counter came from."""
        return self.centres[chamber] if chamber else BAG if self.position.history[-1].startswith("draw") else HAND

    def _offer_counter(self, colour: str, at: Point, pitch: float) -> None:
        pushable = colour == self.variant.hazards.spill and any(move.startswith("push") for move in self.offered)
        if pushable or f"remove {colour}" in self.offered:
            self.scene.add(*pieces.halo(at, pitch * 0.49, palette.PAPER if colour == self.held else palette.GLOW))
        self.scene.target(f"hold {colour}" if pushable else f"remove {colour}", at, pitch, pitch)

    def _pawns(self, name: str) -> None:
        position, k = self.position, self.scale
        seats = [seat for seat, pawn in enumerate(position.pawns) if pawn.at == name]
        pitch = min(34, 42 / max(len(seats) - 1, 1)) if name in self.threats else 34
        for index, seat in enumerate(seats):
            at = self._at(name, -64 + pitch * index, 35)
            draw = partial(pieces.pawn, seat, radius=16 * k, alpha=0.5 if position.pawns[seat].fate == "killed" else 1)
            if seat == position.to_move and position.pawns[seat].fate == "aboard":
                self.scene.add(Disc(*at, 19 * k, "#ffd75e"))
            if self.news and (self.news.seat, self.news.to) == (seat, name):
                self.scene.sprites.append(pieces.travelling(draw, self.centres.get(self.news.at or "", BAG), at))
            else:
                self.scene.add(*draw(at))

    def _wreck(self, name: str) -> None:
        k, away = self.scale, self.position.gone[name] == "jettisoned"
        paint = "#6fe3a5" if away else "#e08a86"
        self.scene.add(Polygon(self._walls(name), "", paint, 1.5 * k, 0.45))
        if not away:
            self.scene.add(pieces.glyph("breach", self._at(name), 52 * k, paint, 0.13))
        self.scene.add(Label(*self._at(name, 0, -14), f"{name} {'jettisoned' if away else 'collapsed'}", 18 * k, paint))
        if any(pawn.at == name for pawn in self.position.pawns):
            self.scene.add(
                Label(*self._at(name, 0, 7), "escaped and won:" if away else "killed:", 15 * k, paint, bold=True)
            )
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

    def _effects(self) -> None:
        scene, k = self.scene, self.scale
        paints = {"Collapse": CRACK, "Ignition": FLAME, "Jettison": "#6fe3a5", "Removing": palette.STARLIGHT}
        for rule, name in dict.fromkeys((event.rule, event.at) for event in self.position.events):
            if not name or rule not in paints:
                continue
            centre, paint = self.centres[name], paints[rule]
            if rule == "Collapse":
                rim = [(-88, -58), (-20, -58), (40, -58), (88, -58), (88, 8), (88, 58), (14, 58), (-48, 58), (-88, 58)]
                scene.sprites.append(pieces.shattering([self._at(name, *at) for at in rim], centre, "#7a2b33", paint))
            elif rule == "Jettison":
                scene.sprites.append(pieces.leaving(self._walls(name), centre, palette.HULL, paint, (0, -170 * k), 0.3))
            if name in self.position.gone:
                scene.seconds = COLLAPSE_SECONDS
            scene.sprites.append(pieces.ripple(centre, 70 * k, paint))
