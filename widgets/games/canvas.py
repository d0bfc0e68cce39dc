"""Shows a scene on an ipycanvas and reports clicks. Every workaround for that library is here."""

from collections.abc import Callable, Iterable
from typing import Any

import anywidget
import ipywidgets as ipw
import traitlets

from station.drawing import palette
from station.drawing.scene import HEIGHT, WIDTH, Disc, Label, Polyline, Scene, Shape
from widgets.frame.assets import script, sheet
from widgets.frame.charts.words import lift_words
from widgets.frame.panel import Panel, styled

DENSITY = 2  # Canvas pixels to one unit of a scene, for crisp lines on a dense screen.
FRAME_MS = 33


class _Manners(anywidget.AnyWidget):
    """Lets the page scroll, and Tab move on, over a canvas. It also keeps a closed canvas from stopping the others."""

    _esm = script("games/canvas")
    _css = sheet("frame/charts/words", "games/canvas")
    still = traitlets.Bool(False).tag(sync=True)  # Has the person asked their device for less motion?
    queue = traitlets.Unicode().tag(sync=True)  # The id of ipycanvas's manager.


class SceneCanvas(ipw.Box):
    """Two layers: the still shapes, and over them the sprites, so a frame of animation is small. Words are HTML."""

    def __init__(self, panel: Panel, on_action: Callable[[str], object]) -> None:
        from ipycanvas import MultiCanvas  # It loads NumPy, which a page with no canvas can do without.

        self.scene = Scene()
        self._on_action = on_action
        self._layers = MultiCanvas(2, width=WIDTH * DENSITY, height=HEIGHT * DENSITY)
        self._manners = _Manners(queue=self._layers._canvas_manager.model_id)
        self._layers.layout = ipw.Layout(width="100%", height="auto")
        self._layers.on_client_ready(panel.guard(self._paint_for_new_page))
        self._layers.on_mouse_down(panel.guard(self.click))
        self._layers.on_touch_start(panel.guard(lambda touches: self.click(*touches[0])))
        self.words = ipw.HTML()
        super().__init__([self._layers, self.words, styled(self._manners, "sl-gone")])
        self.add_class("sl-canvas")

    def click(self, x: float, y: float) -> None:
        """A click at this canvas pixel."""
        if action := self.scene.action_at(x / DENSITY, y / DENSITY):
            self._on_action(action)

    def show(self, scene: Scene, animate: bool = False) -> None:
        """Paint the scene, and any animation, in one message. The browser does the waiting between frames."""
        from ipycanvas import hold_canvas

        self.scene = scene
        moves = animate and scene.sprites and not self._manners.still
        count = max(1, int(1000 * scene.seconds / FRAME_MS)) if moves else 1
        frames = [scene.frame((n + 1) / count) for n in range(count)]  # First, as an error jams hold_canvas.
        wordless, _, words = lift_words(scene)
        still, moving = self._layers[0], self._layers[1]
        with hold_canvas():
            _paint(still, wordless.shapes)
            for number, shapes in enumerate(frames):
                if number:
                    moving.sleep(FRAME_MS)
                _paint(moving, shapes)
        self.words.value = f'<div class="sl-lettering mathjax_ignore" aria-hidden="true">{words}</div>'

    def _paint_for_new_page(self) -> None:
        # Private API. The kernel never tells a new page which canvas is current, so make it say so again.
        self._layers._canvas_manager._current_canvas = None
        self.show(self.scene)


def _paint(canvas: Any, shapes: Iterable[Shape]) -> None:
    styles: dict[str, Any] = {}

    def style(**wanted: Any) -> None:
        for name, value in wanted.items():
            if styles.get(name) != value:
                styles[name] = value
                setattr(canvas, name, value)

    canvas.set_transform(DENSITY, 0, 0, DENSITY, 0, 0)
    canvas.clear()
    style(line_join="round")
    for shape in shapes:
        style(global_alpha=shape.alpha)
        if isinstance(shape, Label):
            font = f"{700 if shape.bold else 400} {shape.size:.1f}px {palette.FONT}"
            style(font=font, fill_style=shape.fill, text_align=shape.align)
            canvas.fill_text(shape.text, shape.x, shape.y + 0.35 * shape.size)
            continue
        if isinstance(shape, Polyline):
            style(stroke_style=shape.stroke, line_width=shape.width)
            canvas.stroke_lines(list(shape.points))
            continue
        outline: Any = shape[:3] if isinstance(shape, Disc) else [list(shape.points)]
        if shape.fill:
            style(fill_style=shape.fill)
            fill = canvas.fill_circle if isinstance(shape, Disc) else canvas.fill_polygon
            fill(*outline)
        if shape.stroke:
            style(stroke_style=shape.stroke, line_width=shape.width)
            stroke = canvas.stroke_circle if isinstance(shape, Disc) else canvas.stroke_polygon
            stroke(*outline)
