"""A whole question: what is done, what is asked and what is given. It reads as a sentence and rides in a link."""

from collections.abc import Sequence
from functools import cached_property
from typing import Any, Literal, Self

from pydantic import Field, model_validator

from station.ask.conditions import MOST_CONDITIONS, Condition, all_hold, joined
from station.ask.number_tests import LARGEST_NUMBER, Number
from station.ask.parts import QuestionPart
from station.ask.payouts import Payout
from station.ask.repeats import Judged, Repeat
from station.ask.stages import MOST_STAGES, Draw, DrawStage, Hands, Scope, check_stages, stages_in_words
from station.errors import StationError, quote
from station.formats.checking import validated
from station.formats.files import check_format
from station.formats.links import from_code, to_code

FORMAT = 2
# What can be asked about a number, and not about an event.
SUMMARIES = {
    "mean": "expected value",
    "variance": "variance",
    "sd": "standard deviation",
    "distribution": "distribution",
}


class DraftQuestion(QuestionPart):
    """Whatever the menus say, even if it cannot be asked yet.

    It may `ask` for the chance of the `event`, or how many times to expect it in so many `tries`. Or it asks for one of
    the `SUMMARIES` of the number that the event's first part is about; a mean is added up over the `tries`.
    With a `repeat`, the event is what is counted or waited for, and all of that is asked about the repeat's number.
    """

    stages: list[DrawStage] = Field(min_length=1, max_length=MOST_STAGES)
    event: list[Condition] = Field(min_length=1, max_length=MOST_CONDITIONS)
    given: list[Condition] = Field(default=[], max_length=MOST_CONDITIONS)
    payout: Payout | None = None
    repeat: Repeat | None = None
    ask: Literal["chance", "how_many", "mean", "variance", "sd", "distribution"] = "chance"
    tries: int = Field(default=1, ge=1, le=LARGEST_NUMBER, strict=True)

    @model_validator(mode="before")
    @classmethod
    def _one_stage(cls, data: Any) -> Any:
        """A single stage may stand at the top, as it does in format 1."""
        if not isinstance(data, dict) or "stages" in data:
            return data
        stage = {key: value for key, value in data.items() if key in Draw.model_fields}
        return {"stages": [stage]} | {key: value for key, value in data.items() if key not in stage}

    @cached_property
    def scopes(self) -> list[Scope]:
        """What a condition sees, by its `stage`."""
        return [Scope(self.stages, number, self._pays) for number in range(len(self.stages) + 1)]

    def _pays(self, hands: Hands) -> Number:
        return self.payout.pays(hands, self.scopes) if self.payout else 0

    @property
    def conditions(self) -> list[Condition]:
        """All that are about the draws themselves: where one is about the payout, those of the prizes."""
        own = [*self.event, *self.given]
        drawn = [each for each in own if each.test != "payout"]
        return drawn + self.payout.conditions if self.payout and drawn != own else drawn

    @property
    def action(self) -> str:
        return stages_in_words(self.scopes)

    def finished(self) -> "ChanceQuestion":
        """The question, or a StationError that says what to mend."""
        return ChanceQuestion(**self.fields)

    def to_code(self) -> str:
        return to_code({"format": FORMAT, **self.model_dump(exclude_defaults=True)})

    @classmethod
    def from_code(cls, code: str) -> Self:
        data = from_code(code)
        if not isinstance(data, dict) or not {"source", "stages"} & set(data):
            raise StationError("It holds something else.")
        check_format(data.pop("format", None), FORMAT)
        return validated(cls, data)


class ChanceQuestion(DraftQuestion):
    """A question whose parts fit together."""

    @model_validator(mode="after")
    def _check(self) -> Self:
        check_stages(self.scopes)
        if self.payout:
            self.payout.check()
        elif any(each.test == "payout" for each in (*self.event, *self.given)):
            raise StationError("Nothing can be won yet. Add a prize, or ask about something else.")
        for condition in (*self.event, *self.given, *(self.payout.conditions if self.payout else ())):
            condition.check(self.scopes)
        if self.repeat:
            self._check_repeat(self.repeat)
        elif self.ask in SUMMARIES and not (len(self.event) == 1 and self.event[0].is_about_a_number):
            raise StationError(f"Only one number has a {SUMMARIES[self.ask]}. Ask about a total, or how many.")
        for what in self.absent:  # Among red balls, a chance of 0 for "red" would be no answer to what was meant.
            if meant := [item for item in self._there(self.scopes[0]) if item.startswith(f"{what} ")]:
                raise StationError(f"Nothing here is called just {quote(what)}. Choose {quote(meant[0])} in its menu.")
        return self

    def _check_repeat(self, repeat: Repeat) -> None:
        for test in filter(None, (repeat.test, repeat.given)):
            test.check_figures()
        if self.given:
            raise StationError(f"When it is repeated, what is given must be about {repeat.subject}.")
        if repeat.keep_out and not (repeat.until and self.scopes[0].most == 1 and self.stages[0].source.can_keep_out):
            raise StationError("Only single draws from a bag or a deck can be kept out until something happens.")
        if repeat.is_endless and repeat.given and self.ask in SUMMARIES:
            raise StationError(f"For the {SUMMARIES[self.ask]} of a wait with no end, take out what is given.")

    @cached_property
    def measured(self) -> Condition | None:
        """The event's first part, if all of its parts are about one number."""
        first = self.event[0]
        alike = all((each.test, each.what, each.stage) == (first.test, first.what, first.stage) for each in self.event)
        return first if alike and first.is_about_a_number else None

    @property
    def subject(self) -> str:
        """The name of the number that trials are piled by, or "" if they are just yes and no."""
        return self.repeat.subject if self.repeat else self.measured.subject(self.scopes) if self.measured else ""

    def judge(self, hands: Hands) -> Judged:
        """One go of the stages. With a `repeat`, a trial is many of them."""
        happens, measured = all_hold(self.event, hands, self.scopes), self.measured
        pile = measured.measure(hands, self.scopes) if measured else int(happens)
        return Judged(all_hold(self.given, hands, self.scopes), happens, pile)

    def words(self, conditions: Sequence[Condition]) -> str:
        return joined(conditions, lambda each: each.words(self.scopes))

    @staticmethod
    def _there(scope: Scope) -> list[str]:
        return [item for source in scope.sources for item, count in source.counts.items() if count]

    @property
    def absent(self) -> list[str]:
        """What it asks about, though there is none."""
        asked = [(each.what, self.scopes[each.stage]) for each in self.conditions if each.is_about_a_trait]
        missing = (what for what, scope in asked if scope.traits[what].items.isdisjoint(self._there(scope)))
        return list(dict.fromkeys(missing))

    @property
    def action(self) -> str:
        return f"{stages_in_words(self.scopes)}{self._and_then}"

    @property
    def full_action(self) -> str:
        """With what each bag, table and diagram holds, for someone who cannot see the menus."""
        return f"{stages_in_words(self.scopes, with_contents=True)}{self._and_then}"

    @property
    def _and_then(self) -> str:
        text = f" {self.payout.words(self.scopes)}" if self.payout else ""
        if not (repeat := self.repeat):
            return text
        if repeat.until:
            back = ", putting none back" if repeat.keep_out else ", putting everything back each time"
            how = back if any(source.can_keep_out for source in self.scopes[0].sources) else ""
            return f"{text} Keep doing this until {self.words(self.event)}{how}."
        return f"{text} Do this {repeat.times:,} times over, and count the times that {self.words(self.event)}."

    @property
    def event_words(self) -> str:
        return f"{self.subject} is {self.repeat.test.phrase}" if self.repeat else self.words(self.event)

    @property
    def given_words(self) -> str:
        if self.repeat and self.repeat.given:
            return f"{self.subject} is {self.repeat.given.phrase}"
        return self.words(self.given) if self.given else ""

    @property
    def asking(self) -> str:
        given = f", given that {self.given_words}" if self.given_words else ""
        if self.ask == "chance":
            return f"What is the chance that {self.event_words}{given}?"
        if self.ask == "how_many":
            among = f" in which {self.given_words}" if given else ""
            return f"In {self.tries:,} trials{among}, how many times would you expect that {self.event_words}?"
        added = f", added up over {self.tries:,} trials" if self.ask == "mean" and self.tries > 1 else ""
        return f"What is the {SUMMARIES[self.ask]} of {self.subject}{added}{given}?"

    def __str__(self) -> str:
        return f"{self.action} {self.asking}"
