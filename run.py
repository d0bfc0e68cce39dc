#!/usr/bin/env python3
"""Set up Station Lab in .venv, then run it.

python run.py              open the games and lessons
python run.py lab          open them in JupyterLab; any other `station` command works too
python run.py site         build the static site; add --out FOLDER
python run.py test         run the tests on every core; --quick leaves out the slow ones; more arguments go to pytest
python run.py lint         run ruff, mypy and the import rules
"""

# Even Python 2 must be able to read this file, so that it can say what is wrong. Hence the comment-style
# types, and no f-strings.
import sys

if sys.version_info < (3, 11):  # noqa: UP036
    sys.exit(
        "Station Lab needs Python 3.11 or newer, and this is Python " + sys.version.split()[0] + ".\n"
        "Install it from https://www.python.org/downloads/ and run this again with that Python."
    )

if __name__ == "__main__" and not sys.flags.safe_path:
    del sys.path[0]  # This file's folder: a json.py there would be run in place of Python's own.

import hashlib
import json
import os
import signal
import subprocess
import tomllib
from pathlib import Path

ROOT = Path(__file__).resolve().parent
STAMP_NAME = "station-lab-installed.txt"  # Written last, so an interrupted install has none.
LONGEST_ON_WINDOWS = 259  # Characters in a path.
LONGEST_INSIDE = 170  # Within the environment. One of JupyterLab's files comes near it.


def environment_for(root, home, on_windows):
    # type: (Path, Path, bool) -> Path
    """Where to install: .venv, unless its files' paths would be too long for Windows, as they can be in OneDrive."""
    usual = root / ".venv"
    if not on_windows or len(str(usual)) + LONGEST_INSIDE <= LONGEST_ON_WINDOWS or (usual / STAMP_NAME).is_file():
        return usual
    return home / ".station-lab" / hashlib.sha256(os.fsencode(root)).hexdigest()[:8]


VENV = environment_for(ROOT, Path(os.path.expanduser("~")), os.name == "nt")
PROGRAMS = VENV / ("Scripts" if os.name == "nt" else "bin")
PYTHON = str(PROGRAMS / ("python.exe" if os.name == "nt" else "python"))
TARGETS = [".", ".[site]", ".[test]"]  # Each holds those before it.
STAMP = VENV / STAMP_NAME


def say(text):
    # type: (str) -> None
    sys.stderr.write(text + "\n")


def fingerprint():
    # type: () -> str
    """Changes with the pins, with the Python, and when the folder moves."""
    settings = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))
    pins = [settings["project"].get(key) for key in ("dependencies", "optional-dependencies", "scripts")]
    facts = [pins, settings["build-system"], sys.version_info[:2], sys.base_prefix, str(ROOT)]
    return hashlib.sha256(json.dumps(facts).encode()).hexdigest()


def install(target):
    # type: (str) -> None
    """Make sure that .venv holds `target`, which is ".", ".[site]" or ".[test]", at today's pins."""
    wanted = fingerprint()
    have = STAMP.read_text(errors="replace").split() if STAMP.is_file() and Path(PYTHON).exists() else []
    if have[:1] == [wanted] and have[-1] in TARGETS[TARGETS.index(target) :]:
        return
    place = ".venv" if VENV.parent == ROOT else str(VENV)
    if place != ".venv":
        say("This folder's path is too long for Windows to hold the libraries, so they go in a shorter one.")
    say("Installing Station Lab into " + place + ". This needs the internet, once, and takes a few minutes.")
    STAMP.unlink(missing_ok=True)
    base_python = getattr(sys, "_base_executable", sys.executable)  # This Python may be the one in .venv.
    if have[:1] != [wanted] and subprocess.call([base_python, "-P", "-m", "venv", "--clear", str(VENV)]):
        sys.exit(
            "Could not make " + place + ". Check that you can write there and that nothing is using it.\n"
            "On Debian and Ubuntu, install the package python3-venv first."
        )
    # A teacher's laptop has no compiler, so an older wheel is better than a newer source package.
    pip = [PYTHON, "-P", "-m", "pip", "install", "--quiet", "--disable-pip-version-check", "--prefer-binary"]
    if subprocess.call(pip + ["--editable", target], cwd=ROOT, stdout=sys.stderr):  # noqa: RUF005
        sys.exit(
            "The install failed; the reason is above. Check your internet connection and run this again.\n"
            "If a package has no release for this Python yet, use one from 3.11 to 3.15."
        )
    STAMP.write_text(wanted + " " + target)


def has_browser():
    # type: () -> bool
    probe = [PYTHON, "-c", "from tests.browser.helpers import chromium\nwith chromium(): pass"]
    return subprocess.run(probe, cwd=ROOT, capture_output=True).returncode == 0


def test(arguments):
    # type: (list[str]) -> int
    missing = "--quick" not in arguments and not has_browser()
    if missing and not os.environ.get("STATION_BROWSER"):
        say("No Chromium was found for the browser tests, so Playwright will try to download one.")
        subprocess.call([PYTHON, "-m", "playwright", "install", "chromium"])
        missing = not has_browser()
    pytest = [PYTHON, "-m", "pytest", "--nbval-lax", "--nbval-current-env"]
    pytest += ["--numprocesses=logical", "--maxprocesses=4"]  # Each worker may have a browser and servers of its own.
    settings = dict(os.environ)
    settings.pop("PYTHONDONTWRITEBYTECODE", None)  # Or each of the tests' kernels would compile the source again.
    status = subprocess.call(pytest + arguments, cwd=ROOT, env=settings)
    if missing:
        say("The browser tests did NOT run: put Chromium on PATH, or set STATION_BROWSER to its file.")
    return status


def lint():
    # type: () -> int
    checks = ["ruff check", "ruff format --check", "mypy", "lint-imports"]
    commands = [[str(PROGRAMS / words[0])] + words[1:] for words in map(str.split, checks)]  # noqa: RUF005
    failures = [command for command in commands if subprocess.call(command, cwd=ROOT)]
    return 1 if failures else 0


def station(arguments):
    # type: (list[str]) -> int
    command = [PYTHON, "-P", "-m", "station"] + arguments  # noqa: RUF005
    if os.name != "nt":
        os.execv(PYTHON, command)
    signal.signal(signal.SIGINT, lambda *_: None)  # Ctrl+C reaches the server, which then stops in good order.
    return subprocess.call(command)


def main(arguments):
    # type: (list[str]) -> int
    if arguments in (["-h"], ["--help"]):
        say(__doc__)
    install({"test": ".[test]", "lint": ".[test]", "site": ".[site]"}.get("".join(arguments[:1]), "."))
    if arguments[:1] == ["test"]:
        return test(arguments[1:])
    return lint() if arguments == ["lint"] else station(arguments)


if __name__ == "__main__":
    try:
        sys.exit(main(sys.argv[1:]))
    except KeyboardInterrupt:
        sys.exit("Stopped. It is safe to run this again.")
