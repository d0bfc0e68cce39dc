"""The product's real servers, and notebooks for them to serve."""

import os
import re
import shutil
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path
from urllib.parse import urlencode, urlsplit

import psutil
import pytest

from station.formats.resources import NOTEBOOKS

PATIENCE = 90  # Seconds. Only a failing test waits this long.


def wait_until(condition, what="the condition", timeout=PATIENCE):
    """Poll until `condition()` is true, and return its value."""
    deadline = time.monotonic() + timeout
    while not (value := condition()):
        assert time.monotonic() < deadline, f"Gave up waiting for {what}"
        time.sleep(0.1)
    return value


def write_notebook(folder, name, *cells):
    """Write `name`.ipynb. A cell that starts with "md:" is markdown, and any other is code."""
    import nbformat  # Slow to import, and run.py comes through here only to look for a browser.

    make = nbformat.v4
    made = [make.new_markdown_cell(c[3:]) if c.startswith("md:") else make.new_code_cell(c) for c in cells]
    kernel = {"name": "python3", "display_name": "Python 3", "language": "python"}
    Path(folder).mkdir(parents=True, exist_ok=True)
    nbformat.write(make.new_notebook(cells=made, metadata={"kernelspec": kernel}), f"{folder}/{name}.ipynb")


class Server:
    """`station app` or `station lab` on a free loopback port, from now until `stop()` or the end of a `with`.

    `options` are more command-line words, such as "--room". A lab works on a throwaway copy of the notebooks.
    With `notebooks=None` the command finds its own. Useful attributes: `origin`, `port`, `token`, `folder`,
    `log` (all that it printed, with the traceback of any cell that failed) and `kernels()`.
    """

    def __init__(self, kind="app", *options, notebooks=NOTEBOOKS, port=0, env=None, cwd=None, command=None):
        self.kind = kind
        self._home = Path(tempfile.mkdtemp(prefix="station-test-"))
        self.folder = notebooks
        if kind == "lab" and notebooks:
            self.folder = shutil.copytree(notebooks, self._home / "notebooks")
        private = ("JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR", "JUPYTER_RUNTIME_DIR", "IPYTHONDIR")
        env = {**os.environ, **{name: str(self._home / name) for name in private}, **(env or {})}
        command = [*(command or [sys.executable, "-m", "station"]), kind, "--no-browser", f"--port={port}"]
        command += [*options, *([f"--notebooks={self.folder}"] if notebooks else [])]
        with open(self._home / "log", "wb") as log:
            self.process = psutil.Popen(
                command, stdin=subprocess.DEVNULL, stdout=log, stderr=log, env=env, cwd=cwd or self._home
            )
        try:
            wait_until(lambda: "Ctrl+C" in self.log or self.process.poll() is not None, "the server")
            assert self.process.poll() is None, f"The server did not start:\n{self.log}"
        except BaseException:
            self.stop()
            raise
        address = urlsplit(re.search(r"Station Lab is at (\S+)", self.log)[1])
        self.origin, self.port = f"http://{address.netloc}", address.port
        self.token = address.query.removeprefix("token=")
        self.base = self.origin + re.sub(r"lab(/tree/.*)?$", "", address.path)

    @property
    def log(self):
        return (self._home / "log").read_text(encoding="utf-8", errors="replace")

    @property
    def is_running(self):
        return self.process.poll() is None

    def url(self, notebook, query=None, view="voila/render"):
        """The address of a notebook, with or without ".ipynb". `query` is a dict or a ready string."""
        parts = [query if isinstance(query, str) else urlencode(query or {})]
        parts.append(f"token={self.token}" if self.token else "")
        page = f"{self.base}{view}/{notebook.removesuffix('.ipynb')}.ipynb"
        return f"{page}?{'&'.join(filter(None, parts))}".rstrip("?")

    def kernels(self):
        """The live kernels, as {id: psutil.Process}."""
        found = {}
        for child in self.process.children(recursive=True):
            with suppress(psutil.Error):
                if match := re.search(r"kernel-([\w-]+)\.json", " ".join(child.cmdline())):
                    found[match[1]] = child
        return found

    def connections(self):
        """The connections from browsers that the server holds open."""
        return [each for each in self.process.net_connections("tcp") if each.raddr and each.laddr.port == self.port]

    def kill(self):
        """End the server and its kernels with no warning, as a power cut would."""
        with suppress(psutil.Error):
            for process in [self.process, *self.process.children(recursive=True)]:
                with suppress(psutil.Error):
                    process.kill()
        self.process.wait()

    def stop(self):
        if self.process.poll() is None:
            self.process.terminate()
            try:
                self.process.wait(20)
            except psutil.TimeoutExpired:
                self.kill()
        shutil.rmtree(self._home, ignore_errors=True)

    def __enter__(self):
        return self

    def __exit__(self, *error):
        self.stop()


def station_after(*imitations):
    """A `command` for a Server, which first runs these pieces of Python.

    Its kernels have the usual priority. A room's come last in line, so beside other tests they would hardly run.
    """
    usual_priority = "from station.serve import processes\nprocesses.NICENESS = 0"
    return [sys.executable, "-c", "\n".join([*imitations, usual_priority, "from station.cli import main", "main()"])]


def scratch_server(kind, *options):
    """A fixture for a test file that needs its own home page or options: a server on that file's `folder` fixture."""

    @pytest.fixture(scope="module")
    def server(folder):
        with Server(kind, *options, notebooks=folder) as started:
            yield started

    return server
