"""All that a teacher can reword in each step: its title, its passages, and the plan's texts that go with it."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from station.course.lesson_plan import LessonPlan
from station.course.mine.passages import Passage, passage_in
from station.formats.notebook import Part

TITLE, PREDICTION = "title", "prediction-"
ON_PAPER = ("story", "by_hand", "count")  # The plan's fields that only the worksheet shows.
LONGEST_TITLE = 80
_AFTER = "after"


class Wording(NamedTuple):
    key: str
    label: str
    text: str  # The lesson's own.
    passage: Passage | None = None

    @property
    def may_be_empty(self) -> bool:
        return self.passage is not None or self.key in ON_PAPER


def wordings(step: Part, steps: Sequence[Part], plan: LessonPlan) -> list[Wording]:
    return list({each.key: each for each in _wordings(step, steps, plan)}.values())


def _wordings(step: Part, steps: Sequence[Part], plan: LessonPlan) -> Iterator[Wording]:
    yield Wording(TITLE, "Title", step.title)
    for cell in step.cells:
        if passage := passage_in(cell):
            label = "Once they have filled it in" if _AFTER in cell.tags else "On the screen"
            yield Wording(passage.key, label, passage.text, passage)
    if step.uses("lesson.predict"):
        for number, each in enumerate(plan.predictions, start=1):
            yield Wording(PREDICTION + each.name, f"Prediction {number}, on the screen and the worksheet", each.text)
    if step.uses("lesson.explain") and plan.explain:
        yield Wording("explain", "The question, on the screen and the worksheet", plan.explain)
    for field, name in paper_steps(steps).items():
        if name == step.name and getattr(plan, field):
            yield Wording(field, "On the worksheet", getattr(plan, field))


def paper_steps(steps: Sequence[Part]) -> dict[str, str]:
    """For each part of the worksheet, the name of the step that it goes with, or else of the first."""
    names = [step.name for step in steps]
    after_simulating = names[names.index("simulate") + 1 :] if "simulate" in names else []
    wanted = {"story": [], "by_hand": ["try_it"], "count": ["count", *after_simulating]}
    return {field: next((name for name in wanted[field] if name in names), names[0]) for field in ON_PAPER}
