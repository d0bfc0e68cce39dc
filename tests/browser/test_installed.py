"""A wheel and a git install each serve the product from a folder outside the checkout."""

import shutil

import pytest
from playwright.sync_api import expect

from station.site.archives import read_folder
from tests.browser.installing import ROOT, command_in, install, run
from tests.browser.servers import write_notebook

WHERE = "import station, widgets, station.formats.resources as r\nprint(station.__file__, widgets.__file__, r.SEEDS)"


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


def test_git_installs_the_same_files_as_the_wheel(installed, tmp_path):
    install(repository(tmp_path / "source"), tmp_path / "copy", "--no-compile")
    for name in ("bin", "station", "widgets"):
        ours, theirs = read_folder(installed / name), read_folder(tmp_path / "copy" / name)
        assert ours and [file for file in ours | theirs if ours.get(file) != theirs.get(file)] == []


def test_an_installed_copy_runs_the_app_and_the_lab(installed, tmp_path, visit, start_server):
    (history := tmp_path / "my history").mkdir()
    copy = {"notebooks": None, "command": command_in(installed), "cwd": history, "env": {"PYTHONPATH": str(installed)}}

    page = visit("play-escape", server=start_server("app", **copy))
    expect(page.locator("canvas").first).to_be_visible()

    mine = history / "station-notebooks"
    write_notebook(mine, "home", WHERE)
    lab = start_server("lab", **copy)
    assert (mine / "play-escape.ipynb").exists()
    output = visit.in_lab("home", lab).locator(".jp-OutputArea-output")
    for folder in ("station", "widgets", "station/_bundled/seeds"):
        expect(output).to_contain_text(str(installed / folder))
