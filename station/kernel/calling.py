"""Handing a batch of games to a kernel."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from station.core import halting
from station.core.bots import Bot, built_in
from station.core.protocol import Move, Position, View
from station.core.registry import kernel_of
from station.core.search import Search
from station.kernel.records import DESK, GUIDE, HALT, NO_MOVE


class Call(NamedTuple):
    """What a kernel's `play_games` takes."""

    variants: np.ndarray
    games: np.ndarray  # The start, and room for a game and a playout.
    desks: np.ndarray  # The first gets the heat map, the firings and the trace. The second is for playouts.
    seed: np.uint64
    first: int
    guess: bool  # Whether the start is a view, so that each game guesses what it hides.
    opening: int
    table: np.ndarray  # Gets a column for each game.
    halts: np.ndarray = np.zeros(1, HALT)  # Watched for a request to stop.


def arguments(
    start: Position, bots: Sequence[Bot], seed: int, first: int, first_move: Move | None, table: np.ndarray
) -> Call:
    variant = start.variant
    packing = kernel_of(variant.game).packing()
    games = np.zeros(3, packing.game_type(variant))
    game = games[0]
    packing.pack_position(start, game)
    game["steps"], game["draws"], game["turns"] = len(start.history), start.draws, start.turns
    game["rules"] = len(variant.rules_in_force())
    policies = list(built_in(variant).values())
    for seat, bot in enumerate(bots):
        game["policy"][seat] = GUIDE if isinstance(bot, Search) else policies.index(bot)
        game["budget"][seat] = bot.budget if isinstance(bot, Search) else 0
    opening = NO_MOVE if first_move is None else packing.pack_move(variant, first_move)
    desks, guess = np.zeros(2, DESK), isinstance(start, View)
    halts = np.frombuffer(halting.current.get().flag, HALT)
    return Call(packing.pack_variant(variant), games, desks, np.uint64(seed), first, guess, opening, table, halts)
