"""`station.core.scoring` for compiled code: a bot offers each legal move with its score, in order."""

from station.kernel.dice import below, roll
from station.kernel.jit import Record, inline


@inline
def clear(scratchpad: Record) -> None:
    scratchpad.offered, scratchpad.ties, scratchpad.top = 0, 0, -(1 << 62)


@inline
def offer(scratchpad: Record, move: int, score: int) -> None:
    offered, top = scratchpad.offered, scratchpad.top
    ties = (
        scratchpad.ties & (score - top - 1) >> 63
    )  # 0 after a new top score. An `if` here would often be guessed wrong.
    scratchpad.moves[offered], scratchpad.scores[offered], scratchpad.best[ties] = move, score, move
    scratchpad.offered, scratchpad.ties, scratchpad.top = offered + 1, ties + (score >= top), max(top, score)


@inline
def best(game: Record, scratchpad: Record) -> int:
    return scratchpad.best[below(roll(game), scratchpad.ties)]
