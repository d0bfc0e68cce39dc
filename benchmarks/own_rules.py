"""What own rules cost in speed, natively and as WebAssembly, and how well the bots play by them.

    python -m benchmarks.own_rules [OLDER_CHECKOUT]

A speed is steps a second on one core, the best of several rounds that take turns. The WebAssembly runs in
Chromium. With an older checkout of this project, the plain games are timed there too.
"""

import json
import subprocess
import sys
import time
from base64 import b64encode
from functools import cache, partial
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
from station.kernel.wasm import MEMORY, STACK_POINTER, STACK_TOP, TABLE, WasmKernel
from tests.browser.helpers import chromium

ROUNDS = 9
GAMES_IN_A_ROUND = {"escape": 20_000, "circle": 5_000}
# Runs a module on the given memory. The first run is to let the browser optimise it.
TIMED = f"""async ({{code, name, pages, writes, address}}) => {{
  const bytes = (text) => Uint8Array.from(atob(text), (each) => each.charCodeAt(0));
  const module = ((window.modules ??= {{}})[name] ??= await WebAssembly.compile(bytes(code)));
  const memory = new WebAssembly.Memory({{initial: pages}});
  const stack = new WebAssembly.Global({{value: "i32", mutable: true}}, {STACK_TOP});
  const table = new WebAssembly.Table({{element: "anyfunc", initial: 0}});
  const env = {{"{MEMORY}": memory, "{STACK_POINTER}": stack, "{TABLE}": table}};
  const play = (await WebAssembly.instantiate(module, {{env}})).exports[name];
  for (const [at, text] of writes) new Uint8Array(memory.buffer).set(bytes(text), at);
  play(address);
  const began = performance.now();
  play(address);
  return (performance.now() - began) / 1000;
}}"""


class Timer:
    """Stands in for a module's instance: it has a page make the call, and keeps only the time."""

    def __init__(self, page, game):
        self.page, self.call = page, {"code": code_of(game), "writes": []}

    def exports(self, name):
        def play(address):
            self.seconds = self.page.evaluate(TIMED, self.call | {"name": name, "address": address})

        return play

    def reserve(self, pages):
        self.call["pages"] = pages

    def write(self, address, source):
        if any(source):
            self.call["writes"].append([address, b64encode(source).decode()])

    def read(self, address, target):
        pass


@cache
def code_of(game):
    return b64encode(wasm_kernel(game)).decode()


def steps_a_second(page, preset, bot, engine):
    variant = station.load(preset)
    table = np.zeros((MOST_COLUMNS, GAMES_IN_A_ROUND[variant.game]), np.uint32)
    call = arguments(variant.start(), seat_bots(variant, bot), 1, 0, None, table)
    if engine == "wasm":
        WasmKernel(timer := Timer(page, variant.game))(*call)
    kernel, began = load_kernel(variant.game), time.perf_counter()
    kernel(*call)  # The WebAssembly has played these same games.
    seconds = timer.seconds if engine == "wasm" else time.perf_counter() - began
    return int(table[variant.players + 1].sum()) / seconds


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
    with chromium() as browser:
        page = browser.new_page()
        for line in sys.stdin:
            print(steps_a_second(page, *json.loads(line)), flush=True)


def examples(game):
    usual = station.load(GAMES[game].preset).rules_in_force()
    return [name for name in station.presets(game) if station.load(name).rules_in_force() != usual]


def speed_rows(game, ours, older):
    plain, bots = GAMES[game].preset, ("random", GAMES[game].skilled_bot)
    columns = [(bot, engine) for engine in ("native", "wasm") for bot in bots]
    trials = {(name, *each): (ours, name, *each) for name in [plain, *examples(game)] for each in columns}
    if older:
        trials |= {("older", *each): (older, plain, *each) for each in columns}
    if game == "escape":
        trials |= {("survivor", bot, engine): (ours, plain, "survivor", engine) for bot, engine in columns}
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
    with chromium() as browser:
        ours = partial(steps_a_second, browser.new_page())
        for game in GAMES:
            print(as_text(list(speed_rows(game, ours, older))), end="\n\n")
            print(as_text(list(strength_rows(game))), end="\n\n")
    if older:
        older.process.communicate()
