"""Where a page runs. Pages ask `host()`, and never look for themselves."""

import os
import re
import sys
from collections.abc import Collection
from contextlib import suppress
from functools import cache
from pathlib import Path
from urllib.parse import parse_qs, quote, unquote, urlencode, urljoin, urlsplit

from station.errors import StationError
from station.formats.links import is_loopback
from station.pages import BEAT, TEACHER

BINDER_LINK_LIMIT = 2_000
LINK_LIMIT = 30_000  # The server reads 64 KiB of headers, and a page's address comes back in them.
_SECRETS = ("token", "_xsrf")


class Host:
    """JupyterLab, or plain Python."""

    shows_code = True
    has_server = True
    storage_prefix = ""  # Goes before each name in the browser's storage.
    edit_link: str | None = None  # Where this page's notebook can be edited, if that is elsewhere.
    _parameters = ""
    _ending = ".ipynb"

    @property
    def serves_a_room(self) -> bool:
        """Is this page served to a class, from whom the teacher's page and the answer keys are kept?"""
        return os.environ.get("STATION_ROOM") == "1"

    @property
    def links_last(self) -> bool:
        """Will a link to this page still open when the class is over?"""
        return not self.has_server

    @property
    def class_code(self) -> str | None:
        """The class that the page has joined, as its link names it."""
        return self.query("code")

    def offers(self, notebook: str) -> bool:
        """Is it worth linking to this page? A room plays Beat the odds on its own screens."""
        return not (notebook in (TEACHER, BEAT) and self.serves_a_room)

    def is_open(self) -> bool:
        """False from a few seconds after the page has closed. It is cheap, so long work can ask between its chunks."""
        marker = _closed_marker()
        return marker is None or not marker.exists()

    def query(self, name: str) -> str | None:
        """One parameter of the page's address. None if it is absent, and always None in JupyterLab."""
        return None if name in _SECRETS else parse_qs(self._parameters).get(name, [None])[-1]

    def href(self, notebook: str, /, **query: object) -> str:
        """A link to a page beside this one, such as `href("lesson-1", code="7B")`. Escape it when you put it in HTML.

        JupyterLab cannot pass parameters to a notebook, so there a link that has some opens the app.
        """
        page = self._page(notebook, query)
        if not self.shows_code or (folder := _served_folder()) is None:
            return page
        return f"{os.environ['STATION_SERVER_URL']}{'voila/render' if '?' in page else 'lab/tree'}/{folder}{page}"

    def relink(self, markdown: str) -> str:
        """The Markdown, with its links to other notebooks as this host writes them."""
        return re.sub(r"\]\(([^/:)]+)\.ipynb\)", lambda link: f"]({self.href(unquote(link[1]))})", markdown)

    def share_link(self, notebook: str, /, **query: object) -> str:
        """A whole link that opens a notebook's app for someone else. It never holds the server's token."""
        page = self._page(notebook, query)
        binder, repository = os.environ.get("BINDER_LAUNCH_HOST"), os.environ.get("BINDER_REQUEST")
        if binder and repository:  # This server's own address dies with it, so the link launches a new one.
            path = quote(f"voila/render/notebooks/{page}", safe="")
            link = f"{binder.rstrip('/')}/{repository.strip('/').partition('?')[0]}?urlpath={path}"
            limit = BINDER_LINK_LIMIT
        else:
            link, limit = self._shared_folder() + page, LINK_LIMIT
        if len(link) > limit:
            raise StationError(
                f"This link would be {len(link):,} characters long, and only {limit:,} will work here. "
                "Download the file and share that instead."
            )
        return link

    def work_link(self, notebook: str, code: str) -> str | None:
        """A whole link with a resume code in its fragment, which browsers send to no server. None unless links last."""
        return f"{self._app_folder()}{self._page(notebook, {})}#work={code}" if self.links_last else None

    @property
    def linked_work(self) -> str | None:
        """The resume code, whole or not, if the page was opened by a `work_link`."""
        return None

    def _page(self, notebook: str, query: dict[str, object]) -> str:
        given = {name: value for name, value in query.items() if value is not None and name not in _SECRETS}
        return quote(notebook.removesuffix(".ipynb") + self._ending) + (f"?{urlencode(given)}" if given else "")

    def _shared_folder(self) -> str:
        """On the laptop that serves a room, a link for others has the address that the students are given."""
        folder = urlsplit(self._app_folder())
        origin = self._students_address() if is_loopback(folder.hostname or "") else ""
        return origin + folder.path if re.fullmatch(r"https?://[\w.:\[\]-]+", origin) else folder.geturl()

    def _students_address(self) -> str:
        """The server is asked each time, since the teacher can choose another. It is "" if there is no room."""
        if server := os.environ.get("STATION_ROOM_URL"):
            from urllib.request import ProxyHandler, build_opener

            with suppress(OSError), build_opener(ProxyHandler({})).open(f"{server}class/address", timeout=5) as reply:
                return reply.read().decode()
        return ""

    def _app_folder(self) -> str:
        """The whole address under which the notebooks show as apps. Other devices know this computer by its origin."""
        origin, base = os.environ.get("STATION_ORIGIN"), os.environ.get("STATION_SERVER_URL", "/")
        return urljoin(origin or "http://127.0.0.1:8866", f"{base}voila/render/{_served_folder() or ''}")


class VoilaHost(Host):
    """An app whose Python runs on a server."""

    shows_code = False

    def __init__(self, address: str, parameters: str) -> None:
        self._address, self._parameters = urlsplit(address), parameters

    def _app_folder(self) -> str:
        here, origin = self._address, os.environ.get("STATION_ORIGIN")
        if not origin or here.hostname not in ("127.0.0.1", "localhost", "::1"):
            origin = f"{here.scheme}://{here.netloc}"
        return urljoin(urljoin(origin, here.path), ".")


class BrowserHost(Host):
    """An app whose Python runs in the page itself, at an address such as `https://…/lesson-1.html?code=7B`."""

    shows_code = False
    has_server = False
    _ending = ".html"

    def __init__(self, address: str, notebook: str | None = None, notebooks: Collection[str] | None = None) -> None:
        """`notebook` is this page's, and `notebooks` are all that the site has."""
        self._address, self._parameters, self._notebooks = address, urlsplit(address).query, notebooks
        folder = urlsplit(self._app_folder()).path
        self.storage_prefix = "" if folder == "/" else folder  # One account's sites on GitHub Pages share a storage.
        self.edit_link = notebook and self._in_lite(notebook)

    def offers(self, notebook: str) -> bool:
        return super().offers(notebook) if self._notebooks is None else notebook in self._notebooks

    def _in_lite(self, notebook: str) -> str:
        return f"{urlsplit(self._app_folder()).path}lab/lab/index.html?path={quote(notebook)}.ipynb"

    @property
    def linked_work(self) -> str | None:
        name, _, code = unquote(urlsplit(self._address).fragment).partition("=")
        return code if name == "work" else None

    def _app_folder(self) -> str:
        return urljoin(self._address, ".")

    def _students_address(self) -> str:
        if self.storage_prefix or sys.platform != "emscripten":  # A room serves the site at its root.
            return ""
        from js import XMLHttpRequest
        from pyodide.ffi import JsException

        request = XMLHttpRequest.new()
        request.open("GET", f"{self._app_folder()}class/address", False)
        with suppress(JsException):
            request.send()
        return request.responseText if request.status == 200 else ""


class LiteHost(BrowserHost):
    """JupyterLite, on the site whose address is given. A link that has parameters opens the app."""

    shows_code = True

    def href(self, notebook: str, /, **query: object) -> str:
        page = self._page(notebook, query)
        return self._app_folder() + page if "?" in page else self._in_lite(notebook.removesuffix(".ipynb"))


_chosen: Host | None = None


def use(chosen: Host | None) -> None:
    """Say where the pages run, for a place that cannot be detected. None goes back to detecting."""
    global _chosen
    _chosen = chosen


def host() -> Host:
    if _chosen is None and (address := os.environ.get("VOILA_REQUEST_URL")) is not None:
        return VoilaHost(address, os.environ.get("QUERY_STRING", ""))
    if _chosen is None and "pyodide_kernel" in sys.modules:
        import js

        return LiteHost(js.location.href.rpartition("lab/extensions/")[0])  # The address of the kernel's script.
    return _chosen or Host()


def _served_folder() -> str | None:
    """This kernel's folder as a path on the Jupyter server, such as "notebooks/"."""
    try:
        parts = Path.cwd().resolve().relative_to(Path(os.environ["STATION_SERVER_ROOT"]).resolve()).parts
    except (KeyError, ValueError):
        return None
    return "".join(f"{quote(part)}/" for part in parts)


@cache
def _closed_marker() -> Path | None:
    """The file that the server makes when no page is connected: see station.serve.janitor."""
    if "ipykernel.kernelapp" not in sys.modules:  # No kernel. Loading it now would strand the widgets made so far.
        return None
    try:
        return Path(f"{sys.modules['ipykernel'].get_connection_file()}.closed")
    except RuntimeError:
        return None
