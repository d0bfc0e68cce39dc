import random
from collections import Counter, defaultdict
from dataclasses import replace
from fractions import Fraction as F
from functools import cache

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import station
from station import StationError, TooLargeError
from station.core.frozen import FrozenMap
from station.escape import burning, collapsed, collapsed_in, lifetime, starting_contents
from station.escape.board import Pawn
from station.escape.lifetimes import try_lifetime
from tests.escape.test_escape_odds import just
from tests.random_rules import with_own_rules

CLASSIC = station.load("classic")
PUT_BACK = CLASSIC.replace(replacement=True)
FEW = CLASSIC.replace(bag={"red": 3})
COLOURS = ["yellow", "red", "green", "blue", "orange", "brown", "pink"]


def variants(colours, **rules):
    options = {
        "bag": st.dictionaries(st.sampled_from(COLOURS), st.integers(1, 3), min_size=1, max_size=colours),
        "capacity": st.integers(2, 5),
        "collapse_hazards": st.integers(2, 6),
        "replacement": st.booleans(),
        "neutrals": st.sampled_from(["placed", "set_aside"]),
        "hazards": st.sampled_from([{}, {"overload": "pink"}]),
    }
    return st.fixed_dictionaries(options | rules).map(lambda changes: CLASSIC.replace(players=2, **changes))


def with_any_rules(plain):
    return st.builds(with_own_rules, plain, st.integers(0, 10**6).map(random.Random)) | plain


def left_alone(variant, contents, draws, occupied=False):
    """A real state whose next draws all land in A1."""
    start = variant.start()
    chambers = FrozenMap(start.chambers | {"A1": tuple(contents)})
    pawns = Pawn("A1" if occupied else "B2"), Pawn("B2")
    return replace(start, phase="fill", to_fill=("A1",) * draws, chambers=chambers, pawns=pawns)


@settings(max_examples=60)
@given(
    with_any_rules(variants(5)),
    st.sampled_from([(), ("green",), ("blue", "blue"), ("red",), ("orange",)]),
    st.integers(1, 7),
    st.booleans(),
    st.integers(1, 4),
)
def test_lifetime_agrees_with_every_line_of_the_real_engine(variant, contents, draws, occupied, in_round):
    contents = [colour for colour in contents if colour in variant.colours]
    draws = min(draws, 4) if len(variant.bag) > 5 else draws
    start = replace(left_alone(variant, contents, draws + 1, occupied), turns=2 * in_round)
    states, collapses = {start: F(1)}, defaultdict(F)
    for draw in range(1, draws + 1):
        before, states = states, defaultdict(F)
        for state, so_far in before.items():
            for move, chance in state.chances().items():
                after = just(state, move)
                if "A1" in after.gone:
                    collapses[draw, after.gone["A1"]] += so_far * chance
                elif any(after.bag.values()):
                    states[after] += so_far * chance
    life = lifetime(variant, contents, max_draws=draws, chamber="A1", occupied=occupied, in_round=in_round)
    assert {(n, cause): p for cause in life.causes for n, p in life.by_cause(cause).items() if p} == collapses
    assert life.remaining == 1 - sum(collapses.values()) == 1 - sum(life.values())


@settings(max_examples=40)
@given(with_any_rules(variants(4, starting_counters=st.integers(0, 3))), st.integers(0, 1))
def test_set_up_agrees_with_every_line_of_the_real_engine(variant, seat):
    state = variant.start()
    for _ in range(2):
        state = state.play(state.legal_moves()[0])
    name = state.pawns[seat].at
    try:
        exact = starting_contents(variant, seat, chamber=name)
    except StationError as error:
        assert variant.has_own_rules and "station.Game" in str(error)
        return

    @cache
    def endings(state):
        if name not in state.to_fill:
            return {state.gone.get(name) or (state.chambers[name], state.burning(name)): F(1)}
        found = defaultdict(F)
        for move, chance in state.chances().items():
            for ending, rest in endings(state.play(move)).items():
                found[ending] += chance * rest
        return found

    assert exact.map(lambda c: c.collapsed or (c.counters, c.burning)) == endings(state)
    rng = random.Random(seat)
    while state.phase == "fill":  # Nor may the draws for later chambers change this one.
        before = endings(state)
        state = state.play(rng.choice(state.legal_moves()))
        assert endings(state).keys() <= before.keys()


def test_known_answers():
    assert starting_contents(CLASSIC).chance(lambda chamber: chamber.burning) == F(923, 3018)
    assert lifetime(PUT_BACK)[5] == F(5, 486)
    roomy = lifetime(PUT_BACK.replace(capacity=30))
    assert (round(float(roomy.mean), 1), roomy.mode, round(float(roomy[14]), 3)) == (14.0, 10, 0.065)
    assert 1 - lifetime(PUT_BACK, "yellow red green orange").survives(2) == F(11, 36)
    assert 1 - lifetime(PUT_BACK, {"red": 1, "blue": 1, "orange": 1, "brown": 4}, 2).remaining == F(2, 36)


def test_simulated_play_agrees():
    variant, rng, games, seen = CLASSIC.replace(players=2), random.Random(1), 1000, Counter()
    for _ in range(games):
        state = left_alone(variant, (), 40)
        while "A1" not in state.gone:
            state = state.play(rng.choices(*zip(*state.weights().items(), strict=True))[0])
        seen.update({"draws": state.draws, state.gone["A1"]: 1})
    life = lifetime(variant)
    assert seen["draws"] / games == pytest.approx(float(life.mean), abs=4 * life.sd / games**0.5)
    assert seen["hazards"] / games == pytest.approx(float(life.causes["hazards"]), abs=2 / games**0.5)


def test_an_endless_lifetime_is_listed_far_enough_and_has_an_exact_mean():
    life = lifetime(PUT_BACK.replace(neutrals="set_aside"))
    assert 0 < life.remaining < 1e-9
    listed = life.given(lambda _: True)
    assert float(life.mean) == pytest.approx(float(listed.mean))
    assert float(life.variance) == pytest.approx(float(listed.variance))
    eaten = lifetime(CLASSIC.replace(neutrals="set_aside"))
    listed = station.Distribution(eaten)
    assert (eaten.remaining, eaten.mean, eaten.variance) == (0, listed.mean, listed.variance)
    assert 0 < lifetime(CLASSIC.replace(bag=dict.fromkeys(COLOURS, 9000), neutrals="set_aside")).remaining < 1e-9


def test_a_chamber_that_may_never_collapse_has_no_mean():
    assert (lifetime(FEW).remaining, dict(lifetime(FEW))) == (1, {})
    assert "holds: 100%" in lifetime(FEW)._repr_html_()
    with pytest.raises(StationError, match="run out"):
        _ = lifetime(FEW).mean
    short = lifetime(CLASSIC, max_draws=6)
    assert short.map(lambda draw: draw % 2)[None] == short.remaining
    for unknown in (lambda: short.mean, lambda: short.mode, lambda: short.survives(7)):
        with pytest.raises(StationError, match="max_draws"):
            unknown()


def test_contents_and_the_bag_of_a_game_in_progress():
    assert lifetime(CLASSIC, {"brown": 11}) == {0: 1}
    assert lifetime(CLASSIC, ["green", "blue"]) == lifetime(CLASSIC, ["orange"])
    assert lifetime(CLASSIC, "yellow red green orange", bag={"blue": 1, "red": 1}) == {1: F(1, 2), 2: F(1, 2)}
    with pytest.raises(StationError, match='Did you mean "red"'):
        lifetime(CLASSIC, ["redd"])


def test_too_large_is_offered_the_simulation():
    with pytest.raises(TooLargeError, match="simulate"):
        lifetime(CLASSIC.replace(bag={"red": 20, "brown": 99_000}, neutrals="set_aside"))


def test_ties_are_the_overflows_that_would_have_been_hazards_in_a_larger_chamber():
    life, roomy = (lifetime(PUT_BACK.replace(capacity=room, **{"bag.green": 0}, collapse_hazards=4)) for room in (6, 9))
    assert life.ties == roomy.by_cause("hazards")[7] > 0  # With no spill nothing ignites, so draw 7 overflows.
    assert life.causes["capacity"] - life.ties == roomy.survives(7)
    lesson_4 = lifetime(PUT_BACK.replace(capacity=30))
    assert round(float(lesson_4.causes["capacity"] - lesson_4.ties), 3) == 0.018


@pytest.mark.parametrize("preset", ["explosions", "repair-kits"])
def test_a_lifetime_with_cards_agrees_with_simulation(preset):
    variant, rng = station.load(preset).replace(capacity=6), random.Random(1)
    life, tries = lifetime(variant), [try_lifetime(variant, (), rng) for _ in range(2000)]
    assert sum(tries) / 2000 == pytest.approx(float(life.mean), abs=4 * life.sd / 2000**0.5)
    assert sum(n > 6 for n in tries) / 2000 == pytest.approx(float(life.survives(6)), abs=2 / 2000**0.5)
    assert ("card" in life.causes) == any(life.by_cause("card").values()) == (preset == "explosions")


@pytest.mark.parametrize("neutrals", ["placed", "set_aside"])
@pytest.mark.parametrize("replacement", [False, True])
def test_a_life_that_cards_make_endless_is_exact_as_far_as_it_is_listed(neutrals, replacement):
    kits = station.load("repair-kits").replace(bag={"red": 90, "brown": 90, "pink": 90}, capacity=2)
    kits = kits.replace(neutrals=neutrals, replacement=replacement)
    life = lifetime(kits)
    assert 0 < life.remaining <= F(1, 10**9) and "one life in a billion" in life._repr_html_()
    longer = lifetime(kits, max_draws=max(life) + 10)
    assert all(life[draw] == longer[draw] for draw in life) and longer.remaining < life.remaining
    assert float(life.mean) == pytest.approx(float(longer.given(lambda _: True).mean))


def test_a_chamber_that_cards_keep_for_ever_is_listed_only_as_far_as_asked():
    swept = PUT_BACK.replace(bag={"brown": 1}, cards=[{"when": "changed", "take": ["brown"]}])
    assert lifetime(swept, max_draws=50).survives(50) == 1
    with pytest.raises(TooLargeError, match="max_draws"):
        lifetime(swept)


def test_a_lifetime_says_that_it_leaves_out_timed_cards():
    assert "leaves out cards at the end of a turn or round" in lifetime(station.load("wildfire"))._repr_html_()
    assert lifetime(CLASSIC).left_out == ()


def test_which_chamber_is_never_guessed():
    pods = station.load("escape-pods")
    for ask in (lifetime, starting_contents, lambda variant: station.draws(variant, 5).chance(collapsed)):
        with pytest.raises(StationError, match=r'depends on which chamber.*chamber="'):
            ask(pods)
    assert lifetime(pods, chamber="a1") == lifetime(CLASSIC)
    assert lifetime(pods, chamber="B1") == lifetime(CLASSIC.replace(capacity=4), ["overload", "brown"])
    assert starting_contents(pods, chamber="B1").mode.counters == ("blue", "brown")
    assert starting_contents(pods, chamber="B2") == starting_contents(CLASSIC)
    assert station.draws(pods, 2).chance(burning) == F(923, 3018)  # Two draws do the same in every chamber.
    assert collapsed_in("B1")(("red",) * 5, pods) and not collapsed_in("A1")(("red",) * 5, pods)
    for wrong, words in (("A1", "No pawn may start"), ("Z9", "no chamber")):
        with pytest.raises(StationError, match=words):
            starting_contents(pods, chamber=wrong)


@pytest.mark.parametrize(("key", "asked"), [("occupied", {"occupied": True}), ("from_round", {"in_round": 3})])
def test_nor_is_a_pawn_or_the_round(key, asked):
    (value,) = asked.values()
    variant = CLASSIC.replace(cards=[{"when": "changed", "collapse": True, key: value}])
    with pytest.raises(StationError, match=f"{next(iter(asked))}={value}"):
        lifetime(variant)
    assert lifetime(variant, **asked) == {1: 1}


def test_set_up_is_not_counted_if_a_collapse_could_spread():
    explosions = station.load("explosions")
    with pytest.raises(StationError, match="spread"):
        starting_contents(explosions)
    assert starting_contents(explosions.replace(starting_counters=1)).chance(lambda c: c.burning) == F(1, 6)
