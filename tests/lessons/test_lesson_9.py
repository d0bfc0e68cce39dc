import runpy
from collections import Counter
from dataclasses import replace
from fractions import Fraction

import pytest

from station.course.marking import Markbook, rungs_beaten
from station.course.work import Work, read_work
from station.course.worksheet import worksheet
from station.errors import StationError
from station.formats.resources import NOTEBOOKS
from tests.gradebooks import lesson_rows
from tests.lessons.pages import App, Reading, words
from tests.plans import plan
from widgets import ByHand, Lesson, Rates, SampleSpace, WhatIf, WorkItOut
from widgets.course.climb import Climb
from widgets.course.study import Study
from widgets.lesson.marks_view import Marks

SIX = ["yellow", "red", "green", "blue", "orange", "brown"]
A1, C1 = ["yellow", "red", "green", "orange"], ["red", "blue", "orange", *["brown"] * 4]


def first_cell(bag, a1, c1):
    return f"bag = {bag}\nchambers = {{'A1': {a1}, 'C1': {c1}}}"


@pytest.mark.parametrize(
    ("changed", "bag", "a1", "c1", "falls", "safe", "risky", "enough"),
    [
        (False, SIX, A1, C1, [11, 2], "C1", "A1", 25),
        # A1 needs a green and a blue: 2 × 1 × 1 squares. C1 needs any yellow: 49 − 5 × 5.
        (
            True,
            ["yellow", *SIX],
            ["yellow", "orange", "red"],
            ["green", "blue", *C1[:1], *C1[2:6]],
            [2, 24],
            "A1",
            "C1",
            46,
        ),
    ],
    ids=["shipped", "other"],
)
def test_every_figure_follows_the_bag_and_the_chambers(changed, bag, a1, c1, falls, safe, risky, enough):
    page = Reading(9, first_cell(bag, a1, c1) if changed else None)
    course, held = page.lesson.plan, {"A1": a1, "C1": c1}
    risks = {name: Fraction(count, len(bag) ** 2) for name, count in zip(held, falls, strict=True)}
    assert [each.truth for each in course.predictions] == [safe, 1 - risks[risky]]
    assert [value for value in page.values["count_c1"] if isinstance(value, dict)] == [risks, risks]
    assert [view.exact for view in page.find(SampleSpace)] == list(risks.values())
    assert f"{falls[0]} squares of {len(bag) ** 2}" in page.text("count")
    assert f"{risky} is {max(falls) / min(falls):.1f} times as risky as {safe}" in page.text("count_c1")
    values = [question.answer for question in page.find(WorkItOut)[0].variant.values()]
    assert values == [10 - 40 * risk for risk in risks.values()] == [page["worth"](name, 10) for name in held]
    (what_if,) = page.find(WhatIf)
    for prize, best in [(enough - 1, safe), (enough, risky)]:
        what_if.slider.value = prize
        assert f"{best} is worth more" in words(what_if)

    (by_hand,), (rates,) = page.find(ByHand), page.find(Rates)
    rates.restore([1, 3000])
    for name, candies in held.items():
        by_hand.way.value = f"Step into {name}"
        state = by_hand.game.state
        assert (state.pawns[0].at, state.chambers["B1"]) == (name, ())
        assert Counter(state.chambers[name]) == Counter(candies) and state.bag == Counter(bag)
        for colour in candies:
            assert all(
                f"{candies.count(colour)} {colour}" in text for text in (page.text("predict"), worksheet(course))
            )
        assert f"{risks[name] * len(bag) ** 2} of the {len(bag) ** 2} squares" in worksheet(course, key=True)
        rate = rates.rate(f"{name} collapses")
        assert rate.value == pytest.approx(risks[name], abs=2 * rate.margin)


@pytest.mark.parametrize(
    ("bag", "a1", "says"),
    [
        (SIX * 3, A1, "up to 12"),
        (dict.fromkeys(SIX, 1), A1, "must be a list"),
        (SIX, ["yellow", "green", "orange"], "needs a red and an orange"),
        (SIX[:-1], A1, "the bag has none"),
        (SIX, C1, "one more often"),
        (SIX, SIX, "less than half"),
    ],
)
def test_a_set_up_that_would_make_the_words_false_is_refused(bag, a1, says):
    with pytest.raises(StationError, match=says):
        Reading(9, first_cell(bag, a1, C1))


def test_the_app_follows_its_bag_menu_and_shows_the_starter_bot_but_no_ladder():
    app = App(9).predict().turn_to("another_bag")
    assert "11/36" in app.text()
    app.lesson.bag_chooser.children[0].value = "skittles"
    assert "9/25" in app.text()
    assert list(app.walk())[-1] == "further" and "JupyterLab" in app.text()
    (study,) = app.find(Study)
    study.games.options, study.games.value = [4], 4
    study.run()
    assert "against the loner's rate" in app.text() and not app.lesson.work.exercises


def climb(bot, games):
    course = plan(9)
    view = Climb(bot, Lesson(replace(course, ladder=course.ladder._replace(games=games))))
    view.run()
    return view


def test_the_starter_bot_beats_only_the_first_rung():
    page = Reading(9)
    (view,) = page.find(Climb)
    assert not view.tests and not page.lesson.work.exercises
    view.run()
    assert {rung: test.verdict for rung, test in view.tests.items()} == {"random": "higher", "helper": "lower"}
    assert all(test.paired and test.difference.n == 500 for test in view.tests.values())
    assert [words(view).count(says) for says in ("✓ Beaten", "✗ Not beaten", "Not reached")] == [1, 1, 2]
    assert "Bots beaten: 1 out of 4. Your bot beat random." in page.text("finish")


def test_the_solution_beats_every_rung():
    lesson = Lesson(plan(9))
    Climb(runpy.run_path(NOTEBOOKS / "solutions/lesson-9.py")["my_bot"], lesson).run()
    assert rungs_beaten(read_work(lesson.saver.code), lesson.plan) == ["random", "helper", "loner", "saboteur"]


def test_a_lead_within_the_noise_beats_nothing():
    view = climb(runpy.run_path(NOTEBOOKS / "solutions/lesson-9.py")["my_bot"], 3)
    assert view.tests["random"].difference.value > 0
    assert "Too close to call" in words(view) and not view._lesson.work.exercises


def clumsy(view, rng):
    return view.chambers["<Z9>"]


@pytest.mark.parametrize(
    ("bot", "says"),
    [
        (clumsy, ["raised KeyError", "in clumsy", 'return view.chambers["<Z9>"]']),
        (lambda view, rng: "fly away", ["chose the illegal move", "fly away"]),
        (lambda view, rng: None, ["chose the illegal move", "None"]),
    ],
)
def test_a_bot_that_fails_is_told_why_and_where(bot, says):
    view = climb(bot, 5)
    assert all(part in words(view) for part in [*says, "in this position"])
    assert "bots.py" not in words(view) and not view.tests and not view._lesson.work.exercises


def test_the_teacher_sees_the_rungs_in_a_column_of_their_own():
    work = Work(lesson=9, name="Ana", exercises=["beat random", "beat helper", "beat nobody", "risk_after"])
    book, marks = Markbook(), Marks()
    book.add("Pasted", work.to_code() + Work(lesson=8).to_code())
    (row,) = lesson_rows(book, 9)
    assert (row["Python exercises"], row["bots beaten"]) == ("1", "2")
    assert "bots beaten" not in lesson_rows(book, 8)[0]
    marks.add("Pasted", work.to_code())
    marks.act("lesson/9")
    assert "Python exercises Bots beaten Explanation" in words(marks) and "1/3 2/4" in words(marks)
