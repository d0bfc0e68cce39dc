"""Each rule read back as a plain sentence or two, for the builder, the kit and `describe`.

A rule need not be finished or fit its variant. Its switch, and a card's name, are for the caller to show.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable
from typing import TYPE_CHECKING

from station.escape.board import MOST_DRAWS
from station.escape.vocabulary import FIVE, IGNITION, Card, ChamberRule, Kind, Role, card_title
from station.words import how_many, listing, player

if TYPE_CHECKING:
    from station.escape.variant import EscapeRules, EscapeVariant

_OPTIONS = {
    ("win", "each"): "Each player who escapes wins.",
    ("win", "all"): "All win if all escape, and otherwise nobody does. The game ends as soon as a pawn is killed.",
    ("win", "first"): "The game ends as soon as a pawn escapes, and only those who have escaped win.",
    ("removed", "out"): "A counter that a player removes leaves play.",
    ("removed", "to_bag"): "A counter that a player removes goes in the bag.",
    ("placing", "anywhere"): "Players place counters in any chamber.",
    ("placing", "near"): "Players place counters only in their own chamber or a neighbour, while they are aboard.",
    ("departed", "draw"): "A player who has escaped or been killed still draws and places counters.",
    ("departed", "rest"): "A player who has escaped or been killed does nothing in their turn.",
}


def rule_sentence(variant: EscapeVariant, key: str) -> str:
    """Any rule of a variant, by its key as in `rules_in_force`. Each of the five has one too, such as "kinds.gas"."""
    table, _, name = key.partition(".")
    if table == "kinds":
        return kind_sentence(name, (FIVE | variant.kinds)[name], variant.colour_of[name], variant.rules)
    if table == "chambers":
        return chamber_sentence(name, variant.chambers[name])
    if table == "roles":
        return role_sentence(name, variant.roles[name])
    if table == "cards":
        card = variant.cards[int(name) - 1]
        return f"“{card_title(card, int(name))}”. {card_sentence(card)}"
    return option_sentence(name, variant.option(name))


def option_sentence(key: str, value: str | int) -> str:
    """One of the options that are rules by themselves."""
    if key == "ignition":
        return card_sentence(IGNITION) if value else "There is no ignition: a spill and an overload make no fire."
    if key == "draws_rise":
        if not value:
            return "The number of draws never rises."
        rounds = "round" if value == 1 else f"{value} rounds"
        return f"After every {rounds}, each player draws 1 more counter a turn, up to {MOST_DRAWS} in all."
    return _OPTIONS[key, str(value)]


# Kinds


def kind_sentence(name: str, kind: Kind, colour: str, rules: EscapeRules | None = None) -> str:
    """Give the `rules` too if there are any, since the options `gas` and `lone_spill` change what some kinds do."""
    looks = (colour or "no colour yet") + ("" if kind.sign == "auto" else f", with the {kind.sign} sign")
    start = f"{_capital(name) or 'This kind'} ({looks}) is {'a' if kind.hazard else 'not a'} hazard"
    if effects := _on_pawns(kind, rules):
        return _sentences(f"{start}: {effects}", _shifting(kind, rules))
    return _sentences(f"{start}, and {_harmless(kind)}", _shifting(kind, rules))


def kind_effect(kind: Kind, rules: EscapeRules | None = None) -> str:
    """What a kind does, for a place that already shows its name and colour, and whether it is a hazard."""
    effects, shifting = _on_pawns(kind, rules), _shifting(kind, rules)
    if not effects and (kind.smothered_by or not shifting):
        effects = f"it {_harmless(kind)}"
    return _sentences(effects, shifting)


def _on_pawns(kind: Kind, rules: EscapeRules | None) -> str:
    effects = []
    if kind.drives_out == "at_once":
        effects.append("its chamber is burning, so pawns flee at once and may not move in")
    if kind.drives_out == "after_turn" and rules is not None and rules.gas == "next_turn":
        effects.append("a pawn that ends two turns running with it, and has not left between them, must flee")
    elif kind.drives_out == "after_turn":
        effects.append("a pawn that ends its turn with it must flee")
    if kind.holds:
        effects.append("pawns in its chamber can neither move nor flee")
    if kind.stuns:
        effects.append("a pawn that comes in during its own turn gets no more actions in that turn")
    if kind.kills:
        effects.append("a pawn that ends its turn with it is killed")
    if effects and kind.smothered_by:
        return f"unless {_any(kind.smothered_by)} is there too, {'; '.join(effects)}"
    return "; ".join(effects)


def _harmless(kind: Kind) -> str:
    return "does nothing to pawns" + (f", with or without {_any(kind.smothered_by)}" if kind.smothered_by else "")


def _shifting(kind: Kind, rules: EscapeRules | None) -> str:
    vents = _any(kind.vented_by)
    if kind.removal == "push":
        lone = rules is not None and rules.lone_spill == "vents"
        pushed = "it can only be pushed to a neighbour" + (" (or removed, if there is none)" if lone else "")
        return pushed + (f", and leaves play if that has {vents}" if vents else "")
    if kind.removal == "never":
        return "no action can remove or push it" + (f", so {vents} never vents it" if vents else "")
    return f"it is removed and never pushed, so {vents} never vents it" if vents else ""


# Chambers and roles


def chamber_sentence(name: str, rule: ChamberRule) -> str:
    facts, limits = [], []
    if rule.capacity is not None:
        facts.append(f"holds up to {rule.capacity} counters")
    if not rule.launches:
        facts.append("cannot be jettisoned")
    if rule.contents is not None:
        start = f"with {_counted(rule.contents)}" if rule.contents else "empty"
        facts.append(f"starts {start} in place of any set-up draws")
    if not rule.starts:
        limits.append(f"no pawn starts in {name}")
    if rule.closed_to:
        limits.append(f"nothing passes from {name} to {_any(rule.closed_to)}")
    if not facts and not limits:
        return f"{name} is like any other chamber."
    return _sentences(f"{name} {listing(facts)}" if facts else "", ", and ".join(limits))


def role_sentence(name: str, role: Role) -> str:
    who = player(role.player - 1) + (f" ({name})" if name else "")
    powers = []
    if role.draws is not None:
        powers.append(f"draws {how_many(role.draws, 'counter')}")
    if role.moves != 1:
        powers.append(f"has {how_many(role.moves, 'move')}")
    if role.actions is not None:
        powers.append(f"has {how_many(role.actions, 'action')}")
    if not powers and not role.ignores:
        return f"{who} plays like anyone else."
    ignored = ""
    if kinds := list(dict.fromkeys(role.ignores)):
        ignored = (
            f"{'this player' if powers else who} ignores {listing(kinds)}, "
            f"which {'do' if kinds[1:] else 'does'} not drive out, hold, stun or kill their pawn"
        )
    return _sentences(f"{who} {listing(powers)} in each turn" if powers else "", ignored)


# Cards


def card_sentence(card: Card) -> str:
    named = _any(card.chambers)
    when = {
        "changed": f"when {named or 'a chamber'} changes",
        "turn_ends": f"when a pawn's turn ends in {named or 'a chamber'}",
        "round_ends": "when a round ends",
        "collapses": f"when {named or 'a chamber'} collapses",
    }[card.when]
    if card.from_round > 1:
        when += f", from round {card.from_round}"
    return _sentences(f"{when}: {_if_then(card)}")


def card_effect(card: Card) -> str:
    """What a card does, for a place that has already said when."""
    return _sentences(_if_then(card))


def _if_then(card: Card) -> str:
    named = _any(card.chambers)
    if condition := _condition(card):
        tested = {"round_ends": named or "a chamber", "turn_ends": "the chamber"}.get(card.when, "it")
        return f"if {tested} {'had' if card.when == 'collapses' else 'has'} {condition}, {_deeds(card)}"
    if card.when != "round_ends":
        return _deeds(card, "the chamber")
    return _deeds(card, f"each of {listing(card.chambers)}" if card.chambers[1:] else named or "every chamber")


def _condition(card: Card) -> str:
    needs = Counter(card.has) | Counter(card.take)
    parts = [name if count == 1 else f"at least {count} {name}" for name, count in needs.items()]
    parts += [f"no {name}" for name in dict.fromkeys(card.lacks)]
    if card.occupied is not None:
        parts.append("a pawn in it" if card.occupied else "no pawn in it")
    return listing(parts)


def _deeds(card: Card, chamber: str = "it") -> str:
    """The chamber is called this at first."""
    swap = [f"{verb} {_counted(names)}" for verb, names in (("loses", card.take), ("gains", card.put)) if names]
    deeds = [f"{chamber} {' and '.join(swap)}"] if swap else []
    if card.spread:
        origin = "" if deeds or chamber in ("it", "the chamber") else f" from {chamber}"
        deeds.append(f"{card.spread[0]} spreads{origin} to each neighbour that has none")
        deeds += [f"so does {name}" for name in card.spread[1:]]
    if card.collapse:
        deeds.append(f"{'the chamber' if deeds else chamber} collapses")
    idle = "nothing happens yet" + ("" if chamber in ("it", "the chamber", "every chamber") else f" to {chamber}")
    return ", then ".join(deeds) or idle


# Shared words


def _counted(names: Iterable[str]) -> str:
    """ "2 fire and 1 brown"."""
    return listing(f"{count} {name}" for name, count in Counter(names).items())


def _any(names: Iterable[str]) -> str:
    return listing(dict.fromkeys(names), "or")


def _capital(text: str) -> str:
    return text[:1].upper() + text[1:]


def _sentences(*clauses: str) -> str:
    return " ".join(f"{_capital(clause)}." for clause in clauses if clause)
