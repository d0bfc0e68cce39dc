"""A teacher's changes to one lesson, and the steps and the plan that they make of it."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace
from typing import Annotated, Any, Self

from pydantic import AfterValidator, BeforeValidator, Field, PlainSerializer, model_validator

from station.course.catalogue import DefinedLesson, FindsLessons, ListedLesson
from station.course.definitions import Definition
from station.course.lesson_plan import LAST_NUMBER, LessonPlan
from station.course.mine.bags import bag_in, bag_in_words, with_bag
from station.course.mine.wordings import LONGEST_TITLE, PREDICTION, TITLE, paper_steps, wordings
from station.course.opening import Opening
from station.course.questions import Maker, Numbers, Question
from station.course.sets import ProblemSet
from station.course.sets.problems import Story
from station.course.sets.set_file import read_table, write_table
from station.course.work import Key
from station.errors import StationError, quote
from station.formats.files import lower_keys
from station.formats.notebook import Part, steps_in
from station.words import listing, one_line

MOST_OF_A_COLOUR, MOST_COLOURS, MOST_STEPS = 1_000, 12, 100
WHAT = "changed lesson"


def _candies(bag: dict[str, int]) -> dict[str, int]:
    if bag and not any(bag.values()):
        raise StationError("A bag needs some candies.")
    return {colour: count for colour, count in bag.items() if count}


def _in_order(words: dict[str, dict[str, str]]) -> dict[str, dict[str, str]]:
    return {step: dict(sorted(texts.items())) for step, texts in sorted(words.items()) if texts}


def _read_set(data: Any) -> Any:
    return ProblemSet.from_data(data) if isinstance(data, dict) else data


Counts = Annotated[dict[Key, Annotated[int, Field(ge=0, le=MOST_OF_A_COLOUR)]], Field(max_length=MOST_COLOURS)]
Bag = Annotated[Counts, BeforeValidator(lambda bag: lower_keys(bag, "bag")), AfterValidator(_candies)]
Hidden = Annotated[list[Key], Field(max_length=MOST_STEPS), AfterValidator(lambda names: sorted(set(names)))]
Words = Annotated[dict[Key, dict[Key, Story]], Field(max_length=MOST_STEPS), AfterValidator(_in_order)]
Practice = Annotated[ProblemSet | None, BeforeValidator(_read_set), PlainSerializer(lambda each: each.to_data())]


class ChangedLesson(Definition):
    """A step goes by the id of its heading's cell, so a step that is added to the lesson later shifts nothing."""

    SORT = "mine"
    FORMAT = 1

    lesson: int = Field(ge=1, le=LAST_NUMBER)
    title: Annotated[str, Field(max_length=LONGEST_TITLE), BeforeValidator(one_line)] = ""
    bag: Bag = Field(default={})
    hidden: Hidden = Field(default=[])
    words: Words = Field(default={})  # Step, then the key of a `Wording`, then the teacher's text.
    worded_for: Story = ""  # The bag when those were written. They may name its numbers and colours.
    own_practice: bool = True  # Do the lesson's questions stay, before those of `practice`?
    practice: Practice = None

    @model_validator(mode="after")
    def _check(self) -> Self:
        if self.practice and not self.practice.problems:
            raise StationError(f"The set {quote(self.practice.title)} has no problems yet. Add one.")
        if not (self.practice or self.own_practice):
            raise StationError("own_practice: with no set to take their place, hide the practice step instead.")
        self.to_code(editable=True)  # It must fit in a link.
        return self

    @property
    def is_blank(self) -> bool:
        return self.to_data().keys() <= {"format", "lesson"}

    def to_toml(self) -> str:
        """The set's problems are written as they are in its own file."""
        data = self.to_data()
        problems = {"problems": data["practice"].pop("problems")} if self.practice else {}
        return write_table(data | problems, WHAT)

    @classmethod
    def from_toml(cls, data: bytes | str) -> Self:
        table = read_table(data, WHAT)
        if "lesson" not in table:
            raise StationError('This is not a changed lesson: it has no "lesson". Is it the right file?')
        if "problems" in table:
            practice = lower_keys(table.get("practice", {"title": "Practice"}), "practice")
            table["practice"] = practice | {"problems": table.pop("problems")}
        return cls.from_data(table)

    # Laying it over a notebook's parts

    def listed(self, catalogue: FindsLessons) -> DefinedLesson:
        base = catalogue.lesson(self.lesson)
        listed = DefinedLesson(self.number, lambda: self.plan_over(self.plan_under(base), base.parts), base)
        listed.parts = [base.parts[0], *self.shown(base.parts)]
        return listed

    def plan_under(self, base: ListedLesson) -> LessonPlan:
        """The lesson's own plan for this bag. Like `base.plan`, it runs the notebook's opening."""
        own = base.plan
        with self.judging_the_bag():
            return self.opening(base.parts).run(base.notebook.name) if self.bag else own

    def opening(self, parts: Sequence[Part]) -> Opening:
        return with_bag(Opening.of(parts[0]), self.bag) if self.bag else Opening.of(parts[0])

    @contextmanager
    def judging_the_bag(self) -> Iterator[None]:
        """Around the running of the opening, which refuses a bag that would make the lesson's words false."""
        try:
            yield
        except Exception as error:
            if not self.bag:
                raise
            why = error if isinstance(error, StationError) else f"Its notebook fails with {type(error).__name__}."
            raise StationError(
                f"A bag of {bag_in_words(self.bag)} will not do for lesson {self.lesson}. {why}"
            ) from None

    def bag_of(self, parts: Sequence[Part]) -> str:
        return bag_in_words(self.bag or bag_in(Opening.of(parts[0])))

    def shown(self, parts: Sequence[Part]) -> list[Part]:
        """The steps that a student sees, with their new titles."""
        steps = [step for step in steps_in(parts) if step.name not in self.hidden or must_stay(step)]
        if not steps:
            raise StationError("Every step is hidden. Show at least one.")
        return [step._replace(title=self._title_of(step)) for step in steps]

    def _title_of(self, step: Part) -> str:
        return one_line(self.words.get(step.name, {}).get(TITLE, ""))[:LONGEST_TITLE] or step.title

    def is_stale(self, parts: Sequence[Part]) -> bool:
        """Were its words written for another bag?"""
        return self.worded_for not in ("", self.bag_of(parts))

    def words_in(self, step: str, parts: Sequence[Part]) -> Mapping[str, str]:
        """Stale words give way to the lesson's own, which are true."""
        return {} if self.is_stale(parts) else self.words.get(step, {})

    def plan_over(self, own: LessonPlan, parts: Sequence[Part]) -> LessonPlan:
        """`own` is the lesson's plan for this bag. What is hidden is left out, so it is never marked as missing."""
        if own.number != self.lesson:
            raise StationError(f"These changes are for lesson {self.lesson}, and this is lesson {own.number}.")
        steps, shown = steps_in(parts), self.shown(parts)
        titles = {step.name: step.title for step in shown}
        gone = [step for step in steps if step.name not in titles]
        words = {key: one_line(text) for name in self.words for key, text in self.words_in(name, parts).items()}

        def is_hidden(call: str) -> bool:
            return any(step.uses(call) for step in gone) and not any(step.uses(call) for step in shown)

        def retitled(title: str) -> str:
            return next((titles.get(step.name, "") for step in steps if step.title == title), title)

        paper = {field: words.get(field, getattr(own, field)) for field in paper_steps(steps)}
        paper |= {field: "" for field, name in paper_steps(steps).items() if name not in [*titles, steps[0].name]}
        predictions = [replace(each, text=words.get(PREDICTION + each.name) or each.text) for each in own.predictions]
        practice = [*(own.practice if self.own_practice else ()), *self._makers()]
        explain = "" if is_hidden("lesson.explain") else words.get("explain") or own.explain
        return replace(
            own,
            definition=self.to_code(),
            title=self.title or own.title,
            timing=[(minutes, retitled(what)) for minutes, what in own.timing if retitled(what)],
            cut=list(filter(None, map(retitled, own.cut))),
            story=paper["story"],
            by_hand=paper["by_hand"],
            count=paper["count"],
            counted=own.counted if paper["count"] else str,
            explain=explain,
            rubric=own.rubric if explain else (),
            predict=list if is_hidden("lesson.predict") else lambda: predictions,
            practice=practice if any(step.uses("lesson.practise") for step in shown) else (),
            # A changed lesson opens only in the app, which leaves out the Python steps.
            exercises=own.exercises if any(step.uses("lesson.check") for step in steps) else (),
            ladder=None,
            mission=None if is_hidden("lesson.mission") else own.mission,
            pool=lambda: [each for each in own.pool() if not any(step.keeps(each.view) for step in gone)],
        )

    def _makers(self) -> list[Maker]:
        if not self.practice:
            return []
        intros = [self.practice.intro, *[""] * len(self.practice.problems)]
        return [_FromTheSet(maker, intro) for maker, intro in zip(self.practice.makers(), intros, strict=False)]

    def misfit_news(self, own: LessonPlan, parts: Sequence[Part]) -> str:
        """What to say of any changes that are not used, because the lesson is no longer as it was."""
        steps = {step.name: step for step in steps_in(parts)}
        told = [f"It has no step {quote(name)} now." for name in sorted({*self.hidden, *self.words} - set(steps))]
        for name, step in steps.items():
            if name in self.hidden and must_stay(step):
                told.append(f"Students hand in at “{step.title}”, so that step stays.")
        if lost := dict.fromkeys(f"“{steps[name].title}”" for name, _ in self.unplaced(own, parts) if name in steps):
            told.append(f"Some words that were rewritten in {listing(lost)} are no longer there.")
        if self.practice and not any(step.uses("lesson.practise") for step in steps.values()):
            told.append("It has no practice step for the set.")
        if self.is_stale(parts):
            told.append(f"The new words were for a bag of {self.worded_for}, so the lesson's own show instead.")
        return " ".join([f"Some of the changes no longer fit lesson {self.lesson}.", *told]) if told else ""

    def unplaced(self, own: LessonPlan, parts: Sequence[Part]) -> list[tuple[str, str]]:
        """The step and the key of each text that has nothing to replace."""
        steps = steps_in(parts)
        reworded = [step for step in steps if step.name in self.words]
        places = {(step.name, each.key) for step in reworded for each in wordings(step, steps, own)}
        return [(name, key) for name, texts in self.words.items() for key in texts if (name, key) not in places]


def must_stay(step: Part) -> bool:
    return step.uses("lesson.finish")


class _FromTheSet:
    """Its name is none that a lesson's own question can have. The set's introduction goes before its first problem."""

    def __init__(self, maker: Maker, intro: str) -> None:
        self.__name__, self.is_marked = f"set-{maker.__name__}", getattr(maker, "is_marked", True)
        self._maker, self._intro = maker, intro

    def __call__(self, numbers: Numbers) -> Question:
        question = self._maker(numbers)
        return replace(question, text=f"{self._intro}\n{question.text}") if self._intro else question
