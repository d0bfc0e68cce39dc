"""A teacher's changes to a lesson: in the app, on paper and in the marks."""

import pytest

from station import StationError
from station.course.catalogue import Catalogue
from station.course.mine import ChangedLesson
from station.course.mine.changed_lesson import must_stay, steps_in
from station.course.mine.wordings import wordings
from tests.examples import complaints
from tests.lessons.pages import App, words
from tests.plans import LESSONS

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
