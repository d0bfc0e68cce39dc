"""What the built-in bots of both games share. They score in whole numbers, so the kernels can agree exactly."""

import random
from collections.abc import Mapping

from station.core.protocol import Move, View
from station.core.rng import pick


def random_bot(view: View, rng: random.Random) -> Move:
    """Plays by chance: every move that the rules allow is as likely as the next."""
    return pick(rng, view.legal_moves())


def best(rng: random.Random, scores: Mapping[Move, int]) -> Move:
    """The move with the highest score. Chance breaks a tie."""
    top = max(scores.values())
    return pick(rng, [move for move, score in scores.items() if score == top])
