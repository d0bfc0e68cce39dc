"""Charts made of HTML, saved as pictures from a phone."""

from pathlib import Path
from xml.etree import ElementTree

from PIL import Image
from playwright.sync_api import expect

from tests.browser.helpers import write_notebook

START = """from fractions import Fraction
from station.chance.events import first
from station.escape import burning
from widgets import BayesBars, Chances, MysteryBag, SampleSpace, TwoWayTable"""
CHARTS = {  # A file's name, its cell, and lines of text that the picture has.
    "sample-space": ('SampleSpace({"orange": 2, "yellow": 1, "brown": 9}, burning)', {"42/132 = 7/22", "✓"}),
    "two-way-table": ('TwoWayTable("classic", burning, first("orange"), replacement=True)', {"24", "36", "5/11"}),
    "bayes": ('BayesBars([1, 2], {"<b>é & \\x01": {1: 1, 2: 0.5}})', {"The clue: <b>é &", "2/3"}),
    "mystery-bag": ('bag = MysteryBag({"red": 13, "blue": 24}, seed=1); bag.run(20); bag', {"?", "65.0%"}),
    "a-six": ('Chances({"A six": Fraction(1, 6)})', {"A six", "16.7%"}),
}
PLAIN = {"svg", "g", "rect", "line", "circle", "path", "text"}


def test_each_chart_is_saved_whole_as_shapes_and_text_and_with_nothing_held_back(visit, notebooks):
    write_notebook(notebooks, "charts", START, *(cell for cell, _ in CHARTS.values()))
    page = visit("charts", width=320, height=700)

    def save(name, kind):
        with page.expect_download() as download:
            page.locator(f"sl-save-chart[data-name={name}]").get_by_role("button", name=f"Download {kind}").click()
        assert download.value.suggested_filename == f"{name}.{kind.lower()}"
        return Path(download.value.path())

    def words(svg):
        return [each.text for each in svg.findall(".//{*}text")]

    saved = {name: ElementTree.parse(save(name, "SVG")).getroot() for name in CHARTS}
    for name, svg in saved.items():
        width, height = int(svg.get("width")), int(svg.get("height"))
        assert {each.tag.partition("}")[2] for each in svg.iter()} <= PLAIN
        assert CHARTS[name][1] <= set(words(svg))
        for text in svg.findall(".//{*}text"):
            assert 0 < float(text.get("x")) < width and 0 < float(text.get("y")) < height
        with Image.open(save(name, "PNG")) as png:
            assert png.size == (2 * width, 2 * height)
            assert png.getpixel((1, 1))[:3] == (255, 255, 255) and png.convert("L").getextrema()[0] < 60

    assert page.locator(".sl-scroll:has(.sl-space)").evaluate("grid => grid.scrollWidth > grid.clientWidth")
    assert words(saved["sample-space"]).count("✓") == 42
    assert "/37" not in " ".join(words(saved["mystery-bag"])) and not saved["mystery-bag"].findall(".//{*}circle")
    page.get_by_role("button", name="Open the bag").click()
    expect(page.get_by_text("13/37")).to_be_visible()
    opened = ElementTree.parse(save("mystery-bag", "SVG"))
    assert "13/37" in " ".join(words(opened)) and len(opened.findall(".//{*}circle")) == 37
    expect(page.get_by_role("link", name="Download chart")).to_have_count(0)
    expect(page.locator("iframe")).to_have_count(0)


def test_the_reports_charts_are_saved_under_the_designs_name(visit):
    page = visit("workbench")
    page.get_by_text("in each seat in turn").wait_for()
    for name, word in {"outcome-by-seat": "Player 3", "game-length": "turns", "heat-map": "Collapses"}.items():
        with page.expect_download() as download:
            page.locator(f"sl-save-chart[data-name={name}]").get_by_role("button", name="Download SVG").click()
        words = [each.text for each in ElementTree.parse(download.value.path()).findall(".//{*}text")]
        assert word in words and words[0].endswith("Classic, n = 10,000")
