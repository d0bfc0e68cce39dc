"""The line at the top of a page."""

from html import escape
from urllib.parse import urlencode

import ipywidgets as ipw

from widgets.frame.host import host
from widgets.frame.keeping.autosave import Lookout
from widgets.frame.panel import Panel, styled

CHIP = "<sl-class-chip></sl-class-chip>"  # Empty, unless the server has a live class and fills it.


class NavBar(Panel):
    """One thin line for the top of a page: the way home, the page's title and, on the site, the way to its code.

    It also tells the reader if the page loses its kernel or its server.
    """

    def __init__(self, title: str = "") -> None:
        super().__init__("frame/navbar")
        self._title, self._line = title, ipw.HTML()
        self.add_class("sl-navbar")
        self.arrange(self._line, styled(Lookout(), "sl-gone"))
        self.carry(None)

    def carry(self, code: str | None) -> None:
        """Put this class code in the links. In a notebook the way home has none, or it would open the app."""
        home = f'<a href="{escape(host().href("home", code=None if host().shows_code else code))}">Station Lab</a>'
        here = f'<span aria-current="page">{escape(self._title)}</span>' if self._title else ""
        link = host().edit_link
        if link and code:  # The notebook's autosave then opens the work that has this code.
            link += f"&{urlencode({'code': code})}"
        edit = f'<a class="sl-edit" target="_blank" href="{escape(link)}">Edit<i> in Python</i></a>' if link else ""
        self._line.value = f'<nav aria-label="Site">{home}{here}{CHIP}{edit}</nav>'
