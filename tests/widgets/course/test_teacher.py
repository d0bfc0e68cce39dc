import base64
import re

import ipywidgets as ipw
import pytest

from station import StationError
from station.course.lessons import LESSONS, plan
from station.course.work import Work
from station.course.worksheet import worksheet
from widgets.course.marks import Marks
from widgets.course.teacher import LessonNotes
from widgets.frame.charts import Chart


def text(box):
    own = box.value if isinstance(box, ipw.HTML) else ""
    return own + "".join(map(text, getattr(box, "children", ())))


def downloads(box):
    found = re.findall(r'download="([^"]+)" href="data:[^,]+,([^"]+)"', text(box))
    return {name: base64.b64decode(data).decode() for name, data in found}


def test_notes_and_handouts_for_every_lesson():
    notes = LessonNotes()
    notes.codes.value = "7b, 7c"
    for lesson in LESSONS:
        notes.lesson.value = lesson
        assert plan(lesson).standards in text(notes)
        assert f"lesson-{lesson}.ipynb?code=7B</code>" in text(notes)
        assert downloads(notes) == {
            f"lesson-{lesson}-worksheet.html": worksheet(lesson, ["7B", "7C"]),
            f"lesson-{lesson}-key.html": worksheet(lesson, ["7B", "7C"], key=True),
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
    whole, ben = downloads(marks), re.findall(r'value="(\d+)">Remove', text(marks))[1]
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
