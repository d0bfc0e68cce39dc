"""The rules of Station Escape in action: one move, and all that follows from it.

An EscapeStep is a scratch copy of a position. It is changed in place, then frozen into the next state.
House rules are handed the step too, and may use the methods under "Changing the station".
"""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from station.core import house_rule
from station.core.frozen import FrozenMap
from station.core.protocol import LogEntry, Move
from station.errors import HouseRuleError, quote, suggest
from station.escape.board import EscapeBoard, Pawn
from station.escape.chamber import Counters, collapse_cause, ignited, in_order, is_set_aside, without
from station.words import how_many, player

if TYPE_CHECKING:
    from station.escape.state import EscapePosition


class EscapeStep(EscapeBoard):
    __slots__ = ("_changed",)  # This stays out of `vars(self)`, so out of the next state.
    chambers: dict[str, Counters]
    pawns: list[Pawn]

    def __init__(self, before: EscapePosition) -> None:
        self.variant = before.variant
        self.bag = before.bag.copy()
        self.chambers = before.chambers.copy()
        self.gone = before.gone.copy()
        self.pawns = list(before.pawns)
        self.phase, self.active, self.turns = before.phase, before.active, before.turns
        self.fleeing, self.to_fill, self.hand = before.fleeing, before.to_fill, before.hand
        self.draws, self.draws_left = before.draws, before.draws_left
        self.may_move, self.actions_left, self.overloaded = before.may_move, before.actions_left, before.overloaded
        self.discarded, self.spares = before.discarded, before.spares
        self.events: tuple[LogEntry, ...] = ()
        self._changed: dict[str, bool] = {}  # Chambers yet to settle, and whether each was burning before.

    def facts(self) -> dict[str, Any]:
        """The fields of the next state."""
        facts = vars(self).copy()
        facts["bag"], facts["chambers"] = FrozenMap(self.bag), FrozenMap(self.chambers)
        facts["gone"], facts["pawns"] = FrozenMap(self.gone), tuple(self.pawns)
        return facts

    def play(self, move: Move) -> None:
        """Make a legal move, then carry on until a player or chance has to act."""
        verb, *args = move.split(" ")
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
            self.to_fill = tuple(name for name in order for _ in range(self.variant.rules.starting_counters))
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
        self.may_move = False
        self._enter(self.active, chamber, "Moving", "moves")

    def _remove(self, colour: str) -> None:
        self._use_action()
        text = f"{self._who} removes {self.variant.label(colour)} from {self._here}."
        self._tell("Removing", text, at=self._here, colour=colour)
        self.take_out(self._here, colour)

    def _push(self, chamber: str) -> None:
        self._use_action()
        spill = self.variant.hazards.spill
        text = f"{self._who} pushes a spill from {self._here} to {chamber}."
        self._tell("Spill", text, at=self._here, to=chamber, colour=spill)
        self._set(self._here, without(self.chambers[self._here], spill))
        if self.has(chamber, "breach"):
            self.discarded += 1
            self._tell("Spill", f"The spill drains out through the breach in {chamber}.", at=chamber)
        else:
            self._land(chamber, spill)

    def _jettison(self, chamber: str) -> None:
        self._use_action()
        self._tell("Jettison", f"{self._who} jettisons {chamber}.", at=chamber)
        self._leave_play(chamber, "jettisoned", "escaped", "Jettison", "escapes!")

    def _done(self) -> None:
        pawn, here = self.pawns[self.active], self._here
        self.phase = "end"
        self._tell("Reaction", f"{self._who} is done.", seat=self.active)
        in_gas = self.has(here, "gas")
        waits = self.variant.rules.gas == "next_turn"
        self.pawns[self.active] = pawn._replace(gassed=in_gas and waits)
        if self.burning(here) or (in_gas and (pawn.gassed or not waits)):
            rule = "Fire" if self.burning(here) else "Gas"
            if self.has(here, "breach"):
                self._tell("Breach", f"The breach holds {self._who} in the gas in {here}.", at=here)
            else:
                self._drive_out([self.active], rule, f"the {rule.lower()}")

    def _use_action(self) -> None:
        self.actions_left -= 1
        if self.variant.rules.order == "move_first":
            self.may_move = False

    # Fleeing and entering

    def _drive_out(self, seats: list[int], rule: str, danger: str) -> None:
        for seat in seats:
            here = self.pawns[seat].at
            if self.adjacent(here):
                self.fleeing = tuple(sorted({*self.fleeing, seat}))
                self._tell(rule, f"{player(seat)} must flee {danger} in {here}.", at=here)
            else:
                self._tell("Fleeing", f"{player(seat)} has nowhere to flee, and stays in {here}.", at=here)

    def _flee(self, chamber: str) -> None:
        seat, self.fleeing = self.fleeing[0], self.fleeing[1:]
        self._enter(seat, chamber, "Fleeing", "flees")

    def _enter(self, seat: int, chamber: str, rule: str, verb: str) -> None:
        origin, self.pawns[seat] = self.pawns[seat].at, Pawn(chamber)
        self._tell(rule, f"{player(seat)} {verb} from {origin} to {chamber}.", seat=seat, at=origin, to=chamber)
        if seat == self.active and self.phase in ("place", "react") and self.has(chamber, "overload"):
            self.overloaded = True
            self._tell("Overload", f"The overload in {chamber} leaves {player(seat)} no action this turn.", at=chamber)
        house_rule.call(self.variant.house_rule, "pawn_arrives", self, seat, chamber)

    # When a chamber changes

    def _land(self, chamber: str, colour: str) -> None:
        self._set(chamber, (*self.chambers[chamber], colour))
        house_rule.call(self.variant.house_rule, "counter_lands", self, chamber, colour)

    def _set(self, chamber: str, counters: Counters) -> None:
        self._changed.setdefault(chamber, self.burning(chamber))
        self.chambers[chamber] = in_order(self.variant, counters)

    def _settle(self, chamber: str, was_burning: bool) -> None:
        """Collapse, then ignition, then evacuation."""
        counters = self.chambers[chamber]
        if cause := collapse_cause(self.variant, counters):
            self.collapse(chamber, cause)
            return
        self.chambers[chamber] = ignited(self.variant, counters)
        if self.chambers[chamber] != counters:
            self.discarded += 2
            self.spares += 1
            self._tell("Ignition", f"A spill and an overload in {chamber} turn into a fire.", at=chamber)
        if not was_burning and self.burning(chamber):
            self._tell("Fire", f"{chamber} is burning.", at=chamber)
            if self.phase != "fill":
                self._drive_out(self.aboard(chamber), "Evacuation", "the fire")

    def _leave_play(self, chamber: str, cause: str, fate: str, rule: str, news: str) -> None:
        for seat in self.aboard(chamber):
            self.pawns[seat] = Pawn(chamber, fate)
            self._tell(rule, f"{player(seat)} {news}", seat=seat, at=chamber)
        self.discarded += len(self.chambers.pop(chamber))
        self.gone[chamber] = cause
        self._changed.pop(chamber, None)
        self.to_fill = tuple(name for name in self.to_fill if name != chamber)

    # Changing the station

    def take_out(self, chamber: str, colour: str) -> None:
        """One counter leaves a chamber, and leaves play."""
        if colour not in self._counters(chamber):
            raise HouseRuleError(f"{chamber} has no {quote(colour)} counter to take out.")
        self._set(chamber, without(self.chambers[chamber], colour))
        self.discarded += 1

    def put_in(self, chamber: str, colour: str) -> None:
        """One counter from the spare supply goes into a chamber. This calls no hook."""
        if colour not in self.variant.colours:
            raise HouseRuleError(f"There is no colour {quote(colour)}. {suggest(colour, self.variant.colours)}")
        self._set(chamber, (*self._counters(chamber), colour))
        self.spares += 1

    def collapse(self, chamber: str, cause: str = "house rule") -> None:
        """A chamber leaves play, and its pawns are killed."""
        counters, rules = self._counters(chamber), self.variant.rules
        why = {
            "capacity": f"it holds {len(counters)} counters, more than {rules.capacity}",
            "hazards": f"it holds {rules.collapse_hazards} different hazards",
        }.get(cause, "a house rule says so")
        self._tell("Collapse", f"{chamber} collapses: {why}.", at=chamber)
        self._leave_play(chamber, cause, "killed", "Collapse", "is killed.")

    def say(self, text: str) -> None:
        """Add a house rule's sentence to the log."""
        self._tell("House rule", str(text))

    def _counters(self, chamber: str) -> Counters:
        if chamber not in self.chambers:
            raise HouseRuleError(f"No chamber {quote(chamber)} is in play.")
        return self.chambers[chamber]

    # From one phase to the next

    def _carry_on(self) -> bool:
        """Do the next thing that needs no choice. Returns False once there is none."""
        while self._changed:
            chamber = next(iter(self._changed))
            self._settle(chamber, self._changed.pop(chamber))
        if self.fleeing:
            self.fleeing = tuple(s for s in self.fleeing if s in self.aboard() and self.adjacent(self.pawns[s].at))
        if self.phase == "over" or self.fleeing:
            return False
        active_left = self.pawns[self.active].fate != "aboard"
        if active_left and not self.aboard():
            self._end_game("No pawn is left aboard, so the game is over.")
        elif self.phase == "fill" and not (self.to_fill and any(self.bag.values())):
            self.phase, self.to_fill = "next", ()
            self._drive_out([s for s in self.aboard() if self.burning(self.pawns[s].at)], "Set-up", "the fire")
        elif self.phase == "draw" and not (self.draws_left and any(self.bag.values())):
            self.phase, self.draws_left = "place", 0
        elif self.phase == "place" and not self.hand:
            self.phase = "react"
        elif self.phase == "react" and active_left:
            self.phase = "end"
        elif self.phase == "end":
            self.phase = "next"
            house_rule.call(self.variant.house_rule, "turn_ends", self, self.active)
        elif self.phase == "next":
            self._next_turn()
        else:
            return False
        return True

    def _next_turn(self) -> None:
        rules, players = self.variant.rules, self.variant.players
        if self.turns == rules.max_rounds * players:
            for seat in self.aboard():
                self.pawns[seat] = Pawn(self.pawns[seat].at, "stranded")
                self._tell("Stranded", f"{player(seat)} is stranded.", seat=seat)
            self._end_game(f"Time is up after {how_many(rules.max_rounds, 'round')}, so the game is over.")
            return
        self.phase, self.active = "draw", self.turns % players
        self.turns += 1
        self.draws_left, self.actions_left = rules.draws, rules.actions
        self.may_move, self.overloaded = True, False

    def _end_game(self, text: str) -> None:
        self.phase = "over"
        self._tell("The end", text)

    @property
    def _who(self) -> str:
        return player(self.active)

    @property
    def _here(self) -> str:
        return self.pawns[self.active].at

    def _tell(
        self,
        rule: str,
        text: str,
        seat: int | None = None,
        at: str | None = None,
        to: str | None = None,
        colour: str | None = None,
    ) -> None:
        self.events += (LogEntry(rule, text, seat, at, to, colour),)
