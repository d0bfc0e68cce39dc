"""What a question draws from: a bag, dice, coins, a spinner or cards."""

import re
from functools import cache, cached_property
from typing import Annotated, Literal, NamedTuple, Self

from pydantic import BaseModel, ConfigDict, Field, model_validator

from station.chance.cards import DECK, RANKS, SUITS
from station.core.loading import load, presets
from station.errors import StationError, quote
from station.words import how_many, listing

MOST_KINDS, MOST_OF_ONE, LONGEST_NAME, MOST_SIDES = 24, 100_000, 30, 366
VERBS = {"bag": "draw", "dice": "roll", "coins": "toss", "spinner": "spin", "cards": "deal"}


class Trait(NamedTuple):
    """Something that an item may be. It reads "1 is `one`" and "2 are `many`"."""

    items: frozenset[str]
    one: str
    many: str


class DrawSource(BaseModel):
    """A bag and a spinner have `items`, with a count of each. A bag may have a `name`, and dice have `sides`."""

    model_config = ConfigDict(frozen=True, extra="forbid", strict=True)

    kind: Literal["bag", "dice", "coins", "spinner", "cards"]
    items: dict[str, Annotated[int, Field(ge=0, le=MOST_OF_ONE)]] = {}
    sides: int = Field(default=6, ge=2, le=MOST_SIDES)
    name: str = Field(default="", max_length=100)

    @model_validator(mode="after")
    def _check(self) -> Self:
        if len(self.items) > MOST_KINDS:
            raise StationError(f"A {self.kind} holds up to {MOST_KINDS} kinds of thing.")
        for item in self.items:
            if not item or item != tidy_item(item) or len(item) > LONGEST_NAME or not item.isprintable():
                raise StationError(f"{quote(item)} will not do as a name. Use 1 to {LONGEST_NAME} small letters.")
        return self

    @cached_property
    def counts(self) -> dict[str, int]:
        """Each item, and how many equally likely ways there are to get it."""
        faces = [str(face) for face in range(1, self.sides + 1)]
        fixed = {"dice": faces, "coins": ["heads", "tails"], "cards": list(DECK)}
        return dict.fromkeys(fixed[self.kind], 1) if self.kind in fixed else self.items

    @property
    def size(self) -> int:
        return sum(self.counts.values())

    @property
    def can_keep_out(self) -> bool:
        """Can what is drawn stay out? A die shows all its faces every time."""
        return self.kind in ("bag", "cards")

    @cached_property
    def is_numbered(self) -> bool:
        return bool(self.size) and all(_is_whole(item) for item, count in self.counts.items() if count)

    @cached_property
    def traits(self) -> dict[str, Trait]:
        if self.kind == "cards":
            return _card_traits()
        if not self.is_numbered:
            return {item: _adjective(item, [item]) for item in self.counts}
        numbers = sorted(filter(_is_whole, self.counts), key=int)
        traits = {
            **{item: _noun(item, [item]) for item in numbers},
            "even": _adjective("even", [item for item in numbers if int(item) % 2 == 0]),
            "odd": _adjective("odd", [item for item in numbers if int(item) % 2]),
            **{f"{n} or more": _adjective(f"{n} or more", numbers[at:]) for at, n in enumerate(numbers[1:-1], 1)},
        }
        return traits | {item: _adjective(item, [item]) for item in self.counts if item not in traits}

    @property
    def likenesses(self) -> tuple[str, ...]:
        """The ways in which two items can be the same. "" is in every way."""
        return ("suit", "rank", "colour") if self.kind == "cards" else ("",)

    def sort_of(self, item: str, likeness: str) -> str:
        return DECK[item][likeness] if likeness else item

    @property
    def contents(self) -> str:
        """A sentence on what a named bag holds, since its name does not say. Any other source's `action` does."""
        held = {item: count for item, count in self.items.items() if count}
        if not (self.name and held):
            return ""
        if len(held) > 2 and len(sizes := set(held.values())) == 1:
            return f"It holds {sizes.pop():,} each of {listing(held)}."
        return f"It holds {listing(map(self._so_many, held))}."

    def _so_many(self, item: str) -> str:
        plural = f"{item}s" if self.is_numbered else item
        return f"{self.counts[item]:,} {plural}"

    def action(self, draws: int, put_back: bool) -> str:
        """The sentence that says what is done."""
        how = "" if draws == 1 else ", putting each back" if put_back else ", putting none back"
        listed = ", ".join(
            item if count == 1 and self.is_numbered else self._so_many(item)
            for item, count in self.counts.items()
            if count
        )
        bag = self.name or (f"a bag of {listed}" if listed else "an empty bag")
        dice = "die" if draws == 1 else "dice"
        if self.sides != 6:
            dice += f" with {self.sides} sides"
        return {
            "bag": f"Draw {draws} from {bag}{how}.",
            "dice": f"Roll {draws} {dice}.",
            "coins": f"Toss {how_many(draws, 'coin')}.",
            "spinner": f"Spin {how_many(draws, 'time')}, with equal sectors: {listed or 'none yet'}.",
            "cards": f"Deal {how_many(draws, 'card')} from a deck of {len(DECK)}{how}.",
        }[self.kind]


def tidy_item(name: str) -> str:
    """An item's name as a source keeps it, however it was typed."""
    return " ".join(name.replace("−", "-").lower().split())


@cache
def preset_bags() -> dict[str, DrawSource]:
    """Each different bag among the presets, under the name of one that has it.

    A preset with own rules is left out, since its bag alone would not do what its name says.
    """
    found: dict[str, DrawSource] = {}
    for name in sorted(presets("escape"), key=lambda name: name != "classic"):
        preset = load(name)
        items, title = dict(preset.bag), preset.title
        if not preset.has_own_rules and all(items != each.items for each in found.values()):
            found[name] = DrawSource(kind="bag", items=items, name=f"the bag “{title}”" if found else "the classic bag")
    return found


def _is_whole(item: str) -> bool:
    return bool(re.fullmatch("0|-?[1-9][0-9]{0,5}", item))


def _adjective(word: str, items: list[str]) -> Trait:
    return Trait(frozenset(items), word, word)


def _noun(word: str, items: list[str]) -> Trait:
    an = re.fullmatch("ace|8[0-9]*|1[18]([0-9]{3})?", word)
    return Trait(frozenset(items), f"{'an' if an else 'a'} {word}", f"{word}s")


def _card_traits() -> dict[str, Trait]:
    def having(*words: str) -> list[str]:
        return [card for card, sorts in DECK.items() if set(words) & set(sorts.values())]

    return {
        **{suit: _noun(suit, having(suit)) for suit in SUITS.values()},
        **{colour: _adjective(colour, having(colour)) for colour in ("red", "black")},
        "picture card": _noun("picture card", having("jack", "queen", "king")),
        **{rank: _noun(rank, having(rank)) for rank in RANKS.values()},
    }
