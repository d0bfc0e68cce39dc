"""Tables, chances and Venn diagrams, as people paste and type them."""

import doctest

import pytest

from station import StationError
from station.ask import typed_chances, typed_table, typed_venn
from station.ask.typed_chances import read_chance_table
from station.ask.typed_items import read_typed
from station.ask.typed_table import read_table
from station.ask.typed_venn import read_venn

TRAVEL = {"Year 7, Walk": 12, "Year 7, School bus": 1200, "Year 8, Walk": 6, "Year 8, School bus": 14}


@pytest.mark.parametrize("module", [typed_chances, typed_table, typed_venn])
def test_the_examples(module):
    assert tuple(doctest.testmod(module)) == (0, 1)


@pytest.mark.parametrize(
    "pasted",
    [
        "\tWalk\tSchool bus\nYear 7\t12\t1200\nYear 8\t6\t14\n",
        "Walk\tSchool bus\nYear 7\t12\t1,200\nYear 8\t6\t14",
        "\ufeffClass\tWalk\tSchool\xa0bus\tTotal\r\nYear 7\t12\t\t1212\r\n\r\nYear 8\t?\t14\t20\r\nTotal\t18",
        "\t\tHow they come\t\n\t\tWalk\tSchool bus\t\n\tYear 7\t12\t1200\t\n\tYear 8\t6\t14\t\n\t\t\t",
        "\tWalk\tSchool bus\tTotal\nYear 7\t12\t1200\nYear 8\t6\t14",
        "\tAll\tWalk\tSchool bus\nTotal\t1232\t18\ta\nYear 7\tb\t12\t1200\nYear 8\t20\tc\td",
        ',Walk,School bus\nYear 7,12,"1,200"\nYear 8,6,14',
        "Walk, School bus\nYear 7, 12, 1,200\nYear 8, 6, 14",
        "Walk, School bus, Total\nYear 7, 12, 1200\nYear 8, 6, 14",
        ";Walk;School bus\nYear 7;12;1 200\nYear 8;6;14",
        "| | Walk | School bus |\n|---|---|---|\n| Year 7 | 12 | 1200 |\n| Year 8 | 6 | 14 |",
        "Walk School bus\nYear 7 12 1,200\nYear 8 6 14",
        "Table of travel\nClass Walk School bus Total\nYear 7 12 1200 ?\nYear 8 ___ 14 20\nTotal 18 1,214 1,232",
        "         Walk   School bus\nYear 7     12   1200\nYear 8      6     14",
    ],
)
def test_a_table_reads_the_same_however_it_is_pasted(pasted):
    assert read_table(pasted).filled == TRAVEL


def test_a_name_keeps_its_own_number_and_shares_are_shares():
    table = read_table("Age Yes No\nUnder 18 10 % 20 %\nAdults 30% ?")
    assert (table.rows, table.headings[0], table.cells[0]) == (["Under 18", "Adults"], "Age", ["10%", "20%", ""])


@pytest.mark.parametrize(
    ("pasted", "why"),
    [
        ("", "needs a line of headings"),
        ("Walk Bus Total\nBoys 12 20\nGirls 6 14 20", '"Boys" has 2 figures and "Girls" has 3'),
        ("Walk Bus Total\nBoys 1 2 3\nGirls 4 5 9\nTotal 5 7", '"Total" has 2'),
        ("left hand right\nBoys 12 8\nGirls 6 14", "cannot part"),
        ("Walk, Bus, Total\nBoys, 12, 20\nGirls, 6, 14, 20", '"Boys" has fewer figures'),
        ("12\t8\n6\t14\n1\t2", "I see 1 column"),
        ("Walk,Bus\nBoys,1,2,3,4\nGirls,1,2,3,4", "2 headings, but 4 figures"),
        ("\tWalk\tBus\nBoys\t12\t-\nGirls\t6\t14", '"Boys, Bus" is "-"'),
        ("\tWalk\tBus\nBoys\t12\t8\nGirls\t6\t14\n\t18\t22", "A row has no name"),
        ("\tWalk\tWalk\nBoys\t12\t8\nGirls\t6\t14", "there twice"),
        ("a,b\n" + "".join(f"r{n},1,2\n" for n in range(9)), "I see 9 rows"),
        ("1 " * 3000, "too long"),
    ],
)
def test_a_table_that_could_be_misread_is_refused_by_cause(pasted, why):
    with pytest.raises(StationError, match=why):
        read_table(pasted)


@pytest.mark.parametrize(
    "pasted",
    [
        "x\t-1\t0\t2.5\nP(X = x)\t0.2\t0.5\t0.3",
        "−1\t0\t2.50\r\n0.2\t0.5\t0.3\r\n",
        "Amount won -£1 £0 £2.50 Total\nP(X = x) 0.2 0.5 0.3 1",
        "x P(X = x)\n-1 0.2\n0 0.5\n2.5 0.3",
        "```csv\nx,p\n-1,0.2\n0\0,0.5\n2.5,0.3\n```",
        "x,p\n-1,0.2\n0,0.5\n2.5,0.3",
        "Prize\tChance\n-$1\t0.2\n$0\t0.5\n$2.50\t0.3\nTotal\t1",
        "-1: 0.2, 0: 0.5 and 2.5: 0.3.",
        "P(X = -1) = 0.2\nP(X = 0) = 0.5\nP(X = 2.5) = 0.3",
    ],
)
def test_chances_read_the_same_however_they_are_pasted(pasted):
    assert read_chance_table(pasted) == {"-1": "0.2", "0": "0.5", "2.5": "0.3"}


@pytest.mark.parametrize(
    ("pasted", "chances"),
    [
        ("30% red, light blue 1/2, green the rest", {"red": "30%", "light blue": "1/2", "green": "the rest"}),
        ("Colour red blue green\nProbability x 2x 0,4", {"red": "x", "blue": "2x", "green": "0,4"}),
        ("red\tblue\tgreen\n0.1\t0.2\t", {"red": "0.1", "blue": "0.2", "green": ""}),
        ("0\t1\n0.4\t0.6", {"0": "0.4", "1": "0.6"}),
        ("0 0.4\n1 0.6", {"0": "0.4", "1": "0.6"}),
        ("win x\nlose 3x", {"win": "x", "lose": "3x"}),
    ],
)
def test_chances_are_kept_as_they_were_typed(pasted, chances):
    assert read_chance_table(pasted) == chances


@pytest.mark.parametrize(
    ("pasted", "why"),
    [
        ("", "cannot see a chance"),
        ("x 1 2 3\nP 0.2 0.3", "more results than chances"),
        ("red blue green\n0.2 0.3", "more results than chances"),
        ("red, blue, green\n0.2, 0.3", "3 cells and the second has 2"),
        ("red 0..3\nblue 0.2\ngreen rest", 'chance of "red"'),
        ("red 12\nblue 8\ngreen 5", "add the % sign"),
        ("red,0.5\nblue,0.2\ngreen,0.3\nFrom a survey", "cannot see a chance"),
        ("red 0.5\nblue 0.5\nFootnote", 'chance of "Footnote"'),
        ("red 0.5, red 0.5", "there twice"),
        ("0 0.5\n1 0.4", "across or down"),
    ],
)
def test_chances_that_could_be_misread_are_refused_by_cause(pasted, why):
    with pytest.raises(StationError, match=why):
        read_chance_table(pasted)


@pytest.mark.parametrize(
    "typed",
    [
        "30 in all, 18 French, 15 Art, 4 neither",
        "In a class of 30 students, 18 study French, 15 study Art and 7 study both.",
        "total: 30\r\nFrench = 18\r\nart and french = 7\r\nArt only 8",
        "30 pupils; 11 French but not Art; 8 only Art; 26 French or Art",
        "Out of 30, 60% French, 50% Art, 4 neither French nor Art",
        "n(French ∩ Art) = 7, n(French') = 12, n(French) = 18, n(French' ∩ Art') = 4",
    ],
)
def test_a_venn_diagram_reads_the_same_however_it_is_said(typed):
    filled = {region.lower(): count for region, count in read_venn(typed).filled.items()}
    assert filled == {"only french": 11, "only art": 8, "both": 7, "neither": 4}


@pytest.mark.parametrize(
    ("typed", "region", "share"),
    [
        ("40% A, 50% B, 5% both", "neither", 0.15),
        ("P(A) = 0.4 and P(B) = 1/2. A and B are independent.", "both", 0.2),
        ("A 0.4, B 0.5, both 0.1, not independent", "both", 0.1),
        ("P(B) = 0.5, P(A|B) = 0.3, P(A ∪ B) = .6", "only A", 0.1),
        ("1,000 in all, 500 A, 400 B, 300 C, 90 B and A, 80 A and C, 70 B and C, 50 all three", "none", -10),
    ],
)
def test_shares_independence_and_three_circles(typed, region, share):
    if share < 0:
        with pytest.raises(StationError, match=f'"{region}" {share}, which is below 0'):
            read_venn(typed).filled  # noqa: B018
    else:
        assert float(read_venn(typed).filled[region]) == share


@pytest.mark.parametrize(
    ("typed", "why"),
    [
        ("", "I see 0 circles"),
        ("1 A, 2 B, 3 C, 4 D", "I see 4 circles"),
        ("40% A, 50% B, some both", '"some both" needs a name and a figure'),
        ("40% A, 50% B, 30% a", '"A" is given twice'),
        ("1 A, 2 B, 3 C, 1 both", 'cannot place "both"'),
        ("18 French, 5 of those Art", "only some of them"),
        ("40% French, 25% of them study Art", "only some of them"),
    ],
)
def test_a_sentence_that_could_be_misread_is_refused_by_cause(typed, why):
    with pytest.raises(StationError, match=why):
        read_venn(typed)


def test_a_bag_is_filled_from_a_word_or_a_run():
    assert read_typed("The letters of the word “Banana”", []) == {"b": 1, "a": 3, "n": 2}
    assert read_typed("numbers 1 to 49", []) == {str(number): 1 for number in range(1, 50)}


def test_a_first_chance_in_words_or_signs_is_no_heading():
    assert list(read_chance_table("red ¼\nblue ¼\ngreen rest")) == ["red", "blue", "green"]
    assert list(read_chance_table("red half, blue 0.2, green rest")) == ["red", "blue", "green"]


def test_totals_go_by_other_names():
    table = read_table("\tA\tB\tTot\nX\t1\t2\t3\nY\t1\t3\t4\nAll pupils\t2\t5\t7")
    assert (table.rows, table.columns) == (["X", "Y"], ["A", "B"])


def test_a_denial_is_no_circle_and_a_question_is_no_fact():
    assert read_venn("12 like tea, 10 don't like coffee").figures == {"tea": "12", "not coffee": "10"}
    with pytest.raises(StationError, match="Leave out the question"):
        read_venn("P(A)=0.4, P(B)=0.5. Are they independent?")
