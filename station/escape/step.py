"""The rules of Station Escape in action: one move, and all that follows from it.

An EscapeStep is a scratch copy of a position. It is changed in place, then frozen into the next state.
House rules are handed the step too. `changes.py` has their methods, and what a change does to a chamber.
"""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from station.core import house_rule
from station.core.frozen import FrozenMap
from station.core.protocol import Move
from station.escape.board import Pawn
from station.escape.chamber import in_order, is_set_aside, must_flee, without
from station.escape.changes import ChangingStation
from station.escape.firing import fired_by_move, fired_by_turn
from station.words import how_many, player, with_article

if TYPE_CHECKING:
    from station.escape.state import EscapePosition


class EscapeStep(ChangingStation):
    def __init__(self, before: EscapePosition) -> None:
        super().__init__()
        self.variant = before.variant
        self.bag = before.bag.copy()
        self.chambers = before.chambers.copy()
        self.gone = before.gone.copy()
        self.pawns = list(before.pawns)
        self.phase, self.active, self.turns = before.phase, before.active, before.turns
        self.fleeing, self.to_fill, self.hand = before.fleeing, before.to_fill, before.hand
        self.draws, self.draws_left = before.draws, before.draws_left
        self.moves_left, self.actions_left, self.stunned_by = before.moves_left, before.actions_left, before.stunned_by
        self.discarded, self.spares = before.discarded, before.spares

    def facts(self) -> dict[str, Any]:
        """The fields of the next state."""
        facts = vars(self).copy()
        facts["bag"], facts["chambers"] = FrozenMap(self.bag), FrozenMap(self.chambers)
        facts["gone"], facts["pawns"] = FrozenMap(self.gone), tuple(self.pawns)
        return facts

    def play(self, move: Move) -> None:
        """Make a legal move, then carry on until a player or chance has to act."""
        verb, *args = move.split(" ")
        if self.variant.has_own_rules:
            self.fired += fired_by_move(self, verb)
        getattr(self, f"_{verb}")(*args)
        while self._carry_on():
            pass

    # Set-up and Danger

    def _start(self, chamber: str) -> None:
        self.pawns[self.active] = Pawn(chamber)
        self._tell("Set-up", f"{self._who} starts in {chamber}.", seat=self.active, to=chamber)
        self.active = (self.active + 1) % self.variant.players
        if self.active == 0:
            order = dict.fromkeys([*(pawn.at for pawn in self.pawns), *self.chambers])
            blind = [name for name in order if self.variant.book.chambers[name].contents is None]
            self.to_fill = tuple(name for name in blind for _ in range(self.variant.rules.starting_counters))
            self.phase = "fill"

    def _draw(self, colour: str) -> None:
        self.draws += 1
        if not self.variant.rules.replacement:
            self.bag[colour] -= 1
        label = self.variant.label(colour)
        chamber = self.to_fill[0] if self.phase == "fill" else None
        if chamber:
            self.to_fill = self.to_fill[1:]
            self._tell("Set-up", f"The bag gives {label} for {chamber}.", to=chamber, colour=colour)
        else:
            self.draws_left -= 1
            self._tell("Danger", f"{self._who} draws {label}.", seat=self.active, colour=colour)
        if is_set_aside(self.variant, colour):
            self.discarded += 1
            self._tell("Neutrals", f"The {colour} counter is set aside.", colour=colour)
        elif chamber:
            self._land(chamber, colour)
        else:
            self.hand = in_order(self.variant, (*self.hand, colour))

    def _place(self, colour: str, chamber: str) -> None:
        self.hand = without(self.hand, colour)
        text = f"{self._who} places {self.variant.label(colour)} in {chamber}."
        self._tell("Danger", text, to=chamber, colour=colour)
        self._land(chamber, colour)

    # Reaction

    def _move(self, chamber: str) -> None:
        self.moves_left -= 1
        self._enter(self.active, chamber, "Moving", "moves")

    def _remove(self, colour: str) -> None:
        self._use_action()
        back = ", and puts it in the bag" if self.variant.bag_refills else ""
        text = f"{self._who} removes {self.variant.label(colour)} from {self._here}{back}."
        self._tell("Removing", text, at=self._here, colour=colour)
        self._set(self._here, without(self.chambers[self._here], colour))
        if self.variant.bag_refills:
            self.bag[colour] += 1
        else:
            self.discarded += 1

    def _push(self, *words: str) -> None:
        self._use_action()
        book, chamber = self.variant.book, words[-1]
        kind = book.kinds[words[0] if len(words) == 2 else book.pushed_unnamed]
        text = f"{self._who} pushes {with_article(kind.name)} from {self._here} to {chamber}."
        self._tell(kind.name.capitalize(), text, at=self._here, to=chamber, colour=kind.colour)
        self._set(self._here, without(self.chambers[self._here], kind.colour))
        vents = [colour for colour in book.kinds if colour in kind.vented_by and colour in self.chambers[chamber]]
        self._kinds_fire({kind.colour, *vents})
        if vents:
            self.discarded += 1
            text = f"The {kind.name} drains out through the {book.kinds[vents[0]].name} in {chamber}."
            self._tell(kind.name.capitalize(), text, at=chamber)
        else:
            self._land(chamber, kind.colour)

    def _jettison(self, chamber: str) -> None:
        self._use_action()
        self._tell("Jettison", f"{self._who} jettisons {chamber}.", at=chamber)
        self._leave_play(chamber, "jettisoned", "escaped", "Jettison", "escapes!")

    def _done(self) -> None:
        book, seat, here = self.variant.book, self.active, self._here
        self.phase = "end"
        self._tell("Reaction", f"{self._who} is done.", seat=seat)
        if killers := self.acting_on(seat, book.killing):
            self.pawns[seat] = Pawn(here, "killed")
            name = killers[0].name
            self._tell(name.capitalize(), f"{self._who} is killed by the {name} in {here}.", seat=seat, at=here)
            return
        lingering, waits = self.acting_on(seat, book.lingering), self.variant.rules.gas == "next_turn"
        dangers = self.acting_on(seat, book.burning)
        if self.pawns[seat].lingered or not waits:
            dangers += lingering
        self.pawns[seat] = Pawn(here, lingered=waits and bool(lingering))
        if dangers and (holders := self.acting_on(seat, book.holding)):
            text = f"The {holders[0].name} holds {self._who} in the {dangers[0].name} in {here}."
            self._tell(holders[0].name.capitalize(), text, at=here)
        elif dangers:
            self._drive_out(seat, dangers[0].name.capitalize(), dangers[0])

    def _use_action(self) -> None:
        self.actions_left -= 1
        if self.variant.rules.order == "move_first":
            self.moves_left = 0

    # Fleeing and entering

    def _flee(self, chamber: str) -> None:
        seat, self.fleeing = self.fleeing[0], self.fleeing[1:]
        self._enter(seat, chamber, "Fleeing", "flees")

    def _enter(self, seat: int, chamber: str, rule: str, verb: str) -> None:
        origin, self.pawns[seat] = self.pawns[seat].at, Pawn(chamber)
        self._tell(rule, f"{player(seat)} {verb} from {origin} to {chamber}.", seat=seat, at=origin, to=chamber)
        own_turn = seat == self.active and self.phase in ("place", "react")
        if own_turn and (stunners := self.acting_on(seat, self.variant.book.stunning)):
            self.stunned_by = stunners[0].name
            self._kinds_fire(kind.colour for kind in stunners)
            text = f"The {self.stunned_by} in {chamber} leaves {player(seat)} no action this turn."
            self._tell(self.stunned_by.capitalize(), text, at=chamber)
        house_rule.call(self.variant.house_rule, "pawn_arrives", self, seat, chamber)

    # From one phase to the next

    def _carry_on(self) -> bool:
        """Do the next thing that needs no choice. Returns False once there is none."""
        if self._unsettled or self._fallen:
            self._settle()
            self._try_collapse_cards()
        if self._game_ends():
            return False
        if self._before:
            self._evacuate()
        if self.fleeing:
            self.fleeing = tuple(s for s in self.fleeing if s in self.aboard() and self.adjacent(self.pawns[s].at))
        if self.fleeing:
            return False
        if self.phase == "fill" and not (self.to_fill and any(self.bag.values())):
            self.phase, self.to_fill = "next", ()
            for seat in self.aboard():
                if must_flee(self.variant, self.chambers[self.pawns[seat].at], seat):
                    self._flee_burning(seat, "Set-up")
        elif self.phase == "draw" and not (self.draws_left and any(self.bag.values())):
            self.phase, self.draws_left = "place", 0
        elif self.phase == "place" and not self.hand:
            self.phase = "react"
        elif self.phase == "react" and self.pawns[self.active].fate != "aboard":
            self.phase = "end"
        elif self.phase == "end":
            book = self.variant.book
            self.phase = "turn_ends" if book.cards["turn_ends"] or book.cards["round_ends"] else "next"
            house_rule.call(self.variant.house_rule, "turn_ends", self, self.active)
        elif self.phase == "turn_ends":
            self.phase = "round_ends" if self.active == self.variant.players - 1 else "next"
            if self.pawns[self.active].fate == "aboard":
                self._try_timed_cards("turn_ends", [self._here])
        elif self.phase == "round_ends":
            self.phase = "next"
            self._try_timed_cards("round_ends", self.variant.cells)
        elif self.phase == "next":
            self._next_turn()
        else:
            return False
        return True

    def _next_turn(self) -> None:
        rules, players = self.variant.rules, self.variant.players
        if self.turns == rules.max_rounds * players:
            self._end_game(f"Time is up after {how_many(rules.max_rounds, 'round')}, so the game is over.")
            return
        self.phase, self.active = "draw", self.turns % players
        self.turns += 1
        role = self.variant.book.roles[self.active]
        self.draws_left, self.actions_left = self.draws_in(self.turns), role.actions
        self.moves_left, self.stunned_by = role.moves, ""
        if rules.departed == "rest" and self.pawns[self.active].fate != "aboard":
            self.phase, self.draws_left = "end", 0
        if self.variant.has_own_rules:
            self.fired += fired_by_turn(self)

    def _game_ends(self) -> bool:
        """End the game if it is decided."""
        if self.phase == "over":
            return True
        win = self.variant.rules.win
        if win == "each" and self.pawns[self.active].fate == "aboard":
            return False
        fates = [pawn.fate for pawn in self.pawns]
        if "aboard" not in fates:
            self._end_game("No pawn is left aboard, so the game is over.")
        elif win == "all" and "killed" in fates:
            self._end_game("Everyone had to escape, so the game is over and nobody wins.", early=True)
        elif win == "first" and "escaped" in fates:
            self._end_game("The first to escape wins, so the game is over.", early=True)
        return self.phase == "over"

    def _end_game(self, text: str, early: bool = False) -> None:
        escaped = sum(pawn.fate == "escaped" for pawn in self.pawns)
        if early or (self.variant.wins_together and 0 < escaped < self.variant.players):
            self.fired += ("rules.win",)
        for seat in self.aboard():
            self.pawns[seat] = Pawn(self.pawns[seat].at, "stranded")
            self._tell("Stranded", f"{player(seat)} is stranded.", seat=seat)
        self.phase, self.fleeing = "over", ()
        self._tell("The end", text)

    @property
    def _who(self) -> str:
        return player(self.active)

    @property
    def _here(self) -> str:
        return self.pawns[self.active].at
