"""Every page runs, with its buttons pressed, in a Python with no threads, no subprocesses and no heavy libraries."""

import json
import subprocess
import sys
from pathlib import Path

import pytest

from station.formats.resources import NOTEBOOKS
from station.pages import INVESTIGATION

PAGES = sorted(path.stem for path in NOTEBOOKS.glob("*.ipynb") if path.stem != INVESTIGATION)
# The pages that would use Numba if they had it. The others, lessons 1 to 7 among them, do not even look for it.
SIMULATE = {"lesson-8", "lesson-9", "play-circle", "play-escape", "rulings", "workbench"}
REACHED = {  # Controls that lie deep in a page, to show that the visit got that far.
    "play-escape": {"Hint", "Winning chances", "Autoplay", "a file"},
    "play-circle": {"Hint", "Winning chances", "Autoplay", "a file"},
    "lesson-1": {"Run 10,000", "a chart", "Start again"},
    "lesson-6": {"some counts", "a chart"},
    "lesson-8": {"Run the test"},
    "teacher": {"a file"},
    "workbench": {"a file"},
}


def python(*words):
    root = Path(__file__).parents[1]
    return subprocess.run([sys.executable, *words], cwd=root, capture_output=True, encoding="utf-8", errors="replace")


@pytest.mark.parametrize("page", PAGES)
def test_a_page_needs_nothing_that_a_browser_lacks(page):
    run = python("-m", "tests.presser", NOTEBOOKS / f"{page}.ipynb")
    assert run.returncode == 0, run.stderr
    visit = json.loads(run.stdout)
    assert visit["faults"] == []
    assert REACHED.get(page, set()) <= set(visit["pressed"])
    assert visit["wanted"] == ["numba"] * (page in SIMULATE)
    assert visit["says_slow"] or page not in SIMULATE
    # The teacher's workbook of marks is written by openpyxl, which imports NumPy.
    assert not visit["numpy"] or page in {*SIMULATE, "teacher"} or "SceneCanvas" in visit["kinds"]


@pytest.mark.parametrize(
    "code",
    [
        "import threading; threading.Thread().start()",
        "import asyncio; asyncio.run(asyncio.to_thread(int))",
        "import subprocess, sys; subprocess.run([sys.executable, '-V'])",
        "import scipy",
    ],
)
def test_the_bare_python_is_bare(code):
    assert python("-c", code).returncode == 0
    assert python("-c", f"from tests.presser import strip_python_bare; strip_python_bare(); {code}").returncode == 1


def test_the_teachers_page_opens_without_the_library_for_workbooks():
    opening = "from widgets.course.teacher import LessonNotes, Marks; LessonNotes(); Marks()"
    run = python("-c", f"{opening}; import sys; print(sys.modules.keys() & {{'numpy', 'openpyxl'}})")
    assert run.stdout == "set()\n", run.stderr
