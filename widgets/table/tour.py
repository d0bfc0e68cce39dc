"""A guided walk through a game's rules, on staged positions."""

from html import escape
from typing import NamedTuple

import ipywidgets as ipw

from station.core.game import Game, scenario
from widgets.frame import markup
from widgets.frame.keeping.autosave import Autosave
from widgets.frame.panel import Notice, Panel, row, set_menu, show, styled
from widgets.table.seating import PERSON
from widgets.table.table import Table
from widgets.table.visit import Goal, Standing, Visit


class Stop(NamedTuple):
    scenario: str  # A record in seeds/scenarios. Its moves stage the position; its undone moves show the rule.
    title: str
    text: str
    task: str
    goal: Goal | None


class Tour(Panel):
    """Add stops with `add`, then show the tour. Next and Back go through every move of every stop.

    The browser keeps the reader's stop through a reload.
    """

    def __init__(self) -> None:
        super().__init__("table/table", "table/tour")
        self.stops: list[Stop] = []
        self.table = styled(Table(seats=PERSON, compact=True, odds=False), "sl-touring")
        self._visit = Visit(self.table.game)
        self.menu = self.watch(ipw.Dropdown(description="Stop"), self._go)
        self.back = self.button("◀ Back", self._back)
        self.next = self.button("Next ▶", self._next, primary=True)
        self.again = self.button("Start this stop again", lambda: self.visit(self.menu.value))
        self.solve = self.button("Show me", self._solve)
        self.words, self.verdict = styled(ipw.HTML(), "sl-stop"), Notice()
        self.table.heading.children = [self.words, self.verdict]
        self.table.asks_for_moves = lambda: self._standing in ("trying", "playing")
        self.table.moves.focus_after = self._to_press
        self.table.on_change(self._judge)
        show(self.table.undo, False)
        show(self.table.redo, False)
        styled(self, "sl-table")
        self._buttons = styled(row(self.back, self.next, self.menu, self.solve, self.again), "sl-tour-buttons")
        self._autosave: Autosave | None = None
        self._bookmark = ""  # The title of the stop that the reader had reached. It may not have been added yet.
        self.arrange(self._buttons, self.table)

    def add(self, scenario: str, title: str, text: str, *, task: str = "", goal: Goal | None = None) -> None:
        """Add a stop. With a `task`, the reader plays until `goal(state)` is true. The text is Markdown."""
        self._extend([Stop(scenario, title, text, task, goal)])

    def _extend(self, stops: list[Stop]) -> None:
        self.stops += stops
        if not self._autosave:  # The first stop names the tour.
            self._autosave = Autosave(f"tour:{self.stops[0].scenario}", self._open_at, bookmark=True)
            self._buttons.children += (self._autosave,)
        self._open_at(self._bookmark)

    def _open_at(self, title: str) -> None:
        self._bookmark = title
        index = next((n for n, stop in enumerate(self.stops) if stop.title == title), 0)
        with self.quietly():
            set_menu(self.menu, [(f"{n + 1}. {stop.title}", n) for n, stop in enumerate(self.stops)], index)
        self.visit(index)

    def _go(self, index: int) -> None:
        self._bookmark = self.stops[index].title
        if self._autosave:
            self._autosave.save(self._bookmark)
        self.visit(index)

    def visit(self, index: int) -> None:
        """Go to the start of a stop."""
        self.notice.clear()
        self.table.notice.clear()
        game = self._stage(index)
        stop = self.stops[index]
        self._visit = Visit(game, stop.goal)
        self.words.value = f"<h2>{escape(stop.title)}</h2>{markup.markdown(stop.text)}"
        self.table.load(game, PERSON, paused=True)

    def _stage(self, index: int) -> Game:
        """A stop's position, with its demonstration as the undone moves."""
        return scenario(self.stops[index].scenario)

    @property
    def _is_last(self) -> bool:
        return self.menu.value == len(self.stops) - 1

    @property
    def _standing(self) -> Standing:
        """The table is the reader's at the end of the tour, or once they have started a game of their own."""
        standing = self._visit.standing if self.table.game is self._visit.game else "playing"
        return "playing" if standing == "watched" and self._is_last else standing

    def _to_press(self) -> ipw.Widget | None:
        if self.table.asks_for_moves():
            return None
        return self.back if self._standing == "missed" or self.next.disabled else self.next

    def _next(self) -> None:
        if self._standing == "watching":
            self._demonstrate(len(self._visit.played) + 1)
        elif not self._is_last:
            self.menu.value += 1

    def _solve(self) -> None:
        self._demonstrate(len(self._visit.demonstration))

    def _demonstrate(self, moves: int) -> None:
        self._visit.game.go_to(self._visit.start)
        for move in self._visit.demonstration[:moves]:
            self._visit.game.play(move)
        self.table.notice.clear()
        self.table.seating.game = self._visit.game
        self.table.pause(animate=True)

    def _back(self) -> None:
        visit, game = self._visit, self.table.game
        if game is not visit.game:
            self.visit(self.menu.value)
        elif visit.played:
            game.undo()
            while visit.goal and visit.played and not self._is_worth_a_try():
                game.undo()
            self.table.notice.clear()
            self.table.pause()
        elif self.menu.value:
            self.menu.value -= 1

    def _is_worth_a_try(self) -> bool:
        return self._standing == "trying" and self.table.seating.is_for_a_person(self.table.game.state)

    def _judge(self, game: Game) -> None:
        visit, standing = self._visit, self._standing
        task, onward = self.stops[self.menu.value].task, "" if self._is_last else " Press Next."
        news = " ".join(map(str, game.state.events)) + "\n" if visit.played else ""
        match standing:
            case "watching":
                count = f"move {len(visit.played) + 1} of {len(visit.demonstration)}"
                self.verdict.say(f"{news}Press Next to watch: {count}.")
            case "watched":
                self.verdict.say(f"{news}Press Next to go on.")
            case "trying":
                self.verdict.say(f"Your turn: try it. {task}", "warn")
            case "reached":
                self.verdict.say(f"That's it!{onward}", "good")
            case "missed":
                self.verdict.say(f"Not yet. Go Back and try again, or press “Show me”. {task}", "warn")
            case "playing":
                self.verdict.clear()
        show(self.solve, bool(visit.goal))
        self.again.disabled = game is visit.game and not visit.played
        self.back.disabled = self.menu.value == 0 and self.again.disabled
        self.next.disabled = self._is_last and standing != "watching"
