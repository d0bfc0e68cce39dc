"""A guided walk through a game's rules, on staged positions."""

from collections.abc import Callable
from html import escape
from typing import Any, NamedTuple

import ipywidgets as ipw

from station.core.game import Game, scenario
from widgets.frame import markup
from widgets.frame.autosave import Autosave
from widgets.frame.panel import Notice, Panel, row, show, styled
from widgets.table.seating import PERSON
from widgets.table.table import Table


class Stop(NamedTuple):
    scenario: str  # A record in seeds/scenarios. Its moves stage the position; its undone moves show the rule.
    title: str
    text: str
    task: str
    goal: Callable[[Any], object] | None


class Tour(Panel):
    """Add stops with `add`, then show the tour. Next and Back go through every move of every stop.

    The browser keeps the reader's stop through a reload.
    """

    def __init__(self) -> None:
        super().__init__("table")
        self.stops: list[Stop] = []
        self.table = styled(Table(seats=PERSON, compact=True, odds=False), "sl-touring")
        self._staged = self._length = 0  # Moves before this stop's start, and in its demonstration.
        self.menu = self.watch(ipw.Dropdown(description="Stop"), self._go)
        self.back = self.button("◀ Back", self._back)
        self.next = self.button("Next ▶", self._next, primary=True)
        self.again = self.button("Start this stop again", lambda: self.visit(self.menu.value))
        self.solve = self.button("Show me", self._solve)
        self.words, self.verdict = styled(ipw.HTML(), "sl-stop"), Notice()
        self.table.heading.children = [self.words, self.verdict]
        self.table.on_change(self._judge)
        show(self.table.undo, False)
        show(self.table.redo, False)
        styled(self, "sl-table")
        self._buttons = row(self.back, self.next, self.menu, self.again, self.solve)
        self._autosave: Autosave | None = None
        self._bookmark = ""  # The title of the stop that the reader had reached. It may not have been added yet.
        self.arrange(self._buttons, self.table)

    def add(
        self, scenario: str, title: str, text: str, *, task: str = "", goal: Callable[[Any], object] | None = None
    ) -> None:
        """Add a stop. With a `task`, the reader plays until `goal(state)` is true. The text is Markdown."""
        self.stops.append(Stop(scenario, title, text, task, goal))
        if not self._autosave:  # The first stop names the tour.
            self._autosave = Autosave(f"tour:{scenario}", self._open_at, bookmark=True)
            self._buttons.children += (self._autosave,)
        self._open_at(self._bookmark)

    def _open_at(self, title: str) -> None:
        self._bookmark = title
        index = next((n for n, stop in enumerate(self.stops) if stop.title == title), 0)
        with self.quietly():
            self.menu.options = [(f"{n + 1}. {stop.title}", n) for n, stop in enumerate(self.stops)]
            self.menu.value = index
        self.visit(index)

    def _go(self, index: int) -> None:
        self._bookmark = self.stops[index].title
        if self._autosave:
            self._autosave.save(self._bookmark)
        self.visit(index)

    def visit(self, index: int) -> None:
        """Go to the start of a stop."""
        stop, game = self.stops[index], scenario(self.stops[index].scenario)
        self._staged, self._length = game.cursor, len(game.undone)
        self.words.value = f"<h2>{escape(stop.title)}</h2>{markup.markdown(stop.text)}"
        self.table.notice.clear()
        self.table.load(game, PERSON, paused=True)

    @property
    def _more_to_show(self) -> bool:
        return bool(self.table.game.undone) and not self.stops[self.menu.value].task

    def _next(self) -> None:
        if self._more_to_show:
            self.table.game.redo()
            self.table.pause(animate=True)
        elif self.menu.value + 1 < len(self.stops):
            self.menu.value += 1

    def _back(self) -> None:
        if self.table.game.cursor > self._staged:
            self.table.game.undo()
            self.table.pause()
        elif self.menu.value:
            self.menu.value -= 1

    def _solve(self) -> None:
        self.visit(self.menu.value)
        self.table.game.go_to(self._staged + self._length)
        self.table.pause(animate=True)

    def _judge(self, game: Game) -> None:
        stop, played = self.stops[self.menu.value], game.states[self._staged + 1 :]
        if stop.goal and any(map(stop.goal, played)):
            self.verdict.say("That's it! Press Next.", "good")
        elif stop.goal and len(played) >= self._length:
            self.verdict.say(f"Not yet. Go Back and try again, or press “Show me”. {stop.task}", "warn")
        elif stop.goal:
            self.verdict.say(f"Your turn: try it. {stop.task}", "warn")
        else:
            watch = f"Press Next to watch: move {len(played) + 1} of {self._length}."
            self.verdict.say(watch if self._more_to_show else "")
        show(self.solve, bool(stop.goal))
        show(self.again, bool(played))
        self.back.disabled = self.menu.value == 0 and not played
        self.next.disabled = self.menu.value == len(self.stops) - 1 and not self._more_to_show
