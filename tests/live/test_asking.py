"""A question that the teacher puts to everyone: who may put it, whose guess counts, and who sees what."""

import json
from fractions import Fraction

import pytest

from station.ask.conditions import Condition
from station.ask.question import ChanceQuestion
from station.ask.sources import DrawSource
from station.ask.starts import first_questions
from station.errors import StationError
from station.live import news
from station.live.school import School
from tests.live.clients import Pupil, words

SEVEN, TWO_HEADS = (first_questions()[kind].to_code() for kind in ("dice", "coins"))


def test_a_students_first_guess_stands_and_outlives_a_restart(tmp_path, school, group, lessons):
    ana, ben = group.join("Ana", "a"), group.join("Ben", "b")
    group.put_question(SEVEN)
    group.take_guess(ana, 1, "20%")
    group.put_question(SEVEN)  # A second click.
    group.take_guess(ana, 1, "90%")
    with pytest.raises(StationError):
        group.take_guess(ben, 1, "lots")
    group.take_guess(ben, 1, "1/6")
    school.file.close()
    again = School(tmp_path / "classes.sqlite", lessons)
    again.open()
    assert again.running.all_guesses() == [Fraction(1, 5), Fraction(1, 6)]
    again.file.close()


def test_a_guess_is_too_late_after_the_answer_or_the_next_question(group):
    ana = group.join("Ana", "a")
    group.put_question(SEVEN)
    group.release(group.asked_answer, True)
    with pytest.raises(StationError, match="too late"):
        group.take_guess(ana, 1, "1/6")
    group.put_question(TWO_HEADS)
    with pytest.raises(StationError, match="too late"):
        group.take_guess(ana, 1, "1/6")
    assert (group.all_guesses(), news.asked(group, ana, teacher=False)["asked"]["released"]) == ([], False)


@pytest.mark.parametrize(("change", "page"), [({"lesson": 2}, "lesson-2"), ({"at_tables": True}, "together")])
def test_sending_the_class_elsewhere_ends_the_question(group, change, page):
    group.put_question(SEVEN)
    assert news.destination(group)[0] == "ask"
    group.set(**change)
    assert news.destination(group)[0] == page


def test_only_the_teacher_puts_a_question_or_hears_the_guesses(server, teacher):
    ana, ben, own_page = Pupil(server, "Ana"), Pupil(server, "Ben"), teacher.connect()
    for kind, facts in (("ask", {"question": SEVEN}), ("release", {"answer": "asked/1", "released": True})):
        ana.line.send(kind, **facts)
        assert ana.line.wait_for("refused")["why"] == "Only the teacher can do that."
    assert "cannot be put" in teacher.ask("ask", question="rubbish")["why"]

    own_page.send("here", page="ask")
    own_page.send("ask", question=SEVEN)
    assert ben.line.wait_for("status", where=lambda status: "asked" in status)["page"] == "ask"
    ana.line.send("guess", number=1, guess="37%")
    assert ana.line.wait_for("status", where=lambda status: status.get("asked", {}).get("guess"))
    assert own_page.wait_for("status", where=lambda status: status.get("asked", {}).get("guessed"))["asked"]["of"] == 2
    held = teacher.view("projector")
    assert "the total is 7" in words(held) and "1 of 2" in words(held) and "16.7%" not in held

    own_page.send("release", answer="asked/1", released=True)
    heard = ben.line.wait_for("status", where=lambda status: status["asked"]["released"])
    assert "37" not in json.dumps({name: fact for name, fact in heard["asked"].items() if name != "question"})
    assert "16.7%" in teacher.view("projector")
    teacher.ask("ask", question="")
    assert ben.line.wait_for("status", where=lambda status: "asked" not in status)["page"] == "lesson-1"
    assert "the total is 7" not in teacher.view("projector")


def test_the_projector_says_when_the_answer_is_only_simulated(teacher):
    spread = Condition(test="difference", how="at least", number=90)
    question = ChanceQuestion(source=DrawSource(kind="dice", sides=100), draws=12, event=[spread])
    teacher.ask("ask", question=question.to_code())
    teacher.ask("release", answer="asked/1", released=True)
    assert "too large to count. Simulated" in words(teacher.view("projector"))


def test_a_name_in_a_bag_stays_text_on_the_projector(teacher):
    bag = DrawSource(kind="bag", items={"<img>": 1}, name="<script>")
    teacher.ask("ask", question=ChanceQuestion(source=bag, draws=1, event=[Condition(what="<img>")]).to_code())
    shown = teacher.view("projector")
    assert "<img>" in words(shown) and "<img>" not in shown and "<script>" not in shown


def test_only_a_chance_can_be_put(group):
    with pytest.raises(StationError, match="can only guess at a chance"):
        group.put_question(first_questions()["dice"].changed(ask="mean").to_code())
