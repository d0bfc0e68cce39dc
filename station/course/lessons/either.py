"""Lesson 10, Gas or fire: the addition rule."""

from fractions import Fraction
from math import lcm
from typing import Any, NamedTuple

from station.chance.counting import two_way
from station.chance.events import at_least
from station.core.bags import draws
from station.course import Exercise, LessonPlan, Prediction, Question, Slip, first_draws
from station.course.lessons.missions import DOUBLE_TROUBLE
from station.course.lessons.shared import Box, closing, drawing_by_hand, in_words, opening, plain_counts, product_of
from station.course.pooled import Pooled, one_of
from station.course.questions import Numbers
from station.errors import StationError
from station.words import percent

MOST_DRAWS = 4  # Every hand is listed.
GAS, FIRE = at_least(1, "yellow"), at_least(1, "orange")

_TWICE = "Adding counts the overlap twice. Take it off once."
_INCLUSIVE = "In probability, “or” counts both as well. You left the overlap out."


class HazardWays(NamedTuple):
    """How many equally likely hands there are, and how many of them have each hazard, both or neither."""

    total: int
    gas: int
    fire: int
    both: int
    neither: int

    @property
    def either(self) -> int:
        return self.total - self.neither

    def chance(self, ways: int) -> Fraction:
        return Fraction(ways, self.total)


def hazard_ways(bag: Any, n: int) -> HazardWays:
    counts = plain_counts(bag, "yellow", "orange")
    hazards = {colour: counts[colour] for colour in ("yellow", "orange")}
    alike = hazards | {"brown": counts.total() - sum(hazards.values())}  # The rest as one colour make fewer hands.
    ways = two_way(draws(alike, n, replacement=True), GAS, FIRE)
    return HazardWays(ways[None, None], ways[True, None], ways[None, True], ways[True, True], ways[False, False])


def hands_to_count(bag: Any, n: int) -> dict[str, Question]:
    """What the student works out to find the chance of gas."""
    counts, ways = plain_counts(bag, "yellow", "orange"), hazard_ways(bag, n)
    size, others, clear = counts.total(), counts.total() - counts["yellow"], ways.total - ways.gas
    return {
        "Hands in all": Box(
            kind="number",
            answer=Fraction(ways.total),
            slips=[Slip(Fraction(size * n), "Any candy can follow any candy. So multiply the choices.")],
            hint=f"Each of the {n} draws can be any of {size} candies.",
            working=product_of([size] * n),
        ),
        "Hands with no yellow": Box(
            kind="number",
            answer=Fraction(clear),
            slips=[Slip(Fraction(others * n), "Multiply the choices, as you did for all the hands.")],
            hint="How many candies can each draw be now?",
            working=product_of([others] * n),
        ),
        "P(gas)": Box(
            answer=ways.chance(ways.gas),
            slips=[
                Slip(Fraction(n * counts["yellow"], size), "That counts a hand once for each yellow in it."),
                Slip(ways.chance(clear), "That is the chance of no gas. You want all the other hands."),
            ],
            hint="All the rest have a yellow. What share of all the hands is that?",
            working=f"{ways.total:,} − {clear:,} = {ways.gas:,} hands have a yellow.",
        ),
    }


def safe_hands(bag: Any, n: int) -> dict[str, Question]:
    """What the student works out to check the rule by the complement."""
    counts, ways = plain_counts(bag, "yellow", "orange"), hazard_ways(bag, n)
    safe = Fraction(counts.total() - counts["yellow"] - counts["orange"], counts.total())
    neither = ways.chance(ways.neither)
    apart = (1 - ways.chance(ways.gas)) * (1 - ways.chance(ways.fire))
    return {
        "P(one candy is safe)": Box(
            answer=safe,
            slips=[Slip(1 - safe, "That is the chance of gas or fire. A safe candy is any of the others.")],
            hint="Count the candies that are neither yellow nor orange.",
            working=f"{safe * counts.total()} of the {counts.total()} candies are safe.",
        ),
        f"P(all {n} are safe)": Box(
            answer=neither,
            slips=[Slip(apart, "“No gas” changes the chance of “no fire”. Multiply the chances of the draws instead.")],
            hint="Each candy goes back, so multiply the chances of the draws.",
            working=product_of([safe] * n),
        ),
        "P(gas or fire)": Box(
            answer=1 - neither,
            slips=[Slip(neither, "That is the chance of neither. You want everything else.")],
            hint="A hand that is not all safe has gas or fire.",
            working=f"1 − {neither}",
        ),
    }


def gas_or_fire(numbers: Numbers) -> Question:
    total, gassed, fires = numbers.among(80, 100, 120), numbers.between(20, 38), numbers.between(18, 40)
    both = numbers.between(5, 14)
    return Question(
        text=f"Of {total} chambers, {gassed} have gas and {fires} have fire. That includes {both} with both. "
        "You pick one at random. What is the chance that it has gas or fire?",
        answer=Fraction(gassed + fires - both, total),
        ideas=["overlap"],
        slips=[
            Slip(Fraction(gassed + fires, total), _TWICE, "overlap_twice"),
            Slip(Fraction(gassed + fires - 2 * both, total), _INCLUSIVE, "and_or"),
        ],
        hint="Draw a Venn diagram, and start with the overlap.",
        working=f"{gassed} + {fires} − {both} = {gassed + fires - both} of the {total} have gas or fire.",
    )


def one_candy(numbers: Numbers) -> Question:
    yellow, orange, brown = numbers.between(2, 7), numbers.between(2, 7), numbers.between(3, 9)
    total = yellow + orange + brown
    product = Fraction(yellow * orange, total**2)
    return Question(
        text=f"A bag holds {yellow} yellow, {orange} orange and {brown} brown candies. You draw just one. "
        "What is the chance that it is yellow or orange?",
        bags=[{"yellow": yellow, "orange": orange, "brown": brown}],
        answer=Fraction(yellow + orange, total),
        ideas=["overlap", "share"],
        slips=[
            Slip(
                Fraction(yellow + orange, total) - product,
                "One candy cannot be both, so there is no overlap.",
                "independent",
            ),
            Slip(product, "You multiplied. “Or” gives more ways to happen, not fewer.", "and_or"),
        ],
        hint="Can one candy be both colours? So how big is the overlap?",
        working=f"They are mutually exclusive, so just add: {yellow}/{total} + {orange}/{total}.",
    )


def two_multiples(numbers: Numbers) -> Question:
    cards, (a, b) = numbers.among(24, 30, 36, 40, 48, 60), numbers.among((2, 3), (2, 5), (3, 4), (3, 5), (4, 6), (4, 5))
    first, second, both = cards // a, cards // b, cards // lcm(a, b)
    return Question(
        text=f"Cards are numbered 1 to {cards}, and you draw one. "
        f"What is the chance that it is a multiple of {a} or a multiple of {b}?",
        answer=Fraction(first + second - both, cards),
        ideas=["overlap", "outcomes"],
        slips=[
            Slip(Fraction(first + second, cards), _TWICE, "overlap_twice"),
            Slip(Fraction(first + second - 2 * both, cards), _INCLUSIVE, "and_or"),
        ],
        hint="Count each kind of multiple. Which numbers have you counted twice?",
        working=f"The multiples of {lcm(a, b)} are both, so {first} + {second} − {both} = {first + second - both} "
        "cards will do.",
    )


def the_overlap(numbers: Numbers) -> Question:
    gas, fire, both = 5 * numbers.between(8, 12), 5 * numbers.between(7, 11), 5 * numbers.between(2, 6)
    either = min(gas + fire - both, 95)
    both = gas + fire - either
    return Question(
        text=f"A chamber's chance of gas is {gas}%. Its chance of fire is {fire}%. Its chance of neither is "
        f"{100 - either}%. What is the chance that it has both?",
        answer=Fraction(both, 100),
        ideas=["overlap"],
        slips=[
            Slip(
                Fraction(gas * fire, 100**2),
                "You can only multiply if gas and fire are independent. We are not told that.",
                "independent",
            ),
            Slip(
                Fraction(either, 100),
                "That is gas or fire. Add the two chances. How much too big is the sum?",
                "and_or",
            ),
        ],
        hint="Find the chance of gas or fire first. Then use the addition rule backwards.",
        working=f"Gas or fire has chance {either}%, so the overlap is {gas}% + {fire}% − {either}%.",
    )


def _just_one(bag: list[str], n: int) -> Fraction:
    return draws(bag, n, replacement=True).chance((GAS | FIRE) & ~(GAS & FIRE))


def _both_hazards(bag: list[str], n: int) -> Fraction:
    return draws(bag, n, replacement=True, ordered=False).chance(GAS & FIRE)


def _every_colour(bag: list[str], n: int) -> Fraction:
    return draws(bag, n, replacement=True, ordered=False).chance(lambda hand: set(hand) == set(bag))


_THREE, _UNEVEN = ["yellow", "orange", "brown"], ["yellow", "yellow", "orange", "brown", "brown", "pink"]
EXERCISES = (
    Exercise("just_one_hazard", _just_one, [(_THREE, 2), (_THREE, 1), (_UNEVEN, 3), (_UNEVEN, 4)]),
    Exercise("both_hazards", _both_hazards, [(_THREE, 2), (_UNEVEN, 1), (_UNEVEN, 4), (_UNEVEN, 20)]),
    Exercise("every_colour", _every_colour, [(_THREE, 3), (_THREE, 5), (_UNEVEN, 4), (_UNEVEN, 20)]),
)


def plan_for(bag: Any, n: int) -> LessonPlan:
    """The lesson for a list of candies, or a count for each colour, of which `n` are drawn."""
    counts = plain_counts(bag, "yellow", "orange")
    if n not in range(2, MOST_DRAWS + 1) or not isinstance(n, int):
        raise StationError(f"This lesson lists every hand, so it needs from 2 to {MOST_DRAWS} draws.")
    ways = hazard_ways(bag, n)
    gas, fire, both, either = map(ways.chance, (ways.gas, ways.fire, ways.both, ways.either))
    added = percent(gas + fire)
    if gas + fire <= 1:
        raise StationError(f"Here the two chances add up to {added}, which looks possible. Use more yellow or orange.")
    return LessonPlan(
        number=10,
        title="Gas or fire",
        topic="The addition rule",
        ages="13+",
        standards="CCSS HSS-CP.A.1, B.7; GCSE P4, P6",
        goals=(
            "Sort outcomes into a Venn diagram, and read “or”, “and” and “neither” from it.",
            "Use the addition rule, and know when plain adding is right.",
            "Check an answer by its complement.",
        ),
        timing=(
            *opening(predict=3, try_it=4, simulate=3),
            (5, "Just add them?"),
            (6, "Count with a Venn diagram"),
            (5, "Check by the complement"),
            *closing(explain=4, practise=7, mission=6),
        ),
        cut=("Check by the complement", "Explain", "Mission"),
        extension="Why multiplying does not give the overlap (5 minutes). Fewer draws, and more (5 minutes).",
        misconceptions=(
            "The chance of either is the sum. That counts the overlap twice, and is right only when there is none.",
            "“Or” taken to mean one but not both, as it often does in speech.",
            "Writing a circle's whole count in the part that is outside the overlap.",
            "Multiplying to find the overlap, which needs independent events.",
        ),
        discussion=(
            "Rain is 50% likely on Saturday and 50% on Sunday. Is a wet weekend certain? What might its chance be?",
            "Name two events whose chances you can simply add. What do their circles look like?",
            "Here the sum was over 100%, so the slip showed. How would you notice it if the sum were 60%?",
        ),
        story=f"A bag holds these candies: {in_words(counts)}. Your chamber gets {n} draws, and each candy is put "
        "back. Yellow is gas and orange is fire: one is enough. The other colours do nothing.",
        by_hand=f"{drawing_by_hand(counts, n)} Do 20 chambers. Draw two overlapping circles for gas and fire. "
        "Make a tally mark for each chamber where it belongs.",
        count=f"Each draw can be any of {counts.total()} candies. How many hands are there? How many have no yellow? "
        "How many have no orange? How many have neither? Use these to fill in the four parts of a Venn diagram.",
        counted=lambda: (
            f"Of {ways.total:,} hands, {ways.gas:,} have gas, {ways.fire:,} have fire and {ways.neither:,} have "
            f"neither. So {ways.either:,} are inside the circles, and the overlap is {ways.gas:,} + {ways.fire:,} − "
            f"{ways.either:,} = {ways.both:,}. That leaves {ways.gas - ways.both:,} with only gas, and "
            f"{ways.fire - ways.both:,} with only fire."
        ),
        explain=f"Sam says: “Gas has chance {percent(gas)} and fire has {percent(fire)}. So the chance of gas or fire "
        f"is about {added}.” What has Sam counted wrongly? When would Sam's way be right?",
        rubric=(
            "Says that chambers with both are counted twice, and that adding is right only if the two cannot happen "
            "together.",
            "Says that a chance cannot pass 100%, or takes off the overlap, without saying why or when.",
            "Agrees with Sam, rounds down to 100%, or gives no reason.",
        ),
        position=lambda: first_draws(bag, n),
        predict=lambda: [
            Prediction(
                name="gas",
                text=f"Your chamber gets {n} candies. What is the chance that it has gas?",
                truth=gas,
                why=f"Of the {ways.total:,} equally likely hands, {ways.total - ways.gas:,} have no yellow.",
                edges=(30, 45, 60, 75),
            ),
            Prediction(
                name="either",
                text="What is the chance that it has gas or fire, or both?",
                truth=either,
                why=f"Adding the two chances gives {added}. That counts the {percent(both)} with both twice.",
                edges=(50, 70, 85, 95),
            ),
        ],
        pool=lambda: [
            Pooled("by-hand", "Your chambers", either, one_of("only gas", "only fire", "both"), "Gas or fire"),
            Pooled("by-hand", "Your chambers", both, one_of("both"), "Gas and fire"),
            Pooled("runs", "Gas", gas),
            Pooled("runs", "Fire", fire),
            Pooled("runs", "Gas or fire", either),
        ],
        practice=(gas_or_fire, one_candy, two_multiples, the_overlap),
        mission=DOUBLE_TROUBLE,
        exercises=EXERCISES,
        setup={"bag": counts, "n": n},
        remake=plan_for,
    )
