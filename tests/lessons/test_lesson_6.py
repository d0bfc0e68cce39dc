from fractions import Fraction
from math import factorial

import pytest

from station.course.worksheet import worksheet
from station.errors import StationError
from station.formats.cells import run_cell
from tests.examples import complaints
from tests.lessons.pages import App, Reading
from tests.widgets.views.test_candy_counts import WORKSHEET
from tests.widgets.views.test_views import press
from widgets import ByHand, CandyCounts, Rates, Table, WorkItOut

SIX = ["red", "orange", "yellow", "green", "blue", "brown"]
FOUR = ["purple", "red", "green", "yellow"]


def first_cell(bag=SIX, small=12, big=60, pile=15):
    return f"bag, small_scoop, big_scoop, big_pile = {bag}, {small}, {big}, {pile}"


def at_most(most, size, colours):
    """The chance that no pile is over `most`, from a coefficient of (1 + x + x²/2! + …) to the power of `colours`."""
    power = [Fraction(1)] + [0] * size
    for _ in range(colours):
        power = [sum(Fraction(power[n - k], factorial(k)) for k in range(min(n, most) + 1)) for n in range(size + 1)]
    return power[size] * factorial(size) / colours**size


def answers(page, step):
    return [question.answer for question in page.find(WorkItOut, step)[0].variant.values()]


@pytest.mark.parametrize(
    ("cell", "bag", "small", "big", "pile", "rare"),
    [(None, SIX, 12, 60, 15, "13,000"), (first_cell(FOUR, 16, 32, 11), FOUR, 16, 32, 11, "190")],
)
def test_every_figure_follows_the_label_and_the_scoops(cell, bag, small, big, pile, rare):
    page, n = Reading(6, cell), len(bag)
    plan, truths = page.lesson.plan, [at_most(big // n, big, n), 1 - at_most(pile - 1, big, n)]
    assert [each.truth for each in plan.predictions] == truths
    assert f"1 scoop in {rare}." in plan.predictions[0].why
    assert list(page["exact"].values()) == [at_most(small // n, small, n), *truths]
    assert f"That is {n**small:,}. Just {int(at_most(small // n, small, n) * n**small):,}" in page.text("bigger")
    assert f"its {n} colours" in worksheet(plan) and f"scoop {big} candies" in worksheet(plan)
    assert all(f"1 {colour}" in page.text("predict") for colour in bag)
    assert (
        answers(page, "count")
        == [27, 6, Fraction(6, 27)]
        == [len(page["orders"]), len(page["matches"]), Fraction(2, 9)]
    )

    example = page["example"]
    assert list(example) == bag and sum(example.values()) == big
    assert answers(page, "gap") == [big // n, sum(abs(count - big // n) for count in example.values())]
    assert page["total_gap"](example) == answers(page, "gap")[1]
    assert all(f"{count} {colour}" in page.text("gap") for colour, count in example.items())

    (by_hand,) = page.find(ByHand)
    by_hand.finish()
    assert len(by_hand.drawn) == small and set(by_hand.drawn) <= set(bag) and by_hand.game.state.outcome is None
    assert f"{small // n} of each" in page.text("try_it")
    assert page["biggest_pile"](bag * (small // n), None) == f"{small // n} of each"

    (rates,) = page.find(Rates)
    rates.restore([1, 2000])
    assert list(rates.tallies) == [f"Exactly {big // n} of each", f"Some colour has {pile} or more"]
    for name, truth in zip(rates.tallies, truths, strict=True):
        assert rates.rate(name).value == pytest.approx(truth, abs=2 * rates.rate(name).margin)


@pytest.mark.parametrize(
    ("change", "why"),
    [
        ({"bag": [*SIX[:5], "red"]}, "each of them once"),
        ({"bag": SIX[:2]}, "3 to 8 colours"),
        ({"small": 13}, "multiple of 6"),
        ({"big": 6000}, "from 12 to 120"),
        ({"bag": SIX[:3], "big": 6}, "often match"),
        ({"pile": 10}, "at least 12"),
        ({"pile": 30}, "is rare"),
    ],
)
def test_a_set_up_that_would_make_the_words_false_is_refused(change, why):
    with pytest.raises(StationError, match=why):
        Reading(6, first_cell(**change))


def test_the_classs_counts_flow_on_in_the_app():
    app = App(6).predict().turn_to("own_bag")
    assert app.find(Table)[0].game.variant.bag["blue"] == 133
    app.turn_to("real_candy").find(CandyCounts)[0].text = "red 30, blue 10, green 20"
    (term,) = app.turn_to("chi_square").find(WorkItOut)
    assert [question.answer for question in term.variant.values()] == [5]
    term.show_me()
    assert "5.00 + 5.00 + 0.00 = 10.00" in app.text()
    assert "χ² = 10.000, df = 2" in app.turn_to("p_value").text()
    assert app.turn_to("own_bag").find(Table)[0].game.variant.bag == {"red": 30, "blue": 10, "green": 20}


def test_the_classs_counts_flow_on_when_the_cells_are_run_again():
    page = Reading(6)
    page["candy"].text = "red 30, blue 10, green 20"
    again = {part.name: part for part in page.parts}
    for step in ("by_code", "chi_square", "own_bag"):
        shown = [value for cell in again[step].cells if cell.is_code for value in run_cell(cell.source, page.names)]
    assert page["total_gap"](page["ours"]) == 20 and sum(page["terms"].values()) == 10
    assert shown[0].game.variant.bag == {"red": 30, "blue": 10, "green": 20}


@pytest.mark.parametrize(("button", "red"), [("Use this choice", 14), ("Use Wicklin's counts", 108)])
def test_unclear_counts_get_a_message_until_they_are_settled(button, red):
    app = App(6).predict().turn_to("own_bag")
    (candy,) = app.turn_to("real_candy").find(CandyCounts)
    candy.box.value = WORKSHEET
    press(candy, "Use these counts")
    for step in ("chi_square", "p_value", "own_bag"):
        assert "First choose which numbers are counts" in app.turn_to(step).text()
        assert "went wrong" not in app.text() and not app.find(Table)
    press(app.turn_to("real_candy").find(CandyCounts)[0], button)
    assert app.turn_to("own_bag").find(Table)[0].game.variant.bag["red"] == red
    assert complaints(app.player) == []


@pytest.mark.parametrize("counts", ["red 5, blue 5", "red 9", "red 0, blue 4, pink 1"])
def test_odd_counts_break_no_later_step(counts):
    app = App(6).predict().turn_to("real_candy")
    app.find(CandyCounts)[0].text = counts
    for _ in app.walk():
        assert "went wrong" not in app.text()
    assert app.step == "own_bag"


def test_the_counts_both_tests_and_the_game_are_saved():
    app, again, results = App(6).predict(), App(6), {}
    app.turn_to("real_candy").find(CandyCounts)[0].text = "red 30, blue 10, green 9, brown 8, yellow 7, orange 6"
    for step, claim in (("real_candy", "mms-2008"), ("p_value", "mms-cleveland")):
        (view,) = app.turn_to(step).find(CandyCounts)
        view.against.value = claim
        view.run(100)
        results[step] = claim, view.result.value
    (played,) = app.turn_to("own_bag").find(Table)
    played.act("start B2")
    again.lesson.resume(app.lesson.saver.code)
    (table,) = again.find(Table)
    assert (table.game.moves, table.game.variant.bag["red"]) == (played.game.moves, 30) and table.game.moves
    for step, result in results.items():
        (view,) = again.turn_to(step).find(CandyCounts)
        assert (view.against.value, view.result.value) == result
