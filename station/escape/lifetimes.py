"""How many draws a chamber lasts if it is left alone: exactly, or played out once."""

import random
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Mapping
from fractions import Fraction
from math import comb, perm
from typing import Any

from station.chance.distribution import Distribution
from station.chance.exact_numbers import is_number, whole_number
from station.core.frozen import FrozenMap
from station.errors import StationError, TooLargeError, quote, suggest
from station.escape.chamber import Counters, Place, after_landing, collapse_cause, in_order, is_set_aside, settled
from station.escape.landings import MOST_DRAWS, NEGLIGIBLE, TIE, Landings
from station.escape.places import places, read_chamber, which_place
from station.escape.variant import EscapeVariant
from station.words import how_many, listing, percent

LONG = 200  # Counters that can be set aside.
CAUSES = ("hazards", "capacity", "card")


class Lifetime(Distribution):
    """The chance that a chamber collapses on each draw.

    `causes` gives the chance of "hazards", of "capacity" and, if there is any, of "card". `remaining` is the chance
    that it has not collapsed by the last draw listed. The chances and `remaining` add up to 1. `ties` is the part of
    "capacity" in which the same counter also completes the hazards. `left_out` says what the figures do not cover.
    """

    def __init__(self, collapses: Mapping[tuple[int, str], Fraction], last: int | None = None) -> None:
        chances: dict[int, Fraction] = defaultdict(Fraction)
        causes: dict[str, Fraction] = defaultdict(Fraction, hazards=Fraction(0), capacity=Fraction(0))
        for (draw, cause), chance in sorted(collapses.items()):
            if chance:
                chances[draw] += chance
                causes["capacity" if cause == TIE else cause] += chance
        self._chances, self._causes, self._collapses = dict(chances), FrozenMap(causes), dict(collapses)
        self._last = last  # The draw at which the list was cut short, if it was.
        self._moments: tuple[Fraction, Fraction] | None = None  # Known even though the list is cut short.
        self.left_out: tuple[str, ...] = ()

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
        if cause not in CAUSES:
            raise StationError(f"There is no cause {quote(cause)}. {suggest(cause, CAUSES)}")
        names = (cause, TIE) if cause == "capacity" else (cause,)
        return FrozenMap({n: sum((self._collapses.get((n, name), 0) for name in names), Fraction(0)) for n in self})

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
        holds = [f"holds: {percent(self.remaining)}"] if self.remaining else []
        left_out = [f"leaves out {listing(self.left_out)}"] if self.left_out else []
        return [*super()._footnotes(), *causes, *holds, *left_out]


def lifetime(
    variant: EscapeVariant,
    contents: Any = None,
    max_draws: int | None = None,
    *,
    bag: Any = None,
    chamber: str | None = None,
    occupied: bool | None = None,
    in_round: int | None = None,
) -> Lifetime:
    """The number of draws until a chamber collapses, if every draw lands in it and nobody takes any out.

    `contents` is what it holds already, as a list of colours or a count for each. Those counters are not
    taken from the bag: for a game in progress, give `bag=state.bag`. Set-aside neutrals count as draws.

    No turn ends meanwhile, so of the cards only the "changed" ones count. If the rules ask which `chamber` it is,
    whether it is `occupied` or which round it is, that must be given. A chamber starts with its own contents, if it
    has some and no others are given.

    >>> import station
    >>> life = lifetime(station.load("classic").replace(replacement=True))
    >>> life[5], life.remaining
    (Fraction(5, 486), Fraction(0, 1))
    """
    check_variant(variant)
    last = None if max_draws is None else whole_number(max_draws)
    if max_draws is not None and (last is None or last < 0):
        raise StationError(f"max_draws is a whole number, 0 or more, not {quote(max_draws)}.")
    place = _the_place(variant, chamber, occupied, in_round)
    if contents is None and chamber is not None:
        contents = variant.book.chambers[read_chamber(variant, chamber)].contents
    counts = variant.bag if bag is None else _read_counters(variant, bag, "bag")
    life = _listed(variant, place, _at_first(variant, contents), counts, last)
    if variant.book.cards["turn_ends"] or variant.book.cards["round_ends"]:
        life.left_out += ("cards at the end of a turn or round",)
    return life


def _listed(
    variant: EscapeVariant, place: Place, counters: Counters, bag: Mapping[str, int], last: int | None
) -> Lifetime:
    landing = {colour: count for colour, count in bag.items() if not is_set_aside(variant, colour)}
    aside = sum(bag.values()) - sum(landing.values())
    # Under the usual rules the whole list is short, and gives the mean however few draws are asked for.
    landed = Lifetime(*Landings(variant, place).collapses(counters, landing, last if variant.has_own_rules else None))
    is_endless = last is None and landed._last is not None
    if aside and 0 not in landed:
        life = _stretched(landed, sum(landing.values()), aside, variant.rules.replacement, last)
        if is_endless:  # Now that the number of draws is known, as many counters must be followed.
            life = _listed(variant, place, counters, bag, life._last)
    elif last is None or last >= max(landed, default=0):
        life = landed
    else:
        life = Lifetime({key: chance for key, chance in landed._collapses.items() if key[0] <= last}, last)
    if is_endless and life._moments is None and life.remaining <= NEGLIGIBLE:
        listed = Distribution(life)
        life._moments = listed.mean, listed.variance
        life.left_out = ("the longest one life in a billion",)
    return life


def try_lifetime(variant: EscapeVariant, contents: Any, rng: random.Random) -> int | None:
    """Play one lifetime out, candy by candy. None if the chamber outlasts the bag."""
    place, counters = _the_place(variant), _at_first(variant, contents)
    cause = collapse_cause(variant, counters, place.chamber)
    bag, draws = dict(variant.bag), 0
    while not cause:
        if not any(count and not is_set_aside(variant, colour) for colour, count in bag.items()):
            return None
        (colour,) = rng.choices(list(bag), list(bag.values()))
        if not variant.rules.replacement:
            bag[colour] -= 1
        draws += 1
        if not is_set_aside(variant, colour):
            counters, cause = after_landing(variant, counters, colour, place)
    return draws


def _the_place(variant: EscapeVariant, *given: Any) -> Place:
    found = places(variant, *given)
    if len(found) > 1:
        raise which_place(found, "station.escape.lifetime(variant, ")
    return found[0]


def _at_first(variant: EscapeVariant, contents: Any) -> Counters:
    """Under own rules a real chamber may hold all that a card asks for, and the card waits for the next change."""
    counters = in_order(variant, _read_counters(variant, contents or (), "contents").elements())
    return counters if variant.has_own_rules else settled(variant, counters).counters


def _read_counters(variant: EscapeVariant, given: Any, place: str) -> Counter[str]:
    given = given.replace(",", " ").split() if isinstance(given, str) else getattr(given, "counters", given)
    if not isinstance(given, Iterable):
        raise StationError(f'{place}: give colours, as in ["red", "blue"] or {{"red": 2}}, not {quote(given)}.')
    counters: Counter[str] = Counter()
    for word, value in given.items() if isinstance(given, Mapping) else ((word, 1) for word in given):
        colour, count = variant.colour_of.get(str(word).strip().lower()), whole_number(value)
        if colour is None:
            raise StationError(f"{place}: there is no colour {quote(word)}. {suggest(word, variant.colours)}")
        if count is None or not 0 <= count <= 100_000:
            raise StationError(f"{place}: {quote(value)} is not a count of {colour}. Write a whole number, 0 or more.")
        counters[colour] += count
    return counters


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
    is_cut, floor = landed._last is not None, Fraction(0)
    if last is None and (is_cut or replacement or aside > LONG):
        floor = NEGLIGIBLE - landed.remaining if is_cut else NEGLIGIBLE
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
    if is_cut:
        return Lifetime(collapses, draw if last is None else last)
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
