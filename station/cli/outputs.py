"""The files that commands write. None may be an input, and only a run that succeeded replaces one."""

import os
import sys
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

import typer

from station.core.loading import presets
from station.errors import StationError, quote
from station.formats.resources import SEEDS

SUCCEEDED, FAILED, UNMET, INTERRUPTED = 0, 2, 3, 130
_WHY = {FAILED: "the run failed", UNMET: "the goals are not met", INTERRUPTED: "the run was stopped"}


def variant_file(source: str) -> Path:
    """The file that a preset's name or a path is read from."""
    name = source.strip().lower()
    return SEEDS / "variants" / f"{name}.toml" if name in presets() else Path(source)


def check_output(option: str, path: str | None, *inputs: Path) -> None:
    """Find a wrong file name before the work is done, not after."""
    if path is None:
        return
    named, folder = f"{option}: {quote(path, 200)}", os.path.dirname(os.path.realpath(path))
    if os.path.isdir(path or ".") or not (os.path.exists(path) or os.path.isdir(folder)):
        raise StationError(f"{named} cannot be written. Name a file in a folder that exists.")
    if not os.access(path if os.path.exists(path) else folder, os.W_OK):
        raise StationError(f"{named} cannot be written: permission denied. Name another file or folder.")
    if os.path.isfile(path) and any(_is_same(path, each) for each in inputs):
        raise StationError(f"{named} is a file that this command reads, and would be lost. Name another file.")
    if _would_replace(path) and (_is_same(path, 1) or _is_same(path, 2)):
        raise StationError(f"{named} is also where the printed output goes. Name another file for one of them.")


def finish(status: int, path: str | None, save: Callable[[str], object], why: str = "") -> None:
    """Save, and end with this exit status. Unless the run succeeded, only a new file is written."""
    sys.stdout.flush()  # If what was printed cannot arrive, the run has failed.
    why = why or _WHY.get(status, "")
    if path is not None and status != SUCCEEDED and _would_replace(path):
        typer.echo(f"{quote(path, 200)} is left as it was, since {why}.", err=True)
    elif path is not None:
        save(path)
        if status != SUCCEEDED:
            typer.echo(f"{quote(path, 200)} is written as a new file, but {why}.", err=True)
    if status != SUCCEEDED:
        raise typer.Exit(status)


def _would_replace(path: str) -> bool:
    """A pipe or a device is only written to, and so is /dev/stdout, wherever that leads."""
    return os.path.isfile(path) and os.path.dirname(path) not in ("/dev", "/dev/fd", "/proc/self/fd")


def _is_same(path: str, other: Path | int) -> bool:
    """Are these one file, by whatever spelling or link? `other` may be the number of an open one."""
    with suppress(OSError, ValueError):
        if os.stat(path).st_ino:
            return os.path.samestat(os.stat(path), os.stat(other))
        return isinstance(other, Path) and Path(path).resolve() == other.resolve()  # Some disks number no files.
    return False
