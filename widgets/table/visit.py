"""A reader's visit to one stop of a tour: are they watching, trying, there, or off the track?"""

from collections.abc import Callable
from typing import Any, Literal

from station.core.game import Game

Goal = Callable[[Any], object]
Standing = Literal["watching", "watched", "playing", "trying", "reached", "missed"]
SEARCH_LIMIT = 2_000  # Positions. A goal that takes more to rule out gets the benefit of the doubt.


class Visit:
    """The game starts at the stop's position, and its undone moves are the demonstration."""

    def __init__(self, game: Game, goal: Goal | None = None) -> None:
        self.game, self.goal = game, goal
        self.start, self.demonstration = game.cursor, game.undone
        state = game.state
        for move in self.demonstration[:-1]:
            state = state.play(move)
        self._last_turn = state.turns  # A task allows as many turns as its demonstration takes.

    @property
    def played(self) -> list[Any]:
        return self.game.moves[self.start :]

    @property
    def standing(self) -> Standing:
        if self.goal:
            if any(map(self._is_goal, self.game.states[self.start + 1 :])):
                return "reached"
            return "trying" if not self.played or self._can_reach_goal() else "missed"
        if self.played != self.demonstration[: len(self.played)]:
            return "playing"
        return "watched" if self.played == self.demonstration else "watching"

    def _is_goal(self, state: Any) -> bool:
        try:
            return bool(self.goal and self.goal(state))
        except KeyError:  # The goal asks about a chamber or a pawn that has left play.
            return False

    def _can_reach_goal(self) -> bool:
        """Whether any legal moves lead from here to the goal, before the task's last turn is over."""
        waiting, seen = [self.game.state], 0
        while waiting and seen < SEARCH_LIMIT:
            state = waiting.pop()
            following = [state.play(move) for move in state.legal_moves()] if state.turns <= self._last_turn else []
            if any(map(self._is_goal, following)):
                return True
            waiting += following
            seen += len(following)
        return bool(waiting)
