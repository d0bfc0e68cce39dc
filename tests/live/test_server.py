"""A real server, and scripted pages: what gets in, what is kept out, and what outlives a kill."""

import json
import re
import shutil
from io import BytesIO

import openpyxl
import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus

import station
from station.course.questions import STUCK
from station.course.setups import fitted
from station.course.work import Work, read_work
from station.design.sharing import pack
from station.live.hand_ins import hear
from station.live.school import School
from station.serve.live import views
from station.serve.live.allowance import Allowance
from station.serve.live.sockets import SENT_AWAY
from station.serve.live.switchboard import Switchboard
from tests.browser.servers import wait_until
from tests.live.clients import TEACHERS, Device, Pupil, Teacher, class_server, hang_up_all, made_up_work, words
from tests.plans import LESSONS, plan

TEACHERS += ["/lab/files/teacher.ipynb", "/lab/files/solutions/lesson-1.py"]


def closing_code(line):
    with pytest.raises(ConnectionClosed) as closed:
        line.wait_for("nothing")
    return closed.value.rcvd and closed.value.rcvd.code


def test_a_student_cannot_reach_the_teachers_side(server, teacher):
    ana = Pupil(server, "Ana")
    for path in [*TEACHERS, "/class?key=guess"]:
        assert (ana.get(path)[0], teacher.get(path)[0]) == (403, 200), path
    for path in ("/class/teacher/line", "/class/projector/line"):
        with pytest.raises(InvalidStatus, match="403"):
            ana.connect(path)
    ana.line.send("set", paused=True)
    assert "not understood" in ana.line.wait_for("refused")["why"]


def test_another_web_site_cannot_use_a_browsers_cookies(server, teacher):
    for device, path in ((teacher, "/class/teacher/line"), (Pupil(server, "Ana"), "/class/line")):
        with pytest.raises(InvalidStatus, match="403"):
            device.connect(path, origin="http://elsewhere.test")
    assert Device(server).get("/join", {"name": "No cookie"})[0] == 400
    assert "No cookie" not in teacher.view()


def test_a_student_gets_and_changes_only_their_own_work(server, teacher):
    ana, ben = Pupil(server, "Ana"), Pupil(server, "Ben")
    ana.send_work(Work(lesson=1, explanation="Ana's secret"))
    ben.sender = ana.sender
    heard = [ben.send_work(Work(lesson=1, name="Ana", explanation="Ben's own"), number=9), ben.status]
    ben.line.send("work", sender="s", number=1, text=Work(lesson=1).to_json(), student=ana.you["id"])
    heard += [ben.line.wait_for("refused"), *ben.line.settle()]
    assert not any(each in json.dumps(heard) for each in ("secret", ana.you["id"], ana.you["pass"]))
    assert "Ana Ana's secret no score" in words(teacher.view())
    stranger = Device(server).connect()
    assert set(stranger.wait_for("status")) == {"kind", "boot", "teacher", "tables", "class"}
    assert closing_code(stranger) == SENT_AWAY


def test_a_pass_code_brings_the_work_to_another_device_even_when_closed(server, teacher):
    ana = Pupil(server, "Ana")
    ana.send_work(work := made_up_work(1, 1, ana.you))
    teacher.ask("set", closed=True)
    assert "closed to newcomers" in Pupil(server, "Late").reply[1]
    phone = Pupil(server, action="return", **{"pass": " ".join(ana.you["pass"].lower())})
    assert read_work(phone.send_work(Work(lesson=1, name="Ana", code="7B"))["whole"]) == fitted(work, plan(1))
    assert "1 student, 1 online" in words(teacher.view())


def test_late_work_is_taken_only_from_the_students_own_browser(server, teacher):
    ana, ben = Pupil(server, "Ana"), Pupil(server, "Ben")
    teacher.ask("end", id=teacher.class_id)
    late = f"/class/late?student={ana.you['id']}&sender=s&number="
    work = Work(lesson=1, explanation="Late").to_json().encode()
    refused = [(ben, "1", work), (Device(server), "1", work), (ana, "one", work), (ana, "1", b"\xff{")]
    assert [device.get(late + number, body)[0] for device, number, body in refused] == [410] * 4
    assert "has come in" not in teacher.view()
    assert [ana.get(f"{late}1", work)[0] for _ in range(2)] == [204, 204]
    assert "Work from 1 student has come in" in teacher.view()
    teacher.ask("resume", id=teacher.class_id)
    assert "Ana Late no score" in words(teacher.view())
    assert teacher.get("/class/gradebook/workbook")[0] == 200
    assert "Late" in [*openpyxl.load_workbook(BytesIO(teacher.body))["Lesson 1"].values][1]


def test_a_shared_device_changes_hands(server, teacher):
    device = Pupil(server, "Ana")
    assert "in the class as Ana" in words(device.get("/")[1])
    device.get("/join", {"action": "leave"})
    assert closing_code(device.line) == SENT_AWAY
    for _ in range(2):
        device.get("/join", {"name": "Ben"})
    device.open()
    assert device.you["name"] == "Ben" and "2 students, 1 online" in words(teacher.view())


def test_a_removed_student_is_cut_off_and_can_be_put_back(server, teacher):
    ana = Pupil(server, "Ana")
    you = ana.you
    ana.send_work(Work(lesson=1, explanation="Still here"))
    teacher.ask("remove", student=you["id"], removed=True)
    assert closing_code(ana.line) == SENT_AWAY
    assert Pupil(server, action="return", **{"pass": you["pass"]}).you is None
    assert "Still here" not in teacher.view()
    teacher.ask("remove", student=you["id"], removed=False)
    ana.open()
    assert ana.you == you and "Still here" in teacher.view()


@pytest.mark.parametrize(
    "text",
    [
        "",
        "[" * 5_000,
        b"\xff\x00",
        '{"kind": "move", "table": -1, "step": 0, "move": "done"}',
        '{"kind": "work", "sender": "s", "number": 1, "text": "{\\"lesson\\": \\"one\\"}"}',
        '{"kind": "work", "sender": "s", "number": 1, "text": "{\\"lesson\\": 500}"}',
        '{"kind": "work", "sender": "s", "number": 1, "text": "{\\"lesson\\": 1, \\"name\\": \\"\\\\ud800\\"}"}',
        json.dumps({"kind": "work", "sender": "s", "number": 1, "text": " " * 100_001}),
    ],
    ids=range(8),
)
def test_a_bad_message_is_refused_and_the_line_stays(server, teacher, text):
    ana = Pupil(server, "Ana")
    ana.line.socket.send(text)
    assert [each["kind"] for each in ana.line.settle()] == ["refused"]


def test_messages_are_limited_in_size_and_rate_and_others_carry_on(server, teacher):
    large, fast, ana = (Pupil(server, name) for name in ("Large", "Fast", "Ana"))
    with pytest.raises(ConnectionClosed):
        large.line.socket.send("x" * 300_001)
        large.line.settle()
    with pytest.raises(ConnectionClosed):
        for _ in range(10_000):
            fast.line.socket.send(" " * 200_000)
            fast.line.settle()
    assert closing_code(fast.line) == 1008
    assert ana.send_work(Work(lesson=1))["kind"] == "kept"
    for _ in range(8):
        ana.connect().settle()
    assert closing_code(ana.line) == 1013


def test_an_allowance_is_earned_back_and_is_each_ones_own():
    now = [0]
    allowance = Allowance(3, 0.5, lambda: now[0])
    assert [allowance.spend("a") for _ in range(4)] + [allowance.spend("b")] == [True, True, True, False, True]
    now[0] = 2
    assert [allowance.spend("a") for _ in range(2)] == [True, False]


def test_guessing_codes_and_joining_in_bulk_are_slowed(tmp_path, empty_site):
    with class_server(tmp_path, empty_site) as server:
        Teacher(server).start()
        guesser, ana = Pupil(server), Pupil(server, "Ana")
        guesses = (guesser.get("/join", {"action": "return", "pass": "AAAAAA"})[1] for _ in range(200))
        assert any("Too many wrong" in reply for reply in guesses)
        for _ in range(150):
            guesser.get("/join", {"action": "return", "pass": "AAAAAA"})
        assert Pupil(server, action="return", **{"pass": ana.you["pass"]}).you == ana.you
        assert any("Too many wrong" in Device(server).try_pass_code("AAAAAA") for _ in range(400))
        for number in range(199):
            (device := Device(server)).get("/join")
            if "Too many have joined" in device.get("/join", {"name": f"Bulk {number}"})[1]:
                break
        assert 118 <= number < 198
        hang_up_all()


def test_names_stay_text_and_off_the_projector_which_gives_no_answer_early(server, teacher, lessons):
    name = '"><img src=x onerror=go()>{{7*7}}'
    students = [Pupil(server, each) for each in (name, "Quentin")]
    for lesson in LESSONS:
        for seed, student in enumerate(students):
            student.send_work(made_up_work(lesson, seed, student.you).model_copy(update={"explanation": "<img>"}))
        html = teacher.view(lesson=lesson) + students[0].get("/join")[1]
        assert "<img" not in html and name in words(html)
        menu = re.search(r'name="screen".*?</select>', html, re.DOTALL)[0]
        truths = [each.why for each in lessons[lesson].plan.predictions]
        for screen in re.findall(r'value="([^"]+)"', menu):
            hidden = teacher.view("projector", screen=screen)
            signs = ["Quentin", "7*7", "Exactly:", "In the bag:", "answer is", "stray", "✓", "✗", *truths]
            assert [each for each in signs if each in words(hidden)] == [], (lesson, screen)
            assert not re.search(r'class="(truth|true|pile|choices)|stroke-dasharray="\d', hidden)
            teacher.ask("release", answer=re.search('data-answer="(?!guesses/)(.*?)"', hidden)[1], released=True)
            shown = words(teacher.view("projector"))
            assert "Quentin" not in shown
            assert any(each in shown for each in signs) or re.search("Waiting|Nobody|have joined", shown), screen


def test_behind_a_proxy_the_projector_shows_its_address_and_cookies_are_secure(server, teacher, school):
    school.start("7B", 1)
    board = Switchboard(school, [], lambda: ["http://192.0.2.7:8866/"])
    for origin, shown in (("https://maths.school.test",) * 2, ("http://127.0.0.1:8866", "192.0.2.7:8866")):
        assert f" {shown} " in words(views.draw("projector", board, origin, str))
    device = Device(server)
    device.get("/join", headers={"X-Forwarded-Proto": "https"})
    assert [(each.secure, each.has_nonstandard_attr("HttpOnly")) for each in device.cookies] == [(True, True)]


def test_the_teachers_view_tells_a_hint_from_a_wrong_try_and_links_to_the_classs_worksheet(school, group):
    ana, (first, second, *_) = group.join("Ana", "one"), group.lesson.plan.questions("7B")
    hear(group, ana, "a", 1, Work(lesson=1, code="7B", answers={"7B": {first.name: [STUCK], second.name: ["0.987"]}}))
    html = views.draw("teacher", Switchboard(school, ["lesson-1", "teacher"], list), "http://127.0.0.1:1", str)
    assert "hint 1 tried" in words(html) and html.count("try wrong") == 1 and "this computer only" in html
    assert 'href="teacher?lesson=1&amp;code=7B"' in html


def test_a_quiet_student_may_be_stuck_unless_the_class_is_held(school, group):
    ana, board = group.join("Ana", "one"), Switchboard(school, ["lesson-1"], list)
    group.set(hold="")
    board.lines.append(type("Line", (), {"student": ana.id, "page": "lesson-1", "table": None}))
    assert "stuck" not in words(views.draw("teacher", board, "", str))
    board.last_active[ana.id] -= 301
    assert "stuck: nothing new for 5 min" in words(views.draw("teacher", board, "", str))
    group.set(hold="predict")
    assert "stuck" not in words(views.draw("teacher", board, "", str))


def test_after_a_kill_the_class_is_whole_and_repeats_count_once(tmp_path, empty_site, lessons):
    archive = shutil.make_archive(tmp_path / "site", "zip", empty_site.parent, empty_site.name)
    with class_server(tmp_path, archive) as server:
        teacher = Teacher(server).start()
        ana, ben = Pupil(server, "Ana"), Pupil(server, "Ben")
        teacher.ask("set", hold="practise", screen="trials/runs/0")
        old, new, unanswered = (made_up_work(1, seed, each.you) for seed, each in enumerate((ana, ana, ben), start=1))
        ana.send_work(old), ana.send_work(new)
        rules = pack(station.load("tiny-bag"))
        ana.line.send("open", token="t", rules=rules, bot="loner", pace="fast")
        ana.line.send("begin", table=1)
        ana.line.send("move", table=1, step=0, move="start A1")
        before = ana.line.wait_for("table", where=lambda table: table["moves"] and not table["goes_on"])["moves"]
        ben.line.send("work", sender=ben.sender, number=1, text=unanswered.to_json())
        ana.send_work(Work(lesson=2, explanation="Said to be stored"), number=7)
        server.kill()
    hang_up_all()
    copy = School(shutil.copy(tmp_path / "station-classes.sqlite", tmp_path / "copy.sqlite"), lessons)
    copy.open()
    assert copy.running.book.students(2)[0].work.explanation == "Said to be stored"
    copy.file.close()
    with class_server(tmp_path, archive, server.port) as server:
        for each in (teacher, ana, ben):
            each.open()
        assert (ana.status["hold"], ben.you["name"]) == ("practise", "Ben")
        for _ in range(2):
            ana.send_work(new, number=2), ana.send_work(old, number=1), ben.send_work(unanswered, number=1)
        hits = sum(each.kept["runs-tally"][0]["Red again, put back"]["yes"] for each in (new, unanswered))
        assert f'data-value="{hits / 200}" data-n="200"' in teacher.view("projector")
        ana.line.send("move", table=1, step=0, move="start A1")
        assert ana.line.wait_for("table")["moves"] == before
        ana.line.send("vacate", table=1, seat=0)
        record = ana.line.wait_for("table", where=lambda table: table["record"])["record"]
        assert station.Game.from_json(record).moves[: len(before)] == before
        wait_until(lambda: "n = 200" in teacher.view())
        assert teacher.get("/class/games.zip")[0] == 200 and b"table-1.json" in teacher.body
        assert server.process.children() == [] and "Traceback" not in server.log
        hang_up_all()
