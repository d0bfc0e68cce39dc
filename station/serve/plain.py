"""What every page of `station app` shares: errors in plain words, and knowing the teacher's browser."""

from pathlib import Path
from typing import Any

import jinja2
from tornado.web import HTTPError, RequestHandler

from station.pages import TEACHER
from station.serve.door import Door

LOOK = Path(__file__).with_name("voila") / "templates/station"
_TEMPLATES = jinja2.Environment(loader=jinja2.FileSystemLoader(LOOK), autoescape=True)


class PlainErrors(RequestHandler):
    """Answers with a page in plain words. By itself, it answers "not found"."""

    def write_error(self, status_code: int, **kwargs: Any) -> None:
        self.set_header("Content-Type", "text/html; charset=utf-8")
        self.finish(_TEMPLATES.get_template("error.html").render(status_code=status_code, home_url="/"))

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
        return self.door.is_teachers(self.get_cookie(self.key_cookie) or "")

    def cookie_name(self, what: str) -> str:
        return f"station-{what}-{self.settings['port']}"  # Ports of one host share their cookies.

    def give_cookie(self, what: str, value: str, days: int | None = None, *, for_scripts: bool = False) -> None:
        secure = self.request.headers.get("X-Forwarded-Proto") == "https"
        self.set_cookie(
            self.cookie_name(what), value, expires_days=days, httponly=not for_scripts, samesite="Lax", secure=secure
        )

    def admit_teacher(self) -> None:
        """Trade the secret in a link for a cookie, so that it does not stay in view on the projector."""
        if not (self.door.is_key(self.get_argument("key", "")) or self.is_teacher):
            raise HTTPError(403)
        self.give_cookie("teacher", self.door.lasting_key)

    def page_url(self, notebook: str) -> str:
        return self.settings["page_url"].format(notebook)


class TeacherLink(PlainErrors):
    def get(self, *args: Any) -> None:
        self.admit_teacher()
        self.redirect(self.page_url(TEACHER))
