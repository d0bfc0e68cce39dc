"""The rules of the house that the import contracts in pyproject.toml cannot state."""

import ast
import re
from collections import Counter
from pathlib import Path

from station.games import GAMES

ROOT = Path(__file__).parents[1]
SOURCES = {
    path.relative_to(ROOT).as_posix(): ast.parse(path.read_text(encoding="utf-8"))
    for package in ("station", "widgets")
    for path in (ROOT / package).rglob("*.py")
}


def test_no_two_public_classes_share_a_name():
    names = Counter(node.name for tree in SOURCES.values() for node in tree.body if isinstance(node, ast.ClassDef))
    assert [name for name, count in names.items() if count > 1 and name[0] != "_"] == []


def branches_on_a_name(tree):
    """The lines that compare with a game's name, match it, or look it up in a table written on the spot."""
    for node in ast.walk(tree):
        parts = {ast.Compare: ast.walk, ast.MatchValue: ast.walk, ast.Dict: lambda node: node.keys}.get(type(node))
        if parts and any(isinstance(part, ast.Constant) and part.value in GAMES for part in parts(node)):
            yield node.lineno


def test_shared_code_never_tests_a_games_name():
    assert list(branches_on_a_name(ast.parse('if v.game == "escape": x = {"circle": 1}'))) == [1, 1]
    shared = {path: tree for path, tree in SOURCES.items() if GAMES.keys().isdisjoint(path.split("/"))}
    assert [(path, line) for path, tree in shared.items() for line in branches_on_a_name(tree)] == []


def private_names(tree):
    """The names with a leading underscore that this code reads, passes or looks up."""
    for node in ast.walk(tree):
        text = getattr(node, {ast.Attribute: "attr", ast.Constant: "value", ast.keyword: "arg"}.get(type(node), ""), "")
        if isinstance(text, str) and re.fullmatch("_[a-z][a-z_]*[a-z]", text):
            yield text


def own_names(tree):
    for node in ast.walk(tree):
        if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef):
            yield node.name
        elif isinstance(getattr(node, "ctx", None), ast.Store):
            yield ast.unparse(node).removeprefix("self.")


def test_the_architecture_names_every_private_api_in_use():
    public = {"_replace", "_asdict", "_fields", "_make", "_xsrf", "_bundled"}  # A tuple, a cookie, a folder.
    ours = public.union(*map(own_names, SOURCES.values()))
    used = {name for tree in SOURCES.values() for name in private_names(tree)} - ours
    listed = (ROOT / "docs/architecture.md").read_text(encoding="utf-8").partition("## Private APIs")[2]
    assert {"_nrt", "_current_canvas"} <= used
    assert {name for name in used if f"`{name}`" not in listed} == set()


def test_the_paths_in_the_docs_exist():
    text = "".join(path.read_text(encoding="utf-8") for path in (ROOT / "docs").glob("*.md"))
    paths = re.findall(r"`((?:station|widgets|tests|benchmarks)/[\w./]*)`", text)
    assert paths and [path for path in paths if not (ROOT / path).exists()] == []
