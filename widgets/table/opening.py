"""Opening a saved game at a table, in words for someone who has never seen inside the file."""

from collections.abc import Callable

from station.errors import HouseRuleError, RecordError

NOT_A_GAME = (
    "This file is not a saved game, or it is damaged or cut short. Choose one that came from “Download the game”."
)
NEWER = "This game was saved by a newer Station Lab, so this one cannot open it."
HOUSE_RULE = "This game was played with a house rule. Open it at the table in the notebook that has that rule."


def open_plainly(restore: Callable[[bytes], object], data: bytes) -> None:
    """`station.Game.open` says just where a file is at fault, for whoever wrote one by hand."""
    try:
        restore(data)
    except HouseRuleError:
        raise RecordError(HOUSE_RULE) from None
    except RecordError as error:
        if str(error).startswith("Move "):
            raise
        raise RecordError(NEWER if "newer Station Lab" in str(error) else NOT_A_GAME) from None
