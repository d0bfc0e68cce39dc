"""All that a page may send: each kind of message, and its fields. A pair is a field's type and its default.

None of a student's messages names a student: the connection says whose it is.
"""

from typing import Annotated, Any, Literal, Union

from pydantic import Base64Bytes, BeforeValidator, Field, TypeAdapter, create_model

from station.live.sheets import LARGEST_WORK

Message = Any  # It has a `kind`, and the fields of that kind.
Word = Annotated[str, Field(max_length=100)]
Text = Annotated[str, Field(max_length=1_000)]
Rules = Annotated[str, Field(max_length=20_000)]  # A variant or a question, as in a share link.
WorkText = Annotated[str, Field(max_length=LARGEST_WORK)]
Count = Annotated[int, Field(ge=0, le=2**53)]
Side = Annotated[int, Field(ge=100, le=2_000)]
Score = Annotated[Count | None, BeforeValidator(lambda score: None if score == "" else score)]
Kinds = dict[str, dict[str, Any]]

# It says which page this is, and what room the projector has for a chart. It is also the heartbeat.
# A page is `astray` if it has another set, or another version of the lesson, than the class.
_HERE: Kinds = {"here": {"page": Word, "astray": (bool, False), "room": (tuple[Side, Side] | None, None)}}

_STUDYING: Kinds = {
    # Work is `brought` if they have pasted it, with another name or class code.
    "work": {"sender": Word, "number": Count, "text": WorkText, "brought": (bool, False)},
    "guess": {"number": Count, "guess": Text},  # At the question of this number.
    "play": {"action": Word, "value": Count},  # A guess in Beat the odds.
}

_AT_TABLES: Kinds = {
    "watch": {"table": Count},  # Table 0 is the list of tables.
    "open": {"token": Word, "rules": Rules, "bot": Word, "pace": Literal["steady", "brisk", "fast"]},
    "sit": {"table": Count, "seat": (Count | None, None)},  # With no seat, any that is empty.
    "vacate": {"table": Count, "seat": Count},
    "begin": {"table": Count},
    "close": {"table": Count},
    "move": {"table": Count, "step": Count, "move": Word},
}

# These come from the teacher's other pages too, such as Ask.
ASKING: Kinds = {
    "ask": {"question": Rules},
    "release": {"answer": Text, "released": bool},
    # A problem set or a changed lesson: as a link, as a file, or by the name of a ready set.
    "assign": {"link": (WorkText, ""), "source": (Text, ""), "data": (Base64Bytes, b""), "ready": (Word, "")},
}

_A_FILE = {"source": Text, "data": Base64Bytes, "first": (bool, True)}  # Of several that come together, one is first.

# From the teacher's view, the gradebook and the projector. Each says what should be so, and so can be repeated.
_TEACHING: Kinds = {
    "start": {"name": Text, "lesson": (Count, 0), "own_numbers": (bool, False)},
    "end": {"id": Word},
    "resume": {"id": Word},
    "delete": {"id": Word},
    "set": {
        "lesson": (Count | None, None),
        "at_tables": (bool | None, None),
        "playing": (bool | None, None),
        "paused": (bool | None, None),
        "closed": (bool | None, None),
        "hold": (Word | None, None),
        "screen": (Text | None, None),
        "claim": (Word | None, None),
        "address": (Text | None, None),
    },
    "rename": {"student": Word, "name": Text},
    "remove": {"student": Word, "removed": bool},
    "merge": {"student": Word, "other": Word},
    "apart": {"student": Word, "other": Word},
    "unmerge": {"student": Word},
    "erase": {"student": Word},
    "score": {"student": Word, "lesson": Count, "score": Score},
    # A control of `station.drawing.form` has been used.
    "act": {"action": Text, "value": (WorkText | bool | int | list[Word | int] | None, None)},
    "hand-in": _A_FILE,
    "class-list": _A_FILE,
}


def _reader(kinds: Kinds) -> TypeAdapter[Message]:
    """It refuses any other kind, and any other field."""
    models = []
    for kind, fields in kinds.items():
        with_kind: dict[str, Any] = {"kind": Literal[kind], **fields}
        models.append(create_model(kind, __config__={"extra": "forbid"}, **with_kind))
    one_of_them: Any = Annotated[Union[*models], Field(discriminator="kind")]
    return TypeAdapter(one_of_them)


FROM_A_PAGE = _reader(_HERE | _STUDYING | _AT_TABLES | ASKING)
FROM_THE_TEACHER = _reader(_HERE | _TEACHING | ASKING)
