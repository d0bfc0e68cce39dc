import codecs
from pathlib import Path

import pytest

import station
from station.core.loading import read_toml

SAMPLES = Path(__file__).parents[1] / "samples"
ESCAPE, CIRCLE = 'game = "escape"\n', 'game = "circle"\n'
SMALL = "1 1 1\n1 1 1 1\n1 1 o 1 1\n1 1 1 1\n1 1 1"


def levels(*drawings):
    return CIRCLE + "pawns = 2\nlevels = [" + ", ".join(f'"""{each}"""' for each in drawings) + "]"


@pytest.mark.parametrize("name", station.presets())
def test_every_preset_describes_itself_and_plays_to_an_end(name):
    variant = station.load(name)
    assert variant.name in variant.describe() and station.Game(variant, 1).finish().outcome


def test_the_plain_presets_are_the_defaults():
    assert station.load("classic") == station.load({"game": "escape", "name": "Classic"})
    assert station.load("Inner-Circle") == station.load({"game": "circle", "name": "Inner Circle"})


def test_format_1_files_open_whole():
    escape = station.load(SAMPLES / "variant-1-escape.toml")
    assert (escape.players, escape.layout, escape.rules.jettison) == (4, "###\n#.#", "inside")
    assert (escape.hazards.overload, escape.bag["purple"]) == ("purple", 87)
    circle = station.load(SAMPLES / "variant-1-circle.toml")
    assert (circle.pawns, circle.rules.pass_over, len(circle.sheets[0][0].spots)) == (5, "all", 9)


def test_a_saved_file_spells_out_every_key_and_keeps_auto(tmp_path):
    for name, key in (("classic", "layout"), ("inner-circle", "pawns")):
        variant = station.load(name)
        variant.save(tmp_path / "saved.toml")
        text = (tmp_path / "saved.toml").read_text()
        assert f'{key} = "auto"' in text and all(f"\n{option} = " in text for option in variant.options())


@pytest.mark.parametrize("sample", ["variant-1-escape.toml", "variant-1-circle.toml"])
@pytest.mark.parametrize(
    "resave",
    [
        lambda text: text.replace("\n", "\r\n").encode(),
        lambda text: codecs.BOM_UTF8 + text.encode(),
        lambda text: text.encode("utf-16"),
        lambda text: text.replace(" = ", "\xa0= ").encode("cp1252"),
        str.upper,
        str.title,
    ],
)
def test_files_read_the_same_however_they_were_saved(sample, resave):
    text = (SAMPLES / sample).read_text()
    assert read_toml(resave(text)).replace(name="") == read_toml(text).replace(name="")


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("", ["game", "missing"]),
        ('game = "escpe"', ['Did you mean "escape"']),
        (ESCAPE + "playrs = 3", ["playrs", 'Did you mean "players"']),
        (ESCAPE + "capacity = 3", ["capacity", "under [rules]"]),
        (ESCAPE + "[rules]\ncapcity = 3", ["rules.capcity", '"capacity"']),
        (ESCAPE + "[rules]\nplayers = 3", ["rules.players", "above"]),
        (ESCAPE + "[rules]\ncapacity = 31", ["rules.capacity", "2 to 30"]),
        (ESCAPE + "[rules]\ndraws = true", ["rules.draws", "1 to 6"]),
        (ESCAPE + "[rules]\ndraws = 2.5", ["rules.draws", "whole number"]),
        (ESCAPE + '[rules]\ngas = "later"', ["rules.gas", '"next_turn"']),
        (ESCAPE + "rules = 3", ["rules", "table"]),
        (ESCAPE + "name = [1]", ["name"]),
        (ESCAPE + "[bag]\nred = -1", ["bag.red", "0 or more"]),
        (ESCAPE + "[bag]\nred = 1\nRED = 2", ["bag", "twice"]),
        (ESCAPE + "[bag]\nred = 9\nplayers = 2", ["bag.players", "not a colour"]),
        (ESCAPE + "[bag]\nred = 9\nmax_rounds = 2", ["bag.max_rounds", "not a colour"]),
        (ESCAPE + '[bag]\n"dark red" = 1', ["bag", "one word"]),
        (ESCAPE + "[bag]\nred = 100001", ["bag", "100,000"]),
        (ESCAPE + "[bag]\n" + "".join(f"{c} = 1\n" for c in "abcdefghijklm"), ["13 colours"]),
        (ESCAPE + '[hazards]\ngas = "red"', ["gas and breach share red"]),
        (ESCAPE + '[hazards]\nfier = "pink"', ["hazards.fier", '"fire"']),
        (ESCAPE + 'layout = "##.#"', ["layout", "D1", "Join"]),
        (ESCAPE + 'layout = "##"', ["layout", "2 chambers for 3 players"]),
        (ESCAPE + 'layout = "##x"', ["row 1", '"x"']),
        (ESCAPE + 'layout = "#########"', ["8 by 8"]),
        (CIRCLE + "pawns = 10", ["pawns", "9 or fewer"]),
        (CIRCLE + "levels = []", ["1 to 6"]),
        (levels("1 1\n1 o 1\n1 1"), ["level 1", "3 rows"]),
        (levels(SMALL.replace("o 1", "o")), ["level 1, row c", "needs 5"]),
        (levels(SMALL.replace("o", "0")), ["position c3", "letter o"]),
        (levels("." + SMALL[1:]), ["position a1", "rim"]),
        (levels(SMALL.replace("o", "1")), ["no Survival Spot"]),
        (levels(SMALL.replace("o 1", "o o")), ["exactly one"]),
        (levels(SMALL, SMALL.replace("o 1", ". o")), ["level 2, position c3", "drops"]),
        (levels(SMALL, station.load("inner-circle").levels[3]), ["level 2", "5 rows"]),
        (ESCAPE + "format = 2", ["newer"]),
        (ESCAPE + "players = ", ["not valid TOML"]),
        ("game = “escape”", ["line 1", "straight quotes"]),
        (ESCAPE + "x = " + "[" * 5000, ["nests"]),
        (ESCAPE + "a." * 100_000 + "a = 1", ["nests"]),
        (ESCAPE + "x = {" + "a." * 400_000 + "a = 1}", ["nests"]),
        (ESCAPE + '"#=".' * 100_000 + "a = 1", ["nests"]),
        (ESCAPE + "name." + "a." * 1500 + "a = 1", ["nests"]),
        (ESCAPE + "[" + "a." * 21 + "a]\nnot TOML", ["nests"]),  # The parser, which would object, is not reached.
        (ESCAPE + "[bag]\nred = true", ["bag.red", "whole number"]),
        (ESCAPE + "[rules]\nreplacement = 1", ["rules.replacement", "true or false"]),
        (ESCAPE + f'name = "{"x" * 201}"', ["name", "200 characters"]),
        (ESCAPE + "#" * 1_000_001, ["1 MB"]),
        (b"\x89PNG\0\0", ["not a text file"]),
    ],
    ids=lambda value: repr(value)[:40],
)
def test_a_mistake_is_named_with_its_place_and_cure(text, said):
    with pytest.raises(station.VariantError) as error:
        read_toml(text)
    assert all(words in str(error.value) for words in said), error.value


@pytest.mark.parametrize("quotes", [('"', '"'), ("'", "'"), ('"""\n', '"""'), ("'''\n", "'''")])
def test_dots_in_names_and_comments_are_not_nesting(quotes):
    assert read_toml(f"{ESCAPE}name = {('.' * 200).join(quotes)} # {'.' * 5000}").name == "." * 200


def test_a_saved_file_cut_anywhere_is_refused():
    text = station.load("cramped").to_toml().rstrip()
    for length in range(len(text)):
        with pytest.raises(station.VariantError):
            read_toml(text[:length])


def test_replace_validates_and_leaves_the_original():
    classic = station.load("classic")
    changed = classic.replace(players=4, capacity=8, **{"bag.red": 1})
    assert (changed.players, changed.rules.capacity, changed.bag["red"], changed.bag["blue"]) == (4, 8, 1, 84)
    assert classic.replace(bag={"red": 5}).bag == {"red": 5} and classic.rules.capacity == 10
    with pytest.raises(station.VariantError, match='Did you mean "capacity"'):
        classic.replace(capacty=8)


@pytest.mark.parametrize(("source", "said"), [("clasic", '"classic"'), ("no/such.toml", "Cannot read"), (3, "preset")])
def test_a_source_that_is_not_there(source, said):
    with pytest.raises(station.VariantError, match=said):
        station.load(source)


def test_accents_read_the_same_composed_or_not_and_emoji_stay_whole():
    variant = read_toml(ESCAPE + 'name = "Zoe\u0308 👩‍🔬"\n[bag]\n"rose\u0301" = 3')
    assert (variant.name, variant.bag) == ("Zo\u00eb 👩‍🔬", {"ros\u00e9": 3})
