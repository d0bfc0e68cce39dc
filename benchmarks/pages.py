"""How fast the tables and the workbench answer in Voila on loopback, and how much memory their kernels take.

    python benchmarks/pages.py

Times are taken in the browser, and set beside a bare button's round trip to the kernel in the same run.
"""

import statistics
import subprocess
import sys
import tempfile
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))

from tests.browser.boards import game_on, new_game, open_tools, play_on_canvas
from tests.browser.helpers import Visitor, chromium
from tests.browser.kernels import kernel_id
from tests.browser.servers import Server, write_notebook

BARE = """import ipywidgets
button = ipywidgets.Button(description="0")
button.on_click(lambda _: setattr(button, "description", str(int(button.description) + 1)))
button"""

ROUND_TRIP = """() => new Promise((resolve) => {
  const button = document.querySelector("button.widget-button"), start = performance.now();
  new MutationObserver(() => resolve(performance.now() - start)).observe(button, {childList: true});
  button.click();
})"""

# From a press on the canvas to the frame in which the page shows the new picture.
WATCH_REPAINTS = """{
  window.repaints = [];
  let pressed = 0;
  addEventListener("mousedown", (event) => (pressed = event.target.matches("canvas") && performance.now()), true);
  const draw = CanvasRenderingContext2D.prototype.drawImage;
  CanvasRenderingContext2D.prototype.drawImage = function (...given) {
    draw.apply(this, given);
    if (!pressed || !this.canvas.isConnected) return;
    const start = pressed;
    pressed = 0;
    requestAnimationFrame(() => repaints.push(performance.now() - start));
  };
}"""

# From a key press on a slider to the first new estimate, and to the first within one point.
WATCH_ESTIMATES = """() => {
  const line = () => document.querySelector(".sl-headline"), read = () => line().dataset;
  const before = JSON.stringify(read());
  window.estimated = new Promise((resolve, reject) => addEventListener("keydown", () => {
    const start = performance.now();
    let first;
    setTimeout(() => reject(new Error("No estimate came.")), 20000);
    const watcher = new MutationObserver(() => {
      if (!first && JSON.stringify(read()) === before) return;
      first ??= performance.now() - start;
      if (read().margin > 0.01) return;
      watcher.disconnect();
      resolve([first, performance.now() - start]);
    });
    watcher.observe(document.querySelector(".sl-status"), {childList: true, subtree: true});
  }, {once: true, capture: true}));
}"""


def memory(page) -> str:
    return f"{page.server.kernels()[kernel_id(page)].memory_info().rss / 2**20:.0f} MiB"


def report(what: str, times: list[float], bare: float, target: int) -> None:
    middle = statistics.median(times)
    print(f"{what:<40} median {middle:4.0f} ms (target {target}), worst {max(times):4.0f}, {middle / bare:5.1f} × bare")


def bare_round_trip(browser) -> float:
    with tempfile.TemporaryDirectory() as folder:
        write_notebook(folder, "home", BARE)
        with Server("app", notebooks=folder) as server, Visitor(browser, server) as visit:
            page = visit("home")
            page.locator("button.widget-button").wait_for()
            return statistics.median(page.evaluate(ROUND_TRIP) for _ in range(30))


def repaints(page, most: int = 10_000) -> list[float]:
    """The milliseconds of each click of a game, on a table that was opened with WATCH_REPAINTS."""
    new_game(page, 7)
    while not game_on(page).state.outcome and (most := most - 1) >= 0:
        page.wait_for_timeout(300)  # A person looks before clicking.
        play_on_canvas(page, moves=1)
    return page.evaluate("repaints")


def table(visit: Visitor, game: str, bare: float) -> None:
    page = visit(f"play-{game}", script=WATCH_REPAINTS)
    report(f"{game}: click to repaint", repaints(page), bare, 100)
    print(f"{game}: kernel after a whole game {memory(page)} (target 150)")
    open_tools(page, "Chances")
    page.get_by_label("Winning chances").check()
    page.get_by_alt_text("chance of winning through the game").wait_for()
    new_game(page, 8)
    play_on_canvas(page)
    print(f"{game}: kernel after another, with winning chances {memory(page)} (target 250)")
    page.close()


def estimates(page, preset: str, slider: int) -> list[list[float]]:
    """For ten steps of a slider on the workbench: the milliseconds to the first estimate, and to one within a point."""
    page.locator(".sl-tools select").first.select_option(label=preset)
    times = []
    for _ in range(10):
        page.wait_for_timeout(500)
        page.get_by_text("in each seat in turn").wait_for()
        page.locator(".sl-design .noUi-handle").nth(slider).focus()
        page.evaluate(WATCH_ESTIMATES)
        page.keyboard.press("ArrowRight")
        times.append(page.evaluate("estimated"))
    return times


def workbench(visit: Visitor, preset: str, slider: int, bare: float) -> None:
    page = visit("workbench")
    times = estimates(page, preset, slider)
    report(f"{preset}: slider to first estimate", [first for first, _ in times], bare, 300)
    report(f"{preset}: slider to ±1 point", [close for _, close in times], bare, 1000)
    print(f"{preset}: workbench kernel {memory(page)}")
    page.close()


def main() -> None:
    subprocess.run([sys.executable, "-m", "station.analysis.warm"], check=True, capture_output=True)
    with chromium() as browser:
        bare = bare_round_trip(browser)
        print(f"A bare button's round trip: {bare:.1f} ms")
        with Server("app") as server, Visitor(browser, server) as visit:
            for game in ("escape", "circle"):
                table(visit, game, bare)
            workbench(visit, "Classic", 4, bare)  # Capacity.
            workbench(visit, "Inner Circle", 1, bare)  # Patience.


if __name__ == "__main__":
    main()
