"""What the usual mistakes would give, folded away under an answer."""

from html import escape
from typing import Any

from station.ask.slips import slips_for
from station.ask.solving import Solution
from station.chance.showing import COUNTABLE
from station.drawing import form
from station.words import percent
from widgets.frame import markup
from widgets.frame.controls import Controls
from widgets.frame.panel import Panel
from widgets.views.question.headline import rounded


class UsualMistakes(Controls):
    """They are worked out only while it is open."""

    def __init__(self, panel: Panel) -> None:
        super().__init__(panel, self._toggle)
        self.add_class("sl-mistakes")
        self._solution: Solution | None = None
        self._is_open = False

    def follow(self, solution: Solution | None) -> None:
        self._solution = solution
        if solution is None or solution.answer is None:
            self.html = ""
            return
        button = form.button("toggle", "Usual mistakes", on=self._is_open)
        self.html = button + (_listed(solution) if self._is_open else "")

    def _toggle(self, _action: str, _value: Any) -> None:
        self._is_open = not self._is_open
        self.follow(self._solution)


def _listed(solution: Solution) -> str:
    rows = []
    for slip in slips_for(solution):
        is_chance = solution.question.ask == "chance" and 0 <= slip.value <= 1
        fraction = f" <small>{slip.value}</small>" if 1 < slip.value.denominator < COUNTABLE else ""
        rows.append([f"<b>{percent(slip.value) if is_chance else rounded(slip.value)}</b>{fraction}", escape(slip.why)])
    if not rows:
        return '<p class="sl-muted">None of them gives a different answer here.</p>'
    return markup.table(["A wrong answer", "What went wrong"], rows)
