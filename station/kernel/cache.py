"""Compiling each game's kernel once, in one process, and finding it again on disk.

Numba's own cache does not notice a change in a called function. So each kernel has a folder named by a hash
of all its sources, and processes whose sources differ never share one. The folder holds one file of machine code,
which starts with a checksum. A file that fails it counts as missing, and so is compiled again.
In a browser nothing is compiled or kept: the kernels come with the site.
"""

import hashlib
import os
import platform
import subprocess
import sys
import threading
import time
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any, SupportsBytes

from station.core import halting
from station.core.loading import load
from station.core.registry import GAMES, kernel_of
from station.core.variant import Variant
from station.formats.writing import write_bytes
from station.kernel.optional import has_numba, in_browser, wasm_file
from station.kernel.wasm import PyodideInstance, WasmKernel

PACKAGE = Path(__file__).resolve().parent.parent
SOURCES = ("kernel/*.py", "core/rng.py", "core/search.py")
GAME_SOURCES = ("bots.py", "trouble.py", "kernel/*.py")
CODE = "machine-code"

_kernels: dict[str, Any] = {}  # Those that this process has loaded, by game.
_compilers: dict[Path, subprocess.Popen[bytes] | None] = {}  # By folder. None if none could be started.
_loading, _starting = threading.Lock(), threading.Lock()


def kernel_ready(variant: Variant | str) -> bool:
    """Whether this game can be simulated without waiting for another process to compile it. It answers at once."""
    game = _game_of(variant)
    if is_loaded(game) or in_browser() or not has_numba() or GAMES[game].kernel is None:
        return True
    return _is_compiled(folder := cache_folder(game)) or _has_given_up(folder)


def start_compiling(variant: Variant | str) -> None:
    """Have another process compile this game's kernel, unless it is ready or on its way. It returns at once."""
    game = _game_of(variant)
    with _starting:
        if kernel_ready(game) or (folder := cache_folder(game)) in _compilers:
            return
        from filelock import FileLock, Timeout

        try:
            folder.mkdir(parents=True, exist_ok=True)
            with FileLock(folder / "lock", timeout=0):
                command = [sys.executable, "-m", "station.analysis.warm", game]
                settings, quiet = os.environ | {"STATION_CACHE": str(folder.parent)}, subprocess.DEVNULL
                _compilers[folder] = subprocess.Popen(
                    command, cwd=PACKAGE.parent, env=settings, stdin=quiet, stdout=quiet, stderr=quiet
                )
        except Timeout:
            pass  # Another process is compiling it.
        except OSError:
            _compilers[folder] = None


def is_loaded(game: str) -> bool:
    return game in _kernels


def load_kernel(game: str) -> Any:
    """A game's compiled `play_games`, once it is ready. If no cache can be written, it is compiled right here."""
    while not kernel_ready(game):
        halting.check()
        start_compiling(game)
        time.sleep(0.1)
    with _loading:
        if game not in _kernels:
            _kernels[game] = _load_wasm(game) if in_browser() else _load_native(game)
    return _kernels[game]


def _load_wasm(game: str) -> WasmKernel:
    return WasmKernel(PyodideInstance(wasm_file(game).read_bytes()))


def _load_native(game: str) -> Any:
    kernel = kernel_of(game).play_games()
    kept = read_code(folder := cache_folder(game))
    _build(game, kernel, kept)
    if kept and kernel.stats.cache_misses:  # It was made for another processor. Make room for our own.
        with suppress(OSError):
            (folder / CODE).unlink()
    return kernel


def compile_to_disk(game: str) -> bool:
    """Compile a kernel in this process, unless another does so first. Returns whether there was work to do."""
    from filelock import FileLock

    folder = cache_folder(game)
    if _is_compiled(folder):
        return False
    folder.mkdir(parents=True, exist_ok=True)
    with FileLock(folder / "lock"):
        if _is_compiled(folder):
            return False
        (folder / CODE).unlink(missing_ok=True)
        kernel = kernel_of(game).play_games()
        if cache_folder(game) == folder:  # Otherwise a source has just changed, and the folder is not for it.
            write_code(folder, bytes(_build(game, kernel, None)))
            return True
    raise OSError("its sources changed meanwhile")


def cache_folder(game: str) -> Path:
    digest = hashlib.sha256(f"{PACKAGE} {_tools()} {os.environ.get('NUMBA_CPU_NAME') or _processor()}".encode())
    for top, patterns in ((PACKAGE, SOURCES), (kernel_of(game).folder, GAME_SOURCES)):
        for path in sorted(path for pattern in patterns for path in top.glob(pattern)):
            digest.update(path.read_bytes())
    return cache_home() / f"{game}-{digest.hexdigest()[:16]}"


def cache_home() -> Path:
    return Path(os.environ.get("STATION_CACHE") or Path.home() / ".cache" / "station-lab").resolve()


def _game_of(variant: Variant | str) -> str:
    return variant if isinstance(variant, str) and variant in GAMES else load(variant).game


def _is_compiled(folder: Path) -> bool:
    return read_code(folder) is not None


def read_code(folder: Path, name: str = CODE) -> bytes | None:
    """The machine code in this folder, if it is whole and was made for this folder's sources."""
    with suppress(OSError):
        data = (folder / name).read_bytes()
        checksum, code = data[:32], data[32:]
        if checksum == _checksum(folder, code):
            return code
    return None


def write_code(folder: Path, code: bytes, name: str = CODE) -> None:
    write_bytes(folder / name, _checksum(folder, code) + code)


def _checksum(folder: Path, code: bytes) -> bytes:
    return hashlib.sha256(folder.name.encode() + code).digest()


def _has_given_up(folder: Path) -> bool:
    compiler = _compilers.get(folder)
    return folder in _compilers and (compiler is None or compiler.poll() is not None)


def _build(game: str, kernel: Any, kept: bytes | None) -> SupportsBytes:
    """Give the kernel its machine code, compiling whatever was not kept, and return that code."""
    import numpy as np

    from station.kernel.calling import arguments
    from station.kernel.machine_code import code_of

    code = code_of(kernel, kept)
    for variant in kernel_of(game).packing().examples():
        kernel(*arguments(variant.start(), (), 0, 0, None, np.empty((1, 0), np.uint32)))  # It plays no games.
    return code


@cache
def _tools() -> str:
    from importlib.metadata import version

    return f"{sys.version} {platform.machine()} {version('numba')} {version('llvmlite')} {version('numpy')}"


@cache
def _processor() -> str:
    with suppress(OSError), open("/proc/cpuinfo", encoding="utf-8") as file:
        return next((line for line in file if line.startswith(("flags", "Features"))), "")
    return platform.processor()
