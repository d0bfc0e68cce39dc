"""Charts drawn with Scene, in a real page on a phone: their downloads, and their words as the browser sets them."""

from pathlib import Path
from xml.etree import ElementTree

from PIL import Image
from playwright.sync_api import expect

from station.drawing import palette
from tests.browser.servers import write_notebook

START = """from station import Distribution
from station.chance.events import at_least
from widgets import *
LONG = ["a very long name for a sweet, which goes on and on", "红色的糖果" * 6, "ЖЁЛТЫЙ ЩИТ" * 3, "أحمر", "WWW" * 20]"""
CELLS = (
    'DistributionChart("classic", shade=(5, 8))',
    'Chart(lambda axes: axes.bar(["red"], [1]), "One red.", name="own")',
    'sampler = BagSampler("classic", "red", seed=1); sampler.run(10_000); sampler',
    "DistributionChart(Distribution(LONG), label=LONG[0] * 2, shade=LONG[1])",
    "DistributionChart(Distribution([10**12, 10**12 + 40]), label=LONG[1])",
    'ProbabilityTree("classic", at_least(2, "red"), n=4, colours=["red"])',
    'CandyCounts("red 100, blue 3, green 4", simulated=100, seed=1)',
    'Chart(Plot(Axis(names={n: LONG[n % 5] for n in range(40)}), Axis(LONG[2])), "Many names.")',
)
CLASHES = """image => {
  const holder = document.body.appendChild(document.createElement("div"));
  holder.innerHTML = decodeURIComponent(image.src.slice(image.src.indexOf(",") + 1));
  const frame = holder.firstChild.getBoundingClientRect();
  const words = [...holder.querySelectorAll("text")].map(text => [text.textContent, text.getBoundingClientRect()]);
  holder.remove();
  const cut = words.filter(([, a]) => a.left < frame.left || a.right > frame.right || a.bottom > frame.bottom);
  const meet = (a, b) => a.left < b.right && b.left < a.right && a.top + 3 < b.bottom && b.top + 3 < a.bottom;
  return [...cut, ...words.filter(([, a]) => words.some(([, b]) => a !== b && meet(a, b)))].map(([text]) => text);
}"""


def test_charts_fit_a_phone_and_download_as_svg_and_png(visit, notebooks):
    write_notebook(notebooks, "plots", START, *CELLS)
    page = visit("plots", width=390, height=800, touch=True)
    images = page.locator(".sl-chart img[src]")
    expect(images).to_have_count(len(CELLS))
    page.wait_for_function("[...document.querySelectorAll('.sl-chart img')].every(i => i.getAttribute('width') < 390)")
    assert [image.evaluate(CLASHES) for image in images.all()] == [[]] * len(CELLS)

    for place, name in enumerate(("distribution", "own")):
        chart, files = page.locator(".sl-chart").nth(place), {}
        for kind in ("svg", "png"):
            with page.expect_download() as download:
                chart.get_by_role("button", name=f"Download {kind.upper()}").tap()
            assert download.value.suggested_filename == f"{name}.{kind}"
            files[kind] = Path(download.value.path())
        svg = ElementTree.parse(files["svg"]).getroot()
        assert {"5 to 8", "red"} & {text.text for text in svg.findall(".//{*}text")}
        with Image.open(files["png"]) as png:
            assert [0, 0, png.width / 2, png.height / 2] == list(map(float, svg.get("viewBox").split()))
            paints = {paint: count for count, paint in png.getcolors(png.width * png.height)}
        assert paints[(*bytes.fromhex(palette.ACCENT[1:]), 255)] > 1000
