"""Handing a batch of games to a kernel."""

from __future__ import annotations

from collections.abc import Sequence
from importlib import import_module
from typing import NamedTuple

import numpy as np

from station import halting
from station.bots import Bot, built_in
from station.kernel.cache import load_kernel
from station.kernel.records import DESK, GUIDE, HALT, NO_MOVE
from station.protocol import Move, Position, View
from station.search import Search

MOST_COLUMNS = 16
MOST_PLAYOUTS = 250  # In one call. Python notices Ctrl+C only between calls.


class Call(NamedTuple):
    """What a kernel's `play_games` takes."""

    variants: np.ndarray
    games: np.ndarray  # The start, and room for a game and a playout.
    desks: np.ndarray  # The first gets the heat map and the trace. The second is for playouts.
    seed: np.uint64
    first: int
    guess: bool  # Whether the start is a view, so that each game guesses what it hides.
    opening: int
    table: np.ndarray  # Gets a column for each game.
    halts: np.ndarray


def arguments(
    start: Position, bots: Sequence[Bot], seed: int, first: int, first_move: Move | None, table: np.ndarray
) -> Call:
    variant = start.variant
    packing = import_module(f"station.{variant.game}.kernel.packing")
    games = np.zeros(3, packing.game_type(variant))
    game = games[0]
    packing.pack_position(start, game)
    game["steps"], game["draws"], game["turns"] = len(start.history), start.draws, start.turns
    policies = list(built_in(variant).values())
    for seat, bot in enumerate(bots):
        game["policy"][seat] = GUIDE if isinstance(bot, Search) else policies.index(bot)
        game["budget"][seat] = bot.budget if isinstance(bot, Search) else 0
    opening = NO_MOVE if first_move is None else packing.pack_move(variant, first_move)
    desks, guess = np.zeros(2, DESK), isinstance(start, View)
    halts = np.frombuffer(halting.current.get().flag, HALT)
    return Call(packing.pack_variant(variant), games, desks, np.uint64(seed), first, guess, opening, table, halts)


def playout_points(view: View, guide: Bot, move: Move, playouts: int, seed: int) -> int:
    """The sum of the payoffs of `search`'s playouts after this move."""
    points = 0
    for first in range(0, playouts, MOST_PLAYOUTS):
        table = np.empty((MOST_COLUMNS, min(MOST_PLAYOUTS, playouts - first)), np.uint32)
        call = arguments(view, [guide] * view.variant.players, seed, first, move, table)
        call.games[0]["is_playout"] = True
        load_kernel(view.variant.game)(*call)
        halting.check()
        points += int(table[view.seat].sum())
    return points
