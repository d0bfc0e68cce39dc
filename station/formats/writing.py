"""Writing a file whole, or not at all."""

import errno
import os
import secrets
import shutil
import stat
import sys
import tempfile
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, TextIO

from station.errors import StationError, quote

DISK_FULL = (errno.ENOSPC, errno.EDQUOT)


def write_text(path: str | os.PathLike[str], text: str) -> None:
    with writing(path) as file:
        file.write(text)


def write_bytes(path: str | os.PathLike[str], data: bytes) -> None:
    with writing(path) as file:
        file.buffer.write(data)


@contextmanager
def writing(path: str | os.PathLike[str]) -> Iterator[TextIO]:
    """A UTF-8 file that takes this name only once it is whole. If anything goes wrong, the old file stays."""
    try:
        stream = _stream_named(Path(path))
        with _replacing(Path(os.path.realpath(path))) if stream is None else _open(stream, "w") as file:
            yield file
    except (OSError, ValueError) as problem:
        raise StationError(f"Cannot write {quote(str(path), 200)}: {why_unwritten(problem)}") from None


def write_together(folder: Path, files: Mapping[str, bytes]) -> None:
    """Put these files in a folder, in this order, but only once every one of them is on its disk."""
    folder.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(prefix=".station-", dir=folder) as drafts:
        moves = {Path(drafts, str(number)): folder / name for number, name in enumerate(files)}
        for draft, data in zip(moves, files.values(), strict=True):
            draft.write_bytes(data)
        for draft, target in moves.items():
            target.parent.mkdir(parents=True, exist_ok=True)
            draft.replace(target)


def why_unwritten(problem: Exception) -> str:
    if getattr(problem, "errno", None) in DISK_FULL:
        return "the disk is full. Free some space, or write to another disk."
    return f"{getattr(problem, 'strerror', None) or problem}."


def _open(file: Path | int, mode: str) -> Any:
    return open(file, mode, encoding="utf-8", newline="")


def _stream_named(path: Path) -> Path | int | None:
    """What to open, if this is a device, a pipe or our own output. None of those can be replaced."""
    if not path.exists():
        return None
    for number, printed in enumerate((sys.stdout, sys.stderr), start=1):
        with suppress(OSError):
            if path.stat().st_ino and os.path.samestat(path.stat(), os.fstat(number)):
                printed.flush()
                return os.dup(number)  # Opening it afresh would erase what has been printed to it.
    return None if path.is_file() and path.parent != Path("/dev/fd") else path


@contextmanager
def _replacing(target: Path) -> Iterator[TextIO]:
    old = target.stat() if target.exists() else None
    if old:
        os.close(os.open(target, os.O_WRONLY))  # A rename would pay no heed to a file's being read-only.
    draft = target.with_name(f".station-{secrets.token_hex(6)}.tmp")
    try:
        try:
            file = _open(draft, "x")
        except PermissionError:  # The folder takes no new file, so the old one can only be written over.
            with tempfile.TemporaryDirectory() as elsewhere:
                with _open(Path(elsewhere, "draft"), "x") as file:
                    yield file
                shutil.copyfile(file.name, target)
            return
        with file:
            if old:
                _inherit(draft, old)
            yield file
            file.flush()
            os.fsync(file.fileno())
        try:
            draft.replace(target)
        except OSError as problem:
            if problem.errno not in (errno.EBUSY, errno.EPERM):
                raise
            shutil.copyfile(draft, target)  # It is mounted into a container, or is another's in a shared folder.
    finally:
        with suppress(OSError):
            draft.unlink()


def _inherit(draft: Path, old: os.stat_result) -> None:
    """Give it the old file's permissions, group and owner, as far as this user and this disk allow."""
    with suppress(OSError):
        draft.chmod(stat.S_IMODE(old.st_mode))
    if hasattr(os, "chown"):
        with suppress(OSError):
            os.chown(draft, -1, old.st_gid)
            os.chown(draft, old.st_uid, -1)
