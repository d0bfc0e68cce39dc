"""All that a page may send. None of a student's messages names a student: the connection says whose it is."""

from typing import Annotated, Any, Literal

from pydantic import Base64Bytes, BaseModel, BeforeValidator, ConfigDict, Field, TypeAdapter

from station.live.sheets import LARGEST_WORK

LARGEST_RULES = 20_000  # Characters of a variant, as in a share link.
Word = Annotated[str, Field(max_length=100)]
Text = Annotated[str, Field(max_length=1_000)]
Count = Annotated[int, Field(ge=0, le=2**53)]
Side = Annotated[int, Field(ge=100, le=2_000)]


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
    rules: str = Field(max_length=LARGEST_RULES)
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


class StartClass(Message):
    kind: Literal["start"]
    name: Text
    lesson: Count = 0
    own_numbers: bool = False


class ClassRequest(Message):
    kind: Literal["end", "resume", "delete"]
    id: Word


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


class ReleaseAnswer(Message):
    kind: Literal["release"]
    answer: Text
    released: bool


class PutQuestion(Message):
    """A question's code, or "" for none. This and `ReleaseAnswer` also come from the teacher's Ask page."""

    kind: Literal["ask"]
    question: str = Field(max_length=LARGEST_RULES)


class RenameStudent(Message):
    kind: Literal["rename"]
    student: Word
    name: Text


class RemoveStudent(Message):
    kind: Literal["remove"]
    student: Word
    removed: bool


class PairRows(Message):
    """Two rows are one student's, or are not."""

    kind: Literal["merge", "apart"]
    student: Word
    other: Word


class RowRequest(Message):
    kind: Literal["unmerge", "erase"]
    student: Word


class ScoreExplanation(Message):
    kind: Literal["score"]
    student: Word
    lesson: Count
    score: Annotated[Count | None, BeforeValidator(lambda score: None if score == "" else score)]


class HandIn(Message):
    kind: Literal["hand-in"]
    source: Text
    data: Base64Bytes


TableMessage = WatchTable | OpenTable | TakeSeat | VacateSeat | TableRequest | MakeMove
AskingMessage = PutQuestion | ReleaseAnswer
_TeacherMessage = (Here | StartClass | ClassRequest | ChangeSettings | AskingMessage) | (
    RenameStudent | RemoveStudent | PairRows | RowRequest | ScoreExplanation | HandIn
)
FROM_A_PAGE = TypeAdapter[Any](
    Annotated[Here | SendWork | MakeGuess | TableMessage | AskingMessage, Field(discriminator="kind")]
)
FROM_THE_TEACHER = TypeAdapter[Any](Annotated[_TeacherMessage, Field(discriminator="kind")])
