"""Lesson 13, Is it fair?: two dice, a grid, and expected counts."""

from collections.abc import Sequence
from fractions import Fraction
from itertools import combinations
from typing import Any

from station.chance.independent import binomial
from station.core.bags import draws
from station.course import Exercise, LessonPlan, Prediction, Question, Slip
from station.course.dice_race import BLUE, DIFFERENCES, FACES, PINK, RaceRules, difference
from station.course.lessons.missions import MEND_THE_RACE
from station.course.lessons.shared import Box, closing, opening
from station.course.pooled import Pooled, one_of
from station.course.questions import Numbers
from station.errors import StationError
from station.words import listing, percent

STEPS = 11  # To the finish.
ROLLS = 90  # For the expected counts.
SQUARES = len(FACES) ** 2


def _chance_to_move(results: Sequence[int], faces: int = 6) -> Fraction:
    return draws(range(1, faces + 1), 2, replacement=True).chance(lambda roll: difference(roll) in results)


def moves_to_expect(chance: Fraction) -> Question:
    """How many of the rolls should move a side, as a box to fill in."""
    return Box(
        kind="number",
        answer=chance * ROLLS,
        slips=[
            Slip(Fraction(ROLLS, 2), "That would be a fair game. Use this side's own chance."),
            Slip(chance * SQUARES, f"That is for {SQUARES} rolls. There are {ROLLS}."),
            Slip((1 - chance) * ROLLS, "That is for the other side."),
        ],
        hint=f"Find {chance} of {ROLLS}. Divide by the bottom number, then multiply by the top.",
        working=f"{ROLLS} ÷ {chance.denominator} × {chance.numerator}",
    )


def one_difference(numbers: Numbers) -> Question:
    faces = numbers.between(4, 6)
    gap = numbers.between(1, faces - 1)
    chance = _chance_to_move([gap], faces)
    return Question(
        text=f"Two fair spinners each show the numbers 1 to {faces}. You spin both. "
        f"What is the chance of a difference of {gap}?",
        answer=chance,
        ideas=["outcomes"],
        slips=[
            Slip(Fraction(1, faces), "The differences are not equally likely. Count squares.", "equally_likely"),
            Slip(chance / 2, "Either spinner can show the bigger number. Count both ways round.", "one_order"),
        ],
        hint=f"Draw a grid, {faces} by {faces}. Write the difference in each square.",
        working=f"{chance * faces**2} of the {faces**2} squares have a difference of {gap}.",
    )


def two_totals(numbers: Numbers) -> Question:
    low = numbers.between(2, 8)
    high = numbers.between(low + 1, 12)
    hits = [(one, two) for one in FACES for two in FACES if one + two in (low, high)]
    return Question(
        text=f"You roll two dice and add them. You move on a total of {low} or {high}. What is your chance to move?",
        answer=Fraction(len(hits), SQUARES),
        ideas=["outcomes"],
        slips=[
            Slip(Fraction(2, 11), "There are 11 totals, but some come more often. Count squares.", "equally_likely"),
            Slip(
                Fraction(sum(one <= two for one, two in hits), SQUARES),
                "A 1 then a 2 is one square. A 2 then a 1 is another. Count both ways round.",
                "one_order",
            ),
        ],
        hint="Draw the grid for two dice. Write the total in each square.",
        working=f"{len(hits)} of the {SQUARES} squares have a total of {low} or {high}.",
    )


def expected_moves(numbers: Numbers) -> Question:
    top, bottom = numbers.among((1, 3), (2, 3), (1, 4), (3, 4), (2, 5), (3, 5), (1, 6), (5, 6))
    rolls, chance = bottom * numbers.among(6, 8, 10, 12, 15, 20, 30), Fraction(top, bottom)
    return Question(
        text=f"Your chance to move is {chance} on each roll. How many moves do you expect in {rolls} rolls?",
        answer=chance * rolls,
        kind="number",
        ideas=["expected"],
        slips=[
            Slip(Fraction(rolls, 2), "Moving and not moving are not equally likely here.", "equally_likely"),
            Slip((1 - chance) * rolls, "That is how often you expect not to move.", "complement"),
            Slip(chance, "That is the chance for one roll. How many moves is it in all?", "chance_for_number"),
        ],
        hint=f"Find {chance} of {rolls}.",
        working=f"Work out {rolls} ÷ {bottom} × {top}.",
    )


def squares_to_give(numbers: Numbers) -> Question:
    half = numbers.among(8, 10, 12, 15, 18)
    spare = numbers.between(2, 6)
    return Question(
        text=f"In a grid, Blue moves on {half + spare} squares and Pink on {half - spare}. "
        "How many squares must Blue give to Pink, to make it fair?",
        answer=Fraction(spare),
        kind="number",
        ideas=["share"],
        slips=[
            Slip(Fraction(2 * spare), "Then Pink would be ahead. What Blue loses, Pink gains.", "whole_gap"),
            Slip(Fraction(half), "Each side should end with that many. How many must change hands?", "one_part"),
        ],
        hint="How many squares are there in all? Each side needs half.",
        working=f"Each side needs {half} of the {2 * half} squares, and Blue has {half + spare}.",
    )


def _fair_shares(faces: int) -> int:
    shares = (share for size in range(1, faces) for share in combinations(range(faces), size))
    return sum(_chance_to_move(share, faces) == Fraction(1, 2) for share in shares)


_SHARES = [[0, 1, 2], [3, 4, 5], [0], [1, 5]]
EXERCISES = (
    Exercise("chance_to_move", _chance_to_move, [(share,) for share in _SHARES]),
    Exercise(
        "moves_expected",
        lambda results, rolls: _chance_to_move(results) * rolls,
        list(zip(_SHARES, (90, 36, 60, 10), strict=True)),
    ),
    Exercise("fair_shares", _fair_shares, [(faces,) for faces in (2, 4, 5, 6)]),
)


def rules_for(blue: Any) -> RaceRules:
    """The race in which Blue moves on these three differences, if that gives Blue the better chance."""
    listed = list(blue) if isinstance(blue, list | tuple | set | range) else []
    rules = RaceRules(tuple(each for each in DIFFERENCES if each in listed), STEPS)
    if not len(rules.blue) == len(listed) == 3:
        raise StationError("Give Blue three of the differences from 0 to 5, as in blue = [0, 1, 2].")
    if rules.chance_to_move(BLUE) <= rules.chance_to_move(PINK):
        raise StationError("This lesson needs a race that favours Blue. Give Blue differences that come more often.")
    return rules


def plan_for(blue: Any) -> LessonPlan:
    """The lesson for the three differences on which Blue moves."""
    rules = rules_for(blue)
    moves = rules.chance_to_move(BLUE)
    wins = binomial(rules.longest, moves).chance(lambda count: count >= STEPS)
    ours, theirs = moves * SQUARES, (1 - moves) * SQUARES
    blues, pinks = (listing(rules.results(side), "or") for side in (BLUE, PINK))
    return LessonPlan(
        number=13,
        title="Is it fair?",
        topic="Two dice and fair games",
        ages="11+",
        standards="CCSS 7.SP.C.6, C.8; GCSE P2, P7",
        goals=(
            "Use a grid to count the ways that two dice can fall.",
            "Work out how many times to expect something.",
            "Decide whether a game is fair, and mend one that is not.",
        ),
        timing=(
            *opening(predict=3, try_it=5, simulate=4),
            (5, "Count with a grid"),
            (3, "What to expect"),
            (4, "A longer race"),
            *closing(explain=7, practise=6, mission=6),
        ),
        cut=("Simulate", "A longer race", "Explain"),
        extension="Add the two dice, and look for a fair race on their totals (10 minutes). "
        "The totals 5 to 8 have 20 squares. The even totals against the odd ones is one fair race.",
        misconceptions=(
            "As many results means as good a chance: each side has three differences, so the race looks fair.",
            "Counting a 2 then a 5, and a 5 then a 2, as one outcome.",
            "Thinking that an expected count must come up exactly.",
        ),
        discussion=(
            "Pink can win a race. Would that show that the race is fair?",
            "Why does a difference of 1 come so much more often than a difference of 5?",
            "If you had to be Pink, would you want a short race or a long one?",
        ),
        story="Blue and Pink have a race. Roll two dice, and take the smaller number from the bigger. That is the "
        f"difference.\nBlue moves a step on {blues}. Pink moves a step on {pinks}. "
        f"The first to take {STEPS} steps wins.",
        by_hand=f"Draw two tracks of {STEPS} steps. Race a classmate, then swap sides and race again. Who won?",
        count="Draw a 6 by 6 grid, with one die down the side and one along the top. Write the difference in each "
        f"square, and shade Pink's. How many moves should each side expect in {ROLLS} rolls? "
        "Then share out the differences so that the race is fair.",
        counted=lambda: (
            f"Blue has {ours} of the {SQUARES} squares, and Pink has {theirs}. In {ROLLS} rolls Blue expects "
            f"{moves * ROLLS} moves, and Pink {(1 - moves) * ROLLS}. The differences 0 to 5 have "
            f"{', '.join(str(_chance_to_move([each]) * SQUARES) for each in DIFFERENCES)} squares. One fair race is "
            f"1 or 2 against the rest, with {_chance_to_move([1, 2]) * SQUARES} squares each."
        ),
        explain="Sam says: “Blue has three numbers, and Pink has three. So the race is fair.” What did Sam miss?",
        rubric=(
            f"Says that some differences happen in more ways, and compares {ours} squares with {theirs}.",
            "Says that Blue's numbers come more often, or points to the races, without counting the ways.",
            "Agrees with Sam, or gives no reason.",
        ),
        predict=lambda: [
            Prediction(
                name="which-side",
                text="Each side has three numbers. Who has the better chance?",
                choices={"blue": "Blue", "pink": "Pink", "fair": "Neither: it is fair"},
                truth="blue",
                why=f"Two dice can fall in {SQUARES} ways. Blue moves on {ours} of them, and Pink on {theirs}.",
            ),
            Prediction(
                name="blue-wins",
                text=f"The first to take {STEPS} steps wins. What is the chance that Blue wins?",
                truth=wins,
                why=f"Blue moves more often. After {rules.longest} rolls, Blue leads {percent(wins)} of the time.",
                edges=(45, 55, 70, 85),
            ),
        ],
        pool=lambda: [
            Pooled("race", "Moves", moves, one_of(BLUE), "Blue moves"),
            Pooled("race", "Wins", wins, one_of(BLUE), "Blue wins the race"),
            Pooled("runs", "Blue moves on the first roll", moves),
            Pooled("runs", f"Blue leads after {rules.longest} rolls", wins),
        ],
        practice=(one_difference, two_totals, expected_moves, squares_to_give),
        mission=MEND_THE_RACE,
        exercises=EXERCISES,
        setup={"blue": list(rules.blue)},
        remake=plan_for,
    )
