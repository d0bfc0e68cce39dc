"""`station marks`."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from station.cli import app
from station.cli.outputs import SUCCEEDED, UNMET, check_output, finish
from station.errors import StationError, quote
from station.formats.files import read_bytes
from station.formats.resources import NOTEBOOKS
from station.formats.writing import write_bytes
from station.words import how_many

if TYPE_CHECKING:
    from station.course.marking import Markbook


@app.command()
def marks(
    files: Annotated[list[str], typer.Argument(help="Saved work, gradebooks, or text with codes and links in it.")],
    out: Annotated[
        str,
        typer.Option(help="The file to write: .xlsx, .csv, .html (a page for each student) or .json (a gradebook)."),
    ],
    class_list: Annotated[str | None, typer.Option(help="The class's names, as xlsx, CSV or text.")] = None,
    notebooks: Annotated[
        Path | None, typer.Option(exists=True, file_okay=False, help="Run the lessons in this folder to mark by them.")
    ] = None,
) -> None:
    """Mark what a class has handed in, and write one gradebook. The exit status is 3 if any work is left out."""
    from station.course.catalogue import Catalogue
    from station.course.marking import Markbook
    from station.course.marking.book import HERE_ALREADY
    from station.course.marking.class_list import read_class_list
    from station.course.marking.screen.reports import student_pages
    from station.course.marking.sheets import gradebook_csv, workbook
    from station.course.sets.problems import blaming

    writers: dict[str, Callable[[Markbook], str | bytes]]
    writers = {".xlsx": workbook, ".csv": gradebook_csv, ".html": student_pages, ".json": Markbook.to_file}
    if (ending := Path(out).suffix.lower()) not in writers:
        raise StationError(f"--out: {quote(out, 200)} must end in one of {', '.join(writers)}.")
    check_output("--out", out, *map(Path, [*files, class_list or ""]))
    book = Markbook(Catalogue(notebooks or NOTEBOOKS))
    if class_list is not None:
        with blaming("--class-list"):
            book.take_list(read_class_list(read_bytes(class_list)))
    left_out = [line for line in _taking(book, files) if not line.endswith(HERE_ALREADY)]
    for line in left_out:
        typer.echo(f"Left out: {line}", err=True)
    if not book.lessons:
        raise StationError("None of these files holds work that can be marked, so nothing is written.")
    _report(book)

    def save(path: str) -> None:
        content = writers[ending](book)
        write_bytes(path, content.encode() if isinstance(content, str) else content)
        print(f"Wrote {path}.")

    finish(UNMET if left_out else SUCCEEDED, out, save, "some work was left out")


def _taking(book: Markbook, files: list[str]) -> Iterator[str]:
    """A line for each reason why some work has no mark."""
    for file in files:
        try:
            yield from book.add(file, read_bytes(file))[1]
        except StationError as error:
            yield f"{file}: {error}"
    for lesson, pieces in book.waiting.items():
        try:
            book.run(lesson)
        except StationError as error:
            yield f"{how_many(pieces, 'piece')} of work: {error}"
    yield from book.unmarked


def _report(book: Markbook) -> None:
    from station.course.marking.names import NO_NAME

    learners, lessons = book.learners(), book.lessons
    print(f"Students: {len(learners)}. Lessons and sets: {len(lessons)}.")
    if idle := [each.name for each in learners if not any(book.has_work(each.id, lesson) for lesson in lessons)]:
        print(f"Nothing from: {'; '.join(idle)}")
    for row, maybe, about in (doubts := book.doubts()):
        whose = f"may be {' or '.join(quote(each.name, 100) for each in maybe[:4])}" if maybe else "matches no student"
        typer.echo(f"In doubt: {quote(row.name or NO_NAME, 100)} {whose}. {about}", err=True)
    if doubts:
        typer.echo(
            "Each name in doubt has a row of its own. To say whose it is, write --out book.json, "
            "and open that under Marks on the teacher's page.",
            err=True,
        )
