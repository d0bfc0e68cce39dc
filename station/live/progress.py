"""How a class is getting on with each problem of a set. Nothing here holds a name."""

import re
from collections.abc import Sequence
from string import ascii_uppercase
from typing import NamedTuple

from station.course.marking import Standing
from station.course.questions import Question

MOST_MISTAKES = 3  # Listed for one problem.


class SharedMistake(NamedTuple):
    students: int
    wrong: str  # As the first of them gave it. With numbers of their own, the others gave the like.
    why: str  # "" if it is no known slip.


class ProblemProgress(NamedTuple):
    number: int
    question: Question
    answered: int
    right: int
    first_time: int
    mistakes: list[SharedMistake]  # The commonest first.


def is_finished(standing: Standing) -> bool:
    return all(each.finished for each in standing.marked.feedback)


def progress(questions: Sequence[Question], standings: Sequence[Standing]) -> list[ProblemProgress]:
    found = []
    for place, question in enumerate(questions):
        right = [each.marked.feedback[place] for each in standings if each.marked.feedback[place].right]
        answered, first_time = sum(each.answered[place] for each in standings), sum(each.tries == 1 for each in right)
        mistakes = _shared(question, place, standings) if question.sort != "written" else []
        found.append(ProblemProgress(place + 1, question, answered, len(right), first_time, mistakes))
    return found


def _shared(question: Question, place: int, standings: Sequence[Standing]) -> list[SharedMistake]:
    made: dict[str, list[tuple[str, str]]] = {}
    for standing in standings:
        own = {slip_kind(why) or wrong.casefold(): (wrong, why) for wrong, why in standing.wrong_tries[place]}
        for kind, mistake in own.items():
            made.setdefault(kind, []).append(mistake)
    commonest = sorted(made.values(), key=lambda alike: (-len(alike), not alike[0][1]))
    shared = [SharedMistake(len(alike), *alike[0]) for alike in commonest[:MOST_MISTAKES]]
    in_full = {
        letter: f"{letter} ({choice})" for letter, choice in zip(ascii_uppercase, question.choices, strict=False)
    }
    return [each._replace(wrong=in_full.get(each.wrong, each.wrong)) for each in shared]


def slip_kind(why: str) -> str:
    """The same for one slip, whatever its numbers."""
    return re.sub(r"\d[\d.,/]*", "#", why)
