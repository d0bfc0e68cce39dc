"""Why a move is not allowed. `state.py` decides what is legal; this only explains it."""

from __future__ import annotations

from typing import TYPE_CHECKING

from station.core.protocol import Move
from station.errors import quote, suggest
from station.words import player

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
    if len(move.args) != example.count(" "):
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
        case "start":
            return f"{chamber} is taken: each player starts in a chamber of their own.", "Set-up"
        case "place":
            return f"There is no {quote(move.args[0])} counter in hand.", "Danger"
        case "flee":
            here = position.pawns[position.fleeing[0]].at
            burning = f"{chamber} is burning, and there is a way out that is not.", "Fleeing"
            return _too_far(position, here, chamber, "Fleeing") or burning
        case "move":
            return _no_walk(position, chamber)
        case "push":
            here = position.pawns[position.active].at
            no_spill = f"There is no spill in {here} to push.", "Spill"
            return _no_action(position) or _too_far(position, here, chamber, "Spill") or no_spill
    if position.chambers[chamber]:
        return _no_action(position) or (f"{chamber} is not empty, so it cannot be jettisoned.", "Jettison")
    return _no_action(position) or ("In this variant a pawn can jettison only its own chamber.", "Jettison")


def _too_far(position: EscapePosition, here: str, there: str, rule: str) -> Reason | None:
    if there == here:
        return f"The pawn is in {here} already: choose an adjacent chamber.", rule
    return None if there in position.adjacent(here) else (f"{there} is not adjacent to {here}.", rule)


def _no_walk(position: EscapePosition, chamber: str) -> Reason:
    who, here = player(position.active), position.pawns[position.active].at
    if not position.moves_left:
        order = ", before any action" if position.variant.rules.order == "move_first" else ""
        return f"{who} cannot move now: there is one move a turn{order}.", "Reaction"
    if position.has(here, "breach"):
        return f"The breach in {here} holds {who}, who cannot move.", "Breach"
    return _too_far(position, here, chamber, "Moving") or (f"{chamber} is burning: no pawn may move in.", "Fire")


def _no_action(position: EscapePosition) -> Reason | None:
    who = player(position.active)
    if position.stunned_by:
        return f"{who} entered a chamber with an overload, and gets no action this turn.", "Overload"
    return None if position.actions_left else (f"{who} has no action left this turn.", "Reaction")


def _no_removal(position: EscapePosition, colour: str) -> Reason:
    here = position.pawns[position.active].at
    if colour not in position.chambers[here]:
        return f"There is no {quote(colour)} counter in {here}, the pawn's own chamber.", "Removing"
    return "A spill cannot be removed, only pushed to an adjacent chamber.", "Spill"
