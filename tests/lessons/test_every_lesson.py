"""What holds for each lesson, as a notebook and as an app."""

import ast
import re
import runpy
from functools import cache
from pathlib import Path

import nbformat

from station.course.catalogue import plan_of
from station.course.lessons import FIRST_LESSONS
from station.course.work import read_work
from station.course.worksheet import worksheet
from station.formats.cells import run_cell
from station.formats.notebook import read_parts
from station.formats.resources import NOTEBOOKS
from tests.examples import complaints, run_notebook, within
from tests.lessons.pages import App, Reading, notebook, predict
from tests.plans import LESSONS, plan
from widgets import ByHand, Lesson, WhatIf
from widgets.frame.markup import markdown
from widgets.frame.panel import Panel
from widgets.lesson.lesson import BAGS
from widgets.lesson.practice import QuestionCard
from widgets.views.trials.repeats import Repeats

RELEASED = Path(__file__).parents[1] / "released/0.1.0/notebooks"
reading = cache(Reading)


def pytest_generate_tests(metafunc):
    numbers = FIRST_LESSONS if "released" in metafunc.function.__name__ else LESSONS
    metafunc.parametrize("number", numbers, ids=lambda number: f"lesson{number}")


def cells(number):
    return nbformat.read(NOTEBOOKS / f"lesson-{number}.ipynb", 4).cells


def test_it_is_prose_and_short_cells_with_nothing_folded(number):
    code = [cell for cell in cells(number) if cell.cell_type == "code"]
    assert max(len(cell.source.splitlines()) for cell in code) <= 20
    assert not any(re.search(r"lesson\.(step|print)", cell.source) or "jupyter" in cell.metadata for cell in code)
    prose = [markdown(cell.source) for cell in cells(number) if cell.cell_type == "markdown"]
    assert any("<math" in html for html in prose)
    assert not any(re.search(r"\$|\\[a-z]+", html) for html in prose), "Some TeX was not understood."


def test_nbval_compares_every_value(number):
    names = {}
    for cell in cells(number):
        if cell.cell_type == "code":
            views = [hasattr(value, "model_id") for value in run_cell(cell.source, names)]
            assert len(set(views)) <= 1, f"A value beside a view is not compared:\n{cell.source}"
            compared = bool(cell.outputs) and "nbval-check-output" in cell.metadata.get("tags", ())
            assert compared == (False in views), cell.source


def test_no_step_changes_a_name_that_another_made(number):
    """A view calls its functions long after its cell has run, and the app may run one step again."""
    made = {}
    for part in read_parts(notebook(number)):
        for statement in ast.parse(part.code).body:
            nodes = [statement] if isinstance(statement, ast.FunctionDef) else list(ast.walk(statement))
            inner = {id(name) for node in nodes if isinstance(node, ast.comprehension) for name in ast.walk(node)}
            stored = [node for node in nodes if isinstance(getattr(node, "ctx", None), ast.Store)]
            names = [node.id for node in stored if isinstance(node, ast.Name) and id(node) not in inner]
            for name in [statement.name] if isinstance(statement, ast.FunctionDef) else names:
                assert made.setdefault(name, part.name) == part.name, name


def test_the_plan_fills_45_minutes_or_30(number):
    course = plan(number)
    steps = [part.title for part in read_parts(notebook(number))[1:] if "python" not in part.tags]
    assert [what for _, what in course.timing] == steps[: steps.index("Look back and hand in") + 1]
    assert sum(minutes for minutes, _ in course.timing) == 45
    assert sum(minutes for minutes, what in course.timing if what not in course.cut) == 30
    assert course.topic and not {"Predict", "Practise"} & set(course.cut)


def test_the_notebook_as_shipped_has_the_built_in_plan(number):
    own = plan_of(NOTEBOOKS / f"lesson-{number}.ipynb")
    assert worksheet(own, key=True) + worksheet(own) == worksheet(number, key=True) + worksheet(number)


def test_each_exercise_fails_blank_and_wrong_and_passes_its_solution(number):
    page = reading(number)
    right = runpy.run_path(NOTEBOOKS / f"solutions/lesson-{number}.py")
    wrong = runpy.run_path(Path(__file__).with_name("wrong") / f"lesson-{number}.py")
    assert len(page.lesson.plan.exercises) == 3
    for exercise in page.lesson.plan.exercises:
        name = exercise.name
        assert len(exercise.cases) >= 3
        assert repr(page.lesson.check(page[name])).startswith(f"Not yet: {name}(")
        assert re.match(
            rf"✗ {name}\(.*\)\n  yours gives .+\n  the engine gives .+", repr(page.lesson.check(wrong[name]))
        )
        assert name not in page.lesson.work.exercises
        assert page.lesson.check(right[name]).passed
        assert name in read_work(page.lesson.saver.code).exercises


def test_no_answer_shows_before_the_predictions(number):
    app = App(number)
    assert list(app.walk()) == list(app.player.views) == ["predict"]
    app.player.python.click()
    for prediction in app.lesson.plan.predictions:
        assert prediction.why not in app.text()
        if not prediction.choices and prediction.truth != 1:
            assert not any(part.strip("()") in app.text() for part in prediction.key.split())
    assert app.predict().player.reach == 1


def test_every_step_works_in_the_app(number):
    app = App(number).predict()
    for step in app.walk():
        for bag in BAGS[::-1] if "lesson.variant" in app.player.steps[app.player.at].code else BAGS[:1]:
            app.lesson.bag_chooser.children[0].value = bag
            for view in app.find(Panel):
                if view.has_trait("done") and not view.done:
                    view.show_me()
                    assert view.filled in app.lesson.work.kept.values(), step
            for repeats in app.find(Repeats):
                repeats.run(20)
                assert repeats.summary.value
            for what_if in app.find(WhatIf):
                what_if.slider.index = len(what_if.slider.options) - 1
            assert complaints(app.player) == [], step
            assert not re.search(r"\*\*|\|--|###|`|\$|\\[a-z]", app.text()), f"Markdown was not understood in {step}."
        for by_hand in app.find(ByHand):
            for way in by_hand.way.options:
                by_hand.way.value = way
                for _ in range(5):
                    by_hand.finish()
                assert by_hand.tallies[way].total() == 5 and "game over" not in by_hand.tallies[way]
    assert app.player.at == len(app.player.steps) - 1


def state_of(views):
    tallies = [(dict(view.tallies), getattr(view, "runs", 0)) for view in views if hasattr(view, "tallies")]
    return tallies + [view.game.moves for view in views if hasattr(view, "record") and hasattr(view, "game")]


def test_work_from_a_released_notebook_opens_whole(number, monkeypatch):
    monkeypatch.setattr("widgets.lesson.lesson.display", lambda _: None)
    kept, keep = {}, Lesson.keep
    monkeypatch.setattr(
        Lesson,
        "keep",
        lambda self, name, view: kept.setdefault(self, {}).update({name: view}) or keep(self, name, view),
    )
    old = run_notebook(RELEASED / f"lesson-{number}.ipynb")[0]["lesson"]
    predict(old)
    for section in old.sections.values():
        section.unfold()
    for view in kept[old].values():
        if isinstance(view, Repeats):
            view.run(30)
        elif isinstance(view, ByHand):
            view.finish()
    card = within(old.sections["practise"], QuestionCard)[0]
    card.form.submit({"answer": card.question.key.split()[0]})

    app, page = App(number), Reading(number)
    for lesson in (app.lesson, page.lesson):
        lesson.resume(old.saver.code)
    assert set(old.work.opened) <= {step.name for step in app.player.steps}
    assert "Practice: 1 out of" in app.turn_to("finish").text() and "Practice: 1 out of" in page.text("finish")
    list(app.walk())
    for lesson in (app.lesson, page.lesson):
        assert state_of([kept[lesson][name] for name in kept[old]]) == state_of(list(kept[old].values()))
    page.lesson.start_again()
    assert not any(any(view.tallies.values()) for view in kept[page.lesson].values() if hasattr(view, "tallies"))
