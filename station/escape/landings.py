"""Counters landing in one chamber until it collapses. Chambers that would fare alike are counted as one case."""

from collections import defaultdict
from collections.abc import Mapping
from fractions import Fraction
from functools import cache
from itertools import count
from math import inf
from typing import NamedTuple

from station.errors import TooLargeError
from station.escape.chamber import Counters, Place, after_landing, capacity, collapse_cause, has_all_hazards
from station.escape.places import cards_in
from station.escape.variant import EscapeVariant

MOST_DRAWS = 1_000
MOST_CASES = 100_000  # In all draws together.
NEGLIGIBLE = Fraction(1, 10**9)  # An endless or long lifetime is listed until less than this chance is left.
TIE = "both"  # The counter that overflows a chamber is also its last hazard. The rules call that "capacity".

Collapses = dict[tuple[int, str], Fraction]  # The chance of each (number of counters that land, cause of collapse).


class _Case(NamedTuple):
    """All that matters about a chamber. Once more of a colour can only take up room, it counts as filler."""

    counters: Counters
    filler: int
    live: tuple[tuple[str, int], ...]  # The colours that can still do more, and how many the bag has.


class Landings:
    def __init__(self, variant: EscapeVariant, place: Place) -> None:
        self._variant, self._place = variant, place
        self._cards = [card for card in cards_in(variant, place) if card.occupied in (None, place.occupied)]
        self._room = capacity(variant, place.chamber)
        self._most_added = 1 + sum(len(card.put) for card in self._cards)  # By one landing.
        self._enough, self._land = cache(self._find_enough), cache(self._find_landing)

    def collapses(self, counters: Counters, bag: Mapping[str, int], last: int | None) -> tuple[Collapses, int | None]:
        """The collapses, and the draw at which their list was cut short, if it was.

        Cards that take counters out can keep a chamber going for ever. So the list stops at the `last` draw, or if
        there is none, once the chamber is well past its capacity and the rest is negligible.
        """
        if cause := collapse_cause(self._variant, counters, self._place.chamber):
            return {(0, self._named(cause, counters)): Fraction(1)}, None
        kept, live = self._tidied(counters)
        start = _Case(kept, len(counters) - len(kept), tuple((c, bag[c]) for c in bag if bag[c] and c in live))
        cases = {start: 1}  # Each case, and the number of ways to reach it.
        collapses: Collapses = {}
        size, all_ways, cases_so_far = sum(bag.values()), 1, 0
        for draw in count():
            if not cases or not size:
                break
            is_long = last is None and draw > 2 * self._room
            if draw == last or (is_long and sum(cases.values()) < NEGLIGIBLE * all_ways):
                return collapses, draw
            cases_so_far += len(cases)
            if draw == MOST_DRAWS or cases_so_far > MOST_CASES:
                raise TooLargeError(
                    f"Under these rules the lifetime is too long to list. Give max_draws={draw} or fewer, "
                    "or estimate it with station.simulate."
                )
            cases, fallen = self._one_more_draw(cases, size)
            all_ways *= size
            collapses |= {(draw + 1, cause): Fraction(ways, all_ways) for cause, ways in fallen.items()}
            if not self._variant.rules.replacement:
                size -= 1
        return collapses, None

    def _one_more_draw(self, cases: Mapping[_Case, int], size: int) -> tuple[dict[_Case, int], dict[str, int]]:
        """The ways to reach each case, and to collapse by each cause."""
        taken = 0 if self._variant.rules.replacement else 1
        after: dict[_Case, int] = defaultdict(int)
        fallen: dict[str, int] = defaultdict(int)
        for case, ways in cases.items():
            may_overflow = len(case.counters) + case.filler + self._most_added > self._room
            for colour, number in (*case.live, ("", size - sum(number for _, number in case.live))):
                if not number:
                    continue
                counters, added, live, cause = self._land(case.counters, case.filler if may_overflow else 0, colour)
                if cause:
                    fallen[cause] += ways * number
                else:
                    left = tuple([(c, n - taken if c == colour else n) for c, n in case.live if c in live])
                    after[_Case(counters, case.filler + added, left)] += ways * number
        return after, fallen

    def _find_landing(self, counters: Counters, filler: int, colour: str) -> tuple[Counters, int, set[str], str | None]:
        """Once a colour has landed, or "" for filler: the counters, the new filler, the live colours and any cause."""
        live = self._tidied(counters)[1]
        spent = next((each for each in self._variant.colours if each not in live), "")  # It stands for all filler.
        after, cause = after_landing(self._variant, counters + (spent,) * filler, colour or spent, self._place)
        kept, live = self._tidied(after)
        return kept, len(after) - len(kept) - filler, live, cause and self._named(cause, after)

    def _named(self, cause: str, counters: Counters) -> str:
        return TIE if cause == "capacity" and has_all_hazards(self._variant, counters) else cause

    def _tidied(self, counters: Counters) -> tuple[Counters, set[str]]:
        """The counters less any filler, and the colours of which more could still matter."""
        enough = self._enough(frozenset(counters))
        kept = tuple(colour for n, colour in enumerate(counters) if counters[:n].count(colour) < enough[colour])
        return kept, {colour for colour in enough if kept.count(colour) < enough[colour]}

    def _find_enough(self, present: frozenset[str]) -> dict[str, float]:
        """How many of each colour are enough for all that may yet happen to a chamber that has these colours."""
        cards = self._cards
        while True:  # A card is out for good if the chamber has what it must lack, and no card can take that away.
            for_good = set(self._variant.colours).difference(*(card.take for card in cards))
            still_in = [card for card in cards if card.lacks.isdisjoint(present & for_good)]
            if still_in == cards:
                break
            cards = still_in
        enough: dict[str, float] = dict.fromkeys(self._variant.colours, 0)
        stops_a_card = {colour for card in self._cards for colour in card.lacks}
        enough |= dict.fromkeys([*self._variant.hazard_of, *stops_a_card], 1)
        for card in cards:
            for colour, number in card.needs:
                enough[colour] = max(enough[colour], number)
        for card in cards:
            fires_once = not card.lacks.isdisjoint(for_good.intersection(card.put))
            for colour in card.take:
                enough[colour] += 1 if fires_once else inf
        return enough
