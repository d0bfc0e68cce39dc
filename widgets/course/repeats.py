"""The estimates that repeated games have given, side by side."""

from collections.abc import Mapping

from station.chance.estimates import Estimate
from widgets.views.bars import BarChart, rate_bar


class Estimates(BarChart):
    """Estimated chances under their names, each with its interval and n."""

    def __init__(self, rates: Mapping[str, Estimate], title: str = "") -> None:
        super().__init__([rate_bar(str(name), rate) for name, rate in rates.items()], title)
