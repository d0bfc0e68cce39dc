import re
from fractions import Fraction
from math import comb

import pytest

import station
from station.chance.estimates import Estimate, wilson
from station.course.lessons.claims import in_points
from station.course.worksheet import worksheet
from station.errors import StationError
from tests.examples import within
from tests.lessons.pages import App, Reading, predict, words
from widgets import Chart, Histogram, Stage, Table, WorkItOut
from widgets.course.repeats import Estimates
from widgets.course.study import Study

OTHER = 'import station\nrules = station.load("skittles").replace(players=2, capacity=8)\ngames = 20'


def play(study, games):
    study._rng.seed(1)
    study.games.options, study.games.value = [games], games
    study.run()
    assert not study.notice.text
    return words(study.found)


@pytest.mark.parametrize(
    ("first_cell", "games", "error", "friend", "players", "capacity", "pound"),
    [(None, 50, 0.1, "56% against 46%", 3, 10, 510), (OTHER, 20, 0.158, "55% against 45%", 2, 8, 437)],
    ids=["shipped", "other"],
)
def test_every_figure_follows_the_rules_and_the_length(first_cell, games, error, friend, players, capacity, pound):
    page = Reading(8, first_cell)
    plan, runs = page.lesson.plan, range(games + 1)
    ways = sum(comb(games, a) * comb(games, b) for a in runs for b in runs if 10 * abs(a - b) >= games)
    truth = Fraction(ways, 4**games)
    assert plan.predictions[0].truth == page["big"] == truth
    assert True in page.values["exact"] and f"**{float(truth):.1%}**" in page.text("exact")
    assert f"You play {games} games" in page.text("predict")
    assert f"all {players} seats play {games} games" in page.text("try_it")
    assert page.find(Study, "try_it")[0].games.value == games
    worked = [float(question.answer) for question in page.find(WorkItOut)[0].variant.values()]
    assert worked == pytest.approx([0.25 / games, error, 0.1 / error], rel=0.001)
    assert page["error"] == pytest.approx(error, rel=0.001) and rf"\pm {200 * error:.0f}$" in page.text("count")
    assert f"{games} games each way, sees {friend}" in page.text("explain")
    assert f"÷ {games})" in worksheet(plan) and f"The difference: {error:.3f}" in worksheet(plan, key=True)
    assert f"about {pound} candies" in page.text("a_pound")

    (simulated,) = page.find(Histogram)
    simulated.restore([1, 3000])
    rate = wilson(sum(count for gap, count in simulated.tallies["Gap, in points"].items() if gap >= 10), 3000)
    assert rate.value == pytest.approx(truth, abs=2 * rate.margin)

    played = [variant for study in page.find(Study) for variant, _ in study._plans.values()]
    for variant in [*played, page.lesson.staged().variant, page.find(Table)[0].game.variant]:
        assert (variant.players, variant.rules.capacity) == (players, capacity)
    assert ("purple" in words(*page.find(Stage, "predict"))) == bool(first_cell)


@pytest.mark.parametrize(("change", "games"), [("", 55), ("", 1000), ("", "'50'"), (".replace(players=4)", 50)])
def test_a_set_up_that_would_make_the_words_false_is_refused(change, games):
    with pytest.raises(StationError, match=r"A short run|2 or 3 players"):
        Reading(8, f"import station\nrules = station.load('classic'){change}\ngames = {games}")


def across(chart):
    """The numbers along the foot of a chart, and what its dashed line is called."""
    texts = re.findall(r"<text[^>]*>([^<]*)</text>", chart.svg)
    numbers = texts[: -texts[::-1].index("Gap, in points") - 1]
    return numbers[len(numbers) - numbers[::-1].index("0") - 1 :], [
        text for text in texts if re.match("10 or|mean", text)
    ]


def test_the_two_charts_of_the_gap_share_a_scale_and_a_line():
    page = Reading(8)
    (simulated,), (exact,) = page.find(Histogram), page.find(Chart, "exact")
    for runs in (0, 1, 500):
        simulated.restore([1, runs])
        assert across(exact) == across(simulated.chart)
        assert across(exact)[0][-1] == "40" and across(exact)[1] == ["10 or more"]
    assert "your 500 pairs" in exact.svg


def test_the_verdict_on_bowls_comes_from_the_run_and_goes_to_the_look_back():
    page = Reading(8)
    predict(page.lesson)
    (study,) = page.find(Study, "fewer_bowls")
    assert play(study, 2).count("too close to call") == 2
    play(study, 200)
    assert "With helpers, fewer bowls are harder. With saboteurs, fewer bowls are easier." in page.text("finish")


def test_a_few_games_settle_little_and_every_download_has_a_title():
    page = Reading(8)
    says = {"try_it": "Your gaps so far", "a_pound": "a pound is too close to call"}
    for step in ("try_it", "neutrals", "a_pound", "symmetry", "another_bag"):
        (study,) = page.find(Study, step)
        assert says.get(step, "too close to call") in play(study, 10), step
        (chart,) = within(study, Estimates)
        assert re.search("<text[^>]*>How often", chart.svg), step


def test_the_last_test_of_bowls_follows_the_bag_menu():
    app = App(8).predict().turn_to("another_bag")
    app.lesson.bag_chooser.children[0].value = "skittles"
    (study,) = app.find(Study)
    assert all(variant.bag == station.load("skittles").bag for variant, _ in study._plans.values())


@pytest.mark.parametrize(
    ("hits", "games", "shown"),
    [
        (500, 500, "100.0% (99.2% to 100.0%"),
        (4990, 5000, "99.80% (99.63% to 99.89%"),
        (499, 500, "99.80% (98.88% to 99.96%"),
        (0, 10_000, "0.00% (0.00% to 0.04%"),
        (25, 50, "50.0% (36.6% to 63.4%"),
    ],
)
def test_an_estimate_and_its_interval_have_the_same_decimals(hits, games, shown):
    assert shown in words(Estimates({"Escapes": wilson(hits, games)}))


def test_a_gap_and_its_interval_have_the_same_decimals():
    gap = Estimate(0.021, 0.0003, 0.042, 500)
    test = station.analysis.Comparison("Escaped", gap, gap, gap, False, 0.95, "higher")
    assert [test.format(number) for number in (gap.value, gap.low, gap.high)] == ["+2.10", "+0.03", "+4.20"]
    assert in_points(Estimate(-2.1, -4.2, -0.03, 500)) == "−2.10 points, with 95% interval −4.20 to −0.03"
