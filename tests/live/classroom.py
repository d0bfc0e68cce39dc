"""A class in one process: the real school, real pages, and between them the real line.js, in Playwright's Node.js."""

import json
import shutil
import subprocess
from collections import deque
from pathlib import Path
from urllib.parse import parse_qsl, urlsplit

import playwright
import pytest

from station.course.work import read_work
from station.errors import StationError
from station.live import messages, news, requests
from station.live.school import School
from station.serve.live.routes import STATIC
from tests.examples import within
from tests.live.books import view_of
from widgets import Ask, LessonPlayer
from widgets.frame.stack import discard
from widgets.lesson.practice import QuestionCard

_OPENING = "from tests.plans import plan\nfrom widgets import Lesson\nlesson = Lesson(plan(1))"
_STEPS = {"predict": "lesson.predict()", "count": "'The exact answer'", "practise": "lesson.practise()"}
_CELLS = [{"cell_type": "code", "source": _OPENING}]
for _name, _code in _STEPS.items():
    _CELLS += [{"cell_type": "markdown", "source": f"## {_name}"}, {"cell_type": "code", "source": _code}]
SHORT_LESSON = json.dumps({"nbformat": 4, "cells": _CELLS})


class Node:
    def __init__(self):
        node = shutil.which("node", path=Path(playwright.__file__).with_name("driver"))
        source = "".join((STATIC / name).read_text("utf-8") for name in ("outbox.js", "line.js"))
        script = f"const SOURCE = {json.dumps(source)};" + Path(__file__).with_name("browsers.js").read_text("utf-8")
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "encoding": "utf-8"}
        self.process = subprocess.Popen([node, "--input-type=commonjs", "-e", script], **pipes)

    def ask(self, *command):
        print(json.dumps(command), file=self.process.stdin, flush=True)
        return json.loads(self.process.stdout.readline())


@pytest.fixture(scope="module")
def line_node():
    node = Node()
    with node.process:
        yield node


class Classroom:
    """A teacher who has started 7B on lesson 1."""

    def __init__(self, node, folder, lessons):
        self.node, self._folder, self._lessons, self.laptops = node, folder, lessons, []
        self.acknowledged = []  # Each is a student's id, and work that the class said it had stored.
        node.ask("forget", None)
        self.school = School(folder / "classes.sqlite", lessons)
        self.id = self.school.start("7B", 1).id

    @property
    def group(self):
        return self.school.running

    def join(self, name, pass_code=None):
        device = f"device-{len(self.laptops)}"
        if pass_code:
            self.group.roster.welcome_back(pass_code, device)
        laptop = Laptop(self, device, name)
        self.laptops.append(laptop)
        return laptop

    def teacher(self, kind, **facts):
        try:
            return requests.for_the_teacher(
                self.school, messages.FROM_THE_TEACHER.validate_python({"kind": kind, **facts})
            )
        finally:
            for laptop in self.laptops:
                laptop.catch_up()

    def view(self, which="teacher"):
        return view_of(self.school, which)

    def wait(self, minutes):
        self.node.ask("wait", None, 60 * minutes)
        for laptop in self.laptops:
            laptop.do("look")

    def kill(self):
        """Carry on from a copy of the one file, taken while the server has it open."""
        old = self.school.file
        self.school = School(Path(shutil.copy(old.path, old.path.with_name(f"x{old.path.name}"))), self._lessons)
        old.close()
        self.school.open()
        for laptop in self.laptops:
            if laptop.online:
                laptop.cut()
                laptop.mend()

    def close(self):
        self.school.file.close()
        for laptop in self.laptops:
            discard(laptop.player, *filter(None, [laptop.ask_page]))


class Laptop:
    """A student's browser, with the lesson open. It gets an Ask page when there is a question."""

    def __init__(self, room, device, name):
        self.room, self.device, self.online, self.hears_back = room, device, True, True
        self.id = room.group.join(name, device).id
        self._stored, self._commands, self.player, self.ask_page = {}, deque(), None, None
        self.reload()

    @property
    def lesson(self):
        return self.player.lesson

    @property
    def work(self):
        return self.lesson.work

    def reload(self):
        self._open()
        self.do("look")

    def cut(self):
        self.online = False
        self.do("lose")

    def mend(self):
        self.online = self.hears_back = True
        self.catch_up()

    def catch_up(self):
        if self.online:
            self._commands += self._greeting()
            self.do("look")

    def predict(self, guess="1/5"):
        if not self.work.guessed:
            guesses = {each.name: (each.ids or [guess])[0] for each in self.lesson.plan.predictions}
            self.work.predictions |= guesses
            self.lesson.save()
        self.do("look")

    def go(self, step):
        for index in range(1, step + 1):
            self.player.go(index)
        self.do("look")

    def answer(self, number, text):
        """Returns whether the page took the try."""
        self.predict()
        self.go(2)
        if self.player.at != 2:
            return False
        card = within(self.lesson.sections["practise"], QuestionCard)[number]
        before = len(self.work.tries(card.question.name))
        card.form.submit({"answer": text})
        taken = len(self.work.tries(card.question.name)) > before
        self.do("look")
        return taken

    def write(self, text):
        self.work.explanation = text
        self.lesson.save()
        self.do("look")

    def paste(self, code):
        self.lesson.resume(code)
        self.do("look")

    def do(self, *command):
        """Give the browser a command, and carry out all that follows from it."""
        self._commands.append(command)
        while self._commands:
            name, *words = self._commands.popleft()
            for kind, what in self.room.node.ask(name, self.device, *words):
                getattr(self, f"_{kind}")(what)
            if self._stored.get(self.id) != (text := self.lesson._autosave.text):
                self._stored[self.id] = text
                self._commands.append(("keep", text))

    def _open(self):
        discard(*filter(None, [self.player, self.ask_page]))
        self.player, self.ask_page, self.status = LessonPlayer(SHORT_LESSON), None, {}
        self.lesson.line.send = lambda message: self._commands.append(("send", message))
        if text := self._stored.get(self.id):
            self.lesson._restore(text)
        self._commands = deque([("load", self.id), ("keep", self.lesson._autosave.text)])
        self._commands += self._greeting() if self.online else [("lose",)]

    @property
    def _member(self):
        return self.room.group and self.room.group.roster.on_device(self.device)

    def _greeting(self):
        group, facts = self.room.group, {"kind": "status", "boot": "", "teacher": False}
        if group:
            facts |= news.status(group, self._member) | news.asked(group, self._member, False)
        return [("hear", facts)] if self._member else [("hear", facts), ("lose",)]

    def _reload(self, student):
        self.id = student
        self._open()

    def _tell(self, message):
        if message["kind"] == "status":
            self.status = message
            if "asked" in message and not self.ask_page:
                self.ask_page = Ask(seed=1)
        self.lesson.line.hear(message)
        if self.ask_page:
            self.ask_page.class_bar.line.hear(message)

    def _send(self, message):
        if message["kind"] != "work" or not (self.online and self._member):
            return
        sent, group = messages.FROM_A_PAGE.validate_python(message), self.room.group
        try:
            with group.file.gathering():
                whole, _ = requests.take_work(group, self._member, sent)
        except StationError as error:
            return self._commands.append(("hear", {"kind": "refused", "why": str(error), "sender": sent.sender}))
        if self.hears_back:
            group.file.fold()
            self._note(self._member.id, sent.text, sent.brought)
            self._commands.append(
                ("hear", {"kind": "kept", "sender": sent.sender, "number": sent.number, "whole": whole})
            )

    def _post(self, request):
        facts, text = dict(parse_qsl(urlsplit(request[0]).query)), request[1]
        if not self.online:
            return self._commands.append(("reply", 0))
        try:
            sending = facts["sender"], int(facts["number"]), read_work(text), "brought" in facts
            self.room.school.hear_late(facts["student"], self.device, *sending)
        except StationError:
            return self._commands.append(("reply", 410))
        self._note(facts["student"], text, "brought" in facts)
        self._commands.append(("reply", 204))

    def _note(self, student, text, brought):
        if not brought:
            self.room.acknowledged.append((student, read_work(text)))
