"""A game that shared code has never heard of works by registration alone."""

from fractions import Fraction

import pytest

import station
import widgets.games
from station.design.sharing import pack, unpack
from tests import toy_game
from widgets import Board, Table, Workbench
from widgets.games.canvas import DENSITY


@pytest.fixture
def frog():
    station.games.register(toy_game.ENTRY)
    widgets.games.register("frog", toy_game.VIEWS)
    yield station.load({"game": "frog"})
    del station.games.GAMES["frog"], widgets.games.registry.VIEWS["frog"]


def test_it_is_unknown_until_it_is_registered():
    with pytest.raises(station.VariantError):
        station.load({"game": "frog"})


def test_a_person_plays_a_bot_on_a_table_by_clicking_the_board(frog):
    table = Table(frog, seed=1)
    table.speed.value = min(table.speed.options.values())
    while not table.game.state.outcome:
        target = table.canvas.scene.targets[table.game.cursor % len(table.canvas.scene.targets)]
        table.canvas.click(target.x * DENSITY, target.y * DENSITY)
    assert "home</span>" in table.prompt.value and "Frog 2: leap." in table.story.value
    assert table.notice.text == "" and "<svg" in Board(table.game).picture.value
    reopened = Table(frog)
    reopened.restore(table.record)
    assert reopened.game.state == table.game.state


def test_it_simulates(frog):
    """Each leap wins half the time, so the first frog wins 1/2 + 1/8 + 1/32 + … of the games."""
    results = station.simulate(frog.replace(bank=3), bots="leaper", games=2_000, seed=1)
    first = results.rate("home", seat=0)
    assert results.engine == "readable" and first.low < Fraction(2, 3) < first.high
    assert results.game(5).state.outcome is not None


def test_it_compares_sweeps_and_travels_as_a_file_or_a_link(frog, tmp_path):
    assert station.compare(frog, frog.replace(bank=2), column="turns", games=50, seed=1).difference.high < 0
    assert "bank" in station.sweep(frog, {"bank": [2, 4]}, games=20, seed=1).to_csv()
    frog.replace(bank=4).save(tmp_path / "frog.toml")
    assert station.load(tmp_path / "frog.toml") == unpack(pack(frog.replace(bank=4))) != frog


def test_it_opens_on_the_workbench(frog, monkeypatch):
    monkeypatch.setattr("station.analysis.runners._readable_speed", lambda game: 1)  # So few games are planned.
    bench = Workbench(frog)
    bench.designer.change(bank=2)
    assert bench.results.variant.rules.bank == 2 and bench.notice.text == ""
