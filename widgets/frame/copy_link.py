"""A button that copies a link."""

import anywidget
import traitlets

from widgets.frame.assets import script


class CopyLink(anywidget.AnyWidget):
    """Copies `link`. It also writes the `parameters` into the page's own address, and takes out any that is None."""

    _esm = script("frame/copy_link")
    label = traitlets.Unicode().tag(sync=True)
    link = traitlets.Unicode().tag(sync=True)
    parameters = traitlets.Dict().tag(sync=True)

    def __init__(self, label: str = "Copy the link") -> None:
        super().__init__(label=label)
