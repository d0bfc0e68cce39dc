"""The notebooks, examples and commands of each release work unchanged. Its folder here holds copies: never edit one.

nbval also runs these notebooks, each in a kernel of its own, and checks their stored outputs.
"""

import asyncio
import hashlib
import json
import re
import shlex
import subprocess
import sys
from pathlib import Path

import pytest
import typer

from station.cli import app
from station.course.work import read_work
from tests.examples import blocks, check_page, complaints, press_every_button, python_blocks, run_notebook, take_lesson
from widgets import Table

RELEASE = Path(__file__).parent / "0.1.0"
PAGES = sorted(RELEASE.rglob("*.md"))
NOTEBOOKS = sorted((RELEASE / "notebooks").glob("*.ipynb"))
LESSONS = [path for path in NOTEBOOKS if path.stem.startswith("lesson-")]
TOURS = [path for path in NOTEBOOKS if path.stem.startswith("rules-")]
COMMANDS = json.loads((RELEASE / "commands.json").read_text(encoding="utf-8"))


def each(name, paths):
    return pytest.mark.parametrize(name, paths, ids=lambda path: path.stem)


def example(page, language):
    return next(source for marked, source, _ in blocks(RELEASE / "docs" / page) if marked == language)


@pytest.fixture(autouse=True)
def scratch_folder_and_no_pauses(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(Table, "wait", lambda self, seconds: asyncio.sleep(0))


def test_the_copies_are_as_they_were_released():
    texts = [path.read_text(encoding="utf-8") for path in sorted([*PAGES, *NOTEBOOKS], key=lambda path: path.name)]
    assert hashlib.sha256("".join(texts).encode()).hexdigest()[:16] == "7c0c4b0b542b8cf9"


@each("page", list(filter(python_blocks, PAGES)))
def test_the_examples_run(page):
    check_page(page, RELEASE / "notebooks")


def test_the_example_of_saved_work_opens():
    work = read_work(example("course-format.md", "json"))
    assert (work.name, work.tries("not_blue")) == ("Ana", ["1/2", "13/25"])


@each("path", LESSONS)
def test_every_step_of_a_lesson_opens_and_its_buttons_work(path):
    pressed = take_lesson(run_notebook(path)[0]["lesson"])
    assert len(pressed) == path.read_text(encoding="utf-8").count("@lesson.step(") + 4
    assert pressed["simulate"]


@each("path", TOURS)
def test_a_tour_is_walked_and_its_tasks_are_done(path):
    tour = run_notebook(path)[0]["tour"]
    seen = {0}
    while not tour.next.disabled:
        tour.next.click()
        seen.add(tour.menu.value)
        if tour.stops[tour.menu.value].task:
            assert tour.verdict.text.startswith("Your turn")
            tour.solve.click()
            assert tour.verdict.text.startswith("That's it")
        assert complaints(tour) == []
    assert len(seen) == path.read_text(encoding="utf-8").count("tour.add(")


@each("path", [path for path in NOTEBOOKS if path not in LESSONS + TOURS])
def test_another_page_opens_and_its_buttons_work(path):
    _, shown = run_notebook(path)
    assert shown
    for widget in shown:
        assert complaints(widget) == []
        press_every_button(widget)


def documented_commands():
    """Those that the pages show in a block, or with a FILE in a sentence. The servers never end, so not those."""
    for page in PAGES:
        for _, source, _ in blocks(page):
            yield from re.findall(r"(?m)^station (?!app|lab).*", source)
        yield from re.findall(r"`(station \w+ FILE)`", page.read_text(encoding="utf-8"))


# What each command prints or writes, among much else.
SHOWS = {
    "check": "Tight and pink",
    "fit": "chi-square",
    "replay": "draw red",
    "simulate": "escaped",
    "sweep": "capacity",
    "worksheet": "7B",
}


def test_the_pages_show_every_command_that_ends():
    assert {command.split()[1] for command in documented_commands()} == SHOWS.keys() == COMMANDS.keys() - {"app", "lab"}


@pytest.mark.parametrize("command", list(documented_commands()))
def test_a_documented_command_runs(command):
    Path("counts.csv").write_text("Red,Orange,Yellow,Green,Blue,Brown\n13,20,14,20,21,12\n")
    Path("check.toml").write_text(example("formats.md", "toml"))
    Path("replay.json").write_text(example("formats.md", "json"))
    command = command.replace("check FILE", "check check.toml").replace("replay FILE", "replay replay.json")
    words = shlex.split(command) + ["--games", "20"] * ("--games" in COMMANDS[command.split()[1]])  # The last one wins.
    done = subprocess.run([sys.executable, "-m", *words], capture_output=True, encoding="utf-8")
    assert done.returncode == 0, done.stderr
    written = re.search(r"--(?:csv|out) (\S+)", command)
    assert SHOWS[words[1]] in (Path(written[1]).read_text(encoding="utf-8") if written else done.stdout)


@pytest.mark.parametrize("name", COMMANDS)
def test_a_command_has_every_released_flag_and_needs_no_new_one(name):
    """In commands.json, a number is the place of an argument that has no flag."""
    parameters = typer.main.get_command(app).commands[name].params
    now = {str(n): each for n, each in enumerate([p for p in parameters if p.param_type_name == "argument"], 1)}
    now |= {flag: each for each in parameters if each.param_type_name == "option" for flag in each.opts}
    for flag, facts in COMMANDS[name].items():
        assert {fact: getattr(now[flag], fact, False) for fact in facts} == facts, flag
    assert {flag for flag in now if now[flag].required} <= COMMANDS[name].keys()
