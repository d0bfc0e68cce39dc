"""Which row each hand-in belongs to, and what the teacher has said about that. Nothing here is marked."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from hashlib import sha256
from typing import Any

from station.course.marking.book_file import MOST_HELD, MOST_ROWS, BookRow
from station.course.marking.names import as_typed, find, not_yet_listed, numbered, spelling, tidy_name, unnumbered
from station.course.merging import carries_on
from station.course.work import LONGEST_NAME, Work
from station.errors import StationError, quote


@dataclass(frozen=True)
class HandIn:
    """One hand-in. Two are the same if they have the same text."""

    work: Work = field(compare=False)
    text: str

    @property
    def id(self) -> str:
        return sha256(self.text.encode()).hexdigest()[:16]

    @property
    def lesson(self) -> int:
        return self.work.lesson

    @property
    def name(self) -> str:
        return tidy_name(self.work.name, LONGEST_NAME) if spelling(self.work.name) else ""


@dataclass
class Register:
    """The values in its tables never change, so a copy for Undo is cheap."""

    rows: dict[str, BookRow] = field(default_factory=dict)
    owners: dict[HandIn, str] = field(default_factory=dict)
    _held: dict[str, tuple[HandIn, ...]] = field(default_factory=dict, compare=False)  # By row.
    _named: dict[str, tuple[str, ...]] = field(default_factory=dict, compare=False)  # The rows that each name means.
    _made: int = field(default=0, compare=False)

    def copy(self) -> "Register":
        tables: dict[str, Any] = {name: getattr(self, name).copy() for name in ("rows", "owners", "_held", "_named")}
        return replace(self, **tables)

    def pieces_of(self, row: str, lesson: int | None = None) -> list[HandIn]:
        return [each for each in self._held.get(row, ()) if lesson in (None, each.work.lesson)]

    def called(self, name: str) -> list[str]:
        """The rows that go by this name."""
        if not spelling(name):
            return []
        if known := self._named.get(as_typed(name)):
            return list(known)
        sure = find(name, {id: row.name for id, row in self.rows.items() if not row.spare}).sure
        return list(self._named[as_typed(self.rows[sure].name)]) if sure else []

    def place(self, piece: HandIn) -> str:
        """Put it in its student's row or, if that is in doubt, in a new one."""
        if len(self.owners) >= MOST_HELD:
            raise StationError(f"a gradebook holds up to {MOST_HELD:,} pieces of work. Start another.")
        called = self.called(piece.name)
        row = self._row_for(piece, called) or self._new(BookRow(name=piece.name), spare=bool(called))
        self._give(row, [piece])
        return row

    def _row_for(self, piece: HandIn, called: list[str]) -> str | None:
        """Two different pieces on one lesson may be from two students who have one name."""
        for row in called:
            if any(carries_on(each.work, piece.work) for each in self.pieces_of(row, piece.lesson)):
                return row
        known = [row for row in called if not self.rows[row].spare]
        if len(known) != 1:
            return None
        only = self.rows[known[0]]
        if (only.listed or only.unique) and spelling(only.name) == spelling(piece.name):
            return known[0]
        return next((each for each in [*known, *called] if not self.pieces_of(each, piece.lesson)), None)

    def doubts(self) -> dict[str, list[str]]:
        """The rows to ask the teacher about, each with those that it may belong to. No pair is asked about twice."""
        has_list = any(row.listed for row in self.rows.values())
        among = {id: row.name for id, row in self.rows.items() if row.name and not row.spare}
        has_names, found = bool(among), {}
        for id in sorted(self.rows, key=lambda id: _clearness(self.rows[id])):
            if (row := self.rows[id]).listed:
                continue
            among.pop(id, None)
            sure, maybe = find(unnumbered(row.name), among)
            namesakes = [each for each in self.called(unnumbered(row.name)) if each in among] if row.spare else []
            alike = dict.fromkeys([*namesakes, *filter(None, [sure]), *maybe])
            maybe = [each for each in alike if not _are_apart(row, self.rows[each])]
            if self._held[id] and (maybe or (not row.settled and (has_list or (has_names and not row.name)))):
                found[id] = maybe
        return found

    def take_list(self, names: Sequence[str]) -> None:
        others = [id for id, row in self.rows.items() if not row.listed]
        known = [(row.name, *row.also) for row in self.rows.values() if row.listed]
        new = {self._new(BookRow(name=name, listed=True)) for name in not_yet_listed(names, known)}
        listed = {id: row.name for id, row in self.rows.items() if row.listed}
        for id in others:
            name, whose = self.rows[id].name, find(self.rows[id].name, listed)
            if whose.sure in new and not self.rows[id].spare:
                self.merge(id, whose.sure)
            elif as_typed(name) in map(as_typed, listed.values()):
                name = unnumbered(name)
                self.change(id, name=numbered(name, self._is_taken), also=(name,), spare=True, settled=False, apart=())

    def _is_taken(self, name: str, on_the_list: bool = False) -> bool:
        rows = (self.rows[id] for id in self._named.get(as_typed(name), ()))
        return any(as_typed(row.name) == as_typed(name) for row in rows if row.listed or not on_the_list)

    def join(self, rows: Iterable[tuple[BookRow, list[HandIn]]]) -> None:
        """Add another gradebook's rows. Where both have a score, this one's stands."""
        own = {as_typed(row.name): id for id, row in self.rows.items() if row.name}
        for row, pieces in rows:
            holders = (self.owners[each] for each in pieces if each in self.owners)
            if id := own.get(as_typed(row.name)) or next(holders, ""):
                had = self.rows[id]
                also, scores = tuple(dict.fromkeys(had.also + row.also)), row.scores | had.scores
                self.change(id, also=also, scores=scores, listed=had.listed or row.listed)
            else:
                id = self._new(row)
            self._give(id, [each for each in dict.fromkeys(pieces) if each not in self.owners])
        if len(self.owners) > MOST_HELD:
            raise StationError(f"A gradebook holds up to {MOST_HELD:,} pieces of work.")

    def merge(self, id: str, into: str) -> None:
        """From now on, work with either name goes to `into`."""
        if id == into:
            raise StationError("Choose two different students.")
        row, target, pieces = self.rows[id], self.rows[into], self._held[id]
        self.remove(id)
        self._give(into, pieces)
        name = target.name or row.name
        names = [each for each in (*target.also, *row.also, *([] if row.spare else [row.name])) if each]
        is_twin = row.spare and spelling(unnumbered(row.name)) == spelling(name)
        self.change(
            into,
            name=name,
            also=tuple(dict.fromkeys(each for each in names if as_typed(each) != as_typed(name))),
            listed=row.listed or target.listed,
            unique=target.unique or is_twin,
            spare=target.spare and row.spare,
            scores=row.scores | target.scores,
        )

    def keep_apart(self, id: str) -> None:
        others = (self.rows[each].name for each in self.doubts().get(id, ()))
        self.change(id, settled=True, spare=False, apart=(*self.rows[id].apart, *others))

    def split(self, id: str, pieces: Sequence[HandIn]) -> None:
        """The new row waits for the teacher to say whose it is. A score goes with the last work that it is for."""
        if not pieces:  # A second click.
            return
        row, name = self.rows[id], pieces[0].name
        left = self._held[id] = tuple(each for each in self._held[id] if each not in pieces)
        stays = {key: score for key, score in row.scores.items() if any(key.startswith(f"{p.lesson}/") for p in left)}
        is_gone = all(as_typed(each.name) != as_typed(name) for each in left)
        also = tuple(each for each in row.also if not (is_gone and as_typed(each) == as_typed(name)))
        self.change(id, scores=stays, also=also, unique=False)
        goes = {key: score for key, score in row.scores.items() if key not in stays}
        self._give(self._new(BookRow(name=name, scores=goes), spare=bool(self.called(name))), pieces)

    def rename(self, id: str, name: str) -> None:
        row, name = self.rows[id], tidy_name(name, LONGEST_NAME)
        if as_typed(name) != as_typed(row.name) and self._is_taken(name):
            raise StationError(f"Another student is already {quote(name)}. If this is their work, use “Merge into”.")
        if name != row.name:
            also = [each for each in (*row.also, row.name) if each and not row.spare]
            self.change(id, name=name, also=tuple(dict.fromkeys(also)), spare=False)

    def remove(self, id: str) -> None:
        self._unname(id)
        del self.rows[id]
        for piece in self._held.pop(id):
            del self.owners[piece]

    def change(self, id: str, **changes: Any) -> None:
        self._unname(id)
        self.rows[id] = self.rows[id].model_copy(update=changes)
        self._name(id)

    def _new(self, row: BookRow, spare: bool = False) -> str:
        """A second Ana is "Ana (2)", and goes by "Ana" too."""
        if len(self.rows) >= MOST_ROWS:
            raise StationError(f"a gradebook holds up to {MOST_ROWS} students. Start another.")
        name = row.name and (numbered(row.name, partial(self._is_taken, on_the_list=row.listed)))
        self._made += 1
        id = f"row-{self._made}"
        also = row.also if name == row.name else (row.name, *row.also)
        self.rows[id] = row.model_copy(update={"name": name, "also": also, "spare": spare or row.spare})
        self._held[id] = ()
        self._name(id)
        return id

    def _give(self, row: str, pieces: Sequence[HandIn]) -> None:
        self._held[row] += tuple(pieces)
        self.owners |= dict.fromkeys(pieces, row)

    def _name(self, id: str) -> None:
        for name in self._names_of(id):
            self._named[name] = (*self._named.get(name, ()), id)

    def _unname(self, id: str) -> None:
        for name in self._names_of(id):
            self._named[name] = tuple(each for each in self._named[name] if each != id)

    def _names_of(self, id: str) -> set[str]:
        return {as_typed(name) for name in (self.rows[id].name, *self.rows[id].also) if name}


def _are_apart(one: BookRow, other: BookRow) -> bool:
    return any(name in a.apart for a, b in ((one, other), (other, one)) for name in (b.name, *b.also) if not b.spare)


def _clearness(row: BookRow) -> tuple[bool, int, str]:
    """Of "Ana" and "Ana Li", it is "Ana" who is asked about."""
    return not row.spare, len(row.name), row.name
