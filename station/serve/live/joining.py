"""The page where a student types a name, or the pass code that brings them back."""

import secrets
from typing import Any

from tornado.web import HTTPError

from station.course.marking.names import tidy_name
from station.errors import StationError
from station.live import news
from station.live.live_class import LiveClass
from station.live.roster import LONGEST_NAME, Student
from station.live.store import ClassFileError
from station.serve.live.switchboard import Switchboard
from station.serve.live.views import TEMPLATES
from station.serve.plain import PlainErrors

DAYS = 200  # For which a device stays a student's.
SHORTEST_SECRET = 20
_POLICY = "default-src 'self'; style-src 'unsafe-inline'; img-src data:; frame-ancestors 'none'"


class ClassPage(PlainErrors):
    def prepare(self) -> None:
        if self.door.live is None:
            raise HTTPError(404)
        self.board: Switchboard = self.door.live

    @property
    def device(self) -> str:
        """The secret by which this browser is known, or ""."""
        secret = self.get_cookie(self.cookie_name("device")) or ""
        return secret if len(secret) >= SHORTEST_SECRET else ""

    @property
    def member(self) -> Student | None:
        group = self.board.school.running
        return group.roster.on_device(self.device) if group else None

    def set_default_headers(self) -> None:
        self.set_header("Cache-Control", "no-store")

    def show(self, template: str, **facts: Any) -> None:
        self.set_header("Content-Security-Policy", _POLICY)
        self.finish(TEMPLATES.get_template(template).render(url=self.page_url, **facts))


class JoinPage(ClassPage):
    """The browser gets its secret with the form, so a form that is sent twice makes one student."""

    def get(self, *args: Any) -> None:
        self._form()

    def post(self, *args: Any) -> None:
        try:
            if not self.device:  # Nor does a form on another web site come with one.
                raise StationError("Try once more. If you see this again, allow cookies for this address.")
            self._act(self.board.school.running, self.get_body_argument("action", "join"))
        except StationError as error:
            self.set_status(400)
            private = isinstance(error, ClassFileError)
            self._form(problem="The teacher's computer could not save that." if private else str(error))

    def _act(self, group: LiveClass | None, action: str) -> None:
        if group is None:
            self._form()
        elif action == "leave":
            group.roster.sign_out(self.device)
            self.clear_cookie(self.cookie_name("student"))
            self.board.tell_everyone()
            self.redirect("/join", status=303)
        elif self.member:
            self._let_in(group, self.member)
        elif action == "return":
            self._let_in(group, self._returning(group))
        else:
            self._join(group, surely_new=action == "another")

    def _returning(self, group: LiveClass) -> Student:
        """A whole class may have one address, so that gets far more wrong codes than one device can use up."""
        limits = ((self.board.wrong_codes, self.device[:100]), (self.board.joins, f"codes {self.request.remote_ip}"))
        if any(allowance.left(key) < 1 for allowance, key in limits):
            raise StationError("Too many wrong pass codes have been tried. Wait a minute.")
        try:
            return group.roster.welcome_back(self.get_body_argument("pass", ""), self.device)
        except StationError:
            for allowance, key in limits:
                allowance.spend(key)
            raise

    def _join(self, group: LiveClass, surely_new: bool) -> None:
        group.check_open()
        name = tidy_name(self.get_body_argument("name", ""), LONGEST_NAME)
        if not surely_new and (namesake := group.roster.called(name)) and namesake.has_joined:
            self._form(twin=name)
        elif self.board.joins.spend(str(self.request.remote_ip)):
            self._let_in(group, group.join(name, self.device))
        else:
            raise StationError("Too many have joined from here at once. Wait a minute.")

    def _let_in(self, group: LiveClass, student: Student) -> None:
        self.give_cookie("student", student.id, DAYS, for_scripts=True)  # It names their place in the storage.
        self.board.changed()
        page, mark, query = news.destination(group)[0].partition("?")
        self.redirect(self.page_url(page) + mark + query, status=303)

    def _form(self, problem: str = "", twin: str = "") -> None:
        self.give_cookie("device", self.device or secrets.token_urlsafe(24), DAYS)
        group, typed = self.board.school.running, self.get_body_argument("name", "")
        self.show("join.html", group=group, member=self.member, problem=problem, twin=twin, typed=typed)
