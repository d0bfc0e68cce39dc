"""How long a gradebook takes to open, and how that grows with its hand-ins.

Each figure is the best processor time of five new processes, from the first byte of the work to the grid's HTML.
"""

import subprocess
import sys
import tempfile
import time
from pathlib import Path

from station.course.catalogue import Catalogue
from station.course.marking import Markbook
from station.course.marking.screen.gradebook import GradebookScreen
from station.course.sets import ProblemSet, shipped_sets
from tests.gradebooks import class_hand_ins, codes

COLUMNS, ROUNDS = 20, 5


def time_opening(path: Path) -> None:
    """The second time, the lessons and their questions are ready, so only the hand-ins cost anything."""
    data, catalogue = path.read_bytes(), Catalogue()
    for _ in range(2):
        started = time.process_time()
        book = Markbook(catalogue)
        taken, left_out = book.add(path.name, data)
        GradebookScreen(book).html()
        print(time.process_time() - started)
        if left_out or len(book.lessons) != COLUMNS or not taken:
            raise SystemExit(f"It did not all open: {left_out}")


def _retitled(ready: ProblemSet, title: str) -> ProblemSet:
    return ProblemSet.from_data(ready.to_data() | {"title": title})


def main() -> None:
    catalogue, sets = Catalogue(), list(shipped_sets().values())
    plans = [catalogue.plan(number) for number in catalogue.lessons]
    plans += [_retitled(sets[n % len(sets)], f"Homework {n}").plan for n in range(COLUMNS - len(plans))]
    print("students  hand-ins  from   size     first   again")
    with tempfile.TemporaryDirectory() as folder:
        for students in (20, 200):
            works, book = class_hand_ins(plans, students), Markbook(catalogue)
            book.add("codes", codes(works))
            for kind, text in (("codes", codes(works)), ("file", book.to_file())):
                (path := Path(folder, kind)).write_text(text, encoding="utf-8")
                command = [sys.executable, "-m", "benchmarks.gradebook", str(path)]
                runs = [map(float, subprocess.check_output(command).split()) for _ in range(ROUNDS)]
                first, again = map(min, zip(*runs, strict=True))
                print(f"{students:8}  {len(works):8}  {kind:5}  {len(text) / 1e6:.2f} MB  {first:.2f} s  {again:.2f} s")


if __name__ == "__main__":
    time_opening(Path(sys.argv[1])) if sys.argv[1:] else main()
