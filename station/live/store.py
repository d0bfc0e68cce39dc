"""The one SQLite file that holds a teacher's classes, as small JSON documents."""

import secrets
import sqlite3
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TypeVar

from pydantic import BaseModel

from station.errors import StationError, quote
from station.formats.files import check_format

FORMAT = 4
PLAIN_FORMAT = 2  # Until it holds one of the kinds below, an older Station Lab can still open the file.
ASSIGNED, BOOK, BEAT = "assigned", "book", "beat"
LEAST_FORMAT = {ASSIGNED: 3, BOOK: 4, BEAT: 4}
APPLICATION = int.from_bytes(b"StLb")  # By this, SQLite's header says whose file it is.
DAMAGED = "damaged "  # Before the kind of a document that has been set aside.
_CREATE = f"""
BEGIN;
PRAGMA application_id = {APPLICATION};
PRAGMA user_version = {PLAIN_FORMAT};
CREATE TABLE documents (class TEXT, kind TEXT, name TEXT, json TEXT NOT NULL, PRIMARY KEY (class, kind, name));
COMMIT;
"""
_FROM_FORMAT_1 = "BEGIN; DROP TABLE IF EXISTS teacher; PRAGMA user_version = 2; COMMIT; VACUUM;"
_PUT = "INSERT INTO documents VALUES (?, ?, ?, ?) ON CONFLICT (class, kind, name) DO UPDATE SET json = excluded.json"
_UNREADABLE = "\ufffd"  # In a name, it stands for bytes that are not text.

Document = TypeVar("Document", bound=BaseModel)
Entry = tuple[str, str, BaseModel | None]  # A kind, a name, and the document, or None to erase it.


class ClassFileError(StationError):
    """The classes cannot be read or written."""


class ClassFile:
    """It is made when the first class starts. Once a write has returned, a copy of this one file holds it.

    SQLite writes to a log beside the file, and `fold` moves that into the file. Folding waits for the disk, so
    writes that come thick and fast are made inside `gathering()`, and share the next fold.
    """

    def __init__(self, path: Path) -> None:
        self.path = path
        self._connection: sqlite3.Connection | None = None
        self._gathering = self._unfolded = False

    @property
    def exists(self) -> bool:
        return self._connection is not None or self.path.exists()

    def put(self, group: str, kind: str, name: str, document: BaseModel) -> None:
        self.write(group, [(kind, name, document)])

    def write(self, group: str, entries: Iterable[Entry]) -> None:
        """All of them, or none. What is erased or replaced leaves none of its bytes behind."""
        with self._writing() as database:
            for kind, name, document in entries:
                if document is None:
                    database.execute("DELETE FROM documents WHERE (class, kind, name) = (?, ?, ?)", (group, kind, name))
                else:
                    database.execute(_PUT, (group, kind, name, document.model_dump_json()))
                if kind in LEAST_FORMAT and database.execute("PRAGMA user_version").fetchone()[0] < LEAST_FORMAT[kind]:
                    database.execute(f"PRAGMA user_version = {LEAST_FORMAT[kind]}")

    def read(
        self, group: str, kind: str, shape: type[Document], check: Callable[[Document], object] | None = None
    ) -> dict[str, Document]:
        """A class's documents of one kind, by name, oldest first. One that is damaged or fails `check` is set aside."""
        query = "SELECT rowid, name, CAST(json AS BLOB) FROM documents WHERE class = ? AND kind = ? ORDER BY rowid"
        found = {}
        for row, name, text in self._select(query, group, kind):
            try:
                document = shape.model_validate_json(text)
                if not isinstance(name, str) or _UNREADABLE in name:
                    raise ValueError(name)
                if check:
                    check(document)
                found[name] = document
            except (ValueError, LookupError, ArithmeticError, StationError):
                self._set_aside(row, kind, str(name))
        return found

    def damaged(self, group: str) -> list[tuple[str, str]]:
        """The kind and the name of each document that has been set aside. A name is followed by a space and a tag."""
        return self._select("SELECT kind, name FROM documents WHERE class = ? AND kind GLOB ?", group, f"{DAMAGED}*")

    def groups(self) -> list[str]:
        """The classes' ids. What belongs to no class is kept under ""."""
        found = self._select("SELECT DISTINCT class FROM documents WHERE class != ''")
        return [group for (group,) in found if isinstance(group, str) and _UNREADABLE not in group]

    def group_with(self, kind: str, name: str) -> str | None:
        """The class that has this document."""
        found = self._select("SELECT class FROM documents WHERE kind = ? AND name = ?", kind, name)
        return found[0][0] if found else None

    def delete(self, group: str) -> None:
        with self._writing() as database:
            database.execute("DELETE FROM documents WHERE class = ?", (group,))
            database.commit()
            database.execute("VACUUM")

    @contextmanager
    def gathering(self) -> Iterator[None]:
        self._gathering = True
        try:
            yield
        finally:
            self._gathering = False

    def fold(self) -> None:
        if self._unfolded:
            with self._open() as database:
                database.execute("PRAGMA wal_checkpoint(TRUNCATE)")
            self._unfolded = False

    def close(self) -> None:
        if self._connection:
            self._connection.close()
        self._connection = None

    def _set_aside(self, row: int, kind: str, name: str) -> None:
        with self._writing() as database:
            tagged = f"{name} {secrets.token_hex(4)}"  # The same document may be damaged again.
            database.execute("UPDATE documents SET kind = ?, name = ? WHERE rowid = ?", (DAMAGED + kind, tagged, row))

    def _select(self, query: str, *values: str) -> list[tuple]:
        if not self.exists:
            return []
        with self._open() as database:
            return database.execute(query, values).fetchall()

    @contextmanager
    def _writing(self) -> Iterator[sqlite3.Connection]:
        with self._open() as database:
            yield database
        self._unfolded = True
        if not self._gathering:
            self.fold()

    @contextmanager
    def _open(self) -> Iterator[sqlite3.Connection]:
        try:
            self._connection = self._connection or self._connect()
            with self._connection:
                yield self._connection
        except sqlite3.Error as error:
            locked = getattr(error, "sqlite_errorname", "") == "SQLITE_BUSY"
            raise self._refusal("Another Station Lab is using it." if locked else f"SQLite says: {error}.") from None

    def _connect(self) -> sqlite3.Connection:
        database = sqlite3.connect(self.path, timeout=0)
        database.text_factory = lambda data: data.decode(errors="replace")
        try:
            database.executescript("PRAGMA locking_mode = EXCLUSIVE; PRAGMA secure_delete = ON;")
            if not database.execute("SELECT * FROM sqlite_master").fetchone():
                self.path.chmod(0o600)
                database.executescript(_CREATE)
            if database.execute("PRAGMA application_id").fetchone() != (APPLICATION,):
                raise StationError("It is another program's database.")
            (version,) = database.execute("PRAGMA user_version").fetchone()
            check_format(version, FORMAT)
            database.executescript("PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL;")
            if version == 1:
                database.executescript(_FROM_FORMAT_1)
            database.executescript("BEGIN IMMEDIATE; COMMIT; PRAGMA wal_checkpoint(TRUNCATE);")  # This takes the lock.
        except (StationError, OSError) as error:
            database.close()
            raise self._refusal(str(error)) from None
        except sqlite3.Error:
            database.close()
            raise
        return database

    def _refusal(self, why: str) -> ClassFileError:
        where = quote(str(self.path), 200)
        return ClassFileError(f"Classes cannot be kept in {where}. {why} To use another file, give --classes FILE.")
