"""Clicks that mean what the person meant, on every panel of a page.

A double click counts once, except on a button with the class `sl-repeatable`. A link, or a button pressed just after
typing, waits until the kernel has dealt with all that came before, so that it never acts on half of it.
The same widget gives each slider its label as a name for screen readers.
"""

from functools import cache

import anywidget

from widgets.frame.assets import script


class _Clicks(anywidget.AnyWidget):
    _esm = script("frame/sliders", "frame/clicks")
    serves_every_page = True


@cache
def mind_the_clicks() -> None:
    """One widget serves all the panels of a kernel. It works without being shown."""
    _Clicks().on_msg(lambda widget, message, _buffers: widget.send(message))
