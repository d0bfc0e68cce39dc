"""A slider, and some words that follow it."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any

import ipywidgets as ipw

from widgets.frame.panel import Panel, styled
from widgets.frame.stack import Stack


class WhatIf(Panel):
    """Slide through some values. `tell(value)` gives a list of the texts and widgets to show for each."""

    def __init__(self, label: str, values: Sequence[Any], start: Any, tell: Callable[[Any], Iterable[Any]]) -> None:
        super().__init__("frame/stack", "views/what_if")
        self.told = Stack()
        self.slider = ipw.SelectionSlider(description=label, options=list(values), value=start)
        self.watch(self.slider, lambda value: self.told.fill(tell(value)))
        self.arrange(styled(ipw.VBox([self.slider, self.notice, self.told]), "sl-card", "sl-what-if"))
        self.told.fill(tell(start))
