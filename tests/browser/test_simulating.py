"""Simulations and tries by hand, as they are seen: what moves, what fits, and what a quick second click does."""

import pytest
from playwright.sync_api import expect

from tests.browser.checks import serious_faults
from tests.browser.servers import write_notebook

SETUP = """
import station
from widgets import ByHand, Histogram, Rates

BAG = ["orange", "orange", "yellow", "brown"]

def four_rows(rng):
    hands = [rng.choices(BAG, k=2) for row in range(4)]
    return {f"Row {n}": "orange" in hand if hand[0] != "brown" else None for n, hand in enumerate(hands)}

def named(view, name):
    view.layout.max_width = "min(830px, 100%)"
    return view.add_class(name)
"""
VIEWS = {
    "rates": "Rates(four_rows, seed=1)",
    "histogram": "Histogram(lambda rng: rng.choices(BAG, k=60).count('orange'), 'Oranges', reach=35, seed=1)",
    "hand": "ByHand({'Scoop': station.scenario('lesson-5')}, lambda drawn, _: 'full' * (len(drawn) == 12), long=True)",
}
# Notes the kind of each thing that is set moving, in order.
NOTE_MOVES = """
window.moved = [];
const animate = Element.prototype.animate;
Element.prototype.animate = function (...how) {
  const kind = this.classList[0] ?? this.localName;
  if (moved.at(-1) !== kind) moved.push(kind);
  return animate.apply(this, how);
};
addEventListener("animationstart", (event) => event.target.closest(".hand") && moved.push(event.animationName), true);
"""


@pytest.fixture(scope="module", autouse=True)
def the_page(notebooks):
    write_notebook(notebooks, "simulating", SETUP, *(f"named({view}, '{name}')" for name, view in VIEWS.items()))


def opened(visit, **screen):
    page = visit("simulating", script=NOTE_MOVES, **screen)
    expect(page.locator(".rates")).to_contain_text("Row 3")
    expect(page.locator(".histogram .sl-pouch")).to_be_visible()
    return page


def press(view, label):
    view.get_by_role("button", name=label, exact=True).click()


def settle(view, runs):
    expect(view.locator(".sl-spoken")).to_contain_text(f"{runs} so far")
    expect(view.locator(".sl-playing")).to_have_count(0)


def test_candies_leave_the_bag_and_then_tokens_drop(visit):
    page = opened(visit)
    for view in (page.locator(".rates"), page.locator(".histogram")):
        press(view, "Run 1")
        settle(view, "1 run")
        assert page.evaluate("moved.splice(0)") == ["sl-chip", "sl-pouch", "sl-run-result", "circle"]
    press(page.locator(".hand"), "Draw a candy")
    page.wait_for_function("moved.includes('sl-arrive')")

    page.emulate_media(reduced_motion="reduce")
    page.evaluate("moved.length = 0")
    rates = page.locator(".rates")
    rates.get_by_role("button", name="Run 100", exact=True).dblclick()
    settle(rates, "201 runs")
    assert "circle" not in page.evaluate("moved")


@pytest.mark.parametrize("width", [1366, 390])
def test_the_views_keep_their_size_and_can_be_read(visit, width):
    page = opened(visit, width=width, height=650)
    for view in (page.locator(".rates"), page.locator(".histogram")):
        before = view.bounding_box()["height"]
        view.get_by_role("button", name="Run 100", exact=True).dblclick()
        settle(view, "200 runs")
        expect(view.locator(".sl-summary")).to_contain_text("n = ")
        assert view.bounding_box()["height"] == pytest.approx(before, abs=4)
    press(page.locator(".hand"), "Draw to the end")
    expect(page.locator(".hand")).to_contain_text("(1 tried)")
    page.wait_for_function("document.getAnimations().every((each) => each.playState === 'finished')")
    for name in VIEWS:
        box = page.locator(f".{name}").bounding_box()
        assert box["x"] + box["width"] <= width and (width == 390 or box["height"] <= 515)
    assert serious_faults(page) == []
