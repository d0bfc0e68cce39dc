"""Two containers that cannot be changed, so that states and variants can share them safely."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any, TypeVar

K = TypeVar("K")
V = TypeVar("V")


class FrozenMap(dict[K, V]):
    """A dict that cannot be changed, and so can be hashed."""

    def __hash__(self) -> int:  # type: ignore[override]
        return hash(frozenset(self.items()))

    def __reduce__(self) -> tuple[type, tuple[Mapping[K, V]]]:
        return type(self), (dict(self),)

    def _refuse(self, *args: Any, **kwargs: Any) -> Any:
        raise TypeError("This mapping cannot be changed. Make a copy with dict(...) and change that.")

    __setitem__ = __delitem__ = __ior__ = clear = pop = popitem = setdefault = update = _refuse


class History(Sequence[str]):
    """The moves so far. Each history links to the one before, so a long game stores each move once."""

    __slots__ = ("_before", "_last", "_length")

    def __init__(self, before: History | None = None, last: str = "") -> None:
        self._before = before
        self._last = last
        self._length: int = 0 if before is None else before._length + 1

    @staticmethod
    def of(moves: Iterable[str]) -> History:
        history = History()
        for move in moves:
            history = History(history, move)
        return history

    def __reversed__(self) -> Iterator[str]:
        link = self
        while link._before is not None:
            yield link._last
            link = link._before

    def __iter__(self) -> Iterator[str]:
        return reversed(list(reversed(self)))

    def __len__(self) -> int:
        return self._length

    def __getitem__(self, index: Any) -> Any:
        return self._last if index == -1 and self._length else tuple(self)[index]

    def __eq__(self, other: object) -> bool:
        return isinstance(other, History | tuple | list) and list(self) == list(other)

    def __hash__(self) -> int:
        return hash(tuple(self))

    def __reduce__(self) -> tuple[Any, ...]:
        return History.of, (tuple(self),)

    def __repr__(self) -> str:
        return repr(list(self))
