"""The workbench's Tune tab, its short list and its printed kit, in a real page."""

import math

import pytest
from playwright.sync_api import expect

import station
from station.circle.hexes import grid
from tests.browser.boards import game_on, shown, texts
from tests.browser.checks import serious_faults
from tests.browser.helpers import go_to
from tests.browser.test_workbench_page import CIRCLE, CLASSIC, download, expect_report, press
from widgets.games.circle.kit import kit

LONG = 120_000


def open_tune(page):
    expect_report(page, CLASSIC)
    press(page, "Tune")
    expect(shown(page, ".sl-goal")).to_have_count(3)


@pytest.mark.site_too
def test_tune_keep_reload_and_play(visit):
    open_tune(page := visit("workbench"))
    for left in (2, 1):
        page.locator(".sl-goal").last.get_by_role("button", name="Remove").click()
        expect(shown(page, ".sl-goal")).to_have_count(left)
    for part in ("Bag", "Layout"):
        page.get_by_role("checkbox", name=part).uncheck()
    page.get_by_label("for up to").select_option("10 minutes")
    page.locator(".sl-goal").get_by_label("from").fill("")
    page.locator(".sl-goal").get_by_label("to", exact=True).fill("")
    page.keyboard.type("60\n")
    expect(shown(page, ".sl-tuning")).to_contain_text("seem to meet the goals", timeout=LONG)
    page.get_by_role("button", name="Stop tuning").dispatch_event("click")
    expect(shown(page, ".sl-candidate").first).to_contain_text("at most 60%", timeout=LONG)
    assert serious_faults(page) == []
    page.locator("[data-action='keep 0']").dblclick()
    expect(page.get_by_role("button", name="Kept ✓")).to_have_count(1)
    cards = texts(page, ".sl-candidate")

    go_to(page, "workbench")
    expect_report(page, CLASSIC)
    press(page, "Tune")
    expect(shown(page, ".sl-candidate")).to_have_text(cards, use_inner_text=True, timeout=LONG)
    press(page, "Short list")
    expect(shown(page, ".sl-short-list td b")).to_have_count(3)
    assert serious_faults(page) == []
    with page.expect_download() as saved:
        page.get_by_role("link", name="Kit", exact=True).click()
    assert saved.value.suggested_filename == "classic-tuned-1-kit.html"
    page.locator(".sl-short-list").get_by_role("button", name="Play").click()
    expect(page.locator(".sl-preset").locator("option:checked")).to_have_text("Classic, tuned 1")
    assert station.simulate(game_on(page).variant, bots="loner", seed=5).rate().value < 0.62


def a_click_that_changes_nothing_does_not_redraw_the_report(page):
    expect(shown(page, ".sl-in-short")).to_contain_text("It depends on who plays", timeout=LONG)
    summary = page.locator(".sl-in-short").element_handle()
    summary.click()
    page.clock.run_for(1_000)
    assert summary.is_visible()


def tune_fits_a_phone_and_says_what_is_not_met(page):
    open_tune(page)
    page.locator(".sl-goal").nth(1).get_by_label("to", exact=True).fill("9000")
    page.locator(".sl-goal").nth(1).get_by_label("from").fill("8000")
    press(page, "Find designs")
    expect(shown(page, ".sl-tuning")).to_contain_text("Designs tried", timeout=LONG)
    press(page, "Stop tuning")
    expect(shown(page, ".sl-tuned")).to_contain_text("The goals are not met", timeout=LONG)
    assert page.evaluate("document.documentElement.scrollWidth") <= 390


def enter_adds_a_colour_and_a_name_keeps_its_letters(page):
    page.get_by_label("Name").fill("Große Station")
    press(page, "Bag")
    page.get_by_label("New colour").press_sequentially("pink\n")
    expect(shown(page, ".sl-design")).to_contain_text("588 counters")
    press(page, "Take away")
    expect(page.get_by_label("Command")).to_have_value(
        "station simulate große-station.toml --bots loner --games 10000 --seed 1 --report", timeout=LONG
    )
    assert station.load(download(page, "Download TOML")).bag["pink"] == 84


def test_the_workbench_on_a_phone(visit):
    page = visit("workbench", width=390, touch=True)
    page.clock.install()
    a_click_that_changes_nothing_does_not_redraw_the_report(page)
    tune_fits_a_phone_and_says_what_is_not_met(page)
    enter_adds_a_colour_and_a_name_keeps_its_letters(page)


# Is each name's every corner inside the cut, and outside every space?
NAMES_FIT = """svg => [...svg.querySelectorAll("text")].map((text) => {
  const { x, y, width, height } = text.getBBox(), turn = text.transform.baseVal.consolidate().matrix;
  const corners = [0, 1].flatMap((u) => [0.25, 0.8].map((v) => new DOMPoint(x + u * width, y + v * height)));
  const [cut, ...spaces] = svg.querySelectorAll("polygon");
  const fits = (point) => cut.isPointInFill(point) && !spaces.some((space) => space.isPointInFill(point));
  return corners.every((corner) => fits(corner.matrixTransform(turn)));
})"""


@pytest.mark.parametrize("radius", [2, 3, 5])
def test_a_kits_names_are_inside_the_cut_and_its_pawns_fit_the_spaces(visit, radius):
    table, page = grid(radius), visit.blank()
    level = table.draw(dict.fromkeys(table.names, "1") | {table.centre: "o"})
    page.set_content(kit(CIRCLE.replace(levels=[level], pawns=2)))
    page.emulate_media(media="print")
    assert page.locator(".page svg").evaluate(NAMES_FIT) == [True] * 6
    pawn, space = (page.locator(each).nth(1).bounding_box()["width"] for each in (".pawns svg", ".page polygon"))
    assert 0.3 * space < pawn < 2 * space / (1 + math.sqrt(3))  # The largest upright square in a hexagon.
