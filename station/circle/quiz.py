"""The quiz in Inner Circle. Lifting a pawn is its draw, so the question is about the dots that will show."""

import random
from collections import Counter
from collections.abc import Sequence

from station.circle.odds import printed_dots
from station.circle.state import CirclePosition
from station.core.protocol import Move
from station.core.quiz import QuizQuestion, QuizRules
from station.words import counted, listing


def dots_question(position: CirclePosition, move: str, rng: random.Random) -> QuizQuestion | None:
    """The space counts as any whose dots do not show. A good memory, or the printed sheet, could tell more."""
    if Move(move).verb != "lift" or (space := Move(move).args[0]) in position.showing:
        return None
    unseen = Counter(printed_dots(position)) - Counter(position.showing.values())
    counts = list(unseen)
    if len(counts) < 2:
        return None
    events = {f"exactly {counted(n, 'dot')}": {n} for n in counts}
    events |= {f"at least {n} dots": set(counts[at:]) for at, n in enumerate(counts[1:-1], start=1)}
    events |= {f"at most {n} dots": set(counts[: at + 1]) for at, n in enumerate(counts[1:-1], start=1)}
    words, wanted = rng.choice(list(events.items()))

    def came_true(later: Sequence[CirclePosition]) -> bool | None:
        return later[0].sheet(later[0].possible[0]).dots[space] in wanted if later else None

    shares = listing(f"{spaces} with {counted(dots, 'dot')}" for dots, spaces in unseen.items())
    clue = f"Treat it as any of the {unseen.total()} hidden spaces: {shares}."
    ways = sum(unseen[dots] for dots in wanted)
    return QuizQuestion(f"the pawn on {space} hides {words}", clue, ways, unseen.total(), came_true)


def _progress(position: CirclePosition) -> int:
    """A turn has two halves, and the dots show in between."""
    return 2 * position.turns + (position.phase == "move")


QUIZ = QuizRules(dots_question, _progress, "It asks when a person lifts a pawn whose dots are hidden.")
