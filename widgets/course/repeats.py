"""The estimates that repeated games have given, side by side."""

from collections.abc import Mapping

import ipywidgets as ipw

from station.chance.estimates import Estimate
from widgets.views.bars import bar_chart, rate_line


class Estimates(ipw.HTML):
    """Estimated chances under their names, each with its interval and n. The title is in the download too."""

    def __init__(self, rates: Mapping[str, Estimate], title: str = "") -> None:
        super().__init__(bar_chart([rate_line(name, rate) for name, rate in rates.items()], title))
        self.add_class("sl")  # In a notebook it may be in no panel.
