"""The websocket from each lesson, table or other page that is open in a room."""

import asyncio
import time

from station.errors import StationError
from station.live import news, requests
from station.live.live_class import LiveClass
from station.live.messages import ASKING, FROM_A_PAGE, Message
from station.live.roster import Student
from station.live.sheets import LARGEST_WORK
from station.live.store import ClassFileError
from station.serve.live.sockets import ClassSocket

MOST_LINES = 8  # For one student. Another closes the oldest.
TOO_FAST, TRY_LATER = 1008, 1013


class PageLine(ClassSocket):
    """Anyone may ask whether a class is running. Only its students and the teacher stay connected."""

    understood = FROM_A_PAGE
    max_message_size = 3 * LARGEST_WORK  # Its quotes are escaped, and a letter may take several bytes.

    def open(self, *args: str, **kwargs: str) -> None:
        self.set_nodelay(True)
        self.student = member.id if (member := self.member) else ""
        if member and not self.board.messages.spend(member.id):
            return self.close(TOO_FAST)
        for line in [line for line in self.board.lines if member and line.student == member.id][: 1 - MOST_LINES]:
            assert isinstance(line, PageLine)
            line.hang_up(TRY_LATER)
        self.board.lines.append(self)
        self.board.seat_players()
        self.catch_up()
        if member:
            self.board.changed()

    def on_close(self) -> None:
        if self in self.board.lines:
            self.board.lines.remove(self)
            if self.student:
                self.board.changed()

    def catch_up(self) -> None:
        group, member = self.board.school.running, self.member
        facts = {"boot": self.board.boot, "teacher": self.is_teacher, "tables": self.board.has_tables}
        if group:
            facts |= news.status(group, member) | news.asked(group, member, self.is_teacher)
        if self.is_new("status", facts):
            self.say("status", **facts)
        if (member.id if member else "") != self.student or not (member or self.is_teacher):
            return self.hang_up()
        html = group.beat.html_for(member.id) if group and member and group.in_a_game else ""
        if self.is_new("game", html) and html:
            self.say("game", html=html)
        if group and self.table is not None:
            self._show_tables(group)

    def on_message(self, text: str | bytes) -> None:
        if self not in self.board.lines:  # It has been hung up on.
            return
        if self.board.messages.spend(self.student, 1 + len(text) / 10_000):
            super().on_message(text)
        else:
            self.hang_up(TOO_FAST)

    def hear(self, message: Message) -> None:
        group, member = self.board.school.running, self.member
        if message.kind == "here":
            self.say("here")
            if self.is_new("page", (message.page, message.astray)):
                page = message.page if message.page in self.board.pages else ""
                self.page, self.table = f"other {page}" if message.astray else page, None
                self.board.changed()
        elif group is None or not (member or self.is_teacher):
            raise StationError("You are in no class.")
        elif message.kind == "work":
            self._take_work(group, member, message)
        elif message.kind == "guess":
            self._take_guess(group, member, message)
        elif message.kind == "play":
            self._play(group, message)
        elif message.kind in ASKING:
            if not self.is_teacher:
                raise StationError("Only the teacher can do that.")
            told = requests.for_the_teacher(self.board.school, message)
            self.board.last_active.clear()
            self.board.tell_everyone()
            self.say("done", told=told)
        else:
            self._at_a_table(group, message)

    def refuse(self, error: StationError, message: Message) -> None:
        if isinstance(error, ClassFileError):  # The page keeps what was not stored, and sends it again.
            self.board.problem = str(error)
            self.board.changed()
            self.hang_up(TRY_LATER)
        elif message.kind == "play":
            self.say("game", action=message.action, value=message.value, why=str(error))
        else:
            super().refuse(error, message)

    def _take_work(self, group: LiveClass, member: Student | None, message: Message) -> None:
        if member is None:
            raise StationError("Only a student's work is kept.")
        with group.file.gathering():
            whole, is_news = requests.take_work(group, member, message)
        asyncio.get_running_loop().call_soon(self._acknowledge, message, whole)
        if is_news:
            self.board.problem, self.board.last_active[member.id] = "", time.monotonic()
            self.board.changed()

    def _acknowledge(self, message: Message, whole: str | None) -> None:
        """Work that has arrived together waits for the disk just once."""
        try:
            self.board.school.file.fold()
        except ClassFileError as error:
            return self.refuse(error, message)
        self.say("kept", sender=message.sender, number=message.number, whole=whole)

    def _take_guess(self, group: LiveClass, member: Student | None, message: Message) -> None:
        if member is None:
            raise StationError("To guess, join the class with a name.")
        group.take_guess(member, message.number, message.guess)
        self.catch_up()
        self.board.changed()

    def _play(self, group: LiveClass, message: Message) -> None:
        group.beat.guess(self.student, message.action, message.value)
        for line in [line for line in self.board.lines if line.student == self.student]:
            line.catch_up()
        self.say("game", action=message.action, value=message.value)
        self.board.changed()

    def _at_a_table(self, group: LiveClass, message: Message) -> None:
        moving = message.kind == "move"
        self.table = requests.at_a_table(group, message, self.student, self.is_teacher, self.board.where_present())
        self._said.pop("tables", None)
        self.board.changed(seats=not moving or group.tables.all[self.table].is_over)
        if not moving:
            self.board.look_round()
        self.board.tell_table(self.table) if self.table else self.catch_up()
        self.board.play_on()

    def _show_tables(self, group: LiveClass) -> None:
        board, table = self.board, group.tables.all.get(self.table or 0)
        if table is None or table.record.closed or not table.is_shown:
            if self.is_new("tables", board.seats_changed):
                self.table = 0
                self.say("lobby", bag=board.class_bag, **news.lobby(group, self.student, board.present))
        elif self.is_new("tables", (board.seats_changed, self.table, len(table.record.moves))):
            game = news.game(group, table, self.student, board.present)
            self.say("table", **game)
