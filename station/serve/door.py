"""Who may open which page of `station app`."""

import secrets
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from tornado.web import HTTPError

from station.pages import TEACHER, is_built_in, is_for_students, is_for_teachers
from station.serve.live.switchboard import Switchboard
from station.serve.sign_ins import SignIns

TEACHER_PAGE = f"{TEACHER}.ipynb"
NOT_OPENED = 423


class Door:
    """The rules of entry. Outside a room, every notebook in the folder is open."""

    def __init__(self, folder: Path, *, room: bool, max_pages: int, live: Switchboard | None = None) -> None:
        self.folder = folder
        self.room = room
        self.max_pages = max_pages
        self.live = live
        self.key = secrets.token_urlsafe(16)
        self.on_new_key: Callable[[], None] = lambda: None
        self.sign_ins = SignIns()
        self._opened: set[str] = set()  # By the teacher.
        self._arriving: Counter[str] = Counter()

    def is_key(self, text: str) -> bool:
        return secrets.compare_digest(text.encode(errors="replace"), self.key.encode())

    def change_key(self) -> None:
        self.key = secrets.token_urlsafe(16)
        self.on_new_key()

    def open(self) -> None:
        """The server is running, so the teacher's browsers can come back, and bots can carry on at the tables."""
        if self.live:
            self.sign_ins.keep_in(self.live.school.file)
            self.live.play_on()

    def check(self, name: str, *, teacher: bool) -> None:
        """Refuse a page that does not exist or is not for this visitor."""
        # Names are compared with the listing, as a file system may ignore case or trailing dots.
        if name not in {path.name for path in self.folder.glob("*.ipynb")}:
            raise HTTPError(404)
        if teacher or not self.room:
            self._opened.add(name)
            return
        if not is_for_students(name.removesuffix(".ipynb")) or is_for_teachers(self.folder / name):
            raise HTTPError(403 if name == TEACHER_PAGE else 404)
        if name not in self._opened and not self._is_known(name.removesuffix(".ipynb")):
            raise HTTPError(NOT_OPENED)

    def _is_known(self, page: str) -> bool:
        """Opening a page runs it. A new one, or a lesson with an opening of its own, may be a student's."""
        lessons = self.live.school.lessons if self.live else {}
        listed = next((each for number, each in lessons.items() if page == f"lesson-{number}"), None)
        return listed.is_safe if listed else is_built_in(page)

    @contextmanager
    def place_for(self, device: str, open_pages: Counter[str]) -> Iterator[None]:
        """Hold a place while a page's kernel starts, or refuse if the room is full.

        One address may have two thirds of the places: a whole class can share one behind a router.
        """
        taken = open_pages + self._arriving
        if taken.total() >= self.max_pages or 3 * taken[device] >= 2 * self.max_pages:
            raise HTTPError(503)
        self._arriving[device] += 1
        try:
            yield
        finally:
            self._arriving[device] -= 1
