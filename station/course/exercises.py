"""Python exercises: a student's function is tried on several inputs, beside the engine."""

from collections.abc import Callable, Mapping, Sequence
from copy import deepcopy
from math import isclose
from numbers import Real
from textwrap import shorten
from typing import Any, NamedTuple


class Checked(NamedTuple):
    passed: bool
    message: str

    def __repr__(self) -> str:
        return self.message


class Exercise(NamedTuple):
    """The function called `name` must give what `engine` gives, for each tuple of arguments in `cases`."""

    name: str
    engine: Callable[..., Any]
    cases: Sequence[tuple[Any, ...]]

    def check(self, attempt: Callable[..., Any]) -> Checked:
        """An error in the attempt is raised, with a note of the case that caused it."""
        for case in self.cases:
            call = f"{self.name}({', '.join(map(_written, case))})"
            try:
                given = attempt(*deepcopy(case))
            except Exception as error:
                error.add_note(f"This happened in {call}.")
                raise
            if given is None:
                return Checked(False, f"Not yet: {call} returns nothing. Write your answer with `return`.")
            if not agrees(given, wanted := self.engine(*deepcopy(case))):
                return Checked(False, f"✗ {call}\n  yours gives {_shown(given)}\n  the engine gives {_shown(wanted)}")
        return Checked(True, f"✓ {self.name} agrees with the engine in all {len(self.cases)} cases.")


def agrees(given: Any, wanted: Any) -> bool:
    """Floats may stand for fractions, lists for tuples, and a missing key for one whose value is 0."""
    if isinstance(wanted, Real) and not isinstance(wanted, bool):
        return isinstance(given, Real) and not isinstance(given, bool) and isclose(given, wanted, abs_tol=1e-12)
    if isinstance(wanted, Mapping):
        return isinstance(given, Mapping) and all(
            agrees(given.get(key, 0), wanted.get(key, 0)) for key in {*given, *wanted}
        )
    if isinstance(wanted, list | tuple):
        return isinstance(given, list | tuple) and len(given) == len(wanted) and all(map(agrees, given, wanted))
    return bool(given == wanted)


def _written(argument: Any) -> str:
    return getattr(argument, "__name__", None) or repr(argument)


def _shown(value: Any) -> str:
    if isinstance(value, Mapping):
        return shorten("{" + ", ".join(f"{key!r}: {_shown(each)}" for key, each in value.items()) + "}", 400)
    if isinstance(value, list | tuple):
        return shorten(("[{}]" if isinstance(value, list) else "({})").format(", ".join(map(_shown, value))), 400)
    return str(value) if isinstance(value, Real) else shorten(repr(value), 400)
