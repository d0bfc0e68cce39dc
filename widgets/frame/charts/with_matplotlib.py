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
from matplotlib.ticker import LogFormatter, NullFormatter

from station.drawing import palette
from station.drawing.palette import NARROW, SERIES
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
