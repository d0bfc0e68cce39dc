"""Lesson 6, Our own candy: is a gap from the label more than chance?"""

from collections import Counter
from fractions import Fraction
from math import comb

from station.course.lesson_plan import LessonPlan
from station.course.predictions import Prediction
from station.course.questions import Numbers, Question, Slip

COLOURS, SCOOP, MANY = 6, 60, 15


def none_above(most: int, size: int, colours: int) -> Fraction:
    """The chance that no colour comes more than `most` times in a scoop from equal shares."""
    ways = Counter({0: 1})  # By how many of the scoop's places are filled, taking one colour at a time.
    for _ in range(colours):
        before, ways = ways, Counter()
        for filled, so_far in before.items():
            for count in range(min(most, size - filled) + 1):
                ways[filled + count] += so_far * comb(size - filled, count)
    return Fraction(ways[size], colours**size)


def counted() -> str:
    return "This depends on the packet. A share under 1 in 20 is evidence against the label. Ties count."


def predict() -> list[Prediction]:
    each = SCOOP // COLOURS
    even = none_above(each, SCOOP, COLOURS)
    return [
        Prediction(
            name="perfect-scoop",
            text=f"Say the label is true. You scoop {SCOOP} candies. "
            f"What is the chance of exactly {each} of each colour?",
            truth=even,
            why=f"That is about 1 scoop in {round(1 / even, -3) // 1:,}. Even a true label is hardly ever matched.",
            edges=(1, 10, 30, 60),
        ),
        Prediction(
            name="big-pile",
            text=f"In the same scoop, what is the chance that some colour has {MANY} or more?",
            truth=1 - none_above(MANY - 1, SCOOP, COLOURS),
            why="Any of the six colours could be the lucky one, so big piles are common.",
            edges=(5, 15, 30, 50),
        ),
    ]


def expected_count(numbers: Numbers) -> Question:
    share, size = numbers.among(12, 20, 24, 28), 25 * numbers.between(5, 18)
    return Question(
        text=f"A label says that {share}% of the candies are blue. There are six colours. "
        f"How many blues do you expect among {size} candies?",
        kind="number",
        answer=Fraction(share * size, 100),
        slips=[
            Slip(Fraction(size, 6), "That would be equal shares. Use the share on the label."),
            Slip(Fraction(share), "That is the number in every 100. Scale it to this many candies."),
        ],
        hint="Take the label's share of the total.",
        working=f"Work out {share}/100 × {size}.",
    )


def total_gap(numbers: Numbers) -> Question:
    each, over, under = numbers.between(12, 30), numbers.between(4, 9), numbers.between(1, 3)
    counts = (each + over, each - under, each - over + under)
    gaps = [abs(count - each) for count in counts]
    return Question(
        text=f"A label promises equal shares of three colours. You count {counts[0]} red, {counts[1]} green and "
        f"{counts[2]} yellow. What is the total gap from the expected counts?",
        kind="number",
        answer=Fraction(sum(gaps)),
        slips=[
            Slip(Fraction(0), "The overs and unders cancelled out. Count each gap as a distance, with no minus sign."),
            Slip(Fraction(over), "That is the biggest gap. Add the gaps of all three colours."),
        ],
        hint="Share the total equally to get the expected count. Then add up how far each colour is from it.",
        working=f"Expect {3 * each} ÷ 3 = {each} of each. The gaps are {' + '.join(map(str, gaps))}.",
    )


def p_value(numbers: Numbers) -> Question:
    bags, gap = numbers.among(200, 400, 500), 2 * numbers.between(8, 20)
    same, bigger = numbers.between(4, 12), numbers.between(6, 40)
    return Question(
        text=f"Your bag's total gap is {gap}. You simulate {bags} bags from a true label. Of those, "
        f"{bags - same - bigger} have a smaller gap, {same} have the same gap and {bigger} have a bigger one. "
        "Estimate the chance that a true label gives a gap at least as big as yours.",
        answer=Fraction(same + bigger, bags),
        slips=[
            Slip(Fraction(same, bags), "That is exactly your gap. Bigger gaps would be just as surprising."),
            Slip(Fraction(bigger, bags), "“At least as big” takes in the bags that tie with yours."),
            Slip(Fraction(bags - same - bigger, bags), "Those are the bags closer to the label than yours."),
        ],
        hint="Count the simulated bags that did as badly as yours, or worse.",
        working=f"{same} + {bigger} = {same + bigger} of the {bags} bags were at least as far out.",
    )


def even_split(numbers: Numbers) -> Question:
    size = 2 * numbers.between(2, 5)
    red, blue = numbers.among(("red", "blue"), ("green", "yellow"), ("orange", "brown"))
    ways = comb(size, size // 2)
    return Question(
        text=f"A machine drops {red} or {blue} candies, each with chance 1/2. It fills a packet with {size}. "
        "What is the chance that the packet is not split evenly?",
        answer=1 - Fraction(ways, 2**size),
        slips=[
            Slip(Fraction(0), "Equal chances do not promise equal counts. List the ways the packet can fill."),
            Slip(Fraction(ways, 2**size), "That is the chance of an even split. You want everything else."),
            Slip(Fraction(size, size + 1), "The possible counts are not equally likely. Count the orders."),
        ],
        hint=f"There are {2**size} equally likely orders. {ways} of them are split evenly.",
        working=f"{ways} of the {2**size} orders are even, so work out 1 − {ways}/{2**size}.",
    )


PLAN = LessonPlan(
    number=6,
    title="Our own candy",
    ages="12+",
    standards="CCSS 7.SP.C.7; HSS-IC.A.2",
    goals=(
        "Work out expected counts from a claim.",
        "Judge real counts against what chance alone would do.",
        "Say what a rare gap shows, and what an ordinary one does not.",
    ),
    timing=(
        (3, "Predict"),
        (2, "Try it"),
        (2, "Simulate"),
        (2, "Count"),
        (12, "Count and test real candy"),
        (3, "Explain"),
        (6, "Practise"),
    ),
    extension="The chi-square test, and a game with the class's own bag (15 minutes).",
    misconceptions=(
        "Any gap from the label proves it wrong.",
        "An ordinary gap proves the label right. It may only be that the sample was small.",
        "The p-value is the chance that the label is true.",
    ),
    discussion=(
        "How rare must a gap be before you would write to the factory? Decide before you look.",
        "Thirty students each test an honest packet. How many will find a gap in the rarest 5%?",
        "Are the candies in one packet really a random sample of the whole factory?",
    ),
    story="A factory's label says that its six colours are equally common. Packets are scooped from a huge, "
    "well-mixed vat.",
    by_hand="Count your packet by colour. Write the expected count beside each, and add up the gaps. Then roll a die "
    "once for each candy to make a packet from a true label, and find its total gap too.",
    count="Put the class's dice gaps on a dot plot. What share are at least as big as the gap of your real packet?",
    counted=counted,
    explain="A friend says: “Our counts don't match the label, so the label is wrong.” What is missing from that "
    "argument? What do your own counts show?",
    rubric=(
        "Says that a true label gives gaps too, and judges the counts by how often chance gives a gap as big.",
        "Mentions chance, or gives the right verdict, without using the simulation.",
        "Takes any gap as proof, or gives no reason.",
    ),
    predict=predict,
    practice=(expected_count, total_gap, p_value, even_split),
)
