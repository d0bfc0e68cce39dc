"""Tables with the colours across the top, and a row for each bag."""

from collections import Counter
from collections.abc import Sequence
from itertools import pairwise

from station.course.counts_grid import CountsError, Row
from station.course.counts_table import Batch, TableReader, sentence, some
from station.course.counts_words import colour_in, is_numeric, near_colour, role, words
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
        return best

    def read_across(self, top: int) -> None:
        self._head, body = self.rows[top], self.rows[top + 1 :]
        colours: dict[int, str] = {}
        for column, cell in enumerate(self._head.cells):
            if colour_in(cell) and role(cell) not in ("derived", "other"):
                if twin := [other for other, colour in colours.items() if colour == colour_in(cell)]:
                    raise CountsError(
                        f"{sentence(self._column(twin[0]))} and {self._column(column)} are both {colour_in(cell)}. "
                        "Keep one column for each colour."
                    )
                colours[column] = self._colour(cell)
        if not colours:
            raise CountsError(f"Row {self._head.number} heads shares or guesses, not counts. Give what was counted.")
        self._skip_titles(self.rows[:top], list(colours))
        sums = self._other_columns(body, colours)
        batches: list[Batch] = []
        totals, wrong, labels = [], [], {" ".join(words(self._label(row, colours))) for row in body}
        apart = False  # Has a gap or a total come since the last batch?
        for before, row in pairwise([self._head, *body]):
            apart = bool(batches) and (apart or row.number > before.number + 1)
            label, filled = self._label(row, colours), [row.at(place) for place in colours if row.at(place)]
            place, kind = f"row {row.number}" + f" ({quote(label, 24)})" * bool(label), _row_role(label, labels)
            if all(colour_in(row.at(column)) == colour for column, colour in colours.items()):
                self.left_out.append(f"{sentence(place)}: the headings again.")
            elif kind == "derived" or (filled and all(cell.endswith("%") for cell in filled)):
                self.left_out.append(f"{sentence(place)}: not a count of candies.")
            elif kind == "total":
                totals.append(row)
                apart = True
            elif self._is_remark(row, filled, apart):
                self.left_out.append(f"Row {row.number} ({quote(next(filter(None, row.cells)), 24)}): no counts.")
            elif apart and 2 * len(filled) < len(colours):
                raise CountsError(f"{sentence(place)} stands apart and is mostly empty. Fill it in, or delete it.")
            else:
                self._check_width(row, max(colours))
                batches.append(Batch(place, Counter({c: self._count(row, at) for at, c in colours.items()})))
                apart = False
                if any(self._number(row.at(column)) not in (None, batches[-1].counts.total()) for column in sums[:1]):
                    wrong.append(place)
        if not batches and len(totals) == 1:
            row = totals.pop()
            batches = [Batch(f"row {row.number}", Counter({c: self._count(row, at) for at, c in colours.items()}))]
        self._add_up(batches, "row", "across")
        self._check_totals([(f"row {r.number}", {c: r.at(at) for at, c in colours.items()}) for r in totals])
        if wrong:
            self.warnings.append(f"The totals disagree with the colours in {some(wrong)}. The colours were used.")

    def _other_columns(self, body: Sequence[Row], colours: dict[int, str]) -> list[int]:
        """Account for every column that is not a colour, and return those that hold totals."""
        sums = []
        for place in sorted({place for row in body for place, cell in enumerate(row.cells) if cell} - set(colours)):
            heading, cells = self._head.at(place), [row.at(place) for row in body if row.at(place)]
            numbers = 2 * sum(self._number(cell) is not None for cell in cells) > len(cells)
            unknown = numbers and role(heading) in ("", "count") and not self._is_running(cells)
            if unknown and (near_colour(heading) or min(colours) < place < max(colours)):
                raise self._no_colour(sentence(self._column(place)), heading)
            if unknown:
                self.warnings.append(f"{sentence(self._column(place))} holds numbers but names no colour: not counted.")
            sums += [place] * (role(heading) == "total")
            self.left_out.append(f"{sentence(self._column(place))}: {'totals' if place in sums else 'not a colour'}.")
        return sums

    def _label(self, row: Row, colours: dict[int, str]) -> str:
        """What a row is called: its first cell outside the colours, unless a later one says "Total"."""
        cells = [cell for place, cell in enumerate(row.cells) if cell and place not in colours]
        before = [cell for cell in row.cells[: min(colours)] if cell] or cells
        telling = [cell for cell in before if len(words(cell)) <= 4 and role(cell) in ("total", "derived")]
        telling += [cell for cell in cells if len(words(cell)) == 1 and role(cell) == "total"]
        names = [cell for p, cell in enumerate(row.cells) if p not in colours and role(self._head.at(p)) != "total"]
        return next(filter(None, [*telling, *names]), "")

    @staticmethod
    def _is_remark(row: Row, filled: list[str], apart: bool) -> bool:
        cells = [cell for cell in row.cells if cell]
        if any(map(is_numeric, filled)) or row.at(0).startswith("#"):
            return row.at(0).startswith("#") and not any(map(is_numeric, filled))
        return not filled or (len(cells) == 1 and bool(row.at(0))) or (apart and len(cells) <= 2)


def _row_role(label: str, labels: set[str]) -> str:
    name = " ".join(words(label))
    if name in ("min", "max"):  # Either alone may be somebody's name.
        return "derived" * ({"min", "max"} <= labels)
    return role(label) if len(words(label)) <= 4 else ""
