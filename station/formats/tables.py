"""Tables of results, as a cell's output, as terminal text and as CSV."""

import csv
import os
from collections.abc import Iterable, Sequence
from html import escape
from io import StringIO
from typing import Any

from station.formats.writing import writing

Rows = Sequence[Sequence[Any]]  # The first row is the heading.


def as_text(rows: Rows) -> str:
    widths = [max(len(str(cell)) for cell in column) for column in zip(*rows, strict=True)]
    return "\n".join("  ".join(map(str.ljust, map(str, row), widths)).rstrip() for row in rows)


def as_html(rows: Rows) -> str:
    def line(row: Sequence[Any], tag: str) -> str:
        return "".join(f'<{tag} style="text-align:left">{escape(str(cell))}</{tag}>' for cell in row)

    body = "".join(f"<tr>{line(row, 'td')}</tr>" for row in rows[1:])
    return f"<table><thead><tr>{line(rows[0], 'th')}</tr></thead><tbody>{body}</tbody></table>"


def inert(cell: Any) -> Any:
    """The cell, with a leading apostrophe if a spreadsheet would take it for a formula."""
    return f"'{cell}" if isinstance(cell, str) and cell.lstrip().startswith(("=", "+", "-", "@")) else cell


def as_csv(rows: Iterable[Iterable[Any]], path: str | os.PathLike[str] | None) -> str | None:
    """Write the rows to a file, or return their text if there is no path. Pass users' text through `inert`."""
    if path is None:
        text = StringIO()
        csv.writer(text, lineterminator="\n").writerows(rows)
        return text.getvalue()
    with writing(path) as file:
        csv.writer(file, lineterminator="\n").writerows(rows)
    return None
