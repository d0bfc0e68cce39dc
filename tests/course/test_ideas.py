"""The gradebook by idea, and the sets that mend an idea or a slip."""

import re
from dataclasses import replace
from fractions import Fraction
from html import unescape

import pytest

from station.ask.gallery import gallery
from station.ask.slips.kinds import KINDS, OTHER_KINDS
from station.course.ideas import IDEAS, SLIP_KINDS
from station.course.marking import Markbook
from station.course.marking.by_idea import ByIdea
from station.course.marking.mending import PROBLEMS, as_problem, mending_set
from station.course.marking.screen.ideas import IdeasTab
from station.course.marking.screen.reports import student_pages
from station.course.mine import ChangedLesson
from station.course.questions import Numbers, Question, Slip, decimal
from station.course.sets import ProblemSet, shipped_sets
from station.course.sets.drafts import SetDraft
from station.course.sets.found_ideas import ideas_in
from station.course.work import Work
from station.errors import StationError
from tests.plans import BUILT_IN, LESSONS, plan

CODES = ["", "7A", "7B", "9C", "11D", "MATHS"]
WRONG = "0.98765"


def typed(value):
    return str(value) if value.denominator < 10**9 else decimal(value, 6)


def slips_of(question):
    """Those that can be typed."""
    return [each for each in question.slips if question.kind == "number" or 0 <= each.value <= 1]


def hand_in(book, name, lesson, how, code="7B"):
    """`how` has a letter for each question: right, late, slip, wrong, help only, or a dash for untried."""
    work = Work(lesson=lesson.number, name=name, code=code, definition=lesson.definition)
    for question, letter in zip(lesson.questions(code), how, strict=False):
        right, slips = typed(question.answer), [typed(each.value) for each in slips_of(question)]
        for text in {"r": [right], "l": [WRONG, right], "s": slips[:1], "w": [WRONG], "h": ["?"], "-": []}[letter]:
            work.add_try(question.name, text)
    assert book.add(name, work.to_json()) == (1, [])
    return next(each.id for each in book.learners() if each.name == name)


def own_set(*ideas, title="Mine"):
    slips = [{"answer": "1/2", "why": "You halved it."}]
    problems = [
        {"sort": "typed", "story": f"Chance {n}?", "answer": f"1/{n + 3}", "idea": idea, "slips": slips}
        for n, idea in enumerate(ideas)
    ]
    return ProblemSet(title=title, problems=problems)


def test_every_built_in_question_and_slip_feeds_an_idea():
    assert {kind for kinds in SLIP_KINDS.values() for kind in kinds} == KINDS.keys() | OTHER_KINDS.keys()
    asked = [question for n in LESSONS for code in CODES for question in plan(n).questions(code)]
    assert {slip.kind for question in asked for slip in question.slips} <= KINDS.keys() | OTHER_KINDS.keys()
    assert {idea for question in asked for idea in question.ideas} == IDEAS.keys()
    asked += [question for each in shipped_sets().values() for question in each.plan.questions("7B")]
    assert [question.text for question in asked if question.sort != "written" and not question.ideas] == []
    assert [each.title for each in gallery() if not ideas_in(each.question)] == []


@pytest.mark.parametrize(
    ("title", "idea"),
    [
        ("A bag of counters", "opposite"),
        ("A coin and a die", "and"),
        ("The total of two dice", "outcomes"),
        ("A heart or a picture card", "overlap"),
        ("Socks in the dark", "replacement"),
        ("A screening test", "conditional"),
        ("Is the game worth it?", "expected"),
        ("A biased coin", "repeats"),
    ],
)
def test_the_idea_of_a_question_from_ask_is_worked_out(title, idea):
    assert ideas_in(next(each for each in gallery() if each.title == title).question)[0] == idea


def test_a_teachers_idea_is_checked_and_outlasts_the_file_and_the_builder():
    mine = own_set("Overlap", "")
    assert [each.ideas for each in mine.plan.questions("")] == [("overlap",), ()]
    assert ProblemSet.from_toml(mine.to_toml()) == SetDraft.of(mine).finished() == mine
    with pytest.raises(StationError, match=r"Problem 1.*overlap"):
        own_set("overlaps")
    with pytest.raises(StationError, match='no idea called "sharing"'):
        Question(text="?", answer=Fraction(1, 2), hint="", working="", ideas="sharing")


@pytest.mark.parametrize(
    ("how", "verdict", "count"),
    [
        ("r", "few", "1 of 1"),
        ("ww-h", "few", "0 of 2"),
        ("hhhh", "none", ""),
        ("rrr", "secure", "3 of 3"),
        ("rrrw", "secure", "3 of 4"),
        ("rrl", "mixed", "2 of 3"),
        ("rrww", "mixed", "2 of 4"),
        ("rls", "weak", "1 of 3"),
    ],
)
def test_a_verdict_needs_three_answers(how, verdict, count):
    book = Markbook()
    row = hand_in(book, "Ana", own_set(*["overlap"] * 4).plan, how)
    evidence = ByIdea(book).evidence(row, "overlap")
    assert (evidence.verdict, evidence.count) == (verdict, count)


def test_a_question_that_two_versions_of_a_set_share_counts_once():
    book = Markbook()
    hand_in(book, "Ana", own_set("overlap", "overlap").plan, "wr")
    row = hand_in(book, "Ana", own_set("overlap", "overlap", title="Mine, again").plan, "rr")
    assert ByIdea(book).evidence(row, "overlap").count == "1 of 2"


def test_a_slip_counts_only_against_the_idea_that_it_shows():
    book, question = Markbook(), plan(1).questions("7B")[0]
    assert (question.ideas, question.slips[0].kind) == (("share", "opposite"), "complement")
    ana, ben = hand_in(book, "Ana", plan(1), "s"), hand_in(book, "Ben", plan(1), "w")
    found = ByIdea(book)
    assert [found.evidence(row, idea).answers for row in (ana, ben) for idea in question.ideas] == [0, 1, 1, 1]


def test_a_changed_lesson_feeds_ideas_and_a_problem_with_no_idea_goes_by_its_set():
    book = Markbook()
    changed = ChangedLesson(lesson=1, practice=own_set("spread"), own_practice=True).listed(BUILT_IN).plan
    hand_in(book, "Ana", changed, "r" * changed.out_of)
    hand_in(book, "Ana", own_set("", "", title="Dice homework").plan, "-s")
    names = [idea.name for idea in ByIdea(book).ideas]
    assert {"Replacement", "Spread"} < set(names) and names[-1] == "Dice homework"


def test_the_weakest_ideas_and_the_commonest_slips_name_their_students():
    book = Markbook()
    mine = own_set(*["overlap"] * 3, *["conditional"] * 3, *["spread"] * 3).plan
    for name, how in {"Ana": "ssswwwwww", "Ben": "rwsrwwrrr", "Cy": "wllrrr", "Di": "s"}.items():
        hand_in(book, name, mine, how)
    found = ByIdea(book)
    weakest = [(idea.id, [each.name for each in students], judged) for idea, students, judged in found.weakest]
    assert weakest == [("overlap", ["Ana", "Ben", "Cy"], 3), ("conditional", ["Ana", "Ben"], 3)]
    [slip] = found.commonest
    assert (slip.title, slip.idea.id, slip.times) == ("You halved it.", "overlap", 5)
    assert [each.name for each in slip.students] == ["Ana", "Ben", "Di"]


@pytest.mark.parametrize("number", LESSONS)
def test_a_lessons_question_is_marked_alike_as_a_problem_of_a_set(number):
    for question in (question for code in CODES for question in plan(number).questions(code)):
        problem = as_problem(question, "").question_for(Numbers("", ""))
        assert problem.review([typed(question.answer * (1 + question.slack * Fraction(9, 10)))]).right
        for text in [typed(question.answer), problem.key, WRONG, *(typed(each.value) for each in slips_of(question))]:
            assert problem.review([text])[:3] == question.review([text])[:3]


def test_every_idea_and_every_slip_has_a_set_of_new_problems_that_feeds_the_gradebook():
    book = Markbook()
    for number in LESSONS:
        hand_in(book, "Ana", plan(number), "ssss")
    found = ByIdea(book)
    asked = {each.question.text for each in found.answers_of(found.learners[0].id)}
    for target in [*IDEAS.values(), *found.commonest]:
        made = mending_set(found, target)
        questions = made.plan.questions("7B")
        assert len({each.text for each in questions} - asked) == PROBLEMS, target
        for each in questions:
            shows = each.ideas if target in IDEAS.values() else [slip.kind for slip in each.slips]
            assert each.ideas and target.id in shows, target
        assert SetDraft.of(made).finished() == ProblemSet.from_toml(made.to_toml()) == made


def test_a_set_starts_from_what_was_missed_and_the_next_one_is_new():
    book = Markbook()
    row = hand_in(book, "Ana", plan(3), "rrrw")
    first = mending_set(ByIdea(book), IDEAS["conditional"])
    assert "alarm" in first.problems[0].story and first == mending_set(ByIdea(book), IDEAS["conditional"])
    before = ByIdea(book).evidence(row, "conditional").first_time
    hand_in(book, "Ana", first.plan, "rrrr")
    assert ByIdea(book).evidence(row, "conditional").first_time == before + PROBLEMS
    second = mending_set(ByIdea(book), IDEAS["conditional"])
    assert second.id != first.id and not {each.story for each in first.problems} & {e.story for e in second.problems}


@pytest.mark.parametrize("idea", IDEAS)
def test_problems_with_no_other_numbers_are_mended_from_the_lessons(idea):
    book = Markbook()
    hand_in(book, "Ana", own_set(idea).plan, "s")
    found = ByIdea(book)
    assert [len(mending_set(found, each).problems) for each in (IDEAS[idea], *found.commonest)] == [PROBLEMS] * 2


def test_a_problem_from_ask_is_asked_again_with_its_table():
    book, tables = Markbook(), shipped_sets()["tables-and-venn"].plan
    hand_in(book, "Ana", tables, "-w")
    again, old = mending_set(ByIdea(book), IDEAS["conditional"]).plan.questions("")[0], tables.questions("7B")[1]
    assert again.text == old.text and again.tables not in ([], old.tables)
    juniors, seniors = (int(row[1]) for row in again.tables[0][1:3])
    assert again.answer == Fraction(juniors, juniors + seniors)


def test_a_question_in_a_teachers_notebook_needs_no_idea():
    def halves(numbers):
        n = numbers.between(3, 40)
        return Question(text=f"1 in {n}?", answer=Fraction(1, n), slips=[(1, "Not sure.")], hint="", working="")

    book, mine = Markbook(), replace(plan(1), title="Mine", practice=[halves])
    book.plan = lambda _: mine
    hand_in(book, "Ana", mine, "s")
    found = ByIdea(book)
    assert mine.questions("")[0].slips == [Slip(1, "Not sure.", "")]
    assert [idea.name for idea in found.ideas] == ["Lesson 1: Mine"]
    for question in mending_set(found, found.ideas[0]).plan.questions(""):
        assert question.text == f"1 in {1 / question.answer}?"


def actions(html):
    return [unescape(each) for each in re.findall(r'data-action="(idea-[^"]*)"', html)]


def test_every_button_of_the_tab_works_and_names_stay_text():
    book = Markbook()
    tab = IdeasTab(book)
    assert "once students have answered" in tab.html()
    hand_in(book, "Di", plan(1), "s")
    assert "too soon to say" in tab.html() and "No two students" in tab.html()
    for name in ("<i>Ana", "Ben"):
        hand_in(book, name, plan(3), "ssss")
    for action in dict.fromkeys(actions(tab.html())):
        tab.act(action)
        shown = tab.html(lambda made: f"<a>{made.version}</a>")
        assert "<i>" not in shown and "idea-back" in actions(shown)
        assert (tab.made is not None and f"<a>{tab.made[1].version}</a>" in shown) == action.startswith("idea-mend")
    tab.act("idea-back")
    assert "2 of 2 need help" in tab.html()
    with pytest.raises(StationError, match="no longer"):
        tab.act("idea-mend/idea/spread")


def test_a_students_page_has_their_marks_and_nothing_of_anyone_else():
    book = Markbook()
    book.take_list(["Cy Park"])
    ana = hand_in(book, "<b>Ana", plan(3), "rlss")
    hand_in(book, "Ben", plan(1), "rrr")
    page = student_pages(book, [ana])
    words = " ".join(re.sub(r"<style>.*</style>|<[^>]*>", " ", page, flags=re.DOTALL).split())
    assert "&lt;b&gt;Ana" in words and "Ben" not in words and "Cy" not in words
    assert f"{plan(3).heading} 2 of 4 1 none written Not handed in {plan(1).heading}" in words
    assert "Conditionals needs help, 1 of 3" in words and KINDS["reversed"] in words
    assert student_pages(book).count("<article") == 3
