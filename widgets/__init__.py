"""The views of Station Lab. Each name is imported on first use, so a page pays only for what it shows."""

from importlib import import_module
from typing import Any

_HOMES: dict[str, str] = {
    # public name: the module that defines it
    "Board": "widgets.table.board",
    "Table": "widgets.table.table",
    "Tour": "widgets.table.tour",
    "TourPlayer": "widgets.table.tour_player",
    "SharedTables": "widgets.live.together",
    "Home": "widgets.home",
    "Ask": "widgets.ask.page",
    "BeatTheOdds": "widgets.beat.page",
    "SetBuilder": "widgets.sets.builder",
    "Source": "widgets.workbench.source",
    "Rulings": "widgets.workbench.rulings",
    "Workbench": "widgets.workbench.page",
    "BagSampler": "widgets.views.trials.sampler",
    "BayesBars": "widgets.views.counting.bayes",
    "CandyCounts": "widgets.views.candy.candy_counts",
    "Chart": "widgets.frame.charts.chart",
    "Axis": "station.drawing.axis",
    "Plot": "station.drawing.plot",
    "DistributionChart": "widgets.views.trials.distribution_chart",
    "IntervalLadder": "widgets.views.trials.intervals",
    "MysteryBag": "widgets.views.trials.mystery",
    "ProbabilityTree": "widgets.views.counting.tree",
    "SampleSpace": "widgets.views.counting.sample_space",
    "TwoWayTable": "widgets.views.counting.two_way",
    "VennDiagram": "widgets.views.counting.venn_diagram",
    "WorkItOut": "widgets.views.counting.work_it_out",
    "NavBar": "widgets.frame.navbar",
    "Lesson": "widgets.lesson.lesson",
    "LessonPlayer": "widgets.lesson.player",
    "SetPage": "widgets.lesson.set_page",
    "ByHand": "widgets.views.trials.by_hand",
    "Chances": "widgets.views.bars",
    "Histogram": "widgets.views.trials.histogram",
    "Rates": "widgets.views.trials.rates",
    "Stage": "widgets.views.stage",
    "BagPicture": "widgets.views.stills",
    "HandsPicture": "widgets.views.stills",
    "PilesPicture": "widgets.views.stills",
    "WhatIf": "widgets.views.what_if",
}

__all__ = list(_HOMES)


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"widgets has no {name!r}. (For the ipywidgets library, import ipywidgets.)")
    return getattr(import_module(_HOMES[name]), name)


def __dir__() -> list[str]:
    return __all__
