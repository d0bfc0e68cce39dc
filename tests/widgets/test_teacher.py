import base64
import re

import ipywidgets as ipw
import pytest

from station.course.worksheet import worksheet
from tests.plans import LESSONS, plan
from widgets.frame.files import Download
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
    ("query", "shown"), [("lesson=2&code=7b", (2, "7B")), ("lesson=99&code=" + "x" * 50, (12, "STATION"))]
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


@pytest.mark.parametrize("data", ["Zoë\n", "\ufeffZoë\n"])
def test_any_downloaded_csv_has_one_byte_order_mark(data):
    button = Download("Save")
    button.offer("sweep.csv", data)
    assert files(button) == {"sweep.csv": "Zoë\n".encode("utf-8-sig")}
