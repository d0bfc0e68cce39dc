"""A column of texts and widgets that is filled afresh."""

from collections.abc import Iterable
from html import escape
from typing import Any

import ipywidgets as ipw

from widgets.frame import markup
from widgets.frame.panel import styled


class Stack(ipw.VBox):
    """Widgets, and texts in Markdown, from top to bottom."""

    children: Any

    def __init__(self) -> None:
        super().__init__()
        self.add_class("sl-body")

    def fill(self, parts: Iterable[Any] = ()) -> None:
        """Show these parts, and close those that were here."""
        old = self.children
        self.children = [_widget(part) for part in parts]
        discard(*old)


def _widget(part: Any) -> ipw.Widget:
    if isinstance(part, ipw.Widget):
        return part
    if isinstance(part, str):
        return prose(part)
    return ipw.HTML(part._repr_html_() if hasattr(part, "_repr_html_") else f"<pre>{escape(str(part))}</pre>")


def discard(*widgets: ipw.Widget) -> None:
    """Close these and all within them, which also stops their tasks."""
    for widget in widgets:
        discard(*getattr(widget, "children", ()))
        widget.close()


def prose(text: str) -> ipw.HTML:
    return styled(ipw.HTML(markup.markdown(text)), "sl-prose")
