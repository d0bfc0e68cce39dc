"""A book's answers, sorted by the ideas that they are about: who has which idea, and which slips are common."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import Literal, NamedTuple

from station.ask.slips.kinds import KINDS, OTHER_KINDS
from station.course.ideas import IDEAS, SLIP_KINDS, Idea
from station.course.marking.book import Book, Learner
from station.course.marking.marks import Standing
from station.course.questions import Feedback, Maker, Question, Slip
from station.course.stamps import stamp

ENOUGH = 3  # Answers, for a verdict.
RULE = (
    "A verdict needs three answers. A student has an idea if at least three quarters of them were right first time, "
    "and needs help if fewer than half were."
)
Verdict = Literal["none", "few", "weak", "mixed", "secure"]
# Each one's sign and words.
VERDICTS: dict[Verdict, tuple[str, str]] = {
    "weak": ("▼", "needs help"),
    "mixed": ("◐", "getting there"),
    "secure": ("✓", "has it"),
    "few": ("?", "too few answers"),
    "none": ("–", "no answers"),
}
_TITLES = KINDS | OTHER_KINDS


class NamedSlip(NamedTuple):
    """One misconception, in whichever question it shows."""

    id: str  # Its kind, if Station Lab knows that.
    title: str


class IdeaAnswer(NamedTuple):
    """A question that a student has answered."""

    heading: str  # Of its lesson or set.
    number: int
    maker: Maker
    question: Question
    feedback: Feedback
    wrong: list[str]  # What was typed.
    slips: list[NamedSlip]
    ideas: list[Idea]  # Those that it is evidence about.

    @property
    def is_right_first_time(self) -> bool:
        return self.feedback.right and self.feedback.tries == 1


class IdeaEvidence:
    """What one student has shown of one idea."""

    def __init__(self, behind: Sequence[IdeaAnswer] = ()) -> None:
        self.behind = behind
        self.answers = len(behind)
        self.first_time = sum(each.is_right_first_time for each in behind)
        self.later = sum(each.feedback.right for each in behind) - self.first_time

    @property
    def verdict(self) -> Verdict:
        if self.answers < ENOUGH:
            return "few" if self.answers else "none"
        if 4 * self.first_time >= 3 * self.answers:
            return "secure"
        return "weak" if 2 * self.first_time < self.answers else "mixed"

    @property
    def sign(self) -> str:
        return VERDICTS[self.verdict][0]

    @property
    def words(self) -> str:
        return VERDICTS[self.verdict][1]

    @property
    def count(self) -> str:
        return f"{self.first_time} of {self.answers}" if self.answers else ""

    @property
    def slips(self) -> list[str]:
        return list(dict.fromkeys(slip.title for each in self.behind for slip in each.slips))


class WeakIdea(NamedTuple):
    idea: Idea
    students: list[Learner]  # Those who need help.
    judged: int  # How many have a verdict.


class ClassSlip(NamedTuple):
    id: str
    title: str
    idea: Idea  # The one that it has most often counted against.
    students: list[Learner]
    times: int


class ByIdea:
    """It is worked out once, so make another when the book changes."""

    def __init__(self, book: Book) -> None:
        self.book, self.learners = book, book.learners()
        self._answers: dict[str, list[IdeaAnswer]] = {}
        self._evidence: dict[tuple[str, str], IdeaEvidence] = {}
        lessons, met = book.lessons, set[Idea]()
        for row, *_ in self.learners:
            standings = [book.standing(row, lesson) for lesson in lessons if book.has_work(row, lesson)]
            self._answers[row] = _once_each([answer for each in standings for answer in _answers_in(each)])
            behind = defaultdict(list)
            for answer in self._answers[row]:
                for idea in answer.ideas:
                    behind[idea].append(answer)
            self._evidence |= {(row, idea.id): IdeaEvidence(answers) for idea, answers in behind.items()}
            met.update(behind)
        others = sorted(met - set(IDEAS.values()), key=lambda idea: idea.name)
        self.ideas = [idea for idea in IDEAS.values() if idea in met] + others

    def evidence(self, row: str, idea: str) -> IdeaEvidence:
        return self._evidence.get((row, idea)) or IdeaEvidence()

    def answers_of(self, row: str) -> list[IdeaAnswer]:
        return self._answers.get(row, [])

    def idea_behind(self, row: str, slip: str) -> Idea | None:
        """One that this slip of theirs has counted against."""
        return next((each.ideas[0] for each in self.answers_of(row) for made in each.slips if made.id == slip), None)

    @property
    def has_verdicts(self) -> bool:
        return any(each.answers >= ENOUGH for each in self._evidence.values())

    def students_by_verdict(self, idea: str) -> dict[Verdict, list[Learner]]:
        found: dict[Verdict, list[Learner]] = {verdict: [] for verdict in VERDICTS}
        for learner in self.learners:
            found[self.evidence(learner.id, idea).verdict].append(learner)
        return found

    def slips_of(self, row: str) -> list[tuple[str, int]]:
        """The title of each slip that this student has made, and in how many questions. The commonest is first."""
        return Counter(slip.title for each in self.answers_of(row) for slip in each.slips).most_common()

    @cached_property
    def weakest(self) -> list[WeakIdea]:
        """Those with which two or more students need help, by how many do."""
        found = []
        for idea in self.ideas:
            students = self.students_by_verdict(idea.id)
            if len(students["weak"]) > 1:
                judged = len(self.learners) - len(students["none"]) - len(students["few"])
                found.append(WeakIdea(idea, students["weak"], judged))
        return sorted(found, key=lambda each: (-len(each.students), each.judged))

    @cached_property
    def commonest(self) -> list[ClassSlip]:
        """Every slip that has been made, by how many students have made it."""
        titles: dict[str, str] = {}
        makers, blamed = defaultdict(list), defaultdict[str, Counter[Idea]](Counter)
        for learner in self.learners:
            for answer in self._answers[learner.id]:
                for slip in answer.slips:
                    titles.setdefault(slip.id, slip.title)
                    makers[slip.id].append(learner)
                    blamed[slip.id].update(answer.ideas)
        found = [
            ClassSlip(slip, titles[slip], blamed[slip].most_common(1)[0][0], list(dict.fromkeys(rows)), len(rows))
            for slip, rows in makers.items()
        ]
        return sorted(found, key=lambda each: (-len(each.students), -each.times, each.title))


def _answers_in(standing: Standing) -> Iterator[IdeaAnswer]:
    """A question counts once they have typed an answer. A written one has no mark, so it never does."""
    heading = standing.plan.heading
    results = zip(standing.plan.practice, standing.asked, standing.marked.feedback, standing.wrong_tries, strict=True)
    for number, (maker, (question, _), feedback, wrong) in enumerate(results, start=1):
        if question.sort != "written" and (feedback.right or wrong):
            made = [slip_named(slip) for _, why in wrong for slip in question.slips if slip.why == why]
            slips = list({each.id: each for each in made}.values())
            ideas = [IDEAS[each] for each in _blamed(question, slips)] or [Idea(f"own-{stamp(heading)}", heading)]
            yield IdeaAnswer(heading, number, maker, question, feedback, [text for text, _ in wrong], slips, ideas)


def _blamed(question: Question, slips: list[NamedSlip]) -> Sequence[str]:
    """If a slip shows which of the question's ideas went wrong, the answer says nothing about the others."""
    return [idea for idea in question.ideas if any(slip.id in SLIP_KINDS[idea] for slip in slips)] or question.ideas


def slip_named(slip: Slip) -> NamedSlip:
    if slip.kind in _TITLES:
        return NamedSlip(slip.kind, _TITLES[slip.kind])
    words = " ".join((slip.kind or slip.why).split())
    return NamedSlip(f"slip-{stamp(words.casefold().rstrip('.!'))}", words)


def _once_each(answers: list[IdeaAnswer]) -> list[IdeaAnswer]:
    """Two versions of a set may ask the very same question. If it was missed in either, it was not right first time."""
    kept: dict[object, IdeaAnswer] = {}
    for answer in answers:
        question = answer.question
        asked = question.text, str(question.tables), tuple(question.choices), question.answer
        if asked not in kept or kept[asked].is_right_first_time:
            kept[asked] = answer
    return list(kept.values())
