"""The working of an exact answer, with a choice of those that suit it."""

from html import escape

import ipywidgets as ipw

from station.ask.solving import Solution
from station.ask.working.figures import percent_after
from station.ask.working.offered import workings
from station.ask.working.parts import Line, Picture, WorkedCell, WorkedStep, WorkedTable
from widgets.frame.charts.chart import Chart
from widgets.frame.panel import Panel, show, styled
from widgets.views.question.working_pictures import draw_picture

NAMES = {
    "grid": "Grid",
    "tree": "Tree",
    "frequencies": "Frequencies",
    "table": "Table",
    "venn": "Venn",
    "formula": "Formula",
}
MARKS = {"shaded": "✓ ", "ruled out": '<span class="sl-spoken">Ruled out: </span>'}
TOO_LARGE = (
    "This question can fall in too many ways to list, so it is simulated and not counted. "
    "Try more, and the interval narrows. With fewer draws it may be exact."
)


class WorkingView(ipw.VBox):
    """Its panel needs the sheet "views/question/working"."""

    def __init__(self, panel: Panel) -> None:
        self._panel = panel
        self.choice = panel.watch(styled(ipw.ToggleButtons(), "sl-workings"), lambda _: self._draw())
        self.opening, self.chart, self.words = ipw.HTML(), Chart(name=None, lazy=True), ipw.HTML()
        super().__init__([self.choice, self.opening, self.chart, self.words])
        self.add_class("sl-working")

    def follow(self, solution: Solution | None) -> None:
        self._solution, self._offered = solution, dict(workings(solution)) if solution else {}
        with self._panel.quietly():
            self.choice.options = [(NAMES[name], name) for name in self._offered]
            self.choice.index = 0 if self._offered else None
        show(self.choice, len(self._offered) > 1)
        self._draw()

    def _draw(self) -> None:
        solution, lines = self._solution, self._offered.get(self.choice.value, [])
        lines = [line for line in lines if not (isinstance(line, WorkedStep) and line.drawn)]
        at = next((at for at, line in enumerate(lines) if isinstance(line, Picture)), -1)
        show(self.chart, at >= 0)
        if at >= 0 and isinstance(picture := lines[at], Picture):
            draw_picture(picture, self.chart)
        else:
            self.chart.clear()
        shown = list(map(_html, lines))
        if solution and not solution.is_exact:
            shown = [f'<p class="sl-note sl-warn">{TOO_LARGE}</p>']
        elif solution and solution.answer is not None and isinstance(last := lines[-1], WorkedStep):
            also = percent_after(solution.answer) if solution.question.ask == "chance" and last.sum[-1] != "%" else ""
            shown[-1] = _html(last._replace(sum=last.sum + also), "sl-worked sl-result")
        self.opening.value, self.words.value = "".join(shown[: at + 1]), "".join(shown[at + 1 :])


def _html(line: Line, classes: str = "sl-worked") -> str:
    """For a picture, just its caption."""
    if isinstance(line, WorkedStep):
        figures = escape(line.sum).replace(", ", ",&nbsp;").replace("= ", "=&nbsp;").replace("≈ ", "≈&nbsp;")
        if line.sum.count(" + ") > 1:  # A long sum breaks between its terms.
            figures = figures.replace(" × ", "&nbsp;×&nbsp;")
        return f'<p class="{classes}"><span>{escape(line.opening)}</span> <b>{figures}</b></p>'
    caption = f'<p class="sl-muted">{escape(line.caption)}</p>'
    if not isinstance(line, WorkedTable):
        return caption
    rows = "".join(f"<tr>{''.join(map(_cell, row))}</tr>" for row in line.rows)
    frame = 'class="sl-scroll" tabindex="0" role="group" aria-label="The table of the working"'
    return f"{caption}<div {frame}><table>{rows}</table></div>"


def _cell(cell: WorkedCell) -> str:
    if cell.look == "heading" and cell.text:
        return f"<th>{escape(cell.text)}</th>"
    return f'<td data-look="{cell.look}">{MARKS.get(cell.look, "")}{escape(cell.text)}</td>'
