"""Where all must escape, a seat may escape and yet not win."""

import csv

import pytest

import station
from station.analysis.figures import compared_figures, figures, find_figure, headline_figures
from station.analysis.playtest import seat_gap
from station.analysis.summary import summary

EACH = station.load("cramped")
ALL, GAMES = EACH.replace(win="all"), 30


@pytest.fixture(scope="module")
def points():
    return station.sweep(EACH, {"win": ["each", "all"]}, bots="loner", games=GAMES, seed=1, engine="readable")


def test_every_figure_of_winning_follows_the_winners(points):
    results = points[1].results
    ends = [results.game(number).state for number in range(GAMES)]
    won = [number for number, end in enumerate(ends) if end.winners]
    escapes = sum(end.outcome.count("escaped") for end in ends)
    assert 0 < 3 * len(won) < escapes and results.rate("escaped").value == pytest.approx(escapes / 3 / GAMES)
    assert results.where().tolist() == results.where(seat=1).tolist() == results.where("won").tolist() == won
    assert results.rate().value == results.rate(seat=2).value == len(won) / GAMES and seat_gap(results).value == 0
    assert [int(row["game"]) for row in csv.DictReader(results.to_csv().split("\n")) if row["won"] == "1"] == won
    assert results.to_frame().query("won == 1").game.tolist() == won
    assert f"{len(won) / GAMES:.0%} of games were won" in summary(results) and "won (95%" in str(results)
    assert [(each.title, each.read(results)) for each in headline_figures(ALL)[::2]] == [
        ("Games won", results.rate()),
        ("Players escaped", results.rate("escaped")),
    ]


def test_titles_are_true_of_both_sides_of_a_comparison(points):
    for a, b in ([each.results for each in points], [each.results for each in points[::-1]]):
        rows = {each.title: each.compare(a, b, rows=1) for each in compared_figures(a, b)}
        assert (rows["Players won"].a, rows["Players won"].b) == (a.rate(), b.rate())
        assert (rows["Players escaped"].a, rows["Players escaped"].b) == (a.rate("escaped"), b.rate("escaped"))
        assert station.compare(a, b).what == "Won, all seats"
    assert "won, all seats" in str(points) and [row["measure"] for row in points.rows()].count("won") == 8


def test_escaped_stands_for_wins_only_where_it_is_winning():
    assert [find_figure(each, "Escaped").key for each in (EACH, ALL)] == ["wins", "escaped"]
    assert find_figure(EACH, "wins", ALL).title == "Players won"


def test_a_report_has_only_the_figures_that_its_rules_can_move():
    assert "collapses_by_cards" in figures(station.load("explosions")).keys() - figures(EACH).keys()
    assert not figures(EACH)["bag_emptied"].suits(EACH.replace(removed="to_bag"))


def test_the_causes_of_collapse_add_up_to_the_heat_map():
    results = station.simulate("explosions", games=500, seed=1)
    causes = [each.read(results).value for key, each in figures(results.variant).items() if "collapses" in key]
    assert causes[-1] > 0 and sum(causes) == pytest.approx(sum(results.heat["collapses"].values()) / 500)
