"""What the counters in one chamber do to it. Contents are a tuple of colours, in the variant's order."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING, NamedTuple

from station.escape.rulebook import CardInPlay, Counters, KindInPlay

if TYPE_CHECKING:
    from station.escape.variant import EscapeVariant


class Place(NamedTuple):
    """What a card may ask besides the contents. The default is a chamber with no rule or pawn, in set-up."""

    chamber: str = ""
    occupied: bool = False
    round: int = 1


ANYWHERE = Place()


class Settled(NamedTuple):
    counters: Counters  # If it collapsed, what it held at that moment.
    cause: str | None  # "capacity", "hazards", "card", or None if it holds.
    cards: tuple[CardInPlay, ...]  # Those that fired.


def in_order(variant: EscapeVariant, counters: Iterable[str]) -> Counters:
    return tuple(sorted(counters, key=variant.colours.index))


def without(counters: Counters, colour: str) -> Counters:
    """The counters less one of this colour."""
    index = counters.index(colour)
    return counters[:index] + counters[index + 1 :]


def acting(
    variant: EscapeVariant, kinds: Iterable[KindInPlay], counters: Counters, seat: int | None = None
) -> list[KindInPlay]:
    """Those of these kinds that are among the counters, are not smothered, and that this seat does not ignore."""
    ignored = () if seat is None else variant.book.roles[seat].ignores
    return [
        kind
        for kind in kinds
        if kind.colour in counters and kind.smothered_by.isdisjoint(counters) and kind.colour not in ignored
    ]


def is_burning(variant: EscapeVariant, counters: Counters, seat: int | None = None) -> bool:
    """Whether something here drives pawns out at once: this seat's, or any that ignores nothing."""
    return bool(acting(variant, variant.book.burning, counters, seat))


def is_deadly(variant: EscapeVariant, counters: Counters) -> bool:
    """Whether something here kills a pawn that ignores nothing."""
    return bool(acting(variant, variant.book.killing, counters))


def must_flee(variant: EscapeVariant, counters: Counters, seat: int) -> bool:
    """Whether the chamber is burning for this pawn, and does not hold it."""
    return is_burning(variant, counters, seat) and not acting(variant, variant.book.holding, counters, seat)


def capacity(variant: EscapeVariant, chamber: str = "") -> int:
    return variant.book.chambers.get(chamber, variant.book.usual_chamber).capacity


def collapse_cause(variant: EscapeVariant, counters: Counters, chamber: str = "") -> str | None:
    """Why these counters collapse a chamber: "capacity", "hazards", or None if it holds."""
    if len(counters) > capacity(variant, chamber):
        return "capacity"
    return "hazards" if has_all_hazards(variant, counters) else None


def has_all_hazards(variant: EscapeVariant, counters: Counters) -> bool:
    """Whether there are enough different hazards here to collapse a chamber."""
    return len(variant.hazard_of.keys() & counters) >= variant.rules.collapse_hazards


def meets(card: CardInPlay, counters: Counters, place: Place) -> bool:
    """Whether a card's "if" holds."""
    for colour, number in card.needs:
        if counters.count(colour) < number:
            return False
    if card.chambers and place.chamber not in card.chambers:
        return False
    return (
        card.lacks.isdisjoint(counters) and card.occupied in (None, place.occupied) and place.round >= card.from_round
    )


def after_card(variant: EscapeVariant, card: CardInPlay, counters: Counters) -> Counters:
    """The counters once a card has taken what is still there to take, and put its own in."""
    for colour in card.take:
        if colour in counters:
            counters = without(counters, colour)
    return in_order(variant, counters + card.put)


def settled(variant: EscapeVariant, counters: Counters, place: Place = ANYWHERE) -> Settled:
    """A chamber that has changed is tested for collapse. Then each "changed" card is tried once, with another test."""
    cause = collapse_cause(variant, counters, place.chamber)
    fired: tuple[CardInPlay, ...] = ()
    for card in variant.book.cards["changed"]:
        if not cause and meets(card, counters, place):
            counters, fired = after_card(variant, card, counters), (*fired, card)
            cause = collapse_cause(variant, counters, place.chamber) or ("card" if card.collapse else None)
    return Settled(counters, cause, fired)


def is_set_aside(variant: EscapeVariant, colour: str) -> bool:
    """Whether a draw of this colour goes in no chamber."""
    return variant.rules.neutrals == "set_aside" and colour not in variant.kind_of


def after_landing(
    variant: EscapeVariant, counters: Counters, colour: str, place: Place = ANYWHERE
) -> tuple[Counters, str | None]:
    """A chamber's contents once this colour has landed, and the cause if it collapses."""
    return settled(variant, in_order(variant, (*counters, colour)), place)[:2]
