"""`station site`."""

from pathlib import Path
from typing import Annotated

import typer

from station.cli import app
from station.errors import StationError, quote
from station.formats.resources import NOTEBOOKS


@app.command()
def site(
    out: Annotated[Path, typer.Option(resolve_path=True, help="A new folder, or one that holds an earlier site.")],
    notebooks: Annotated[
        Path | None,
        typer.Option(exists=True, file_okay=False, resolve_path=True, help="Publish this folder of notebooks."),
    ] = None,
    no_keys: Annotated[bool, typer.Option("--no-keys", help="Leave out the teacher's page and the solutions.")] = False,
) -> None:
    """Build a static site on which every page runs in the browser, with no server. It needs npm."""
    from station.site.build import build_site

    if (notebooks or NOTEBOOKS).resolve().is_relative_to(out):
        raise StationError(f"--out: {quote(str(out), 200)} holds the notebooks to publish. Name another folder.")
    files = build_site(out, notebooks or NOTEBOOKS, keys=not no_keys, say=typer.echo)
    typer.echo(
        f"The site is in {out} ({sum(map(len, files.values())) / 1e6:.0f} MB). Put that folder on any web server."
    )
    if "teacher.html" in files:
        typer.echo("It has the teacher's page, with the answers. To leave that out, add --no-keys.")
    typer.echo(
        f'To try it, run  python -m http.server --bind 127.0.0.1 --directory "{out}"  and open http://127.0.0.1:8000'
    )
