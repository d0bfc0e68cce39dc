"""The page around the widgets, and links between pages, on each kind of server."""

import re
import shutil
import sys
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.browser.helpers import FAULT, follow, wait_for_widgets
from tests.browser.kernels import kernel_id
from tests.browser.servers import Server, scratch_server, wait_until, write_notebook

LINKS = """
from html import escape
import ipywidgets as ipw
from widgets.frame.host import host
href, share_link = host().href, host().share_link
ipw.HTML(f'<a href="{href("lesson-1")}">By widget</a> <a href="{escape(href("lesson-1", code="7 & B"))}">By code</a>'
         f' <a href="{escape(share_link("lesson-1", code="shared"))}">Shared</a>')
"""
LESSON = "from widgets.frame.host import host\nprint('Code:', host().query('code'), host().query('token'))"
LATE = """
import anywidget
class Late(anywidget.AnyWidget):
    _esm = '''await new Promise(done => setTimeout(done, 3000));
              export default {render({el}) { el.append("At last") }}'''
Late()
"""
KINDS = (
    "import ipywidgets; ipywidgets.Button()",
    "import ipycanvas; ipycanvas.Canvas()",
    "print('No widget')",
    "from widgets import Chart; Chart(lambda axes: axes.bar(['red'], [1]), 'One red.')",
)
SLOW_KERNEL = """{
  const fetchNow = window.fetch;
  window.fetch = async (request, ...rest) => {
    if (request.method === "POST" && request.url.includes("api/sessions"))
      await new Promise(done => setTimeout(done, 4000));
    return fetchNow(request, ...rest);
  };
}"""
SAFARI_16 = "delete AbortSignal.any; delete Element.prototype.checkVisibility; delete URL.canParse;"
JOINED_SIGNALS = """() => {
  const [first, second] = [new AbortController(), new AbortController()];
  const joined = AbortSignal.any([first.signal, second.signal]);
  const before = joined.aborted;
  second.abort("second");
  first.abort("first");
  return [before, joined.reason, AbortSignal.any([new AbortController().signal, first.signal]).reason];
}"""

# Plain JupyterLab as Binder starts it: in the repository's root, under a prefix, with `tornado_settings` of
# its own, and with no help from `station`.
BINDER = """
import os, sys
from jupyterlab.labapp import LabApp
os.chdir(sys.argv[1])
server = LabApp.initialize_server(["--no-browser", "--allow-root", "--ip=127.0.0.1", "--port=" + sys.argv[2],
    "--ServerApp.base_url=/user/me/", "--IdentityProvider.token=secret", "--LabApp.extension_manager=readonly",
    "--ServerApp.tornado_settings={'headers': {'Content-Security-Policy': 'frame-ancestors *'}}"])
where = f"http://127.0.0.1:{server.port}/user/me/lab?token=secret"
server.io_loop.add_callback(print, "Station Lab is at", where, "Ctrl+C", flush=True)
server.start()
"""


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("repository") / "notebooks"
    prose = "md:# Welcome\n\n[By prose](lesson-1.ipynb) $\\frac{1}{6}$ " + "word " * 80
    write_notebook(folder, "home", prose, LINKS)
    write_notebook(folder, "lesson-1", "from widgets import NavBar\nNavBar('One')", "md:# First lesson", LESSON)
    write_notebook(folder, "slow", "import os, time\nwhile not os.path.exists('go'): time.sleep(0.05)")
    write_notebook(folder, "late", LATE)
    write_notebook(folder, "kinds", *KINDS)
    write_notebook(folder, "broken", "secret_name = 1 / 0")
    return folder


app, lab = scratch_server("app"), scratch_server("lab")


@pytest.fixture(scope="module")
def binder(folder):
    settings = folder.parent / "etc" / "jupyter_server_config.d"  # As binder/postBuild installs them.
    settings.mkdir(parents=True)
    shutil.copy(Path(__file__).parents[2] / "jupyter_config.json", settings / "station-lab.json")
    command = [sys.executable, "-c", BINDER, folder.parent, "28888"]
    with Server("lab", notebooks=None, command=command, env={"JUPYTER_CONFIG_PATH": str(settings.parent)}) as server:
        yield server


@pytest.mark.parametrize("kind", ["app", "lab", "binder"])
def test_a_voila_page_looks_right_and_its_links_work(visit, request, kind):
    server = request.getfixturevalue(kind)
    page = visit("notebooks/home" if kind == "binder" else "home", server=server, width=390)
    assert page.title() == "Welcome · Station Lab"
    expect(page.locator("mjx-container")).to_be_visible()
    assert page.evaluate("document.documentElement.scrollWidth") <= 390
    expect(page.get_by_role("heading", name="Welcome")).to_have_css("color", "rgb(27, 35, 64)")
    shared = page.get_by_role("link", name="Shared").get_attribute("href")
    assert shared == page.url.partition("home.ipynb")[0] + "lesson-1.ipynb?code=shared"
    follow(page, "By prose")
    expect(page.get_by_text("Code: None None")).to_be_visible()
    follow(page, "Station Lab")
    follow(page, "By code")
    expect(page.get_by_text("Code: 7 & B None")).to_be_visible()


@pytest.mark.parametrize("kind", ["lab", "binder"])
def test_links_work_in_jupyterlab(visit, request, kind):
    server = request.getfixturevalue(kind)
    page = visit.in_lab("notebooks/home" if kind == "binder" else "home", server)
    addresses = {
        name: page.get_by_role("link", name=name).evaluate("link => link.href") for name in ("By widget", "By code")
    }
    page.get_by_role("link", name="By prose").click()
    expect(page.get_by_role("heading", name="First lesson")).to_be_visible()
    tab = visit.blank(beside=page)
    tab.goto(addresses["By widget"])
    expect(tab.locator(".jp-NotebookPanel").get_by_role("heading", name="First lesson")).to_be_visible()
    tab.goto(addresses["By code"])
    expect(tab.get_by_text("Code: 7 & B None")).to_be_visible()


def test_the_bare_address_is_the_home_page_and_a_closed_page_leaves_no_kernel(visit, app):
    page = visit.blank()
    page.goto(app.origin)
    wait_for_widgets(page)
    kernel = kernel_id(page)
    assert kernel in app.kernels()
    expect(page).to_have_url(re.compile("home.ipynb$"))
    page.close()
    wait_until(lambda: kernel not in app.kernels(), "the kernel to go")


def test_a_page_left_while_it_loads_leaves_no_kernel(visit, app):
    earlier = app.kernels().keys()
    page = visit("slow", wait=False)
    expect(page.get_by_role("status")).to_contain_text("Shaking the bag")
    (kernel,) = wait_until(lambda: app.kernels().keys() - earlier, "the kernel to start")
    page.context.close()
    # A page that was sent whole before the server heard of its closing is left to the janitor, a minute later.
    wait_until(lambda: not app.connections(), "the server to hear of it")
    (app.folder / "go").touch()
    wait_until(lambda: kernel not in app.kernels(), "the kernel to go")


@pytest.mark.parametrize("kind", ["app", "lab"])
def test_a_widget_that_loads_slowly_is_waited_for_in_the_oldest_browser_supported(visit, request, kind):
    server = request.getfixturevalue(kind)
    if kind == "lab":  # Where a Run is dropped if it comes before the kernel.
        page = visit.in_lab("late", server, script=SAFARI_16 + SLOW_KERNEL)
    else:
        page = visit("late", script=SAFARI_16)
    expect(page.locator(".jp-OutputArea-output").get_by_text("At last")).to_be_visible()
    expect(page.get_by_text("too old")).to_have_count(0)
    assert page.evaluate(JOINED_SIGNALS) == [False, "second", "first"]
    assert page.evaluate("[document.head, document.body].map(each => each.checkVisibility())") == [False, True]


def test_an_older_browser_is_told_so_and_may_try_anyway(visit):
    page = visit("lesson-1", script="CSS.supports = () => false")
    expect(page.get_by_role("alert")).to_contain_text("This browser is too old")
    page.get_by_role("button", name="Try anyway").click()
    expect(page.get_by_text("too old")).to_have_count(0)
    expect(page.get_by_role("heading", name="First lesson")).to_be_visible()


def test_a_page_on_slow_wifi_says_that_it_is_still_coming(visit, app):
    page = visit.blank()
    page.clock.install()
    page.route("**/voila.js*", lambda route: route.abort())
    page.goto(app.url("lesson-1"))
    with page.expect_response(f"**/api/kernels/{kernel_id(page)}") as word:
        page.clock.fast_forward(30_000)
    assert word.value.ok


def test_the_loading_message_goes_once_widgets_of_every_kind_are_drawn(visit):
    page = visit("kinds", wait=False)
    page.locator(".sl-chart img[src]").wait_for()
    expect(page.locator("#sl-loading")).to_have_count(0)
    expect(page.locator("canvas")).to_be_visible()


def test_a_failing_cell_shows_no_traceback(visit, app):
    page = visit("broken")
    expect(page.get_by_role("alert")).to_contain_text(FAULT)
    assert not re.search("secret_name|ZeroDivision", page.content())
    assert "ZeroDivisionError" in app.log
    page.wait_for_function("() => (checkForFaults(), true)")
    assert FAULT in visit.problems.pop()


@pytest.mark.parametrize("kind", ["app", "lab"])
def test_a_missing_page_is_plain(visit, request, kind):
    page = visit("nowhere", server=request.getfixturevalue(kind), wait=False)
    expect(page.get_by_role("heading")).to_have_text("There is no such page")
    follow(page, "home page")
    assert page.title() == "Welcome · Station Lab"


def test_outside_a_room_another_sites_name_is_refused(visit, app):
    assert visit.blank().request.get(app.url("home"), headers={"Host": "other.example"}).status == 403


def test_jupyterlab_needs_its_token(visit, lab):
    assert visit.blank().request.get(f"{lab.base}api/contents").status == 403
