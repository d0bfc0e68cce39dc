"""The bag that a lesson's opening writes out, as in `bag = ["red"] * 4 + ["blue"] * 4`, and another in its place."""

import ast
from collections import Counter
from collections.abc import Mapping
from typing import Any

from station.course.opening import Opening
from station.drawing.palette import is_colour
from station.errors import StationError, quote
from station.formats.cells import run_cell
from station.words import listing


def bag_in(opening: Opening) -> dict[str, int]:
    """A count for each colour. It is empty if the lesson has no bag to change."""
    written = _written(opening)
    return dict(written if isinstance(written, dict) else Counter(written))


def with_bag(opening: Opening, counts: Mapping[str, int]) -> Opening:
    """The bag stays a list or a table, whichever the notebook has."""
    if not (written := _written(opening)):
        raise StationError("It has no bag to change.")
    for colour in counts:
        if not is_colour(colour) and colour not in written:  # A notebook may put its colours into Markdown.
            raise StationError(f"{quote(colour)} is not a colour of candy.")
    bag = dict(counts) if isinstance(written, dict) else list(Counter(counts).elements())
    return Opening(
        [ast.parse(f"bag = {bag!r}").body[0] if _sets_the_bag(each) else each for each in opening.statements]
    )


def bag_in_words(counts: Mapping[str, int]) -> str:
    """The same words for the same candies, in whatever order."""
    return listing(f"{counts[colour]} {colour}" for colour in sorted(counts))


def _written(opening: Opening) -> Any:
    """Only plain values are read, so no code of the author's runs."""
    setting = Opening([each for each in opening.statements if _sets_the_bag(each)])
    names: dict[str, Any] = {}
    nodes = (node for each in setting.statements for node in ast.walk(each))
    if len(setting.statements) != 1 or not setting.is_plain or any(isinstance(node, ast.Call) for node in nodes):
        return []
    run_cell(ast.unparse(setting.statements[0]), names)
    bag = names["bag"]
    is_counted = isinstance(bag, dict) and all(type(count) is int for count in bag.values())
    return bag if (is_counted or isinstance(bag, list)) and all(isinstance(each, str) for each in bag) else []


def _sets_the_bag(statement: ast.stmt) -> bool:
    return isinstance(statement, ast.Assign) and list(map(ast.unparse, statement.targets)) == ["bag"]
