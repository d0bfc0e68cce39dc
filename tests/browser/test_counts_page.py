import pytest
from playwright.sync_api import expect

from tests.browser.helpers import wait_for_widgets
from tests.browser.test_lessons import predict, step
from tests.course.test_counts_workbooks import BAGS, hide, with_xml, workbook

pytestmark = pytest.mark.site_too


def upload(section, data):
    section.locator("input[type=file]").set_input_files({"name": "7b.xlsx", "mimeType": "", "buffer": data})


def test_a_hidden_row_is_asked_about_and_the_choice_outlasts_a_reload(visit):
    predict(page := visit("lesson-6"))
    section = step(page, "real_candy")
    upload(section, with_xml("</row>", "<c/>" * 4_000_000 + "</row>"))
    expect(section.get_by_text("Row 1 has over 16,384 cells")).to_be_visible()
    upload(section, workbook(hide(3), Data=BAGS))
    expect(section.get_by_label('Row 3 ("Bo")')).not_to_be_checked()
    expect(section.get_by_text("it is hidden, and holds 60, 2 and 3.")).to_be_visible()
    expect(section.get_by_text("712 candies:")).to_be_hidden()
    section.get_by_role("button", name="Use this choice").click()
    expect(section.get_by_text("82 candies:")).to_be_visible()
    page.wait_for_function("Object.values(localStorage).some(kept => kept.includes('red 27, blue 28'))")
    page.reload()
    wait_for_widgets(page)
    expect(step(page, "real_candy").get_by_text("82 candies:")).to_be_visible()
