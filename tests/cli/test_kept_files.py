"""No command replaces a file that it reads, and none replaces a file unless it has succeeded."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import station
from station.analysis import simulation
from station.cli import outputs
from station.design.tuner import Tuner
from station.formats.resources import NOTEBOOKS
from tests.browser.servers import write_notebook
from tests.course.test_counts_workbooks import BAGS, NO_BO, hide, workbook
from tests.other_user import posix_only

TUNE = "tune mine.toml --bots loner --vary draws --games 60000 --seed 1 --goal"
MET, UNMET = "wins=0.5..0.7", "turns=900..901"


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    station.load("classic").save("mine.toml")
    Path("old").write_text("old")
    Path("counts.csv").write_text("red 30, blue 10")
    shutil.copy(NOTEBOOKS / "lesson-1.ipynb", tmp_path)


def files():
    return {path.name: path.read_bytes() for path in Path().iterdir() if path.is_file()}


def linked(make):
    return lambda name: make(name, "link") or "link"


SPELLINGS = [
    pytest.param(str, id="same"),
    pytest.param(lambda name: f"../{Path.cwd().name}/./{name}", id="roundabout"),
    pytest.param(linked(os.link), id="hard link"),
    pytest.param(linked(os.symlink), id="symlink", marks=posix_only),
]


@pytest.mark.parametrize("spell", SPELLINGS)
@pytest.mark.parametrize(
    ("words", "read"),
    [
        ("simulate mine.toml --csv", "mine.toml"),
        ("sweep mine.toml --vary draws=1,2 --csv", "mine.toml"),
        ("fit counts.csv --save", "counts.csv"),
        ("fit counts.csv --against mine.toml --save", "mine.toml"),
        ("worksheet 1 --notebooks . --out", "lesson-1.ipynb"),
    ],
)
def test_an_output_that_is_an_input_is_refused_before_the_run(command, words, read, spell):
    output, before = spell(read), files()
    code, out, error = command(*words.split(), output)
    assert (code, out, files()) == (2, "", before) and "a file that this command reads" in error


def test_a_presets_own_file_is_an_input_and_a_file_that_only_has_its_name_is_not(command, monkeypatch):
    Path("classic").write_text("old")
    assert command("simulate", "classic", "--games", 5, "--csv", "classic")[0] == 0
    monkeypatch.setattr(outputs, "SEEDS", Path(shutil.copytree(outputs.SEEDS, "seeds")))
    assert command("simulate", "Classic", "--games", 5, "--csv", "seeds/variants/classic.toml")[0] == 2


def test_a_site_is_not_built_over_its_own_notebooks(command):
    code, _, error = command("site", "--out", "..", "--notebooks", ".")
    assert code == 2 and "holds the notebooks" in error


@posix_only
@pytest.mark.parametrize(("output", "code"), [("old", 2), ("/dev/stdout", 0)])
def test_a_file_that_takes_what_is_printed_is_no_second_output(output, code):
    with open("old", "a") as printed:
        words = [sys.executable, "-m", "station", "fit", "counts.csv", "--save", output]
        assert subprocess.run(words, stdout=printed, stderr=subprocess.DEVNULL).returncode == code
    assert (Path("old").read_text() == "old") == (code == 2)


@pytest.mark.parametrize(
    ("words", "whole_runs"),
    [("simulate mine.toml", 0), ("simulate mine.toml --report", 1), ("sweep mine.toml --vary draws=1,2", 1)],
)
def test_ctrl_c_leaves_an_old_file_and_writes_only_a_new_one(command, monkeypatch, words, whole_runs):
    runs, real = [], simulation.runner()

    class Interrupted:
        def batches(self, plan, workers):
            runs.append(plan)
            for batch in real.batches(plan, workers):
                yield batch
                if batch and len(runs) > whole_runs:
                    raise KeyboardInterrupt

    monkeypatch.setattr(simulation, "runner", Interrupted)
    words, before = [*words.split(), "--games", 30_000, "--workers", 1, "--csv"], files()
    code, out, error = command(*words, "old")
    assert (code, files(), len(runs)) == (130, before, whole_runs + 1)
    assert "escaped" in out and error == '"old" is left as it was, since the run was stopped.\n'
    runs.clear()
    assert command(*words, "new")[0] == 130 and Path("new").read_text().count("\n") > 1


def test_tuning_replaces_a_design_only_if_it_meets_its_goals(command):
    before = files()
    code, out, error = command(*TUNE.split(), UNMET, "--out", "mine.toml")
    assert (code, files()) == (3, before) and "not met" in out and "left as it was" in error
    assert command(*TUNE.split(), UNMET)[0] == command(*TUNE.split(), UNMET, "--out", "nearest.toml")[0] == 3
    assert station.load("nearest.toml").game == "escape"
    assert command(*TUNE.split(), MET, "--out", "mine.toml")[0] == 0
    assert station.load("mine.toml").rules.draws > station.load("classic").rules.draws


def test_a_tuning_that_was_stopped_replaces_nothing_even_with_its_goals_met(command, monkeypatch):
    def interrupted(tuner, search=Tuner.search):
        yield from search(tuner)
        raise KeyboardInterrupt

    monkeypatch.setattr(Tuner, "search", interrupted)
    before = files()
    code, out, _ = command(*TUNE.split(), "wins=0..1", "--out", "old")
    assert (code, files()) == (130, before) and "meets every goal" in out


def test_a_lesson_that_fails_gives_no_worksheet_of_the_built_in_one(command):
    write_notebook(".", "lesson-1", "plan = 1 / 0")
    code, _, error = command("worksheet", 1, "--notebooks", ".", "--out", "old")
    assert (code, Path("old").read_text()) == (2, "old") and "lesson-1.ipynb could not be read" in error


def test_fit_saves_nothing_until_hidden_rows_are_chosen(command):
    Path("ours.xlsx").write_bytes(workbook(hide(3), Data=BAGS))
    code, _, error = command("fit", "ours.xlsx", "--save", "old")
    assert (code, Path("old").read_text()) == (2, "old")
    assert 'row 3 ("Bo"): it is hidden' in error and "--skip 3" in error and "skip=" not in error
    assert command("fit", "ours.xlsx", "--save", "old", "--skip", "hidden")[0] == 0
    assert station.load("./old").bag == NO_BO
