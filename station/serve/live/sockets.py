"""What the class's websockets share, and the one from each of the teacher's views."""

import json
from contextlib import suppress
from typing import Any

from pydantic import TypeAdapter, ValidationError
from tornado.web import HTTPError
from tornado.websocket import WebSocketClosedError, WebSocketHandler

from station.errors import StationError
from station.formats.files import FILE_LIMIT
from station.live import requests
from station.live.messages import FROM_THE_TEACHER, Message
from station.serve.live import charts, views
from station.serve.live.addresses import students_address
from station.serve.live.joining import ClassPage
from station.serve.network import labelled

OFFLINE_SECONDS = 16  # A device that has gone to sleep shows as offline within this.
PING_SECONDS = (OFFLINE_SECONDS - 5) / 2  # Tornado waits this long to ping, as long for the answer, and then 5 s more.
SENT_AWAY = 4000  # The closing code for a browser that has no place here. Tornado gives 1000 for a missed ping.


class ClassSocket(WebSocketHandler, ClassPage):
    """Tornado refuses one that another web site opens. Each message is checked against `understood`."""

    understood: TypeAdapter[Message]
    ping_interval = ping_timeout = PING_SECONDS
    student, page = "", ""
    table: int | None = None

    def initialize(self) -> None:
        self._said: dict[str, object] = {}

    def select_subprotocol(self, subprotocols: list[str]) -> str | None:
        return next(iter(subprotocols), None)  # It is the proof. A browser hangs up unless it gets that back.

    def on_message(self, text: str | bytes) -> None:
        try:
            message = self.understood.validate_json(text)
        except ValidationError:
            return self.say("refused", why="That message was not understood. Reload the page.")
        try:
            self.hear(message)
        except StationError as error:
            self.refuse(error, message)

    def hear(self, message: Message) -> None:
        raise NotImplementedError

    def hang_up(self, code: int = SENT_AWAY) -> None:
        self.on_close()
        self.close(code)

    def refuse(self, error: StationError, message: Message) -> None:
        self.say("refused", why=str(error), sender=getattr(message, "sender", None))

    def say(self, kind: str, **facts: Any) -> None:
        with suppress(WebSocketClosedError):
            self.write_message(json.dumps({"kind": kind, **facts})).add_done_callback(_never_mind)

    def is_new(self, topic: str, facts: object) -> bool:
        """Have these changed since this page was last told?"""
        new, self._said[topic] = self._said.get(topic) != facts, facts
        return new


class TeacherLine(ClassSocket):
    """It gets a view's whole HTML whenever that changes."""

    understood = FROM_THE_TEACHER
    max_message_size = 2 * FILE_LIMIT
    room = charts.USUAL_ROOM

    def prepare(self) -> None:
        super().prepare()
        if not (self.is_teacher or self.proof):  # A page cannot see a refusal, so one that was signed in is sent away.
            raise HTTPError(403)

    def open(self, *args: str, **kwargs: str) -> None:
        self.set_nodelay(True)
        (self.page,) = args
        if not self.is_teacher:
            return self.close(SENT_AWAY)
        self.board.boards.append(self)
        self.board.tell_everyone()

    def on_close(self) -> None:
        if self in self.board.boards:
            self.board.boards.remove(self)

    def catch_up(self) -> None:
        if not self.is_teacher:
            return self.hang_up()
        if self.is_new("html", html := self.html()):
            self.say("html", html=html)

    def html(self) -> str:
        return views.draw(self.page, self.board, self.request.headers.get("Origin", ""), self.page_url, self.room)

    def carry_out(self, message: Message) -> list[str]:
        return requests.for_the_teacher(self.board.school, message)

    def hear(self, message: Message) -> None:
        if not self.is_teacher:
            return self.catch_up()
        if message.kind == "here":
            self.room = message.room or self.room
            self.say("here")
            return self.catch_up()  # Time alone can make a student stuck.
        address = students_address(self.board) if getattr(message, "address", None) else None
        told = self.carry_out(message)
        if message.kind == "delete":
            self.door.sign_ins.end_all_but(self.sign_in)
        self.door.sign_ins.store()
        if address and address != (chosen := students_address(self.board)):
            print(f"Students now join at {labelled(chosen)}", flush=True)
        if message.kind in ("ask", "assign") or (message.kind == "set" and message.screen is None):
            self.board.last_active.clear()  # Whoever has waited for the teacher was not stuck.
        self.board.tell_everyone()
        self.say("done", told=told)


def _never_mind(writing: Any) -> None:
    """A page may close while it is being written to."""
    if not writing.cancelled():
        writing.exception()
