"""`station simulate` and `station sweep`."""

import json
from contextlib import suppress
from typing import Annotated, Any

import typer

from station import analysis
from station.analysis.simulation import GAMES
from station.cli import app
from station.cli.options import AsJson, Bots, Games, Scheduler, Seed, Source, Workers, cluster, read_vary
from station.cli.outputs import FAILED, INTERRUPTED, SUCCEEDED, check_output, finish, variant_file
from station.cli.own_rules import firings_as_data, firings_as_text
from station.cli.report import TextReport, numbers


@app.command()
def simulate(
    variant: Source,
    bots: Bots = "random",
    games: Games = GAMES,
    seed: Seed = None,
    workers: Workers = None,
    csv: Annotated[str | None, typer.Option(metavar="FILE", help="Write one row a game to this file.")] = None,
    as_json: AsJson = False,
    report: Annotated[bool, typer.Option("--report", help="Add every figure of the workbench's report.")] = False,
) -> None:
    """Play many games, and print how often each seat had each outcome, and each own rule fired."""
    check_output("--csv", csv, variant_file(variant))
    results = analysis.simulate(variant, bots=_read_bots(bots), games=games, seed=seed, workers=workers)
    more = None
    if report and results.complete:
        with suppress(KeyboardInterrupt):
            more = TextReport(results, workers)
    if as_json:
        print(json.dumps(_summary(results) | (more.to_dict() if more else {}), indent=2))
    else:
        print(*filter(None, (results, firings_as_text(results), more)), sep="\n\n")
    finish(SUCCEEDED if results.complete and (more or not report) else INTERRUPTED, csv, results.to_csv)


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
    scheduler: Scheduler = None,
) -> None:
    """Simulate every combination of some options, all on the same seeds."""
    check_output("--csv", csv, variant_file(variant))
    choices, seated = read_vary(vary), _read_bots(bots)
    with cluster(scheduler) as executor:
        points = analysis.sweep(
            variant, choices, bots=seated, games=games, seed=seed, workers=workers, executor=executor
        )
    if as_json:
        print(json.dumps([{"settings": settings} | _summary(results) for settings, results in points], indent=2))
    else:
        print(points)
    finish(FAILED if points.problem else SUCCEEDED if points.complete else INTERRUPTED, csv, points.to_csv)


def _read_bots(text: str) -> str | list[str]:
    return text.split(",") if "," in text else text


def _summary(results: analysis.Results) -> dict[str, Any]:
    seats = range(results.variant.players)
    return {
        "variant": results.variant.title,
        **{key: getattr(results, key) for key in ("bots", "games", "complete", "seed", "engine")},
        "rates": {
            word: {"all": numbers(results.rate(word)), "seats": [numbers(results.rate(word, seat)) for seat in seats]}
            for word in results.rates
        },
        "means": {column: numbers(results.mean(column)) for column in results.columns},
        **({"fired": fired} if (fired := firings_as_data(results)) else {}),
    }
