"""A guess at what a student's card does, and then one game with it."""

from collections.abc import Sequence
from typing import Any

import ipywidgets as ipw

from station.core.game import Game
from station.course.invention import BOT, set_up
from station.course.predictions import read_guess
from station.drawing import form
from station.errors import StationError
from widgets.course.crews import UNFINISHED, card_html
from widgets.frame.panel import Panel, row, show, styled
from widgets.lesson.forms import Form, submit_button
from widgets.lesson.predicting import chance_slider, entered
from widgets.views.stage import Stage

ASKING = "<b>With your card, what is the chance that a crew escapes?</b> With no card, about 9 in 10 do."


class PlayOnce(Panel):
    """The student is Player 1, and a bot is the rest of the crew. The table is made when it is first needed."""

    def __init__(self, project: Any, sheets: Sequence[str]) -> None:
        super().__init__(*sheets)
        self._project = project
        self.table: Any = None
        self._on_the_table: Any = None  # The version whose game that is.
        self._said, self._place = styled(ipw.HTML(), "sl-playing-card"), styled(ipw.VBox(), "sl-one-game")
        slider = chance_slider("guess", 3, "My guess")
        fields = f'<fieldset class="sl-card"><legend>{ASKING}</legend><div>{slider}</div></fieldset>'
        self.form = Form(self, fields + submit_button("Lock in, and play"), self._guessed)
        self._start = self.button("Play this card", self._begin, primary=True)
        self._finish = self.button("Let the computer finish", self._finish_it)
        self._first = set_up(project.rules, None)
        self._before = styled(ipw.Box([Stage(self._first), self.form]), "sl-guessing")
        self.arrange(row(self._said, self._start, self._finish), self.notice, self._before, self._place)
        project.follow(self._follow)

    def _follow(self) -> None:
        project, version = self._project, self._project.invention.version
        variant = project.draft.variant
        playing = bool(variant and version.game)
        asking = bool(variant) and version.guess is None and not version.crews.sent and not playing
        if self.table and version is not self._on_the_table:
            self._on_the_table = None
            self.table.pause()
        if playing and not self._on_the_table:
            with self.reporting():
                self._lay_the_table(version, variant)
        playing = bool(self._on_the_table)
        end = self.table.game.state if playing and self.table.game.state.outcome else None
        news = "" if version.guess is None else f"You guessed {version.guess:.0%}."
        if end:
            news += f" <b>Your crew {'escaped' if end.winners else 'was lost'}.</b> But that is only one game."
        card = card_html(project.draft) if variant else form.note(UNFINISHED)
        self._said.value = f'{card}<p role="status">{news}</p>'
        show(self._before, bool(variant) and not playing)
        show(self.form, asking)
        show(self._start, bool(variant) and not asking and not playing)
        show(self._finish, playing and not end)
        show(self._place, playing)

    def _guessed(self, given: dict[str, str]) -> None:
        if self._project.invention.version.guess is None:
            self._begin(guess=float(read_guess(entered(given, "guess"))))

    def _begin(self, **news: Any) -> None:
        """The first game starts as in the picture."""
        if (variant := self._project.draft.variant) and not self._on_the_table:
            self._project.note(game=_saved(set_up(variant, None if self.table else self._first.seed)), **news)

    def _lay_the_table(self, version: Any, variant: Any) -> None:
        from widgets.table.table import Table

        try:
            game = Game(variant, *version.game)
        except StationError:
            raise StationError("Your saved game could not be brought back. Play the card again.") from None
        if self.table:
            self.table.load(game)
        else:
            self.table = Table(game, ["person", BOT], compact=True, odds=False)
            self.table.on_change(self._moved)
            self._place.children = [self.table]
        self._on_the_table = version

    def _moved(self, game: Game) -> None:
        if self._on_the_table and _saved(game) != self._on_the_table.game:
            self._project.note(game=_saved(game))

    def _finish_it(self) -> None:
        self.table.pause()
        self.table.game.finish(BOT)
        self.table.pause()


def _saved(game: Game) -> tuple[int, list[str]]:
    return game.seed, list(map(str, game.moves))
