"""`station simulate` and `station sweep`."""

import json
import logging
import os
from collections.abc import Iterator
from concurrent.futures import Executor
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Annotated, Any

import typer

from station import analysis
from station.analysis.simulation import GAMES
from station.analysis.sweeping import MOST_POINTS
from station.cli import app
from station.errors import StationError, quote

Source = Annotated[str, typer.Argument(help="A preset's name or a TOML file.")]
Bots = Annotated[str, typer.Option(help="One bot for every seat, or one for each: loner,helper,search:200.")]
Games = Annotated[int, typer.Option(help="How many games to play.")]
Seed = Annotated[int | None, typer.Option(help="The same seed gives the same games. Left out, one is chosen.")]
Workers = Annotated[int | None, typer.Option(help="How many cores to use. Left out, all.")]
AsJson = Annotated[bool, typer.Option("--json", help="Print JSON in place of the table.")]
FAILED, INTERRUPTED = 2, 130


@app.command()
def simulate(
    variant: Source,
    bots: Bots = "random",
    games: Games = GAMES,
    seed: Seed = None,
    workers: Workers = None,
    csv: Annotated[str | None, typer.Option(metavar="FILE", help="Write one row a game to this file.")] = None,
    as_json: AsJson = False,
) -> None:
    """Play many games, and print how often each seat had each outcome."""
    _check_folder(csv)
    results = analysis.simulate(variant, bots=_read_bots(bots), games=games, seed=seed, workers=workers)
    _report(results, _summary(results) if as_json else None, csv)


@app.command()
def sweep(
    variant: Source,
    vary: Annotated[list[str], typer.Option(metavar="KEY=A,B,C", help="Values to try, or a range: 6..10. Repeatable.")],
    bots: Bots = "random",
    games: Games = GAMES,
    seed: Seed = None,
    workers: Workers = None,
    csv: Annotated[str | None, typer.Option(metavar="FILE", help="Write each estimate to this file.")] = None,
    as_json: AsJson = False,
    scheduler: Annotated[str | None, typer.Option(metavar="ADDRESS", help="Run on this Dask scheduler.")] = None,
) -> None:
    """Simulate every combination of some options, all on the same seeds."""
    _check_folder(csv)
    choices, seated = _read_vary(vary), _read_bots(bots)
    with _cluster(scheduler) as executor:
        points = analysis.sweep(
            variant, choices, bots=seated, games=games, seed=seed, workers=workers, executor=executor
        )
    summary = [{"settings": settings} | _summary(results) for settings, results in points] if as_json else None
    _report(points, summary, csv, FAILED if points.problem else INTERRUPTED)


def _read_bots(text: str) -> str | list[str]:
    return text.split(",") if "," in text else text


def _read_vary(options: list[str]) -> dict[str, list[str | int]]:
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


def _check_folder(path: str | None) -> None:
    """Find a mistyped file name before the games are played, not after."""
    if path is not None and (os.path.isdir(path or ".") or not os.path.isdir(Path(path).parent)):
        raise StationError(f"--csv: {quote(path, 200)} cannot be written. Name a file in a folder that exists.")


@contextmanager
def _cluster(address: str | None) -> Iterator[Executor | None]:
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
    logging.disable(logging.CRITICAL)  # Dask logs tracebacks when it loses its scheduler. The sweep says it in a line.
    try:
        yield client.get_executor()
    finally:
        with suppress(OSError):
            client.close(timeout=5)
        logging.disable(logging.NOTSET)


def _summary(results: analysis.Results) -> dict[str, Any]:
    def numbers(estimate: analysis.Estimate) -> dict[str, Any]:
        low, high = (estimate.low, estimate.high) if estimate.has_interval else (None, None)
        return {"value": estimate.value, "low": low, "high": high, "n": estimate.n}

    seats = range(results.variant.players)
    return {
        "variant": results.variant.title,
        **{key: getattr(results, key) for key in ("bots", "games", "complete", "seed", "engine")},
        "rates": {
            word: {"all": numbers(results.rate(word)), "seats": [numbers(results.rate(word, seat)) for seat in seats]}
            for word in results.outcomes
        },
        "means": {column: numbers(results.mean(column)) for column in results.columns},
    }


def _report(
    found: analysis.Results | analysis.Sweep, summary: Any, csv: str | None, if_short: int = INTERRUPTED
) -> None:
    print(found if summary is None else json.dumps(summary, indent=2))
    if csv is not None:
        found.to_csv(csv)
    if not found.complete:
        raise typer.Exit(if_short)
