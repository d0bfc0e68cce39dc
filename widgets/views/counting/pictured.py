"""What the views that count have in common: a chart, with its answer in words beside it."""

from collections.abc import Sequence

import ipywidgets as ipw

from station.drawing.table import DrawnTable
from widgets.frame.charts.chart import Chart
from widgets.frame.panel import styled
from widgets.views.counting.fill_in import FillInView


class PicturedView(FillInView):
    def _begin_with_chart(self, controls: Sequence[ipw.Widget], name: str, width: int = 720) -> None:
        """`name` is that of the downloads."""
        self.summary, self.chart = ipw.HTML(), Chart(name=name, width=width)
        self._set_width(width)
        self._begin(controls, [styled(ipw.Box([self.chart, self.summary]), "sl-pictured")])

    def _set_width(self, width: int) -> None:
        """The words take the rest of the line, or go below if that is too little."""
        self.chart.width, self.chart.layout.max_width = width, f"min(100%, {width}px)"
        self.chart.layout.flex = f"100 1 {min(width, 480)}px"

    def _show_table(self, table: DrawnTable) -> None:
        self.chart.show(table.scene, table.caption, table=table.words)

    def _hide_answer(self) -> None:
        self.summary.value = ""
        self.chart.clear()
