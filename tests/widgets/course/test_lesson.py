"""The lesson frame, and every step of the released notebooks, which are made of `@lesson.step` functions."""

import re
from html import unescape

import ipywidgets as ipw
import nbformat
import pytest

from station.course.lessons import FIRST_LESSONS
from station.course.mystery import seal
from station.course.work import Work, WorkError, read_work
from tests.widgets.course.conftest import NOTEBOOKS
from widgets import ByHand, CandyCounts, MysteryBag, Table, WhatIf
from widgets.frame.host import Host
from widgets.frame.panel import Notice
from widgets.lesson.lesson import BAGS
from widgets.lesson.standard_steps import QuestionCard
from widgets.views.trials.mystery import PARAMETER
from widgets.views.trials.repeats import Repeats


def complaints(page):
    return [notice.text for notice in page.find(Notice) if "sl-bad" in notice.value]


@pytest.mark.parametrize("number", FIRST_LESSONS)
def test_nothing_is_made_before_the_predictions(run_lesson, number):
    page = run_lesson(number).open_all()
    assert [name for name, section in page.lesson.sections.items() if section.body.children] == ["predict"]
    cells = nbformat.read(NOTEBOOKS / f"lesson-{number}.ipynb", 4).cells
    prose = "".join(cell.source for cell in cells if cell.cell_type == "markdown")
    for prediction in page.lesson.plan.predictions:
        assert prediction.why not in unescape(page.text()) + prose
        if not prediction.choices and prediction.truth != 1:
            assert not any(part.strip("()") in page.text() + prose for part in prediction.key.split())
    stored = [index for index, cell in enumerate(cells) if cell.get("outputs")]
    assert stored == [len(cells) - 1]
    assert cells[-1].metadata.tags == ["nbval-check-output"]


@pytest.mark.parametrize("number", FIRST_LESSONS)
def test_every_step_works_with_every_bag(run_lesson, number):
    page = run_lesson(number).predict().open_all()
    sections = page.lesson.sections
    assert {"predict", "try_it", "simulate", "explain", "practise", "finish"} <= set(sections)
    for bag in BAGS:
        page.lesson.bag_chooser.children[0].value = bag
        assert all(section.body.children for section in sections.values())
        for repeats in page.find(Repeats):
            repeats.run(20)
            assert repeats.summary.value
        for what_if in page.find(WhatIf):
            what_if.slider.index = len(what_if.slider.options) - 1
        assert complaints(page) == []
        assert not re.search(r"\*\*|\|--|###|`", page.text()), "Some Markdown was not understood."
    for by_hand in page.find(ByHand):
        for way in by_hand.way.options:
            by_hand.way.value = way
            for _ in range(5):
                by_hand.finish()
            assert by_hand.tallies[way].total() == 5
            assert "game over" not in by_hand.tallies[way]


@pytest.mark.parametrize(
    ("number", "section", "classic", "skittles"),
    [
        (1, "settle", "504 candies", "435 candies"),
        (2, "further", "923/3018", "Green and purple"),
        (3, "count", "5/11 (45.5%)", "4/9 (44.4%)"),
        (4, "count", "<strong>14.05</strong>", "<strong>11.77</strong>"),
        (4, "further", "5/486", "16/625"),
        (5, "count", "(1/6)⁴", "(1/5)⁴"),
        (9, "count", "25/36", "16/25"),
    ],
)
def test_what_if_the_bag_were_skittles(run_lesson, number, section, classic, skittles):
    page = run_lesson(number).predict()
    page.lesson.sections[section].unfold()
    assert classic in page.text(section)
    page.lesson.bag_chooser.children[0].value = "skittles"
    assert skittles in page.text(section)
    assert classic not in page.text(section)


@pytest.mark.parametrize("number", [1, 2, 3, 5, 6, 7, 9])
def test_the_simulation_agrees_with_the_truth(run_lesson, number):
    page = run_lesson(number).predict()
    page.lesson.sections["simulate"].unfold()
    (rates,) = page.find(Repeats, "simulate")
    rates._rng.seed(1)
    rates.run(3000)
    truth = float(page.lesson.plan.predictions[1].truth)
    row = {7: 2, 9: 0}.get(number, 1)
    assert (1 - truth if number == 9 else truth) == pytest.approx(
        (rate := rates.rate(list(rates.tallies)[row])).value, abs=2 * rate.margin
    )


def test_half_a_prediction_locks_nothing(run_lesson):
    page = run_lesson(1)
    page.submit({"put-back": "Red is more likely", "eaten": "20"})
    assert complaints(page) == [
        "Prediction 2: A chance lies between 0 and 1, or 0% and 100%. If you mean 20%, add the % sign."
    ]
    assert not page.lesson.work.begun


def test_a_show_of_hands_is_a_prediction(run_lesson):
    page = run_lesson(1)
    page.submit({"put-back/0": "-3"})
    assert "whole number from 0 to 999" in complaints(page)[0]
    page.submit({"put-back/0": "17", "put-back/1": "9", "eaten/2": "26"})
    assert page.lesson.work.hands == {"put-back": [17, 9, 0], "eaten": [0, 0, 26, 0, 0]}
    assert "17 hands" in page.text()
    assert "← the truth" not in page.text()
    assert "9 hands <b>← the truth" in page.open_all().text("finish")


def test_tries_that_cost_nothing_and_a_question_that_closes(run_lesson):
    page = run_lesson(1).predict().open_all()
    card = page.find(QuestionCard)[0]
    for text in ("", "<b>", "0.9", "0.9"):
        card.form.submit({"answer": text})
    assert page.lesson.work.tries("not_blue") == ["0.9"]
    for fields in ({"pressed": "stuck"}, {"answer": str(card.question.answer)}):
        card.form.submit(fields)
    assert card.question.working in unescape(card.feedback.value)
    assert "1: saw solution" in page.text("finish")


def test_everything_comes_back_from_the_code(run_lesson):
    first = run_lesson(6).predict().open_all()
    first.find(ByHand)[0].finish()
    first.find(ByHand)[0].draw()
    first.find(CandyCounts)[0].text = "red 30, blue 10"
    first.find(Table)[0].act("start B2")
    first.find(ipw.Textarea, "explain")[0].value = "Chance <i>too</i>"
    card = first.find(QuestionCard)[0]
    card.form.submit({"answer": str(card.question.answer)})
    assert "χ² = (30 − 20.0)² ÷ 20.0 + (10 − 20.0)² ÷ 20.0 = 10.00" in first.text("chi_square")

    second = run_lesson(6)
    second.lesson.resume(first.lesson.saver.code)
    assert second.lesson.work == first.lesson.work
    for kind, what in ((ByHand, "tallies"), (ByHand, "drawn"), (CandyCounts, "text")):
        assert getattr(second.find(kind)[0], what) == getattr(first.find(kind)[0], what)
    assert second.find(Table)[0].game.moves == first.find(Table)[0].game.moves != []
    assert second.find(Table)[0].game.variant.bag == {"red": 30, "blue": 10}
    assert "1 out of 4" in second.text("finish")


@pytest.mark.parametrize("number", FIRST_LESSONS)
def test_simulations_come_back_with_the_same_results(run_lesson, number):
    first = run_lesson(number).predict().open_all()
    for repeats in first.find(Repeats):
        repeats.run(7)
        repeats.clear()
        repeats.run(1)
        repeats.run(100)
    second = run_lesson(number)
    second.lesson.resume(first.lesson.saver.code)
    before, after = ([(each.runs, each.tallies) for each in page.find(Repeats)] for page in (first, second))
    assert before == after and before[0][0] == 101


@pytest.mark.parametrize("opened", [False, True])
def test_the_mystery_bag_comes_back_unless_the_link_names_another(run_lesson, monkeypatch, opened):
    first = run_lesson(5).predict().open_all()
    (bag,) = first.find(MysteryBag)
    bag.use(seal({"pink": 3, "blue": 7}))
    bag.run(20)
    bag.run(1)
    bag.revealed = opened

    def resumed():
        page = run_lesson(5)
        page.lesson.resume(first.lesson.saver.code)
        (back,) = page.find(MysteryBag)
        return back.code, back.estimates, back.revealed

    assert resumed() == (bag.code, bag.estimates, opened)
    other = seal({"red": 1, "blue": 1})
    monkeypatch.setattr(Host, "query", lambda self, name: other if name == PARAMETER else None)
    assert resumed() == (other, {}, False)


@pytest.mark.parametrize("runs", [[1, 10**9], [1, -1], "many", {"seed": 1}])
def test_damaged_runs_cost_only_themselves(run_lesson, runs):
    page = run_lesson(5).predict().open_all()
    work = page.lesson.work.model_copy(update={"kept": {"runs": runs, "mystery": [seal({"red": 2}), 1, 10**9, False]}})
    page.lesson.resume(work.to_json())
    assert page.text().count("could not be brought back") == 2
    assert complaints(page) == []


def test_refused_or_replaced_work_is_not_lost(run_lesson):
    page = run_lesson(1).predict()
    mine = page.lesson.work.model_copy(deep=True)
    with pytest.raises(WorkError, match="from lesson 2, Two candies"):
        page.lesson.resume(Work(lesson=2).to_code())
    assert page.lesson.work == mine
    page.lesson.start_again()
    page.lesson.start_again()
    assert not page.lesson.sections["try_it"].body.children
    next(button for button in page.find(ipw.Button) if button.description == "Undo that").click()
    assert read_work(page.lesson.saver.code) == mine


@pytest.mark.parametrize("number", [6, 7])
def test_damaged_extras_cost_only_themselves_and_text_stays_text(run_lesson, number):
    page = run_lesson(number).predict().open_all()
    work = page.lesson.work.model_copy(deep=True)
    work.kept = {"by-hand": [1], "game": "{", "counts": "red 5, blue 5"}
    work.predictions = dict.fromkeys(work.predictions, "<img src=x>")
    page.lesson.resume(work.to_json())
    assert page.text().count("could not be brought back") == 2
    assert "<img src=x>" not in page.text()
    assert complaints(page) == []
