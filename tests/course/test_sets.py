import base64
import json
import zlib
from html import unescape
from pathlib import Path
from random import Random

import pytest

from station.ask.answers import AnswerError
from station.ask.solving import Solution
from station.course.marking import Markbook, book, mark
from station.course.merging import merged, topped_up, without
from station.course.packing import COMMON_TEXT
from station.course.questions import STUCK, Numbers
from station.course.sets import AskProblem, ChoiceProblem, ProblemSet, TypedProblem, ask_problem, shipped_sets
from station.course.setups import fitted
from station.course.work import Work, WorkError, read_work, read_work_of
from station.course.worksheet import worksheet
from station.errors import StationError
from tests.gradebooks import lesson_rows

SAMPLES = Path(__file__).parents[1] / "samples"
TOML = (SAMPLES / "set-1.toml").read_text(encoding="utf-8")
SET = ProblemSet.from_toml(TOML)
WORK = read_work((SAMPLES / "work-4.json").read_bytes())
DIE = {"source": {"kind": "dice"}, "event": [{"what": "6"}]}


def packed(data):
    packer = zlib.compressobj(zdict=COMMON_TEXT)
    return base64.urlsafe_b64encode(packer.compress(json.dumps(data).encode()) + packer.flush()).decode()


def verdict(problem, typed):
    question = problem.question_for(Numbers("7B", "q1"))
    try:
        question.admit(typed)
    except AnswerError:
        return "no try"
    return "right" if question.review([typed]).right else "wrong"


def test_the_samples_open_as_one_version():
    sets = [SET, ProblemSet.from_code((SAMPLES / "set-1.txt").read_text().strip()), ProblemSet.from_toml(SET.to_toml())]
    assert {(each.number, each.version, each.title) for each in sets} == {(3445631083677080, "0598", "Zoë’s homework")}


def test_a_class_code_keeps_its_numbers_whatever_slips_are_found(monkeypatch):
    answers = ["1/7", "-8/3", "31/163", "2/7", "5/7", "625/7776"]
    assert [str(each.answer) for each in SET.plan.questions("7b")[:6]] == answers
    near = lambda solution: [type("Found", (), {"value": solution.answer, "why": "Too near."})]  # noqa: E731
    monkeypatch.setattr(ask_problem, "slips_for", near)
    assert [str(each.answer) for each in ProblemSet.from_toml(TOML).plan.questions("7B")[:6]] == answers


def test_no_code_has_the_teachers_numbers_and_each_version_has_its_experiment():
    assert SET.plan.questions("")[0].text.startswith("A jar has 4 lemon sweets and 6 mint")
    for question in SET.plan.questions("8C")[:6]:
        assert Solution(question.experiment).answer == question.answer
    table, typed = SET.plan.questions("8C")[3], SET.plan.questions("8C")[6]
    assert SET.plan.another(table, Random(1), table).tables != table.tables
    assert SET.plan.another(typed, Random(1), typed) is None


@pytest.mark.parametrize("name", ["work-4.json", "work-4.txt"])
def test_work_is_marked_from_the_hand_in_alone(name):
    marks = Markbook()
    assert marks.add("file", (SAMPLES / name).read_bytes()) == (1, [])
    (row,) = lesson_rows(marks, SET.number)
    assert list(row.values()) == [
        *("Zoë", "Zoë’s homework (version 0598)", "7B", "4", "9", "3", "right", "right on try 2"),
        *["not tried"] * 4,
        *("right", "right", "wrong", "Why we multiply.\nAnd when.", ""),
    ]
    assert WORK.filename == "zoë-s-homework-zoë.json"


def test_an_edit_is_another_version_with_the_same_id():
    edited = SET.changed(problems=SET.problems[::-1])
    assert (edited.id, edited.number != SET.number) == (SET.id, True)
    with pytest.raises(WorkError, match='from version 0598 of "Zoë’s homework"'):
        read_work_of(edited.number, WORK.to_code())


def test_only_the_teachers_link_can_be_edited_and_no_answer_shows_in_a_link():
    assert ProblemSet.from_code(SET.to_code(editable=True), editable=True).number == SET.number
    with pytest.raises(StationError, match="the one for students"):
        ProblemSet.from_code(SET.to_code(), editable=True)
    assert "mutually" not in WORK.to_json()
    with pytest.raises(zlib.error):
        zlib.decompress(base64.urlsafe_b64decode(SET.to_code() + "=="))


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"definition": SET.changed(title="Other").to_code()}, "not the ones that it answered"),
        ({"definition": SET.to_code()[:-9]}, "not the ones that it answered"),
        ({"definition": "é"}, "not the ones that it answered"),
        ({"definition": packed(["x" * 300_000])}, "not the ones that it answered"),
        ({"lesson": 1}, "not the ones that it answered"),
        ({"definition": ""}, "does not hold the problems"),
    ],
    ids=range(6),
)
def test_work_that_does_not_match_its_set_is_refused(changes, message):
    marks = Markbook()
    taken, [why] = marks.add("file", json.dumps(json.loads(WORK.to_json()) | changes))
    assert (taken, marks.lessons) == (0, [])
    assert message in why


def test_slow_problems_are_refused_and_the_marker_goes_on(monkeypatch):
    slow = SET.changed(title="Slow")
    marks, work = Markbook(), fitted(WORK.model_copy(update={"lesson": slow.number}), slow.plan)
    with monkeypatch.context() as patch:
        patch.setattr(book, "SECONDS_FOR_ALL", 0)
        taken, [why] = marks.add("Pasted", f"{work.to_code()} {Work(lesson=1).to_code()}")
    assert (taken, marks.lessons, "too long" in why) == (1, [1], True)
    assert marks.add("Pasted", work.to_code()) == (1, [])


@pytest.mark.parametrize("name", shipped_sets())
def test_a_hand_in_with_two_tries_at_each_problem_fits_in_a_link(name):
    plan = shipped_sets()[name].plan
    work = Work(lesson=plan.number, name="Zoë Adeyemi", code="7B")
    for question in plan.questions("7B"):
        work.answers.setdefault("7B", {})[question.name] = ["0.123", question.key[:5]]
    assert len(fitted(work, plan).to_code()) < 1_900


def test_written_answers_from_two_browsers_both_stay():
    blank = fitted(Work(lesson=SET.number), SET.plan)
    one, two = (blank.model_copy(update={"written": {"q10": text}}) for text in ("First.", "Second."))
    joined = topped_up(one, two, SET.plan)
    assert mark(joined, SET.plan).feedback[9].written == "First.\n\nSecond."
    assert without(joined, two).written == one.written
    assert merged(one, one, two).written == two.written
    assert merged(Work(lesson=SET.number), blank, one).definition == SET.to_code()


@pytest.mark.parametrize(
    ("story", "answer", "right", "wrong", "free"),
    [
        ("It costs $2.", "-$0.50", ["-0.5", "−$0.50", "$-.5", "-50c", "lose $0.50", "-1/2"], ["$0.50", "-$50"], ["$"]),
        ("It costs £1.", "-1/12", ["-£0.08", "-8p", "minus 0.083", "a loss of 8.3p"], ["£0.08", "-£0.09"], []),
        ("It costs 20p.", "15", ["15p", "15", "£0.15"], ["£15", "0.15p"], ["0.15"]),
        ("Chance?", "1/6", ["0.17", "16.7%", "1 in 6", "0.17 (2 d.p.)", "0.167 to 3sf"], ["1/5"], ["0.2", "$1"]),
        ("Chance?", "0.167", ["1/6", "0.167"], ["0.168"], []),
        ("Mean?", "2.5", ["5/2", "2,5"], ["2.54"], []),
        ("Name?", "Mutually exclusive", [" mutually  EXCLUSIVE.", "mutually-exclusive"], ["exclusive"], [" ", "?"]),
        ("How many seeds?", "12", ["12 seeds", "about 12 people", "12 tries"], ["13 seeds"], ["12 cakes"]),
        ("How many, of a hundred?", "12", [], [], ["12 hundred"]),
        ("Word?", "certain", ["Certain"], ["1"], []),
    ],
)
def test_typed_answers(story, answer, right, wrong, free):
    problem = TypedProblem(story=story, answer=answer)
    expected = dict.fromkeys(right, "right") | dict.fromkeys(wrong, "wrong") | dict.fromkeys(free, "no try")
    assert {typed: verdict(problem, typed) for typed in expected} == expected


def test_a_standard_deviation_is_right_when_rounded():
    problem = AskProblem(question=DIE | {"event": [{"test": "total"}], "ask": "sd"})
    typed = ["1.7", "1.71", "1.707825127659933", "2", "35/12"]
    assert [verdict(problem, each) for each in typed] == ["right", "right", "right", "no try", "wrong"]


def test_an_expected_count_may_be_the_nearest_whole_number():
    many, few = (AskProblem(question=DIE | {"ask": "how_many", "tries": tries}) for tries in (100, 8))
    assert {verdict(many, each) for each in ("17", "about 17 times", "16.7", "100/6")} == {"right"}
    assert "right" not in [*(verdict(many, each) for each in ("16", "18", "17.1", "-17")), verdict(few, "1")]


@pytest.mark.parametrize(("cost", "prize"), [("£0.50", "£6"), ("0.5", "6"), ("50", "600")])
def test_pence_are_not_pounds(cost, prize):
    payout = {"prizes": [{"when": [{"what": "6"}], "amount": prize}], "cost": cost}
    question = DIE | {"payout": payout, "event": [{"test": "payout"}], "ask": "mean"}
    problem = AskProblem(story="It costs 50p, and a six wins £6. What is the expected profit?", question=question)
    typed = ["50p", "£0.50", "£0.50p", "0.5p", "£0.005", "£50", "5000p"]
    assert [verdict(problem, each) for each in typed] == ["right"] * 3 + ["wrong"] * 4
    assert {verdict(problem, each) for each in ("50", "0.5")} == {"right", "no try"}


def test_the_key_to_a_small_chance_earns_the_mark():
    problem = AskProblem(
        question={"source": {"kind": "cards"}, "draws": 5, "event": [{"test": "same", "what": "suit"}]}
    )
    assert (problem.question_for(Numbers("", "")).key, verdict(problem, "0.20%")) == ("0.20%", "right")


@pytest.mark.parametrize("count", range(2, 7))
def test_guessing_earns_a_choice_one_time_in_as_many_as_there_are(count):
    letters = list("ABCDEF"[:count])
    problems = [ChoiceProblem(story="Which?", choices=list(range(count)), answer=each) for each in letters]
    questions = [each.question_for(Numbers("", "")) for each in problems]
    assert sum(each.review(letters).right for each in questions) == 1
    assert questions[0].review([STUCK, "a"]).right


def test_a_table_is_shown_as_it_was_typed_and_the_sentence_does_not_repeat_it():
    table = {"rows": ["a", "b"], "columns": ["c", "d"], "cells": [["4", "", "10"], ["3", "5", ""], ["", "", ""]]}
    problem = AskProblem(question={"source": {"kind": "table", "table": table}, "event": [{"what": "d"}]})
    question = problem.question_for(Numbers("", ""))
    assert question.tables == [
        (("", "c", "d", "Total"), ("a", "4", "", "10"), ("b", "3", "5", ""), ("Total", "", "", ""))
    ]
    assert "10" not in question.text


MANY = {"source": {"kind": "cards"}, "draws": 20, "event": [{"test": "same", "what": "rank"}, {"what": "heart"}]}
BAG = {"source": {"kind": "bag", "items": {"red": 3, "blue": 7}}, "draws": 3, "event": [{"number": 3, "what": "red"}]}


@pytest.mark.parametrize(
    ("problem", "message"),
    [
        ({"sort": "ask", "question": DIE | {"ask": "distribution"}}, "Ask for its expected value"),
        ({"sort": "ask", "question": MANY}, "too large to count exactly"),
        ({"sort": "ask", "question": BAG, "vary": {"red": {"low": 1, "high": 3}}}, "No other numbers"),
        ({"sort": "ask", "question": BAG, "vary": {"red": {"low": 3, "high": 5}}, "story": "{red} of 10"}, "the total"),
        ({"sort": "ask", "question": BAG, "vary": {"blue": {"low": 3, "high": 5}}, "hint": "7 blue"}, "In the hint"),
        ({"sort": "typed", "story": "?", "answer": " "}, "Type its answer"),
        ({"sort": "typed", "story": "?", "answer": "2", "kind": "chance"}, "The answer: A chance lies"),
        ({"sort": "typed", "story": "?", "answer": "1/3", "slips": [{"answer": "0.33", "why": "No"}]}, "too near"),
        ({"sort": "choice", "story": "?", "choices": ["x", "y"], "answer": "C"}, "from A to B"),
        ({"sort": "choice", "story": "?", "choices": ["x", "x"], "answer": "A"}, "are the same"),
        ({"sort": "written", "story": "x" * 1_501}, "1,500 characters"),
        ({"sort": "written", "story": " "}, "Write the question"),
        ({"sort": "writen"}, 'Did you mean "written"'),
        ({"sort": []}, "no sort of problem"),
    ],
)
def test_a_faulty_problem_is_refused_by_its_number(problem, message):
    with pytest.raises(StationError, match=f"^Problem 2: .*{message}"):
        ProblemSet(title="Set", problems=[SET.problems[0], problem])


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (TOML[: TOML.rindex("[[problems]]")], "cut short"),
        (TOML.replace("format = 1", "format = 2"), "newer Station Lab"),
        ('title = "x"\n' + '[[problems]]\nsort = "written"\nstory = "x"\n' * 21, "up to 20 problems"),
        ('game = "escape"', "not a problem set"),
        ("title = Homework", "straight quotes"),
    ],
    ids=range(5),
)
def test_a_faulty_file_is_refused(text, message):
    with pytest.raises(StationError, match=message):
        ProblemSet.from_toml(text)


def test_a_file_from_windows_is_the_same_version():
    assert ProblemSet.from_toml(TOML.replace("\n", "\r\n").encode("utf-16")).number == SET.number


def test_the_sheet_asks_and_only_the_key_answers():
    sheet, key = (unescape(worksheet(SET.plan, ["7B", "7C"], key=key)) for key in (False, True))
    assert (sheet.count("<article>"), str(SET.number) in sheet + key, "Predict" in sheet + key) == (2, False, False)
    for question in (*SET.plan.questions("7B")[:9], *SET.plan.questions("7C")[:9]):
        assert question.text in sheet
        assert f"Answer: {question.key}" in key
        assert not any(each in sheet for each in (question.key, question.hint, question.working) if each)


def test_the_teachers_words_stay_text_on_paper():
    words = "<i>{{ 7*7 }}"
    problem = ChoiceProblem(story=words, choices=[words, "b"], answer="A", working=words)
    for key in (False, True):
        page = worksheet(ProblemSet(title=words, intro=words, problems=[problem]).plan, key=key)
        assert "<i>" not in page
        assert "&lt;i&gt;{{ 7*7 }}" in page


def test_the_set_in_the_docs_opens():
    page = (SAMPLES.parents[1] / "docs" / "formats.md").read_text(encoding="utf-8")
    example = page.partition("## Problem sets")[2].partition("```toml")[2].partition("```")[0]
    assert [each.key for each in ProblemSet.from_toml(example).plan.questions("")] == ["1/15 (6.7%)", "B (7/6)"]
