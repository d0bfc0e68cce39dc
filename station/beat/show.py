"""The projector's screen, with or without the teacher's controls. It never shows more than its stage allows."""

import re
from fractions import Fraction
from statistics import mean
from typing import Any

from station.ask.answers import read_answer
from station.beat.charts import ShownGuess, calibration_chart, guess_line
from station.beat.contest import Contest
from station.beat.look import TEMPLATES
from station.beat.nicknames import TEAMS, Badge
from station.beat.packs import Pack, pack_from, shipped_packs
from station.beat.scoring import CalibrationBand, calibration, deserved
from station.beat.totals import PLACES, Placing, badge_of, calls, leaders, sides, totals
from station.drawing.palette import GLOW
from station.errors import StationError
from station.words import HALF_UP

ROWS = len(TEAMS)  # The most that fit on the screen.


class ContestScreen:
    """`act` changes `contest`. With no `devices`, teams play on paper and there is no other choice."""

    def __init__(self, contest: Contest, *, devices: bool = True) -> None:
        self.contest, self.devices = contest, devices
        self.pasted, self.left_out = "", ""
        self.unread: dict[str, tuple[str, str]] = {}  # For each team's box that holds no guess: its text, and why.

    def html(self, *, controls: bool = True, joining: str = "") -> str:
        """`joining` is HTML for the lobby, on how to join."""
        page = TEMPLATES.get_template("show.html")
        return page.render(screen=self, game=self.contest, controls=controls, joining=joining, TEAMS=TEAMS, ROWS=ROWS)

    def act(self, action: str, value: Any) -> None:
        """An action for a moment that has passed does nothing, so a button cannot count twice."""
        game = self.contest
        match action.split("/")[1:]:
            case ["names"]:
                game.real_names = value is True
            case ["every-team"]:
                game.every_team = value is True
            case ["mode"] if self.devices:
                game.arrange(value, game.team_count)
            case ["teams", count] if count.isdecimal():
                game.arrange(game.mode, int(count))
            case ["link"]:
                self.pasted = str(value)
            case ["paper", moment, team] if team.isdecimal():
                self._enter(action, moment, int(team), str(value))
            case [_, moment, *_] if moment != game.moment:
                pass
            case ["pack", _, key] if pack := next((each for each in shipped_packs() if each.key == key), None):
                self._start(pack)
            case ["pasted", _]:
                self._start(pack_from(self.pasted))
            case ["on", moment]:
                if self.unread_now:
                    raise StationError("Mend or empty the marked box first.")
                game.go_on(moment)
            case ["back", moment]:
                game.go_back(moment)
            case ["end", moment]:
                game.end(moment)
            case _:
                raise StationError("That is not part of this game. Reload the page.")

    def _start(self, pack: Pack) -> None:
        if self.contest.stage == "choosing":
            self.contest.start(pack.title, pack.rounds)
            self.pasted, self.left_out, self.unread = "", pack.left_out, {}

    def _enter(self, box: str, moment: str, team: int, text: str) -> None:
        try:
            guess, why = _percent_in(text), ""
        except StationError as error:
            guess, why = None, str(error)
        self.contest.enter(team, moment, guess)
        self.unread.pop(box, None)
        if why:
            self.unread[box] = (text, f"{TEAMS[team].name}: {why}")

    # The rest is for the templates.

    @property
    def unread_now(self) -> list[str]:
        return [why for box, (_, why) in self.unread.items() if f"/{self.contest.moment}/" in box]

    @property
    def packs(self) -> list[Pack]:
        return shipped_packs()

    @property
    def badges(self) -> list[Badge]:
        """Of the players, the latest to join first."""
        return [badge_of(self.contest, player) for player in reversed(self.contest.present)]

    @property
    def guesses(self) -> list[ShownGuess]:
        """In this round. Each bears its team's sign, and never its player's."""
        game = self.contest
        return [
            ShownGuess(guess, Badge("", "", GLOW) if game.mode == "single" else side.badge)
            for side in sides(game)
            for guess in side.guesses(game.at)
        ]

    @property
    def mean_guess(self) -> Fraction:
        return mean(Fraction(each.percent, 100) for each in self.guesses)

    def line(self, height: int, chance: Fraction | None = None) -> str:
        return guess_line(self.guesses, height, chance)

    def leading(self, places: int = PLACES) -> list[Placing]:
        return leaders(self.contest, "won", places)

    @property
    def judges(self) -> list[Placing]:
        """The leaders by the points that they deserved, and the winner on points. Nobody is left out alone."""
        rows = leaders(self.contest, "deserved")[: ROWS - 2 if self.contest.mode == "single" else ROWS]
        rest = totals(self.contest)
        for row in rows:
            rest.remove(row.total)
        winners = [each.total for each in self.leading()[:1] if each.total in rest]
        more = rest if len(rest) - len(winners) == 1 else winners
        return rows + [Placing(0, each) for each in sorted(more, key=lambda each: -each.deserved)]

    @property
    def best_possible(self) -> Fraction:
        """The points that the exact chances deserve."""
        chances = [each.situation.chance for each in self.contest.rounds[: self.contest.scored]]
        return sum((deserved(100 * chance, chance) for chance in chances), Fraction(0))

    @property
    def calibration(self) -> tuple[list[CalibrationBand], str]:
        bands = calibration(calls(self.contest))
        return bands, calibration_chart(bands)


def _percent_in(text: str) -> int | None:
    """To the nearest whole one. A bare number from 1 up is a percentage, and 1/6 or 0.17 is a chance."""
    if not (text := text.strip()):
        return None
    if bare := re.fullmatch(r"0*([1-9]\d*)([.,]\d+)?", text):
        if int(bare[1][:9]) > 100:
            raise StationError("A guess is from 0 to 100.")
        text += "%"
    return round(100 * float(read_answer(text).value) * HALF_UP)
