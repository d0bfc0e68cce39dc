"""The views' charts on a phone: saved as pictures, and read aloud."""

from pathlib import Path
from xml.etree import ElementTree

from PIL import Image
from playwright.sync_api import expect

from tests.browser.servers import write_notebook

START = """from fractions import Fraction
from station.escape import burning
from widgets import Chances, MysteryBag, SampleSpace"""
CHARTS = {  # A file's name, its cell, and words that the picture has.
    "sample-space": ('SampleSpace({"orange": 2, "yellow": 1, "brown": 9}, burning)', "✓"),
    "mystery-bag": ('bag = MysteryBag({"red": 13, "blue": 24}, seed=1); bag.run(20); bag', "65.0%"),
    "a-six": ('Chances({"A six": Fraction(1, 6)})', "1/6 = 16.7%"),
}


def test_a_chart_is_saved_with_nothing_held_back_and_its_table_can_be_read(visit, notebooks):
    write_notebook(notebooks, "charts", START, *(cell for cell, _ in CHARTS.values()))
    page = visit("charts", width=320, height=700)
    charts = dict(zip(CHARTS, map(page.locator(".sl-chart").nth, range(len(CHARTS))), strict=True))

    def save(name, kind):
        with page.expect_download() as download:
            charts[name].get_by_role("button", name=f"Download {kind}").click()
        assert download.value.suggested_filename == f"{name}.{kind.lower()}"
        return Path(download.value.path())

    def words(name):
        return "".join(ElementTree.parse(save(name, "SVG")).getroot().itertext())

    for name, (_, expected) in CHARTS.items():
        assert expected in words(name)
        with Image.open(save(name, "PNG")) as png:
            assert png.getpixel((1, 1))[3] == 255 and png.convert("L").getextrema()[0] < 60
    expect(page.get_by_role("row").nth(3).get_by_role("rowheader")).to_have_text("yellow")
    expect(page.get_by_role("cell", name=": burning")).to_have_count(42)
    assert "/37" not in words("mystery-bag")
    page.get_by_role("button", name="Open the bag").click()
    page.get_by_role("img", name="13/37").wait_for()
    assert "13/37" in words("mystery-bag")


def test_the_reports_charts_are_saved_under_the_designs_name(visit):
    page = visit("workbench")
    page.get_by_text("in each seat in turn").wait_for()
    for name, word in {"Outcome by seat": "Player 3", "Game length": "turns", "Heat map": "Collapses"}.items():
        with page.expect_download() as download:
            page.locator(".sl-report > .sl-card", has_text=name).get_by_role("button", name="Download SVG").click()
        words = [each.text for each in ElementTree.parse(download.value.path()).findall(".//{*}text")]
        assert word in words and (words[0], words[-1]) == (name, "Classic, n = 10,000")
