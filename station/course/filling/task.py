"""A picture with gaps, filled in a step at a time, and the checking of what was put in them."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property
from typing import Annotated, Any, Literal, NamedTuple, get_args

from pydantic import BaseModel, Field, StringConstraints

from station.ask.answers import LONGEST, AnswerError, Reading, is_rounded_fraction, read_answer, readings
from station.chance.showing import fraction_text
from station.course.stamps import stamp
from station.formats.checking import validated

Entries = Mapping[str, str]  # What is in each gap that is not empty, by the gap's name.
Review = Callable[[Entries], Iterable[str]]  # It gives advice that no single gap could.
Slips = list[tuple[Fraction | int, str]]  # Wrong values, each with its advice.
Mark = Literal["right", "wrong", "unreadable"]
MOST_NOTES = 3


class FillWork(BaseModel, frozen=True, extra="forbid", strict=True):
    """What a student has put into one task. `passed` is the number of steps that were checked and found right."""

    task: str = ""
    entries: dict[str, Annotated[str, StringConstraints(max_length=LONGEST)]] = {}
    passed: Annotated[int, Field(ge=0)] = 0
    shown: bool = False
    done: bool = False

    def to_data(self) -> dict[str, Any]:
        """Plain data, with nothing in it for blank work."""
        return self.model_dump(exclude_defaults=True) if self.entries or self.passed or self.shown else {}


def read_filled(data: Any) -> FillWork:
    """The work in this plain data, or a StationError."""
    work: FillWork = validated(FillWork, data, wording="The filled-in work is damaged. {}")
    return work


@dataclass(frozen=True)
class Gap:
    """One thing to fill in. A square's `key` is 1 if it should be ticked."""

    name: str
    label: str
    key: Fraction | int
    kind: Literal["chance", "number", "tick"] = "chance"
    slips: Slips = field(default_factory=list)

    def read(self, text: str) -> Reading:
        """An entry such as 1,296, which may mean two numbers, means the key if either is."""
        if self.kind == "tick":
            return Reading(Fraction(bool(text)))
        right = (each for each in readings(text, self.kind) if each.matches(Fraction(self.key)))
        return next(right, None) or read_answer(text, self.kind)

    def judge(self, text: str) -> tuple[Mark, str]:
        """The mark for an entry, and what can be said of it, if anything, without giving the key."""
        key = Fraction(self.key)
        try:
            reading = self.read(text)
        except AnswerError as error:
            with suppress(AnswerError):  # A known slip may lead to a chance above 1.
                if slip := self._slip(read_answer(text, "number")):
                    return "wrong", slip
            return "unreadable", str(error)
        if reading.matches(key):
            return "right", ""
        rounded = self.kind == "chance" and reading.value.denominator > 1
        rough = rounded and (reading.is_close(key) or is_rounded_fraction(text, key))
        advice = "That may be rounded too far. Give a fraction, or more digits." if rough else ""
        return "wrong", self._slip(reading) or advice

    def _slip(self, reading: Reading) -> str:
        return next((why for value, why in self.slips if reading.matches(Fraction(value))), "")

    def settled(self, text: str) -> str:
        """A right entry as it is carried into the next step: exactly, so that no rounding grows."""
        return text if len(text) < 10 and self.read(text).value == self.key else fraction_text(Fraction(self.key))


class FillFeedback(NamedTuple):
    """What a check found. `marks` has, for each gap that was not empty, its entry and its mark."""

    marks: dict[str, tuple[str, Mark]]
    summary: str
    notes: list[str]


@dataclass(frozen=True)
class FillStep:
    """Gaps that are filled in together."""

    prompt: str
    gaps: Sequence[Gap]
    review: Review = field(default=lambda _: ())

    def is_right(self, entries: Entries) -> bool:
        return all(gap.judge(entries.get(gap.name, ""))[0] == "right" for gap in self.gaps)

    def feedback(self, entries: Entries) -> FillFeedback:
        """Marks and advice for work that is not yet all right. An empty gap is never marked."""
        marks: dict[str, tuple[str, Mark]] = {}
        notes: dict[str, str] = {}  # Each piece of advice once, at the first gap that needs it.
        for gap in self.gaps:
            if text := entries.get(gap.name):
                mark, advice = gap.judge(text)
                marks[gap.name] = (text, mark)
                if advice:
                    where = f"{gap.label[0].upper()}{gap.label[1:]}: " if len(self.gaps) > 1 else ""
                    notes.setdefault(advice, where + advice)
        overall = list(self.review(entries))[: MOST_NOTES - 1]
        return FillFeedback(marks, self._summary(marks), [*notes.values()][: MOST_NOTES - len(overall)] + overall)

    def _summary(self, marks: Mapping[str, tuple[str, Mark]]) -> str:
        ticking = self.gaps[0].kind == "tick"
        if not marks:
            return "Tick some squares first." if ticking else "Type in the boxes first."
        if len(self.gaps) == 1:
            return "Not yet."
        counts = Counter[str](mark for _, mark in marks.values())
        counts["still blank"] = 0 if ticking else len(self.gaps) - len(marks)
        told = ", ".join(f"{counts[word]} {word}" for word in (*get_args(Mark), "still blank") if counts[word])
        missing = ticking and any(gap.key and gap.name not in marks for gap in self.gaps)
        return f"{told}. There is more to find." if missing else f"{told}."  # To say how many would do the counting.


@dataclass(frozen=True)
class FillTask:
    """The steps of one picture. Each opens when the one before is right. `about` is whatever else sets it apart."""

    steps: Sequence[FillStep]
    about: object = ""

    @cached_property
    def gaps(self) -> dict[str, Gap]:
        return {gap.name: gap for step in self.steps for gap in step.gaps}

    @cached_property
    def stamp(self) -> str:
        """Tells this task's saved work from any other's. The wording is left out, so that it can be improved."""
        return stamp(self.about, [f"{name}={gap.key}" for name, gap in self.gaps.items()])

    @cached_property
    def stamps(self) -> tuple[str, str]:
        """Its stamp, and the one in saved work of format 2, where a key that was a float had been rounded."""
        keys = [f"{name}={Fraction(float(gap.key)).limit_denominator(10**9)}" for name, gap in self.gaps.items()]
        return self.stamp, stamp(self.about, keys)

    def adopt(self, work: FillWork) -> FillWork:
        """The work, with its progress checked afresh. Another task's work gives a blank."""
        if work.task not in self.stamps:
            return FillWork(task=self.stamp)
        entries = {name: text for name in self.gaps if (text := work.entries.get(name, "").strip())}
        passed = 0
        while passed < min(work.passed, len(self.steps)) and self.steps[passed].is_right(entries):
            passed += 1
        solved = passed == len(self.steps)
        shown = work.shown and not solved
        return FillWork(task=self.stamp, entries=entries, passed=passed, shown=shown, done=solved or shown)

    def changed(self, work: FillWork, **changes: Any) -> FillWork:
        return self.adopt(work.model_copy(update=changes))

    def enter(self, work: FillWork, entries: Entries) -> FillWork:
        """The work with these entries in the gaps of its open step."""
        if work.done:
            return work
        new = {gap.name: entries[gap.name][:LONGEST] for gap in self.steps[work.passed].gaps if gap.name in entries}
        return self.changed(work, entries=work.entries | new)

    def check(self, work: FillWork) -> tuple[FillWork, FillFeedback | None]:
        """The work moved on a step if its open step is right, and otherwise the feedback on that step."""
        if work.done:
            return work, None
        if (step := self.steps[work.passed]).is_right(work.entries):
            return self.changed(work, passed=work.passed + 1), None
        return work, step.feedback(work.entries)


def adds_up(gaps: Sequence[Gap], total: int, advice: str) -> Review:
    """The review that gives this advice if the gaps miss their total."""
    return lambda entries: [advice] if misses_sum(gaps, entries, total) else []


def misses_sum(gaps: Sequence[Gap], entries: Entries, total: Fraction | int) -> bool:
    """Do these gaps all hold numbers, whose sum is not the total even allowing for rounding?"""
    try:
        found = [gap.read(entries.get(gap.name, "")) for gap in gaps]
    except AnswerError:
        return False
    rounding = sum((each.step for each in found if each.value.denominator > 1), Fraction(0))
    return abs(sum((each.value for each in found), Fraction(0)) - total) > rounding / 2
