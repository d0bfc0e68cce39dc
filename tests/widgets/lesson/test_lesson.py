"""The frame that every lesson has: predictions, practice, and work that comes back."""

from html import unescape

import ipywidgets as ipw
import pytest

from station.course.mystery import seal
from station.course.work import Work, WorkError, read_work
from station.formats.resources import NOTEBOOKS
from tests.examples import complaints
from tests.lessons.pages import App, words
from tests.plans import LESSONS
from widgets import ByHand, CandyCounts, MysteryBag, Table
from widgets.frame.host import Host
from widgets.lesson.forms import Form
from widgets.lesson.practice import QuestionCard
from widgets.views.trials.experiment import ExperimentView
from widgets.views.trials.mystery import PARAMETER


def submit(page, fields):
    page.find(Form)[0].submit(fields)


def all_text(page):
    return words(*(part for step in page.player.views.values() for part in step.children))


def test_half_a_prediction_locks_nothing():
    page = App(1)
    submit(page, {"put-back": "Red is more likely", "eaten": "20"})
    assert complaints(page.player) == [
        "Prediction 2: A chance lies between 0 and 1, or 0% and 100%. If you mean 20%, add the % sign."
    ]
    assert not page.lesson.work.begun


def test_a_show_of_hands_is_a_prediction():
    page = App(1)
    submit(page, {"put-back/0": "-3"})
    assert "whole number from 0 to 999" in complaints(page.player)[0]
    submit(page, {"put-back/0": "17", "put-back/1": "9", "eaten/2": "26"})
    assert page.lesson.work.hands == {"put-back": [17, 9, 0], "eaten": [0, 0, 26, 0, 0]}
    assert "17 hands" in page.text()
    assert "← the truth" not in page.text()
    assert "9 hands ← the truth" in page.turn_to("finish").text()


def test_tries_that_cost_nothing_and_a_question_that_closes():
    page = App(1).predict().open_all()
    card = page.find_anywhere(QuestionCard)[0]
    for text in ("", "<b>", "0.9", "0.9"):
        card.form.submit({"answer": text})
    assert page.lesson.work.tries("not_blue") == ["0.9"]
    for fields in ({"pressed": "stuck"}, {"answer": str(card.question.answer)}):
        card.form.submit(fields)
    assert card.question.working in unescape(card.feedback.value)
    assert "1: saw solution" in page.turn_to("finish").text()


def test_everything_comes_back_from_the_code():
    first = App(6).predict().open_all()
    first.find_anywhere(ByHand)[0].finish()
    first.find_anywhere(ByHand)[0].draw()
    first.find_anywhere(CandyCounts)[0].text = "red 30, blue 10"
    first.find_anywhere(Table)[0].act("start B2")
    first.turn_to("explain").find(ipw.Textarea)[0].value = "Chance <i>too</i>"
    card = first.find_anywhere(QuestionCard)[0]
    card.form.submit({"answer": str(card.question.answer)})

    second = App(6)
    second.lesson.resume(first.lesson.saver.code)
    assert second.lesson.work == first.lesson.work
    second.open_all()
    for kind, what in ((ByHand, "tallies"), (ByHand, "drawn"), (CandyCounts, "text")):
        assert getattr(second.find_anywhere(kind)[0], what) == getattr(first.find_anywhere(kind)[0], what)
    assert second.find_anywhere(Table)[0].game.moves == first.find_anywhere(Table)[0].game.moves != []
    assert second.find_anywhere(Table)[0].game.variant.bag == {"red": 30, "blue": 10}
    assert "1 out of 4" in second.turn_to("finish").text()


@pytest.mark.parametrize("number", [each for each in LESSONS if each != 14])  # That one sends whole crews.
def test_simulations_come_back_with_the_same_results(number):
    first = App(number).predict().open_all()
    for repeats in first.find_anywhere(ExperimentView):
        repeats.run(7)
        repeats.reset()
        repeats.run(1)
        repeats.run(100)
    second = App(number)
    second.lesson.resume(first.lesson.saver.code)
    before, after = (
        [(each.runs, each.tallies) for each in page.find_anywhere(ExperimentView)] for page in (first, second)
    )
    assert before == after and before[0][0] == 101


@pytest.mark.parametrize("opened", [False, True])
def test_the_mystery_bag_comes_back_unless_the_link_names_another(monkeypatch, opened):
    first = App(5).predict().open_all()
    (bag,) = first.find_anywhere(MysteryBag)
    bag.use(seal({"pink": 3, "blue": 7}))
    bag.run(20)
    bag.run(1)
    bag.revealed = opened

    def resumed():
        page = App(5)
        page.lesson.resume(first.lesson.saver.code)
        (back,) = page.find_anywhere(MysteryBag)
        return back.code, back.estimates, back.revealed

    assert resumed() == (bag.code, bag.estimates, opened)
    other = seal({"red": 1, "blue": 1})
    monkeypatch.setattr(Host, "query", lambda self, name: other if name == PARAMETER else None)
    assert resumed() == (other, {}, False)


@pytest.mark.parametrize("runs", [[1, 10**9], [1, -1], "many", {"seed": 1}])
def test_damaged_runs_cost_only_themselves(runs):
    page = App(5).predict().open_all()
    work = page.lesson.work.model_copy(update={"kept": {"runs": runs, "mystery": [seal({"red": 2}), 1, 10**9, False]}})
    page.lesson.resume(work.to_json())
    assert all_text(page).count("could not be brought back") == 2
    assert complaints(page.player) == []


def test_refused_or_replaced_work_is_not_lost(monkeypatch):
    monkeypatch.chdir(NOTEBOOKS)
    page = App(1).predict()
    mine = page.lesson.work.model_copy(deep=True)
    with pytest.raises(WorkError, match="from lesson 2, Two candies"):
        page.lesson.resume(Work(lesson=2).to_code())
    assert page.lesson.work == mine
    page.lesson.start_again()
    page.lesson.start_again()
    assert list(page.player.views) == ["predict"]
    next(button for button in page.find(ipw.Button) if button.description == "Undo that").click()
    assert read_work(page.lesson.saver.code) == mine


@pytest.mark.parametrize("number", [6, 7])
def test_damaged_extras_cost_only_themselves_and_text_stays_text(number):
    page = App(number).predict().open_all()
    work = page.lesson.work.model_copy(deep=True)
    work.kept = {"by-hand": [1], "game": "{", "counts": "red 5, blue 5"}
    work.predictions = dict.fromkeys(work.predictions, "<img src=x>")
    page.lesson.resume(work.to_json())
    assert all_text(page).count("could not be brought back") == 2
    assert not any("<img src=x>" in each.value for each in page.find_anywhere(ipw.HTML))
    assert complaints(page.player) == []
