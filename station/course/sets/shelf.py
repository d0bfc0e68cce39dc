"""The sets that one browser keeps, and the questions that are on their way to them from Ask."""

from collections.abc import Iterable
from typing import Self

from pydantic import Field

from station.ask.question import DraftQuestion
from station.course.definitions import Authored
from station.course.sets.drafts import ProblemDraft, SetDraft, TextDraft
from station.course.sets.problem_set import new_id
from station.errors import StationError
from station.formats.checking import validated
from station.formats.files import check_format, parse_json

FORMAT = 1


class Addition(Authored):
    """A question from Ask. Only the builder writes the shelf, so this waits beside it until the builder takes it in."""

    format: int = Field(default=FORMAT, le=FORMAT)
    key: str = Field(default_factory=new_id, max_length=40)
    code: str
    story: str = ""
    replaces: str = ""  # The key of the problem that was reopened.


class Shelf(Authored):
    """The first set is the one in hand."""

    sets: list[SetDraft] = Field(default=[])
    taken: list[str] = Field(default=[])  # The additions that are in, and may still be waiting.
    handed_out: dict[str, list[str]] = Field(default={})  # By a set's id: the versions that students may have.
    class_codes: dict[str, str] = Field(default={})  # By a set's id. Another code would give its link other numbers.

    def to_json(self) -> str:
        return f'{{"format":{FORMAT},"shelf":{self.model_dump_json(exclude_defaults=True)}}}'

    @classmethod
    def from_json(cls, text: str | bytes) -> Self:
        data = parse_json(text)
        if not isinstance(data, dict) or "shelf" not in data:
            raise StationError("This is not a problem set. Is it the right file?")
        check_format(data.get("format"), FORMAT)
        return validated(cls, data["shelf"])

    def in_hand(self, draft: SetDraft) -> Self:
        """With this set first, in place of the one that has its key."""
        return self.changed(sets=[draft, *self.without(draft.key).sets])

    def without(self, key: str) -> Self:
        return self.changed(sets=[each for each in self.sets if each.key != key])

    def opening(self, draft: SetDraft) -> Self:
        """With this set in hand. It replaces nothing, and is not kept twice."""
        for each in self.sets:
            if _content(each) == _content(draft) or (each.id == draft.id and each.version == draft.version != ""):
                return self.in_hand(each)
        problems = [each.changed(key=new_id()) for each in draft.problems]
        return self.in_hand(draft.changed(key=new_id(), problems=problems))

    def handing_out(self, draft: SetDraft) -> Self:
        versions = self.handed_out.get(draft.id, [])
        if draft.version in ("", *versions):
            return self
        return self.changed(handed_out=self.handed_out | {draft.id: [*versions, draft.version]})

    def find(self, problem: str) -> tuple[SetDraft, int] | None:
        """The set that holds the problem with this key, and its place there."""
        return next(((each, place) for each in self.sets if (place := each.place_of(problem)) is not None), None)

    def taking(self, waiting: Iterable[Addition]) -> Self:
        """With each of these in it, once."""
        waiting, shelf = list(waiting), self
        new = [each for each in waiting if each.key not in self.taken]
        for addition in new:
            shelf = shelf.in_hand(shelf._with(addition))
        return shelf.changed(taken=[each.key for each in waiting]) if new else self

    def _with(self, addition: Addition) -> SetDraft:
        """The keys come from the addition, so that every tab makes the same of it."""
        if found := self.find(addition.replaces):
            draft, place = found
            return draft.holding(draft.problems[place].asking(DraftQuestion.from_code(addition.code).finished()))
        has_room = self.sets and not self.sets[0].is_full
        draft = self.sets[0] if has_room else SetDraft(key=addition.key, id=addition.key)
        story = TextDraft(text=addition.story)
        return draft.holding(ProblemDraft(key=addition.key, sort="ask", code=addition.code, story=story))


def _content(draft: SetDraft) -> object:
    return draft.model_dump(exclude={"key": True, "problems": {"__all__": {"key"}}})
