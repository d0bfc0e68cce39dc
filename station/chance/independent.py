"""Independent trials taken together: side by side, or as a count of successes."""

from collections.abc import Callable, Iterable, Mapping
from itertools import product
from math import prod, sqrt
from typing import Any

from station.chance.distribution import Distribution
from station.chance.draws import LONGEST_TOTAL, MOST_DRAWS, MOST_HANDS, binomial_ways, too_many_hands
from station.chance.events import Event
from station.chance.exact_numbers import check_chance, check_count
from station.chance.items import Bag, check_item
from station.chance.weights import check_length
from station.errors import StationError, TooLargeError, quote


class Joint(Distribution):
    """A distribution of tuples, which knows what their parts can be, and so can check an event such as `at_least`."""

    def __init__(self, weights: Mapping[Any, int], items: Iterable[Any]) -> None:
        self._keep(weights)
        self._items = Bag.unchecked(dict.fromkeys(items, 1))

    def _judge(self, event: Event) -> Callable[[Any], bool]:
        for item in event.colours:
            check_item(self._items, item)
        return lambda parts: event(parts, self._items)


def joint(*parts: Distribution) -> Distribution:
    """The distribution of a tuple with one independent value from each part.

    >>> both = joint(Distribution(range(1, 7)), Distribution(["heads", "tails"]))
    >>> both[6, "heads"], both.chance(lambda pair: pair[0] > 4 or pair[1] == "heads")
    (Fraction(1, 12), Fraction(2, 3))
    """
    for part in parts:
        if not isinstance(part, Distribution):
            raise StationError(
                f"Each part is a station.Distribution, and {quote(part)} is not. Write joint(die, coin), "
                "or joint(*parts) for a list of them."
            )
    tuples = 1
    for part in parts:
        tuples *= len(part)
        if too_many_hands(tuples, len(parts)):
            raise TooLargeError(
                f"These {len(parts):,} parts can fall in too many ways to list; the most is {MOST_HANDS:,}. If only "
                "their total matters, add them with + or sum(…). Or group each part's values with .map(…), "
                "or simulate them with .sample(…)."
            )
    check_length(tuples, sum(part._total.bit_length() for part in parts))
    each = [part._whole_weights() for part in parts]
    weights = map(prod, product(*(part.values() for part in each)))
    items = [value for part in parts for value in (*part, *part._ruled_out)]
    return Joint(dict(zip(product(*each), weights, strict=True)), items)


def binomial(n: int, p: Any) -> Distribution:
    """The number of successes in `n` independent trials, each with chance `p`. A float counts as it was meant.

    >>> binomial(3, 1 / 6)[2], binomial(10, 0.3).mean
    (Fraction(5, 72), Fraction(3, 1))
    """
    trials = check_count(n, "The number of trials comes first. It")
    chance = check_chance(p, "The chance of a success")
    if trials > MOST_DRAWS:
        mean = float(trials * chance)
        raise TooLargeError(
            f"{trials:,} trials are too many to do exactly. Keep to {MOST_DRAWS:,}, or simulate them. The mean is "
            f"{mean:,.6g}, and the standard deviation {sqrt(mean * (1 - chance)):,.4g}."
        )
    if trials * chance.denominator.bit_length() > LONGEST_TOTAL:
        raise TooLargeError(f"The chance has too many digits for {trials:,} trials. Round it, or take fewer trials.")
    return Distribution(binomial_ways(chance.numerator, chance.denominator, trials))
