"""A view with buttons that run trials."""

from __future__ import annotations

import random
from collections.abc import Iterable, Sequence
from functools import partial
from typing import Any

import ipywidgets as ipw
import traitlets

from station.chance.exact_numbers import check_whole
from widgets.frame.panel import row
from widgets.views.chance_view import ChanceView
from widgets.views.trials.runner import TrialRunner

MOST_TRIALS = 200_000


class TrialView(ChanceView):
    """A view with buttons that run trials. `trials` is how many have been run."""

    trials = traitlets.Int(0)

    def __init__(self, variant: Any, revealed: bool, seed: int | None) -> None:
        super().__init__(variant, revealed)
        self._rng = random.Random(seed)
        self._runner, self._spent = TrialRunner(self, self._add, self._show_trials), False

    def run(self, trials: int = 1) -> None:
        """Run more trials, with no animation."""
        turns = range(check_whole(trials, "The number of trials", 0, MOST_TRIALS))
        self._recover()
        self._add(turns)
        self._show_trials()

    def reset(self) -> None:
        """Forget every trial."""
        self._update(fresh=True)

    def _trial(self) -> bool:
        """Run and record one trial, or return False if none can be run."""
        raise NotImplementedError

    def _work_out(self) -> None:
        self._runner.cancel()
        self.trials = 0

    def _recover(self) -> None:
        if self._body.layout.display == "none":
            self._update(fresh=True)

    def _add(self, turns: Iterable[int]) -> None:
        trials, self._spent = self.trials, False
        for _ in turns:
            if trials == MOST_TRIALS or not self._trial():
                self._runner.owed, self._spent = 0, True
                break
            trials += 1
        self.trials = trials

    def _show_trials(self) -> None:
        self._update()
        if self._spent:
            self.notice.say(self._why_stopped(), "warn")

    def _why_stopped(self) -> str:
        return f"That is {MOST_TRIALS:,}, as many as this view keeps. Press Start again for a new run."

    def _buttons(self, verb: str, counts: Sequence[int] = (1, 100, 10_000)) -> ipw.HBox:
        def press(count: int) -> None:
            self._recover()
            self._runner.ask(count)

        buttons = [self.button(f"{verb} {n:,}", partial(press, n), primary=True, repeatable=True) for n in counts]
        return row(*buttons, self.button("Start again", self.reset))
