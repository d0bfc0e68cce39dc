"""The options of Inner Circle."""

from functools import cached_property
from typing import Any, ClassVar, Literal, Self

from pydantic import Field, field_validator, model_validator

from station.chance.exact_numbers import whole_number
from station.circle.hexes import Grid
from station.circle.reach import Stride, stride_of
from station.circle.sheet import TURNS, Sheet, grid_of, read_levels, turned_sheet
from station.circle.state import CircleState
from station.core.variant import AUTO, Rules, Variant
from station.errors import VariantError, quote
from station.words import how_many

AUTO_PAWNS = {2: 9, 3: 6, 4: 4}
DEFAULT_LEVELS = (
    """
       2 2 3 3
      3 o 2 o 1
     3 o 1 2 o 1
    2 o 1 2 1 o 2
     3 o 2 1 o 4
      4 1 o o 4
       1 3 1 3
    """,
    """
       . 1 o .
      4 1 1 2 3
     4 2 2 o 1 o
    . 2 o 2 2 1 .
     o 1 o 3 2 1
      3 2 4 1 o
       . 3 3 .
    """,
    """
       . . 2 .
      2 1 3 1 .
     . o 3 3 o 2
    . 1 3 2 2 1 .
     2 1 3 1 2 .
      . 3 o 1 4
       . 2 . .
    """,
    """
       . . . .
      . 4 1 4 .
     . 2 3 2 2 .
    . 1 1 o 3 3 .
     . 2 3 2 1 .
      . 1 1 2 .
       . . . .
    """,
)


class CircleRules(Rules):
    pass_over: Literal["own", "none", "all"] = Field(
        default="own", title="Pass over", description="Which pawns a moving pawn may pass over."
    )
    blocked: Literal["illegal", "stop_short"] = Field(
        default="illegal", title="Blocked", description="A blocked direction is no move, or stops before the blocker."
    )
    touch_move: bool = Field(
        default=True,
        title="Touch move",
        description="When on, any loose pawn can be lifted, and a stuck one loses the turn.",
    )
    patience: int = Field(
        default=200,
        ge=5,
        le=1000,
        title="Patience",
        description="A level stalls after this many turns with no spot reached.",
    )
    dots: Literal["covered", "open", "hidden"] = Field(
        default="covered",
        title="Dots",
        description="Dots show on free spaces only, everywhere, or only where a pawn has been lifted.",
    )
    die: Literal[0, 2, 3, 4, 5, 6] = Field(
        default=0,
        title="Die",
        description="A die with this many sides says how far a lifted pawn goes. With 0, the dots say.",
    )
    path: Literal["straight", "one_bend"] = Field(
        default="straight", title="Path", description="A pawn goes in a straight line, or may change direction once."
    )
    landing: Literal["free", "capture", "swap"] = Field(
        default="free",
        title="Landing",
        description="A pawn lands on a free position only, or may also capture or swap with an opponent's loose pawn.",
    )
    extra_turn: bool = Field(
        default=False, title="Extra turn", description="When on, a player who reaches a Survival Spot moves again."
    )


class CircleVariant(Variant):
    TITLE: ClassVar[str] = "Inner Circle"
    HOOKS: ClassVar[tuple[str, ...]] = ("pawn_arrives", "turn_ends")
    OWN_OPTIONS: ClassVar[dict[str, Any]] = {"die": 0, "path": "straight", "landing": "free", "extra_turn": False}

    game: Literal["circle"] = "circle"
    players: int = Field(default=2, ge=2, le=4, title="Players", description="How many players race.")
    pawns: int | Literal["auto"] = "auto"
    levels: tuple[str, ...] = Field(default=DEFAULT_LEVELS, validate_default=True)
    rules: CircleRules = CircleRules()

    @field_validator("pawns", mode="before")
    @classmethod
    def _read_pawns(cls, value: Any) -> int | str:
        if str(value).strip().lower() == AUTO:
            return AUTO
        number = whole_number(value)
        if number is None or number < 1:
            raise VariantError(f'pawns: {quote(value)} is not allowed. Write "auto" or a whole number, 1 or more.')
        return number

    @field_validator("levels", mode="before")
    @classmethod
    def _read_levels(cls, drawings: Any) -> tuple[str, ...]:
        return read_levels(drawings)

    @model_validator(mode="after")
    def _room_for_all(self) -> Self:
        rim = len(self.grid.rim)
        if self.pawns_each * self.players > rim:
            raise VariantError(
                f"pawns: {self.players} players with {self.pawns_each} each do not fit on a rim of {rim}. "
                f"Give each player {rim // self.players} or fewer."
            )
        return self

    @cached_property
    def grid(self) -> Grid:
        return grid_of(self.levels[0])

    @cached_property
    def stride(self) -> Stride:
        return stride_of(dict(self.rules))

    @property
    def pawns_each(self) -> int:
        """Each player's pawns, also when `pawns` is "auto"."""
        return AUTO_PAWNS[self.players] if self.pawns == "auto" else self.pawns

    @cached_property
    def sheets(self) -> tuple[tuple[Sheet, ...], ...]:
        """`sheets[level][turn]`, both counted from 0."""
        return tuple(tuple(turned_sheet(drawing, turn) for turn in TURNS) for drawing in self.levels)

    def resolved(self) -> dict[str, Any]:
        return {"pawns": self.pawns_each}

    def start(self) -> CircleState:
        return CircleState(variant=self)

    def describe(self) -> str:
        return "\n".join(
            [
                *([self.name] if self.name else []),
                f"{self.TITLE} for {self.players} players with {how_many(self.pawns_each, 'pawn')} each, "
                f"on {how_many(len(self.levels), 'level')}:",
                *(
                    f"  Level {number}: {len(sheet.present)} positions, {how_many(len(sheet.spots), 'Survival Spot')}."
                    for number, (sheet, *_) in enumerate(self.sheets, start=1)
                ),
                *self._changes_in_words(),
            ]
        )
