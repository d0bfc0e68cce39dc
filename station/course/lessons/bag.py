"""Lesson 1, The bag: relative frequency and the gambler's fallacy."""

from collections import Counter
from fractions import Fraction
from functools import cache

from station.course.lesson_plan import LessonPlan
from station.course.predictions import Prediction
from station.course.questions import Numbers, Question, Slip
from station.escape.bag import draws

BAG = {"red": 4, "blue": 4}
RUN = ("red", "red", "red")


def red_again(*, replacement: bool) -> Fraction:
    """The chance that red follows three reds."""
    four = draws(BAG, len(RUN) + 1, replacement=replacement)
    return four.chance(lambda hand: hand[-1] == "red", given=lambda hand: hand[:-1] == RUN)


@cache
def average_own_rate(length: int, run: int) -> Fraction:
    """Each student draws from an even bag and finds how often red followed a run of reds. This is the mean rate."""
    ways = Counter({(0, 0, 0): 1})  # The run so far, the draws that followed a full run, and the reds among those.
    for _ in range(length):
        before, ways = ways, Counter()
        for (streak, followed, reds), count in before.items():
            full = streak == run
            ways[0, followed + full, reds] += count
            ways[min(streak + 1, run), followed + full, reds + full] += count
    rates = [(Fraction(reds, followed), count) for (_, followed, reds), count in ways.items() if followed]
    return sum((rate * count for rate, count in rates), Fraction(0)) / sum(count for _, count in rates)


def counted() -> str:
    size, left = sum(BAG.values()), BAG["red"] - len(RUN)
    return f"Put back: {BAG['red']} red among {size}. Eaten: {left} red among {size - len(RUN)}."


def predict() -> list[Prediction]:
    choices = {"blue": "Blue is more likely", "equal": "They are equally likely", "red": "Red is more likely"}
    lean = red_again(replacement=True) - Fraction(1, 2)
    return [
        Prediction(
            name="put-back",
            text="You put each candy back and shake the bag. You have just drawn red, red, red. What comes next?",
            choices=choices,
            truth=list(choices)[1 + (lean > 0) - (lean < 0)],
            why=f"The bag is just as it was at the start: {BAG['red']} red and {BAG['blue']} blue.",
        ),
        Prediction(
            name="eaten",
            text="Start again, but eat each candy. You have just eaten red, red, red. "
            "What is the chance that the next is red?",
            truth=red_again(replacement=False),
            why=f"That leaves {BAG['red'] - len(RUN)} red among {sum(BAG.values()) - len(RUN)} candies.",
        ),
    ]


def not_blue(numbers: Numbers) -> Question:
    red, blue, green = numbers.between(2, 9), numbers.between(2, 12), numbers.between(2, 9)
    total = red + blue + green
    return Question(
        text=f"A bag holds {red} red, {blue} blue and {green} green candies. You draw one without looking. "
        "What is the chance that it is not blue?",
        answer=Fraction(red + green, total),
        slips=[
            Slip(Fraction(blue, total), "That is the chance that it is blue. You want all the other candies."),
            Slip(Fraction(2, 3), "You counted colours: two out of three. The colours are not equally common."),
        ],
        hint="How many candies are there in all? How many of them are not blue?",
        working=f"There are {total} candies, and {red} + {green} = {red + green} of them are not blue.",
    )


def _streak(numbers: Numbers) -> tuple[int, int, int]:
    run = numbers.between(2, 4)
    red = run + numbers.between(1, 5)
    return red, red + numbers.between(2, 9), run


def after_a_run(numbers: Numbers) -> Question:
    red, total, run = _streak(numbers)
    return Question(
        text=f"A bag holds {red} red and {total - red} blue candies. You put each one back after you draw it. "
        f"The last {run} were all red. What is the chance that the next is red?",
        answer=Fraction(red, total),
        slips=[
            Slip(Fraction(red - run, total - run), "That would be right if the reds stayed out. But they went back."),
            Slip(
                Fraction(red, total) ** (run + 1),
                "That is the chance of the whole run, before it starts. All but the last draw have already happened.",
            ),
        ],
        hint="Picture the bag just before this draw. What is in it?",
        working=f"Every candy went back, so the bag still has {red} reds among {total}. The run changes nothing.",
    )


def after_eating(numbers: Numbers) -> Question:
    red, total, run = _streak(numbers)
    return Question(
        text=f"A bag holds {red} red and {total - red} blue candies. You draw {run} and eat them. They were all red. "
        "What is the chance that the next is red?",
        answer=Fraction(red - run, total - run),
        slips=[
            Slip(Fraction(red, total), "That was the chance at the start. Eating candies changed the bag."),
            Slip(Fraction(red - run, total), "You took the eaten reds off the top. They have left the total too."),
        ],
        hint="Count the reds that are left. Then count all the candies that are left.",
        working=f"That leaves {red} − {run} = {red - run} red among {total} − {run} = {total - run} candies.",
    )


def long_run(numbers: Numbers) -> Question:
    total, green = numbers.among(10, 20, 25), numbers.between(2, 8)
    tries = numbers.among(200, 300, 400, 500, 600)
    return Question(
        text=f"A bag holds {green} green and {total - green} yellow candies. You draw one and put it back, "
        f"{tries} times. About how many greens do you expect?",
        kind="number",
        answer=Fraction(tries * green, total),
        slips=[
            Slip(Fraction(tries, 2), "Half would be right only if green and yellow were equally common."),
            Slip(Fraction(green, total), "That is the chance on one draw. Now take that share of all the draws."),
        ],
        hint="Find the chance of green on one draw. In the long run, about that share of the draws are green.",
        working=f"Green has chance {green}/{total}, so expect {green}/{total} × {tries}, give or take a few.",
    )


PLAN = LessonPlan(
    number=1,
    title="The bag",
    ages="12+",
    standards="CCSS 7.SP.C.5–7; GCSE P1–5; AP 2.3–2.4",
    goals=(
        "Find a chance by counting equally likely candies.",
        "See a relative frequency settle near the chance as the draws pile up.",
        "Say when earlier draws change the next one, and when they do not.",
    ),
    timing=((4, "Predict"), (5, "Try it"), (6, "Simulate"), (4, "Count"), (4, "Explain"), (7, "Practise")),
    extension="Why you should pool the class's counts and not average their rates (10 minutes).",
    misconceptions=(
        "The gambler's fallacy: after a run of red, blue is “due”. That is right only if the candies stay out.",
        "The hot hand: after a run of red, red is more likely.",
        "A trap for the teacher: pool the class's counts of what followed three reds. The average of the students' "
        "own rates comes out under a half, and seems to prove the fallacy.",
    ),
    discussion=(
        "How could the bag know what you drew before?",
        "The share of reds settles down. Does the bag make up for early luck, or just drown it out?",
        "Which is like eating the candies: tossing a coin, or dealing cards?",
    ),
    story="A bag holds 4 red and 4 blue candies. You draw one at a time without looking.",
    by_hand="Take three reds out of a full bag, put them back, shake and draw. Tally red or blue, 20 times. "
    "Then do 20 more with the three reds left out. Add up the whole class's tallies.",
    count="Draw a picture of the bag just before the fourth draw, for each way of playing. Write the chance of red.",
    counted=counted,
    explain="A friend says: “Three reds in a row, so blue is due.” When is your friend right, and when wrong? "
    "Was your own guess like theirs?",
    rubric=(
        "Says that the chance depends on what is in the bag now: unchanged if the candies go back, "
        "fewer reds if they are eaten.",
        "Gives the right verdict for both bags, or a right reason for one.",
        "Says that colours must even out, or gives no reason.",
    ),
    predict=predict,
    practice=(not_blue, after_a_run, after_eating, long_run),
)
