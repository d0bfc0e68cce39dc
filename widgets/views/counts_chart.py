"""The picture of a test: how far simulated bags stray, beside how far the real counts do."""

from typing import Any

from widgets.frame import theme
from widgets.frame.charts import PALE, legend, whole_axis

BINS = 40
MEASURES = {"gap": "Total gap", "chi-square": "Chi-square"}


def draw_scores(axes: Any, scores: list[float], ours: float, measure: str) -> None:
    """A histogram with an edge at our own score, so that the shaded bars are just the bags that stray as far."""
    import numpy

    most = max(scores, default=ours) or 1
    end = max(most, min(ours, 3 * most)) * 1.05  # A score far beyond every bag's is marked at the chart's edge.
    step, edge = end / BINS, min(ours, end / 1.02) * (1 - 1e-9)
    if measure != "chi-square":  # Moving one candy moves the total gap by 2. Other widths would make a comb.
        step = 2 * max(1, round(step / 2))
    edges = edge + step * numpy.arange(-int(edge / step) - 1, int((end - edge) / step) + 2)
    heights = numpy.histogram(scores, edges)[0]
    for far, paint, label in ((False, PALE, "closer"), (True, theme.ACCENT, "as far or farther")):
        which = (edges[:-1] >= edge) == far
        axes.bar(edges[:-1][which], heights[which], step * 0.92, align="edge", color=paint, label=label)
    if ours <= end:
        axes.axvline(ours, color=theme.BAD, label="ours")
    else:
        axes.text(
            1, 0.5, f"ours is {ours:,.0f} →", color=theme.BAD, weight="bold", ha="right", transform=axes.transAxes
        )
    axes.set(xlabel=MEASURES[measure], ylabel="Simulated bags", xlim=(0, end), ylim=(0, max(4, heights.max() * 1.08)))
    whole_axis(axes.yaxis)
    legend(axes)
