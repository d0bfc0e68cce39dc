"""Links between notebooks, and the page's own address, in Voila and in JupyterLab alike."""

import os
from html import escape
from pathlib import Path
from urllib.parse import parse_qs, quote, urlencode, urljoin, urlsplit

import ipywidgets as ipw

from station.errors import StationError
from widgets.keeper import Lookout
from widgets.panel import Panel, styled

BINDER_LINK_LIMIT = 2_000
LINK_LIMIT = 30_000  # The server reads 64 KiB of headers, and a page's address comes back in them.
_SECRETS = ("token", "_xsrf")


def in_voila() -> bool:
    """Is this page an app, with its code hidden?"""
    return "VOILA_REQUEST_URL" in os.environ


def serving_a_room() -> bool:
    """Is this page served to a class, from whom the teacher's page and the answer keys are kept?"""
    return os.environ.get("STATION_ROOM") == "1"


def query(name: str) -> str | None:
    """One parameter of the page's address. None if it is absent, and always None in JupyterLab."""
    if not in_voila() or name in _SECRETS:
        return None
    return parse_qs(os.environ.get("QUERY_STRING", "")).get(name, [None])[-1]


def href(notebook: str, /, **query: object) -> str:
    """A link from this page to a notebook beside it, such as `href("lesson-1", code="7B")`.

    Escape it like any other text when you put it in HTML. Parameters that are None are left out.
    JupyterLab cannot pass parameters to a notebook, so there a link that has some opens the app.
    """
    page = _page(notebook, query)
    if in_voila() or (folder := _served_folder()) is None:
        return page
    view = "voila/render" if "?" in page else "lab/tree"
    return f"{os.environ['STATION_SERVER_URL']}{view}/{folder}{page}"


def share_link(notebook: str, /, **query: object) -> str:
    """A whole link that opens a notebook's app for someone else. It never holds the server's token."""
    page = _page(notebook, query)
    binder, repository = os.environ.get("BINDER_LAUNCH_HOST"), os.environ.get("BINDER_REQUEST")
    if binder and repository:  # This server's own address dies with it, so the link launches a new one.
        path = quote(f"voila/render/notebooks/{page}", safe="")
        link = f"{binder.rstrip('/')}/{repository.strip('/').partition('?')[0]}?urlpath={path}"
        limit = BINDER_LINK_LIMIT
    else:
        link, limit = _app_folder() + page, LINK_LIMIT
    if len(link) > limit:
        raise StationError(
            f"This link would be {len(link):,} characters long, and only {limit:,} will work here. "
            "Download the file and share that instead."
        )
    return link


def _page(notebook: str, query: dict[str, object]) -> str:
    given = {name: value for name, value in query.items() if value is not None and name not in _SECRETS}
    return quote(notebook.removesuffix(".ipynb") + ".ipynb") + (f"?{urlencode(given)}" if given else "")


def _served_folder() -> str | None:
    """This kernel's folder as a path on the Jupyter server, such as "notebooks/"."""
    try:
        parts = Path.cwd().resolve().relative_to(Path(os.environ["STATION_SERVER_ROOT"]).resolve()).parts
    except (KeyError, ValueError):
        return None
    return "".join(f"{quote(part)}/" for part in parts)


def _app_folder() -> str:
    """The whole address under which this server shows the notebooks as apps."""
    origin = os.environ.get("STATION_ORIGIN")  # The address by which other devices know this computer.
    if in_voila():
        here = urlsplit(os.environ["VOILA_REQUEST_URL"])
        if not origin or here.hostname not in ("127.0.0.1", "localhost", "::1"):
            origin = f"{here.scheme}://{here.netloc}"
        return urljoin(urljoin(origin, here.path), ".")
    base = os.environ.get("STATION_SERVER_URL", "/")
    return urljoin(origin or "http://127.0.0.1:8866", f"{base}voila/render/{_served_folder() or ''}")


class NavBar(Panel):
    """One thin line for the top of a page: the way home and the page's title.

    It also tells the reader if the page loses its kernel or its server.
    """

    def __init__(self, title: str = "") -> None:
        super().__init__("navbar")
        home = f'<a href="{escape(href("home"))}">Station Lab</a>'
        here = f'<span aria-current="page">{escape(title)}</span>' if title else ""
        self.add_class("sl-navbar")
        self.arrange(ipw.HTML(f'<nav aria-label="Site">{home}{here}</nav>'), styled(Lookout(), "sl-gone"))
