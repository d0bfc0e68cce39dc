"""Lesson 5, The mystery bag: sampling distributions and intervals."""

from fractions import Fraction
from math import comb, sqrt

from station.course.lesson_plan import LessonPlan
from station.course.predictions import Prediction
from station.course.questions import Numbers, Question, Slip, decimal, written
from station.escape.bag import draws

SMALL, LARGE = 12, 60
ROUNDED = Fraction(3, 100)


def a_third_blue(size: int) -> Fraction:
    """The chance that at least a third of a sample from the classic bag is blue."""
    return draws("classic", size, replacement=True, count="blue").chance(lambda blues: 3 * blues >= size)


def counted() -> str:
    small, large = (draws("classic", n, replacement=True, count="blue").sd / n for n in (SMALL, LARGE))
    return (
        f"Both plots centre on a sixth, with standard deviations near {small:.2f} and {large:.2f}. "
        f"Of the samples of {SMALL}, {written(a_third_blue(SMALL))} reach a third."
    )


def predict() -> list[Prediction]:
    choices = {"small": f"The sample of {SMALL}", "same": "Both about equally often", "large": f"The sample of {LARGE}"}
    lead = a_third_blue(LARGE) - a_third_blue(SMALL)
    return [
        Prediction(
            name="which-sample",
            text=f"One sample has {SMALL} candies and another has {LARGE}. Which is more often at least a third blue?",
            choices=choices,
            truth=list(choices)[1 + (lead > 0) - (lead < 0)],
            why="Small samples stray much further from the bag's true share.",
        ),
        Prediction(
            name="large-sample",
            text=f"What is the chance that the sample of {LARGE} is at least a third blue?",
            truth=a_third_blue(LARGE),
            why=f"It takes {LARGE // 3} blues where {LARGE // 6} are expected.",
            edges=(1, 5, 15, 30),
        ),
    ]


def exactly_so_many(numbers: Numbers) -> Question:
    colours, size, blues = numbers.between(3, 6), numbers.between(4, 6), numbers.between(1, 2)
    hit = Fraction(1, colours)
    one_order = hit**blues * (1 - hit) ** (size - blues)
    return Question(
        text=f"Each draw is blue with chance 1/{colours}. In {size} draws, what is the chance of exactly {blues} blue?",
        answer=comb(size, blues) * one_order,
        slips=[
            Slip(one_order, "That is one order of the draws. Multiply by the number of orders."),
            Slip(comb(size, blues) * hit**blues, "The other draws must not be blue, and that has a chance too."),
            Slip(Fraction(blues, size), "That is the share of the sample, and not the chance of getting it."),
        ],
        hint="Find the chance of one order, such as the blues first. Then count the orders.",
        working=f"There are {comb(size, blues)} orders, each with chance "
        f"{' × '.join([str(hit)] * blues + [str(1 - hit)] * (size - blues))} = {one_order}.",
    )


def margin(numbers: Numbers) -> Question:
    size = numbers.among(100, 200, 300, 400)
    blues = size * numbers.among(20, 25, 30, 35, 40) // 100
    share = Fraction(blues, size)
    error = Fraction(sqrt(share * (1 - share) / size))
    return Question(
        text=f"In {size} draws from a mystery bag, {blues} are blue. "
        "What is the margin of error of the textbook 95% interval for the share of blue? "
        "Give a decimal or a percentage.",
        answer=error * Fraction("1.96"),
        slack=ROUNDED,
        slips=[
            Slip(error, "That is one standard error. A 95% interval reaches 1.96 of them to each side."),
            Slip(2 * error * Fraction("1.96"), "That is the whole width. The margin is half of it."),
            Slip(share, "That is the estimate itself. The margin says how far off it may be."),
        ],
        hint="The margin is 1.96 × √(p × (1 − p) ÷ n), where p is the sample's share of blue.",
        working=f"The share is {decimal(share)}, so work out "
        f"1.96 × √({decimal(share)} × {decimal(1 - share)} ÷ {size}).",
    )


def narrower(numbers: Numbers) -> Question:
    size, factor = 10 * numbers.between(3, 6), numbers.among(2, 3, 4)
    return Question(
        text=f"A sample of {size} gives a margin of error of 12 points. "
        f"How many candies would give a margin of about {12 // factor} points?",
        kind="number",
        answer=Fraction(size * factor**2),
        slips=[
            Slip(Fraction(size * factor), "The margin shrinks with the square root of the sample, so you need more."),
            Slip(Fraction(size, factor), "A smaller sample gives a wider margin. You need a bigger one."),
        ],
        hint="Four times the candies gives half the margin.",
        working=f"The margin must be {factor} times smaller, so the sample must be {factor}² = {factor**2} times "
        f"bigger: {size} × {factor**2}.",
    )


def misses(numbers: Numbers) -> Question:
    students, level = 20 * numbers.between(2, 12), numbers.among(90, 95)
    return Question(
        text=f"{students} students each take their own large sample and make a {level}% interval. "
        "About how many of the intervals will miss the true share?",
        kind="number",
        answer=Fraction(students * (100 - level), 100),
        slips=[
            Slip(Fraction(0), "Some intervals miss though nobody made a mistake. Their samples were unlucky."),
            Slip(Fraction(students * level, 100), "That many catch the true share. How many miss it?"),
        ],
        hint=f"The {level}% is how often the method catches the truth.",
        working=f"About {100 - level}% of them miss, and that is {100 - level}% of {students}.",
    )


PLAN = LessonPlan(
    number=5,
    title="The mystery bag",
    ages="14+",
    standards="CCSS HSS-IC.A.1, B.4; AP 2.10, 2.12, unit 3",
    goals=(
        "See that small samples vary more than large ones.",
        "Estimate a hidden share, with a margin of error.",
        "Say what the 95% in a 95% interval means.",
    ),
    timing=(
        (3, "Predict"),
        (3, "Try it"),
        (3, "Simulate"),
        (4, "Count"),
        (7, "Mystery bag and intervals"),
        (3, "Explain"),
        (7, "Practise"),
    ),
    extension="How often the textbook interval really works in small samples, against Wilson's (10 minutes).",
    misconceptions=(
        "Small samples mirror the whole, so the size of a sample does not matter.",
        "A bigger sample has more chances to be extreme.",
        "An interval that misses means that someone made a mistake.",
        "A trap for the teacher: the textbook interval falls well short of 95% at 20 draws, so start at 100.",
    ),
    discussion=(
        "The schools with the best results are often small. So are the schools with the worst. Why?",
        "Can you tell from your own interval whether it is one of the misses?",
        "Would you need a bigger sample if the bag were ten times bigger?",
    ),
    story="One candy in six in the bag is blue. A sample is some blind draws, with each candy put back.",
    by_hand="Roll a die 12 times, and call a 4 “blue”. Is at least a third of your sample blue? Do 5 samples. "
    "Then add your five together to make one sample of 60, and ask again.",
    count="Make two class dot plots on one scale: the share of blue in samples of 12, and in samples of 60. "
    "Mark a third on each, and compare the spreads.",
    counted=counted,
    explain="A friend draws 12 candies, finds 4 blue, and says: “A third of this bag is blue.” What would you tell "
    "them? Did your own guess allow for the size of the sample?",
    rubric=(
        "Says that small samples often stray that far by chance, and asks for a larger sample or a margin of error.",
        "Says that 12 is too few, without saying what happens in larger samples.",
        "Accepts the claim, or gives no reason.",
    ),
    predict=predict,
    practice=(exactly_so_many, margin, narrower, misses),
)
