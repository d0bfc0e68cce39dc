"""The quiz in Inner Circle. Lifting a pawn is its draw, so the question is about the dots that will show."""

import random
from collections.abc import Sequence

from station.circle.odds import printed_dots, turns_by_dots
from station.circle.state import CirclePosition
from station.core.protocol import Move
from station.core.quiz import QuizQuestion, QuizRules
from station.words import counted, listing


def dots_question(position: CirclePosition, move: str, rng: random.Random) -> QuizQuestion | None:
    """It is chosen from the printed sheet alone, so being asked it is no clue. The answer may be 0% or 100%."""
    if Move(move).verb != "lift" or (space := Move(move).args[0]) in position.seen:
        return None
    printed = printed_dots(position)
    counts = list(printed)
    if len(counts) < 2:
        return None
    events = {f"exactly {counted(n, 'dot')}": {n} for n in counts}
    events |= {f"at least {n} dots": set(counts[at:]) for at, n in enumerate(counts[1:-1], start=1)}
    events |= {f"at most {n} dots": set(counts[: at + 1]) for at, n in enumerate(counts[1:-1], start=1)}
    words, wanted = rng.choice(list(events.items()))
    ways = sum(len(turns) for dots, turns in turns_by_dots(position, space).items() if dots in wanted)

    def came_true(later: Sequence[CirclePosition]) -> bool | None:
        return later[0].showing.get(space) in wanted if later else None

    shares = listing(f"{spaces} with {counted(dots, 'dot')}" for dots, spaces in printed.items())
    clue = f"Of this sheet's {sum(printed.values())} spaces there are {shares}."
    return QuizQuestion(f"the pawn on {space} hides {words}", clue, ways, len(position.possible), came_true)


def _progress(position: CirclePosition) -> int:
    """A turn has two halves, and the dots show in between."""
    return 2 * position.turns + (position.phase == "move")


QUIZ = QuizRules(dots_question, _progress, "It asks when a person lifts a pawn from dots that have not shown yet.")
