"""Opening a saved game at a table, in words for someone who has never seen inside the file."""

import re
from collections.abc import Callable, Sequence

from station.core.bots import Bot, bot_name, built_in
from station.core.game import Game
from station.core.records import Record
from station.errors import HouseRuleError, RecordError, quote, suggest
from station.words import how_many, player
from widgets.table.seating import PERSON

HOUSE_RULE = "This game was played with a house rule. Open it at the table in the notebook that has that rule."
PLAIN_ALREADY = ("Move ", "In the record's ", "This is format ", "seed: ")  # These are about a game, not about bytes.


def open_plainly(restore: Callable[[bytes], object], data: bytes) -> None:
    """`station.Game.open` says more about a damaged file, for whoever wrote one by hand."""
    try:
        restore(data)
    except HouseRuleError:
        raise RecordError(HOUSE_RULE) from None
    except RecordError as error:
        if str(error).startswith(PLAIN_ALREADY):
            raise
        line = re.search(r" at line \d+", str(error))
        raise RecordError(
            f"This file is not a saved game, or it is damaged or cut short{line[0] if line else ''}. "
            "Choose one that came from “Download the game”."
        ) from None


def recorded_seats(record: Record, *lineups: Sequence[str | Bot]) -> tuple[list[str | Bot] | None, str]:
    """Who sits where, if the record says, and a warning. A person takes an unclear seat, so no bot plays it unasked.

    A record has only the name of a bot written in Python, which is looked for in the table's own `lineups`.
    """
    names, players = record.extras.get("seats"), record.variant.players
    if names is None:
        return None, ""
    names = [names] * players if isinstance(names, str) else names
    if not isinstance(names, list) or len(names) != players:
        wanted = f"a list of {how_many(players, 'name')}"
        return [PERSON] * players, f"The record's seats are not {wanted}, so people have them all for now."
    known = [PERSON, *built_in(record.variant)]
    own = [(seat, bot) for lineup in lineups for seat, bot in enumerate(lineup) if callable(bot)]
    seats: list[str | Bot] = []
    warnings = []
    for seat, name in enumerate(names):
        named = {place: bot for place, bot in own if bot_name(bot) == name}
        if seat in named:
            seats.append(named[seat])
        elif (tidy := str(name).strip().lower()) in known:
            seats.append(tidy)
        elif named:
            seats.append(next(iter(named.values())))
        else:
            seats.append(PERSON)
            warnings.append(
                f"The record has {quote(name)} as {player(seat)}, and this table has no such bot. "
                f"{suggest(name, known)} A person has that seat for now."
            )
    return seats, " ".join(warnings)


def played_by_hand(game: Game) -> bool:
    """Did a person pick any chance outcome? The seed would then have given another."""
    replay = Game(game.variant, game.seed)
    for move in [*game.moves, *game.undone]:
        if replay.state.is_chance:
            replay.roll()
        else:
            replay.play(move)
        if replay.moves[-1] != move:
            return True
    return False
