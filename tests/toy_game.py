"""Leapfrog, a whole game in one file, to show all that a new game needs.

In turn, each frog either hops one stone, or tosses a coin to leap three or stay. The first on the bank wins.
"""

from dataclasses import dataclass, replace
from typing import ClassVar, Literal

from pydantic import Field

from station.core.frozen import History
from station.core.protocol import LogEntry, Move, Position, State, View
from station.core.registry import GameEntry
from station.core.scoring import random_bot
from station.core.variant import Rules, Variant
from station.drawing import palette
from station.drawing.scene import Disc, Label, Scene
from station.errors import IllegalMoveError
from widgets.games.registry import GameViews

STONES = {"hop": 1, "heads": 3, "tails": 0}


class FrogRules(Rules):
    bank: int = Field(default=9, ge=1, le=20, title="Bank", description="How many stones away the bank is.")


class FrogVariant(Variant):
    TITLE: ClassVar[str] = "Leapfrog"
    HOOKS: ClassVar[tuple[str, ...]] = ()

    game: Literal["frog"] = "frog"
    players: int = Field(default=2, ge=2, le=4, title="Players", description="How many frogs race.")
    rules: FrogRules = FrogRules()

    def start(self):
        return FrogState(variant=self, places=(0,) * self.players)

    def describe(self):
        return f"{self.TITLE} for {self.players} frogs."

    def resolved(self):
        return {}


@dataclass(frozen=True, kw_only=True, repr=False)
class FrogPosition(Position):
    WIN: ClassVar[str] = "home"
    OUTCOMES: ClassVar[tuple[str, ...]] = ("home", "wet")

    places: tuple[int, ...]
    tossing: bool = False

    @property
    def to_move(self):
        return None if self.tossing or self.outcome else self.turns % len(self.places)

    @property
    def outcome(self):
        words = tuple("home" if place >= self.variant.rules.bank else "wet" for place in self.places)
        return words if "home" in words else None

    def prompt(self):
        return "Game over." if self.outcome else "Toss the coin." if self.tossing else "Hop or leap?"

    def _find_moves(self):
        return [] if self.outcome else list(map(Move, ("heads", "tails") if self.tossing else ("hop", "leap")))

    def __str__(self):
        return f"The frogs are on stones {self.places}."


class FrogState(FrogPosition, State):
    def weights(self):
        return dict.fromkeys(self.legal_moves(), 1) if self.is_chance else {}

    def _view(self, seat):
        return FrogView(seat=seat, **self.facts(FrogPosition))

    def _after(self, move):
        seat = self.turns % len(self.places)
        return replace(
            self,
            places=tuple(place + STONES.get(move, 0) * (each == seat) for each, place in enumerate(self.places)),
            tossing=move == "leap",
            turns=self.turns + (move != "leap"),
            draws=self.draws + self.tossing,
            history=History(self.history, move),
            events=(LogEntry("Moving", f"Frog {seat + 1}: {move}.", seat),),
        )

    def _refusal(self, move):
        return IllegalMoveError(self.prompt(), "Moving")


@dataclass(frozen=True, kw_only=True, repr=False)
class FrogView(FrogPosition, View):
    seat: int

    def sample(self, rng):
        return FrogState(**self.facts(FrogPosition))


def paint(view, offered, held):
    scene = Scene()
    scene.add(*(Disc(40 + 25 * at, 60 + 60 * seat, 20, palette.SEATS[seat]) for seat, at in enumerate(view.places)))
    for index, move in enumerate(offered):
        scene.add(Label(200 + 200 * index, 440, move, fill=palette.INK))
        scene.target(move, (200 + 200 * index, 440), 160, 60)
    return scene


ENTRY = GameEntry(
    variant=FrogVariant, bots={"random": random_bot, "leaper": lambda view, rng: "leap"}, skilled_bot="leaper"
)
VIEWS = GameViews(paint=paint, bot="leaper", roll="Toss")
