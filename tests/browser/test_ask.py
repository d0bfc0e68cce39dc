"""The Ask page in Voila and on the site: from the home page, from a table, by its link and in a live class."""

import pytest
from playwright.sync_api import expect

from station.ask.starts import first_questions
from tests.browser.boards import game_on, open_tools
from tests.browser.checks import serious_faults
from tests.browser.helpers import go_to, wait_for_widgets
from tests.browser.test_live_class import in_class, room  # noqa: F401
from tests.browser.test_tables import open_record


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def exact(page):
    return page.locator(".sl-figure", has_text="Exact")


@pytest.mark.site_too
def test_asking(visit):
    page = visit("home")
    a_question_is_one_click_from_home_and_its_menus_its_link_and_undo_work(page)
    page.set_viewport_size({"width": 1366, "height": 650})
    go_to(page, "ask")
    a_list_fills_the_bag_and_a_half_built_question_stands(page)
    a_table_is_pasted_and_stages_are_built_and_a_long_run_leaves_the_page_alive(page)
    go_to(page, "play-escape")
    a_table_asks_about_its_position_and_its_bag_is_on_offer(page)


def a_question_is_one_click_from_home_and_its_menus_its_link_and_undo_work(page):
    page.get_by_role("link", name="Ask a question").click()
    page.locator('[data-trials="1000"]').wait_for()
    expect(page.locator(".sl-result")).to_contain_text("8715/126253")
    for width, height in ((1280, 720), (1366, 650)):
        page.set_viewport_size({"width": width, "height": height})
        for part in (".sl-own", ".sl-sentence", ".sl-figures", ".sl-result", ".sl-same-in-python"):
            expect(page.locator(part)).to_be_in_viewport(ratio=0.99)
    assert serious_faults(page) == []

    button(page, "Dice").dblclick()
    expect(exact(page)).to_contain_text("6 of 36 equally likely ways")
    page.get_by_label("Sides", exact=True).fill("2.5")
    page.get_by_label("Sides", exact=True).press("Enter")
    expect(page.get_by_text("takes a whole number from 2 to 366, not")).to_be_visible()
    expect(page.get_by_label("Sides", exact=True)).to_have_attribute("aria-invalid", "true")
    button(page, "Add a given").dblclick()
    expect(exact(page)).to_contain_text("2 of 11 equally likely ways")
    button(page, "Undo").click()
    expect(exact(page)).to_contain_text("6 of 36 equally likely ways")
    page.locator('[data-trials="1000"]').wait_for()
    button(page, "Run 100").click()
    page.locator('[data-trials="1100"]').wait_for()

    page.get_by_label("Guess first").check()
    page.wait_for_function("location.search.includes('guess=1')")
    page.reload()
    expect(page.locator(".sl-sentence")).to_contain_text("the total is 7")
    assert "16.7" not in page.locator(".sl-ask-page").text_content()
    page.get_by_label("Your guess").fill("1")
    page.locator(".sl-sentence").click()
    page.reload()
    expect(page.get_by_label("Your guess")).to_have_value("1")
    page.get_by_label("Your guess").press("End")
    page.keyboard.type(" in 5\n")
    expect(page.locator(".sl-figure", has_text="Your guess")).to_contain_text("20")
    expect(exact(page)).to_contain_text("16.7%")
    page.set_viewport_size({"width": 390, "height": 800})
    page.wait_for_function("document.documentElement.scrollWidth <= 390")


def a_list_fills_the_bag_and_a_half_built_question_stands(page):
    button(page, "Change what it holds").click()
    button(page, "Empty it").click()
    expect(page.get_by_text("The bag is empty")).to_be_visible()
    page.get_by_label("New item").fill("5 red, 3 blue")
    button(page, "Add").click()
    expect(page.locator(".sl-sentence")).to_contain_text("a bag of 5 red, 3 blue")
    expect(exact(page)).to_contain_text("53.6%")

    button(page, "Dice").click()
    expect(exact(page)).to_contain_text("6 of 36")
    button(page, "Add a given").click()
    expect(exact(page)).to_contain_text("2 of 11")
    given = page.locator(".sl-condition").nth(1)  # The menus may follow the answer.
    given.get_by_label("Kind of condition").select_option(label="the total")
    given.get_by_label("Test").select_option(label="is")
    expect(page.get_by_text("It cannot be that the total is 1")).to_be_in_viewport()
    expect(exact(page)).to_have_count(0)
    page.reload()
    expect(page.get_by_text("It cannot be that the total is 1")).to_be_visible()
    expect(given.get_by_label("Kind of condition")).to_have_value('"total"')
    given.get_by_label("Number", exact=True).fill("7")
    given.get_by_label("Number", exact=True).press("Enter")
    expect(exact(page)).to_contain_text("6 of 6")


def a_table_is_pasted_and_stages_are_built_and_a_long_run_leaves_the_page_alive(page):
    page.get_by_label("More sources").select_option(label="Two-way table")
    button(page, "Paste").click()
    page.get_by_label("Table to read").fill("\tWalk\tCar\tTotal\nAdults\t9\t\t30\nChildren\t16\t4\t")
    button(page, "Read it").click()
    expect(exact(page)).to_contain_text("25 of 50")
    expect(page.get_by_label("Adults, Car", exact=True)).to_have_attribute("placeholder", "21")
    page.get_by_label("Row 1", exact=True).fill("Staff")
    page.get_by_label("Children, total", exact=True).click()
    page.keyboard.type("19\t")
    expect(page.get_by_label("Children, total", exact=True)).to_have_attribute("aria-invalid", "true")
    expect(page.get_by_label("Staff, Walk", exact=True)).to_have_value("9")
    assert serious_faults(page) == []

    button(page, "Coins").click()
    button(page, "Add a stage").dblclick()
    expect(page.get_by_role("group", name="Stage 3")).to_have_count(0)
    button(page, "Add a condition").click()
    expect(exact(page)).to_contain_text("4 of 48")
    button(page, "Repeat or wait").click()
    page.get_by_label("Times", exact=True).fill("2000")
    page.keyboard.press("Enter")
    expect(page.locator(".sl-sentence")).to_contain_text("2,000 times over")
    button(page, "Run 10,000").click()  # Twenty million goes.
    page.get_by_label("Ready problems").select_option(label="Given chances: A screening test")
    expect(exact(page)).to_contain_text("exactly 2/7")
    button(page, "Usual mistakes").click()
    expect(page.locator(".sl-mistakes")).to_contain_text("98.0%")


def a_table_asks_about_its_position_and_its_bag_is_on_offer(table):
    open_record(table, "escape-station")
    bag = game_on(table).state.bag
    open_tools(table, "Chances")
    with table.expect_popup() as opened:
        table.get_by_role("link", name="Ask about this position").click()
    page = opened.value
    wait_for_widgets(page)
    expect(page.locator(".sl-same-in-python")).to_contain_text(f'"orange": {bag["orange"]}')
    expect(page.get_by_label("Which bag")).to_contain_text("your game")


@pytest.mark.parametrize("room", ["site", "voila"], indirect=True)
def test_a_question_is_put_to_a_live_class(room):  # noqa: F811
    room.start()
    ana = in_class(room.arrive("Ana"), "Ana")
    with room.teacher.expect_popup() as opened:
        room.teacher.get_by_role("link", name="Ask them a question").click()
    teacher = opened.value
    button(teacher, "Coins").click()
    expect(teacher.locator(".sl-sentence")).to_contain_text(first_questions()["coins"].asking)
    button(teacher, "Put it to the class").dblclick()
    expect(ana.locator(".sl-sentence")).to_contain_text(first_questions()["coins"].asking)
    ana.get_by_label("Your guess").fill("30%")
    button(ana, "Lock it in").dblclick()
    expect(ana.get_by_text("Your guess is in")).to_be_visible()
    expect(teacher.get_by_text("1 of 1 have guessed")).to_be_visible()
    assert exact(ana).count() == room.projector.locator(".truth").count() == 0
    button(teacher, "Show everyone the answer").click()
    expect(exact(ana)).to_contain_text("50.0%")
    expect(room.projector.locator("main")).to_contain_text("50.0%")
    button(teacher, "End the question").click()
    ana.wait_for_url("**/lesson-1.*", wait_until="commit")
    assert "Uncaught exception" not in room.server.log
