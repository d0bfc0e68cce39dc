"""Lesson 5, The mystery bag: sampling distributions and intervals."""

from fractions import Fraction
from itertools import count
from math import comb, sqrt
from typing import Any

from station.chance.estimates import textbook
from station.chance.exact_numbers import check_whole
from station.chance.independent import binomial
from station.core.game import Game
from station.course import Exercise, LessonPlan, Prediction, Question, Slip
from station.course.lessons.shared import Box, closing, opening, product_of, usual_rules
from station.course.pooled import Pooled, from_up
from station.course.questions import Numbers, decimal, written
from station.errors import StationError

CHAMBERS = 6
ROUNDED = Fraction(3, 100)


def setting_up(bag: Any, size: int) -> Game:
    """A station whose set-up is about to take so many draws, each put back."""
    rules = usual_rules(bag).replace(players=4, layout="###\n###", starting_counters=size // CHAMBERS, replacement=True)
    return Game(rules, moves=["start A1", "start C1", "start A2", "start C2"])


def orders_to_find(share: Fraction) -> dict[str, Question]:
    """Boxes that build the chance of exactly two blues in four draws."""
    both, orders, miss = binomial(4, share)[2], comb(4, 2), 1 - share
    return {
        "The chance of the order BBNN": Box(
            answer=both / orders,
            slips=[Slip(share**2, "The other two draws must not be blue, and that has a chance too.")],
            hint="Multiply the chances of the four draws.",
            working=f"{share} × {share} × {miss} × {miss}",
        ),
        "The number of orders with two Bs": Box(
            kind="number",
            answer=Fraction(orders),
            slips=[
                Slip(Fraction(2 * orders), "Swapping the two Bs gives the same order, so you counted each twice."),
                Slip(Fraction(2**4), "That is every order. Keep those with exactly two Bs."),
            ],
            hint="List them: BBNN, BNBN, and so on.",
            working="BBNN, BNBN, BNNB, NBBN, NBNB, NNBB",
        ),
        "The chance of exactly 2 blue": Box(
            answer=both,
            slips=[
                Slip(both / orders, "That is one order. Multiply by the number of orders."),
                Slip(Fraction(orders, 2**4), "Orders with more blues are rarer, so you cannot just count them."),
            ],
            hint="Each of those orders has the same chance. Add them up.",
            working=f"{orders} × {both / orders}",
        ),
    }


def errors_to_find(share: Fraction, *sizes: int) -> dict[str, Question]:
    """A box for the standard error of each size of sample."""
    boxes = {}
    for size in sizes:
        blues = binomial(size, share)
        boxes[f"In samples of {size}"] = Box(
            answer=Fraction(blues.sd / size),
            slack=ROUNDED,
            slips=[
                Slip(blues.variance / size**2, "You have not taken the square root yet."),
                Slip(Fraction(sqrt(share * (1 - share)) / size), "Divide by n first. The root goes over it all."),
            ],
            hint="Multiply p by 1 − p, divide by n, and take the square root.",
            working=f"√({share} × {1 - share} ÷ {size})",
        )
    return boxes


def exactly_so_many(numbers: Numbers) -> Question:
    colours, size, blues = numbers.between(3, 6), numbers.between(4, 6), numbers.between(1, 2)
    hit = Fraction(1, colours)
    one_order = hit**blues * (1 - hit) ** (size - blues)
    return Question(
        text=f"Each draw is blue with chance 1/{colours}. In {size} draws, what is the chance of exactly {blues} blue?",
        answer=comb(size, blues) * one_order,
        ideas=["repeats", "samples"],
        slips=[
            Slip(one_order, "That is one order of the draws. Multiply by the number of orders.", "one_order"),
            Slip(
                comb(size, blues) * hit**blues,
                "The other draws must not be blue, and that has a chance too.",
                "no_misses",
            ),
            Slip(
                Fraction(blues, size),
                "That is the share of the sample, and not the chance of getting it.",
                "share_for_chance",
            ),
        ],
        hint="Find the chance of one order, such as the blues first. Then count the orders.",
        working=f"There are {comb(size, blues)} orders, each with chance "
        f"{product_of([hit] * blues + [1 - hit] * (size - blues))} = {one_order}.",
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
        ideas=["samples"],
        slips=[
            Slip(error, "That is one standard error. A 95% interval reaches 1.96 of them to each side.", "margin"),
            Slip(2 * error * Fraction("1.96"), "That is the whole width. The margin is half of it.", "margin"),
            Slip(share, "That is the estimate itself. The margin says how far off it may be.", "margin"),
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
        ideas=["samples"],
        slips=[
            Slip(
                Fraction(size * factor),
                "The margin shrinks with the square root of the sample, so you need more.",
                "no_root",
            ),
            Slip(Fraction(size, factor), "A smaller sample gives a wider margin. You need a bigger one.", "no_root"),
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
        ideas=["samples"],
        slips=[
            Slip(
                Fraction(0), "Some intervals miss though nobody made a mistake. Their samples were unlucky.", "no_luck"
            ),
            Slip(Fraction(students * level, 100), "That many catch the true share. How many miss it?", "complement"),
        ],
        hint=f"The {level}% is how often the method catches the truth.",
        working=f"About {100 - level}% of them miss, and that is {100 - level}% of {students}.",
    )


def _at_most(k: int, n: int, p: Fraction) -> Fraction:
    return binomial(n, p).chance(range(k + 1))


def _candies_needed(p: Fraction, error: float) -> int:
    return next(size for size in count(1) if sqrt(p * (1 - p) / size) <= error)


def _coverage(n: int, p: Fraction) -> Fraction:
    return binomial(n, p).chance(lambda blues: float(p) in textbook(blues, n, 0.95))


_SIXTH, _FIFTHS, _TENTH = Fraction(1, 6), Fraction(2, 5), Fraction(1, 10)
EXERCISES = (
    Exercise("at_most", _at_most, [(1, 4, _SIXTH), (0, 12, _SIXTH), (3, 10, _FIFTHS), (5, 5, _TENTH)]),
    Exercise("candies_needed", _candies_needed, [(_SIXTH, 0.05), (_SIXTH, 0.01), (_FIFTHS, 0.03), (_TENTH, 0.07)]),
    Exercise("coverage", _coverage, [(20, _SIXTH), (100, _SIXTH), (10, _FIFTHS), (15, _TENTH)]),
)


def plan_for(bag: Any, small: int, large: int) -> LessonPlan:
    """The lesson for a count of each colour, and for two sizes of sample."""
    counts = dict(usual_rules(bag).bag)
    share = Fraction(counts.get("blue", 0), sum(counts.values()))
    if not Fraction(1, 10) <= share <= Fraction(1, 4):
        raise StationError(f"This lesson needs a bag that is from a tenth to a quarter blue, not {written(share)}.")
    if check_whole(small, "The small sample", CHAMBERS, 4 * CHAMBERS) % CHAMBERS:
        raise StationError(f"The small sample is shared among {CHAMBERS} chambers. Make it a multiple of {CHAMBERS}.")
    if check_whole(large, "The large sample", 2 * small, 240) % small:
        raise StationError(f"The large sample is several small ones together. Make it a multiple of {small}.")
    way = f"Draw {small} candies, putting each one back."
    if share == _SIXTH:
        way = f"Roll a die {small} times, and call a 4 “blue”."
    few, many = binomial(small, share), binomial(large, share)  # The blues in each sample.
    often, seldom = few.chance(lambda blues: 3 * blues >= small), many.chance(lambda blues: 3 * blues >= large)
    choices = {"small": f"The sample of {small}", "same": "Both about equally often", "large": f"The sample of {large}"}
    return LessonPlan(
        number=5,
        title="The mystery bag",
        topic="Sampling and confidence intervals",
        ages="14+",
        standards="CCSS HSS-IC.A.1, B.4; AP unit 3",
        goals=(
            "See that small samples vary more than large ones.",
            "Estimate a hidden share, with a margin of error.",
            "Say what the 95% in a 95% interval means.",
        ),
        timing=(
            *opening(predict=2, try_it=5, simulate=4),
            (5, "Count the orders"),
            (2, "The sampling distribution"),
            (4, "The standard error"),
            (5, "The mystery bag"),
            (3, "What does 95% mean?"),
            *closing(explain=6, practise=7),
        ),
        cut=("Try it", "Simulate", "Explain"),
        extension="How often the textbook interval really works in small samples, against Wilson's. "
        "Then other bags (15 minutes).",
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
        story=f"In this bag, {share} of the candies are blue. A sample is some blind draws, with each candy put back.",
        by_hand=f"{way} Is at least a third of your sample blue? Do {large // small} samples. "
        f"Then add them together to make one sample of {large}, and ask again.",
        count=f"Make two class dot plots on one scale: the share of blue in samples of {small}, and in samples of "
        f"{large}. Mark a third on each, and compare the spreads.",
        counted=lambda: (
            f"Both plots centre on {written(share)}, with standard deviations near {few.sd / small:.2f} and "
            f"{many.sd / large:.2f}. Of the samples of {small}, {written(often)} reach a third."
        ),
        explain=f"A friend draws {small} candies, finds {small // 3} blue, and says: “A third of this bag is blue.” "
        "What would you tell them? Did your own guess allow for the size of the sample?",
        rubric=(
            "Says that small samples often stray that far by chance, "
            "and asks for a larger sample or a margin of error.",
            f"Says that {small} is too few, without saying what happens in larger samples.",
            "Accepts the claim, or gives no reason.",
        ),
        position=lambda: setting_up(bag, small),
        predict=lambda: [
            Prediction(
                name="which-sample",
                text=f"One sample has {small} candies and another has {large}. "
                "Which is more often at least a third blue?",
                choices=choices,
                truth="small",  # So it is for every set-up that is allowed.
                why="Small samples stray much further from the bag's true share.",
            ),
            Prediction(
                name="large-sample",
                text=f"What is the chance that the sample of {large} is at least a third blue?",
                truth=seldom,
                why=f"It takes {large // 3} blues where {decimal(large * share, 3)} are expected.",
                edges=(1, 5, 15, 30),
            ),
        ],
        pool=lambda: [
            Pooled("by-hand", f"Samples of {small}", often, from_up(small / 3), f"A third or more of {small} are blue"),
            Pooled("runs", f"Sample of {small}", often, title=f"A third or more of {small} are blue"),
            Pooled("runs", f"Sample of {large}", seldom, title=f"A third or more of {large} are blue"),
        ],
        practice=(exactly_so_many, margin, narrower, misses),
        exercises=EXERCISES,
        setup={"bag": counts, "small": small, "large": large},
        remake=plan_for,
        lasting=["mystery"],
    )
