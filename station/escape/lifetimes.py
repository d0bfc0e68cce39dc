"""How many draws a chamber lasts if it is left alone: exactly, or played out once."""

import random
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Mapping
from fractions import Fraction
from math import comb, perm
from typing import Any, NamedTuple

from station.chance.distribution import Distribution
from station.chance.exact_numbers import is_number, whole_number
from station.core.frozen import FrozenMap
from station.errors import StationError, TooLargeError, quote, suggest
from station.escape.chamber import (
    Counters,
    after_landing,
    collapse_cause,
    has_all_hazards,
    in_order,
    is_set_aside,
    settled,
)
from station.escape.variant import EscapeVariant
from station.words import how_many, listing, percent

MOST_DRAWS = 1_000
NEGLIGIBLE = Fraction(1, 10**9)  # An endless or long lifetime is listed until less than this chance is left.
LONG = 200  # Counters that can be set aside.
TIE = "both"  # The counter that overflows a chamber is also its last hazard. The rules call that "capacity".


class Lifetime(Distribution):
    """The chance that a chamber collapses on each draw.

    `causes` gives the chance of "hazards" and of "capacity", and `remaining` the chance that it has not
    collapsed by the last draw listed. The chances and `remaining` add up to 1. `ties` is the part of "capacity"
    in which the same counter also completes the hazards.
    """

    def __init__(self, collapses: Mapping[tuple[int, str], Fraction], last: int | None = None) -> None:
        chances: dict[int, Fraction] = defaultdict(Fraction)
        causes = dict.fromkeys(("hazards", "capacity"), Fraction(0))
        for (draw, cause), chance in sorted(collapses.items()):
            if chance:
                chances[draw] += chance
                causes["capacity" if cause == TIE else cause] += chance
        self._chances, self._causes, self._collapses = dict(chances), FrozenMap(causes), dict(collapses)
        self._last = last  # The draw at which the list was cut short, if it was.
        self._moments: tuple[Fraction, Fraction] | None = None  # Known even though the list is cut short.

    @property
    def causes(self) -> Mapping[str, Fraction]:
        return self._causes

    @property
    def ties(self) -> Fraction:
        return sum((chance for (_, cause), chance in self._collapses.items() if cause == TIE), Fraction(0))

    @property
    def remaining(self) -> Fraction:
        return 1 - sum(self._causes.values(), Fraction(0))

    def by_cause(self, cause: str) -> Mapping[int, Fraction]:
        """The chance of collapsing on each draw for this cause."""
        if cause not in self.causes:
            raise StationError(f"There is no cause {quote(cause)}. {suggest(cause, self.causes)}")
        hazards = {draw: self._collapses.get((draw, "hazards"), Fraction(0)) for draw in self}
        return FrozenMap(hazards if cause == "hazards" else {draw: self[draw] - hazards[draw] for draw in self})

    def survives(self, draws: int) -> Fraction:
        """The chance that it still holds after this many draws."""
        collapsed = self.cdf(draws)
        self._check_listed(draws)
        return 1 - collapsed

    def matches(self, event: Any) -> Callable[[Any], bool]:
        happens = super().matches(event)
        self._check_later(happens)
        return happens

    @property
    def mean(self) -> Fraction:
        return self._moments[0] if self._moments else self._whole("mean").mean

    @property
    def variance(self) -> Fraction:
        return self._moments[1] if self._moments else self._whole("spread").variance

    @property
    def mode(self) -> int:
        unknown = not self or (self._last is not None and self.remaining > max(self.values()))
        return self._whole("mode").mode if unknown else super().mode

    def map(self, function: Callable[[Any], Any] | Mapping[Any, Any]) -> Distribution:
        """The distribution of `function(draws)`. The `remaining` chance goes to the value None."""
        listed, apply = Distribution({**self, None: self.remaining}), self._function(function)
        return listed.map(lambda draw: None if draw is None else apply(draw))

    def _value(self, asked: Any) -> Any:
        if is_number(asked) and asked not in self._chances:
            self._check_listed(asked)
        return super()._value(asked)

    def _fits(self, likelihood: Any) -> tuple[dict[Any, int], int]:
        self._check_later(likelihood if callable(likelihood) else lambda _: False)
        return super()._fits(likelihood)

    def _check_later(self, matters: Callable[[int], Any]) -> None:
        """If the list was cut short, an answer must not depend on the draws that it leaves out."""
        if self._last is not None and self.remaining > NEGLIGIBLE:
            for draw in filter(matters, range(self._last + 1, self._last + MOST_DRAWS)):
                self._check_listed(draw)

    def _check_listed(self, draws: int) -> None:
        if self._last is not None and draws > self._last:
            raise StationError(f"This lifetime lists only {how_many(self._last, 'draw')}. Raise max_draws.")

    def _whole(self, what: str) -> Distribution:
        if self.remaining:
            cure = "Raise max_draws, or leave it out." if self._last is not None else "The bag can run out first."
            raise StationError(
                f"With chance {percent(self.remaining)} the chamber has not collapsed, so there is no {what}. {cure}"
            )
        return Distribution(self)

    def _like(self, weights: Mapping[Any, int]) -> Distribution:
        return Distribution(weights)

    def _footnotes(self) -> list[str]:
        shares = [f"{cause} {percent(chance)}" for cause, chance in self.causes.items() if chance]
        causes = [f"collapses by {listing(shares)}"] if shares else []
        return [*super()._footnotes(), *causes, *([f"holds: {percent(self.remaining)}"] if self.remaining else [])]


def lifetime(
    variant: EscapeVariant, contents: Any = None, max_draws: int | None = None, *, bag: Any = None
) -> Lifetime:
    """The number of draws until a chamber collapses, if every draw lands in it and nobody takes any out.

    `contents` is what it holds already, as a list of colours or a count for each. Those counters are not
    taken from the bag: for a game in progress, give `bag=state.bag`. Set-aside neutrals count as draws.

    >>> import station
    >>> life = lifetime(station.load("classic").replace(replacement=True))
    >>> life[5], life.remaining
    (Fraction(5, 486), Fraction(0, 1))
    """
    check_variant(variant)
    last = None if max_draws is None else whole_number(max_draws)
    if max_draws is not None and (last is None or last < 0):
        raise StationError(f"max_draws is a whole number, 0 or more, not {quote(max_draws)}.")
    start = _read_counters(variant, contents or (), "contents")
    counts = variant.bag if bag is None else _read_counters(variant, bag, "bag")
    landing = {colour: count for colour, count in counts.items() if not is_set_aside(variant, colour)}
    landed = Lifetime(_collapses(variant, in_order(variant, start.elements()), landing))
    if 0 not in landed and (aside := sum(counts.values()) - sum(landing.values())):
        return _stretched(landed, sum(landing.values()), aside, variant.rules.replacement, last)
    if last is None or last >= max(landed, default=0):
        return landed
    return Lifetime({key: chance for key, chance in landed._collapses.items() if key[0] <= last}, last)


def try_lifetime(variant: EscapeVariant, contents: Any, rng: random.Random) -> int | None:
    """Play one lifetime out, candy by candy. None if the chamber outlasts the bag."""
    counters = in_order(variant, _read_counters(variant, contents or (), "contents").elements())
    counters, cause, _ = settled(variant, counters)
    bag, draws = dict(variant.bag), 0
    while not cause:
        if not any(count and not is_set_aside(variant, colour) for colour, count in bag.items()):
            return None
        (colour,) = rng.choices(list(bag), list(bag.values()))
        if not variant.rules.replacement:
            bag[colour] -= 1
        draws += 1
        if not is_set_aside(variant, colour):
            counters, cause = after_landing(variant, counters, colour)
    return draws


def _read_counters(variant: EscapeVariant, given: Any, place: str) -> Counter[str]:
    given = given.replace(",", " ").split() if isinstance(given, str) else getattr(given, "counters", given)
    if not isinstance(given, Iterable):
        raise StationError(f'{place}: give colours, as in ["red", "blue"] or {{"red": 2}}, not {quote(given)}.')
    counters: Counter[str] = Counter()
    for word, value in given.items() if isinstance(given, Mapping) else ((word, 1) for word in given):
        colour, count = str(word).strip().lower(), whole_number(value)
        if colour not in variant.colours:
            raise StationError(f"{place}: there is no colour {quote(word)}. {suggest(word, variant.colours)}")
        if count is None or not 0 <= count <= 100_000:
            raise StationError(f"{place}: {quote(value)} is not a count of {colour}. Write a whole number, 0 or more.")
        counters[colour] += count
    return counters


class _Case(NamedTuple):
    """All that matters about a chamber. Once more of a colour can only take up room, it counts as filler."""

    counters: Counters
    filler: int
    live: tuple[tuple[str, int], ...]  # The colours that can still do more, and how many the bag has.


def _collapses(variant: EscapeVariant, counters: Counters, bag: Mapping[str, int]) -> dict[tuple[int, str], Fraction]:
    """The chance of each (number of counters that land, cause of collapse)."""
    if cause := _cause(variant, counters):
        return {(0, cause): Fraction(1)}
    taken = 0 if variant.rules.replacement else 1
    live = {colour: bag[colour] for colour in variant.hazard_of if bag.get(colour)}
    cases = {_tidy(variant, counters, 0, live): 1}  # Each case, and the number of ways to reach it.
    collapses: dict[tuple[int, str], Fraction] = defaultdict(Fraction)
    draw, size, all_ways = 0, sum(bag.values()), 1
    while cases and size:
        draw, all_ways = draw + 1, all_ways * size
        before, cases = cases, defaultdict(int)
        for case, ways in before.items():
            for colour, count in (*case.live, ("", size - sum(count for _, count in case.live))):
                if not count:
                    continue
                counters = (*case.counters, colour) if colour else case.counters
                filler = case.filler if colour else case.filler + 1
                if cause := _cause(variant, counters + ("",) * filler):
                    collapses[draw, cause] += Fraction(ways * count, all_ways)
                else:
                    left = {name: number - taken if name == colour else number for name, number in case.live}
                    cases[_tidy(variant, counters, filler, left)] += ways * count
        size -= taken
    return collapses


def _cause(variant: EscapeVariant, counters: Counters) -> str | None:
    cause = collapse_cause(variant, counters)
    return TIE if cause == "capacity" and has_all_hazards(variant, counters) else cause


def _tidy(variant: EscapeVariant, counters: Counters, filler: int, live: Mapping[str, int]) -> _Case:
    """The case after any ignition. A lone spill or overload stays live, since an ignition could use it up."""
    counters, hazards = settled(variant, in_order(variant, counters)).counters, variant.hazards
    fuel = () if hazards.fire in counters else (hazards.spill, hazards.overload)
    still = [colour for colour in live if counters.count(colour) < (2 if colour in fuel else 1)]
    return _Case(counters, filler, tuple((colour, live[colour]) for colour in still))


def _stretched(landed: Lifetime, landing: int, aside: int, replacement: bool, last: int | None) -> Lifetime:
    """A lifetime in draws, from one in counters that land, when some of the bag is set aside as it is drawn."""
    size, share = landing + aside, Fraction(landing, landing + aside)

    def arrives(number: int, draw: int) -> Fraction:
        """The chance that this draw is the one on which so many counters have landed."""
        if replacement:
            return comb(draw - 1, number - 1) * share**number * (1 - share) ** (draw - number)
        ways = comb(draw - 1, number - 1) * perm(landing, number) * perm(aside, draw - number)
        return Fraction(ways, perm(size, draw))

    collapses: dict[tuple[int, str], Fraction] = {}
    to_come, draw = 1 - landed.remaining, 0
    floor = NEGLIGIBLE if last is None and (replacement or aside > LONG) else 0
    while to_come > floor and draw != last:
        draw += 1
        if draw > MOST_DRAWS or draw * size.bit_length() > 6 * MOST_DRAWS:
            raise TooLargeError(
                f"So much of this bag is set aside that the lifetime is too long to list. Give max_draws={draw - 1} "
                "or fewer, or estimate it with station.simulate."
            )
        for (number, cause), chance in landed._collapses.items():
            if number <= draw:
                part = chance * arrives(number, draw)
                collapses[draw, cause] = collapses.get((draw, cause), 0) + part
                to_come -= part
    life = Lifetime(collapses, draw if to_come else None)
    if replacement and landed:  # Each counter that lands takes a geometric number of draws.
        life._moments = landed.mean / share, (landed.mean * (1 - share) + landed.variance) / share**2
    elif not landed.remaining:  # The counters that land cut the shuffled bag into equal gaps, on average.
        gap, mean, variance = Fraction(size + 1, landing + 1), landed.mean, landed.variance
        scatter = (mean * (landing + 1 - mean) - variance) * gap * aside / ((landing + 1) * (landing + 2))
        life._moments = mean * gap, variance * gap**2 + scatter
    return life


def check_variant(variant: Any) -> None:
    if not isinstance(variant, EscapeVariant):
        raise StationError('This needs a Station Escape variant, such as station.load("classic").')
    variant.refuse_house_rule("An exact answer")
