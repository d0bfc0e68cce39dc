"""A problem set in Voila and on the site: from Ask, through the builder and a student's page, to its marks."""

import re
from fractions import Fraction
from math import comb
from urllib.parse import parse_qsl, urlsplit

import pytest
from playwright.sync_api import expect

from station.ask.question import ChanceQuestion
from station.pages import PRACTICE, SETS
from tests.browser.checks import serious_faults
from tests.browser.helpers import button, go_to, reload, saved

STORY = "Mo has 3 red socks and 5 blue socks, and takes two. What is the chance that they are <b>both</b> red?"
REASON = "One red sock <has> gone."


def socks(red):
    source = {"kind": "bag", "items": {"red": red, "blue": 5}}
    return ChanceQuestion(stages=[{"source": source, "draws": 2}], event=[{"number": 2, "what": "red"}])


def box(page, label):
    return page.get_by_label(label, exact=True)


def problems(page):
    return page.locator(".sl-set-side li")


def copied(page, label):
    before = page.locator(".sl-link-copier input:visible").count()
    button(page, label).click()
    return dict(parse_qsl(urlsplit(page.locator(".sl-link-copier input:visible").nth(before).input_value()).query))


@pytest.mark.site_too
def test_a_set_is_built_done_and_marked(visit):
    page = visit("ask", query={"q": socks(3).to_code()}, width=1366, height=650)
    a_double_click_on_ask_adds_once_and_leads_to_the_builder(page)
    the_story_follows_a_ticked_number(page)
    other = visit("ask", query={"q": socks(4).to_code()}, beside=page)
    ask_adds_from_another_tab_while_the_teacher_writes(page, other)
    a_reopened_question_goes_back_in_its_place(page, other)
    students, teachers = the_set_outlasts_a_reload_and_is_handed_out(page)
    work = a_student_does_it_and_their_link_opens_no_answers(other, students)
    other.close()
    their_work_is_marked(page, work)
    an_edit_is_a_new_version_and_the_teachers_link_opens_the_old_one(page, teachers)


def a_double_click_on_ask_adds_once_and_leads_to_the_builder(page):
    button(page, "Add to a set").dblclick()
    expect(page.get_by_text("Added as problem 1 of “My problems”")).to_be_in_viewport()
    page.get_by_role("link", name="Open the set").click()
    expect(page.locator(".sl-set-preview")).to_contain_text("3/28")
    expect(problems(page)).to_have_count(1)


def the_story_follows_a_ticked_number(page):
    box(page, "Title").fill("Socks")
    box(page, "Story").fill(STORY)
    box(page, "Vary the number of red").check()
    expect(page.locator(".sl-set-seen")).to_contain_text(STORY)
    expect(page.locator(".sl-set-versions .sl-card")).to_have_count(3)
    for card in page.locator(".sl-set-versions .sl-card").all():
        red = int(re.search(r"Mo has (\d+)", card.inner_text())[1])
        expect(card).to_contain_text(f"{Fraction(comb(red, 2), comb(red + 5, 2))} (")
        expect(card).to_be_in_viewport(ratio=0.99)
    assert serious_faults(page) == []


def ask_adds_from_another_tab_while_the_teacher_writes(page, other):
    button(page, "Add a written question").dblclick()
    box(page, "Question").fill("Why does the second chance differ?")
    box(page, "Question").blur()
    expect(problems(page).last).to_contain_text("Why does")
    button(other, "Add to a set").click()
    expect(other.get_by_text("Added as problem 3 of “Socks”")).to_be_visible()
    expect(problems(page)).to_have_count(3)
    button(page, "Remove").dblclick()
    expect(problems(page)).to_have_count(2)
    button(page, "Undo").click()
    button(page, "Move up").click()
    expect(problems(page).last).to_contain_text("Why does")


def a_reopened_question_goes_back_in_its_place(page, other):
    link = page.get_by_role("link", name="Change it in Ask").get_attribute("href")
    go_to(other, "ask", dict(parse_qsl(urlsplit(link).query)) | {"q": socks(6).to_code()})
    button(other, "Put it back in its set").click()
    expect(other.get_by_text("Put back as problem 2 of “Socks”")).to_be_visible()
    expect(page.locator(".sl-set-preview")).to_contain_text("3/11")


def the_set_outlasts_a_reload_and_is_handed_out(page):
    intro = box(page, "Words at the top")
    intro.fill("Take care.")
    # It is kept even while the typing never pauses.
    intro.evaluate("(box) => setInterval(() => box.dispatchEvent(new Event('input', {bubbles: true})), 100)")
    page.wait_for_function("Object.values(localStorage).some((text) => text.includes('Take care.'))")
    reload(page)
    expect(intro).to_have_value("Take care.")
    expect(problems(page)).to_contain_text(["Mo has 3", "6 red", "Why does"])
    button(page, "Hand out").click()
    box(page, "Class code").fill("7A")
    sheet = saved(page, page.get_by_role("link", name="Worksheet"))
    assert "class code 7A" in sheet
    assert "3/11" not in sheet
    assert "3/11" in saved(page, page.get_by_role("link", name="Answer key"))
    assert serious_faults(page) == []
    box(page, "Class code").fill("7B")
    return copied(page, "Copy the students' link"), copied(page, "Copy the teacher's link")


def a_student_does_it_and_their_link_opens_no_answers(page, link):
    page.set_viewport_size({"width": 390, "height": 800})
    go_to(page, PRACTICE, link)
    first, second = (page.locator(".sl-question").nth(place) for place in range(2))
    red = int(re.search(r"Mo has (\d+)", first.inner_text())[1])
    assert link["code"] == "7B" and "3/11" not in page.locator("body").text_content()
    box(page, "Answer 1").fill(f"{comb(red, 2)}/{comb(red + 5, 2)}")
    button(first, "Check").click()
    expect(first).to_contain_text("is right!")
    box(page, "Answer 2").fill("36/121")
    button(second, "Check").click()
    expect(second).to_contain_text(re.compile("Not 36/121.*back"))
    box(page, "Answer 3").fill(REASON)
    page.get_by_role("textbox", name="Name", exact=True).fill("Ana")
    expect(page.locator(".sl-saver:visible a[download*='ana' i]")).to_be_visible()
    work = saved(page, page.get_by_role("link", name="Download my work").last)
    go_to(page, SETS, {"edit": link["set"]})
    expect(page.get_by_text("That link is the one for students")).to_be_visible()
    assert page.evaluate("document.documentElement.scrollWidth") <= 390
    return work


def their_work_is_marked(page, work):
    button(page, "Marks").click()
    file = {"name": "ana.json", "mimeType": "application/json", "buffer": work.encode()}
    page.locator(".sl-marks input[type=file]").set_input_files([file])
    page.locator(".sl-book-marks").get_by_role("button", name="Socks").click()
    expect(page.get_by_role("row", name="Ana")).to_contain_text(re.compile(rf"1/2\s*7B\s*right\s*not yet\s*{REASON}"))


def an_edit_is_a_new_version_and_the_teachers_link_opens_the_old_one(page, link):
    button(page, "Write").click()
    box(page, "Title").fill("Odd socks")
    box(page, "Title").blur()
    expect(page.get_by_text("This is a new version, with a new link")).to_be_visible()
    go_to(page, SETS, link)
    expect(box(page, "Title")).to_have_value("Socks")
    page.wait_for_function("!location.search.includes('edit')")
    button(page, "All sets").click()
    expect(page.locator(".sl-set-tile", has_text="3 problems, version")).to_contain_text(["Socks", "Odd socks"])
