"""Tables with the colours down one column: beside their counts, or on a row for each candy."""

from collections import Counter
from collections.abc import Sequence
from itertools import pairwise

from station.course.counts_grid import CountsError, Row
from station.course.counts_table import Batch, NoCountsError, TableReader, letter, sentence, some
from station.course.counts_words import colour_in, is_colour, is_numeric, near_colour, role, words
from station.errors import quote
from station.words import listing

COLOUR_HEADINGS = ({"colour", "color", "colours", "colors", "farbe", "couleur"}, {"flavour", "flavor"})


class DownReader(TableReader):
    def _colour_column(self) -> int:
        found = Counter(place for row in self.rows for place, cell in enumerate(row.cells) if colour_in(cell))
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
            raise NoCountsError("There are colours here, but no numbers under them. Fill in a count for each colour.")
        return rivals[0]

    def read_down(self) -> None:
        column = self._colour_column()

        def has_numbers(row: Row) -> bool:
            return any(map(is_numeric, row.cells))

        starts = (i for i, row in enumerate(self.rows) if colour_in(row.at(column)))
        top = next((i for i in starts if is_colour(self.rows[i].at(column)) or has_numbers(self.rows[i])), None)
        if top is None:
            raise NoCountsError('No counts were found. Put each colour beside its count, as in "red 12".')
        heads = [i for i in range(top) if any(names & set(words(self.rows[i].at(column))) for names in COLOUR_HEADINGS)]
        heads = [i for i in heads if len(words(self.rows[i].at(column))) <= 2 or i == top - 1]
        if not heads:
            while top and has_numbers(self.rows[top - 1]) and self.rows[top - 1].at(column):
                top -= 1  # A row that is no colour must not pass for a title.
            heads = (
                [top - 1] if top and any(cell for p, cell in enumerate(self.rows[top - 1].cells) if p != column) else []
            )
        if heads:
            self._head, top = self.rows[heads[-1]], heads[-1] + 1
        self._skip_titles(self.rows[: top - bool(heads)], [])
        body, totals, wide = [], [], max(sum(map(bool, row.cells)) for row in self.rows[top:]) > 1
        for row in self.rows[top:]:
            cell, filled = row.at(column), [cell for cell in row.cells if cell]
            place = f"Row {row.number} ({quote(cell or filled[0], 24)})"
            if is_colour(cell) or (colour_in(cell) and has_numbers(row) and role(cell) not in ("derived", "other")):
                self._check_width(row, column)
                body.append(row)
            elif "total" in (role(cell), role(filled[0])):
                totals.append(row)
                self.left_out.append(f"{place}: totals.")
            elif row.cells == self._head.cells or role(cell) in ("derived", "other") or not cell:
                self.left_out.append(f"{place}: not a colour.")
                if not cell and has_numbers(row):
                    self.warnings.append(f"Row {row.number} holds numbers but names no colour: not counted.")
            elif not has_numbers(row) and not near_colour(cell) and (len(words(cell)) > 2 or (wide and not filled[1:])):
                self.left_out.append(f"{place}: no counts.")
            else:
                raise self._no_colour(f"Row {row.number}", cell)
        columns, sums = self._count_columns(column, body)
        if not columns:
            self.read_candies([row.at(column) for row in body])
            if len(set(self.counts.values())) == 1 and has_numbers(body[0]):
                self.warnings.append('Every colour has as many rows. If a column holds counts, head it "Count".')
            return
        for row in body:
            self._check_width(row, max(columns))
        batches = [Batch(self._column(place), self._tally(body, column, place)) for place in columns]
        self._add_up(batches, "column", "down")
        if len(self.counts) < len(body):
            self.read.append("Rows of the same colour were added together.")
        else:
            self._check_totals([(self._column(p), {self._colour(r.at(column)): r.at(p) for r in body}) for p in sums])
        for row in totals if len(totals) == 1 else ():
            stated = [(self._number(row.at(p)), batch) for p, batch in zip(columns, batches, strict=True)]
            if wrong := [batch.place for number, batch in stated if number not in (None, batch.counts.total())]:
                self.warnings.append(f"The totals disagree with the colours in {some(wrong)}. The colours were used.")

    def _count_columns(self, colour_column: int, body: Sequence[Row]) -> tuple[list[int], list[int]]:
        """The columns to add up, and those that hold totals. With none to add up, each row is one candy."""
        repeats = len({colour_in(row.at(colour_column)) for row in body}) < len(body)
        kinds: dict[int, str] = {}
        for place in sorted({p for row in [self._head, *body] for p, cell in enumerate(row.cells) if cell}):
            cells, kind = [row.at(place) for row in body if row.at(place)], role(self._head.at(place))
            if place == colour_column:
                continue
            if cells and all(cell.endswith("%") for cell in cells):
                kind = "derived"
            elif not any(map(is_numeric, cells)):
                must_count = kind in ("count", "loose", "total") and "tally" not in words(self._head.at(place))
                kind = kind if must_count else "label"
            elif self._is_running(cells) and ((kind in ("", "loose") and repeats) or not self._head.at(place)):
                kind = "label"
            elif kind == "loose" and repeats:
                numbers = [self._number(cell) or 0 for cell in cells]
                if len(numbers) > 5 and all(a < b for a, b in pairwise(numbers)):
                    kind = "label"
                elif self._head.number:
                    self.warnings.append(f"{sentence(self._column(place))} was taken as counts, not as numbering.")
            kinds[place] = "count" if kind == "loose" else kind
        named, unknown, sums = ([p for p in kinds if kinds[p] == kind] for kind in ("count", "", "total"))
        nameless = [place for place in unknown if not self._head.at(place)]
        if not named and ((repeats and unknown) or (nameless and len(unknown) > 1)):
            place = (nameless or unknown)[0]
            raise CountsError(
                f"It is not clear whether {self._column(place)} holds counts"
                + ", as a colour is on more than one row" * repeats
                + '. Head each column of counts "Count", and a column that only numbers things "ID".'
            )
        chosen = named or unknown or sums[:1]
        for place in kinds:
            if place not in chosen and kinds[place] != "total":
                self.left_out.append(f"{sentence(self._column(place))}: not counts.")
            if place not in chosen and place in unknown:
                self.warnings.append(
                    f'{sentence(self._column(place))} holds numbers but is not headed "Count": not counted.'
                )
        return chosen, [place for place in sums if place not in chosen]

    def _tally(self, body: Sequence[Row], colour_column: int, place: int) -> Counter[str]:
        counts: Counter[str] = Counter()
        for row in body:
            counts[self._colour(row.at(colour_column))] += self._count(row, place)
        return counts
