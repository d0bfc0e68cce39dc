"""Drawing Inner Circle's levels by clicking."""

import ipywidgets as ipw

from station.circle.design import MOST_PAWNS
from station.circle.hexes import grid
from station.circle.honeycomb import SHEETS, Honeycomb
from station.circle.reach import Flaws, flaws, stops_short, stride_of
from station.circle.sheet import MOST_LEVELS, RADII, grid_of, marks_of
from station.core.variant import AUTO
from station.design.draft import Draft
from station.drawing import palette, pieces
from station.drawing.scene import HEIGHT, WIDTH, Disc, Label, Polygon, Scene
from station.words import how_many, listing
from widgets.frame.panel import Notice, Panel, row, set_menu, styled
from widgets.games.canvas import SceneCanvas
from widgets.games.registry import Change

BRUSHES = {"1": "1", "2": "2", "3": "3", "4": "4", "spot": "o", "gap": "."}
# For each field of Flaws: its sign on the board, and what that means.
SIGNS = (
    ("!", "Spots nobody can reach"),
    ("×", "Spaces that lead nowhere"),
    ("↓", "Pawns arrive here and need a space"),
)


def paint_level(drawing: str, level: int, found: Flaws) -> Scene:
    scene, comb = Scene(), Honeycomb(grid_of(drawing), (WIDTH / 2, HEIGHT / 2), 290)
    pieces.sky(scene)
    scene.add(comb.sheet(SHEETS[level]), Label(14, 26, f"Level {level + 1}", 24, align="start", bold=True))
    for name, mark in marks_of(drawing).items():
        scene.add(*comb.tile(name, mark))
        comb.target(scene, name, name)
    for (sign, _), names in zip(SIGNS, found, strict=True):
        for name in names:
            x, y = comb.at(name)[0] + comb.size * 0.5, comb.at(name)[1] + comb.size * 0.45
            scene.add(Polygon(comb.outline(name), "", "#ff4d42", comb.size * 0.12))
            scene.add(Disc(x, y, comb.size * 0.3, palette.BAD), Label(x, y, sign, comb.size * 0.5, bold=True))
    return scene


def resized(levels: list[str], radius: int) -> list[str]:
    """The levels on a larger or smaller hexagon. Where the first level's rim has no dots, it gets one."""
    old, new = grid_of(levels[0]), grid(radius)
    drawings = []
    for level, drawing in enumerate(levels):
        by_place = {old.coordinates[name]: mark for name, mark in marks_of(drawing).items()}
        marks = {name: by_place.get(place, "." if level else "1") for name, place in new.coordinates.items()}
        drawings.append(new.draw(marks | {name: "1" for name in new.rim if not level and not marks[name].isdigit()}))
    return drawings


class LevelEditor(ipw.VBox):
    def __init__(self, panel: Panel, change: Change) -> None:
        self._panel, self._change = panel, change
        self.canvas = SceneCanvas(panel, self.paint)
        self.level = panel.watch(ipw.Dropdown(description="Level", options=[1]), lambda _: self._redraw())
        self.brush = styled(ipw.ToggleButtons(description="Paint", options=BRUSHES), "sl-brush")
        self.add = panel.button("Add a level", self._add)
        self.remove = panel.button("Remove it", self._remove)
        self.place = ipw.Dropdown(description="Position")
        self.size = ipw.Dropdown(description="Rows", options=[(2 * radius + 1, radius) for radius in RADII])
        self.pawns = ipw.Dropdown(description="Pawns each", options=[AUTO, *range(1, MOST_PAWNS + 1)])
        panel.watch(self.size, self._resize)
        panel.watch(self.pawns, lambda pawns: change(pawns=pawns))
        self.flaws = Notice()
        by_keyboard = row(self.place, panel.button("Paint it", lambda: self.paint(self.place.value)))
        top = [row(self.level, self.add, self.remove), self.brush]
        super().__init__([*top, self.canvas, self.flaws, row(self.size, self.pawns), by_keyboard])

    def follow(self, draft: Draft) -> None:
        self._levels: list[str] = draft["levels"]
        self._stop_short, self._stride = stops_short(draft.values), stride_of(draft.values)
        count, table = len(self._levels), grid_of(self._levels[0])
        set_menu(self.level, range(1, count + 1), min(self.level.value, count))
        if self.place.options != table.names:
            set_menu(self.place, table.names, table.centre)
        self.size.value, self.pawns.value = table.radius, draft["pawns"]
        self.add.disabled, self.remove.disabled = count == MOST_LEVELS, count == 1
        self._redraw()

    def paint(self, name: str) -> None:
        levels, index = list(self._levels), self.level.value - 1
        levels[index] = grid_of(levels[index]).draw(marks_of(levels[index]) | {name: self.brush.value})
        self._change(levels=levels)

    def _resize(self, radius: int) -> None:
        before, after = self._levels, resized(self._levels, radius)
        self._change(levels=after)
        lost = {n: old.count("o") - new.count("o") for n, (old, new) in enumerate(zip(before, after, strict=True), 1)}
        cut = listing(f"{how_many(spots, 'spot')} on level {number}" for number, spots in lost.items() if spots)
        self._panel.notice.say(cut and f"The smaller board has no room for {cut}. Undo brings them back.", "warn")

    def _add(self) -> None:
        """A copy of this level goes under it."""
        number = self.level.value
        self._change(levels=[*self._levels[:number], *self._levels[number - 1 :]])
        self.level.value = number + 1

    def _remove(self) -> None:
        self._change(levels=[each for n, each in enumerate(self._levels, start=1) if n != self.level.value])

    def _redraw(self) -> None:
        index = self.level.value - 1
        found = flaws(self._levels, index, self._stop_short, self._stride)
        self.canvas.show(paint_level(self._levels[index], index, found))
        lines = [
            f"{sign} {meaning}: {listing(names)}." for (sign, meaning), names in zip(SIGNS, found, strict=True) if names
        ]
        verdict = "\n".join(lines) or "No unreachable spots and no dead ends."
        ignored = "\nThis variant has a die, so the number of dots makes no difference." if self._stride.die else ""
        self.flaws.say(verdict + ignored, "warn" if lines else "good")
