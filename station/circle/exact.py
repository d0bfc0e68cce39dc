"""Exact answers for Inner Circle: how the sheet may be turned, and who wins the last level with best play."""

from __future__ import annotations

from collections import defaultdict, deque
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from station.chance.distribution import Distribution
from station.circle.board import CircleBoard
from station.circle.sheet import TURNS
from station.circle.state import CirclePosition, CircleState
from station.circle.variant import CircleVariant
from station.core.frozen import FrozenMap
from station.core.protocol import Move
from station.errors import StationError, TooLargeError, quote
from station.words import how_many, player

MOST_PLAYS = 150_000  # Followed before giving up.

Pawns = frozenset[tuple[str, int]]  # Each pawn's position and seat.
Node = tuple[Pawns, int]  # And the seat to move.
Win = tuple[int, int] | None  # The seat that can force a win and the turns that it takes, if any can.


def turn_chances(view: CirclePosition) -> Distribution:
    """The chance of each turn of the sheet, 0 to 5, given all that the players have seen.

    The turns start equally likely, and whatever shows either fits a turn or rules it out.

    >>> import station
    >>> turn_chances(station.load("hidden-dots").start().view(0))[3]
    Fraction(1, 6)
    """
    _check(view)
    return Distribution(view.possible or TURNS)


@dataclass(frozen=True, repr=False)
class BestPlay:
    """`winner` can force a win in `turns` turns, counting everyone's, whatever all the others do.

    If nobody can, both are None: with two players left that is a draw; with more, it may hang on whom the
    others favour. `moves` gives the same verdict after each legal move.
    """

    winner: int | None
    turns: int | None
    moves: Mapping[Move, BestPlay] = FrozenMap()

    @property
    def verdict(self) -> str:
        if self.winner is None:
            return "Nobody can force a win."
        name = player(self.winner)
        return f"{name} can force a win in {how_many(self.turns, 'turn')}." if self.turns else f"{name} has won."

    def __repr__(self) -> str:
        return "\n".join([self.verdict, *(f"  {move}: {after.verdict}" for move, after in self.moves.items())])


def last_level(variant: CircleVariant, pawns: Mapping[str, int], turn: int = 0, to_move: int = 0) -> CircleState:
    """The state in which these pawns, each a position and a seat, have just dropped onto the last level."""
    if not isinstance(variant, CircleVariant):
        raise StationError('This needs an Inner Circle variant, such as station.load("inner-circle").')
    if len(variant.levels) == 1:
        raise StationError("This variant has one level, so no pawns drop. Place them with state.play(…).")
    if turn not in TURNS:
        raise StationError(f"A sheet is turned 0 to 5 sixths, not {quote(turn)}.")
    for position, seat in pawns.items():
        variant.check_seat(seat)
        if position not in variant.sheets[-1][turn].present:
            raise StationError(f"Under turn {turn} the last level has no space at {quote(position)}.")
    level, seat = len(variant.levels) - 1, variant.check_seat(to_move)
    return CircleState(variant=variant, level=level, pawns=FrozenMap(pawns), active=seat).play(f"turn {turn}")


def best_play(position: CirclePosition) -> BestPlay:
    """Solve a position on the last level, as if all dots were open. A view must have seen enough to know them.

    >>> import station
    >>> best_play(last_level(station.load("inner-circle"), {"c2": 0, "c5": 1, "f3": 1})).verdict
    'Player 2 can force a win in 4 turns.'
    """
    _check(position)
    if position.outcome is not None:
        return BestPlay(position.winner, None if position.winner is None else 0)
    level = _Level(position)
    pawns = frozenset(position.pawns.items())
    plays = list(level.plays((pawns, position.active)))
    plays = [play for play in plays if position.lifted in ("", play[0])]
    wins = level.solve(after for *_, after in plays if after)
    time_left = position.variant.rules.patience - position.quiet
    by_move: dict[str, list[Win]] = defaultdict(list)
    for start, end, after in plays:
        win = wins.get(after) if after else (position.active, 0)
        second = f"move {end}" if end else "pass"
        move = second if position.lifted or not start else f"lift {start}"
        by_move[move].append((win[0], win[1] + 1) if win and win[1] < time_left else None)
    moves = {move: _choose(position.active, by_move[move]) for move in position.legal_moves()}
    winner, turns = _choose(position.active, list(moves.values())) or (None, None)
    return BestPlay(winner, turns, FrozenMap({move: BestPlay(*win or (None, None)) for move, win in moves.items()}))


def _choose(seat: int, wins: list[Win]) -> Win:
    """A seat wins as fast as it can. Failing that it avoids a forced loss, or else puts it off."""
    forced = [win for win in wins if win]
    if own := [win for win in forced if win[0] == seat]:
        return min(own)
    return max(forced) if len(forced) == len(wins) and len({winner for winner, _ in forced}) == 1 else None


def _following(pawns: Pawns, seat: int) -> int:
    """The next seat that has a pawn."""
    return min((owner <= seat, owner) for _, owner in pawns)[1]


def _check(position: Any) -> None:
    if not isinstance(position, CirclePosition):
        raise StationError("This needs a position in Inner Circle, such as state.view(0).")
    position.variant.refuse_house_rule("An exact answer")


class _Level(CircleBoard):
    """The last level under a known turn, on which any pawns can be set out."""

    def __init__(self, position: CirclePosition) -> None:
        self.variant, self.level = position.variant, position.level
        if position.level < len(self.variant.levels) - 1 or position.phase not in ("lift", "move"):
            raise StationError("Best play is known only once the last level is turned and its pawns are on it.")
        if self.variant.rules.die:
            raise StationError(
                "With a die, luck has a say in every move, so best play is not worked out. "
                'Estimate the chances with station.simulate(variant, start=state, bots="search").'
            )
        self.possible = (position.turn,) if isinstance(position, CircleState) else position.possible
        if len({self.sheet(turn) for turn in self.possible}) > 1:
            raise StationError("This seat cannot yet tell how the sheet is turned. Solve the state, not the view.")
        self._dots = self.sheet(self.possible[0]).dots

    def plays(self, node: Node) -> Iterator[tuple[str, str, Node | None]]:
        """Each way to play a turn: the pawn lifted, where it goes ("" to pass), and the next node (None if it wins).

        A stall needs no rule of its own here: when no pawn can move everyone passes, and nobody wins.
        """
        pawns, seat = node
        self.pawns, following = dict(pawns), _following(pawns, seat)
        ends = {start: self.targets(start, self._dots[start]) for start, owner in pawns if owner == seat}
        touch_move, spots = self.variant.rules.touch_move, self.spots
        for start, targets in ends.items():
            others = pawns - {(start, seat)}
            for end in targets:
                if end in self.pawns:
                    yield start, end, self._after_landing(others, seat, start, end)
                else:
                    yield start, end, None if end in spots else (others | {(end, seat)}, following)
            if touch_move and not targets:
                yield start, "", (pawns, following)
        if not touch_move and not any(ends.values()):
            yield "", "", (pawns, following)

    def _after_landing(self, others: Pawns, seat: int, start: str, end: str) -> Node:
        """After a capture or a swap. A seat that has lost its last pawn gets no more turns."""
        rival = self.pawns[end]
        pawns = others - {(end, rival)} | {(end, seat)}
        if self.variant.rules.landing == "swap":
            pawns |= {(start, rival)}
        return pawns, _following(pawns, seat)

    def solve(self, starts: Iterable[Node]) -> dict[Node, tuple[int, int]]:
        """The forced wins among all the nodes that can be reached, found by working back from the spot."""
        wins: dict[Node, tuple[int, int]] = {}
        parents: dict[Node, list[Node]] = {node: [] for node in starts}
        choices: dict[Node, int] = {}
        to_visit, followed = list(parents), 0
        while to_visit:
            node = to_visit.pop()
            children = {after for *_, after in self.plays(node)}
            choices[node], followed = len(children), followed + len(children)
            if followed > MOST_PLAYS:
                raise TooLargeError(
                    f"With {len(node[0])} pawns this level has too many positions to solve exactly. "
                    'Estimate it with station.simulate(variant, start=state, bots="search").'
                )
            if None in children:
                wins[node] = node[1], 1
                continue
            for child in filter(None, children):
                if child not in parents:
                    to_visit.append(child)
                parents.setdefault(child, []).append(node)
        lost: dict[tuple[Node, int], int] = defaultdict(int)  # How many of a node's choices let each seat win.
        queue = deque(wins)
        while queue:
            winner, turns = wins[node := queue.popleft()]
            for parent in parents[node]:
                lost[parent, winner] += 1
                if parent not in wins and (parent[1] == winner or lost[parent, winner] == choices[parent]):
                    wins[parent] = winner, turns + 1
                    queue.append(parent)
        return wins
