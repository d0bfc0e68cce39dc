"""`station.core.scoring` for compiled code: a bot offers each legal move with its score, in order."""

from station.kernel.dice import below, roll
from station.kernel.jit import Record, inline


@inline
def clear(desk: Record) -> None:
    desk.offered, desk.ties, desk.top = 0, 0, -(1 << 62)


@inline
def offer(desk: Record, move: int, score: int) -> None:
    offered, top = desk.offered, desk.top
    ties = desk.ties & (score - top - 1) >> 63  # 0 after a new top score. An `if` here would often be guessed wrong.
    desk.moves[offered], desk.scores[offered], desk.best[ties] = move, score, move
    desk.offered, desk.ties, desk.top = offered + 1, ties + (score >= top), max(top, score)


@inline
def best(game: Record, desk: Record) -> int:
    return desk.best[below(roll(game), desk.ties)]
