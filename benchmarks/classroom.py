"""A class on one laptop: many pages on one server each play some moves, then run a simulation.

    python benchmarks/classroom.py [--pages 30] [--moves 5]

First one page does so alone, and then beside another student's long run.
The server has a room's rules but listens on loopback. The browsers share this machine's processors with it, so
a real class, which brings its own, sees shorter times. Fails on any error, or if a kernel outlives its page.
"""

import argparse
import os
import statistics
import sys
import time
from pathlib import Path

import psutil

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))

from tests.browser.boards import start_long_run
from tests.browser.helpers import Visitor, chromium, wait_for_widgets
from tests.browser.kernels import kernel_id
from tests.browser.servers import Server, wait_until

PATIENCE_MS = 600_000

# Each page plays by itself, so that all play at once. It times a click until the table shows the next step.
PLAY = """async (moves) => {
  const find = (selector, text = "") =>
    [...document.querySelectorAll(selector)].find((e) => e.offsetParent && e.textContent.includes(text));
  const step = () => document.querySelector(".sl-prompt").dataset.step;
  const until = async (condition) => {
    while (!condition())
      await new Promise((resolve) => {
        const watcher = new MutationObserver(() => resolve(watcher.disconnect()));
        watcher.observe(document.body, {attributes: true, childList: true, subtree: true});
      });
  };
  const timed = async (target, done) => {
    const start = performance.now();
    target.click();
    await until(done);
    return performance.now() - start;
  };
  const clicks = [];
  for (let made = 0; made < moves; made++) {
    await until(() => find(".sl-prompt[aria-busy=false]")); // The bots have had their turns.
    await until(() => find(".sl-moves :is(select, button):enabled"));
    const before = step();
    const menu = find(".sl-moves select");
    if (!menu.disabled) {
      menu.selectedIndex = 1;
      find(".sl-confirm").disabled = false;
    }
    clicks.push(await timed(find(".sl-moves button:enabled"), () => step() !== before));
    await new Promise((resolve) => setTimeout(resolve, 500));
  }
  find("button", "Chances").click();
  await until(() => find(".sl-drawer-buttons [aria-expanded=true]"));
  const estimate = await timed(find("label", "Winning chances"), () => find(".sl-winning", "%"));
  await until(() => document.querySelector(".sl-chart svg, .sl-chart img[src]"));
  window.played = {clicks, estimate};
}"""
OUTCOME = "document.querySelector('.sl-banner, .sl-note.sl-bad:not(:empty)')?.textContent || window.played"


def mebibytes(process: psutil.Process) -> tuple[float, float]:
    """Resident memory, and the process's fair share of it, as kernels share their libraries."""
    memory = process.memory_full_info()
    return memory.rss / 2**20, getattr(memory, "pss", memory.uss) / 2**20


def report(what: str, values: list[float], unit: str) -> None:
    ordered = sorted(values)
    middle, high = statistics.median(ordered), ordered[int(0.95 * (len(ordered) - 1) + 0.5)]
    print(f"{what:<30} median {middle:,.0f} {unit}, 95% {high:,.0f}, worst {ordered[-1]:,.0f}")


def play(pages: list, moves: int) -> list[dict]:
    for page in pages:
        page.evaluate(f"moves => {{ ({PLAY})(moves) }}", moves)
    results = [page.wait_for_function(OUTCOME, polling=500).json_value() for page in pages]
    errors = [result for result in results if isinstance(result, str)]
    assert not errors, f"{len(errors)} pages failed: {set(errors)}"
    return results


def open_pages(visit: Visitor, server: Server, count: int) -> list:
    """Pages that all ask for the table in the same instant, as when the teacher says go."""
    pages = [visit.blank() for _ in range(count)]
    for page in pages:
        page.server = server
        page.set_default_timeout(PATIENCE_MS)
    go = "([url, when]) => { setTimeout(() => location.assign(url), when - Date.now()) }"
    when = 1000 * time.time() + 100 * count
    for page in pages:
        page.evaluate(go, [server.url("play-escape"), when])
    for page in pages:
        page.locator(".sl-move-bar").wait_for()
        wait_for_widgets(page)
    return pages


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--pages", type=int, default=30)
    parser.add_argument("--moves", type=int, default=5)
    options = parser.parse_args()
    print(f"{options.pages} pages, {options.moves} moves each, {os.cpu_count()} processors")

    places = f"--max-pages={2 * options.pages + 2}"
    with Server("app", "--room", places) as server, chromium() as browser:
        with Visitor(browser, server) as visit:
            play(open_pages(visit, server, 1), 1)  # Waits for the compiler, as a teacher's first look would.
        with Visitor(browser, server) as visit:
            [alone] = play(open_pages(visit, server, 1), options.moves)
        with Visitor(browser, server) as visit:
            busy_id = kernel_id(start_long_run(visit, server))
            busy = server.kernels()[busy_id]
            cores = busy.cpu_percent(interval=3) / 100
            [beside] = play(open_pages(visit, server, 1), options.moves)
        with Visitor(browser, server) as visit:
            start = time.monotonic()
            pages = open_pages(visit, server, options.pages)
            print(f"All pages were open after {time.monotonic() - start:.0f} s")
            results = play(pages, options.moves)
            kernels = [mebibytes(kernel) for kernel in server.kernels().values()]
            total = sum(share for _, share in [*kernels, mebibytes(server.process)])
            assert len(kernels) == options.pages, f"{len(kernels)} kernels are running"
            assert not any(page.locator(".sl-banner").count() for page in pages), "A page lost its kernel"

            start = time.monotonic()
            for page in pages:
                page.close()
            wait_until(lambda: not server.kernels(), "the kernels to go", timeout=300)
            gone_after = time.monotonic() - start
        assert "Traceback" not in server.log, server.log

    clicks = [click for result in results for click in result["clicks"]]
    report("Click to update, alone", alone["clicks"], "ms")
    report("  beside a long run", beside["clicks"], "ms")
    report("Click to update, all at once", clicks, "ms")
    print(f"{'  ratio of the medians':<30} {statistics.median(clicks) / statistics.median(alone['clicks']):.1f}")
    report("First estimate, alone", [alone["estimate"]], "ms")
    report("  beside a long run", [beside["estimate"]], "ms")
    slower = beside["estimate"] / alone["estimate"]
    print(f"{'  ratio':<30} {slower:.1f}, and the long run took {cores:.2f} processors")
    report("First estimate, all at once", [result["estimate"] for result in results], "ms")
    report("Resident memory of a kernel", [resident for resident, _ in kernels], "MiB")
    print(f"Server and kernels together use {total:,.0f} MiB, counting shared memory once")
    print(f"No errors. Every kernel was gone {gone_after:.0f} s after the pages began to close")


if __name__ == "__main__":
    main()
