"""Telling bags from the other numbers that people keep beside them."""

import random
import re
from collections import Counter

import pytest

from station.course.counts import CountsError, UnclearError, read_counts

COLOURS = ("red", "yellow", "green", "blue", "orange", "brown")


def across(lines):
    names = COLOURS[: len(lines[0]) - 1]
    return "\n".join(";".join(map(str, line)) for line in [("", *names), *lines]) + "\n"


def down(lines):
    names = COLOURS[: len(lines[0]) - 1]
    return "\n".join(";".join(map(str, line)) for line in zip(("", *names), *lines, strict=True)) + "\n"


def long(lines):
    rows = [f"{name};{colour};{n}" for name, *counts in lines for colour, n in zip(COLOURS, counts, strict=False)]
    return "\n".join([";Colour;Count", *rows]) + "\n"


def typed(lines):
    return "\n".join(
        f"{name}: " + ", ".join(f"{colour} {n}" for colour, n in zip(COLOURS, counts, strict=False))
        for name, *counts in lines
    )


def added(lines):
    return dict(zip(COLOURS, map(sum, zip(*(line[1:] for line in lines), strict=True)), strict=False))


SHAPES = pytest.mark.parametrize("shape", [across, down, long, typed])
SEEN = [("Havaittu", 14, 9, 7)]
CLASS = [("Ada", 4, 6, 5), ("Bo", 8, 2, 9), ("Cy", 3, 4, 1)]
PACKET = [("Laskettu", 9, 4, 11, 15, 8, 8)]

NO_BAGS = {
    "abbreviated": ([("Obs", 14, 9, 7)], [("Exp", 10, 10, 10)]),
    "German": ([("Beobachtet", 14, 9, 7)], [("Erwartet", 10, 10, 10)]),
    "unequal shares": ([("Observado", 14, 9, 7)], [("Esperado", 15, 9, 6)]),
    "a whole worksheet": (
        [("O", 14, 9, 7)],
        [("E", 10, 10, 10), ("O-E", 4, -1, -3), ("(O-E)²", 16, 1, 9), ("(O-E)²/E", 1.6, 0.1, 0.9)],
    ),
    "gaps with no sign": (SEEN, [("Expected", 10, 10, 10), ("Gap", 4, 1, 3)]),
    "fractional expected values": ([("Havaittu", 14, 9, 8)], [("Odotettu", "10,33", "10,33", "10,33")]),
    "fractional and unequal": (SEEN, [("Odotettu", 13.2, 9.9, 6.9)]),
    "a factory's": (PACKET, [("Odotettu", 7.15, 7.7, 8.8, 13.2, 11, 7.15)]),
    "whole percentages": (SEEN, [("Osuus", 47, 30, 23)]),
    "proportions": (SEEN, [("p", 0.467, 0.3, 0.233)]),
    "a pie chart's angles": (SEEN, [("Kulma", 168, 108, 84)]),
    "a running total": (SEEN, [("Kertymä", 14, 23, 30)]),
    "a mean": (CLASS, [("Mittelwert", 5, 4, 5)]),
    "a fractional mean": (CLASS[1:], [("Keskiarvo", 5.5, 3, 5)]),
    "a sum and a spread": (CLASS, [("Yhteensä", 15, 12, 15), ("Hajonta", 2.65, 2.01, 4.1)]),
    "a long name": (CLASS, [("Total for everyone in period 3", 15, 12, 15), ("Class average", 5, 4, 5)]),
    "a guess": (SEEN, [("Our guess", 20, 20, 5)]),
}


@SHAPES
@pytest.mark.parametrize("kind", NO_BAGS)
def test_what_was_worked_out_from_the_bags_is_left_out_and_listed(kind, shape):
    bags, others = NO_BAGS[kind]
    counts = read_counts(shape(bags + others))
    assert counts.colours == added(bags)
    assert sum(not note.startswith("Column A") for note in counts.left_out) == len(others)


BAGS = {
    "sizes of packet": [("Fun size", 4, 6, 5), ("Share size", 17, 13, 18), ("Share bag", 12, 19, 11)],
    "numbered, with one total": [("Bag 1", 14, 9, 7), ("Bag 2", 10, 10, 10)],
    "lettered, with one total": [("Group A", 14, 9, 7), ("Group B", 8, 12, 10)],
    "the last is the mean": [("Table 1", 4, 6, 5), ("Table 2", 8, 2, 9), ("Table 3", 6, 4, 7)],
    "one in the middle is the mean": [("Ada", 4, 6, 5), ("Bo", 6, 4, 7), ("Cy", 8, 2, 9)],
    "three with one total": [("Ada", 14, 9, 7), ("Bo", 8, 12, 10), ("Cy", 13, 5, 12)],
    "groups A to E": [("A", 1, 5, 4), ("B", 7, 2, 2), ("C", 3, 3, 9), ("D", 8, 1, 5), ("E", 4, 4, 4)],
    "experiments": [("Exp 1", 14, 9, 7), ("Exp 2", 10, 10, 10)],
    "each bag's total": [("Bag 1 total", 14, 9, 7), ("Bag 2 total", 3, 12, 10)],
    "whose bag": [("Our bag", 10, 12, 8), ("My bag", 3, 8, 4)],
    "Max": [*CLASS, ("Max", 9, 1, 2)],
}


@SHAPES
@pytest.mark.parametrize("kind", BAGS)
def test_real_bags_are_counted_with_no_question(kind, shape):
    counts = read_counts(shape(BAGS[kind]))
    assert (counts.colours, counts.warnings) == (added(BAGS[kind]), ())


UNCLEAR = {
    "equal values": (SEEN, [("Odotettu", 10, 10, 10)]),
    "a factory's shares, rounded": (PACKET, [("Odotettu", 7, 8, 9, 13, 11, 7)]),
    "a claim's percentages": (PACKET, [("Väite", 13, 14, 16, 24, 20, 13)]),
    "expected of the whole class": (CLASS, [("Odotettu", 14, 14, 14)]),
    "a whole mean": (CLASS, [("Keskiarvo", 5, 4, 5)]),
    "the least and the most": (CLASS, [("Pienin", 3, 2, 1), ("Suurin", 8, 6, 9)]),
    "a small sum": ([("Ada", 1, 4, 3), ("Bo", 2, 2, 1)], [("Cy", 3, 6, 4)]),
    "a team's name": (CLASS, [("Average Joes", 9, 1, 2)]),
    "another team's name": (CLASS, [("Total Eclipse", 9, 1, 2)]),
    "a mean that is not": (CLASS, [("Average", 9, 1, 2)]),
    "a size": (CLASS, [("Share", 17, 13, 18)]),
    "a sum with a slip": (CLASS, [("Whole class", 15, 12, 14)]),
    "a sum with a mistyped colour": (CLASS, [("Whole class", 15, 120, 15)]),
    "a sum made before the last came": ([*CLASS, ("Di", 1, 7, 4)], [("Whole class", 15, 12, 15)]),
    "a sum that misses one": ([("Di", 1, 7, 4), *CLASS], [("Whole class", 15, 12, 15)]),
    "round guesses": ([("What I got", 22, 4, 9)], [("What I think", 10, 15, 15)]),
    "a tally typed with ones": ([("Ours", 4, 3, 2)], [("Strokes", 1111, 111, 11)]),
    "an example": (CLASS, [("Example", 10, 12, 10)]),
}


@SHAPES
@pytest.mark.parametrize("kind", UNCLEAR)
def test_what_may_be_a_bag_gives_no_result_until_it_is_chosen(kind, shape):
    bags, others = UNCLEAR[kind]
    text = shape(bags + others)
    with pytest.raises(UnclearError) as raised:
        read_counts(text)
    assert [doubt.place.split('"')[1] for doubt in raised.value.doubts] == [line[0] for line in others]
    keys = [doubt.key for doubt in raised.value.doubts]
    assert read_counts(text, skip=keys).colours == added(bags)
    assert read_counts(text, count=keys).colours == added(bags + others)


@pytest.mark.parametrize(
    ("text", "asked"),
    [
        (down([("Odotettu", 10, 10, 10), *SEEN]), "B"),
        (down([("Odotettu", 15, 9, 6), *SEEN]), "B C"),
        (down([*SEEN, ("Odotettu", 10, 10, 10), ("Havaittu", 3, 8, 4), ("Odotettu", 5, 5, 5)]), "C E"),
        (across([("Keskiarvo", 5, 4, 5), *CLASS]), "2"),
        (across([*CLASS, ("Total", 15, 12, 15), ("Last year", 30, 21, 26)]), "6"),
        (across([*SEEN, ("Expected", 10, 10, 10), ("df", 2, "", "")]), "4"),
        (across([("Observed", 14, 9, 7), ("Model", 12, 12, 8)]), "3"),
        (across([*CLASS, ("Count", 3, 3, 3)]), "5"),
        ("red 4, blue 5\nred 6, blue 7\nred 10, blue 12", "3"),
        (down([("Rang", 1, 2, 3), *SEEN]), "B"),
        (down([*SEEN, ("Bag", 7, 7, 8), ("Table", 3, 8, 4)]), "C D"),
        ("Colour,Tally,Frequency\nRed,11,2\nBlue,1,1\nGreen,11,2\n", "B"),
        ("Name,Red,Blue,Notes\nAda,4,6,\nBo,7,3,miscounted - ignore\nBo (recount),8,3,\n", "3 4"),
        (across([*CLASS, ("", 15, 13, 15)]), "5"),
        ("Red,Green,Blue,Notes\n4,6,5,\n7,3,8,average\n2,9,1,\n", "3"),
        ("id,colour,length\n1,red,16\n2,blue,17\n3,red,15\n", "C"),
    ],
)
def test_only_the_doubtful_lines_are_asked_about(text, asked):
    with pytest.raises(UnclearError) as raised:
        read_counts(text)
    assert [doubt.key for doubt in raised.value.doubts] == asked.split()


@pytest.mark.parametrize("shape", [across, down])
def test_a_line_that_is_not_named_like_the_numbered_bags_is_asked_about(shape):
    bags = [("Bag 1", 11, 4, 9), ("Bag 2", 3, 12, 7), ("Bag 4", 6, 9, 14)]
    assert read_counts(shape(bags)).total == 75
    with pytest.raises(UnclearError, match=r"Wavelength.*not named like the bags") as raised:
        read_counts(text := shape([*bags, ("Wavelength", 700, 580, 530)]))
    assert read_counts(text, skip=[doubt.key for doubt in raised.value.doubts]).total == 75


def test_a_choice_can_overrule_the_reader_but_must_be_whole_and_name_something():
    assert read_counts(down([("Obs", 14, 9, 7), ("Exp", 10, 10, 10)]), count="c").total == 60
    assert read_counts(across(CLASS), skip=3).total == 23
    text = down([("Odotettu", 15, 9, 6), *SEEN])
    assert read_counts(text, count="C", skip="B").colours == added(SEEN)
    for choice, words in [({"count": "C"}, "column B"), ({"count": "B,C,F"}, '"F"'), ({"count": 2, "skip": 2}, "both")]:
        with pytest.raises(CountsError, match=words):
            read_counts(text, **choice)


@pytest.mark.parametrize(
    ("text", "right"),
    [
        ("Red,Yellow,Green,Notes\n4,6,5,\n7,3,8,average looking bag\n3,0,0,we expected more in total\n", (14, 9, 13)),
        ("Name,Bag size,Red,Yellow\nAda,Fun size,4,6\nBo,Share size,17,13\n", (21, 19)),
        ("Name,Red,Yellow,Green\nAda,14,9,7\nBo,8,12,10\n", (22, 21, 17)),
        ("Red,Yellow,Green\n14,9,7\n8,12,10\n", (22, 21, 17)),
        ("Red (fun size),Yellow (share size)\n4,6\n", (4, 6)),
        ("Colour,Team Red,Team Blue\nRed,4,1\nYellow,6,2\nGreen,5,9\n", (5, 8, 14)),
        ("Colour,Rose,Violet\nRed,4,1\nYellow,6,2\n", (5, 8)),
        ("Team,Red,Yellow\nBlue,4,1\nGreen,6,2\nRed,1,1\n", (11, 4)),
        ("Group,Colour,Obs,Exp\nA,red,4,5\nA,yellow,6,5\nB,red,1,2\nB,yellow,3,2\n", (5, 9)),
        ("Group,Colour,Count\nA,red,4\n,yellow,6\nB,red,1\n,yellow,3\nTotal,red,5\n,yellow,9\n", (5, 9)),
        ("Väri,Määrä\nred,14\nyellow,9\ngreen,7\nYhteensä,30\nχ²,2.6\n", (14, 9, 7)),
        ("id,color,length_mm\n1,red,16.4\n2,yellow,17\n3,red,1.58E+01\n", (2, 1)),
        ("Nombre,Color\nAda,rojo\nBo,amarillo\nCy,rojo\n", (2, 1)),
        ("21 red, 36 yellow, total 57", (21, 36)),
        ("21 red, 36 yellow (57 total)", (21, 36)),
        ("red-21, yellow-36", (21, 36)),
        ("red x21, yellow x 36", (21, 36)),
        ("Colour,Our bag\nred,7\nyellow,9\ngreen,12", (7, 9, 12)),
        ("21-red 36-yellow", (21, 36)),
        ("red (21), yellow (36)", (21, 36)),
        ("red 21, 36 yellow", (21, 36)),
        ("- red 21\n- yellow 36", (21, 36)),
        ("1. red 21\n2. yellow 36", (21, 36)),
        ("21 red M&Ms and 36 yellow M&M's", (21, 36)),
        ("Brown: red 21, yellow 36", (21, 36)),
        ("Colour,Ada,Bo,Cy\nred,3,,4\nyellow,2,,9", (7, 11)),
        ("Colour,Count,Remark\nred,3,total mess\nyellow,4,\nred,5,average\nyellow,9,", (8, 13)),
        ("21 rojas y 36 amarillas", (21, 36)),
        ("Group A: red 12, yellow 9, total 21\nGroup B: 9 red, 27 yellow, total 36", (21, 36)),
        ("Team Red: red 12, yellow 9\nTeam Blue - red 9, yellow 27\nTotal red 21, yellow 36", (21, 36)),
        ("Bag 1 red 12 yellow 9\nBag 2 red 9 yellow 27", (21, 36)),
        ("Group 1\nred 12\nyellow 9\n\nGroup 2:\nred 9\nyellow 27\n\nTotal\nred 21\nyellow 36", (21, 36)),
        ("Expected and real candies\nred 21\nyellow 36", (21, 36)),
        ("red 12, red 9, total red 21, yellow 36", (21, 36)),
    ],
)
def test_tables_and_typing_that_need_no_question(text, right):
    counts = read_counts(text)
    assert counts.colours == dict(zip(COLOURS, right, strict=False))
    assert not any("disagree" in warning for warning in counts.warnings)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("Colour,Count\nRed,4\nBlue (average),5\nGreen,3", "no other is for blue"),
        ("Red,Blue (average),Green\n4,5,3", "no other is for blue"),
        ("Colour,Candy\nred,5\nblue,12\nred,6", "If column B"),
        ("Colour,Count,Average Joes\nred,14,3\nblue,9,8", "Average Joes.*not counted"),
        ("red 21, orange 36, total 58", "totals disagree"),
        (across([*CLASS, ("Hajonta", 2.65, 2.01, 4.1)]), "Hajonta.*not whole numbers"),
    ],
)
def test_what_could_pass_for_counts_is_not_left_out_quietly(text, words):
    assert re.search(words, " ".join(read_counts(text).warnings))


def test_everyday_colour_words():
    assert read_counts("Rojo,Café\n4,3\n").colours == {"red": 4, "brown": 3}
    assert read_counts("3 rote, 4 gruene, 5 weiß").colours == {"red": 3, "green": 4, "white": 5}


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("Red,Green,Blue\n4,6,5\n7,3.5,8\n2.5,9,1\n", r'B3 \("3.5"\) and A4 \("2.5"\) are not counts. Round them'),
        ("Red,Green,Blue\n4,6,5\n2.5,9.5,3\n", "Round them"),
        ("Red,Green\n4,6\n2,x\nlots,3\n", 'B3 .* A4 .*"lots"'),
        ("Red,Blue\n1.234,2.345\n900,800\n", "no marks"),
        pytest.param("Name,Red,Blue\n" + "Average Joe,3,4\nAda,1,9\n" * 50, "such doubts.*Copy", id="many doubts"),
        ("Colour,Count\nexpected red,4\n", "No counts"),
        ("tropical 7 red 3 blue 4", '"tropical" is not a colour'),
        ("Colour,Count\nred,4\nblue,5\ngreen,2\ntropical,11\n", '"tropical" is not a colour'),
        ("Group A: red 12, blue 9\nGroup B: red 4, blue lots", "Row 2"),
        ("red 12 (40%), blue 8 (27%), green 10 (33%)", r'cannot read "red 12 \(40%\)"'),
        ("red 12, blue 8, no green", 'cannot read "no green"'),
        ("red 5+7, blue 8, green 10", r'cannot read "red 5\+7"'),
    ],
)
def test_mistakes_are_named_all_at_once(text, words):
    with pytest.raises(CountsError, match=words):
        read_counts(text)


@pytest.mark.parametrize("shape", [across, down])
def test_a_class_of_random_bags_is_never_misread_and_hardly_ever_asked_about(shape):
    rng, asked = random.Random(8), 0
    names = ["Ada", "Bo", "Cy", "Di", "Eve", "Flo", "Gus", "Hal", "Ivy", "Jo"]
    for _ in range(300):
        colours, size = COLOURS[: rng.randint(3, 6)], rng.choice([15, 55])
        bags = [Counter(rng.choices(colours, k=size + rng.randint(-2, 2))) for _ in range(rng.randint(3, 10))]
        lines = [(name, *(bag[colour] for colour in colours)) for name, bag in zip(names, bags, strict=False)]
        try:
            assert read_counts(shape(lines)).colours == added(lines)
        except UnclearError:
            asked += 1
    assert asked <= 9
