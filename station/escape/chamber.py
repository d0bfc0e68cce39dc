"""What the counters in one chamber do to it. Contents are a tuple of colours, in the variant's order."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from station.escape.variant import EscapeVariant

Counters = tuple[str, ...]


def in_order(variant: EscapeVariant, counters: Iterable[str]) -> Counters:
    return tuple(sorted(counters, key=variant.colours.index))


def without(counters: Counters, colour: str) -> Counters:
    """The counters less one of this colour."""
    index = counters.index(colour)
    return counters[:index] + counters[index + 1 :]


def is_burning(variant: EscapeVariant, counters: Counters) -> bool:
    """Fire burns unless a breach has let the air out."""
    return variant.hazards.fire in counters and variant.hazards.breach not in counters


def collapse_cause(variant: EscapeVariant, counters: Counters) -> str | None:
    """Why these counters collapse a chamber: "capacity", "hazards", or None if it holds."""
    if len(counters) > variant.rules.capacity:
        return "capacity"
    return "hazards" if has_all_hazards(variant, counters) else None


def has_all_hazards(variant: EscapeVariant, counters: Counters) -> bool:
    """Whether there are enough different hazards here to collapse a chamber."""
    return len(variant.hazard_of.keys() & counters) >= variant.rules.collapse_hazards


def ignited(variant: EscapeVariant, counters: Counters) -> Counters:
    """The counters after any ignition: with no fire there, a spill and an overload turn into one."""
    spill, overload, fire = variant.hazards.spill, variant.hazards.overload, variant.hazards.fire
    if spill in counters and overload in counters and fire not in counters:
        return in_order(variant, (*without(without(counters, spill), overload), fire))
    return counters


def is_set_aside(variant: EscapeVariant, colour: str) -> bool:
    """Whether a draw of this colour goes in no chamber."""
    return variant.rules.neutrals == "set_aside" and colour not in variant.hazard_of


def after_landing(variant: EscapeVariant, counters: Counters, colour: str) -> tuple[Counters, str | None]:
    """A chamber's contents once this colour has landed, and the cause if it collapses."""
    counters = in_order(variant, (*counters, colour))
    cause = collapse_cause(variant, counters)
    return (counters, cause) if cause else (ignited(variant, counters), None)
