"""Tables with the colours across the top, and a row for each bag."""

from collections import Counter
from collections.abc import Sequence
from itertools import pairwise

from station.course.counts.grid import CountsError, Row
from station.course.counts.lines import Line
from station.course.counts.table import NoCountsError, TableReader, sentence, some
from station.course.counts.words import (
    COLOUR_HEADINGS,
    colour_in,
    decimal_in,
    hint,
    is_colour,
    is_numeric,
    near_colour,
    role,
    words,
)
from station.errors import quote


class AcrossReader(TableReader):
    def colour_row(self) -> int | None:
        """The row that names the most colours and has numbers under them."""
        best, most = None, 1
        for index, row in enumerate(self.rows[:200]):
            columns = {place: colour for place, cell in enumerate(row.cells) if (colour := colour_in(cell))}
            below = self.rows[index + 1 : index + 20]
            if len(set(columns.values())) > most and any(is_numeric(r.at(c)) for r in below for c in columns):
                best, most = index, len(set(columns.values()))
        return None if best is None or self._heads_teams(best) else best

    def refuse_one_colour(self) -> None:
        """A table may have its numbers under the only colour that it names."""
        heads = [row for row in self.rows if any(map(colour_in, row.cells))]
        if len(heads) != 1 or any(map(is_numeric, heads[0].cells)):
            return
        columns = {place: colour for place, cell in enumerate(heads[0].cells) if (colour := colour_in(cell))}
        below = (row.at(place) for row in self.rows if row.number > heads[0].number for place in columns)
        if len(set(columns.values())) == 1 and any(map(is_numeric, below)):
            raise _one_colour(*set(columns.values()))

    def _heads_teams(self, top: int) -> bool:
        """Are these headings such as "Team Red" or "Rose", over a table whose colours go down?"""
        head, below = self.rows[top], self.rows[top + 1 : top + 20]
        for place in range(next(place for place, cell in enumerate(head.cells) if colour_in(cell))):
            down = len({colour_in(row.at(place)) for row in below if is_colour(row.at(place))})
            headed = any(names & set(words(head.at(place))) for names in COLOUR_HEADINGS)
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
                self.left_out.append(f"Row {row.number} ({quote(next(filter(None, row.cells)), 24)}): no counts.")
            else:
                if apart and 2 * len(filled) < len(colours):
                    line.doubt = "it stands apart and is mostly empty"
                elif lines and len(filled) == 1 < len(colours) - 1 and row.number > body[-1].number - 3:
                    line.doubt = "it has only one number" if row.at(min(colours)) and any(line.names) else ""
                lines.append(line)
                apart = "total" in map(role, line.names)
        bags = self._bags_among(lines)
        rows = [line.cells[0][1] for line in bags]
        for row in rows:
            self._check_width(row, max(colours))
        batches = self._add_up(bags, "row", "across")
        self._check_totals(lines)
        stated = [self._number(row.at(sums[0])) if sums else None for row in rows]
        if wrong := [bag.place for bag, n in zip(batches, stated, strict=True) if n not in (None, bag.counts.total())]:
            self.warnings.append(f"The totals disagree with the colours in {some(wrong)}. The colours were used.")

    def _is_gap(self, before: Row, row: Row) -> bool:
        return any(str(number) not in self.grid.gone for number in range(before.number + 1, row.number))

    def _colour_columns(self, body: Sequence[Row]) -> dict[int, str]:
        """One column for each colour. Another that is named after it may hold its share."""
        heads = {
            place: cell
            for place, cell in enumerate(self._head.cells)
            if colour_in(cell) and role(cell) not in ("derived", "other")
        }
        columns = Counter(map(colour_in, heads.values()))
        firsts = {colour_in(cell): place for place, cell in reversed(heads.items())}
        colours: dict[int, str] = {}
        for place, cell in heads.items():
            if columns[colour_in(cell)] > 1 and self._holds_shares(body, place, firsts):
                continue
            if twin := [other for other, colour in colours.items() if colour == colour_in(cell)]:
                raise CountsError(
                    f"{sentence(self._column(twin[0]))} and {self._column(place)} are both {colour_in(cell)}. "
                    "Keep one column for each colour."
                )
            colours[place] = self._colour(cell)
        if not colours:
            raise CountsError(f"Row {self._head.number} heads shares or guesses, not counts. Give what was counted.")
        if len(colours) == 1:
            raise _one_colour(*colours.values())
        return colours

    def _holds_shares(self, body: Sequence[Row], place: int, firsts: dict[str | None, int]) -> bool:
        """Are these all parts of 1, or all percentages: marked so, or worked out from the colour's first column?"""
        found = [(row, *number) for row in body if (number := decimal_in(row.at(place)))]
        if any(0 < value < 1 or row.at(place).endswith("%") for row, value, _ in found):
            return all(0 <= value <= 1 or row.at(place).endswith("%") for row, value, _ in found)
        first = firsts[colour_in(self._head.at(place))]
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
            if colour_in(heading) in colours.values():
                self.left_out.append(f"{sentence(self._column(place))}: not counts.")
                continue
            if unknown and (near_colour(heading) or min(colours) < place < max(colours)):
                raise self._no_colour(sentence(self._column(place)), heading)
            if unknown:
                self.warnings.append(f"{sentence(self._column(place))} holds numbers but names no colour: not counted.")
            elif numbers and (colour := colour_in(heading)) and colour not in colours.values():
                self.warnings.append(f"{sentence(self._column(place))} was not counted, and no other is for {colour}.")
            if role(heading) == "total":
                sums.append(place)
            self.left_out.append(f"{sentence(self._column(place))}: {'totals' if place in sums else 'not a colour'}.")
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
        cells = [cell for cell in row.cells if cell]
        if any(map(is_numeric, filled)) or row.at(0).startswith("#"):
            return row.at(0).startswith("#") and not any(map(is_numeric, filled))
        return not filled or (len(cells) == 1 and bool(row.at(0))) or (apart and len(cells) <= 2)


def _one_colour(colour: str) -> NoCountsError:
    return NoCountsError(
        f"Only {colour} is counted here, and a test needs two colours or more. Add a column for each other colour."
    )
