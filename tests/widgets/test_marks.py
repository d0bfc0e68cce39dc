"""The gradebook on the teacher's page."""

import io

import openpyxl
import pytest

from station.course.marking import markbook, placing, receipts
from station.course.marking.by_idea import ByIdea
from station.course.marking.screen.gradebook import MOST_TOLD
from station.course.work import Work
from tests.gradebooks import grid, hand_in, opened_at
from tests.lessons.pages import words
from tests.plans import LESSONS, plan
from tests.problem_sets import MIXED
from widgets.frame.controls import ChosenFile
from widgets.lesson.marks_view import Marks


def with_work(title, *names, marks=None):
    marks = marks or Marks()
    marks.act("class-name", title)
    marks.add("Pasted", " ".join(hand_in(plan(1), name).to_code() for name in names))
    return marks


def next_visit(marks):
    again = Marks()
    again.autosave._hear(None, {"stored": marks.autosave.text, "earlier": marks.autosave.earlier}, [])
    return again


def drop(marks, *files):
    for number, file in enumerate(files):
        marks.controls.act("work", file._replace(first=number == 0, last=number == len(files) - 1))


def test_files_and_codes_of_any_lesson_show_as_text():
    marks = Marks()
    for lesson in LESSONS:
        guesses = {each.name: (each.choices or ["1/4"])[0] for each in plan(lesson).predictions}
        work = Work(lesson=lesson, name="<i>Ana", predictions=guesses, explanation="<img src=x>")
        marks.add("ana.json", work.to_json())
    marks.add("Pasted", Work(lesson=1, hands={"eaten": [1, 20, 0, 0, 0]}).to_code())
    marks.add("<b>essay.txt", b"My essay")
    assert "<b>essay.txt: There is no saved work here" in words(marks) and "not a secure exam" in words(marks)
    for action in ("tab/ideas", "tab/reading", "student/row-1", *(f"lesson/{n}" for n in LESSONS), "tab/marks"):
        marks.act(action)
        assert "<i>" not in marks.controls.html and "<img" not in marks.controls.html
        assert "Nobody locked in" not in words(marks)
    assert "20 hands ← the truth" in words(opened_at(marks, 1))
    assert "The middle guess was 25.0%. The truth: 1/5 (20.0%)" in words(marks)


def test_each_class_is_kept_and_shows_nothing_until_it_is_opened():
    marks = with_work("7B", "Ana", "Ben")
    marks.act("score/row-1/1//2")
    before = grid(marks.book)
    marks.act("class-new")
    again = next_visit(with_work("8C", "Cy", marks=marks))
    assert "Open 7B Open 8C" in words(again) and "Ana" not in words(again) and "Cy" not in words(again)
    again.act("class-open/1")
    assert grid(again.book) == before and again.book.score_of("row-1", 1) == 2 and not again.book.last_change
    again.controls.act("class-name", "8c")
    assert "already" in again.notice.text and again.book.title == "7B"


def test_deleting_asks_first_and_leaves_nothing():
    marks = with_work("7B", "Ana")
    marks.autosave.set_aside("From another tab")
    for action in ("class-delete/sure", "class-delete", "class-keep", "class-delete/sure", "class-delete"):
        marks.act(action)
    assert "Delete 7B, with 1 student, for good?" in words(marks) and "Ana" in marks.autosave.text
    marks.act("class-delete/sure")
    assert (marks.autosave.text, marks.autosave.earlier) == ("", "") and "Ana" not in words(marks)


def test_deleting_one_class_spares_what_this_release_could_not_open():
    marks, newer = Marks(), '{"format": 2, "gradebooks": []}'
    marks.autosave._hear(None, {"stored": newer}, [])
    with_work("7B", "Ana", marks=marks)
    for action in ("class-delete", "class-delete/sure"):
        marks.act(action)
    assert [each.text for each in marks.autosave.versions.versions] == [newer] and not marks.autosave.text


def test_a_gradebooks_file_opens_in_its_own_class():
    marks = with_work("8C", "Cy")
    for name in ("Ana", "Ben", "Ben"):
        marks.add("backup.json", with_work("7B", name).book.to_file())
    assert list(grid(marks.book)) == ["Ana", "Ben"] and "Open 8C" in words(marks)
    everything = Marks()
    everything.add("gradebooks.json", marks.autosave.text)
    assert everything.autosave.text == marks.autosave.text


def test_a_page_that_students_can_open_keeps_nothing():
    marks = Marks(sets_only=True)
    marks.add("Pasted", hand_in(MIXED.plan, "Ana").to_code())
    marks.add("backup.json", with_work("7B", "Ben").book.to_file())
    assert marks.autosave is None and marks.book.lessons == [MIXED.number] and "nothing here is stored" in words(marks)


@pytest.mark.parametrize("sets_only", [True, False])
def test_a_page_that_students_can_open_shows_no_key(sets_only):
    marks, shown = Marks(sets_only=sets_only), ""
    marks.add("Pasted", " ".join(hand_in(MIXED.plan, name, skill=0).to_code() for name in ("Ana", "Ben")))
    ideas = [f"idea-open/{each.id}/row-1" for each in ByIdea(marks.book).ideas]
    for action in (
        "tab/reading",
        "student/row-1",
        f"lesson/{MIXED.number}",
        "tab/ideas",
        *ideas,
        "idea-mend/idea/replacement",
    ):
        marks.controls.act(action, None)
        shown += words(marks)
    keys = ["Notes for the key alone", "Make a set", MIXED.plan.questions("7B")[0].key, "to change or hand out"]
    assert [each in shown for each in keys] == [not sets_only] * len(keys)


def test_files_that_come_together_have_one_report_and_one_undo():
    marks = with_work("7B", "Ana")
    files = [ChosenFile("work.json", Work(lesson=1, name=f"Student {n}").to_json().encode()) for n in range(20)]
    drop(marks, *files, ChosenFile("film.mp4", b"", 10**9))
    assert "Added 20 pieces" in words(marks) and "film.mp4" in marks.notice.text and "Student 19" in marks.autosave.text
    marks.act("undo/add that work")
    assert list(grid(marks.book)) == ["Ana"]


def test_a_download_is_made_when_it_is_asked_for(monkeypatch):
    marks, saved = with_work("7B", "A\x0bna"), {}
    monkeypatch.setattr(marks.controls, "download", saved.__setitem__)
    for what in ("workbook", "csv", "file", "pages", "page/row-1"):
        marks.act(f"download/{what}")
    assert list(saved) == [
        *(f"7b-gradebook.{end}" for end in ("xlsx", "csv", "json")),
        "7b-pages.html",
        "a-na-page.html",
    ]
    assert openpyxl.load_workbook(io.BytesIO(saved["7b-gradebook.xlsx"])).active["A2"].value == "A na"


def test_a_paste_past_the_limit_is_refused_unread(monkeypatch):
    monkeypatch.delattr(receipts, "read_piece")
    marks = Marks()
    marks.add("Pasted", "SL3-PDNA-END " * 10_001)
    assert "Pasted: that is 10,001 codes, so none was read. The limit is 10,000." in words(marks)


def test_the_report_of_what_was_left_out_stays_short_and_ends_with_the_latest():
    marks, code = Marks(), Work(lesson=1).to_code()
    assert marks.book.add("Pasted", f"{code} " * 199 + "SL3-PDNA-END")[1] == [
        "Pasted, codes 2, 3, 4, 5, 6, 7, 8, 9, 10, 11 and 188 more: this is here already, so it counts once.",
        "Pasted, code 200: This resume code is cut short or changed. Copy all of it, from SL to -END.",
    ]
    drop(marks, *(ChosenFile(f"essay-{number}.txt", b"My essay") for number in range(100)))
    assert words(marks).count("There is no saved work") == MOST_TOLD
    assert "There were 70 more before these" in words(marks) and "essay-99.txt" in words(marks)


@pytest.mark.parametrize(
    ("module", "limit", "value", "told"),
    [
        (placing, "MOST_HELD", 2, "up to 2 pieces"),
        (placing, "MOST_ROWS", 2, "up to 2 students"),
        (receipts, "MOST_UNPACKED", 1_500, "Paste fewer"),
        (markbook, "MOST_CLASS_CODES", 2, "codes"),
    ],
)
def test_work_past_a_limit_is_named_and_the_rest_is_marked(monkeypatch, module, limit, value, told):
    works = [Work(lesson=1, explanation="x" * 1_000, answers={f"{n}": {} for n in range(size)}) for size in (1, 2, 3)]
    book = markbook.Markbook()
    monkeypatch.setattr(module, limit, value)
    (line,) = book.add("Pasted", " ".join(work.to_code() for work in works))[1]
    assert line.startswith("Pasted, code 3: ") and told in line and len(book.students(1)) == 2
