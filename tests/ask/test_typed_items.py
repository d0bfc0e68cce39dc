import doctest

import pytest

from station import StationError
from station.ask import typed_items
from station.ask.typed_items import read_typed


@pytest.mark.parametrize(
    "typed",
    [
        "5 red, 3 blue",
        "5 Red and 3 BLUE.",
        "5 red,3 blue,",
        "5 red; 3 blue",
        "5 red + 3 blue",
        "5 red 3 blue",
        "5 reds, and 3 blues",
        "five red and three blue",
        "5 x red 3x blue",
        "5red, 3blues",
        "red 5, blue 3",
        "red 5 blue 3",
        "red: 5, blue=3",
        "red x5, blue (3)",
        "4 red, red, blue blue blue",
        "A bag contains 5 red and 3 blue.",
        "5 are red. 3 are blue.",
        "There are four red, 3 blue and a red",
    ],
)
def test_a_list_may_be_written_in_many_ways(typed):
    assert read_typed(typed, []) == {"red": 5, "blue": 3}


@pytest.mark.parametrize(
    ("typed", "things"),
    [
        ("  ", {}),
        ("light blue", {"light blue": 1}),
        ("2 light blue", {"light blue": 2}),
        ("2 cats, 3 glass", {"cat": 2, "glass": 3}),
        ("dog 2, fox 3", {"dog": 2, "fox": 3}),
        ("team 1, team 2", {"team 1": 1, "team 2": 1}),
        ("room 101", {"room 101": 1}),
        ("1st, 5p, m&m, a+", {"1st": 1, "5p": 1, "m&m": 1, "a+": 1}),
        ("one, two", {"one": 1, "two": 1}),
        ("salt and pepper", {"salt and pepper": 1}),
        ("1,2,2, −3", {"1": 1, "2": 2, "-3": 1}),
        ("3 6", {"3": 1, "6": 1}),
        ("100,200", {"100": 1, "200": 1}),
        ("1,500 red", {"red": 1500}),
        ("3 6s, 2 x 1", {"6": 3, "1": 2}),
        ("1 apple, 2 apples", {"apple": 3}),
        ("5 red balls, 1 red ball", {"red ball": 6}),
        ("1 x 10 cents, 2 x 20 cents", {"10 cents": 1, "20 cents": 2}),
        ("twenty-five red, twelve blue", {"red": 25, "blue": 12}),
        ("R R B", {"r": 2, "b": 1}),
        ("10p 10p 50p", {"10p": 2, "50p": 1}),
        ("9 no prize, 12 7B", {"no prize": 9, "7b": 12}),
        ("1-3", {"1": 1, "2": 1, "3": 1}),
    ],
)
def test_names_and_numbers_are_told_from_counts(typed, things):
    assert read_typed(typed, ["cat", "salt and pepper"]) == things


@pytest.mark.parametrize(
    "typed", ["2.5 red", "-3 red", "1/2 red", "50% red", "red: 0.5", "red, " * 300, "10 cents, 20 cents"]
)
def test_what_is_no_count_is_refused(typed):
    with pytest.raises(StationError, match="5 red, 3 blue"):
        read_typed(typed, [])


@pytest.mark.parametrize(
    "typed",
    [
        *("red:blue = 3:5", "4 each of red, blue", "2 red, twice as many blue", "20 sweets, 5 red, the rest blue"),
        *("12 counters: 5 red, 7 blue", "12 counters, 5 red, 7 blue", "1,2,...,10", "3R 2B", "cards 1 to 10"),
        *("half red, half blue", "1 000 red", "5 red, 3 blue, total 8", "10 balls of which 3 are red"),
    ],
)
def test_a_sentence_that_is_not_understood_makes_no_bag(typed):
    with pytest.raises(StationError, match=r"cannot tell how many|may be all of them"):
        read_typed(typed, [])


def test_the_example():
    assert doctest.testmod(typed_items) == (0, 1)


@pytest.mark.parametrize(
    ("typed", "things"),
    [
        ("3 of 12 are flat", {"flat": 3, "not flat": 9}),
        ("3 out of 12 batteries are flat", {"flat": 3, "not flat": 9}),
        ("3 flat out of 1,200", {"flat": 3, "not flat": 1197}),
        ("12 in all: 3 red, 4 blue", {"red": 3, "blue": 4, "other": 5}),
        ("3 red, 4 blue and the rest green, 12 counters altogether", {"red": 3, "blue": 4, "green": 5}),
        ("3 red, 12 in total, the rest are white.", {"red": 3, "white": 9}),
        ("3 red, 4 blue, 7 in all", {"red": 3, "blue": 4}),
    ],
)
def test_a_total_fills_up_the_bag(typed, things):
    assert read_typed(typed, []) == things


def test_a_total_that_is_too_small_is_refused():
    with pytest.raises(StationError, match="lists 7 things, which is more than 6 in all"):
        read_typed("3 red, 4 blue, 6 in all", [])
