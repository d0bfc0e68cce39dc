"""The addresses of the live class, and the script that ties any other page to it."""

import json
from functools import cache
from pathlib import Path
from typing import Any

from tornado.web import StaticFileHandler

from station.beat.look import SCRIPT, SHEET
from station.drawing import form
from station.serve.live.addresses import students_address
from station.serve.live.downloads import ClassDownload
from station.serve.live.gradebook_line import GradebookLine
from station.serve.live.joining import ClassPage, JoinPage
from station.serve.live.late_work import LateWork
from station.serve.live.page_line import PageLine
from station.serve.live.signing import TICKETS, SignOut, TicketOffice
from station.serve.live.sockets import TeacherLine
from station.serve.plain import PlainErrors, TeacherLink
from station.serve.sign_ins import HOURS

STATIC = Path(__file__).with_name("static")


class TeacherView(ClassPage):
    """An empty page, which its socket fills."""

    def get(self, *args: Any) -> None:
        if "key" in self.request.query_arguments or not self.is_teacher:
            self.lead_teacher_to(self.request.path)
        else:
            self.show("board.html", view=args[0] or "teacher", hours=HOURS)


class ClassAddress(ClassPage):
    """Where students find this server, for the links that the teacher shares."""

    def get(self, *args: Any) -> None:
        self.set_header("Content-Type", "text/plain")
        self.finish(students_address(self.board))


class ClassScript(StaticFileHandler):
    def set_extra_headers(self, path: str) -> None:
        self.set_header("Cache-Control", "no-cache")


def class_routes() -> list[Any]:
    return [
        (r"/teacher", TeacherLink),
        (r"(?i)/join/?", JoinPage),
        (r"/class(?:/(projector|gradebook)|/)?", TeacherView),
        (rf"{TICKETS}/.*", TicketOffice),
        (r"/class/sign-out(/others)?", SignOut),
        (r"/class/address", ClassAddress),
        (r"/class/late", LateWork),
        (r"/class/line", PageLine),
        (r"/class/(teacher|projector)/line", TeacherLine),
        (r"/class/(gradebook)/line", GradebookLine),
        (r"/class/(?:gradebook/(.+)|games\.zip)", ClassDownload),
        (r"/class/static/(form\.js)", ClassScript, {"path": str(Path(form.__file__).parent)}),
        (r"/class/static/(\w+\.js)", ClassScript, {"path": str(STATIC)}),
    ]


def leads_to_class(handler: PlainErrors) -> bool:
    """While a class is running, the bare address is the way into it."""
    return bool(handler.door.live and handler.door.live.school.running and not handler.is_teacher)


def class_head(handler: PlainErrors) -> str:
    """What goes in the head of a page that is served to a room. It is inline, so that an offline copy has it too."""
    if handler.door.live is None:
        return ""
    facts = {"cookie": handler.cookie_name("student"), "pageUrl": handler.page_url("{}")}
    return _head(json.dumps(facts))


@cache
def _head(facts: str) -> str:
    names = "chip.css", "sign_in.js", "socket.js", "outbox.js", "line.js", "beat.js", "chip.js"
    style, *scripts = ((STATIC / name).read_text("utf-8") for name in names)
    script = "".join([Path(form.__file__).with_suffix(".js").read_text("utf-8"), SCRIPT, *scripts])
    return f"<style>{style}{SHEET}</style><script>{{ const server = {facts};\n{script}}}</script>"
