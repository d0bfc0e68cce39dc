import doctest
import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import station
from station.course import counts as counts_module
from station.course.counts import Counts, CountsError, read_counts

RIGHT = {"red": 11, "blue": 20, "green": 7}

ORDINARY = {
    "typed": "red 11, blue 20 and green 7",
    "typed on lines": "Our bag\nRed: 11\nBlue = 20\ngreen - 7\nTotal: 38",
    "typed count first": "11 reds; 20 x blue\n7 green.",
    "typed twice": "red 5 blue 20 green 7\nred 6",
    "pasted": "\tRed\tBlue\tGreen\nAna\t5\t12\t\nBo\t6\t8\t7",
    "pasted with no names": "Red\tBlue\tGreen\n11\t20\t7",
    "spaces": "red blue green\n5 12 0\n6 8 7\n",
    "lined up": "Team      Red  Blue  Green\nTable 1     5    12      0\nTable 2     6     8      7\n",
    "markdown": "| red | blue | green |\n|---|---|---|\n| 11 | 20 | 7 |\n",
    "title and totals": "Red v blue,,\n\nWho,# Red,# Blue,# Green,Total\nA,5,12,,17\nB,6,8,7,21\n\nTOTAL,11,20,7,38\n",
    "subtotals": "Who,Red,Blue,Green\nA,5,12,0\nClass 1 total,5,12,0\nB,6,8,7\nClass 2 total,6,8,7\n",
    "total on top": "Who,Red,Blue,Green\nTotal,11,20,7\nA,5,12,0\nB,6,8,7\n",
    "only a total": "Who,Red,Blue,Green\nTotal,11,20,7\n",
    "summary rows": ",Red,Blue,Green\nA,11,20,7\nMean,11,20,7\n,29%,53%,18%\nMin,1,1,1\nMax,9,9,9\nExpected,9,9,9\n",
    "people named like things": "Name,Red,Blue,Green\nMax,5,12,0\nMr Brown,3,4,7\nTeam Red,3,4,0\n",
    "form": "Timestamp,Your group,How many red?,How many blue?,How many green?\n9:00,1,5,12,0\n9:01,2,6,8,7",
    "share columns": "Red,Red %,Blue,% blue,Green,Expected green\n11,28.9,20,52.6,7,12\n",
    "flavours": "Strawberry\tBlue raspberry\tLime\tUncounted\n11\t20\t7\t3\n",
    "headings again": "Red,Blue,Green\n5,12,0\nRed,Blue,Green\n6,8,7\nCounted on Monday,,\n",
    "semicolons": "\ufeffFarbe;Anzahl;%\r\nROT;11,0;28,9\r\n blau ;20;52,6\r\nGrün;7;18,4\r\n",
    "no headings": "red,11\nblue,20\ngreen,7\n",
    "down": "Candy,,,\nColour,Bag 1,Bag 2,Sum\nRed,5,6,11\nBlue,12,8,20\nGreen,-,7,7\nTotal,17,21,38\n",
    "down by name": ",Ana,Bo\nRed,5,6\nBlue,12,8\nGreen,0,7\n",
    "down with an index": ",colour,count,share\n0,red,11,0.29\n1,blue,20,0.53\n2,green,7,0.18\n",
    "down with tally marks": "Colour,Tally,Frequency\nRed,IIII,11\nBlue,III,20\nGreen,II,7\n",
    "long": "Group,Colour,Count\n1,red,5\n1,blue,12\n2,red,6\n2,blue,8\n2,green,7\n",
}
CANDIES = [colour for colour, count in RIGHT.items() for _ in range(count)]
ORDINARY |= {
    "a list of candies": ", ".join(CANDIES),
    "a line of candies": " ".join(CANDIES),
    "a column of candies": "Colour\n" + "\n".join(CANDIES),
    "numbered candies": "Number,Colour\n" + "".join(f"{n},{c}\n" for n, c in enumerate(CANDIES, 1)),
    "numbered with no headings": "".join(f"{n}\t{c}\n" for n, c in enumerate(CANDIES, 1)),
    "weighed candies": "Team,Bag,Color,Mass (g)\n" + "".join(f"Blue,3,{c},1\n" for c in CANDIES),
}


@pytest.mark.parametrize("kind", ORDINARY)
def test_ordinary_tables_read_right_with_no_warning(kind):
    for data in (ORDINARY[kind], ORDINARY[kind].encode("utf-16")):
        counts = read_counts(data)
        assert (counts.colours, counts.warnings) == (RIGHT, ())


def test_it_says_what_it_read_and_left_out():
    counts = read_counts(ORDINARY["title and totals"])
    assert counts.read == ("Colours go across, with 2 rows of counts.", "Empty cells count as 0: D4.")
    assert [note.split(":")[0] for note in counts.left_out] == [
        'Row 1 ("Red v blue")',
        'Column A ("Who")',
        'Column E ("Total")',
        "Row 7",
    ]


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("Pack,Red,Blue,Green,Total\n1,5,12,0,17\n2,6,8,7,22\n", r'disagree with the colours in row 3 \("2"\)'),
        ("Who,Red,Blue,Green\nA,11,20,7\nTotal,11,21,7\n", "totals in row 3 disagree"),
        ("Colour,Count\nred,11\nblue,20\ngreen,7\nTotal,40\n", "totals disagree"),
        ("Red,Blue,Green\n5,12,0\n6,8,7\n11,20,7\n", "Row 4 is the sum"),
        ("Colour,Ana,Bo,Us\nRed,5,6,11\nBlue,12,8,20\nGreen,0,7,7\n", "Column D .* is the sum"),
        ("Red,Blue,Green,Tropical\n11,20,7,4\n", "names no colour"),
        ("Colour,Count,Cleveland\nred,11,13\nblue,20,21\ngreen,7,20\n", "Cleveland.*not counted"),
        ("Colour,#\nred,5\nblue,20\nred,6\ngreen,7\n", "taken as counts"),
        ("Red,Blue,Green\n5,12\n6,8,7\n", "Row 2 has only 2"),
    ],
)
def test_doubts_are_warned_of(text, words):
    counts = read_counts(text)
    assert counts.colours == RIGHT
    assert re.search(words, "\n".join(counts.warnings))


def test_numbering_is_told_from_counting():
    assert read_counts("red 1, blue 2, red 3").colours == {"red": 4, "blue": 2}
    assert read_counts("Colour,#\nred,1\nblue,2\ngreen,3\n").total == 6
    with_a_gap = "No.,Colour\n" + "".join(f"{n + (n > 9)},{colour}\n" for n, colour in enumerate(CANDIES))
    assert read_counts(with_a_gap).colours == RIGHT
    assert "as many rows" in read_counts("Colour,Candy\nred,5\nblue,12\nred,6\nblue,8\n").warnings[0]


def test_a_row_entered_twice_is_counted_and_warned_of():
    counts = read_counts("Red,Blue\n11,20\n11,20\n")
    assert counts.total == 62
    assert "row 3 and row 2" in counts.warnings[0]


@pytest.mark.parametrize(
    ("data", "words"),
    [
        ("Who,Red,Blue\nA,5,12\nB,6,lost some\n", r'Row 3, column C \("Blue"\): "lost some" is not a count'),
        ("Who,Red,Blue\nA,5,12\nB,absent,\n", '"absent" is not a count'),
        ("red 11, blue -2", '"-2" is not a count'),
        ("red 11.5, blue 2", '"11.5" is not a count'),
        ("red 11\nblue lots\ngreen 7", "Row 2"),
        ("red 11, bleu 3, gren 7", 'Did you mean "green"'),
        ("Colour,Count\nRde,11\nBlue,20\nGreen,7\n", 'Did you mean "red"'),
        ("Red,Blue,Yelow\n1,2,3\n", 'Did you mean "yellow"'),
        ("Red,Tropical,Blue\n1,2,3\n", "not a colour"),
        ("Colour\nred\nred\nbleh\nblue\n", "Row 4"),
        ("Red,Blue\n1.234,5\n", "no marks"),
        ("Red;Blue\n1,234;5\n", "no marks"),
        ("Red,Blue\n1,234,5\n", "3 cells"),
        ("Colour,Count\nRed,1,234\nBlue,5\n", "3 cells"),
        ("Team Red Blue\nTable 1 5 6\n", "4 cells"),
        ("Red,Blue,Green\n5,12,0\n6,8", "stops early"),
        ('Who,Red,Blue\nA,1,2\n"B,3,4\nC,5,6\n', "Row 3 opens a quotation"),
        ("Red,Blue,red\n1,2,3\n", "both red"),
        ("Colour,Percent\nRed,40\nBlue,60\n", "no count"),
        ("Red %,Blue %\n40,60\n", "shares"),
        ("Colour,Wibble\nred,4\nred,9\nblue,2\n", "not clear"),
        ("red,5,6\nblue,12,8\n", "not clear"),
        ("Who,Red,Blue,Green\nA,11,20,7\n\nBags,1,,\n", "stands apart"),
        ("Red,Blue,Green\n", "no count"),
        ("Red,Blue\n0,0\n", "no candies"),
        ("", "No colours"),
        ('{"red": 1}', "not a table"),
        (b"\xd0\xcf\x11\xe0 old", "old xls"),
        (b"PK\x03\x04 cut short", "damaged"),
        (b"\x89PNG\0\0", "not a text file"),
        pytest.param("red,1\n" * 1_000_000, "5 MB", id="too many bytes"),
        pytest.param("1," * 3000, "2,000 cells", id="too many columns"),
        pytest.param("," * 600_000, "500,000 cells", id="too many cells"),
    ],
)
def test_what_is_wrong_or_ambiguous_is_refused_with_its_cause(data, words):
    with pytest.raises(CountsError, match=words):
        read_counts(data)


def test_large_numbers_as_people_write_them():
    assert read_counts('Red,Blue,Green\n"1,234",1 234,1.234E+03\n').colours == dict.fromkeys(RIGHT, 1234)
    assert read_counts("Red;Blue\n1.234;1'234\n").colours == {"red": 1234, "blue": 1234}
    assert read_counts("red 1,234, blue 5").colours == {"red": 1234, "blue": 5}


@pytest.mark.parametrize(
    "text",
    [
        "team,red,white,prop_red\nA,12,28,0.3\nB,26,34,0.43",
        "team,red,p_red,white,p_white\nA,12,0.3,28,0.7\nB,26,.43,34,.57",
        "team;f(red);red;white\nA;0,3;12;28\nB;0,43;26;34\nTotal;0,38;38;62",
        "team,red,white,red/total\nA,12,28,30%\nB,26,34,43%",
        "team,red,white,red_pc\nA,12,28,30\nB,26,34,43",
        "Gruppe;rot;weiss;Anteil rot\nA;12;28;30\nB;26;34;43,3",
        "colour,A,B\nred,12,26\nwhite,28,34\nprop_red,0.3,0.43",
    ],
)
def test_a_share_that_is_named_after_its_colour_is_left_out(text):
    counts = read_counts(text)
    assert (counts.colours, counts.warnings) == ({"red": 38, "white": 62}, ())


@pytest.mark.parametrize("second", ["13\n4", "2.5\n0.5", "1\n0"])
def test_a_second_column_of_one_colour_that_is_no_share_is_refused(second):
    first, last = second.split()
    with pytest.raises(CountsError, match="are both red"):
        read_counts(f"red,white,more red\n12,28,{first}\n26,34,{last}")


@pytest.mark.parametrize(
    "text",
    [
        "team,red,prop_red\nA,12,0.3\nB,26,0.43",
        "Our survey\nteam,Red,Total\nA,12,40\nB,26,60",
        "Red\n12\n26",
        "red,% white\n12,70\n26,57",
    ],
)
def test_a_table_of_one_colour_is_told_that_a_test_needs_two(text):
    with pytest.raises(CountsError, match="Only red is counted here, and a test needs two colours or more"):
        read_counts(text)


CELLS = [
    "red",
    "Blue",
    "lime",
    "Total",
    "Colour",
    "Count",
    "mean",
    "x",
    "",
    "",
    "0",
    "1",
    "2",
    "3",
    "1.5",
    "5%",
    '"',
    "#",
]


@settings(max_examples=500)
@given(st.lists(st.lists(st.sampled_from(CELLS), max_size=4), max_size=5), st.sampled_from(",;\t "))
def test_any_table_is_read_or_refused_and_what_is_read_can_be_kept_as_text(rows, separator):
    try:
        counts = read_counts("\n".join(separator.join(row) for row in rows))
    except CountsError:
        return
    assert read_counts(counts.to_text()).colours == counts.colours


def test_counts_become_a_bag_to_play_with():
    skittles = read_counts("strawberry 9, orange 8, lemon 7, lime 6, grape 5").to_variant()
    assert (skittles.bag["purple"], skittles.hazards.overload, skittles.hazards.breach) == (5, "purple", "red")
    assert station.Game(skittles, seed=1).finish().outcome
    assert Counts({"red": 300_000, "blue": 100_000}).to_variant().bag == {"red": 74_999, "blue": 25_000}
    assert read_counts(read_counts("light blue 2, blue 3").to_text()).colours == {"lightblue": 2, "blue": 3}


def test_the_examples():
    for result in (doctest.testmod(counts_module), doctest.testfile("../../docs/counts.md")):
        assert result.attempted and not result.failed
