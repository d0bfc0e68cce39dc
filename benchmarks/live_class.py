"""A live class on loopback: scripted students and a few real pages, with the teacher's view and the projector open.

    python -m benchmarks.live_class SITE [--students 100] [--pages 3] [--seconds 30]

Each scripted student sends new work once a second, far oftener than a real one. Its explanation holds the time, and the
teacher's real page notes when that shows. The class runs once with a tenth of the students, and once with all. Then
all of them download a lesson at once, while ten tables play. Fails if a figure misses its limit.
"""

import argparse
import statistics
import sys
import tempfile
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from pathlib import Path
from typing import Any

import station
from station.design.sharing import pack
from tests.browser.helpers import chromium
from tests.browser.servers import wait_until
from tests.browser.test_lessons import answer, predict, step
from tests.browser.test_live_class import Room, in_class
from tests.live.clients import Pupil, hang_up_all, made_up_work
from tests.plans import plan

LIMITS = {"seconds": 1, "MiB": 200, "times": 11}
LESSON = plan(1)  # Before any thread asks for it: running a notebook borrows sys.stdout.
NOTE_ARRIVALS = """() => {
  const seen = new Set();
  window.waits = [];
  window.WATCH = {childList: true, characterData: true, subtree: true};
  new MutationObserver(() => {
    for (const [stamp, sent] of document.querySelector(".written").textContent.matchAll(/sent by \\d+ at (\\d+)/g))
      if (!seen.has(stamp)) waits.push(seen.add(stamp) && (Date.now() - sent) / 1000);
  }).observe(document.body, WATCH);
}"""


def keep_answering(student: Pupil, place: int, students: int, seconds: int, begin: float) -> None:
    work, questions = made_up_work(1, place, student.you), LESSON.questions(student.you["code"])
    for second in range(seconds):
        time.sleep(max(begin + second + place / students - time.monotonic(), 0))
        if len(work.tries(name := questions[second % len(questions)].name)) < 10:
            work.add_try(name, f"0.9{second:02}")
        work.explanation = f"sent by {place} at {time.time() * 1000:.0f}."
        assert student.send_work(work)["kind"] == "kept"


def real_answers(room: Room, pages: list[Any]) -> list[float]:
    """Seconds from pressing Enter until the answer shows in that student's row."""
    waits = []
    for number in range(1, 5):
        for place, page in enumerate(pages):
            cell = room.row(f"Real {place}").locator(".try").nth(number - 1)
            cell.evaluate("(cell) => new MutationObserver(() => (cell.at ??= Date.now())).observe(cell, WATCH)")
            page.evaluate("addEventListener('keydown', () => (window.at = Date.now()), true)")
            answer(page, number, "0.987")
            cell.get_by_text("1 tried").wait_for()
            waits.append((cell.evaluate("(cell) => cell.at") - page.evaluate("at")) / 1000)
    return waits


def crowd_in(room: Room, students: list[Pupil], site: Path) -> None:
    files = [f"/assets/{path.name}" for path in (site / "assets").iterdir()]
    for number, student in enumerate(students[:10], start=1):
        rules = station.load("classic" if number % 2 else "hidden-dots")
        student.line.send("open", token="t", rules=pack(rules), bot="random", pace="fast")
        student.line.wait_for("table")
        student.line.send("begin", table=number)
        student.line.send("vacate", table=number, seat=0)
    with ThreadPoolExecutor(len(students)) as pool:
        assert set(pool.map(lambda student: max(student.get(file)[0] for file in files), students)) == {200}
    wait_until(lambda: room.teacher.get_by_text("Download 10 finished games").count(), timeout=300)


def run(browser: Any, site: Path, count: int, pages: int, seconds: int) -> dict[str, Any]:
    with tempfile.TemporaryDirectory() as folder, ExitStack() as stack:
        room, ended, memory = Room(stack, browser, folder, site), threading.Event(), [0.0]
        server = room.server.process

        def watch_memory() -> None:
            while not ended.wait(0.05):
                memory.append(sum(each.memory_info().rss for each in [server, *server.children(True)]) / 2**20)

        watcher = threading.Thread(target=watch_memory)
        watcher.start()
        stack.callback(lambda: (ended.set(), watcher.join(), hang_up_all()))
        room.start(own_numbers=True)
        room.teacher.get_by_role("button", name="Let them go on").click()
        room.show("Simulate: pooled")
        real = [in_class(room.arrive(f"Real {place}"), f"Real {place}") for place in range(pages)]
        for page in real:
            predict(page)
            step(page, "practise")
        students = [Pupil(room.server, f"Student {place}") for place in range(count)]
        room.teacher.evaluate(NOTE_ARRIVALS)
        used, begin = sum(server.cpu_times()[:2]), time.monotonic() + 1
        with ThreadPoolExecutor(count) as pool:
            jobs = [pool.submit(keep_answering, each, n, count, seconds, begin) for n, each in enumerate(students)]
            typed = real_answers(room, real)
            [job.result() for job in jobs]
        work = sum(server.cpu_times()[:2]) - used
        room.teacher.wait_for_timeout(2_000)
        waits = room.teacher.evaluate("waits")
        waits += [float("inf")] * (count * seconds - len(waits))  # Overtaken by the next, a second later.
        crowd_in(room, students, site)
        return {"waits": sorted(waits), "typed": typed, "work": work, "MiB": max(memory)}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("site", type=lambda text: Path(text).resolve())
    for name, usual in (("students", 100), ("pages", 3), ("seconds", 30)):
        parser.add_argument(f"--{name}", type=int, default=usual)
    given = parser.parse_args()
    with chromium() as browser:
        runs = {
            n: run(browser, given.site, n, given.pages, given.seconds) for n in (given.students // 10, given.students)
        }
    for count, found in runs.items():
        waits, found["seconds"] = found["waits"], found["waits"][int(0.95 * len(found["waits"]))]
        print(
            f"{count} students: median {statistics.median(waits):.2f} s, 95th percentile {found['seconds']:.2f} s, "
            f"worst {waits[-1]:.2f} s; real pages' worst {max(found['typed'], default=0):.2f} s; "
            f"server {found['work']:.1f} s of processor, at most {found['MiB']:.0f} MiB"
        )
    few, many = runs.values()
    many["times"] = many["work"] / few["work"]
    print(f"Ten times the students took {many['times']:.1f} times the work.")
    sys.exit("; ".join(f"Over {limit} {name}" for name, limit in LIMITS.items() if many[name] > limit) or None)


if __name__ == "__main__":
    main()
