"""The picture of a question from Ask: what it draws from, a trial so far, and the ways that count."""

from collections import Counter
from collections.abc import Collection, Sequence
from functools import partial
from itertools import groupby
from typing import NamedTuple

from station.ask.given_chances import is_the_rest
from station.ask.question import ChanceQuestion
from station.ask.sources import DrawSource
from station.ask.working.parts import WorkedGrid
from station.chance.item_tokens import token_of
from station.drawing import large, palette, pieces
from station.drawing.scene import Label, Polygon, Scene, box
from station.drawing.table import DrawnTable, TableCell
from station.drawing.tokens import Token, spelt_out
from station.words import listing

KNOWN = ("dice", "coins", "cards")  # These need no picture of what they hold.
WORDS = 2.2  # How much wider than high a thing is that goes by its name.
MOST_SECTORS = 24
MOST_SLOTS = 200  # Of a longer wait, the latest are shown.


class Slot(NamedTuple):
    """The place of one draw. Its item is "" if it was not made."""

    go: int
    stage: int  # From 1.
    item: str
    hit: bool  # The event happened in its go.


class TrialPicture:
    def __init__(self, question: ChanceQuestion) -> None:
        self._question = question
        self._sources = [each for each in _headed(question) if each[1].kind not in KNOWN]
        self._tokens = {
            (number, item): _token(item, source)
            for number, scope in enumerate(question.scopes[1:], start=1)
            for source in scope.sources
            for item in source.outcomes
        }
        self._aspect = _aspect(self._tokens.values())

    def svg(self, slots: Sequence[Slot], shown: Collection[int]) -> str:
        """The slots at the places that are not `shown` are drawn alike, whatever they hold."""
        scene, repeat = large.stage(), self._question.repeat
        area = self._draw_sources(scene, [slots[at] for at in sorted(shown)])
        goes = [list(places) for _, places in groupby(range(len(slots)), lambda at: slots[at].go)]
        if repeat and repeat.until:  # How long the wait is must not show.
            goes = goes[: len(shown) // len(goes[0]) + 1][-max(MOST_SLOTS // len(goes[0]), 1) :]
        lit, width = self._lit(slots, shown), len(goes[0])
        cells = area.cells(len(goes), self._aspect * width + 0.3 * (width > 1)) if repeat else [area]
        for places, cell in zip(goes, cells, strict=True):
            if repeat and slots[places[0]].hit and all(at in shown for at in places):
                scene.add(Polygon(box(*cell.centre, cell.width - 3, cell.height - 3, cell.height / 6), large.LIT))
            things = [self._thing(slots[at], at in lit) if at in shown else self._hidden(slots[at]) for at in places]
            large.row(scene, cell, things, self._aspect, 190 if self._sources else 260)
        drawn = [slots[at].item for places in goes for at in places if at in shown and slots[at].item]
        return scene.to_svg(f"Drawn: {listing(drawn)}." if drawn else self._question.full_action)

    def _hidden(self, slot: Slot) -> large.Thing:
        first, *others = {source.kind for source in self._question.scopes[slot.stage].sources}
        return partial(large.hidden, kind="" if others else first)

    def _thing(self, slot: Slot, lit: bool) -> large.Thing:
        if not slot.item:
            return lambda at, size: []
        token = self._tokens[slot.stage, slot.item]
        thing = large.thing_of(token, self._aspect)
        return large.lit(thing, _aspect([token])) if lit else thing

    def _lit(self, slots: Sequence[Slot], shown: Collection[int]) -> set[int]:
        """Among many draws, those that are being counted, or that match."""
        question, first = self._question, self._question.event[0]
        scope = question.scopes[first.stage]
        if question.repeat or len(question.event) > 1 or scope.most < 3:
            return set()
        items = {at: slots[at].item for at in shown if slots[at].item and first.stage in (0, slots[at].stage)}
        if first.test == "different":
            sorts = Counter(scope.sort_of(item, first.what) for item in items.values())
            return {at for at, item in items.items() if sorts[scope.sort_of(item, first.what)] > 1}
        return {at for at, item in items.items() if first.test == "count" and item in scope.traits[first.what].items}

    def _draw_sources(self, scene: Scene, drawn: Sequence[Slot]) -> large.Area:
        """Returns the room that is left for the draws."""
        if not self._sources:
            return large.Area(0, 0, large.WIDE, large.HIGH)
        if len(self._sources) == 1:
            wide = 600 if self._sources[0][1].table else 460
            areas, left = [large.Area(0, 0, wide, large.HIGH)], large.Area(wide + 20, 0, 880 - wide, large.HIGH)
        else:
            aspect = large.WIDE / min(len(self._sources), 4) / 270
            areas = list(large.Area(0, 0, large.WIDE, 270).cells(len(self._sources), aspect, 270))
            left = large.Area(0, 275, large.WIDE, 145)
        for (heading, source), area in zip(self._sources, areas, strict=True):
            own = [each.item for each in drawn if list(self._question.scopes[each.stage].sources) == [source]]
            _draw_source(scene, large.panel(scene, area, heading[:1].upper() + heading[1:]), source, own[-1:])
        return left


def ways_picture(grid: WorkedGrid) -> str:
    """A square for each equally likely way. Those in which it happens are marked in gold."""
    scene = Scene(large.HIGH, large.HIGH)
    whole, across = large.Area(0, 0, large.HIGH, large.HIGH), [_token_among(item, grid.across) for item in grid.across]
    if not grid.down:
        for token, way, cell in zip(across, grid.rows[0], whole.cells(len(across)), strict=True):
            thing = large.thing_of(token)
            scene.add(*(large.lit(thing) if way.look == "shaded" else thing)(cell.centre, cell.height * 0.76))
            if way.look == "ruled out":
                scene.add(Polygon(box(*cell.centre, cell.width, cell.height), palette.SPACE, alpha=0.75))
        return scene.to_svg(grid.caption)
    side = large.HIGH / (max(len(grid.down), len(across)) + 1)
    for place, token in enumerate(across, start=1):
        scene.add(*large.thing_of(token)((side * (place + 0.5), side / 2), side * 0.8))
    for row, (item, ways) in enumerate(zip(grid.down, grid.rows, strict=True), start=1):
        scene.add(*large.thing_of(_token_among(item, grid.down))((side / 2, side * (row + 0.5)), side * 0.8))
        for column, way in enumerate(ways, start=1):
            cell, counts = large.Area(side * column, side * row, side, side), way.look == "shaded"
            face = "✗" if way.look == "ruled out" else way.text or "✓" * counts
            label = Label(*cell.centre, face, side * 0.55, palette.INK if counts else palette.STARLIGHT, bold=True)
            if paint := {"shaded": large.LIT, "plain": "#3a4a80"}.get(way.look):
                scene.add(Polygon(box(*cell.centre, side * 0.92, side * 0.92, side / 8), paint))
            scene.add(pieces.fitted(label, side * 0.85))
    scene.width, scene.height = round(side * (len(across) + 1)), round(side * (len(grid.down) + 1))
    return scene.to_svg(grid.caption)


def _token_among(item: str, items: Sequence[str]) -> Token:
    token = token_of(item, dict.fromkeys(items))
    return token._replace(shape="number") if token.shape == "die" and len(set(items)) != 6 else token


def _headed(question: ChanceQuestion) -> list[tuple[str, DrawSource]]:
    """Each source, with words that say when it is used."""
    found = []
    for place, stage in enumerate(question.stages):
        heading = question.scopes[place + 1].label
        if stage.after:
            before = question.scopes[place]
            when, traits = f"if {before.label or 'it'} is", [before.traits[what] for what in stage.after]
            for trait, instead in zip(traits, stage.after.values(), strict=True):
                found += [] if instead == "stop" else [(f"{when} {trait.one}", instead.source)]
            rest = {item for each in before.sources for item in each.outcomes}.difference(*(t.items for t in traits))
            if not rest:
                continue
            heading = f"{when} {listing(sorted(rest), 'or') if len(rest) <= 4 else 'anything else'}"
        found.append((heading, stage.source))
    return found


def _token(item: str, source: DrawSource) -> Token:
    token = token_of(item, source.outcomes)
    if token.shape == "die" and (source.kind != "dice" or source.sides > 6):
        return token._replace(shape="number")
    return spelt_out(item) if token.shape == "candy" and not palette.is_colour(item) and len(item) > 2 else token


def _aspect(tokens: Collection[Token]) -> float:
    return WORDS if any(token.shape == "words" for token in tokens) else 1


def _draw_source(scene: Scene, area: large.Area, source: DrawSource, latest: Sequence[str]) -> None:
    """Its figures are those that were typed. No blank is filled in. A spinner points at its `latest` result."""
    if table := source.table:
        down, across = table.labels
        rows = [[TableCell(), *map(TableCell, [*across, "Total"])]]
        for name, cells in zip([*down, "Total"], table.cells, strict=True):
            rows.append([TableCell(name), *(TableCell(cell.strip(), "plain", 20) for cell in cells)])
        if not any(cell.text for cell in [*rows[-1][1:], *(each[-1] for each in rows[1:])]):
            rows = [each[:-1] for each in rows[:-1]]
        drawn = DrawnTable("", rows, 40).scene(90 * len(rows[0]))
        scale, (x, y) = min(area.width / drawn.width, area.height / drawn.height), area.centre
        scene.add(Polygon(box(x, y, drawn.width * scale, drawn.height * scale + 8, 8), palette.PAPER))
        scene.place(drawn, x - drawn.width * scale / 2, y - drawn.height * scale / 2, scale)
    elif source.venn:
        large.figures(scene, area, {fact.name: fact.typed.strip() for fact in source.venn.facts})
    elif source.kind == "chances":
        typed = {item: "the rest" if is_the_rest(each) else each.strip() for item, each in source.chances.items()}
        large.figures(scene, area, typed)
    elif held := {_token(item, source): count for item, count in source.items.items() if count}:
        if source.kind == "spinner" and source.size <= MOST_SECTORS:
            items = list(Counter(source.items).elements())
            stop = next((at for at, item in enumerate(items) if item in latest), None)
            large.wheel(scene, area, [_token(item, source) for item in items], stop)
        else:
            aspect = _aspect(held)
            large.heap(scene, area, [(large.thing_of(token, aspect), n) for token, n in held.items()], aspect)
