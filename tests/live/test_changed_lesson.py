"""A changed lesson in a live class."""

import pytest

from station.course.mine import ChangedLesson
from station.errors import StationError
from station.live import news
from tests.lessons.pages import App, press
from tests.lessons.test_mine import LINK, ODD, SAMPLE
from tests.live import clients
from tests.live.books import marks, view_of
from tests.live.test_problem_sets import send, teach
from widgets.lesson.practice import QuestionCard
from widgets.live.assigning import AssignButton
from widgets.teacher.notes import LessonNotes


def test_from_the_teachers_page_to_the_marks(school, group, open_at):
    open_at(f"teacher.html?mine={SAMPLE.to_code()}")
    notes, said = LessonNotes(), []
    (button,) = notes._assigning.children
    assert isinstance(button, AssignButton)
    button.line.send = said.append
    button.line.hear({"kind": "status", "teacher": True, "class": "7B"})
    assert notes.copier.link.endswith("code=7B")
    press(notes, "Set it for the class")
    assert teach(school, **said[0]) == []

    ana = group.join("Ana", "Ana")
    status = news.status(group, ana)
    open_at(f"http://room/{status['page'].replace('?', '.html?')}")
    app = App(2)
    app.lesson.line.hear({"kind": "status", **status})
    assert list(app.predict().walk()) == ["predict"]
    teach(school, "set", hold="")
    app.lesson.line.hear({"kind": "status", **news.status(group, ana)})
    app.turn_to("practise").find(QuestionCard)[0].form.submit({"answer": "1/16"})
    send(group, ana, app.lesson.work)
    row, view = marks(group, SAMPLE.number)["Ana"], clients.words(view_of(school))
    assert (row["mark"], row["out of"]) == ("1", "1")
    assert "Branch out" in view and "Keep the first one out" not in view and "Explanations" not in view

    assert group.lessons.name(SAMPLE.number) == "your lesson 2"
    for _ in range(2):
        (told,) = teach(school, "assign", link=SAMPLE.changed(title="Mended").to_code())
        assert "starts this version from the beginning" in told
    assert group.lessons.name(SAMPLE.number) == f"your lesson 2 (version {SAMPLE.version})"
    assert teach(school, **said[0]) == []


def test_a_hold_at_a_hidden_step_still_holds(school, group, open_at):
    teach(school, "set", lesson=2)
    teach(school, "set", hold="kept_out")
    open_at(LINK)
    app = App(2).predict()
    app.lesson.line.hear({"kind": "status", **news.status(group, group.join("Ana", "Ana"))})
    assert list(app.walk())[-1] == "grid" and "Held at step 4" in app.text()


def test_a_false_bag_is_refused_and_a_teachers_words_stay_text(school, group):
    with pytest.raises(StationError, match="some orange, and some not"):
        teach(school, "assign", link=ChangedLesson(lesson=2, bag={"orange": 3}).to_code())
    words = {"predict": {"title": ODD, "prediction-put-back": ODD}, "explain": {"explain": ODD}}
    teach(school, "assign", link=ChangedLesson(lesson=2, title=ODD, words=words).to_code())
    group.join("Ana", "Ana")
    assert ODD in clients.words(view_of(school)) and "<img src=x" not in view_of(school) + view_of(school, "projector")


@pytest.mark.parametrize("hidden", ["predict", "practise", "simulate"])
def test_the_views_do_without_a_hidden_step(school, group, hidden):
    change = ChangedLesson(lesson=2, hidden=[hidden])
    teach(school, "assign", link=change.to_code())
    group.join("Ana", "Ana")
    assert group.settings.hold in group.lesson.steps and hidden not in group.lesson.steps
    assert "Ana" in view_of(school) and view_of(school, "projector") and "Ana" in marks(group, change.number)
