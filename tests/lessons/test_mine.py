"""A teacher's changes to a lesson: in the app, on paper and in the marks."""

import json
import re
import subprocess
import sys
from html import escape
from pathlib import Path

import pytest

from station import StationError
from station.course.carried import definition_from
from station.course.catalogue import Catalogue
from station.course.marking import Markbook
from station.course.mine import ChangedLesson
from station.course.mine.wordings import wordings
from station.course.work import Work, read_work
from station.course.worksheet import worksheet
from station.formats.notebook import steps_in
from tests.examples import complaints
from tests.gradebooks import lesson_rows, opened_at
from tests.lessons.pages import App, notebook, words
from tests.plans import LESSONS
from widgets import LessonPlayer, ProbabilityTree
from widgets.lesson.marks_view import Marks
from widgets.lesson.practice import QuestionCard

FILE = Path(__file__).parents[1] / "samples/changed-lesson-1.toml"
LINK, HAND_IN = FILE.with_suffix(".txt").read_text(encoding="utf-8").split()
SAMPLE = ChangedLesson.from_toml(FILE.read_bytes())
ODD = "<img src=x> **b** $x^2$ [a](b) {1, 2} {figure 9} {{ 7*7 }}"
CATALOGUE = Catalogue()


def steps_of(lesson):
    return steps_in(CATALOGUE.lesson(lesson).parts)


def wordings_of(lesson, name):
    step = next(each for each in steps_of(lesson) if each.name == name)
    return wordings(step, steps_of(lesson), CATALOGUE.plan(lesson))


@pytest.fixture
def play(open_at):
    def play(change, first_cell=None, **more):
        open_at(f"https://school.example/lesson-{change.lesson}.html?mine={change.to_code()}")
        return App(change.lesson, first_cell, **more)

    return play


@pytest.mark.parametrize("lesson", LESSONS)
def test_hidden_steps_still_run_and_wait_for_the_predictions(play, lesson):
    """Every passage is reworded too, so each of its places must be filled."""
    steps = steps_of(lesson)
    shown = list(dict.fromkeys(["predict", "finish", steps[-1].name]))
    texts = {
        step.name: {each.key: f"Mine. {each.text}" for each in wordings_of(lesson, step.name) if each.passage}
        for step in steps
    }
    app = play(
        ChangedLesson(lesson=lesson, hidden=[each.name for each in steps if each.name not in shown], words=texts)
    )
    assert list(app.walk()) == list(app.player.views) == ["predict"]
    assert list(app.predict().walk()) == shown
    assert list(app.player.views) == [step.name for step in steps]
    for name, view in app.player.views.items():
        assert complaints(view) == []
        assert (view in app.player._shelf.children) == (name in shown)
        said = [str(piece.content) for piece in view._pieces if isinstance(piece.content, str)]
        assert sum(text.startswith("<p>Mine. ") for text in said) == len(texts[name])
        assert "{figure" not in "".join(said) and "{formula" not in "".join(said) and "\ue000" not in "".join(said)


def plan_of(change):
    return change.listed(CATALOGUE).plan


@pytest.mark.parametrize("lesson", LESSONS)
def test_hiding_a_step_takes_away_just_what_it_asks(lesson):
    own, names = CATALOGUE.plan(lesson), [step.name for step in steps_of(lesson)]
    for step in steps_of(lesson):
        name, listed = step.name, ChangedLesson(lesson=lesson, hidden=[step.name]).listed(CATALOGUE)
        plan = listed.plan
        assert list(listed.steps) == [each for each in names if each != name or name == "finish"]
        assert plan.predictions == ([] if name == "predict" else own.predictions)
        assert plan.out_of == (0 if name == "practise" else own.out_of)
        assert (plan.explain, plan.by_hand) == (own.explain * (name != "explain"), own.by_hand * (name != "try_it"))
        assert [each for each in own.timing if each not in plan.timing] == [
            each for each in own.timing if each[1] == step.title and name != "finish"
        ]
        assert all(listed.step_with(each.view) for each in listed.pooled)


def test_the_samples_open_whole_and_the_hand_in_is_marked_alone():
    assert definition_from(LINK) == definition_from(FILE.read_bytes()) == SAMPLE
    assert ChangedLesson.from_toml(SAMPLE.to_toml()).number == SAMPLE.number == read_work(HAND_IN).lesson
    base = CATALOGUE.lesson(2)
    assert SAMPLE.misfit_news(SAMPLE.plan_under(base), base.parts) == ""
    marks = Marks()
    marks.add("Pasted", f"{HAND_IN} {Work(lesson=2, name='Ana').to_code()}")
    plain, changed = (words(opened_at(marks, lesson)) for lesson in (2, SAMPLE.number))
    assert "Ana 0/3" in plain and "Q3 Mission Explanation" in plain
    assert f"Lesson 2: Fire drill (version {SAMPLE.version}) 1 of 1 handed in" in changed
    assert "Q2 Mission Ana 1/1 7B right Both must happen." in changed
    assert "The truth: 5/9" in changed  # One orange in three: 1 − (2/3)².
    (row,) = lesson_rows(marks.book, SAMPLE.number)
    assert (row["mark"], row["out of"]) == ("1", "1") and not {"explanation", "Python exercises"} & set(row)


def test_the_app_has_the_bag_the_words_and_the_set(play, open_at):
    app = play(SAMPLE)
    assert "Will A1 burn" in app.text() and "Lesson 2: Fire drill" in app.text()
    assert list(app.predict().walk()) == [
        "predict",
        "try_it",
        "simulate",
        "grid",
        "tree",
        "practise",
        "mission",
        "finish",
        "further",
    ]
    assert app.turn_to("tree").player._heading.text == "Branch out" and "One path" not in app.text()
    app.find(ProbabilityTree)[0].show_me()
    assert re.search(r"One path is safe, so: P .*fire.* 2 3 × 2 3 = 5 9", app.text()) and "short cut" not in app.text()
    assert "four equal parts" in app.turn_to("practise").text()
    (card,) = app.find(QuestionCard)
    card.form.submit({"answer": "1/16"})
    assert "Practice: 1 out of 1" in app.turn_to("finish").text()

    (link,) = re.findall(r"https://school.example/lesson-2.html#work=SL4-\w+-END", app.lesson.saver.value)
    open_at(link)
    assert (reopened := App(2)).lesson.plan.number == SAMPLE.number and "Practice: 1 out of 1" in reopened.text()
    open_at("https://school.example/lesson-2.html")
    plain = App(2).lesson
    assert plain._autosave.key != app.lesson._autosave.key
    with pytest.raises(StationError, match=f"version {SAMPLE.version} of lesson 2"):
        plain.resume(link)


def test_with_its_questions_hidden_nothing_is_missing(play):
    app = play(ChangedLesson(lesson=2, hidden=["predict", "explain", "practise"]))
    assert not re.search("Practice|Lock in|truth", app.turn_to("finish").text())
    marks = Marks()
    marks.add("Pasted", app.lesson.saver.code)
    assert words(opened_at(marks, app.lesson.plan.number)).endswith("Name Code Mission (no name) STATION 0 of 4 levels")
    for key in (False, True):
        assert not re.search("Predict|Explain|Practise", worksheet(app.lesson.plan, key=key))


def test_a_figure_follows_the_bag_and_a_teachers_words_stay_text(play):
    (_, first, *_), told = wordings_of(1, "predict"), {"title": ODD, "prediction-eaten": ODD, "story": ODD}
    assert first.text == "A bag holds {figure 1} red and {figure 2} blue candies."
    texts = {"predict": told | {first.key: "Blue: {figure 2}. " + ODD}, "explain": {"explain": ODD}}
    app = play(ChangedLesson(lesson=1, title=ODD, bag={"red": 5, "blue": 3}, words=texts))
    assert f"Blue: 3. {ODD}" in app.text() and f"2. {ODD}" in app.text()
    assert ODD in words(app.predict().turn_to("explain").lesson.sections["explain"])
    marks = Marks()
    marks.add("Pasted", app.lesson.saver.code)
    assert words(opened_at(marks, app.lesson.plan.number)).count(ODD) == 2
    assert worksheet(app.lesson.plan).count(escape(ODD)) == 5


@pytest.mark.parametrize(
    ("lesson", "bag", "why"),
    [
        (2, {"orange": 2, "brown": 2}, "Make them unequal"),
        (2, {"orange": 2, "**x**": 1}, "not a colour"),
        (7, {"red": 1}, "no bag to change"),
        (11, {"orange": 1, "brown": 1}, "one candy in 4"),
    ],
)
def test_a_bag_that_would_make_the_words_false_is_refused(open_at, lesson, bag, why):
    change = ChangedLesson(lesson=lesson, bag=bag)
    open_at(f"lesson-{lesson}.html?mine={change.to_code()}")
    player = LessonPlayer(notebook(lesson))
    assert why in complaints(player)[0] and not player.views
    taken, (problem,) = Markbook().add("Pasted", Work(lesson=change.number, definition=change.to_code()).to_code())
    assert not taken and why in problem


@pytest.mark.parametrize(
    ("code", "why"),
    [
        (SAMPLE.to_code()[:-9], "cut short"),
        (SAMPLE.practice.to_code(), "something else"),
        (ChangedLesson(lesson=3).to_code(), "for lesson 3, and this is lesson 2"),
    ],
)
def test_a_bad_link_does_not_open_the_usual_lesson_instead(open_at, code, why):
    open_at(f"lesson-2.html?mine={code}")
    player = LessonPlayer(notebook(2))
    assert why in complaints(player)[0] and not player.views


def test_a_later_lesson_shifts_nothing_and_says_what_no_longer_fits(open_at):
    later = json.loads(notebook(2).replace("There is a short cut", "A short cut").replace('"kept_out"', '"out"'))
    place = next(at for at, cell in enumerate(later["cells"]) if cell["id"] == "try_it")
    later["cells"].insert(place, {"cell_type": "markdown", "id": "new", "source": "## New"})
    open_at(LINK)
    player = LessonPlayer(json.dumps(later))
    assert [(step.name, step.title) for step in player.steps if step.name in ("new", "tree", "explain")] == [
        ("new", "New"),
        ("tree", "Branch out"),
    ]
    assert 'no step "kept_out" now. Some words that were rewritten in “Count with a tree”' in words(player)


def test_words_for_another_bag_give_way_and_say_so(play):
    app = play(SAMPLE.changed(bag={"orange": 1, "brown": 3}))
    assert "were for a bag of 2 brown and 1 orange" in app.text() and "Will A1 burn" not in app.text()
    assert "three cubes" not in worksheet(app.lesson.plan)


def test_the_command_prints_the_file():
    command = [sys.executable, "-m", "station", "worksheet", FILE, "--code", "7B"]
    sheet = subprocess.run(command, capture_output=True, encoding="utf-8", check=True).stdout
    assert sheet.strip() == worksheet(plan_of(SAMPLE), ["7B"]).strip()
    assert all(text in sheet for text in ("Fire drill", "1 orange and 2 brown", "three cubes", "gold twice"))
    assert "Sam says" not in sheet and "5/9" in worksheet(plan_of(SAMPLE), key=True)
