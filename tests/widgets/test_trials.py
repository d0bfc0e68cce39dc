"""The one view behind every button that asks for trials."""

import asyncio
import random
from collections import Counter

import ipywidgets as ipw
import pytest

from widgets import BagSampler, Histogram
from widgets.views.trials import trial_view as trials


@pytest.fixture(autouse=True)
def no_pauses(monkeypatch):
    monkeypatch.setattr(trials, "FRAME_SECONDS", 0)


class Counting(trials.TrialView):
    def __init__(self):
        super().__init__()
        self._body, self.done, self.shown = ipw.VBox(), [], []

    def _trial(self):
        self.done.append(self._rng.random())

    def _work_out(self):
        self._start_trials()

    def _show(self):
        self.shown.append(len(self.done))


@pytest.mark.parametrize(("asked", "frames"), [(0, [0]), (1, [1]), (19, [19]), (100, [6, 12, 25, 50, 100])])
def test_a_long_run_is_seen_to_settle(asked, frames, monkeypatch):
    monkeypatch.setattr(trials, "REDRAW_SECONDS", 1e9)
    view = Counting()
    view._press(asked)
    assert view.shown == frames


def test_presses_add_up_and_a_cancelled_run_stops(monkeypatch):
    monkeypatch.setattr(trials, "CHUNK_SECONDS", -1)  # One trial at a time.
    view = Counting()

    async def press():
        view._press(30)
        await asyncio.sleep(0)
        assert 0 < len(view.done) < 30
        view._press(5)
        await asyncio.gather(*asyncio.all_tasks() - {asyncio.current_task()}, return_exceptions=True)
        view._press(1000)
        view.reset()
        await asyncio.sleep(0)

    asyncio.run(press())
    assert len(view.done) == view.shown[-1] == 35


@pytest.mark.parametrize("chunk", [-1, 1e9])
def test_a_seed_gives_the_same_trials_however_they_are_cut_up(chunk, monkeypatch):
    monkeypatch.setattr(trials, "CHUNK_SECONDS", chunk)
    histogram, rng = Histogram(lambda rng: rng.randrange(6), "Face", seed=7), random.Random(7)
    histogram.run(1)
    histogram.run(40)
    assert histogram.tallies["Face"] == Counter(rng.randrange(6) for _ in range(41))
    pressed, called = BagSampler(seed=7), BagSampler(seed=7)
    pressed._press(41)
    called.run(41)
    assert pressed._drawn == called._drawn and pressed.trials == 41
