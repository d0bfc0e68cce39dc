"""Slips in a user's function that would pass for an answer: a test that is never true has chance 0."""

from collections.abc import Callable, Collection
from inspect import signature
from itertools import islice
from types import FunctionType
from typing import Any

from station.errors import StationError

MOST_TRIED = 200


class _SlipError(StationError):
    pass


class _WatchedWord(str):
    """A word that objects to being compared with another spelling of itself."""

    __hash__ = str.__hash__

    def __eq__(self, other: object) -> bool:
        word = str(self)
        if type(other) is str and other != word and other.casefold() == word.casefold():
            raise _SlipError(f"Your function looks for {other!r:.40}, but here it is spelt {word!r:.40}.")
        return word == other

    def __ne__(self, other: object) -> bool:
        return not self == other


class _WatchedParts(tuple[Any, ...]):
    """A tuple that objects to being compared with a list, or with its own only part."""

    __hash__ = tuple.__hash__

    def __eq__(self, other: object) -> bool:
        if isinstance(other, list):
            raise _SlipError(f"Each value here is a tuple, which no list equals. Write {tuple(other)!r:.40}.")
        if len(self) == 1 and not isinstance(other, tuple) and self[0] == other:
            raise _SlipError(f"Each value here is a tuple, such as ({other!r:.40},). Test its first part, value[0].")
        return tuple(self) == other

    def __ne__(self, other: object) -> bool:
        return not self == other


def _watched(value: Any) -> Any:
    if type(value) is tuple:
        return _WatchedParts(map(_watched, value))
    return _WatchedWord(value) if type(value) is str else value


def check_takes_one(function: Callable[..., Any]) -> None:
    if isinstance(function, FunctionType) and function.__code__.co_argcount != 1:
        try:
            signature(function).bind(None)
        except TypeError:
            raise StationError(
                "The function is given one value at a time. For a pair, write lambda pair: pair[0] == pair[1]."
            ) from None


def check_constant(function: Callable[[Any], Any], values: Collection[Any]) -> None:
    """The function gave the same for every value. Run it again, and watch for a reason that was not meant."""
    if len(values) < 2:
        return
    if all(function(value) is None for value in values):
        raise StationError("The function gives None for every value. Does it lack a return?")
    words = {part for value in values for part in (value if type(value) is tuple else [value]) if type(part) is str}
    if len({word.casefold() for word in words}) < len(words):  # Here "A" and "a" are two things.
        return
    for value in islice(values, MOST_TRIED):
        if (watched := _watched(value)) is not value:
            try:
                function(watched)
            except _SlipError as slip:
                raise StationError(str(slip)) from None
            except Exception:  # It wants a true tuple or str, and so cannot be watched.
                return
