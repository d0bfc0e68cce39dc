"""All that a page may send. None of a student's messages names a student: the connection says whose it is."""

from typing import Annotated, Any, Literal, Union

from pydantic import Base64Bytes, BaseModel, BeforeValidator, ConfigDict, Field, TypeAdapter, create_model

from station.live.sheets import LARGEST_WORK

LARGEST_RULES = 20_000  # Characters of a variant, as in a share link.
Word = Annotated[str, Field(max_length=100)]
Text = Annotated[str, Field(max_length=1_000)]
Count = Annotated[int, Field(ge=0, le=2**53)]
Side = Annotated[int, Field(ge=100, le=2_000)]
Rules = Annotated[str, Field(max_length=LARGEST_RULES)]
Score = Annotated[Count | None, BeforeValidator(lambda score: None if score == "" else score)]


class Message(BaseModel):
    model_config = ConfigDict(extra="forbid")


# From a lesson, a table or any other page.


class Here(Message):
    """Says which page this is. It is also the heartbeat."""

    kind: Literal["here"]
    page: Word
    room: tuple[Side, Side] | None = None  # What the projector has for a chart.


class SendWork(Message):
    kind: Literal["work"]
    sender: Word
    number: Count
    text: str = Field(max_length=LARGEST_WORK)
    brought: bool = False  # Is it work that they have pasted, with another name or class code?


class WatchTable(Message):
    """Table 0 is the list of tables."""

    kind: Literal["watch"]
    table: Count


class OpenTable(Message):
    kind: Literal["open"]
    token: Word
    rules: Rules
    bot: Word
    pace: Literal["steady", "brisk", "fast"]


class TakeSeat(Message):
    """With no seat, any that is empty."""

    kind: Literal["sit"]
    table: Count
    seat: Count | None = None


class VacateSeat(Message):
    kind: Literal["vacate"]
    table: Count
    seat: Count


class TableRequest(Message):
    kind: Literal["begin", "close"]
    table: Count


class MakeMove(Message):
    kind: Literal["move"]
    table: Count
    step: Count
    move: Word


class MakeGuess(Message):
    """At the question of this number."""

    kind: Literal["guess"]
    number: Count
    guess: Text


# From the teacher's view and the projector's. Each says what should be so, and so can be repeated.


class ChangeSettings(Message):
    kind: Literal["set"]
    lesson: Count | None = None
    at_tables: bool | None = None
    paused: bool | None = None
    closed: bool | None = None
    hold: Word | None = None
    screen: Text | None = None
    claim: Word | None = None
    address: Text | None = None


# The fields of each other kind. A pair is a type and its default.
_FIELDS: dict[str, dict[str, Any]] = {
    "start": {"name": Text, "lesson": (Count, 0), "own_numbers": (bool, False)},
    "end": {"id": Word},
    "resume": {"id": Word},
    "delete": {"id": Word},
    "release": {"answer": Text, "released": bool},
    "ask": {"question": Rules},
    "rename": {"student": Word, "name": Text},
    "remove": {"student": Word, "removed": bool},
    "merge": {"student": Word, "other": Word},
    "apart": {"student": Word, "other": Word},
    "unmerge": {"student": Word},
    "erase": {"student": Word},
    "score": {"student": Word, "lesson": Count, "score": Score},
    "hand-in": {"source": Text, "data": Base64Bytes},
}
ASKING = ("ask", "release")  # These also come from the teacher's Ask page.


def _model(kind: str) -> type[Message]:
    fields: dict[str, Any] = {"kind": Literal[kind], **_FIELDS[kind]}
    return create_model(kind, __base__=Message, **fields)


def _one_of(*models: Any) -> TypeAdapter[Any]:
    any_of_them: Any = Annotated[Union[models], Field(discriminator="kind")]  # noqa: UP007
    return TypeAdapter(any_of_them)


TableMessage = WatchTable | OpenTable | TakeSeat | VacateSeat | TableRequest | MakeMove
FROM_A_PAGE = _one_of(Here, SendWork, MakeGuess, TableMessage, *map(_model, ASKING))
FROM_THE_TEACHER = _one_of(Here, ChangeSettings, *map(_model, _FIELDS))
