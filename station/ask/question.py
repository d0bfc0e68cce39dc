"""A whole question: what is drawn, what is asked and what is given. It reads as a sentence and rides in a link."""

from collections.abc import Sequence
from typing import Any, NamedTuple, Self

from pydantic import BaseModel, ConfigDict, Field, model_validator

from station.ask.conditions import Condition, all_hold, joined
from station.ask.sources import DrawSource, preset_bags
from station.chance.draws import check_draws
from station.core.registry import entry_of
from station.errors import StationError, quote
from station.formats.checking import validated
from station.formats.files import check_format
from station.formats.links import from_code, to_code

FORMAT = 1
MOST_DRAWS, MOST_CONDITIONS = 100, 3


class Judged(NamedTuple):
    """What a question makes of one hand."""

    counts: bool  # It fits what is given.
    happens: bool
    pile: int  # Where it goes on the chart: the number that the question is about, or else 1 for yes and 0 for no.


class DraftQuestion(BaseModel):
    """Whatever the menus say, even if it cannot be asked yet."""

    model_config = ConfigDict(frozen=True, extra="forbid")

    source: DrawSource
    draws: int = Field(ge=1, le=MOST_DRAWS, strict=True)
    replacement: bool = Field(default=False, strict=True)
    event: list[Condition] = Field(min_length=1, max_length=MOST_CONDITIONS)
    given: list[Condition] = Field(default=[], max_length=MOST_CONDITIONS)

    @property
    def put_back(self) -> bool:
        return self.replacement or not self.source.can_keep_out

    @property
    def conditions(self) -> list[Condition]:
        return [*self.event, *self.given]

    @property
    def action(self) -> str:
        return self.source.action(self.draws, self.put_back)

    def finished(self) -> "ChanceQuestion":
        """The question, or a StationError that says what to mend."""
        return ChanceQuestion(**dict(self))

    def to_code(self) -> str:
        return to_code({"format": FORMAT, **self.model_dump(exclude_defaults=True)})

    @classmethod
    def from_code(cls, code: str) -> Self:
        data = from_code(code)
        if not isinstance(data, dict) or "source" not in data:
            raise StationError("It holds something else.")
        check_format(data.pop("format", None), FORMAT)
        return validated(cls, data)


class ChanceQuestion(DraftQuestion):
    """A question whose parts fit together."""

    @model_validator(mode="after")
    def _check(self) -> Self:
        if not self.source.size:
            raise StationError(f"The {self.source.kind} is empty. Put something in it.")
        if self.source.kind == "cards" and self.draws > self.source.size and not self.put_back:
            raise StationError(f"A deck of {self.source.size} cannot give {self.draws}. Deal fewer, or put each back.")
        check_draws(self.draws, self.source.size, self.put_back)
        for condition in self.conditions:
            condition.check(self.source, self.draws)
        for what in self.absent:  # Among red balls, a chance of 0 for "red" would be no answer to what was meant.
            if meant := [item for item, count in self.source.counts.items() if count and item.startswith(f"{what} ")]:
                raise StationError(f"Nothing here is called just {quote(what)}. Choose {quote(meant[0])} in its menu.")
        return self

    @property
    def measured(self) -> Condition | None:
        """The event's first part, if all of its parts are about one number."""
        first = self.event[0]
        alike = all((each.test, each.what) == (first.test, first.what) for each in self.event)
        return first if alike and first.test in ("count", "total") else None

    def judge(self, hand: Sequence[str]) -> Judged:
        happens, measured = all_hold(self.event, hand, self.source), self.measured
        pile = measured.measure(hand, self.source) if measured else int(happens)
        return Judged(all_hold(self.given, hand, self.source), happens, pile)

    def words(self, conditions: Sequence[Condition]) -> str:
        return joined(conditions, lambda each: each.words(self.source, self.draws))

    @property
    def absent(self) -> list[str]:
        """What it asks about, though there is none."""
        counts, traits = self.source.counts, self.source.traits
        asked = dict.fromkeys(each.what for each in self.conditions if each.is_about_a_trait)
        return [what for what in asked if not any(counts[item] for item in traits[what].items)]

    @property
    def asking(self) -> str:
        given = f", given that {self.words(self.given)}" if self.given else ""
        return f"What is the chance that {self.words(self.event)}{given}?"

    def __str__(self) -> str:
        return f"{self.action} {self.asking}"


def first_questions() -> dict[str, ChanceQuestion]:
    """For each kind of source, a question to start from."""
    spinner = DrawSource(kind="spinner", items={"red": 3, "blue": 2, "yellow": 1})
    starts: list[tuple[DrawSource, int, Condition]] = [
        (preset_bags()["classic"], 3, Condition(number=2, what="red")),
        (DrawSource(kind="dice"), 2, Condition(test="total", number=7)),
        (DrawSource(kind="coins"), 3, Condition(how="at least", number=2, what="heads")),
        (spinner, 2, Condition(test="same")),
        (DrawSource(kind="cards"), 5, Condition(how="at least", what="ace")),
    ]
    return {source.kind: ChanceQuestion(source=source, draws=n, event=[event]) for source, n, event in starts}


def question_about(position: Any) -> ChanceQuestion | None:
    """A first question about what chance has in store in a game, or None if it has nothing."""
    coming = entry_of(position.variant).next_draw(position)
    if coming is None or not any(coming.items.values()):
        return None
    source = DrawSource(kind="bag", items=coming.items, name=coming.name)
    there = [item for item, count in coming.items.items() if count]
    draws = max(1, min(coming.draws, MOST_DRAWS if coming.replacement else source.size))
    event = Condition(what="red" if "red" in there else there[0])
    return ChanceQuestion(source=source, draws=draws, replacement=coming.replacement, event=[event])
