"""What every page of `station app` shares: errors in plain words, and knowing the teacher's browser."""

from functools import cached_property
from pathlib import Path
from typing import Any

import jinja2
from tornado.web import Finish, HTTPError, RequestHandler

from station.live.roster import hashed
from station.pages import TEACHER
from station.serve.door import Door

LOOK = Path(__file__).with_name("voila") / "templates/station"
TEMPLATES = jinja2.Environment(loader=jinja2.FileSystemLoader(LOOK), autoescape=True)


class PlainErrors(RequestHandler):
    """Answers with a page in plain words. By itself, it answers "not found"."""

    def write_error(self, status_code: int, **kwargs: Any) -> None:
        self.set_header("Content-Type", "text/html; charset=utf-8")
        self.set_header("Cache-Control", "no-store")
        self.finish(TEMPLATES.get_template("error.html").render(status_code=status_code, home_url="/"))

    def get(self, *args: Any) -> Any:
        raise HTTPError(404)

    @property
    def door(self) -> Door:
        return self.settings["door"]

    @property
    def key_cookie(self) -> str:
        return self.cookie_name("teacher")

    @property
    def is_teacher(self) -> bool:
        """Is this browser signed in just now? Ask before writing or changing anything: see `sign_in`."""
        return self.door.sign_ins.lasts(self.sign_in)

    @property
    def proof(self) -> str:
        """A websocket can have no header of its own, so it gives the proof as its subprotocol."""
        return self.request.headers.get("X-Station-Proof") or self.request.headers.get("Sec-WebSocket-Protocol", "")

    @cached_property
    def sign_in(self) -> str:
        """The name of the sign-in that this request proves, or "".

        A browser that follows a link shows only its cookie. Then the request ends here, with a page that fetches a
        ticket and asks again.
        """
        sign_ins, name = self.door.sign_ins, hashed(self.get_cookie(self.key_cookie) or "")
        if not sign_ins.lasts(name):
            return ""
        ticket = self.get_query_argument("ticket", None)
        if sign_ins.is_proof(name, self.proof) or (ticket and sign_ins.spend_ticket(name, ticket)):
            return name
        if ticket != "" and self.request.method == "GET" and "text/html" in self.request.headers.get("Accept", ""):
            self.set_status(401)
            raise Finish(self._signing_in())
        return ""

    def cookie_name(self, what: str) -> str:
        return f"station-{what}-{self.settings['port']}"  # Ports of one host share their cookies.

    def give_cookie(self, what: str, value: str, days: int | None = None, *, for_scripts: bool = False) -> None:
        secure = self.request.headers.get("X-Forwarded-Proto") == "https"
        self.set_cookie(
            self.cookie_name(what), value, expires_days=days, httponly=not for_scripts, samesite="Lax", secure=secure
        )

    def lead_teacher_to(self, path: str) -> None:
        """Trade the secret in a link for a sign-in, so that it does not stay in view on the projector."""
        if self.door.is_key(self.get_argument("key", "")):
            cookie, proof = self.door.sign_ins.begin(self.get_cookie(self.key_cookie) or "")
            self.give_cookie("teacher", cookie)
            self.finish(self._signing_in(proof, path))
        elif self.is_teacher:
            self.redirect(path)
        else:
            raise HTTPError(403)

    def _signing_in(self, proof: str = "", to: str = "") -> str:
        self.set_header("Content-Type", "text/html; charset=utf-8")
        self.set_header("Cache-Control", "no-store")
        self.set_header("Referrer-Policy", "no-referrer")
        self.set_header("Content-Security-Policy", "frame-ancestors 'self'")
        return TEMPLATES.get_template("signing_in.html").render(proof=proof, to=to)

    def page_url(self, notebook: str) -> str:
        return self.settings["page_url"].format(notebook)


class TeacherLink(PlainErrors):
    def get(self, *args: Any) -> None:
        self.lead_teacher_to(self.page_url(TEACHER))
