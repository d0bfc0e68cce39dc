"""Lesson 4, How long will it hold?: a random variable, its mean and its spread."""

from fractions import Fraction

from station.chance.distribution import Distribution
from station.course.lesson_plan import LessonPlan
from station.course.predictions import Prediction
from station.course.questions import Numbers, Question, Slip, decimal
from station.escape.bag import bag_variant
from station.escape.exact import lifetime
from station.words import listing

RULES = {"capacity": 30, "replacement": True}


def counted() -> str:
    life = lifetime(bag_variant("classic").replace(**RULES))
    return (
        f"In the long run the mean is {float(life.mean):.1f}, the median {life.median} and the mode {life.mode}. "
        "A class's own mode will often be a few draws out."
    )


def predict() -> list[Prediction]:
    life = lifetime(bag_variant("classic").replace(**RULES))
    mean = round(life.mean)
    choices = {
        "fewer": f"Fewer than {mean} draws",
        "exactly": f"Exactly {mean} draws",
        "more": f"More than {mean} draws",
    }
    return [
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
            choices=choices,
            truth=list(choices)[1 + (life.mode > mean) - (life.mode < mean)],
            why=f"The commonest lifetime is {life.mode} draws. A few long lives pull the mean up.",
        ),
    ]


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
        slips=[
            Slip(Fraction(life.mode), "That is the commonest lifetime, the mode. The mean feels the rare ones too."),
            Slip(Fraction(sum(life), 3), "You gave all three the same weight. Weight each by its chance."),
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
        slips=[Slip(Fraction(1, 2), "The mean need not split the chances in half. That is the median's job.")],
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
        slips=[
            Slip(life.variance, "That is the variance. Take its square root to get back to draws."),
            Slip(Fraction(gap, 2), "That treats both lifetimes as equally likely. Weight each by its chance."),
            Slip(life.mean, "That is the mean. The standard deviation says how far from it lifetimes fall."),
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
        slips=[
            Slip(hit, "That is the chance of blue on that draw. The chamber must also survive the draws before."),
            Slip(1 - (1 - hit) ** draw, "That is the chance that it collapses by that draw. You want exactly then."),
            Slip(hit**draw, "That is blue every time. The earlier draws must not be blue."),
        ],
        hint="The earlier draws must all miss, and then the last must be blue.",
        working=f"Miss, then hit: {' × '.join([str(1 - hit)] * (draw - 1))} × {hit}.",
    )


PLAN = LessonPlan(
    number=4,
    title="How long will it hold?",
    ages="15+",
    standards="CCSS HSS-MD.A.1–4; AP 2.8–2.9",
    goals=(
        "Read the distribution of a random variable.",
        "Work out a mean and a standard deviation from chances.",
        "Tell the mean from the mode and the median when there is a long tail.",
    ),
    timing=((3, "Predict"), (5, "Try it"), (3, "Simulate"), (7, "Count"), (3, "Explain"), (9, "Practise")),
    extension="The fastest possible collapse, and how ignition spoils the obvious count (10 minutes).",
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
    story="Candies land in one chamber, one at a time, from six equally common colours. The chamber collapses when "
    "it holds all five hazards (every colour but brown), or more than 30 candies. "
    "If it has green and blue but no orange, one green and one blue turn into an orange.",
    by_hand="Roll a die for each candy: 1 yellow, 2 red, 3 green, 4 blue, 5 orange, 6 brown. Count the rolls until the "
    "chamber collapses. Do 5 chambers, and add them to a class dot plot.",
    count="From the class dot plot, find the mean, the median and the mode. What share hit the mean exactly?",
    counted=counted,
    explain="A friend hears the mean lifetime and plans to leave one draw before it. Is that a safe plan? "
    "Use the shape of the distribution, and say how it differs from your guess.",
    rubric=(
        "Says that lifetimes vary widely and that a long right tail lifts the mean, so most chambers fall before it.",
        "Says that the mean is only an average, without the spread or the tail.",
        "Treats the mean as what will happen, or gives no reason.",
    ),
    predict=predict,
    practice=(mean_life, below_the_mean, spread, last_hazard),
)
