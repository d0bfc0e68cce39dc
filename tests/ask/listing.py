"""A question's answer, by listing every way that it can go. Nothing here comes from `station`.

A question is its plain data. Each source is a `Source`, which also knows what it was made from.
"""

from collections import Counter
from fractions import Fraction
from functools import cache, cached_property
from math import prod, sqrt
from typing import NamedTuple

ROUND = 60  # Every test that the generator makes of a wait says the same of n and n + 60, from 60 on.


class Thing(NamedTuple):
    """All that can be said of an item: its `words`, its sort in each likeness, and its number if it has one."""

    name: str
    words: frozenset
    sorts: tuple = ()
    number: Fraction | None = None

    def __hash__(self):
        return hash(self.name)


class Source(dict):
    """`things` has the count or the chance of each. They are `loose` if they can be kept out."""

    def __init__(self, things, loose, **data):
        super().__init__(data)
        self.things, self.loose = things, loose


@cache
def as_written(number):
    return Fraction(str(number).replace("$", "").replace("£", "") or 0)


def passes(test, n):
    how, figure = test.get("how", "exactly"), as_written(test.get("number", 1))
    figures, whole = list(map(as_written, test.get("numbers", []))), n == int(n)
    verdicts = {
        "exactly": lambda: n == figure,
        "at least": lambda: n >= figure,
        "at most": lambda: n <= figure,
        "more than": lambda: n > figure,
        "less than": lambda: n < figure,
        "between": lambda: figures[0] <= n <= figures[1],
        "one of": lambda: n in figures,
        "even": lambda: whole and str(int(n))[-1] in "02468",
        "odd": lambda: whole and str(int(n))[-1] in "13579",
        "prime": lambda: whole and n > 1 and next(k for k in range(2, int(n) + 1) if n % k == 0) == n,
        "square": lambda: n >= 0 and round(sqrt(n)) ** 2 == n,
        "multiple": lambda: (n / figure).denominator == 1,
        "factor": lambda: whole and n > 0 and (figure / n).denominator == 1,
    }
    return verdicts[how]() != test.get("negated", False)


@cache
def is_a(thing, what):
    if what in thing.words or thing.number is None:
        return what in thing.words
    first, last = what.split()[0], what.split()[-1]
    if what in ("even", "odd", "prime", "square number"):
        return passes({"how": first}, thing.number)
    if what.startswith("multiple of "):
        return passes({"how": "multiple", "number": last}, thing.number)
    if what.endswith((" or more", " or less")):
        return passes({"how": "at least" if last == "more" else "at most", "number": first}, thing.number)
    return False


def hands_from(things, draws, put_back):
    """Each sequence of draws, with its chance."""
    if not draws:
        yield (), Fraction(1)
        return
    size = sum(things.values())
    for thing, weight in things.items():
        if weight:
            for rest, chance in hands_from(things if put_back else things | {thing: weight - 1}, draws - 1, put_back):
                yield (thing, *rest), chance * weight / size


def goes_of(stages):
    """Each go, which is a hand for each stage, with its chance."""
    goes = [((), Fraction(1))]
    for stage in stages:
        goes = [((*go, hand), chance * own) for go, chance in goes for hand, own in _next_hands(stage, go)]
    return goes


def _next_hands(stage, go):
    fitting = [instead for what, instead in stage.get("after", {}).items() if go[-1] and is_a(go[-1][0], what)]
    draw = (fitting or [stage])[0]
    if draw == "stop" or () in go:
        return [((), 1)]
    things = dict(draw["source"].things)
    for thing in go[-1] if stage.get("receives") else ():
        things[thing] = things.get(thing, 0) + 1
    return hands_from(things, draw["draws"], draw["replacement"] or not draw["source"].loose)


def _seen(condition, go):
    return go[condition["stage"] - 1] if condition["stage"] else sum(go, ())


def measure(condition, go, payout):
    test, hand = condition["test"], _seen(condition, go)
    if test == "count":
        return len([thing for thing in hand if is_a(thing, condition["what"])])
    if test == "payout":
        for prize in payout["prizes"]:
            if holds(prize["when"], go, None):
                times = measure(prize["when"][0], go, None) if prize["each"] else 1
                return as_written(prize["amount"]) * times - as_written(payout["cost"])
        return as_written(payout["otherwise"]) - as_written(payout["cost"])
    numbers = [thing.number for thing in hand]
    if test in ("total", "product"):
        return sum(numbers) if test == "total" else prod(numbers)
    if test == "minus":
        return numbers[0] - numbers[1]
    numbers.sort()
    return {"difference": numbers[-1] - numbers[0], "highest": numbers[-1], "lowest": numbers[0]}[test]


def holds(conditions, go, payout):
    verdict = True
    for place, each in enumerate(conditions):
        hand = _seen(each, go)
        if each["test"] == "nth":
            drawn = hand[each["number"] - 1 : each["number"]]
            yes = any(is_a(thing, each["what"]) for thing in drawn) != each["negated"]
        elif each["test"] in ("same", "different"):
            sizes = Counter(dict(thing.sorts)[each["what"]] if each["what"] else thing.name for thing in hand).values()
            yes = (list(sizes) == [len(hand)] if each["test"] == "same" else set(sizes) <= {1}) != each["negated"]
        else:
            yes = passes(each, measure(each, go, payout))
        verdict = (verdict or yes) if place and each["joiner"] == "or" else (verdict and yes)
    return verdict


class Listed:
    """`rows` has a chance, a verdict and a number for each way that fits what is given. With none, it cannot be asked.

    If the listing is not `exact`, it is right to within a float.
    """

    def __init__(self, data):
        self.data, self.exact = data, True
        event, payout, repeat = data["event"], data.get("payout"), data.get("repeat")
        self.about_a_number = data["ask"] not in ("chance", "how_many")
        self.endless = bool(repeat and repeat["until"] and not repeat["keep_out"])
        numbered = self.about_a_number and not repeat
        rows = [
            (chance, holds(event, go, payout), measure(event[0], go, payout) if numbered else 0)
            for go, chance in goes_of(data["stages"])
            if holds(data["given"], go, payout)
        ]
        self.once = sum(chance for chance, happens, _ in rows if happens)
        if repeat:
            fits = repeat["given"] or {"how": "at least", "number": 0}
            numbers = self._repeated(repeat).items()
            rows = [(chance, passes(repeat["test"], n), n) for n, chance in numbers if chance and passes(fits, n)]
        self.share = sum(chance for chance, _, _ in rows)  # Of all trials, those that fit.
        self.rows = [(chance / self.share, happens, number) for chance, happens, number in rows]

    def _repeated(self, repeat):
        p, chances = self.once, Counter({0: Fraction(1)})
        if not repeat["until"]:
            for _ in range(repeat["times"]):
                misses = Counter({n: chance * (1 - p) for n, chance in chances.items()})
                chances = misses + Counter({n + 1: chance * p for n, chance in chances.items()})
            return chances
        if not p:
            return {}
        if repeat["keep_out"]:
            size = sum(self.data["stages"][0]["source"].things.values())
            hits = [p * size / left for left in range(size, 0, -1) if left >= p * size]
            return {n + 1: prod(1 - hit for hit in hits[:n]) * hits[n] for n in range(len(hits))}
        hows = {test["how"] for test in (repeat["test"], repeat["given"]) if test}
        if self.about_a_number or hows & {"prime", "square"}:
            self.exact = False
            return {n: float(1 - p) ** (n - 1) * float(p) for n in range(1, int(40 / p))}
        again = (1 - p) ** ROUND  # Each later round of tries has this share of the chance of the round before.
        return {n: (1 - p) ** (n - 1) * p / (1 if n <= ROUND else 1 - again) for n in range(1, 2 * ROUND + 1)}

    @cached_property
    def chance(self):
        return sum(chance for chance, happens, _ in self.rows if happens)

    @cached_property
    def distribution(self):
        chances = Counter()
        for chance, _, number in self.rows:
            chances[number] += chance
        return dict(sorted(chances.items()))

    def moment(self, power, about=0):
        return sum(chance * (number - about) ** power for chance, _, number in self.rows)

    @property
    def answer(self):
        """For a whole distribution, its mean."""
        ask, tries = self.data["ask"], self.data["tries"]
        if ask in ("variance", "sd"):
            variance = self.moment(2, self.moment(1))
            return variance if ask == "variance" else sqrt(variance)
        return (self.moment(1) if self.about_a_number else self.chance) * (tries if ask in ("mean", "how_many") else 1)

    def error(self, trials):
        """The standard error of an answer from so many trials that fit. For an sd, it is that of the variance."""
        ask, tries, mean = self.data["ask"], self.data["tries"], self.about_a_number and self.moment(1)
        if not self.about_a_number:
            spread = self.chance * (1 - self.chance)
        elif ask in ("variance", "sd"):
            spread = self.moment(4, mean) - self.moment(2, mean) ** 2 * (trials - 3) / (trials - 1)
        else:
            spread = self.moment(2, mean)
        return sqrt(max(0, spread) / trials) * (tries if ask in ("mean", "how_many") else 1)
