"""Every error that Station Lab raises on purpose. Each message is written for the person who will read it."""

from collections.abc import Iterable
from difflib import get_close_matches


class StationError(Exception):
    """Something a user gave or asked for cannot be used; the message says why and what to do."""


class VariantError(StationError):
    """A rule set is not valid."""


class RecordError(StationError):
    """A saved game cannot be replayed."""


class IllegalMoveError(StationError):
    """A move is against the rules. `rule` names the rule that forbids it."""

    def __init__(self, reason: str, rule: str = "Moves") -> None:
        super().__init__(reason, rule)
        self.reason = reason
        self.rule = rule

    def __str__(self) -> str:
        return f"{self.reason} (Rule: {self.rule})"


class BotError(StationError):
    """A bot is unknown, raised an error or chose an illegal move."""


class HouseRuleError(StationError):
    """A house rule failed, or something was asked for that cannot honour it."""


class TooLargeError(StationError):
    """An exact answer would take too long; a simulation can estimate it."""


def suggest(word: object, choices: Iterable[str]) -> str:
    """The cure for a word that is not among the choices: the nearest one, or else all of them."""
    choices = list(choices)
    nearest = get_close_matches(str(word)[:60].lower(), choices, n=1)
    return f'Did you mean "{nearest[0]}"?' if nearest else f"Choose from: {', '.join(choices)}."


def quote(value: object, limit: int = 40) -> str:
    """A user's value, quoted and cut short enough for a message."""
    text = str(value).lower() if isinstance(value, bool) else str(value)
    text = "".join(c if c.isprintable() else " " for c in text[: limit + 1])
    text = text if len(text) <= limit else text[:limit] + "…"
    return f'"{text}"' if isinstance(value, str) else text
