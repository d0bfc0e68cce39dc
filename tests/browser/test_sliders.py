"""Sliders, as a keyboard and a screen reader meet them."""

from playwright.sync_api import expect

from tests.browser.servers import write_notebook


def test_a_slider_has_its_name_and_tells_its_value(visit, notebooks):
    write_notebook(
        notebooks,
        "sliders",
        "from widgets import DistributionChart, WhatIf",
        'WhatIf("Fires", [10, 20, 30], 20, lambda fires: [f"There are {fires}."])',
        'DistributionChart("classic", replacement=True, shade=(5, 9))',
    )
    page = visit("sliders")
    fires = page.get_by_role("slider", name="Fires")
    expect(fires).to_have_attribute("aria-valuetext", "20")
    fires.press("ArrowRight")
    expect(page.locator(".sl-what-if")).to_contain_text("There are 30.")
    expect(fires).to_have_attribute("aria-valuetext", "30")
    for end in ("from", "to"):
        expect(page.get_by_role("slider", name=f"Shade {end}")).to_have_count(1)
