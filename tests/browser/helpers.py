"""A real browser, for tests, benchmarks and scratch scripts.

In a test, use the fixtures in conftest.py. In a script, with the checkout on PYTHONPATH:

    from tests.browser.helpers import Visitor, chromium
    from tests.browser.servers import Server

    with Server("app") as app, chromium() as browser, Visitor(browser, app) as visit:
        page = visit("play-escape", width=390, height=800, touch=True)
        page.screenshot(path="phone.png", full_page=True)

`Server("app", notebooks=folder)` serves scratch notebooks, which `write_notebook` makes.
"""

import json
import os
import re
import shutil
import time
from contextlib import contextmanager, suppress
from pathlib import Path
from urllib.parse import urlsplit

from playwright.sync_api import Error as PlaywrightError
from playwright.sync_api import expect, sync_playwright

from tests.browser.servers import PATIENCE, Server

SCHOOL = "laptop.school.test"  # The browser finds this name on loopback, but does not trust it as it does loopback.
FAULT = "Sorry, something went wrong"
expect.set_options(timeout=PATIENCE * 1000)


class NoBrowserError(Exception):
    """Chromium is not installed."""


@contextmanager
def chromium(*more_flags):
    """A headless browser: the one that STATION_BROWSER names, else one on PATH, else Playwright's own.

    The headless shell comes first: it is the same engine with no windows, and the tests take a fifth less time.
    """
    names = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")
    with sync_playwright() as playwright:
        found = next(filter(None, map(shutil.which, names)), playwright.chromium.executable_path)
        path = os.environ.get("STATION_BROWSER") or found
        if not Path(path).exists():
            raise NoBrowserError("No Chromium found. Put it on PATH, or set STATION_BROWSER to its file.")
        hosts = f"MAP {SCHOOL} 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost, EXCLUDE ::1"
        flags = ["--disable-gpu", "--disable-quic", "--no-proxy-server", f"--host-resolver-rules={hosts}"]
        browser = playwright.chromium.launch(executable_path=path, args=[*flags, *more_flags])
        try:
            yield browser
        finally:
            browser.close()


class Visitor:
    """Opens pages and watches them. Leaving its `with` closes them, ends their kernels, and fails if any had
    an uncaught error, asked for anything beyond loopback, or showed a "Sorry, something went wrong" notice.

    A test that expects such trouble asserts on `visit.problems` and then clears that list.
    """

    def __init__(self, browser, server=None):
        """`server` is the default for pages: a Server, or a function that returns one."""
        self._browser, self._server = browser, server
        self._contexts = []
        self.problems = []

    def __call__(self, notebook, *, server=None, query=None, wait=True, **screen):
        """A page showing a notebook in Voila, with its widgets drawn. See `blank` for the other keywords.

        With a lab as `server`, this is Voila as a server extension, as on Binder.
        """
        server = server or (self._server() if callable(self._server) else self._server)
        page = self.blank(**screen)
        page.server = server
        reply = page.goto(server.url(notebook, query), wait_until="commit")
        if wait:
            assert reply.ok, f"{notebook} gave {reply.status}\n{server.log}"
            wait_for_widgets(page)
        return page

    def in_lab(self, notebook, server, *, run=True, **screen):
        """A page showing a notebook in JupyterLab, with all its cells run."""
        page = self.blank(**screen)
        page.server = server
        page.goto(server.url(notebook, "reset", view=f"lab/workspaces/w{time.monotonic_ns()}/tree"))
        wait_for_lab(page)
        if run:
            run_all(page)
        return page

    def blank(self, *, width=1280, height=720, touch=False, scale=1, beside=None, script=None):
        """An empty page in a browser of its own, or a new tab `beside` a page, sharing its storage.

        `script` is JavaScript to run before anything else on every load.
        """
        if beside:
            context = beside.context
        else:
            context = self._browser.new_context(
                viewport={"width": width, "height": height}, has_touch=touch, device_scale_factor=scale
            )
            context.set_default_timeout(PATIENCE * 1000)
            context.on("requestfailed", self._check_request)  # The browser lets none get beyond loopback.
            context.on("weberror", lambda e: self.problems.append(f"Page error: {e.error.stack or e.error}"))
            context.expose_function("reportFault", self.problems.append)
            context.add_init_script(_WATCH_FOR_FAULTS)
            self._contexts.append(context)
        page = context.new_page()
        if script:
            page.add_init_script(script)
        return page

    def _check_request(self, request):
        address = urlsplit(request.url)
        if address.scheme in ("http", "https") and address.hostname not in ("127.0.0.1", "localhost", "::1", SCHOOL):
            self.problems.append(f"Request beyond loopback: {request.url}")

    def __enter__(self):
        return self

    def __exit__(self, *error):
        servers = set()
        for context in self._contexts:
            for page in context.pages:
                servers.add(getattr(page, "server", None))
                with suppress(PlaywrightError):
                    page.evaluate("window.checkForFaults?.()")
        problems = list(self.problems)  # Ending a kernel may upset its page, and that does not count.
        for context in self._contexts:
            for page in context.pages:
                with suppress(PlaywrightError):
                    page.evaluate(END_KERNELS)
            context.close()
        logs = [server.log[-3000:] for server in servers if server and server.is_running]
        assert not problems, "\n".join([*problems, *logs])


_WATCH_FOR_FAULTS = f"""{{
  const seen = new Set();
  window.checkForFaults = () => {{
    const places = "[role=alert], .sl-keeper, .jp-RenderedText[data-mime-type^='application/vnd.jupyter']";
    for (const note of document.querySelectorAll(places)) {{
      const text = note.textContent;
      if ((text.includes({json.dumps(FAULT)}) || text.includes("Traceback")) && !seen.has(text)) {{
        seen.add(text);
        window.reportFault(text);
      }}
    }}
  }};
  setInterval(window.checkForFaults, 100);
}}"""

# In JupyterLab every notebook's session is ended, so that the next test does not inherit a kernel.
END_KERNELS = """async () => {
  const config = JSON.parse(document.getElementById("jupyter-config-data")?.textContent ?? "{}");
  const headers = {"X-XSRFToken": document.cookie.match(/\\b_xsrf=([^;]*)/)?.[1] ?? ""};
  const end = (path) => fetch(config.baseUrl + path, {method: "DELETE", headers});
  if (config.litePluginSettings || config.fullStaticUrl === "../build") return;
  if (config.kernelId) await end(`api/kernels/${config.kernelId}`);
  else if (config.baseUrl)
    for (const {id} of await (await fetch(config.baseUrl + "api/sessions")).json())
      await end(`api/sessions/${id}`);
}"""


def wait_for_widgets(page):
    """Wait until an app's page has drawn its widgets and restored any kept work. Use it after a reload too."""
    page.wait_for_function(
        """() => document.readyState !== "loading" && document.getElementById("rendered_cells")
            && !document.querySelector("#sl-loading, .sl-keeper[data-settled=false]")"""
    )


def reload(page):
    page.reload()
    wait_for_widgets(page)


def follow(page, name):
    """Follow a link to another app's page."""
    with page.expect_navigation():
        page.get_by_role("link", name=name).first.click()
    wait_for_widgets(page)


def go_to(page, notebook, query=None):
    """Open a page afresh in this tab, as a link would. On the site that keeps Python running, and so is quick."""
    address = page.server.url(notebook, query)
    if isinstance(page.server, Server):
        page.goto(address)
    else:
        page.evaluate(_TURN_THE_PAGE, address)
    wait_for_widgets(page)


_TURN_THE_PAGE = """async (href) => {
  const old = document.getElementById("rendered_cells").firstElementChild;
  const link = document.body.appendChild(Object.assign(document.createElement("a"), { href }));
  link.click();
  link.remove();
  while (old.isConnected) await new Promise((done) => setTimeout(done, 20));
}"""


def button(within, name):
    return within.get_by_role("button", name=name, exact=True)


def wait_for_lab(page):
    """Wait until JupyterLab shows a notebook with an idle kernel. Use it after a reload too.

    The status bar is the one to believe. The toolbar's circle says "idle" before there is any kernel, and a Run
    given then is dropped.
    """
    page.locator(".jp-NotebookPanel:visible").wait_for()
    page.locator("#jp-main-statusbar").get_by_text(re.compile(r"\((ipykernel|Pyodide)\) \| Idle")).wait_for()
    page.locator("#jupyterlab-splash").wait_for(state="detached")


def run_all(page):
    """Run every cell of the notebook open in JupyterLab, and wait for the last to finish."""
    page.get_by_role("menuitem", name="Run", exact=True).click()
    page.locator(".lm-Menu [data-command='runmenu:run-all']").click()
    page.wait_for_function(
        """() => {
          const found = document.querySelectorAll(".jp-CodeCell .jp-InputPrompt");
          const prompts = [...found].map(prompt => prompt.textContent);
          return prompts.some(p => /\\d/.test(p)) && !prompts.some(p => p.includes("*"));
        }"""
    )
    wait_for_lab(page)


def saved(page, link):
    """What a link gives when it is pressed, and released only after the page has had time to replace it."""
    with page.expect_download() as download:
        link.click(delay=300)
    return download.value.path().read_text(encoding="utf-8")


def paste_work(page, text):
    """Into the gradebook."""
    button(page, "Add work").click()
    page.get_by_label("Their codes or links").fill(text)
    button(page, "Add these").click()
