"""What is typed and not yet submitted outlasts every mishap, and nothing is submitted by leaving a box."""

from urllib.parse import urljoin

import pytest
from playwright.sync_api import expect

from station.course.work import read_work
from tests.browser.helpers import kill_kernel, wait_for_widgets
from tests.browser.test_lessons import answer, my_work, predict, step
from tests.browser.test_live_class import in_class, room  # noqa: F401
from tests.plans import plan

DRAFTS = "Object.keys(localStorage).filter((name) => name.includes('-draft:'))"


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def reload(page):
    page.reload()
    wait_for_widgets(page)


def wait_for_drafts(page, count):
    page.wait_for_function(f"{DRAFTS}.length === {count}")


def saved_work(page):
    return read_work(page.locator(".sl-copy-code textarea").first.input_value())


@pytest.mark.site_too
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


@pytest.mark.site_too
def test_blanks_and_counts_that_python_never_heard_of_come_back(visit):
    predict(page := visit("lesson-6"))
    counts = step(page, "real_candy").locator(".sl-entry textarea")
    counts.fill("red 12, blue 9, gre")
    blank = step(page, "gap").locator(".sl-sheet input").first
    blank.wait_for()
    kill_kernel(page)
    blank.fill("17")
    reload(page)
    expect(blank).to_have_value("17")
    page.wait_for_function(
        'Object.entries(localStorage).some(([name, text]) => /lab:/.test(name) && /"17"/.test(text))'
    )
    wait_for_drafts(page, 1)

    section = step(page, "real_candy")
    expect(counts).to_have_value("red 12, blue 9, gre")
    expect(section.get_by_text("712 candies:")).to_be_visible()
    counts.fill("red 12, blue 9, green 4")
    button(section, "Use these counts").click()
    expect(section.get_by_text("25 candies:")).to_be_visible()
    wait_for_drafts(page, 0)


@pytest.mark.parametrize("room", ["site", "voila"], indirect=True)
def test_a_question_to_the_class_wipes_nothing_and_the_next_student_sees_none_of_it(room):  # noqa: F811
    room.start()
    ana = in_class(room.arrive("Ana"), "Ana")
    prediction, guess = ana.locator("fieldset").get_by_role("textbox").first, ana.get_by_label("Your guess")
    prediction.fill("2 in")
    with room.teacher.expect_popup() as opened:
        room.teacher.get_by_role("link", name="Ask them a question").click()
    teacher = opened.value
    button(teacher, "Put it to the class").click()  # It is the one that every Ask page opens on.

    watch = """window.answers = 0;
      new MutationObserver(() => (answers += document.querySelector(".sl-figures")?.textContent.includes("%") ?? 0))
        .observe(document, { subtree: true, childList: true });
      addEventListener("pagehide", () => answers && sessionStorage.setItem("answered", "yes"));"""
    guess.fill("1")
    ana.locator(".sl-sentence").click()
    ana.add_init_script(watch)
    reload(ana)
    expect(guess).to_have_value("1")
    expect(teacher.get_by_text("0 of 1 have guessed")).to_be_visible()
    button(teacher, "End the question").click()
    expect(prediction).to_have_value("2 in")
    assert not ana.evaluate("answers || sessionStorage.answered")

    ana.goto(urljoin(ana.url, "/join"))
    button(ana, "I am someone else").click()
    ana.get_by_label("Your name").fill("Ben")
    button(ana, "Join").click()
    in_class(ana, "Ben")
    expect(prediction).to_have_value("")
