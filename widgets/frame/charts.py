"""The one chart widget: a matplotlib drawing in the theme, as SVG, with a description and a download link.

    chart = Chart()                      # or Chart(draw, alt) to draw at once

    def draw(axes):
        axes.bar(["red", "blue"], [0.25, 0.75], color=ACCENT)
        axes.set(xlabel="Colour", ylabel="Chance")
        percent_axis(axes.yaxis)

    chart.draw(draw, alt="Red has 25% and blue 75%.")

Text is always taken as it is, never as math. A chart asks the page how wide it is and draws itself to fit,
so that its text keeps one size from phone to projector: `draw` is called again when the width changes, and
should only draw. `is_narrow(axes)` tells it when to leave something out.
"""

from __future__ import annotations

import logging
import re
import warnings
from collections.abc import Callable
from io import StringIO
from pathlib import Path
from typing import Any

import anywidget
import traitlets

from widgets.frame import theme
from widgets.frame.panel import Panel
from widgets.frame.scripts import script

SERIES = (theme.ACCENT, "#e07b12", "#14a08a", "#b5478f", "#6d7690", "#8a4fc7")  # Lines and bars, in this order.
PALE = "#b9c3e8"  # Bars that are not the point.
NARROW = 480  # Pixels.

_STYLE: dict[Any, Any] = {
    "svg.fonttype": "none",  # The browser sets the text, so it is crisp, small to send and in any script.
    "svg.hashsalt": "station",
    "text.parse_math": False,
    "text.usetex": False,
    "axes.titlesize": 15,
    "axes.titleweight": "bold",
    "axes.titlelocation": "left",
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.edgecolor": "#9aa4c2",
    "axes.grid": True,
    "axes.grid.axis": "y",
    "axes.axisbelow": True,
    "axes.formatter.useoffset": False,
    "grid.color": "#e4e8f4",
    "lines.linewidth": 2.4,
    "legend.frameon": False,
    "legend.handlelength": 1.4,
    "legend.columnspacing": 1.2,
    **dict.fromkeys(("text.color", "axes.labelcolor"), theme.INK),
    **dict.fromkeys(("xtick.color", "ytick.color"), theme.MUTED),
    **dict.fromkeys(("figure.facecolor", "axes.facecolor", "savefig.facecolor"), theme.PAPER),
}


def render(draw: Callable[[Any], object], width: int = 640, height: int = 300, **grid: Any) -> str:
    """The SVG of what `draw(axes)` draws, so many pixels wide and high. `grid` goes to `Figure.subplots`."""
    import matplotlib
    from matplotlib.backends.backend_svg import FigureCanvasSVG
    from matplotlib.figure import Figure
    from matplotlib.rcsetup import cycler
    from matplotlib.ticker import LogFormatter, NullFormatter

    style: Any = _STYLE | {"axes.prop_cycle": cycler(color=SERIES), "font.size": 13 if width < NARROW else 14}
    with matplotlib.rc_context(style), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing|.*does not support .* natively|constrained_layout not")
        figure = Figure(figsize=(width / 72, height / 72), dpi=72, layout="constrained")  # A point is a pixel.
        canvas = FigureCanvasSVG(figure)
        draw(figure.subplots(**grid))
        for axis in (axis for axes in figure.axes for axis in (axes.xaxis, axes.yaxis)):
            if isinstance(axis.get_major_formatter(), LogFormatter):  # Its labels are written as math.
                axis.set_major_formatter(lambda value, _: f"{value:,.10g}")
            if isinstance(axis.get_minor_formatter(), LogFormatter):
                axis.set_minor_formatter(NullFormatter())
        text = StringIO()
        canvas.print_figure(text, format="svg", metadata=dict.fromkeys(("Date", "Creator", "Format", "Type")))
    svg = text.getvalue()
    svg = re.sub(r"'DejaVu Sans'[^;\"<>]*sans-serif", theme.FONT.replace('"', "'"), svg[svg.index("<svg") :])
    return re.sub(r"[\x00-\x08\x0b\x0c\x0e-\x1f]", " ", svg)  # One of these in a label would spoil the whole file.


def is_narrow(axes: Any) -> bool:
    """Is this chart being drawn for a phone?"""
    return bool(axes.figure.get_figwidth() * 72 < NARROW)


def percent_axis(axis: Any) -> None:
    """Label an axis of chances, such as `axes.yaxis`, in percent."""
    axis.set_major_formatter(lambda value, _: f"{round(value * 100, 6):g}%")


def whole_axis(axis: Any) -> None:
    """Label an axis in whole numbers only, such as 1,000."""
    from matplotlib.ticker import MaxNLocator

    axis.set_major_locator(MaxNLocator("auto", integer=True, steps=[1, 2, 5, 10], min_n_ticks=1))
    axis.set_major_formatter(lambda value, _: f"{value:,.0f}")


def legend(axes: Any) -> None:
    """A key above the chart, in as many columns as fit, where it covers nothing."""
    handles, labels = axes.get_legend_handles_labels()
    if labels:
        room, widths = axes.figure.get_figwidth() * 72, [8 * len(label) + 42 for label in labels]
        columns = len(labels) if sum(widths) <= room else max(1, int(room // max(widths)))
        axes.figure.legend(handles, labels, loc="outside upper center", ncols=columns)


class Chart(anywidget.AnyWidget):
    """A picture as wide as its place on the page, up to `width` pixels. `svg` and `alt` hold what it shows.

    `name` is the download's file name, or None for no link. More keywords go to `Figure.subplots`, as `ncols=2`.
    With `lazy=True` nothing is drawn, and matplotlib is not loaded, until the chart shows on a page.
    """

    _esm = script("save_picture", "chart")
    _css = (Path(__file__).with_name("styles") / "chart.css").read_text(encoding="utf-8")
    picture = traitlets.Dict().tag(sync=True)
    room = traitlets.Int(0).tag(sync=True)  # The pixels that the page has for it; 0 until it has been seen.

    def __init__(
        self,
        draw: Callable[[Any], object] | None = None,
        alt: str = "",
        *,
        width: int = 720,
        height: int = 300,
        name: str | None = "chart",
        lazy: bool = False,
        **grid: Any,
    ) -> None:
        super().__init__()
        self.width, self.height, self.name, self.alt = width, height, name, ""
        self._lazy, self._grid = lazy, grid
        self._draw: Callable[[Any], object] | None = None
        self.observe(self._resized, "room")
        if draw:
            self.draw(draw, alt)

    def draw(self, draw: Callable[[Any], object], alt: str, *, height: int | None = None) -> None:
        """Show what `draw(axes)` draws. `alt` says the same in words, for those who cannot see it."""
        self._draw, self.alt, self.height = draw, alt, height or self.height
        self._paint(self.room > 0 or not self._lazy)

    def clear(self) -> None:
        """Show nothing."""
        self._draw, self.alt, self.picture = None, "", {}

    @property
    def svg(self) -> str:
        if self._draw and not self.picture.get("svg"):
            self._paint()
        return str(self.picture.get("svg", ""))

    @property
    def _fitted(self) -> int:
        return max(260, min(self.room or self.width, self.width))

    def _paint(self, now: bool = True) -> None:
        if self._draw:
            svg = render(self._draw, self._fitted, self.height, **self._grid) if now else ""
            self.picture = {"svg": svg, "alt": self.alt, "name": self.name, "size": [self._fitted, self.height]}

    def _resized(self, _: object) -> None:
        if self.picture.get("svg") and abs(self.picture["size"][0] - self._fitted) < 16:
            return
        try:
            self._paint()
        except Exception as error:  # No panel is there to catch this one.
            logging.getLogger(__name__).debug("A chart failed", exc_info=True)
            self.picture = {"fault": f"Sorry, something went wrong ({type(error).__name__}: {error})."}
            if Panel.strict:
                Panel.faults.append(error)
