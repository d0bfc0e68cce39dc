"""What a question to a distribution means: a value, a set of them, an event, a function or a dict."""

from collections.abc import Callable, Iterable, Mapping
from fractions import Fraction
from functools import cached_property
from numbers import Real
from typing import Any

from station.chance.decimals import exactly_as_meant, kinds_in, with_exact_decimals
from station.chance.events import Event
from station.chance.exact_numbers import is_number
from station.chance.function_slips import check_constant, check_takes_one
from station.chance.items import Bag, as_written
from station.chance.lookup import KnownValues
from station.chance.showing import value_text
from station.errors import StationError, quote, suggest


class Askable(Mapping[Any, Fraction]):
    """The half of `Distribution` that reads what is asked, and refuses a slip. It works out no chance."""

    _ruled_out: frozenset[Any] = frozenset()  # Values that were named, but cannot happen.

    @cached_property
    def _weights(self) -> dict[Any, int]:
        raise NotImplementedError

    def matches(self, event: Any) -> Callable[[Any], bool]:
        """The event as a function that says yes or no to a value."""
        if isinstance(event, Event):
            return self._given_values(self._judge(event))
        if callable(event):
            test = self._given_values(event)
            return lambda value: _yes_or_no(test(value))
        if isinstance(event, Mapping):
            raise StationError(
                f"{quote(event)} is no event. Give a value, a set of them, or a function that tests one."
            )
        if self._is_one_value(event):
            return {self._value(event)}.__contains__
        if isinstance(event, range) and any(map(is_number, self)):
            return event.__contains__
        return set(map(self._value, event)).__contains__

    def _where(self, event: Any) -> list[Any]:
        """The values with which the event happens."""
        found = list(filter(self.matches(event), self))
        if len(found) in (0, len(self)):
            self._look_for_slips(event)
        return found

    def _look_for_slips(self, function: Any) -> None:
        if callable(function) and not isinstance(function, Event):
            check_constant(self._given_values(function), self._weights)

    def _value(self, asked: Any) -> Any:
        """The value that is meant. One that only looks like a value here is refused, and not given chance 0."""
        return self._known.find(asked)

    @cached_property
    def _known(self) -> KnownValues:
        return KnownValues([*self, *self._ruled_out])

    def _given_values(self, function: Callable[[Any], Any]) -> Callable[[Any], Any]:
        """The function, set to work with decimals as they were meant."""
        check_takes_one(function)
        function = with_exact_decimals(function)
        return (lambda value: function(exactly_as_meant(value))) if self._has_decimals else function

    @cached_property
    def _has_decimals(self) -> bool:
        return not kinds_in(self._weights).isdisjoint({float, Fraction})

    def _judge(self, event: Event) -> Callable[[Any], bool]:
        """An event such as `at_least`, whose items are looked for among the parts of the values."""
        items = Bag.unchecked(
            dict.fromkeys((item for value in (*self, *self._ruled_out) for item in event.hand(value)), 1)
        )
        known = KnownValues(items.colours)
        for item in event.colours:
            known.find(as_written(items, item))
        return lambda value: event(event.hand(value), items)

    def _is_one_value(self, event: Any) -> bool:
        if isinstance(event, tuple | frozenset):
            kind = tuple if isinstance(event, tuple) else frozenset
            return any(isinstance(value, kind) for value in self)
        return isinstance(event, str) or not isinstance(event, Iterable)

    def _table(self, table: Mapping[Any, Any]) -> dict[Any, Any]:
        """A dict with an entry for some values, under those values as they are written here."""
        entries: dict[Any, Any] = {}
        slips = []  # They matter only if some value is left with no entry.
        for key, entry in table.items():
            try:
                value = self._value(key)
            except StationError as error:
                slips.append(error)
                continue
            if entries.setdefault(value, entry) is not entry and entries[value] != entry:
                raise StationError(f"{quote(key)} is there twice, with different entries. Keep one.")
        if left_out := [value for value in self if value not in entries]:
            if slips:
                raise slips[0]
            for key in entries:
                if not (key in self or key in self._ruled_out or isinstance(key, Real)):
                    raise StationError(f"There is no value {quote(key)}. {suggest(key, map(value_text, left_out))}")
        return entries

    def _function(self, function: Any) -> Callable[[Any], Any]:
        if callable(function) and not isinstance(function, Event):
            return self._given_values(function)
        if not isinstance(function, Mapping):
            return self.matches(function)
        table = self._table(function)
        if left_out := [value for value in self if value not in table]:
            raise StationError(f"The dict has no entry for {quote(left_out[0])}. Give one for every value.")
        return table.__getitem__


def _yes_or_no(verdict: Any) -> bool:
    if type(verdict) is not bool and (isinstance(verdict, Askable) or callable(verdict)):
        raise StationError(
            "A test says yes or no, and this one gave a distribution or a function. For a second stage, use .map(…) "
            "first. To call a function, put () after its name."
        )
    return bool(verdict)
