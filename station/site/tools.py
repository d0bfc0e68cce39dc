"""What a build needs from elsewhere. Each thing is pinned, fetched once and kept in the cache."""

import hashlib
import os
import re
import shutil
import subprocess
import sys
import tempfile
import zipfile
from collections.abc import Callable
from pathlib import Path

from filelock import FileLock

from station.errors import StationError
from station.kernel.cache import cache_home

HERE = Path(__file__).resolve().parent
WEB = HERE / "web"
PYTHON_M = sys.executable, "-P", "-m"  # Runs a module, but never one from the current folder.
OLDEST_NODE = 18
PYTHON, PLATFORM = "3.14", "pyemscripten_2026_0_wasm32"  # Those of the Pyodide in web/package.json.
# It has no wheel for the browser, but any will do: without its compiled part, it falls back on Python.
BORROWED, BORROWED_PLATFORM = "markupsafe", "manylinux2014_x86_64"
_OFFLINE = "The first build needs the internet. Check your connection, and run this again."


def digest(*parts: bytes) -> str:
    return hashlib.sha256(b"\0".join(parts)).hexdigest()[:16]


def cached(name: str, key: bytes, make: Callable[[Path], object]) -> Path:
    """A folder that `make` has filled for this key. It gets its name only once it is whole."""
    folder = cache_home() / "site" / f"{name}-{digest(key)}"
    folder.parent.mkdir(parents=True, exist_ok=True)
    with FileLock(f"{folder}.lock"):
        if not folder.exists():
            with tempfile.TemporaryDirectory(dir=folder.parent) as scratch:
                (made := Path(scratch, "made")).mkdir()
                make(made)
                made.rename(folder)
    return folder


def run(*command: str | Path, cwd: Path, failure: str) -> str:
    """Run a program and return what it printed. If it fails, so does the build, with the end of its output."""
    done = subprocess.run(command, cwd=cwd, capture_output=True, encoding="utf-8", errors="replace")
    if done.returncode:
        last_lines = (done.stdout + done.stderr).strip().splitlines()[-12:]
        raise StationError("\n    ".join([failure, *last_lines]))
    return done.stdout


def check_node() -> None:
    advice = f"Install Node.js {OLDEST_NODE} or newer from https://nodejs.org, which includes npm, and run this again."
    for program in ("npm", "node"):
        if not shutil.which(program):
            raise StationError(f"Building the site needs {program}, and it was not found. {advice}")
    version = run("node", "--version", cwd=HERE, failure=f"Node.js does not start. {advice}").strip()
    if int(version.lstrip("v").partition(".")[0]) < OLDEST_NODE:
        raise StationError(f"This Node.js is {version}, which is too old to build the site. {advice}")


def node_packages() -> Path:
    """The folder that holds `node_modules`."""

    def install(folder: Path) -> None:
        for name in ("package.json", "package-lock.json"):
            shutil.copy(WEB / name, folder)
        npm = shutil.which("npm") or "npm"  # On Windows it is npm.cmd.
        run(npm, "ci", "--ignore-scripts", "--no-audit", "--no-fund", cwd=folder, failure=f"npm failed. {_OFFLINE}")

    return cached("npm", (WEB / "package-lock.json").read_bytes() + os.name.encode(), install)


def node(script: str, *arguments: str | Path, failure: str) -> None:
    """Run one of the scripts in `web/`. Node looks for packages above a script, so they are copied to there."""
    with tempfile.TemporaryDirectory(dir=node_packages()) as scratch:
        shutil.copytree(WEB, scratch, dirs_exist_ok=True)
        run("node", script, *arguments, cwd=Path(scratch), failure=failure)


def pins() -> dict[str, list[str]]:
    """The lines of wheels.txt under "apps", and under "lab"."""
    _, *parts = re.split(r"^# (apps|lab)$", (HERE / "wheels.txt").read_text(encoding="utf-8"), flags=re.MULTILINE)
    return {
        name: re.findall(r"^\S+==\S+", text, re.MULTILINE) for name, text in zip(parts[::2], parts[1::2], strict=True)
    }


def wheels() -> Path:
    """Has the wheels themselves in `files`, the apps' libraries unpacked in `apps`, and their scripts in `share`."""

    def download(folder: Path) -> None:
        for group, wanted in pins().items():
            for platform, is_borrowed in ((PLATFORM, False), (BORROWED_PLATFORM, True)):
                if some := [pin for pin in wanted if pin.startswith(BORROWED) == is_borrowed]:
                    _pip_download(some, platform, folder / "files" / group)
        for wheel in folder.glob("files/*/*.whl"):
            _unpack(wheel, folder)

    return cached("wheels", str(pins()).encode(), download)


def _pip_download(wanted: list[str], platform: str, folder: Path) -> None:
    options = ["--no-deps", "--only-binary=:all:", f"--platform={platform}", f"--python-version={PYTHON}"]
    pip = [*PYTHON_M, "pip", "download", f"--dest={folder}"]
    run(*pip, *options, *wanted, cwd=HERE, failure=f"pip failed. {_OFFLINE}")


def _unpack(wheel: Path, folder: Path) -> None:
    with zipfile.ZipFile(wheel) as archive:
        for item in archive.infolist():
            if ".data/data/share/" in item.filename:
                item.filename = item.filename.partition(".data/data/")[2]
                archive.extract(item, folder)
            elif wheel.parent.name == "apps" and not re.search(r"\.data/|linux-gnu\.so$", item.filename):
                archive.extract(item, folder / "apps")
