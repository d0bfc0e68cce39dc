"""Tables with the colours down one column: beside their counts, or on a row for each candy."""

from collections import Counter
from collections.abc import Sequence
from itertools import pairwise

from station.course.counts.grid import CountsError, Row, letter
from station.course.counts.likeness import LARGE_SUM
from station.course.counts.lines import Line
from station.course.counts.table import NoCountsError, TableReader, UnclearError, sentence
from station.course.counts.typed import typed_line
from station.course.counts.words import (
    A_BAG,
    COLOUR_HEADINGS,
    COUNTS,
    colour_in,
    heads_colours,
    is_colour,
    is_not_counts,
    is_numeric,
    near_colour,
    role,
    words,
)
from station.errors import quote
from station.words import listing

NO_COUNTS = 'No counts were found. Put each colour beside its count, as in "red 12".'


class DownReader(TableReader):
    def _colour_column(self) -> int:
        found = Counter(place for row in self.rows for place in row.colours)
        if not found:
            raise NoCountsError(
                'No colours were found. Name them across the top row or down one column, or type "red 12, blue 9".'
            )
        rivals = [place for place, cells in found.items() if 2 * cells > max(found.values())]
        for names in COLOUR_HEADINGS if len(rivals) > 1 else ():
            headed = [p for p in rivals if any(names & set(words(row.at(p))) for row in self.rows[:20])]
            if len(headed) == 1:
                return headed[0]
        if len(rivals) > 1 and len(self.rows) > 1 and min(found[place] for place in rivals) > 1:
            raise CountsError(f'Columns {listing(map(letter, rivals))} all hold colours. Head just one "Colour".')
        if len(rivals) > 1:
            self._refuse_mistyped()
            raise NoCountsError("There are colours here, but no numbers under them. Fill in a count for each colour.")
        return rivals[0]

    def _refuse_mistyped(self) -> None:
        """Among typed counts, name the first that is more or less than a colour and its count."""
        cells = [cell for row in self.rows for cell in row.cells if colour_in(cell)]
        if any(word.isdecimal() for cell in cells for word in words(cell)):
            for cell in cells:
                if len(typed_line(cell)[1]) != 1:
                    raise CountsError(f'I cannot read {quote(cell)}. Give each colour one count, as in "red 12".')

    def read_down(self) -> None:
        column = self._colour_column()
        body, totals, strangers = self._sort_rows(self.rows[self._find_top(column) :], column)
        if not body:
            raise NoCountsError(NO_COUNTS)
        colours = [self._colour(row.at(column)) for row in body]
        lines, labels = self._columns(column, body, colours)
        try:
            bags = self._bags_among(lines)
        except UnclearError:
            self._account_for(strangers, column, lines, totals)  # A plain mistake comes before a question.
            raise
        totals += self._account_for(strangers, column, bags, totals)
        if not bags:
            self.read_candies([row.at(column) for row in body])
            if len(set(self.counts.values())) == 1 and body[0].has_numbers:
                self.warnings.append('Every colour has as many rows. If a column holds counts, head it "Count".')
            elif uneven := [p for p in labels if p > column and self._goes_up_and_down([row.at(p) for row in body])]:
                self.warnings.append(f'If {self._column(uneven[0])} holds counts, head it "Count".')
            return
        for row in body:
            self._check_width(row, max(map(_column_of, bags)))
        if len(set(colours)) < len(body):
            lines = self._drop_groups(bags, column, labels)
            self.read.append("Rows of the same colour were added together.")
        self._add_up(bags, "column", "down")
        self._check_totals(lines)
        self._check_sizes({bag: [row.at(_column_of(bag)) for row in totals] for bag in bags})

    def _goes_up_and_down(self, cells: list[str]) -> bool:
        numbers = [number for cell in cells if (number := self._number(cell)) is not None]
        return len(numbers) == len(cells) and numbers != sorted(numbers) and not self._is_running(cells)

    def _numbers_rows(self, cells: list[str]) -> bool:
        """Could these be the numbers of the bags that the rows came from?"""
        numbers = [self._number(cell) or 0 for cell in cells]
        return all(0 <= b - a <= 1 for a, b in pairwise(numbers))

    def _find_top(self, column: int) -> int:
        """Where the colours start. Above that are the headings, if any, and titles."""
        starts = (i for i, row in enumerate(self.rows) if colour_in(row.at(column)))
        top = next((i for i in starts if is_colour(self.rows[i].at(column)) or self.rows[i].has_numbers), None)
        if top is None:
            raise NoCountsError(NO_COUNTS)
        heads = [i for i in range(top) if heads_colours(self.rows[i].at(column))]
        heads = [i for i in heads if len(words(self.rows[i].at(column))) <= 2 or i == top - 1]
        if not heads:
            while top and self.rows[top - 1].has_numbers and self.rows[top - 1].at(column):
                top -= 1  # A row that is no colour must not pass for a title.
            if top and any(cell for place, cell in enumerate(self.rows[top - 1].cells) if place != column):
                heads = [top - 1]
        if not heads:
            self._skip_titles(self.rows[:top], [])
            return top
        self._head = self.rows[heads[-1]]
        self._skip_titles(self.rows[: heads[-1]], [])
        return heads[-1] + 1

    def _sort_rows(self, rows: Sequence[Row], column: int) -> tuple[list[Row], list[Row], list[Row]]:
        """The rows of colours, those of totals, and those whose numbers must show what they are."""
        body, totals, strangers, wide = [], [], [], any(len(row.filled) > 1 for row in rows)
        plain = {colour_in(row.at(column)) for row in rows if not is_not_counts(row.at(column))}
        for row in rows:
            cell, filled = row.at(column), row.filled
            place = f"Row {row.number} ({quote(cell or filled[0], 24)})"
            if is_colour(cell) or (colour_in(cell) and row.has_numbers and not is_not_counts(cell)):
                self._check_width(row, column)
                body.append(row)
            elif "total" in (role(cell), role(filled[0])):
                totals.append(row)
                self.left_out.append(f"{place}: totals.")
            elif row.cells == self._head.cells or is_not_counts(cell) or not cell:
                self.left_out.append(f"{place}: not a colour.")
                if not cell and row.has_numbers:
                    self.warnings.append(f"Row {row.number} holds numbers but names no colour: not counted.")
                elif (colour := colour_in(cell)) and colour not in plain:
                    self.warnings.append(f"{place} was not counted, and no other is for {colour}.")
            elif not row.has_numbers and not near_colour(cell) and (len(words(cell)) > 2 or (wide and not filled[1:])):
                self.left_out.append(f"{place}: no counts.")
            elif body and row.has_numbers and not near_colour(cell):
                strangers.append(row)
            else:
                raise self._no_colour(f"Row {row.number}", cell)
        return body, totals, strangers

    def _account_for(self, strangers: list[Row], column: int, bags: list[Line], totals: list[Row]) -> list[Row]:
        """Rows that name no colour must be sums, or results under the table such as χ². Returns the sums."""
        sums: list[Row] = []
        for row in strangers:
            place, cells = f"Row {row.number} ({quote(row.at(column), 24)})", [row.at(_column_of(bag)) for bag in bags]
            under = bool(bags) and row.number > bags[0].cells[-1][1].number
            added = [sum(bag.numbers.values) for bag in bags if bag.numbers and len(bag.cells) > 2]
            if under and added and self._number(cells[0]) == added[0] >= LARGE_SUM:
                sums.append(row)
                self.left_out.append(f"{place}: totals.")
                self.warnings.append(f"{place} is the sum of the colours, so it was not counted.")
            elif under and (not any(cells) or any(total.number < row.number for total in [*totals, *sums])):
                self.left_out.append(f"{place}: under the table.")
            else:
                raise self._no_colour(f"Row {row.number}", row.at(column))
        return sums

    def _kind(self, place: int, body: Sequence[Row], repeats: bool) -> str:
        """What a column holds: a `role`, of which "label" is all that cannot be counts."""
        heading, cells = self._head.at(place), [row.at(place) for row in body if row.at(place)]
        kind = role(heading)
        if cells and all(cell.endswith("%") for cell in cells):
            return "label"
        if not any(map(is_numeric, cells)):
            must_count = kind in ("count", "loose", "total") and not {"tally", "nombre"} & set(words(heading))
            return "count" if must_count and (kind != "total" or cells) else "label"
        if self._is_running(cells) and ((kind in ("", "loose") and repeats) or kind == "label" or not heading):
            return "label"
        if kind == "loose" and repeats:
            numbers = [self._number(cell) or 0 for cell in cells]
            if len(numbers) > 5 and all(a < b for a, b in pairwise(numbers)):
                return "label"
            if self._head.number:
                self.warnings.append(f"{sentence(self._column(place))} was taken as counts, not as numbering.")
        if kind == "label":  # "Our bag" may head counts, unless it is there to tell rows of one colour apart.
            if not repeats and set(words(heading)) <= A_BAG and not self._numbers_rows(cells):
                return ""
            return "label" if repeats or len(set(cells)) == 1 else "unclear"
        return "count" if kind == "loose" else kind

    def _columns(self, colour_column: int, body: Sequence[Row], colours: list[str]) -> tuple[list[Line], list[int]]:
        """The columns that may hold counts, and those that label the rows. With no counts, each row is one candy."""
        repeats = len(set(colours)) < len(body)
        filled = {place for row in [self._head, *body] for place, cell in enumerate(row.cells) if cell}
        kinds = {place: self._kind(place, body, repeats) for place in sorted(filled - {colour_column})}
        named = [place for place in kinds if kinds[place] == "count"]
        settled = any(repeats or set(words(self._head.at(place))) <= COUNTS for place in named)
        unknown = [place for place in kinds if kinds[place] == ""]
        lines = []
        for place, kind in kinds.items():
            heading, cells = self._head.at(place), [(c, row, place) for c, row in zip(colours, body, strict=True)]
            if kind == "label":
                if self._is_table:
                    self.left_out.append(f"{sentence(self._column(place))}: not counts.")
                continue
            lines.append(line := Line(letter(place), self._column(place), cells, [heading]))
            if kind in ("count", "total"):
                continue
            if settled or (repeats and kind == "other"):
                line.aside = "not counts" if kind else 'not headed "Count"'
            elif repeats:
                line.doubt = "a colour is on more than one row, so each row may be one candy"
            elif kind == "unclear" or (self._is_running([row.at(place) for row in body]) and len(kinds) > 1):
                line.doubt = "it may only number the rows"
            elif not heading and len(unknown) > 1:
                line.doubt = "it has no heading"
        return lines, [place for place in kinds if kinds[place] == "label"]

    def _drop_groups(self, bags: list[Line], column: int, labels: list[int]) -> list[Line]:
        """Rows with the same labels are a group. Take those that are no bag out of the columns, and return them all."""
        rows = [row for _, row, _ in bags[0].cells]
        naming = [place for place in labels if role(self._head.at(place)) in ("", "label")]
        naming = [place for place in naming if len({row.at(place) for row in rows}) < len(rows)]
        naming = [place for place in naming if place < column] or [
            place for place in naming if role(self._head.at(place)) or all(row.at(place) for row in rows)
        ]
        counter = bool(self._head.number) and any(role(self._head.at(place)) == "label" for place in naming)
        groups: dict[tuple[str, ...], Line] = {}
        names: tuple[str, ...] = ()
        for index, row in enumerate(rows):
            names = tuple(filter(None, map(row.at, naming))) or names  # A label may be on a group's first row only.
            key = (*names, "Total") if role(row.at(column)) == "total" else names
            if key not in groups:
                place = f"the group from row {row.number}" + (f" ({quote(' '.join(key), 24)})" if key else "")
                groups[key] = Line(str(row.number), place, [], key, counter=counter)
            groups[key].cells += [bag.cells[index] for bag in bags]
        if len(groups) == 1:
            return []
        kept = {id(row) for group in self._bags_among(list(groups.values())) for _, row, _ in group.cells}
        for bag in bags:
            bag.cells = [cell for cell in bag.cells if id(cell[1]) in kept]
        if not kept:
            raise CountsError("Every group was left out, so there are no candies. Count at least one.")
        return list(groups.values())


def _column_of(line: Line) -> int:
    return line.cells[0][2]
