"""A Python file does not run by lying in a folder where Station Lab starts, whatever its name."""

import shutil
import subprocess
import sys
from importlib.metadata import packages_distributions
from pathlib import Path
from urllib.request import urlopen

import pytest

import run
from station.serve.processes import warming_up
from tests.browser.servers import Server, write_notebook

OPTIONAL = {"lxml", "defusedxml", "cython", "yaml", "org", "msvcrt", "winreg"}  # Libraries try these, and do without.
NAMES = {*sys.stdlib_module_names, *packages_distributions(), *OPTIONAL, "ipykernel_launcher", "station", "widgets"}
SCRIPT = Path(sys.executable).with_name("station")


def litter(folder, but=()):
    """Fill a folder with files that each leave a mark if they are run."""
    folder.mkdir(exist_ok=True)
    for name in filter(str.isidentifier, NAMES - {*but}):
        (folder / f"{name}.py").write_text(f"open({str(folder / name)!r} + '.ran', 'w').close()")
    return folder


def ran(folder):
    return sorted(path.stem for path in folder.rglob("*.ran"))


@pytest.fixture(scope="module")
def before_us():
    """What Python itself imports for `-m`, before any line of ours."""
    listing = "import runpy, sys; print(*sys.modules)"
    return ["station", *subprocess.check_output([sys.executable, "-c", listing], text=True).split()]


@pytest.mark.parametrize("start", [[sys.executable, "-m", "station"], [SCRIPT]], ids=["module", "script"])
def test_a_command_imports_none(tmp_path, before_us, start):
    litter(tmp_path, but=before_us if "-m" in start else ())
    done = subprocess.run([*start, "worksheet", "1"], cwd=tmp_path, capture_output=True)
    assert ran(tmp_path) == [] and b"The bag" in done.stdout


def test_a_program_that_imports_station_keeps_its_own_folder(tmp_path):
    (tmp_path / "mine").mkdir()
    (tmp_path / "mine/__init__.py").write_text("import station, helper")
    (tmp_path / "mine/__main__.py").touch()
    (tmp_path / "helper.py").write_text("print('helped')")
    assert subprocess.check_output([sys.executable, "-m", "mine", "station"], cwd=tmp_path, text=True) == "helped\n"


def test_run_py_imports_none_from_beside_it(tmp_path):
    shutil.copy(run.__file__, litter(tmp_path, but=["run"]))
    shutil.copy(run.ROOT / "pyproject.toml", tmp_path)
    (tmp_path / ".venv").symlink_to("nowhere")  # So that the install stops as soon as it has begun.
    done = subprocess.run([sys.executable, "run.py"], cwd=tmp_path, capture_output=True, text=True)
    assert ran(tmp_path) == [] and "Could not make .venv" in done.stderr


def test_the_warm_up_imports_none(tmp_path, monkeypatch):
    monkeypatch.chdir(litter(tmp_path))
    ended = []
    monkeypatch.setattr("station.serve.processes.kernel_ready", lambda game: False)
    monkeypatch.setattr(subprocess.Popen, "terminate", lambda compiler: ended.append(compiler.wait()))
    with warming_up():
        pass
    assert ended == [0] and ran(tmp_path) == []


@pytest.mark.parametrize("kind", ["app", "lab"])
def test_a_page_imports_only_what_its_notebook_asks_for(tmp_path, kind):
    litter(tmp_path)
    (tmp_path / "helper.py").write_text("from deeper import WORD")
    (tmp_path / "deeper.py").write_text("WORD = 'helped'")
    imports = "import fractions, statistics, numpy, openpyxl, station, helper\nfrom widgets import Home\nHome()"
    write_notebook(tmp_path, "home", imports, "open('result', 'w').write(helper.WORD)")
    with Server(kind, f"--notebooks={tmp_path}", notebooks=None, cwd=tmp_path, command=[SCRIPT]) as server:
        urlopen(server.url("home")).read()
    assert ran(tmp_path) == [] and (tmp_path / "result").read_text() == "helped"
