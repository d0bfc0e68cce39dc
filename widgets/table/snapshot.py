"""What keeping a table's game needs to know: has it begun, and does a change throw it away?"""

from station.words import how_many
from widgets.table.seating import PERSON, Seating

LONG_BRANCH = 20  # Steps. Taking back fewer and playing differently is just an undo.


class Snapshot:
    """A game and its record, as they were at one moment."""

    def __init__(self, seating: Seating, record: str) -> None:
        self.game, self.record = seating.game, record
        self.line = [*self.game.moves, *self.game.undone]
        self.with_people = PERSON in seating.seats or seating.by_hand
        unasked = 1 if self.game.states[0].is_chance else 0  # A first step by chance needs no click.
        self.begun = len(self.line) > unasked
        self.about = f"{self.game.variant.title}, {how_many(len(self.line), 'step')}" if self.begun else ""

    def lost_in(self, later: "Snapshot") -> str:
        """Why this game is gone from a later snapshot, or "" if it is not."""
        agreed = [mine == theirs for mine, theirs in zip(self.line, later.line, strict=False)]
        dropped = len(self.line) - [*agreed, False].index(False)
        if later.game is self.game:
            return "Before a different move was made" if dropped >= LONG_BRANCH else ""
        same = (later.game.variant, later.game.seed) == (self.game.variant, self.game.seed)
        if not self.begun or (same and not dropped):
            return ""
        return "Before another game" if self.with_people else "A game of bots, before another"
