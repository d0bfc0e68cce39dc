"""What `station site` publishes, refuses and leaves alone. tests/browser has the sites themselves."""

import json
import os
import re
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest

from station.errors import StationError
from station.formats.resources import NOTEBOOKS
from station.site import build, tools
from station.site.archives import read_folder, write_folder
from station.site.notebooks import published
from tests.browser.helpers import write_notebook

ROOT = Path(__file__).parents[2]


@pytest.fixture
def making(monkeypatch):
    """The files that the next build comes to."""
    files = {}
    monkeypatch.setattr(tools, "check_node", lambda: None)
    monkeypatch.setattr(build, "_make", lambda *_: dict(files))
    return files


def listing(folder):
    return {path.relative_to(folder).as_posix() for path in folder.rglob("*") if path.is_file()} - {build.LISTING}


def test_with_no_npm_the_command_says_so_and_writes_nothing(tmp_path):
    command = [sys.executable, "-m", "station", "site", "--out", tmp_path / "site"]
    done = subprocess.run(command, env=os.environ | {"PATH": str(tmp_path)}, capture_output=True, text=True)
    assert (done.returncode, done.stderr.count("\n")) == (2, 1)
    assert "needs npm" in done.stderr and "nodejs.org" in done.stderr and not (tmp_path / "site").exists()


def test_a_new_build_replaces_the_last_and_nothing_else(tmp_path, making):
    making.update({"index.html": b"1", "teacher.html": b"key", "assets/old.js": b""})
    build.build_site(tmp_path, NOTEBOOKS)
    (tmp_path / "CNAME").write_text("mine")
    making.clear()
    making.update({"index.html": b"2", "assets/new.js": b""})
    build.build_site(tmp_path, NOTEBOOKS)
    assert (
        listing(tmp_path) == {"index.html", "assets/new.js", "CNAME"} and (tmp_path / "index.html").read_text() == "2"
    )


def test_a_folder_of_other_things_is_refused_and_a_listing_cannot_reach_outside(tmp_path, making):
    (essay := tmp_path / "essay.txt").write_text("mine")
    for out, says in ((tmp_path, "other files"), (essay, "is a file"), (essay / "site", "could not be built")):
        with pytest.raises(StationError, match=says):
            build.build_site(out, NOTEBOOKS)
    (tmp_path / "site").mkdir()
    (tmp_path / "site" / build.LISTING).write_text(json.dumps({"files": ["../essay.txt", str(essay)]}))
    build.build_site(tmp_path / "site", NOTEBOOKS)
    assert essay.read_text() == "mine"


def test_no_keys_leaves_out_any_copy_of_the_teachers_page_and_the_solutions(tmp_path):
    for name in ("teacher", "teacher-Copy1"):
        (tmp_path / f"{name}.ipynb").write_bytes((NOTEBOOKS / "teacher.ipynb").read_bytes())
    write_notebook(tmp_path, "home", "open('solutions/lesson-1.py')")
    (tmp_path / "solutions").mkdir()
    (tmp_path / "solutions/lesson-1.py").write_text("")
    assert set(published(tmp_path, keys=False)) == {"home.ipynb"}
    assert len(published(tmp_path, keys=True)) == 4


def test_only_files_that_the_code_names_are_published_and_no_stored_output(tmp_path):
    write_notebook(tmp_path, "dice", "md:See 'marks.csv' ![a](a%20b.png)", "import os, helper\nload('./data/bag.toml')")
    for name in ("helper.py", "help.py", "marks.csv", "data/bag.toml", "data/other.toml", "a b.png", "deep.py"):
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text("")
    (tmp_path / "helper.py").write_text("from deep import x")
    files = published(tmp_path, keys=True)
    assert set(files) == {"dice.ipynb", "home.ipynb", "helper.py", "deep.py", "data/bag.toml", "a b.png"}
    assert "[Dice](dice.ipynb)" in json.loads(files["home.ipynb"])["cells"][0]["source"]
    assert b"output_type" in (NOTEBOOKS / "lesson-1.ipynb").read_bytes()
    assert b"output_type" not in published(NOTEBOOKS, keys=True)["lesson-1.ipynb"]


@pytest.mark.parametrize(
    ("name", "text", "says"),
    [
        ("a.txt", "", "no notebook"),
        ("a.ipynb", '{"cells": [', "a.ipynb could not be read"),
        ("index.ipynb", "", "Rename"),
    ],
)
def test_a_folder_that_cannot_be_published_says_why(tmp_path, name, text, says):
    (tmp_path / name).write_text(text)
    with pytest.raises(StationError, match=says):
        published(tmp_path, keys=True)


def test_the_browser_has_the_projects_own_pins_and_no_lock_file_names_a_host():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    ours = dict(re.findall(r"^([\w-]+)==([\w.]+)$", "\n".join(project["dependencies"]), re.MULTILINE))
    theirs = dict(pin.split("==") for group in tools.pins().values() for pin in group)
    assert {"pydantic", "ipywidgets"} <= (shared := ours.keys() & theirs.keys())
    assert {name: theirs[name] for name in shared} == {name: ours[name] for name in shared}
    lock = (tools.WEB / "package-lock.json").read_text(encoding="utf-8")
    wanted = json.loads((tools.WEB / "package.json").read_bytes())["dependencies"]
    assert json.loads(lock)["packages"][""]["dependencies"] == wanted and "://" not in lock


def test_pythons_caches_are_not_read_but_the_sites_own_bytecode_is(tmp_path):
    kept = {"dice/roll.py": b"source", "dice/roll.pyc": b"compiled"}
    write_folder(tmp_path, kept | {"dice/__pycache__/roll.cpython-313.pyc.140231": b"half written"})
    assert read_folder(tmp_path) == kept
