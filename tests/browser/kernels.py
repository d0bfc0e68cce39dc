"""The Python behind a page: finding it, stopping it for a while, and killing it."""

from contextlib import contextmanager, suppress
from functools import partial

import psutil
from playwright.sync_api import Error as PlaywrightError

from tests.browser.servers import Server

# A page asks after its kernel every four seconds. With this `script` it does so ten times as often.
ASKS_OFTEN = "{ const wait = setTimeout; setTimeout = (go, ms, ...more) => wait(go, ms === 4000 ? 400 : ms, ...more) }"


def kernel_id(page):
    """The id of the kernel behind a Voila page, or behind the notebook open in JupyterLab."""
    return page.evaluate(
        """async () => {
          const config = JSON.parse(document.getElementById("jupyter-config-data").textContent);
          if (config.kernelId) return config.kernelId;
          const sessions = await (await fetch(config.baseUrl + "api/sessions")).json();
          return sessions.find(session => location.pathname.endsWith("/" + session.path)).kernel.id;
        }"""
    )


def kill_kernel(page):
    """Kill a page's kernel with no warning, as running out of memory would. `.sl-banner` then appears."""
    if isinstance(page.server, Server):
        page.server.kernels()[kernel_id(page)].kill()
    else:
        page.workers[-1].evaluate("setTimeout(close)")


@contextmanager
def frozen(page):
    """Meanwhile the page's Python hears nothing, like a busy one."""
    if isinstance(page.server, Server):
        kernel = page.server.kernels()[kernel_id(page)]
        stop, go_on = kernel.suspend, kernel.resume
    else:
        stop = partial(page.workers[0].evaluate, "held = []; heard = onmessage; onmessage = each => held.push(each); 0")
        go_on = partial(page.workers[0].evaluate, "held.forEach((onmessage = heard))")
    stop()
    try:
        yield
    finally:
        with suppress(psutil.NoSuchProcess, PlaywrightError):  # A reload ends it.
            go_on()
