"""Lesson 12, How likely?: the chance line, chances as fractions, and "not"."""

from collections import Counter
from collections.abc import Sequence
from fractions import Fraction
from itertools import count
from typing import Any

from station.core.bags import draws
from station.core.game import Game
from station.course import Exercise, LessonPlan, Prediction, Question, Slip, first_draws
from station.course.lessons.missions import PACK_THE_POD
from station.course.lessons.shared import Box, closing, colour_counts, in_words, opening, usual_rules
from station.course.pooled import Pooled, one_of
from station.course.questions import Numbers
from station.errors import StationError
from station.words import how_many

KIT = "pink"  # The colour of a repair kit.
MOST_CANDIES = 20
MOST_EXTRA = 20  # Kits that the last step can add to bag B.
_WHOLE_BAG = "The bottom number counts all the candies, and not just the others."


def chance_to_find(hits: int, total: int) -> Question:
    """The chance of drawing one of so many candies, as a box to fill in."""
    slips = [
        Slip(Fraction(hits, total - hits), _WHOLE_BAG),
        Slip(1 - Fraction(hits, total), "You counted the other candies. Count the ones that you want."),
    ]
    return Box(
        answer=Fraction(hits, total),
        slips=[slip for slip in slips if slip.value != Fraction(hits, total)],
        hint="On top, count the candies that you want. Underneath, count them all.",
        working=f"That is {hits} of the {total} candies.",
    )


def _three_colours(numbers: Numbers) -> tuple[int, int, Counter[str]]:
    red, blue, green = numbers.between(2, 5), numbers.between(3, 7), numbers.between(3, 8)
    return red, red + blue + green, Counter(red=red, blue=blue, green=green)


def one_red(numbers: Numbers) -> Question:
    red, total, bag = _three_colours(numbers)
    return Question(
        text=f"A bag holds {in_words(bag)} candies. You draw one. What is the chance that it is red?",
        bags=[bag],
        answer=Fraction(red, total),
        ideas=["share"],
        slips=[
            Slip(Fraction(red, total - red), _WHOLE_BAG, "odds"),
            Slip(Fraction(1, 3), "The three colours are not equally likely. Count the candies.", "equally_likely"),
            Slip(1 - Fraction(red, total), "That is the chance that it is not red.", "complement"),
        ],
        hint="How many candies are red? How many are there in all?",
        working=f"{red} of the {total} candies are red.",
    )


def not_red(numbers: Numbers) -> Question:
    red, total, bag = _three_colours(numbers)
    return Question(
        text=f"A bag holds {in_words(bag)} candies. You draw one. What is the chance that it is not red?",
        bags=[bag],
        answer=1 - Fraction(red, total),
        ideas=["opposite", "share"],
        slips=[
            Slip(Fraction(red, total), "That is the chance of red. You want all the others.", "complement"),
            Slip(Fraction(2, 3), "Two colours of the three are not red. But count the candies.", "equally_likely"),
        ],
        hint="Blue is not red. Green is not red. How many candies is that?",
        working=f"{total - red} of the {total} candies are not red.",
    )


def better_bag(numbers: Numbers) -> Question:
    few, others = numbers.between(2, 4), numbers.between(1, 3)
    many = few + numbers.between(1, 4)
    more_others = others * many // few + numbers.between(2, 5)
    small, big = few + others, many + more_others
    return Question(
        text=f"One bag has {few} pink kits among {small} candies. Another has {many} kits among {big} candies. "
        "You draw from the better bag. What is your chance of a kit?",
        bags=[{"pink": few, "brown": others}, {"pink": many, "brown": more_others}],
        answer=Fraction(few, small),
        ideas=["share"],
        slips=[
            Slip(Fraction(many, big), "That bag has more kits. But they are a smaller share of it.", "count_for_share"),
            Slip(Fraction(few + many, small + big), "You tipped the bags together. Choose just one.", "pooled"),
        ],
        hint="Write each bag's chance as a fraction. Which fraction is bigger?",
        working=f"{few}/{small} is more than {many}/{big}, so the small bag is better.",
    )


def reds_to_order(numbers: Numbers) -> Question:
    top, bottom = numbers.among((1, 3), (1, 4), (2, 3), (3, 4), (2, 5), (3, 5))
    groups = numbers.between(2, 6)
    total, red = bottom * groups, top * groups
    return Question(
        text=f"You fill a bag with {total} candies. The chance of red must be {top}/{bottom}. How many must be red?",
        answer=Fraction(red),
        kind="number",
        ideas=["share"],
        slips=[
            Slip(Fraction(top), f"That would do for a bag of {bottom}. This bag is bigger.", "count_for_share"),
            Slip(Fraction(total - red), "That is how many are not red.", "complement"),
        ],
        hint=f"Put the candies in groups of {bottom}. Each group needs {top} red.",
        working=f"There are {groups} groups of {bottom}, with {top} red in each.",
    )


def _chance_of(bag: Any, colour: str) -> Fraction:
    return draws(bag, 1).chance(lambda hand: hand == (colour,))


def _chance_of_not(bag: Sequence[str], colour: str) -> Fraction:
    return draws(bag, 1).chance(lambda hand: hand != (colour,))


def _best_bag(bags: Sequence[Sequence[str]], colour: str) -> Sequence[str]:
    return max(bags, key=lambda bag: _chance_of(bag, colour))


_BAGS = [["red", "red", "blue"], ["red"] * 3 + ["blue"] * 4, ["red", "blue", "green", "green"]]
_DRAWS = [(_BAGS[0], "red"), (_BAGS[1], "blue"), (_BAGS[2], "green"), (_BAGS[0], "green")]
EXERCISES = (
    Exercise("chance_of", _chance_of, _DRAWS),
    Exercise("chance_of_not", _chance_of_not, _DRAWS),
    Exercise("best_bag", _best_bag, [(_BAGS, colour) for colour in ("red", "blue", "green")]),
)


def one_draw(bag: Any) -> Game:
    """A chamber that is about to get one candy from this bag, in which pink is a repair kit."""
    return first_draws(usual_rules(bag).replace(kinds={"kit": {"colour": KIT, "sign": "kit"}}), 1)


def _with_kits(bag: Any) -> Counter[str]:
    counts = colour_counts(bag)
    if not 0 < counts[KIT] < counts.total() <= MOST_CANDIES:
        raise StationError(f"Each bag needs up to {MOST_CANDIES} candies: some {KIT}, and some not.")
    return counts


def plan_for(bag_a: Any, bag_b: Any) -> LessonPlan:
    """The lesson for two bags. Bag B has more repair kits, and yet the smaller chance of one."""
    a, b = _with_kits(bag_a), _with_kits(bag_b)
    from_a, from_b = _chance_of(a, KIT), _chance_of(b, KIT)
    if a[KIT] >= b[KIT] or from_a <= from_b:
        raise StationError(f"Give bag B more {KIT} candies than bag A, but make them a smaller share of it.")
    extra = next(more for more in count() if Fraction(b[KIT] + more, b.total() + more) > from_a)
    if extra > MOST_EXTRA:
        raise StationError(f"Make the two shares closer. Bag B must beat bag A with up to {MOST_EXTRA} more kits.")
    shares = (
        f"Bag A has {how_many(a[KIT], 'kit')} in {a.total()}. "
        f"Bag B has {b[KIT]} in {b.total()}, which is a smaller share."
    )
    return LessonPlan(
        number=12,
        title="How likely?",
        topic="From impossible to certain",
        ages="11+",
        standards="CCSS 7.SP.C.5, C.7a; GCSE P3–4",
        goals=(
            "Place an event on the line from impossible to certain.",
            "Write a chance as a fraction, and compare two chances.",
            "Find the chance of “not”, and fill a bag to give a chance.",
        ),
        timing=(
            *opening(predict=3, try_it=5, simulate=4),
            (4, "The chance line"),
            (3, "Name the places"),
            (3, "Back to the two bags"),
            (3, "Find “not”"),
            *closing(explain=6, practise=6, mission=6),
        ),
        cut=("Try it", "Simulate", "Explain"),
        extension=f"Add kits to bag B until it beats bag A, which takes {extra}. A kit is never certain (10 minutes).",
        misconceptions=(
            "More of them means more likely: students count the kits, and forget the size of the bag.",
            "Comparing the kits with the other candies, and not with the whole bag.",
            "Taking “unlikely” to mean “impossible”, or “likely” to mean “certain”.",
        ),
        discussion=(
            "Some of us drew more kits from bag B. Does that make it the better bag?",
            "Name something impossible, something certain, and something with an even chance.",
            "In the mission's last level, which sizes of bag can fill the order? Why only those?",
            "Double everything in a bag. What happens to each chance?",
        ),
        story=f"Your station needs a repair kit. The {KIT} candies are kits. You draw one candy without looking.\n"
        f"Bag A holds {in_words(a)}. Bag B holds {in_words(b)}.",
        bags={"Bag A": a, "Bag B": b},
        by_hand="Make both bags. Draw a candy and put it back, 20 times from each bag. Tally the kits.",
        count="Draw a line from 0 (impossible) to 1 (certain). Mark the even chance.\n"
        "Mark these, as fractions: a kit from A, a kit from B.\n"
        "Add these too: no kit from A, an apple from A, a candy from B.\n"
        "Then draw a bag of red, blue and green. Red's chance must be 1/4, and blue twice as likely as green.",
        counted=lambda: (
            f"An even chance is 1/2. A kit from A is {from_a}, and a kit from B is {from_b}. No kit from A is "
            f"{1 - from_a}. An apple from A is 0, and a candy from B is 1. "
            "The bag has 1 red, 2 blue and 1 green, or twice or three times as many of each, and so on."
        ),
        explain=f"Sam says: “Bag B has {b[KIT]} kits, and bag A has only {a[KIT]}. So bag B is better.” "
        "What did Sam forget?",
        rubric=(
            "Says that the size of the bag matters too, and compares the two shares or fractions.",
            "Chooses bag A, or notices bag B's other candies, without comparing the shares.",
            "Agrees with Sam, or gives no reason.",
        ),
        position=lambda: one_draw(a),
        predict=lambda: [
            Prediction(
                name="which-bag",
                text="You want a repair kit. Which bag gives you the better chance?",
                choices={"a": "Bag A", "b": "Bag B", "same": "They are the same"},
                truth="a",
                why=shares,
            ),
            Prediction(
                name="no-kit",
                text="You draw from bag A. What is the chance that you do not get a kit?",
                truth=1 - from_a,
                why=f"Count the candies that are not kits. That is {a.total() - a[KIT]} of the {a.total()} in bag A.",
                edges=(20, 35, 45, 55),
            ),
        ],
        pool=lambda: [
            Pooled("by-hand", "Bag A", from_a, one_of("a kit"), "A kit from bag A"),
            Pooled("by-hand", "Bag B", from_b, one_of("a kit"), "A kit from bag B"),
            Pooled("runs", "A kit from bag A", from_a),
            Pooled("runs", "A kit from bag B", from_b),
        ],
        practice=(one_red, not_red, better_bag, reds_to_order),
        mission=PACK_THE_POD,
        exercises=EXERCISES,
        setup={"bag_a": a, "bag_b": b},
        remake=plan_for,
    )
