"""A game of Beat the odds, from the choice of its rounds to its ending. It is data, and it is all that is stored."""

import secrets
from collections import Counter
from collections.abc import Sequence
from typing import Annotated, Literal, Self

from pydantic import BaseModel, Field, model_validator

from station.beat.nicknames import TEAMS, new_nickname
from station.beat.rounds import Round
from station.errors import StationError
from station.formats.checking import validated
from station.formats.files import check_format, parse_json

FORMAT = 1
ROUND_STAGES = ("guessing", "guesses", "draw", "chance", "leaders")
ContestStage = Literal[
    "choosing", "lobby", "guessing", "guesses", "draw", "chance", "leaders", "podium", "luck", "calibration"
]
Mode = Literal["single", "teams", "paper"]  # On paper, teams have no devices and the teacher enters their guesses.
Percent = Annotated[int, Field(ge=0, le=100, strict=True)]
Guesses = dict[int, Percent]  # By the round's place, from 0.
_STEPS_BACK: dict[ContestStage, ContestStage] = {
    "lobby": "choosing",
    "guesses": "guessing",
    "leaders": "chance",
    "luck": "podium",
    "calibration": "luck",
}


class Contestant(BaseModel):
    name: str
    nickname: str
    team: int = Field(ge=0, lt=len(TEAMS))
    guesses: Guesses = {}
    removed: bool = False


class RoundDraw(BaseModel):
    seed: int
    happened: bool


class Contest(BaseModel):
    format: int = FORMAT
    game: int = 0  # How many games have been started.
    title: str = ""
    rounds: list[Round] = []
    stage: ContestStage = "choosing"
    at: int = Field(default=0, ge=0)  # The round that is being played, or was played last.
    draws: list[RoundDraw] = []
    scored: int = Field(default=0, ge=0)  # Rounds that have shown their draw and their chance. Only these count.
    left_at: ContestStage | None = None  # Where a game was ended early.
    mode: Mode = "single"
    team_count: int = Field(default=4, ge=2, le=len(TEAMS))
    real_names: bool = False
    every_team: bool = True  # Or only the leaders, as with single players.
    players: dict[str, Contestant] = {}
    papers: dict[int, Guesses] = {}  # By team.

    @model_validator(mode="after")
    def _fits_together(self) -> Self:
        drawn = self.at + 1 if {self.stage, self.left_at} & {"draw", "chance", "leaders"} else 0
        needed = self.at + 1 + ("leaders" in (self.stage, self.left_at))
        has_round = needed <= len(self.rounds) or (self.stage, self.left_at) == ("choosing", None)
        if not (has_round and max(self.scored, drawn) <= len(self.draws) <= len(self.rounds)):
            raise ValueError("its rounds and draws do not fit together")
        return self

    @classmethod
    def from_text(cls, text: str) -> Self:
        data = parse_json(text)
        check_format(data.get("format") if isinstance(data, dict) else None, FORMAT)
        return validated(cls, data, wording="This game cannot be opened. {}")

    def to_text(self) -> str:
        return self.model_dump_json()

    @property
    def moment(self) -> str:
        """What an action is for. One that comes late, or twice, names a moment that has passed."""
        return f"{self.game}.{self.at}.{self.stage}"

    @property
    def takes_guesses(self) -> bool:
        """From devices."""
        return self.stage == "guessing" and self.mode != "paper"

    @property
    def present(self) -> list[Contestant]:
        return [player for player in self.players.values() if not player.removed]

    def arrange(self, mode: Mode, team_count: int) -> None:
        """Say who plays against whom, and deal the players into teams."""
        if self.stage not in ("choosing", "lobby"):
            raise StationError("The teams cannot change during a game.")
        self.mode = validated(Mode, mode)
        self.team_count = validated(Annotated[int, Field(ge=2, le=len(TEAMS))], team_count, wording="Teams: {}")
        for place, player in enumerate(self.present):
            player.team = place % self.team_count

    def start(self, title: str, rounds: Sequence[Round]) -> None:
        """A new game, for the same players."""
        if not rounds:
            raise StationError("There is no round to play in that.")
        self.game, self.title, self.rounds, self.stage = self.game + 1, title, list(rounds), "lobby"
        self.at, self.draws, self.scored, self.left_at, self.papers = 0, [], 0, None, {}
        for player in self.players.values():
            player.guesses = {}
        self.arrange(self.mode, self.team_count)

    def go_on(self, moment: str) -> None:
        """To the next stage. A round is drawn here, once, so its seed does not exist while anyone can guess."""
        if moment != self.moment:
            return
        match self.stage:
            case "lobby":
                self.stage = "guessing"
            case "guessing":
                self.stage = "guesses"
            case "guesses":
                seed = secrets.randbits(48)
                self.draws.append(RoundDraw(seed=seed, happened=self.rounds[self.at].situation.draw(seed).happened))
                self.stage = "draw"
            case "draw":
                self.stage, self.scored = "chance", self.at + 1
            case "chance" if self.at + 1 < len(self.rounds):
                self.stage = "leaders"
            case "leaders":
                self.stage, self.at = "guessing", self.at + 1
            case "chance":
                self.stage = "podium"
            case "podium":
                self.stage = "luck"
            case "luck":
                self.stage = "calibration"
            case "calibration":
                self.stage = "choosing"

    @property
    def before(self) -> ContestStage | None:
        """Where going back leads. It never leads to guesses at a round that has been drawn."""
        if self.stage == "choosing":
            return "podium" if self.scored else self.left_at
        return (self.left_at or "chance") if self.stage == "podium" else _STEPS_BACK.get(self.stage)

    def go_back(self, moment: str) -> None:
        if moment == self.moment and (before := self.before):
            self.stage, self.left_at = before, None if before in ROUND_STAGES else self.left_at

    def end(self, moment: str) -> None:
        """Early. A round that has been drawn counts. Going back takes the game up again."""
        if moment == self.moment and self.stage in ROUND_STAGES:
            if self.stage == "draw":
                self.go_on(moment)
            self.left_at, self.stage = self.stage, "podium" if self.scored else "choosing"

    def join(self, id: str, name: str) -> None:
        """At any stage, into the smallest team. Whoever has been here before has their points again."""
        sizes = Counter(player.team for player in self.present)
        smallest = min(range(self.team_count), key=lambda team: sizes[team])
        if id not in self.players:
            nickname = new_nickname({player.nickname for player in self.players.values()})
            self.players[id] = Contestant(name=name, nickname=nickname, team=smallest)
        player = self.players[id]
        if player.removed and (not player.guesses or player.team >= self.team_count):
            player.team = smallest
        player.name, player.removed = name, False

    def guess(self, id: str, moment: str, percent: int) -> None:
        if moment != self.moment or not self.takes_guesses:
            raise StationError("The guesses for that round have closed.")
        if id not in self.players or self.players[id].removed:
            raise StationError("You are not in this game. Reload the page to join it.")
        self.players[id].guesses[self.at] = _checked(percent)

    def guess_of(self, id: str) -> int | None:
        """In this round."""
        return self.players[id].guesses.get(self.at) if id in self.players else None

    def enter(self, team: int, moment: str, percent: int | None) -> None:
        """What a team's paper says. None rubs it out."""
        if moment != self.moment or self.stage != "guessing":
            raise StationError("The guesses for that round have closed.")
        if self.mode != "paper" or team not in range(self.team_count):
            raise StationError("That team is not playing on paper.")
        if percent is None:
            self.papers.get(team, {}).pop(self.at, None)
        else:
            self.papers.setdefault(team, {})[self.at] = _checked(percent)

    def remove(self, id: str) -> None:
        """Until they join again."""
        if id in self.players:
            self.players[id].removed = True

    def erase(self, id: str) -> None:
        self.players.pop(id, None)


def _checked(percent: object) -> int:
    if type(percent) is not int or not 0 <= percent <= 100:
        raise StationError("A guess is a whole number from 0 to 100.")
    return percent
