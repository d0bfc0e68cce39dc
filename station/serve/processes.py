"""Work that runs beside the server without holding it up."""

import os
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import psutil

from station.core.registry import GAMES
from station.kernel.cache import kernel_ready

NICENESS = 19  # The lowest: thirty kernels together must still weigh less than the server or the teacher's browser.


def give_way(pid: int) -> None:
    """Put a process last in line for the processors."""
    with suppress(psutil.Error):
        lower = getattr(psutil, "BELOW_NORMAL_PRIORITY_CLASS", None) or NICENESS
        psutil.Process(pid).nice(lower)
    # Linux shares the processors among sessions first, and each kernel has a session of its own.
    if sys.platform == "linux":
        with suppress(OSError):
            if os.getsid(pid) == pid:
                Path(f"/proc/{pid}/autogroup").write_text(str(NICENESS))


@contextmanager
def warming_up() -> Iterator[None]:
    """Compile the simulator in the background while a server runs, so that no page has to wait for it."""
    if all(map(kernel_ready, GAMES)):
        yield
        return
    quiet = subprocess.DEVNULL
    command = [sys.executable, "-P", "-m", "station.analysis.warm"]
    with subprocess.Popen(command, stdin=quiet, stdout=quiet, stderr=quiet) as compiler:
        give_way(compiler.pid)
        try:
            yield
        finally:
            compiler.terminate()
