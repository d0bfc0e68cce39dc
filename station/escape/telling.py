"""A Station Escape position in words."""

from __future__ import annotations

from collections import Counter
from collections.abc import Collection
from typing import TYPE_CHECKING

from station.escape.chamber import acting
from station.escape.rulebook import IGNITION_KEY, CardInPlay, Counters
from station.words import how_many, listing, player, with_article

if TYPE_CHECKING:
    from station.escape.state import EscapePosition
    from station.escape.variant import EscapeVariant

_OFFERS = {"move": "move", "remove": "remove a counter", "push": "push a spill", "jettison": "jettison"}


def counter_names(variant: EscapeVariant, counters: Counters) -> str:
    """ "a spill and an overload", "2 fire and a brown"."""
    names = Counter(variant.kind_of.get(colour, colour) for colour in counters)
    return listing(with_article(name) if count == 1 else f"{count} {name}" for name, count in names.items())


def card_played(variant: EscapeVariant, card: CardInPlay, chamber: str, taken: Counters) -> str:
    """What a card did in the chamber itself, if anything."""
    lost, gained = counter_names(variant, taken), counter_names(variant, card.put)
    if taken and card.put:
        deed = f"{lost} in {chamber} {'turn' if taken[1:] else 'turns'} into {gained}"
    elif taken:
        deed = f"{chamber} loses {lost}"
    elif card.put:
        deed = f"{chamber} gets {gained}"
    elif card.collapse:
        deed = f"this happens in {chamber}"
    else:
        return ""
    return f"{deed[0].upper()}{deed[1:]}." if card.key == IGNITION_KEY else f"“{card.name}”: {deed}."


def spread(variant: EscapeVariant, card: CardInPlay, colour: str, origin: str, chamber: str) -> str:
    return f"“{card.name}”: {variant.kind_of.get(colour, colour)} spreads from {origin} to {chamber}."


def burning_rule(variant: EscapeVariant, counters: Counters, seat: int | None = None) -> str:
    """The rule by which a chamber is burning: the name of the kind."""
    return acting(variant, variant.book.burning, counters, seat)[0].name.capitalize()


def prompt(position: EscapePosition) -> str:
    who = player(position.active if position.to_move is None else position.to_move)
    match position.awaiting:
        case "start":
            return f"{who} picks a chamber to start in."
        case "fill":
            return f"Set-up: draw a counter for {position.to_fill[0]}."
        case "draw":
            return f"Danger: {who} draws from the bag."
        case "place":
            return f"Danger: {who} places {listing(position.hand)}."
        case "flee":
            return f"{who} must flee from {position.pawns[position.fleeing[0]].at}."
        case "react":
            verbs = {move.verb for move in position.legal_moves()}
            offers = [offer for verb, offer in _OFFERS.items() if verb in verbs]
            return f"Reaction: {who} " + (f"may {listing(offers, 'or')}." if offers else "can do no more.")
    fates = {fate: [player(s) for s, p in enumerate(position.pawns) if p.fate == fate] for fate in position.OUTCOMES}
    if not fates["escaped"]:
        return "Game over: nobody escaped."
    return f"Game over: {listing(fates['escaped'])} escaped."


def standing(position: EscapePosition, seats: Collection[int]) -> str:
    """For those of these seats whose pawns have left: whether they have won, and why they still draw."""
    escaped, killed = ([player(s) for s in seats if position.pawns[s].fate == fate] for fate in ("escaped", "killed"))
    lines = []
    if escaped:
        lines.append(f"{listing(escaped)} {'have' if escaped[1:] else 'has'} escaped, and won!")
    if killed:
        lines.append(f"{listing(killed)} {'were' if killed[1:] else 'was'} killed, and lost.")
    if lines and position.outcome is None:
        lines.append("Players who have left still draw and place counters, so the danger goes on for those aboard.")
    return " ".join(lines)


def describe(position: EscapePosition) -> str:
    variant = position.variant
    lines = [("" if position.in_setup else f"Round {position.round}. ") + position.prompt()]
    for name in variant.cells:
        if name in position.gone:
            lines.append(f"{name}: {'jettisoned' if position.gone[name] == 'jettisoned' else 'collapsed'}.")
            continue
        counts = Counter(position.chambers[name])
        contents = ", ".join(f"{count} {variant.label(colour)}" for colour, count in counts.items()) or "empty"
        burning = " Burning." if position.burning(name) else ""
        pawns = f" Inside: {listing(map(player, seats))}." if (seats := position.aboard(name)) else ""
        lines.append(f"{name}: {contents}.{burning}{pawns} Next to {listing(position.adjacent(name)) or 'nothing'}.")
    lines += [f"{player(seat)}: {pawn.fate}." for seat, pawn in enumerate(position.pawns) if pawn.fate != "aboard"]
    if position.hand:
        lines.append(f"In hand: {listing(position.hand)}.")
    counts_left = ", ".join(f"{count} {colour}" for colour, count in position.bag.items())
    lines.append(f"Bag: {how_many(sum(position.bag.values()), 'counter')} ({counts_left}).")
    return "\n".join(lines)
