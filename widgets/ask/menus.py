"""All the menus that build a question."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Any, Literal

import ipywidgets as ipw

from station.ask.conditions import MOST_CONDITIONS, Condition
from station.ask.question import DraftQuestion
from station.ask.solving import Solution
from station.ask.sources import DrawSource
from station.ask.stages import MOST_DRAWS
from station.ask.starts import first_questions
from station.errors import StationError
from widgets.ask.condition_menus import EventMenus, Stepper
from widgets.ask.source_menus import SourceMenus
from widgets.frame.panel import Panel, row, show, styled

DRAWS = {"bag": "Draws", "dice": "Dice", "coins": "Coins", "spinner": "Spins", "cards": "Cards"}
MOST_TRIED = 3  # Things that a new condition might be about.


class QuestionMenus(ipw.VBox):
    """`on_change(question)` gets whatever they say after each change, even if it cannot be asked yet."""

    def __init__(self, panel: Panel, on_change: Callable[[DraftQuestion], object]) -> None:
        self._panel, self._on_change = panel, on_change
        self._latest: dict[str, DraftQuestion] = {
            kind: first_questions()[kind] for kind in DRAWS
        }  # For each kind of source.
        self.kind = styled(ipw.ToggleButtons(options=[(kind.title(), kind) for kind in self._latest]), "sl-segments")
        panel.watch(self.kind, lambda kind: on_change(self._latest[kind]))
        self.source = SourceMenus(panel, self._change)
        self.draws = Stepper(panel, "Number of draws", 1, MOST_DRAWS, self._change)
        self._draws_name = ipw.HTML()
        self.replacement = panel.tick_box("Put each back", self._change)
        self.event = EventMenus(panel, "The chance", 1, self._change, partial(self._add, "event"))
        self.given = EventMenus(panel, "Given", 0, self._change, partial(self._add, "given"))
        drawing = row(self._draws_name, self.draws, self.replacement)
        super().__init__([self.kind, self.source, drawing, self.event, self.given])
        self.add_class("sl-menus")

    def display(self, question: DraftQuestion) -> None:
        stage = question.stages[0]
        source = stage.source
        self._question = self._latest[source.kind] = question
        with self._panel.quietly():
            self.kind.value, self.replacement.value = source.kind if source.kind in DRAWS else "bag", stage.replacement
            self.draws.box.display(stage.draws)
            self.source.display(source, {each.what for each in question.conditions})
            self.event.display(question.event, question.scopes[0])
            self.given.display(question.given, question.scopes[0])
        self._draws_name.value = DRAWS.get(source.kind, "Draws")
        show(self.replacement, source.can_keep_out)

    def _change(self, source: DrawSource | None = None, **parts: Any) -> None:
        source = source or self._question.stages[0].source
        read = {
            "event": self.event.read(self._question.scopes[0]),
            "given": self.given.read(self._question.scopes[0]),
        } | parts
        draws, put_back = self.draws.box.number, self.replacement.value
        try:
            self._on_change(DraftQuestion(source=source, draws=draws, replacement=put_back, **read))
        finally:
            self.display(self._question)

    def _add(self, part: str) -> None:
        """The new condition is about something that the question has yet to name, and leaves doubt if it can."""
        question, so_far = self._question, getattr(self._question, part)
        source, named = question.stages[0].source, {each.what for each in question.conditions}
        there = [
            name
            for name, trait in question.scopes[0].traits.items()
            if any(source.counts[item] for item in trait.items)
        ]
        fresh = sorted(there, key=named.__contains__) or [question.event[0].what]
        joiner: Literal["and", "or"] = "or" if part == "event" else "and"
        added = [Condition(how="at least", what=what, joiner=joiner) for what in (*fresh[:MOST_TRIED], *there[-1:])]
        added.append(added[0].changed(negated=True))  # If the first cannot happen, this can.
        choices, possible = [{part: [*so_far, each][:MOST_CONDITIONS]} for each in added], []
        for choice in choices:
            with suppress(StationError):
                if Solution(question.changed(**choice).finished()).chance not in (0, 1):
                    return self._change(None, **choice)
                possible.append(choice)
        self._change(None, **(possible or choices)[0])
