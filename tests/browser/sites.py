"""The static site on a plain file server, for tests, benchmarks and scratch scripts.

with FileServer(built(Path("site"))) as site, chromium() as browser, Visitor(browser, site) as visit:
    page = visit("lesson-1")
"""

import io
import lzma
import os
import shutil
import subprocess
import sys
import threading
import zipfile
from contextlib import suppress
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from urllib.parse import quote, urlencode, urlsplit

import pytest

PREFIX = "/our%20school/7b/"
KEYS = [
    b"keep it off the projector.",
    b"Solutions to the Python exercises",
]  # From the teacher's page and the solutions.


def built(out, *options, command=(sys.executable, "-m", "station"), **running):
    """`out`, once `station site` has filled it. With no options it is the whole product, with its keys."""
    options = options or ["--keys"]
    if not shutil.which("npm"):
        (pytest.fail if os.environ.get("CI") else pytest.skip)("Building the site needs npm.")
    done = subprocess.run([*command, "site", "--out", out, *options], capture_output=True, text=True, **running)
    assert done.returncode == 0 and "Warning" not in done.stdout, done.stdout + done.stderr
    return out


def holders(site, texts, unpack=True):
    """The site's files that have any of these bytes in them, packed or not."""

    def has(data):
        if unpack and data.startswith(b"\xfd7zXZ"):
            return has(lzma.decompress(data))
        if unpack and data.startswith(b"PK\3\4"):
            with zipfile.ZipFile(io.BytesIO(data)) as archive:
                return any(has(archive.read(name)) for name in archive.namelist())
        return any(text in data for text in texts)

    return {path.relative_to(site).as_posix() for path in site.rglob("*") if path.is_file() and has(path.read_bytes())}


def wait_until_kept(page):
    """Wait until the browser has all of the site, for use offline."""
    page.locator("html[data-offline=ready]").wait_for(state="attached")


class _Handler(SimpleHTTPRequestHandler):
    def __init__(self, site, *arguments):
        self.site = site
        super().__init__(*arguments, directory=site.folder)

    def send_head(self):
        path = urlsplit(self.path).path
        if not path.startswith(self.site.prefix):
            self.site.strays.append(path)
            return self.send_error(403)
        self.name = path.removeprefix(self.site.prefix)
        self.site.asked.append(self.name)
        if status := self.site.before(self.name):
            return self.send_error(status)
        self.path = f"/{self.path.removeprefix(self.site.prefix)}"
        if prelude := self.site.prelude(self.name):
            script = prelude.encode() + Path(self.translate_path(self.path)).read_bytes()
            self.send_response(200)
            self.send_header("Content-Type", "text/javascript")
            self.end_headers()
            return io.BytesIO(script)
        return super().send_head()

    def guess_type(self, path):
        return self.site.type_of(path) or super().guess_type(path)

    def copyfile(self, source, target):
        with suppress(ConnectionError):
            super().copyfile(source, target)
            self.site.bytes += source.tell()

    def log_message(self, *_):
        pass


class FileServer:
    """Serves a folder under a prefix as it is, with no compression and no special headers, and refuses all else.

    `asked` and `bytes` say what it has served, and `strays` what it refused. A test may change `folder`, and set
    `before(name)` to wait, or to return an error's number; `type_of(path)` to choose a file's type; and
    `prelude(name)` to put code at the top of a script. It stands in for a `servers.Server`.
    """

    token, log, is_running = "", "", True

    def __init__(self, folder, prefix=PREFIX, host="127.0.0.1", port=0):
        self.folder, self.prefix = folder, prefix
        self.asked, self.strays, self.bytes = [], [], 0
        self.before = self.type_of = self.prelude = lambda name: None
        self._server = ThreadingHTTPServer(("127.0.0.1", port), partial(_Handler, self), bind_and_activate=False)
        self._server.request_queue_size = 128
        self._server.server_bind()
        self._server.server_activate()
        self.port = self._server.server_port
        self.origin = f"http://{host}:{self.port}"
        self.base = self.origin + prefix
        threading.Thread(target=self._server.serve_forever, args=[0.02], daemon=True).start()

    def url(self, notebook, query=None):
        asked = query if isinstance(query, str) else urlencode(query or {})
        return f"{self.base}{quote(notebook)}.html?{asked}".rstrip("?")

    def stop(self):
        """From now on, nothing answers at its address."""
        self._server.shutdown()
        self._server.server_close()

    def __enter__(self):
        return self

    def __exit__(self, *error):
        self.stop()
        assert self.strays == []
