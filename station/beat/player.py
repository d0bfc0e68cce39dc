"""What one player's device shows. It follows the projector, and is never ahead of it."""

from collections.abc import Sequence
from typing import Any

from station.beat.contest import Contest
from station.beat.look import TEMPLATES, plain_points
from station.beat.scoring import points
from station.beat.totals import Placing, side_of, sides, total
from station.errors import StationError

_PRIZES = " ".join(plain_points(points(guess, True)) for guess in range(101))  # So that the slider needs no formula.


def player_html(contest: Contest, id: str, board: Sequence[Placing] = ()) -> str:
    """Whoever is among the leaders on the `board` is told their place."""
    player = contest.players.get(id)
    if player is None or player.removed or contest.mode == "paper":
        return TEMPLATES.get_template("player.html").render(game=contest, own=None)
    return TEMPLATES.get_template("player.html").render(
        game=contest,
        own=total(contest, side_of(contest, player)),
        guess=contest.guess_of(id),
        team=total(contest, sides(contest)[player.team]) if contest.mode == "teams" else None,
        places={each.total.won: each.place for each in board},
        prizes=_PRIZES,
    )


def player_act(contest: Contest, id: str, action: str, value: Any) -> None:
    match action.split("/"):
        case ["beat", "guess", moment]:
            contest.guess(id, moment, value)
        case _:
            raise StationError("That is not part of this game. Reload the page.")
