"""What every gradebook does, on the teacher's page and in a live class alike."""

import json
import random
from pathlib import Path

import pytest

from station import StationError
from station.course.catalogue import Catalogue
from station.course.marking import Markbook, mark
from station.course.marking.book_file import books_in
from station.course.marking.screen.gradebook import GradebookScreen, action_of
from station.course.marking.screen.reports import student_pages
from station.course.marking.sheets import gradebook_csv
from station.course.work import Work
from station.live.gradebook import ClassGradebook
from station.live.school import School
from tests.gradebooks import asked, class_hand_ins, codes, grid, hand_in, row_of
from tests.live.clients import words
from tests.plans import LESSONS, plan
from tests.problem_sets import MIXED

CATALOGUE = Catalogue()
SAMPLE = Path(__file__).parents[1] / "samples/gradebook-1.json"
WRITTEN = MIXED.plan.practice[2].__name__


@pytest.fixture(params=["page", "live"])
def book(request, tmp_path):
    if request.param == "page":
        yield Markbook(CATALOGUE)
        return
    school = School(tmp_path / "classes.sqlite", CATALOGUE.lessons)
    yield ClassGradebook(school.start("7B", 1))
    school.file.close()


def work(name, lesson=1, right=1, says=""):
    """Two with different words are not copies of one piece of work."""
    done = Work(lesson=lesson, name=name, code="7B", explanation=says or f"Says {name.casefold()}.")
    for question in plan(lesson).questions("7B")[:right]:
        done.add_try(question.name, question.key.split()[0])
    return done


def add(book, *works):
    assert book.add("Pasted", codes(works)) == (len(works), [])


def state(book):
    return gradebook_csv(book), asked(book), [each.listed for each in book.learners()]


def test_each_cell_is_the_mark_of_that_single_piece_of_work(book):
    plans = {each.number: each for each in [*map(plan, LESSONS), MIXED.plan]}
    works = class_hand_ins(plans.values(), 6, missing=0.2)
    add(book, *random.Random(0).sample(works, len(works)))
    expected = {}
    for each in works:
        expected.setdefault(each.name, {})[each.lesson] = mark(each, plans[each.lesson]).score
    assert grid(book) == expected and len({n for marks in expected.values() for n in marks.values()}) > 3
    assert book.lessons == list(plans) and not book.doubts()
    assert book.add("Again", codes(works))[0] == 0 and grid(book) == expected


@pytest.mark.parametrize("list_first", [True, False])
def test_a_class_list_shows_who_is_missing_and_asks_only_about_doubts(book, list_first):
    steps = [
        lambda: book.take_list(["Ana Li", "Ben Cole", "Zoë Park", "Cy Diaz"]),
        lambda: add(book, work("ana  LI"), work("Park, Zoe", right=2), work("Ben", right=3), work("Visitor")),
    ]
    for step in steps if list_first else reversed(steps):
        step()
    assert asked(book) == {"Ben": ["Ben Cole"], "Visitor": []}
    book.merge(row_of(book, "Ben"), row_of(book, "Ben Cole"))
    book.keep_apart(row_of(book, "Visitor"))
    add(book, work("Ben", 2), work("Visitor", 2), work("Ana Li", 2))
    assert asked(book) == {}
    assert sorted(map(str, grid(book).values())) == ["{1: 1, 2: 1}", "{1: 1, 2: 1}", "{1: 2}", "{1: 3, 2: 1}", "{}"]
    assert grid(book)["Cy Diaz"] == {} and grid(book)["Ben Cole"] == {1: 3, 2: 1}
    before = state(book)
    book.take_list(["Li, Ana", "Ben Cole", "Zoë Park", "Cy Diaz"])
    assert state(book) == before


def test_different_work_under_one_name_is_asked_about_and_a_later_copy_is_not(book):
    add(book, work("Sam"), work("Sam", right=3), work("Sam", right=2, says="I am another."))
    assert grid(book) == {"Sam": {1: 3}, "Sam (2)": {1: 2}} and asked(book) == {"Sam (2)": ["Sam"]}
    book.keep_apart(row_of(book, "Sam (2)"))
    add(book, work("Sam", right=4, says="I am another."), work("Sam", 2))
    assert grid(book) == {"Sam": {1: 3}, "Sam (2)": {1: 4}, "Sam (3)": {2: 1}}
    assert {name: sorted(maybe) for name, maybe in asked(book).items()} == {"Sam (3)": ["Sam", "Sam (2)"]}


def test_a_short_name_that_was_placed_does_not_swallow_anothers_work(book):
    book.take_list(["Ana Li", "Ana Cruz"])
    add(book, work("Ana"))
    book.merge(row_of(book, "Ana"), row_of(book, "Ana Li"))
    add(book, work("Ana", right=3, says="I am the other."))
    assert grid(book)["Ana Li"] == {1: 1} and [set(each) for each in asked(book).values()] == [{"Ana Li", "Ana Cruz"}]


def test_only_the_vaguer_of_two_names_is_asked_about_and_never_two_on_the_list(book):
    add(book, work("Jun"), work("Jun Novak"), work("Jun Yilmaz"), work("Ana Li"), work("Ana Lin"))
    book.take_list(["Ana Li", "Ana Lin", "Jun Novak", "Jun Yilmaz"])
    assert {name: set(maybe) for name, maybe in asked(book).items()} == {"Jun": {"Jun Novak", "Jun Yilmaz"}}


def test_another_classs_files_go_with_one_undo(book):
    book.take_list(["Ana Li", "Ben Cole"])
    add(book, work("Ana Li"))
    before = state(book)
    for number, name in enumerate(("Ben Cole", "Xan", "Yara")):
        book.add("file", work(name, 2).to_json(), more=number > 0)
    book.undo()
    assert state(book) == before


def test_a_name_that_fits_two_students_is_never_remembered_for_one(book):
    book.take_list(["Sam Brown", "Samantha Green"])
    add(book, work("Sam"))
    book.merge(row_of(book, "Sam"), row_of(book, "Sam Brown"))
    add(book, work("Sam", right=2), work("Sam", 2), work("Sam", 3))
    assert grid(book) == {"Sam Brown": {1: 2}, "Samantha Green": {}, "Sam": {2: 1, 3: 1}} and list(asked(book)) == [
        "Sam"
    ]


@pytest.mark.parametrize("list_first", [True, False])
def test_work_under_a_name_that_is_listed_twice_goes_to_neither_unasked(book, list_first):
    steps = [lambda: book.take_list(["Ana Li"] * 2), lambda: add(book, work("Ana Li"))]
    for step in steps if list_first else reversed(steps):
        step()
    assert grid(book) == {"Ana Li": {}, "Ana Li (2)": {}, "Ana Li (3)": {1: 1}}
    assert sorted(asked(book)["Ana Li (3)"]) == ["Ana Li", "Ana Li (2)"]
    book.merge(row_of(book, "Ana Li (3)"), row_of(book, "Ana Li (2)"))
    assert (grid(book), asked(book)) == ({"Ana Li": {}, "Ana Li (2)": {1: 1}}, {})


def test_a_score_stays_with_its_work_through_a_merge_and_a_split(book):
    add(book, work("Ana Li"), work("Anna Lee"))
    book.score(row_of(book, "Anna Lee"), 1, "", 2)
    book.merge(row_of(book, "Anna Lee"), ana := row_of(book, "Ana Li"))
    book.split(ana, next(id for id, about in book.parts(ana) if "Anna Lee" in about))
    assert {each.name: book.score_of(each.id, 1) for each in book.learners()} == {"Ana Li": None, "Anna Lee": 2}


def test_another_gradebooks_rows_go_by_their_work_before_their_names(book):
    one, two = work("Sam", says="One."), work("Sam", right=3, says="Two.")
    other = Markbook(CATALOGUE)
    other.take_list(["Di Fox"])
    add(other, two, work("Sam", 2), one, work("Di Fox", says="A try."), work("Di Fox", right=4, says="Again."))
    other.score(row_of(other, "Sam"), 1, "", 2)
    add(book, one, two)
    book.add("file", other.to_file())
    assert grid(book) == {"Di Fox": {1: 4}, "Sam": {1: 1}, "Sam (2)": {1: 3, 2: 1}}
    assert [book.score_of(each.id, 1) for each in book.learners()] == [None, None, 2]


def test_an_old_list_or_file_does_not_bring_back_a_renamed_student(book):
    book.take_list(["Robert Ng"])
    old = book.to_file()
    book.rename(row_of(book, "Robert Ng"), "Bo Ng")
    book.take_list(["Robert Ng"])
    book.add("file", old)
    add(book, work("Robert Ng"))
    assert list(grid(book).values()) == [{1: 1}] and not asked(book)


def test_undo_takes_out_only_the_last_work_that_was_added(book):
    add(book, work("Ana"))
    add(book, work("Ana", 2), work("Ana", right=3))
    book.undo()
    assert grid(book) == {"Ana": {1: 1}}


def test_work_with_no_name_is_never_pooled(book):
    add(book, work("", says="One"), work("", 2, says="Two"), work("Ana"))
    assert len(book.learners()) == 3 and len(book.doubts()) == 2
    assert [sum(book.has_work(each.id, n) for n in (1, 2)) for each in book.learners()] == [1, 1, 1]


def test_a_renamed_student_still_gets_work_under_the_old_name(book):
    add(book, work("xX_Ana_Xx"), work("Ben"))
    book.rename(row_of(book, "xX_Ana_Xx"), " Ana  Li ")
    add(book, work("xX_Ana_Xx", 2), work("Ana Li", 3))
    assert grid(book) == {"Ana Li": {1: 1, 2: 1, 3: 1}, "Ben": {1: 1}}
    for name, why in (("ana li", "Another student is already"), (" ", "Type a name"), ("x" * 90, "too long")):
        with pytest.raises(StationError, match=why):
            book.rename(row_of(book, "Ben"), name)


def test_work_that_is_split_off_takes_its_score_and_waits_to_be_placed(book):
    add(book, work("Sam"), work("Sam", 2, right=2), work("Tom"))
    book.score(row_of(book, "Sam"), 2, "", 1)
    (part,) = [id for id, about in book.parts(row_of(book, "Sam")) if "Lesson 2, 2/" in about]
    for _ in range(2):
        book.split(row_of(book, "Sam"), part)
    book.merge(row_of(book, "Sam (2)"), row_of(book, "Tom"))
    assert grid(book) == {"Sam": {1: 1}, "Tom": {1: 1, 2: 2}}
    assert [book.score_of(each.id, 2) for each in book.learners()] == [None, 1]


def test_every_change_can_be_undone_in_turn(book):
    add(book, work("Ana Li"), work("Ana", 2), work("Ben"), work("Ben", 2), work("Zed"), hand_in(MIXED.plan, "Ben"))
    changes = [
        lambda: book.take_list(["Ana Li", "Ben Cole", "Cy Diaz", "Di Fox"]),
        lambda: book.merge(row_of(book, "Ana"), row_of(book, "Ana Li")),
        lambda: book.score(row_of(book, "Ben"), 1, "", 2),
        lambda: book.score(row_of(book, "Ben"), MIXED.number, WRITTEN, 1),
        lambda: book.merge(row_of(book, "Ben"), row_of(book, "Ben Cole")),
        lambda: book.keep_apart(row_of(book, "Zed")),
        lambda: book.rename(row_of(book, "Ana Li"), "Ana Lee"),
        lambda: book.rename(row_of(book, "Di Fox"), "Diana Fox"),
        lambda: book.remove_row(row_of(book, "Cy Diaz")),
        lambda: book.remove_row(row_of(book, "Ana Lee")),
        lambda: book.score(row_of(book, "Ben Cole"), 1, "", None),
    ]
    states = []
    for change in changes:
        states.append(state(book))
        change()
        assert state(book) != states[-1]
    assert list(grid(book)) == ["Ben Cole", "Diana Fox", "Zed"]
    for before in reversed(states):
        book.undo()
        assert state(book) == before


@pytest.mark.parametrize(("lesson", "question", "score"), [(1, "", 9), (1, "nonsense", 1), (2, "", 1)])
def test_a_score_that_cannot_be_given_is_refused(book, lesson, question, score):
    add(book, work("Ana"))
    with pytest.raises(StationError):
        book.score(row_of(book, "Ana"), lesson, question, score)


def test_its_file_opens_whole_in_either_kind_of_book_and_twice_is_once(book):
    book.add("sample", SAMPLE.read_bytes())
    assert grid(book) == {
        **{"=1+1": {1: 0}, "Ben Cole": {1: 3, MIXED.number: 2}, "Cy Diaz": {}},
        **{"Visitor": {2: 1}, "Zoë Park": {1: 2, 2: 2}},
    }
    ben, before = row_of(book, "Ben Cole"), state(book)
    assert (book.score_of(ben, 1), book.score_of(ben, MIXED.number, WRITTEN)) == (2, 1)
    assert asked(book) == {"=1+1": []}
    assert book.add("sample", SAMPLE.read_bytes())[0] == 0 and state(book) == before
    again = Markbook(CATALOGUE)
    assert again.add("file", book.to_file()) == (6, []) and state(again) == before
    for each in (book, again):
        add(each, work("Ben", 3))
        assert 3 in grid(each)["Ben Cole"]


@pytest.mark.parametrize(
    ("spoil", "told"),
    [
        (lambda data: data.update(format=2), "newer Station Lab"),
        (lambda data: data["gradebooks"][0].update(work="AAAA"), "is damaged"),
        (lambda data: data["gradebooks"][0]["rows"].pop(0), "is damaged"),
        (lambda data: data["gradebooks"][0]["rows"][0].update(pieces=[{"": -1}, {}]), "damaged at"),
    ],
)
def test_a_damaged_file_is_refused_and_changes_nothing(book, spoil, told):
    data = json.loads(SAMPLE.read_bytes())
    spoil(data)
    taken, (why,) = book.add("old.json", json.dumps(data))
    assert taken == 0 and told in why and book.learners() == []


def test_explanations_are_scored_one_after_another(book):
    add(book, work("Ana"), work("<i>Ben"), work("Cy"))
    screen = GradebookScreen(book)
    screen.act("tab/reading")
    for name, score in (("Ana", 2), ("Cy", 0), ("<i>Ben", 1)):
        assert f"Says {name.casefold()}." in words(screen.html()) and "<i>" not in screen.html()
        screen.act(f"score/{row_of(book, name)}/1//{score}")
    assert "All 3 have a score" in words(screen.html())
    screen.act(action_of("undo", book.last_change))
    screen.act(action_of("undo", book.last_change))
    assert "Says cy." in words(screen.html())
    assert {each.name: book.score_of(each.id, 1) for each in book.learners()} == {"Ana": 2, "Cy": None, "<i>Ben": None}


def test_a_set_that_mends_an_idea_is_owed_by_nobody(book):
    add(book, *class_hand_ins([plan(1), plan(2)], 8))
    screen = GradebookScreen(book)
    screen.act("idea-mend/idea/replacement")
    first, second, *_ = book.learners()
    add(book, hand_in(screen.ideas.made[1].plan, first.name), work(first.name, 3))
    assert len(book.lessons) == 4 and book.missing(second.id, book.lessons) == [3]
    assert gradebook_csv(book).splitlines()[2].endswith(",1") and "Practice" not in student_pages(book, [second.id])


@pytest.mark.parametrize(("name", "told"), [("7B.csv", "press “Class list”"), ("essay.docx", "this sort of file")])
def test_the_wrong_file_is_told_where_to_go(book, name, told):
    screen = GradebookScreen(book)
    screen.take("work", name, b"Name\nAna Li\0")
    assert told in words(screen.html())


def test_the_best_piece_counts_and_no_words_are_lost_whatever_the_order():
    pieces = [work("Ana Li", right=3, says="First go."), work("ana li", right=1, says="Second go.")]
    for order in (pieces, pieces[::-1]):
        book = Markbook(CATALOGUE)
        book.take_list(["Ana Li"])
        add(book, *order)
        (standing,) = book.students(1)
        assert (standing.marked.score, standing.work.explanation) == (3, "First go.\n\nSecond go.")


def test_work_that_this_computer_cannot_mark_stays_in_the_file(tmp_path):
    book = Markbook(CATALOGUE)
    add(book, work("Ana"), work("Ana", 2))
    (tmp_path / "lesson-2.ipynb").write_text("broken", encoding="utf-8")
    elsewhere = Markbook(Catalogue(tmp_path))
    elsewhere.add("file", book.to_file())
    assert elsewhere.lessons == [1] and books_in(elsewhere.to_file()) == books_in(book.to_file())
