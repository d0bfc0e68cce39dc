"""A whole build, and putting it in a folder without harm to anything else there."""

import json
from collections.abc import Callable
from contextlib import suppress
from importlib.util import find_spec
from pathlib import Path

from station.errors import StationError, quote
from station.formats.writing import why_unwritten, write_together
from station.kernel.optional import numba_loads
from station.pages import LISTING
from station.site import lite, pages, python_side, tools
from station.site.archives import Files, write_folder
from station.site.licences import licences
from station.site.notebooks import is_picture, published

NO_KERNELS = "Numba does not run on this computer, so the site has no compiled kernels, and simulates much more slowly."


def build_site(out: Path, folder: Path, *, keys: bool = True, say: Callable[[str], object] = print) -> Files:
    """Publish a folder of notebooks. Nothing is written until all has been made."""
    earlier = _earlier_files(out)
    notebooks = published(folder, keys)
    tools.check_node()
    if not find_spec("jupyterlite_core"):
        raise StationError(
            'Building the site needs the extra "site". Use `python run.py site`, or `pip install ".[site]"`.'
        )
    try:
        files = _make(notebooks, keys, say)
        _write(out, files, earlier)
    except OSError as problem:
        place = quote(str(problem.filename or out), 200)
        raise StationError(f"The site could not be built. Cannot use {place}: {why_unwritten(problem)}") from None
    return files


def _make(notebooks: Files, keys: bool, say: Callable[[str], object]) -> Files:
    say("Fetching Python for the browser, and compiling the games. The first time, this takes a few minutes.")
    tools.node_packages()
    tools.wheels()
    if not (with_kernels := numba_loads()):
        say(f"Warning: {NO_KERNELS}")
    own = python_side.own_files(with_kernels)
    say("Trying each page.")
    python = python_side.prepare(own, notebooks)
    for name, page in python.pages.items():
        for fault in page["faults"]:
            say(f"Warning: {name}.html says: {fault}")
    if others := [name for name in notebooks if not name.endswith(".ipynb") and not name.startswith("solutions/")]:
        say(f"These files are published too, since the notebooks use them: {', '.join(others)}")
    say("Adding JupyterLite, and packing.")
    lab = lite.lab_files(own, notebooks, keys)
    app = pages.app_files(python, notebooks, tools.digest(*lab.values()))
    pictures = {name: data for name, data in notebooks.items() if is_picture(name)}
    return (
        pictures
        | lab
        | app
        | {"404.html": (tools.WEB / "404.html").read_bytes(), "licences.txt": licences(), ".nojekyll": b""}
    )


def _earlier_files(out: Path) -> list[str]:
    shown = quote(str(out), 200)
    if out.is_file():
        raise StationError(f"{shown} is a file. Give --out a folder.")
    if (out / LISTING).is_file():
        try:
            listed = [str(name) for name in json.loads((out / LISTING).read_bytes())["files"]]
        except (ValueError, LookupError, TypeError):
            raise StationError(f"{LISTING} in {shown} is damaged. Give --out a new folder.") from None
        return [name for name in listed if (out / name).resolve().is_relative_to(out.resolve())]
    if out.is_dir() and any(not path.name.startswith(".") for path in out.iterdir()):
        raise StationError(
            f"{shown} has other files in it. Give --out a new folder, or one that holds an earlier site."
        )
    return []


def _write(out: Path, files: Files, earlier: list[str]) -> None:
    """Pages go last, so that one that is served meanwhile never names a file that is yet to come."""

    def note(names: set[str]) -> None:
        listing = {"format": 1, "live": True, "files": sorted(names)}
        write_folder(out, {LISTING: json.dumps(listing, indent=1).encode()})

    write_together(out, dict(sorted(files.items(), key=lambda item: item[0].endswith(".html"))))
    for name in set(earlier) - set(files):
        (out / name).unlink(missing_ok=True)
        with suppress(OSError):
            (out / name).parent.rmdir()
    note(set(files))
