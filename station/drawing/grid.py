"""Every way that one or two draws can fall, as a `DrawnTable` of squares."""

from collections.abc import Sequence

from station.drawing.table import DrawnTable, TableCell
from station.drawing.tokens import Token

LOWEST_WITH_TOKENS = 24  # A lower square is too small to show what was drawn.


def square(tokens: Sequence[Token], look: str, figure: str = "", meaning: str = "") -> TableCell:
    """What was drawn, or else a `figure` for it. `meaning` says in words why it is shaded, or is not."""
    drawn = ", then ".join(token.name for token in tokens)
    if look == "impossible":
        return TableCell(look=look, about=f"{drawn}: cannot happen")
    told = ", ".join(filter(None, [figure, look if look == "ruled out" else meaning]))
    about = f"{drawn}: {told}" if told else drawn
    return TableCell(figure, look, tokens=() if figure else tokens, ticked=look == "shaded", about=about)


def grid_table(
    caption: str,
    heads: Sequence[Token],
    squares: Sequence[Sequence[TableCell]],
    row_height: float,
    across: Sequence[Token] = (),
) -> DrawnTable:
    """The first draw goes down, and the second across. It has the same `heads`, unless it has its own."""
    if row_height < LOWEST_WITH_TOKENS:
        squares = [[each._replace(tokens=()) for each in row] for row in squares]
    side, top = ([TableCell(tokens=[head], about=head.name) for head in each] for each in (heads, across or heads))
    rows = [[heading, *row] for heading, row in zip(side, squares, strict=True)]
    return DrawnTable(caption, [[TableCell(), *top], *rows], row_height)
