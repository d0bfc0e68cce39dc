"""What a problem offers once it is over: the picture of its working, and its trials."""

from collections.abc import Callable
from functools import cached_property

import ipywidgets as ipw

from station.ask.question import ChanceQuestion
from station.ask.solving import Solution
from widgets.frame.panel import Panel, row, styled
from widgets.frame.stack import Stack
from widgets.views.question import headline
from widgets.views.question.question_piles import QuestionPiles
from widgets.views.question.working_view import WorkingView


class Afterwards(Panel):
    """It shows one or the other, and works neither out until it is asked for."""

    def __init__(self, question: ChanceQuestion) -> None:
        super().__init__()
        self._question, self._shown = question, Stack()
        self._buttons = [
            self.button("Draw the working", lambda: self._open(self._working)),
            self.button("Try it 1,000 times", lambda: self._open(self._trials)),
        ]
        self.arrange(row(*self._buttons), self.notice, self._shown)

    @cached_property
    def _solution(self) -> Solution:
        return Solution(self._question)

    def _open(self, parts: Callable[[Panel], list[ipw.Widget]]) -> None:
        view = styled(Panel("views/views", "views/question/question", "views/question/working"), "sl-view", "sl-opened")
        view.arrange(*parts(view), row(self.button("Close", self._shown.fill)))
        self._shown.fill([view])

    def _working(self, panel: Panel) -> list[ipw.Widget]:
        working = WorkingView(panel)
        working.follow(self._solution)
        return [working]

    def _trials(self, _panel: Panel) -> list[ipw.Widget]:
        simulated, exact = ipw.HTML(), ipw.HTML(headline.exact(self._solution))

        def count() -> None:
            simulated.value = headline.simulated(piles.tried) if piles.tried else ""

        piles: QuestionPiles = QuestionPiles(None, count)
        piles.follow(self._solution)
        return [styled(ipw.Box([simulated, exact]), "sl-figures"), piles]
