"""Showing a cell's code in an app, which hides it."""

from html import escape

import ipywidgets as ipw
from IPython import get_ipython

from station.formats.cells import running_source
from widgets.frame.host import host
from widgets.frame.panel import Panel, show


class Source(Panel):
    """As a cell's last line, `Source()` shows the lines above it. It hides in JupyterLab, where they show anyway."""

    def __init__(self) -> None:
        super().__init__("table/table")
        shell = get_ipython()
        cell = running_source() or (shell.user_ns["In"][-1] if shell else "")
        code = escape(cell.removesuffix("Source()").strip())
        self.arrange(ipw.HTML(f'<pre class="sl-position sl-code">{code}</pre>'))
        show(self, not host().shows_code)
