"""Why a move is not allowed. `state.py` decides what is legal; this only explains it."""

from __future__ import annotations

from typing import TYPE_CHECKING

from station.core.protocol import Move
from station.errors import quote, suggest
from station.words import how_many, player

if TYPE_CHECKING:
    from station.circle.state import CirclePosition

Reason = tuple[str, str]  # The sentence, and the rule.

_EXAMPLES = {
    "turn": "turn 2",
    "place": "place a1",
    "lift": "lift c3",
    "roll": "roll 2",
    "move": "move c5",
    "pass": "pass",
}
_RULE_OF_PHASE = {"turn": "Turning", "place": "Set-up", "lift": "Lifting", "roll": "Rolling", "move": "Moving"}


def why_refused(position: CirclePosition, move: Move) -> Reason:
    if move.verb not in _EXAMPLES:
        return f"{quote(move)} is not a move in Inner Circle. {suggest(move.verb, _EXAMPLES)}", "Moves"
    example = _EXAMPLES[move.verb]
    if len(move.args) != example.count(" "):
        return f'{quote(move)} is not complete, or says too much. Write it like "{example}".', "Moves"
    if move.verb == "pass" and position.phase in ("lift", "move"):
        return "A player who can lift a pawn must lift one, and a lifted pawn must move if it can.", "Passing"
    die = position.variant.rules.die
    if move.verb == "roll" and not die:
        return "This variant has no die: the dots under a pawn say how far it goes.", "Rolling"
    if move.verb != position.phase:
        return f"Not now. {position.prompt()}", _RULE_OF_PHASE[position.phase]
    name = move.args[0]
    if move.verb == "turn":
        return "A sheet is turned by 0 to 5 sixths.", "Turning"
    if move.verb == "roll":
        return f"This die shows 1 to {die}.", "Rolling"
    if name not in position.variant.grid.index:
        return f"The board has no position {quote(name)}.", "The board"
    if move.verb == "place":
        problem = "is taken" if name in position.pawns else "is not on the rim"
        return f"{name} {problem}: pawns start on free rim positions.", "Set-up"
    return _no_lift(position, name) if move.verb == "lift" else _no_move(position, name)


def _no_lift(position: CirclePosition, name: str) -> Reason:
    if position.pawns.get(name) != position.active:
        return f"{player(position.active)} has no pawn on {name}: lift one of your own.", "Lifting"
    if name in position.spots:
        return f"The pawn on {name} is safe, and cannot be lifted on this level.", "Safe"
    return f"The pawn on {name} cannot move, and in this variant only one that can may be lifted.", "Lifting"


def _no_move(position: CirclePosition, name: str) -> Reason:
    start, dots, rules = position.lifted, position.count, position.variant.rules
    room = "a free position" if rules.landing == "free" else "a free position or an opponent's loose pawn"
    if name == start or position.pawns.get(name) == position.active:
        return f"The pawn lifted from {start} is the one that must move, and to {room}.", "Moving"
    if name not in position.present:
        return _gap(name)
    if rules.landing != "free" and not position.may_land(name, position.active):
        return f"The pawn on {name} is safe, so nobody can land on it.", "Safe"
    if rules.path == "one_bend" and dots > 1:
        return _no_path(position, name)
    line = next((line for line in position.variant.grid.lines[start] if name in line), None)
    if line is None:
        return f"{name} is not in a straight line from {start}.", "Moving"
    if (steps := line.index(name) + 1) != dots:
        return f"{name} is {how_many(steps, 'step')} away, and this pawn must go exactly {dots}.", "Moving"
    for crossed in line[:steps]:
        if crossed not in position.present:
            return _gap(crossed)
        if crossed != name and position.blocks(crossed, position.active):
            return f"{player(position.pawns[crossed])}'s pawn on {crossed} blocks the way.", "Blocking"
    return _taken(name)


def _no_path(position: CirclePosition, name: str) -> Reason:
    start, steps = position.lifted, how_many(position.count, "step")
    if not position.may_land(name, position.active):
        return _taken(name)
    if not any(way[-1] == name for way in position.variant.grid.ways(start, position.count, bends=True)):
        return f"No path of exactly {steps}, with one bend at most, leads from {start} to {name}.", "Moving"
    return f"Every path of {steps} from {start} to {name} meets a gap, or a pawn that blocks it.", "Blocking"


def _taken(name: str) -> Reason:
    return f"{name} is taken: a pawn must end on a free position.", "Moving"


def _gap(name: str) -> Reason:
    return f"There is no space at {name}, and a pawn cannot cross or land on a gap.", "Gaps"
