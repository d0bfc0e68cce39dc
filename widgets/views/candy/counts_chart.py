"""The picture of a test: how far simulated bags stray, beside how far the real counts do."""

from collections import Counter

from station.drawing import palette
from station.drawing.axis import Axis
from station.drawing.plot import Plot

BINS = 40
MEASURES = {"gap": "Total gap", "chi-square": "Chi-square"}


def scores_plot(scores: list[float], ours: float, measure: str) -> Plot:
    """A histogram with an edge at our own score, so that the shaded bars are just the bags that stray as far."""
    most = max(scores, default=ours) or 1
    end = max(most, min(ours, 3 * most)) * 1.05  # A score far beyond every bag's is marked at the chart's edge.
    step, edge = end / BINS, min(ours, end / 1.02) * (1 - 1e-9)
    if measure != "chi-square":  # Moving one candy moves the total gap by 2. Other widths would make a comb.
        step = 2 * max(1, round(step / 2))
    bars = Counter(edge + step * ((score - edge) // step + 0.5) for score in scores)
    top = max([4, *bars.values()]) * 1.08
    plot = Plot(Axis(MEASURES[measure], 0, end), Axis("Simulated bags", 0, top, whole=True))
    plot.bars({place: bags for place, bags in bars.items() if place < edge}, step * 0.84, "closer", pale=True)
    plot.bars({place: bags for place, bags in bars.items() if place > edge}, step * 0.84, "as far or farther")
    if ours <= end:
        plot.rule("ours", x=ours, paint=palette.BAD)
    else:
        plot.note(end, top / 2, f"ours is {ours:,.0f} →", palette.BAD, "end")
    return plot
