from fractions import Fraction
from itertools import permutations

import pytest

import station
from station.circle.pawn_puzzle import PawnPuzzle
from station.errors import StationError
from tests.lessons.pages import App, Reading
from tests.plans import setup
from widgets import BayesBars, Rates, Stage, Table, WorkItOut
from widgets.course.three_pawns import ThreePawns

PUZZLE, SHEET = setup(7)["puzzle"], setup(7)["sheet"]
# Beside the centre a pawn has room for 3 and no more. Two neighbours there have 1 dot, and the other four have 4.
INNER = """
   . . . .
  . 2 2 2 .
 . 2 1 1 2 .
. 2 4 o 4 2 .
 . 2 4 4 2 .
  . 2 2 2 .
   . . . .
"""


def first_cell(sheet, yours, *theirs):
    return f"sheet, yours, theirs = {sheet!r}, {yours!r}, {list(theirs)}"


@pytest.mark.parametrize(
    ("cell", "pawns", "movers"),
    [
        (None, "b3 e2 e5", "b3 b3 e5 e5 e2 e2"),
        (first_cell(INNER, "d5", "c3", "e3"), "d5 c3 e3", "c3 d5 d5 e3 e3 c3"),
    ],
)
def test_every_figure_follows_the_position(cell, pawns, movers):
    page, (yours, lifted, other), movers = Reading(7, cell), pawns.split(), movers.split()
    assert list(page["mover"].values()) == movers
    assert page.lesson.staged().state.pawns == {yours: 0, lifted: 1, other: 1}
    assert len({page["puzzle"].position(turn).view(0) for turn in range(6)}) == 1
    assert f"on **{yours}**. Your opponent has **{lifted}** and **{other}**" in page.text("predict")
    assert f"Player 1: {yours}." in page.text("predict") and f"Player 1: {yours}." in page.text("try_it")
    assert len(page.find(Stage, "predict")) == 1

    half, third = Fraction(1, 2), Fraction(1, 3)
    assert [each.truth for each in page.lesson.plan.predictions] == [half, third]
    assert [page["keep_blind"], page["keep_teacher"]] == [half, third]
    assert [each.answer for each in page.find(WorkItOut)[0].variant.values()] == [third / 2, third, 2 * third]
    assert all(f"| **{mover}** | | {turn + 1} |" in page.text("count") for turn, mover in enumerate(movers[:-1]))
    for step, table, each in (("blind", "table", (half, half)), ("teacher", "hers", (third, 2 * third))):
        after = [{yours: each[0], other: each[1], lifted: 0}[mover] / 2 for mover in movers]
        (bars,) = page.find(BayesBars, step)
        assert list(page[table]["after"].values()) == [bars.posterior[turn] for turn in range(6)] == after
        assert bars.exact == each[0] and not bars.done
        assert f"{lifted}, and it is stuck" in page.text(step)
    assert f"points at {other}. Your pawn stays at **1/3**, and swapping gives **2/3**" in page.text("teacher")

    (rates,) = page.find(Rates)
    rates.restore([1, 3000])
    for name, truth in zip(rates.tallies, [half, half, third, 2 * third], strict=True):
        assert rates.rate(name).value == pytest.approx(truth, abs=2 * rates.rate(name).margin)

    (by_hand,) = page.find(ThreePawns)
    by_hand.way.value = "Teacher knows"
    for _ in range(10):
        by_hand.lift()
        assert by_hand.lifted in {lifted, other} - {movers[by_hand.turn]}
        by_hand.choose(swap=False)
        assert ("You win" in by_hand.news.value) == (movers[by_hand.turn] == yours)


@pytest.mark.parametrize(
    ("position", "why"),
    [
        ((SHEET, "c3", "e2", "e5"), "Under turn 0, c3 and e5 can"),
        ((INNER.replace("1", "4"), "d5", "c3", "e3"), "Under turn 0, none can"),
        ((INNER.replace("1 1", "1 4"), "d5", "c3", "e3"), "Under turn 1, none can"),
        ((SHEET.replace("2 2 2 3", "2 2 2 4"), "b3", "e2", "e5"), "would be a clue too"),
        ((SHEET.replace("1 1 1", "1 1 ."), "b3", "e2", "e5"), "must not give its turn away"),
        ((SHEET, "d4", "e2", "e5"), "cannot stand on"),
        ((SHEET, "z9", "e2", "e5"), "cannot stand on"),
        ((SHEET, "e2", "e2", "e5"), "two others"),
        ((SHEET, "b3", "e2"), "two others"),
    ],
)
def test_a_position_that_would_make_the_words_false_is_refused(position, why):
    with pytest.raises(StationError, match=why):
        Reading(7, first_cell(*position))


def test_the_shipped_position_is_the_scenarios():
    assert str(PUZZLE.game().state) == str(station.scenario("lesson-7").state)


def test_a_game_leads_to_any_three_places():
    for yours, *theirs in permutations(["b2", "b3", "c2", "c3", "e4"], 3):
        state = PawnPuzzle(SHEET, yours, theirs).game().states[-2]
        assert (state.pawns, state.active) == ({yours: 0} | dict.fromkeys(theirs, 1), 1)


def test_monty_hall_is_named_only_once_the_teachers_table_is_filled_in():
    app = App(7).predict().turn_to("teacher")
    assert "swapping gives" not in app.text()
    app.find(BayesBars)[0].show_me()
    assert "swapping gives" in app.text()


def test_the_bars_follow_the_real_game():
    app = App(7).predict().turn_to("further")
    (table,), (bars,) = app.find(Table), app.find(BayesBars)
    before = set(bars.posterior)
    table.act(table.game.state.legal_moves()[0])
    assert set(bars.posterior) == set(table.game.state.possible) < before
