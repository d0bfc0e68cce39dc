"""The pictures of a test: the counts beside the claim, and how far simulated bags stray."""

from collections import Counter
from collections.abc import Iterable
from html import escape

from station.chance.item_pictures import chip
from station.course.counts.fit import Fit
from station.drawing import palette
from station.drawing.axis import Axis
from station.drawing.plot import Plot
from widgets.frame.markup import bar

BINS = 40
MEASURES = {"gap": "Total gap", "chi-square": "Chi-square"}


def comparison_html(test: Fit) -> str:
    """A table of each colour's count, what the claim expects, and the gap."""
    full, lines = max(max(test.observed.values()), float(max(test.expected.values()))), []
    for colour, due in test.expected.items():
        count = test.observed[colour]
        picture = bar(count / full, palette.candy_colour(colour), tick=float(due / full), wide=True)
        gap = f"{float(count - due):+,.1f}".replace("-", "−")
        lines.append(
            f'<tr><th scope="row">{chip(colour, test.observed)} {escape(colour)}</th><td><b>{count:,}</b></td>'
            f"<td>{picture}</td><td>{float(due):,.1f}</td><td>{gap}</td></tr>"
        )
    top = "<tr><th></th><th>counted</th><th></th><th>expected</th><th>gap</th></tr>"
    key = f'<p class="sl-muted sl-tick-key">{bar(0, tick=0.5)} The black line marks the expected count.</p>'
    table = f'<div class="sl-scroll"><table class="sl-counted">{top}{"".join(lines)}</table></div>'
    return table + key + warnings_html(test.warnings)


def warnings_html(warnings: Iterable[str]) -> str:
    return "".join(f'<p class="sl-note sl-warn">{escape(warning)}</p>' for warning in warnings)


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
