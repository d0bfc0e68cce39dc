"""What a word means, shown when it is tapped."""

from html import escape
from typing import Any

import anywidget

from station.course.glossary import WORDS
from widgets.frame.assets import script, sheet


class WordCard(anywidget.AnyWidget):
    """Opens for any word on the page that `with_words_marked` has marked. One is enough for a page."""

    _esm = script("lesson/word_card")
    _css = sheet("lesson/word_card")

    def __init__(self) -> None:
        super().__init__()
        self.on_msg(self._hear)

    def _hear(self, _widget: object, message: Any, _buffers: object) -> None:
        self.send({"html": meanings_html(str(message["word"]))})


def meanings_html(name: str) -> str:
    """The word's picture and meaning or, with "", those of every word."""
    from station.course.word_pictures import PICTURES  # A lesson opens sooner without them.

    return "".join(
        f'<li><span aria-hidden="true">{PICTURES[word.name].to_svg("")}</span>'
        f"<p><b>{word.name}</b> {escape(word.meaning)}</p></li>"
        for word in sorted(WORDS, key=lambda word: word.name.lower())
        if name in ("", word.name)
    )
