"""Tables with the colours across the top, and a row for each bag."""

from collections import Counter
from collections.abc import Sequence
from itertools import pairwise

from station.course.counts.grid import CountsError, Row
from station.course.counts.lines import Line
from station.course.counts.table import NoCountsError, TableReader, sentence
from station.course.counts.words import (
    colour_in,
    decimal_in,
    heads_colours,
    hint,
    is_colour,
    is_not_counts,
    is_numeric,
    near_colour,
    role,
)
from station.errors import quote


class AcrossReader(TableReader):
    def colour_row(self) -> int | None:
        """The row that names the most colours and has numbers under them."""
        best, most = None, 1
        for index, row in enumerate(self.rows[:200]):
            columns, below = row.colours, self.rows[index + 1 : index + 20]
            if len(set(columns.values())) > most and any(is_numeric(r.at(c)) for r in below for c in columns):
                best, most = index, len(set(columns.values()))
        return None if best is None or self._heads_teams(best) else best

    def refuse_one_colour(self) -> None:
        """A table may have its numbers under the only colour that it names."""
        heads = [row for row in self.rows if row.colours]
        if len(heads) != 1 or heads[0].has_numbers:
            return
        columns = heads[0].colours
        below = (row.at(place) for row in self.rows if row.number > heads[0].number for place in columns)
        if len(set(columns.values())) == 1 and any(map(is_numeric, below)):
            raise _one_colour(*set(columns.values()))

    def _heads_teams(self, top: int) -> bool:
        """Are these headings such as "Team Red" or "Rose", over a table whose colours go down?"""
        head, below = self.rows[top], self.rows[top + 1 : top + 20]
        for place in range(min(head.colours)):
            down = len({colour_in(row.at(place)) for row in below if is_colour(row.at(place))})
            headed = heads_colours(head.at(place))
            if down > (1 if headed else max(1, sum(map(is_colour, head.cells)))) and role(head.at(place)) != "label":
                return True
        return False

    def read_across(self, top: int) -> None:
        self._head, body = self.rows[top], self.rows[top + 1 :]
        colours = self._colour_columns(body)
        self._skip_titles(self.rows[:top], list(colours))
        sums = self._other_columns(body, colours)
        lines: list[Line] = []
        apart = False  # Has a gap or a total come since the last counts?
        for before, row in pairwise([self._head, *body]):
            apart = bool(lines) and (apart or self._is_gap(before, row))
            line, filled = self._line(row, colours), [row.at(place) for place in colours if row.at(place)]
            if all(colour_in(row.at(column)) == colour for column, colour in colours.items()):
                self.left_out.append(f"{sentence(line.place)}: the headings again.")
            elif filled and all(cell.endswith("%") for cell in filled):
                self.left_out.append(f"{sentence(line.place)}: percentages.")
            elif self._is_remark(row, filled, apart):
                self.left_out.append(f"Row {row.number} ({quote(row.filled[0], 24)}): no counts.")
            else:
                if apart and 2 * len(filled) < len(colours):
                    line.doubt = "it stands apart and is mostly empty"
                elif lines and len(filled) == 1 < len(colours) - 1 and row.number > body[-1].number - 3:
                    line.doubt = "it has only one number" if row.at(min(colours)) and any(line.names) else ""
                lines.append(line)
                apart = "total" in map(role, line.names)
        bags = self._bags_among(lines)
        rows = {bag: bag.cells[0][1] for bag in bags}
        for row in rows.values():
            self._check_width(row, max(colours))
        self._add_up(bags, "row", "across")
        self._check_totals(lines)
        if sums:
            self._check_sizes({bag: [row.at(sums[0])] for bag, row in rows.items()})

    def _is_gap(self, before: Row, row: Row) -> bool:
        return any(str(number) not in self.grid.gone for number in range(before.number + 1, row.number))

    def _colour_columns(self, body: Sequence[Row]) -> dict[int, str]:
        """One column for each colour. Another that is named after it may hold its share."""
        head = self._head
        heads = {place: colour for place, colour in head.colours.items() if not is_not_counts(head.at(place))}
        columns, firsts = Counter(heads.values()), {colour: place for place, colour in reversed(heads.items())}
        colours: dict[int, str] = {}
        for place, colour in heads.items():
            if columns[colour] > 1 and self._holds_shares(body, place, firsts):
                continue
            if twin := [other for other in colours if colours[other] == colour]:
                both = f"{sentence(self._column(twin[0]))} and {self._column(place)}"
                raise CountsError(f"{both} are both {colour}. Keep one column for each colour.")
            colours[place] = self._colour(head.at(place))
        if not colours:
            raise CountsError(f"Row {head.number} heads shares or guesses, not counts. Give what was counted.")
        if len(colours) == 1:
            raise _one_colour(*colours.values())
        return colours

    def _holds_shares(self, body: Sequence[Row], place: int, firsts: dict[str, int]) -> bool:
        """Are these all parts of 1, or all percentages: marked so, or worked out from the colour's first column?"""
        found = [(row, *number) for row in body if (number := decimal_in(row.at(place)))]
        if any(0 < value < 1 or row.at(place).endswith("%") for row, value, _ in found):
            return all(0 <= value <= 1 or row.at(place).endswith("%") for row, value, _ in found)
        first = firsts[self._head.colours[place]]
        for row, value, slack in found:
            counts = {column: self._number(row.at(column)) or 0 for column in firsts.values()}
            if abs(value * sum(counts.values()) - 100 * counts[first]) > slack * sum(counts.values()) + 1e-6:
                return False
        return bool(found) and place != first

    def _other_columns(self, body: Sequence[Row], colours: dict[int, str]) -> list[int]:
        """Account for every column that is not a colour, and return those that hold totals."""
        sums = []
        for place in sorted({place for row in body for place, cell in enumerate(row.cells) if cell} - set(colours)):
            heading, cells = self._head.at(place), [row.at(place) for row in body if row.at(place)]
            numbers = 2 * sum(self._number(cell) is not None for cell in cells) > len(cells)
            unknown = numbers and role(heading) in ("", "count") and not self._is_running(cells)
            name, colour = sentence(self._column(place)), colour_in(heading)
            if colour in colours.values():
                self.left_out.append(f"{name}: not counts.")
                continue
            if unknown and (near_colour(heading) or min(colours) < place < max(colours)):
                raise self._no_colour(name, heading)
            if unknown:
                self.warnings.append(f"{name} holds numbers but names no colour: not counted.")
            elif numbers and colour:
                self.warnings.append(f"{name} was not counted, and no other is for {colour}.")
            if role(heading) == "total":
                sums.append(place)
            self.left_out.append(f"{name}: {'totals' if place in sums else 'not a colour'}.")
        return sums

    def _line(self, row: Row, colours: dict[int, str]) -> Line:
        """A row with its names, which come before the colours, and its remarks, which are its other cells."""
        roles = {p: role(self._head.at(p)) for p, cell in enumerate(row.cells) if cell and p not in colours}
        before = [p for p in roles if p < min(colours) and roles[p] not in ("other", "total")]
        names, remarks = [row.at(p) for p in before], [row.at(p) for p in roles if p not in before]
        label = next(iter([*names, *(row.at(p) for p in roles if roles[p] != "total")]), "")
        place = f"row {row.number}" + (f" ({quote(label, 24)})" if label and hint(label) != ("total", True) else "")
        cells = [(colour, row, column) for column, colour in colours.items()]
        return Line(str(row.number), place, cells, names, remarks, counter=any(roles[p] == "label" for p in before))

    @staticmethod
    def _is_remark(row: Row, filled: list[str], apart: bool) -> bool:
        if any(map(is_numeric, filled)):
            return False
        cells, first = len(row.filled), row.at(0)
        return first.startswith("#") or not filled or (cells == 1 and bool(first)) or (apart and cells <= 2)


def _one_colour(colour: str) -> NoCountsError:
    return NoCountsError(
        f"Only {colour} is counted here, and a test needs two colours or more. Add a column for each other colour."
    )
