"""A teacher's own matplotlib drawing, in the theme. No built-in page loads this file.

Text is taken as it is, never as math. `draw(axes)` is called again when the page's width changes,
so it should only draw.
"""

import re
import warnings
from collections.abc import Callable
from io import StringIO
from typing import Any

import matplotlib
from matplotlib.backends.backend_svg import FigureCanvasSVG
from matplotlib.figure import Figure
from matplotlib.rcsetup import cycler
from matplotlib.ticker import LogFormatter, MaxNLocator, NullFormatter

from station.drawing import palette
from station.drawing.palette import NARROW, PALE, SERIES  # noqa: F401  (A drawing takes its colours from here.)
from station.drawing.scene import printable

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
    **dict.fromkeys(("text.color", "axes.labelcolor"), palette.INK),
    **dict.fromkeys(("xtick.color", "ytick.color"), palette.MUTED),
    **dict.fromkeys(("figure.facecolor", "axes.facecolor", "savefig.facecolor"), palette.PAPER),
}


def render(draw: Callable[[Any], object], width: int = 640, height: int = 300, **grid: Any) -> str:
    """The SVG of what `draw(axes)` draws, so many pixels wide and high. `grid` goes to `Figure.subplots`."""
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
    return printable(
        re.sub(r"'DejaVu Sans'[^;\"<>]*sans-serif", palette.FONT.replace('"', "'"), svg[svg.index("<svg") :])
    )


def is_narrow(axes: Any) -> bool:
    """Is this chart being drawn for a phone?"""
    return bool(axes.figure.get_figwidth() * 72 < NARROW)


def percent_axis(axis: Any) -> None:
    """Label an axis of chances, such as `axes.yaxis`, in percent."""
    axis.set_major_formatter(lambda value, _: f"{round(value * 100, 6):g}%")


def whole_axis(axis: Any) -> None:
    """Label an axis in whole numbers only, such as 1,000."""
    axis.set_major_locator(MaxNLocator("auto", integer=True, steps=[1, 2, 5, 10], min_n_ticks=1))
    axis.set_major_formatter(lambda value, _: f"{value:,.0f}")


def legend(axes: Any) -> None:
    """A key above the chart, in as many columns as fit, where it covers nothing."""
    handles, labels = axes.get_legend_handles_labels()
    if labels:
        room, widths = axes.figure.get_figwidth() * 72, [8 * len(label) + 42 for label in labels]
        columns = len(labels) if sum(widths) <= room else max(1, int(room // max(widths)))
        axes.figure.legend(handles, labels, loc="outside upper center", ncols=columns)
