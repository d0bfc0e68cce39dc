"""Real pages in this process, joined to the real slot.js, which runs in the Node.js that comes with Playwright."""

import json
import shutil
import subprocess
from itertools import count
from pathlib import Path

import playwright

from widgets.frame.assets import script
from widgets.frame.keeping.autosave import Autosave

TRAITS = ("key", "bookmark", "fields", "text", "earlier", "answers")


def within(widget, kind):
    if isinstance(widget, kind):
        yield widget
    for child in getattr(widget, "children", ()):
        yield from within(child, kind)


class Browser:
    """One storage, and any number of tabs."""

    def __init__(self):
        node = shutil.which("node", path=Path(playwright.__file__).with_name("driver"))
        source = script("frame/keeping/slot", "frame/keeping/drafts") + Path(__file__).with_name(
            "browser.js"
        ).read_text(encoding="utf-8")
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "encoding": "utf-8"}
        self.process = subprocess.Popen([node, "--input-type=commonjs", "-e", source], **pipes)
        self.storage, self._ids = {}, count()

    def ask(self, *command):
        print(json.dumps(command), file=self.process.stdin, flush=True)
        reply = json.loads(self.process.stdout.readline())
        self.storage = reply["storage"]
        return reply

    def clear(self, items=None):
        self.ask("clear", None, items or {})

    def open(self, page):
        return Tab(self, next(self._ids), page)


class Tab:
    """Call `sync` after doing anything to `page`."""

    def __init__(self, browser, number, page):
        self._browser, self._number, self.page = browser, number, page
        self.autosave = next(within(page, Autosave))
        self.do("open", self._traits())

    def _traits(self):
        return {name: getattr(self.autosave, name) for name in TRAITS}

    def do(self, command, *words):
        reply = self._browser.ask(command, self._number, *words)
        self.stale = reply["stale"]
        for message in reply["sent"]:
            self.send(message)

    def sync(self):
        self.do("update", self._traits())

    def send(self, message):
        self.autosave._handle_custom_msg(message, [])
        self.sync()

    @property
    def versions(self):
        return self.autosave.versions.versions

    def bring_back(self, index=0):
        self.send({"bring_back": self.versions[index].model_dump()})
        assert not self.autosave.problem
