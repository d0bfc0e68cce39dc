"""Why a rule can never fire, however the game is played. `firing.py` says what firing is.

A reason given here is always true. Some rules that cannot fire are too tangled to get one.
"""

from __future__ import annotations

import math
from collections import Counter
from typing import TYPE_CHECKING

from station.errors import VariantError, quote
from station.escape.board import MOST_DRAWS
from station.escape.chamber import is_set_aside
from station.escape.rulebook import CardInPlay, ChamberInPlay, KindInPlay, RoleInPlay
from station.words import how_many, listing, player

if TYPE_CHECKING:
    from station.escape.variant import EscapeVariant


def why_it_cannot_fire(variant: EscapeVariant, key: str) -> str:
    """A sentence, or "" if the rule may fire. The key is as in `rules_in_force`, but the rule need not be in force."""
    table, _, name = key.partition(".")
    if key not in variant.rules_in_force():
        return _why_not_in_force(variant, key)
    possible, book = _Possible(variant), variant.book
    if key in possible.cards:
        return possible.against_card(possible.cards[key])
    if table == "kinds":
        return possible.against_kind(book.kinds[variant.colour_of[name]])
    if table == "chambers":
        return possible.against_chamber(book.chambers[name])
    if table == "roles":
        return possible.against_role(book.roles[variant.roles[name].player - 1])
    return possible.against_option(name)


def colours_in_play(variant: EscapeVariant) -> list[str]:
    """The colours that may ever be in a chamber."""
    return [colour for colour, most in _Possible(variant).most.items() if most]


def _why_not_in_force(variant: EscapeVariant, key: str) -> str:
    table, _, name = key.partition(".")
    if table == "roles" and name in variant.roles and variant.roles[name].on:
        return f"It is for {player(variant.roles[name].player - 1)}, and the game has only {variant.players} players."
    cards = [str(number + 1) for number in range(len(variant.cards))]
    named = {"kinds": list(variant.kinds), "chambers": list(variant.chambers), "roles": list(variant.roles)}
    named |= {"cards": cards, "rules": list(variant.OWN_OPTIONS)}
    if name not in named.get(table, []):
        raise VariantError(f"This variant has no rule {quote(key)}.")
    if table == "cards" and (card := variant.cards[int(name) - 1]).on:
        return f"It uses {next(filter(variant.is_off, card.uses))}, which is switched off."
    return "It is switched off."


class _Possible:
    """The most that could ever be in play, and what that rules out."""

    def __init__(self, variant: EscapeVariant) -> None:
        self.variant, self.rules, self.book = variant, variant.rules, variant.book
        self.cards = {card.key: card for cards in self.book.cards.values() for card in cards}
        self.most = {colour: self._most_without_cards(colour) for colour in variant.colours}
        self.live: list[CardInPlay] = []  # The cards that may fire. Each may bring in what another needs.
        while more := [card for card in self.cards.values() if card not in self.live and not self.against_card(card)]:
            self.live += more
            self.most |= {colour: math.inf for card in more for colour in card.put + card.spread}

    def _most_without_cards(self, colour: str) -> float:
        drawn = 0 if is_set_aside(self.variant, colour) else self.variant.bag.get(colour, 0)
        if self.variant.house_rule or (drawn and self.rules.replacement):
            return math.inf
        return drawn + sum((chamber.contents or ()).count(colour) for chamber in self.book.chambers.values())

    @property
    def kinds(self) -> list[KindInPlay]:
        """Those that may come into play."""
        return [kind for kind in self.book.kinds.values() if self.most[kind.colour]]

    def _name(self, colour: str) -> str:
        return next((name for name, its in self.variant.kind_colours.items() if its == colour), colour)

    def _why_absent(self, colour: str) -> str:
        drawn = (
            f"{colour} is a neutral that is set aside" if self.variant.bag.get(colour) else f"the bag has no {colour}"
        )
        return f"{drawn}, no chamber starts with any, and no card that can fire adds any"

    # Cards

    def against_card(self, card: CardInPlay) -> str:
        if card.from_round > self.rules.max_rounds:
            rounds = how_many(self.rules.max_rounds, "round")
            return f"It waits for round {card.from_round:,}, and the game ends after {rounds}."
        for colour, number in card.needs:
            if not self.most[colour]:
                return f"It needs {self._name(colour)}, which never comes into play: {self._why_absent(colour)}."
            if self.most[colour] < number:
                return f"It needs {number} {self._name(colour)}, and the whole game has only {self.most[colour]}."
        if card in self.book.cards["collapses"]:
            return self._against_collapse_card(card)
        if card in self.book.cards["turn_ends"] and card.occupied is False:
            return "It needs a chamber with no pawn, and is tried only where the pawn whose turn it was stands."
        if (needed := sum(dict(card.needs).values())) > (room := max(self._capacities(card))):
            return f"It needs {needed} counters in one chamber, which would collapse first: it holds at most {room}."
        hazards = [self._name(colour) for colour, _ in card.needs if colour in self.variant.hazard_of]
        if len(hazards) >= self.rules.collapse_hazards:
            limit = self.rules.collapse_hazards
            return f"It needs {listing(hazards)} together, and {limit} different hazards collapse a chamber first."
        return self._forestalled(card)

    def _capacities(self, card: CardInPlay) -> list[int]:
        return [self.book.chambers[name].capacity for name in card.chambers or self.book.chambers]

    def _against_collapse_card(self, card: CardInPlay) -> str:
        if self.variant.house_rule:
            return ""
        fullest = max(self._capacities(card)) + max([1, *(len(other.put) for other in self.live)])
        if (needed := sum(dict(card.needs).values())) > fullest:
            return f"It needs {needed} counters in one chamber, which never has more than {fullest} as it collapses."
        can_overfill = sum(self.most.values()) > min(self._capacities(card))
        if can_overfill or self._hazards_can_collapse() or any(other.collapse for other in self.live):
            return ""
        return "It waits for a collapse, and the game has too few counters and too few hazards to cause one."

    def _forestalled(self, card: CardInPlay) -> str:
        """A "changed" card is always too late if an earlier one fires whenever it would, and spoils its condition."""
        cards = self.book.cards["changed"]
        watched = card.lacks | dict(card.needs).keys()
        for earlier in reversed(cards[: cards.index(card)] if card in cards else ()):
            spoilers = [self._name(colour) for colour in earlier.put if colour in card.lacks]
            if _is_met_whenever(earlier, card) and (earlier.collapse or spoilers):
                deed = "collapses the chamber" if earlier.collapse else f"puts {spoilers[0]} there"
                return f"Wherever it would fire, “{earlier.name}” comes first and {deed}."
            if not watched.isdisjoint(earlier.take + earlier.put):
                break
        return ""

    # Kinds

    def against_kind(self, kind: KindInPlay) -> str:
        colour = kind.colour
        if not self.most[colour]:
            return f"It never comes into play: {self._why_absent(colour)}."
        has_effect = kind.drives_out != "no" or kind.holds or kind.stuns or kind.kills
        is_felt = has_effect and any(colour not in role.ignores for role in self.book.roles)
        smothers = any(colour in other.smothered_by for other in self.kinds)
        vents = any(colour in other.vented_by and other.removal == "push" for other in self.kinds)
        is_needed = any(colour in dict(card.needs) for card in self.live)
        collapses = kind.hazard and self._hazards_can_collapse()
        if is_felt or kind.removal != "remove" or smothers or vents or is_needed or collapses:
            return ""
        on_pawns = "Every player ignores it" if has_effect else "It does nothing to pawns"
        as_hazard = f"{self.rules.collapse_hazards} different hazards can never be in one chamber"
        return f"{on_pawns}, no card that can fire needs it, and {as_hazard if kind.hazard else 'it is not a hazard'}."

    def _hazards_can_collapse(self) -> bool:
        return sum(kind.hazard for kind in self.kinds) >= self.rules.collapse_hazards

    # Chambers, roles and options

    def against_chamber(self, chamber: ChamberInPlay) -> str:
        usual = self.book.usual_chamber
        if chamber == usual:
            return "It changes nothing: the chamber is like any other."
        counters = sum(self.most.values())
        if chamber._replace(capacity=usual.capacity) == usual and counters <= min(chamber.capacity, usual.capacity):
            return f"Its capacity never matters, since the whole game has only {how_many(int(counters), 'counter')}."
        return ""

    def against_role(self, role: RoleInPlay) -> str:
        if (role.draws, role.actions, role.moves) != (self.rules.draws, self.rules.actions, 1):
            return ""
        if not role.ignores:
            return "It changes nothing: the player is like any other."
        if any(self.most[colour] for colour in role.ignores):
            return ""
        return f"No {listing(sorted(map(self._name, role.ignores)), 'or')} ever comes into play for it to ignore."

    def against_option(self, key: str) -> str:
        rules = self.rules
        if key == "removed" and rules.replacement:
            return "With replacement the bag never changes, so nothing goes in it."
        if key == "removed" and not any(self._can_be_removed(colour) for colour in self.most if self.most[colour]):
            return "No counter that comes into play can be removed."
        if key == "draws_rise" and rules.draws_rise >= rules.max_rounds:
            rounds = how_many(rules.max_rounds, "round")
            return f"The draws would first rise in round {rules.draws_rise + 1}, and the game ends after {rounds}."
        if key == "draws_rise" and all(role.draws == MOST_DRAWS for role in self.book.roles):
            return f"Every player already draws {MOST_DRAWS} counters, which is the most."
        if key == "placing" and not any(self.most.values()):
            return "Every counter that is drawn is set aside, so none is placed."
        return ""

    def _can_be_removed(self, colour: str) -> bool:
        removal = self.book.removal(colour)
        return removal == "remove" or (removal == "push" and self.rules.lone_spill == "vents")


def _is_met_whenever(card: CardInPlay, other: CardInPlay) -> bool:
    """Whether a card's "if" holds wherever the other's does."""
    counters = Counter(dict(card.needs)) <= Counter(dict(other.needs)) and card.lacks <= other.lacks
    chambers = not card.chambers or (bool(other.chambers) and set(other.chambers) <= set(card.chambers))
    return counters and chambers and card.occupied in (None, other.occupied) and card.from_round <= other.from_round
