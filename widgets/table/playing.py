"""The half of a table that takes steps: by a click, by itself, and back and forth. `table.py` shows them."""

import asyncio
from collections.abc import Callable

import ipywidgets as ipw

from station.analysis.runners import runner
from station.core.bots import find_bot
from station.core.game import Game
from station.errors import IllegalMoveError, StationError
from station.words import player
from widgets.frame.host import host
from widgets.frame.panel import Panel, styled
from widgets.table.quizzing import Quizzing
from widgets.table.scrubber import Scrubber
from widgets.table.seating import PERSON, Seating

PAUSES = {"slow": 1.5, "steady": 0.7, "brisk": 0.3, "fast": 0.06}  # Seconds between automatic steps.


class TablePlay(Panel):
    def __init__(self, game: Game) -> None:
        super().__init__("table/table", "table/stock")
        self.seating = Seating(game)
        self._running = False  # Is the table taking steps by itself?
        self.quizzing = Quizzing(self, self.seating, self._carry_on)
        self.undo = styled(self.button("Undo", lambda: self._travel(self.seating.undo)), "sl-undo")
        self.redo = self.button("Redo", self._redo)
        self.quick = self.button("Quick set-up", self._quick_setup)
        self.scrubber = Scrubber(self, self._scrub)
        self.autoplay = self.watch(ipw.ToggleButton(description="Autoplay"), self._autoplay)
        self.speed = ipw.Dropdown(description="Speed", options=PAUSES, value=PAUSES["steady"])
        self.by_hand = self.tick_box("Chance by hand", self._by_hand)

    @property
    def game(self) -> Game:
        return self.seating.game

    def _redraw(self, animate: bool = False) -> None:
        raise NotImplementedError

    def _play(self, action: str) -> None:
        state = self.game.state
        if action == "roll" and not state.is_chance:
            self.game.roll()  # The engine refuses it, in this game's words.
        if action in ("roll", "step") and state.is_chance and self.by_hand.value and len(state.legal_moves()) > 1:
            raise StationError("“Chance by hand” is on, so nothing is drawn at random. Pick what came up.")
        if action in ("roll", "step"):
            self.seating.step()
        elif state.to_move is not None and self.seating.seats[state.to_move] != PERSON:
            raise IllegalMoveError(f"It is {player(state.to_move)}'s choice, and a bot has that seat.", "Turns")
        else:
            self.game.play(action)
        self._carry_on(animate=True)

    def pause(self, animate: bool = False) -> None:
        """Show the game as it is, and take no step until asked."""
        self.stop("play")
        self._running = False
        self.seating.autoplay = False
        with self.quietly():
            self.autoplay.value = False
        self._redraw(animate)

    def _goes_on(self) -> bool:
        return self.seating.goes_on() and self.quizzing.question is None

    @property
    def _pause(self) -> float:
        return self.speed.value / (2.5 if self.game.state.in_setup else 1)

    def _carry_on(self, animate: bool = False) -> None:
        """Show the game, then take any steps that need no click."""
        self.stop("play")
        self._running = self._goes_on()
        self._redraw(animate)
        if self._running:
            self.start("play", self._play_on)

    async def _play_on(self) -> None:
        try:
            while self._goes_on() and host().is_open():
                await self.wait(self._pause)
                await self._take_step()
                self._running = self._goes_on()
                self._redraw(animate=True)
        except Exception:
            self.pause()
            raise
        if self._running or self.game.state.outcome is not None:
            self.pause()

    async def _take_step(self) -> None:
        game, seat = self.game, self.game.state.to_move
        if seat is None:
            self.seating.step()
        else:
            bot = find_bot(game.variant, self.seating.bots[seat])
            game.play(await runner().think(bot, game.state, game.seed))

    async def wait(self, seconds: float) -> None:
        """The pause before an automatic step."""
        await asyncio.sleep(seconds)

    def _travel(self, go: Callable[[], object]) -> None:
        go()
        self.pause()

    def _redo(self) -> None:
        self.seating.redo()
        if self.game.undone or PERSON not in self.seating.seats:
            self.pause()
        else:
            self._carry_on()

    def _scrub(self, step: int) -> None:
        self._travel(lambda: self.game.go_to(step))

    def _autoplay(self, on: bool) -> None:
        self.seating.autoplay = on
        self._carry_on()

    def _by_hand(self) -> None:
        self.seating.by_hand = self.by_hand.value
        self._carry_on()

    def _quick_setup(self) -> None:
        while self.game.state.in_setup:
            self.seating.step()
        self._carry_on()
