"""The quiz in Inner Circle. Lifting a pawn is its draw, so the question is about the dots, or else the die."""

import random
from collections.abc import Collection, Sequence
from dataclasses import replace

from station.circle.odds import printed_dots, rolls_to_safety, turns_by_dots
from station.circle.sheet import TURNS
from station.circle.state import CirclePosition
from station.core.protocol import Move
from station.core.quiz import QuizQuestion, QuizRules
from station.words import how_many, listing

REMEMBER = "This space's dots showed earlier in the game. If you remember them, you can be sure: say 0 or 100."


def question(position: CirclePosition, move: str, rng: random.Random) -> QuizQuestion | None:
    return die_question(position, rng) if position.variant.rules.die else dots_question(position, move, rng)


def die_question(position: CirclePosition, rng: random.Random) -> QuizQuestion | None:
    """About what the roll will let the lifted pawn do, if that is in doubt, and otherwise about the number."""
    if position.phase != "roll":
        return None
    pawn, die = position.lifted, position.variant.rules.die
    rolls = range(1, die + 1)
    events = {
        f"the roll lets the pawn on {pawn} reach a spot": rolls_to_safety(position, pawn),
        f"the roll lets the pawn on {pawn} move": [roll for roll in rolls if position.targets(pawn, roll)],
    }
    in_doubt = [(event, lucky) for event, lucky in events.items() if 0 < len(lucky) < die]
    event, wanted = rng.choice(in_doubt or [(f"the die shows at least {n}", list(rolls[n - 1 :])) for n in rolls[1:]])

    def came_true(later: Sequence[CirclePosition]) -> bool | None:
        return later[0].rolled in wanted if later else None

    return QuizQuestion(event, f"The die shows 1 to {die}, each as likely as the next.", len(wanted), die, came_true)


def dots_question(position: CirclePosition, move: str, rng: random.Random) -> QuizQuestion | None:
    """The chance is given all that has shown, so dots that have been seen are certain.

    Nothing is asked about dots that are certain only to someone who has studied the printed sheet.
    """
    if Move(move).verb != "lift" or (space := Move(move).args[0]) in position.showing:
        return None
    turns = {dots: len(fitting) for dots, fitting in turns_by_dots(position, space).items()}
    if space in position.seen:  # Any of the sheet's numbers may be asked about, or the question would be a hint.
        counts, turns, clue = list(printed_dots(position)), dict.fromkeys(turns, 1), REMEMBER
    else:
        shares = listing(f"{how_many(dots, 'dot')} in {ways} of them" for dots, ways in turns.items())
        counts = list(turns)
        clue = f"The sheet could be turned {len(position.possible)} ways. This space has {shares}."
    if len(counts) < 2:
        return None
    events = {f"exactly {how_many(n, 'dot')}": {n} for n in counts}
    events |= {f"at least {n} dots": set(counts[at:]) for at, n in enumerate(counts[1:-1], start=1)}
    events |= {f"at most {n} dots": set(counts[: at + 1]) for at, n in enumerate(counts[1:-1], start=1)}
    words, wanted = rng.choice(list(events.items()))

    def came_true(later: Sequence[CirclePosition]) -> bool | None:
        return later[0].sheet(later[0].possible[0]).dots[space] in wanted if later else None

    ways = sum(turns.get(dots, 0) for dots in wanted)
    return QuizQuestion(f"the pawn on {space} hides {words}", clue, ways, sum(turns.values()), came_true)


def _progress(position: CirclePosition) -> int:
    """A turn has two halves, and the dots or the die show in between."""
    return 2 * position.turns + (1 if position.phase == "move" else 0)


def _name(position: CirclePosition, turn: int) -> str:
    return f"level {position.level + 1} turn {turn}"


def _ruled_out(position: CirclePosition) -> list[str]:
    return [_name(position, turn) for turn in TURNS if position.possible and turn not in position.possible]


def _recall(view: CirclePosition, ruled_out: Collection[str]) -> CirclePosition:
    left = tuple(turn for turn in view.possible if _name(view, turn) not in ruled_out)
    return replace(view, possible=left) if left else view  # None is left if the sheet was turned again by hand.


ABOUT = (
    "It asks when a person lifts a pawn whose dots showed earlier, or could be one of several numbers. "
    "With a die, it asks before each roll."
)
QUIZ = QuizRules(question, _progress, ABOUT, _ruled_out, _recall)
