"""Lesson 2, Two candies: sample spaces and trees."""

from fractions import Fraction

from station.course.lesson_plan import LessonPlan
from station.course.predictions import Prediction
from station.course.questions import Numbers, Question, Slip
from station.escape.bag import burning, draws

BAG = {"orange": 2, "yellow": 1, "brown": 1}


def squares(*, replacement: bool) -> tuple[int, int]:
    """How many of the equally likely pairs of candies start a fire, and how many pairs there are."""
    size = sum(BAG.values())
    pairs = size * (size if replacement else size - 1)
    return int(pairs * draws(BAG, 2, replacement=replacement).chance(burning)), pairs


def counted() -> str:
    (fires, pairs), (fires_left, pairs_left) = squares(replacement=True), squares(replacement=False)
    return (
        f"{fires} of the {pairs} squares are fires. If the first stays out, the diagonal goes, "
        f"which leaves {fires_left} fires among {pairs_left}."
    )


def predict() -> list[Prediction]:
    (fires, pairs), (fires_left, pairs_left) = squares(replacement=True), squares(replacement=False)
    return [
        Prediction(
            name="put-back",
            text="Your chamber gets two draws. The first candy is noted and put back before the second. "
            "What is the chance that your chamber starts on fire?",
            truth=Fraction(fires, pairs),
            why=f"Of the {pairs} equally likely pairs of candies, {fires} have an orange.",
            edges=(45, 60, 70, 80),
        ),
        Prediction(
            name="kept-out",
            text="Now the first candy stays out of the bag. What is the chance that your chamber starts on fire?",
            truth=Fraction(fires_left, pairs_left),
            why=f"No candy can come twice, so there are {pairs_left} pairs, and {fires_left} have an orange.",
            edges=(45, 60, 70, 80),
        ),
    ]


def _bag(numbers: Numbers) -> tuple[int, int, str]:
    orange, brown = numbers.between(2, 7), numbers.between(3, 9)
    return orange, orange + brown, f"A bag holds {orange} orange and {brown} brown candies."


def both_orange(numbers: Numbers) -> Question:
    orange, total, bag = _bag(numbers)
    one = Fraction(orange, total)
    return Question(
        text=f"{bag} You draw one, put it back and draw again. What is the chance that both are orange?",
        answer=one**2,
        slips=[
            Slip(one, "That is the chance for one draw. Both draws have to be orange."),
            Slip(2 * one, "You added. Needing both is harder than needing one, so multiply along the branch."),
            Slip(Fraction(1, 4), "There are four colour pairs, but they are not equally likely. Count candies."),
            Slip(Fraction(1, 3), "“Two, one or no oranges” are three results, but they are not equally likely."),
        ],
        hint="Follow one branch of the tree: orange, then orange. The bag is the same both times.",
        working=f"Multiply along the branch: {orange}/{total} × {orange}/{total}.",
    )


def one_of_each(numbers: Numbers) -> Question:
    orange, total, bag = _bag(numbers)
    brown = total - orange
    branch = Fraction(orange * brown, total * (total - 1))
    return Question(
        text=f"{bag} You draw two, and keep the first one out. What is the chance of one of each colour?",
        answer=2 * branch,
        slips=[
            Slip(branch, "That is one order. Orange then brown, and brown then orange, both count."),
            Slip(Fraction(2 * orange * brown, total**2), "The first candy stays out, so the second total is smaller."),
            Slip(Fraction(1, 3), "“Two, one or no oranges” are three results, but they are not equally likely."),
        ],
        hint=f"Two branches of the tree give one of each. On the second draw the bag has {total - 1} candies.",
        working=f"Add the two branches: {orange}/{total} × {brown}/{total - 1} + {brown}/{total} × "
        f"{orange}/{total - 1}.",
    )


def any_orange(numbers: Numbers) -> Question:
    orange, total, bag = _bag(numbers)
    brown, one = total - orange, Fraction(orange, total)
    return Question(
        text=f"{bag} You draw one, put it back and draw again. What is the chance of at least one orange?",
        answer=1 - (1 - one) ** 2,
        slips=[
            Slip(2 * one, "Adding the two chances counts “orange both times” twice. Take it off once."),
            Slip((1 - one) ** 2, "That is the chance of no orange at all. You want everything else."),
            Slip(2 * one * (1 - one), "That is exactly one orange. Two oranges count as well."),
            Slip(Fraction(3, 4), "Three of the four colour pairs have an orange, but they are not equally likely."),
        ],
        hint="There is only one way to get no orange. Find its chance, and take that from 1.",
        working=f"No orange means brown twice, so work out 1 − {brown}/{total} × {brown}/{total}.",
    )


PLAN = LessonPlan(
    number=2,
    title="Two candies",
    ages="12+",
    standards="CCSS 7.SP.C.8; HSS-CP.A.1, B.7–8; GCSE P6–8; AP 2.5, 2.7",
    goals=(
        "List a sample space whose outcomes are equally likely.",
        "Multiply along the branches of a tree, and add across them.",
        "Work with and without replacement.",
    ),
    timing=((4, "Predict"), (4, "Try it"), (3, "Simulate"), (8, "Count"), (4, "Explain"), (7, "Practise")),
    extension="The same question for the real bag, with breaches and ignition (10 minutes).",
    misconceptions=(
        "All outcomes are equally likely: students list colour pairs, and forget that there are two oranges.",
        "Adding the two chances of orange, which here would make a fire certain.",
        "Treating orange-then-yellow and yellow-then-orange as one outcome.",
    ),
    discussion=(
        "The two oranges look alike. Why does it help to number them?",
        "Why does keeping the first candy out make a fire more likely?",
        "“I win the lottery or I don't, so it's 50–50.” What has gone wrong?",
    ),
    story="A bag holds 2 orange, 1 yellow and 1 brown candy. Your chamber gets two blind draws. "
    "Orange is fire: one is enough.",
    by_hand="Draw two candies, putting the first back. Tally fire or no fire, 20 times. "
    "Then do 20 more, keeping the first out.",
    count="Call the candies O1, O2, Y and B. Make a 4 by 4 grid of first and second draws, and shade the fires. "
    "Which squares cannot happen if the first candy stays out?",
    counted=counted,
    explain="Sam says: “There are 9 colour pairs and 5 have an orange, so the chance of fire is 5/9.” "
    "What did Sam miss? What did your own guess miss, if anything?",
    rubric=(
        "Says that colour pairs are not equally likely because there are two oranges, and counts candies "
        "or multiplies chances instead.",
        "Gives the right chance, or notices the two oranges, without saying why Sam's count fails.",
        "Agrees with Sam, or gives no reason.",
    ),
    predict=predict,
    practice=(both_orange, one_of_each, any_orange),
)
