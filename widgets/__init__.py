"""The views of Station Lab. Each name is imported on first use, so a page pays only for what it shows."""

from importlib import import_module
from typing import Any

from station import released

_HOMES: dict[str, str] = {
    # public name: the module that defines it
    "Board": "table.board",
    "Table": "table.table",
    "Tour": "table.tour",
    "TourPlayer": "table.tour_player",
    "SharedTables": "live.together",
    "Home": "home",
    "Ask": "ask.page",
    "Source": "frame.source",
    "Rulings": "workbench.rulings",
    "Workbench": "workbench.bench",
    "BagSampler": "views.sampler",
    "BayesBars": "views.bayes",
    "CandyCounts": "views.candy_counts",
    "Chart": "frame.charts",
    "Axis": "frame.axis",
    "Plot": "frame.plot",
    "DistributionChart": "views.distribution_chart",
    "IntervalLadder": "views.ladder",
    "MysteryBag": "views.mystery",
    "ProbabilityTree": "views.tree",
    "SampleSpace": "views.sample_space",
    "TwoWayTable": "views.two_way",
    "VennDiagram": "views.venn_diagram",
    "WorkItOut": "views.work_it_out",
    "NavBar": "frame.navbar",
    "Lesson": "course.lesson",
    "LessonPlayer": "course.player",
    "ByHand": "course.by_hand",
    "Chances": "course.forms",
    "Histogram": "course.histogram",
    "Rates": "course.rates",
    "Stage": "course.stage",
    "WhatIf": "course.what_if",
}

__all__ = list(_HOMES)


def __getattr__(name: str) -> Any:
    if f"widgets.{name}" in released.MOVED:
        return released.submodule(__name__, name)
    if name not in _HOMES:
        raise AttributeError(f"widgets has no {name!r}. (For the ipywidgets library, import ipywidgets.)")
    return getattr(import_module(f"widgets.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return __all__
