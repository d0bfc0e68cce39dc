"""Running a notebook's code cell with no kernel. Only the notebooks that are being served are ever run."""

import ast
import io
from contextlib import redirect_stdout
from typing import Any

_running: list[tuple[str, list[Any]]] = []  # The source of each cell that is under way, and what it has displayed.


def run_cell(source: str, names: dict[str, Any], place: str = "<cell>") -> list[Any]:
    """What Jupyter would show: what it printed, as a `Printed`, what it gave to `display`, and its last value."""
    shown: list[Any] = []
    names["display"] = display
    body = ast.parse(source, place).body
    last = body.pop() if body and isinstance(body[-1], ast.Expr) and not source.rstrip().endswith(";") else None
    _running.append((source, shown))
    try:
        with redirect_stdout(io.StringIO()) as printed:
            exec(compile(ast.Module(body, []), place, "exec"), names)
            if isinstance(last, ast.Expr):
                shown.append(eval(compile(ast.Expression(last.value), place, "eval"), names))
    finally:
        _running.pop()
    if printed.getvalue():
        shown.insert(0, Printed(printed.getvalue()))
    return [each for each in shown if each is not None]


def display(*values: Any, **_: Any) -> None:
    """Add to what the running cell shows."""
    if _running:
        _running[-1][1].extend(values)


def running_source() -> str | None:
    return _running[-1][0] if _running else None


class Printed(str):
    """Text that shows as it is, with no quotes."""

    def __repr__(self) -> str:
        return self.rstrip("\n")
