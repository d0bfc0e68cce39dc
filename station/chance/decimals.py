"""Decimals mean what they say: 0.1 + 0.2 is 0.3 among a distribution's values, and in a function that is given them.

A float holds 0.1 only nearly, so Python's own sum is 0.30000000000000004.
"""

import operator
from collections.abc import Callable, Collection, Mapping
from dis import get_instructions
from fractions import Fraction
from functools import lru_cache
from itertools import chain
from math import floor, isfinite, log10
from numbers import Rational, Real
from types import CellType, CodeType, FunctionType, MethodType
from typing import Any

from station.chance.exact_numbers import DIGITS, as_fraction, is_number

LONGEST = 10**15  # A result with a longer denominator is rounded, or a loop would make it grow without end.
HIGHEST_POWER = 64
_NUMBERS = (int, float, Fraction)


def _arithmetic(operation: Callable[[Any, Any], Any]) -> tuple[Any, Any]:
    """The methods for `number + other` and `other + number`, or for another operation."""

    def work_out(a: Any, b: Any) -> Any:
        if isinstance(a, _NUMBERS) and isinstance(b, _NUMBERS):
            return _result(operation, a, b)
        return operation(_plain(a), _plain(b))

    return work_out, lambda number, other: work_out(other, number)


@lru_cache(maxsize=10_000, typed=True)
def _result(operation: Callable[[Any, Any], Any], a: Any, b: Any) -> Any:
    rough = operation(_plain(a), _plain(b))
    too_long = operation is operator.pow and abs(b) > HIGHEST_POWER
    if type(rough) is float and all(map(is_number, (a, b, rough))) and not too_long:
        return ExactFloat(operation(as_fraction(a), as_fraction(b)))
    return exactly_as_meant(rough)


def _comparison(operation: Callable[[Any, Any], bool]) -> Any:
    def compare(a: Any, b: Any) -> bool:
        return operation(as_fraction(a), as_fraction(b)) if is_number(b) else operation(_plain(a), b)

    return compare


class _Exact:
    """A number that works with others as the fractions that they stand for."""

    __array_priority__ = 100  # So a NumPy number leaves `np.sum(hand) <= 0.3` to us.
    __add__, __radd__ = _arithmetic(operator.add)
    __sub__, __rsub__ = _arithmetic(operator.sub)
    __mul__, __rmul__ = _arithmetic(operator.mul)
    __truediv__, __rtruediv__ = _arithmetic(operator.truediv)
    __floordiv__, __rfloordiv__ = _arithmetic(operator.floordiv)
    __mod__, __rmod__ = _arithmetic(operator.mod)
    __pow__, __rpow__ = _arithmetic(operator.pow)
    __eq__, __ne__ = _comparison(operator.eq), _comparison(operator.ne)
    __lt__, __le__ = _comparison(operator.lt), _comparison(operator.le)
    __gt__, __ge__ = _comparison(operator.gt), _comparison(operator.ge)

    def __rdivmod__(self, other: Any) -> Any:
        return other // self, other % self

    def __divmod__(self, other: Any) -> Any:
        return self // other, self % other

    def __neg__(self) -> Any:
        return 0 - self

    def __abs__(self) -> Any:
        return -self if self < 0 else self

    def __repr__(self) -> str:
        return repr(_plain(self))


@Rational.register
class ExactFloat(_Exact, float):
    """A float that keeps the fraction that it stands for.

    >>> ExactFloat(0.1) + 0.2 == 0.3, 3 * ExactFloat(0.1), ExactFloat(0.3) // 0.1
    (True, 0.3, 3.0)
    """

    numerator: int
    denominator: int
    __hash__ = float.__hash__

    def __new__(cls, number: Any) -> "ExactFloat":
        exact = as_fraction(number)
        if exact.denominator > LONGEST:
            exact = as_fraction(float(exact))
        made = super().__new__(cls, exact)
        made.numerator, made.denominator = exact.numerator, exact.denominator
        return made


class ExactFraction(_Exact, Fraction):
    """A fraction that takes 0.1 for one tenth."""

    __hash__ = Fraction.__hash__


_exact_float = lru_cache(maxsize=10_000)(ExactFloat)  # Hands have the same few numbers again and again.


def _plain(number: Any) -> Any:
    if isinstance(number, _Exact):
        return float(number) if isinstance(number, float) else as_fraction(number)
    return number


def exactly_as_meant(value: Any) -> Any:
    """The value as a user's function is given it."""
    if type(value) is float and isfinite(value):
        return _exact_float(value)
    return ExactFraction(value) if type(value) is Fraction else _in_parts(exactly_as_meant, value)


def tidy(value: Any) -> Any:
    """The value as a distribution keeps it: in Python's own types, with each float the nearest to what was meant.

    >>> tidy((0.1 + 0.2, "red"))
    (0.3, 'red')
    """
    if isinstance(value, Real) and not isinstance(value, Rational) and is_number(value):
        return float(as_fraction(value))
    if type(value).__module__ == "numpy" and value.ndim == 0:
        return value.item()
    return _in_parts(tidy, _plain(value))


def meaning(value: Any) -> Any:
    """The same for 0.3, 0.1 + 0.2 and Fraction(3, 10)."""
    return as_fraction(value) if is_number(value) else _in_parts(meaning, value)


def _in_parts(change: Callable[[Any], Any], value: Any) -> Any:
    if type(value) in (tuple, frozenset):
        return type(value)(map(change, value))
    return value._make(map(change, value)) if hasattr(value, "_make") else value  # A named tuple.


def kinds_in(values: Collection[Any]) -> set[type]:
    """The types of the values, and of their parts."""
    kinds = set(map(type, values))
    if any(issubclass(kind, tuple | frozenset) for kind in kinds):
        kinds |= kinds_in(list(chain.from_iterable(each for each in values if isinstance(each, tuple | frozenset))))
    return kinds


def tidy_counts(counts: Mapping[Any, int]) -> Mapping[Any, int]:
    """The counts under tidy values. Values that mean the same become one."""
    if not any(issubclass(kind, float | _Exact) or kind.__module__ == "numpy" for kind in kinds_in(counts)):
        return counts
    swept, first = _without_dust(counts), dict[Any, Any]()
    merged: dict[Any, int] = {}
    for value, count in counts.items():
        kept = tidy(swept.get(value, value))
        kept = first.setdefault(meaning(kept), kept)
        merged[kept] = merged.get(kept, 0) + count
    return merged


def _without_dust(values: Collection[Any]) -> dict[Any, float]:
    """Short decimals, if every float is one but for its last few binary digits, as a subtraction leaves them.

    Only beside the others can 3 * 0.1 - 0.3 be told from a number that is truly tiny.

    >>> list(_without_dust([n * 0.1 - 0.3 for n in (2, 3, 4)]).values())
    [-0.1, 0.0, 0.1]
    """
    floats = [float(value) for value in values if isinstance(value, float) and is_number(value) and value]
    if not floats:
        return {}
    places = DIGITS - 1 - floor(log10(max(map(abs, floats))))
    short = {value: round(value, places - 4) for value in floats}
    for value, rounded in short.items():
        last_digit = Fraction(1, Fraction(value).denominator)
        as_typed = value == float(f"{value:.{DIGITS}g}")
        if value != rounded and (as_typed or rounded != round(value, places) or abs(value - rounded) > 64 * last_digit):
            return {}
    return short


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
