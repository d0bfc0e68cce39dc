"""Work says what it answered. When a lesson's first cell changes, nothing is mixed and nothing is lost."""

import json
from pathlib import Path

import pytest

from station.course.catalogue import Catalogue
from station.course.marking import Markbook, mark, verdict
from station.course.questions import Question
from station.course.setups import fitted, plan_with
from station.course.work import Work, read_work
from station.formats.cells import run_cell
from station.formats.notebook import read_parts
from tests.examples import complaints, within
from tests.gradebooks import guesses, lesson_rows, opened_at
from tests.lessons.pages import App, Reading, notebook, predict, words
from tests.lessons.test_lesson_7 import INNER
from tests.plans import LESSONS, plan
from widgets import ByHand, CandyCounts, Lesson, MysteryBag, WorkItOut
from widgets.lesson.linked_work import LinkedWork
from widgets.lesson.marks_view import Marks
from widgets.lesson.practice import QuestionCard
from widgets.views.counting.fill_in import FillInView
from widgets.views.trials.by_hand import Tallied
from widgets.views.trials.experiment import ExperimentView

SAMPLES = Path(__file__).parents[2] / "samples"
SIX = ["yellow", "red", "green", "blue", "orange", "brown"]
NINE_REDS = 'bag = ["red"] * 9 + ["blue"]'
CHANGED = {
    1: NINE_REDS,
    2: 'bag = ["orange"] * 2 + ["brown"] * 5',
    3: 'bag = ["orange", "orange", "red", "red", "green", "blue", "blue"]',
    4: f"bag, capacity = {dict.fromkeys(SIX, 84)}, 28",
    5: f"bag, small, large = {dict.fromkeys(SIX, 84)}, 12, 36",
    6: f"bag, small_scoop, big_scoop, big_pile = {plan(6).setup['bag']}, 12, 60, 14",
    7: f"sheet, yours, theirs = {INNER!r}, 'd5', ['c3', 'e3']",
    8: "import station\nrules, games = station.load('classic').replace(players=2), 50",
    9: f"bag, chambers = {['yellow', *SIX]}, {plan(9).setup['chambers']}",
    10: 'bag, n = ["yellow", "yellow", "orange", "blue", "brown"], 3',
    11: 'bag = ["orange"] * 2 + ["brown"] * 5 + ["green"]',
    12: 'bag_a, bag_b = ["pink", "pink", "brown"], ["pink"] * 4 + ["brown"] * 6',
    13: "blue = [1, 2, 4]",
    "template": 'bag = ["red"] * 6 + ["blue"] * 4',  # With the same chances as its own, and so the same truths.
}


def views_of(app):
    """Every view of the lesson, by turning to each step. Lesson 6's chi-square is about real candy, and so it stays."""
    app.player.go(0)
    return [
        view for step in app.walk() if step != "chi_square" for view in app.find(Tallied | ExperimentView | FillInView)
    ]


def work_on(views, amount):
    for view in views:
        if isinstance(view, ExperimentView):
            view.run(amount)
        elif isinstance(view, ByHand):
            for _ in range(amount):
                view.finish()
        elif isinstance(view, Tallied):
            for _ in range(amount):
                view.lift()
                view.choose(swap=True)
        elif view.form:
            view.show_me()


def state_of(views):
    """For each view that keeps something: its tallies, or whether it is filled in."""
    return [
        view.done if isinstance(view, FillInView) else done_in(view) for view in views if getattr(view, "form", True)
    ]


def done_in(view):
    """The runs count too, since a few runs may all be set aside, and leave every tally empty."""
    tallies = {name: dict(tally) for name, tally in view.tallies.items() if tally}
    return (view.runs, tallies) if isinstance(view, ExperimentView) and view.runs else tallies


def answer_first(widget):
    card = within(widget, QuestionCard)[0]
    card.form.submit({"answer": card.question.key.split()[0]})


def opened(browser, number, first_cell=None, **options):
    app = App(number, first_cell, **options)
    return app, browser.open(app.lesson)


def test_every_lesson_that_has_a_set_up_is_tried():
    assert {number for number in LESSONS if plan(number).setup} < set(CHANGED)


@pytest.mark.parametrize("number", CHANGED)
def test_work_in_the_app_outlasts_a_change_of_set_up_and_stays_apart(browser, number):
    app, tab = opened(browser, number)
    app.lesson._name.value = "Ana"
    work_on(first := views_of(app.predict()), 3)
    answer_first(app.turn_to("practise").player)
    guesses, truths = app.lesson.work.predictions, [each.key for each in app.lesson.plan.predictions if each.truth]
    tab.sync()
    assert all(state_of(first))

    app, tab = opened(browser, number, CHANGED[number])
    assert (app.step, app.lesson.predicted, app.lesson.work.name) == ("predict", False, "Ana")
    assert "lesson has changed" in app.text()
    second = views_of(app.predict())
    assert not any(state_of(second)) and "lesson has changed" not in app.text()
    work_on(second, 5)
    now, _, earlier = app.turn_to("finish").text().partition("Your predictions for another set-up")
    assert "Practice: 1 out of" in now and complaints(app.player) == []
    assert all(each.key in now for each in app.lesson.plan.predictions if each.truth)
    assert all(truth in earlier for truth in truths) if app.lesson.plan.remake else "truth" not in earlier
    tab.sync()

    for first_cell, views in ((None, first), (CHANGED[number], second)):
        app, tab = opened(browser, number, first_cell)
        assert app.lesson.work.predictions == guesses and state_of(views_of(app)) == state_of(views)
        tab.sync()


def test_running_all_again_in_a_notebook_keeps_each_bags_work_apart(monkeypatch):
    monkeypatch.setattr("widgets.lesson.lesson.get_ipython", lambda: True)
    monkeypatch.setattr(Lesson, "_in_this_notebook", {})
    first = Reading(1)
    predict(first.lesson)
    work_on(first.find(ByHand), 20)

    second = Reading(1, NINE_REDS)
    assert second.lesson is first.lesson and state_of(second.find(ByHand)) == [{}]
    assert "Lock in your predictions, and they will show" in (look_back := second.text("finish"))
    assert "(bag: 4 red and 4 blue)" in look_back and "1/5 (20.0%)" in look_back and "6/7" not in look_back
    work_on(first.find(ByHand), 1)  # A view of the old bag stays on the page until its own cell is run.
    work_on(second.find(ByHand), 2)
    for first_cell, tried in ((None, 21), (NINE_REDS, 2)):
        assert Reading(1, first_cell).find(ByHand)[0].tallies["Put them back"].total() == tried


def test_real_counts_and_the_mystery_bag_stay_whatever_the_set_up(browser):
    app, tab = opened(browser, 6)
    app.predict().turn_to("real_candy").find(CandyCounts)[0].text = "red 30, blue 10"
    tab.sync()
    app, _ = opened(browser, 6, CHANGED[6])
    assert app.predict().turn_to("real_candy").find(CandyCounts)[0].counts.total == 40
    app, tab = opened(browser, 5)
    app.predict().turn_to("mystery").find(MysteryBag)[0].run(20)
    tab.sync()
    assert opened(browser, 5, CHANGED[5])[0].predict().turn_to("mystery").find(MysteryBag)[0].trials == 20


def test_a_view_whose_own_cell_is_changed_starts_afresh_and_comes_back():
    page = Reading(1)

    def kept(replacement, reds):
        by_hand = ByHand({"Draw": page.lesson.staged(replacement=replacement)}, lambda drawn, _: drawn[0], into="A1")
        return [page.lesson.keep("by-hand", by_hand), page.lesson.keep("count", WorkItOut({"Reds": reds}))]

    work_on(first := kept(True, 4), 7)
    second = kept(False, 5)
    assert not any(state_of(second))
    work_on(second[:1], 2)
    second[1]._receive("check", {"w0": "3"}, second[1]._edition)
    assert state_of(kept(True, 4)) == state_of(first)
    back = kept(False, 5)
    assert state_of(back) == state_of(second) and back[1].filled["entries"] == {"w0": "3"}


def test_format_2_entries_for_an_answer_that_is_a_float_still_open():
    lesson = Lesson(plan(1))
    filled = {"task": "67e9ed44", "entries": {"w0": "1.41"}, "passed": 1, "done": True}
    lesson.resume(json.dumps({"format": 2, "lesson": 1, "name": "Ana", "kept": {"root": filled}}))
    root = Question(text="The square root of 2", answer=2**0.5, kind="number", hint="", working="")
    assert lesson.keep("root", WorkItOut({"Root": root})).done


def test_cleared_runs_of_another_bag_do_not_join_this_one(browser):
    app, tab = opened(browser, 1)
    (runs,) = app.predict().turn_to("simulate").find(ExperimentView)
    runs.run(50)
    runs.reset()
    tab.sync()
    app, tab = opened(browser, 1, NINE_REDS)
    tab.bring_back()
    assert "for another set-up (bag: 4 red and 4 blue)" in app.lesson.notice.text
    assert app.predict().turn_to("simulate").find(ExperimentView)[0].runs == 0
    tab.sync()
    assert opened(browser, 1)[0].turn_to("simulate").find(ExperimentView)[0].runs == 50


# The teacher


def with_nine_reds(name):
    app = App(1, NINE_REDS).predict()
    app.lesson._name.value = name
    return app.lesson.saver.code


def test_the_teacher_sees_each_guess_beside_its_own_truth(open_at):
    marks = Marks()
    marks.add("Pasted", with_nine_reds("Ana") + App(1).predict().lesson.saver.code + with_nine_reds("Ben"))
    own, _, other = words(opened_at(marks, 1)).partition(
        "2 students predicted for another set-up (bag: 9 red and 1 blue)"
    )
    assert "1/5 (20.0%)" in own and "6/7" not in own and "6/7 (85.7%)" in other and "1/5 (20.0%)" not in other
    assert len(guesses(marks.book, 1, 1)) == 1
    row = next(row for row in lesson_rows(marks.book, 1) if row["name"] == "Ana")
    assert row["prediction 2"] == ""
    assert (
        row["predictions for another set-up"]
        == "(bag: 9 red and 1 blue) Prediction 1: Blue is more likely; Prediction 2: 42%"
    )

    open_at(f"https://example.org/lesson-1.html#work={with_nine_reds('Ana')}")
    card = words(within(Lesson(plan(1)), LinkedWork)[0])
    assert "With another set-up (bag: 9 red and 1 blue)" in card and "42%" in card and "6/7" not in card


@pytest.mark.parametrize("bag", ["classic", "some/file.toml", {"red": -1}, {"red": 10**9, "blue": 1}, None, {"<b>": 1}])
def test_a_set_up_that_makes_no_lesson_has_no_truth_and_stays_text(bag):
    assert plan_with({"bag": bag}, plan(1)) is None
    marks = Marks()
    marks.add("Pasted", Work(lesson=1, setup={"bag": bag}, predictions={"eaten": "1/2"}).to_json())
    assert "Those guesses are in the workbook" in words(opened_at(marks, 1)) and not complaints(marks)
    assert ("<b>" in words(marks)) == ("<b>" in str(bag))


@pytest.mark.parametrize("number", [each for each in LESSONS if plan(each).remake])
def test_a_set_up_gives_its_plan_again(number):
    names = {}
    for cell in read_parts(notebook(number, CHANGED[number]))[0].cells:
        if cell.is_code and "plan" not in names:
            run_cell(cell.source, names)
    again = plan_with(names["plan"].full_setup, plan(number))
    assert again.full_setup == names["plan"].full_setup != plan(number).full_setup
    assert again.predictions == names["plan"].predictions


def test_the_shipped_set_ups_and_stamps_are_those_that_saved_work_holds():
    """If one of these changed, a class's work would be taken for that of another set-up."""
    saved = json.loads((SAMPLES / "setups-3.json").read_text(encoding="utf-8"))
    for number, text in saved.items():
        app = App(int(number) if number.isdigit() else number)
        app.lesson.resume(json.dumps(text))
        assert app.lesson.work.others == [] and mark(app.lesson.work, app.lesson.plan).score == 1, number
        assert all(state_of(app.turn_to("try_it").find(Tallied))) if number.isdigit() else app.lesson.predicted


def test_the_sample_with_two_set_ups_opens_whole():
    work = read_work((SAMPLES / "work-3.json").read_bytes())
    other = fitted(work, plan_with({"bag": {"red": 9, "blue": 1}}, plan(1)))
    assert (work.predictions["eaten"], other.predictions["eaten"]) == ("50%", "80%")
    assert fitted(other, plan(1)) == work == read_work((SAMPLES / "work-3.txt").read_bytes())
    assert read_work(work.to_json().replace('"red": 4', '"red": "4"')) == work


@pytest.mark.parametrize(
    ("swap", "expected"),
    [
        (("What is the chance of two reds?", "How likely are two reds?"), "right"),
        (("answer=one * one", "answer=one * one * one"), "not yet"),  # A mended key marks the answers afresh.
        (("numbers.between(3, 7)", "numbers.between(13, 17)"), "changed since it was tried"),
    ],
)
def test_a_try_is_marked_only_against_the_question_that_it_answered(browser, tmp_path, swap, expected):
    app, tab = opened(browser, "template")
    answer_first(app.predict().turn_to("practise").player)
    tab.sync()
    (tmp_path / "lesson-101.ipynb").write_text(notebook("template").replace(*swap), encoding="utf-8")
    book = Markbook(Catalogue(tmp_path))
    book.add("Pasted", app.lesson.saver.code)
    book.run(101)
    assert [verdict(each.marked.feedback[0]) for each in book.students(101)] == [expected]

    app, tab = opened(browser, "template", swap=swap)
    assert f"Question 1: {expected}." in app.turn_to("finish").text()
    answer_first(app.turn_to("practise").player)
    assert "Practice: 1 out of 1" in app.turn_to("finish").text()
    tab.sync()
    assert "Question 1: right." in opened(browser, "template")[0].turn_to("finish").text()
