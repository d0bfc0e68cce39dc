"""`station tune`."""

import json
from typing import Annotated, Any

import typer

import station
from station.cli import app
from station.cli.options import AsJson, Scheduler, Seed, Source, Workers, cluster, read_vary
from station.cli.outputs import FAILED, INTERRUPTED, SUCCEEDED, UNMET, check_output, finish
from station.design.measuring import SECONDS
from station.errors import StationError, quote

GOAL = "A range for a figure: wins=0.45..0.55, seat_gap=..5%, or turns@helper=13..17 for one line-up. Repeatable."
VARY = "What may change: options, bag, layout, chambers, roles, cards, dots, spots, players, one key, or KEY=A,B,C."
SET = "Change the variant before tuning begins, as in --set players=4 or --set cards.1.from_round=3. Repeatable."
OUT = "Write the best design to this file. An old file is replaced only if the goals are met."
BOTS = "One bot for every seat, or one for each. Repeat it for goals that hold with several line-ups. [default: random]"


@app.command()
def tune(
    variant: Source,
    goal: Annotated[list[str], typer.Option(metavar="MEASURE=LOW..HIGH", help=GOAL)],
    vary: Annotated[
        list[str] | None,
        typer.Option(metavar="WHAT", help=f"{VARY} Repeatable. Left out, all but players and options such as win."),
    ] = None,
    settings: Annotated[list[str] | None, typer.Option("--set", metavar="KEY=VALUE", help=SET)] = None,
    bots: Annotated[list[str] | None, typer.Option(help=BOTS)] = None,
    seconds: Annotated[float | None, typer.Option(help=f"The most time to spend. [default: {SECONDS}]")] = None,
    games: Annotated[int | None, typer.Option(help="Spend games, not time: a seed then gives one result.")] = None,
    seed: Seed = None,
    workers: Workers = None,
    scheduler: Scheduler = None,
    out: Annotated[str | None, typer.Option(metavar="FILE", help=OUT)] = None,
    as_json: AsJson = False,
) -> None:
    """Find the fewest and smallest changes that bring some figures of the report into range.

    The exit status is 0 if the goals are met, 3 if they are not, 2 for bad input or a failure, and 130 after Ctrl+C.
    """
    check_output("--out", out)  # It may be the design itself: that is how to tune one in place.
    (first, *others), goals, parts = bots or ["random"], _read_goals(goal), _read_parts(vary)
    start = station.load(variant).replace(**_read_settings(settings or []))
    with cluster(scheduler) as executor:
        spending: dict[str, Any] = {"seconds": seconds, "games": games, "workers": workers, "executor": executor}
        found = station.tune(start, goals, bots=first, lineups=others, vary=parts, seed=seed, **spending)
    print(json.dumps(found.to_dict(), indent=2) if as_json else found)
    if found.problem or found.stopped:
        status = FAILED if found.problem else INTERRUPTED
    else:
        status = SUCCEEDED if found.met else UNMET
    finish(status, out, found.best.variant.save)


def _read_goals(options: list[str]) -> dict[str, tuple[str, str]]:
    goals: dict[str, tuple[str, str]] = {}
    for option in options:
        name, _, ends = option.partition("=")
        low, dots, high = ends.partition("..")
        if not name.strip() or not dots or high.startswith("."):
            raise StationError(
                f"--goal: {quote(option)} needs a figure and a range with two dots, as in --goal wins=0.45..0.55."
            )
        if name in goals:
            raise StationError(f"--goal: {quote(name)} is there twice. Give it one range.")
        goals[name] = low, high
    return goals


def _read_settings(options: list[str]) -> dict[str, str]:
    settings = {key.strip(): value.strip() for key, _, value in (option.partition("=") for option in options)}
    keys, all_given = set(map(str.lower, settings)), all(key and value for key, value in settings.items())
    if len(keys) < len(options) or not all_given or "house_rule" in keys:
        raise StationError("--set: give each key once, with its value, as in --set players=4.")
    return settings


def _read_parts(options: list[str] | None) -> dict[str, Any] | None:
    if not options:
        return None
    names = [name for option in options if "=" not in option for name in option.split(",")]
    return dict.fromkeys(names) | read_vary([option for option in options if "=" in option])
