"""The tours in notebooks/, run as they are written."""

import re
from pathlib import Path

import nbformat
import pytest

import station
from station.formats.resources import NOTEBOOKS


def load_tour(game):
    names = {}
    for cell in nbformat.read(NOTEBOOKS / f"rules-{game}.ipynb", 4).cells:
        if cell.cell_type == "code":
            exec(cell.source, names)
    return names["tour"]


@pytest.fixture(params=["escape", "circle"], scope="module")
def tour(request):
    return load_tour(request.param)


def test_the_tour_shows_every_rule_that_the_engine_names(tour):
    games = [station.scenario(stop.scenario) for stop in tour.stops]
    shown = set()
    for game in games:
        while game.undone:
            shown |= {event.rule for event in game.redo().events}
    source = (Path(station.__file__).parent / games[0].variant.game / "step.py").read_text(encoding="utf-8")
    named = set(re.findall(r'_(?:tell|end_level)\(\s*"([^"]+)"', source))
    assert len(named) > 10 and named - shown <= {"House rule", "Neutrals"}  # Those two need a variant.


def test_every_task_starts_undone_and_show_me_does_it(tour):
    tasks = [index for index, stop in enumerate(tour.stops) if stop.task]
    assert len(tasks) >= 5
    for index in tasks:
        tour.menu.value = index
        assert tour.verdict.text.startswith("Your turn")
        tour.solve.click()
        assert tour.verdict.text.startswith("That's it")


def test_next_walks_to_the_end_and_back_to_the_start(tour):
    tour.menu.value = 0
    seen = set()
    while not tour.next.disabled:
        tour.next.click()
        seen.add(tour.menu.value)
    assert seen == set(range(1, len(tour.stops)))
    while not tour.back.disabled:
        tour.back.click()
    assert tour.menu.value == 0


def test_a_wrong_try_is_not_praised():
    tour = load_tour("escape")
    tour.menu.value = [stop.scenario for stop in tour.stops].index("escape-ignition")
    tour.table.act("place blue A1")
    assert tour.verdict.text.startswith("Not yet")
    tour.back.click()
    tour.table.act("place blue B2")
    assert tour.verdict.text.startswith("That's it")
