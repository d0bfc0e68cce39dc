"""How soon each lesson can be used, and what its kernel holds once every step is open and has been run.

    python -m benchmarks.lessons [LESSON ...]

The server is warm: it has served a page, and the simulation kernels are compiled. Each lesson opens in a new
browser profile, with nothing cached. "Ratio" is the time over that of a page with a single ipywidgets button.
"""

import shutil
import sys
import tempfile
import time
from typing import Any

import station
from station.formats.resources import NOTEBOOKS
from tests.browser.helpers import Visitor, chromium
from tests.browser.kernels import kernel_id
from tests.browser.servers import Server, write_notebook
from tests.browser.test_lessons import predict, step, steps_of
from tests.plans import LESSONS

BUTTONS = (
    "Show me",
    "Run 100",
    "Send 100 crews",
    "Run 10,000",
    "Play both runs",
    "Run the test",
    "Split the sample game",
)


def use_everything(page: Any, lesson: int) -> None:
    """Predict, turn to every step, and press its main button."""
    predict(page)
    for part in steps_of(lesson):
        section = step(page, part.name)
        for label in BUTTONS:
            for button in section.get_by_role("button", name=label, exact=True).all():
                button.click()
        page.wait_for_timeout(1000)
        section.locator(".sl-study [aria-busy=true]").wait_for(state="detached", timeout=600_000)
        for chart in section.locator(".sl-chart:visible").all():
            chart.scroll_into_view_if_needed()
            page.wait_for_timeout(500)


def main(lessons: list[int]) -> None:
    station.simulate("classic", games=1000)
    with tempfile.TemporaryDirectory() as folder:
        shutil.copytree(NOTEBOOKS, folder, dirs_exist_ok=True)
        write_notebook(folder, "bare", "import ipywidgets; ipywidgets.Button()")
        with Server("app", notebooks=folder) as app, chromium() as browser:
            for _ in range(2):
                with Visitor(browser, app) as visit:
                    started = time.perf_counter()
                    visit("bare")
                    bare = time.perf_counter() - started
            print(f"A bare page: {bare:.1f} s\nlesson  seconds  ratio  MiB at first  MiB in use  Numba")
            for lesson in lessons:
                with Visitor(browser, app) as visit:
                    started = time.perf_counter()
                    page = visit(f"lesson-{lesson}")
                    page.get_by_role("button", name="Lock in").wait_for()
                    seconds = time.perf_counter() - started
                    kernel = app.kernels()[kernel_id(page)]
                    first = kernel.memory_info().rss / 2**20
                    use_everything(page, lesson)
                    used = kernel.memory_info().rss / 2**20
                    numba = any("numba" in each.path for each in kernel.memory_maps())  # Not on macOS.
                    print(
                        f"{lesson:6}{seconds:9.1f}{seconds / bare:7.2f}{first:14.0f}{used:12.0f}  {numba}", flush=True
                    )


if __name__ == "__main__":
    main([int(word) for word in sys.argv[1:]] or list(LESSONS))
