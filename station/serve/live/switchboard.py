"""Who is connected to the class, and telling each of them what has changed."""

import asyncio
import secrets
import time
from collections.abc import Callable, Collection, Coroutine
from typing import Any, Protocol

from station.errors import StationError
from station.live import news
from station.live.live_class import LiveClass
from station.live.school import School
from station.live.shared_table import PACES, Presence
from station.pages import ASK, TOGETHER
from station.serve.live.allowance import Allowance

GATHER_SECONDS = 0.15  # Changes within this time are drawn together, so a large class costs few more drawings.
SLICE_SECONDS = 0.004  # For the bots' own games, before the class has its turn.


class Listener(Protocol):
    student: str  # "" for a page of the teacher's.
    page: str
    table: int | None  # The one that it shows, 0 for the list, or None on other pages.

    def catch_up(self) -> None: ...


class Switchboard:
    """`pages` are the notebooks that students can open, and `addresses()` are this computer's."""

    def __init__(self, school: School, pages: Collection[str], addresses: Callable[[], list[str]]) -> None:
        self.school, self.pages, self.addresses = school, pages, addresses
        self.boot = secrets.token_hex(4)  # By this, a page learns that the server has started again.
        self.lines: list[Listener] = []  # From lessons, tables and other pages.
        self.boards: list[Listener] = []  # From the teacher's view and the projector's.
        self.last_active: dict[str, float] = {}
        self.seats_changed = 0  # Counts all that the list of tables shows.
        self.present: Presence = set()
        self.class_bag: str | None = None
        self.problem = ""  # Why work cannot be stored just now.
        # Behind a router or a proxy, a whole class has one address.
        self.joins, self.wrong_codes = Allowance(120, 1), Allowance(20, 0.2)
        self.messages = Allowance(120, 30)
        self._tasks: dict[object, asyncio.Task[None]] = {}

    @property
    def has_tables(self) -> bool:
        return TOGETHER in self.pages

    def changed(self, *, seats: bool = False) -> None:
        """Soon, bring the teacher, the projector, the tables and the Ask page up to date."""
        self.seats_changed += seats
        self._start("telling", self._tell)

    def tell_everyone(self) -> None:
        """At once, after a change that any page may show."""
        self.seats_changed += 1
        self.look_round()
        self.seat_players()
        for listener in [*self.lines, *self.boards]:
            listener.catch_up()
        self.play_on()

    def seat_players(self) -> None:
        """Beat the odds follows the class list, and whoever is connected during a game is in it."""
        if group := self.school.running:
            try:
                group.beat.follow_roster()
                group.beat.welcome({line.student for line in self.lines if group.in_a_game})
            except StationError as error:
                self.problem = str(error)

    def quiet_for(self, student: str) -> float:
        return time.monotonic() - self.last_active.setdefault(student, time.monotonic())

    def where_present(self) -> Presence:
        return {(line.student, line.table) for line in self.lines if line.table}

    def play_on(self) -> None:
        """Set going each table whose next step needs no person."""
        if group := self.school.running:
            for table in group.tables.open:
                if table.goes_on:
                    self._start((group, table.record.number), self._play, group, table.record.number)
            self._start((group, "bots"), self._let_bots_play, group)

    def look_round(self) -> None:
        group = self.school.running
        listing = group and any(line.table == 0 for line in self.lines)
        now = self.where_present(), news.class_bag(group) if group and listing else None
        self.seats_changed += now != (self.present, self.class_bag)
        self.present, self.class_bag = now

    async def _tell(self) -> None:
        await asyncio.sleep(GATHER_SECONDS)
        self.look_round()
        for listener in [*self.boards, *(line for line in self.lines if line.table is not None or line.page == ASK)]:
            listener.catch_up()

    def tell_table(self, number: int) -> None:
        """A move shows at once to those who are looking at it."""
        for line in [line for line in self.lines if line.table == number]:
            line.catch_up()

    async def _play(self, group: LiveClass, number: int) -> None:
        def goes_on() -> bool:
            table = group.tables.all.get(number)  # It may have been erased.
            return self.school.running is group and not group.settings.paused and bool(table and table.goes_on)

        while goes_on():
            table = group.tables.all[number]
            await asyncio.sleep(PACES[table.record.pace] / (2.5 if table.game.state.in_setup else 1))
            if goes_on():
                with group.tables.changing(number) as table:
                    table.step()
                self.tell_table(number)
                if table.is_over:
                    self.changed(seats=True)

    async def _let_bots_play(self, group: LiveClass) -> None:
        played, due = False, time.monotonic() + SLICE_SECONDS
        for _ in group.tables.bots_playing():
            played = True
            if time.monotonic() > due:
                await asyncio.sleep(SLICE_SECONDS / 2)
                due = time.monotonic() + SLICE_SECONDS
            if self.school.running is not group:
                return
        if played:
            self.changed(seats=True)

    def _start(self, name: object, work: Callable[..., Coroutine[Any, Any, None]], *arguments: Any) -> None:
        """Unless it is under way."""

        async def run() -> None:
            try:
                await work(*arguments)
            except StationError as error:
                self.problem = str(error)
            finally:
                del self._tasks[name]

        if name not in self._tasks:
            self._tasks[name] = asyncio.get_running_loop().create_task(run())
