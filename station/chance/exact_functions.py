"""The decimals that a user's function brings with it, such as the 0.1 in `lambda face: face * 0.1 <= 0.3`."""

from collections.abc import Callable
from dis import get_instructions
from functools import lru_cache
from types import CellType, CodeType, FunctionType, MethodType
from typing import Any

from station.chance.decimals import exactly_as_meant


def with_exact_decimals(function: Callable[[Any], Any]) -> Callable[[Any], Any]:
    """A copy of the function, in which each float that it spells out or names is exact.

    >>> price = 0.1
    >>> with_exact_decimals(lambda n: n * price <= 0.3)(3)
    True
    """
    if isinstance(function, MethodType):
        return MethodType(with_exact_decimals(function.__func__), function.__self__)
    if not isinstance(function, FunctionType):
        return function
    code, names, cells = function.__code__, function.__globals__, function.__closure__
    if not any(map(_sets_outer_names, _all_code(code))):  # Otherwise the copy must share its variables.
        used = [name for each in _all_code(code) for name in each.co_names if type(names.get(name)) is float]
        if used:
            names = names | {name: exactly_as_meant(names[name]) for name in used}
        cells = cells and tuple(map(_exact_cell, cells))
    copy = FunctionType(_exact_code(code), names, function.__name__, exactly_as_meant(function.__defaults__), cells)
    copy.__kwdefaults__ = function.__kwdefaults__
    return copy


def _all_code(code: CodeType) -> list[CodeType]:
    """This code, and that of the functions and comprehensions in it."""
    return [code, *(inner for each in code.co_consts if isinstance(each, CodeType) for inner in _all_code(each))]


@lru_cache(maxsize=1_000)
def _sets_outer_names(code: CodeType) -> bool:
    return any(
        step.opname == "STORE_GLOBAL" or (step.opname == "STORE_DEREF" and step.argval in code.co_freevars)
        for step in get_instructions(code)
    )


def _exact_code(code: CodeType) -> CodeType:
    exact = (_exact_code(each) if isinstance(each, CodeType) else exactly_as_meant(each) for each in code.co_consts)
    return code.replace(co_consts=tuple(exact))


def _exact_cell(cell: CellType) -> CellType:
    """A cell holds a variable of the function around this one. It is empty until that is set."""
    is_float = cell != CellType() and type(cell.cell_contents) is float
    return CellType(exactly_as_meant(cell.cell_contents)) if is_float else cell
