"""Lesson 7, Three pawns: how you learned something matters."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from itertools import permutations

from station.chance.distribution import Distribution
from station.circle.pawn_puzzle import PawnPuzzle
from station.circle.sheet import TURNS
from station.course import Exercise, LessonPlan, Prediction, Question, Slip
from station.course.lessons.shared import closing, opening
from station.course.pooled import Pooled, one_of
from station.course.questions import Numbers


def counted(puzzle: PawnPuzzle) -> str:
    turns = [next(turn for turn in TURNS if puzzle.mover(turn) == pawn) for pawn in puzzle.pawns]
    blind, teacher = (
        ", ".join(str(puzzle.shows_stuck(puzzle.theirs[0], turn, knows=knows)) for turn in turns)
        for knows in (False, True)
    )
    return f"For the mover on the left (yours), middle or right: {blind} if blind, and {teacher} for the teacher."


def _pawns(numbers: Numbers) -> tuple[int, int, str]:
    pawns = numbers.between(5, 10)
    lifted = numbers.between(2, pawns - 3)
    return pawns, lifted, f"Exactly one of {pawns} pawns can move, and each is as likely as the next. You own one."


def blind_lifts(numbers: Numbers) -> Question:
    pawns, lifted, text = _pawns(numbers)
    return Question(
        text=f"{text} A friend who knows nothing lifts {lifted} of the others at random. All of those are stuck. "
        "What is the chance that yours can move?",
        answer=Fraction(1, pawns - lifted),
        ideas=["conditional"],
        slips=[
            Slip(
                Fraction(1, pawns),
                "That was the chance before. Your friend could have hit the mover, and did not.",
                "ignored_given",
            ),
            Slip(
                Fraction(1, 2), "“Mine or not mine” are two cases, but they are not equally likely.", "equally_likely"
            ),
        ],
        hint="Blind lifts treat all the pawns that are left alike. How many are left?",
        working=f"{pawns} − {lifted} = {pawns - lifted} pawns are left, and they are still equally likely.",
    )


def swap(numbers: Numbers) -> Question:
    pawns, lifted, text = _pawns(numbers)
    others = pawns - 1 - lifted
    return Question(
        text=f"{text} A teacher who knows always lifts {lifted} stuck pawns that are not yours. You swap yours for "
        "one of the others still down, picked at random. What is the chance that your new pawn can move?",
        answer=Fraction(pawns - 1, pawns * others),
        ideas=["conditional"],
        slips=[
            Slip(
                Fraction(1, pawns - lifted),
                "That would be right for blind lifts. She was avoiding the mover.",
                "how_known",
            ),
            Slip(
                Fraction(1, pawns),
                "That is the chance for the pawn you gave up. The others share all the rest.",
                "ignored_given",
            ),
            Slip(
                Fraction(pawns - 1, pawns),
                "That is the chance for all the others together. You take only one.",
                "one_part",
            ),
        ],
        hint="Your first pawn keeps its old chance. The rest is shared by the others that are still down.",
        working=f"Your first pawn keeps 1/{pawns}. The other {pawns - 1}/{pawns} is shared by {others} pawns.",
    )


def two_sheets(numbers: Numbers) -> Question:
    first, second = numbers.between(2, 9), numbers.between(1, 9)
    return Question(
        text=f"A coin toss picks sheet A or sheet B. Each has 12 spaces. Sheet A has {first} with a single dot, and "
        f"sheet B has {second}. You look at a random space and see a single dot. "
        "What is the chance that it is sheet A?",
        answer=Fraction(first, first + second),
        ideas=["conditional"],
        slips=[
            Slip(
                Fraction(1, 2),
                "That was the chance before you looked. One sheet explains the dot better.",
                "ignored_given",
            ),
            Slip(
                Fraction(first, 12),
                "That is the chance of the dot given sheet A. You want it the other way round.",
                "reversed",
            ),
            Slip(
                Fraction(first, 24),
                "That is the chance of sheet A and the dot. Now divide by the chance of the dot.",
                "and_for_given",
            ),
        ],
        hint="Picture all 24 spaces. Keep only those with a single dot. How many of them are on sheet A?",
        working=f"Of the {first} + {second} = {first + second} spaces with a single dot, {first} are on sheet A.",
    )


def _after_clue(before: Mapping[str, Fraction], clue: Mapping[str, Fraction]) -> dict[str, Fraction]:
    return dict(Distribution(before).bayes(clue).items())


def _with_habit(habit: Fraction) -> Fraction:
    return Distribution(["yours", "left", "right"]).bayes({"yours": habit, "left": 0, "right": 1})["yours"]


def _which_sheet(sheets: Mapping[str, Sequence[int]], seen: Sequence[int]) -> dict[str, Fraction]:
    def fits(name: str) -> Fraction:
        return Distribution(list(permutations(sheets[name], len(seen)))).chance(lambda looks: looks == tuple(seen))

    return dict(Distribution(list(sheets)).bayes(fits).items())


def _chances(**chances: str) -> dict[str, Fraction]:
    return {name: Fraction(chance) for name, chance in chances.items()}


_SHEETS = {"A": [1, 1, 1, 2], "B": [1, 2, 2, 3, 3]}
EXERCISES = (
    Exercise(
        "after_clue",
        _after_clue,
        [
            (_chances(rain="1/4", dry="3/4"), _chances(rain="9/10", dry="1/5")),
            (_chances(fair="1/2", trick="1/2"), _chances(fair="1/8", trick="1")),
            (_chances(a="1/2", b="1/3", c="1/6"), _chances(a="0", b="1/4", c="1")),
        ],
    ),
    Exercise("with_habit", _with_habit, [(Fraction(habit),) for habit in ("1/2", "3/4", "1", "1/10", "0")]),
    Exercise(
        "which_sheet",
        _which_sheet,
        [(_SHEETS, [1]), (_SHEETS, [2, 1]), (_SHEETS, [1, 1]), (_SHEETS | {"C": [1, 1, 2, 2, 2, 4]}, [1, 2, 2])],
    ),
)


def plan_for(puzzle: PawnPuzzle) -> LessonPlan:
    """The lesson for a position in which exactly one pawn can move, each as often as the next."""
    puzzle.check()
    blind, teacher = puzzle.yours_moves(knows=False), puzzle.yours_moves(knows=True)
    moves = one_of("kept and won", "swapped and lost", among=["kept and lost", "swapped and won"])
    return LessonPlan(
        number=7,
        title="Three pawns",
        topic="Bayes' rule and Monty Hall",
        ages="14+",
        standards="CCSS HSS-CP.A.3, B.6; GCSE P9; AP 2.6",
        goals=(
            "Update a chance when there is new evidence.",
            "See that the same sight can be different evidence, depending on how it came about.",
            "Use Bayes' rule on a short list of cases.",
        ),
        timing=(
            *opening(predict=4, try_it=6, simulate=3),
            (3, "Count the turns"),
            (8, "The blind lift"),
            (6, "The teacher"),
            *closing(explain=6, practise=7),
        ),
        cut=("Try it", "Count the turns", "Explain"),
        extension="Track the turn of the sheet through a real game with hidden dots (15 minutes).",
        misconceptions=(
            "How you learned it does not matter: two pawns are left, so it is always 50–50.",
            "Students who know the Monty Hall puzzle say “always swap”, even after a blind lift, "
            "when it gains nothing.",
        ),
        discussion=(
            "What could have happened with the blind lift that could never happen with the teacher?",
            "Try it with 100 pawns, where the teacher lifts 98. Would you swap?",
            "An advert shows five happy customers. How were they chosen, and what do you learn?",
        ),
        story="Three pawns stand on hidden dots. Exactly one of them can move, and each is as likely as the next. "
        "You own one, and your opponent owns two.",
        by_hand="In pairs, with an ace and two other cards face down: the ace can move, and the left card is yours. "
        "Turn over one of the other two blind. If it is not the ace, tally whether yours is. Do 15 rounds. "
        "Then do 15 where your partner peeks first and never turns over the ace.",
        count="List the three places for the mover. For each, write the chance that the middle one is shown stuck: "
        "first by a blind lift, then by the teacher. What share of each total belongs to your pawn?",
        counted=lambda: counted(puzzle),
        explain="Both times you see the same thing: one stuck pawn. Why is your chance different? "
        "Did your guesses treat the two alike?",
        rubric=(
            "Says that the teacher always shows a stuck pawn, so you learn nothing about yours, "
            "while a blind lift could have found the mover.",
            "Says that the teacher knows, or gives both chances, without saying why that matters.",
            "Says that two pawns are left so it is even, or gives no reason.",
        ),
        position=puzzle.game,
        predict=lambda: [
            Prediction(
                name="blind",
                text="Your opponent, who knows no more than you, lifts one of their two pawns at random. It is stuck. "
                "What is the chance now that yours can move?",
                truth=blind,
                why="They might have hit the mover. That they did not is a little evidence for your pawn.",
                edges=(25, 40, 60, 75),
            ),
            Prediction(
                name="teacher",
                text="New game. A teacher who can see the dots always lifts a stuck pawn of your opponent's, tossing a "
                "coin if both are stuck. She lifts one. What is the chance now that yours can move?",
                truth=teacher,
                why="She can always show a stuck pawn, so it tells you nothing about yours.",
                edges=(25, 40, 60, 75),
            ),
        ],
        pool=lambda: [
            Pooled("by-hand", "Blind lift", blind, moves, "Blind lift: yours can move"),
            Pooled("by-hand", "Teacher knows", teacher, moves, "Teacher: yours can move"),
            Pooled("runs", "Blind lift: keeping wins", blind),
            Pooled("runs", "Blind lift: swapping wins", 1 - blind),
            Pooled("runs", "Teacher: keeping wins", teacher),
            Pooled("runs", "Teacher: swapping wins", 1 - teacher),
        ],
        practice=(blind_lifts, swap, two_sheets),
        exercises=EXERCISES,
        setup={"sheet": puzzle.sheet, "yours": puzzle.yours, "theirs": puzzle.theirs},
        remake=lambda sheet, yours, theirs: plan_for(PawnPuzzle(sheet, yours, theirs)),
        lasting=["game"],
    )
