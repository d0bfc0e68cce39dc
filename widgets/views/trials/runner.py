"""Runs the trials that a panel's buttons ask for, while the page stays alive and its picture is seen to settle."""

import asyncio
import time
from collections.abc import Callable, Iterable, Iterator

from station.analysis.runners import PAUSE_SECONDS
from widgets.frame.host import host
from widgets.frame.panel import Panel

FRAMES, FRAME_SECONDS = 5, 0.08  # Each frame shows twice as many of the trials as the one before.
CHUNK_SECONDS, REDRAW_SECONDS = 0.025, 0.5


class TrialRunner:
    """`run(turns)` runs one trial for each turn, and `show()` draws them. Timing never changes a result.

    A turn is the number of trials still owed. Unless it is `paced`, the runner does not pause after each picture.
    """

    def __init__(
        self, panel: Panel, run: Callable[[Iterable[int]], object], show: Callable[[], object], *, paced: bool = True
    ) -> None:
        self._panel, self._run, self._show, self._paced = panel, run, show, paced
        self.owed = 0

    def ask(self, trials: int) -> None:
        self.owed += trials
        self._panel.start("trials", self._work)

    def cancel(self) -> None:
        self.owed = 0
        self._panel.stop("trials")

    async def _work(self) -> None:
        asked = self.owed
        for frames_left in reversed(range(FRAMES if asked >= 20 else 1)):
            leaving, redraw = asked - (asked >> frames_left), time.monotonic() + REDRAW_SECONDS
            self._run(self._turns(leaving))
            while self.owed > leaving and host().is_open():
                if time.monotonic() > redraw:
                    self._show()
                    redraw = time.monotonic() + REDRAW_SECONDS
                await asyncio.sleep(PAUSE_SECONDS)
                self._run(self._turns(leaving))
            self._show()
            if not self.owed:
                return
            await asyncio.sleep(FRAME_SECONDS if self._paced else PAUSE_SECONDS)

    def _turns(self, leaving: int) -> Iterator[int]:
        pause = time.monotonic() + CHUNK_SECONDS
        while self.owed > leaving:
            yield self.owed
            self.owed -= 1
            if time.monotonic() > pause:
                return
