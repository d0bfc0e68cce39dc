"""Running a notebook's code cell with no kernel. Only the notebooks that are being served are ever run."""

import ast
import io
from contextlib import redirect_stdout
from typing import Any


def run_cell(source: str, names: dict[str, Any], place: str = "<cell>") -> list[Any]:
    """What Jupyter would show: what it printed, as a `Printed`, what it gave to `display`, and its last value."""
    shown: list[Any] = []
    names["display"] = lambda *values: shown.extend(values)
    body = ast.parse(source, place).body
    last = body.pop() if body and isinstance(body[-1], ast.Expr) and not source.rstrip().endswith(";") else None
    with redirect_stdout(io.StringIO()) as printed:
        exec(compile(ast.Module(body, []), place, "exec"), names)
        if isinstance(last, ast.Expr):
            shown.append(eval(compile(ast.Expression(last.value), place, "eval"), names))
    return [Printed(printed.getvalue())] * bool(printed.getvalue()) + [each for each in shown if each is not None]


class Printed(str):
    """Text that shows as it is, with no quotes."""

    def __repr__(self) -> str:
        return self.rstrip("\n")
