"""Own rules in files, links, records and designs."""

import json
import random
from pathlib import Path

import pytest
from hypothesis import given, settings

import station
from station.core.loading import read_toml
from station.design.draft import Draft
from station.design.sharing import pack, unpack
from station.escape import vocabulary
from tests.random_variants import variants
from widgets.frame.host import LINK_LIMIT
from widgets.workbench.design_history import DesignHistory

SAMPLES = Path(__file__).parents[1] / "samples"
TEXT = (SAMPLES / "variant-1-own-rules.toml").read_text(encoding="utf-8")
EVERY, CLASSIC = read_toml(TEXT), station.load("classic")
CARD = '[[cards]]\nwhen = "changed"\nput = "fire"\n'
AWKWARD = ['<b>x</b> {0} $a$ "q" =1+1', "Dr. No\\", "a = true # [[cards]]", "'''", "👩‍🔬"]


def check_round_trips(variant):
    assert read_toml(variant.to_toml()) == variant == unpack(pack(variant))
    assert station.Game.from_json(station.Game(variant, 1).to_json()).variant == variant
    saved, opened = DesignHistory(Draft.of(variant)), DesignHistory(Draft.of(CLASSIC))
    saved.short_list.keep(saved.design)
    opened.open(saved.to_json())
    assert opened.design.draft.variant == variant and opened.short_list == saved.short_list


@settings(max_examples=25)
@given(variants)
def test_a_variant_comes_back_from_every_format(variant):
    check_round_trips(variant)


def test_names_come_back_as_typed_and_so_do_empty_rules():
    roles = {name: {"player": number} for number, name in enumerate(AWKWARD, start=1)}
    cards = [{"name": name, "when": "changed", "put": "fire"} for name in AWKWARD]
    variant = CLASSIC.replace(roles=roles, cards=cards, kinds={"gas": {}}, chambers={"B2": {"contents": []}})
    check_round_trips(variant)
    assert list(read_toml(variant.to_toml()).roles) == AWKWARD
    assert not variant.without("roles.Dr. No\\").roles["Dr. No\\"].on


def test_a_saved_file_has_its_own_rules_last_as_a_person_would_write_them():
    written = EVERY.to_toml().partition("[kinds.alien]")[2]
    assert "[rules]" not in written and '\n\n[roles."Dr. Zoë"]\nplayer = 2\n' in written
    assert '\n\n[[cards]]\nname = "Fire spreads"\nwhen = "round_ends"\nhas = ["fire"]\n' in written


def test_the_largest_variant_fits_in_every_format():
    rng = random.Random(1)

    def word(length):
        return "".join(rng.choices("abcdefghijklmnopqrstuvwxyz", k=length))

    station_ = CLASSIC.replace(layout="########\n" * 8, adjacency="sides_and_corners", capacity=30, collapse_hazards=12)
    kinds = {word(30): {"colour": word(30)} for _ in range(vocabulary.MOST_KINDS)}
    counters = [*kinds, *CLASSIC.colours]
    chambers = {
        name: {"contents": rng.choices(counters, k=30), "closed_to": rng.sample(near, len(near) - 1)}
        for name, near in station_.neighbours.items()
    }
    cards = [
        {key: rng.choices(counters[1:], k=30) for key in ("has", "take", "put", "spread")}
        | {"name": word(100), "when": "round_ends", "lacks": counters[:1], "chambers": rng.sample(list(chambers), 60)}
        for _ in range(vocabulary.MOST_CARDS)
    ]
    largest = station_.replace(kinds=kinds, chambers=chambers, cards=cards)
    check_round_trips(largest)
    assert len(pack(largest)) < LINK_LIMIT / 2


def test_the_samples_open_whole():
    assert EVERY.rules_in_force()[5:] == (
        *("kinds.alien", "kinds.foam", "chambers.B1", "chambers.B2", "roles.Dr. Zoë", "cards.1", "cards.2"),
    )
    assert unpack((SAMPLES / "link-1-own-rules.txt").read_text().strip()) == EVERY
    game = station.Game.open(SAMPLES / "record-1-own-rules.json")
    assert game.variant == EVERY and game.state.outcome and any("cards.1" in each.fired for each in game.states)
    history = DesignHistory(Draft.of(CLASSIC))
    history.open((SAMPLES / "design-1-own-rules.json").read_bytes())
    assert "B2" in history.design.draft.problem and history.design.draft.change(layout=EVERY.layout).variant == EVERY
    assert history.pinned.draft.variant == history.short_list[0].draft.variant == EVERY
    assert len(station.load(SAMPLES / "variant-1-circle-own-rules.toml").rules_in_force()) == 4


def test_a_plain_variant_has_nothing_more_that_is_unusual():
    """Saved work is matched to its set-up by this."""
    assert CLASSIC.unusual() == {} and json.dumps(CLASSIC.replace(capacity=6).unusual()) == '{"rules": {"capacity": 6}}'
    assert EVERY.unusual()["cards"] == EVERY.to_dict()["cards"]


@pytest.mark.parametrize(
    ("clean", "typed"),
    [
        ('"after_turn"', '"After turn"'),
        ('["breach"]', '"Breach"'),
        ('["gas", "gas"]', '"gas, gas"'),
        ('["A2", "B2"]', '["a2", " b2"]'),
        ("[chambers.B1]", "[chambers.b1]"),
        ("[[cards]]", "[[Cards]]"),
        ("kills = true", "Kills = TRUE"),
        ("occupied = false", 'occupied = "False"'),
        ("capacity = 4", 'capacity = "4"'),
    ],
)
def test_a_file_as_people_type_it(clean, typed):
    assert clean in TEXT and read_toml(TEXT.replace(clean, typed)) == EVERY


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ('[cards]\nwhen = "changed"', ["[[cards]]"]),
        ('[kinds]\ncolour = "black"', ["[kinds.NAME]"]),
        ('[[kinds]]\nname = "alien"', ["[kinds.NAME]"]),
        ('[[cards]]\nput = "fire"', ["cards.1.when", "missing", '"round_ends"']),
        ("[roles.scout]\nmoves = 2", ["roles.scout.player", "missing", "1 to 5"]),
        ("[roles.scout]\nplayers = 2", ['"players" be "player"']),
        (CARD + 'win = "all"', ["cards.1.win", "under [rules]"]),
        (CARD + "players = 2", ["cards.1.players", "at the top"]),
        ('[rules]\nwhen = "changed"', ["rules.when", "under [[cards]]"]),
        ('[bag]\nred = 3\nhas = "fire"', ["bag.has", "under [[cards]]"]),
        ('[kinds.ice]\ncolour = "white"\nwhen = "changed"', ["kinds.ice.when", "under [[cards]]"]),
        ("kills = true", ["kills", "under [kinds.NAME]"]),
        (CARD + 'occupied = "maybe"', ["cards.1.occupied", "true or false"]),
        (CARD + 'has = "fier"', ['Did you mean "fire"']),
        (CARD + 'chambers = "Z9"', ['"Z9"', "not a chamber"]),
        (CARD * 13, ["13", "12"]),
        (CARD + f"has = {['fire'] * 31}", ["cards.1.has", "30"]),
        ("".join(f'[kinds.{c}]\ncolour = "{c * 2}"\n' for c in "abcdefg"), ["7 new", "6"]),
        ("".join(f"[roles.{c}]\nplayer = 1\n" for c in "abcdef"), ["roles", "5"]),
    ],
    ids=lambda value: repr(value)[:40],
)
def test_a_mistake_in_an_own_rule_is_named(text, said):
    with pytest.raises(station.VariantError) as error:
        read_toml(f'game = "escape"\n{text}')
    assert all(words in str(error.value) for words in said), error.value


def test_a_dotted_key_changes_one_value_inside_a_rule():
    changes = {"kinds.Alien.kills": False, "cards.1.from_round": 5, "roles.dr. zoë.moves": 0, "chambers.c2.capacity": 3}
    changed = EVERY.replace(**changes)
    assert {key: changed.option(key) for key in changes} == changes and changed.chambers["C2"].capacity == 3
    assert changed.cards[0].spread == ("fire",) and changed.cards[1] == EVERY.cards[1] and EVERY.kinds["alien"].kills
    assert list(CLASSIC.replace(**{"roles.Scout.player": 1}).roles) == ["Scout"]
    for key, said in (("cards.3.on", 'no "3"'), ("cards.0.on", 'no "0"'), ("bag.red.on", "single value")):
        with pytest.raises(station.VariantError, match=said):
            EVERY.replace(**{key: False})
