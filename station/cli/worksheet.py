"""`station worksheet`."""

import os
from pathlib import Path
from typing import Annotated

import typer

from station.cli import app
from station.cli.outputs import check_output
from station.formats.files import VARIANT_LIMIT, read_bytes
from station.formats.resources import NOTEBOOKS
from station.formats.writing import write_text


@app.command()
def worksheet(
    lesson: Annotated[str, typer.Argument(help="A lesson's number, or a problem set's TOML file.")],
    code: Annotated[list[str] | None, typer.Option(help="A class code. Repeat it for several versions.")] = None,
    key: Annotated[bool, typer.Option("--key", help="Make the answer key instead.")] = False,
    out: Annotated[str | None, typer.Option(help="The HTML file to write. Without it the HTML is printed.")] = None,
    notebooks: Annotated[
        Path | None, typer.Option(exists=True, file_okay=False, help="Take the lesson from this copy of the notebooks.")
    ] = None,
) -> None:
    """Make a printable worksheet, or its answer key."""
    from station.course.catalogue import Catalogue
    from station.course.sets import ProblemSet
    from station.course.worksheet import worksheet as make

    check_output("--out", out, Path(lesson), *(notebooks or NOTEBOOKS).glob("*.ipynb"))
    if _names_a_set(lesson):
        plan = ProblemSet.from_toml(read_bytes(lesson, VARIANT_LIMIT)).plan
    else:
        plan = Catalogue(notebooks or NOTEBOOKS).plan(lesson)
    page = make(plan, code or (), key=key)
    if out is None:
        typer.echo(page.encode())  # As bytes, so that it is UTF-8 in any terminal or pipe.
    else:
        write_text(out, page)
        print(f"Wrote {out}. Open it in a browser to print it.")


def _names_a_set(word: str) -> bool:
    """An editor may have saved it under another ending, such as .toml.txt."""
    is_lesson = word.isdecimal() or word.lower().endswith(".ipynb")
    return word.lower().endswith(".toml") or (os.path.isfile(word) and not is_lesson)
