"""Beat the odds for teams with paper. The teacher enters their guesses, and the browser keeps the game."""

from typing import Any

from station.beat.contest import Contest
from station.beat.look import SHEET
from station.beat.show import ContestScreen
from station.pages import BEAT
from widgets.frame.controls import Controls
from widgets.frame.keeping.autosave import Autosave
from widgets.frame.panel import Panel, styled


class BeatTheOdds(Panel):
    def __init__(self) -> None:
        super().__init__("beat/page")
        self.add_class("sl-beat")
        self._style.value += f"<style>{SHEET}</style>"
        self.screen = ContestScreen(Contest(mode="paper"), devices=False)
        self.controls = styled(Controls(self, self._act), "sl-beat-wall")
        self.autosave = Autosave(BEAT, self._restore, filename="beat-the-odds.json")
        self.arrange(self.controls, styled(self.notice, "sl-beat-notice"), self.autosave)
        self._show()

    def _act(self, action: str, value: Any) -> None:
        self.notice.clear()
        game = self.screen.contest
        number, unfinished = game.game, game.left_at is not None
        self.screen.act(action, value)
        if unfinished and game.game != number:
            self.autosave.set_aside("Before a new game")
        self._show()

    def _restore(self, text: str) -> None:
        screen = ContestScreen(Contest.from_text(text), devices=False)
        screen.html()  # A game that cannot be shown must not replace one that can.
        self.screen = screen
        self._show()
        self.controls.wants_focus = True  # For a presenter's clicker.

    def _show(self) -> None:
        game = self.screen.contest
        self.controls.html = self.screen.html()
        self.autosave.save(game.to_text(), game.title and f"{game.title}, round {game.at + 1}")
