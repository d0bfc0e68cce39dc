"""The teacher's page: the worksheet, and the marks as they come in and leave."""

import openpyxl
import pytest
from playwright.sync_api import expect

from station.course.work import Work
from station.course.worksheet import worksheet
from tests.browser.helpers import button, saved
from tests.browser.kernels import frozen
from tests.plans import plan


def a_worksheet_is_for_the_code_just_typed(page):
    link = page.get_by_role("link", name="Worksheet")
    page.get_by_label("Class code").fill("7B")
    assert saved(page, link) == worksheet(plan(1), ["7B"])
    with page.expect_download() as download, frozen(page):
        page.get_by_label("Class code").fill("7C")
        link.click()
    assert download.value.path().read_text(encoding="utf-8") == worksheet(plan(1), ["7C"])


def pasted_marks_download_as_a_workbook_and_as_a_csv(page, folder):
    work = Work(lesson=1, name="Zoë 3/4", code="7-1", explanation="=1+1", predictions={"eaten": "3/4"})
    page.get_by_label("paste their resume codes").fill(work.to_code())
    button(page, "Mark these codes").click()
    expect(page.get_by_role("row", name="Zoë")).to_contain_text("0/4")
    for kind in ("Excel", "CSV"):
        with page.expect_download() as download:
            page.get_by_role("link", name=f"Download the marks ({kind})").click()
        download.value.save_as(folder / download.value.suggested_filename)
    _, row = openpyxl.load_workbook(folder / "lesson-1-marks.xlsx", data_only=True).active.values
    assert row[:5] == ("Zoë 3/4", 1, "7-1", 0, 4) and row[-3:] == (0.75, "=1+1", 0)
    assert (folder / "lesson-1-marks.csv").read_bytes().startswith(b"\xef\xbb\xbfname,")


def a_whole_class_is_uploaded_and_a_row_is_removed_once(page):
    names = [f"Student {number:02}" for number in range(30)]
    files = [Work(lesson=1, name=name, predictions={"eaten": "2 in 7"}).to_json().encode() for name in names]
    page.locator("input[type=file]").set_input_files(
        [{"name": "work.json", "mimeType": "application/json", "buffer": data} for data in files]
    )
    expect(page.get_by_role("heading", name="31 handed in")).to_be_visible()
    page.locator(".sl-chart").last.scroll_into_view_if_needed()
    expect(page.get_by_role("img", name="The middle guess was 28.6%")).to_be_visible()
    page.get_by_role("row", name=names[5]).get_by_role("button", name="Remove").dblclick()
    expect(page.get_by_text(f"Removed a row of {names[5]}")).to_be_visible()
    page.get_by_role("button", name="Put back").click()
    expect(page.get_by_role("row", name=names[5])).to_be_visible()
    expect(page.get_by_role("heading", name="31 handed in")).to_be_visible()


@pytest.mark.site_too
def test_a_teacher_prints_and_marks(visit, tmp_path):
    page = visit("teacher")
    a_worksheet_is_for_the_code_just_typed(page)
    pasted_marks_download_as_a_workbook_and_as_a_csv(page, tmp_path)
    a_whole_class_is_uploaded_and_a_row_is_removed_once(page)
