"""What a working is made of: steps, tables and at most one picture. It is all text, ready to show."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from station.ask.repeats import Judged

Look = Literal["shaded", "plain", "ruled out", "total", "heading", "impossible"]


def look_of(judged: Judged, marked: bool = True) -> Look:
    """If it is a number that is asked about, and not an event, nothing is `marked`."""
    return "ruled out" if not judged.counts else "shaded" if judged.happens and marked else "plain"


class WorkedStep(NamedTuple):
    """Some words, and the sum that they lead to. If it is `drawn`, the picture or the table already shows it."""

    says: str
    sum: str = ""
    drawn: bool = False

    @property
    def opening(self) -> str:
        says = self.says[0].upper() + self.says[1:]
        return f"{says}." if not self.sum else says if says.endswith(" is") else f"{says}:"

    def __str__(self) -> str:
        return f"{self.opening} {self.sum}." if self.sum else self.opening


class WorkedCell(NamedTuple):
    text: str
    look: Look = "plain"


class WorkedTable(NamedTuple):
    """The first row and the first column are headings."""

    caption: str
    rows: list[list[WorkedCell]]


class WorkedGrid(NamedTuple):
    """A row of squares for each item `down`. A single draw has none of those, and just one row."""

    caption: str
    down: list[str]
    across: list[str]
    rows: list[list[WorkedCell]]


class WorkedPath(NamedTuple):
    """A way through a tree. Each branch has a name and a figure, and the `product` gives the `result` at the end."""

    names: tuple[str, ...]
    figures: tuple[str, ...]
    product: str
    result: str
    look: Look
    value: str = ""  # The number that the question is about, if that is what is asked.

    @property
    def ending(self) -> str:
        return f"{self.result} → {self.value}" if self.value else self.result


class WorkedTree(NamedTuple):
    caption: str
    levels: list[str]
    paths: list[WorkedPath]


class WorkedVenn(NamedTuple):
    """A region is known by whether it lies in each of the `circles`."""

    caption: str
    circles: Sequence[str]
    regions: dict[tuple[bool, ...], WorkedCell]


Picture = WorkedGrid | WorkedTree | WorkedVenn
Line = WorkedStep | WorkedTable | Picture


class Working(NamedTuple):
    """Its last step reaches the answer, unless that is a whole distribution."""

    name: str
    lines: list[Line]
