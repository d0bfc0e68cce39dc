"""When a standing rule counts as having fired, for the workbench to count and show. This changes no game.

docs/own-rules.md has the cases in a table. Kinds and chambers also fire in `step.py` and `changes.py`.
"""

from __future__ import annotations

from typing import TYPE_CHECKING

from station.escape.chamber import acting
from station.escape.rulebook import Counters

if TYPE_CHECKING:
    from station.escape.step import EscapeStep
    from station.escape.variant import EscapeVariant


def felt(variant: EscapeVariant, counters: Counters, seat: int) -> set[str]:
    """The colours that matter to a pawn that ends its turn with them: they act on it, smother, or will not shift."""
    book = variant.book
    here = [kind for kind in book.kinds.values() if kind.colour in counters]
    acts = acting(variant, book.killing + book.holding + book.burning + book.lingering, counters, seat)
    smothers = {colour for kind in here for colour in kind.smothered_by if colour in counters}
    return {kind.colour for kind in acts} | smothers | {kind.colour for kind in here if kind.removal == "never"}


def fired_by_move(step: EscapeStep, verb: str) -> tuple[str, ...]:
    """The rules that fire in the active player's move, judged before it is made."""
    variant, pawn = step.variant, step.pawns[step.active]
    role, fired = variant.book.roles[step.active], []
    if verb == "start" and step.active == variant.players - 1:
        for name, chamber in variant.book.chambers.items():
            if not chamber.starts or chamber.contents is not None:
                fired.append(f"chambers.{name}")
    elif verb == "place" and variant.rules.placing == "near" and pawn.fate == "aboard":
        fired.append("rules.placing")
    elif verb == "move" and step.moves_left < role.moves:
        fired.append(f"roles.{role.name}")
    elif verb in ("remove", "push", "jettison"):
        if role.actions - step.actions_left >= variant.rules.actions:
            fired.append(f"roles.{role.name}")
        if verb == "remove" and variant.bag_refills:
            fired.append("rules.removed")
    elif verb == "done":
        counters, chamber = step.chambers[pawn.at], variant.book.chambers[pawn.at]
        fired += sorted(f"kinds.{variant.kind_of[colour]}" for colour in felt(variant, counters, step.active))
        if chamber.closed_to or not chamber.launches:
            fired.append(f"chambers.{pawn.at}")
        if not role.moves or role.actions < variant.rules.actions or not role.ignores.isdisjoint(counters):
            fired.append(f"roles.{role.name}")
    return tuple(fired)


def fired_by_turn(step: EscapeStep) -> tuple[str, ...]:
    """The rules that fire as a turn begins."""
    role, fired = step.variant.book.roles[step.active], []
    if step.phase == "end":
        return ("rules.departed",)
    if role.draws != step.variant.rules.draws:
        fired.append(f"roles.{role.name}")
    if step.draws_left > role.draws:
        fired.append("rules.draws_rise")
    return tuple(fired)
