"""Lesson 4, How long will it hold?: a random variable, its mean and its spread."""

from fractions import Fraction
from functools import partial
from typing import Any

from station.chance.distribution import Distribution
from station.core.game import Game
from station.course import Exercise, LessonPlan, Prediction, Question, Slip
from station.course.lessons.shared import (
    Box,
    closing,
    die_faces,
    in_words,
    opening,
    product_of,
    three_chambers,
    usual_rules,
)
from station.course.pooled import Pooled, number_in
from station.course.questions import Numbers, decimal
from station.errors import StationError
from station.escape.lifetimes import Lifetime, lifetime
from station.escape.variant import EscapeVariant
from station.words import listing

HAZARDS = ("yellow", "red", "green", "blue", "orange")
ROUNDED = Fraction(2, 100)


def near_its_end(rules: EscapeVariant) -> Game:
    """A game whose chamber A1 has every hazard but yellow, and room for two more candies."""
    held = HAZARDS[:0:-1]  # Orange first, so that nothing ignites.
    smaller = rules.replace(capacity=len(held) + 2, starting_counters=len(held))
    return Game(smaller, moves=["start A1", "start C1", *(f"draw {colour}" for colour in held)])


def nearly_full(rules: EscapeVariant, missing: int = 1, room: int = 2) -> Lifetime:
    """The lifetime of such a chamber. It may lack more of the hazards, though not orange, or have more room."""
    held = HAZARDS[missing:]
    return lifetime(rules.replace(capacity=len(held) + room), held)


def chances_to_find(short: Distribution) -> dict[str, Question]:
    """Boxes for the three chances of a `nearly_full` chamber."""
    hit, miss = short[1], 1 - short[1]
    return {
        "It falls on draw 1": Box(answer=hit, hint="What share of the bag is yellow?", working="It needs a yellow."),
        "It falls on draw 2": Box(
            answer=short[2],
            slips=[Slip(hit, "That is yellow on draw 2. The chamber must also get through draw 1.")],
            hint="It takes another colour, and then yellow.",
            working=f"Another colour, then yellow: {miss} × {hit}.",
        ),
        "It falls on draw 3": Box(
            answer=short[3],
            slips=[Slip(miss**2 * hit, "The third candy need not be yellow. There is no room for it.")],
            hint="If it gets through two draws, any third candy brings it down.",
            working=f"No yellow twice, then anything: {miss} × {miss} × 1.",
        ),
    }


def mean_to_find(short: Distribution) -> dict[str, Question]:
    box = Box(
        kind="number",
        answer=short.mean,
        slips=[
            Slip(Fraction(sum(short), len(short)), "You gave them all the same weight. Weight each by its chance."),
            Slip(Fraction(short.mode), "That is the commonest lifetime, the mode. The mean feels the rare ones too."),
            Slip(short.mean / len(short), "There is no need to divide. The chances already add up to 1."),
        ],
        hint="Multiply each lifetime by its chance, then add.",
        working=" + ".join(f"{draws} × {chance}" for draws, chance in short.items()),
    )
    return {"The mean lifetime, in draws": box}


def spread_to_find(short: Distribution) -> dict[str, Question]:
    squares = {(draws - short.mean) ** 2: chance for draws, chance in short.items()}
    ask = partial(Box, kind="number", slack=ROUNDED)
    return {
        "The variance": ask(
            answer=short.variance,
            slips=[
                Slip(sum(squares, Fraction(0)), "You added the squares as they are. Weight each by its chance."),
                Slip(sum(squares, Fraction(0)) / len(squares), "They are not equally likely. Weight each square."),
                Slip(Fraction(0), "The distances cancel out unless you square them first."),
            ],
            hint="Take the mean from each lifetime. Square that, multiply by the chance, and add up.",
            working=" + ".join(f"{decimal(abs(draws - short.mean), 3)}² × {chance}" for draws, chance in short.items()),
        ),
        "The standard deviation, in draws": ask(
            answer=Fraction(short.sd),
            slips=[Slip(short.variance, "That is the variance. Take its square root to get back to draws.")],
            hint="Take the square root of the variance.",
            working=f"√{decimal(short.variance, 3)}",
        ),
    }


def _lives(numbers: Numbers) -> tuple[Distribution, str]:
    short = numbers.between(3, 6)
    values = (short, short + numbers.between(2, 4), short + numbers.between(9, 18))
    shares = numbers.among((50, 40, 10), (60, 30, 10), (70, 20, 10), (50, 30, 20))
    parts = listing((f"{value} draws with chance {share}%" for value, share in zip(values, shares, strict=True)), "or")
    return Distribution(dict(zip(values, shares, strict=True))), f"A chamber lasts {parts}."


def mean_life(numbers: Numbers) -> Question:
    life, text = _lives(numbers)
    return Question(
        text=f"{text} What is its mean lifetime, in draws?",
        kind="number",
        answer=life.mean,
        ideas=["expected"],
        slips=[
            Slip(
                Fraction(life.mode),
                "That is the commonest lifetime, the mode. The mean feels the rare ones too.",
                "likeliest",
            ),
            Slip(
                Fraction(sum(life), 3),
                "You gave all three the same weight. Weight each by its chance.",
                "plain_average",
            ),
        ],
        hint="Multiply each lifetime by its chance, then add.",
        working=f"Work out {' + '.join(f'{value} × {decimal(chance)}' for value, chance in life.items())}.",
    )


def below_the_mean(numbers: Numbers) -> Question:
    life, text = _lives(numbers)
    below = [value for value in life if value < life.mean]
    return Question(
        text=f"{text} What is the chance that its lifetime is less than the mean?",
        answer=life.chance(below),
        ideas=["expected"],
        slips=[
            Slip(
                Fraction(1, 2),
                "The mean need not split the chances in half. That is the median's job.",
                "mean_as_usual",
            )
        ],
        hint="Find the mean first. Then add the chances of the lifetimes below it.",
        working=f"The mean is {decimal(life.mean)}, so add up the chance of {listing(below)} draws.",
    )


def spread(numbers: Numbers) -> Question:
    short, gap, share = numbers.between(4, 9), 5 * numbers.between(1, 4), numbers.among(80, 90)
    life = Distribution({short: share, short + gap: 100 - share})
    squares = " + ".join(f"{decimal(chance)} × {decimal(abs(value - life.mean))}²" for value, chance in life.items())
    return Question(
        text=f"A chamber lasts {short} draws with chance {share}%, or {short + gap} draws with chance {100 - share}%. "
        "What is the standard deviation of its lifetime?",
        kind="number",
        answer=Fraction(life.sd).limit_denominator(10),
        ideas=["spread"],
        slips=[
            Slip(life.variance, "That is the variance. Take its square root to get back to draws.", "variance_for_sd"),
            Slip(
                Fraction(gap, 2),
                "That treats both lifetimes as equally likely. Weight each by its chance.",
                "equally_likely",
            ),
            Slip(
                life.mean,
                "That is the mean. The standard deviation says how far from it lifetimes fall.",
                "mean_for_spread",
            ),
        ],
        hint="Find the mean. Square each distance from it, weight by the chances, add, and take the square root.",
        working=f"The mean is {decimal(life.mean)}. The variance is {squares} = {decimal(life.variance)}. "
        "Take its square root.",
    )


def last_hazard(numbers: Numbers) -> Question:
    colours, draw = numbers.between(3, 6), numbers.between(2, 4)
    hit = Fraction(1, colours)
    return Question(
        text=f"A chamber will collapse at the next blue. Each draw is blue with chance 1/{colours}. "
        f"What is the chance that it collapses on exactly draw {draw}?",
        answer=(1 - hit) ** (draw - 1) * hit,
        ideas=["repeats", "and"],
        slips=[
            Slip(
                hit,
                "That is the chance of blue on that draw. The chamber must also survive the draws before.",
                "one_trial",
            ),
            Slip(
                1 - (1 - hit) ** draw,
                "That is the chance that it collapses by that draw. You want exactly then.",
                "exactly",
            ),
            Slip(hit**draw, "That is blue every time. The earlier draws must not be blue.", "no_misses"),
        ],
        hint="The earlier draws must all miss, and then the last must be blue.",
        working=f"Miss, then hit: {product_of([1 - hit] * (draw - 1))} × {hit}.",
    )


def _still_holds(life: dict[int, Fraction], n: int) -> Fraction:
    return Distribution(life).chance(lambda draws: draws > n)


def _draws_left(life: dict[int, Fraction], n: int) -> Fraction:
    return Distribution(life).given(lambda draws: draws > n).mean - n


def _last_draws(missing: int, room: int) -> dict[int, Fraction]:
    return dict(nearly_full(usual_rules("classic").replace(replacement=True), missing, room))


_THREE = {2: Fraction(1, 2), 5: Fraction(1, 3), 11: Fraction(1, 6)}
_FOUR = {1: Fraction(1, 10), 3: Fraction(2, 5), 4: Fraction(3, 10), 20: Fraction(1, 5)}
EXERCISES = (
    Exercise("still_holds", _still_holds, [(_THREE, 3), (_THREE, 5), (_FOUR, 0), (_FOUR, 3), (_FOUR, 20)]),
    Exercise("draws_left", _draws_left, [(_THREE, 2), (_THREE, 0), (_FOUR, 3), (_FOUR, 10)]),
    Exercise("last_draws", _last_draws, [(1, 2), (2, 3), (3, 1), (4, 12)]),
)


def plan_for(bag: Any, capacity: int) -> LessonPlan:
    """The lesson for a count of each colour, and for chambers that hold so many candies."""
    rules = usual_rules(bag).replace(capacity=capacity, replacement=True)
    if not all(rules.bag.get(colour) for colour in HAZARDS):
        raise StationError(f"This lesson needs all five hazards in the bag: {listing(HAZARDS)}.")
    life = lifetime(rules)
    mean = round(life.mean)
    if not (life.mode < mean and life.median < life.mean):
        raise StationError(
            "This lesson needs a long tail of lifetimes, and here too many chambers overflow first. "
            "Raise the capacity, or add more of the rarest hazard."
        )
    bag = dict(rules.bag)
    way = "Draw each candy blind, and put it back."
    if len(bag) == 6 and len(set(bag.values())) == 1:
        way = f"Roll a die for each candy: {die_faces(bag)}."
    return LessonPlan(
        number=4,
        title="How long will it hold?",
        topic="Random variables",
        ages="15+",
        standards="CCSS HSS-MD.A.1–4; AP 2.8–2.9",
        goals=(
            "Read the distribution of a random variable.",
            "Work out a mean and a standard deviation from chances.",
            "Tell the mean from the mode and the median when there is a long tail.",
        ),
        timing=(
            *opening(predict=3, try_it=5, simulate=3),
            (5, "Count one draw at a time"),
            (3, "Find the mean"),
            (5, "Find the spread"),
            (3, "The whole distribution"),
            (2, "Is the mean usual?"),
            *closing(explain=5, practise=9),
        ),
        cut=("Try it", "Count one draw at a time", "Explain"),
        extension="The fastest possible collapse, and how ignition spoils a count. Then other bags (15 minutes).",
        misconceptions=(
            "The mean is what usually happens.",
            "Half of all results lie on each side of the mean.",
            "Averaging the possible values without their chances.",
        ),
        discussion=(
            "You are inside the chamber. Which one number would you want to be told?",
            "Why does the tail stretch to the right and not to the left?",
            "Where else is the mean higher than what most people get?",
        ),
        story=f"Candies land in one chamber, one at a time, from a bag that never runs low: {in_words(bag)}. "
        f"The chamber collapses when it holds all five hazards ({listing(HAZARDS)}), or more than {capacity} candies. "
        "If it has green and blue but no orange, one green and one blue turn into an orange.",
        by_hand=f"{way} Count the candies until the chamber collapses. Do 5, and add them to a class dot plot.",
        count="From the class dot plot, find the mean, the median and the mode. What share hit the mean exactly?",
        counted=lambda: (
            f"In the long run the mean is {float(life.mean):.1f}, the median {life.median} and the mode {life.mode}. "
            "A class's own mode will often be a few draws out."
        ),
        explain="A friend hears the mean lifetime and plans to leave one draw before it. Is that a safe plan? "
        "Use the shape of the distribution, and say how it differs from your guess.",
        rubric=(
            "Says that lifetimes vary widely and that a long right tail lifts the mean, "
            "so most chambers fall before it.",
            "Says that the mean is only an average, without the spread or the tail.",
            "Treats the mean as what will happen, or gives no reason.",
        ),
        position=lambda: Game(three_chambers(rules), moves=["start B1", "start C1"]),
        predict=lambda: [
            Prediction(
                name="exactly-the-mean",
                text=f"The mean lifetime is about {mean} draws. "
                f"What is the chance that your chamber collapses on exactly draw {mean}?",
                truth=life[mean],
                why="Lifetimes are so spread out that no single one is likely.",
                edges=(10, 20, 40, 60),
            ),
            Prediction(
                name="commonest",
                text="You must bet on one exact lifetime. Where is the best bet?",
                choices={
                    "fewer": f"Fewer than {mean} draws",
                    "exactly": f"Exactly {mean} draws",
                    "more": f"More than {mean} draws",
                },
                truth="fewer",  # Any other set-up has been refused.
                why=f"The commonest lifetime is {life.mode} draws. A few long lives pull the mean up.",
            ),
        ],
        pool=lambda: [
            Pooled("by-hand", "Lifetimes", float(life.mean), number_in, "Mean lifetime, in draws"),
            Pooled("runs", "Lifetime, in draws", float(life.mean), number_in, "Mean lifetime, in draws"),
        ],
        practice=(mean_life, below_the_mean, spread, last_hazard),
        exercises=EXERCISES,
        setup={"bag": bag, "capacity": capacity},
        remake=plan_for,
    )
