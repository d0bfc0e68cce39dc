"""Lesson 6, Our own candy: is a gap from the label more than chance?"""

from collections import Counter
from collections.abc import Mapping, Sequence
from fractions import Fraction
from math import comb

from station.core.bags import draws
from station.core.game import Game
from station.course import Exercise, LessonPlan, Prediction, Question, Slip
from station.course.counts.fit import fit
from station.course.lessons.missions import LABEL_DETECTIVE
from station.course.lessons.shared import Box, closing, opening, usual_rules
from station.course.pooled import Pooled, one_of
from station.course.questions import Numbers
from station.errors import StationError


def none_above(most: int, size: int, colours: int) -> Fraction:
    """The chance that no colour comes more than `most` times in a scoop from equal shares."""
    ways = Counter({0: 1})  # By how many of the scoop's places are filled, taking one colour at a time.
    for _ in range(colours):
        before, ways = ways, Counter()
        for filled, so_far in before.items():
            for count in range(min(most, size - filled) + 1):
                ways[filled + count] += so_far * comb(size - filled, count)
    return Fraction(ways[size], colours**size)


def scooping(bag: Sequence[str], size: int) -> Game:
    """A game whose set-up draws so many candies from this bag, put back, into one chamber for each colour."""
    rules = usual_rules(bag).replace(
        players=2, layout="#" * len(bag), starting_counters=size // len(bag), replacement=True
    )
    return Game(rules, moves=["start A1", "start C1"])


def tiny_scoop() -> dict[str, Question]:
    """To work out: three candies from a true label of three colours."""
    perfect = none_above(1, 3, 3)
    orders = Fraction(3**3)
    return {
        "All the orders": Box(
            kind="number",
            answer=orders,
            slips=[Slip(Fraction(9), "That would be for two candies. This scoop has three.")],
            hint="Each of the three candies can be any of three colours.",
        ),
        "Orders with one of each colour": Box(
            kind="number",
            answer=orders * perfect,
            slips=[Slip(Fraction(1), "Red, yellow, green is one. The same colours can come in other orders.")],
            hint="Count the scoops that have three different colours.",
        ),
        "Chance of matching the label": Box(
            answer=perfect,
            slips=[Slip(Fraction(1), "A true label gives equal chances. It does not promise equal counts.")],
            hint="Divide the orders with one of each colour by all the orders.",
            working=f"That is {orders * perfect} of the {orders} orders.",
        ),
    }


def gap_working(counts: Mapping[str, int]) -> dict[str, Question]:
    """To work out: how far these counts are from equal shares."""
    test = fit(counts)
    each = Fraction(test.total, len(counts))
    gaps = [abs(count - each) for count in counts.values()]
    return {
        "Expected count of each colour": Box(
            kind="number",
            answer=each,
            hint="Share the whole scoop equally among the colours.",
            working=f"Work out {test.total} ÷ {len(counts)}.",
        ),
        "Total gap": Box(
            kind="number",
            answer=Fraction(test.score("gap")),
            slips=[
                Slip(Fraction(0), "A gap is never below 0. Too few is a gap, just like too many."),
                Slip(max(gaps), "That is the biggest gap. Add the gaps of all the colours."),
                Slip(Fraction(sum(gaps), 2), "Add the gaps for too many and for too few."),
            ],
            hint="How far is each count from the expected count? Add those gaps up.",
            working=f"The gaps are {' + '.join(map(str, gaps))}.",
        ),
    }


def term_working(counts: Mapping[str, int]) -> dict[str, Question]:
    """To work out: the part of chi-square, against equal shares, that comes from the colour with the biggest gap."""
    expected = fit(counts).expected
    colour = max(counts, key=lambda colour: abs(counts[colour] - expected[colour]))
    count, due = counts[colour], expected[colour]
    box = Box(
        kind="number",
        answer=(count - due) ** 2 / due,
        slack=Fraction(1, 50),
        slips=[
            Slip((count - due) ** 2, "That is the gap squared. Now divide by the expected count."),
            Slip(abs(count - due) / due, "Square the gap before you divide."),
        ],
        hint="Find the gap, square it, and divide by the expected count.",
        working=f"Work out ({count:,} − {float(due):,.2f})² ÷ {float(due):,.2f}.",
    )
    return {f"The part for your {count:,} {colour}": box}


def expected_count(numbers: Numbers) -> Question:
    share, size = numbers.among(12, 20, 24, 28), 25 * numbers.between(5, 18)
    return Question(
        text=f"A label says that {share}% of the candies are blue. There are six colours. "
        f"How many blues do you expect among {size} candies?",
        kind="number",
        answer=Fraction(share * size, 100),
        ideas=["share", "expected"],
        slips=[
            Slip(Fraction(size, 6), "That would be equal shares. Use the share on the label.", "equally_likely"),
            Slip(
                Fraction(share),
                "That is the number in every 100. Now work it out for this many candies.",
                "chance_for_number",
            ),
        ],
        hint="Take the label's share of the total.",
        working=f"Work out {share}/100 × {size}.",
    )


def total_gap(numbers: Numbers) -> Question:
    each, over, under = numbers.between(12, 30), numbers.between(4, 9), numbers.between(1, 3)
    counts = (each + over, each - under, each - over + under)
    gaps = [abs(count - each) for count in counts]
    return Question(
        text=f"A label promises equal shares of three colours. You count {counts[0]} red, {counts[1]} green and "
        f"{counts[2]} yellow. What is the total gap from the expected counts?",
        kind="number",
        answer=Fraction(sum(gaps)),
        ideas=["testing"],
        slips=[
            Slip(
                Fraction(0),
                "A gap is never below 0. Too few is a gap, just like too many.",
                "gaps",
            ),
            Slip(Fraction(over), "That is the biggest gap. Add the gaps of all three colours.", "gaps"),
        ],
        hint="Share the total equally to get the expected count. Then add up how far each colour is from it.",
        working=f"Expect {3 * each} ÷ 3 = {each} of each. The gaps are {' + '.join(map(str, gaps))}.",
    )


def p_value(numbers: Numbers) -> Question:
    bags, gap = numbers.among(200, 400, 500), 2 * numbers.between(8, 20)
    same, bigger = numbers.between(4, 12), numbers.between(6, 40)
    return Question(
        text=f"Your bag's total gap is {gap}. You simulate {bags} bags from a true label. "
        f"The gap is smaller in {bags - same - bigger}, the same in {same} and bigger in {bigger}. "
        "Estimate the chance of a gap at least as big as yours.",
        answer=Fraction(same + bigger, bags),
        ideas=["testing"],
        slips=[
            Slip(Fraction(same, bags), "That is exactly your gap. Bigger gaps would be just as surprising.", "exactly"),
            Slip(Fraction(bigger, bags), "“At least as big” counts the bags with the same gap too.", "boundary"),
            Slip(
                Fraction(bags - same - bigger, bags), "Those are the bags closer to the label than yours.", "complement"
            ),
        ],
        hint="Count the simulated bags with the same gap as yours, or a bigger one.",
        working=f"{same} + {bigger} = {same + bigger} of the {bags} bags had a gap at least as big.",
    )


def even_split(numbers: Numbers) -> Question:
    size = 2 * numbers.between(2, 5)
    red, blue = numbers.among(("red", "blue"), ("green", "yellow"), ("orange", "brown"))
    ways = comb(size, size // 2)
    return Question(
        text=f"A machine drops {red} or {blue} candies, each with chance 1/2. It fills a packet with {size}. "
        "What is the chance that the packet is not split evenly?",
        answer=1 - Fraction(ways, 2**size),
        ideas=["outcomes", "opposite"],
        slips=[
            Slip(
                Fraction(0), "Equal chances do not promise equal counts. List the ways the packet can fill.", "no_luck"
            ),
            Slip(
                Fraction(ways, 2**size), "That is the chance of an even split. You want everything else.", "complement"
            ),
            Slip(
                Fraction(size, size + 1),
                "The possible counts are not equally likely. Count the orders.",
                "equally_likely",
            ),
        ],
        hint=f"There are {2**size} equally likely orders. {ways} of them are split evenly.",
        working=f"{ways} of the {2**size} orders are even, so work out 1 − {ways}/{2**size}.",
    )


def _expected(label: Mapping[str, int], size: int) -> dict[str, Fraction]:
    return {colour: size * draws(label)[colour,] for colour in label}


def _gap(counts: Mapping[str, int], label: Mapping[str, int]) -> float:
    return fit(counts, label).score("gap")


def _as_far(counts: Mapping[str, int]) -> Fraction:
    def gap(scoop: Sequence[str]) -> float:
        return fit({colour: scoop.count(colour) for colour in counts}).score("gap")

    scoops = draws(list(counts), sum(counts.values()), replacement=True, ordered=False)
    return scoops.chance(lambda scoop: gap(scoop) >= fit(counts).score("gap"))


_LABELS = [{"red": 50, "blue": 50}, {"red": 20, "green": 30, "blue": 50}, {"red": 13, "green": 63, "blue": 24}]
EXERCISES = (
    Exercise("expected_counts", _expected, list(zip(_LABELS, (30, 40, 75), strict=True))),
    Exercise(
        "gap_from_label",
        _gap,
        [
            ({"red": 12, "blue": 18}, _LABELS[0]),
            ({"red": 11, "green": 12, "blue": 17}, _LABELS[1]),
            ({"blue": 20, "red": 9, "green": 46}, _LABELS[2]),
        ],
    ),
    Exercise(
        "chance_as_far",
        _as_far,
        [
            ({"red": 3, "blue": 1},),
            ({"red": 2, "blue": 8},),
            ({"red": 4, "green": 1, "blue": 1},),
            ({"red": 5, "green": 0, "blue": 4},),
        ],
    ),
)


def plan_for(bag: Sequence[str], small_scoop: int, big_scoop: int, big_pile: int) -> LessonPlan:
    """The lesson for a label's colours, a scoop to draw by hand, a scoop to simulate, and a big pile in that one."""
    colours = len(bag)
    if not 3 <= colours <= 8 or list(usual_rules(bag).bag.values()) != [1] * colours or isinstance(bag, Mapping):
        raise StationError("The label promises equal shares. List 3 to 8 colours, each of them once.")
    for name, size, most in (("small", small_scoop, 4), ("big", big_scoop, 20)):
        if not isinstance(size, int) or size % colours or not 2 * colours <= size <= most * colours:
            raise StationError(
                f"The {name} scoop must share out evenly: make it a multiple of {colours}, "
                f"from {2 * colours} to {most * colours}."
            )
    few, each = small_scoop // colours, big_scoop // colours
    small_even, even = none_above(few, small_scoop, colours), none_above(each, big_scoop, colours)
    if even > Fraction(1, 20):
        raise StationError("A big scoop of that size would often match the label. Make it bigger.")
    if not isinstance(big_pile, int) or big_pile <= each + 1:
        raise StationError(f"A big pile is a whole number, at least {each + 2}.")
    piled = 1 - none_above(big_pile - 1, big_scoop, colours)
    if piled < Fraction(1, 10):
        raise StationError(
            f"The lesson says that big piles are common, but one of {big_pile} is rare. Make it smaller."
        )
    die = "a die" if colours == 6 else f"a spinner with {colours} equal parts"
    return LessonPlan(
        number=6,
        title="Our own candy",
        topic="Testing a claim by simulation",
        ages="12+",
        standards="CCSS 7.SP.C.7; HSS-IC.A.2",
        goals=(
            "Work out expected counts from a claim.",
            "Judge real counts against what chance alone would do.",
            "Say what a rare gap shows, and what an ordinary one does not.",
        ),
        timing=(
            *opening(predict=3, try_it=3, simulate=3),
            (4, "Count a tiny scoop"),
            (2, "Count the bigger scoops"),
            (3, "Measure the gap"),
            (9, "Test real candy"),
            *closing(explain=4, practise=6, mission=6),
        ),
        cut=("Try it", "Count a tiny scoop", "Count the bigger scoops", "Mission"),
        extension="The chi-square test, and a game with the class's own bag (15 minutes).",
        misconceptions=(
            "Any gap from the label proves it wrong.",
            "An ordinary gap proves the label right. It may only be that the sample was small.",
            "The p-value is the chance that the label is true.",
        ),
        discussion=(
            "How rare must a gap be before you would write to the factory? Decide before you look.",
            "Thirty students each test an honest packet. How many will find a gap in the rarest 5%?",
            "Are the candies in one packet really a random sample of the whole factory?",
        ),
        story=f"A factory's label says that its {colours} colours are equally common. Packets are scooped from a huge, "
        "well-mixed tub.",
        by_hand="Count your packet by colour. Write the expected count beside each. Add up the gaps. "
        f"Now make up a packet from a true label. Use {die}, once for each candy. Find its total gap too.",
        count="Put the class's made-up gaps on a dot plot. What share are at least as big as your real packet's gap?",
        counted=lambda: "This depends on the packet. A share under 1 in 20 is evidence against the label. Ties count.",
        explain="A friend says: “Our counts don't match the label, so the label is wrong.” What has your friend "
        "forgotten? What do your own counts show?",
        rubric=(
            "Says that a true label gives gaps too, and judges the counts by how often chance gives a gap as big.",
            "Mentions chance, or gives the right verdict, without using the simulation.",
            "Takes any gap as proof, or gives no reason.",
        ),
        position=lambda: scooping(bag, small_scoop),
        predict=lambda: [
            Prediction(
                name="perfect-scoop",
                text=f"Say the label is true. You scoop {big_scoop} candies. "
                f"What is the chance of exactly {each} of each colour?",
                truth=even,
                why=f"That is about 1 scoop in {float(f'{float(1 / even):.2g}'):,.0f}. A match is very rare.",
                edges=(1, 10, 30, 60),
            ),
            Prediction(
                name="big-pile",
                text=f"In the same scoop, what is the chance that some colour has {big_pile} or more?",
                truth=piled,
                why=f"Any of the {colours} colours could be the lucky one, so big piles are common.",
                edges=(5, 15, 30, 50),
            ),
        ],
        pool=lambda: [
            Pooled("by-hand", "Biggest pile", small_even, one_of(f"{few} of each"), f"Exactly {few} of each"),
            Pooled("runs", f"Exactly {each} of each", even),
            Pooled("runs", f"Some colour has {big_pile} or more", piled),
        ],
        practice=(expected_count, total_gap, p_value, even_split),
        mission=LABEL_DETECTIVE,
        exercises=EXERCISES,
        setup={"bag": bag, "small_scoop": small_scoop, "big_scoop": big_scoop, "big_pile": big_pile},
        remake=plan_for,
        lasting=["counts", "term", "chi-square", "game"],
    )
