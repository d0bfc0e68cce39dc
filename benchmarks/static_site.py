"""The static site beside Voila: opening, turning a page, downloads, simulation, clicks, sliders, rules and memory.

    python -m benchmarks.static_site [--slow]

Both are served on loopback, the site with no compression by the server. A cold page has a new browser profile.
With --slow the browser's page processes run for a quarter of the time, in slices of a few milliseconds. That slows
the worker too, which DevTools' own throttling does not. Voila's kernel and the native simulation are not slowed.
"""

import json
import multiprocessing
import shutil
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path
from statistics import median

import psutil

import station
from benchmarks.pages import WATCH_REPAINTS, estimates, repaints
from station.formats.resources import NOTEBOOKS
from tests.browser.boards import start_long_run
from tests.browser.helpers import Visitor, chromium, wait_for_widgets
from tests.browser.servers import Server, write_notebook
from tests.browser.sites import FileServer, built, wait_until_kept

ROUNDS = 5
RUNS = [("classic", "random", 50_000), ("classic", "loner", 50_000), ("inner-circle", "greedy", 25_000)]
SPEED = f"""import json, timeit, station

def speeds():
    for variant, bots, games in {RUNS}:
        run = lambda: station.simulate(variant, bots=bots, games=games, seed=1, workers=1)
        yield games / min(timeit.repeat(run, number=1, repeat=3))
"""
NO_KEEPING = "Object.defineProperty(window, 'caches', {value: undefined})"
FIRST_WORDS = "performance.getEntriesByName('first-contentful-paint')[0].startTime / 1000"
CAN_PREDICT = "document.querySelector('fieldset input')?.checkVisibility({visibilityProperty: true})"
ALL_MEASURED = """() => document.querySelector(".sl-rule") && !document.querySelector(".sl-effect:not([data-games])")"""
# The milliseconds until the headline is within a point again, and until the rule's own effect is.
CHANGE_A_RULE = """async ([menu, value, rule]) => {
  const control = document.querySelector(menu), start = performance.now();
  const settles = (selector) => new Promise((resolve) => {
    const read = () => document.querySelector(selector)?.dataset ?? {}, before = JSON.stringify(read());
    new MutationObserver(() => {
      if (JSON.stringify(read()) !== before && read().margin <= 0.01) resolve(performance.now() - start);
    }).observe(document.body, {attributes: true, childList: true, subtree: true});
  });
  const both = Promise.all([settles(".sl-headline"), settles(`.sl-rule[data-key='${rule}'] .sl-effect`)]);
  control.value = value;
  control.dispatchEvent(new Event("change", {bubbles: true}));
  return both;
}"""


def page_processes(parent):
    for child in psutil.Process(parent).children(recursive=True):
        with suppress(psutil.Error):
            if "--type=renderer" in " ".join(child.cmdline()):
                yield child


def throttle(parent):
    """For ever, hold the pages still for three times as long as they have just run."""
    while True:
        began, processes = time.perf_counter(), list(page_processes(parent))
        for _ in range(20):
            ran = time.perf_counter() - began
            for act, seconds in ((psutil.Process.suspend, 3 * ran), (psutil.Process.resume, 0.002)):
                for process in processes:
                    with suppress(psutil.Error):
                        act(process)
                began = time.perf_counter()
                time.sleep(seconds)


def memory():
    return f"{max(each.memory_info().rss for each in page_processes(None)) / 2**20:.0f} MiB"


def show(what, value, goal=""):
    print(f"{what:<58}{value:<44}{goal}", flush=True)


def opening(browser, server):
    """The seconds to a cold lesson's first words, to a prediction, to all of it working, and to the next lesson."""
    with Visitor(browser, server) as visit:
        page = visit.blank()
        began = time.perf_counter()
        page.goto(server.url("lesson-1"), wait_until="commit")
        page.wait_for_function(CAN_PREDICT)
        early = time.perf_counter() - began
        wait_for_widgets(page)
        cold, words = time.perf_counter() - began, page.evaluate(FIRST_WORDS)
        if isinstance(server, FileServer):
            wait_until_kept(page)
        page.get_by_role("link", name="Station Lab").click()
        (tile := page.locator("a.sl-tile[href^=lesson-2]")).wait_for()
        wait_for_widgets(page)
        began = time.perf_counter()
        tile.click()
        page.get_by_role("button", name="Lock in").wait_for()
        wait_for_widgets(page)
        return words, early, cold, time.perf_counter() - began


def openings(browser, app, site, slow):
    opening(browser, app)
    rounds = [(*opening(browser, app), *opening(browser, site)) for _ in range(ROUNDS)]
    _, _, voila, voila_next, words, early, cold, following = map(median, zip(*rounds, strict=True))
    for what, seconds, goal in (
        ("first words", words, "at most 0.33"),
        ("a prediction can be made", early, ""),
        ("a lesson fully live", cold, f"at most {1.4 if slow else 1.0}"),
    ):
        show(f"{what}, cold", f"{seconds:.2f} s, {seconds / voila:.2f} of Voila's {voila:.1f} s", goal)
    ratio = following / voila_next
    show("the next page", f"{following:.2f} s, {ratio:.2f} of Voila's {voila_next:.1f} s", "at most 0.5")


def downloads(browser, site):
    for name, script, what, goal in (
        ("lesson-1", NO_KEEPING, "download for a first lesson", 10),
        ("workbench", NO_KEEPING, "download for the workbench", 15),
        ("lesson-1", None, "download for every page, as kept for offline use", 15),
    ):
        with Visitor(browser, site) as visit:
            site.bytes = 0
            page = visit(name, script=script)
            script or wait_until_kept(page)
            show(what, f"{site.bytes / 1e6:.1f} MB", f"at most {goal}")
            if script:
                show(f"memory of the tab: {name}", memory())


def simulation(browser, site):
    exec(SPEED, here := {})
    ours, native = [], []
    for _ in range(ROUNDS):
        time.sleep(3)  # The last page is still closing.
        native.append(list(here["speeds"]()))
        with Visitor(browser, site) as visit:
            ours.append(json.loads(visit("speed", script=NO_KEEPING).locator("pre").inner_text()))
    for index, (variant, bots, _) in enumerate(RUNS):
        speed = median(each[index] for each in ours)
        ratio = median(one[index] / other[index] for one, other in zip(ours, native, strict=True))
        show(f"simulation: {variant}, {bots}", f"{speed:,.0f} a second, {ratio:.2f} of native", "at least 0.5")


def answering(browser, site):
    for game, preset, slider in (("escape", "Classic", 4), ("circle", "Inner Circle", 1)):
        with Visitor(browser, site) as visit:
            times = repaints(visit(f"play-{game}", script=WATCH_REPAINTS), most=30)
            show(f"click to repaint: {game}", f"{median(times):.0f} ms, worst {max(times):.0f}", "at most 100")
        with Visitor(browser, site) as visit:
            times = [close for _, close in estimates(visit("workbench"), preset, slider)]
            show(f"slider to ±1 point: {game}", f"{median(times):.0f} ms, worst {max(times):.0f}", "at most 1000")
            show("memory of the tab after that", memory())


def inventing(browser, site):
    """Each change gives a design that the page has not met, so no figure is remembered."""
    for game, example, menu, values in (
        ("escape", "Wildfire", ".sl-inventor [aria-label='From round']", "124567"),
        ("circle", "Dice and swaps", "[data-key='rules.die'] select", "2356"),
    ):
        with Visitor(browser, site) as visit:
            page, times = visit("workbench"), []
            page.get_by_role("button", name="Invent").click()
            page.locator(".sl-example", has_text=example).click()
            if game == "escape":
                page.get_by_role("button", name="Edit Fire spreads").click()
            for value in values:
                page.wait_for_function(ALL_MEASURED)
                time.sleep(1)
                rule = "cards.1" if game == "escape" else "rules.die"
                times.append(page.evaluate(CHANGE_A_RULE, [menu, value, rule]))
            for what, each in zip(
                ("the design's win rate", "the rule's effect"), zip(*times, strict=True), strict=True
            ):
                show(
                    f"rule to ±1 point: {game}, {what}", f"{median(each):.0f} ms, worst {max(each):.0f}", "at most 1000"
                )


def stopping(browser, site):
    times = []
    for turn in range(ROUNDS):
        with Visitor(browser, site) as visit:
            stop = start_long_run(visit, site).get_by_role("button", name="Stop", exact=True)
            time.sleep(3 + 0.3 * turn / ROUNDS)  # The report is redrawn every 0.3 s, so meet each part of that.
            stop.focus()
            began = time.perf_counter()
            stop.page.keyboard.press("Enter")
            stop.page.wait_for_function("document.activeElement.textContent !== 'Stop'")
            times.append(1000 * (time.perf_counter() - began))
    show("Stop, in a run of search bots", f"{median(times):.0f} ms, worst {max(times):.0f}")


def main(slow):
    station.simulate("classic", games=1000)
    with tempfile.TemporaryDirectory() as scratch:
        notebooks = shutil.copytree(NOTEBOOKS, Path(scratch, "notebooks"))
        write_notebook(notebooks, "speed", SPEED, "print(json.dumps(list(speeds())))")
        folder = built(Path(scratch, "site"), "--notebooks", notebooks)
        slower = multiprocessing.Process(target=throttle, args=[psutil.Process().pid], daemon=True)
        if slow:
            slower.start()
        with Server("app") as app, FileServer(folder) as site, chromium() as browser:
            openings(browser, app, site, slow)
            downloads(browser, site)
            simulation(browser, site)
            answering(browser, site)
            inventing(browser, site)
            stopping(browser, site)


if __name__ == "__main__":
    main(slow="--slow" in sys.argv)
