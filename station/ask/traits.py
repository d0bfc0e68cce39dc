"""What an item may be: red, a heart, prime, a vowel."""

import re
from collections.abc import Callable, Iterable
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from station.ask.number_tests import Number, is_prime, is_square, simplest
from station.chance.cards import DECK, RANKS, SUITS

LARGEST_MULTIPLE = 12


class Trait(NamedTuple):
    """Something that an item may be. It reads "1 is `one`" and "2 are `many`"."""

    items: frozenset[str]
    one: str
    many: str


def adjective(word: str, items: Iterable[str]) -> Trait:
    return Trait(frozenset(items), word, word)


def noun(word: str, items: Iterable[str]) -> Trait:
    an = re.fullmatch(r"ace|(8[0-9]*|1[18]([0-9]{3})?)(\..*)?", word)
    return Trait(frozenset(items), f"{'an' if an else 'a'} {word}", f"{word}s")


def is_a_number(item: str) -> bool:
    """Is it a number in its one spelling? 2.50 is not, or it could sit beside 2.5."""
    return item != "-0" and bool(re.fullmatch(r"-?(0|[1-9][0-9]{0,5})(\.[0-9]{0,3}[1-9])?", item))


@lru_cache(maxsize=2_000)
def value_of(item: str) -> Number:
    return simplest(Fraction(item))


def number_traits(items: Iterable[str]) -> dict[str, Trait]:
    numbers = sorted(set(filter(is_a_number, items)), key=value_of)

    def whole(test: Callable[[int], object]) -> list[str]:
        return [item for item in numbers if "." not in item and test(int(item))]

    multiples = {k: whole(lambda n, k=k: n % k == 0) for k in range(3, LARGEST_MULTIPLE + 1)}  # type: ignore[misc]
    inner = list(enumerate(numbers))[1:-1]
    return {
        **{item: noun(item, [item]) for item in numbers},
        "even": adjective("even", whole(lambda n: n % 2 == 0)),
        "odd": adjective("odd", whole(lambda n: n % 2)),
        "prime": adjective("prime", whole(is_prime)),
        "square number": noun("square number", whole(is_square)),
        **{
            f"multiple of {k}": Trait(frozenset(found), f"a multiple of {k}", f"multiples of {k}")
            for k, found in multiples.items()
            if found
        },
        **{f"{n} or more": adjective(f"{n} or more", numbers[at:]) for at, n in inner},
        **{f"{n} or less": adjective(f"{n} or less", numbers[: at + 1]) for at, n in inner},
    }


def letter_traits(items: Iterable[str]) -> dict[str, Trait]:
    """Vowels and consonants, if every item is one letter."""
    letters = list(items)
    if not letters or not all(re.fullmatch("[a-z]", item) for item in letters):
        return {}
    vowels = set(letters) & set("aeiou")
    return {"vowel": noun("vowel", vowels), "consonant": noun("consonant", set(letters) - vowels)}


def card_traits() -> dict[str, Trait]:
    def having(*words: str) -> list[str]:
        return [card for card, sorts in DECK.items() if set(words) & set(sorts.values())]

    return {
        **{suit: noun(suit, having(suit)) for suit in SUITS.values()},
        **{colour: adjective(colour, having(colour)) for colour in ("red", "black")},
        "picture card": noun("picture card", having("jack", "queen", "king")),
        **{rank: noun(rank, having(rank)) for rank in RANKS.values()},
    }
