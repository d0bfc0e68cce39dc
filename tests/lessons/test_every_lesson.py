"""What holds for each lesson, as a notebook and as an app."""

import ast
import re
import runpy
from functools import cache
from pathlib import Path

import nbformat
import pytest

from station.course.work import read_work
from station.formats.cells import run_cell
from station.formats.notebook import read_parts
from station.formats.resources import NOTEBOOKS
from tests.examples import complaints
from tests.lessons.pages import App, Reading, notebook
from tests.plans import LESSONS, plan
from widgets import ByHand, WhatIf
from widgets.frame.markup import markdown
from widgets.frame.panel import Panel
from widgets.lesson.desk import BAGS
from widgets.views.trials.experiment import ExperimentView

pytestmark = pytest.mark.parametrize("number", LESSONS, ids=lambda number: f"lesson{number}")
reading = cache(Reading)


def cells(number):
    return nbformat.read(NOTEBOOKS / f"lesson-{number}.ipynb", 4).cells


def test_it_is_prose_and_short_cells_with_nothing_folded(number):
    code = [cell for cell in cells(number) if cell.cell_type == "code"]
    assert max(len(cell.source.splitlines()) for cell in code) <= 20
    assert not any(re.search(r"\byield\b", cell.source) or "jupyter" in cell.metadata for cell in code)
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
        if not prediction.choices and prediction.truth not in (1, None):
            assert not any(part.strip("()") in app.text() for part in prediction.key.split())
    assert app.predict().player.reach == 1


def test_every_step_works_in_the_app(number):
    app = App(number).predict()
    for step in app.walk():
        for bag in BAGS[::-1] if app.player.steps[app.player.at].uses("lesson.variant") else BAGS[:1]:
            app.lesson.bag_chooser.children[0].value = bag
            for view in app.find(Panel):
                if view.has_trait("done") and not view.done:
                    view.show_me()
                    assert view.filled in app.lesson.work.kept.values(), step
            for repeats in app.find(ExperimentView):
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
