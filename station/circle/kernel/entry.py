"""The one function that Python calls, and that is kept on disk."""

from typing import Any

from station.circle.kernel import bots, rules
from station.kernel.jit import entry
from station.kernel.player import make_player

_play_games = make_player(rules, bots)


@entry
def play_games(variants: Any, *batch: Any) -> None:
    _play_games(variants[0], *batch)
