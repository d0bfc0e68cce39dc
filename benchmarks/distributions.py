"""Exact answers beside icepool's, in processor time: the best of several rounds that alternate.

python -m benchmarks.distributions

icepool keeps what it works out, and Station Lab keeps nothing. So each round is a new process, which imports both and
then times one line twice: a question that is new, and the same question again.
"""

import gc
import subprocess
import sys
import time

import icepool

import station
from station.formats.tables import as_text

ROUNDS = 9
SUITS = dict.fromkeys(["club", "diamond", "heart", "spade"], 13)
RANKS = dict.fromkeys(range(1, 14), 4)
LOADED = {1: 1, 2: 1, 3: 1, 4: 1, 5: 1, 6: 3}

CASES = {
    "the sum of 50 dice": (
        lambda: sum([station.Distribution(range(1, 7))] * 50),
        lambda: 50 @ icepool.d6,
    ),
    "the sum of 50 loaded dice": (
        lambda: sum([station.Distribution(LOADED)] * 50),
        lambda: 50 @ icepool.Die(LOADED),
    ),
    "the suits of five cards": (
        lambda: station.draws(SUITS, 5, ordered=False),
        lambda: icepool.Deck(SUITS).deal(5).expand(),
    ),
    "the ranks of five cards": (
        lambda: station.draws(RANKS, 5, ordered=False),
        lambda: icepool.Deck(RANKS).deal(5).expand(),
    ),
    "the number of hearts in five cards": (
        lambda: station.draws(SUITS, 5, count="heart"),
        lambda: icepool.Deck({1: 13, 0: 39}).deal(5).sum(),
    ),
    "the total of five cards' ranks": (
        lambda: station.draws(RANKS, 5, ordered=False).map(sum),
        lambda: icepool.Deck(RANKS).deal(5).sum(),
    ),
}


def seconds(line):
    gc.collect()
    start = time.process_time()
    line()
    return time.process_time() - start


def in_a_new_process(case, side):
    command = [sys.executable, "-m", "benchmarks.distributions", case, str(side)]
    return [float(word) for word in subprocess.check_output(command, text=True).split()]


def row(case):
    ours, theirs = (line() for line in CASES[case])
    assert dict(ours) == dict(zip(theirs.outcomes(), theirs.probabilities(), strict=True)), case
    rounds = [in_a_new_process(case, 0) + in_a_new_process(case, 1) for _ in range(ROUNDS)]
    new, again, their_new, their_again = (min(times) * 1000 for times in zip(*rounds, strict=True))
    figures = (new, their_new, new / their_new, again, their_again, again / their_again)
    return (case, len(ours), *(f"{figure:.3g}" for figure in figures))


if __name__ == "__main__":
    if sys.argv[1:]:
        line = CASES[sys.argv[1]][int(sys.argv[2])]
        print(seconds(line), seconds(line))
    else:
        head = (
            f"icepool {icepool.__version__}",
            "values",
            "new, ms",
            "icepool",
            "ratio",
            "again, ms",
            "icepool",
            "ratio",
        )
        print(as_text([head, *map(row, CASES)]))
