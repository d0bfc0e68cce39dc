"""The name by which some tests still find a picture of an experiment."""

from widgets.views.trials.experiment import MOST_KEPT, ExperimentView

Repeats = ExperimentView
__all__ = ["MOST_KEPT", "Repeats"]
