"""Why a move is not allowed. `state.py` decides what is legal; this only explains it."""

from __future__ import annotations

from typing import TYPE_CHECKING

from station.core.protocol import Move
from station.errors import quote, suggest
from station.escape import telling
from station.escape.chamber import acting
from station.words import player, with_article

if TYPE_CHECKING:
    from station.escape.state import EscapePosition

Reason = tuple[str, str]  # The sentence, and the rule.

# Each verb: the steps it belongs to, and an example that shows its shape.
_VERBS = {
    "start": (("start",), "start B2"),
    "draw": (("fill", "draw"), "draw red"),
    "place": (("place",), "place red B2"),
    "flee": (("flee",), "flee B2"),
    "move": (("react",), "move B2"),
    "remove": (("react",), "remove red"),
    "push": (("react",), "push B2"),
    "jettison": (("react",), "jettison B2"),
    "done": (("react",), "done"),
}
_RULE_OF_STEP = {"start": "Set-up", "fill": "Set-up", "flee": "Fleeing", "react": "Reaction"}


def why_refused(position: EscapePosition, move: Move) -> Reason:
    if move.verb not in _VERBS:
        return f"{quote(move)} is not a move in Station Escape. {suggest(move.verb, _VERBS)}", "Moves"
    steps, example = _VERBS[move.verb]
    if len(move.args) != example.count(" ") and not _pushes_by_colour(position, move):
        return f'{quote(move)} is not complete, or says too much. Write it like "{example}".', "Moves"
    if position.awaiting not in steps:
        return f"Not now. {position.prompt()}", _RULE_OF_STEP.get(position.awaiting, "Danger")
    if move.verb == "draw":
        return f"There is no {quote(move.args[0])} counter in the bag.", "The bag"
    if move.verb == "remove":
        return _no_action(position) or _no_removal(position, move.args[0])
    chamber = move.args[-1].upper()
    if chamber not in position.variant.cells:
        return f"This station has no chamber {quote(chamber)}.", "Layout"
    if chamber in position.gone:
        rule = "Jettison" if position.gone[chamber] == "jettisoned" else "Collapse"
        return f"{chamber} has left play.", rule
    match move.verb:
        case "start" if not position.variant.book.chambers[chamber].starts:
            return f"No pawn may start in {chamber}.", "Set-up"
        case "start":
            return f"{chamber} is taken: each player starts in a chamber of their own.", "Set-up"
        case "place":
            return _no_placing(position, move.args[0], chamber)
        case "flee":
            here = position.pawns[position.fleeing[0]].at
            burning = f"{chamber} is burning, and there is a way out that is not.", "Fleeing"
            return _no_way(position, here, chamber, "Fleeing") or burning
        case "move":
            return _no_walk(position, chamber)
        case "push":
            colour = move.args[0] if move.args[1:] else position.variant.book.pushed_unnamed
            return _no_action(position) or _no_push(position, colour, chamber)
    return _no_jettison(position, chamber)


def _pushes_by_colour(position: EscapePosition, move: Move) -> bool:
    """Whether it is like "push purple B2", in a game that has such moves."""
    book = position.variant.book
    named = [colour for colour in book.kinds if book.removal(colour) == "push" and colour != book.pushed_unnamed]
    return bool(named) and move.verb == "push" and len(move.args) == 2 and move.args[0] != book.pushed_unnamed


def _no_way(position: EscapePosition, here: str, there: str, rule: str) -> Reason | None:
    if there == here:
        return f"The pawn is in {here} already: choose an adjacent chamber.", rule
    if telling.is_closed(position.variant, here, there):
        if telling.is_closed(position.variant, there, here):
            return f"There is a wall between {here} and {there}.", "Walls and doors"
        return f"The door goes one way only, from {there} to {here}.", "Walls and doors"
    return None if there in position.adjacent(here) else (f"{there} is not adjacent to {here}.", rule)


def _no_placing(position: EscapePosition, colour: str, chamber: str) -> Reason:
    if colour not in position.hand:
        return f"There is no {quote(colour)} counter in hand.", "Danger"
    here = position.pawns[position.active].at
    why, _ = _no_way(position, here, chamber, "Placing") or ("", "")
    return f"{player(position.active)} may place counters only in or next to {here}. {why}", "Placing"


def _no_walk(position: EscapePosition, chamber: str) -> Reason:
    variant, seat = position.variant, position.active
    who, here, moves = player(seat), position.pawns[seat].at, variant.book.roles[seat].moves
    if not moves:
        return f"{telling.with_role(variant, seat)} has no move in any turn.", "Roles"
    if not position.moves_left:
        allowed = "there is one move" if moves == 1 else f"the {variant.book.roles[seat].name} has {moves} moves"
        order = ", before any action" if variant.rules.order == "move_first" else ""
        return f"{who} cannot move now: {allowed} a turn{order}.", "Reaction"
    if holders := position.acting_on(seat, variant.book.holding):
        return f"The {holders[0].name} in {here} holds {who}, who cannot move.", holders[0].name.capitalize()
    if reason := _no_way(position, here, chamber, "Moving"):
        return reason
    name = acting(variant, variant.book.burning, position.chambers[chamber], seat)[0].name
    why = f"the {name} keeps {who} out" if variant.has_own_rules else "no pawn may move in"
    return f"{chamber} is burning: {why}.", name.capitalize()


def _no_action(position: EscapePosition) -> Reason | None:
    who = player(position.active)
    if kind := position.stunned_by:
        return f"{who} entered a chamber with {with_article(kind)}, and gets no action this turn.", kind.capitalize()
    return None if position.actions_left else (f"{who} has no action left this turn.", "Reaction")


def _no_removal(position: EscapePosition, colour: str) -> Reason:
    here = position.pawns[position.active].at
    if colour not in position.chambers[here]:
        return f"There is no {quote(colour)} counter in {here}, the pawn's own chamber.", "Removing"
    return _how_it_shifts(position, colour)


def _no_push(position: EscapePosition, colour: str, chamber: str) -> Reason:
    variant, here = position.variant, position.pawns[position.active].at
    if colour not in variant.colours:
        return f"There is no {quote(colour)} counter in {here} to push. Name it by its colour.", "Moves"
    name = variant.kind_of.get(colour, f"{colour} counter")
    if colour in position.chambers[here] and variant.book.removal(colour) != "push":
        return _how_it_shifts(position, colour)
    rule = variant.kind_of.get(colour, "reaction").capitalize()
    missing = f"There is no {name} in {here} to push."
    for other in telling.pushable(position, position.legal_moves())[:1]:
        missing += f' For the {variant.kind_of[other]}, write "{variant.push_of(other)} {chamber}".'
    return _no_way(position, here, chamber, rule) or (missing, rule)


def _how_it_shifts(position: EscapePosition, colour: str) -> Reason:
    book = position.variant.book
    if colour not in book.kinds:
        return "A neutral counter cannot be pushed, only removed.", "Removing"
    kind = book.kinds[colour]
    subject = with_article(kind.name).capitalize() if colour == book.pushed_unnamed else f"The {kind.name}"
    limit = {
        "push": "cannot be removed, only pushed to an adjacent chamber",
        "remove": "cannot be pushed, only removed",
        "never": "can be neither removed nor pushed",
    }[kind.removal]
    return f"{subject} {limit}.", kind.name.capitalize()


def _no_jettison(position: EscapePosition, chamber: str) -> Reason:
    if not position.variant.book.chambers[chamber].launches:
        return f"{chamber} is not a pod, so it cannot be jettisoned.", "Jettison"
    if position.chambers[chamber]:
        return _no_action(position) or (f"{chamber} is not empty, so it cannot be jettisoned.", "Jettison")
    return _no_action(position) or ("In this variant a pawn can jettison only its own chamber.", "Jettison")
