"""Which row each hand-in belongs to, and what the teacher has said about that. Nothing here is marked."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from hashlib import sha256
from typing import Any

from station.course.marking.book_file import MOST_HELD, MOST_ROWS, BookRow, Scores
from station.course.marking.names import (
    as_typed,
    find,
    is_short_for,
    not_yet_listed,
    numbered,
    same_name,
    spelling,
    tidy_name,
    unnumbered,
)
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
    scores: dict[HandIn, Scores] = field(default_factory=dict)  # They go wherever their work goes.
    _held: dict[str, tuple[HandIn, ...]] = field(default_factory=dict, compare=False)  # By row.
    _named: dict[str, tuple[str, ...]] = field(default_factory=dict, compare=False)  # The rows that each name means.
    _made: int = field(default=0, compare=False)

    def copy(self) -> "Register":
        tables: dict[str, Any] = {
            name: getattr(self, name).copy() for name in ("rows", "owners", "scores", "_held", "_named")
        }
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
        row = self._row_for(piece, called) or self._new(
            BookRow(name=piece.name), spare=bool(self._surely(piece, called))
        )
        self._give(row, [piece])
        return row

    def _row_for(self, piece: HandIn, called: list[str]) -> str | None:
        """Two different pieces on one lesson may be from two students who have one name."""
        for row in called:
            if any(carries_on(each.work, piece.work) for each in self.pieces_of(row, piece.lesson)):
                return row
        called = self._surely(piece, called)
        known = [row for row in called if not self.rows[row].spare]
        if len(known) != 1:
            return None
        only = self.rows[known[0]]
        if (only.listed or only.unique) and spelling(only.name) == spelling(piece.name):
            return known[0]
        return next((each for each in [*known, *called] if not self.pieces_of(each, piece.lesson)), None)

    def _surely(self, piece: HandIn, called: list[str]) -> list[str]:
        """Less those that were once given a name such as "Sam", if there is another student whom it fits."""
        own = [
            id
            for id in called
            if same_name(piece.name, unnumbered(self.rows[id].name)) or self.rows[id].name == piece.name
        ]
        others = (row for id, row in self.rows.items() if id not in called[:1] and not row.spare)
        return own if own != called and any(is_short_for(piece.name, row.name) for row in others) else called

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

    def join(self, rows: Iterable[tuple[BookRow, dict[HandIn, Scores]]]) -> None:
        """Add another gradebook's rows. Where both have a score, this one's stands."""
        free = set(self.rows)
        for row, pieces in rows:
            names = (unnumbered(row.name), *row.also) if free else ()
            called = [id for name in names for id in self.called(name) if id in free]
            called = [id for id in called if pieces or not self.rows[id].spare]
            holders = [self.owners[each] for each in pieces if each in self.owners]
            among = {id: (self.rows[id].name, [each.work for each in self._held[id]]) for id in called}
            id = max(holders, key=holders.count, default=None) or same_student(
                row.name, [each.work for each in pieces], among
            )
            if id:
                had = self.rows[id]
                self.change(id, also=tuple(dict.fromkeys(had.also + row.also)), listed=had.listed or row.listed)
            elif called and pieces:
                id = self._new(BookRow(name=unnumbered(row.name)), spare=True)
            elif not called:
                id = self._new(row)
            if id:
                free.discard(id)
                self._give(id, [each for each in pieces if each not in self.owners])
            self.scores |= {each: given | self.scores.get(each, {}) for each, given in pieces.items() if given}
        if len(self.owners) > MOST_HELD:
            raise StationError(f"A gradebook holds up to {MOST_HELD:,} pieces of work.")

    def merge(self, id: str, into: str) -> None:
        """From now on, work with either name goes to `into`."""
        if id == into:
            raise StationError("Choose two different students.")
        row, target, pieces = self.rows[id], self.rows[into], self._held[id]
        self._drop(id)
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
        )

    def keep_apart(self, id: str) -> None:
        others = (self.rows[each].name for each in self.doubts().get(id, ()))
        self.change(id, settled=True, spare=False, apart=(*self.rows[id].apart, *others))

    def split(self, id: str, pieces: Sequence[HandIn]) -> None:
        """The new row waits for the teacher to say whose it is."""
        if not pieces:  # A second click.
            return
        row, name = self.rows[id], pieces[0].name
        left = self._held[id] = tuple(each for each in self._held[id] if each not in pieces)
        is_gone = all(as_typed(each.name) != as_typed(name) for each in left)
        also = tuple(each for each in row.also if not (is_gone and as_typed(each) == as_typed(name)))
        self.change(id, also=also, unique=False)
        self._give(self._new(BookRow(name=name), spare=bool(self.called(name))), pieces)

    def rename(self, id: str, name: str) -> None:
        row, name = self.rows[id], tidy_name(name, LONGEST_NAME)
        if as_typed(name) != as_typed(row.name) and self._is_taken(name):
            raise StationError(f"Another student is already {quote(name)}. If this is their work, use “Merge into”.")
        if name != row.name:
            also = [each for each in (*row.also, row.name) if each and not row.spare]
            self.change(id, name=name, also=tuple(dict.fromkeys(also)), spare=False)

    def score(self, id: str, lesson: int, question: str, score: int | None) -> None:
        for piece in self.pieces_of(id, lesson):
            scores = self.scores.get(piece, {}) | {question: score}
            self.scores[piece] = {name: each for name, each in scores.items() if each is not None}

    def remove(self, id: str) -> None:
        for piece in self._held[id]:
            self.scores.pop(piece, None)
        self._drop(id)

    def _drop(self, id: str) -> None:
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


def same_student(name: str, works: Sequence[Work], among: Mapping[str, tuple[str, Sequence[Work]]]) -> str | None:
    """Which of these rows is surely the one with this name and work in another gradebook? Work outweighs names."""
    shared, fitting = {}, []
    for id, (its_name, held) in among.items():
        pairs = [(one, other) for one in works for other in held if one.lesson == other.lesson]
        shared[id] = sum(carries_on(one, other) and one.answered and other.answered for one, other in pairs)
        is_exact = as_typed(its_name) == as_typed(name)
        if (
            name
            and all(carries_on(*pair) for pair in pairs)
            and (len(among) == 1 or (is_exact and not (works and held)))
        ):
            fitting.append(id)
    best = max(among, key=lambda id: (shared[id], among[id][0] == name), default=None)
    return best if best and shared[best] else next(iter(fitting), None)


def _are_apart(one: BookRow, other: BookRow) -> bool:
    return any(name in a.apart for a, b in ((one, other), (other, one)) for name in (b.name, *b.also) if not b.spare)


def _clearness(row: BookRow) -> tuple[bool, int, str]:
    """Of "Ana" and "Ana Li", it is "Ana" who is asked about."""
    return not row.spare, len(row.name), row.name
