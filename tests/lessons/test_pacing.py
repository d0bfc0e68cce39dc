"""The frame around any lesson: its steps in the app, and its work in a notebook."""

from fractions import Fraction
from pathlib import Path

import ipywidgets as ipw
import pytest

from station.course.exercises import agrees
from station.course.lessons.pairs import plan_for
from station.course.marking import Markbook, mark
from station.course.work import Work, read_work
from station.errors import StationError
from station.formats.cells import run_cell
from station.formats.notebook import read_parts
from tests.lessons.pages import App, Reading, predict, words
from tests.plans import plan
from widgets import Lesson, Rates, SampleSpace
from widgets.frame.markup import markdown
from widgets.lesson.practice import QuestionCard

SAMPLES = Path(__file__).parents[1] / "samples"


def test_steps_open_in_order_and_stay_open():
    app = App(2)
    app.player.go(1)
    assert app.step == "predict" and "Lock in your predictions to go on" in app.text()
    app.predict().player.go(8)
    assert app.step == "predict"
    app.turn_to("tree").player.go(1)
    assert (app.step, app.player.reach) == ("try_it", 6)
    assert "finish" not in app.lesson.sections and "exercises" not in [step.name for step in app.player.steps]


def test_work_comes_back_at_its_step_with_its_views():
    first = App(2).predict().turn_to("grid")
    assert "Group by colour" not in first.text()
    first.find(SampleSpace)[0].show_me()
    assert "Now tick Group by colour" in first.text()
    list(first.walk())
    first.player.go(3)
    second = App(2)
    second.lesson.resume(first.lesson.saver.code)
    assert second.step == "grid" and second.find(SampleSpace)[0].done and second.player.reach == first.player.reach
    second.lesson.start_again()
    assert (second.step, second.player.reach) == ("predict", 0)
    assert not second.predict().turn_to("grid").find(SampleSpace)[0].done


def test_the_python_shows_when_asked_with_its_values():
    app = App(2).predict().turn_to("grid")
    assert "product(" not in app.text()
    app.player.python.click()
    assert "lists the same sample space" in app.text() and "(12, 16, Fraction(3, 4))" in app.text()
    assert "product(" not in app.turn_to("tree").turn_to("grid").text()


def test_another_like_this_is_endless_and_never_marked():
    app = App(2).predict().turn_to("practise")
    card = app.find(QuestionCard)[0]
    marked, before = card.question, app.lesson.work.to_json()
    for _ in range(30):
        last = card.question
        card.another.click()
        assert card.question.text not in (last.text, marked.text) and card.question.name == marked.name
        card.form.submit({"answer": str(card.question.slips[0].value)})
        assert card.question.slips[0].why in words(card)
        card.form.submit({"answer": str(card.question.answer)})
        assert "is right!" in words(card)
    assert app.lesson.work.to_json() == before
    next(each for each in app.find(ipw.Button) if each.description == "Back to question 1").click()
    assert card.question is marked and "is right!" not in words(card)


def test_in_a_notebook_nothing_is_locked_but_the_truth_waits_for_the_predictions():
    page = Reading(2)
    assert page.find(QuestionCard) and "3/4" not in page.text("finish")
    predict(page.lesson)
    assert "3/4" in page.text("finish")


def test_in_a_notebook_kept_work_arrives_after_the_cells_have_run():
    earlier = Reading(2)
    predict(earlier.lesson)
    earlier.find(Rates)[0].run(7)
    earlier.find(SampleSpace)[0].show_me()
    earlier.lesson.passed("fire_in")
    page = Reading(2)
    page.lesson.passed("matching_colours")
    page.lesson._autosave._take_stock({"stored": earlier.lesson.work.to_json()})
    assert page.find(Rates)[0].tallies == earlier.find(Rates)[0].tallies and page.find(SampleSpace)[0].done
    assert page.lesson.work.kept == earlier.lesson.work.kept
    assert "Python exercises: 2 out of 3" in page.text("finish")
    page.find(Rates)[0].run(1)
    assert read_work(page.lesson.saver.code).kept["runs"][1] == 8


def test_running_the_lessons_cell_again_keeps_the_views_on_the_page_working(monkeypatch):
    monkeypatch.setattr("widgets.lesson.lesson.get_ipython", lambda: True)
    monkeypatch.setattr(Lesson, "_in_this_notebook", {})
    page = Reading(2)
    again = Lesson(plan_for(["orange", "brown", "brown"]))
    again.passed("fire_in")
    predict(again)
    assert "Python exercises: 1 out of 3" in page.text("finish") and "5/9" in page.text("finish")


def test_a_guess_of_50_50_is_a_half():
    assert {plan(2).predictions[0].read(guess) for guess in ("50/50", "50 / 50", "50-50")} == {Fraction(1, 2)}


def test_an_error_in_an_exercise_is_raised_with_its_case():
    def fire_in(bag, n):
        return 1 / (n - 3) if n > 1 else Fraction(bag.count("orange"), len(bag))

    lesson = Reading(2).lesson
    with pytest.raises(ZeroDivisionError) as raised:
        lesson.check(fire_in)
    assert raised.value.__notes__[0].endswith("'brown'], 3).")
    with pytest.raises(StationError, match="This lesson has: matching_colours"):
        lesson.check(len)


@pytest.mark.parametrize(
    ("given", "wanted", "same"),
    [
        (1 / 3, Fraction(1, 3), True),
        (0.333, Fraction(1, 3), False),
        (True, 1, False),
        ("1/3", Fraction(1, 3), False),
        ([0.5, 1], (Fraction(1, 2), 1), True),
        ([0.5], (Fraction(1, 2), 1), False),
        ({1: 1.0, 2: 0}, {1: Fraction(1)}, True),
        ({1: 1.0, 2: 0.1}, {1: Fraction(1)}, False),
    ],
)
def test_what_counts_as_the_same_answer(given, wanted, same):
    assert agrees(given, wanted) == same


@pytest.mark.parametrize("name", ["work-1.json", "work-1.txt"])
def test_released_work_opens_in_the_app(name):
    app = App(1)
    app.lesson.resume((SAMPLES / name).read_bytes())
    assert app.step == "practise" and app.lesson.work.predictions["put-back"] == "blue"
    assert "You said: Blue is more likely" in app.turn_to("finish").text() and "Practice: 2 out of 4" in app.text()
    assert mark(read_work(app.lesson.saver.code), app.lesson.plan).score == 2


def test_the_step_on_the_screen_makes_no_second_version():
    book = Markbook()
    assert [book.add("", Work(lesson=2, step=step).to_code())[0] for step in ("finish", "tree")] == [1, 0]


def test_a_notebook_is_cut_at_each_heading_outside_a_fence():
    sources = [["# Title\n", "words\n", "## One"], "```\n## not one\n```\n## Two\nmore\n### Small\n## Two"]
    parts = read_parts({"cells": [{"cell_type": "markdown", "source": source} for source in sources]})
    assert [part.title for part in parts] == ["", "One", "Two", "Two"] and len({part.name for part in parts}) == 4
    assert [cell.source for cell in parts[2].cells] == ["more\n### Small"]


def test_a_cell_of_an_unknown_kind_is_not_dropped_in_silence():
    with pytest.raises(StationError, match="damaged at cells: item 1"):
        read_parts({"cells": [{"cell_type": "Code", "source": "x = 1"}]})


def test_a_cell_shows_what_jupyter_would():
    assert list(map(repr, run_cell("print('a')\ndisplay(1)\n'b'", {}))) == ["a", "1", "'b'"]
    assert run_cell("1;", {}) == run_cell("x = 1", {}) == []


@pytest.mark.parametrize(
    "tex", [r"\text{<img src=x>}", r"\href{javascript:1}{x}", r"\text{&#x3c;img}<img", r"\frac{<img"]
)
def test_mathematics_is_never_markup(tex):
    html = markdown(f"${tex}$")
    assert "<img" not in html and "href" not in html
