"""What follows when chambers change, as in `station.escape.changes`."""

from station.escape.kernel.chambers import (
    adjacent,
    awake,
    collapse,
    kinds_fire,
    kinds_in,
    put_in,
    take_out,
)
from station.escape.kernel.sizes import BURNS, STIRS
from station.kernel.bits import count, lowest, rest
from station.kernel.jit import Record, compiled, inline

CHANGED, TURN_ENDS, ROUND_ENDS, COLLAPSES = range(4)  # As in vocabulary.When.
TAKE, PUT, SPREAD = range(3)


@inline
def settle(variant: Record, game: Record, chamber: int) -> None:
    """Most changes stir nothing, and one look in a table shows that."""
    effects = variant.effects[kinds_in(variant, game, chamber)]
    if effects >> STIRS | (game.total[chamber] > variant.calm_up_to[chamber]):
        if variant.own or _holds(variant, game, chamber):  # A plain collapse needs no call.
            _collapse_or_try_cards(variant, game, chamber)
        else:
            collapse(variant, game, chamber)
        effects = variant.effects[kinds_in(variant, game, chamber)]
    game.burning ^= ((game.burning >> chamber ^ effects >> BURNS) & 1) << chamber
    game.driven ^= (game.driven ^ effects) & game.pawns[chamber]


@compiled
def _collapse_or_try_cards(variant: Record, game: Record, chamber: int) -> None:
    cards, holds = variant.cards[CHANGED], _holds(variant, game, chamber)
    while cards and holds:
        card, cards = lowest(cards), rest(cards)
        if _meets(variant, game, card, chamber):
            _fires(variant, game, card)
            _take_and_put(variant, game, card, chamber)
            holds = _holds(variant, game, chamber)
            if holds and variant.card_collapses >> card & 1:
                game.by_card, holds = game.by_card | 1 << chamber, False
    if variant.capacity[chamber] != variant.usual_capacity and game.total[chamber] > variant.calm_up_to[chamber]:
        game.fired[variant.chamber_slot[chamber]] += 1
    if not holds:
        collapse(variant, game, chamber)


@inline
def _holds(variant: Record, game: Record, chamber: int) -> bool:
    """The test for collapse, which notes the cause."""
    hazards = game.has[chamber] & variant.hazards
    if game.total[chamber] > variant.capacity[chamber]:
        game.overfull |= 1 << chamber
    elif count(hazards) >= variant.collapse_hazards:
        game.hazardous |= 1 << chamber
        kinds_fire(variant, game, hazards)
    else:
        return True
    return False


# Cards


@inline
def would_meet(variant: Record, game: Record, card: int, chamber: int, has: int, colour: int, more: int) -> bool:
    """Whether the chamber would meet a card, its pawns aside, with these colours and so many more of one of them."""
    if has & variant.card_asks[card] != variant.card_needs[card]:
        return False
    several = variant.card_needs_several[card]
    while several:
        each, several = lowest(several), rest(several)
        if game.counts[chamber, each] + (more if each == colour else 0) < variant.card_counts[card, each]:
            return False
    return variant.card_chambers[card] >> chamber & 1 and game.turns >= variant.card_first_turn[card]


@inline
def _meets(variant: Record, game: Record, card: int, chamber: int) -> bool:
    barred = variant.cards_without_pawns if game.pawns[chamber] else variant.cards_with_pawns
    return would_meet(variant, game, card, chamber, game.has[chamber], 0, 0) and not barred >> card & 1


@inline
def _fires(variant: Record, game: Record, card: int) -> None:
    game.fired[variant.card_slot[card]] += 1
    kinds_fire(variant, game, variant.card_needs[card])


@inline
def _take_and_put(variant: Record, game: Record, card: int, chamber: int) -> bool:
    """Returns whether that changed anything."""
    changed = variant.card_lengths[card, PUT] > 0
    for index in range(variant.card_lengths[card, TAKE]):
        if game.counts[chamber, variant.card_lists[card, TAKE, index]]:
            take_out(game, chamber, variant.card_lists[card, TAKE, index])
            changed = True
    for index in range(variant.card_lengths[card, PUT]):
        put_in(game, chamber, variant.card_lists[card, PUT, index])
    return changed


@inline
def _spread(variant: Record, game: Record, card: int, chamber: int) -> None:
    for index in range(variant.card_lengths[card, SPREAD]):
        colour, near = variant.card_lists[card, SPREAD, index], adjacent(variant, game, chamber)
        while near:
            other, near = lowest(near), rest(near)
            if not game.counts[other, colour]:
                put_in(game, other, colour)
                settle(variant, game, other)


@compiled
def try_timed_cards(variant: Record, game: Record, when: int, chambers: int) -> None:
    cards = variant.cards[when]
    while cards:
        card, cards = lowest(cards), rest(cards)
        left, found = chambers & game.live, 0
        while left:
            chamber, left = lowest(left), rest(left)
            found |= _meets(variant, game, card, chamber) << chamber
        while found & game.live:
            chamber = lowest(found & game.live)
            found &= ~(1 << chamber)
            _fires(variant, game, card)
            if _take_and_put(variant, game, card, chamber):
                settle(variant, game, chamber)
            if game.live >> chamber & 1:
                _spread(variant, game, card, chamber)
                if variant.card_collapses >> card & 1:
                    game.by_card |= 1 << chamber
                    collapse(variant, game, chamber)


@compiled
def try_collapse_cards(variant: Record, game: Record) -> None:
    while game.fallen:
        chamber, game.fallen = lowest(game.fallen), rest(game.fallen)
        cards = variant.cards[COLLAPSES]
        while cards:
            card, cards = lowest(cards), rest(cards)
            if _meets(variant, game, card, chamber):
                _fires(variant, game, card)
                _spread(variant, game, card, chamber)


# Fleeing


@inline
def evacuate(variant: Record, game: Record, driven_before: int) -> None:
    """Finish a move, or some cards. Pawns then flee if they have a reason that they did not have before."""
    if variant.own and game.fallen:
        try_collapse_cards(variant, game)
    seats = game.driven & ~driven_before & game.aboard
    while seats and not (variant.own and game.decided):
        seat, seats = lowest(seats), rest(seats)
        kinds_fire(variant, game, awake(variant, game, game.at[seat]) & variant.burning[seat])
        game.fleeing |= (adjacent(variant, game, game.at[seat]) != 0) << seat
