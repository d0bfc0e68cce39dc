"""The `station` command. Each module here holds one group of commands and imports heavy libraries late."""

import io
import os
import sys
from contextlib import suppress

import typer

from station.errors import StationError
from station.formats.writing import DISK_FULL, why_unwritten

app = typer.Typer(
    help="Station Lab: probability through two tabletop games.",
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)


def main() -> None:
    """Run a command. Bad input ends with one message and exit code 2."""
    if isinstance(sys.stdout, io.TextIOWrapper):  # Left alone, a Windows pipe or an old terminal lacks many letters.
        sys.stdout.reconfigure(encoding=None if sys.stdout.isatty() else "utf-8", errors="replace")
    try:
        _run()
    except StationError as error:
        print(f"Error: {error}", file=sys.stderr)
        sys.exit(2)


def _run() -> None:
    """Run the command, and see that what it printed has arrived: that may be going to a file."""
    try:
        try:
            app()
        finally:
            with suppress(BrokenPipeError):
                sys.stdout.flush()
    except OSError as problem:
        if problem.errno not in DISK_FULL:
            raise
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # Or Python tries again as it exits.
        raise StationError(f"Cannot write the output: {why_unwritten(problem)}") from None


# Importing a module registers its commands.
from station.cli import files, fit, marks, serve, simulate, site, tune, worksheet  # noqa: E402, F401
