"""The built-in lessons' plans and set-ups, as their notebooks make them."""

from functools import cache

from station.course.catalogue import Catalogue
from station.formats.cells import run_cell
from station.pages import LESSONS

__all__ = ["LESSONS", "plan", "setup"]

BUILT_IN = Catalogue()
plan = BUILT_IN.plan


@cache
def setup(number):
    """The names that a lesson's first two code cells give, such as its `bag` and its `plan`."""
    names = {}
    for cell in [cell for cell in BUILT_IN.lesson(number).parts[0].cells if cell.is_code][:2]:
        run_cell(cell.source, names)
    return names
