"""Events about draws from a bag, which have names and combine with & (and), | (or) and ~ (not).

>>> import station
>>> from station.chance.events import at_least, first
>>> from station.escape import burning
>>> two = station.draws("classic", 2, replacement=True)
>>> two.chance(burning, given=first("orange")), two.chance(at_least(1, "red") & ~first("red"))
(Fraction(5, 6), Fraction(5, 36))

Any function of the drawn colours will do in their place: `two.chance(lambda hand: hand[0] == hand[1])`.
"""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from numbers import Real
from types import SimpleNamespace
from typing import Any, Protocol

from station.errors import StationError, quote

__all__ = ["all_same", "at_least", "exactly", "first", "named", "nth"]

Hand = tuple[str, ...]
ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth")
COMMON = ("red", "orange", "yellow", "green", "blue", "brown", "purple", "pink", "white", "black")


class Bag(Protocol):
    """What is drawn from. It may be more than this, such as a game's variant, for events that ask about its rules."""

    @property
    def bag(self) -> Mapping[str, int]: ...

    @property
    def colours(self) -> tuple[str, ...]: ...


_ANY_BAG: Any = SimpleNamespace(bag={}, colours=COMMON)


@dataclass(frozen=True)
class Event:
    """An event with a name. `test(hand, variant)` says whether it happened."""

    name: str
    test: Callable[[Hand, Bag], bool]
    needs_order: bool = False
    colours: frozenset[str] = frozenset()  # Those that it names.
    opposite: str = ""  # The name for when it does not happen, if "not …" would be clumsy.
    only_counts: bool = False  # Nothing matters to it but how many there are of its colours.

    def __call__(self, hand: Hand, variant: Bag | None = None) -> bool:
        if not isinstance(hand, Sequence):
            raise StationError(f"{quote(self.name)} is about drawn colours, and {quote(hand)} is not a list of them.")
        variant = variant or _ANY_BAG
        one_colour = isinstance(hand, str) and hand in variant.colours
        return bool(self.test((str(hand),) if one_colour else hand, variant))

    def _joined(self, word: str, combine: Callable[..., bool], event: Any) -> Event:
        other = event if isinstance(event, Event) else named("the other event", event)
        return Event(
            f"{self._part} {word} {other._part}",
            lambda *drawn: combine(each.test(*drawn) for each in (self, other)),
            self.needs_order or other.needs_order,
            self.colours | other.colours,
            only_counts=self.only_counts and other.only_counts,
        )

    @property
    def _part(self) -> str:
        return f"({self.name})" if " and " in self.name or " or " in self.name else self.name

    def __and__(self, other: Any) -> Event:
        return self._joined("and", all, other)

    def __or__(self, other: Any) -> Event:
        return self._joined("or", any, other)

    def __invert__(self) -> Event:
        name = self.opposite or f"not {self._part}"
        return replace(self, name=name, test=lambda *drawn: not self.test(*drawn), opposite=self.name)

    def __bool__(self) -> bool:
        raise StationError("Join events with & (and), | (or) and ~ (not). Python's own words do not work on them.")

    def __repr__(self) -> str:
        return self.name


def _count(hand: Hand, colour: str, variant: Bag) -> int:
    """A bag's colours are in lower case, however they were written."""
    word = str(colour).strip().lower()
    return hand.count(colour) or (hand.count(word) if word in variant.colours else 0)


def _check_number(number: Any) -> None:
    if not isinstance(number, Real):
        raise StationError(f'Give a number and then a colour, as in at_least(2, "red"), not {quote(number)}.')


def named(name: str, event: Callable[[Hand], Any]) -> Event:
    """A function of the drawn colours, or another event, under a name that the views show."""
    if isinstance(event, Event):
        return replace(event, name=name, opposite="")
    if not callable(event):
        raise StationError(f'An event is a function of the draws, such as first("red"), not {quote(event)}.')
    return Event(name, lambda hand, _: event(hand))


def nth(place: int, colour: str) -> Event:
    """Draw number `place`, counting from 1, is this colour."""
    if not isinstance(place, int) or place < 1:
        raise StationError(f"Draws are counted from 1, so there is no draw {quote(place)}.")
    which = ORDINALS[place - 1] if place <= len(ORDINALS) else f"draw {place}"

    def test(hand: Hand, variant: Bag) -> bool:
        if place > len(hand):
            raise StationError(f"There is no draw {place} among {len(hand)}. Draw more.")
        return _count(hand[place - 1 : place], colour, variant) == 1

    return Event(f"{which} is {colour}", test, True, frozenset([colour]), f"{which} is not {colour}")


def first(colour: str) -> Event:
    """The first draw is this colour."""
    return nth(1, colour)


def at_least(number: int, colour: str) -> Event:
    """This colour is drawn at least so many times."""
    _check_number(number)
    name, opposite = f"at least {number} {colour}", f"no {colour}" if number == 1 else f"under {number} {colour}"
    return Event(
        name, lambda hand, variant: _count(hand, colour, variant) >= number, False, frozenset([colour]), opposite, True
    )


def exactly(number: int, colour: str) -> Event:
    """This colour is drawn just so many times."""
    _check_number(number)
    if number == 0:
        return ~at_least(1, colour)
    name = f"exactly {number} {colour}"
    return Event(
        name,
        lambda hand, variant: _count(hand, colour, variant) == number,
        colours=frozenset([colour]),
        only_counts=True,
    )


all_same = Event("all one colour", lambda hand, _: len(set(hand)) <= 1, opposite="mixed colours")
