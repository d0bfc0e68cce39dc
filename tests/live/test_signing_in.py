"""The teacher's sign-in: how long it lasts, what ends it, and what is of no use without the browser."""

import copy
import re
import sqlite3
from contextlib import closing
from pathlib import Path
from shutil import copyfile

import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus

from station.live.roster import hashed
from station.live.store import ClassFile
from station.serve.live.sockets import SENT_AWAY
from station.serve.sign_ins import HOURS, SignIns
from tests.live.clients import TEACHERS, Device, Teacher, class_link, class_server, hang_up_all

LINK = {"Accept": "text/html"}


def with_cookies_of(teacher, server):
    """All that a server on another port receives from the teacher's browser."""
    other = Device(server)
    for cookie in teacher.cookies:
        other.cookies.set_cookie(copy.copy(cookie))
    return other


def is_sent_away(line):
    with pytest.raises(ConnectionClosed) as closed:
        line.wait_for("nothing")
    return closed.value.rcvd.code == SENT_AWAY


def test_the_cookie_alone_gets_nothing_and_nor_does_the_proof(server, teacher):
    other = with_cookies_of(teacher, server)
    for path in TEACHERS:
        assert (other.get(path)[0], teacher.get(path)[0]) == (403, 200), path
        status, page = other.get(path, headers=LINK)
        assert status == 401 and 'data-proof=""' in page
        assert other.get(f"/class/ticket{path}", {"proof": ""}, LINK)[0] == 403
    assert [other.get(path, {})[0] for path in ("/class/sign-out", "/class/sign-out/others")] == [403, 403]
    with pytest.raises(InvalidStatus, match="403"):
        other.connect("/class/teacher/line")
    assert not other.connect().wait_for("status")["teacher"] and teacher.connect().wait_for("status")["teacher"]
    other.proof = Teacher(server).proof
    assert other.get("/class")[0] == 403 and is_sent_away(other.connect("/class/teacher/line"))
    other.proof = teacher.proof
    other.cookies.clear()
    assert other.get("/class")[0] == 403


def test_a_ticket_works_once_and_leads_only_to_this_server(server, teacher):
    browser, form = with_cookies_of(teacher, server), {"proof": teacher.proof}
    assert browser.get("/class/ticket/teacher.html?code=7B", form, LINK)[0] == 200
    assert re.search(r"/teacher.html\?code=7B&ticket=[\w-]+$", spent := browser.url)
    assert browser.get(spent)[0] == 403
    browser.get(f"/class/ticket//127.0.0.1:{server.port}/home.html", form)
    assert browser.url.startswith(f"{server.origin}/127.0.0.1")


def test_signing_out_cuts_that_browsers_lines_and_no_others(server, teacher):
    leaving = Teacher(server)
    lines = [leaving.line, leaving.connect("/class/projector/line"), leaving.connect()]
    kept = with_cookies_of(leaving, server)
    kept.proof = leaving.proof
    assert kept.get("/class")[0] == 200
    leaving.get("/class/sign-out", {})
    assert all(is_sent_away(line) for line in lines)
    assert kept.get("/class")[0] == 403 and teacher.ask("set", paused=True)["kind"] == "done"


def test_signing_out_the_others_also_replaces_the_secret_links(server, teacher):
    other, link = Teacher(server), class_link(server)
    teacher.get("/class/sign-out/others", {})
    assert is_sent_away(other.line) and other.get(link)[0] == 403
    assert teacher.get("/class")[0] == Teacher(server).get("/class")[0] == 200


def test_opening_the_link_again_leaves_the_browsers_pages_open(server, teacher):
    teacher.proof = re.search(r'data-proof="(.+?)"', teacher.get(class_link(server))[1])[1]
    assert teacher.ask("set", paused=True)["kind"] == "done" and teacher.get("/class")[0] == 200


def test_a_kill_keeps_sign_ins_but_not_those_that_delete_ended_and_the_file_holds_none(tmp_path, empty_site):
    file = tmp_path / "station-classes.sqlite"
    with class_server(tmp_path, empty_site) as server:
        teacher, other = Teacher(server), Teacher(server)
        assert not file.exists()
        teacher.ask("delete", id=teacher.start().class_id)
        assert is_sent_away(other.line)
        server.kill()
    stored = b"".join(each.read_bytes() for each in tmp_path.glob("station-classes*"))
    (cookie,) = teacher.cookies
    assert cookie.value.encode() not in stored and teacher.proof.encode() not in stored
    with class_server(tmp_path, empty_site, server.port) as server:
        assert (teacher.get("/class")[0], other.get("/class")[0]) == (200, 403)
        cookie.value, teacher.proof = hashed(cookie.value), hashed(teacher.proof)
        assert cookie.value.encode() in stored and teacher.get("/class")[0] == 403
    hang_up_all()


def test_a_sign_in_ends_after_a_school_day_even_through_a_restart_or_a_change_of_clock(school, group):
    now = [10**9]
    before, after = SignIns(lambda: now[0]), SignIns(lambda: now[0])
    before.keep_in(school.file)
    cookie, proof = before.begin()
    now[0] += HOURS * 3600 - 1
    after.keep_in(school.file)
    assert after.is_proof(hashed(cookie), proof)
    for moment in (now[0] + 1, 0):
        now[0] = moment
        assert not after.is_proof(hashed(cookie), proof)
    assert after.begin(cookie)[0] != cookie


def test_the_secret_in_a_file_of_format_1_is_no_sign_in(tmp_path):
    path = copyfile(Path(__file__).parents[1] / "samples/classes-1.sqlite", tmp_path / "classes.sqlite")
    with closing(sqlite3.connect(path)) as database:
        (secret,) = database.execute("SELECT secret FROM teacher").fetchone()
    with closing(ClassFile(path)) as file:
        (sign_ins := SignIns()).keep_in(file)
        assert file.groups() and not sign_ins.lasts(hashed(secret)) and sign_ins.begin(secret)[0] != secret


def test_a_file_that_cannot_be_opened_stops_no_sign_in(tmp_path):
    (path := tmp_path / "classes.sqlite").write_text("Not a database. " * 100)
    sign_ins = SignIns()
    sign_ins.keep_in(ClassFile(path))
    cookie, proof = sign_ins.begin()
    assert sign_ins.is_proof(hashed(cookie), proof) and path.read_text() == "Not a database. " * 100
