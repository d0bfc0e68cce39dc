"""What a room's visitors get, and what they do not. The server has a room's rules but listens on loopback."""

import os
import re
from pathlib import Path

import psutil
import pytest
from playwright.sync_api import expect

from station.formats.resources import NOTEBOOKS
from tests.browser.boards import start_long_run
from tests.browser.helpers import wait_for_widgets
from tests.browser.kernels import kernel_id
from tests.browser.servers import scratch_server, station_after, wait_until, write_notebook

HOME = """
import os
from widgets.frame.host import host
hidden_source = "Room: {}, workers: {}"
print(hidden_source.format(host().serves_a_room, os.environ["STATION_WORKERS"]))
"""

# Asks the page's own kernel to run code, then for its name; the kernel answers in order.
SEND_CODE = """id => new Promise((resolve) => {
  const socket = new WebSocket(`ws://${location.host}/api/kernels/${id}/channels?session_id=s`);
  const send = (msg_type, content) => socket.send(JSON.stringify({channel: "shell", content, metadata: {},
    parent_header: {}, header: {msg_id: msg_type, msg_type, session: "s", username: "", version: "5.3"}}));
  const answered = [];
  socket.onopen = () => { send("execute_request", {code: "1 + 1", silent: false}); send("comm_info_request", {}); };
  socket.onmessage = ({data}) => {
    const {channel, parent_header} = JSON.parse(data);
    if (channel === "shell") answered.push(parent_header.msg_id);
    if (answered.includes("comm_info_request")) resolve(answered);
  };
})"""


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("notebooks")
    write_notebook(folder, "home", HOME)
    write_notebook(folder, "teacher", "print('The answer keys')")
    write_notebook(folder, "teacher-Copy1", "print('The answer keys')")
    (folder / "marks.png").write_text("The answer keys")
    return folder


app = scratch_server("app", "--room")


def test_a_student_gets_a_page_with_no_source_on_a_modest_kernel_and_cannot_run_code(visit, app):
    page = visit("home")
    expect(page.get_by_text("Room: True, workers: 1")).to_be_visible()
    assert "hidden_source" not in page.content()
    if os.name == "posix":
        kernel = app.kernels()[kernel_id(page)]
        assert kernel.nice() > psutil.Process().nice()
        group = Path(f"/proc/{kernel.pid}/autogroup")  # Where Linux has these, they count for more.
        assert not group.exists() or group.read_text().split()[-1] == "19"
    assert page.request.post(f"{app.base}api/kernels").status in (404, 405)
    assert page.evaluate(SEND_CODE, kernel_id(page)) == ["comm_info_request"]


def test_only_the_products_pages_are_served(visit, app):
    client = visit.blank().request
    expected = {
        "voila/render/teacher.ipynb": 403,
        "teacher": 403,
        "teacher?key=é": 403,
        "voila/render/Teacher.ipynb": 404,
        "voila/render/teacher.ipynb/": 404,
        "voila/render/.%2Fteacher.ipynb": 404,
        "voila/render/teacher-Copy1.ipynb": 404,
        "voila/render/marks.png": 404,
        "voila/files/marks.png": 404,
        "voila/files/home.ipynb": 404,
        "voila/api/contents": 404,
        "api/contents/home.ipynb": 404,
        "api/kernels": 404,
    }
    assert {path: client.get(f"{app.base}{path}").status for path in expected} == expected
    assert client.get(f"{app.base}voila/tree", max_redirects=0).headers["location"].endswith("/home.ipynb")


def test_the_secret_link_opens_the_teachers_page_until_the_browser_signs_out(visit, app):
    link = re.search(r"http\S+/teacher\?key=(\S+)", app.log)
    page = visit.blank()
    page.goto(link[0])
    wait_for_widgets(page)
    expect(page.get_by_text("The answer keys")).to_be_visible()
    assert link[1] not in page.url + page.content()
    stranger = visit("teacher", wait=False)
    expect(stranger.get_by_role("heading")).to_have_text("This page is for the teacher")

    deaf = visit.blank(beside=page)  # A page that will not leave when it is told to.
    deaf.route_web_socket("**/class/line", lambda socket: None)
    deaf.goto(page.url)
    wait_for_widgets(deaf)
    kernel = app.kernels()[kernel_id(deaf)]
    view = visit.blank(beside=page)
    view.goto(f"{app.base}class")
    view.get_by_role("button", name="Sign out", exact=True).click()
    expect(page.get_by_role("heading", name="This page is for the teacher")).to_be_visible()
    wait_until(lambda: not kernel.is_running(), "the teacher's kernel to end")


def test_a_full_room_says_so_and_has_space_once_a_page_closes(visit, start_server, folder):
    server = start_server("app", "--room", "--max-pages=1", notebooks=folder, command=station_after())
    first = visit("home", server=server)
    second = visit("home", server=server, wait=False)
    expect(second.get_by_role("heading")).to_have_text("The room is full")
    assert len(server.kernels()) == 1
    first.close()
    wait_until(lambda: second.reload().ok, "a free place")
    expect(second.get_by_text("Room: True")).to_be_visible()


def test_one_students_long_run_holds_up_nobody_and_ends_with_their_page(visit, start_server):
    server = start_server("app", "--room", notebooks=NOTEBOOKS, command=station_after())
    greedy = start_long_run(visit, server)
    busy = server.kernels()[kernel_id(greedy)]
    so_far = greedy.locator(".sl-progress").text_content()

    other = visit("workbench", server=server)
    expect(other.get_by_text("in each seat in turn")).to_be_visible(timeout=120_000)  # The report's last line.
    expect(greedy.locator(".sl-progress")).not_to_have_text(so_far)
    expect(greedy.locator(".sl-progress")).to_contain_text("of 200,000 games")
    greedy.close()
    wait_until(lambda: not busy.is_running(), "the long run's kernel to end")
