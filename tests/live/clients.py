"""Scripted students and teachers, who talk to a real server as its pages do. For tests and benchmarks."""

import json
import random
import re
import shutil
from contextlib import ExitStack
from html import unescape
from http.cookiejar import CookieJar
from urllib.error import HTTPError
from urllib.parse import urlencode
from urllib.request import HTTPCookieProcessor, ProxyHandler, Request, build_opener

from websockets.sync.client import connect

from station.course.mystery import made_up, seal
from station.course.questions import decimal
from station.course.work import Work
from station.formats.resources import NOTEBOOKS
from tests.browser.servers import PATIENCE, Server
from tests.plans import plan

TEACHERS = [
    "/class",
    "/class/gradebook",
    "/class/projector",
    "/class/gradebook/csv",
    "/class/games.zip",
    "/teacher.html",
]
_SOCKETS = ExitStack()
hang_up_all = _SOCKETS.close


def bare_site(folder):
    """A site whose pages are empty, for tests of its server."""
    pages = ["index.html", *(f"{path.stem}.html" for path in NOTEBOOKS.glob("*.ipynb"))]
    shutil.copytree(NOTEBOOKS, folder / "lab/files")
    for page in pages:
        (folder / page).write_text(f"<html><head></head><body>{page}</body></html>")
    files = [path.relative_to(folder).as_posix() for path in folder.rglob("*") if path.is_file()]
    (folder / "station-site.json").write_text(json.dumps({"format": 1, "live": True, "files": files}))
    return folder


def class_server(folder, site=None, port=0):
    """A room on loopback that keeps its classes in `folder`."""
    return Server("app", "--room", *([f"--site={site}"] if site else []), cwd=folder, port=port)


def class_link(server):
    return re.findall(r"http\S+/class\?key=\S+", server.log)[-1]


def words(html):
    return " ".join(unescape(re.sub(r"<[^>]*>", " ", html)).split())


class Line:
    def __init__(self, socket):
        self.socket, self.page = socket, ""

    def send(self, kind, **facts):
        self.socket.send(json.dumps({"kind": kind, **facts}))

    def wait_for(self, *kinds, where=lambda message: True):
        while (message := json.loads(self.socket.recv(PATIENCE)))["kind"] not in kinds or not where(message):
            pass
        return message

    def settle(self):
        """All that the server has to say before it answers a heartbeat."""
        self.send("here", page=self.page)
        heard = []
        while (message := json.loads(self.socket.recv(PATIENCE)))["kind"] != "here":
            heard.append(message)
        return heard


class Device:
    """One browser's cookies, and the teacher's proof if it has signed in."""

    def __init__(self, server):
        self.origin, self.cookies, self.proof = server.origin, CookieJar(), None
        self._opener = build_opener(ProxyHandler({}), HTTPCookieProcessor(self.cookies))

    def get(self, path, form=None, headers=None):
        """The status and the text, after any redirects."""
        address = path if path.startswith(self.origin) else self.origin + path
        headers = ({"X-Station-Proof": self.proof} if self.proof else {}) | (headers or {})
        try:
            body = urlencode(form).encode() if isinstance(form, dict) else form
            reply = self._opener.open(Request(address, headers=headers), body, PATIENCE)
        except HTTPError as error:
            reply = error
        with reply:
            self.url, self.body = reply.url, reply.read()
            return reply.status, self.body.decode(errors="replace")

    def try_pass_code(self, code):
        self.get("/join")
        return self.get("/join", {"action": "return", "pass": code})[1]

    def connect(self, path="/class/line", origin=None):
        cookies = {"Cookie": "; ".join(f"{each.name}={each.value}" for each in self.cookies)}
        options = {"origin": origin or self.origin, "proxy": None, "max_size": None, "max_queue": None}
        options["subprotocols"] = self.proof and [self.proof]
        return Line(
            _SOCKETS.enter_context(connect(f"ws{self.origin[4:]}{path}", additional_headers=cookies, **options))
        )


class Teacher(Device):
    def __init__(self, server):
        super().__init__(server)
        self.proof = re.search(r'data-proof="(.+?)"', self.get(class_link(server))[1])[1]
        self.open()

    def open(self):
        self.line = self.connect("/class/teacher/line")

    def ask(self, kind, **facts):
        """The server's answer: "done" with any lines, or "refused" with why."""
        self.line.send(kind, **facts)
        return self.line.wait_for("done", "refused")

    def start(self, name="7B", **settings):
        assert self.ask("start", **{"name": name, "lesson": 1} | settings)["kind"] == "done"
        self.class_id = re.search(r'data-kind="end" data-id="(\w+)"', self.view())[1]
        return self

    def view(self, which="teacher", **settings):
        """A view's HTML as it now is."""
        if settings:
            self.ask("set", **settings)
        line = self.connect(f"/class/{which}/line")
        with line.socket:
            return line.wait_for("html")["html"]


class Pupil(Device):
    def __init__(self, server, name=None, **form):
        super().__init__(server)
        self.number, self.sender = 0, f"sender-{id(self)}"
        self.get("/join")
        self.reply = self.get("/join", {"name": name or "", **form})
        self.open()

    def open(self, page="lesson-1"):
        self.line = self.connect()
        self.line.page = page
        self.status = self.line.wait_for("status")
        self.you = self.status.get("you")
        if self.you:
            self.line.settle()

    def send_work(self, work, number=None):
        """The server's answer."""
        self.number += number is None
        self.line.send("work", sender=self.sender, number=number or self.number, text=work.to_json())
        return self.line.wait_for("kept", "refused")


def made_up_work(lesson, seed, you, class_code="7B"):
    """What a student might have done by the end of a lesson."""
    rng, course = random.Random(seed), plan(lesson)
    work = Work(lesson=lesson, name=you["name"], code=you["code"], step=rng.choice(["simulate", "practise", "explain"]))
    for each in course.predictions:
        guess = rng.choice(["50%", "1/2", "1/3", f"{rng.randrange(5, 95)}%"])
        work.predictions[each.name] = rng.choice(each.ids) if each.ids else guess
    for question in course.questions(work.code)[: rng.randrange(1, 5)]:
        wrong = [decimal(slip.value) for slip in question.slips[:1]] + ["0.987"]
        for text in [*wrong[: rng.choice([0, 0, 1, 1, 2])], *[decimal(question.answer)] * (rng.random() < 0.8)]:
            work.add_try(question.name, text)
    work.explanation = "The bag does not remember what came out before. " * rng.randrange(3)

    def tally(chance, tries, hit, miss):
        hits = sum(rng.random() < chance for _ in range(tries))
        return {hit: hits, miss: tries - hits}

    runs = {each.tally: tally(each.exact, 100, "yes", "no") for each in course.pool() if each.view == "runs"}
    work.kept |= {"runs": [seed, 100], "runs-tally": [runs]}
    if lesson == 1:
        ways = {each.tally: tally(each.exact, rng.randrange(8, 13), "red", "blue") for each in course.pool()[:2]}
        work.kept["by-hand"] = [ways, "Eat them", []]
    if lesson == 5:
        bag = made_up(class_code)
        work.kept["mystery-tally"] = [{seal(bag): tally(bag["blue"] / 100, rng.choice([20, 120]), "blue", "red")}]
    if lesson == 6:
        shares = {"red": 13, "orange": 20, "yellow": 14, "green": 16, "blue": 24, "brown": 13}
        drawn = random.Random(seed // 3).choices(list(shares), list(shares.values()), k=55)
        work.kept["counts"] = ", ".join(f"{colour} {drawn.count(colour)}" for colour in shares)
    return work
