"""The working of an exact answer, with a choice of those that suit it."""

from html import escape

import ipywidgets as ipw

from station.ask.solving import Solution
from station.ask.told import working_in_words
from widgets.frame.panel import Panel, styled

TOO_LARGE = (
    "This question can fall in too many ways to list, so it is simulated and not counted. "
    "Try more, and the interval narrows. With fewer draws it may be exact."
)


class WorkingView(ipw.VBox):
    def __init__(self, panel: Panel) -> None:
        self.choice, self.words = styled(ipw.ToggleButtons(), "sl-segments"), ipw.HTML()
        super().__init__([self.choice, self.words])
        self.add_class("sl-working")

    def follow(self, solution: Solution | None) -> None:
        if solution and not solution.is_exact:
            self.words.value = f'<p class="sl-note sl-warn">{TOO_LARGE}</p>'
        else:
            self.words.value = escape(working_in_words(solution)) if solution else ""
