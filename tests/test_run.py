"""run.py and the Binder files."""

import os
import subprocess
import sys
import tomllib
from importlib.metadata import files
from pathlib import Path

import pytest
from packaging.requirements import Requirement

import run
from tests.running import SLOW

ROOT = Path(run.__file__).parent
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]


@pytest.fixture
def steps(tmp_path, monkeypatch):
    """Points run.py at a scratch folder, and lists its "venv" and "pip" steps in place of running them."""
    (tmp_path / "pyproject.toml").write_bytes((ROOT / "pyproject.toml").read_bytes())
    monkeypatch.setattr(run, "ROOT", tmp_path)
    monkeypatch.setattr(run, "VENV", tmp_path / ".venv")
    monkeypatch.setattr(run, "STAMP", tmp_path / "stamp")
    monkeypatch.setattr(run, "PYTHON", sys.executable)
    taken = []
    monkeypatch.setattr(subprocess, "call", lambda command, **_: taken.append(command[command.index("-m") + 1]))
    return taken


def edit_project(old, new):
    path = run.ROOT / "pyproject.toml"
    assert old in path.read_text()
    path.write_text(path.read_text().replace(old, new))


def test_installs_once_and_adds_the_test_tools_without_rebuilding(steps):
    for target in (".", ".", ".[site]", ".", ".[test]", ".[test]", ".[site]", "."):
        run.install(target)
    assert steps == ["venv", "pip", "pip", "pip"]
    extras = PROJECT["optional-dependencies"]
    assert set(extras["site"]) <= set(extras["test"])


def test_rebuilds_for_a_new_pin_but_not_for_another_edit(steps):
    run.install(".")
    edit_project("line-length = ", "line-length = 1")
    run.install(".")
    assert steps == ["venv", "pip"]
    edit_project('"voila==', '"voila==9')
    run.install(".")
    assert steps == ["venv", "pip"] * 2


def test_rebuilds_after_a_failed_install(steps, monkeypatch):
    run.install(".")
    with monkeypatch.context() as offline, pytest.raises(SystemExit, match="install failed"):
        offline.setattr(subprocess, "call", lambda *_, **__: 1)
        run.install(".[test]")
    run.install(".")
    assert steps == ["venv", "pip"] * 2


def test_on_windows_a_deep_folder_gets_its_environment_in_a_short_one(tmp_path):
    home = Path("C:/Users/Maria.Fernandez-Okafor")
    near = home / "Documents/station-lab"
    deep = home / "OneDrive - St Bartholomew's Academy Trust/Documents/Year 7/station-lab-main/station-lab-main"
    assert run.environment_for(near, home, True) == near / ".venv"
    assert run.environment_for(deep, home, False) == deep / ".venv"
    short = run.environment_for(deep, home, True)
    assert short.is_relative_to(home) and short != run.environment_for(deep / "copy", home, True)
    longest = max(len(str(Path("/Lib/site-packages", file))) for file in files("jupyterlab") if file.parts[0] != "..")
    shared = max(len(str(file).lstrip("./")) + 1 for file in files("jupyterlab") if file.parts[0] == "..")
    assert max(longest, shared) <= run.LONGEST_INSIDE < 260 - len(str(short))

    working = tmp_path / ("x" * 100) / ".venv"  # Windows can be set to allow long paths.
    working.mkdir(parents=True)
    (working / run.STAMP_NAME).touch()
    assert run.environment_for(working.parent, home, True) == working


def test_the_install_says_where_it_goes_and_why(steps, monkeypatch, capsys):
    run.install(".")
    assert "too long" not in capsys.readouterr().err
    monkeypatch.setattr(run, "VENV", run.ROOT / "home/short")
    run.install(".[site]")
    said = capsys.readouterr().err
    assert "too long for Windows" in said and f"into {run.VENV}." in said


def test_says_so_when_the_browser_tests_could_not_run(steps, monkeypatch, capsys):
    monkeypatch.delenv("STATION_BROWSER", raising=False)
    monkeypatch.setattr(run, "has_browser", lambda: False)
    run.test([])
    assert steps == ["playwright", "pytest"]
    assert "browser tests did NOT run" in capsys.readouterr().err


def test_the_quick_set_looks_for_no_browser(steps, monkeypatch, capsys):
    monkeypatch.delattr(run, "has_browser")
    run.test(["--quick"])
    assert steps == ["pytest"]
    assert capsys.readouterr().err == ""


def test_every_line_of_the_slow_list_names_something():
    for line in SLOW:
        path, _, test = line.partition("::")
        assert (ROOT / path).exists(), line
        assert not test or f"def {test.partition('[')[0]}" in (ROOT / path).read_text(encoding="utf-8"), line


@pytest.mark.parametrize(
    ("arguments", "files", "workers"),
    [
        ([], ["tests/browser/test_z", "tests/test_marked", "tests/test_new"], True),
        (["--quick"], ["tests/test_new"], True),
        (["-m", "slow", "-s"], ["tests/browser/test_z", "tests/test_marked"], False),
        (["tests/test_new.py"], ["tests/test_new"], False),
    ],
)
def test_which_tests_run_and_where(tmp_path, arguments, files, workers):
    (tmp_path / "tests" / "browser").mkdir(parents=True)
    (tmp_path / "pyproject.toml").write_bytes((ROOT / "pyproject.toml").read_bytes())
    test = "def test_it(worker_id):\n    open(__file__ + '.ran', 'w').write(worker_id)"
    for name, mark in {
        "browser/test_z": "",
        "test_marked": "import pytest\n@pytest.mark.slow\n",
        "test_new": "",
    }.items():
        (tmp_path / "tests" / f"{name}.py").write_text(mark + test)
    command = [sys.executable, "-m", "pytest", "-n", "logical", *arguments] + ["tests"] * workers
    settings = os.environ | {"PYTHONPATH": str(ROOT), "PYTEST_XDIST_AUTO_NUM_WORKERS": "1"}
    done = subprocess.run(command, cwd=tmp_path, env=settings, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    ran = {path: path.read_text() for path in tmp_path.rglob("*.ran")}
    assert ran == {tmp_path / f"{file}.py.ran": "gw0" if workers else "master" for file in files}


def test_an_old_python_gets_a_plain_message():
    pretend = "import runpy, sys; sys.version_info = (3, 8, 0); runpy.run_path('run.py')"
    result = subprocess.run([sys.executable, "-c", pretend], cwd=ROOT, capture_output=True, text=True)
    assert result.returncode == 1
    assert result.stderr.startswith("Station Lab needs Python 3.11 or newer")


def pins_for(system, processor, python):
    """What pip would be asked for on such a machine, by name."""
    machine = {"sys_platform": system, "platform_machine": processor, "python_version": python}
    wanted = [
        each for each in map(Requirement, PROJECT["dependencies"]) if not each.marker or each.marker.evaluate(machine)
    ]
    assert len({each.name for each in wanted}) == len(wanted)
    return {each.name: each.specifier for each in wanted}


@pytest.mark.parametrize("python", ["3.11", "3.12", "3.13", "3.14", "3.15"])
def test_each_machine_is_asked_only_for_releases_with_wheels_for_it(python):
    for system, processor in [("win32", "AMD64"), ("linux", "x86_64"), ("linux", "aarch64"), ("darwin", "arm64")]:
        pins = pins_for(system, processor, python)
        assert "numba" in pins
        assert ("2.4.6" in pins["numpy"]) == (python != "3.15") and "scipy" not in pins
    intel_mac = pins_for("darwin", "x86_64", python)
    assert "numba" not in intel_mac
    assert "26.2.0" not in intel_mac["argon2-cffi-bindings"]
    assert "7.18.0" not in intel_mac["nbconvert"]
    assert ("numba" in pins_for("win32", "ARM64", python)) == (python in ("3.12", "3.13", "3.14"))


def test_binder_has_the_projects_pins():
    python = PROJECT["requires-python"].removeprefix(">=")
    assert (ROOT / "binder" / "runtime.txt").read_text().strip() == f"python-{python}"
    lines = (ROOT / "binder" / "requirements.txt").read_text().splitlines()
    pins = {line for line in lines if line and not line.startswith(("#", "notebook=="))}
    assert pins == {f"{name}{versions}" for name, versions in pins_for("linux", "x86_64", python).items()}
    assert all("==" in pin for pin in pins)
