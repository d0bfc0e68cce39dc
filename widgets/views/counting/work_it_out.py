"""Boxes for a few figures, which the student works out before being told."""

from collections.abc import Mapping
from html import escape
from typing import Any

import ipywidgets as ipw

from station.course.filling.task import FillTask
from station.course.filling.working import as_question, working_task
from widgets.views.counting.blanks import Boxes
from widgets.views.counting.fill_in import FillInView


class WorkItOut(FillInView):
    """A box under each label, checked against its value.

        WorkItOut({"Reds in the bag": 4, "Chance of red": Fraction(4, 8)})

    A value may be a `Question`, for its slips, hint, kind and slack. Its working then shows beside the answer.
    """

    def __init__(self, values: Mapping[str, Any], prompt: str = "Work it out.") -> None:
        super().__init__(dict(values), revealed=True, fill_in=True)
        self.add_class("sl-work-it-out")
        self._prompt, self.picture = prompt, ipw.HTML()
        self._begin([], [self.picture])

    def _read(self, source: Any) -> Any:
        return {label: as_question(label, value) for label, value in source.items()}

    def _make_task(self) -> FillTask:
        return working_task(self.variant, self._prompt)

    def _blank(self, boxes: Boxes) -> str:
        lines = [_line(label, boxes.box(f"w{place}")) for place, label in enumerate(self.variant)]
        return f'<div class="sl-picture">{"".join(lines)}</div>'.replace(' inputmode="numeric"', "")  # It has no point.

    def _hide_answer(self) -> None:
        self.picture.value = ""

    def _show_answer(self) -> None:
        parts = []
        for label, question in self.variant.items():
            parts.append(_line(label, f"<b>{question.key}</b>"))
            if question.working:
                parts.append(f"<p>{escape(question.working)}</p>")
        self.picture.value = "".join(parts)


def _line(label: str, figure: str) -> str:
    return f'<div class="sl-ask"><span>{escape(label)}</span>{figure}</div>'
