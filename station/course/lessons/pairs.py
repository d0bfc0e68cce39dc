"""Lesson 2, Two candies: sample spaces and trees."""

from fractions import Fraction
from typing import Any

from station.chance.draws import FEW_CANDIES
from station.chance.events import at_least
from station.core.bags import draws
from station.course import Exercise, LessonPlan, Prediction, Question, Slip, first_draws
from station.course.lessons.missions import KEEP_THE_FIRE_OUT
from station.course.lessons.shared import check_plain, closing, colour_counts, in_words, opening
from station.course.pooled import Pooled, one_of
from station.course.questions import Numbers
from station.errors import StationError
from station.escape.bag import burning


def _bag(numbers: Numbers) -> tuple[int, int, str]:
    orange, brown = numbers.between(2, 7), numbers.between(3, 9)
    return orange, orange + brown, f"A bag holds {orange} orange and {brown} brown candies."


def both_orange(numbers: Numbers) -> Question:
    orange, total, bag = _bag(numbers)
    one = Fraction(orange, total)
    return Question(
        text=f"{bag} You draw one, put it back and draw again. What is the chance that both are orange?",
        bags=[{"orange": orange, "brown": total - orange}],
        answer=one**2,
        ideas=["and", "outcomes"],
        slips=[
            Slip(one, "That is the chance for one draw. Both draws have to be orange.", "one_trial"),
            Slip(2 * one, "You added. But two oranges are harder to get than one. Multiply along the path.", "added"),
            Slip(
                Fraction(1, 4),
                "There are four colour pairs, but they are not equally likely. Count candies.",
                "equally_likely",
            ),
            Slip(
                Fraction(1, 3),
                "“Two, one or no oranges” are three results, but they are not equally likely.",
                "equally_likely",
            ),
        ],
        hint="Follow one path of the tree: orange, then orange. The bag is the same both times.",
        working=f"Multiply along the path: {orange}/{total} × {orange}/{total}.",
    )


def one_of_each(numbers: Numbers) -> Question:
    orange, total, bag = _bag(numbers)
    brown = total - orange
    branch = Fraction(orange * brown, total * (total - 1))
    return Question(
        text=f"{bag} You draw two, and keep the first one out. What is the chance of one of each colour?",
        bags=[{"orange": orange, "brown": brown}],
        answer=2 * branch,
        ideas=["outcomes", "replacement"],
        slips=[
            Slip(branch, "That is only one order. Orange then brown counts. So does brown then orange.", "one_order"),
            Slip(
                Fraction(2 * orange * brown, total**2),
                "The first candy stays out, so the second total is smaller.",
                "put_back",
            ),
            Slip(
                Fraction(1, 3),
                "“Two, one or no oranges” are three results, but they are not equally likely.",
                "equally_likely",
            ),
        ],
        hint=f"Two paths of the tree give one of each. On the second draw the bag has {total - 1} candies.",
        working=f"Add the two paths: {orange}/{total} × {brown}/{total - 1} + {brown}/{total} × {orange}/{total - 1}.",
    )


def any_orange(numbers: Numbers) -> Question:
    orange, total, bag = _bag(numbers)
    brown, one = total - orange, Fraction(orange, total)
    return Question(
        text=f"{bag} You draw one, put it back and draw again. What is the chance of at least one orange?",
        bags=[{"orange": orange, "brown": brown}],
        answer=1 - (1 - one) ** 2,
        ideas=["opposite", "outcomes"],
        slips=[
            Slip(2 * one, "Adding the two chances counts “orange both times” twice. Take it off once.", "added_tries"),
            Slip((1 - one) ** 2, "That is the chance of no orange at all. You want everything else.", "complement"),
            Slip(2 * one * (1 - one), "That is exactly one orange. Two oranges count as well.", "exactly"),
            Slip(
                Fraction(3, 4),
                "Three of the four colour pairs have an orange, but they are not equally likely.",
                "equally_likely",
            ),
        ],
        hint="There is only one way to get no orange. Find its chance, and take that from 1.",
        working=f"No orange means brown twice, so work out 1 − {brown}/{total} × {brown}/{total}.",
    )


def _fire(bag: list[str], n: int = 2, replacement: bool = False) -> Fraction:
    return draws(bag, n, replacement=replacement).chance(at_least(1, "orange"))


def _matching(bag: list[str]) -> Fraction:
    return draws(bag, 2, replacement=True).chance(lambda pair: pair[0] == pair[1])


_BAGS = [["orange", "brown", "brown"], ["orange", "orange", "yellow", "brown", "brown"], ["orange"] * 3 + ["brown"] * 4]
EXERCISES = (
    Exercise("matching_colours", _matching, [(bag,) for bag in (*_BAGS, ["red", "green", "blue", "brown"])]),
    Exercise("fire_without_replacement", _fire, [(bag,) for bag in (*_BAGS, ["orange", "brown"])]),
    Exercise("fire_in", _fire, [(_BAGS[1], 1), (_BAGS[1], 3), (_BAGS[2], 4), (["orange"] * 2 + ["brown"] * 10, 5)]),
)


def plan_for(bag: Any) -> LessonPlan:
    """The lesson for a list of candies, or a count for each colour."""
    counts = colour_counts(bag)
    if not 0 < counts["orange"] < counts.total() <= FEW_CANDIES:
        raise StationError(f"This lesson needs up to {FEW_CANDIES} candies: some orange, and some not.")
    check_plain(counts)
    if len(set(counts.values())) == 1:
        raise StationError("With equal numbers of each colour, counting colours would work. Make them unequal.")
    size, kinds = counts.total(), len(counts) ** 2
    with_orange = kinds - (len(counts) - 1) ** 2
    put_back = draws(bag, 2, replacement=True).chance(burning)
    kept_out = draws(bag, 2, replacement=False).chance(burning)
    pairs, pairs_left = size * size, size * (size - 1)
    fires, fires_left = put_back * pairs, kept_out * pairs_left
    return LessonPlan(
        number=2,
        title="Two candies",
        topic="Sample spaces and trees",
        ages="12+",
        standards="CCSS 7.SP.C.8; HSS-CP.A.1, B.8; GCSE P7–8; AP 2.5, 2.7",
        goals=(
            "List a sample space whose outcomes are equally likely.",
            "Multiply along the branches of a tree, and add across them.",
            "Work with and without replacement.",
        ),
        timing=(
            *opening(predict=3, try_it=4, simulate=3),
            (6, "Count with a grid"),
            (4, "Keep the first one out"),
            (6, "Count with a tree"),
            *closing(explain=5, practise=6, mission=6),
        ),
        cut=("Keep the first one out", "Explain", "Mission"),
        extension="The same question for the real bag, with breaches and ignition (10 minutes).",
        misconceptions=(
            "All outcomes are equally likely: students list colour pairs, though some colours have more candies.",
            "Adding the two chances of orange, which counts “orange both times” twice.",
            "Treating orange-then-yellow and yellow-then-orange as one outcome.",
        ),
        discussion=(
            "Candies of one colour look alike. Why does it help to number them?",
            "Why does keeping the first candy out make a fire more likely?",
            "“I win the lottery or I don't, so it's 50–50.” What has gone wrong?",
        ),
        story=f"A bag holds these candies: {in_words(counts)}. Your chamber gets two, drawn without looking. "
        "Orange is fire: one is enough.",
        by_hand="Draw two candies, putting the first back. Tally fire or no fire, 20 times. "
        "Then do 20 more, keeping the first out.",
        count=f"Give each candy a name, such as O1. Make a {size} by {size} grid of first and "
        "second draws. Shade the fires. Which squares cannot happen if the first candy stays out?",
        counted=lambda: (
            f"{fires} of the {pairs} squares are fires. If the first stays out, the diagonal goes, "
            f"which leaves {fires_left} fires among {pairs_left}."
        ),
        explain=f"Sam says: “There are {kinds} colour pairs, and {with_orange} have an orange. So the chance of fire "
        f"is {with_orange}/{kinds}.” What did Sam miss? Did your own guess miss anything?",
        rubric=(
            "Says that colour pairs are not equally likely because some colours have more candies, and counts "
            "candies or multiplies chances instead.",
            "Gives the right chance, or notices the repeated colour, without saying why Sam's count fails.",
            "Agrees with Sam, or gives no reason.",
        ),
        position=lambda: first_draws(bag),
        predict=lambda: [
            Prediction(
                name="put-back",
                text="You draw a candy, put it back, and draw again. "
                "What is the chance that your chamber starts on fire?",
                truth=put_back,
                why=f"Of the {pairs} equally likely pairs of candies, {fires} have an orange.",
                edges=(45, 60, 70, 80),
            ),
            Prediction(
                name="kept-out",
                text="Now the first candy stays out of the bag. What is the chance that your chamber starts on fire?",
                truth=kept_out,
                why=f"No candy can come twice. That leaves {pairs_left} pairs, and {fires_left} have an orange.",
                edges=(45, 60, 70, 80),
            ),
        ],
        pool=lambda: [
            Pooled("by-hand", "Put it back", put_back, one_of("fire"), "Fire, first put back"),
            Pooled("by-hand", "Keep it out", kept_out, one_of("fire"), "Fire, first kept out"),
            Pooled("runs", "Fire, first put back", put_back),
            Pooled("runs", "Fire, first kept out", kept_out),
        ],
        practice=(both_orange, one_of_each, any_orange),
        mission=KEEP_THE_FIRE_OUT,
        exercises=EXERCISES,
        setup={"bag": counts},
        remake=plan_for,
    )
