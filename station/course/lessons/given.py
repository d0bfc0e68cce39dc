"""Lesson 3, Given that it burns: conditional probability and independence."""

from fractions import Fraction

from station.chance.events import exactly
from station.course.lesson_plan import LessonPlan
from station.course.predictions import Prediction
from station.course.questions import Numbers, Question, Slip
from station.escape.bag import burning, draws

_BOTH = "That is the share of all the chambers that are both. “Given” leaves you a smaller group to count in."
_REVERSED = "That is the other way round. Look again at which fact you are told: that group goes on the bottom."


def counted() -> str:
    squares = draws("classic", 2, replacement=True).chance(burning) * 36
    return f"{squares} squares burn: those with orange and no red, and the two with green and blue."


def predict() -> list[Prediction]:
    grid, two_oranges = draws("classic", 2, replacement=True), exactly(2, "orange")
    return [
        Prediction(
            name="oranges-then-fire",
            text="You are told that a chamber got two oranges. What is the chance that it is burning?",
            truth=grid.chance(burning, given=two_oranges),
            why="Two oranges make a fire, and leave no room for a red.",
        ),
        Prediction(
            name="fire-then-oranges",
            text="You are told that another chamber is burning. What is the chance that it got two oranges?",
            truth=grid.chance(two_oranges, given=burning),
            why=f"There are {grid.chance(burning) * len(grid)} ways to burn, and only one of them is two oranges.",
        ),
    ]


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
        slips=[Slip(Fraction(both, gassed), _REVERSED), Slip(Fraction(both, total), _BOTH)],
        hint="Forget every chamber that is not burning. How many are left, and how many of those have gas?",
        working=f"Only the {fires} burning chambers count, and {both} of them have gas.",
    )


def fire_given_no_gas(numbers: Numbers) -> Question:
    total, fires, gassed, both, log = _log(numbers)
    return Question(
        text=f"{log} What is the chance that a chamber is burning, given that it has no gas?",
        answer=Fraction(fires - both, total - gassed),
        slips=[Slip(Fraction(fires - both, fires), _REVERSED), Slip(Fraction(fires - both, total), _BOTH)],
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
        slips=[
            Slip(Fraction(0), "Independent does not mean “never together”. It means one tells you nothing new."),
            Slip(Fraction(spills + gassed), "You added. The chambers with both are a part of each group."),
            Slip(Fraction(spills * gassed, total**2), "That is the chance of both. How many chambers does it make?"),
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
        slips=[
            Slip(Fraction(caught, 100), "That is the chance of ringing given a fire. You want it the other way round."),
            Slip(
                Fraction(100 - false, 100), "That is the chance of silence given no fire. Count the alarms that ring."
            ),
            Slip(Fraction(true_rings, 1000), _BOTH),
        ],
        hint="How many burning chambers ring? How many others ring? You are in one of those.",
        working=f"{true_rings} burning chambers ring and so do {false_rings} others, so {true_rings} of the "
        f"{true_rings + false_rings} alarms are real.",
    )


PLAN = LessonPlan(
    number=3,
    title="Given that it burns",
    ages="14+",
    standards="CCSS HSS-CP.A.2–5, B.6; GCSE P9; AP 2.6–2.7",
    goals=(
        "Read a conditional probability from a two-way table.",
        "Tell P(A given B) from P(B given A).",
        "Check whether two events are independent.",
    ),
    timing=((3, "Predict"), (4, "Try it"), (3, "Simulate"), (9, "Count"), (3, "Explain"), (8, "Practise")),
    extension="A good alarm that is usually wrong (10 minutes).",
    misconceptions=(
        "P(A given B) = P(B given A). The top of the fraction is the same, and the bottom is not.",
        "Dividing by the whole table, which gives P(A and B).",
        "“Independent” taken to mean “cannot happen together”.",
        "A trap for the teacher: do not use “at least one orange”. With burning, both directions happen to be equal.",
    ),
    discussion=(
        "Most professional basketball players are tall. Are most tall people professional basketball players?",
        "When are P(A given B) and P(B given A) the same?",
        "A test finds 90% of the people who are ill. What else must you know before a positive result worries you?",
    ),
    story="A chamber gets two draws from six equally common colours, and each candy is put back. Orange is fire. "
    "Red is a breach, which stops a fire from burning. Green and blue together turn into a fire.",
    by_hand="Roll a die twice: 1 yellow, 2 red, 3 green, 4 blue, 5 orange, 6 brown. Do 20 chambers. "
    "Tally “burning with two oranges”, “burning some other way” and “not burning”.",
    count="Make a 6 by 6 grid of first and second draws. Shade the burning squares, and ring the one with two oranges.",
    counted=counted,
    explain="Two oranges always burn. So why are two oranges not the likely story behind a burning chamber? "
    "Compare this with your guesses.",
    rubric=(
        "Says that the two questions count within different groups, and that there are many other ways to burn.",
        "Gives both chances, or mentions other ways to burn, without saying that the group changes.",
        "Treats the two chances as the same, or gives no reason.",
    ),
    predict=predict,
    practice=(gas_given_fire, fire_given_no_gas, if_independent, alarm),
)
