"""`station.core.rng` once more, for compiled code. The two give the same numbers."""

from numpy import int64, uint64

from station.core import rng
from station.kernel.jit import Record, inline

STRIDE = uint64(rng.STRIDE)


@inline
def mix(z: uint64) -> uint64:
    z = (z ^ (z >> uint64(30))) * uint64(0xBF58476D1CE4E5B9)
    z = (z ^ (z >> uint64(27))) * uint64(0x94D049BB133111EB)
    return z ^ (z >> uint64(31))


@inline
def stream(seed: uint64, which: int) -> uint64:
    return mix(mix(seed) + uint64(which) * STRIDE)


@inline
def number(key: uint64, index: int) -> uint64:
    """The number at this place in a stream."""
    return mix(key + uint64(index + 1) * STRIDE)


@inline
def below(luck: uint64, n: int) -> int:
    """A whole number from 0 to n - 1, from one random number."""
    return int64((luck >> uint64(32)) * uint64(n) >> uint64(32))  # type: ignore[return-value]


@inline
def reseed(game: Record, seed: uint64) -> None:
    game.chance_key = stream(seed, rng.CHANCE)
    game.bot_key = stream(seed, rng.BOTS)


@inline
def begin_decision(game: Record) -> None:
    game.rolls = game.steps << 32


@inline
def roll(game: Record) -> uint64:
    """The deciding bot's next random number."""
    game.rolls += 1
    return number(game.bot_key, game.rolls - 1)
