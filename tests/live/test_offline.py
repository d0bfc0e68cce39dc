"""Real pages and the real line.js, on a line that drops."""

import pytest

from station.ask.starts import first_questions
from station.course.questions import decimal
from station.course.work import Work
from station.live.hand_ins import add_files
from tests.lessons.pages import words
from tests.live.books import answered, marks
from tests.live.classroom import Classroom, line_node  # noqa: F401
from tests.plans import plan

QUESTION = plan(1).questions("7B")[0]


@pytest.fixture
def room(line_node, tmp_path, lessons):  # noqa: F811
    made = Classroom(line_node, tmp_path, lessons)
    yield made
    made.close()


@pytest.fixture
def ana(room):
    """She is free to go on."""
    room.teacher("set", hold="")
    return room.join("Ana")


def test_a_hold_and_a_pause_last_ten_minutes_offline_and_a_hidden_answer_for_good(room):
    ana = room.join("Ana")
    ana.predict()
    room.teacher("set", paused=True), room.teacher("ask", question=first_questions()["dice"].to_code())
    ana.cut(), room.wait(6), ana.reload(), room.wait(3)
    assert (ana.player.reach, ana.status["paused"], ana.lesson._bag_is_shut) == (0, True, True)
    room.wait(1)
    assert (ana.player.reach, ana.status["paused"], ana.lesson._bag_is_shut) == (1, False, True)
    assert "the total is 7" in words(ana.ask_page) and "16.7%" not in words(ana.ask_page)
    ana.mend(), ana.cut()
    assert (ana.player.reach, ana.status["paused"]) == (0, True)
    ana.mend(), room.teacher("release", answer="asked/1", released=True)
    assert "16.7%" in words(ana.ask_page)


@pytest.mark.parametrize("route", ["resume", "_bring_back", "start_again"])
def test_tries_used_offline_stay_used(room, ana, route):
    ana.predict()
    before = ana.work.to_code()
    ana.cut()
    assert all(ana.answer(0, text) for text in ("0.987", "0.986", "0.985"))
    with ana.lesson.reporting():
        getattr(ana.lesson, route)(*([] if route == "start_again" else [before]))
    assert not ana.answer(0, decimal(QUESTION.answer))
    ana.mend()
    assert marks(room.group)["Ana"]["Q1"] == "saw solution"


@pytest.mark.parametrize(
    ("older", "after"), [("", "It is new."), ("It is", "It is new."), ("Old.", "It is new.\n\nOld.")]
)
def test_an_older_code_rolls_nothing_back(room, ana, older, after):
    ana.predict(), ana.write(older)
    code = ana.work.to_code()
    ana.work.kept["runs"] = [1, 200]
    ana.write("It is new."), ana.paste(code)
    assert marks(room.group)["Ana"]["explanation"] == ana.work.explanation == after
    assert ana.work.kept["runs"] == [1, 200]


@pytest.mark.parametrize(
    ("name", "code", "why"), [("Ben", "7B", "the name Ben"), ("", "7A", "class code 7A"), ("", "7B", "no name")]
)
def test_anothers_code_goes_to_the_teacher_even_if_it_is_pasted_offline(room, ana, name, code, why):
    ana.cut()
    for _ in range(2):
        ana.paste(answered(room.group, code, 0, 1, 2, 3, name=name).to_code())
    assert why in ana.lesson.notice.text and not ana.work.answers
    ana.reload(), ana.mend()
    _, waiting = room.group.roster.everyone.values()
    assert marks(room.group)["Ana"]["mark"] == "0" and "has pasted work" in room.view()
    room.teacher("merge", student=waiting.id, other=ana.id)
    assert marks(room.group)["Ana"]["mark"] == "4" and code in ana.work.answers
    room.teacher("unmerge", student=waiting.id)
    assert marks(room.group)["Ana"]["mark"] == "0" and not ana.work.answers


def test_answers_from_home_under_her_own_name_are_added_and_the_teacher_sees_that(room, ana):
    ana.answer(0, decimal(QUESTION.answer)), ana.paste(ana.work.to_code())
    assert "pasted" not in room.view()
    ana.paste(answered(room.group, "7B", 1, name="ana").to_code())
    assert marks(room.group)["Ana"]["mark"] == "2" and "with pasted answers" in room.view()


def test_undoing_a_merge_gives_back_no_try_that_was_also_her_own(room, ana):
    ana.cut(), ana.answer(0, "0.987")
    add_files(room.group, "file", ana.work.model_copy(update={"name": "Cy"}).to_code())
    cy = room.group.roster.called("Cy")
    room.teacher("merge", student=cy.id, other=ana.id), ana.mend(), room.teacher("unmerge", student=cy.id)
    assert ana.work.tries(QUESTION.name) == room.group.book.students(1)[0].work.tries(QUESTION.name) == ["0.987"]


@pytest.mark.parametrize("then", ["end", "unmerge"])
def test_a_merged_students_device_delivers_late_too(room, ana, then):
    first, other = ana.id, room.join("Ana")
    room.teacher("merge", student=first, other=other.id)
    ana.cut(), ana.write("Offline.")
    room.teacher(then, **{"id": room.id} if then == "end" else {"student": first})
    ana.mend(), room.school.resume(room.id)
    assert marks(room.group)["Ana (2)"]["explanation"] == "Offline."


def test_work_from_edit_in_python_is_added(room, ana):
    ana.answer(0, decimal(QUESTION.answer))
    ana.paste(Work(lesson=1, exercises=[plan(1).exercises[0].name]).to_code())
    assert [marks(room.group)["Ana"][key] for key in ("mark", "Python exercises")] == ["1", "1"]


def test_anothers_work_pasted_between_periods_is_not_added_when_the_class_opens_again(room, ana):
    ana.write("Mine")
    bens = answered(room.group, "7B", 0, 1, name="Ben").to_code()
    room.teacher("end", id=room.id), ana.paste(bens), room.teacher("resume", id=room.id)
    assert (marks(room.group)["Ana"]["mark"], ana.work.answers, ana.work.explanation) == ("0", {}, "Mine")
    assert room.view().count("has pasted work") == 1


@pytest.mark.parametrize("another_class", [False, True])
def test_work_done_offline_is_delivered_after_the_class_has_ended(room, ana, another_class):
    ana.cut(), ana.answer(0, decimal(QUESTION.answer))
    room.teacher("end", id=room.id), room.kill()
    if another_class:
        room.teacher("start", name="7C", lesson=1), room.group.join("Ana", ana.device)
    ana.mend(), ana.write("This is not for 7B."), ana.reload()
    room.school.end()
    assert "Work from 1 student has come in since it ended" in room.view()
    room.school.resume(room.id)
    assert [marks(room.group)["Ana"][key] for key in ("mark", "explanation")] == ["1", ""]


def test_the_teachers_messages_about_a_row_reach_it(room, ana):
    roster = room.group.roster
    room.teacher("rename", student=ana.id, name="Ana Li")
    for sent, kept in (("0", 0), ("", None)):
        room.teacher("score", student=ana.id, lesson="1", score=sent)
        assert roster.score_of(ana.id, 1) == kept
    add_files(room.group, "Pasted", answered(room.group, "7B", 0, name="Li, Anna").to_code())
    filed = roster.called("Li, Anna").id
    room.teacher("apart", student=filed, other=ana.id)
    assert roster[filed].apart == [ana.id]
    room.teacher("remove", student=filed, removed="true")
    room.teacher("erase", student=filed)
    assert [each.name for each in roster.everyone.values()] == ["Ana Li"]
    room.teacher("end", id="another class")
    assert room.group
