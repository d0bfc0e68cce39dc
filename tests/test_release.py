"""The notebooks of the latest release, and the examples, names and commands in its user docs, work unchanged."""

import asyncio
import re
import shlex
import shutil
from pathlib import Path
from pkgutil import resolve_name

import nbformat
import pytest
import typer
from IPython.lib.pretty import pretty
from typer.testing import CliRunner

from station.cli import app
from station.course.catalogue import Catalogue
from station.course.work import read_work
from station.formats.cells import Printed, run_cell
from tests.examples import blocks, check_page, complaints, press_every_button, python_blocks, run_notebook
from tests.history import release
from tests.lessons.pages import predict
from widgets import LessonPlayer, Table, TourPlayer

FOR_CONTRIBUTORS = ("architecture.md", "contributing.md", "benchmarks.md")
PAGES = [page for page in sorted(release().rglob("*.md")) if page.name not in FOR_CONTRIBUTORS]
NOTEBOOKS = sorted((release() / "notebooks").glob("*.ipynb"))
LESSONS = [path for path in NOTEBOOKS if path.stem.startswith("lesson-")]
TOURS = [path for path in NOTEBOOKS if path.stem.startswith("rules-")]


def each(name, paths):
    return pytest.mark.parametrize(name, paths, ids=lambda path: path.stem)


def text(path):
    return path.read_text(encoding="utf-8")


def example(page, language):
    return next(source for marked, source, _ in blocks(release() / "docs" / page) if marked == language)


@pytest.fixture(autouse=True)
def scratch_folder_and_no_pauses(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(Table, "wait", lambda self, seconds: asyncio.sleep(0))


@each("page", list(filter(python_blocks, PAGES)))
def test_the_examples_run(page):
    check_page(page)


def test_every_dotted_name_in_the_docs_is_there():
    names = {name for page in PAGES for name in re.findall(r"(?<![\w./-])(?:station|widgets)(?:\.\w+)+", text(page))}
    assert len(names) > 20
    for name in names:
        resolve_name(name)


def test_the_example_of_saved_work_opens():
    work = read_work(example("course-format.md", "json"))
    assert (work.name, work.tries("not_blue")) == ("Ana", ["1/2", "13/25"])


def test_its_lessons_are_listed_with_no_question_to_the_teacher():
    catalogue = Catalogue(release() / "notebooks")
    assert catalogue.problems == [] and [each.is_safe for each in catalogue.lessons.values()] == [True] * 11


@each("path", LESSONS + TOURS)
def test_each_cell_gives_the_value_that_it_stored(path):
    shutil.copy(path, ".")  # A tour's last cell reads its own file.
    names, compared = {"__name__": "__main__"}, 0
    for cell in nbformat.read(path, 4).cells:
        values = run_cell(cell.source, names) if cell.cell_type == "code" else []
        if "nbval-check-output" in cell.metadata.get("tags", ()):
            stored = [output.get("text") or output.data["text/plain"] for output in cell.outputs]
            shown = [each if isinstance(each, Printed) else pretty(each) for each in values]
            assert "".join(shown).split() == "".join(stored).split(), cell.source
            compared += 1
    assert compared


@each("path", LESSONS)
def test_every_step_of_a_lesson_opens_in_the_app(path):
    player = LessonPlayer(text(path))
    predict(player.lesson)
    for index in range(len(player.steps)):
        player.go(index)
        assert player.at == index and complaints(player) == []


@each("path", TOURS)
def test_a_tour_is_walked_and_its_tasks_are_done(path):
    tour = TourPlayer(text(path))
    while not tour.next.disabled:
        tour.next.click()
        if tour.stops[tour.menu.value].task:
            tour.solve.click()
            assert tour.verdict.text.startswith("That's it")
        assert complaints(tour) == []
    assert tour.menu.value == len(tour.stops) - 1 > 5


@each("path", [path for path in NOTEBOOKS if path not in LESSONS + TOURS])
def test_another_page_opens_and_its_buttons_work(path):
    _, shown = run_notebook(path)
    assert shown
    for widget in shown:
        assert complaints(widget) == []
        press_every_button(widget)


def commands():
    """Those that the pages show, in a block or in a sentence, as lists of words."""
    shown = [line for page in PAGES for _, source, _ in blocks(page) for line in source.splitlines()]
    shown += [words for page in PAGES for words in re.findall(r"`([^`\n]+)`", text(page))]
    found = [re.match(r"(?:station|python3? run\.py) ([a-z]+\b.*)", line) for line in shown]
    return [shlex.split(each[1], comments=True) for each in found if each]


def test_every_command_and_flag_that_the_pages_show_is_there():
    known = typer.main.get_command(app).commands
    shown = [words for words in commands() if words[0] not in ("test", "lint")]
    assert {words[0] for words in shown} == set(known) - {"marks"}  # That one is newer.
    for name, *words in shown:
        flags = {flag for each in known[name].params for flag in (*each.opts, *each.secondary_opts)}
        assert {word for word in words if word.startswith("--")} - {"--help"} <= flags, name


# What each command prints, among much else.
PRINTS = {
    "check check.toml": "Tight and pink",
    "replay replay.json": "draw red",
    "fit counts.csv": "chi-square",
    "simulate classic --games 20": "escaped",
    "worksheet 2 --code 7B": "7B",
}


@pytest.mark.parametrize("command", PRINTS)
def test_a_command_reads_the_pages_examples(command):
    Path("counts.csv").write_text("Red,Orange,Yellow,Green,Blue,Brown\n13,20,14,20,21,12\n")
    Path("check.toml").write_text(example("formats.md", "toml"))
    Path("replay.json").write_text(example("formats.md", "json"))
    done = CliRunner().invoke(app, command.split())
    assert done.exit_code == 0 and PRINTS[command] in done.output
