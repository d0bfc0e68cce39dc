"""Work that runs beside the server without holding it up."""

import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress

import psutil


def give_way(pid: int) -> None:
    """Put a process a little below this one in priority."""
    with suppress(psutil.Error):
        lower = getattr(psutil, "BELOW_NORMAL_PRIORITY_CLASS", None) or psutil.Process().nice() + 5
        psutil.Process(pid).nice(lower)


@contextmanager
def warming_up() -> Iterator[None]:
    """Compile the simulator in the background while a server runs, so that no page has to wait for it."""
    quiet = subprocess.DEVNULL
    command = [sys.executable, "-m", "station.analysis.warm"]
    with subprocess.Popen(command, stdin=quiet, stdout=quiet, stderr=quiet) as compiler:
        give_way(compiler.pid)
        try:
            yield
        finally:
            compiler.terminate()
