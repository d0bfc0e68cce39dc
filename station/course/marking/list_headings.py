"""The words that schools' programs put around the names in a class list: headings, titles and totals."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from station.course.counts.grid import Row, letter
from station.course.marking.names import spelling
from station.errors import StationError
from station.words import listing

# Each is matched against a heading with no spaces, signs or accents. Of two that fit, the earlier pattern wins.
_WHOSE = "(student|pupil|learner|child|member|participant|attendee)s?"
_FIRST = "(first|given|fore|christian)names?|first|fname|prenoms?|vorname|voornaam|primernombre|fornamn"
_LAST = "(last|family|sur)names?|last|lname|nomdefamille|(nach|familien)name|achternaam|apellidos?|cognome|efternamn"
_LAST_THEN_FIRST = f"({_WHOSE})?(name)?({_LAST}|nom)(and|y)?({_FIRST}|nombres?)(m|mi|middle|middlename)?"
_NAME = "names?|noms?|nombres?|nome|naam"
_KINDS = {
    "first": [f"({_WHOSE})?preferred({_FIRST})", f"({_WHOSE})?({_FIRST})", f"({_WHOSE})?legal({_FIRST})"],
    "last": [f"({_WHOSE})?preferred({_LAST})", f"({_WHOSE})?({_LAST})", f"({_WHOSE})?legal({_LAST})"],
    "whole": [
        f"{_WHOSE}(full)?({_NAME})|nameof(the)?{_WHOSE}",
        f"(full|display|your)name|nombrecompleto|nomcomplet|({_FIRST})(and)?({_LAST})",
        _LAST_THEN_FIRST,
        _NAME,
        f"(sortable|legal)name|{_WHOSE}|eleves?|alumn[oa]s?|estudiantes?|schuler(in)?",
    ],
    "role": ["(course|user|member)?role|enrol+menttype"],
    "id": [
        f"({_WHOSE})?e?mail(address)?",
        f"({_WHOSE}|sis|sisuser|user|login|admission)?(id|idnumber)|({_WHOSE}|admission|ad)(no|num|number)|upn|username",
    ],
}
_STAFF = re.compile(r"(co.?)?(teacher|organi[sz]er)|ta|teaching assistant|instructor|observer|designer|owner|staff")
_NOT_A_NAME = re.compile(
    r"(#|```).*|date|points( possible)?|max(imum)? (points|marks?|score)|out of|student, test|test student|teachers?|"
    r"((class|grand|overall) )?(totals?|average|mean|median|count|sum)( (of )?(students|pupils))?\W*\d*|"
    r".*\b(roster|(class|student|pupil|name) ?lists?|register|classmates|gradebook)\b.*|"
    r"(class|period|year|grade|form|section|room|set|block|group|term|page) ?\d.*|(mr|mrs|ms|miss|mx|dr)\b\.? .*|"
    r"(\d+ )?(students|pupils)|(fe)?males?\W+\d.*|.*:( .*)?|.*\b\d{1,4}[-/.]\d\d?[-/.]\d{2,4}\b.*|"
    r".*\b(maths?|mathematics|algebra|geometry|statistics|school|academy|report|export(ed)?|generated|printed)\b.*"
)


class NameColumns(NamedTuple):
    """The columns of each kind, the best first. The names are in `first` and `last`, or else in `whole`."""

    heading: Row
    first: list[int]
    last: list[int]
    whole: list[int]
    role: list[int]
    id: list[int]

    @property
    def is_last_first(self) -> bool:
        """As under "Surname Forename"."""
        return bool(self.whole and re.fullmatch(_LAST_THEN_FIRST, _key(self.heading.cells[self.whole[0]])))


def name_columns(row: Row) -> NameColumns | None:
    """What this row says of the columns, if it is a heading over names."""
    if len(row.filled) == 2 and (row.filled[0].endswith(":") or row.filled[1].isdecimal()):  # As in "Students: 28".
        return None
    keys = [_key(cell) for cell in row.cells]
    first, last, whole, role, ids = (_matching(keys, patterns) for patterns in _KINDS.values())
    if bool(first) != bool(last) and (plain := _matching(keys, [_NAME])):  # As in "Name" and "Surname".
        if not first:
            first = plain
        elif keys[plain[0]] != "name" or keys[first[0]] == "vorname":
            last = plain
    if whole and not (first and last):
        first = last = []
    if not (named := first or last or whole):
        return None
    if len(twins := [letter(at) for at, key in enumerate(keys) if key == keys[named[0]]]) > 1:
        raise StationError(f"Columns {listing(twins)} have the same heading. Keep one column of students' names.")
    return NameColumns(row, first, last, [] if first or last else whole, role, ids)


def has_other_headings(row: Row) -> bool:
    """Such as "Email" or "ID"."""
    return bool(_matching([_key(cell) for cell in row.cells], [*_KINDS["id"], *_KINDS["role"]]))


def is_staff(role: str) -> bool:
    return bool(_STAFF.fullmatch(role.lower()))


def is_label(text: str) -> bool:
    """Is this a title, a total or the like, where a name might be?"""
    return bool(_NOT_A_NAME.fullmatch(text[:200].lower()))


def _key(cell: str) -> str:
    return spelling(re.sub(r"\(\d+\)$|,", " ", cell[:60])).replace(" ", "")


def _matching(keys: Sequence[str], patterns: Sequence[str]) -> list[int]:
    return [at for pattern in patterns for at, key in enumerate(keys) if re.fullmatch(pattern, key)]
