"""The options that several commands share, and how they are read."""

import logging
from collections.abc import Iterator
from concurrent.futures import Executor
from contextlib import contextmanager, suppress
from typing import Annotated

import typer

from station.analysis.sweeping import MOST_POINTS
from station.errors import StationError, quote

Source = Annotated[str, typer.Argument(help="A preset's name or a TOML file.")]
Bots = Annotated[str, typer.Option(help="One bot for every seat, or one for each: loner,helper,search:200.")]
Games = Annotated[int, typer.Option(help="How many games to play.")]
Seed = Annotated[int | None, typer.Option(help="The same seed gives the same games. Left out, one is chosen.")]
Workers = Annotated[int | None, typer.Option(help="How many cores to use. Left out, all.")]
Scheduler = Annotated[str | None, typer.Option(metavar="ADDRESS", help="Run on this Dask scheduler.")]
AsJson = Annotated[bool, typer.Option("--json", help="Print JSON in place of the table.")]


def read_vary(options: list[str]) -> dict[str, list[str | int]]:
    choices: dict[str, list[str | int]] = {}
    for option in options:
        key, _, values = option.partition("=")
        key = key.strip().lower()
        if not key or not values.strip(", "):
            raise StationError(f"--vary: {quote(option)} needs a key and values, as in --vary capacity=6,8,10.")
        if key in choices:
            raise StationError(f"--vary: {quote(key)} is there twice. Give all its values at once.")
        choices[key] = [each for value in values.split(",") if value.strip() for each in _expand(value.strip())]
    return choices


def _expand(value: str) -> list[str | int]:
    low, _, high = value.partition("..")
    if not (low.isdecimal() and high.isdecimal() and len(value) < 20):
        return [value]
    if not 0 <= int(high) - int(low) < MOST_POINTS:
        raise StationError(f"--vary: the range {quote(value)} must go upward, in at most {MOST_POINTS:,} values.")
    return list(range(int(low), int(high) + 1))


@contextmanager
def cluster(address: str | None) -> Iterator[Executor | None]:
    if address is None:
        yield None
        return
    try:
        from distributed import Client
    except ImportError:
        raise StationError('--scheduler needs Dask. In a checkout, run: pip install ".[dask]"') from None
    try:
        client = Client(address, timeout=5, set_as_default=False)
    except (OSError, ValueError):
        raise StationError(
            f"--scheduler: no Dask scheduler answers at {quote(address, 200)}. "
            "Start one, and give the address that it prints, such as tcp://127.0.0.1:8786."
        ) from None
    logging.disable(logging.CRITICAL)  # Dask logs tracebacks when it loses its scheduler. We say it in a line.
    try:
        yield client.get_executor()
    finally:
        with suppress(OSError):
            client.close(timeout=5)
        logging.disable(logging.NOTSET)
