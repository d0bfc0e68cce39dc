"""Every key is found again by brute force or simulation, from the numbers in the text that the student reads."""

import random
import re
from bisect import bisect_left
from fractions import Fraction as F
from functools import cache
from hashlib import sha256
from itertools import combinations, permutations, product
from math import comb
from statistics import pstdev

import numpy as np
import pytest

from station.course.questions import decimal
from tests.plans import LESSONS, plan

CODES = ["", *(f"7B-{number}" for number in range(60))]
RUNS = 200_000


def share(outcomes, event, given=lambda _: True):
    kept = [outcome for outcome in outcomes if given(outcome)]
    return F(sum(map(event, kept)), len(kept))


def binomial_rates(rate, size):
    return np.random.default_rng(size).binomial(size, rate, RUNS) / size


def close(value, tolerance=0.02):
    return pytest.approx(float(value), rel=tolerance)


def chambers(total, fires, gassed, both):
    rows = [(1, 1)] * both + [(1, 0)] * (fires - both) + [(0, 1)] * (gassed - both)
    assert len(rows) <= total
    return rows + [(0, 0)] * (total - len(rows))


def lives(*numbers):
    every = [life for life, percent in zip(numbers[::2], numbers[1::2], strict=True) for _ in range(percent)]
    assert len(every) == 100
    return every


def after_a_run(red, blue, run):
    drawn = random.Random(1).choices([1] * red + [0] * blue, k=RUNS)
    text = "".join(map(str, drawn))
    following = re.findall(f"(?<={'1' * run}).", text)
    return pytest.approx(following.count("1") / len(following), abs=2.5 / len(following) ** 0.5)


def after_eating(red, blue, run):
    # Every choice of places for the reds in the order of drawing.
    orders = combinations(range(red + blue), red)
    return share(orders, lambda places: run in places, lambda places: places[run - 1] == run - 1)


def if_independent(total, spills, gassed):
    (both,) = (
        both
        for both in range(min(spills, gassed) + 1)
        if share(chambers(total, spills, gassed, both), lambda c: c[1], lambda c: c[0]) == F(gassed, total)
    )
    return both


def alarm(total, fires, caught, false):
    cases = product([True] * (fires // 20) + [False] * ((total - fires) // 20), range(100))
    return share(cases, lambda case: case[0], lambda case: case[1] < (caught if case[0] else false))


def sample_for(size, wide, narrow):
    """The sample size at which a share's spread has shrunk from `wide` to `narrow`."""

    def variance(n):
        return F(sum(comb(n, k) * (2 * k - n) ** 2 for k in range(n + 1)), 2**n * 4 * n**2)

    wanted = variance(size) * F(narrow, wide) ** 2
    return bisect_left(range(20 * size), True, lo=size, key=lambda n: variance(n) <= wanted)


def lifts(pawns, lifted, knows):
    """Each mover, lifted pawns and chance, for the owner of pawn 0."""
    for mover in range(pawns):
        ways = list(combinations([p for p in range(1, pawns) if not knows or p != mover], lifted))
        yield from ((mover, way, F(1, pawns * len(ways))) for way in ways)


def blind_lifts(pawns, lifted):
    stuck = [(mover, chance) for mover, way, chance in lifts(pawns, lifted, False) if mover not in way]
    return sum(chance for mover, chance in stuck if mover == 0) / sum(chance for _, chance in stuck)


def swap(pawns, lifted):
    return sum(
        chance * share(set(range(1, pawns)) - set(way), mover.__eq__)
        for mover, way, chance in lifts(pawns, lifted, True)
    )


def noise(_, first, games, second, others):
    gaps = np.random.default_rng(1).binomial([games, others], [first / games, second / others], (RUNS, 2))
    return close((gaps[:, 0] / games - gaps[:, 1] / others).std())


def total_gap(*counts):
    even = sum(counts) // len(counts)
    return 2 * sum(count - even for count in counts if count > even)  # Each candy too many is missing elsewhere.


def p_value(gap, bags, less, same, more):
    gaps = [gap - 2] * less + [gap] * same + [gap + 2] * more
    assert len(gaps) == bags
    return share(gaps, lambda each: each >= gap)


def the_overlap(gas, fire, neither):
    fitting = (
        both
        for both in range(min(gas, fire) + 1)
        if len(set(range(gas)) | set(range(gas - both, gas - both + fire))) == 100 - neither
    )
    return F(next(fitting), 100)


def orange_paths(size, n, event):
    """Each path of oranges (1) and misses, counted once for each hand of candies that follows it."""
    return F(sum((size - 1) ** path.count(0) for path in product((0, 1), repeat=n) if event(path)), size**n)


def sure_of_one(size, level):
    hands, without, draws = 1, 1, 0
    while 100 * (hands - without) < level * hands:
        hands, without, draws = hands * size, without * (size - 1), draws + 1
    return draws


BRUTE_FORCE = {
    "not_blue": lambda red, blue, green: share("r" * red + "b" * blue + "g" * green, lambda c: c != "b"),
    "after_a_run": after_a_run,
    "after_eating": after_eating,
    "long_run": lambda green, yellow, n: close(binomial_rates(green / (green + yellow), n).mean() * n, 0.002),
    "both_orange": lambda o, b: share(product("o" * o + "b" * b, repeat=2), lambda pair: "b" not in pair),
    "one_of_each": lambda o, b: share(permutations("o" * o + "b" * b, 2), lambda pair: pair[0] != pair[1]),
    "any_orange": lambda o, b: share(product("o" * o + "b" * b, repeat=2), lambda pair: "o" in pair),
    "gas_given_fire": lambda *log: share(chambers(*log), lambda c: c[1], lambda c: c[0]),
    "fire_given_no_gas": lambda *log: share(chambers(*log), lambda c: c[0], lambda c: not c[1]),
    "if_independent": if_independent,
    "alarm": alarm,
    "mean_life": lambda *table: F(sum(lives(*table)), 100),
    "below_the_mean": lambda *table: share(lives(*table), lambda life: 100 * life < sum(lives(*table))),
    "spread": lambda *table: close(pstdev(lives(*table)), 1e-9),
    "last_hazard": lambda _, n, draw: share(product(range(n), repeat=draw), lambda d: 0 not in d[:-1] and d[-1] == 0),
    "exactly_so_many": lambda _, n, size, k: share(product(range(n), repeat=size), lambda d: d.count(0) == k),
    "margin": lambda size, blues, _: close(1.96 * binomial_rates(blues / size, size).std(), 0.01),
    "narrower": sample_for,
    "misses": lambda students, level: close(binomial_rates(1 - level / 100, students).mean() * students, 0.01),
    "expected_count": lambda percent, size: close(binomial_rates(percent / 100, size).mean() * size, 0.002),
    "total_gap": total_gap,
    "p_value": p_value,
    "even_split": lambda _, __, size: share(product((0, 1), repeat=size), lambda d: 2 * sum(d) != size),
    "blind_lifts": blind_lifts,
    "swap": swap,
    "two_sheets": lambda spaces, a, b: share(
        product("AB", range(spaces)), lambda s: s[0] == "A", lambda s: s[1] < (a if s[0] == "A" else b)
    ),
    "noise": noise,
    "how_many_errors": lambda a, b, error: next(F(k, 100) for k in range(1000) if b + F(k, 100) * error == a),
    "games_needed": sample_for,
    "false_alarm": lambda tests, percent: close((binomial_rates(percent / 100, tests) > 0).mean(), 0.015),
    "expected_points": lambda percent, prize, loss: F(sum(-loss if k < percent else prize for k in range(100)), 100),
    "break_even": lambda _, n, loss: next(prize for prize in range(100) if sum([-loss] + [prize] * (n - 1)) == 0),
    "fooled": lambda ana, ben: share(product(range(100), repeat=2), lambda d: d[0] < ana and d[1] >= ben),
    "gas_or_fire": lambda *log: share(chambers(*log), any),
    "one_candy": lambda y, o, b: share("y" * y + "o" * o + "b" * b, lambda c: c in "yo"),
    "two_multiples": lambda low, high, a, b: share(range(low, high + 1), lambda card: card % a == 0 or card % b == 0),
    "the_overlap": the_overlap,
    "some_orange": lambda size, n: orange_paths(size, n, any),
    "so_many_oranges": lambda size, n, k: orange_paths(size, n, lambda path: sum(path) == k),
    "first_orange_on": lambda size, draw: orange_paths(size, draw, lambda path: path[-1] == sum(path) == 1),
    "sure_of_one": sure_of_one,
    "one_red": lambda r, b, g: share("r" * r + "b" * b + "g" * g, lambda c: c == "r"),
    "not_red": lambda r, b, g: share("r" * r + "b" * b + "g" * g, lambda c: c != "r"),
    "better_bag": lambda few, small, many, big: max(F(few, small), F(many, big)),
    "reds_to_order": lambda size, top, bottom: next(red for red in range(size) if F(red, size) == F(top, bottom)),
    "one_difference": lambda _, faces, gap: share(product(range(faces), repeat=2), lambda d: abs(d[0] - d[1]) == gap),
    "two_totals": lambda *totals: share(product(range(1, 7), repeat=2), lambda dice: sum(dice) in totals),
    "expected_moves": lambda top, bottom, rolls: sum(roll % bottom < top for roll in range(rolls)),
    "squares_to_give": lambda blue, pink: next(given for given in range(blue) if blue - given == pink + given),
    "estimate_it": lambda escaped, lost: share([1] * escaped + [0] * lost, bool),
    "how_many_escape": lambda escaped, of, sent: sum(crew % of < escaped for crew in range(sent)),
    "put_together": lambda a, m, b, n: share(
        [*(crew < a for crew in range(m)), *(crew < b for crew in range(n))], bool
    ),
}


@cache
def brute_force(name, numbers):
    return BRUTE_FORCE[name](*numbers)


def versions(lesson):
    return {question.text: question for code in CODES for question in plan(lesson).questions(code)}.values()


@pytest.mark.parametrize("lesson", LESSONS)
def test_every_key_agrees_with_brute_force(lesson):
    for question in versions(lesson):
        expected = brute_force(question.name, tuple(map(int, re.findall(r"\d+", question.text))))
        key = question.answer if isinstance(expected, int | F) else float(question.answer)
        assert key == expected, question.text


@pytest.mark.parametrize("lesson", LESSONS)
def test_the_key_earns_the_mark_and_no_slip_does(lesson):
    for question in versions(lesson):
        for text in (decimal(question.answer, 3 if question.answer < 100 else 6), question.key.split(" ")[0]):
            assert question.review([text]).right, (question.text, text)
        typeable = [slip for slip in question.slips if question.kind == "number" or slip.value <= 1]
        assert typeable
        for value, *_ in typeable:
            assert question.review([decimal(value, 6)]).slip, (question.text, value)
            assert not any(question.review([decimal(value, figures)]).right for figures in (2, 3, 6)), question.text


@pytest.mark.parametrize("lesson", LESSONS)
def test_students_get_their_own_numbers(lesson):
    sheets = [tuple(question.text for question in plan(lesson).questions(code)) for code in CODES]
    assert len(sheets[0]) >= 3
    assert len(set(sheets)) >= len(CODES) - 1
    assert plan(lesson).questions("  7b-3 ") == plan(lesson).questions("7B-3")


PINNED = {
    1: "18785cc21eb7",
    2: "1b79766db32c",
    3: "64ccff020ffa",
    4: "5e7dad870ad6",
    5: "9d46c8590ce3",
    6: "4b3c9143447f",
    7: "e507b14842ef",
    8: "37e197ad6823",
    9: "e9ae0f356d4e",
    10: "a757c4fb3e40",
    11: "93c99f298a16",
    12: "e4c90ee36d7c",
    13: "b236989d0506",
    14: "9aa8f0d0c7aa",
}


@pytest.mark.parametrize("lesson", LESSONS)
def test_a_class_code_gives_the_same_numbers_in_every_release(lesson):
    """Marks are recomputed from saved answers. If this fails, put the old question back and add a new one."""
    asked = [
        (question.name, re.findall(r"\d+", question.text), decimal(question.answer, 8))
        for code in CODES
        for question in plan(lesson).questions(code)
    ]
    assert sha256(repr(asked).encode()).hexdigest()[:12] == PINNED[lesson]
