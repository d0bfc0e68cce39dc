"""What is typed and not yet submitted outlasts every mishap, and nothing is submitted by leaving a box."""

from urllib.parse import urljoin

import pytest
from playwright.sync_api import expect

from station.course.work import read_work
from tests.browser.helpers import button, reload
from tests.browser.kernels import frozen
from tests.browser.test_lessons import answer, my_work, predict, step
from tests.browser.test_live_class import in_class, room  # noqa: F401
from tests.course.test_counts_workbooks import BAGS, hide, with_xml, workbook
from tests.plans import plan

DRAFTS = "Object.keys(localStorage).filter((name) => name.includes('-draft:'))"


def wait_for_drafts(page, count):
    page.wait_for_function(f"{DRAFTS}.length === {count}")


def saved_work(page):
    return read_work(page.locator(".sl-copy-code textarea").first.input_value())


def test_a_lessons_drafts_last_until_they_are_accepted_or_it_starts_again(visit):
    page = visit("lesson-1", query={"code": "7B"})
    choice, typed = page.get_by_role("radio").nth(1), page.locator("fieldset").get_by_role("textbox").first
    hands = page.locator(".sl-hands input").first
    choice.check()
    typed.fill("<b>lots")
    page.get_by_text("Take a show of hands").first.click()
    hands.fill("12")
    button(page, "Lock in my predictions").click()
    expect(page.get_by_role("alert").filter(has_text="Prediction")).to_be_visible()
    reload(page)
    expect(choice).to_be_checked()
    expect(typed).to_have_value("<b>lots")
    expect(hands).to_be_visible()
    expect(hands).to_have_value("12")
    assert not saved_work(page).guessed

    my_work(page).get_by_role("button", name="Start again").click()
    expect(typed).to_have_value("")
    wait_for_drafts(page, 0)
    predict(page)
    wait_for_drafts(page, 0)

    step(page, "practise")
    expect(answer(page, 1, "1/999")).to_contain_text("Not 1/999")
    wait_for_drafts(page, 0)
    page.get_by_label("Answer 2").fill("3/")
    code = my_work(page).get_by_label("Class code")
    page.locator(".sl-drawer textarea[name=code]").fill("SL3-SOMEBODY")
    wait_for_drafts(page, 1)
    assert plan(1).questions("7B")[1].text != plan(1).questions("8C")[1].text
    for name, draft in (("8C", ""), ("7B", "3/")):
        code.fill(name)
        code.press("Enter")
        expect(page.locator(".sl-question").nth(1)).to_contain_text(plan(1).questions(name)[1].text)
        expect(page.get_by_label("Answer 2")).to_have_value(draft)
    assert list(saved_work(page).answers["7B"].values()) == [["1/999"]]


def a_hidden_row_is_asked_about(section):
    def upload(data):
        section.locator("input[type=file]").set_input_files({"name": "7b.xlsx", "mimeType": "", "buffer": data})

    upload(with_xml("</row>", "<c/>" * 4_000_000 + "</row>"))
    expect(section.get_by_text("Row 1 has over 16,384 cells")).to_be_visible()
    upload(workbook(hide(3), Data=BAGS))
    expect(section.get_by_label('Row 3 ("Bo")')).not_to_be_checked()
    expect(section.get_by_text("it is hidden, and holds 60, 2 and 3.")).to_be_visible()
    expect(section.get_by_text("712 candies:")).to_be_hidden()
    button(section, "Use this choice").click()
    expect(section.get_by_text("82 candies:")).to_be_visible()
    section.page.wait_for_function("Object.values(localStorage).some(kept => kept.includes('red 27, blue 28'))")


@pytest.mark.site_too
def test_an_upload_comes_back_and_so_do_blanks_and_counts_that_python_never_heard_of(visit):
    predict(page := visit("lesson-6"))
    a_hidden_row_is_asked_about(section := step(page, "real_candy"))
    counts = section.locator(".sl-entry textarea")
    counts.fill("red 12, blue 9, gre")
    blank = step(page, "gap").locator(".sl-sheet input").first
    blank.wait_for()
    with frozen(page):
        blank.fill("17")
        blank.blur()  # So that it is sent now, and not while the page is going.
        reload(page)
    expect(blank).to_have_value("17")
    page.wait_for_function(
        'Object.entries(localStorage).some(([name, text]) => /lab:/.test(name) && /"17"/.test(text))'
    )
    wait_for_drafts(page, 1)

    step(page, "real_candy")
    expect(counts).to_have_value("red 12, blue 9, gre")
    expect(section.get_by_text("82 candies:")).to_be_visible()
    counts.fill("red 12, blue 9, green 4")
    button(section, "Use these counts").click()
    expect(section.get_by_text("25 candies:")).to_be_visible()
    wait_for_drafts(page, 0)


@pytest.mark.parametrize("room", ["voila"], indirect=True)
def test_the_next_student_at_a_device_sees_no_draft_of_the_last(room):  # noqa: F811
    room.start()
    page = in_class(room.arrive("Ana"), "Ana")
    prediction = page.locator("fieldset").get_by_role("textbox").first
    prediction.fill("2 in")
    wait_for_drafts(page, 1)
    page.goto(urljoin(page.url, "/join"))
    button(page, "I am someone else").click()
    page.get_by_label("Your name").fill("Ben")
    button(page, "Join").click()
    in_class(page, "Ben")
    expect(prediction).to_have_value("")
