"""Finding a bot by name, and asking it for a move."""

import random
from collections.abc import Callable, Mapping, Sequence
from typing import Any

from station.core.protocol import Move, State
from station.core.registry import entry_of
from station.core.rng import bot_rng
from station.core.variant import Variant
from station.errors import BotError, IllegalMoveError, quote, suggest
from station.words import how_many, player

Bot = Callable[[Any, random.Random], str]  # (view, rng) -> move
Bots = str | Bot | Sequence[str | Bot]


def built_in(variant: Variant) -> Mapping[str, Bot]:
    """The bots that come with this variant's game, by name."""
    return entry_of(variant).bots


def find_bot(variant: Variant, bot: str | Bot) -> Bot:
    if callable(bot):
        return bot
    bots = built_in(variant)
    name = str(bot).strip().lower()
    if name not in bots:
        raise BotError(f"{variant.TITLE} has no bot called {quote(bot)}. {suggest(name, bots)}")
    return bots[name]


def seat_bots(variant: Variant, bots: Bots) -> list[Bot]:
    """A bot for each seat, from one bot for all or a list by seat."""
    if isinstance(bots, str) or not isinstance(bots, Sequence):
        bots = [bots] * variant.players
    if len(bots) != variant.players:
        raise BotError(
            f"That is {how_many(len(bots), 'bot')} for {variant.players} players. Give one, or one for each seat."
        )
    return [find_bot(variant, bot) for bot in bots]


def bot_name(bot: str | Bot) -> str:
    return bot if isinstance(bot, str) else getattr(bot, "__name__", type(bot).__name__)


def about_bot(variant: Variant, bot: str | Bot) -> str:
    """How a bot plays: the first line of its docstring."""
    return (find_bot(variant, bot).__doc__ or "").strip().partition("\n")[0] or "Plays in a way of its own."


def ask(bot: Bot, state: State, seed: int) -> Move:
    """The bot's move for the deciding seat. It is given that seat's view and nothing else."""
    seat = state.to_move
    if seat is None:
        raise BotError("No player has a decision to make at this step.")

    def failure(what: str) -> BotError:
        return BotError(
            f"The bot {quote(bot_name(bot))}, as {player(seat)}, {what}\n"
            f"This was at step {len(state.history) + 1} of the game with seed {seed}, in this position:\n{state}"
        )

    try:
        move = bot(state.view(seat), bot_rng(seed, len(state.history)))
    except Exception as error:
        raise failure(f"raised {type(error).__name__}: {error}") from error
    try:
        return state.find(move)
    except IllegalMoveError as error:
        raise failure(f"chose the illegal move {quote(move)}. {error}") from None
