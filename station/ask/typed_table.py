"""A two-way table as it is pasted: with or without its totals and its corner, and with blanks."""

import re

from station.ask.answers import LONGEST
from station.ask.cross_table import MOST_LINES, CrossTable
from station.ask.facts import Fact
from station.ask.parts import LONGEST_NAME
from station.ask.typed_cells import cells_of, is_total, pasted_lines
from station.errors import StationError, quote
from station.words import how_many, one_line

_BLANK = re.compile(r"[?_.…□☐]*|[a-z]")
_FIGURE = re.compile(r"[?_.…□☐]+|[\d.,/]*\d%?")
_WANTS_A_NUMBER = re.compile(r"(.* )?(under|over|above|below|than|to|least|most|year|grade|age|aged)", re.IGNORECASE)
_USE_COMMAS = "Put a comma between the cells, and ? for a blank."


def read_table(text: str) -> CrossTable:
    r"""The first line names the columns, and each other line begins with its own name.

    >>> read_table("Walk Bus\nYear 7 12 8\nYear 8 ? 14\nTotal 18 22").cells
    [['12', '8', ''], ['', '14', ''], ['18', '22', '']]
    """
    if len(lines := pasted_lines(text)) < 2:
        raise StationError("A two-way table needs a line of headings, and then a line for each row.")
    head, *body = cells_of(lines) or _parted_by_spaces(lines)
    width = max(map(len, body))
    if short := [row for row in body if len(row) < width]:
        raise StationError(f"{quote(short[0][0])} has fewer figures than another row. Write ? for each blank.")
    if len(head) == width + 1 and is_total(head[-1]):  # Its totals are all left blank.
        head.pop()
    elif len(head) == width and head[0] and is_total(head[-1]) and width == 3:
        head = ["", *head[:-1]]
    if len(head) not in (width, width - 1):
        raise StationError(
            f"There are {how_many(len(list(filter(None, head))), 'heading')}, but {how_many(width - 1, 'figure')} "
            "in a row. Give each column one heading."
        )
    corner, *columns = head if len(head) == width else ["", *head]
    across, down = _places(columns, "column"), _places([row[0] for row in body], "row")
    figures = {
        (r, c): _figure(cell, row[0], columns[c]) for r, row in enumerate(body) for c, cell in enumerate(row[1:])
    }
    return CrossTable(
        rows=[body[place][0] for place in down[:-1]],
        columns=[columns[place] for place in across[:-1]],
        cells=[[figures.get((r, c), "") for c in across] for r in down],
        headings=[corner if len(corner) <= LONGEST_NAME else "", ""],
    )


def _places(names: list[str], side: str) -> list[int]:
    """Where each row or column is, and last where their total is: -1 if there is none."""
    totals = [place for place, name in enumerate(names) if is_total(name)]
    places = [place for place in range(len(names)) if place not in totals]
    if not all(names):
        raise StationError(f"A {side} has no name. Give each {side} one, and call the totals Total.")
    if len(totals) > 1:
        raise StationError(f"There are {len(totals)} {side}s of totals. Keep just one.")
    fewest = 1 if side == "row" else 2  # One column is more likely to be a table that has lost its headings.
    if not fewest <= len(places) <= MOST_LINES:
        raise StationError(f"I see {how_many(len(places), side)}. There must be {fewest} to {MOST_LINES}.")
    return places + (totals or [-1])


def _figure(cell: str, row: str, column: str) -> str:
    if _BLANK.fullmatch(cell):
        return ""
    Fact(f"{row}, {column}", frozenset(), cell[: LONGEST + 1]).value  # noqa: B018  It refuses what is no figure.
    return cell


def _parted_by_spaces(lines: list[str]) -> list[list[str]]:
    """A name may have spaces and numbers of its own, and a blank leaves no trace. So every row must be full."""
    lines = [re.sub(r"(?<=\d) %", "%", line) for line in lines]
    while len(lines) > 3 and not _split(lines[1])[1]:  # A title stands above the headings.
        del lines[0]
    rows = [_split(line) for line in lines[1:]]
    names = [name for name, _ in rows]
    for place, (name, figures) in enumerate(rows):
        if figures and (not name or names.count(name) > 1 or _WANTS_A_NUMBER.fullmatch(name)):
            rows[place] = (f"{name} {figures[0]}".strip(), figures[1:])
    (first, figures), *others = rows
    for name, own in others:
        if len(own) != len(figures):
            raise StationError(
                f"{quote(first)} has {how_many(len(figures), 'figure')} and {quote(name)} has {len(own)}, so I cannot "
                f"tell which column each is in. {_USE_COMMAS}"
            )
    return [_headings(lines[0], len(figures)), *([name, *own] for name, own in rows)]


def _split(line: str) -> tuple[str, list[str]]:
    """A line's words, and the figures that it ends with."""
    words, figures = one_line(line).split(), list[str]()
    while words and _FIGURE.fullmatch(words[-1]):
        figures.insert(0, words.pop())
    return " ".join(words), figures


def _headings(line: str, columns: int) -> list[str]:
    """Wide gaps part them, or else each is one word, or else each begins with a capital."""
    words = line.split()
    by_gaps = [one_line(each) for each in re.split(r" {2,}", line.strip())]
    by_capitals = [each.strip() for each in re.split(r" (?=[A-Z])", " ".join(words))]
    for headings, corners in ((by_gaps, (0, 1)), (words, (0,)), (by_capitals, (0, 1))):
        if len(headings) - columns in corners:
            return headings
    raise StationError(f"I cannot part {quote(line.strip())} into {how_many(columns, 'heading')}. {_USE_COMMAS}")
