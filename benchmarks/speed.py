"""How fast the kernels play: against a C program, with heuristic bots, on two cores, and for ten times the games.

    python -m benchmarks.speed [C_RUNNER]
    python -m benchmarks.speed --readable    # Only the readable engine's random games, in a few seconds.

C_RUNNER is a program that plays either game at random, called as `C_RUNNER escape sim PLAYERS GAMES SEED`, and
that prints JSON with "games_per_s". Each figure is the best of several rounds, and the rounds take turns.
"""

import json
import subprocess
import sys
import time

import station
from station.analysis.workers import usable_cores
from station.formats.tables import as_text

ROUNDS = 5
CASES = {"classic": (100_000, ["loner", "helper", "saboteur"]), "inner-circle": (30_000, ["greedy"])}
READABLE_GAMES = {"classic": 200, "inner-circle": 50}


def speed(variant, bots, games, workers=1, engine="auto"):
    """Games and steps a second, through the public `simulate`."""
    began = time.perf_counter()
    results = station.simulate(variant, bots=bots, games=games, seed=1, workers=workers, engine=engine, progress=False)
    seconds = time.perf_counter() - began
    return games / seconds, games * results.mean("steps").value / seconds


def speed_of_c(runner, variant, games):
    printed = subprocess.check_output([runner, variant.game, "sim", str(variant.players), str(games), "1"])
    return json.loads(printed)["games_per_s"], 0


def rows(preset, runner):
    variant, (games, bots) = station.load(preset), CASES[preset]
    trials = {bot: lambda bot=bot: speed(variant, bot, games) for bot in ["random", *bots]}
    trials["two"] = lambda: speed(variant, "random", 3 * games, workers=2)
    trials["tenth"] = lambda: speed(variant, "random", 3 * games // 10)
    trials["whole"] = lambda: speed(variant, "random", 3 * games)
    if runner:
        trials["C"] = lambda: speed_of_c(runner, variant, games)
    speed(variant, "random", 1000)
    rounds = [{name: trial() for name, trial in trials.items()} for _ in range(ROUNDS)]
    best = {name: max(each[name] for each in rounds) for name in trials}

    def row(what, name, ratio, goal):
        return preset, what, f"{best[name][0]:,.0f}", f"{ratio:.2f}", goal

    if runner:
        yield row("C, random", "C", 1, "")
        yield row("random, over C", "random", best["random"][0] / best["C"][0], "at least 0.33, aim 0.6")
    else:
        yield preset, "random; no C_RUNNER was given", f"{best['random'][0]:,.0f}", "", ""
    for bot in bots:
        yield row(f"{bot}, steps a second over random's", bot, best[bot][1] / best["random"][1], "at least 0.25")
    yield row("two cores, over one", "two", best["two"][0] / best["whole"][0], "at least 1.7")
    yield row("time for ten times the games", "whole", 10 * best["tenth"][0] / best["whole"][0], "at most 11")


def readable_row(preset):
    best = max(speed(preset, "random", READABLE_GAMES[preset], engine="readable")[0] for _ in range(ROUNDS))
    return preset, "random, on the readable engine", f"{best:,.0f}", "", ""


if __name__ == "__main__":
    runner = sys.argv[1] if sys.argv[1:] else None
    print(f"{usable_cores()} usable cores")
    table = [("", "", "games a second", "ratio", "goal"), *map(readable_row, CASES)]
    if runner != "--readable":
        table += [row for name in CASES for row in rows(name, runner)]
    print(as_text(table))
