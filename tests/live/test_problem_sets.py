"""A problem set in a live class."""

import shutil
import sqlite3
from base64 import b64encode
from contextlib import closing
from html import escape
from urllib.parse import quote

import pytest

from station.ask.starts import first_questions
from station.course.setups import fitted
from station.course.work import Work
from station.errors import StationError
from station.live import assigned, messages, news, requests, rows
from station.live.gradebook import ClassGradebook
from station.live.school import School
from station.live.sheets import MOST_CODES
from tests.examples import complaints
from tests.gradebooks import grid
from tests.lessons.pages import App, words
from tests.live import clients
from tests.live.books import SAMPLES, answered, marks, view_of
from tests.problem_sets import MIXED, WORDS
from widgets import SetPage
from widgets.frame.panel import Panel
from widgets.live.assigning import AssignButton

CODE = MIXED.to_code()
JAR = MIXED.plan.questions("7B")[0]


def teach(school, kind, **facts):
    return requests.for_the_teacher(school, messages.FROM_THE_TEACHER.validate_python({"kind": kind, **facts}))


def work_on(the_set=MIXED, code="7B", written="", name="", **tries):
    work = Work(lesson=the_set.number, name=name, code=code, answers={code: tries} if tries else {})
    work.written |= {"q3": written} if written else {}
    return fitted(work, the_set.plan)


def send(group, student, work, number=1, brought=False):
    facts = {"kind": "work", "sender": student.id, "number": number, "text": work.to_json(), "brought": brought}
    return requests.take_work(group, student, messages.FROM_A_PAGE.validate_python(facts))


def format_of(file):
    return file._select("PRAGMA user_version")[0][0]


@pytest.fixture
def ticket(school, group):
    """Ana and Ben have made one slip, and only Ana has put it right. Cy has not begun."""
    ana, ben, _ = (group.join(name, name) for name in ("Ana", "Ben", "Cy"))
    send(group, ana, answered(group, "7B", 0, 1))
    teach(school, "set", hold="simulate")
    teach(school, "assign", link=CODE)
    slip, right = str(JAR.slips[0].value), str(JAR.answer)
    send(group, ana, work_on(q1=[slip, right], q2=["B"], q4=["independent"], q5=["17/61"], written=WORDS))
    send(group, ben, work_on(q1=[slip], q2=["B"], q4=["Fair", "fair"]))
    return group


@pytest.mark.parametrize(
    "given",
    [
        {"link": f" https://example.org/practice.html?set={CODE}&code=7B\n"},
        {"link": f"http://10.0.0.2:8866/voila/render/sets.ipynb?edit={MIXED.to_code(editable=True)}"},
        {"link": "https://mybinder.org/v2/gh/a/b?urlpath=" + quote(f"voila/render/practice.ipynb?set={CODE}", "")},
        {"source": "set.toml", "data": b64encode(MIXED.to_toml().replace("\n", "\r\n").encode("utf-8-sig"))},
    ],
    ids=["the students' link", "the teacher's link", "on Binder", "a file"],
)
def test_a_set_is_set_by_its_link_or_its_file(school, group, given):
    for _ in range(2):
        teach(school, "assign", **given)
    assert news.destination(group) == (f"practice?set={CODE}", "the problems")
    assert (list(group.lessons.assigned), group.settings.left) == ([MIXED.number], 1)


@pytest.mark.parametrize(
    ("given", "why"),
    [
        ({"link": f"https://example.org/practice.html?set={CODE[:-9]}"}, "That link cannot be set. It is cut short"),
        ({"link": "https://example.org/lesson-1.html"}, "holds no problem set"),
        ({"link": MIXED.changed(problems=[]).to_code()}, "no problems yet"),
        ({"source": "work.json", "data": b64encode(Work(lesson=1).to_json().encode())}, "work.json. cannot be set"),
    ],
    ids=["cut short", "a lesson's link", "empty", "saved work"],
)
def test_what_cannot_be_set_changes_nothing(school, group, given, why):
    before = group.settings
    with pytest.raises(StationError, match=why):
        teach(school, "assign", **given)
    assert (group.settings, group.lessons.assigned, format_of(school.file)) == (before, {}, 2)


def test_the_teacher_sees_who_has_answered_how_many_are_right_and_the_slips(school, ticket):
    html = view_of(school)
    view = clients.words(html)
    assert "1 of 3 have finished" in view and "Back to lesson 1" in view and "<img" not in html
    assert f"2 of 3 1 (0 first time) 2 gave {JAR.slips[0].value} . {JAR.slips[0].why}" in view
    assert f"2 of 3 0 2 gave B (It stays {WORDS}) . The jar has changed." in view
    assert "2 of 3 1 (1 first time) 1 gave fair ." in view
    assert "finished ✓ try 2 ✗ wrong written ✓ try 1 ✓ try 1 3/4" in view and "1 of 5 done" in view
    assert f'<td class="words">{escape(WORDS)}</td>' in html and "Explanations" not in view
    got = marks(ticket, MIXED.number)
    assert {name: row["mark"] for name, row in got.items()} == {"Ana": "3", "Ben": "0", "Cy": "0"}
    assert WORDS in got["Ana"].values() and "explanation score" not in got["Ana"]


def test_the_projector_has_no_name_and_no_key_until_it_is_released(school, ticket):
    secrets = [JAR.key, "independent", "17/61", "It goes down"]
    shown = clients.words(view_of(school, "projector"))
    assert "1 of 3 have finished 1 1 right of 2 2 0 right of 2 3 1 written" in shown
    assert not [each for each in [*secrets, "Ana"] if each in shown]
    teach(school, "release", answer="progress", released=True)
    assert all(each in clients.words(view_of(school, "projector")) for each in secrets)

    send(ticket, ticket.roster.called("Cy"), work_on(q2=["B"]))
    teach(school, "set", screen="slip")
    assert "3 of 3 gave the same wrong answer" in clients.words(view_of(school, "projector"))
    teach(school, "release", answer="slip/2", released=True)
    assert "3 of 3 gave B" in clients.words(view_of(school, "projector"))


def test_the_projector_goes_back_to_its_screen_after_a_set_or_a_question(school, group):
    question = first_questions()["dice"].to_code()
    teach(school, "set", screen="prediction/eaten")
    teach(school, "ask", question=question)
    for ticket in ({"link": CODE}, {"ready": "exit-ticket"}):
        teach(school, "assign", **ticket)
    teach(school, "set", screen="slip")
    teach(school, "ask", question=question)
    teach(school, "ask", question="")
    assert group.settings.screen == "slip"
    teach(school, "set", lesson=1)
    assert group.settings.screen == "prediction/eaten"
    teach(school, "set", lesson=2)
    assert group.settings.screen == "join"


def test_the_lesson_keeps_its_hold_and_its_work_meanwhile_and_through_a_restart(school, ticket, lessons):
    teach(school, "assign", ready="exit-ticket")
    before = marks(ticket, MIXED.number)
    school.file.close()
    school = School(school.file.path, lessons)
    with closing(school.file):
        school.open()
        group = school.running
        status = news.status(group, group.roster.called("Ana"))
        assert (status["lesson"], status["hold"], status["title"]) == (1, "simulate", "the problems")
        assert marks(group, MIXED.number) == before and "Set: Exit ticket" in view_of(school)
        teach(school, "set", lesson=1)
        assert (group.settings.hold, news.destination(group)[0]) == ("simulate", "lesson-1")
        assert marks(group)["Ana"]["mark"] == "2"
        teach(school, "set", lesson=MIXED.number)
        teach(school, "set", lesson=2)
        assert (group.settings.hold, group.settings.left) == ("predict", 0)


def test_the_gradebook_has_all_that_the_class_has_worked_on(school, ticket):
    teach(school, "assign", ready="exit-ticket")
    teach(school, "set", lesson=2)
    homework = MIXED.changed(title="Never set")
    teach(
        school, "hand-in", source="ana.json", data=b64encode(work_on(homework, q2=["C"], name="Ana").to_code().encode())
    )
    book = ClassGradebook(ticket)
    assert book.lessons == [1, MIXED.number, homework.number] and grid(book)["Ana"][homework.number] == 1


def test_a_new_version_has_marks_of_its_own(school, ticket):
    edited = MIXED.changed(problems=MIXED.problems[::-1])
    teach(school, "assign", link=edited.to_code())
    assert {row["mark"] for row in marks(ticket, edited.number).values()} == {"0"}
    assert marks(ticket, MIXED.number)["Ana"]["mark"] == "3"
    assert f"({MIXED.version})</option>" in view_of(school) and f"({edited.version})</option>" in view_of(school)


def test_a_students_own_set_is_never_opened_or_stored(school, ticket, monkeypatch):
    ana, own = ticket.roster.called("Ana"), work_on(MIXED.changed(title="Mine"), q2=["C"], name="Ana")
    stored = school.file._select("SELECT * FROM documents")
    monkeypatch.setattr(assigned, "definition_in", None)
    for brought in (False, True):
        with pytest.raises(StationError, match="has not set this"):
            send(ticket, ana, own, 9, brought)
        with pytest.raises(StationError, match="has not set this"):
            school.hear_late(ana.id, "Ana", "late", 1, own, brought)
    assert school.file._select("SELECT * FROM documents") == stored


def test_one_student_cannot_have_a_set_worked_out_for_ever_more_codes(ticket):
    ben = ticket.roster.called("Ben")
    for number in range(MOST_CODES):
        ticket.admit(ben, Work(lesson=MIXED.number, code=f"X{number}"))
    with pytest.raises(StationError, match="too many class codes"):
        send(ticket, ben, Work(lesson=MIXED.number, code="ONE MORE"), 5)
    assert send(ticket, ben, work_on(q5=["17/61"]), 6)[1]


def test_an_absent_students_file_merges_and_unmerges_with_its_written_answer(school, ticket):
    handed = work_on(name="Ana", written=f"{WORDS} And more.", q5=["0.5"])
    (told,) = teach(school, "hand-in", source="ana.json", data=b64encode(handed.to_json().encode()))
    assert f"in “{MIXED.title}”" in told and "/4, class code 7B" in view_of(school)
    ((row, (ana,)),) = rows.doubtful(ticket)
    teach(school, "merge", student=row.id, other=ana.id)
    assert ticket.standing(ana, MIXED.number).work.written == {"q3": f"{WORDS}\n\nAnd more."}
    teach(school, "unmerge", student=row.id)
    assert ticket.standing(ana, MIXED.number).work.written == {"q3": WORDS}


def test_pages_hear_what_is_set(school, group, open_at):
    ana = group.join("Ana", "Ana")
    lesson = App(1).lesson
    open_at(f"http://10.0.0.2/practice.html?set={CODE}")
    page = SetPage()

    def hear():
        for desk in (lesson, page.desk):
            desk.line.hear({"kind": "status", **news.status(group, ana)})

    hear()
    assert "To hand in, check your name" in words(page) and JAR.text in words(page)
    teach(school, "assign", link=CODE)
    hear()
    assert "nothing to hand in" in words(page) and (lesson.held_at, page.desk.held_at) == ("predict", "")


def test_only_a_teacher_with_a_class_has_the_button():
    panel, said = Panel(), []
    button = AssignButton(panel, lambda: CODE)
    panel.arrange(button)
    button.line.send = said.append
    for status, shows in [
        ({"class": "7B"}, False),
        ({"teacher": True}, False),
        ({"teacher": True, "class": "7B"}, True),
    ]:
        button.line.hear({"kind": "status", **status})
        assert (button.layout.display != "none") is shows
    button.button.click()
    button.line.hear({"kind": "unsent"})
    assert "is down" in complaints(panel)[0]
    button.button.click()
    button.line.hear({"kind": "done", "told": []})
    assert said == [{"kind": "assign", "link": CODE}] * 2 and "It is set for 7B" in panel.notice.text


def test_on_a_real_server(server, teacher):
    ana = clients.Pupil(server, "Ana")
    ana.line.send("assign", link=CODE)
    assert ana.line.wait_for("refused")["why"] == "Only the teacher can do that."
    builder = teacher.connect()
    builder.send("assign", link=CODE)
    assert builder.wait_for("done", "refused")["kind"] == "done"
    assert ana.line.wait_for("status")["page"] == f"practice?set={CODE}"
    late = clients.Pupil(server, "Late")
    assert late.url == f"{server.origin}/practice.html?set={CODE}"
    assert late.send_work(work_on(q2=["C"]))["kind"] == "kept"
    status, text = teacher.get("/class/gradebook/csv")
    assert status == 200 and "Late" in text and str(MIXED.number) not in text
    assert teacher.get("/class/gradebook/page/nobody")[0] == 404


def test_a_set_that_is_damaged_in_the_file_comes_back_when_it_is_set_again(school, ticket, lessons):
    school.file.close()
    with closing(sqlite3.connect(school.file.path)) as database, database:
        database.execute("UPDATE documents SET json = replace(json, ?, '') WHERE kind = 'assigned'", [CODE[50:60]])
    school.open()
    assert "whose marks come back when you set it again" in view_of(school)
    teach(school, "assign", link=CODE)
    assert marks(school.running, MIXED.number)["Ana"]["mark"] == "3"


def test_format_3_opens_whole(school):
    shutil.copy(SAMPLES / "classes-3.sqlite", school.file.path)
    school.open()
    group = school.running
    changed, ticket = group.lessons.assigned
    assert (format_of(school.file), group.damage) == (3, [])
    assert (group.settings.lesson, group.settings.left, group.settings.hold) == (ticket, changed, "predict")
    assert {name: row["mark"] for name, row in marks(group, ticket).items()} == {"Ben": "0", "Zoë": "2"}
    assert "The second draw" in marks(group, ticket)["Zoë"].values()
    assert marks(group, changed)["Zoë"]["mark"] == "1" and "grid" not in group.lessons[changed].steps
