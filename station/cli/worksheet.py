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
    lesson: Annotated[str, typer.Argument(help="A lesson's number, or the file of a problem set or a changed lesson.")],
    code: Annotated[list[str] | None, typer.Option(help="A class code. Repeat it for several versions.")] = None,
    key: Annotated[bool, typer.Option("--key", help="Make the answer key instead.")] = False,
    out: Annotated[str | None, typer.Option(help="The HTML file to write. Without it the HTML is printed.")] = None,
    notebooks: Annotated[
        Path | None, typer.Option(exists=True, file_okay=False, help="Take the lesson from this copy of the notebooks.")
    ] = None,
) -> None:
    """Make a printable worksheet, or its answer key."""
    from station.course.carried import definition_from
    from station.course.catalogue import Catalogue
    from station.course.mine import ChangedLesson
    from station.course.worksheet import worksheet as make

    check_output("--out", out, Path(lesson), *(notebooks or NOTEBOOKS).glob("*.ipynb"))
    catalogue = Catalogue(notebooks or NOTEBOOKS)
    if _names_a_file(lesson):
        definition = definition_from(read_bytes(lesson, VARIANT_LIMIT))
        plan = definition.listed(catalogue).plan
        if isinstance(definition, ChangedLesson):
            base = catalogue.lesson(definition.lesson)
            if news := definition.misfit_news(definition.plan_under(base), base.parts):
                typer.echo(f"Warning: {news}", err=True)
    else:
        plan = catalogue.plan(lesson)
    page = make(plan, code or (), key=key)
    if out is None:
        typer.echo(page.encode())  # As bytes, so that it is UTF-8 in any terminal or pipe.
    else:
        write_text(out, page)
        print(f"Wrote {out}. Open it in a browser to print it.")


def _names_a_file(word: str) -> bool:
    """An editor may have saved it under another ending, such as .toml.txt."""
    is_lesson = word.isdecimal() or word.lower().endswith(".ipynb")
    return word.lower().endswith(".toml") or (os.path.isfile(word) and not is_lesson)
