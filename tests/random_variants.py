"""Hypothesis strategies for valid variants of both games."""

import random

from hypothesis import strategies as st

import station
from station.circle.hexes import grid
from station.escape.layout import cut_off
from tests.random_rules import with_own_rules

COLOURS = ["yellow", "red", "green", "blue", "orange", "brown", "pink", "purple"]


def _options(draw, preset):
    options = station.load(preset).options().values()
    return {o.key: draw(st.sampled_from(o.choices) if o.choices else st.integers(o.low, o.high)) for o in options}


@st.composite
def escape_variants(draw, own_rules=True):
    """Three in four have kinds, chambers, roles and cards. Without `own_rules`, none has, nor any such option."""
    options = _options(draw, "classic") | {"max_rounds": draw(st.integers(1, 12))}
    options["collapse_hazards"] = draw(st.sampled_from([2, 3, 4, 5, 5, 6, 7, 12]))
    rows = st.lists(st.text("##.", min_size=3, max_size=3), min_size=2, max_size=3).map("\n".join)
    layout = draw(st.just("auto") | rows.filter(lambda x: x.count("#") >= options["players"] and not cut_off(x)))
    bag = draw(
        st.dictionaries(st.sampled_from(COLOURS), st.integers(0, 30), min_size=1).filter(lambda b: any(b.values()))
    )
    hazards = dict(zip(("gas", "breach", "spill", "overload", "fire"), draw(st.permutations(COLOURS)), strict=False))
    classic = station.load("classic")
    variant = classic.replace(**options, layout=layout, bag=bag, hazards=hazards)
    rng = random.Random(draw(seeds))
    if own_rules and rng.random() < 0.75:
        return with_own_rules(variant, rng)
    return variant.replace(**{key: classic.option(key) for key in classic.OWN_OPTIONS})


@st.composite
def circle_variants(draw, own_rules=True):
    """Three in four may have a die, bends, landings and extra turns. Without `own_rules`, none has."""
    options = _options(draw, "inner-circle") | {"patience": draw(st.integers(5, 25))}
    luck = random.Random(draw(seeds))
    if not own_rules or luck.random() < 0.25:
        options |= station.load("inner-circle").OWN_OPTIONS
    elif luck.random() < 0.5:
        options["die"] = 0
    table, rng, count = grid(draw(st.integers(2, 3))), draw(st.randoms(use_true_random=True)), draw(st.integers(1, 3))
    levels, needed = [], set(table.rim)
    for level in range(count):
        marks = {name: rng.choice("11234" if name in needed else "11234.") for name in table.names}
        free = [name for name in table.names if level or name not in table.rim]
        spots = [table.centre] if rng.random() < 0.3 else rng.sample(free, 1 if level == count - 1 else 4)
        levels.append(table.draw(marks | dict.fromkeys(spots, "o")))
        needed = {table.turned(spot, turn) for spot in spots for turn in range(6)}
    pawns = draw(st.integers(1, len(table.rim) // options["players"]))
    return station.load("inner-circle").replace(**options, levels=levels, pawns=pawns)


variants = escape_variants() | circle_variants()
seeds = st.integers(0, 2**64 - 1)


@st.composite
def games(draw, of=variants):
    """A game played at random to its end."""
    game = station.Game(draw(of), draw(seeds))
    game.finish()
    return game
