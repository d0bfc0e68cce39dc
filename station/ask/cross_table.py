"""A two-way table to pick from, with any figure left blank that the others give."""

from fractions import Fraction
from functools import cached_property
from typing import Annotated, Self

from pydantic import Field, model_validator

from station.ask.facts import Fact, fill_in
from station.ask.parts import LONGEST_NAME, QuestionPart, Typed, check_names
from station.ask.traits import Trait, adjective
from station.errors import StationError

MOST_LINES = 8
Heading = Annotated[str, Field(max_length=LONGEST_NAME)]


class CrossTable(QuestionPart):
    """`cells` has a list for each row and then one of totals. Each list ends with its total. A blank is "".

    The two `headings` say what the rows and the columns are about. They tell apart a "Yes" that is in both.
    """

    rows: list[str] = Field(min_length=1, max_length=MOST_LINES)
    columns: list[str] = Field(min_length=1, max_length=MOST_LINES)
    cells: list[list[Typed]]
    headings: list[Heading] = Field(default=["", ""], min_length=2, max_length=2)

    @model_validator(mode="after")
    def _check(self) -> Self:
        check_names(self.rows)
        check_names(self.columns)
        check_names(filter(None, self.headings))
        high, wide = len(self.rows) + 1, len(self.columns) + 1
        if len(self.cells) != high or any(len(line) != wide for line in self.cells):
            raise StationError(f'This table needs {high} lines of {wide} cells, with its totals. Write "" for a blank.')
        if len(self.sorts) < len(self.rows) * len(self.columns) or len(self.traits) < high + wide - 2:
            raise StationError("Two parts of this table would have the same name. Rename a row or a column.")
        return self

    @cached_property
    def labels(self) -> tuple[list[str], list[str]]:
        """The names of the rows and of the columns, as a question says them."""
        unclear = {each.casefold() for each in self.rows} & {each.casefold() for each in self.columns}
        down, across = self.headings[0] or "row", self.headings[1] or "column"
        if not unclear:
            return self.rows, self.columns
        return [f"{down}: {row}" for row in self.rows], [f"{across}: {column}" for column in self.columns]

    @cached_property
    def sorts(self) -> dict[str, dict[str, str]]:
        """Each cell, under its name, with its row and its column."""
        rows, columns = self.labels
        return {f"{row}, {column}": {"row": row, "column": column} for row in rows for column in columns}

    @cached_property
    def traits(self) -> dict[str, Trait]:
        return {
            label: adjective(label, [cell for cell, sorts in self.sorts.items() if sorts[side] == label])
            for side, labels in zip(("row", "column"), self.labels, strict=True)
            for label in labels
        }

    @cached_property
    def facts(self) -> list[Fact]:
        """What is typed: the cells, then the totals of the rows and columns, and last the total of all."""
        facts = []
        for row, line in zip([*self.labels[0], ""], self.cells, strict=True):
            for column, typed in zip([*self.labels[1], ""], line, strict=True):
                if typed.strip() not in ("", "?"):
                    labels = [label for label in (row, column) if label]
                    cells = frozenset(self.sorts).intersection(*(self.traits[label].items for label in labels))
                    name = ", ".join(labels if row and column else [*labels, "total"])
                    facts.append((-len(labels), Fact(name, cells, typed)))
        return [fact for _, fact in sorted(facts, key=lambda each: each[0])]

    @cached_property
    def filled(self) -> dict[str, Fraction]:
        return fill_in(list(self.sorts), self.facts)
