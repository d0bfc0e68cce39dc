"""The built-in bots. Each is given a view and a random generator, and returns a move.

The quick ones weigh moves in one way, and differ only in their `Style`. `trouble.py` judges the chambers for them.
"""

from __future__ import annotations

import random
from typing import TYPE_CHECKING, NamedTuple

from station.core.protocol import Move
from station.core.scoring import best, random_bot
from station.core.search import Roster, Search
from station.escape.chamber import Place, acting, without
from station.escape.rulebook import Counters
from station.escape.trouble import COUNTER, LOST, distances, trouble
from station.kernel.playouts import compiled_points

if TYPE_CHECKING:
    from station.escape.state import EscapeState, EscapeView
    from station.escape.variant import EscapeVariant

SELF = 16  # How much a bot cares for its own pawn.
POD = 6  # How much it cares for a chamber that launches, when some do not.
FAR = 40  # The trouble of each move that lies between a pawn and a chamber that launches.
READY = 50  # The good of a chamber that can be jettisoned now, which comes before any company.
ROOM = 10  # When counters must be placed near, the good of each adjacent chamber to put them in.
MOVE_FIRST = 100_000  # A move that is worth making comes before any action.
ESCAPE = 1_000


class Style(NamedTuple):
    care: int = 0  # How much it cares for each other pawn.
    company: int = 0  # The good of each other pawn in its chamber: they clear it too, and keep their counters out.


STYLES = {"loner": Style(), "helper": Style(care=16), "saboteur": Style(care=-3), "survivor": Style(care=1, company=12)}


def style_in(variant: EscapeVariant, bot: str) -> Style:
    """Every bot wants to win, so it looks after the others if all must escape, and never if they are its rivals."""
    style = STYLES[bot]
    if variant.rules.win == "all":
        return Style(care=SELF, company=STYLES["survivor"].company)
    return style._replace(care=min(style.care, 0)) if variant.rules.win == "first" else style


class Judge:
    """What each move is worth to a bot. Saying "done" is worth 0."""

    def __init__(self, view: EscapeView, style: Style) -> None:
        self.view, self.style, self.seat, self.variant = view, style, view.seat, view.variant
        self.here, self.round = view.pawns[view.seat].at, max(view.round, 1)
        self.distance = distances(view.variant, view.chambers)
        aboard = view.pawns[view.seat].fate == "aboard"
        self.ways_out = view.variant.neighbours[self.here] if aboard and self.here else ()
        self.pod = POD if any(self.distance.values()) and (aboard or style.care > 0) else 0
        self.inside: dict[str, list[int]] = {name: [] for name in ("", *view.chambers)}
        for seat in view.aboard():
            self.inside[view.pawns[seat].at].append(seat)

    def score(self, move: Move) -> int:
        chambers, here = self.view.chambers, self.here
        match move.split(" "):
            case ["start", chamber]:
                return self._start(chamber)
            case ["place", colour, chamber]:
                return self._gain(chamber, (*chambers[chamber], colour))
            case ["flee", chamber]:
                return -self._cost(self.seat, chamber)
            case ["move", chamber]:
                relief = self._cost(self.seat, here) - self._cost_of_going(chamber)
                return MOVE_FIRST + relief if relief > 0 else -1
            case ["remove", colour]:
                return self._gain(here, without(chambers[here], colour))
            case ["push", *named, chamber]:
                colour = named[0] if named else self.variant.book.pushed_unnamed
                stays = self.variant.book.kinds[colour].vented_by.isdisjoint(chambers[chamber])
                landing = self._gain(chamber, (*chambers[chamber], colour)) if stays else 0
                return self._gain(here, without(chambers[here], colour)) + landing
            case ["jettison", chamber]:
                return -1 if self._should_wait(chamber) else ESCAPE * self._lives(chamber) - 1
        return 0

    # Changing a chamber

    def _others(self, seat: int, chamber: str) -> int:
        return len(self.inside[chamber]) - self.inside[chamber].count(seat)

    def _lives(self, chamber: str) -> int:
        """How much the bot cares for the pawns in a chamber."""
        own = self.inside[chamber].count(self.seat)
        return SELF * own + self.style.care * (len(self.inside[chamber]) - own)

    def _trouble(self, seat: int | None, chamber: str, counters: Counters) -> int:
        return trouble(self.variant.book, counters, Place(chamber, True, self.round), seat)

    def _gain(self, chamber: str, counters: Counters) -> int:
        """The good of changing a chamber's contents to these."""
        weight = self._lives(chamber) + (1 if chamber in self.ways_out else 0)
        weight += 0 if self.distance[chamber] else self.pod
        if not weight:
            return 0
        seat = None if self._others(self.seat, chamber) else self.seat  # What it ignores may still hurt the others.
        before = self.view.chambers[chamber]
        return weight * (self._trouble(seat, chamber, before) - self._trouble(seat, chamber, counters))

    # Choosing where to be

    def _cost(self, seat: int, chamber: str) -> int:
        """How bad it is for a pawn to be in a chamber."""
        counters, distance = self.view.chambers[chamber], self.distance[chamber]
        cost = (
            self._trouble(seat, chamber, counters) + FAR * distance - self.style.company * self._others(seat, chamber)
        )
        if self.variant.rules.placing == "near":
            cost -= ROOM * len(self.view.adjacent(chamber))
        return cost if counters or distance else cost - READY

    def _acts(self, effect: str, seat: int, chamber: str) -> bool:
        return bool(acting(self.variant, getattr(self.variant.book, effect), self.view.chambers[chamber], seat))

    def _cost_of_stunning(self, chamber: str) -> int:
        return COUNTER if self._acts("stunning", self.seat, chamber) else 0

    def _cost_of_going(self, chamber: str) -> int:
        """With a move to spare, a chamber is as good as the best one beyond it."""
        cost = self._cost(self.seat, chamber)
        if self.view.moves_left > 1 and not self._acts("holding", self.seat, chamber):
            beyond = [name for name in self.view.adjacent(chamber) if not self._acts("burning", self.seat, name)]
            cost = min([cost, *(self._cost(self.seat, name) + self._cost_of_stunning(name) + 1 for name in beyond)])
        return cost + self._cost_of_stunning(chamber)

    def _start(self, chamber: str) -> int:
        """Set-up draws are blind, so every chamber is taken to be like the next unless it has contents of its own."""
        contents = self.variant.book.chambers[chamber].contents
        score = -FAR * self.distance[chamber]
        if contents is not None:
            score += COUNTER * self.variant.rules.starting_counters - self._trouble(self.seat, chamber, contents)
        return score + (len(self.variant.neighbours[chamber]) if self.style.company else 0)

    def _should_wait(self, chamber: str) -> bool:
        """When all must escape: whether someone outside needs this chamber, or is about to step into it."""
        view, variant = self.view, self.variant
        if not variant.wins_together:
            return False
        later = distances(variant, [name for name in view.chambers if name != chamber])
        for seat in view.aboard():
            there = view.pawns[seat].at
            if there == chamber:
                continue
            hemmed_in = variant.rules.placing == "near" and view.adjacent(there) == [chamber]  # Nowhere else to place.
            if later[there] == LOST or hemmed_in:
                return True
            may_come = variant.book.roles[seat].moves and not self._acts("holding", seat, there)
            in_time = self.round < variant.rules.max_rounds
            wants_to = self._cost(seat, chamber) < self._cost(seat, there)
            if may_come and wants_to and in_time and chamber in variant.neighbours[there]:
                return True
        return False


def scores(view: EscapeView, rng: random.Random, bot: str = "loner") -> dict[Move, int]:
    """What each legal move is worth to one of the quick bots."""
    judge = Judge(view, style_in(view.variant, bot))
    return {move: judge.score(move) for move in view.legal_moves()}


def loner(view: EscapeView, rng: random.Random) -> Move:
    """Looks after itself: it clears its own chamber, and drops its counters anywhere else."""
    return best(rng, scores(view, rng, "loner"))


def helper(view: EscapeView, rng: random.Random) -> Move:
    """Tries to get everyone out: it keeps counters away from every pawn, and jettisons others too."""
    return best(rng, scores(view, rng, "helper"))


def saboteur(view: EscapeView, rng: random.Random) -> Move:
    """Escapes and hinders the rest: it drops its counters where they hurt the others most."""
    return best(rng, scores(view, rng, "saboteur"))


def survivor(view: EscapeView, rng: random.Random) -> Move:
    """Finds safety in numbers: it joins other pawns, so that they clear one chamber and leave in it together."""
    return best(rng, scores(view, rng, "survivor"))


def payoff(view: EscapeView, state: EscapeState) -> int | None:
    """How a playout went for `search`: 1 if it won. None while that is in doubt."""
    fate = state.pawns[view.seat].fate
    if view.variant.wins_together:
        return None if state.outcome is None else int(bool(state.winners))
    return None if fate == "aboard" else int(fate == "escaped")


BOTS = Roster(
    random=random_bot,
    loner=loner,
    helper=helper,
    saboteur=saboteur,
    survivor=survivor,
    search=Search(loner, scores, payoff, shortcut=compiled_points),
)
