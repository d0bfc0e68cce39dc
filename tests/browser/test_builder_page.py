"""The rule builder, from a first idea to a game on another device."""

import re

import pytest
from playwright.sync_api import expect

import station
from tests.browser.boards import game_on, play_on_canvas, shown
from tests.browser.checks import serious_faults
from tests.browser.helpers import button, reload

DESIGN = station.load("classic").replace(
    kinds={"slime": {"colour": "purple", "sign": "alien", "kills": True}},
    cards=[{"name": "Fire spreads", "when": "round_ends", "has": ["fire"], "spread": ["fire"]}],
    **{"bag.purple": 20},
)
SMALL_TARGETS = """() => [...document.querySelectorAll(".sl-inventor :is(button, select, label, input:not(label *))")]
  .filter((each) => each.checkVisibility() && Math.min(each.offsetWidth, each.offsetHeight) < 44)
  .map((each) => each.outerHTML)"""


def control(page, label):
    return page.locator(".sl-inventor").get_by_label(label, exact=True)


def rule(page, key):
    return shown(page, f".sl-rule[data-key='{key}']")


def expect_effects(page):
    """Each rule's change in winning comes to just what the engine gives."""
    for key in ("kinds.slime", "cards.1"):
        effect = rule(page, key).locator("[data-games]")
        expect(effect).to_contain_text(re.compile("(▲|▼|too close).*It fired in"))
        games = int(effect.get_attribute("data-games"))
        gap = station.compare(DESIGN.without(key), DESIGN, bots="loner", games=games, seed=1).difference
        expect(effect).to_have_attribute("data-value", str(gap.value))
        assert float(effect.get_attribute("data-margin")) <= 0.01


def build_a_hazard_and_a_card(page):
    button(page, "Invent").click()
    button(page, "New kind").click()
    control(page, "In the bag").fill("20")
    control(page, "Name").click()
    control(page, "Name").fill("sli")
    rule(page, "rules.draws_rise").locator("[data-games]").wait_for()  # Results come in the midst of the typing.
    expect(page.locator(".sl-headline[data-games='10000']")).to_be_visible()
    page.keyboard.type("me")
    expect(rule(page, "kinds.slime")).to_be_visible()  # A pause is enough, with no Enter.
    control(page, "Kills").check()
    expect(rule(page, "kinds.slime")).to_contain_text("a pawn that ends its turn with it is killed")

    button(page, "New card").dblclick()
    control(page, "Has 1").select_option(label="fire")
    control(page, "Spread 1").select_option(label="fire")
    control(page, "Name").fill("Fire spreads")
    control(page, "Name").press("Enter")
    expect(rule(page, "cards.1")).to_contain_text("Fire spreads")
    expect_effects(page)
    expect(control(page, "Name")).to_be_focused()
    for part in (control(page, "Spread 1"), rule(page, "cards.1").locator(".sl-change").first):
        expect(part).to_be_in_viewport()
    assert serious_faults(page) == []


def a_contradiction_outlasts_a_reload(page):
    control(page, "When").select_option(label="a chamber changes")
    expect(rule(page, "cards.1")).to_contain_text("cannot spread")
    reload(page)
    expect(rule(page, "cards.1")).to_contain_text("cannot spread")
    control(page, "When").select_option(label="a round ends")
    expect_effects(page)


def see_the_card_fire(page):
    button(rule(page, "cards.1"), "Show me Fire spreads").click()
    expect(page.get_by_text("“Fire spreads” has just fired.")).to_be_visible()


def play_it_from_a_link_on_a_phone(page, phone):
    button(page, "Take away").click()
    phone.server = page.server
    phone.goto(page.get_by_label("Share link").input_value())
    button(phone, "Invent").click()
    button(phone, "Edit slime").click()
    expect(phone.locator(".sl-rule-foot .sl-change").first).to_be_in_viewport()
    assert phone.evaluate(SMALL_TARGETS) == [] and phone.evaluate("document.documentElement.scrollWidth") <= 390
    button(phone, "Play").click()
    assert game_on(phone).variant == DESIGN
    expect(shown(phone, ".sl-bench-play canvas")).to_be_in_viewport()
    assert play_on_canvas(phone, moves=2).cursor >= 2


@pytest.mark.site_too
def test_build_a_hazard_and_a_card_read_their_effects_and_share_them(visit):
    build_a_hazard_and_a_card(page := visit("workbench", width=1366, height=650))
    a_contradiction_outlasts_a_reload(page)
    see_the_card_fire(page)
    play_it_from_a_link_on_a_phone(page, visit.blank(width=390, height=800))
