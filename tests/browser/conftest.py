"""Fixtures for tests in a real browser. More tools are in helpers.py, servers.py, kernels.py and checks.py.

def test_it(visit, lab, start_server):
    page = visit("play-escape")                                  # standalone Voila
    page = visit("lesson-1", width=390, height=800, touch=True, scale=2, query={"code": "7B"})
    page = visit("play-escape", server=lab)                      # Voila as a server extension
    page = visit.in_lab("play-escape", lab)                      # JupyterLab, all cells run
    page = visit("lesson-1", server=start_server())              # a server of its own, to kill or to set up
    page = visit("lesson-1", server=site)                        # the static site, on a plain file server

A test marked `site_too` runs twice: with Voila as `visit`'s server, and with the site.

Opening a page starts a Python, which is most of a test's cost. So a page has one journey of named steps on each host,
and a new check is a new step. `go_to` opens the next page in the same tab, which on the site starts nothing.

The browser, `app` and `lab` are shared, and each page has its own kernel and storage. So a test must not count all of
a shared server's kernels. For a page of your own, `write_notebook(notebooks, name, ...)` under a name of your own.
"""

import os
import shutil
from contextlib import ExitStack

import pytest
from filelock import FileLock

from station.formats.resources import NOTEBOOKS
from tests.browser.helpers import NoBrowserError, Visitor, chromium
from tests.browser.installing import install_wheel
from tests.browser.servers import Server
from tests.browser.sites import FileServer, built
from tests.running import start_compilers

# A test's page closes before optimising its scripts, or the site's Python, has paid.
SHORT_VISITS = "--js-flags=--liftoff-only --no-turbofan"


def pytest_generate_tests(metafunc):
    if metafunc.definition.get_closest_marker("site_too"):
        metafunc.parametrize("usual_server", ["app", "site"], indirect=True)


@pytest.fixture(scope="package")
def browser():
    """Chromium. Without one the test is skipped, or fails if CI is set.

    It ends with this folder's tests: while Playwright runs, no other test could start an event loop.
    """
    with ExitStack() as stack:
        try:
            started = stack.enter_context(chromium(SHORT_VISITS))
        except NoBrowserError as error:
            (pytest.fail if os.environ.get("CI") else pytest.skip)(str(error))
        start_compilers()  # A server would too, but at a priority so low that a busy machine never gets to it.
        yield started


@pytest.fixture(scope="package")
def notebooks(tmp_path_factory):
    """The folder that `app` and `lab` serve: the product's notebooks, and those that tests add."""
    return shutil.copytree(NOTEBOOKS, tmp_path_factory.mktemp("shared") / "notebooks")


@pytest.fixture(scope="package")
def app(notebooks):
    """`station app`."""
    with Server("app", notebooks=notebooks) as server:
        yield server


@pytest.fixture(scope="package")
def running_lab(notebooks):
    with Server("lab", notebooks=notebooks) as server:
        yield server


@pytest.fixture
def lab(running_lab, notebooks):
    """`station lab`, with a fresh copy of the notebooks, whatever an earlier test saved."""
    shutil.copytree(notebooks, running_lab.folder, dirs_exist_ok=True)
    return running_lab


@pytest.fixture
def start_server():
    """Starts a server for this test alone. It takes the arguments of `servers.Server`."""
    with ExitStack() as stack:
        yield lambda *arguments, **options: stack.enter_context(Server(*arguments, **options))


@pytest.fixture(scope="session")
def made_once(tmp_path_factory):
    """Gives a folder of this name, which one worker has had `make(folder)` fill for all."""
    home = tmp_path_factory.getbasetemp()
    if os.environ.get("PYTEST_XDIST_WORKER"):
        home = home.parent

    def made(name, make):
        with FileLock(home / f"{name}.lock"):
            if not (done := home / f"{name}.done").exists():
                make(home / name)
                done.touch()
        return home / name

    return made


@pytest.fixture(scope="session")
def site_folder(made_once):
    """The product's site."""
    return made_once("site", built)


@pytest.fixture(scope="session")
def installed(made_once):
    """A folder in which the product's wheel is installed."""
    return made_once("installed", install_wheel)


@pytest.fixture
def site(site_folder):
    with FileServer(site_folder) as server:
        yield server


@pytest.fixture
def usual_server(request):
    """A function that gives the server. A site starts at once, so that it outlasts the test's pages."""
    name = getattr(request, "param", "app")
    if name == "site":
        request.getfixturevalue(name)
    return lambda: request.getfixturevalue(name)


@pytest.fixture
def visit(browser, start_server, usual_server):
    """A `helpers.Visitor`, whose pages are on `app` unless another server is given.

    It asks for `start_server` so that its pages close before those servers stop.
    """
    with Visitor(browser, usual_server) as visitor:
        yield visitor
