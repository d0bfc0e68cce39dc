"""Tables of results, as a cell's output, as terminal text, as CSV and as an Excel workbook."""

import csv
import os
import re
import unicodedata
from collections.abc import Iterable, Sequence
from html import escape
from io import BytesIO, StringIO
from itertools import count
from typing import Any

from station.formats.writing import writing

Rows = Sequence[Sequence[Any]]  # The first row is the heading.
BYTE_ORDER_MARK = "\ufeff"  # Without it, Excel does not read a CSV as UTF-8.
_NOT_IN_XML = r"[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]"
_WIDEST, _WIDEST_HEADING = 40, 18  # Letters in a workbook's column. A longer heading wraps.
_LONGEST_TITLE = 31  # Of a sheet.
# The words that a spreadsheet reads as part of a number, a date or a time, in English and its neighbours.
_OF_A_VALUE = re.compile(
    r"e|t|z|[ap]m?|st|nd|rd|th|de|kr|zł|chf|eur|usd|gbp|r|[年月日時时分秒년월일]|ene(ro)?|gen(naio)?|j[aä]n(uary?|uari|v|vier|eiro)?"
    r"|f[eé][bv](r|ruary?|ruari|rier|rero|ereiro|braio)?|m[aä]r(ch|s|z|zo|ço)?|mr[tz]|maart|a[pbv]r(ile?)?|ma[iy]o?|mei"
    r"|mag(gio)?|ju[nl](e|y|io?|ho)?|juin|juil(l|let)?|giu(gno)?|lug(lio)?|aug(ust|ustus)?|ago(sto)?|août|se(pt?|t)"
    r"(i?emb(er|re|ro))?|o[ckt]t(ober|obre|ubre)?|out(ubro)?|nov(i?emb(er|re|ro))?|d[eéi][cz](i?emb(er|re|ro))?"
)
_TRUTHS = {"true", "false", "wahr", "falsch", "vrai", "faux", "verdadero", "falso", "vero", "waar", "onwaar"}


def as_text(rows: Rows) -> str:
    widths = [max(len(str(cell)) for cell in column) for column in zip(*rows, strict=True)]
    return "\n".join("  ".join(map(str.ljust, map(str, row), widths)).rstrip() for row in rows)


def as_html(rows: Rows) -> str:
    def line(row: Sequence[Any], tag: str) -> str:
        return "".join(f'<{tag} style="text-align:left">{escape(str(cell))}</{tag}>' for cell in row)

    body = "".join(f"<tr>{line(row, 'td')}</tr>" for row in rows[1:])
    return f"<table><thead><tr>{line(rows[0], 'th')}</tr></thead><tbody>{body}</tbody></table>"


def inert(cell: Any) -> Any:
    """The cell, with a leading apostrophe if it is text that a spreadsheet would take for a formula or a value."""
    return f"'{cell}" if isinstance(cell, str) and _would_be_changed(cell) else cell


def _would_be_changed(text: str) -> bool:
    """As =1+1 becomes 2, 7-1 and MAR3 become dates, 007 becomes 7, and #N/A an error."""
    text = unicodedata.normalize("NFKC", text).strip().lower()
    if text.startswith(("=", "+", "-", "@")) or text in _TRUTHS or re.fullmatch(r"#(n/a|[\w/]+[!?])", text):
        return True
    if re.fullmatch(r"[a-z]\d+", text):  # Such as the period P3.
        return False
    return bool(re.search(r"\d", text)) and all(map(_OF_A_VALUE.fullmatch, re.findall(r"[^\W\d_]+", text)))


def as_csv(rows: Iterable[Iterable[Any]], path: str | os.PathLike[str] | None) -> str | None:
    """Write the rows to a file, or return their text if there is no path. Pass users' text through `inert`."""
    if path is None:
        text = StringIO()
        csv.writer(text, lineterminator="\n").writerows(rows)
        return text.getvalue()
    with writing(path) as file:
        csv.writer(file, lineterminator="\n").writerows(rows)
    return None


def as_xlsx(sheets: Iterable[tuple[str, Rows]]) -> bytes:
    """A workbook of these titles and tables. Text stays text, even if it looks like a date or a formula."""
    from openpyxl import Workbook

    book = Workbook()
    book.remove(book.worksheets[0])
    for title, rows in sheets:
        _fill(book.create_sheet(_sheet_title(title, book.sheetnames)), rows)
    book.save(file := BytesIO())
    return file.getvalue()


def _sheet_title(wanted: str, taken: Sequence[str]) -> str:
    """Excel refuses a workbook in which a title is long, has certain signs, is there twice or is "History"."""
    plain = " ".join(re.sub(rf"{_NOT_IN_XML}|[][:*?/\\\U00010000-\U0010ffff]", " ", wanted).split())
    endings = (f" ({number})" if number > 1 else "" for number in count(1))
    titles = ((plain[: _LONGEST_TITLE - len(ending)].strip("' ") or "Sheet") + ending for ending in endings)
    return next(each for each in titles if each.lower() not in ("history", *map(str.lower, taken)))


def _fill(sheet: Any, rows: Rows) -> None:
    from openpyxl.styles import Alignment, Font

    sheet.freeze_panes, sheet.print_title_rows, sheet.page_setup.orientation = "B2", "1:1", "landscape"
    for across, column in enumerate(zip(*rows, strict=True), start=1):
        for down, value in enumerate(column, start=1):
            if isinstance(value, int | float):
                sheet.cell(down, across, value)
            elif value:
                cell = sheet.cell(down, across, re.sub(_NOT_IN_XML, "\ufffd", str(value)))
                cell.data_type, cell.quotePrefix = "s", True  # The prefix keeps it text when it is edited.
        heading = sheet.cell(1, across)
        heading.font = Font(name=heading.font.name, size=heading.font.size, bold=True)
        heading.alignment = Alignment(wrap_text=True, vertical="top")
        widths = [min(len(str(column[0])), _WIDEST_HEADING), *(len(str(each)) for each in column[1:])]
        sheet.column_dimensions[heading.column_letter].width = min(max(widths) + 2, _WIDEST)
