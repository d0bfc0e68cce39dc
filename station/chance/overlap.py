"""Two events that may happen together: the four regions of their Venn diagram."""

from fractions import Fraction
from typing import Any

from station.chance.distribution import Distribution
from station.chance.exact_numbers import DIGITS, check_chance
from station.errors import StationError


def overlap(a: Any, b: Any, *, both: Any = None, either: Any = None, neither: Any = None) -> Distribution:
    """The distribution of (in A, in B), from the chance of A, that of B, and one more. `either` takes in both.

    >>> pets = overlap(0.4, 0.5, both=0.05)
    >>> print(pets[True, False], pets.chance(any), pets.chance(all, given=lambda pair: pair[1]))
    7/20 17/20 1/10
    """
    in_a, in_b = check_chance(a, "The chance of A"), check_chance(b, "The chance of B")
    typed = {"both": both, "either": either, "neither": neither}
    facts = {name: check_chance(p, f"The chance of {name}") for name, p in typed.items() if p is not None}
    if not facts:
        raise StationError(
            "Say how far A and B overlap, with both=, either= or neither=. If they are independent, both is a * b. "
            "If they cannot happen together, it is 0."
        )
    least, most = max(in_a + in_b - 1, Fraction(0)), min(in_a, in_b)  # That can be in both.
    limits = {
        "both": (least, most),
        "either": (in_a + in_b - most, in_a + in_b - least),
        "neither": (1 - in_a - in_b + least, 1 - in_a - in_b + most),
    }
    middles = set()
    for name, chance in facts.items():
        low, high = limits[name]
        if not low <= chance <= high:
            allowed = _text(low) if low == high else f"from {_text(low)} to {_text(high)}"
            raise StationError(
                f"With A at {_text(in_a)} and B at {_text(in_b)}, the chance of {name} is {allowed}, "
                f"so it cannot be {_text(chance)}."
            )
        middles.add({"both": chance, "either": in_a + in_b - chance, "neither": in_a + in_b - 1 + chance}[name])
    if len(middles) > 1:
        raise StationError(f"The chances of {' and '.join(facts)} do not agree. One of them is enough.")
    middle = middles.pop()
    return Distribution(
        {
            (True, True): middle,
            (True, False): in_a - middle,
            (False, True): in_b - middle,
            (False, False): 1 - in_a - in_b + middle,
        }
    )


def _text(chance: Fraction) -> str:
    return f"{float(chance):.{DIGITS}g}"
