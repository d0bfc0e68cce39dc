"""“Quiz me” at a table: its switch, the question that waits, and the card with the marks."""

from collections.abc import Callable
from typing import Any

import ipywidgets as ipw

from station.core.quiz import Quiz, QuizQuestion
from station.errors import StationError
from widgets.frame.panel import Panel, show, styled
from widgets.table.quiz_card import last_guess_html, report_html
from widgets.table.seating import PERSON, Seating


class Quizzing:
    def __init__(self, panel: Panel, seating: Seating, on_switch: Callable[[], object]) -> None:
        self._seating = seating
        self.quiz = Quiz()
        self.switch = panel.tick_box("Quiz me", on_switch)
        self.card = styled(ipw.HTML(), "sl-quiz")

    @property
    def move(self) -> str:
        """The move that comes next, if that is known."""
        game, state, chosen = self._seating.game, self._seating.game.state, self.quiz.chosen
        if state.is_chance:
            return "roll"
        if chosen and chosen[0] == game.cursor and chosen[1] in state.legal_moves():
            return chosen[1]
        return state.legal_moves()[0] if len(state.legal_moves()) == 1 else ""

    @property
    def question(self) -> QuizQuestion | None:
        """What the table is waiting to be told. Bots are never asked."""
        seating, state = self._seating, self._seating.game.state
        seat = seating.look.drawer(state) if state.is_chance else state.to_move
        if not self.switch.value or seating.autoplay or seat is None or seating.seats[seat] != PERSON:
            return None
        return self.quiz.question(seating.look.quiz, seating.game, self.move) if seating.look.quiz else None

    def holds_up(self, move: str) -> bool:
        """A person asks for this. Must it wait for a guess? While one is wanted, only the choice may change."""
        state = self._seating.game.state
        if state.to_move is not None and move in state.legal_moves() and move != self.move:
            self.quiz.chosen = (self._seating.game.cursor, move)
            return self.question is not None
        if self.question is not None:
            raise StationError("Give your guess first, or untick “Quiz me” under “Chances”.")
        return False

    def guess(self, percent: str) -> str:
        """Take the guess, and give the move that was waiting for it."""
        if (rules := self._seating.look.quiz) is None or self.question is None:
            raise StationError("There is no question to answer now.")
        move = self.move
        self.quiz.guess(rules, self._seating.game, move, percent)
        return move

    def written(self) -> dict[str, Any]:
        """For a record. A game with no quiz says nothing of one."""
        return {"quiz": self.quiz.model_dump()} if self.switch.value or self.quiz.guesses else {}

    def follow(self) -> None:
        """The game, or the switch, has changed."""
        game, rules, guesses = self._seating.game, self._seating.look.quiz, self.quiz.guesses
        if rules:
            self.quiz.follow(rules, game)
        if guesses and game.state.outcome is not None:
            self.card.value = report_html(guesses)
        elif not (rules and self.switch.value):
            self.card.value = ""
        elif guesses:
            self.card.value = last_guess_html(guesses)
        else:
            news = "No guess was made in this game." if game.state.outcome else "The quiz is on."
            self.card.value = f'<p class="sl-note">{news} {rules.about} Each draw is asked about only once.</p>'
        show(self.card, bool(self.card.value))
        show(self.switch, rules is not None)
