"""What the browser keeps of a workbench: its designs, settings, tuning and game in play, and what each replaced."""

from collections.abc import Callable
from typing import Any
from zlib import crc32

import station
from station.design.draft import Draft
from station.design.sharing import unpack
from station.formats.files import lower_keys, parse_json
from widgets.frame.autosave import Autosave
from widgets.frame.panel import Notice, row, show, styled
from widgets.table.table import Table
from widgets.workbench.design import Design
from widgets.workbench.short_list import ShortList


class SavedBench:
    """`bench` is the Workbench. With no `key` nothing is kept. `link` is a shared design, from the page's address."""

    def __init__(self, bench: Any, key: str, link: str | None, changed: Callable[[], object]) -> None:
        self._bench, self._history, self._changed = bench, bench.history, changed
        self._game = ""  # The record of the game on the Play tab, once one has begun.
        self._sent = self._open_link(link) if link else None
        if link and self._sent:  # Edits to a shared design are kept apart, so that a link never overwrites one's own.
            key = f"{key}-{crc32(link.encode())}"
        self._untouched = [self._history.design.draft, *(Draft.of(station.load(name)) for name in station.presets())]
        has_code = self._history.design.draft.house_rule is not None  # The browser cannot keep that.
        self.autosave = None
        if key and not has_code:
            self.autosave = Autosave(key, self._restore, filename="design.json", on_return=self._bring_back)
        words = Notice()
        words.say("This is not the design as it was sent: it has the changes that you made in this browser.", "warn")
        self.as_sent = bench.button("Show it as it was sent", self._show_as_sent, primary=True)
        self.edited = styled(row(words, self.as_sent), "sl-other-rules")
        show(self.edited, False)

    def save(self) -> None:
        if self._history.design.draft == self._sent:
            show(self.edited, False)
        if self.autosave:
            settings = {"games": self._bench.games.value, "seed": self._bench.seed.value, "play": self._game}
            self.autosave.save(self._text(**settings), self._about() or "A game" * bool(self._game))

    def _text(self, **more: Any) -> str:
        return self._history.to_json(**more, **self._bench.tune.written())

    def replacing(self, why: str, change: Callable[[], object]) -> None:
        """Make a change to the whole design. Undo lasts only until a reload, so the old one is set aside."""
        text, about = self._text(), self._about()
        change()
        if self.autosave and text != self._text():
            self.autosave.set_aside(why, text, about)
        self._changed()

    def set_aside(self, why: str) -> None:
        if self.autosave:
            self.autosave.set_aside(why, self._text(), self._about())

    def open(self, data: str | bytes) -> None:
        """Take a variant file or a design, with any settings and game that it holds."""
        bench, saved = self._bench, self._history.open(data)
        games, seed, game = map(saved.get, ("games", "seed", "play"))
        with bench.quietly():
            if games in [value for _, value in bench.games.options]:
                bench.games.value = games
            if type(seed) is int:
                bench.seed.value = seed
        if game and isinstance(game, str):
            with bench.reporting():
                bench.table.restore(game)
        if "tune" in saved:
            with bench.reporting():
                bench.tune.read(saved["tune"])

    def follow(self, table: Table) -> None:
        def changed(_: Any) -> None:
            self._game = table.record if table.begun else ""
            self.save()

        table.on_change(changed)
        if self.autosave:
            table.on_discard = self.autosave.set_aside

    def _about(self) -> str:
        history, design = self._history, self._history.design
        more = design.seats or history.pinned or history.short_list or self._bench.tune.written()
        if design.draft in self._untouched and not more:
            return ""
        return f"Design: {design.draft['name'] or design.draft.kind.TITLE}"

    def _open_link(self, link: str) -> Draft | None:
        try:
            self._history.design = Design(Draft.of(unpack(link)))
        except station.StationError as error:
            self._bench.notice.say(f"The design in this link could not be opened. {error}", "bad")
            return None
        return self._history.design.draft

    def _show_as_sent(self) -> None:
        if sent := self._sent:
            self.replacing("Before the design as it was sent", lambda: self._history.start_from(sent))

    def _restore(self, text: str) -> None:
        self._history.pinned, self._history.short_list = None, ShortList()
        self.open(text)
        self._history.past, self._history.future = [], []  # What the page began with is no part of this design's past.
        show(self.edited, self._sent is not None)
        self._changed()

    def _bring_back(self, text: str) -> None:
        if "moves" in lower_keys(parse_json(text, station.VariantError), "file", station.VariantError):
            self._bench.tabs.value = "Play"  # First, since turning to it may start a game of the design.
            self._bench.table.restore(text)
        else:
            self._bench.load(text)
