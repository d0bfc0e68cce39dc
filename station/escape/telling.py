"""A Station Escape position in words."""

from __future__ import annotations

from collections import Counter
from collections.abc import Collection, Iterator
from typing import TYPE_CHECKING

from station.escape.chamber import acting, is_deadly
from station.escape.rulebook import IGNITION_KEY, CardInPlay, Counters
from station.words import how_many, listing, player, with_article

if TYPE_CHECKING:
    from station.escape.state import EscapePosition
    from station.escape.variant import EscapeVariant

_MOVING = {1: "move", 2: "move twice", 3: "move three times"}


def with_role(variant: EscapeVariant, seat: int) -> str:
    """ "Player 1", or "Player 1 (scout)"."""
    role = variant.book.roles[seat].name
    return f"{player(seat)} ({role})" if role else player(seat)


def pods(variant: EscapeVariant) -> list[str]:
    """The chambers that launch, if some do not."""
    launching = [name for name, chamber in variant.book.chambers.items() if chamber.launches]
    return launching if len(launching) < len(variant.cells) else []


def is_closed(variant: EscapeVariant, here: str, there: str) -> bool:
    """Whether a wall, or a one-way door that opens the other way, stops all that would pass."""
    return there in variant.book.chambers[here].closed_to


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


def burning_rule(variant: EscapeVariant, counters: Counters) -> str:
    """The rule by which a chamber is burning: the name of the kind."""
    return acting(variant, variant.book.burning, counters)[0].name.capitalize()


def prompt(position: EscapePosition) -> str:
    who = with_role(position.variant, position.active if position.to_move is None else position.to_move)
    match position.awaiting:
        case "start":
            return f"{who} picks a chamber to start in."
        case "fill":
            return f"Set-up: draw a counter for {position.to_fill[0]}."
        case "draw":
            return f"Danger: {who} draws from the bag."
        case "place":
            is_limited = len(position.in_reach(position.active)) < len(position.chambers)
            near = f", in or next to {position.pawns[position.active].at}" if is_limited else ""
            return f"Danger: {who} places {listing(position.hand)}{near}."
        case "flee":
            return f"{who} must flee from {position.pawns[position.fleeing[0]].at}."
        case "react":
            offers = _offers(position)
            return f"Reaction: {who} " + (f"may {listing(offers, 'or')}." if offers else "can do no more.")
    return f"Game over: {_ending(position)}."


def pushable(position: EscapePosition, moves: Collection[str]) -> list[str]:
    """The colours that these moves push."""
    starts = {move.rpartition(" ")[0] for move in moves}
    return [colour for colour in position.variant.book.kinds if position.variant.push_of(colour) in starts]


def _offers(position: EscapePosition) -> list[str]:
    variant, moves = position.variant, position.legal_moves()
    offers = {"move": _MOVING.get(position.moves_left), "remove": "remove a counter"}
    match pushable(position, moves):
        case [colour] if colour == variant.book.pushed_unnamed:
            offers["push"] = f"push {with_article(variant.kind_of[colour])}"
        case [colour]:
            offers["push"] = f"push the {variant.kind_of[colour]}"
        case _:
            offers["push"] = "push a counter"
    verbs = {move.verb for move in moves}
    return [offer for verb, offer in (offers | {"jettison": "jettison"}).items() if offer and verb in verbs]


def _ending(position: EscapePosition) -> str:
    winners = [player(seat) for seat in position.winners]
    if position.variant.wins_together:
        return "everyone escaped, so all win" if winners else "all had to escape, so nobody wins"
    if not winners:
        return "nobody escaped"
    if position.variant.rules.win == "first":
        return f"{listing(winners)} escaped first, and won"
    return f"{listing(winners)} escaped"


def has_won(position: EscapePosition, seat: int) -> bool:
    """Unless all must escape, a player need not wait for the end to know."""
    if position.variant.wins_together:
        return seat in position.winners
    return position.pawns[seat].fate == "escaped"


def standing(position: EscapePosition, seats: Collection[int]) -> str:
    """For these seats: whether those who have left have won, what they do now, and if one is about to be killed."""
    escaped, killed = ([seat for seat in seats if position.pawns[seat].fate == fate] for fate in ("escaped", "killed"))
    lines = []
    if escaped:
        who = f"{listing(map(player, escaped))} {'have' if escaped[1:] else 'has'} escaped"
        if has_won(position, escaped[0]):
            lines.append(f"{who}, and won!")
        elif position.outcome is None:
            lines.append(f"{who}, but nobody wins until everyone has.")
        else:
            lines.append(f"{who}, but not everyone did, so nobody wins.")
    if killed:
        result = "so nobody wins" if position.variant.wins_together else "and lost"
        lines.append(f"{listing(map(player, killed))} {'were' if killed[1:] else 'was'} killed, {result}.")
    if lines and position.outcome is None:
        if position.variant.rules.departed == "rest":
            lines.append("Players who have left rest, and draw no more counters.")
        else:
            lines.append("Players who have left still draw and place counters, so the danger goes on for those aboard.")
    if position.awaiting == "react" and position.active in seats:
        here = position.pawns[position.active].at
        for kind in position.acting_on(position.active, position.variant.book.killing)[:1]:
            lines.append(f"The {kind.name} in {here} kills {player(position.active)} if the turn ends like this.")
    return " ".join(lines)


def describe(position: EscapePosition) -> str:
    variant = position.variant
    lines = [("" if position.in_setup else f"Round {position.round}. ") + position.prompt()]
    for name in variant.cells:
        if name in position.gone:
            lines.append(f"{name}: {'jettisoned' if position.gone[name] == 'jettisoned' else 'collapsed'}.")
        else:
            lines.append(" ".join([*_chamber(position, name), *_doors(position, name), *_own_rules(position, name)]))
    if roles := [with_role(variant, seat) for seat, role in enumerate(variant.book.roles) if role.name]:
        lines.append(f"Roles: {listing(roles)}.")
    lines += [f"{player(seat)}: {pawn.fate}." for seat, pawn in enumerate(position.pawns) if pawn.fate != "aboard"]
    if position.hand:
        lines.append(f"In hand: {listing(position.hand)}.")
    counts_left = ", ".join(f"{count} {colour}" for colour, count in position.bag.items())
    lines.append(f"Bag: {how_many(sum(position.bag.values()), 'counter')} ({counts_left}).")
    return "\n".join(lines)


def _chamber(position: EscapePosition, name: str) -> Iterator[str]:
    counts = Counter(position.chambers[name])
    contents = ", ".join(f"{count} {position.variant.label(colour)}" for colour, count in counts.items()) or "empty"
    yield f"{name}: {contents}."
    if position.burning(name):
        yield "Burning."
    if is_deadly(position.variant, position.chambers[name]):
        yield "Deadly."
    if seats := position.aboard(name):
        yield f"Inside: {listing(map(player, seats))}."


def _doors(position: EscapePosition, name: str) -> Iterator[str]:
    variant, adjacent = position.variant, position.adjacent(name)
    closed = [other for other in position.chambers if is_closed(variant, name, other)]
    if adjacent or not closed:
        yield f"Next to {listing(adjacent) or 'nothing'}."
    else:
        yield "No way out."
    if one_way := [other for other in adjacent if is_closed(variant, other, name)]:
        yield f"One way only to {listing(one_way)}."
    if one_way := [other for other in closed if not is_closed(variant, other, name)]:
        yield f"One way only from {listing(one_way)}."
    if walls := [other for other in closed if is_closed(variant, other, name)]:
        yield f"Walled off from {listing(walls)}."


def _own_rules(position: EscapePosition, name: str) -> Iterator[str]:
    variant, chamber = position.variant, position.variant.book.chambers[name]
    if name in pods(variant):
        yield "A pod: it can be jettisoned."
    if chamber.capacity != variant.rules.capacity:
        yield f"It holds up to {chamber.capacity}."
    if position.awaiting == "start" and not chamber.starts:
        yield "No pawn starts here."
