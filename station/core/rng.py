"""The one random generator, SplitMix64: small enough to write again in the compiled kernels.

A game has one seed. Each chance draw and each bot decision gets a generator of its own, made from that
seed and its number. So undo cannot reroll, and what the bots do never disturbs what chance does.
"""

import random
from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import Any, TypeVar

T = TypeVar("T")

MASK = 2**64 - 1
STRIDE = 0x9E3779B97F4A7C15
GAMES, CHANCE, BOTS, HIDDEN = 1, 2, 3, 4  # The separate streams.


def mix(z: int) -> int:
    """Scramble 64 bits, so that neighbouring inputs give unrelated outputs."""
    z = (z ^ (z >> 30)) * 0xBF58476D1CE4E5B9 & MASK
    z = (z ^ (z >> 27)) * 0x94D049BB133111EB & MASK
    return z ^ (z >> 31)


@lru_cache(maxsize=64, typed=True)
def stream(seed: int, which: int) -> int:
    """The key of one of a seed's streams."""
    return mix((mix(seed & MASK) + which * STRIDE) & MASK)


class Rng(random.Random):
    """A `random.Random` whose whole state is one 64-bit counter."""

    def __init__(self, seed: int = 0) -> None:
        self._counter, self.gauss_next = seed & MASK, None

    def seed(self, a: Any = 0, version: int = 2) -> None:
        self._counter = a & MASK

    def getstate(self) -> tuple[int]:
        return (self._counter,)

    def setstate(self, state: tuple[Any, ...]) -> None:
        (self._counter,) = state

    def next64(self) -> int:
        self._counter = (self._counter + STRIDE) & MASK
        return mix(self._counter)

    def random(self) -> float:
        return (self.next64() >> 11) / 2**53

    def getrandbits(self, k: int, /) -> int:
        if 0 < k <= 64:
            return self.next64() >> (64 - k)
        bits = 0
        for _ in range(-(-k // 64)):
            bits = bits << 64 | self.next64()
        return bits >> (-k % 64)


def below(rng: random.Random, n: int) -> int:
    """A whole number from 0 to n - 1. Each has a chance within 1 / 2**32 of 1 / n."""
    return rng.getrandbits(32) * n >> 32


def pick(rng: random.Random, choices: Sequence[T]) -> T:
    """One of the choices, each as likely as the next."""
    return choices[below(rng, len(choices))]


def pick_weighted(rng: random.Random, weights: Mapping[T, int]) -> T:
    """One key, as if the weights were counts of tickets in a hat."""
    ticket = below(rng, sum(weights.values()))
    for choice, weight in weights.items():
        if ticket < weight:
            return choice
        ticket -= weight
    raise ValueError("There is nothing to pick from.")


def game_seed(seed: int, index: int) -> int:
    """The seed of game number `index` in a simulation."""
    return Rng(stream(seed, GAMES) + index * STRIDE).next64()


def chance_rng(seed: int, draw: int) -> Rng:
    """The generator for a game's chance step number `draw`. It is asked for one number."""
    return Rng(stream(seed, CHANCE) + draw * STRIDE)


def bot_rng(seed: int, step: int) -> Rng:
    """The generator for the decision after `step` moves. It may be asked for 2**32 numbers."""
    return Rng(stream(seed, BOTS) + (step << 32) * STRIDE)


def hidden_rng(seed: int) -> Rng:
    """The generator that guesses what a view hides, when a game is played on from it."""
    return Rng(stream(seed, HIDDEN))
