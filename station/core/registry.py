"""All that shared code may know about a game. `station/games.py` lists the games."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from random import Random
from types import ModuleType
from typing import Any, NamedTuple

from station.chance.events import Event
from station.core import measures as no_measures
from station.core.edits import Edit, split
from station.core.situation import Situation
from station.core.variant import Variant
from station.errors import StationError


class Ruling(NamedTuple):
    """A question that the table rules leave open, where a second reading is reasonable."""

    question: str
    ours: str
    other: str
    change: dict[str, Any]  # The options that give the other reading.


class NextDraw(NamedTuple):
    """What chance has in store in a position, as a bag to ask about. It holds only what the players know."""

    name: str  # It follows "Draw 2 from".
    items: dict[str, int]
    draws: int
    replacement: bool


class BagRules(NamedTuple):
    """What a game makes of draws from its bag."""

    with_bag: Callable[[Mapping[Any, int]], Any]  # The variant that has the usual rules and this bag.
    with_candy: Callable[[Mapping[str, int], str], Any]  # A named one, fitted to real counts of any brand.
    most_colours: int
    event: Event  # The one that a view asks about unless it is given another.
    two_colours: Callable[[Any], tuple[str, str]]  # The same for a view of two events, from a variant or a `Bag`.
    lifetime: Callable[[Any, Any], Any]  # From a variant and a chamber's contents. It has `causes` and `remaining`.
    try_lifetime: Callable[[Any, Any, Random], int | None]  # One lifetime, played out.


class OwnRules(NamedTuple):
    """What reports, sweeps and tuning must know about the rules that a designer adds. Each function takes a variant."""

    # Those that are no option, on or off, by key as in `rules_in_force`: a title, and the rule in a sentence.
    listed: Callable[[Any], dict[str, tuple[str, str]]] = lambda variant: {}
    why_it_cannot_fire: Callable[[Any, str], str] = lambda variant, rule: ""
    titles: Callable[[Any], dict[str, str]] = lambda variant: {}  # As `measures.TITLES`, of columns that they fill.
    highest: Callable[[Any], dict[str, int]] = lambda variant: {}  # Of an option, the last value that means anything.


NO_OWN_RULES = OwnRules()


class CompiledTwin(NamedTuple):
    """A game's Numba kernel. The functions import on first use, since that loads NumPy and Numba."""

    folder: Path  # Its `bots.py` and `kernel/` are the sources.
    packing: Callable[[], ModuleType]
    play_games: Callable[[], Any]


@dataclass(frozen=True, kw_only=True)
class GameEntry:
    variant: type[Variant]
    bots: Mapping[str, Any]  # By name. The first is "random".
    skilled_bot: str = "random"  # A quick one that plays well.
    preset: str = ""  # The one with the usual rules.
    measures: ModuleType = no_measures
    kernel: CompiledTwin | None = None
    not_now: tuple[str, str] = ("This is not a chance step.", "Chance")  # Refusing a roll: the reason, and the rule.
    rulings: Sequence[Ruling] = ()
    # For a design, of keys that are no simple option: a value checked by itself alone, and some values to sweep.
    read_part: Callable[[str, Any], Any] = lambda key, value: value
    sweepable: Callable[[Any], dict[str, tuple[str, list[Any]]]] = lambda variant: {}
    positions: Callable[[str], dict[str, str]] = lambda drawing: {}  # Of a drawing, each in words, if it has any.
    first_sweep: str = "players"
    own_rules: OwnRules = NO_OWN_RULES
    # For tuning: every single change but those of the simple options, and the variant with some changes made.
    edits: Callable[[Any], list[Edit]] = lambda variant: []
    edited: Callable[[Any, Sequence[Edit]], Any] = lambda variant, chosen: variant.replace(**split(chosen)[0])
    next_draw: Callable[[Any], NextDraw | None] = lambda position: None
    bag_rules: BagRules | None = None
    hidden_turn: Callable[[Any], Any] | None = None  # From a position, the distribution of a turn that nobody saw.
    # For Beat the odds: each chance that is in doubt in a position, by what it is about, such as "A1 burn".
    situations: Callable[[Any], dict[str, Callable[[], Situation]]] = lambda position: {}

    @property
    def name(self) -> str:
        return self.variant.model_fields["game"].default


GAMES: dict[str, GameEntry] = {}


def register(entry: GameEntry) -> None:
    GAMES[entry.name] = entry


def entry_of(variant: Variant) -> GameEntry:
    return GAMES[variant.game]


def kernel_of(game: str) -> CompiledTwin:
    if (kernel := GAMES[game].kernel) is None:
        raise StationError(f"{GAMES[game].variant.TITLE} has no compiled kernel.")
    return kernel
