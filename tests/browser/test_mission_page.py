"""A mission in a hurried student's hands."""

from playwright.sync_api import expect

from tests.browser.checks import serious_faults
from tests.browser.helpers import button, reload
from tests.browser.test_lessons import PHONE, predict, step


def test_a_double_click_costs_no_star_and_a_reload_loses_no_level(visit):
    page = visit("lesson-12", **PHONE)
    predict(page)
    mission = step(page, "mission")
    button(mission, "Launch").dblclick()
    expect(mission.get_by_text("Too low!")).to_be_in_viewport()
    for _ in range(4):
        button(mission, "One more kit").tap()
    expect(mission.get_by_text("8 in the bag")).to_be_visible()
    button(mission, "Launch").press("Enter")
    expect(mission.get_by_role("status")).to_be_focused()
    expect(button(mission, "Level 1, 2 stars")).to_be_visible()
    page.keyboard.press("Tab")
    expect(button(mission, "Next level")).to_be_focused()
    button(mission, "Next level").dblclick()
    expect(mission.get_by_role("heading", name="Level 2")).to_be_in_viewport()
    expect(mission.get_by_role("button", pressed=True)).to_have_count(0)
    mission.get_by_role("button", name="kit ×3").tap()
    expect(mission.get_by_role("button", pressed=True)).to_have_count(1)
    assert serious_faults(page) == []
    page.wait_for_function("Object.values(localStorage).some((text) => text.includes('mission-best_bag'))")
    reload(page)
    button(mission, "Launch").tap()
    expect(button(mission, "Level 2, 3 stars")).to_be_visible()
    expect(button(mission, "Level 1, 2 stars")).to_be_visible()
