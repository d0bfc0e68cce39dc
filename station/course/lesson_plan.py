"""What a lesson asks, and what its teacher needs to know. The notebook tells the story around it."""

import json
import re
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from random import Random
from typing import TYPE_CHECKING, Any

from station.core.game import Game
from station.course.definitions import file_stem, lesson_and_title, number_of, version_of
from station.course.exercises import Exercise
from station.course.glossary import with_words_marked
from station.course.missions import Mission
from station.course.pooled import Pooled
from station.course.predictions import Prediction
from station.course.questions import Maker, Question, make_question
from station.course.rungs import BotLadder
from station.course.stamps import stamp
from station.errors import StationError, quote

if TYPE_CHECKING:
    from station.course.invention import HandedDesign

STANDARDS_NOTE = "AP codes are those of the five-unit course of 2026–27, taken from secondary sources."
LAST_NUMBER = 999
PLAIN_TOP_SCORE = 2  # For writing that has no rubric.
YOUNG = 14  # A lesson that starts below this age keeps its details a click away.
MISSION = "mission"  # The name under which a mission is kept.
Setup = dict[str, Any]  # What a lesson's first cell decides, as plain data.


@dataclass(frozen=True, kw_only=True)
class LessonPlan:
    number: int
    title: str
    topic: str = ""
    ages: str = ""
    standards: str = ""
    goals: Sequence[str] = ()
    timing: Sequence[tuple[int, str]] = ()  # Minutes, and what happens in them.
    cut: Sequence[str] = ()  # Which of those to leave out of a short period.
    extension: str = ""
    misconceptions: Sequence[str] = ()
    discussion: Sequence[str] = ()
    story: str = ""  # For the worksheet: the position and its rules.
    bags: Mapping[str, Mapping[str, int]] = field(default_factory=dict, hash=False)  # To draw beside that, by name.
    by_hand: str = ""  # For the worksheet: the experiment, with no screen.
    count: str = ""  # For the worksheet: how to find the exact answer.
    counted: Callable[[], str] = str  # For the key: what that count comes to.
    explain: str = ""
    rubric: Sequence[str] = ()  # From the best level down to the one that earns 0.
    position: Callable[[], Game] | None = None
    predict: Callable[[], list[Prediction]] = list
    practice: Sequence[Maker] = ()
    exercises: Sequence[Exercise] = ()
    ladder: BotLadder | None = None
    mission: Mission | None = None
    pool: Callable[[], list[Pooled]] = list  # For a live class's projector.
    design: Callable[[Mapping[str, Any]], "HandedDesign | None"] = lambda kept: None  # What a student has made.
    setup: Mapping[str, Any] = field(default_factory=dict, hash=False)  # Such as {"bag": {"red": 4, "blue": 4}}.
    remake: Callable[..., "LessonPlan"] | None = None  # `remake(**setup)` gives the plan for any set-up.
    lasting: Sequence[str] = ()  # Views, by their names in `lesson.keep`, whose work holds whatever the set-up.
    definition: str = ""  # The code of the problem set or the changed lesson that this is. It decides the number.

    def __post_init__(self) -> None:
        if self.definition:
            object.__setattr__(self, "number", number_of(self.definition))
        elif not isinstance(self.number, int) or not 1 <= self.number <= LAST_NUMBER:
            raise StationError(f"A lesson's number is from 1 to {LAST_NUMBER}, not {quote(self.number)}.")
        for name in ("goals", "cut", "misconceptions", "discussion", "rubric", "lasting"):
            if isinstance(text := getattr(self, name), str):
                object.__setattr__(self, name, [text])
        if self.mission and MISSION not in self.lasting:
            object.__setattr__(self, "lasting", [*self.lasting, MISSION])
        for name in ("predict", "counted", "position", "pool", "remake"):
            if not callable(getattr(self, name) or str):
                raise StationError(f"The plan's {name} must be a function. Give its name with no brackets after it.")
        _check_names("question", [maker.__name__ for maker in self.practice])

    @property
    def lesson_number(self) -> int | None:
        """The number that people know it by. A problem set has none."""
        return lesson_and_title(self.definition)[0] if self.definition else self.number

    @property
    def is_for_the_young(self) -> bool:
        youngest = re.search("[0-9]+", self.ages)
        return youngest is not None and int(youngest[0]) < YOUNG

    def explained(self, html: str, seen: set[str] | None = None) -> str:
        """The HTML, in which a young reader can tap a mathematical word for its meaning."""
        return with_words_marked(html, seen) if self.is_for_the_young else html

    @property
    def heading(self) -> str:
        return f"Lesson {self.lesson_number}: {self.title}" if self.lesson_number else self.title

    @property
    def version(self) -> str:
        """The mark of a problem set or a changed lesson, which every edit changes."""
        return version_of(self.number) if self.definition else ""

    @property
    def file_stem(self) -> str:
        return file_stem(self.number, self.definition)

    @property
    def out_of(self) -> int:
        """The marks to be had. A written question has none."""
        return sum(getattr(maker, "is_marked", True) for maker in self.practice)

    @property
    def written_questions(self) -> dict[str, str]:
        """What the teacher scores: each one's name, which is "" for the explanation, and its label."""
        questions = enumerate(self.practice, start=1)
        written = {maker.__name__: f"Q{number}" for number, maker in questions if not getattr(maker, "is_marked", True)}
        return written | ({"": "explanation"} if self.explain or not self.definition else {})

    @property
    def top_score(self) -> int:
        """For the explanation."""
        return len(self.rubric) - 1 if self.rubric[1:] else PLAIN_TOP_SCORE

    @cached_property
    def predictions(self) -> list[Prediction]:
        predictions = list(self.predict())
        _check_names("prediction", [each.name for each in predictions])
        return predictions

    @cached_property
    def full_setup(self) -> Setup:
        """What saved work records. A plan that cannot be remade is also known by its staged bag and its truths."""
        setup = dict(self.setup)
        if not self.remake and self.lesson_number:
            with suppress(Exception):  # There may be no position or no bag. A faulty one says so in its own step.
                setup.setdefault("bag", dict(self.staged().variant.bag))  # type: ignore[attr-defined]
            setup["truths"] = stamp(sorted((each.name, each.saved(str(each.truth))) for each in self.predictions))
        return plain_setup(setup)

    @cached_property
    def setup_text(self) -> str:
        return json.dumps(self.full_setup, sort_keys=True)

    def questions(self, code: str) -> list[Question]:
        """The practice questions, with this class code's numbers."""
        return list(self._questions(code))

    @cached_property
    def _questions(self) -> Callable[[str], list[Question]]:
        return lru_cache(256)(lambda code: [make_question(maker, code) for maker in self.practice])

    def another(self, question: Question, rng: Random, unlike: Question) -> Question | None:
        """A question of this kind whose numbers are neither its own nor those of `unlike`, if there is one."""
        maker = next(each for each in self.practice if each.__name__ == question.name)
        made = (make_question(maker, f"practice {rng.getrandbits(32)}") for _ in range(50))
        seen = [(each.text, each.tables) for each in (question, unlike)]
        return next((each for each in made if (each.text, each.tables) not in seen), None) if question.varies else None

    def staged(self) -> Game:
        """The game that the lesson starts from."""
        if self.position is None:
            raise StationError("This lesson's plan has no position. Give it one, or take out lesson.staged().")
        return self.position()

    def exercise(self, name: str) -> Exercise:
        for exercise in self.exercises:
            if exercise.name == name:
                return exercise
        names = ", ".join(each.name for each in self.exercises) or "none"
        raise StationError(f"There is no exercise called {quote(name)}. This lesson has: {names}.")


def plain_setup(setup: Setup) -> Setup:
    """A set-up as JSON gives it back, so that two can be compared. A number in quotes is that number."""

    def unquoted(table: Setup) -> Setup:
        return {key: int(each) if re.fullmatch("[0-9]{1,6}", str(each)) else each for key, each in table.items()}

    return json.loads(json.dumps(setup, default=str), object_hook=unquoted)


def _check_names(kind: str, names: list[str]) -> None:
    """Saved work knows a prediction or a question only by its name."""
    for name in names:
        if names.count(name) > 1:
            raise StationError(f"Two {kind}s are called {quote(name)}. Give each a name of its own.")
        if name != name.strip().lower() or not 0 < len(name) <= 100:
            raise StationError(f"{quote(name)} will not do as the name of a {kind}. Use lower case, as in best_total.")
