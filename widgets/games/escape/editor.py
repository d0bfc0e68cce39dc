"""Drawing a station by clicking."""

import ipywidgets as ipw

from station.core.variant import AUTO
from station.design.draft import Draft
from station.drawing import palette, pieces
from station.drawing.scene import HEIGHT, WIDTH, Label, Point, Polygon, Scene, box
from station.escape.layout import LARGEST, chamber_name, cut_off, neighbours
from widgets.frame.panel import Notice, Panel, Remark, row
from widgets.games.canvas import SceneCanvas
from widgets.games.escape.rule_edits import plan_of, with_chamber_toggled
from widgets.games.registry import Change

PLACES = {chamber_name(x, y): (x, y) for y in range(LARGEST) for x in range(LARGEST)}
ACROSS, DOWN = (WIDTH - 20) / LARGEST, (HEIGHT - 20) / LARGEST


def paint_layout(layout: str, corners: bool) -> Scene:
    def at(name: str) -> Point:
        return 10 + ACROSS * (PLACES[name][0] + 0.5), 10 + DOWN * (PLACES[name][1] + 0.5)

    scene, doors, apart = Scene(), neighbours(layout, corners), cut_off(layout)
    pieces.sky(scene)
    scene.add(*(Polygon([at(a), at(b)], "", palette.STEEL, 12) for a in doors for b in doors[a] if a < b))
    for name in PLACES:
        walls, (x, y) = box(*at(name), ACROSS - 12, DOWN - 12, 9), at(name)
        if name in apart:
            scene.add(Polygon(walls, "#7a2622", "#ff8d85", 3), Label(x, y - 8, name, 21, bold=True))
            scene.add(Label(x, y + 13, "cut off", 15))
        elif name in doors:
            scene.add(Polygon(walls, "#3b5bb5", palette.STARLIGHT, 3), Label(x, y, name, 23, bold=True))
        else:
            scene.add(Polygon(walls, "", "#39477a", 1.5), Label(x, y, name, 17, "#6675a8"))
        scene.target(name, (x, y), ACROSS, DOWN)
    return scene


class LayoutEditor(ipw.VBox):
    def __init__(self, panel: Panel, change: Change) -> None:
        self._change, self.news = change, Notice()
        self.canvas = SceneCanvas(panel, self.toggle)
        self.place = ipw.Dropdown(description="Cell", options=list(PLACES))
        self.automatic = panel.button("Automatic layout", lambda: change(layout=AUTO))
        by_keyboard = panel.button("Add or remove", lambda: self.toggle(self.place.value))
        tip = Remark("Click a cell to add or remove a chamber. Walls and doors are under Invent.")
        super().__init__([tip, self.canvas, self.news, row(self.place, by_keyboard, self.automatic)])

    def follow(self, draft: Draft) -> None:
        self._draft = draft
        self.news.clear()
        self.automatic.disabled = draft["layout"] == AUTO
        self.canvas.show(paint_layout(plan_of(draft), draft["adjacency"] != "sides"))

    def toggle(self, name: str) -> None:
        draft, _, news = with_chamber_toggled(self._draft, name, PLACES[name])
        self._change(**{key: value for key, value in draft.values.items() if value != self._draft[key]})
        self.news.say(news and f"{news} Undo brings it all back.", "warn")
