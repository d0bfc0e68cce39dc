"""A set as its teacher is typing it. It may be unfinished: `finished()` gives the set, or says what to mend."""

from collections.abc import Collection
from contextlib import suppress
from difflib import SequenceMatcher
from functools import cached_property
from string import ascii_uppercase
from typing import Any, Literal, Self

from pydantic import Field

from station.ask import stories
from station.ask.question import ChanceQuestion, DraftQuestion
from station.ask.varying import StoryNumber, numbers_of
from station.course.definitions import Authored
from station.course.sets.ask_problem import AskProblem
from station.course.sets.problem_set import MOST_PROBLEMS, Problem, ProblemSet, new_id
from station.course.sets.problems import (
    LONGEST_STORY,
    MOST_CHOICES,
    ChoiceProblem,
    TypedProblem,
    WrittenProblem,
    blaming,
)
from station.errors import StationError
from station.formats.checking import validated

UNTITLED = "My problems"
LETTERS = ascii_uppercase[:MOST_CHOICES]


def usual_range(figure: StoryNumber) -> dict[str, str]:
    return figure.span.model_dump() if figure.span else {}


class TextDraft(Authored):
    """A story or a hint in the teacher's words, with no braces."""

    text: str = Field(default="", max_length=2 * LONGEST_STORY)
    chosen: dict[int, str] = Field(default={})  # What the teacher says that a number is, by its place among them.
    as_opened: str = ""  # With a file's own places. Until it is edited, the set stays the same version.

    @classmethod
    def of(cls, story: str, question: ChanceQuestion) -> Self:
        text, chosen = stories.unlink(story, question)
        return cls(text=text, chosen=chosen, as_opened=story)

    def linked(self, question: ChanceQuestion, vary: Collection[str]) -> stories.Linked:
        return stories.link(self.text, question, vary, self.chosen)

    def reworded(self, text: str, question: ChanceQuestion) -> Self:
        """What the teacher has said of a number stays with that number, wherever the new words move it."""
        new = type(self)(text=text)
        places = {(each.start, each.text): place for place, each in enumerate(new.linked(question, ()).mentions)}
        kept = SequenceMatcher(None, self.text, text, autojunk=False).get_matching_blocks() if self.chosen else []
        chosen = {}
        for place, mention in enumerate(self.linked(question, ()).mentions):
            for start, new_start, size in kept:
                moved = (mention.start - start + new_start, mention.text)
                if place in self.chosen and start <= mention.start < start + size and moved in places:
                    chosen[places[moved]] = self.chosen[place]
        return new.changed(chosen=chosen)

    def following(self, before: ChanceQuestion, after: ChanceQuestion, moving: Collection[str]) -> Self:
        """With the other question's numbers, if it is clear which is which."""
        with suppress(StationError):
            linked = self.linked(before, moving)
            if all(each.name or stories.STAYS in each.forms for each in linked.mentions):
                return self.of(linked.story, after).changed(as_opened="")
        return self.changed(as_opened="")


class ProblemDraft(Authored):
    """Each field holds what is in its box."""

    key: str = Field(default_factory=new_id, max_length=40)
    sort: Literal["ask", "typed", "choice", "written"]
    story: TextDraft = TextDraft()
    hint: TextDraft = TextDraft()
    working: str = ""
    code: str = ""  # The question from Ask.
    vary: dict[str, dict[str, str]] = Field(default={})  # By a number's name: its "low", its "high" and its "step".
    to_check: bool = False  # The question has changed since the story was written.
    answer: str = ""
    kind: str = ""
    also: list[str] = Field(default=[])
    choices: list[str] = Field(default=[])
    slips: list[tuple[str, str]] = Field(default=[])  # A wrong answer, and what to say about it.
    slip_kinds: dict[str, str] = Field(default={})  # By what is said. No box holds these, or the slack.
    slack: float = 0
    idea: str = ""

    @classmethod
    def of(cls, problem: Problem) -> Self:
        data = problem.model_dump(mode="json", exclude={"question"})
        for name in data.keys() & {"story", "hint"}:
            text = data[name]
            data[name] = (
                TextDraft.of(text, problem.question) if isinstance(problem, AskProblem) else TextDraft(text=text)
            )
        data["code"] = problem.question.to_code() if isinstance(problem, AskProblem) else ""
        slips = data.get("slips", [])
        data["slip_kinds"] = {each["why"]: each["kind"] for each in slips if each["kind"]}
        return validated(cls, data | {"slips": [(each["answer"], each["why"]) for each in slips]})

    @cached_property
    def question(self) -> ChanceQuestion:
        return DraftQuestion.from_code(self.code).finished()

    def worded(self, name: str, text: str) -> Self:
        """With other words for its "story" or its "hint"."""
        old: TextDraft = getattr(self, name)
        if text == old.text:
            return self
        new = old.reworded(text, self.question) if self.code else TextDraft(text=text)
        return self.changed(**{name: new}, to_check=self.to_check and name != "story")

    def varying(self, vary: dict[str, dict[str, str]]) -> Self:
        story, hint = (each.changed(as_opened="") for each in (self.story, self.hint))
        return self.changed(vary=vary, story=story, hint=hint)

    def asking(self, question: ChanceQuestion) -> Self:
        """With another question, and its story kept. A number that has changed varies over its usual range."""
        if question.to_code() == self.code:
            return self
        before = {each.name: each.value for each in numbers_of(self.question)}
        after = {each.name: each for each in numbers_of(question) if each.name in before}
        moved = {name: each for name, each in after.items() if each.value != before[name]}
        vary = {name: usual_range(moved[name]) if name in moved else span for name, span in self.vary.items()}
        story, hint = (each.following(self.question, question, {*vary, *moved}) for each in (self.story, self.hint))
        vary = {name: span for name, span in vary.items() if name in after}
        to_check = bool(story.text or hint.text)
        return self.changed(code=question.to_code(), story=story, hint=hint, vary=vary, to_check=to_check)

    def finished(self) -> Problem:
        if isinstance(self._outcome, str):
            raise StationError(self._outcome)
        return self._outcome

    @property
    def fault(self) -> str:
        return self._outcome if isinstance(self._outcome, str) else ""

    @cached_property
    def _outcome(self) -> Problem | str:
        try:
            return self._made()
        except StationError as error:
            return str(error)

    def _made(self) -> Problem:
        data: dict[str, Any]
        if self.sort == "ask":
            if self.to_check:
                raise StationError("Its question has changed. Check that the story still fits it.")
            wordings = {"story": self.story, "hint": self.hint}
            data = {
                name: each.as_opened or each.linked(self.question, self.vary).story for name, each in wordings.items()
            }
            return validated(AskProblem, data | {"question": self.question, "vary": self.vary, "idea": self.idea})
        data = {"story": self.story.text, "working": self.working}
        if self.sort == "written":
            return validated(WrittenProblem, data)
        data |= {"hint": self.hint.text, "idea": self.idea}
        if self.sort == "choice":
            return validated(ChoiceProblem, data | self._choosing())
        slips = [self._slip(answer, why) for answer, why in self.slips if answer.strip() or why.strip()]
        also = [each for each in self.also if each.strip()]
        data |= {"answer": self.answer, "kind": self.kind, "also": also, "slips": slips, "slack": self.slack}
        return validated(TypedProblem, data)

    def _slip(self, answer: str, why: str) -> dict[str, str]:
        return {"answer": answer, "why": why, "kind": self.slip_kinds.get(why, "")}

    def _choosing(self) -> dict[str, Any]:
        """An empty box is no choice, so those after it move up a letter."""
        filled = {letter: text for letter, text in zip(LETTERS, self.choices, strict=False) if text.strip()}
        letters = dict(zip(filled, LETTERS, strict=False))
        if self.story.text.strip() and len(filled) > 1 and self.answer not in filled:
            raise StationError("Pick the right choice.")
        said = [(box.upper(), why) for box, why in self.slips if why.strip()]
        slips = [self._slip(letters[box], why) for box, why in said if box in filled and box != self.answer]
        return {"choices": list(filled.values()), "answer": letters.get(self.answer, ""), "slips": slips}


class SetDraft(Authored):
    key: str = Field(default_factory=new_id, max_length=40)  # Two versions of a set share an `id`, but not this.
    id: str = Field(default_factory=new_id)
    title: str = UNTITLED
    intro: str = ""
    problems: list[ProblemDraft] = Field(default=[], max_length=MOST_PROBLEMS)

    @classmethod
    def of(cls, problem_set: ProblemSet) -> Self:
        problems = [ProblemDraft.of(each) for each in problem_set.problems]
        return cls(id=problem_set.id, title=problem_set.title, intro=problem_set.intro, problems=problems)

    @property
    def is_full(self) -> bool:
        return len(self.problems) >= MOST_PROBLEMS

    def place_of(self, key: str) -> int | None:
        return next((place for place, each in enumerate(self.problems) if each.key == key), None)

    def holding(self, problem: ProblemDraft, place: int | None = None) -> Self:
        """With this problem in place of the one that has its key. A new one goes at `place`, or else last."""
        problems = list(self.problems)
        if (own := self.place_of(problem.key)) is not None:
            problems[own] = problem
        elif self.is_full:
            raise StationError(f"A set holds up to {MOST_PROBLEMS} problems. Start another set.")
        else:
            problems.insert(len(problems) if place is None else place, problem)
        return self.changed(problems=problems)

    def without(self, key: str) -> Self:
        return self.changed(problems=[each for each in self.problems if each.key != key])

    def check_questions(self) -> None:
        """No box can mend a question, so a file with a damaged one is refused."""
        for number, each in enumerate(self.problems, start=1):
            with blaming(f"Problem {number}"):
                if each.sort == "ask" or each.code:
                    _ = each.question

    def finished(self) -> ProblemSet:
        return self._finished

    @cached_property
    def _finished(self) -> ProblemSet:
        if not self.problems:
            raise StationError("This set has no problems yet. Add one.")
        problems = []
        for number, each in enumerate(self.problems, start=1):
            with blaming(f"Problem {number}"):
                problems.append(each.finished())
        return validated(ProblemSet, {"id": self.id, "title": self.title, "intro": self.intro, "problems": problems})

    @property
    def version(self) -> str:
        """Or "", while it is unfinished."""
        try:
            return self.finished().version
        except StationError:
            return ""
