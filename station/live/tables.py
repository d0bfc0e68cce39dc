"""A class's shared tables, and what their finished games add up to."""

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from hashlib import sha256
from itertools import cycle
from typing import NamedTuple

from pydantic import BaseModel

from station.chance.estimates import Estimate, share_estimate, tally_estimate, wilson
from station.core.bots import find_bot
from station.core.playout import play_on
from station.core.search import Search
from station.core.variant import Variant
from station.design.sharing import pack, unpack
from station.errors import StationError
from station.live.shared_table import PACES, SharedSeat, SharedTable, TableRecord
from station.live.store import ClassFile, ClassFileError

ERASED = "erased"  # In place of the id of a student who has been.
MOST_OPEN, MOST_TABLES = 60, 1_000
MOST_OPEN_BY_ONE, MOST_BY_ONE = 2, 50  # The teacher has no such limits.
BOT_GAMES, BOT_STEPS = 200, 100_000  # Bots play the same rules until they reach either.


class GameEnd(NamedTuple):
    winners: list[int]
    turns: int


class BotGames(BaseModel):
    ends: list[GameEnd] = []


class GamesPooled(NamedTuple):
    """The class's finished games under one set of rules. Each figure is the class's and then the bots'."""

    title: str
    bot: str
    games: int
    figures: dict[str, tuple[Estimate, Estimate | None]]


class ClassTables:
    def __init__(self, file: ClassFile, group: str) -> None:
        self._file, self._group = file, group
        self.all = {each.number: SharedTable(each) for each in file.read(group, "table", TableRecord, _check).values()}
        self._bot_games = file.read(group, "bots", BotGames, lambda games: games.ends[0])
        self._results: list[GamesPooled] | None = None

    @property
    def open(self) -> list[SharedTable]:
        return [table for table in self.all.values() if table.is_open and table.is_shown]

    @property
    def finished(self) -> list[SharedTable]:
        """The games that count."""
        return [table for table in self.all.values() if table.counts]

    def add(self, opener: str, token: str, rules: str, bot: str, pace: str) -> SharedTable:
        """A new table. `opener` is a student, who takes the first seat, or "" for the teacher."""
        for table in self.all.values():
            if (table.record.opener, table.record.token) == (opener, token):
                return table
        variant = unpack(rules)
        if isinstance(find_bot(variant, bot), Search):
            raise StationError("That bot thinks too long for a shared table. Choose another.")
        theirs = [table for table in self.all.values() if opener and table.record.opener == opener]
        if sum(table.is_open for table in theirs) >= MOST_OPEN_BY_ONE:
            raise StationError("You have two tables open. Finish or close one first.")
        if len(self.open) >= MOST_OPEN or len(self.all) >= MOST_TABLES or len(theirs) >= MOST_BY_ONE:
            raise StationError("There is no room for another table. Take a seat at one that is open.")
        seats = [SharedSeat(student="" if seat else opener) for seat in range(variant.players)]
        number = max(self.all, default=0) + 1
        record = TableRecord(
            number=number, token=token, opener=opener, rules=pack(variant), bot=bot, pace=pace, seats=seats
        )
        self._file.put(self._group, "table", str(number), record)
        return self.all.setdefault(number, SharedTable(record))

    @contextmanager
    def changing(self, number: int) -> Iterator[SharedTable]:
        """An open table, which is stored afterwards. If it cannot be, the change is undone."""
        table = self.all.get(number)
        if table is None or not table.is_open:
            raise StationError("That table has closed.")
        before = table.record.model_dump_json()
        yield table
        try:
            with self._file.gathering():
                self._file.put(self._group, "table", str(number), table.record)
        except ClassFileError:
            self.all[number] = SharedTable(TableRecord.model_validate_json(before))
            raise
        if table.is_over:
            self._results = None
        if not table.goes_on:  # Steps that need no person come too fast to wait for the disk after each.
            self._file.fold()

    def unseat(self, student: str) -> None:
        """Free their seats, or give them to bots."""
        for table in self.open:
            if (seat := table.seat_of(student)) is not None:
                with self.changing(table.record.number):
                    table.vacate(seat)

    def leave_out(self, student: str, removed: bool) -> None:
        """Hide a student's seats, games and names for tables, or show them again."""
        if removed:
            self.unseat(student)
        for table in self._tables_of(student):
            record = table.record.model_copy(deep=True)
            if removed == (student in record.removed):
                continue
            record.removed = [*record.removed, student] if removed else [id for id in record.removed if id != student]
            if record.opener == student:
                names = record.hidden_name.split("\n") if record.hidden_name else []
                record.hidden_name = "\n".join(_typed_names(table.variant)) if removed else None
                record.rules = pack(_renamed(table.variant, names))
            self._replace(record.number, record)

    def erase(self, student: str) -> None:
        """Their own tables go. Those that they shared stay for the others, with nothing that points to them."""
        self.leave_out(student, True)
        for table in self._tables_of(student):
            record = table.record.model_copy(deep=True)
            record.removed = [ERASED if id == student else id for id in record.removed]
            if record.opener == student:
                record.opener, record.hidden_name = ERASED, None
            for seat in record.seats:
                seat.student = ERASED if seat.student == student else seat.student
            others = {record.opener, *(seat.student for seat in record.seats)} - {"", ERASED}
            self._replace(record.number, record if others else None)

    def _tables_of(self, student: str) -> list[SharedTable]:
        return [
            each for each in self.all.values() if each.record.opener == student or each.seat_of(student) is not None
        ]

    def _replace(self, number: int, record: TableRecord | None) -> None:
        self._file.write(self._group, [("table", str(number), record)])
        if record is None:
            del self.all[number]
        else:
            self.all[number] = SharedTable(record)
        self._results = None

    def bots_playing(self) -> Iterator[None]:
        """Have bots play whichever rules they have yet to try. It yields after each step, to let others go first."""
        while table := next((t for t in self.all.values() if t.record.begun and _key(t) not in self._bot_games), None):
            start, played, steps = table.variant.start(), BotGames(), 0
            bots = [find_bot(table.variant, table.record.bot)] * table.variant.players
            while len(played.ends) < BOT_GAMES and steps < BOT_STEPS:
                for state in play_on(start, bots, seed=len(played.ends)):  # noqa: B007
                    steps += 1
                    yield
                played.ends.append(GameEnd(list(state.winners), state.turns))
            self._file.put(self._group, "bots", _key(table), played)
            self._bot_games[_key(table)], self._results = played, None

    def results(self) -> list[GamesPooled]:
        """Most played first."""
        if self._results is None:
            groups: dict[str, list[SharedTable]] = {}
            for table in self.finished:
                groups.setdefault(_key(table), []).append(table)
            pooled = (_pooled(tables, self._bot_games.get(key)) for key, tables in groups.items())
            self._results = sorted(pooled, key=lambda each: -each.games)
        return self._results


def _check(record: TableRecord) -> None:
    """Raises if the table could not be shown or played."""
    table = SharedTable(record)
    find_bot(table.variant, record.bot)
    if len(record.seats) != table.variant.players or record.pace not in PACES:
        raise ValueError(record.number)
    if table.is_over == (table.game.state.outcome is None):
        raise ValueError(record.winners)


def _typed_names(variant: Variant) -> list[str]:
    """What a designer may write freely: the variant's name, then those of its cards and its roles."""
    data = variant.model_dump()
    return [variant.name, *(card.get("name", "") for card in data.get("cards", ())), *data.get("roles", ())]


def _renamed(variant: Variant, names: list[str]) -> Variant:
    """With these `_typed_names`, or with none that say anything."""
    data, given = variant.model_dump(), iter(names)
    changes: dict[str, object] = {"name": next(given, "")}
    if cards := data.get("cards"):
        changes["cards"] = [card | {"name": next(given, "")} for card in cards]
    if roles := data.get("roles"):
        changes["roles"] = {next(given, f"role {n}"): role for n, role in enumerate(roles.values(), start=1)}
    return variant.replace(**changes)


def _key(table: SharedTable) -> str:
    return sha256(f"{table.record.rules} {table.record.bot}".encode()).hexdigest()[:16]


def _pooled(tables: list[SharedTable], bots: BotGames | None) -> GamesPooled:
    records, variant = [table.record for table in tables], tables[0].variant
    people = [[n for n, seat in enumerate(each.seats) if seat.student and not seat.helped] for each in records]
    ours = _figures([GameEnd(each.winners or [], each.turns) for each in records], people, variant)
    theirs = _figures(bots.ends, people, variant) if bots else {}
    figures = {name: (estimate, theirs.get(name)) for name, estimate in ours.items()}
    title = f"{variant.title}, {variant.players} players, as at table {records[0].number}"
    return GamesPooled(title, records[0].bot, len(tables), figures)


def _figures(ends: Sequence[GameEnd], people: list[list[int]], variant: Variant) -> dict[str, Estimate]:
    """`people` has, for each of the class's games, the seats in which a person made every choice."""
    shares = Counter(
        len(set(seats) & set(end.winners)) / len(seats) for end, seats in zip(ends, cycle(people)) if seats
    )
    first = "Everyone wins" if variant.wins_together else "Player 1 wins"
    return {
        **({"People's seats win": share_estimate(shares)} if shares else {}),
        first: wilson(sum(0 in end.winners for end in ends), len(ends)),
        "Turns a game": tally_estimate(Counter(end.turns for end in ends)).within(0),
    }
