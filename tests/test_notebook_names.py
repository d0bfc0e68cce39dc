"""Code that a notebook's words suggest must work when it is typed into that notebook."""

import ast
import builtins
import re
from contextlib import suppress

import nbformat
import pytest

import station
from station.formats.resources import NOTEBOOKS


def suggested_calls(cells):
    for span in re.findall(r"`([^`\n]+)`", "\n".join(cell.source for cell in cells)):
        with suppress(SyntaxError):
            if isinstance(call := ast.parse(span, mode="eval").body, ast.Call):
                yield call


def names_bound(cells):
    nodes = [node for cell in cells if cell.cell_type == "code" for node in ast.walk(ast.parse(cell.source))]
    yield from (node.id for node in nodes if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store))
    yield from (node.asname or node.name for node in nodes if isinstance(node, ast.alias))
    yield from (node.name for node in nodes if isinstance(node, ast.FunctionDef | ast.ClassDef))
    yield from (node.arg for node in nodes if isinstance(node, ast.arg))


def missing_names(cells):
    known = {*names_bound(cells), *dir(builtins)}
    calls = [call for call in suggested_calls(cells) if ast.unparse(call.func) not in dir(station.HouseRule)]
    return {node.id for call in calls for node in ast.walk(call) if isinstance(node, ast.Name)} - known


@pytest.mark.parametrize("path", sorted(NOTEBOOKS.glob("*.ipynb")), ids=lambda path: path.stem)
def test_every_name_in_a_suggested_call_is_one_that_the_notebook_has(path):
    assert missing_names(nbformat.read(path, 4).cells) == set()


def test_a_missing_name_is_found():
    cells = [nbformat.v4.new_code_cell("repairs = 1"), nbformat.v4.new_markdown_cell("Try `Workbench(repairs)`.")]
    assert missing_names(cells) == {"Workbench"}
