"""The `station` command. Each module here holds one group of commands and imports heavy libraries late."""

import io
import sys

import typer

from station.errors import StationError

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
        app()
    except StationError as error:
        print(f"Error: {error}", file=sys.stderr)
        sys.exit(2)


# Importing a module registers its commands.
from station.cli import files, fit, serve, simulate, worksheet  # noqa: E402, F401
