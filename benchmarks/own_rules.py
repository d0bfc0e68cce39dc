"""What own rules cost in speed, natively and as WebAssembly, and how well the bots play by them.

    python -m benchmarks.own_rules [OLDER_CHECKOUT]

A speed is steps a second of one core's processor time, the best of several rounds that take turns. The WebAssembly
runs in Wasmtime. With an older checkout of this project, the plain games are timed there too.
"""

import json
import subprocess
import sys
import time
from pathlib import Path

import numpy as np

import station
from station.core.bots import seat_bots
from station.core.registry import GAMES
from station.formats.tables import as_text
from station.kernel.cache import load_kernel
from station.kernel.calling import arguments
from station.kernel.playouts import MOST_COLUMNS
from station.kernel.to_wasm import wasm_kernel
from station.kernel.wasm import WasmKernel
from tests.kernel.wasmtime_instance import WasmtimeInstance

ROUNDS = 9
GAMES_IN_A_ROUND = {"escape": 20_000, "circle": 5_000}
KERNELS = {}


def steps_a_second(preset, bot, engine):
    variant = station.load(preset)
    if (key := (variant.game, engine)) not in KERNELS:
        wasm = engine == "wasm"
        KERNELS[key] = WasmKernel(WasmtimeInstance(wasm_kernel(variant.game))) if wasm else load_kernel(variant.game)
    table = np.zeros((MOST_COLUMNS, GAMES_IN_A_ROUND[variant.game]), np.uint32)
    call = arguments(variant.start(), seat_bots(variant, bot), 1, 0, None, table)
    began = time.thread_time()
    KERNELS[key](*call)
    return int(table[variant.players + 1].sum()) / (time.thread_time() - began)


class Older:
    """This same file, run on another checkout's code, and asked for one speed at a time."""

    def __init__(self, folder):
        code = f"import runpy; runpy.run_path({str(Path(__file__).resolve())!r})['answer']()"
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
        self.process = subprocess.Popen([sys.executable, "-c", code], cwd=folder, text=True, **pipes)

    def __call__(self, *case):
        print(json.dumps(case), file=self.process.stdin, flush=True)
        return float(self.process.stdout.readline())


def answer():
    for line in sys.stdin:
        print(steps_a_second(*json.loads(line)), flush=True)


def examples(game):
    usual = station.load(GAMES[game].preset).rules_in_force()
    return [name for name in station.presets(game) if station.load(name).rules_in_force() != usual]


def speed_rows(game, older):
    plain, bots = GAMES[game].preset, ("random", GAMES[game].skilled_bot)
    columns = [(bot, engine) for engine in ("native", "wasm") for bot in bots]
    trials = {(name, *each): (steps_a_second, name, *each) for name in [plain, *examples(game)] for each in columns}
    if older:
        trials |= {("older", *each): (older, plain, *each) for each in columns}
    if game == "escape":
        trials |= {("survivor", bot, engine): (steps_a_second, plain, "survivor", engine) for bot, engine in columns}
    rounds = [{key: run(*case) for key, (run, *case) in trials.items()} for _ in range(ROUNDS)]
    best = {key: max(each[key] for each in rounds) for key in trials}

    def row(title, name, over, goal):
        return title, *(f"{best[name, *each] / best[over, *each]:.2f}" for each in columns), goal

    yield "", *(f"{bot}, {engine}" for bot, engine in columns), "goal"
    yield f"{plain}, million steps a second", *(f"{best[plain, *each] / 1e6:.1f}" for each in columns), ""
    if older:
        yield row("over the older checkout", plain, "older", "0.9")
    for name in examples(game):
        yield row(f"{name}, over {plain}", name, plain, "0.25" if name == "circle-hunt" else "0.5")
    if game == "escape":
        yield row("survivor, over that bot", "survivor", plain, "0.25 of loner")


def strength_rows(game):
    """In Inner Circle one player wins, so there the bot has the last seat among random ones."""
    bots = [bot for bot in GAMES[game].bots if bot != "search"]
    yield "wins", *bots
    for name in [GAMES[game].preset, *examples(game)]:
        last = station.load(name).players - 1
        seats = {bot: ["random"] * last + [bot] if game == "circle" else bot for bot in bots}
        runs = [station.simulate(name, bots=seats[bot], games=20_000, seed=1, progress=False) for bot in bots]
        yield name, *(results.rate(seat=last if game == "circle" else None).brief for results in runs)


if __name__ == "__main__":
    older = Older(sys.argv[1]) if sys.argv[1:] else None
    for game in GAMES:
        print(as_text(list(speed_rows(game, older))), as_text(list(strength_rows(game))), sep="\n\n", end="\n\n")
