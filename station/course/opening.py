"""A lesson's opening: its notebook's code as far as the line `plan = …`, which is all that defines the plan."""

import ast
from functools import lru_cache
from typing import Any, NamedTuple

from station.core.loading import presets
from station.course.lesson_plan import LessonPlan
from station.errors import StationError
from station.formats.cells import run_cell
from station.formats.notebook import Part

NO_PLAN = "It has no line `plan = LessonPlan(…)` before its first ## heading."
_PACKAGE = "station.course.lessons."
_MAKERS = ("plan_for", "PawnPuzzle")  # What a plain opening may call, from a module of that package.
_MOST_REPEATS = 1_000


class Opening(NamedTuple):
    statements: list[ast.stmt]

    @classmethod
    def of(cls, part: Part) -> "Opening":
        """`part` is what comes before a notebook's first `##` heading."""
        statements = ast.parse(part.code).body
        planning = [place for place, each in enumerate(statements) if _sets_the_plan(each)]
        if not planning:
            raise StationError(NO_PLAN)
        return cls(statements[: planning[-1] + 1])

    @property
    def is_plain(self) -> bool:
        """Does it only give plain values to one of Station Lab's own functions? Then it is data, and safe to run."""
        return all(map(_is_plain, self.statements))

    def written_out(self) -> dict[str | None, Any]:
        """The arguments of `LessonPlan(…)` that can be read with nothing run."""
        nodes = [node for each in self.statements for node in ast.walk(each)]
        calls = [node for node in nodes if isinstance(node, ast.Call) and ast.unparse(node.func).endswith("LessonPlan")]
        arguments = calls[-1].keywords if calls else []
        return {each.arg: each.value.value for each in arguments if isinstance(each.value, ast.Constant)}

    def run(self, place: str) -> LessonPlan:
        """`place` names the notebook in a traceback."""
        code = ast.unparse(ast.Module(self.statements, []))
        if self.is_plain:
            return _run_once(code, place)
        plan = _run(code, place)
        _ = plan.predictions, plan.questions("")  # A fault in the notebook's own sums shows here, and not on a page.
        return plan


def _run(code: str, place: str) -> LessonPlan:
    names: dict[str, Any] = {"__name__": "__main__"}
    run_cell(code, names, place)
    if not isinstance(names.get("plan"), LessonPlan):
        raise StationError(NO_PLAN)
    return names["plan"]


_run_once = lru_cache(64)(_run)


def _sets_the_plan(statement: ast.stmt) -> bool:
    return isinstance(statement, ast.Assign) and "plan" in map(ast.unparse, statement.targets)


def _is_plain(statement: ast.stmt) -> bool:
    match statement:
        case ast.Import():
            return ast.unparse(statement) == "import station"
        case ast.ImportFrom(module=str(module), names=names, level=0):
            return module.startswith(_PACKAGE) and all(each.name in _MAKERS and not each.asname for each in names)
        case ast.Assign(targets=[target], value=value):
            named = target.elts if isinstance(target, ast.Tuple) else [target]
            return all(isinstance(each, ast.Name) for each in named) and (_is_value(value) or _is_making(value))
    return False


def _is_making(node: ast.expr) -> bool:
    match node:
        case ast.Call(func=ast.Name(id=name), args=arguments, keywords=[]) if name in _MAKERS:
            return all(isinstance(each, ast.Name) or _is_value(each) for each in arguments)
        case ast.Call(args=[ast.Constant(value=preset)], keywords=[]):
            return ast.unparse(node.func) == "station.load" and preset in presets()
    return False


def _is_value(node: ast.expr | None) -> bool:
    """Is it written out in full, or as in `["red"] * 4 + ["blue"] * 4`?"""
    match node:
        case ast.Constant():
            return True
        case ast.List(elts=parts) | ast.Tuple(elts=parts):
            return all(map(_is_value, parts))
        case ast.Dict(keys=keys, values=values):
            return all(map(_is_value, [*keys, *values]))
        case ast.BinOp(left=left, op=ast.Add(), right=right):
            return _is_value(left) and _is_value(right)
        case ast.BinOp(left=ast.List(elts=[ast.Constant()]), op=ast.Mult(), right=ast.Constant(value=int(times))):
            return times <= _MOST_REPEATS
    return False
