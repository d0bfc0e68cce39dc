"""Playing on from a state on the readable engine, exactly as a Game with the same seed would."""

from collections.abc import Iterator, Sequence

from station.core import halting
from station.core.bots import Bot, ask
from station.core.protocol import State
from station.core.rng import chance_rng, pick_weighted


def play_on(state: State, bots: Sequence[Bot], seed: int) -> Iterator[State]:
    """This state, and each one after it to the end of the game."""
    yield state
    while state.outcome is None:
        halting.check()
        if (seat := state.to_move) is None:
            move = pick_weighted(chance_rng(seed, state.draws), state.weights())
        else:
            move = ask(bots[seat], state, seed)
        state = state.play(move)
        yield state
