"""Opening a saved game at a table, in words for someone who has never seen inside the file."""

import re
from collections.abc import Callable

from station.errors import HouseRuleError, RecordError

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
