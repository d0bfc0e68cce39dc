import pytest

import station
from station.design.draft import Draft
from station.design.effects import at_fault, effect, effect_figures, is_on, off_setting, on_settings, switched

WILDFIRE = station.load("wildfire")


@pytest.mark.parametrize("preset", ["alien", "crew", "escape-pods", "circle-dice"])
def test_a_switch_gives_the_variant_without_the_rule_and_back_again(preset):
    variant = station.load(preset)
    draft = Draft.of(variant)
    for key in variant.rules_in_force():
        off = switched(draft, key, off_setting(draft, key))
        assert is_on(draft, key) and not is_on(off, key) and off.variant == variant.without(key)
        assert switched(off, key, *on_settings(draft, key)) == draft


def test_an_option_that_is_off_is_tried_with_each_word_or_one_number():
    escape, circle = (Draft.of(station.load(name)) for name in ("classic", "inner-circle"))
    assert [on_settings(escape, key) for key in ("rules.win", "rules.draws_rise")] == [["all", "first"], [3]]
    assert [on_settings(circle, key) for key in ("rules.die", "rules.extra_turn")] == [[4], [True]]


def test_an_effect_is_a_paired_comparison_widened_for_the_whole_page():
    off, on = (station.simulate(v, bots="loner", games=2_000, seed=1) for v in (WILDFIRE.without("cards.1"), WILDFIRE))
    found = effect("cards.1", off, on, among=7)
    (_, winning), (_, length) = found.changes
    assert winning.difference == station.compare(off, on, rows=14).difference and winning.paired
    assert length.difference == station.compare(off, on, column="turns", rows=14).difference
    assert winning.verdict == "lower" and found.firing == on.fired("cards.1") and found.firing.example is not None


def test_a_game_with_one_winner_is_judged_by_its_first_seat_and_its_draws():
    assert [each.key for each in effect_figures(station.load("inner-circle"))] == ["wins_1", "drawn", "turns"]


def test_of_two_cards_with_one_name_only_the_broken_one_is_at_fault():
    good = {"name": "Twin", "when": "round_ends", "spread": ["fire"]}
    draft = Draft.of(WILDFIRE).change(cards=[good, good | {"when": "changed"}])
    assert at_fault(draft, {"cards.1": "Twin", "cards.2": "Twin"}) == ["cards.2"]
    assert at_fault(Draft.of(WILDFIRE).change(layout="#.#"), {"cards.1": "Fire spreads"}, "cards.1") == []
