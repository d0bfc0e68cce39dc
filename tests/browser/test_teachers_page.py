"""The teacher's page: the worksheet, and the marks as they come in and leave."""

from contextlib import ExitStack
from io import BytesIO

import openpyxl
import pytest
from playwright.sync_api import expect

from station.course.marking import mark
from station.course.work import Work
from station.course.worksheet import worksheet
from tests.browser.checks import serious_faults
from tests.browser.helpers import button, paste_work, reload, saved
from tests.browser.kernels import frozen
from tests.browser.test_live_class import Room
from tests.gradebooks import hand_in
from tests.plans import plan


def a_worksheet_is_for_the_code_just_typed(page):
    link = page.get_by_role("link", name="Worksheet")
    page.get_by_label("Class code").fill("7B")
    assert saved(page, link) == worksheet(plan(12), ["7B"])
    with page.expect_download() as download, frozen(page):
        page.get_by_label("Class code").fill("7C")
        link.click()
    assert download.value.path().read_text(encoding="utf-8") == worksheet(plan(12), ["7C"])


def downloaded(page, name):
    with page.expect_download() as download:
        page.locator(".sl-book").get_by_text(name, exact=True).dblclick()
    return download.value.path().read_bytes()


def a_unit_is_marked(page):
    """The same steps do for the teacher's page and for a live class."""
    button(page, "Class list").click()
    page.get_by_label("The class list").fill("Last name\tFirst name\nLi\tAna\nCole\tBen\nDiaz\tCy")
    button(page, "Use this list").click()
    expect(page.get_by_text("Read 3 names")).to_be_visible()
    files = [hand_in(plan(lesson), name).to_json().encode() for name in ("Ana Li", "Ben") for lesson in (1, 2)]
    page.locator(".sl-book input[type=file]").set_input_files(
        [{"name": "work.json", "mimeType": "application/json", "buffer": data} for data in files]
    )
    expect(page.get_by_text("Added 4 pieces")).to_be_visible()
    page.locator(".sl-book-doubt").get_by_role("button", name="Ben Cole").dblclick()
    expect(page.locator(".sl-book-idle")).to_have_text("Nothing yet from 1: Cy Diaz")
    paste_work(page, f"Here you are! {Work(lesson=1, name='7-1').to_code()} Bye")
    page.get_by_role("row", name="7-1").get_by_role("button").click()
    expect(page.get_by_role("heading", name="7-1")).to_be_focused()
    page.locator(".sl-book").get_by_label("Name", exact=True).fill("7-1 ")
    page.keyboard.type("x")
    page.keyboard.press("Enter")
    page.get_by_role("button", name="Undo: rename 7-1").click()
    page.get_by_label("Merge 7-1 into").select_option(label="Cy Diaz")
    expect(button(page, "Merge")).to_be_visible()
    button(page, "Remove this student").click()
    page.get_by_role("button", name="Undo: remove 7-1").dblclick()
    expect(page.get_by_text("Undone: remove 7-1")).to_be_visible()

    page.get_by_role("button", name="Explanations").click()
    for score, next_one in (("2", "1 of 2 scored"), ("0", "All 2 have a score")):
        page.locator(".sl-book-scores").wait_for()
        page.keyboard.press(score)
        expect(page.get_by_text(next_one)).to_be_visible()
    button(page.locator(".sl-book"), "Download").click()
    head, *rows = openpyxl.load_workbook(BytesIO(downloaded(page, "Workbook (Excel)"))).worksheets[0].values
    anas = [mark(hand_in(plan(lesson), "Ana Li"), plan(lesson)).score for lesson in (1, 2)]
    assert [row[0] for row in rows] == ["7-1", "Ana Li", "Ben Cole", "Cy Diaz"] and list(rows[1][1:3]) == anas
    assert "explanation" in head[-1] and [row[-1] for row in rows] == [None, 2, 0, None]
    assert downloaded(page, "CSV").startswith(b"\xef\xbb\xbfname,")
    for tab in ("Ideas", "Marks"):
        button(page.locator(".sl-book-tabs"), tab).click()
        page.locator(f".sl-book > [data-key={tab.lower()}]").wait_for()
        assert serious_faults(page, ".sl-book") == []


def it_is_kept_until_it_is_deleted(page):
    reload(page)
    expect(button(page, "Open the gradebook")).to_be_visible()
    assert "Ana Li" not in page.locator("body").inner_text()
    button(page, "Open the gradebook").click()
    expect(page.get_by_role("row", name="Ben Cole")).to_contain_text("/4")
    button(page, "Delete…").dblclick()
    button(page, "Yes, delete it").click()
    page.wait_for_function("!JSON.stringify(localStorage).includes('Ana Li')")


@pytest.mark.site_too
def test_a_teacher_prints_and_marks(visit):
    page = visit("teacher")
    a_worksheet_is_for_the_code_just_typed(page)
    button(page, "Gradebook ↓").click()
    expect(button(page, "Class list")).to_be_in_viewport()
    a_unit_is_marked(page)
    it_is_kept_until_it_is_deleted(page)


def test_a_live_class_has_the_same_gradebook_and_it_outlasts_the_server(browser, tmp_path):
    with ExitStack() as stack:
        room = Room(stack, browser, tmp_path, None)
        room.start()
        room.teacher.get_by_role("link", name="Gradebook", exact=True).click()
        a_unit_is_marked(room.teacher)
        room.server.kill()
        expect(room.teacher.locator("#lost")).to_be_visible()
        room.start_again()
        expect(room.teacher.locator("#lost")).to_be_hidden()
        expect(room.teacher.locator(".sl-book-idle")).to_have_text("Nothing yet from 1: Cy Diaz")
        assert "Ana" not in room.projector.content()
