import base64
import zlib
from pathlib import Path

import pytest
from hypothesis import given, settings

import station
from station.circle.hexes import grid
from station.circle.reach import flaws
from station.design.differences import differences
from station.design.draft import Draft
from station.design.sharing import pack, unpack
from station.games import GAMES
from tests.random_variants import circle_variants, games, variants

CLASSIC = station.load("classic")


@settings(max_examples=30)
@given(variants)
def test_a_variant_survives_a_link_and_a_draft(variant):
    assert unpack(pack(variant)) == variant == Draft.read(Draft.of(variant).values).variant


def test_a_format_1_link_opens():
    assert unpack((Path(__file__).parents[1] / "samples" / "link-1.txt").read_text().strip()) == station.load("cramped")


def test_a_link_cut_anywhere_is_refused():
    code = pack(CLASSIC)
    for length in range(len(code)):
        with pytest.raises(station.VariantError, match="cut short"):
            unpack(code[:length])


@pytest.mark.parametrize(
    ("data", "said"),
    [
        (b" " * 20_000_000, "1 MB"),
        (b"[" * 900_000, "nests"),
        (b'{"format": 2, "game": "escape"}', "newer"),
        (b"3", "table"),
    ],
    ids=["large", "deep", "newer", "no table"],
)
def test_a_link_past_the_limits(data, said):
    with pytest.raises(station.VariantError, match=said):
        unpack(base64.urlsafe_b64encode(zlib.compress(data)).decode())


def test_an_unfinished_draft_is_explained_and_kept():
    draft = Draft.of(CLASSIC).change(layout="##.#").change(capacity=7)
    assert draft.variant is None and "D1" in draft.problem and Draft.read(draft.values) == draft
    assert draft.change(layout="####").variant == CLASSIC.replace(layout="####", capacity=7)


@pytest.mark.parametrize("change", [{"capacity": 99}, {"layout": 3}, {"bag": {"<b>": 1}}, {"levels": []}, {"name": 5}])
def test_a_value_that_no_control_could_show_is_refused(change):
    with pytest.raises(station.VariantError):
        Draft.of(CLASSIC).change(**change)


def test_differences():
    other = CLASSIC.replace(name="B", players=2, replacement=True, **{"bag.pink": 3})
    assert differences(CLASSIC, other) == [
        ("Players", "3", "2"),
        ("Replacement", "off", "on"),
        ("Layout", ".#.\n###\n.#.", "##\n##"),
        ("Bag: pink", "none", "3"),
    ]


@pytest.mark.parametrize("game", GAMES)
def test_every_other_reading_among_the_options_has_a_ruling(game):
    variant = station.load({"game": game})
    options = [option for key, option in variant.options().items() if key not in variant.OWN_OPTIONS]
    others = {(option.key, choice) for option in options for choice in option.choices if choice != option.default}
    assert others <= {change for ruling in GAMES[game].rulings for change in ruling.change.items()}


def test_flaws_of_a_level_worked_by_hand():
    table = grid(2)
    level = table.draw(dict.fromkeys(table.names, "4") | {"c3": "o"})  # Four steps only join opposite corners.
    assert flaws([level], 0) == (["c3"], [name for name in table.names if name != "c3"], [])
    assert flaws([level], 0, stop_short=True).unreachable == []
    one_way = level.replace("4", "2", 1)
    assert flaws([one_way], 0).unreachable == [] and {"a1", "e3"}.isdisjoint(flaws([one_way], 0).dead_ends)
    assert flaws([level, table.draw({"a1": "o"})], 1).missing == ["c3"]


@settings(max_examples=60)
@given(games(circle_variants()))
def test_no_game_ever_reaches_a_spot_called_unreachable_or_leaves_a_dead_end_for_one(game):
    variant = game.variant
    for before, move in zip(game.states, game.moves, strict=False):
        if move.verb == "move":
            found = flaws(variant.levels, before.level, variant.rules.blocked == "stop_short", variant.stride)
            start, end = (variant.grid.turned(name, -before.turn % 6) for name in (before.lifted, move.args[0]))
            assert end not in found.unreachable and (start not in found.dead_ends or end in found.dead_ends)
