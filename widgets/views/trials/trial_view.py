"""The one view that runs trials. It has the buttons, the count, the cap, the seed and Start again."""

import asyncio
import random
import time
from collections.abc import Sequence
from functools import partial

import ipywidgets as ipw

from station.analysis.runners import PAUSE_SECONDS
from station.chance.exact_numbers import check_whole
from widgets.frame.host import host
from widgets.frame.panel import Panel, row

MOST_TRIALS = 200_000
FRAMES, FRAME_SECONDS = 5, 0.08  # Each frame of a press shows twice as many of its trials as the one before.
CHUNK_SECONDS, REDRAW_SECONDS = 0.025, 0.5


class TrialView(Panel):
    """`trials` is how many have been run. A picture of them says how to run one, to forget them all, and to draw them.

    Those are `_trial`, `_work_out` and `_show`. The page stays alive during a press, and timing never changes a result.
    """

    _body: ipw.VBox  # The picture. It is hidden while it cannot be worked out.
    _paced = True  # Whether to pause on each frame.

    def __init__(self, *sheets: str) -> None:
        super().__init__(*sheets)
        self.trials = self._owed = 0
        self._rng, self._cut_short = random.Random(), False

    def run(self, trials: int = 1) -> None:
        """Run more trials, with no animation."""
        self._ask_for(check_whole(trials, "The number of trials", 0, MOST_TRIALS))
        while self._owed:
            self._run_chunk(0)
        self._show_trials()

    def reset(self) -> None:
        """Forget every trial."""
        self._update(fresh=True)

    def _trial(self) -> None:
        """Run and record one trial."""
        raise NotImplementedError

    def _step(self) -> bool:
        """Run a trial, or the next part of one that is too long to run at once. True if that finishes it."""
        self._trial()
        return True

    def _work_out(self) -> None:
        """Get ready for a first trial. It begins with `_start_trials`."""
        raise NotImplementedError

    def _show(self) -> None:
        raise NotImplementedError

    def _update(self, fresh: bool = False) -> None:
        if fresh:
            self._work_out()
        self._show()

    @property
    def _most(self) -> int:
        return MOST_TRIALS

    def _why_stopped(self) -> str:
        return f"That is {self._most:,}, as many as this view keeps. Press Start again for a new run."

    def _buttons(self, counts: Sequence[int] = (1, 100, 10_000), *, primary: bool = True) -> ipw.HBox:
        runs = [self.button(f"Run {n:,}", partial(self._press, n), primary=primary, repeatable=True) for n in counts]
        return row(*runs, self.button("Start again", self.reset))

    def _start_trials(self, seed: int | None = None) -> None:
        """Stop, and count from 0 again. Without a `seed` the random numbers carry on."""
        self.stop("trials")
        self.trials = self._owed = 0
        self._cut_short = False
        if seed is not None:
            self._rng.seed(seed)

    def _press(self, trials: int) -> None:
        self._ask_for(trials)
        self.start("trials", self._run_in_frames)

    def _ask_for(self, trials: int) -> None:
        if self._body.layout.display == "none":
            self._update(fresh=True)
        room = self._most - self.trials - self._owed
        self._owed += min(trials, room)
        self._cut_short = trials > room

    async def _run_in_frames(self) -> None:
        asked = self._owed
        for frames_left in reversed(range(FRAMES if asked >= 20 else 1)):
            leaving, redraw = asked - (asked >> frames_left), time.monotonic() + REDRAW_SECONDS
            self._run_chunk(leaving)
            while self._owed > leaving and host().is_open():
                if time.monotonic() > redraw:
                    self._show_trials()
                    redraw = time.monotonic() + REDRAW_SECONDS
                await asyncio.sleep(PAUSE_SECONDS)
                self._run_chunk(leaving)
            self._show_trials()
            if not self._owed:
                return
            await asyncio.sleep(FRAME_SECONDS if self._paced else PAUSE_SECONDS)

    def _run_chunk(self, leaving: int) -> None:
        """Run trials until only so many are owed, or until the page needs a turn."""
        pause = time.monotonic() + CHUNK_SECONDS
        try:
            while self._owed > leaving:
                if self._step():
                    self.trials += 1
                    self._owed -= 1
                if time.monotonic() > pause:
                    return
        except BaseException:  # Show the trials that worked, and do not leave the rest for the next press.
            self._owed = 0
            self._update()
            raise

    def _show_trials(self) -> None:
        self._update()
        if self._cut_short and not self._owed:
            self.notice.say(self._why_stopped(), "warn")
