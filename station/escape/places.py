"""When it matters where counters land: in which chamber, in which round, and whether a pawn is there."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import product
from typing import Any

from station.chance.exact_numbers import whole_number
from station.errors import StationError, quote, suggest
from station.escape.chamber import Place, capacity
from station.escape.rulebook import CardInPlay
from station.escape.variant import EscapeVariant


def cards_in(variant: EscapeVariant, place: Place) -> list[CardInPlay]:
    """The "changed" cards that apply to this chamber in this round."""
    cards = variant.book.cards["changed"]
    return [card for card in cards if _names(card, place.chamber) and card.from_round <= place.round]


def plainest(variant: EscapeVariant, place: Place) -> Place:
    """The one place that stands for all those in which a counter that lands does the same."""
    cards = cards_in(variant, place)
    occupied = place.occupied and any(card.occupied is not None for card in cards)
    return Place(_first_alike(variant)[place.chamber], occupied, max((card.from_round for card in cards), default=1))


def places(variant: EscapeVariant, chamber: Any = None, occupied: Any = None, in_round: Any = None) -> list[Place]:
    """The different places that fit what is given. There is just one, unless a rule asks about what is not."""
    if occupied not in (None, True, False):
        raise StationError(f"occupied is True or False, not {quote(occupied)}.")
    number = None if in_round is None else whole_number(in_round)
    if in_round is not None and (number is None or number < 1):
        raise StationError(f"in_round is a whole number, 1 or more, not {quote(in_round)}.")
    return _places(variant, None if chamber is None else read_chamber(variant, chamber), occupied, number)


def read_chamber(variant: EscapeVariant, chamber: Any) -> str:
    name = str(chamber).strip().upper()
    if name not in variant.cells:
        raise StationError(f"There is no chamber {quote(chamber)}. {suggest(name, variant.cells)}")
    return name


def which_place(found: Sequence[Place], call: str) -> StationError:
    """The error for an answer that differs among these places. `call` is how to ask, up to the missing argument."""
    if len({place.chamber for place in found}) > 1:
        what, argument = "which chamber it is", f'chamber="{max(place.chamber for place in found)}"'
    elif len({place.round for place in found}) > 1:
        what, argument = "the round", f"in_round={max(place.round for place in found)}"
    else:
        what, argument = "whether a pawn is in the chamber", "occupied=True"
    return StationError(f"Under these rules the answer depends on {what}. Say so, as in {call}{argument}).")


@lru_cache(maxsize=64)
def _places(variant: EscapeVariant, chamber: str | None, occupied: bool | None, in_round: int | None) -> list[Place]:
    every = product(
        variant.cells if chamber is None else [chamber],
        [False, True] if occupied is None else [bool(occupied)],
        sorted({1, *(card.from_round for card in variant.book.cards["changed"])}) if in_round is None else [in_round],
    )
    return list(dict.fromkeys(plainest(variant, Place(*each)) for each in every))


@lru_cache(maxsize=64)
def _first_alike(variant: EscapeVariant) -> dict[str, str]:
    """For each chamber, the first with the same capacity and the same "changed" cards. A usual one has no name."""
    first: dict[tuple[Any, ...], str] = {}
    cards = variant.book.cards["changed"]
    return {
        name: first.setdefault((capacity(variant, name), *(_names(card, name) for card in cards)), name)
        for name in ("", *variant.cells)
    }


def _names(card: CardInPlay, chamber: str) -> bool:
    return not card.chambers or chamber in card.chambers
