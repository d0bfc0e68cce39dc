import io
import zipfile

import openpyxl
import pytest
from openpyxl.styles import Font

from station.course.counts import CountsError, SeveralSheetsError, UnclearError, open_counts, read_counts


def workbook(change=lambda sheet: None, **sheets):
    """`change` is given the last sheet."""
    book, data = openpyxl.Workbook(), io.BytesIO()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    change(sheet)
    book.save(data)
    return data.getvalue()


TABLE = [[], [None, "Red", "Blue", "Green", "Total"], ["A", 5, 12.0, None, "=SUM(B3:D3)"], ["B", "6", 8, 7]]


def test_a_workbook_is_read_from_the_sheet_that_has_counts(tmp_path):
    (tmp_path / "named wrongly.csv").write_bytes(workbook(Notes=[["Wash your hands"]], Data=TABLE))
    counts = open_counts(tmp_path / "named wrongly.csv")
    assert (counts.colours, counts.read[0], counts.left_out[-1]) == (
        {"red": 11, "blue": 20, "green": 7},
        'Sheet "Data".',
        'Sheet "Notes".',
    )


def test_several_sheets_of_counts_need_a_choice():
    data = workbook(One=TABLE, Two=[["red", 1], ["blue", 2]])
    with pytest.raises(CountsError, match='"One" and "Two"'):
        read_counts(data)
    assert read_counts(data, sheet="Two").total == 3


def test_a_formula_that_was_never_worked_out_is_not_a_zero():
    with pytest.raises(CountsError, match="save it again"):
        read_counts(workbook(Data=[["Red", "Blue"], [1, "=2+3"]]))


BAGS = [["Name", "Red", "Blue", "Green"], ["Ana", 11, 12, 9], ["Bo", 60, 2, 3], ["Cy", 9, 8, 12], ["Di", 7, 8, 6]]
ALL, NO_BO = {"red": 87, "blue": 30, "green": 30}, {"red": 27, "blue": 28, "green": 27}


def hide(*places):
    def change(sheet):
        for place in places:
            (sheet.row_dimensions if isinstance(place, int) else sheet.column_dimensions)[place].hidden = True

    return change


def cross_out(*names):
    return lambda sheet: [setattr(sheet[name], "font", Font(strike=True)) for name in names]


def filter_out_bo(sheet):
    sheet.auto_filter.ref = "A1:D5"
    sheet.auto_filter.add_filter_column(0, ["Ana", "Cy", "Di"])
    hide(3)(sheet)


def rewritten(data, part, old, new):
    packed = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(data)) as before, zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as after:
        parts = {name: before.read(name).decode() for name in before.namelist()}
        assert old in parts.setdefault(f"xl/{part}.xml", "")
        parts[f"xl/{part}.xml"] = parts[f"xl/{part}.xml"].replace(old, new, 1)
        for name, text in parts.items():
            after.writestr(name, text)
    return packed.getvalue()


def with_xml(old, new, part="worksheets/sheet1"):
    return rewritten(workbook(Data=BAGS), part, old, new)


def doubts(data, **chosen):
    with pytest.raises(UnclearError) as raised:
        read_counts(data, **chosen)
    return {doubt.key: doubt for doubt in raised.value.doubts}


UNSEEN = {
    "a hidden row": (workbook(hide(3), Data=BAGS), "3", NO_BO),
    "a filtered row": (workbook(filter_out_bo, Data=BAGS), "3", NO_BO),
    "a collapsed row": (workbook(lambda sheet: sheet.row_dimensions.group(3, 3, hidden=True), Data=BAGS), "3", NO_BO),
    "a row of no height": (with_xml('<row r="3"', '<row r="3" ht="0" customHeight="1"'), "3", NO_BO),
    "a row as LibreOffice hides it": (with_xml('<row r="3"', '<row r="3" hidden="true"'), "3", NO_BO),
    "a crossed-out row": (workbook(cross_out("A3", "B3", "C3", "D3"), Data=BAGS), "3", NO_BO),
    "a hidden bag's column": (workbook(hide("C"), Data=zip(*BAGS, strict=True)), "C", NO_BO),
    "a hidden colour's column": (workbook(hide("B"), Data=BAGS), "B", {"blue": 30, "green": 30}),
    "a hidden colour's row": (workbook(hide(2), Data=zip(*BAGS, strict=True)), "2", {"blue": 30, "green": 30}),
    "a column of no width": (
        with_xml("<sheetData>", '<cols><col min="4" max="16384" width="0"/></cols><sheetData>'),
        "D",
        {"red": 87, "blue": 30},
    ),
    "a hidden candy": (
        workbook(hide(2), Data=[["Colour"], *([colour] for colour, count in ALL.items() for _ in range(count))]),
        "2",
        ALL | {"red": 86},
    ),
    "a crossed-out cell": (workbook(cross_out("B3"), Data=BAGS), "B3", ALL | {"red": 27}),
    "a blank format": (
        workbook(lambda sheet: setattr(sheet["B3"], "number_format", ";;;"), Data=BAGS),
        "B3",
        ALL | {"red": 27},
    ),
    "under a merged cell": (
        with_xml("</sheetData>", '</sheetData><mergeCells><mergeCell ref="B2:B3"/></mergeCells>'),
        "B3",
        ALL | {"red": 27},
    ),
}


@pytest.mark.parametrize(("data", "key", "without"), UNSEEN.values(), ids=UNSEEN)
def test_what_a_workbook_does_not_show_is_counted_only_by_choice(data, key, without):
    assert list(doubts(data)) == [key]
    for place in (key, "Hidden"):
        counted, skipped = read_counts(data, count=place), read_counts(data, skip=place)
        assert (counted.colours, skipped.colours) == (ALL, without)
        assert "as you chose" in counted.read[-1] and "as you chose" in skipped.left_out[-1]


def test_the_question_names_the_row_and_its_numbers_and_how_to_answer():
    with pytest.raises(UnclearError, match=r'row 3 \("Bo"\): it is hidden, and holds 60, 2 and 3.*skip="3"'):
        read_counts(workbook(hide(3), Data=BAGS))


def test_each_hidden_row_has_its_own_choice():
    data = workbook(hide(3, 4), Data=BAGS)
    assert (list(doubts(data)), list(doubts(data, skip=3))) == (["3", "4"], ["4"])
    assert read_counts(data, count=4, skip="hidden").colours == NO_BO


def test_the_many_rows_that_a_filter_hides_are_one_question():
    data = workbook(hide(*range(3, 102)), Data=[["Bag", "Red", "Blue"], *([n, n, 2] for n in range(100, 201))])
    assert doubts(data)["hidden"].place == "rows 3, 4, 5, 6, 7, 8, 9, 10, 11, 12 and 89 more"
    assert read_counts(data, skip="hidden").colours == {"red": 300, "blue": 4}
    assert read_counts(data, count="hidden").colours == {"red": 15_150, "blue": 202}


@pytest.mark.parametrize("place", ["A", 6, 9, "H"])
def test_nothing_is_asked_if_what_is_hidden_makes_no_difference(place):
    assert read_counts(workbook(hide(place), Data=[*BAGS, ["Total", 87, 30, 30]])).colours == ALL


@pytest.mark.parametrize(
    ("total", "choice", "right"), [(ALL, {"skip": "3"}, NO_BO), (NO_BO, {"count": "3", "skip": ""}, ALL)]
)
def test_a_total_with_no_name_never_becomes_a_bag_through_a_choice(total, choice, right):
    data = workbook(hide(3), Data=[*BAGS, ["Yhteensä", *total.values()]])
    assert list(doubts(data, **choice)) == ["6"]
    assert read_counts(data, **choice | {"skip": f"{choice['skip']} 6"}).colours == right


def test_a_doubt_about_a_small_total_outlasts_the_hidden_row_that_it_adds_up():
    data = workbook(hide(3), Data=[["Red", "Blue"], [1, 4], [6, 2], [3, 1], [10, 7]])
    assert list(doubts(data, skip=3)) == ["5"]


@pytest.mark.parametrize("state", ["hidden", "veryHidden"])
def test_a_hidden_sheet_of_counts_needs_a_choice(state):
    def conceal(sheet):
        sheet.sheet_state = state

    for first in (TABLE, [["Wash your hands"]]):
        with pytest.raises(SeveralSheetsError, match=r'"Old" \(hidden\) holds? counts'):
            read_counts(data := workbook(conceal, First=first, Old=BAGS))
        assert read_counts(data, sheet="Old").colours == ALL
    assert read_counts(workbook(conceal, Data=BAGS, Menu=[["red"], ["blue"]])).colours == ALL


def test_an_empty_row_at_the_foot_of_the_sheet_costs_nothing():
    assert read_counts(with_xml("</sheetData>", '<row r="1048576" ht="12.8"/></sheetData>')).colours == ALL


def test_the_formula_of_a_menu_is_not_taken_for_the_last_cells():
    data = with_xml(
        "</sheetData>", '<row r="6"><c r="B6"><v>1</v></c><c r="C6"><v>2</v></c><c r="D6"/></row></sheetData>'
    )
    data = rewritten(data, SHEET, "</worksheet>", '<extLst><ext uri=""><f xmlns="x">A1</f></ext></extLst></worksheet>')
    assert read_counts(data).total == sum(ALL.values()) + 3


END, SHEET = "</sheetData>", "worksheets/sheet1"
FAR_CELLS = "".join(f'<row><c r="XFD{n}"><v>1</v></c></row>' for n in range(6, 99))
TOO_MUCH = {  # The part, where in it, what is put in there and how often, and the cause that is given.
    "spaces": (SHEET, END, " ", 25_000_000, "unpacks"),
    "empty cells": (SHEET, "</row>", "<c/>", 4_000_000, "Row 1 has over 16,384 cells"),
    "empty rows": (SHEET, END, "<row/>", 3_000_000, "500,000 cells"),
    "far cells": (SHEET, END, FAR_CELLS, 1, "500,000 cells"),
    "a far row": (SHEET, END, '<row r="999999999"><c><v>1</v></c></row>', 1, "500,000 cells"),
    "long texts": (SHEET, END, f"<row><c t='str'><v>{'x' * 30_000}</v></c></row>", 200, "MB of text"),
    "merged ranges": (SHEET, "</worksheet>", '<mergeCell ref="A1:B2"/>', 500_000, "merged ranges"),
    "ranges in a rule": (SHEET, "</worksheet>", f'<dataValidation sqref="{"A1 " * 50_000}"/>', 1, "other settings"),
    "attributes": (SHEET, ' r="3"', "".join(f' a{n}=""' for n in range(1_000)), 1, "damaged"),
    "shared strings": ("strings", "", f"<sst>{'<si/>' * 200_000}</sst>", 1, "different texts"),
    "styles": ("styles", "</cellXfs>", "<xf/>", 3_000_000, "styles"),
    "sheets": ("workbook", "</sheets>", '<sheet name="S" sheetId="1" r:id="rId1"/>', 9_000, "30 sheets"),
}


@pytest.mark.parametrize("kind", TOO_MUCH)
def test_a_small_workbook_that_would_take_minutes_is_refused(kind):
    part, place, piece, times, cause = TOO_MUCH[kind]
    with pytest.raises(CountsError, match=cause):
        read_counts(with_xml(place, piece * times + place, part))


def test_entities_are_never_expanded():
    laughs = "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(10))
    with pytest.raises(CountsError, match="damaged"):
        read_counts(with_xml("<worksheet", f'<!DOCTYPE x [<!ENTITY e0 "ha">{laughs}]><worksheet x="&e10;"'))
