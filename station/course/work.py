"""A student's work on one lesson or set, as a file or as a resume code. It holds what they typed, and no marks."""

import base64
import json
import re
import zlib
from contextlib import suppress
from copy import deepcopy
from typing import Annotated, Any, Self

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, model_validator

from station.ask.answers import LONGEST
from station.course.catalogue import title_here
from station.course.definitions import FIRST_DEFINED, LAST_DEFINED, file_stem, lesson_and_title, number_of, version_of
from station.course.lesson_plan import LAST_NUMBER, Setup, plain_setup
from station.course.pasted import codes_in
from station.course.questions import DEFAULT_CODE, class_code
from station.errors import StationError, quote
from station.formats.checking import validated
from station.formats.files import FILE_LIMIT, check_format, check_size, decode, inflate, lower_keys, saved_table

FORMAT = 4
PLAIN_FORMAT = 3  # Work with no definition needs nothing newer, so an older Station Lab can still mark it.
LONGEST_NAME = 80
LONGEST_EXPLANATION = 4_000
MOST_HANDS = 999
OWNER = "class-student"  # Among what is kept: who did this work in a live class.

Key = Annotated[str, Field(max_length=100)]
Typed = Annotated[str, Field(max_length=LONGEST)]
Hands = Annotated[list[Annotated[int, Field(ge=0, le=MOST_HANDS)]], Field(max_length=12)]
Code = Annotated[str, AfterValidator(class_code)]
SavedSetup = Annotated[Setup, AfterValidator(plain_setup)]
ANY_CASE = AfterValidator(lambda table: lower_keys(table, "saved work", WorkError))
Tries = Annotated[dict[Key, list[Typed]], ANY_CASE]

# Letters and digits only, so that a code survives mail, chat and spreadsheets. The ending shows that it is whole.
_BODY = re.compile(r"([A-Z2-7]+)-END")
_CUT_SHORT = "This resume code is cut short or changed. Copy all of it, from SL to -END."

# Format 1 held a choice's words, where format 2 holds its id. These are all the choices that it had.
_CHOICES_OF_FORMAT_1 = {
    (1, "put-back"): {"Blue is more likely": "blue", "They are equally likely": "equal", "Red is more likely": "red"},
    (4, "commonest"): {"Fewer than 14 draws": "fewer", "Exactly 14 draws": "exactly", "More than 14 draws": "more"},
    (5, "which-sample"): {"The sample of 12": "small", "Both about equally often": "same", "The sample of 60": "large"},
    (8, "fewer-bowls"): {"Yes": "yes", "No": "no", "It depends on how people play": "depends"},
}


class WorkError(StationError):
    """Saved work cannot be read."""


class NoCodeError(WorkError):
    """A text holds no whole resume code."""


class SetupWork(BaseModel):
    """What was done while the lesson had another set-up. Each part is as in `Work`."""

    model_config = ConfigDict(extra="forbid", coerce_numbers_to_str=True)

    setup: SavedSetup
    predictions: Annotated[dict[Key, Typed], ANY_CASE] = {}
    hands: Annotated[dict[Key, Hands], ANY_CASE] = {}
    kept: dict[Key, Any] = {}

    @property
    def guessed(self) -> bool:
        return bool(self.predictions or self.hands)

    @property
    def begun(self) -> bool:
        return bool(self.guessed or self.kept)


class Work(BaseModel):
    model_config = ConfigDict(extra="forbid", coerce_numbers_to_str=True)

    lesson: int = Field(ge=1, le=LAST_DEFINED)
    name: str = Field(default="", max_length=LONGEST_NAME)
    code: Code = DEFAULT_CODE
    bag: Key = ""
    setup: SavedSetup = {}  # What the predictions, the hands and `kept` answered.
    predictions: Annotated[dict[Key, Typed], ANY_CASE] = {}
    hands: Annotated[dict[Key, Hands], ANY_CASE] = {}
    answers: dict[Code, Tries] = {}  # Class code, then question, then each try in order.
    asked: dict[Code, dict[Key, Key]] = {}  # Class code, then question, then the stamp of what those tries answered.
    explanation: str = Field(default="", max_length=LONGEST_EXPLANATION)
    written: dict[Key, Annotated[str, Field(max_length=LONGEST_EXPLANATION)]] = {}  # Answers to written questions.
    opened: list[Key] = []
    step: Key = ""  # The one that was on the screen.
    exercises: list[Key] = []  # Those that have passed their check. No code is kept, so this is the student's word.
    kept: dict[Key, Any] = {}  # Games, tallies and counts, each checked by the view that shows it.
    others: list[SetupWork] = []
    pasted: bool = False  # In a live class, have any answers come in a code from outside it?
    merges: list[Key] = []  # In a live class, a mark for each time that the teacher has merged other work into this.
    part: bool = False  # Is this only one view's part, from the earlier work?
    definition: str = ""  # The code of the problem set or the changed lesson that was answered.

    @model_validator(mode="after")
    def _check(self) -> Self:
        if LAST_NUMBER < self.lesson < FIRST_DEFINED:
            raise WorkError(f"This saved work is damaged at lesson: {self.lesson} is not {LAST_NUMBER} or less.")
        with suppress(StationError):
            if not self.definition or number_of(self.definition) == self.lesson:
                return self
        raise WorkError("The problems in this saved work are not the ones that it answered. Save it again.")

    def duplicate(self) -> Self:
        """A deep copy. A gradebook makes thousands, and `deepcopy` would take most of its time."""
        return self.model_copy(update={name: _copy_of(value) for name, value in self.__dict__.items()})

    def other(self, setup: Setup) -> SetupWork:
        """What has been done with another set-up. One that is new gets an empty place among the others."""
        for each in self.others:
            if each.setup == setup:
                return each
        self.others.append(SetupWork(setup=setup))
        return self.others[-1]

    def tries(self, question: str) -> list[str]:
        """What has been typed for a question, under the present class code."""
        return self.answers.get(self.code, {}).get(question, [])

    def writing(self, question: str) -> str:
        """The answer to a written question or, with "", the explanation."""
        return (self.written.get(question, "") if question else self.explanation).strip()

    def add_try(self, question: str, text: str) -> None:
        self.answers.setdefault(self.code, {}).setdefault(question, []).append(text)

    @property
    def guessed(self) -> bool:
        return bool(self.predictions or self.hands)

    @property
    def answered(self) -> bool:
        return bool(self.guessed or self.answers or self.explanation or any(self.written.values()) or self.exercises)

    @property
    def begun(self) -> bool:
        return bool(self.answered or self.kept or any(each.begun for each in self.others))

    @property
    def predicted_elsewhere(self) -> list[SetupWork]:
        return [each for each in self.others if each.guessed]

    @property
    def filename(self) -> str:
        return "-".join([file_stem(self.lesson, self.definition), *re.findall(r"[^\W_]+", self.name.lower())]) + ".json"

    @property
    def _format(self) -> int:
        return FORMAT if self.lesson > LAST_NUMBER or self.written else PLAIN_FORMAT

    def _data(self) -> dict[str, Any]:
        return {"format": self._format} | self.model_dump(exclude_defaults=True) | {"code": self.code}

    def to_json(self) -> str:
        lines = [f' "{key}": {json.dumps(value)}' for key, value in self._data().items()]
        return "{\n" + ",\n".join(lines) + "\n}\n"

    def to_code(self) -> str:
        packed = zlib.compress(json.dumps(self._data(), separators=(",", ":")).encode(), 9)
        return f"SL{self._format}-{base64.b32encode(packed).decode().rstrip('=')}-END"


def _copy_of(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _copy_of(each) for key, each in value.items()}
    if isinstance(value, list):
        return [_copy_of(each) for each in value]
    return value if isinstance(value, str | int) else deepcopy(value)


def read_work(data: str | bytes) -> Work:
    """The work in one file, one resume code or one hand-in link."""
    first, *others = split_work(data)
    if others:
        raise WorkError(f"There are {len(others) + 1} resume codes here. Keep just the one you want.")
    return read_piece(first)


def read_piece(piece: str) -> Work:
    """One of those that `split_work` gives."""
    return _from_json(piece if piece.startswith("{") else _unpack(piece))


def read_work_of(lesson: int, data: str | bytes) -> Work:
    """`read_work`, refusing the work of any other lesson."""
    work = read_work(data)
    if work.lesson != lesson:
        raise WorkError(f"That work is from {source_of(work)}. Open it there.")
    return work


def source_of(work: Work) -> str:
    if work.definition:
        lesson, title = lesson_and_title(work.definition)
        return f"version {version_of(work.lesson)} of {f'lesson {lesson}' if lesson else quote(title, 80)}"
    if work.lesson > LAST_NUMBER:
        return "a problem set or a changed lesson"
    return ", ".join(filter(None, [f"lesson {work.lesson}", title_here(work.lesson)]))


def split_work(data: str | bytes) -> list[str]:
    """A file's one piece of work, or each resume code in a text, whatever is written around them."""
    check_size(data, FILE_LIMIT, WorkError)
    text = decode(data, WorkError).strip()
    if text.startswith("{"):
        return [text]
    codes = codes_in(text)
    if not codes:
        raise NoCodeError(
            _CUT_SHORT
            if re.search(r"-END|^SL\d+-|#work", text, re.IGNORECASE)
            else "There is no saved work here. Use the file that a lesson saved, or a code from SL to -END."
        )
    return codes


def _unpack(code: str) -> bytes:
    number, _, rest = code[2:].partition("-")
    check_format(number, FORMAT, WorkError)
    body = _BODY.match(rest)
    if not body:
        raise NoCodeError(_CUT_SHORT)
    try:
        return inflate(base64.b32decode(body[1] + "=" * (-len(body[1]) % 8)), FILE_LIMIT, WorkError)
    except ValueError:
        raise NoCodeError(_CUT_SHORT) from None


def _from_json(text: str | bytes) -> Work:
    data = saved_table(text, "saved work", FORMAT, WorkError)
    if "lesson" not in data:
        raise WorkError('This is not saved work from a lesson: it has no "lesson". Is it the right file?')
    work: Work = validated(Work, data, WorkError, "This saved work is damaged at {} Or save it again from the lesson.")
    for name, guess in work.predictions.items():
        work.predictions[name] = _CHOICES_OF_FORMAT_1.get((work.lesson, name), {}).get(guess, guess)
    if work.kept and work == Work(lesson=work.lesson, kept=work.kept):  # How formats 1 and 2 held one view's part.
        work.part = True
    return work
