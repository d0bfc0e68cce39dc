"""The rules of the house that the import contracts in pyproject.toml cannot state."""

import ast
import re
from collections import Counter
from pathlib import Path

from station.games import GAMES
from station.released.names import MOVED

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


def test_only_the_table_of_released_names_uses_an_old_path():
    gone = {old for old, row in MOVED.items() if row.split()[0] != old}
    used = [
        (path, node.module)
        for path, tree in SOURCES.items()
        for node in ast.walk(tree)
        if isinstance(node, ast.ImportFrom) and (node.module in gone or re.search(r"\.retired$", node.module or ""))
    ]
    assert used == []
