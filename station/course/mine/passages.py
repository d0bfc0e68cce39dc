"""A cell's words as plain text that a teacher can rewrite.

A formula or a computed figure becomes a place, such as {figure 1}, which the notebook fills in when the step runs.
So new words keep their formulas and follow the bag, and nothing that the teacher types is ever interpreted.
"""

import ast
import re
from collections.abc import Iterator
from functools import cache, lru_cache
from inspect import cleandoc
from typing import Any, NamedTuple

from station.course.stamps import stamp
from station.formats.notebook import PYTHON, Cell

_FIGURE = re.compile("\ue000([0-9]+)\ue001")  # Marks a value of an f-string, with letters that no text has.
_PLACE = re.compile(r"\{ ?((?:figure|formula) [0-9]+) ?\}", re.IGNORECASE)
_NEEDS_NO_TEX = re.compile(r"[A-Za-z0-9 =()]+")
_ENDINGS = {"softbreak": " ", "linebreak": "\n", "table_cell": "  ", "table_head": "\n", "table_row": "\n"}
_WAS = "was-"
_BLOCKS = ("paragraph", "heading", "list", "table", "block_code", "block_math")


class Formula(NamedTuple):
    tex: str
    display: str  # "block" or "inline".


class Passage(NamedTuple):
    """Its `key` is a stamp of the cell, so new words never land on any other.

    A cell that says the same in other words, with the same figures and formulas, keeps its key in a tag: `was-KEY`.
    """

    key: str
    text: str
    formulas: list[Formula]
    figures: list[ast.expr]

    def formulas_in_outline(self) -> dict[str, Formula]:
        """By their places, with a gap for each figure."""
        return {
            f"formula {number}": each._replace(tex=_FIGURE.sub(r"\\square ", each.tex))
            for number, each in enumerate(self.formulas, start=1)
        }

    def filled(self, text: str, names: dict[str, Any]) -> list[str | Formula]:
        """`text` in pieces, with its places filled. `names` are the notebook's, just after the cell has run."""
        values = [eval(compile(ast.Expression(each), "<cell>", "eval"), names) for each in self.figures]
        places: dict[str, str | Formula] = {f"figure {n}": value for n, value in enumerate(values, start=1)}
        for number, each in enumerate(self.formulas, start=1):
            tex = _FIGURE.sub(lambda found: values[int(found[1]) - 1], each.tex)
            places[f"formula {number}"] = each._replace(tex=tex)
        pieces = enumerate(_PLACE.split(text))
        return [places.get(piece.lower(), f"{{{piece}}}") if at % 2 else piece for at, piece in pieces]


@lru_cache(512)
def passage_in(cell: Cell) -> Passage | None:
    """That of a Markdown cell, or of a cell that ends in `Markdown(f"…")`."""
    parts = _markdown_parts(cell.source) if cell.is_code else [ast.Constant(cell.source)]
    if not parts or PYTHON in cell.tags:
        return None
    figures: dict[str, ast.expr] = {}
    template = ""
    for part in parts:
        if isinstance(part, ast.Constant):
            template += str(part.value)
        else:
            figures.setdefault(ast.dump(part), ast.fix_missing_locations(ast.JoinedStr([part])))
            template += f"\ue000{list(figures).index(ast.dump(part)) + 1}\ue001"
    formulas: list[Formula] = []
    text = "".join(_plain(_reader()(cleandoc(template)), formulas))
    text = _FIGURE.sub(r"{figure \1}", re.sub(r" *\n\n\s*", "\n\n", text)).strip()
    key = min((tag.removeprefix(_WAS) for tag in cell.tags if tag.startswith(_WAS)), default=stamp(cell.source))
    return Passage(key, text, formulas, list(figures.values()))


def _markdown_parts(code: str) -> list[ast.expr]:
    try:
        statements = ast.parse(code).body
    except SyntaxError:
        return []
    match statements[-1:]:
        case [ast.Expr(ast.Call(func=ast.Name("Markdown"), args=[ast.JoinedStr(parts)]))]:
            return parts
        case [ast.Expr(ast.Call(func=ast.Name("Markdown"), args=[ast.Constant(str()) as text]))]:
            return [text]
    return []


def _plain(tokens: list[dict[str, Any]], formulas: list[Formula]) -> Iterator[str]:
    for token in tokens:
        kind, raw = token["type"], token.get("raw", "")
        if kind == "block_math" or (kind == "inline_math" and not _NEEDS_NO_TEX.fullmatch(raw)):
            formulas.append(Formula(raw, "block" if kind == "block_math" else "inline"))
            yield f"{{formula {len(formulas)}}}"
        elif kind == "list_item":
            yield f"• {''.join(_plain(token['children'], formulas)).strip()}\n"
        else:
            yield raw
            yield from _plain(token.get("children", []), formulas)
        yield "\n\n" if kind in _BLOCKS else _ENDINGS.get(kind, "")


@cache
def _reader() -> Any:
    import mistune

    return mistune.create_markdown(renderer=None, plugins=["table", "math"])
