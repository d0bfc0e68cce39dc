"""Lesson 3, Given that it burns: conditional probability and independence."""

from collections.abc import Callable
from fractions import Fraction
from typing import Any

from station.chance.draws import FEW_CANDIES
from station.chance.events import Hand, at_least, exactly, first, nth
from station.core.bags import draws
from station.course import Exercise, LessonPlan, Prediction, Question, Slip, first_draws
from station.course.lessons.shared import Box, closing, colour_counts, die_faces, in_words, opening
from station.course.pooled import Pooled, one_of
from station.course.questions import Numbers
from station.errors import StationError
from station.escape.bag import burning

TWO_ORANGES = exactly(2, "orange")

_BOTH = "That is the share of all the chambers that are both. “Given” leaves you a smaller group to count in."
_REVERSED = "That is the other way round. Look again at which fact you are told: that group goes on the bottom."


def _pairs(bag: Any, replacement: bool = True) -> Any:
    return draws(bag, 2, replacement=replacement)


def second_candy(bag: Any) -> dict[str, Question]:
    """What the student works out to see whether the second candy depends on the first."""
    grid, red, orange = _pairs(bag), nth(2, "red"), first("orange")
    kept_out = _pairs(bag, replacement=False).chance(red, given=orange)
    return {
        "P(second is red)": Box(
            answer=grid.chance(red),
            slips=[Slip(grid.chance(at_least(1, "red")), "That is a red on either draw. Look only at the second.")],
            hint="Picture the grid. What share of all its squares are in a red column?",
            working=f"Red is second in {grid.ways(red)} of all {grid.ways()} pairs.",
        ),
        "P(second is red | first is orange)": Box(
            answer=grid.chance(red, given=orange),
            slips=[
                Slip(grid.chance(red & orange), "That is out of all the pairs. Keep to those that start with orange."),
                Slip(kept_out, "That would be right if the orange stayed out. But it went back."),
            ],
            hint="Keep only the pairs that start with orange. What share of those end with red?",
            working=f"Red is second in {grid.ways(red & orange)} of the {grid.ways(orange)} with orange first.",
        ),
    }


def _log(numbers: Numbers) -> tuple[int, int, int, int, str]:
    total, fires, gassed = numbers.among(80, 100, 120), numbers.between(20, 45), numbers.between(12, 40)
    both = numbers.between(4, 11)
    text = f"Of {total} chambers, {fires} are burning and {gassed} have gas. That includes {both} that are both."
    return total, fires, gassed, both, text


def gas_given_fire(numbers: Numbers) -> Question:
    total, fires, gassed, both, log = _log(numbers)
    return Question(
        text=f"{log} You pick a burning chamber at random. What is the chance that it has gas?",
        answer=Fraction(both, fires),
        ideas=["conditional"],
        slips=[
            Slip(Fraction(both, gassed), _REVERSED, "reversed"),
            Slip(Fraction(both, total), _BOTH, "and_for_given"),
        ],
        hint="Forget every chamber that is not burning. How many are left, and how many of those have gas?",
        working=f"Only the {fires} burning chambers count, and {both} of them have gas.",
    )


def fire_given_no_gas(numbers: Numbers) -> Question:
    total, fires, gassed, both, log = _log(numbers)
    return Question(
        text=f"{log} What is the chance that a chamber is burning, given that it has no gas?",
        answer=Fraction(fires - both, total - gassed),
        ideas=["conditional"],
        slips=[
            Slip(Fraction(fires - both, fires), _REVERSED, "reversed"),
            Slip(Fraction(fires - both, total), _BOTH, "and_for_given"),
        ],
        hint="Make a two-way table and fill in the gaps. Then use only the chambers with no gas.",
        working=f"{total} − {gassed} = {total - gassed} have no gas, and {fires} − {both} = {fires - both} "
        "of those are burning.",
    )


def if_independent(numbers: Numbers) -> Question:
    total, spills, gassed = 200, 20 * numbers.between(2, 6), 10 * numbers.between(2, 7)
    return Question(
        text=f"Of {total} chambers, {spills} have a spill and {gassed} have gas. "
        "If spills and gas are independent, how many have both?",
        kind="number",
        answer=Fraction(spills * gassed, total),
        ideas=["and", "expected"],
        slips=[
            Slip(
                Fraction(0),
                "Independent does not mean “never together”. It means one tells you nothing new.",
                "exclusive",
            ),
            Slip(Fraction(spills + gassed), "You added. The chambers with both are a part of each group.", "added"),
            Slip(
                Fraction(spills * gassed, total**2),
                "That is the chance of both. How many chambers does it make?",
                "chance_for_number",
            ),
        ],
        hint="Independent means that gas is just as common among the spills as it is among all the chambers.",
        working=f"Gas is in {gassed}/{total} of all chambers, so it is in {gassed}/{total} of the {spills} spills.",
    )


def alarm(numbers: Numbers) -> Question:
    fires, caught, false = numbers.among(20, 40, 60, 100), numbers.among(80, 90, 95), numbers.among(5, 10, 15, 20)
    true_rings, false_rings = fires * caught // 100, (1000 - fires) * false // 100
    return Question(
        text=f"Of 1000 chambers, {fires} are burning. An alarm rings in {caught}% of the burning chambers, and by "
        f"mistake in {false}% of the others. Your alarm is ringing. What is the chance that your chamber is burning?",
        answer=Fraction(true_rings, true_rings + false_rings),
        ideas=["conditional"],
        slips=[
            Slip(
                Fraction(caught, 100),
                "That is the chance of ringing given a fire. You want it the other way round.",
                "reversed",
            ),
            Slip(
                Fraction(100 - false, 100),
                "That is the chance of silence given no fire. Count the alarms that ring.",
                "base_rate",
            ),
            Slip(Fraction(true_rings, 1000), _BOTH, "and_for_given"),
        ],
        hint="How many burning chambers ring? How many others ring? You are in one of those.",
        working=f"{true_rings} burning chambers ring and so do {false_rings} others, so {true_rings} of the "
        f"{true_rings + false_rings} alarms are real.",
    )


def _both_given_one(bag: list[str]) -> Fraction:
    return _pairs(bag).chance(TWO_ORANGES, given=at_least(1, "orange"))


def _first_given_second(bag: list[str], colour: str) -> Fraction:
    return _pairs(bag, replacement=False).chance(first("orange"), given=nth(2, colour))


def _independent(bag: list[str], a: Callable[[Hand], bool], b: Callable[[Hand], bool]) -> bool:
    return _pairs(bag).chance(a, given=b) == _pairs(bag).chance(a)


def starts_red(pair: Hand) -> bool:
    return pair[0] == "red"


def ends_orange(pair: Hand) -> bool:
    return pair[1] == "orange"


def same_colour(pair: Hand) -> bool:
    return pair[0] == pair[1]


def no_red(pair: Hand) -> bool:
    return "red" not in pair


_EVEN, _UNEVEN = ["orange", "red"], ["orange", "orange", "red"]
_MIXED = ["orange"] * 3 + ["red"] * 2 + ["brown"] * 2
EXERCISES = (
    Exercise("both_given_one", _both_given_one, [(_EVEN,), (_UNEVEN,), (_MIXED,)]),
    Exercise(
        "first_given_second",
        _first_given_second,
        [(_UNEVEN, "orange"), (_UNEVEN, "red"), (_MIXED, "brown"), (_MIXED, "orange")],
    ),
    Exercise(
        "independent",
        _independent,
        [
            (_MIXED, starts_red, ends_orange),
            (_MIXED, starts_red, no_red),
            (_EVEN, starts_red, same_colour),
            (_UNEVEN, starts_red, same_colour),
            (_MIXED, ends_orange, no_red),
        ],
    ),
)


def plan_for(bag: Any) -> LessonPlan:
    """The lesson for a list of candies, or a count for each colour."""
    counts = colour_counts(bag)
    size = counts.total()
    if size > FEW_CANDIES or not {"orange", "red", "green", "blue"} <= set(counts):
        raise StationError(
            f"This lesson needs up to {FEW_CANDIES} candies, with orange, red, green and blue among them."
        )
    grid = _pairs(bag)
    fires, doubles, ignited = grid.ways(burning), grid.ways(TWO_ORANGES), grid.ways(burning & exactly(0, "orange"))
    if 2 * doubles >= fires:
        raise StationError("With this bag, two oranges are the likely story behind a fire. Use fewer oranges.")
    sure, rare = grid.chance(burning, given=TWO_ORANGES), grid.chance(TWO_ORANGES, given=burning)
    oranges, otherwise, reverse = "burning, with two oranges", "burning some other way", "Two oranges, given burning"
    faces = die_faces(counts.elements())
    drawing = f"Roll a die twice: {faces}." if size == 6 else "Draw a candy, put it back and draw again."
    trap = "A trap for the teacher: do not use “at least one orange”. With burning, both directions happen to be equal."
    traps = [trap] if fires == grid.ways(at_least(1, "orange")) else []
    return LessonPlan(
        number=3,
        title="Given that it burns",
        topic="Conditional probability",
        ages="14+",
        standards="CCSS HSS-CP.A.2–5, B.6; GCSE P9; AP 2.6–2.7",
        goals=(
            "Read a conditional probability from a two-way table.",
            "Tell P(A given B) from P(B given A).",
            "Check whether two events are independent.",
        ),
        timing=(
            *opening(predict=3, try_it=5, simulate=3),
            (5, "Count with a grid"),
            (5, "Count with a table"),
            (5, "A different clue"),
            (4, "Does knowing help?"),
            *closing(explain=5, practise=8),
        ),
        cut=("Try it", "A different clue", "Explain"),
        extension="A good alarm that is usually wrong (10 minutes). The same table for other bags (5 minutes).",
        misconceptions=(
            "P(A given B) = P(B given A). The top of the fraction is the same, and the bottom is not.",
            "Dividing by the whole table, which gives P(A and B).",
            "“Independent” taken to mean “cannot happen together”.",
            *traps,
        ),
        discussion=(
            "Most professional basketball players are tall. Are most tall people professional basketball players?",
            "When are P(A given B) and P(B given A) the same?",
            "A test finds 90% of the people who are ill. What else must you know before a positive result worries you?",
        ),
        story=f"A bag holds these candies: {in_words(counts)}. A chamber gets two draws, and each candy is put back. "
        "Orange is fire. Red is a breach, which stops a fire from burning. Green and blue together turn into a fire.",
        by_hand=f"{drawing} Do 20 chambers. "
        "Tally “burning with two oranges”, “burning some other way” and “not burning”.",
        count=f"Make a {size} by {size} grid of first and second draws. "
        "Shade the burning squares, and ring any with two oranges.",
        counted=lambda: (
            f"{fires} squares burn: those with orange and no red, and the {ignited} with green and blue. "
            f"Two oranges account for {doubles} of them."
        ),
        explain="Two oranges always burn. So why are two oranges not the likely story behind a burning chamber? "
        "Compare this with your guesses.",
        rubric=(
            "Says that the two questions count within different groups, and that there are many other ways to burn.",
            "Gives both chances, or mentions other ways to burn, without saying that the group changes.",
            "Treats the two chances as the same, or gives no reason.",
        ),
        position=lambda: first_draws(bag),
        predict=lambda: [
            Prediction(
                name="oranges-then-fire",
                text="You are told that a chamber got two oranges. What is the chance that it is burning?",
                truth=sure,
                why="Two oranges make a fire, and leave no room for a red.",
            ),
            Prediction(
                name="fire-then-oranges",
                text="You are told that another chamber is burning. What is the chance that it got two oranges?",
                truth=rare,
                why=f"There are {fires} ways to burn, and two oranges account for only {doubles} of them.",
            ),
        ],
        pool=lambda: [
            Pooled("by-hand", "Your chambers", grid.chance(burning), one_of(oranges, otherwise), "Burning"),
            Pooled("by-hand", "Your chambers", rare, one_of(oranges, among=[otherwise]), reverse),
            Pooled("runs", "Burning, given two oranges", sure),
            Pooled("runs", reverse, rare),
        ],
        practice=(gas_given_fire, fire_given_no_gas, if_independent, alarm),
        exercises=EXERCISES,
        setup={"bag": counts},
        remake=plan_for,
    )
