"""A notebook as plain data: its cells, in parts that each start at a `##` heading. Nothing here runs a cell."""

import ast
import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import Annotated, Any, Literal, NamedTuple

from pydantic import BaseModel, BeforeValidator

from station.formats.checking import validated
from station.formats.files import parse_json

PYTHON = "python"  # The tag of a cell that apps leave to the Python reader. On a heading, it covers all under it.
_HEADING_OR_FENCE = re.compile(r"^```.*?^```|^## +(?P<title>[^\n]+)", re.MULTILINE | re.DOTALL)


class Cell(NamedTuple):
    source: str
    is_code: bool
    tags: frozenset[str] = frozenset()

    def uses(self, name: str) -> bool:
        return self.is_code and name in _mentions(self.source)


class Part(NamedTuple):
    """A heading and the cells under it. Its name is the id of the heading's cell, and its tags are that cell's."""

    name: str
    title: str
    tags: frozenset[str]
    cells: list[Cell]

    @property
    def code(self) -> str:
        return "\n".join(cell.source for cell in self.cells if cell.is_code)

    def uses(self, name: str) -> bool:
        """Does its code use this dotted name, such as `lesson.predict`? A comment or a text does not count."""
        return any(cell.uses(name) for cell in self.cells)

    def keeps(self, name: str) -> bool:
        """Does its code keep a view under this name, as in `lesson.keep("runs", view)`?"""
        return self.uses(f"keep {name}")


class _Labels(BaseModel):
    tags: frozenset[str] = frozenset()


class _SavedCell(BaseModel):
    cell_type: Literal["code", "markdown", "raw"]
    source: Annotated[str, BeforeValidator("".join)]  # Jupyter saves a list of lines.
    id: str = ""
    metadata: _Labels = _Labels()


class _SavedNotebook(BaseModel):
    cells: list[_SavedCell]


def read_parts(notebook: str | bytes | dict[str, Any]) -> list[Part]:
    """The parts of a notebook file, or of its JSON. The first has no title: it is all that comes before any."""
    data = notebook if isinstance(notebook, dict) else parse_json(notebook)
    parts = [Part("", "", frozenset(), [])]
    for saved in validated(_SavedNotebook, data, wording="This notebook is damaged at {}").cells:
        tags = saved.metadata.tags
        if saved.cell_type == "code" and saved.source.strip():
            parts[-1].cells.append(Cell(saved.source, True, tags))
        elif saved.cell_type == "markdown":
            for title, text in _under_headings(saved.source):
                if title:
                    parts.append(Part(_new_name(saved.id or title, parts), title, tags, []))
                if text:
                    parts[-1].cells.append(Cell(text, False, tags))
    return parts


@lru_cache(1024)
def _mentions(code: str) -> set[str]:
    """The dotted names in its syntax tree, and "keep NAME" for each view that it keeps."""
    try:
        nodes = ast.walk(ast.parse(code))
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return set()
    found = set()
    for node in nodes:
        match node:
            case ast.Attribute(value=ast.Name(id=owner), attr=name):
                found.add(f"{owner}.{name}")
            case ast.Call(func=ast.Attribute(attr="keep"), args=[ast.Constant(value=name), *_]):
                found.add(f"keep {name!s}")
    return found


def _under_headings(markdown: str) -> Iterator[tuple[str, str]]:
    title, start = "", 0
    for found in _HEADING_OR_FENCE.finditer(markdown):
        if found["title"]:
            yield title, markdown[start : found.start()].strip()
            title, start = found["title"].strip(), found.end()
    yield title, markdown[start:].strip()


def _new_name(wanted: str, parts: list[Part]) -> str:
    name = re.sub(r"[^\w-]+", "-", wanted)[:64]
    return f"{name}-{len(parts)}" if any(part.name == name for part in parts) else name


def steps_in(parts: Sequence[Part]) -> list[Part]:
    """The parts that an app shows as a lesson's steps."""
    return [part for part in parts[1:] if PYTHON not in part.tags]
