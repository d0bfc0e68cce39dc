import base64
import csv
import io
import re

import ipywidgets as ipw
import openpyxl
import pytest

from station import StationError
from station.course.marking import book as markbook
from station.course.marking import receipts
from station.course.marking.book import MOST_HELD
from station.course.work import Work
from station.course.worksheet import worksheet
from tests.plans import LESSONS, plan
from widgets.frame.charts.chart import Chart
from widgets.frame.files import Download
from widgets.lesson.marks_view import MOST_TOLD, Marks
from widgets.teacher.notes import LessonNotes


def text(box):
    own = box.value if isinstance(box, ipw.HTML) else ""
    return own + "".join(map(text, getattr(box, "children", ())))


def files(box):
    found = re.findall(r'download="([^"]+)" href="data:[^,]+,([^"]+)"', text(box))
    return {name: base64.b64decode(data) for name, data in found}


def downloads(box):
    """Those that are text."""
    return {name: data.decode() for name, data in files(box).items() if not name.endswith(".xlsx")}


def test_notes_and_handouts_for_every_lesson():
    notes = LessonNotes()
    notes.codes.value = "7b, 7c"
    for lesson in LESSONS:
        notes.lesson.value = lesson
        assert plan(lesson).standards in text(notes)
        assert f"lesson-{lesson}.ipynb?code=7B</code>" in text(notes)
        assert downloads(notes) == {
            f"lesson-{lesson}-worksheet.html": worksheet(plan(lesson), ["7B", "7C"]),
            f"lesson-{lesson}-key.html": worksheet(plan(lesson), ["7B", "7C"], key=True),
        }


@pytest.mark.parametrize(
    ("query", "shown"), [("lesson=2&code=7b", (2, "7B")), ("lesson=99&code=" + "x" * 50, (1, "STATION"))]
)
def test_a_link_can_choose_the_lesson_and_the_code(open_at, query, shown):
    open_at(f"teacher.html?{query}")
    notes = LessonNotes()
    assert (notes.lesson.value, notes.codes.value) == shown and f"lesson-{shown[0]}-key.html" in downloads(notes)


def test_a_bad_code_leaves_no_stale_key():
    notes = LessonNotes()
    notes.codes.value = "x" * 50
    assert "class code" in notes.notice.text
    assert downloads(notes) == {}


def test_marks_from_files_and_codes_of_any_lesson():
    marks = Marks()
    for lesson in LESSONS:
        guesses = {each.name: (each.choices or ["1/4"])[0] for each in plan(lesson).predictions}
        work = Work(lesson=lesson, name="<i>Ana", predictions=guesses, explanation="<img src=x>")
        question = plan(lesson).questions(work.code)[0]
        work.add_try(question.name, question.key.split()[0])
        marks.upload.receive("ana.json", work.to_json().encode())
    marks.form.submit({"codes": Work(lesson=1, hands={"eaten": [1, 20, 0, 0, 0]}).to_code()})
    marks.upload.receive("<b>essay.txt", b"My essay")
    page = text(marks)
    assert len(re.findall(r"&lt;i&gt;Ana</td><td><b>1/[34]</b>", page)) == len(LESSONS)
    assert "&lt;b&gt;essay.txt: There is no saved work here" in page
    assert "20 hands <b>← the truth" in page
    assert "<img src=x>" not in page and "Nobody locked in" not in page
    assert "not a secure exam" in page
    assert downloads(marks)["lesson-1-marks.csv"] == marks.book.to_csv(1)
    choice, chance = [child for child in marks.results.children if isinstance(child, Chart)][:2]
    assert "0 ← true" in choice.svg
    assert "the truth, 1/5 (20.0%)" in chance.svg
    assert chance.alt.startswith("The middle guess was 25.0%")


def test_a_row_is_removed_once_and_can_be_put_back():
    marks = Marks()
    marks.add("Pasted", " ".join(Work(lesson=1, name=name).to_code() for name in ("Ana", "Ben", "Cy")))
    whole, ben = downloads(marks), re.findall(r'value="(\w+)">Remove', text(marks))[1]
    for _ in range(2):
        marks.remover.submit({"pressed": ben})
    assert [each.work.name for each in marks.book.of(1)] == ["Ana", "Cy"]
    assert "Ben" not in downloads(marks)["lesson-1-marks.csv"] and "Removed a row of Ben" in text(marks)
    assert text(marks).count("Nobody locked in") == len(plan(1).predictions)
    marks.clear()
    assert downloads(marks) == {}
    marks.undo()
    marks.undo()
    assert downloads(marks) == whole


def test_many_files_make_one_report_even_if_the_last_is_refused(monkeypatch):
    marks, reports = Marks(), []
    monkeypatch.setattr(marks.results, "fill", reports.append)
    for number in range(20):
        marks.upload.receive("work.json", Work(lesson=1, name=str(number)).to_json().encode(), last=False)
    with pytest.raises(StationError, match="limit"):
        marks.upload.receive("film.mp4", b"", 10**9)
    assert (len(reports), len(marks.book.of(1))) == (1, 20)


@pytest.mark.parametrize("typed", ["7-1", "3/4", "=1+1", "007", "1E5", "#N/A", "TRUE", "@ZOË; 李"])
def test_marks_download_first_as_a_workbook_whose_text_stays_text(typed):
    marks = Marks()
    work = Work(lesson=1, name=typed, code=typed, explanation=typed, predictions={"eaten": "3/4"})
    marks.add("Pasted", work.to_code())
    (first, workbook), (second, plain), *_ = files(marks).items()
    assert (first, second) == ("lesson-1-marks.xlsx", "lesson-1-marks.csv")
    head, cells = openpyxl.load_workbook(io.BytesIO(workbook)).active.rows
    row = {name.value: (cell.value, cell.data_type) for name, cell in zip(head, cells, strict=True)}
    assert row["name"] == row["class code"] == row["explanation"] == (typed, "s")
    assert (row["mark"], row["out of"], row["prediction 2"]) == ((0, "n"), (4, "n"), (0.75, "n"))
    assert list(row) == next(csv.reader(plain.decode("utf-8-sig").splitlines()))


def test_a_letter_that_no_workbook_can_hold_costs_only_itself():
    marks = Marks()
    marks.add("Pasted", Work(lesson=1, name="A\x0bn\uffffa").to_code())
    sheet = openpyxl.load_workbook(io.BytesIO(files(marks)["lesson-1-marks.xlsx"])).active
    assert sheet["A2"].value == "A\ufffdn\ufffda"


def test_the_marks_and_the_csv_do_not_wait_for_the_workbook(monkeypatch):
    def offline(*_):
        raise StationError("It could not be downloaded.")

    monkeypatch.setattr(markbook, "as_xlsx", offline)
    marks = Marks()
    marks.form.submit({"codes": Work(lesson=1, name="Ana").to_code()})
    assert "Ana" in downloads(marks)["lesson-1-marks.csv"] and "could not be downloaded" in marks.notice.text


@pytest.mark.parametrize("data", ["Zoë\n", "\ufeffZoë\n"])
def test_any_downloaded_csv_has_one_byte_order_mark(data):
    button = Download("Save")
    button.offer("sweep.csv", data)
    assert files(button) == {"sweep.csv": "Zoë\n".encode("utf-8-sig")}


def test_a_paste_past_the_limit_is_refused_unread(monkeypatch):
    monkeypatch.delattr(receipts, "read_work")
    marks = Marks()
    marks.add("Pasted", "SL3-PDNA-END " * (MOST_HELD + 1))
    assert "Pasted: that is 2,001 codes, so none was read. The limit is 2,000." in text(marks)


def test_the_report_of_what_was_left_out_stays_short_and_ends_with_the_latest():
    marks, code = Marks(), Work(lesson=1).to_code()
    assert marks.book.add("Pasted", f"{code} " * (MOST_HELD - 1) + "SL3-PDNA-END")[1] == [
        "Pasted, codes 2, 3, 4, 5, 6, 7, 8, 9, 10, 11 and 1,988 more: this is here already, so it counts once.",
        "Pasted, code 2000: This resume code is cut short or changed. Copy all of it, from SL to -END.",
    ]
    for number in range(100):
        marks.upload.receive(f"essay-{number}.txt", b"My essay", last=number == 99)
    assert text(marks).count("There is no saved work") == MOST_TOLD
    assert "There were 70 more before these" in text(marks) and "essay-99.txt" in text(marks)


@pytest.mark.parametrize(
    ("limit", "value", "told"),
    [
        ("MOST_HELD", 2, "the limit is 2 pieces"),
        ("MOST_UNPACKED", 1_500, "Paste fewer"),
        ("MOST_CLASS_CODES", 2, "codes"),
    ],
)
def test_work_past_a_limit_is_named_and_the_rest_is_marked(monkeypatch, limit, value, told):
    works = [Work(lesson=1, explanation="x" * 1_000, answers={f"{n}": {} for n in range(size)}) for size in (1, 2, 3)]
    book = markbook.Markbook()
    monkeypatch.setattr(receipts if limit == "MOST_UNPACKED" else markbook, limit, value)
    if limit == "MOST_HELD":
        book.add("Earlier", works.pop(0).to_code())
    (line,) = book.add("Pasted", " ".join(work.to_code() for work in works))[1]
    assert line.startswith(f"Pasted, code {len(works)}: ") and told in line and len(book.of(1)) == 2
