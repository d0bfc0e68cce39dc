"""Work survives a reload, a dead kernel and a dead server, and the page says what happened."""

import pytest
from playwright.sync_api import expect

from tests.browser.helpers import wait_for_lab, wait_for_widgets
from tests.browser.kernels import ASKS_OFTEN, kernel_id, kill_kernel
from tests.browser.servers import wait_until, write_notebook

PAGE = """
import pathlib, threading, time
import ipywidgets as ipw
from station.errors import RecordError
from widgets import NavBar
from widgets.frame.keeping.autosave import Autosave
from widgets.frame.host import host
from widgets.frame.panel import Panel

def restore(text):
    if text == "from the future":
        raise RecordError("It is too new.")
    box.value = text

def save(text):
    autosave.save(text)
    said.value = f"Saved {text}."

def think():
    while not pathlib.Path("thought").exists():
        time.sleep(0.05)
    said.value = "Done thinking."

def simulate():
    while host().is_open():
        time.sleep(0.05)
    pathlib.Path("stopped").touch()

def start():
    threading.Thread(target=simulate).start()
    said.value = "Simulating."

panel, said = Panel(), ipw.Label()
autosave = Autosave("work", restore, filename="work.txt")
autosave.save("a fresh start")
box = panel.watch(ipw.Text(description="Answer"), save)
panel.arrange(NavBar(), box, said, autosave, panel.button("Think", think), panel.button("Simulate", start))
panel
"""


@pytest.fixture(scope="module", autouse=True)
def the_page(notebooks):
    write_notebook(notebooks, "keeping", PAGE)


def answer(page, text):
    page.get_by_label("Answer").fill(text)
    expect(page.get_by_text(f"Saved {text}.")).to_be_visible()


def downloaded(page):
    with page.expect_download() as download:
        page.get_by_role("link", name="Download work.txt").click()
    assert download.value.suggested_filename == "work.txt"
    return download.value.path().read_text(encoding="utf-8")


def is_a_check(reply):
    return "no_track_activity" in reply.url


def watching_does_not_count_as_activity(page):
    def activity_after_a_check():
        page.wait_for_event("response", is_a_check)
        return page.request.get(f"{page.server.base}api/status").json()["last_activity"]

    wait_until(lambda: len({activity_after_a_check() for _ in range(4)}) == 1, "checks that leave no mark")


@pytest.mark.parametrize("kind", ["app", "lab"])
def test_work_survives_a_reload_and_a_dead_kernel(visit, request, kind):
    server = request.getfixturevalue(kind)
    page = visit("keeping", server=server, script=ASKS_OFTEN)
    if kind == "lab":
        watching_does_not_count_as_activity(page)
    answer(page, "one")
    first = kernel_id(page)
    page.reload()
    wait_for_widgets(page)
    expect(page.get_by_label("Answer")).to_have_value("one")
    wait_until(lambda: first not in server.kernels(), "the first kernel to go")

    answer(page, "two")
    kill_kernel(page)
    expect(page.locator(".sl-banner")).to_contain_text("This page has stopped working")
    page.get_by_role("button", name="Reload").click()
    expect(page.locator(".sl-banner")).to_have_count(0)
    wait_for_widgets(page)
    expect(page.get_by_label("Answer")).to_have_value("two")


def a_gap_in_the_network_is_announced_and_then_forgotten(page):
    page.context.set_offline(True)
    expect(page.locator(".sl-banner")).to_contain_text("Check your connection")
    page.context.set_offline(False)
    expect(page.locator(".sl-banner")).to_have_count(0)
    answer(page, "still here")


def a_busy_kernel_is_not_a_dead_one(page):
    page.get_by_role("button", name="Think").click()
    for _ in range(4):  # Two bad answers would bring the banner.
        page.wait_for_event("response", is_a_check)
    assert page.get_by_text("Done thinking.").count() == page.locator(".sl-banner").count() == 0
    (page.server.folder / "thought").touch()
    expect(page.get_by_text("Done thinking.")).to_be_visible()


def a_slow_server_is_not_called_gone(page):
    page.evaluate("() => { window.usual = AbortSignal.timeout }")
    page.evaluate("() => { AbortSignal.timeout = () => AbortSignal.abort(new DOMException('', 'TimeoutError')) }")
    expect(page.locator(".sl-banner")).to_contain_text("It may only be busy")
    page.evaluate("() => { AbortSignal.timeout = usual }")
    expect(page.locator(".sl-banner")).to_have_count(0)


def a_kernel_that_was_culled_is_noticed(page):
    page.evaluate("dispatchEvent(new Event('pagehide'))")  # The server shuts the kernel down.
    expect(page.locator(".sl-banner")).to_contain_text("This page has stopped working")


def test_the_page_tells_one_kind_of_silence_from_another(visit):
    page = visit("keeping", script=ASKS_OFTEN)
    a_gap_in_the_network_is_announced_and_then_forgotten(page)
    a_busy_kernel_is_not_a_dead_one(page)
    a_slow_server_is_not_called_gone(page)
    a_kernel_that_was_culled_is_noticed(page)


def test_an_unused_page_asks_nothing_until_it_is_touched_or_cut_off_and_then_offers_the_work(
    visit, start_server, notebooks
):
    server = start_server(notebooks=notebooks, env={"BINDER_REQUEST": "v2/gh/me/lab/HEAD"})
    page = visit.blank(script="window.asked = 0; const get = fetch; fetch = (...words) => (asked++, get(...words))")
    page.clock.install()
    page.goto(server.url("keeping"))
    wait_for_widgets(page)
    answer(page, "<b>⅙</b>")

    def requests_when_left_alone():
        page.clock.fast_forward(120_000)
        page.evaluate("asked = 0")
        page.clock.run_for(20_000)
        return page.evaluate("asked")

    assert requests_when_left_alone() == 0
    with page.expect_response(is_a_check):
        page.mouse.move(50, 50)
    assert requests_when_left_alone() == 0
    server.kill()
    expect(page.locator(".sl-banner")).to_contain_text("The server has gone. Binder stops")
    expect(page.locator(".sl-banner textarea")).to_have_value("<b>⅙</b>")
    page.get_by_role("button", name="Copy").click()
    expect(page.get_by_role("button", name="Copied")).to_be_visible()
    assert downloaded(page) == "<b>⅙</b>"


def test_jupyterlab_keeps_the_kernels_work_on_a_reload(visit, lab):
    page = visit.in_lab("keeping", lab, script=ASKS_OFTEN)
    answer(page, "live")
    with page.expect_response(lambda reply: reply.request.method == "PUT" and "keeping.ipynb" in reply.url):
        page.get_by_role("button", name="Save and create checkpoint").click()
    page.evaluate("localStorage.setItem('station-lab:work', 'stale')")
    page.reload()
    wait_for_lab(page)
    page.wait_for_function("localStorage.getItem('station-lab:work') === 'live'")
    expect(page.get_by_label("Answer")).to_have_value("live")
    kill_kernel(page)
    expect(page.locator(".sl-banner")).to_contain_text("Run All Cells")


BLOCKED = "Object.defineProperty(window, 'localStorage', {configurable: true, get() { throw Error('No') }})"
FULL = "Storage.prototype.setItem = () => { throw Error('Full') }"


@pytest.mark.parametrize("script", [BLOCKED, FULL], ids=["blocked", "full"])
def test_storage_that_fails_is_a_warning(visit, script):
    page = visit("keeping", script=script)
    answer(page, "one")
    expect(page.get_by_text("This browser is not saving your work")).to_be_visible()


def test_work_that_cannot_be_restored_can_be_downloaded(visit):
    page = visit("keeping", script="localStorage.setItem('station-lab:work', 'from the future')")
    expect(page.get_by_text("could not be brought back. It is too new.")).to_be_visible()
    answer(page, "new work")
    assert downloaded(page) == "from the future"


def test_a_simulation_learns_that_its_page_has_gone_without_a_goodbye(visit, notebooks):
    page = visit("keeping", script="navigator.sendBeacon = () => true")
    page.get_by_role("button", name="Simulate").click()
    expect(page.get_by_text("Simulating.")).to_be_visible()
    assert not (notebooks / "stopped").exists()
    page.close()
    wait_until((notebooks / "stopped").exists, "the simulation to stop")
