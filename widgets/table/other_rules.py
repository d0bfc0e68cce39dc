"""The banner that offers a game with other rules than those on the table."""

from collections.abc import Callable

import ipywidgets as ipw

from station.core.game import Game
from station.core.variant import Variant
from widgets.frame.panel import Notice, Panel, show, styled
from widgets.table.seating import Seating


class OtherRules(ipw.HBox):
    """A page's table offers the way back to its `own` game, and any table offers rules that its page proposes."""

    def __init__(self, panel: Panel, seating: Seating, own: Variant | None, on_game: Callable[[Game], object]) -> None:
        self._seating, self._own, self._on_game = seating, own, on_game
        self.proposed: Variant | None = None
        self._what = ""
        self.words, self.button = Notice(), panel.button("", self._accept, primary=True)
        super().__init__([self.words, self.button])
        styled(self, "sl-row", "sl-other-rules")

    def propose(self, variant: Variant, what: str) -> None:
        self.proposed, self._what = variant, what
        self.follow()

    @property
    def _on_offer(self) -> Variant | None:
        variant = self._seating.game.variant
        if self._own and self._own.game != variant.game:
            return self._own
        return self.proposed if self.proposed != variant else None

    def follow(self) -> None:
        wanted, variant = self._on_offer, self._seating.game.variant
        show(self, wanted is not None)
        if wanted is not None and wanted.game != variant.game:
            self.words.say(f"This is a game of {variant.TITLE}, not of {wanted.TITLE}.", "warn")
            self.button.description = f"Play {wanted.TITLE}"
        elif wanted is not None:
            self.words.say(f"This game was begun with another {self._what}, and keeps it.", "warn")
            self.button.description = f"Start a game with the present {self._what}"

    def _accept(self) -> None:
        if variant := self._on_offer:
            self._on_game(Game(variant))
