"""The rules of Inner Circle in action: one move, and all that follows from it.

A CircleStep is a scratch copy of a state. It is changed in place, then frozen into the next state.
House rules are handed the step too, and may use the methods under "Changing the game".
"""

from __future__ import annotations

from collections.abc import Callable, Set
from typing import TYPE_CHECKING, Any

from station.circle.board import CircleBoard
from station.circle.sheet import TURNS
from station.core import house_rule
from station.core.frozen import FrozenMap
from station.core.protocol import LogEntry, Move
from station.errors import HouseRuleError, quote
from station.words import how_many, listing, player

if TYPE_CHECKING:
    from station.circle.state import CircleState


class CircleStep(CircleBoard):
    __slots__ = ("_again", "_halted", "_secret")  # These stay out of `vars(self)`, so out of the next state.
    pawns: dict[str, int]

    def __init__(self, before: CircleState) -> None:
        self.variant = before.variant
        self.pawns = before.pawns.copy()
        self.phase, self.level, self.active, self.lifted = before.phase, before.level, before.active, before.lifted
        self.possible, self.seen = before.possible, before.seen
        self.draws, self.turns, self.quiet = before.draws, before.turns, before.quiet
        self.rolled, self.winner, self.stalls = before.rolled, before.winner, before.stalls
        self.events: tuple[LogEntry, ...] = ()
        self.fired: tuple[str, ...] = ()
        self._secret = before.turn
        self._again = self._halted = False  # What a house rule has asked for.

    def facts(self) -> dict[str, Any]:
        """The fields of the next state."""
        facts = vars(self).copy()
        facts["pawns"], facts["turn"] = FrozenMap(self.pawns), self._secret
        return facts

    def play(self, move: Move) -> None:
        verb, *args = move.split(" ")
        getattr(self, f"_{verb}")(*args)

    # The moves

    def _turn(self, sixths: str) -> None:
        self.draws += 1
        self._secret, self.possible = int(sixths), tuple(TURNS)
        self._learn(lambda turn: (self.sheet(turn).spots, self.sheet(turn).present))
        self._look()
        self._tell("Turning", f"Level {self.level + 1} is turned and laid down.")
        if self.level == 0:
            self.phase = "place"
            return
        self._tell("Dropping", f"{how_many(len(self.pawns), 'pawn')} drop onto it.")
        for name, seat in self.pawns.items():
            if name in self.spots:
                self._tell("Dropping", f"{player(seat)}'s pawn drops on the spot at {name}, and is safe.", at=name)
        self._test_level()

    def _place(self, position: str) -> None:
        self.pawns[position] = self.active
        self._tell("Set-up", f"{self._who} places a pawn on {position}.", seat=self.active, to=position)
        self._next_seat()
        if len(self.pawns) == self.variant.pawns_each * self.variant.players:
            self._test_level()

    def _lift(self, position: str) -> None:
        self.lifted = position
        if self.variant.rules.die:
            self.phase = "roll"
            self._tell("Lifting", f"{self._who} lifts {position}.", at=position)
            return
        self.phase = "move"
        self.reveal(position)
        dots = how_many(self.sheet(self._secret).dots[position], "dot")
        self._tell("Lifting", f"{self._who} lifts {position} and finds {dots}.", at=position)

    def _roll(self, count: str) -> None:
        self.draws += 1
        self.phase, self.rolled = "move", int(count)
        self.fired += ("rules.die",)
        self._tell("Rolling", f"{self._who} rolls a {count}.", seat=self.active)

    def _move(self, position: str) -> None:
        start, seat = self.lifted, self.active
        corner = self.corner(start, self.rolled or self.sheet(self._secret).dots[start], position)
        rival = self.pawns.get(position)
        self.pawns[position] = self.pawns.pop(start)
        self._tell("Moving", f"{self._who} moves from {start} to {position}.", seat=seat, at=start, to=position)
        if corner:
            self.fired += ("rules.path",)
            self._tell("Bending", f"The path bends at {corner}.", at=corner)
        if rival is not None:
            self._land_on(rival, position)
        self.quiet += 1
        is_safe = position in self.spots
        if is_safe:
            self.quiet = 0
            self._tell("Safe", f"{position} is a Survival Spot, so that pawn is safe.", at=position)
        house_rule.call(self.variant.house_rule, "pawn_arrives", self, seat, position)
        self._end_turn(earned=seat if is_safe and self.variant.rules.extra_turn else None)

    def _land_on(self, rival: int, position: str) -> None:
        self.fired += ("rules.landing",)
        whose = f"{player(rival)}'s pawn on {position}"
        if self.variant.rules.landing == "swap":
            self.pawns[self.lifted] = rival
            self._tell("Swapping", f"{whose} is swapped to {self.lifted}.", seat=rival, at=position, to=self.lifted)
        else:
            self._tell("Capturing", f"{whose} is captured, and eliminated.", seat=rival, at=position)

    def _pass(self) -> None:
        self.quiet += 1
        stuck = f"The pawn on {self.lifted} cannot move" if self.lifted else "None of their pawns can move"
        self._tell("Passing", f"{self._who} loses the turn. {stuck}.", at=self.lifted or None)
        self._end_turn()

    def _end_turn(self, earned: int | None = None) -> None:
        """`earned` is the seat, if any, that has earned an extra turn."""
        self.turns += 1
        self.lifted, self.rolled = "", 0
        house_rule.call(self.variant.house_rule, "turn_ends", self, self.active)
        if not self._again:
            self._next_seat()
        self._look()
        self._test_level(earned)

    def _next_seat(self) -> None:
        self.active = (self.active + 1) % self.variant.players

    # The end of a level

    def _test_level(self, earned: int | None = None) -> None:
        if self.spots <= self.pawns.keys():
            self._end_level("The end of a level", "is over: every spot is filled")
        elif self._halted:
            self._end_level("Stalling", "is stopped by a house rule")
        elif self.quiet >= self.variant.rules.patience:
            self._end_level("Stalling", f"stalls: no pawn has reached a spot for {self.quiet} turns")
        elif not self._learn(lambda turn: any(self.can_move(name, turn) for name in self._loose())):
            self._end_level("Stalling", "stalls: no loose pawn can move")
        else:
            self._begin_turn(earned)

    def _begin_turn(self, earned: int | None) -> None:
        if earned is not None and any(self._loose(earned)):
            self.active = earned
            self.fired += ("rules.extra_turn",)
            self._tell("Extra turn", f"{self._who} reached a spot, and moves again.", seat=earned)
        while not any(self._loose(self.active)):
            if self.active in self.pawns.values():
                self._tell("Skipping", f"{self._who} has no loose pawn, and is skipped.")
            self._next_seat()
        self.phase = "lift"
        if not self.variant.rules.touch_move:  # Which pawns may be lifted gives some dots away.
            self._learn(lambda turn: [self.can_move(name, turn) for name in self.loose(self.active)])

    def _end_level(self, rule: str, news: str) -> None:
        if rule == "Stalling":
            self.stalls += 1
        self._tell(rule, f"Level {self.level + 1} {news}.")
        if loose := self.loose():
            self._tell("Elimination", f"Eliminated: the loose {'pawns' if loose[1:] else 'pawn'} on {listing(loose)}.")
        for name in loose:
            del self.pawns[name]
        self._look()
        survivors = set(self.pawns.values())
        if len(survivors) > 1:
            self.phase, self.level, self.quiet = "turn", self.level + 1, 0
            self._secret, self.possible, self.seen = 0, (), frozenset()
            return
        self.phase = "over"
        if survivors:
            self.winner = survivors.pop()
            self._tell("Winning", f"Only {player(self.winner)} has a safe pawn, and wins!", seat=self.winner)
        else:
            self._tell("Drawn", "No pawn is safe, so the game is drawn.")

    # What the players know

    def _learn(self, fact: Callable[[int], Any]) -> Any:
        """Everyone sees the true value of this fact, which rules out each turn that would give another."""
        truth = fact(self._secret)
        if len(self.possible) > 1:
            self.possible = tuple(turn for turn in self.possible if turn == self._secret or fact(turn) == truth)
        return truth

    def _look(self) -> None:
        """See whatever dots show without lifting a pawn."""
        sheet, rule = self.sheet(self._secret), self.variant.rules.dots
        if rule != "hidden":
            unseen = sheet.present - self.seen - sheet.spots
            self._see(unseen if rule == "open" else unseen.difference(self.pawns))

    def _see(self, spaces: Set[str]) -> None:
        if spaces and not self.variant.rules.die:  # With a die the dots are ignored, so none is ever shown.
            self.seen = self.seen.union(spaces)
            self._learn(lambda turn: [self.sheet(turn).dots[name] for name in spaces])

    # Changing the game

    def reveal(self, position: str) -> None:
        """Everyone sees the dots of a space, if there is one at this position."""
        if position not in self.seen and position in self.sheet(self._secret).dots:
            self._see({position})

    def eliminate(self, position: str) -> None:
        """The pawn at this position leaves the game."""
        if position not in self.pawns:
            raise HouseRuleError(f"There is no pawn on {quote(position)} to eliminate.")
        self._tell("House rule", f"{player(self.pawns.pop(position))}'s pawn on {position} is eliminated.", at=position)

    def play_again(self) -> None:
        """The seat whose turn it is takes the next turn too."""
        self._again = True

    def end_level(self) -> None:
        """The level ends after this turn, as if it had stalled."""
        self._halted = True

    def say(self, text: str) -> None:
        """Add a house rule's sentence to the log."""
        self._tell("House rule", str(text))

    @property
    def _who(self) -> str:
        return player(self.active)

    def _tell(
        self, rule: str, text: str, seat: int | None = None, at: str | None = None, to: str | None = None
    ) -> None:
        self.events += (LogEntry(rule, text, seat, at, to),)
