"""Lesson 9, Luck or skill?: judging a decision apart from its outcome."""

from collections.abc import Sequence
from fractions import Fraction

from station.core.game import scenario
from station.course.lesson_plan import LessonPlan
from station.course.predictions import Prediction
from station.course.questions import Numbers, Question, Slip, decimal
from station.escape.bag import bag_variant
from station.escape.exact import lifetime
from station.escape.variant import EscapeVariant

CHAMBERS = ("A1", "C1")


def contents(chamber: str, variant: EscapeVariant) -> Sequence[str]:
    """What a staged chamber holds, in the colours that carry the same hazards in this variant."""
    state = scenario("lesson-9").state
    colours = {colour: getattr(variant.hazards, hazard) for colour, hazard in state.variant.hazard_of.items()}
    filler = next((colour for colour in variant.bag if colour not in variant.hazard_of), variant.hazards.breach)
    return [colours.get(colour, filler) for colour in state.chambers[chamber]]


def risk(chamber: str, variant: EscapeVariant) -> Fraction:
    """The chance that two candies collapse a staged chamber."""
    return 1 - lifetime(variant.replace(replacement=True), contents(chamber, variant), 2).survives(2)


def counted() -> str:
    first, second = (risk(chamber, bag_variant("classic")) * 36 for chamber in CHAMBERS)
    return f"A1: the {first} squares with a blue. C1: the {second} squares with both yellow and green."


def predict() -> list[Prediction]:
    risks = {chamber: risk(chamber, bag_variant("classic")) for chamber in CHAMBERS}
    safer, worse = sorted(risks, key=risks.__getitem__)
    return [
        Prediction(
            name="safer",
            text="Two candies will land on you. Which chamber is safer?",
            choices=CHAMBERS,
            truth=safer,
            why=f"{safer} collapses {risks[safer] * 36} times in 36, and {worse} collapses {risks[worse] * 36} times.",
        ),
        Prediction(
            name="bad-choice",
            text="A friend picks the more dangerous chamber. What is the chance that they survive anyway?",
            truth=1 - risks[worse],
            why="A bad choice usually gets away with it, so one result says little about the choice.",
        ),
    ]


def _stakes(numbers: Numbers) -> tuple[int, int, int]:
    return numbers.between(2, 8) * 5, numbers.between(2, 6) * 5, numbers.between(2, 8) * 10


def expected_points(numbers: Numbers) -> Question:
    percent, prize, loss = _stakes(numbers)
    fall = Fraction(percent, 100)
    return Question(
        text=f"A chamber collapses with chance {percent}%. You win {prize} points if it holds, and lose {loss} if it "
        "collapses. What is the expected value of going in?",
        kind="number",
        answer=(1 - fall) * prize - fall * loss,
        slips=[
            Slip(Fraction(prize), "That is the likeliest result. The expected value weighs the loss too."),
            Slip((1 - fall) * prize + fall * loss, "A loss counts as a minus."),
            Slip((1 - fall) * prize, "That is the winning half of the sum. Take off the expected loss."),
            Slip(Fraction(prize - loss, 2), "You gave both results the same weight. Weight each by its chance."),
        ],
        hint="Multiply each result by its chance, with the loss as a minus, and add.",
        working=f"Work out {decimal(1 - fall)} × {prize} − {decimal(fall)} × {loss}.",
    )


def break_even(numbers: Numbers) -> Question:
    odds, prize = numbers.between(3, 6), numbers.between(2, 12)
    loss = prize * (odds - 1)
    return Question(
        text=f"A chamber collapses 1 time in {odds}, and then you lose {loss} points. "
        "What prize for surviving makes the expected value exactly zero?",
        kind="number",
        answer=Fraction(prize),
        slips=[
            Slip(Fraction(loss), "That would be fair at 50–50. You win more often than you lose."),
            Slip(Fraction(loss, odds), "You collect the prize only when the chamber holds, and not every time."),
        ],
        hint=f"In {odds} typical tries you lose once. How many times do you win?",
        working=f"One loss of {loss} must be paid for by {odds - 1} wins, so work out {loss} ÷ {odds - 1}.",
    )


def fooled(numbers: Numbers) -> Question:
    good, bad = numbers.between(1, 4) * 5, numbers.between(6, 10) * 5
    careful, rash = Fraction(good, 100), Fraction(bad, 100)
    return Question(
        text=f"Ana's chamber collapses with chance {good}%, and Ben's with chance {bad}%. They get separate draws. "
        "What is the chance that Ben survives and Ana does not?",
        answer=careful * (1 - rash),
        slips=[
            Slip(Fraction(0), "The better choice can still lose. It just loses less often."),
            Slip(careful * rash, "That is both chambers collapsing. Ben's has to hold."),
            Slip(careful + 1 - rash, "You added. Both things must happen, so multiply."),
            Slip(rash * (1 - careful), "That is Ana surviving and Ben not. Swap them round."),
        ],
        hint="Ana's chamber must collapse and Ben's must hold. Multiply the two chances.",
        working=f"Work out {decimal(careful)} × {decimal(1 - rash)}.",
    )


PLAN = LessonPlan(
    number=9,
    title="Luck or skill?",
    ages="15+",
    standards="CCSS HSS-MD.B.5, B.7; AP 2.9",
    goals=(
        "Compare two choices by their chances, and then by their expected values.",
        "Judge a decision by what was known when it was made.",
        "Split the story of a game into draws and decisions.",
    ),
    timing=(
        (3, "Predict"),
        (3, "Try it"),
        (2, "Simulate"),
        (4, "Count"),
        (9, "Stakes, and a whole game"),
        (3, "Explain"),
        (6, "Practise"),
    ),
    extension="In JupyterLab, write a bot and enter it against the built-in ones (20 minutes or more).",
    misconceptions=(
        "Judging a decision by its outcome.",
        "The fuller chamber must be the more dangerous.",
        "The expected value is a result that you should expect to see.",
    ),
    discussion=(
        "Someone crosses a road without looking and is fine. Was it a good decision?",
        "How many rounds would you need to watch to tell the careful player from the rash one?",
        "When would you turn down a bet that has the higher expected value?",
    ),
    story="Chamber A1 holds yellow, red, green and orange. Chamber C1 holds red, blue, orange and four browns. "
    "A chamber collapses when it holds all five hazards (every colour but brown), or more than 10 candies. "
    "The six colours are equally likely on every draw.",
    by_hand="Pick a chamber. Roll a die twice: 1 yellow, 2 red, 3 green, 4 blue, 5 orange, 6 brown. "
    "Tally holds or collapses. Do 10 tries for each chamber.",
    count="Make a 6 by 6 grid of the two draws for each chamber. Shade the squares that collapse it.",
    counted=counted,
    explain="Ben picks the more dangerous chamber and survives. He says: “See? Good choice.” Is he right? "
    "How should a choice be judged, yours included?",
    rubric=(
        "Judges the choice by its chances or expected value beforehand, and says that a bad choice often survives.",
        "Says that Ben was lucky, without comparing the chances.",
        "Agrees with Ben, or gives no reason.",
    ),
    predict=predict,
    practice=(expected_points, break_even, fooled),
)
