"""The value that a question means. One that is nearly a value is refused, since a chance of 0 would hide the slip."""

import re
from collections import Counter
from collections.abc import Collection, Mapping
from dataclasses import is_dataclass
from difflib import get_close_matches
from fractions import Fraction
from functools import cached_property
from numbers import Real
from typing import Any, NoReturn

from station.chance.decimals import meaning, tidy
from station.chance.exact_numbers import DIGITS
from station.errors import StationError, quote

MOST_WORDS = 2_000  # That are searched for a slip of the pen.
NUMBER, WORD, YES_OR_NO, PARTS, CHANCES = "a number", "a word", "True or False", "made of parts", "a distribution"


class KnownValues:
    """The values of a distribution, with any that it names and rules out.

    >>> faces = KnownValues([0.1, 0.3])
    >>> faces.find(0.1 + 0.2), faces.find(7)
    (0.3, 7)
    """

    def __init__(self, values: Collection[Any]) -> None:
        self._values = dict.fromkeys(values)

    def find(self, asked: Any) -> Any:
        """The value as it is written here, or as it was asked if it simply cannot happen."""
        try:
            hash(asked)
        except TypeError:
            raise StationError(f"{quote(asked)} is not one value. For any of several, use .chance(…).") from None
        asked = tidy(asked)
        if CHANCES in self._kinds and _kind(asked) != CHANCES:
            raise StationError("Some values here are distributions. To draw from them, add .map(lambda value: value).")
        if isinstance(asked, bool) and YES_OR_NO not in self._kinds and self._kinds:
            raise StationError(
                f"No value here is {asked}. Give the test as a function, as in .chance(lambda value: value == 6)."
            )
        if asked in self._values or asked is None:
            return asked
        if meaning(asked) in self._meanings:
            return self._meanings[meaning(asked)]
        if _spelling(asked) in self._spellings:
            _did_you_mean(asked, self._spellings[_spelling(asked)])
        self._check_kind(asked)
        if isinstance(asked, str):
            self._check_word(asked)
        if isinstance(asked, tuple):
            self._check_parts(asked)
        return asked

    def _check_kind(self, asked: Any) -> None:
        kind = _kind(asked)
        if not kind or kind in self._kinds or not self._kinds or (asked in (0, 1) and YES_OR_NO in self._kinds):
            return
        if kind == PARTS:
            raise StationError(f"{quote(asked)} is not one value. For any of several, use .chance(…).")
        if self._kinds == {PARTS}:
            raise StationError(f"Each value here has several parts, unlike {quote(asked)}. Test them with a function.")
        raise StationError(
            f"{quote(asked)} is {kind}, and no value here is. Ask for one such as {next(iter(self._values))!r:.40}, "
            "or test them with a function, as in .chance(lambda value: …)."
        )

    def _check_word(self, asked: str) -> None:
        """Codes such as "HHT" and "b3" are all much alike, so among them only the spelling is checked."""
        words = [word for word, value in self._spellings.items() if isinstance(value, str)][:MOST_WORDS]
        word = _spelling(asked)[:60]
        if all(part in words for part in re.split(r"\s*,\s*| or | and ", word)):
            raise StationError(f'{quote(asked)} is not one value. For any of several, write .chance({{"a", "b"}}).')
        if any(map(str.isdigit, word)) or (asked.isupper() and len(word) in map(len, words)):
            return
        jumbled = [each for each in words if sorted(each) == sorted(word) == sorted(set(word))]
        begun = [each for each in words if word and each.startswith(word)]
        if near := get_close_matches(word, words, n=1, cutoff=0.75) or jumbled or begun:
            _did_you_mean(asked, self._spellings[near[0]])

    def _check_parts(self, asked: tuple[Any, ...]) -> None:
        tuples, places = self._tuples, self._places
        if places and len(asked) != len(places):
            raise StationError(f"Each value here has {len(places)} parts, as in {tuples[0]!r:.40}, not {len(asked)}.")
        strange = [(part, place) for part, place in zip(asked, places, strict=False) if part not in place._values]
        if any(isinstance(part, str) or _kind(part) not in place._kinds for part, place in strange):
            parts = Counter(meaning(asked))
            if swapped := next((value for value in tuples if Counter(meaning(value)) == parts), None):
                _did_you_mean(asked, swapped)
        for part, place in strange:
            if not any(part in other._values and other._kinds == place._kinds for other in places):
                place.find(part)

    @cached_property
    def _kinds(self) -> set[str]:
        one_of_each = {type(value): value for value in self._values if value is not None}
        return set(map(_kind, one_of_each.values()))

    @cached_property
    def _meanings(self) -> dict[Any, Any]:
        return {meaning(value): value for value in self._values}

    @cached_property
    def _spellings(self) -> dict[str, Any]:
        """Several parts are checked one at a time, since "a" may be a part where only "A" is in that place."""
        return {_spelling(each): each for each in self._values if not isinstance(each, tuple) or len(each) == 1}

    @cached_property
    def _tuples(self) -> list[tuple[Any, ...]]:
        return [value for value in self._values if isinstance(value, tuple)]

    @cached_property
    def _places(self) -> list["KnownValues"]:
        """What comes first in a tuple, what second, and so on. There are none unless the tuples are of one length."""
        if len(set(map(len, self._tuples))) != 1:
            return []
        return [KnownValues(parts) for parts in zip(*self._tuples, strict=True)]


def _kind(value: Any) -> str:
    """What sort of value it is, or "" for one of which nothing is known."""
    if isinstance(value, tuple) or is_dataclass(value):
        return PARTS
    kinds = {bool: YES_OR_NO, Real: NUMBER, str: WORD, Mapping: CHANCES}
    return next((name for kind, name in kinds.items() if isinstance(value, kind)), "")


def _spelling(value: Any) -> str:
    """The same for values that are easily mixed up: 6 and "6", "Red" and "red", "red" and ("red",)."""
    if isinstance(value, tuple):
        return ", ".join(map(_spelling, value))
    if isinstance(value, float) or (isinstance(value, Fraction) and abs(value) < 10**300):
        return f"{float(value):.{DIGITS}g}"
    return " ".join(str(value).casefold().split())


def _did_you_mean(asked: Any, value: Any) -> NoReturn:
    raise StationError(f"There is no value {asked!r:.40}. Did you mean {value!r:.40}?")
