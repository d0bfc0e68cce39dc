"""A variant's kinds, chambers, roles and cards as the engine uses them.

Rules that are switched off are left out, every gap is filled with the usual value, and counters go by their colours.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable
from typing import TYPE_CHECKING, NamedTuple, get_args

from station.escape.vocabulary import FIVE, IGNITION, PUSHED_UNNAMED, Card, ChamberRule, Kind, When, card_title

if TYPE_CHECKING:
    from station.escape.variant import EscapeVariant

Counters = tuple[str, ...]  # Colours, in the variant's order.
IGNITION_KEY = "rules.ignition"


class KindInPlay(NamedTuple):
    name: str
    colour: str
    sign: str
    hazard: bool
    drives_out: str
    holds: bool
    stuns: bool
    kills: bool
    removal: str
    vented_by: frozenset[str]
    smothered_by: frozenset[str]


class ChamberInPlay(NamedTuple):
    capacity: int
    launches: bool
    starts: bool
    closed_to: tuple[str, ...]
    contents: Counters | None  # None if it takes set-up draws.


class RoleInPlay(NamedTuple):
    name: str  # Empty for a player with no role.
    draws: int
    actions: int
    moves: int
    ignores: frozenset[str]


class CardInPlay(NamedTuple):
    key: str  # As in `Variant.rules_in_force`.
    name: str
    needs: tuple[tuple[str, int], ...]  # The least of each colour, for both `has` and `take`.
    lacks: frozenset[str]
    chambers: tuple[str, ...]
    occupied: bool | None
    from_round: int
    take: Counters
    put: Counters
    spread: Counters
    collapse: bool


class Rulebook:
    def __init__(self, variant: EscapeVariant) -> None:
        self.variant = variant
        own = {name: kind for name, kind in variant.kinds.items() if kind.on}
        kinds = [self._kind(name, kind) for name, kind in (FIVE | own).items()]
        self.kinds = {kind.colour: kind for kind in sorted(kinds, key=lambda kind: variant.colours.index(kind.colour))}
        self.chambers = {name: self._chamber(variant.chambers.get(name)) for name in variant.cells}
        self.usual_chamber = self._chamber(None)
        self.roles = tuple(self._role(seat) for seat in range(variant.players))
        self.cards = {when: self._cards(when) for when in get_args(When)}
        self.pushed_unnamed = variant.colour_of[PUSHED_UNNAMED]
        # The kinds that have each effect on a pawn.
        self.burning = tuple(kind for kind in self.kinds.values() if kind.drives_out == "at_once")
        self.lingering = tuple(kind for kind in self.kinds.values() if kind.drives_out == "after_turn")
        self.holding = tuple(kind for kind in self.kinds.values() if kind.holds)
        self.stunning = tuple(kind for kind in self.kinds.values() if kind.stuns)
        self.killing = tuple(kind for kind in self.kinds.values() if kind.kills)

    def removal(self, colour: str) -> str:
        return self.kinds[colour].removal if colour in self.kinds else "remove"

    def _colours(self, names: Iterable[str]) -> Counters:
        return tuple(self.variant.colour_of[name] for name in names if not self.variant.is_off(name))

    def _set_of(self, names: Iterable[str]) -> frozenset[str]:
        return frozenset(self._colours(names))

    def _kind(self, name: str, kind: Kind) -> KindInPlay:
        colour = self.variant.colour_of[name]
        vents, smothers = self._set_of(kind.vented_by), self._set_of(kind.smothered_by)
        effects = (kind.hazard, kind.drives_out, kind.holds, kind.stuns, kind.kills, kind.removal)
        return KindInPlay(name, colour, name if kind.sign == "auto" else kind.sign, *effects, vents, smothers)

    def _chamber(self, rule: ChamberRule | None) -> ChamberInPlay:
        if rule is None or not rule.on:
            rule = ChamberRule()
        contents = None
        if rule.contents is not None:
            contents = tuple(sorted(self._colours(rule.contents), key=self.variant.colours.index))
        capacity = rule.capacity or self.variant.rules.capacity
        return ChamberInPlay(capacity, rule.launches, rule.starts, rule.closed_to, contents)

    def _role(self, seat: int) -> RoleInPlay:
        rules = self.variant.rules
        for name, role in self.variant.roles.items():
            if role.on and role.player == seat + 1:
                draws, actions = role.draws or rules.draws, role.actions or rules.actions
                return RoleInPlay(name, draws, actions, role.moves, self._set_of(role.ignores))
        return RoleInPlay("", rules.draws, rules.actions, 1, frozenset())

    def _cards(self, when: str) -> tuple[CardInPlay, ...]:
        cards = [(f"cards.{n}", card_title(card, n), card) for n, card in self.variant.cards_in_play.items()]
        if self.variant.rules.ignition:
            cards.insert(0, (IGNITION_KEY, IGNITION.name, IGNITION))
        return tuple(self._card(key, name, card) for key, name, card in cards if card.when == when)

    def _card(self, key: str, name: str, card: Card) -> CardInPlay:
        take, put, spread = map(self._colours, (card.take, card.put, card.spread))
        needs = tuple((Counter(self._colours(card.has)) | Counter(take)).items())
        lacks = self._set_of(card.lacks)
        conditions = (needs, lacks, card.chambers, card.occupied, card.from_round)
        return CardInPlay(key, name, *conditions, take, put, spread, card.collapse)
