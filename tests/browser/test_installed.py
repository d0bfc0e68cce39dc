"""A wheel and a git install each serve the product from a folder outside the checkout."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.browser.helpers import write_notebook

ROOT = Path(__file__).parents[2]
WHERE = "import station, widgets, station.formats.resources as r\nprint(station.__file__, widgets.__file__, r.SEEDS)"


def run(*command, cwd=None):
    result = subprocess.run(command, cwd=cwd, capture_output=True, text=True)
    assert result.returncode == 0, result.stdout + result.stderr


def wheel(folder):
    run(sys.executable, "-m", "build", "--wheel", "--no-isolation", "--outdir", folder, ROOT)
    return next(folder.glob("*.whl"))


def repository(folder):
    """A repository of the files as they are now, committed or not."""
    if not shutil.which("git"):
        pytest.skip("git is not installed")
    for name in ("station", "widgets", "notebooks", "seeds"):
        shutil.copytree(ROOT / name, folder / name, ignore=shutil.ignore_patterns("__pycache__"))
    for name in ("pyproject.toml", "README.md", "LICENSE", ".gitignore"):
        shutil.copy(ROOT / name, folder)
    run("git", "init", cwd=folder)
    run("git", "add", ".", cwd=folder)
    settings = ["-c", "user.name=Test", "-c", "user.email=test@example.org", "-c", "commit.gpgsign=false"]
    run("git", *settings, "commit", "-m", "Test", cwd=folder)
    return f"git+{folder.as_uri()}"


def install(source, folder):
    """The `station` command of a copy in this folder. The dependencies are this Python's own."""
    pip = [sys.executable, "-m", "pip", "install", "--no-deps", "--no-index", "--no-build-isolation"]
    run(*pip, "--target", folder, source)
    return folder / "bin" / ("station.exe" if os.name == "nt" else "station")


@pytest.mark.parametrize("source", [wheel, repository])
def test_an_installed_copy_runs_the_app_and_the_lab(source, tmp_path, visit, start_server):
    site, history = tmp_path / "site", tmp_path / "my history"
    history.mkdir()
    script = install(source(tmp_path / "source"), site)
    installed = {"notebooks": None, "command": [script], "cwd": history, "env": {"PYTHONPATH": str(site)}}

    page = visit("play-escape", server=start_server("app", **installed))
    expect(page.locator("canvas").first).to_be_visible()

    mine = history / "station-notebooks"
    write_notebook(mine, "home", WHERE)
    lab = start_server("lab", **installed)
    assert (mine / "play-escape.ipynb").exists()
    output = visit.in_lab("home", lab).locator(".jp-OutputArea-output")
    for folder in ("station", "widgets", "station/_bundled/seeds"):
        expect(output).to_contain_text(str(site / folder))
