"""The teacher's own browser: its sign-in, its hold on the laptop's sleep, and the address in its share links."""

import re
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
from playwright.sync_api import expect

from tests.browser.helpers import SCHOOL, wait_for_widgets
from tests.browser.servers import station_after, wait_until
from tests.live.clients import Device, bare_site, class_link, class_server

WITH_A_VPN = "from tests.serve.adapters import laptop_with_a_vpn\nlaptop_with_a_vpn()"
NOTE_LOCKS = """
  window.locks = [];
  WakeLock.prototype.request = async (kind) => locks.push(kind);
  window.show = (shown) => {
    Object.defineProperty(document, "hidden", { value: !shown, configurable: true });
    document.dispatchEvent(new Event("visibilitychange"));
  };
"""


@pytest.fixture(scope="module")
def room(tmp_path_factory):
    with class_server(tmp_path_factory.mktemp("classes"), bare_site(tmp_path_factory.mktemp("site"))) as server:
        yield server


@pytest.fixture
def neighbour():
    """A server on another port, which keeps the headers that it is sent."""

    class Listening(BaseHTTPRequestHandler):
        def do_GET(self):
            server.heard.append(dict(self.headers))
            self.send_error(404)

    with ThreadingHTTPServer(("127.0.0.1", 0), Listening) as server:
        server.heard = []
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield server
        server.shutdown()


def start_class(page, link):
    page.goto(link)
    page.get_by_label("Class name").fill("7B")
    page.locator("#start [name=lesson]").select_option("1")
    page.get_by_role("button", name="Start a class").click()
    expect(page.locator("#counts")).to_be_visible()


def test_on_plain_http_the_sign_in_opens_links_and_downloads_for_this_browser_alone(visit, room, neighbour):
    view, origin = visit.blank(), f"http://{SCHOOL}:{room.port}"
    start_class(view, class_link(room).replace(room.origin, origin))
    assert view.url == f"{origin}/class" and view.evaluate("[isSecureContext, 'wakeLock' in navigator]") == [False] * 2
    with view.expect_download() as download:
        view.get_by_role("link", name="Download the marks").click()
    assert download.value.suggested_filename == "7b-gradebook.xlsx" and download.value.failure() is None

    notes, address = visit.blank(beside=view), f"{origin}/teacher.html?lesson=1&code=7%20B#marks"
    notes.goto(address)
    notes.reload()
    expect(notes.locator("body")).to_have_text("teacher.html")
    assert notes.url == address and notes.evaluate("fetch('/teacher.html').then((reply) => reply.status)") == 200

    elsewhere = f"http://{SCHOOL}:{neighbour.server_port}/"
    notes.evaluate("(url) => fetch(url).catch(() => {})", elsewhere)
    notes.evaluate("(url) => (location = url)", elsewhere)
    notes.wait_for_url(elsewhere)
    assert any("station-teacher" in each.get("Cookie", "") for each in neighbour.heard)
    assert view.evaluate("teachersProof()") not in str(neighbour.heard) and notes.evaluate("localStorage.length") == 0
    for headers in neighbour.heard:
        assert Device(room).get("/class/gradebook/csv", headers=headers)[0] in (401, 403)
    notes.go_back()
    expect(notes.locator("body")).to_have_text("teacher.html")

    projector = visit.blank(beside=view)
    projector.goto(f"{origin}/class/projector")
    expect(projector.get_by_role("heading")).to_have_text("Join 7B")
    view.get_by_role("button", name="Sign out", exact=True).dblclick()
    for page in (view, notes, projector):
        expect(page.get_by_role("heading", name="This page is for the teacher")).to_be_visible()


def test_both_views_keep_the_laptop_awake_and_again_when_their_tab_comes_back(visit, room):
    page = visit.blank(script=NOTE_LOCKS)
    for link in (class_link(room), f"{room.origin}/class/projector"):
        page.goto(link)
        expect(page.locator("main[data-view] > *").first).to_be_visible()
        assert page.evaluate("show(false), locks") == ["screen"]
        assert page.evaluate("show(true), locks") == ["screen"] * 2


@pytest.mark.parametrize("kind", ["voila", "site"])
def test_the_address_menu_names_adapters_and_changes_share_links(request, visit, start_server, kind):
    site = [f"--site={request.getfixturevalue('site_folder')}"] if kind == "site" else []
    env = {"PYTHONPATH": str(request.config.rootpath)}
    server = start_server("app", "--room", *site, command=station_after(WITH_A_VPN), env=env)
    wifi, vpn = f"198.51.100.7:{server.port}", f"192.0.2.6:{server.port}"
    start_class(view := visit.blank(), class_link(server))
    menu = view.get_by_label("Address")
    expect(menu.locator("option")).to_have_text([f"{wifi} (Wi-Fi)", f"{vpn} (OpenVPN, VPN or virtual)"])
    view.get_by_text("Students cannot connect?").click()
    expect(view.get_by_text("“Windows Firewall” in")).to_be_visible()

    with view.context.expect_page() as opened:
        view.get_by_role("link", name="Notes and worksheet").click()
    wait_for_widgets(notes := opened.value)
    expect(notes.locator("#rendered_cells")).to_contain_text(re.compile(rf"http://{wifi}/\S*lesson-1\.\w+\?code=7B"))
    menu.select_option(f"http://{vpn}")
    wait_until(lambda: f"Students now join at http://{vpn} (OpenVPN" in server.log)
    notes.get_by_label("Class code").first.fill("8C")
    notes.keyboard.press("Enter")
    expect(notes.locator("#rendered_cells")).to_contain_text(re.compile(rf"http://{vpn}/\S*lesson-1\.\w+\?code=8C"))
