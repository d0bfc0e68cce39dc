"""A button that copies a link."""

from urllib.parse import urlsplit

import anywidget
import traitlets

from station.formats.links import is_loopback
from widgets.frame.assets import script
from widgets.frame.host import host


class CopyLink(anywidget.AnyWidget):
    """Copies `link`. It also writes the `parameters` into the page's own address, and takes out any that is None."""

    _esm = script("frame/copy_link")
    label = traitlets.Unicode().tag(sync=True)
    link = traitlets.Unicode().tag(sync=True)
    parameters = traitlets.Dict().tag(sync=True)

    def __init__(self, label: str = "Copy the link") -> None:
        super().__init__(label=label)


def reach_of(link: str) -> str:
    """A warning in HTML if no other computer could open this link, or else nothing."""
    if not is_loopback(urlsplit(link).hostname or ""):
        return ""
    cure = "use <b>python run.py app --host</b>" if host().has_server else "put this site on a web server"
    return f"The link works on this computer only. For a room, {cure}."
