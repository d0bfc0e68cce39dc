"""Lesson 11, How many oranges?: the binomial distribution, and the wait for a first success."""

from fractions import Fraction
from itertools import count
from math import ceil, comb
from typing import Any

from station.chance.independent import binomial
from station.course import Exercise, LessonPlan, Prediction, Question, Slip, first_draws
from station.course.lessons.shared import Box, closing, drawing_by_hand, in_words, opening, plain_counts, product_of
from station.course.pooled import Pooled, from_up, number_in
from station.course.questions import Numbers
from station.errors import StationError
from station.words import percent, power

ONE_IN = range(4, 7)  # More than the tree's three draws, and no more than a chamber can start with.
SURE = Fraction(95, 100)


def some_within(n: int, p: Fraction) -> Fraction:
    """The chance of at least one success in `n` draws."""
    return 1 - binomial(n, p)[0]


def success_on(draw: int, p: Fraction) -> Fraction:
    """The chance that the first success comes on just this draw."""
    return (1 - p) ** (draw - 1) * p


def draws_needed(p: Fraction, sure: Fraction) -> int:
    """The fewest draws that hold a success with at least this chance."""
    return next(n for n in count(1) if some_within(n, p) >= sure)


def paths_to_find(n: int) -> dict[str, Question]:
    """What the student works out to get from the tree to the formula."""
    p = Fraction(1, n)
    chances = binomial(n, p)
    path = chances[1] / n
    return {
        f"One path: orange, then {n - 1} misses": Box(
            answer=path,
            slips=[Slip(p, "The other draws must miss, and each miss has a chance too.")],
            hint=f"Multiply the chances of all {n} draws.",
            working=f"{p} × {_to_the(1 - p, n - 1)}",
        ),
        "Paths with exactly one orange": Box(
            kind="number",
            answer=Fraction(n),
            slips=[Slip(Fraction(2**n), "That is every path. Keep those with just one orange.")],
            hint="On which draws could the orange come?",
            working=f"It can come on any of the {n} draws.",
        ),
        "P(exactly one orange)": Box(
            answer=chances[1],
            slips=[
                Slip(path, "That is one path. Multiply by the number of paths."),
                Slip(Fraction(n, 2**n), "Paths with more oranges are rarer, so you cannot just count them."),
            ],
            hint="Those paths all have the same chance. Add them up.",
            working=f"{n} × {path}",
        ),
    }


def waits_to_find(n: int) -> dict[str, Question]:
    """What the student works out to see that each wait is less likely than the one before."""
    p, questions = Fraction(1, n), {}
    for draw in (1, 2, n):
        slips = [Slip((1 - p) ** draw * p, "That is one miss too many. The last draw is the orange.")]
        slips += [Slip(p, "That is any orange on this draw. To be the first, it needs all before it to miss.")]
        questions[f"P(the first orange is on draw {draw})"] = Box(
            answer=success_on(draw, p),
            slips=[slip for slip in slips if slip.value != success_on(draw, p)],
            hint="Multiply along the one path: a miss for each earlier draw, and then an orange.",
            working=product_of([1 - p] * (draw - 1) + [p]) if draw > 1 else "",
        )
    return questions


def _to_the(chance: Fraction, exponent: int | str) -> str:
    return power(f"({chance})", exponent)


def _bag(numbers: Numbers) -> tuple[Fraction, str]:
    size = numbers.among(3, 4, 5, 8, 10)
    return Fraction(1, size), f"One candy in {size} is orange, and each is put back."


def some_orange(numbers: Numbers) -> Question:
    (p, bag), n = _bag(numbers), numbers.between(3, 7)
    return Question(
        text=f"{bag} What is the chance of at least one orange in {n} draws?",
        answer=some_within(n, p),
        ideas=["opposite", "repeats"],
        slips=[
            Slip(
                n * p,
                "That is the mean number of oranges. Adding counts a hand once for each orange in it.",
                "added_tries",
            ),
            Slip(binomial(n, p)[0], "That is the chance of no orange. You want everything else.", "complement"),
            Slip(binomial(n, p)[1], "That is exactly one. Two or more count as well.", "exactly"),
        ],
        hint="Only one path has no orange. Take its chance from 1.",
        working=f"Work out 1 − {_to_the(1 - p, n)}.",
    )


def so_many_oranges(numbers: Numbers) -> Question:
    (p, bag), n, k = _bag(numbers), numbers.between(6, 8), numbers.between(2, 3)
    chance = binomial(n, p)[k]
    return Question(
        text=f"{bag} In {n} draws, what is the chance of exactly {k} oranges?",
        answer=chance,
        ideas=["repeats"],
        slips=[
            Slip(
                chance / comb(n, k),
                "That is one path. Multiply by the number of ways to place the oranges.",
                "one_order",
            ),
            Slip(comb(n, k) * p**k, "The other draws must miss, and each miss has a chance too.", "no_misses"),
            Slip(
                Fraction(comb(n, k), 2**n),
                "The paths are not equally likely, so you cannot just count them.",
                "equally_likely",
            ),
        ],
        hint=f"Find the chance of one path, and multiply by {n} choose {k}.",
        working=f"There are {comb(n, k)} paths, each with chance {_to_the(p, k)} × {_to_the(1 - p, n - k)}.",
    )


def first_orange_on(numbers: Numbers) -> Question:
    (p, bag), draw = _bag(numbers), numbers.between(3, 6)
    return Question(
        text=f"{bag} What is the chance that the first orange comes on draw {draw}?",
        answer=success_on(draw, p),
        ideas=["repeats", "and"],
        slips=[
            Slip(p, "That is any orange on that draw. To be the first, it needs all before it to miss.", "one_trial"),
            Slip(
                binomial(draw, p)[1],
                "That lets the one orange come on any draw. Here it has to be the last.",
                "any_order",
            ),
            Slip(success_on(draw + 1, p), "That is one miss too many. The last draw is the orange.", "extra_miss"),
        ],
        hint="There is just one path: some misses, and then an orange.",
        working=f"That is {draw - 1} misses and then an orange: {_to_the(1 - p, draw - 1)} × {p}.",
    )


def sure_of_one(numbers: Numbers) -> Question:
    (p, bag), level = _bag(numbers), numbers.among(75, 80, 90, 99)
    needed = draws_needed(p, Fraction(level, 100))
    slips = [Slip(1 / p, "That is the mean wait, and many waits are longer than the mean.", "mean_as_usual")]
    if (added := Fraction(ceil(Fraction(level, 100) / p))) != 1 / p:
        slips.append(
            Slip(
                added, "Chances on different draws do not add up. Look at the chance that they all miss.", "added_tries"
            )
        )
    return Question(
        text=f"{bag} How many draws does it take to be at least {level}% sure of an orange?",
        kind="number",
        answer=Fraction(needed),
        ideas=["repeats", "opposite"],
        slips=slips,
        hint=f"Keep multiplying by {1 - p} until the chance that all miss is {100 - level}% or less.",
        working=f"1 − {_to_the(1 - p, 'n')} is {percent(some_within(needed - 1, p))} for n = {needed - 1}, "
        f"and {percent(some_within(needed, p))} for n = {needed}.",
    )


def _exactly(k: int, n: int, p: Fraction) -> Fraction:
    return binomial(n, p)[k]


def _kth_orange_on(k: int, draw: int, p: Fraction) -> Fraction:
    return binomial(draw - 1, p)[k - 1] * p


_HALF, _SIXTH, _TENTH = Fraction(1, 2), Fraction(1, 6), Fraction(1, 10)
EXERCISES = (
    Exercise("exactly_k", _exactly, [(2, 4, _HALF), (0, 6, _SIXTH), (3, 5, _TENTH), (10, 60, _SIXTH)]),
    Exercise("draws_needed", draws_needed, [(_HALF, Fraction(3, 4)), (_SIXTH, _HALF), (_TENTH, Fraction(99, 100))]),
    Exercise("kth_orange_on", _kth_orange_on, [(1, 3, _HALF), (2, 4, _HALF), (2, 12, _SIXTH), (3, 3, _TENTH)]),
)


def plan_for(bag: Any) -> LessonPlan:
    """The lesson for a list of candies, or a count for each colour."""
    counts = plain_counts(bag, "orange")
    n, spare = divmod(counts.total(), counts["orange"])  # Orange is one candy in n, and the lesson makes n draws.
    if spare or n not in ONE_IN:
        raise StationError("This lesson needs exactly one candy in 4, in 5 or in 6 to be orange.")
    p = Fraction(1, n)
    oranges, some = binomial(n, p), some_within(n, p)
    draw_of = {"first": 1, "middle": (n + 1) // 2, "mean": n}
    return LessonPlan(
        number=11,
        title="How many oranges?",
        topic="The binomial, and waiting times",
        ages="15+",
        standards="CCSS HSS-MD.A.3; AP 2.10, 2.12",
        goals=(
            "Build the binomial formula from a tree, and say when it applies.",
            "Find the chance that a first success comes on a given draw, or by it.",
            "Tell a mean from what is likely, and from what is certain.",
        ),
        timing=(
            *opening(predict=3, try_it=4, simulate=3),
            (6, "Count with a tree"),
            (5, "From tree to formula"),
            (2, "The whole distribution"),
            (3, "Wait for an orange"),
            (4, "Count the wait"),
            (2, "How long to be sure?"),
            *closing(explain=4, practise=7),
        ),
        cut=("Try it", "The whole distribution", "Wait for an orange", "How long to be sure?", "Explain"),
        extension="With more draws the bell appears, and the exact mean gets rarer (10 minutes).",
        misconceptions=(
            f"One in {n} means one in every {n}. That is the mean, and no promise about any {n} draws.",
            "Finding the chance of one path, and forgetting how many paths there are.",
            f"The mean wait is the likeliest. Draw 1 is, and to be {SURE * 100}% sure takes "
            f"{draws_needed(p, SURE)} draws.",
            "After a run of misses an orange is due. The wait from here is the same as from the start.",
        ),
        discussion=(
            "A “hundred-year flood” has a 1 in 100 chance each year. Is one certain in a century? Could there be two?",
            "A game's prize box wins 1 time in 20. Is it unfair if you open 20 and get nothing?",
            "Eat each candy that you draw. Why does the formula fail? When is an orange certain?",
        ),
        story=f"A bag holds these candies: {in_words(counts)}. So one candy in {n} is orange, which is fire. "
        f"Your chamber gets {n} draws, and each candy is put back. You will need a calculator.",
        by_hand=f"{drawing_by_hand(counts, n)} Count the oranges. Do 10 chambers, and tally 0, 1, 2 or more. "
        "Then draw until an orange comes, 10 times, and note each wait.",
        count=f"Draw a tree of orange or miss for 3 draws, and add the paths with exactly one orange. With no tree, do "
        f"the same for {n} draws, and find the chance of at least one. How likely is the first orange on draw 1, 2 "
        f"and {n}?",
        counted=lambda: (
            f"In 3 draws, 3 paths have one orange, and together they make {binomial(3, p)[1]}. In {n} draws, exactly "
            f"one has chance {n} × {p} × {_to_the(1 - p, n - 1)} = {percent(oranges[1])}, and at least one has "
            f"1 − {_to_the(1 - p, n)} = {percent(some)}. The first orange comes on draw 1 with chance {percent(p)}, "
            f"on draw 2 with {percent(success_on(2, p))} and on draw {n} with {percent(success_on(n, p))}."
        ),
        explain=f"Sam says: “One candy in {n} is orange. I have had {n - 1} misses, so the next draw has to be "
        f"orange.” What does “one in {n}” really promise? Use a chance that you found.",
        rubric=(
            f"Says that one in {n} is a long-run mean, that the next draw still has chance 1/{n}, and that {n} draws "
            "often hold no orange, or several.",
            "Says that an orange is not certain, or gives a right chance, without saying what the mean does promise.",
            "Agrees with Sam, or gives no reason.",
        ),
        position=lambda: first_draws(bag, n),
        predict=lambda: [
            Prediction(
                name="at-least-one",
                text=f"One candy in {n} is orange, and your chamber gets {n} draws. "
                "What is the chance of at least one orange?",
                truth=some,
                why=f"All {n} draws miss {percent(oranges[0])} of the time. "
                f"Exactly one orange has only {percent(oranges[1])}.",
                edges=(40, 60, 75, 95),
            ),
            Prediction(
                name="likeliest-wait",
                text="Now you draw until an orange comes. Which draw is likeliest to bring that first orange?",
                choices={name: f"Draw {draw}" for name, draw in draw_of.items()} | {"equal": "All are equally likely"},
                truth="first",
                why=f"Its chance is {percent(p)}. A later draw needs all before it to miss, so draw {n} has only "
                f"{percent(success_on(n, p))}.",
            ),
        ],
        pool=lambda: [
            Pooled("by-hand", "Your chambers", some, from_up(1), "At least one orange"),
            Pooled("runs", "Number of oranges", some, from_up(1), "At least one orange"),
            Pooled("runs", "Number of oranges", 1, number_in, "Mean number of oranges"),
            Pooled("waits", "Draws to the first orange", n, number_in, "Mean wait for an orange"),
        ],
        practice=(some_orange, so_many_oranges, first_orange_on, sure_of_one),
        exercises=EXERCISES,
        setup={"bag": counts},
        remake=plan_for,
    )
