"""One tab of a stock Firefox, driven by WebDriver BiDi. Playwright drives only its own build."""

import json
import shutil
import subprocess
from contextlib import contextmanager
from itertools import count

from websockets.sync.client import connect

from tests.browser.helpers import NoBrowserError
from tests.browser.servers import PATIENCE, wait_until


@contextmanager
def firefox(profile):
    """A headless Firefox's tab. `profile` is an empty folder."""
    program = shutil.which("firefox-esr") or shutil.which("firefox")
    if not program:
        raise NoBrowserError("No Firefox found. Put firefox-esr or firefox on PATH.")
    command = [program, "--headless", "--no-remote", "--profile", profile, "--remote-debugging-port=0"]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as process:
        try:
            note = profile / "WebDriverBiDiServer.json"
            wait_until(lambda: note.exists() and note.read_text().rstrip().endswith("}"), "Firefox")
            address = "ws://{ws_host}:{ws_port}/session".format(**json.loads(note.read_text()))
            with connect(address, proxy=None, open_timeout=PATIENCE, ping_interval=None, max_size=None) as socket:
                yield Tab(socket)
        finally:
            process.terminate()


class Tab:
    """`errors` has the page's uncaught errors so far."""

    def __init__(self, socket):
        self._socket, self._numbers, self.errors = socket, count(), []
        self.ask("session.new", capabilities={})
        self.ask("session.subscribe", events=["log.entryAdded"])
        self.id = self.ask("browsingContext.create", type="tab")["context"]
        self.ask("browsingContext.setViewport", context=self.id, viewport={"width": 1280, "height": 720})

    def ask(self, method, **params):
        number = next(self._numbers)
        self._socket.send(json.dumps({"id": number, "method": method, "params": params}))
        while (reply := json.loads(self._socket.recv(PATIENCE))).get("id") != number:
            if reply["params"].get("type") == "javascript":
                self.errors.append(reply["params"]["text"])
        assert reply["type"] == "success", reply
        return reply["result"]

    def open(self, url):
        """Go to an app's page, and wait for its widgets."""
        self.ask("browsingContext.navigate", context=self.id, url=url, wait="complete")
        self.wait_for("!document.querySelector('#sl-loading, .sl-keeper[data-settled=false]')")

    def wait_for(self, expression):
        """Wait until some JavaScript gives a true value. Returns it in BiDi's form."""

        def value():
            script = {"expression": f"({expression}) || null", "target": {"context": self.id}, "awaitPromise": False}
            result = self.ask("script.evaluate", **script).get("result")
            return result if result and result["type"] != "null" else None

        return wait_until(value, expression)

    def find(self, selector, text=""):
        """Wait for a visible element that has this text, and bring it into view."""
        return self.wait_for(
            f"""[...document.querySelectorAll({json.dumps(selector)})]
                .filter(each => each.checkVisibility() && each.textContent.includes({json.dumps(text)}))
                .find(each => (each.scrollIntoView({{block: "center", behavior: "instant"}}), true))"""
        )

    def click(self, element):
        move = {"type": "pointerMove", "x": 0, "y": 0, "origin": {"type": "element", "element": element}}
        self._act("pointer", [move, {"type": "pointerDown", "button": 0}, {"type": "pointerUp", "button": 0}])

    def type(self, text):
        self._act("key", [{"type": way, "value": letter} for letter in text for way in ("keyDown", "keyUp")])

    def _act(self, kind, actions):
        self.ask("input.performActions", context=self.id, actions=[{"type": kind, "id": kind, "actions": actions}])
