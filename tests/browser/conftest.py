"""Fixtures for tests in a real browser. For more tools: `from tests.browser.helpers import ...`.

def test_it(visit, lab, start_server):
    page = visit("play-escape")                                  # standalone Voila
    page = visit("lesson-1", width=390, height=800, touch=True, scale=2, query={"code": "7B"})
    page = visit("play-escape", server=lab)                      # Voila as a server extension
    page = visit.in_lab("play-escape", lab)                      # JupyterLab, all cells run
    page = visit("lesson-1", server=start_server())              # a fresh server on another port
"""

import os
from contextlib import ExitStack

import pytest

from tests.browser.helpers import NoBrowserError, Server, Visitor, chromium


@pytest.fixture(scope="module")
def browser():
    """Chromium. Without one the test is skipped, or fails if CI is set.

    It lasts for one file: while Playwright runs, no other test could start an event loop.
    """
    with ExitStack() as stack:
        try:
            started = stack.enter_context(chromium())
        except NoBrowserError as error:
            (pytest.fail if os.environ.get("CI") else pytest.skip)(str(error))
        yield started


@pytest.fixture(scope="session")
def app():
    """`station app` on the product's notebooks."""
    with Server("app") as server:
        yield server


@pytest.fixture(scope="session")
def lab():
    """`station lab` on a copy of the product's notebooks."""
    with Server("lab") as server:
        yield server


@pytest.fixture
def start_server():
    """Starts a server for this test alone. It takes the arguments of `helpers.Server`."""
    with ExitStack() as stack:
        yield lambda *arguments, **options: stack.enter_context(Server(*arguments, **options))


@pytest.fixture
def visit(browser, start_server, request):
    """A `helpers.Visitor`, whose pages are on `app` unless another server is given.

    It asks for `start_server` so that its pages close before those servers stop.
    """
    with Visitor(browser, lambda: request.getfixturevalue("app")) as visitor:
        yield visitor
