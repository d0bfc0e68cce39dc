"""Events about draws of colours or any other items, which have names and combine with & (and), | (or) and ~ (not).

>>> import station
>>> from station.chance.events import at_least, first
>>> from station.escape import burning
>>> two = station.draws("classic", 2, replacement=True)
>>> two.chance(burning, given=first("orange")), two.chance(at_least(1, "red") & ~first("red"))
(Fraction(5, 6), Fraction(5, 36))

Any function of the hand will do in their place: `two.chance(lambda hand: hand[0] == hand[1])`.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from numbers import Real
from typing import Any

from station.chance.decimals import with_exact_decimals
from station.chance.items import COMMON, Bag, HasBag, as_written, item_name
from station.errors import StationError, quote

__all__ = ["all_same", "at_least", "exactly", "first", "named", "nth"]

Hand = tuple[Any, ...]
ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth")
_ANY_BAG = Bag(COMMON)


@dataclass(frozen=True)
class Event:
    """An event with a name. `test(hand, variant)` says whether it happened."""

    name: str
    test: Callable[[Hand, HasBag], bool]
    needs_order: bool = False
    colours: frozenset[Any] = frozenset()  # The colours, or other items, that it names.
    opposite: str = ""  # The name for when it does not happen, if "not …" would be clumsy.
    only_counts: bool = False  # Nothing matters to it but how many there are of its colours.

    def __call__(self, hand: Hand, variant: HasBag | None = None) -> bool:
        variant = variant or _ANY_BAG
        return bool(self.test(self.hand(hand, variant), variant))

    def hand(self, value: Any, variant: HasBag = _ANY_BAG) -> Hand:
        """The value as a hand. A word is a single draw, but to an event about letters "HHT" is three."""
        if not isinstance(value, Sequence):
            raise StationError(f"{quote(self.name)} is about a hand of draws, and {quote(value)} is not one.")
        if isinstance(value, str) and (value in variant.colours or any(len(str(each)) > 1 for each in self.colours)):
            return (value,)
        return tuple(value)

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


def _count(hand: Hand, item: Any, variant: HasBag) -> int:
    meant = as_written(variant, item)
    return hand.count(meant) or sum(as_written(variant, each) == meant for each in hand if each not in variant.bag)


def _naming(item: Any) -> frozenset[Any]:
    try:
        return frozenset([item])
    except TypeError:
        raise StationError(f"{quote(item)} is not one item. For any of several, join events with |.") from None


def _check_number(number: Any) -> None:
    if not isinstance(number, Real) or isinstance(number, bool):
        raise StationError(f'Give a number and then a colour or item, as in at_least(2, "red"), not {quote(number)}.')


def named(name: str, event: Callable[[Hand], Any]) -> Event:
    """A function of the drawn colours, or another event, under a name that the views show."""
    if isinstance(event, Event):
        return replace(event, name=name, opposite="")
    if not callable(event):
        raise StationError(f'An event is a function of the draws, such as first("red"), not {quote(event)}.')
    return Event(name, lambda hand, _: with_exact_decimals(event)(hand))


def nth(place: int, colour: Any) -> Event:
    """Draw number `place`, counting from 1, is this colour or item."""
    if not isinstance(place, int) or place < 1:
        raise StationError(f"Draws are counted from 1, so there is no draw {quote(place)}.")
    which = ORDINALS[place - 1] if place <= len(ORDINALS) else f"draw {place}"

    def test(hand: Hand, variant: HasBag) -> bool:
        if place > len(hand):
            raise StationError(f"There is no draw {place} among {len(hand)}. Draw more.")
        return _count(hand[place - 1 : place], colour, variant) == 1

    name = item_name(colour)
    return Event(f"{which} is {name}", test, True, _naming(colour), f"{which} is not {name}")


def first(colour: Any) -> Event:
    """The first draw is this colour or item."""
    return nth(1, colour)


def at_least(number: int, colour: Any) -> Event:
    """This colour or item is drawn at least so many times."""
    _check_number(number)
    opposite = f"no {item_name(colour)}" if number == 1 else f"under {_so_many(number, colour)}"
    return Event(
        f"at least {_so_many(number, colour)}",
        lambda hand, variant: _count(hand, colour, variant) >= number,
        colours=_naming(colour),
        opposite=opposite,
        only_counts=True,
    )


def exactly(number: int, colour: Any) -> Event:
    """This colour or item is drawn just so many times."""
    _check_number(number)
    if number == 0:
        return ~at_least(1, colour)
    return Event(
        f"exactly {_so_many(number, colour)}",
        lambda hand, variant: _count(hand, colour, variant) == number,
        colours=_naming(colour),
        only_counts=True,
    )


def _so_many(number: int, item: Any) -> str:
    """ "2 red", but "2 showing 6", so that two numbers do not run together."""
    name = item_name(item)
    return f"{number} showing {name}" if name.lstrip("-")[:1].isdecimal() else f"{number} {name}"


all_same = Event("all one colour", lambda hand, _: len(set(hand)) <= 1, opposite="mixed colours")
