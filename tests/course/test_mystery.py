from fractions import Fraction
from pathlib import Path
from urllib.parse import quote

import pytest
from hypothesis import given
from hypothesis import strategies as st

from station import StationError
from station.course.mystery import made_up, seal, unseal

SAMPLE = (Path(__file__).parents[1] / "samples" / "mystery-1.txt").read_text(encoding="utf-8").strip()
BAG = {"red": 3, "blue": 7, "teal": 12}


@given(st.dictionaries(st.sampled_from(["red", "pink", "blue", "teal", "grün"]), st.integers(1, 9999), min_size=1))
def test_a_code_gives_its_bag_back(bag):
    assert unseal(seal(bag)) == bag


ITEMS = st.text(max_size=8) | st.integers(-99, 99) | st.tuples(st.integers(1, 13), st.sampled_from("♠♥"))


@given(st.dictionaries(ITEMS.filter(lambda item: str(item).strip().lower() != "red"), st.integers(1, 99), min_size=1))
def test_a_code_holds_any_items(bag):
    assert unseal(seal(bag)) == bag


def test_each_format_keeps_its_bag_and_colours_keep_the_short_one():
    mixed = {"Light blue": 2, 6: 1, 0.5: 1, ("A", "♠"): 3}
    saved = (Path(__file__).parents[1] / "samples" / "mystery-2.txt").read_text(encoding="utf-8").strip()
    assert (unseal(saved), seal(mixed), seal(BAG)) == (mixed, saved, SAMPLE)


@pytest.mark.parametrize(("bag", "why"), [([Fraction(1, 3)], "holds only words"), (range(400), "too large")])
def test_a_bag_that_no_code_can_hold_is_refused(bag, why):
    with pytest.raises(StationError, match=why):
        seal(bag)


def test_a_saved_code_opens_however_it_is_pasted():
    link = f"lesson-5.ipynb?code=m2-b&mystery={SAMPLE}"
    for text in (SAMPLE, f" {SAMPLE[:20].upper()}\n{SAMPLE[20:]}", link, quote(link, safe="")):
        assert unseal(text) == BAG


def test_similar_bags_have_unrelated_codes_of_one_length():
    one, other = seal({"red": 1}), seal({"red": 2, "blue": 500, "green": 40})
    assert len(one) == len(other)
    assert sum(a == b for a, b in zip(one, seal({"red": 2}), strict=True)) < 12


def test_a_damaged_or_newer_code_is_refused():
    for code in (SAMPLE[:-3], SAMPLE[:9] + "aa" + SAMPLE[11:], "", "m1-"):
        with pytest.raises(StationError, match="whole bag code"):
            unseal(code)
    with pytest.raises(StationError, match="newer"):
        unseal(SAMPLE.replace("m1-", "m3-"))


def test_each_class_code_has_its_own_default_bag():
    bags = [made_up(f"class {number}") for number in range(200)]
    assert all(sum(bag.values()) == 100 and min(bag.values()) > 0 and "blue" in bag for bag in bags)
    assert len({tuple(bag.items()) for bag in bags}) > 190
    assert made_up("7B") == made_up(" 7b")
