"""`station check` and `station replay`."""

from typing import Annotated

import typer

from station.cli import app, own_rules
from station.core.game import Game
from station.core.loading import load


@app.command()
def check(variant: Annotated[str, typer.Argument(help="A preset's name or a TOML file.")]) -> None:
    """Validate a variant and describe it in words, with a warning for each rule that cannot fire."""
    loaded = load(variant)
    print(loaded.describe(), *own_rules.warnings(loaded), sep="\n")


@app.command()
def replay(record: Annotated[str, typer.Argument(help="A game's JSON record.")]) -> None:
    """Tell a saved game, step by step."""
    game = Game.open(record)
    print(game.variant.describe(), end="\n\n")
    for number, state in enumerate(game.states[1:], start=1):
        print(f"{number:4}. {state.history[-1]:<18} {' '.join(map(str, state.events))}")
    print(f"\n{game.state}")
