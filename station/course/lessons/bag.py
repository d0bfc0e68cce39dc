"""Lesson 1, The bag: relative frequency and the gambler's fallacy."""

from collections import Counter
from collections.abc import Sequence
from fractions import Fraction
from functools import cache
from itertools import count
from typing import Any

from station.core.bags import draws
from station.core.game import Game
from station.course import Exercise, LessonPlan, Prediction, Question, Slip
from station.course.lessons.missions import FIND_THE_FUEL
from station.course.lessons.shared import Box, closing, colour_counts, opening, three_chambers
from station.course.pooled import Pooled, one_of
from station.course.questions import Numbers, decimal
from station.errors import StationError

RUN = ("red", "red", "red")
THREE_REDS = ["start B1", "start C1", *["draw red", "place red A1", "done"] * len(RUN)]
MOST_CANDIES = 24


def _reds_among(bag: Any) -> tuple[int, int]:
    counts = colour_counts(bag)
    return counts["red"], counts.total()


def _next(bag: Any, before: Sequence[str], colour: str, replacement: bool = False) -> Fraction:
    hands = draws(bag, len(before) + 1, replacement=replacement)
    return hands.chance(lambda hand: hand[-1] == colour, given=lambda hand: hand[:-1] == tuple(before))


def red_again(bag: Any, *, replacement: bool) -> Fraction:
    """The chance that red follows three reds."""
    return _next(bag, RUN, "red", replacement)


def average_own_rate(length: int, run: int, bag: Any) -> Fraction:
    """Each student draws from the bag and finds how often red followed a run of reds. This is the mean rate."""
    return _average_own_rate(length, run, *Fraction(*_reds_among(bag)).as_integer_ratio())


@cache
def _average_own_rate(length: int, run: int, red: int, total: int) -> Fraction:
    ways = Counter({(0, 0, 0): 1})  # The run so far, the draws that followed a full run, and the reds among those.
    for _ in range(length):
        before, ways = ways, Counter()
        for (streak, followed, reds), weight in before.items():
            full = streak == run
            ways[0, followed + full, reds] += weight * (total - red)
            ways[min(streak + 1, run), followed + full, reds + full] += weight * red
    rates = [(Fraction(reds, followed), weight) for (_, followed, reds), weight in ways.items() if followed]
    return sum((rate * weight for rate, weight in rates), Fraction(0)) / sum(weight for _, weight in rates)


def fourth_candy(bag: Any) -> dict[str, Question]:
    """What the student works out in the Count step."""
    red, total = _reds_among(bag)
    return {
        "Put back: the chance of red": _put_back(red, total, len(RUN)),
        "Eaten: the chance of red": _eaten(red, total, len(RUN)),
    }


def early_luck(bag: Any, more: int) -> dict[str, Question]:
    """What to expect when three reds are followed by so many more draws, all put back."""
    red, total = _reds_among(bag)
    run, coming = len(RUN), Fraction(more * red, total)
    reds = run + coming
    return {
        f"Reds to expect in the next {more} draws": Box(
            kind="number",
            answer=coming,
            slips=[
                Slip(coming - run, "The bag does not take the early reds off. Each new draw has the usual chance."),
                Slip(reds, "That includes the first three. Count only the new draws here."),
                Slip(Fraction(red, total), "That is the chance on one draw. Now take that share of all the draws."),
            ],
            hint="Take the chance of red on one draw. Expect that share of the new draws to be red.",
            working=f"The bag has not changed, so expect {red}/{total} × {more}.",
        ),
        f"Share of red to expect in all {more + run} draws": Box(
            answer=reds / (more + run),
            slips=[
                Slip(Fraction(red, total), "That is the chance for a new draw. The first three reds still count."),
                Slip(coming / (more + run), "The first three draws were red. Count them on top as well."),
                Slip(reds / more, "The first three draws belong in the total too."),
            ],
            hint="Add the first three reds to those that you expect. Divide by all the draws.",
            working=f"That makes {run} + {decimal(coming)} reds in {run} + {more} draws.",
        ),
    }


def not_blue(numbers: Numbers) -> Question:
    red, blue, green = numbers.between(2, 9), numbers.between(2, 12), numbers.between(2, 9)
    total = red + blue + green
    return Question(
        text=f"A bag holds {red} red, {blue} blue and {green} green candies. You draw one without looking. "
        "What is the chance that it is not blue?",
        bags=[{"red": red, "blue": blue, "green": green}],
        answer=Fraction(red + green, total),
        ideas=["share", "opposite"],
        slips=[
            Slip(
                Fraction(blue, total),
                "That is the chance that it is blue. You want all the other candies.",
                "complement",
            ),
            Slip(
                Fraction(2, 3),
                "You counted colours: two out of three. But some colours have more candies.",
                "equally_likely",
            ),
        ],
        hint="How many candies are there in all? How many of them are not blue?",
        working=f"There are {total} candies, and {red} + {green} = {red + green} of them are not blue.",
    )


def _streak(numbers: Numbers) -> tuple[int, int, int]:
    run = numbers.between(2, 4)
    red = run + numbers.between(1, 5)
    return red, red + numbers.between(2, 9), run


def after_a_run(numbers: Numbers) -> Question:
    return _put_back(*_streak(numbers))


def _put_back(red: int, total: int, run: int) -> Question:
    return Question(
        text=f"A bag holds {red} red and {total - red} blue candies. You put each one back after you draw it. "
        f"The last {run} were all red. What is the chance that the next is red?",
        bags=[{"red": red, "blue": total - red}],
        answer=Fraction(red, total),
        ideas=["replacement", "and"],
        slips=[
            Slip(
                Fraction(red - run, total - run),
                "That would be right if the reds stayed out. But they went back.",
                "kept_out",
            ),
            Slip(
                Fraction(red, total) ** (run + 1),
                "That is the chance of the whole streak. But the first draws have already happened.",
                "overdue",
            ),
        ],
        hint="Picture the bag just before this draw. What is in it?",
        working=f"Every candy went back, so the bag still has {red} reds out of {total}. The streak changes nothing.",
    )


def after_eating(numbers: Numbers) -> Question:
    return _eaten(*_streak(numbers))


def _eaten(red: int, total: int, run: int) -> Question:
    return Question(
        text=f"A bag holds {red} red and {total - red} blue candies. You draw {run} and eat them. They were all red. "
        "What is the chance that the next is red?",
        bags=[{"red": red, "blue": total - red}],
        answer=Fraction(red - run, total - run),
        ideas=["replacement", "share"],
        slips=[
            Slip(Fraction(red, total), "That was the chance at the start. Eating candies changed the bag.", "put_back"),
            Slip(
                Fraction(red - run, total),
                "You took the eaten reds off the top number. Take them off the bottom number too.",
                "top_only",
            ),
        ],
        hint="Count the reds that are left. Then count all the candies that are left.",
        working=f"That leaves {red} − {run} = {red - run} red out of {total} − {run} = {total - run} candies.",
    )


def long_run(numbers: Numbers) -> Question:
    total, green = numbers.among(10, 20, 25), numbers.between(2, 8)
    tries = numbers.among(200, 300, 400, 500, 600)
    return Question(
        text=f"A bag holds {green} green and {total - green} yellow candies. You draw one and put it back, "
        f"{tries} times. About how many greens do you expect?",
        kind="number",
        bags=[{"green": green, "yellow": total - green}],
        answer=Fraction(tries * green, total),
        ideas=["share", "expected"],
        slips=[
            Slip(
                Fraction(tries, 2),
                "Half would be right only with as many greens as yellows.",
                "equally_likely",
            ),
            Slip(
                Fraction(green, total),
                "That is the chance on one draw. Now take that share of all the draws.",
                "chance_for_number",
            ),
        ],
        hint="Find the chance of green on one draw. About that share of all the draws will be green.",
        working=f"Green has chance {green}/{total}, so expect {green}/{total} × {tries}, give or take a few.",
    )


def _expected(bag: list[str], colour: str, tries: int) -> Any:
    return draws(bag, tries, replacement=True, count=colour).mean


def _reds_to_eat(bag: list[str], target: Fraction) -> int:
    return next(reds for reds in count() if _next(bag, ["red"] * reds, "blue") >= target)


_SMALL, _MIXED = ["red", "red", "red", "blue"], ["red"] * 5 + ["blue"] * 3 + ["green"] * 2
EXERCISES = (
    Exercise("expected_count", _expected, [(_SMALL, "red", 100), (_MIXED, "green", 40), (_MIXED, "blue", 25)]),
    Exercise(
        "chance_after",
        _next,
        [
            (_SMALL, ["red"], "red"),
            (_SMALL, ["red", "blue"], "blue"),
            (_MIXED, ["green", "red", "red"], "blue"),
            (_MIXED, [], "green"),
        ],
    ),
    Exercise(
        "reds_to_eat",
        _reds_to_eat,
        [(_SMALL, Fraction(1, 2)), (_MIXED, Fraction(1, 2)), (_MIXED, Fraction(2, 5)), (_MIXED, Fraction(1, 4))],
    ),
)


def plan_for(bag: Any) -> LessonPlan:
    """The lesson for a list of red and blue candies, or a count for each colour."""
    counts = colour_counts(bag)
    red, blue, total = counts["red"], counts["blue"], counts.total()
    if set(counts) != {"red", "blue"} or total > MOST_CANDIES:
        raise StationError(f"This lesson needs up to {MOST_CANDIES} candies: some red, some blue, and no others.")
    if red < len(RUN) or 4 * red < total:
        raise StationError(
            "This lesson waits for three reds in a row. Use 3 reds or more: at least a quarter of the bag."
        )
    put_back, eaten = red_again(bag, replacement=True), red_again(bag, replacement=False)
    likelier = "equal" if red == blue else max(counts, key=lambda colour: counts[colour])
    return LessonPlan(
        number=1,
        title="The bag",
        topic="Chance and relative frequency",
        ages="12+",
        standards="CCSS 7.SP.C.5–7; GCSE P1–5; AP 2.3–2.4",
        goals=(
            "Find a chance by counting equally likely candies.",
            "See a relative frequency settle near the chance as the draws pile up.",
            "Say when earlier draws change the next one, and when they do not.",
        ),
        timing=(
            *opening(predict=3, try_it=5, simulate=3),
            (5, "Count"),
            (4, "Watch it settle"),
            (5, "Where early luck goes"),
            *closing(explain=4, practise=8, mission=6),
        ),
        cut=("Where early luck goes", "Explain", "Mission"),
        extension="Why you should pool the class's counts and not average their rates (10 minutes). "
        "The same questions for the real bag (5 minutes).",
        misconceptions=(
            "The gambler's fallacy: after a run of red, blue is “due”. That is right only if the candies stay out.",
            "The hot hand: after a run of red, red is more likely.",
            "A trap for the teacher: pool the class's counts of what followed three reds. The average of the students' "
            "own rates comes out too low, and seems to prove the fallacy.",
        ),
        discussion=(
            "How could the bag know what you drew before?",
            "The share of reds settles down. Does the bag make up for early luck, or just drown it out?",
            "Which is like eating the candies: tossing a coin, or dealing cards?",
        ),
        story=f"A bag holds {red} red and {blue} blue candies. You draw one at a time without looking.",
        by_hand="Take three reds out of a full bag. Put them back, shake and draw. Tally red or blue, 20 times. "
        "Then do 20 more with the three reds left out. Add up the whole class's tallies.",
        count="Draw the bag just before the fourth draw. Make one picture for each way of playing. "
        "Write the chance of red under each.",
        counted=lambda: f"Put back: {red} red out of {total}. Eaten: {red - len(RUN)} red out of {total - len(RUN)}.",
        explain="A friend says: “Three reds in a row, so blue is due.” When is your friend right? When not? "
        "Was your own guess like theirs?",
        rubric=(
            "Says that the chance depends on what is in the bag now: unchanged if the candies go back, "
            "fewer reds if they are eaten.",
            "Gives the right verdict for both bags, or a right reason for one.",
            "Says that colours must even out, or gives no reason.",
        ),
        position=lambda: Game(three_chambers(bag), moves=THREE_REDS),
        predict=lambda: [
            Prediction(
                name="put-back",
                text="You put each candy back and shake the bag. You have just drawn red, red, red. What comes next?",
                choices={
                    "blue": "Blue is more likely",
                    "equal": "They are equally likely",
                    "red": "Red is more likely",
                },
                truth=likelier,
                why=f"The bag is just as it was at the start: {red} red and {blue} blue.",
            ),
            Prediction(
                name="eaten",
                text="Start again, but eat each candy. You have just eaten red, red, red. "
                "What is the chance that the next is red?",
                truth=eaten,
                why=f"That leaves {red - len(RUN)} red out of {total - len(RUN)} candies.",
            ),
        ],
        pool=lambda: [
            Pooled("by-hand", "Put them back", put_back, one_of("red"), "Red again, put back"),
            Pooled("by-hand", "Eat them", eaten, one_of("red"), "Red again, eaten"),
            Pooled("runs", "Red again, put back", put_back),
            Pooled("runs", "Red again, eaten", eaten),
            Pooled("further", "All counts pooled", put_back),
        ],
        practice=(not_blue, after_a_run, after_eating, long_run),
        mission=FIND_THE_FUEL,
        exercises=EXERCISES,
        setup={"bag": counts},
        remake=plan_for,
    )
