"""Real servers, under the limits and settings of other operating systems."""

import os
import shutil
import signal
from contextlib import ExitStack, closing
from http.client import HTTPConnection
from urllib.request import urlopen
from uuid import uuid4

import pytest

from station.serve.limits import make_room_for
from tests.browser.servers import PATIENCE, Server, station_after, wait_until, write_notebook
from tests.live.clients import bare_site

pytestmark = pytest.mark.skipif(os.name != "posix", reason="The imitations need POSIX limits")

MAC_FILES = """
import resource
resource.setrlimit(resource.RLIMIT_NOFILE, (256, resource.getrlimit(resource.RLIMIT_NOFILE)[1]))
"""
WINDOWS_SELECT = """
import select
def limited(*groups, usual=select.select):
    if any(len(group) > 512 for group in groups[:3]):
        raise ValueError("too many file descriptors in select()")
    return usual(*groups)
select.select = limited
import selectors
selectors.SelectSelector._select = staticmethod(limited)
selectors.DefaultSelector = selectors.SelectSelector
"""
# A signal does not end Windows' select(). Here it goes to another thread, which has the same effect.
DEAF_SELECT = """
import signal, threading
threading.Thread(target=threading.Event().wait, daemon=True).start()
signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
signal.signal(signal.SIGINT, signal.default_int_handler)
"""
IN_A_TERMINAL = "import signal\nsignal.signal(signal.SIGHUP, signal.SIG_DFL)"
TYPES = {".js": "javascript", ".mjs": "javascript", ".css": "text/css", ".svg": "image/svg+xml", ".wasm": "/wasm"}
BAD_REGISTRY = f"""
import mimetypes
for ending in {list(TYPES)}:
    mimetypes.add_type("text/plain", ending)
"""
SHORT_MINUTE = """
from station.serve import janitor
janitor.SHUT_DOWN_AFTER = 0.1
expect_page = janitor.Janitor.expect_page
janitor.Janitor.expect_page = lambda self, id: (print("Expecting", id, flush=True), expect_page(self, id))
"""


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("notebooks")
    write_notebook(folder, "home", "print('Answer:', 6 * 7)")
    return folder


@pytest.fixture(scope="module")
def room(folder, tmp_path_factory):
    static = tmp_path_factory.mktemp("data") / "labextensions"
    static.mkdir()
    for ending in TYPES:
        (static / f"file{ending}").touch()
    command = station_after(WINDOWS_SELECT, MAC_FILES, BAD_REGISTRY, SHORT_MINUTE)
    with Server("app", "--room", notebooks=folder, command=command, env={"JUPYTER_PATH": str(static.parent)}) as server:
        yield server


def test_a_room_holds_more_connections_than_a_mac_opens_or_windows_selects(room):
    make_room_for(60)  # This process holds the other ends.
    with ExitStack() as stack:
        devices = [stack.enter_context(closing(HTTPConnection("127.0.0.1", room.port, 20))) for _ in range(600)]
        for device in devices + devices[::50]:
            device.request("GET", "/")
            with device.getresponse() as reply:
                assert reply.status == 302
        assert len(room.connections()) >= 600
        assert b"Answer: 42" in urlopen(room.url("home"), timeout=PATIENCE).read()
    assert "Traceback" not in room.log


def test_files_have_their_standard_types_whatever_the_registry_says(room):
    for ending, kind in TYPES.items():
        assert kind in urlopen(f"{room.base}voila/labextensions/file{ending}").headers["Content-Type"]


def test_a_page_that_never_connects_loses_its_place(room):
    assert b"Answer: 42" in urlopen(room.url("home"), timeout=PATIENCE).read()
    wait_until(lambda: not room.kernels(), "the kernel to go")


def test_the_janitor_hears_when_a_page_asks_after_its_kernel(room):
    kernel = uuid4()
    with pytest.raises(OSError, match="404"):
        urlopen(f"{room.base}api/kernels/{kernel}")
    assert f"Expecting {kernel}" in room.log


def test_ctrl_c_stops_an_idle_site_whose_select_hears_no_signal(tmp_path):
    with Server("app", f"--site={bare_site(tmp_path)}", command=station_after(WINDOWS_SELECT, DEAF_SELECT)) as server:
        wait_until(lambda: server.process.status() == "sleeping", "the server to wait for its sockets")
        server.process.send_signal(signal.SIGINT)
        assert server.process.wait(PATIENCE) == 0


@pytest.mark.parametrize("kind", ["voila", "site"])
def test_a_closed_terminal_stops_it_in_good_order(tmp_path, folder, kind):
    (scratch := tmp_path / "scratch").mkdir()
    site = [f"--site={shutil.make_archive(tmp_path / 'site', 'zip', bare_site(tmp_path / 'site'))}"]
    options = {"notebooks": folder, "command": station_after(IN_A_TERMINAL), "env": {"TMPDIR": str(scratch)}}
    with Server("app", "--room", *(site if kind == "site" else []), **options) as server:
        urlopen(server.base, timeout=PATIENCE).read()
        children = server.process.children(recursive=True)
        assert len(server.kernels()) == (kind == "voila") and [*scratch.glob(f"*{kind}*")]
        for _ in range(2):  # From the shell, and from the system.
            server.process.send_signal(signal.SIGHUP)
        assert server.process.wait(PATIENCE) == 0 and "Traceback" not in server.log
        assert [each for each in children if each.is_running()] == [] and not [*scratch.glob(f"*{kind}*")]


def test_a_limit_that_cannot_be_raised_is_stated_and_the_extra_page_refused(folder):
    fixed = "import resource\nresource.setrlimit(resource.RLIMIT_NOFILE, (140, 140))"
    with Server("app", "--room", notebooks=folder, command=station_after(fixed)) as server:
        assert "holds only 1 of the 60 pages" in server.log
        assert b"Answer: 42" in urlopen(server.url("home"), timeout=PATIENCE).read()
        with pytest.raises(OSError, match="503") as refusal:
            urlopen(server.url("home"), timeout=PATIENCE)
        assert b"The room is full" in refusal.value.read()
