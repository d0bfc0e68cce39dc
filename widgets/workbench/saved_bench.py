"""What the browser keeps of a workbench: its designs, settings, tuning and game in play, and what each replaced."""

from collections.abc import Callable
from functools import partial
from typing import Any, NamedTuple
from zlib import crc32

import station
from station.design.draft import Draft
from station.design.sharing import unpack_with_report
from station.formats.files import lower_keys, parse_json
from station.words import listing
from widgets.frame.keeping.autosave import Autosave
from widgets.frame.panel import Notice, row, show, styled
from widgets.table.table import Table
from widgets.workbench.design import Design
from widgets.workbench.design_history import short_list_json
from widgets.workbench.short_list import MOST_DESIGNS


class Shared(NamedTuple):
    """What a share link carries."""

    design: Design
    settings: dict[str, int]


class SavedBench:
    """`bench` is the Workbench. With no `key` nothing is kept. `link` is a shared design, from the page's address."""

    def __init__(self, bench: Any, key: str, link: str | None, changed: Callable[[], object]) -> None:
        self._bench, self._history, self._changed = bench, bench.history, changed
        self._game = ""  # The record of the game on the Play tab, once one has begun.
        self._sent = self._open_link(link) if link else None
        if link and self._sent:  # Edits to a shared design are kept apart, so that a link never overwrites one's own.
            key = f"{key}-{crc32(link.encode())}"
        if rule := self._history.design.draft.house_rule:  # So are the designs for each house rule.
            key = f"{key}-{rule.name}" if key else ""
        self._untouched = [self._history.design.draft, *(Draft.of(station.load(name)) for name in station.presets())]
        self.autosave = None
        if key:
            self.autosave = Autosave(key, self._restore, filename="design.json", on_return=self._bring_back)
        words = Notice()
        words.say("This is not the design as it was sent: it has the changes that you made in this browser.", "warn")
        self.as_sent = bench.button("Show it as it was sent", self._show_as_sent, primary=True)
        self.edited = styled(row(words, self.as_sent), "sl-other-rules")
        show(self.edited, False)

    def save(self) -> None:
        if self._present == self._sent:
            show(self.edited, False)
        if self.autosave:
            self.autosave.save(self.text(play=self._game), self._about() or ("A game" if self._game else ""))

    def text(self, **more: Any) -> str:
        """All but the game in play."""
        bench = self._bench
        return self._history.to_json(
            **bench.settings.written(), **more, **bench.tune.written(), **bench.sweep.written()
        )

    @property
    def _present(self) -> Shared:
        design = self._history.design
        return Shared(Design(design.draft, design.bots), self._bench.settings.written())

    def replacing(self, why: str, change: Callable[[], object]) -> None:
        """Make a change to the whole design. Undo lasts only until a reload, so the old one is set aside."""
        text, about = self.text(), self._about()
        change()
        only_adds = {"short_list": None}  # Such a change never takes from the short list.
        if self.autosave and parse_json(text) | only_adds != parse_json(self.text()) | only_adds:
            self.autosave.set_aside(why, text, about)
        self._changed()

    def set_aside(self, why: str) -> None:
        if self.autosave:
            self.autosave.set_aside(why, self.text(), self._about())

    def remove(self, design: Design) -> None:
        """Only the short list is set aside, so that bringing it back leaves the bench alone."""
        if self.autosave:
            about = f"The short list with “{design.draft['name']}”"
            self.autosave.set_aside(
                "Before a design left the short list", short_list_json(self._history.short_list), about
            )
        self._history.short_list.remove(design)

    def open(self, data: str | bytes, *, afresh: bool = False) -> None:
        """Take a variant file, a short list, or a design with all that it holds."""
        bench, (saved, left_out) = self._bench, self._history.open(data, afresh=afresh)
        with bench.reporting():
            bench.settings.read(saved)
        if (game := saved.get("play")) and isinstance(game, str):
            with bench.reporting():
                bench.table.restore(game)
        for key, page in (("tune", bench.tune), ("sweep", bench.sweep)):
            if key in saved:
                with bench.reporting():
                    page.read(saved[key])
        if "short_list" in saved and "design" not in saved:
            with bench.quietly():
                bench.tabs.value = "Short list"
        if left_out:
            names = listing(f"“{each.draft.variant.title}”" for each in left_out)
            cure = "Remove some, then open the file again."
            if self.autosave:
                cure = "Remove some, then bring back the rest from “Earlier work”."
                rest = short_list_json(left_out)
                self.autosave.set_aside("There was no room on the short list", rest, f"For the short list: {names}")
            bench.notice.say(
                f"The short list holds {MOST_DESIGNS} designs, so it had no room for {names}. {cure}", "warn"
            )

    def follow(self, table: Table) -> None:
        def changed(_: Any) -> None:
            self._game = table.record if table.begun else ""
            self.save()

        table.on_change(changed)
        if self.autosave:
            table.on_discard = self.autosave.set_aside

    def _about(self) -> str:
        history, design = self._history, self._history.design
        more = design.seats or history.pinned or history.short_list
        if design.draft in self._untouched and not (more or self._bench.tune.written() or self._bench.sweep.written()):
            return ""
        return f"Design: {design.draft['name'] or design.draft.kind.TITLE}"

    def _open_link(self, link: str) -> Shared | None:
        try:
            variant, report = unpack_with_report(link)
            design = Design.read({"values": Draft.of(variant).values, "bots": report.get("bots", [])})
            self._bench.settings.read(report)
        except station.StationError as error:
            self._bench.notice.say(f"The design in this link could not be opened. {error}", "bad")
            return None
        self._history.design = design
        return self._present

    def _show_as_sent(self) -> None:
        def go_back(sent: Shared) -> None:
            self._history.put(sent.design)
            self._bench.settings.read(sent.settings)

        if self._sent:
            self.replacing("Before the design as it was sent", partial(go_back, self._sent))

    def _restore(self, text: str) -> None:
        self.open(text, afresh=True)
        show(self.edited, self._sent is not None)
        self._changed()

    def _bring_back(self, text: str) -> None:
        self._bench.notice.clear()
        if "moves" in lower_keys(parse_json(text, station.VariantError), "file", station.VariantError):
            self._bench.tabs.value = "Play"  # First, since turning to it may start a game of the design.
            self._bench.table.restore(text)
        else:
            self._bench.load(text)
