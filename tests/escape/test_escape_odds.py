from fractions import Fraction
from itertools import permutations, product

from hypothesis import given, settings
from hypothesis import strategies as st

import station
from station.escape.odds import threats
from station.escape.step import EscapeStep
from tests.random_variants import escape_variants, seeds


def could(state, name, hand):
    """By brute force on the real rules: could this hand collapse the chamber, and could it set it burning?"""
    collapse = burn = False
    for order in permutations(
        c for c in hand if state.variant.rules.neutrals == "placed" or c in state.variant.hazard_of
    ):
        step = EscapeStep(state)
        for colour in order:
            step.put_in(name, colour)
            step._settle(name, step._changed.pop(name))
            if name not in step.chambers:
                collapse = True
                break
            burn |= step.burning(name) and not state.burning(name)
    return collapse, burn, collapse or burn


@settings(max_examples=40)
@given(escape_variants(), seeds, st.integers(1, 3), st.integers(5, 40))
def test_threats_agree_with_trying_every_draw_in_every_order(variant, seed, draws, steps):
    game = station.Game(variant.replace(draws=draws), seed)
    game.finish()
    state = game.go_to(min(steps, game.cursor - 1))
    held, to_draw = (state.hand, state.draws_left) if state.phase == "draw" else ((), draws)
    replacement = variant.rules.replacement
    hands = {}
    for drawn in product(state.bag, repeat=to_draw if replacement else min(to_draw, sum(state.bag.values()))):
        bag, chance = dict(state.bag), Fraction(1)
        for colour in drawn:
            chance *= Fraction(max(bag[colour], 0), sum(bag.values()))
            bag[colour] -= not replacement
        hands[(*held, *drawn)] = chance
    for name, found in list(threats(state.view(0)).items())[:2]:
        harm = {hand: could(state, name, hand) for hand in hands}
        assert [t.chance for t in found] == [sum(p for h, p in hands.items() if harm[h][n]) for n in range(3)]


def test_two_draws_from_six_equal_colours():
    moves = ["start A1", "start B1", *(f"draw {c}" for c in ("yellow", "red", "green", "orange"))]
    state = station.Game(
        station.load("classic").replace(players=2, replacement=True, starting_counters=4), 0, moves
    ).state
    assert threats(state)["A1"].collapse.chance == Fraction(11, 36)
    assert threats(state)["B1"].burn.chance == Fraction(13, 36)  # An orange, or a green and a blue.
