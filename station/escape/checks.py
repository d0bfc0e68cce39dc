"""Whether a variant's own rules fit together. Each refusal speaks of a rule by the name that its designer gave it."""

from __future__ import annotations

from collections.abc import Collection, Iterable
from typing import TYPE_CHECKING

from station.errors import VariantError, quote, suggest
from station.escape.chamber import collapse_cause
from station.escape.vocabulary import FIVE, LONGEST_NAME, Card, card_title
from station.words import how_many, listing

if TYPE_CHECKING:
    from station.escape.variant import EscapeVariant


def check_own_rules(variant: EscapeVariant) -> None:
    """A rule that is switched off may name anything, so switching a broken one off lets the game be played."""
    _check_colours(variant)
    kinds = [*FIVE, *variant.kinds]
    for name, kind in variant.kinds.items():
        if kind.on:
            _check_names(f"The kind {quote(name)}", [*kind.vented_by, *kind.smothered_by], kinds, "a kind")
    _check_roles(variant, kinds)
    _check_chambers(variant)
    for number, card in enumerate(variant.cards, start=1):
        if card.on:
            _check_card(variant, card, f"The card {quote(card_title(card, number), LONGEST_NAME)}")
    _check_station(variant)


def _check_names(rule: str, names: Iterable[str], known: Collection[str], what: str) -> None:
    for name in names:
        if name not in known:
            cure = suggest(name, dict.fromkeys(known))
            raise VariantError(f"{rule} names {quote(name)}, which is not {what} in this game. {cure}")


def _check_counters(variant: EscapeVariant, rule: str, names: Collection[str]) -> None:
    _check_names(rule, names, variant.colour_of, "a kind or a colour")
    for name in names:
        if name in variant.colours and variant.colour_of[name] != name:
            raise VariantError(f"{rule} names {quote(name)}, which is both a kind and a colour. Rename the colour.")


def _check_colours(variant: EscapeVariant) -> None:
    carried = {colour: name for name, colour in variant.hazards}
    for name, kind in variant.kinds.items():
        if name in FIVE:
            if kind.colour:
                raise VariantError(f"The kind {quote(name)} is one of the five, so its colour is set under [hazards].")
        elif not kind.colour:
            raise VariantError(f"The kind {quote(name)} needs a colour.")
        elif kind.colour in carried:
            both = f"{quote(carried[kind.colour])} and {quote(name)}"
            raise VariantError(f"The kinds {both} share {kind.colour}. Give each its own colour.")
        elif name == "neutral":
            raise VariantError('The kind "neutral" has the word for a colour with no kind. Call it something else.')
        elif kind.colour in FIVE:
            raise VariantError(f"The kind {quote(name)} has {quote(kind.colour)} for its colour, and that is a kind.")
        elif name in variant.colours:
            raise VariantError(f"The kind {quote(name)} has the name of a colour. Call it something else.")
        else:
            carried[kind.colour] = name


def _check_roles(variant: EscapeVariant, kinds: list[str]) -> None:
    held: dict[int, str] = {}
    for name, role in variant.roles.items():
        if role.on:
            _check_names(f"The role {quote(name)}", role.ignores, kinds, "a kind")
            if role.player in held:
                both = f"{quote(held[role.player])} and {quote(name)}"
                raise VariantError(f"Player {role.player} has two roles, {both}. Give a player only one.")
            held[role.player] = name


def _check_chambers(variant: EscapeVariant) -> None:
    for name, chamber in variant.chambers.items():
        if not chamber.on:
            continue
        if name not in variant.cells:
            raise VariantError(
                f"There is a rule for chamber {quote(name)}, but the station has only {listing(variant.cells)}."
            )
        _check_counters(variant, f"Chamber {name}", chamber.contents or ())
        for other in chamber.closed_to:
            if other not in variant.touching[name]:
                raise VariantError(
                    f"Chamber {name} is closed to {quote(other)}, which is not next to it. "
                    f"It touches {listing(variant.touching[name])}."
                )


def _check_card(variant: EscapeVariant, card: Card, title: str) -> None:
    _check_counters(variant, title, card.uses + card.lacks)
    _check_names(title, card.chambers, variant.cells, "a chamber")
    if card.when == "changed" and card.spread:
        raise VariantError(
            f"{title} is tried when a chamber changes, so it cannot spread: that might never end. "
            "Try it when a turn ends, or when a round ends."
        )
    if card.when == "collapses" and (card.take or card.put or card.collapse):
        raise VariantError(f"{title} is tried when a chamber has collapsed, so all that it can do is spread.")
    if not (card.take or card.put or card.spread or card.collapse):
        raise VariantError(f"{title} does nothing yet. Have it take, put, spread or collapse.")
    lacking = {variant.colour_of[name] for name in card.lacks}
    for name in (*card.has, *card.take):
        if variant.colour_of[name] in lacking:
            raise VariantError(f"{title} needs a chamber that has {name} and has no {name}. Choose one or the other.")


def _check_station(variant: EscapeVariant) -> None:
    chambers = variant.book.chambers
    if not any(chamber.launches for chamber in chambers.values()):
        raise VariantError("No chamber launches, so nobody could escape. Let at least one be jettisoned.")
    if (starts := sum(chamber.starts for chamber in chambers.values())) < variant.players:
        raise VariantError(
            f"Pawns may start in {how_many(starts, 'chamber')}, and there are {variant.players} players. "
            "Each needs a start of their own."
        )
    for name, chamber in chambers.items():
        if cause := collapse_cause(variant, chamber.contents or (), name):
            excess = "more than it can hold" if cause == "capacity" else "enough different hazards to collapse it"
            raise VariantError(f"Chamber {name} starts with {excess}. Take some out.")
