"""Where no thread will start, one thread gives the same answers, and lets the page have its turns."""

import asyncio
import threading

import pytest

import station
from station.analysis.runners import Runner, ThreadRunner, runner
from station.core.bots import ask, find_bot


def lose_threads(monkeypatch):
    def refuse(self):
        raise RuntimeError("can't start new thread")

    monkeypatch.setattr(threading.Thread, "start", refuse)


def test_the_runner_suits_the_python(monkeypatch):
    assert type(runner()) is ThreadRunner
    lose_threads(monkeypatch)
    assert type(runner()) is Runner


@pytest.mark.parametrize(("engine", "games"), [("readable", 6), ("compiled", 3_000)])
def test_the_results_are_the_same_without_threads(monkeypatch, engine, games):
    def answers():
        async def streamed():
            return [results async for results in station.stream("classic", **settings)][-1]

        settings = {"bots": "loner", "games": games, "seed": 1, "engine": engine}
        return station.simulate("classic", **settings).to_csv(), asyncio.run(streamed()).to_csv()

    usual = answers()
    lose_threads(monkeypatch)
    assert answers() == usual == usual[::-1]


def test_a_bot_thinks_without_threads(monkeypatch):
    lose_threads(monkeypatch)
    state = station.scenario("circle-moving").state
    bot = find_bot(state.variant, "greedy")
    assert asyncio.run(runner().think(bot, state, 1)) == ask(bot, state, 1)


def test_a_click_gets_through_in_the_middle_of_a_game_and_can_stop_it(monkeypatch):
    lose_threads(monkeypatch)
    monkeypatch.setattr("station.analysis.batches.SLICE_SECONDS", 0)
    moves = []

    def bot(view, rng):
        moves.append(view.turns)
        return view.legal_moves()[0]

    async def page():
        async def run():
            async for _ in station.stream("inner-circle", bots=bot, games=1, seed=1):
                pytest.fail("The game was played to its end.")

        task = asyncio.create_task(run())
        while not moves:
            await asyncio.sleep(0)
        task.cancel()
        await asyncio.wait([task])
        return task.cancelled()

    assert asyncio.run(page()) and len(moves) == 1
