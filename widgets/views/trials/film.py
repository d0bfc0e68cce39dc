"""Frames that the browser plays over a finished picture, so that the kernel never waits for an animation."""

from collections.abc import Callable
from typing import Literal

import anywidget

from widgets.frame.assets import script

Act = Literal["draw", "drop", "rain"]


class Film(anywidget.AnyWidget):
    """Put this last in a box of the class `sl-filmed`. While it plays, it hides the rest of the box from the eye.

    Frames are messages, not state, so a page that is drawn again shows only the finished picture.
    `on_seen()` is called whenever a page draws the film. Until then `seen` is False, and frames would be wasted.
    """

    _esm = script("views/trials/film")

    def __init__(self, on_seen: Callable[[], object]) -> None:
        super().__init__()
        self.add_class("sl-film")
        self.seen, self._on_seen = False, on_seen
        self.on_msg(lambda *_: self.appear())

    def appear(self) -> None:
        self.seen = True
        self._on_seen()

    def play(self, act: Act, html: str, seconds: float) -> None:
        """Show a frame once those before it have played. `film.js` says what moves in each act."""
        self.send({"act": act, "html": html, "seconds": seconds})

    def announce(self, text: str) -> None:
        """Have a screen reader say this at once."""
        self.send({"act": "announce", "text": text})

    def cut(self) -> None:
        """Drop the frames that have yet to play."""
        self.send({"act": "cut"})
