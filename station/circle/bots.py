"""The built-in bots. Each is given a view and a random generator, and returns a move."""

import random

from station.bots import Bot
from station.protocol import Move, View
from station.rng import pick


def random_bot(view: View, rng: random.Random) -> Move:
    return pick(rng, view.legal_moves())


BOTS: dict[str, Bot] = {"random": random_bot}
