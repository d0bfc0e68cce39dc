"""What the class file holds of one student's work on one lesson: the work, and what each browser last sent."""

from collections.abc import Callable
from typing import Annotated

from pydantic import BaseModel, BeforeValidator, PlainSerializer

from station.course.lesson_plan import LessonPlan
from station.course.merging import merged
from station.course.setups import fitted
from station.course.work import Work, read_work
from station.errors import StationError

LARGEST_WORK = 100_000  # Characters of JSON.
MOST_CODES = 10  # Each class code's questions have to be made and marked.
MOST_TRIES = 20  # At one question.
MOST_SENDERS = 6

# Saved as the text of its file, which has a format number of its own.
SavedWork = Annotated[
    Work,
    BeforeValidator(lambda data: read_work(data) if isinstance(data, str) else data),
    PlainSerializer(Work.to_json),
]


class LastHeard(BaseModel):
    number: int
    work: SavedWork


class WorkSheet(BaseModel):
    """A sender is one browser's copy of the work. It numbers its messages, and each holds all that it has."""

    work: SavedWork
    senders: dict[str, LastHeard] = {}
    lent: dict[str, SavedWork] = {}  # What each merge added to another row, by its mark in that row's `work.merges`.

    def with_each_copy(self, change: Callable[[Work], Work]) -> "WorkSheet":
        """The sheet with one change made to the work, and to what each browser last sent."""
        senders = {name: LastHeard(number=last.number, work=change(last.work)) for name, last in self.senders.items()}
        return WorkSheet(work=change(self.work), senders=senders, lent=self.lent)

    def fitted_to(self, plan: LessonPlan) -> "WorkSheet":
        """The teacher may have changed the lesson since the sheet was stored."""
        sheet = self.with_each_copy(lambda work: fitted(work, plan))
        sheet.lent = {mark: fitted(work, plan) for mark, work in self.lent.items()}
        return sheet

    def has_heard(self, sender: str, number: int) -> bool:
        return sender in self.senders and number <= self.senders[sender].number

    def hearing(self, sender: str, number: int, work: Work) -> "WorkSheet":
        """The sheet after a message. One that is repeated, or comes late, leaves it as it is."""
        if self.has_heard(sender, number):
            return self
        last = self.senders.get(sender)
        joined = merged(self.work, last.work if last else Work(lesson=work.lesson), check_limits(work))
        others = [item for item in self.senders.items() if item[0] != sender][1 - MOST_SENDERS :]
        senders = dict([*others, (sender, LastHeard(number=number, work=work))])
        return WorkSheet(work=check_limits(joined), senders=senders, lent=self.lent)


def rewritten(work: Work, other: Work, change: Callable[[str, str], str]) -> Work:
    """`work`, with `change(its text, the other's)` for its explanation and for each written answer."""
    written = {name: change(text, other.written.get(name, "")) for name, text in work.written.items()}
    return work.model_copy(update={"explanation": change(work.explanation, other.explanation), "written": written})


def check_limits(work: Work) -> Work:
    longest = max((len(tries) for each in work.answers.values() for tries in each.values()), default=0)
    if len(work.answers) > MOST_CODES or longest > MOST_TRIES or len(work.to_json()) > LARGEST_WORK:
        raise StationError("This work is too large for a live class. Download it, and hand in the file.")
    return work
