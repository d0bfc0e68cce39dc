"""What `station site` asks, refuses and leaves alone. tests/browser has the sites themselves."""

import json
import os
import re
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest
from typer.testing import CliRunner

from station.cli import app
from station.errors import StationError
from station.formats.resources import NOTEBOOKS
from station.site import build, python_side, tools
from station.site.archives import read_folder, write_folder
from tests.browser.servers import write_notebook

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


def run_site(*words, answer=None):
    return CliRunner().invoke(app, ["site", *map(str, words)], input=answer)


@pytest.mark.parametrize(("flags", "has_keys"), [([], False), (["--no-keys"], False), (["--keys"], True)])
def test_the_keys_go_out_only_when_asked_for(tmp_path, monkeypatch, making, flags, has_keys):
    monkeypatch.setattr(build, "_make", lambda chosen, _: {f"lab/files/{n}": b"" for n in chosen.files})
    said = run_site("--out", tmp_path, *flags).output
    keys = {
        "lab/files/teacher.ipynb",
        *(f"lab/files/solutions/{path.name}" for path in NOTEBOOKS.glob("solutions/*.py")),
    }
    expected = keys if has_keys else set()
    assert listing(tmp_path) & keys == set(json.loads((tmp_path / build.LISTING).read_bytes())["keys"]) == expected
    assert ("It has the keys" in said, "new or changed" in said, "Warning" in said) == (has_keys, False, False)


def test_notebooks_that_are_not_ours_are_named_before_any_runs_and_a_teacher_can_say_no(tmp_path, monkeypatch, making):
    folder, made = tmp_path / "notebooks", []
    for name in ("from ana", "lesson-2", "mine"):
        write_notebook(folder, name, "1")
    write_folder(folder, {"lesson-1.ipynb": (NOTEBOOKS / "lesson-1.ipynb").read_bytes(), "publish.txt": b"mine.ipynb"})
    monkeypatch.setattr(build, "_make", lambda *_: made.append(1) or {})
    words = ["--out", tmp_path / "site", "--notebooks", folder]
    with monkeypatch.context() as patch:
        patch.setattr("station.cli.site._at_a_keyboard", lambda: True)
        refused = run_site(*words, answer="\n")
        assert "run and published: from ana.ipynb, lesson-2.ipynb\n" in refused.output
        assert "Nothing was run" in str(refused.exception) and not made and not (tmp_path / "site").exists()
        assert run_site(*words, answer="y\n").exit_code == 0
    assert "from ana.ipynb" in run_site(*words).output and made == [1, 1]


def test_what_was_left_in_a_checkout_is_no_part_of_the_package(tmp_path, monkeypatch):
    tracked = python_side.own_files(with_kernels=False)
    assert {"widgets/frame/clicks.js", "station/_bundled/seeds/variants/classic.toml"} <= tracked.keys()
    strays = ["marks.csv", "station-classes.sqlite", "course/.ipynb_checkpoints/work-checkpoint.py", "ana.json"]
    write_folder(tmp_path, dict.fromkeys([*strays, "variants/mine.toml"], b"stray"))
    for name in ("STATION", "SEEDS"):
        monkeypatch.setattr(python_side, name, tmp_path)
    files = python_side.own_files(with_kernels=False)
    assert [name for name in files if files[name] == b"stray"] == ["station/_bundled/seeds/variants/mine.toml"]


def test_no_file_that_the_pages_need_is_taken_for_a_stray():
    needed = {
        name for name in read_folder(ROOT / "widgets", "widgets/") if "/stand_ins/" not in name and "/." not in name
    }
    assert needed <= python_side.own_files(with_kernels=False).keys()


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
