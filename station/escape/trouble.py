"""How the bots judge a chamber: by what its kinds and the cards would do, and never by a name."""

from __future__ import annotations

from collections.abc import Collection
from functools import lru_cache
from typing import TYPE_CHECKING

from station.escape.chamber import Place, acting, meets
from station.escape.rulebook import CardInPlay, Counters, Rulebook

if TYPE_CHECKING:
    from station.escape.variant import EscapeVariant

COUNTER = 4  # The trouble of one counter, which takes one action to clear.
BURNING, LINGERING, PUSHED, BRINK, STUCK, DEADLY = 6, 3, 2, 8, 40, 120
COLLAPSE = 200  # Nothing is worse.
LOST = 64  # Stands for the distance from a chamber that has no way to one that launches.


@lru_cache(maxsize=4096)
def trouble(book: Rulebook, counters: Counters, place: Place, seat: int | None) -> int:
    """How bad it is to be with these counters: for one seat's pawn, or for any that ignores nothing."""
    room = book.chambers[place.chamber].capacity
    if len(counters) > room or any(meets(card, counters, place) for card in deadly_cards(book)):
        return COLLAPSE
    roomy, crowded = trouble_of_kinds(book, frozenset(book.kinds.keys() & counters), seat)
    return min(COUNTER * len(counters) + (crowded if len(counters) >= room - 1 else roomy), COLLAPSE)


@lru_cache(maxsize=4096)
def trouble_of_kinds(book: Rulebook, kinds: frozenset[str], seat: int | None) -> tuple[int, int]:
    """The part that depends on which kinds are there: with room to spare, and when the chamber is nearly full."""
    variant = book.variant
    to_spare = variant.rules.collapse_hazards - len(variant.hazard_of.keys() & kinds)
    if to_spare <= 0:
        return COLLAPSE, COLLAPSE
    soon, cleared = _after_cards(book, kinds)
    score = -COUNTER * cleared
    if acting(variant, book.killing, soon, seat):
        score += DEADLY
    if not acting(variant, book.holding, soon, seat):  # A pawn that is held does not have to flee.
        score += BURNING if acting(variant, book.burning, soon, seat) else 0
        score += LINGERING if acting(variant, book.lingering, soon, seat) else 0
    score += sum({"remove": 0, "push": PUSHED, "never": STUCK}[book.removal(colour)] for colour in soon)
    return score + BRINK if to_spare == 1 else score, score + BRINK


def _after_cards(book: Rulebook, kinds: frozenset[str]) -> tuple[Counters, int]:
    """The kinds to reckon with once the cards have had their say, and how many counters they would clear.

    Only cards that ask about nothing but which kinds are there can be foreseen like this. To be safe, a card that puts
    something in is not trusted to take anything away.
    """
    soon, cleared = set(kinds), 0
    for card in (*book.cards["changed"], *book.cards["turn_ends"], *book.cards["round_ends"]):
        asks_more = card.chambers or card.occupied is False or card.from_round > 1 or card.lacks - book.kinds.keys()
        if asks_more or card.lacks & soon or not all(colour in soon and n == 1 for colour, n in card.needs):
            continue
        if card.put:
            soon |= book.kinds.keys() & card.put
        else:
            soon, cleared = soon - set(card.take), cleared + len(card.take)
    return tuple(soon), cleared


@lru_cache(maxsize=64)
def deadly_cards(book: Rulebook) -> list[CardInPlay]:
    """Those that collapse a chamber, or put a kind that kills in it."""
    killers = {kind.colour for kind in book.killing}
    return [card for cards in book.cards.values() for card in cards if card.collapse or killers.intersection(card.put)]


def distances(variant: EscapeVariant, chambers: Collection[str]) -> dict[str, int]:
    """For each of these chambers, the fewest moves through them to one that launches."""
    found = {name: 0 for name in chambers if variant.book.chambers[name].launches}
    for moves in range(1, len(chambers) - len(found) + 1):
        near = [name for name in chambers if name not in found and found.keys() & variant.neighbours[name]]
        if not near:
            break
        found |= dict.fromkeys(near, moves)
    return {name: found.get(name, LOST) for name in chambers}
