import os
import re
import shutil
import socket
import subprocess
import sys
from collections import Counter
from types import SimpleNamespace

import nbformat
import psutil
import pytest
from tornado.web import HTTPError
from typer.testing import CliRunner

from station.cli import app
from station.formats import resources
from station.pages import is_for_students
from station.serve import lab, network, pages
from station.serve.door import Door
from station.serve.live.opening import open_classes
from tests.lessons.pages import notebook
from tests.serve.adapters import adapter, pretend
from widgets.frame.theme import style_sheet


@pytest.fixture
def launch(monkeypatch, tmp_path):
    """Runs the command as far as its announcement, on loopback whatever it asks for, on a pretend network."""
    pretend({"tun0": adapter("10.8.0.6"), "wifi": adapter("192.0.2.7")}, monkeypatch.setattr)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(os, "environ", dict(os.environ))
    monkeypatch.setattr("webbrowser.open", lambda url: None)
    seen, listen = SimpleNamespace(), network.listen

    def listen_on_loopback(host, port):
        seen.host = host
        return listen("127.0.0.1", port)

    def serve(door, sockets, on_ready):
        seen.door, seen.port = door, sockets[0].getsockname()[1]
        on_ready()
        sockets[0].close()

    monkeypatch.setattr(network, "listen", listen_on_loopback)
    monkeypatch.setattr("station.serve.app.serve", serve)

    def run(*words):
        seen.said = CliRunner().invoke(app, words, catch_exceptions=False).output
        return seen

    return run


@pytest.mark.parametrize("words", [(), ("app",)])
def test_the_default_is_this_computer_only(launch, words):
    seen = launch(*words)
    assert (seen.host, seen.door.room) == ("127.0.0.1", False)
    assert "Only this computer" in seen.said
    assert seen.door.key not in seen.said


@pytest.mark.parametrize("words", [["--host"], ["--host", "--no-browser"], ["--host", "0.0.0.0"]])
def test_host_serves_a_room_and_says_where_and_to_whom(launch, words):
    seen = launch("app", *words)
    assert (seen.host, seen.door.room) == ("0.0.0.0", True)
    assert f"join at http://192.0.2.7:{seen.port} (wifi)\n" in seen.said
    assert f"other addresses: http://10.8.0.6:{seen.port} (tun0, VPN or virtual)\n" in seen.said
    assert "Anyone on the same network" in seen.said
    assert f"/teacher?key={seen.door.key}" in seen.said
    assert re.search(rf"Start a class.*/class\?key={seen.door.key}", seen.said)


def test_on_windows_it_names_the_program_that_the_firewall_must_allow(launch, monkeypatch):
    monkeypatch.setattr("platform.system", lambda: "Windows")
    said = launch("app", "--host").said
    assert f"Windows Firewall may be blocking {psutil.Process().exe()}\n" in said
    heading, page = re.search(r'"(.+)" in (docs/\w+\.md)', said).groups()
    assert f"## {heading}\n" in (resources.NOTEBOOKS.parent / page).read_text("utf-8")


def test_it_says_when_simulation_will_be_slow(launch, monkeypatch):
    assert "slower" not in launch("app").said
    monkeypatch.setitem(sys.modules, "numba", None)
    assert "simulation is much slower" in launch("app").said


def test_a_busy_port_gives_way_to_the_next(launch):
    with socket.create_server(("127.0.0.1", 0)) as other:
        busy = other.getsockname()[1]
        seen = launch("app", f"--port={busy}")
    assert seen.port > busy
    assert f"Port {busy} is not free, so this is port {seen.port}." in seen.said


@pytest.mark.parametrize("words", [["app", "--host="], ["lab", "--port=70000"], ["app", "--notebooks=no-such"]])
def test_bad_options_exit_2_with_no_traceback(words):
    result = subprocess.run([sys.executable, "-m", "station", *words], capture_output=True, text=True)
    assert result.returncode == 2
    assert words[1].partition("=")[0] in result.stderr
    assert "Traceback" not in result.stderr


def test_one_device_cannot_fill_the_room(tmp_path):
    door = Door(tmp_path, room=True, max_pages=6)
    with door.place_for("a", Counter(a=3)):
        with pytest.raises(HTTPError, match="503"), door.place_for("a", Counter(a=3)):
            pass
        with door.place_for("b", Counter(a=3, b=1)), pytest.raises(HTTPError, match="503"):
            door.place_for("c", Counter(a=3, b=1)).__enter__()


def test_a_room_gets_every_notebook_but_the_teachers():
    names = {path.stem for path in resources.NOTEBOOKS.glob("*.ipynb")} | {"lesson-10", "teacher-Copy1"}
    to_edit = {"lesson-template", "investigation"}
    assert {name for name in names if not is_for_students(name)} == {"teacher", "teacher-Copy1", *to_edit}


def test_a_room_keeps_the_teachers_page_from_students_under_any_name(tmp_path):
    shutil.copy(resources.NOTEBOOKS / "teacher.ipynb", tmp_path / "lesson-42.ipynb")
    shutil.copy(resources.NOTEBOOKS / "lesson-1.ipynb", tmp_path)
    door = Door(tmp_path, room=True, max_pages=1)
    door.check("lesson-1.ipynb", teacher=False), door.check("lesson-42.ipynb", teacher=True)
    with pytest.raises(HTTPError, match="404"):
        door.check("lesson-42.ipynb", teacher=False)


@pytest.mark.parametrize("word", ["opens", "chooses"])
@pytest.mark.parametrize("number", [2, 12])
def test_a_room_runs_a_new_or_changed_lesson_only_after_the_teachers_word(tmp_path, number, word):
    changed = notebook(2, "from dataclasses import replace\nbag = ['orange', 'orange', 'yellow', 'brown']")
    changed = changed.replace("plan = plan_for(bag)", f"plan = replace(plan_for(bag), number={number})")
    (path := tmp_path / f"lesson-{number}.ipynb").write_text(changed)
    shutil.copy(resources.NOTEBOOKS / "lesson-1.ipynb", tmp_path)
    with open_classes(tmp_path / "classes.sqlite", tmp_path, None, list) as (board, _):
        door = Door(tmp_path, room=True, max_pages=1, live=board)
        door.check("lesson-1.ipynb", teacher=False)
        with pytest.raises(HTTPError, match="423"):
            door.check(path.name, teacher=False)
        door.check(path.name, teacher=True) if word == "opens" else board.school.start("7B", number)
        door.check(path.name, teacher=False)


def test_the_copy_for_jupyterlab_is_never_overwritten(tmp_path, monkeypatch):
    bundled = tmp_path / "bundled"
    bundled.mkdir()
    (bundled / "home.ipynb").write_text("original")
    monkeypatch.setattr(resources, "IN_CHECKOUT", False)
    monkeypatch.setattr(resources, "NOTEBOOKS", bundled)
    monkeypatch.chdir(tmp_path)
    copy = lab.working_folder()
    (copy / "home.ipynb").write_text("edited")
    (bundled / "new.ipynb").write_text("new")
    monkeypatch.chdir(copy)
    assert lab.working_folder() == copy
    assert {path.name: path.read_text() for path in copy.iterdir()} == {"home.ipynb": "edited", "new.ipynb": "new"}


def test_a_pages_title_is_its_own_or_its_heading_or_its_name():
    notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell("# a comment")])
    assert pages.title_of(notebook, "/render/play-escape.ipynb") == "Play escape · Station Lab"
    notebook.cells.append(nbformat.v4.new_markdown_cell("## Small\n# Big\ntext"))
    assert pages.title_of(notebook, "x.ipynb") == "Big · Station Lab"
    notebook.metadata["title"] = "Station Lab"
    assert pages.title_of(notebook, "x.ipynb") == "Station Lab"


@pytest.mark.parametrize("sheet", ["voila/templates/station/static/page.css", "live/templates/class.css"])
def test_the_page_has_the_themes_colours(sheet):
    css = (pages.DATA_FOLDER / sheet).read_text(encoding="utf-8")
    values = re.findall(r"(--sl-\w+): (.+);", css)
    assert values
    assert [pair for pair in values if "{}:{};".format(*pair) not in style_sheet()] == []
