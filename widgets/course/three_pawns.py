"""Lesson 7 by hand: someone lifts a pawn, and you keep yours or swap."""

import random
from typing import Any

from station.circle.pawn_puzzle import PawnPuzzle
from station.words import how_many
from widgets.frame.keeping.saved_view import checked
from widgets.frame.panel import show
from widgets.views.trials.by_hand import Tallied, Tallies

WAYS = {"Blind lift": False, "Teacher knows": True}


class ThreePawns(Tallied):
    def __init__(self, seed: int | None = None, *, puzzle: PawnPuzzle) -> None:
        self.puzzle = puzzle
        super().__init__(list(WAYS), self.puzzle.position(0).view(0))
        self.add_class("sl-three-pawns")
        self._rng = random.Random(seed)
        self._lift = self.button("Lift one of theirs", self.lift, primary=True)
        self._keep = self.button("Keep mine", lambda: self.choose(swap=False), primary=True)
        self._swap = self.button("Swap", lambda: self.choose(swap=True), primary=True)
        self.lay_out(self._lift, self._keep, self._swap)
        self.begin()

    def begin(self) -> None:
        self._offer(choosing=False)
        self.tell(f"<p>Your pawn is on {self.puzzle.yours}.</p>", self.puzzle.position(0).view(0))

    def lift(self) -> None:
        self.turn, self.lifted = self.puzzle.deal(self._rng, knows=WAYS[self.way.value])
        state = self.puzzle.position(self.turn).play(f"lift {self.lifted}")
        found = f"<p>Under {self.lifted}: {how_many(state.showing[self.lifted], 'dot')}.</p>"
        if self.lifted == self.puzzle.mover(self.turn):
            self._record("they lifted the mover")
            self.tell(f"{found}<h3>It can move, so yours cannot</h3>", state.view(0))
            return
        self._offer(choosing=True)
        self.tell(f"{found}<h3>It is stuck. Keep {self.puzzle.yours}, or swap for {self._other}?</h3>", state.view(0))

    def choose(self, *, swap: bool) -> None:
        if not self.choosing:  # A second click.
            return
        mover = self.puzzle.mover(self.turn)
        won = mover == (self._other if swap else self.puzzle.yours)
        self._record(f"{'swapped' if swap else 'kept'} and {'won' if won else 'lost'}")
        self._offer(choosing=False)
        news = f"<p>The pawn that can move is on {mover}.</p><h3>You {'win' if won else 'lose'}</h3>"
        self.tell(news, self.puzzle.position(self.turn).play(f"lift {self.lifted}").view(0))

    def restore(self, data: Any) -> None:
        tallies, way = ({}, "") if data is None else checked(tuple[Tallies, str], data)
        self.restore_tallies(tallies, way)

    @property
    def _other(self) -> str:
        return next(pawn for pawn in self.puzzle.theirs if pawn != self.lifted)

    def _record(self, result: str) -> None:
        self._count(result)
        self.keeper.store([self.saved_tallies(), self.way.value])

    def _offer(self, *, choosing: bool) -> None:
        self.choosing = choosing
        for button in (self._lift, self._keep, self._swap):
            show(button, choosing != (button is self._lift))
