"""A page that is loading misses whatever changes between fetching the widgets' state and building them."""

import anywidget
import ipywidgets as ipw


class CatchUp(anywidget.AnyWidget):
    """Put this among the widgets of a panel that works in the background from the start. It takes no room.

    By the time that it is drawn the whole panel has been built, and it has the panel's state sent once more.
    """

    _esm = "export default { render: ({ model }) => { model.send({}); } };"

    def __init__(self, panel: ipw.Box) -> None:
        super().__init__()
        self.add_class("sl-gone")
        self.on_msg(lambda *_: _send_again(panel))


def _send_again(widget: ipw.DOMWidget) -> None:
    widget.send_state()
    widget.layout.send_state(["display", "visibility"])
    for child in getattr(widget, "children", ()):
        _send_again(child)
