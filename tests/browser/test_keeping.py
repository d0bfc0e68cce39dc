"""Work survives a reload, a dead kernel and a dead server, and the page says what happened."""

import pytest
from playwright.sync_api import expect

from tests.browser.helpers import (
    kernel_id,
    kill_kernel,
    wait_for_lab,
    wait_for_widgets,
    wait_until,
    write_notebook,
)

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
    time.sleep(7)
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


@pytest.mark.parametrize("kind", ["app", "lab"])
def test_work_survives_a_reload_and_a_dead_kernel(visit, request, kind):
    server = request.getfixturevalue(kind)
    page = visit("keeping", server=server)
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


def test_a_kernel_that_was_culled_is_noticed(visit, app):
    page = visit("keeping")
    page.evaluate("dispatchEvent(new Event('pagehide'))")  # The server shuts the kernel down.
    expect(page.locator(".sl-banner")).to_contain_text("This page has stopped working")


def test_with_no_server_the_work_can_still_be_taken_away(visit, start_server, notebooks):
    server = start_server(notebooks=notebooks, env={"BINDER_REQUEST": "v2/gh/me/lab/HEAD"})
    page = visit("keeping", server=server)
    answer(page, "<b>⅙</b>")
    server.kill()
    expect(page.locator(".sl-banner")).to_contain_text("The server has gone. Binder stops")
    expect(page.locator(".sl-banner textarea")).to_have_value("<b>⅙</b>")
    page.get_by_role("button", name="Copy").click()
    expect(page.get_by_role("button", name="Copied")).to_be_visible()
    assert downloaded(page) == "<b>⅙</b>"


def test_a_gap_in_the_network_is_announced_and_then_forgotten(visit):
    page = visit("keeping")
    page.context.set_offline(True)
    expect(page.locator(".sl-banner")).to_contain_text("Check your connection")
    page.context.set_offline(False)
    expect(page.locator(".sl-banner")).to_have_count(0)
    answer(page, "still here")


def test_a_slow_server_is_not_called_gone(visit):
    page = visit("keeping")
    page.evaluate("() => { AbortSignal.timeout = () => AbortSignal.abort(new DOMException('', 'TimeoutError')) }")
    expect(page.locator(".sl-banner")).to_contain_text("It may only be busy")


def test_a_busy_kernel_is_not_a_dead_one(visit):
    page = visit("keeping")
    page.get_by_role("button", name="Think").click()
    page.get_by_text("Done thinking.").or_(page.locator(".sl-banner")).first.wait_for()
    assert page.locator(".sl-banner").count() == 0


def test_watching_does_not_count_as_activity(visit, lab):
    page = visit("keeping", server=lab)

    def activity_after_a_check():
        page.wait_for_event("response", lambda reply: "no_track_activity" in reply.url)
        return page.request.get(f"{lab.base}api/status").json()["last_activity"]

    activity_after_a_check()
    assert activity_after_a_check() == activity_after_a_check()


def test_a_page_that_nobody_uses_asks_nothing_until_it_is_touched_or_cut_off(visit, start_server, notebooks):
    server = start_server(notebooks=notebooks)
    page = visit.blank(script="window.asked = 0; const get = fetch; fetch = (...words) => (asked++, get(...words))")
    page.clock.install()
    page.goto(server.url("keeping"))
    wait_for_widgets(page)

    def requests_when_left_alone():
        page.clock.fast_forward(120_000)
        page.evaluate("asked = 0")
        page.clock.run_for(20_000)
        return page.evaluate("asked")

    assert requests_when_left_alone() == 0
    with page.expect_response(lambda reply: "no_track_activity" in reply.url):
        page.mouse.move(50, 50)
    assert requests_when_left_alone() == 0
    server.kill()
    expect(page.locator(".sl-banner")).to_contain_text("The server has gone")


def test_jupyterlab_keeps_the_kernels_work_on_a_reload(visit, lab):
    page = visit.in_lab("keeping", lab)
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
