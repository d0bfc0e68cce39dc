"""Every shared view in one notebook, used as a student on a phone would."""

import re
from pathlib import Path

from playwright.sync_api import expect

from tests.browser.servers import write_notebook

VIEWS = {
    "sampler": 'BagSampler(bag, "orange", seed=1)',
    "space": "SampleSpace(bag, burning, given=[None, first('yellow')])",
    "tree": "ProbabilityTree(bag, burning)",
    "table": 'TwoWayTable("classic", burning, first("orange"), replacement=True)',
    "bars": 'DistributionChart("classic", replacement=True, shade=(5, 5), simulate=True)',
    "intervals": 'IntervalLadder("classic", "blue", n=20)',
    "bayes": 'BayesBars([1, 2, 3], {"Blind": {1: 1, 3: 1}, "Told": {1: 0.5, 3: 1}}, event=1, event_name="yours")',
    "mystery": 'MysteryBag({"red": 13, "blue": 24})',
    "candy": 'CandyCounts(against="mms-2008", measure="chi-square")',
}
START = "from station.chance.events import *\nfrom station.escape import *\nfrom widgets import " + ", ".join(
    v.split("(")[0] for v in VIEWS.values()
)


def test_every_view_answers_in_a_real_page(visit, notebooks):
    bag = 'bag = {"orange": 2, "yellow": 1, "brown": 1}'
    write_notebook(notebooks, "views", START, bag, *VIEWS.values())
    page = visit("views", width=390, height=800, touch=True)
    expect(page.locator(".sl-view")).to_have_count(len(VIEWS))
    view = dict(zip(VIEWS, page.locator(".sl-view").all(), strict=True))

    def press(name, label):
        view[name].get_by_role("button", name=label, exact=True).click()

    press("sampler", "Run 1")
    expect(view["sampler"].locator(".sl-tray .sl-drop")).to_have_count(1)
    press("sampler", "Run 10,000")
    expect(view["sampler"]).to_contain_text("of 10,001 draws")
    press("sampler", "Change the bag")
    view["sampler"].get_by_label("brown", exact=True).and_(page.locator("input")).fill("4")
    page.keyboard.press("Tab")
    expect(view["sampler"]).to_contain_text("2/7")

    expect(view["space"]).to_contain_text("10/12 = 5/6")
    view["space"].get_by_label("Put each candy back").check()
    expect(view["space"]).to_contain_text("12/16 = 3/4")
    view["space"].get_by_label("Given").select_option(label="first is yellow")
    expect(view["space"]).to_contain_text("2/4 = 1/2")

    with page.expect_download() as download:
        view["tree"].get_by_role("button", name="Download SVG").click()
    assert "2/12" in Path(download.value.path()).read_text(encoding="utf-8")
    assert view["tree"].locator("img").evaluate("image => image.naturalWidth > 0 && image.getAttribute('width') < 390")

    expect(view["tree"].locator(".sl-lettering").get_by_text(re.compile("^First"))).to_be_visible()
    assert "words" not in view["tree"].locator("img").get_attribute("src")  # Or they would show twice.

    expect(view["table"]).to_contain_text("5/11")
    press("bars", "Run 100")
    expect(view["bars"]).to_contain_text("n = 100")
    expect(view["bars"]).to_contain_text("5/486")
    view["intervals"].get_by_label("Method").select_option(label="Textbook (Wald)")
    expect(view["intervals"]).to_contain_text("85.8%")
    view["bayes"].get_by_label("Told").check()
    expect(view["bayes"].locator(".sl-fact", has_text="After: yours")).to_contain_text("1/3")

    press("mystery", "Run 20")
    expect(view["mystery"].get_by_role("img", name="n = 20")).to_be_visible()
    assert "13/37" not in view["mystery"].inner_html()
    press("mystery", "Open the bag")
    expect(view["mystery"].get_by_role("img", name="13/37")).to_be_visible()

    expect(view["candy"]).to_contain_text("χ² = 17.353")
    view["candy"].locator("textarea").fill("Red\tBlue\n4\tsome")
    press("candy", "Use these counts")
    expect(view["candy"].locator(".sl-bad")).to_contain_text('Row 2, column B ("Blue")')
    file = {"name": "ours.csv", "mimeType": "text/csv", "buffer": b"Colour;Count\nRed;30\nBlue;12\nTotal;42\n"}
    view["candy"].locator("input[type=file]").set_input_files(file)
    expect(view["candy"]).to_contain_text("42 candies: 30 red, 12 blue")
    view["candy"].locator("textarea").fill("Colour,Ours,Model\nRed,14,10\nYellow,9,10\nGreen,7,10")
    press("candy", "Use these counts")
    expect(view["candy"].get_by_text("42 candies")).to_be_hidden()
    press("candy", "Use this choice")
    expect(view["candy"]).to_contain_text("30 candies: 14 red")
    view["candy"].get_by_label('Column C ("Model")').check()
    press("candy", "Use this choice")
    expect(view["candy"]).to_contain_text("60 candies: 24 red")

    assert page.locator(".sl-view").evaluate_all("views => views.every(view => view.scrollWidth <= 390)")
