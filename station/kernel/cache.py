"""Compiling each game's kernel once, in one process, and finding it again on disk.

Numba's own cache does not notice a change in a called function. So each kernel has a folder named by a hash
of all its sources, and processes whose sources differ never share one.
"""

from __future__ import annotations

import hashlib
import os
import platform
import subprocess
import sys
import threading
import time
from concurrent.futures import CancelledError
from contextlib import suppress
from functools import cache
from importlib import import_module
from pathlib import Path
from typing import Any

from station.variant import Variant
from station.variant_file import GAMES, load

PACKAGE = Path(__file__).resolve().parent.parent
SOURCES = ("kernel/*.py", "rng.py", "search.py", "{game}/bots.py", "{game}/kernel/*.py")

_kernels: dict[str, Any] = {}  # Those that this process has loaded, by game.
_compilers: dict[Path, subprocess.Popen[bytes] | None] = {}  # By folder. None if none could be started.
_loading, _starting = threading.Lock(), threading.Lock()


def kernel_ready(variant: Variant | str) -> bool:
    """Whether this game can be simulated without waiting for another process to compile it. It answers at once."""
    game = _game_of(variant)
    return is_loaded(game) or _is_compiled(folder := cache_folder(game)) or _has_given_up(folder)


def start_compiling(variant: Variant | str) -> None:
    """Have another process compile this game's kernel, unless it is ready or on its way. It returns at once."""
    from filelock import FileLock, Timeout

    game = _game_of(variant)
    folder = cache_folder(game)
    with _starting:
        if kernel_ready(game) or folder in _compilers:
            return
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


def load_kernel(game: str, halt: threading.Event | None = None) -> Any:
    """A game's compiled `play_games`, once it is ready. If no cache can be written, it is compiled right here."""
    while not kernel_ready(game):
        if halt is not None and halt.is_set():
            raise CancelledError
        start_compiling(game)
        time.sleep(0.1)
    with _loading:
        if game not in _kernels:
            kernel = _import(game)
            folder = cache_folder(game)
            _kernels[game] = _build(game, kernel, folder if _is_compiled(folder) else None)
    return _kernels[game]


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
        kernel = _import(game)
        if cache_folder(game) == folder:  # Otherwise a source has just changed, and the folder is not for it.
            _build(game, kernel, folder)
            (folder / "ready").touch()
            return True
    raise OSError("its sources changed meanwhile")


def cache_folder(game: str) -> Path:
    digest = hashlib.sha256(f"{PACKAGE} {_tools()} {os.environ.get('NUMBA_CPU_NAME') or _processor()}".encode())
    for pattern in SOURCES:
        for path in sorted(PACKAGE.glob(pattern.format(game=game))):
            digest.update(path.read_bytes())
    home = os.environ.get("STATION_CACHE") or Path.home() / ".cache" / "station-lab"
    return Path(home).resolve() / f"{game}-{digest.hexdigest()[:16]}"


def _game_of(variant: Variant | str) -> str:
    return variant if isinstance(variant, str) and variant in GAMES else load(variant).game


def _is_compiled(folder: Path) -> bool:
    return os.path.exists(folder / "ready")


def _has_given_up(folder: Path) -> bool:
    compiler = _compilers.get(folder)
    return folder in _compilers and (compiler is None or compiler.poll() is not None)


def _import(game: str) -> Any:
    return import_module(f"station.{game}.kernel.entry").play_games


def _build(game: str, kernel: Any, folder: Path | None) -> Any:
    """The kernel with its machine code, which is read from the folder, or else compiled and written there."""
    import numba
    import numpy as np

    from station.kernel.calling import arguments

    config: Any = numba.config
    if folder is not None:
        usual, config.CACHE_DIR = config.CACHE_DIR, str(folder)
        try:
            kernel.enable_caching()
        finally:
            config.CACHE_DIR = usual
    for variant in import_module(f"station.{game}.kernel.packing").examples():
        kernel(*arguments(variant.start(), (), 0, 0, None, np.empty((1, 0), np.uint32)))  # It plays no games.
    return kernel


@cache
def _tools() -> str:
    from importlib.metadata import version

    return f"{sys.version} {platform.machine()} {version('numba')} {version('numpy')}"


@cache
def _processor() -> str:
    with suppress(OSError), open("/proc/cpuinfo", encoding="utf-8") as file:
        return next((line for line in file if line.startswith(("flags", "Features"))), "")
    return platform.processor()
