"""Beat the odds with one projector and no devices."""

import pytest
from playwright.sync_api import expect

from tests.browser.checks import serious_faults
from tests.browser.helpers import button, reload

SPILLS = "document.documentElement.scrollHeight > innerHeight || document.documentElement.scrollWidth > innerWidth"


@pytest.mark.site_too
def test_a_teacher_plays_a_round_with_teams_through_double_clicks_and_a_reload(visit):
    page = visit("beat")
    show, onward = page.locator(".bo-show"), page.locator(".bo-on")

    def go_on(stage):
        onward.dblclick()
        expect(show).to_have_attribute("data-stage", stage)
        assert not page.evaluate(SPILLS)

    page.locator(".bo-pack").first.dblclick()
    go_on("guessing")
    expect(page.get_by_label("Foxes")).to_be_focused()
    page.keyboard.type("100\n1/2\n0\n\n")
    expect(onward).to_be_focused()
    expect(page.get_by_label("Dolphins")).to_have_value("50")
    page.wait_for_function("""Object.values(localStorage).some((text) => /"2\\\\?":{\\\\?"0\\\\?":0/.test(text))""")
    reload(page)
    expect(page.get_by_label("Turtles")).to_have_value("0")
    assert serious_faults(page) == []

    page.evaluate("document.activeElement.blur()")
    page.keyboard.press("PageDown")
    expect(page.get_by_role("img", name="The guesses: Turtles 0%, Dolphins 50% and Foxes 100%.")).to_be_visible()
    page.keyboard.press("PageUp")
    page.get_by_label("Owls").fill("50")
    page.keyboard.press("PageDown")
    expect(page.get_by_role("img", name="Owls 50%")).to_be_visible()
    go_on("draw")
    winners = "Foxes" if "It happened" in page.locator(".bo-verdict").text_content() else "Turtles"
    go_on("chance")
    button(page, "End the game").click()
    expect(page.locator(".bo-place-1")).to_contain_text(winners)
    expect(page.locator(".bo-place-1")).to_contain_text("100 points")
