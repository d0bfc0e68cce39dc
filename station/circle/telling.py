"""An Inner Circle position in words. Only what shows on the table is told."""

from __future__ import annotations

from typing import TYPE_CHECKING

from station.words import how_many, listing, player

if TYPE_CHECKING:
    from station.circle.state import CirclePosition


def prompt(position: CirclePosition) -> str:
    who = player(position.active)
    stuck = position.legal_moves() == ("pass",)
    match position.phase:
        case "turn":
            return f"Level {position.level + 1} is turned by chance."
        case "place":
            placed = list(position.pawns.values()).count(position.active)
            return f"{who} places pawn {placed + 1} of {position.variant.pawns_each} on the rim."
        case "lift":
            return f"{who} has no pawn that can move." if stuck else f"{who} lifts a pawn."
        case "roll":
            return f"{who} rolls the die, for 1 to {position.variant.rules.die} steps."
        case "move":
            count = position.count
            if stuck:
                told = f"rolled a {count}" if position.rolled else f"found {how_many(count, 'dot')}"
                return f"{who} {told}, and that pawn cannot move."
            may_bend = position.variant.rules.path == "one_bend" and count > 1
            way = ", straight or with one bend" if may_bend else " in a straight line"
            return f"{who} moves {how_many(count, 'step')}{way}."
    return "Game over: it is a draw." if position.winner is None else f"Game over: {player(position.winner)} wins."


def describe(position: CirclePosition) -> str:
    variant = position.variant
    lines = [f"Level {position.level + 1} of {len(variant.levels)}. {position.prompt()}"]
    showing, spots = position.showing, position.spots
    blank = "-" if variant.rules.die else "?"
    marks = {name: "o" if name in spots else str(showing.get(name, blank)) for name in position.present}
    marks |= {name: f"P{seat + 1}" for name, seat in position.pawns.items()}
    rows = variant.grid.draw(marks, width=3).split("\n")
    lines += [f"{names[0][0]} {row}" for names, row in zip(variant.grid.rows, rows, strict=True)]
    for seat in range(variant.players):
        own = [name for name in variant.grid.names if position.pawns.get(name) == seat]
        told = [name + (" (safe)" if name in spots else "") for name in own]
        lines.append(f"{player(seat)}: {listing(told) or 'no pawns'}.")
    if free := [name for name in variant.grid.names if name in spots and name not in position.pawns]:
        lines.append(f"Free spots: {listing(free)}.")
    if under := [f"{showing[name]} at {name}" for name in position.loose() if name in showing]:
        lines.append(f"Dots showing under pawns: {listing(under)}.")
    if position.lifted:
        lines.append(f"Lifted: {position.lifted}.")
    return "\n".join(lines)


def option_sentence(key: str, value: object) -> str:
    """One of the options that are rules by themselves, while it is on."""
    return {
        ("die", value): f"A die with {value} sides says how far a lifted pawn goes, and the dots mean nothing.",
        ("path", "one_bend"): "A pawn may change direction once on its way, but not straight back.",
        ("landing", "capture"): "A pawn may land on an opponent's loose pawn, which is out.",
        ("landing", "swap"): "A pawn may land on an opponent's loose pawn, which goes to where the mover began.",
        ("extra_turn", True): "A player who reaches a Survival Spot moves again.",
    }[key, value]
