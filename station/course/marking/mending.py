"""A short problem set to mend an idea or a slip. It asks the questions that went wrong again, with new numbers."""

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from fractions import Fraction
from itertools import count, islice

from station.course.catalogue import Catalogue
from station.course.ideas import Idea
from station.course.marking.book import MENDING
from station.course.marking.by_idea import ByIdea, ClassSlip, IdeaAnswer, slip_named
from station.course.questions import Maker, Question, Slip, decimal, make_question
from station.course.sets import AskProblem, Problem, ProblemSet, TypedProblem
from station.course.sets.problem_set import LONGEST_TITLE
from station.course.sets.problems import MOST_SLIPS
from station.course.stamps import stamp
from station.errors import StationError
from station.formats.checking import validated

PROBLEMS = 4  # Enough for a verdict, with one to spare.
MOST_PICKS = 25  # Of new numbers for one question.


def mending_set(found: ByIdea, target: Idea | ClassSlip) -> ProblemSet:
    """The questions that most students missed come first. If they are too few, the built-in lessons give more."""
    idea, slip = (target, "") if isinstance(target, Idea) else (target.idea, target.id)
    answers = [each for learner in found.learners for each in found.answers_of(learner.id)]
    seen = {_words(each.question) for each in answers}
    streams = [_afresh(maker, idea, slip, seen) for maker in _missed_most(answers, idea, slip)]
    problems = list(islice(_in_turn(streams, rounds=2), PROBLEMS))
    if len(problems) < PROBLEMS:
        streams += _from_the_lessons(idea, slip, seen)
        problems += islice(_in_turn(streams, rounds=PROBLEMS), PROBLEMS - len(problems))
    if not problems:
        raise StationError(
            "These questions have no other numbers, and no idea. In the set builder, give each problem an idea."
        )
    title = f"Practice: {idea.name}"[:LONGEST_TITLE]
    return ProblemSet(id=MENDING + stamp(*(each.story for each in problems)), title=title, problems=problems)


def _missed_most(answers: Sequence[IdeaAnswer], idea: Idea, slip: str) -> list[Maker]:
    missed = Counter[Maker]()
    for each in answers:
        if _can_show(each.question, slip) if slip else idea in each.ideas:
            missed[each.maker] += slip in (made.id for made in each.slips) if slip else not each.is_right_first_time
    return [maker for maker, _ in missed.most_common()]


def _from_the_lessons(idea: Idea, slip: str, seen: set[str]) -> list[Iterator[Problem]]:
    """Those that can show the slip, or else those on the idea. The earlier lessons come first."""
    plans = [each.plan for each in Catalogue().lessons.values() if each.is_safe]
    asked = [pair for plan in plans for pair in zip(plan.practice, plan.questions(""), strict=True)]
    with_slip = [_afresh(maker, idea, slip, seen) for maker, question in asked if _can_show(question, slip)]
    return with_slip or [_afresh(maker, idea, "", seen) for maker, question in asked if idea.id in question.ideas]


def _can_show(question: Question, slip: str) -> bool:
    return any(slip_named(each).id == slip for each in _typeable(question))


def _typeable(question: Question) -> list[Slip]:
    """A chance above 1 is refused, so it is never a try."""
    return [each for each in question.slips if question.kind == "number" or 0 <= each.value <= 1][:MOST_SLIPS]


def _in_turn(streams: Sequence[Iterator[Problem]], rounds: int) -> Iterator[Problem]:
    return (problem for _ in range(rounds) for stream in streams for problem in islice(stream, 1))


def _afresh(maker: Maker, idea: Idea, slip: str, seen: set[str]) -> Iterator[Problem]:
    """The question with numbers that nobody in the class has had, and that can show the slip, if one is named."""
    usual = make_question(maker, "")
    for pick in islice(count(len(seen)), MOST_PICKS if usual.varies and usual.sort == "number" else 0):
        with suppress(StationError):  # A teacher's own question may be too long for a set.
            question = make_question(maker, f"mend {pick}")
            if _words(question) not in seen and (not slip or _can_show(question, slip)):
                seen.add(_words(question))
                yield as_problem(question, idea.id if idea.id in question.ideas else "".join(question.ideas[:1]))


def _words(question: Question) -> str:
    return f"{question.text}{question.tables or ''}"


def as_problem(question: Question, idea: str) -> Problem:
    """A problem that asks and marks just as this question does."""
    same = {"story": question.text, "hint": question.hint, "idea": idea}
    if question.experiment:
        return validated(AskProblem, same | {"question": question.experiment})
    if question.tables:
        raise StationError("A typed problem cannot hold a table.")
    slips = [_as_typed(each, question) for each in _typeable(question)]
    typed = {"answer": _typed(question.answer, question), "kind": question.kind, "slips": slips}
    return validated(TypedProblem, same | typed | {"working": question.working, "slack": float(question.slack)})


def _as_typed(slip: Slip, question: Question) -> dict[str, str]:
    return {"answer": _typed(slip.value, question), "why": slip.why, "kind": slip.kind}


def _typed(value: Fraction, question: Question) -> str:
    """Exactly, unless it is a root or the like."""
    if value.denominator > 10**15 or question.slack:
        return decimal(value)
    return decimal(value) if question.kind == "number" and float(value) == float(f"{float(value):.4g}") else str(value)
