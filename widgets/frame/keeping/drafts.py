"""Drafts: what is typed and not yet submitted. The browser keeps them by itself, apart from the saved work."""

from typing import Any
from uuid import uuid4

import anywidget
import ipywidgets as ipw
import traitlets

from widgets.frame.assets import script
from widgets.frame.host import host


class Drafting(anywidget.AnyWidget):
    """A widget whose script keeps what is typed under the name `draft`. With no name, nothing is kept.

    Make the name a `stamp` of all that is asked, so that another question never gets the draft.
    """

    draft = traitlets.Unicode().tag(sync=True)
    prefix = traitlets.Unicode().tag(sync=True)

    @traitlets.default("prefix")
    def _ask_for_the_prefix(self) -> str:
        return host().storage_prefix

    def accept(self) -> None:
        """What was submitted has been taken, so its draft goes."""
        if self.draft:
            self.send({"accepted": self.draft})


class BoxDraft(Drafting):
    """Keeps the draft of an ordinary text box. Put it anywhere in the same view: it takes no room."""

    _esm = script("frame/keeping/drafts", "frame/keeping/box_draft")
    box_class = traitlets.Unicode().tag(sync=True)

    def __init__(self, box: ipw.Text | ipw.Textarea) -> None:
        super().__init__(box_class=f"sl-draft-{uuid4()}")
        self._box, self._given = box, box.value
        box.add_class(self.box_class)
        self.add_class("sl-gone")
        self.on_msg(self._hear)

    def follow(self, draft: str) -> None:
        """The box now answers this question. Any draft of it takes the place of what the box holds now."""
        self._given, self.draft = self._box.value, draft

    def _hear(self, _widget: object, message: Any, _buffers: object) -> None:
        if message["draft"] == self.draft and self._box.value == self._given:  # Or else there is newer typing.
            self._box.value = message["text"]
