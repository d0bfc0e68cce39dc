"""Simulation and statistics. This package knows the games by the protocol only."""

from station.analysis.chances import move_chances, winning_chances
from station.analysis.comparison import Comparison, compare
from station.analysis.results import Results
from station.analysis.simulation import simulate, stream
from station.analysis.sweeping import Sweep, sweep
from station.chance.estimates import Estimate, wilson
from station.kernel.cache import kernel_ready, start_compiling

__all__ = [
    "Comparison",
    "Estimate",
    "Results",
    "Sweep",
    "compare",
    "kernel_ready",
    "move_chances",
    "simulate",
    "start_compiling",
    "stream",
    "sweep",
    "wilson",
    "winning_chances",
]
