"""Nothing lost: work is kept in the browser, and the page says so when its kernel or its server has gone."""

import os
from collections.abc import Callable, Mapping
from typing import Any

import anywidget
import traitlets

from station.errors import StationError
from widgets.frame.assets import script, sheet
from widgets.frame.host import host
from widgets.frame.keeping.earlier_work import Version, Versions
from widgets.frame.panel import note_fault

Restore = Callable[[str], object]
OTHER_TAB = "From another tab"
UNOPENED = "It could not be opened"
FRESH_START = "Before Start again"  # Work that is set aside for this reason takes the page's drafts away too.


class Lookout(anywidget.AnyWidget):
    """Shows a banner, one for the whole page, when the kernel or the server has gone."""

    _esm = script("frame/keeping/lookout") + "export default { initialize: ({ model }) => void lookOut(model) };"
    _css = sheet("frame/keeping/autosave")
    on_binder = traitlets.Bool("BINDER_REQUEST" in os.environ).tag(sync=True)
    has_server = traitlets.Bool().tag(sync=True)

    @traitlets.default("has_server")
    def _ask_for_a_server(self) -> bool:
        return host().has_server


class Autosave(Lookout):
    """Keeps one text in the browser's storage under `key`, through reloads and dead kernels, and the texts it replaced.

    When the page opens with something stored, `on_restore(text)` is called. Until the browser has answered, `save`
    overwrites nothing, so it is safe to save a fresh start. If another tab changes the text, this page stops until
    the person takes up the newer work, which goes to `on_restore` too. If the kernel goes, the banner offers the last
    text to copy, or to download as `filename`: save what your own upload box accepts. `save("")` forgets.

    Call `set_aside` before throwing work away. The autosave then shows a button that lists it, and what is chosen there
    goes to `on_return`, or else to `on_restore`. Put the autosave in a row of buttons: it takes no room until then.

    A `bookmark` is only a place in a page, so no tab is stopped for it. `fields` is for a lesson's work: it gives the
    longest text for each key that is typed in a box of the class `sl-keeps-KEY`, and is kept even with no kernel.
    The key `written-q3` is `q3` within `written`.

    In another site's frame, it shows a button that opens the page in a tab of its own, with the text.
    """

    _esm = script(
        "frame/keeping/lookout",
        "frame/keeping/slot",
        "frame/keeping/drafts",
        "frame/keeping/resume_code",
        "frame/keeping/own_tab",
        "frame/keeping/autosave",
    )
    key = traitlets.Unicode().tag(sync=True)
    prefix = traitlets.Unicode().tag(sync=True)
    filename = traitlets.Unicode().tag(sync=True)
    bookmark = traitlets.Bool().tag(sync=True)
    fields = traitlets.Dict().tag(sync=True)
    text = traitlets.Unicode(None, allow_none=True).tag(sync=True)  # What the browser should store,
    earlier = traitlets.Unicode().tag(sync=True)  # and beside it, the versions that were set aside.
    begun = traitlets.Bool().tag(sync=True)  # Is the text more than a fresh start?
    settled = traitlets.Bool(False).tag(sync=True)  # Has the browser said what it had?
    answers = traitlets.Int().tag(sync=True)  # How often it has. It stores nothing until this goes up.
    problem = traitlets.Unicode().tag(sync=True)  # Why that could not be restored,
    unread = traitlets.Unicode().tag(sync=True)  # and what it was.
    others: Any = traitlets.List()  # Every key that the browser has work under.
    versions_beside: Any = traitlets.List()  # The texts whose keys differ from this one only after a dot.

    def __init__(
        self,
        key: str,
        on_restore: Restore,
        *,
        filename: str = "station-lab-work.txt",
        on_return: Restore | None = None,
        bookmark: bool = False,
        fields: Mapping[str, int] | None = None,
    ) -> None:
        prefix = host().storage_prefix
        super().__init__(key=key, prefix=prefix, filename=filename, bookmark=bookmark, fields=dict(fields or {}))
        self._on_restore, self._on_return = on_restore, on_return or on_restore
        self._about = ""
        self._displaced: list[Version] | None = None  # While restoring: what the page sets aside.
        self.on_msg(self._hear)

    @property
    def versions(self) -> Versions:
        return Versions.read(self.earlier)

    def save(self, text: str, about: str = "Saved work") -> None:
        """Keep this text in place of the last. `about` says what it holds, or is "" for a fresh start."""
        with self.hold_sync():
            self.text, self._about, self.begun = text, about, bool(text and about)

    def set_aside(self, why: str, text: str | None = None, about: str | None = None) -> Version | None:
        """Add a text, or else the one last saved, to the earlier work. A fresh start is not worth a place."""
        if why == FRESH_START:
            self.send({"fresh_start": True})
        text, about = text or self.text, self._about if about is None else about
        if not text or not about:
            return None
        version = Version(text=text, about=about, why=why)
        if self._displaced is None:
            self.add_earlier(version)
        else:
            self._displaced.append(version)
        return version

    def add_earlier(self, version: Version) -> None:
        """List a version, even while the page is being restored."""
        self.earlier = self.versions.added(version).to_json()

    def bring_back(self, version: Version, why: str = "Before earlier work was brought back") -> None:
        """Swap an earlier version for what it replaces. This pushes no other out of the list."""
        present = [Version(text=self.text, about=self._about, why=why)] if self.text and self._about else []
        with self.hold_sync():
            displaced = self._restore(self._on_return, version.text)
            if not self.problem:
                swapped = [each.model_copy(update={"why": why}) for each in displaced] or present
                self.earlier = self.versions.without(version).joined(*swapped).to_json()

    def _hear(self, _widget: object, message: Any, _buffers: object) -> None:
        if "bring_back" in message:
            self.bring_back(Version.model_validate(message["bring_back"]))
        elif "carried" in message:
            if message["carried"] != self.text:
                self.bring_back(Version(text=message["carried"], about="", why=""), "Before work came in a link")
        elif "forget" in message:
            self.earlier = ""
        else:
            with self.hold_sync():
                self._take_stock(message)
                self.settled, self.answers = True, self.answers + 1

    def _take_stock(self, message: dict[str, Any]) -> None:
        """The browser has said what is in its storage."""
        stored, unsaved, taking_up = message.get("stored"), message.get("unsaved"), message.get("take_up")
        mine = self.versions.versions if unsaved or not taking_up else ()
        self.earlier = Versions.read(message.get("earlier")).joined(*mine).to_json()
        if unsaved:
            self.set_aside(OTHER_TAB, unsaved)
        if outside := message.get("outside"):
            self.set_aside("From before you joined the class", outside, "Saved work")
        if stored and self.settled and not taking_up:  # JupyterLab was reloaded, and its kernel carries on.
            if stored != self.text:
                self.set_aside(OTHER_TAB, stored, "Saved work")
        elif stored:
            self.text = stored
            self._restore(self._on_restore, stored)
            if self.problem and not self.bookmark:
                self.set_aside(UNOPENED, stored, "Saved work")
        self.others = message.get("keys", [])
        self.versions_beside = message.get("beside", [])

    def _restore(self, restore: Restore, text: str) -> list[Version]:
        """Give the page a text. Returns what the page set aside to make room for it."""
        self.problem = ""
        displaced: list[Version] = []
        self._displaced = displaced
        try:
            restore(text)
        except StationError as error:
            self.problem = str(error)
        except Exception as error:
            self.problem = note_fault(error)
        self._displaced, self.unread = None, text if self.problem else ""
        return displaced
