"""Sets of files, as folders and as archives. The same files always give the same bytes."""

import io
import lzma
import zipfile
from pathlib import Path
from typing import Any

from station.site.tools import cached

Files = dict[str, bytes]  # By their paths, with forward slashes.


def read_folder(folder: Path, prefix: str = "") -> Files:
    """Python's caches are left unread: files come and go there whenever another process imports a module."""
    names = (path.relative_to(folder) for path in sorted(folder.rglob("*")) if path.is_file())
    return {prefix + name.as_posix(): (folder / name).read_bytes() for name in names if "__pycache__" not in name.parts}


def write_folder(folder: Path, files: Files) -> None:
    for name, data in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(data)


def zipped(files: Files, compression: int = zipfile.ZIP_STORED) -> bytes:
    with zipfile.ZipFile(data := io.BytesIO(), "w") as archive:
        for name in sorted(files):
            archive.writestr(zipfile.ZipInfo(name), files[name], compression)
    return data.getvalue()


def xz(data: bytes, in_words: bool = False) -> bytes:
    """This is slow, and most files are the same from one build to the next. Memory is in words, of four bytes.

    A checksum would add a fifth to the time to unpack. A damaged file already fails to unpack without one.
    """
    layout = {"lc": 0, "lp": 2, "pb": 2} if in_words else {"pb": 0}
    options: dict[str, Any] = {"check": lzma.CHECK_NONE, "filters": [{"id": lzma.FILTER_LZMA2, **layout}]}

    def make(folder: Path) -> None:
        (folder / "xz").write_bytes(lzma.compress(data, **options))

    return (cached("xz", str(options).encode() + data, make) / "xz").read_bytes()
