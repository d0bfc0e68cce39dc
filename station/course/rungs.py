"""A ladder of bots to beat. Every bot takes the same seat at the same table, and gets the same seeds."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from station.core.bots import Bot


class BotLadder(NamedTuple):
    """`rungs` are built-in bots, from weak to strong. Each bot plays first, with `others` in the other seats."""

    rules: Any = "classic"
    rungs: Sequence[str] = ()
    others: Sequence[str] = ()
    games: int = 500
    seed: int = 1

    def settings(self, bot: str | Bot) -> dict[str, Any]:
        """What `simulate` needs, besides the rules, to play a bot's games."""
        return {"bots": [bot, *self.others], "games": self.games, "seed": self.seed}


def rung_name(bot: str) -> str:
    """What saved work calls a rung, among its exercises."""
    return f"beat {bot}"
