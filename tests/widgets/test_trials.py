"""The one runner behind every button that asks for trials."""

import asyncio
import random
from collections import Counter

import pytest

from widgets import BagSampler, Histogram
from widgets.frame.panel import Panel
from widgets.views.trials import runner as trials


@pytest.fixture(autouse=True)
def no_pauses(monkeypatch):
    monkeypatch.setattr(trials, "FRAME_SECONDS", 0)


def counting():
    done, shown = [], []
    return trials.TrialRunner(Panel(), done.extend, lambda: shown.append(len(done))), done, shown


@pytest.mark.parametrize(("asked", "frames"), [(0, [0]), (1, [1]), (19, [19]), (100, [6, 12, 25, 50, 100])])
def test_a_long_run_is_seen_to_settle(asked, frames, monkeypatch):
    monkeypatch.setattr(trials, "REDRAW_SECONDS", 1e9)
    runner, _, shown = counting()
    runner.ask(asked)
    assert shown == frames


def test_presses_add_up_and_a_cancelled_run_stops(monkeypatch):
    monkeypatch.setattr(trials, "CHUNK_SECONDS", -1)  # One trial at a time.
    runner, done, shown = counting()

    async def press():
        runner.ask(30)
        await asyncio.sleep(0)
        assert 0 < len(done) < 30
        runner.ask(5)
        await asyncio.gather(*asyncio.all_tasks() - {asyncio.current_task()}, return_exceptions=True)
        runner.ask(1000)
        runner.cancel()
        await asyncio.sleep(0)

    asyncio.run(press())
    assert len(done) == shown[-1] == 35


@pytest.mark.parametrize("chunk", [-1, 1e9])
def test_a_seed_gives_the_same_trials_however_they_are_cut_up(chunk, monkeypatch):
    monkeypatch.setattr(trials, "CHUNK_SECONDS", chunk)
    histogram, rng = Histogram(lambda rng: rng.randrange(6), "Face", seed=7), random.Random(7)
    histogram.run(1)
    histogram.run(40)
    assert histogram.tallies["Face"] == Counter(rng.randrange(6) for _ in range(41))
    pressed, called = BagSampler(seed=7), BagSampler(seed=7)
    pressed._runner.ask(41)
    called.run(41)
    assert pressed._drawn == called._drawn and pressed.trials == 41
