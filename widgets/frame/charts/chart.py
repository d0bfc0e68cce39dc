"""The one chart widget: a picture as SVG, fitted to the page, with a description and downloads."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

import anywidget
import traitlets

from station.drawing.plot import Plot
from station.drawing.scene import Scene, Target
from widgets.frame.assets import script, sheet
from widgets.frame.charts.words import svg_and_words
from widgets.frame.panel import note_fault

Drawing = Plot | Callable[[Any], object]  # A function draws on matplotlib's axes.
Rows = Sequence[Sequence[str]]  # The first row and the first column are headings.


class Painted(NamedTuple):
    """A picture at one width. A spot is a target of its scene, placed by shares of the width and height."""

    svg: str
    height: float
    spots: Sequence[dict[str, Any]] = ()
    words: str = ""  # HTML, which the page shows in place of the words in the SVG.


class Chart(anywidget.AnyWidget):
    """A picture as wide as its place on the page, up to `width` pixels. `svg` and `alt` hold what it shows.

    It is drawn again when its place changes, so that its text keeps one size from phone to projector.
    `name` is the downloads' file name, or None for no buttons. With `lazy=True` nothing is drawn until the chart
    shows on a page. With `buttons_only=True` the picture can be saved but is not shown, for a view that shows the
    same in another way. More keywords go to matplotlib's `Figure.subplots`, as `ncols=2`.
    """

    _esm = script("frame/charts/save_picture", "frame/charts/chart")
    _css = sheet("frame/charts/chart", "frame/charts/words")
    picture = traitlets.Dict().tag(sync=True)
    room = traitlets.Int(0).tag(sync=True)  # The pixels that the page has for it; 0 until it has been seen.

    def __init__(
        self,
        draw: Drawing | None = None,
        alt: str = "",
        *,
        width: int = 720,
        height: int = 300,
        name: str | None = "chart",
        lazy: bool = False,
        buttons_only: bool = False,
        **grid: Any,
    ) -> None:
        super().__init__()
        self.width, self.height, self.name, self.alt = width, height, name, ""
        self._lazy, self._buttons_only, self._grid = lazy, buttons_only, grid
        self.table: Rows = ()
        self._draw: Callable[[int], Painted] | None = None
        self.observe(self._resized, "room")
        if draw:
            self.draw(draw, alt)

    def draw(self, draw: Drawing, alt: str, *, height: int | None = None) -> None:
        """Show a Plot, or what `draw(axes)` draws. `alt` says the same in words, for those who cannot see it."""
        if isinstance(draw, Plot):
            return self.show(draw.scene, alt, height=height)

        def paint(width: int) -> Painted:
            from widgets.frame.charts.with_matplotlib import render

            return Painted(render(draw, width, self.height, **self._grid), self.height)

        self._take(paint, alt, height)

    def show(self, make: Callable[[int, int], Scene], alt: str, *, height: int | None = None, table: Rows = ()) -> None:
        """Show the scene that `make(width, height)` gives. It may choose another size, and is then scaled to fit.

        A screen reader gets `alt`, and then any `table`, which is not seen. A target with an action is a button,
        which sends `{"action": …}` to `on_msg`.
        """

        def paint(width: int) -> Painted:
            scene = make(width, self.height)
            spots = [_spot(target, scene) for target in scene.targets if target.about]
            svg, words = svg_and_words(scene, alt)
            return Painted(svg, round(scene.height * width / scene.width), spots, words)

        self._take(paint, alt, height, table)

    def _take(self, paint: Callable[[int], Painted], alt: str, height: int | None, table: Rows = ()) -> None:
        self._draw, self.alt, self.table, self.height = paint, alt, table, height or self.height
        self._paint(self.room > 0 or not self._lazy)

    def clear(self) -> None:
        """Show nothing."""
        self._draw, self.alt, self.table, self.picture = None, "", (), {}

    @property
    def svg(self) -> str:
        if self._draw and not self.picture.get("svg"):
            self._paint()
        return str(self.picture.get("svg", ""))

    @property
    def _fitted(self) -> int:
        if self._buttons_only:
            return self.width
        return max(260, min(self.room or self.width, self.width))

    def _paint(self, now: bool = True) -> None:
        if self._draw:
            svg, height, spots, words = self._draw(self._fitted) if now else Painted("", self.height)
            about = {"alt": self.alt, "table": self.table, "spots": spots, "words": words, "name": self.name}
            self.picture = {"svg": svg, "size": [self._fitted, height], "unseen": self._buttons_only, **about}

    def _resized(self, _: object) -> None:
        if self.picture.get("svg") and abs(self.picture["size"][0] - self._fitted) < 16:
            return
        try:
            self._paint()
        except Exception as error:  # No panel is there to catch this one.
            self.picture = {"fault": note_fault(error)}


def _spot(target: Target, scene: Scene) -> dict[str, Any]:
    width, height = target.width / scene.width, target.height / scene.height
    left, top = target.x / scene.width - width / 2, target.y / scene.height - height / 2
    place = f"left:{left:.1%};top:{top:.1%};width:{width:.1%};height:{height:.1%}"
    return {"action": target.action, "about": target.about, "place": place}
