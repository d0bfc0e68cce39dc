"""Three pawns on hidden dots, of which exactly one can move: Monty Hall as a position of Inner Circle."""

import random
from collections import Counter
from collections.abc import Sequence
from fractions import Fraction
from functools import cached_property
from itertools import permutations

from station.chance.distribution import Distribution
from station.circle.sheet import TURNS, grid_of, read_drawing, turned_sheet
from station.circle.state import CircleState
from station.circle.variant import CircleVariant
from station.core.game import Game
from station.errors import StationError, quote
from station.words import listing

ROWS = 7


class PawnPuzzle:
    """The drawing of a last level, the place of your pawn, and the places of your opponent's two."""

    def __init__(self, sheet: str, yours: str, theirs: Sequence[str]) -> None:
        self.sheet = read_drawing(sheet, "The sheet")
        self.yours, self.theirs, self.pawns = yours, tuple(theirs), (yours, *theirs)
        self._grid = grid_of(self.sheet)
        self._check_places()

    def game(self) -> Game:
        """A game that has come to this position, with your opponent to lift a pawn.

        Its first level has a spot above each of the three, and one straight run on to it from the rim.
        Your second pawn steps to and fro, and is left behind.
        """
        grid, starts = self._grid, dict[str, str]()
        for pawn in self.pawns:
            clear = (line for line in grid.lines[pawn] if not {*line} & {*self.pawns, *starts.values()})
            starts[pawn] = min(clear, key=len)[-1]
        free = [place for place in grid.rim if place not in starts.values()]
        to, fro = next(pair for pair in permutations(free, 2) if grid.distance(*pair) == 1)
        marks = dict.fromkeys(grid.names, "1") | dict.fromkeys(self.pawns, "o")
        marks |= {start: str(grid.distance(start, pawn)) for pawn, start in starts.items()}
        levels = [grid.draw(marks), self.sheet]
        rules = CircleVariant.build({"name": "Three pawns", "pawns": 2, "levels": levels, "rules": {"dots": "hidden"}})
        yours, first, second = ((start, pawn) for pawn, start in starts.items())
        placing = [f"place {start}" for start, _ in ((fro, to), first, yours, second)]
        runs = ((fro, to), first, (to, fro), second, yours)
        moving = [move for start, end in runs for move in (f"lift {start}", f"move {end}")]
        return Game(rules, moves=["turn 0", *placing, *moving, "turn 0"])

    def position(self, turn: int) -> CircleState:
        """The three pawns on the last level, under this turn of the sheet."""
        return self._dropping.play(f"turn {turn}")

    def dots(self, turn: int) -> dict[str, int]:
        """The dots under each pawn."""
        return {pawn: turned_sheet(self.sheet, turn).dots[pawn] for pawn in self.pawns}

    def mover(self, turn: int) -> str:
        """The one pawn that can move under this turn of the sheet."""
        return self._movers[turn]

    def may_lift(self, turn: int, *, knows: bool) -> list[str]:
        """The pawns that could be lifted. Someone who knows the turn never lifts the one that can move."""
        return [pawn for pawn in self.theirs if not knows or pawn != self.mover(turn)]

    def shows_stuck(self, pawn: str, turn: int, *, knows: bool) -> Fraction:
        """The chance that this pawn is lifted and found stuck, under this turn."""
        choices = self.may_lift(turn, knows=knows)
        return Fraction(pawn in choices and pawn != self.mover(turn), len(choices))

    def deal(self, rng: random.Random, *, knows: bool) -> tuple[int, str]:
        """A turn of the sheet, and the pawn that gets lifted."""
        turn = rng.choice(TURNS)
        return turn, rng.choice(self.may_lift(turn, knows=knows))

    def yours_moves(self, *, knows: bool) -> Fraction:
        """The chance that your pawn is the one, once the first of theirs is seen to be stuck."""
        after = Distribution(TURNS).bayes(lambda turn: self.shows_stuck(self.theirs[0], turn, knows=knows))
        return after.chance(lambda turn: self.mover(turn) == self.yours)

    def check(self) -> None:
        """Refuse a position in which the pawns are not three equal doors, with a prize behind just one."""
        if len(set(Counter(self._movers).values())) > 1 or len(set(self._movers)) < len(self.pawns):
            raise StationError(f"Each pawn must be the one that moves equally often. Here: {listing(self._movers)}.")
        for pawn in self.theirs:
            if len({self.dots(turn)[pawn] for turn in TURNS if self.mover(turn) != pawn}) > 1:
                raise StationError(
                    f"The dots under {pawn} would be a clue too. Make them the same whenever it is stuck."
                )

    @cached_property
    def _dropping(self) -> CircleState:
        state: CircleState = self.game().states[-2]
        return state

    @cached_property
    def _movers(self) -> list[str]:
        board, movers = self.position(0), list[str]()
        for turn in TURNS:
            # If no pawn can move under turn 0, the game is already over and the board is bare.
            free = [pawn for pawn in self.pawns if pawn in board.pawns and board.can_move(pawn, turn)]
            if len(free) != 1:
                raise StationError(
                    f"Exactly one pawn must be able to move, however the sheet is turned. "
                    f"Under turn {turn}, {listing(free) if free else 'none'} can."
                )
            movers += free
        return movers

    def _check_places(self) -> None:
        if len(self._grid.rows) != ROWS:
            raise StationError(f"Draw the sheet with {ROWS} rows.")
        sheets = [turned_sheet(self.sheet, turn) for turn in TURNS]
        if len({(each.spots, each.present) for each in sheets}) > 1 or len(sheets[0].spots) != 1:
            raise StationError(
                "The sheet's shape must not give its turn away. Keep it regular, with one o in the middle."
            )
        if len(self.theirs) != 2 or len(set(self.pawns)) != 3:
            raise StationError('Give one place for your pawn and two others for theirs, as in "b3" and ["e2", "e5"].')
        for pawn in self.pawns:
            if pawn not in sheets[0].dots or pawn in self._grid.rim:
                raise StationError(f"A pawn cannot stand on {quote(pawn)}. Choose a space with dots, inside the rim.")
