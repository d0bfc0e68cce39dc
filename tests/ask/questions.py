"""Seeded random experiments of every kind, each small enough for `listing.py` to answer."""

import ast
import random
from collections import Counter
from fractions import Fraction
from functools import cache
from itertools import product
from math import prod

from station import StationError
from station.ask.question import ChanceQuestion
from station.ask.sources import DrawSource
from tests.ask.listing import Listed, Source, Thing, goes_of, measure

NAMES = ["red", "blue", "green", "other", "game", "not red", 'say "hi"', "<b>", "größe", "back\\slash", "77", "x - {0}"]
NUMBERS, DECIMALS = [str(n) for n in range(-2, 13)], ["0.1", "0.2", "0.3", "-0.7", "2.5", "1", "3", "0.0625"]
KINDS = ["bag", "bag", "dice", "dice", "coins", "spinner", "cards", "chances", "chances", "table", "venn"]
HOWS = ["exactly", "at least", "at most", "more than", "less than", "between", "one of"]
HOWS += ["even", "odd", "prime", "square", "multiple", "factor"]
MEASURES = ["total", "product", "difference", "minus", "highest", "lowest"]
ASKS = ["chance", "how_many", "mean", "variance", "sd", "distribution"]
AMOUNTS = ["5", "$2", "-1", "£0.10", "0.35", "1/3", "100", "-$1.50", "0"]
MOST_WAYS = 400


def random_experiment(seed):
    """A question that has an answer. That is exact, unless it asks whether an endless wait is prime or square."""
    return next(question for question, listed in attempts(seed) if listed.rows)


@cache
def random_case(seed):
    """A question and its listing. For one seed in five, what it gives or waits for may be impossible."""
    return next((question, listed) for question, listed in attempts(seed) if listed.rows or seed % 5 == 0)


def attempts(seed):
    rng = random.Random(seed)
    while True:
        data = random_data(rng)
        try:
            question = ChanceQuestion(**data)
        except StationError:  # Such as the difference of one number. No source is ever refused here: see `checked`.
            continue
        listed = Listed(data)
        is_dull = listed.rows and not listed.error(10)
        if (is_dull and rng.random() < 0.85) or (listed.endless and 0 < listed.once < 1 / 20):
            continue
        yield question, listed


def things_called(counts):
    numbered = all(name in NUMBERS + DECIMALS or (name.isdigit() and name != "77") for name in counts)
    letters = all(len(name) == 1 and name.isalpha() for name in counts)

    def thing(name):
        words = {name, "vowel" if name in "aeiou" else "consonant"} if letters else {name}
        return Thing(name, frozenset(words), number=Fraction(name) if numbered else None)

    return {thing(name): count for name, count in counts.items()}


def random_names(rng, most, numbered):
    pool = rng.choice([NUMBERS, NUMBERS, DECIMALS] + ([] if numbered else [NAMES] * 5 + [list("aeibcdt")]))
    names = rng.sample(pool, min(len(pool), rng.choice([1, 2, 2, 3, 3, 4, most])))
    return ["red"] if names == ["77"] else names


def typed_share(rng, share):
    forms = [str(share)] if 10_000 % share.denominator else [str(float(share)), f"{float(100 * share):g}%"]
    return rng.choice(forms)


def random_chances(rng, numbered):
    names = random_names(rng, 10, numbered)
    weights = Counter(rng.choices(names, k=rng.choice([7, 10, 20, 100])))
    chances = {name: Fraction(weights[name], weights.total()) for name in names}
    typed = {name: typed_share(rng, chance) for name, chance in chances.items()}
    if (form := rng.choice(["all", "rest", "rest", "x"])) == "rest":
        typed[rng.choice(names)] = rng.choice(["rest", "", "The rest"])
    elif form == "x":
        typed |= {name: f"{weights[name]}x".removeprefix("1" * (weights[name] == 1)) for name in names[-2:]}
    return Source(things_called(chances), False, kind="chances", chances=typed)


def figures_for(rng, names):
    """A count for each name, and how to type one: as itself, or as a share of them all."""
    counts = Counter(rng.choices(names, k=rng.choice([6, 10, 20, 50])))
    counted = rng.random() < 0.6

    def typed(some):
        number = sum(counts[name] for name in some)
        return str(number) if counted else typed_share(rng, Fraction(number, counts.total()))

    return counts, counted, typed


def random_table(rng):
    rows, columns = rng.choice([(["Year 7", "Year 8", "It's 9"], ["Walk", "Bus", "<i>"]), (["Yes", "No"],) * 2])
    down, across = ("row: ", "column: ") if rows == columns else ("", "")
    rows, columns = rows[: rng.choice([2, 2, 3])], columns[: rng.choice([2, 2, 3])]
    counts, counted, typed = figures_for(rng, list(product(rows, columns)))
    lines, sides = [[row] for row in rows] + [rows], [[column] for column in columns] + [columns]
    cells = [[typed(product(line, side)) for side in sides] for line in lines]
    blank_row, blank_column = rng.randrange(len(lines)), rng.randrange(len(sides))
    for row, column in product(range(len(lines)), range(len(sides))):  # Any one row and column follow from the rest.
        if (row == blank_row or column == blank_column) and rng.random() < 0.7:
            cells[row][column] = ""
    if counted:
        cells[-1][-1] = typed(counts)
    things = {}
    for row, column in product(rows, columns):
        sorts = {"row": down + row, "column": across + column}
        things[Thing(f"{row}|{column}", frozenset(sorts.values()), tuple(sorts.items()))] = counts[row, column]
    return Source(things, counted, kind="table", table={"rows": rows, "columns": columns, "cells": cells})


def region(circles, inside):
    two, own = len(circles) == 2, [circle for circle in circles if circle in inside]
    name = {0: "neither" if two else "none", len(circles): "both" if two else "all three"}
    name = name.get(len(own), "only " + " and ".join(own))
    words = {name, *own, *["exactly one"] * (len(own) == 1)}
    for one, other in [(a, b) for at, a in enumerate(circles) for b in circles[at + 1 :]]:
        words |= {f"{one} or {other}"} if {one, other} & inside else set()
        words |= {f"{one} and {other}"} if {one, other} <= inside and not two else set()
    sizes = {"exactly two": len(own) == 2, "at least one": len(own) >= 1, "at least two": len(own) >= 2}
    return Thing(name, frozenset(words | {word for word, true in sizes.items() if true and not two}))


def random_venn(rng):
    circles = ["French", 'Art "2"', "Judo"][: rng.choice([2, 2, 2, 3])]
    a, b = circles[:2]
    insides = [
        {c for c, yes in zip(circles, flags, strict=False) if yes} for flags in product([1, 0], repeat=len(circles))
    ]
    regions = [region(circles, inside) for inside in insides]
    if len(circles) == 2 and rng.random() < 0.2:
        p, q = (Fraction(rng.randint(1, 9), 10) for _ in circles)
        things = dict(zip(regions, [p * q, p * (1 - q), (1 - p) * q, (1 - p) * (1 - q)], strict=True))
        other, share = rng.choice([(b, q), ("both", p * q), (f"{a} or {b}", p + q - p * q)])
        figures = {a: typed_share(rng, p), other: typed_share(rng, share)}
        return Source(things, False, kind="venn", venn={"circles": circles, "figures": figures, "independent": True})
    counts, counted, typed = figures_for(rng, regions)
    if len(circles) == 2:
        usual = [[a, b, last] for last in ("both", "neither", f"{a} or {b}", "exactly one")]
        names = rng.choice([*usual, [f"only {a}", f"only {b}", "both"]])
    else:
        names = [*circles, f"{a} and {b}", f"{a} and Judo", f"{b} and Judo", rng.choice(["all three", "none"])]
    figures = {name: typed(each for each in regions if name in each.words) for name in names}
    if "both" in names and b in names and (in_b := counts[regions[0]] + counts[regions[2]]) and rng.random() < 0.4:
        del figures["both"]
        figures[f"{a} given {b}"] = typed_share(rng, Fraction(counts[regions[0]], in_b))
    figures |= {"total": typed(regions)} if counted else {}
    things = {each: counts[each] for each in regions}
    return Source(things, counted, kind="venn", venn={"circles": circles, "figures": figures})


def deck():
    things = {}
    for rank, suit in product(["ace", *map(str, range(2, 11)), "jack", "queen", "king"], SUITS):
        sorts = {"rank": rank, "suit": suit, "colour": SUITS[suit]}
        words = [*sorts.values(), *["picture card"] * (rank in ("jack", "queen", "king"))]
        things[Thing(f"{rank}|{suit}", frozenset(words), tuple(sorts.items()))] = 1
    return Source(things, True, kind="cards")


SUITS = {"club": "black", "diamond": "red", "heart": "red", "spade": "black"}


def random_source(rng, kind=None, numbered=False):
    kind = kind or rng.choice(["dice", "dice", "bag", "spinner", "chances"] if numbered else KINDS)
    if kind in ("bag", "spinner"):
        names = random_names(rng, 10, numbered)
        items = {name: rng.choice([0, 1, 1, 1, 2, 2, 4, 9]) for name in names}
        items[next(name for name in names if name != "77")] = rng.choice([1, 2, 4])
        return Source(things_called(items), kind == "bag", kind=kind, items=items)
    if kind == "dice":
        sides = rng.choice([4, 6, 6, 6, 10, 20])
        return Source(things_called({str(n + 1): 1 for n in range(sides)}), False, kind=kind, sides=sides)
    if kind == "coins":
        return Source(things_called({"heads": 1, "tails": 1}), False, kind=kind)
    if kind == "chances":
        return random_chances(rng, numbered)
    return deck() if kind == "cards" else random_table(rng) if kind == "table" else random_venn(rng)


def checked(source):
    """Every source that is made here is sound, so a refusal is the engine's fault, and is not caught."""
    assert DrawSource(**source).size
    return source


def random_draw(rng, most, kind=None, numbered=False):
    source = checked(random_source(rng, kind, numbered))
    return {"source": source, "draws": rng.randint(1, most), "replacement": rng.random() < 0.4}


def random_trait(rng, things):
    thing = rng.choice(things)
    if thing.number is None or rng.random() < 0.3:
        return rng.choice(sorted(thing.words))
    return rng.choice(
        [
            "even",
            "odd",
            "prime",
            "square number",
            "multiple of 3",
            *(f"{thing.name} or {way}" for way in ("more", "less")),
        ]
    )


def branches(stage):
    return [stage, *(each for each in stage.get("after", {}).values() if each != "stop")]


def things_in(stages):
    return [thing for stage in stages for draw in branches(stage) for thing in draw["source"].things]


def random_stages(rng):
    shape, numbered = rng.choice(["one"] * 4 + ["apart"] * 2 + ["after"] * 2 + ["moved"]), rng.random() < 0.25
    if shape == "one":
        return [random_draw(rng, rng.choice([1, 2, 2, 3, 4, 8]), numbered=numbered)]
    stages = []
    for place in range(rng.choice([2, 2, 2, 3, 3, 4])):
        stage = random_draw(rng, rng.choice([1, 1, 2]), "bag" if shape == "moved" else None, numbered)
        if place and shape == "moved":
            stage["receives"] = rng.random() < 0.9
        if place and shape == "after" and all(draw["draws"] == 1 for draw in branches(stages[-1])):
            kind = rng.choice([None, stage["source"]["kind"]])
            whats = [random_trait(rng, things_in(stages[-1:])) for _ in range(rng.choice([1, 1, 2]))]
            stage["after"] = {
                what: "stop" if rng.random() < 0.3 else random_draw(rng, 2, kind, numbered) for what in whats
            }
        stages.append(stage | ({"name": f'Step "{place}"'} if rng.random() < 0.2 else {}))
    return stages


def is_small_and_sound(stages):
    draws = [branches(stage) for stage in stages]
    enough = all(
        each["draws"] <= sum(each["source"].things.values()) or each["replacement"] or not each["source"].loose
        for some in draws
        for each in some
    )
    ways = prod(max(len(each["source"].things) ** each["draws"] for each in some) for some in draws)
    return enough and ways <= (52**2 if stages[0]["source"]["kind"] == "cards" and len(stages) == 1 else MOST_WAYS)


def random_test(rng, likely, whole=False):
    """A test of a number, which is near to some `likely` values."""
    how = rng.choice(HOWS)
    figures = [
        round(float(max(-(10**7), min(each, 10**7))), 4) + (0.5 if not whole and rng.random() < 0.1 else 0)
        for each in likely
    ]
    figures = [int(each) if each == int(each) else each for each in figures]
    test = {"how": how, "negated": rng.random() < 0.25}
    if how in ("between", "one of"):
        return test | {"numbers": sorted(figures[:2]) if how == "between" else figures}
    return test | {"number": {"multiple": rng.randint(1, 5), "factor": rng.choice([6, 12, 20])}.get(how, figures[0])}


def random_condition(rng, stages, goes, payout=None, like=None, of_a_number=False):
    stage = (
        like["stage"] if like else rng.choice([0, rng.randint(0, len(stages))] if len(stages) > 1 else [0] * 9 + [1])
    )
    hands = [go[stage - 1] if stage else sum(go, ()) for go in goes]
    things = things_in(stages[stage - 1 : stage] if stage else stages)
    longest, shortest = max(map(len, hands)), min(map(len, hands))
    tests = ["count"] * 3 + ([] if of_a_number else ["nth"] + ["same", "different"] * (longest > 1))
    if all(thing.number is not None for hand in hands for thing in hand):
        tests += (MEASURES if shortest > 1 else ["total", "highest"] if shortest else ["total"]) * 2
    test = like["test"] if like else "payout" if payout and rng.random() < 0.85 else rng.choice(tests)
    condition = {"test": test, "stage": stage, "negated": rng.random() < 0.3, "joiner": rng.choice(["and", "or"])}
    if test in ("same", "different"):
        shared = set.intersection(*({name for name, _ in thing.sorts} for thing in things))
        return condition | {"what": rng.choice(sorted(shared) or [""])}
    if test in ("count", "nth"):
        condition["what"] = like["what"] if like else random_trait(rng, things)
    if test == "nth":
        return condition | {"number": rng.randint(1, max(1, longest))}
    likely = [measure(condition, go, payout) for go in rng.choices(goes, k=3)]
    if test == "count" and rng.random() < 0.6:
        return condition | {"how": rng.choice(HOWS[:3]), "number": max(1, likely[0])}
    return condition | random_test(rng, likely, whole=test == "count")


def random_conditions(rng, sizes, *about, like=None):
    return [random_condition(rng, *about, like=like) for _ in range(rng.choice(sizes))]


def random_payout(rng, stages, goes):
    like = random_condition(rng, stages, goes) if rng.random() < 0.5 else None
    prizes = []
    for _ in range(rng.randint(1, 3)):
        when = random_conditions(rng, [1, 1, 2], stages, goes, like=like)
        each = when[0]["test"] in ("count", *MEASURES) and rng.random() < 0.4
        prizes.append({"when": when, "amount": rng.choice(AMOUNTS), "each": each})
    return {"prizes": prizes, "otherwise": rng.choice(["", *AMOUNTS[:3]]), "cost": rng.choice(["", "", "1", "$0.30"])}


def random_repeat(rng, stages):
    one_loose = len(stages) == stages[0]["draws"] == 1 and stages[0]["source"].loose
    until = rng.random() < (0.9 if one_loose else 0.55)
    test, given = (random_test(rng, rng.choices(range(6), k=3)) for _ in range(2))
    repeat = {"until": until, "keep_out": until and one_loose and rng.random() < 0.8, "test": test}
    return repeat | {"times": rng.randint(1, 12), "given": given if rng.random() < 0.3 else None}


def random_data(rng):
    stages = random_stages(rng)
    while not is_small_and_sound(stages):
        stages = random_stages(rng)
    goes = [go for go, _ in goes_of(stages)]
    repeats = 0.5 if len(stages) == stages[0]["draws"] == 1 else 0.2
    repeat = random_repeat(rng, stages) if rng.random() < repeats else None
    payout = random_payout(rng, stages, goes) if rng.random() < 0.2 else None
    ask = rng.choice(["chance"] * 5 + ASKS)
    of_a_number = ask in ASKS[2:] and not repeat
    first = random_condition(rng, stages, goes, payout, of_a_number=of_a_number)
    like = first if rng.random() < 0.3 else None
    others = [] if of_a_number else random_conditions(rng, [0, 0, 0, 1, 2], stages, goes, payout, like=like)
    given = [] if repeat else random_conditions(rng, [0, 0, 0, 1, 1, 2], stages, goes, payout, like=like)
    tries = rng.choice([1, 60, 250]) if ask in ("how_many", "mean") else 1
    data = {"stages": stages, "event": [first, *others], "given": given, "ask": ask, "tries": tries}
    return data | {"payout": payout, "repeat": repeat}


def run(python):
    """What a notebook's cell would show, and the names that it makes."""
    *first, last = ast.parse(python).body
    names = {}
    exec(compile(ast.Module(first, []), "cell", "exec"), names)
    return eval(compile(ast.Expression(last.value), "cell", "eval"), names), names


def value_of(python):
    return run(python)[0]
