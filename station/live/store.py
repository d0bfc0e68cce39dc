"""The one SQLite file that holds a teacher's classes, as small JSON documents."""

import secrets
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TypeVar

from pydantic import BaseModel, ValidationError

from station.errors import StationError, quote
from station.formats.files import check_format

FORMAT = 1
APPLICATION = int.from_bytes(b"StLb")  # By this, SQLite's header says whose file it is.
_CREATE = f"""
BEGIN;
PRAGMA application_id = {APPLICATION};
PRAGMA user_version = {FORMAT};
CREATE TABLE teacher (secret TEXT NOT NULL);
CREATE TABLE documents (class TEXT, kind TEXT, name TEXT, json TEXT NOT NULL, PRIMARY KEY (class, kind, name));
COMMIT;
"""
_PUT = "INSERT INTO documents VALUES (?, ?, ?, ?) ON CONFLICT (class, kind, name) DO UPDATE SET json = excluded.json"

Document = TypeVar("Document", bound=BaseModel)


class ClassFileError(StationError):
    """The classes cannot be read or written."""


class ClassFile:
    """It is made when the first class starts. Whatever `put` has returned from outlives a killed process."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.secret = secrets.token_urlsafe(16)  # Keeps a browser the teacher's when the server starts again.
        self._connection: sqlite3.Connection | None = None

    def put(self, group: str, kind: str, name: str, document: BaseModel) -> None:
        with self._open() as database:
            database.execute(_PUT, (group, kind, name, document.model_dump_json()))

    def read(self, group: str, kind: str, shape: type[Document]) -> dict[str, Document]:
        """A class's documents of one kind, by name, oldest first."""
        query = "SELECT name, json FROM documents WHERE class = ? AND kind = ? ORDER BY rowid"
        with self._open() as database:
            return {name: shape.model_validate_json(text) for name, text in database.execute(query, (group, kind))}

    def one(self, group: str, kind: str, shape: type[Document]) -> Document:
        """The document that every class has one of."""
        for document in self.read(group, kind, shape).values():
            return document
        raise self._refusal("It is damaged.")

    def groups(self) -> list[str]:
        """The classes' ids."""
        if not self.path.exists():
            return []
        with self._open() as database:
            return [group for (group,) in database.execute("SELECT DISTINCT class FROM documents")]

    def delete(self, group: str) -> None:
        """Remove a class, and leave none of its bytes in the file or in its log."""
        with self._open() as database:
            database.execute("DELETE FROM documents WHERE class = ?", (group,))
            database.commit()
            database.execute("VACUUM")
            database.execute("PRAGMA wal_checkpoint(TRUNCATE)")

    def close(self) -> None:
        if self._connection:
            self._connection.close()
        self._connection = None

    @contextmanager
    def _open(self) -> Iterator[sqlite3.Connection]:
        try:
            self._connection = self._connection or self._connect()
            with self._connection:
                yield self._connection
        except ValidationError:
            raise self._refusal("It is damaged.") from None
        except sqlite3.Error as error:
            locked = error.sqlite_errorname == "SQLITE_BUSY"
            raise self._refusal("Another Station Lab is using it." if locked else f"SQLite says: {error}.") from None

    def _connect(self) -> sqlite3.Connection:
        database = sqlite3.connect(self.path, timeout=0)
        try:
            database.execute("PRAGMA locking_mode = EXCLUSIVE")
            if not database.execute("SELECT * FROM sqlite_master").fetchone():
                self.path.chmod(0o600)
                database.executescript(_CREATE)
            if database.execute("PRAGMA application_id").fetchone() != (APPLICATION,):
                raise StationError("It is another program's database.")
            check_format(database.execute("PRAGMA user_version").fetchone()[0], FORMAT)
            database.executescript("PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL;")
            with database:
                database.execute("INSERT INTO teacher SELECT ? WHERE NOT EXISTS (SELECT * FROM teacher)", [self.secret])
            (self.secret,) = database.execute("SELECT secret FROM teacher").fetchone()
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
