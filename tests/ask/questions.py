"""Seeded random questions, and their answers by listing every way to draw."""

import ast
import random
from collections import Counter
from fractions import Fraction
from itertools import permutations, product

from station.ask.conditions import Condition
from station.ask.question import ChanceQuestion
from station.ask.sources import DrawSource

NAMES = ["red", "blue", "green", "other", "game", "not red", 'say "hi"', "<b>", "größe", "back\\slash", "7"]


def random_source(rng):
    kind = rng.choice(["bag", "bag", "dice", "coins", "spinner", "cards"])
    if kind in ("bag", "spinner"):
        names = rng.sample(NAMES if rng.random() < 0.6 else [str(n) for n in range(-2, 12)], rng.randint(1, 10))
        items = {name: rng.choice([0, 1, 1, 2, 2, 4]) for name in names} | {names[0]: rng.choice([1, 2, 4])}
        return DrawSource(kind=kind, items=items)
    return DrawSource(kind=kind, sides=rng.choice([4, 6, 6, 10, 20])) if kind == "dice" else DrawSource(kind=kind)


def random_condition(rng, source, draws):
    test = rng.choice(["count", "count", "nth", "same", "different", *["total"] * 2 * source.is_numbered])
    what = rng.choice(list(source.traits) if test in ("count", "nth") else source.likenesses)
    total = sum(map(int, rng.choices(list(source.counts), k=draws))) if test == "total" else 0
    return Condition(
        test=test,
        how=rng.choice(["exactly", "at least", "at most"]),
        number={"count": rng.randint(0, min(draws, 3)), "nth": rng.randint(1, draws)}.get(test, total),
        what=what,
        negated=rng.random() < 0.3,
        joiner=rng.choice(["and", "or"]),
    )


def random_question(seed, most_ways=3_000):
    rng = random.Random(seed)
    source, replacement = random_source(rng), rng.random() < 0.4
    fitting = [n for n in range(1, 9) if source.size**n <= most_ways and (replacement or n <= source.size)]
    draws = rng.choice([*fitting, fitting[-1]])
    event, given = (
        [random_condition(rng, source, draws) for _ in range(rng.choice(sizes))]
        for sizes in ([1, 1, 2, 3], [0, 0, 1, 2])
    )
    return ChanceQuestion(source=source, draws=draws, replacement=replacement, event=event, given=given)


def words_for(item, kind):
    """All that can be said of an item, worked out afresh."""
    if kind == "cards":
        rank = {"A": "ace", "J": "jack", "Q": "queen", "K": "king"}.get(item[:-1], item[:-1])
        suit = ["club", "diamond", "heart", "spade"]["♣♦♥♠".index(item[-1])]
        colour = "black" if suit in ("club", "spade") else "red"
        return {"rank": rank, "suit": suit, "colour": colour, "picture": "picture card" * (item[0] in "JQK")}
    return {"": item}


def is_a(item, what, source):
    if what in ("even", "odd") or what.endswith(" or more"):
        return int(item) >= int(what.split()[0]) if what.endswith("or more") else int(item) % 2 == (what == "odd")
    return what in words_for(item, source.kind).values()


def says_yes(conditions, hand, source):
    verdict = True
    for place, each in enumerate(conditions):
        if each.test == "nth":
            yes = is_a(hand[each.number - 1], each.what, source)
        elif each.test in ("same", "different"):
            most = max(Counter(words_for(item, source.kind)[each.what] for item in hand).values())
            yes = most == (len(hand) if each.test == "same" else 1)
        else:
            value = sum(int(item) if each.test == "total" else is_a(item, each.what, source) for item in hand)
            yes = {"exactly": value == each.number, "at least": value >= each.number}.get(
                each.how, value <= each.number
            )
        yes = not yes if each.negated else yes
        verdict = (verdict or yes) if place and each.joiner == "or" else (verdict and yes)
    return verdict


def by_listing(question):
    """The chance, or None if what is given cannot happen."""
    source, n = question.source, question.draws
    singles = list(Counter(source.counts).elements())
    put_back = question.replacement or source.kind in ("dice", "coins", "spinner")
    hands = Counter(product(singles, repeat=n) if put_back else permutations(singles, n))
    fitting = {hand: ways for hand, ways in hands.items() if says_yes(question.given, hand, source)}
    hits = sum(ways for hand, ways in fitting.items() if says_yes(question.event, hand, source))
    return Fraction(hits, sum(fitting.values())) if fitting else None


def value_of(python):
    """What a notebook's cell would show."""
    *first, last = ast.parse(python).body
    names = {}
    exec(compile(ast.Module(first, []), "cell", "exec"), names)
    return eval(compile(ast.Expression(last.value), "cell", "eval"), names)
