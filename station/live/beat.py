"""A class's game of Beat the odds: who is in it, and keeping it in the class file."""

from collections.abc import Collection, Iterator
from contextlib import contextmanager
from typing import Any

from pydantic import BaseModel

from station.beat.contest import Contest
from station.beat.player import player_act, player_html
from station.beat.show import ContestScreen
from station.beat.totals import Placing, leaders
from station.live.roster import ClassRoster
from station.live.store import BEAT, ClassFile

ACTIONS = "beat/"  # Every action of the game's controls starts so.


class LentGuesses(BaseModel):
    to: str
    rounds: list[int]


class KeptContest(BaseModel):
    contest: Contest = Contest()
    lent: dict[str, LentGuesses] = {}  # By each row that is merged into another, so that the merge can be undone.

    def nameless(self) -> "KeptContest":
        """As it is stored. The roster has the names, so none stays here when a student is erased."""
        players = {id: each.model_copy(update={"name": ""}) for id, each in self.contest.players.items()}
        return self.model_copy(update={"contest": self.contest.model_copy(update={"players": players})})


class ClassContest:
    """A player's id is that of their row in the roster. A change that cannot be stored is taken back."""

    def __init__(self, file: ClassFile, group: str, roster: ClassRoster) -> None:
        self._file, self._group, self._roster = file, group, roster
        found = file.read(group, BEAT, KeptContest, lambda kept: [each.situation for each in kept.contest.rounds])
        self._kept = found.get("") or KeptContest()
        self._stored = self._kept.nameless().model_dump_json()
        self.screen = ContestScreen(self._kept.contest)
        self._board: list[Placing] | None = None  # It is worked out once for all the players.
        self.follow_roster()

    @property
    def contest(self) -> Contest:
        return self._kept.contest

    def act(self, action: str, value: Any) -> None:
        """For the teacher. A new game is for those who are here for it, so its players all join afresh."""
        with self._changing():
            before = self.contest.game
            self.screen.act(action, value)
            if self.contest.game != before:
                self._kept.lent = {}
                for id in self.contest.players:
                    self.contest.remove(id)

    def guess(self, id: str, action: str, value: int) -> None:
        """A guess that is in may be sent again, even after the close, by a page that never heard so."""
        made = self.contest.players[id].guesses if id in self.contest.players else {}
        if not any(action.endswith(f"/{self.contest.game}.{at}.guessing") and made[at] == value for at in made):
            with self._changing():
                player_act(self.contest, id, action, value)

    def html_for(self, id: str) -> str:
        if self._board is None:
            self._board = leaders(self.contest) if self.contest.stage not in ("guessing", "guesses", "draw") else []
        return player_html(self.contest, id, self._board)

    def welcome(self, ids: Collection[str]) -> None:
        """Those of these who are not in the game join it."""
        players = self.contest.players
        here = (each for each in self._roster if each.id in ids)
        if new := [each for each in here if each.id not in players or players[each.id].removed]:
            with self._changing():
                for student in new:
                    self.contest.join(student.id, student.name)

    def follow_roster(self) -> None:
        """Carry over whatever has been renamed, merged, split, removed or erased."""
        with self._changing():
            for id in list(self.contest.players):
                if id in self.contest.players:
                    self._follow(id)

    def _follow(self, id: str) -> None:
        game, row = self.contest, self._roster.everyone.get(id)
        if (loan := self._kept.lent.get(id)) and not (row and row.merged_into == loan.to):
            del self._kept.lent[id]
            for at in loan.rounds if loan.to in game.players else ():
                if game.players[loan.to].guesses.get(at) == game.players[id].guesses.get(at):
                    game.players[loan.to].guesses.pop(at, None)
            game.players[id].removed = False
        if row is None:
            return game.erase(id)
        game.players[id].name = row.name
        if row.merged_into and not game.players[id].removed:
            self._lend(id, row.merged_into)
            self._follow(row.merged_into)
        if not row.counts:
            game.remove(id)

    def _lend(self, id: str, to: str) -> None:
        """Where both rows have guessed, the guess of the row that stays stands."""
        game = self.contest
        is_new = to not in game.players
        game.join(to, "")
        lender, borrower = game.players[id], game.players[to]
        if is_new:
            borrower.team = lender.team
        self._kept.lent[id] = LentGuesses(to=to, rounds=[at for at in lender.guesses if at not in borrower.guesses])
        borrower.guesses = lender.guesses | borrower.guesses

    @contextmanager
    def _changing(self) -> Iterator[None]:
        try:
            yield
            if (text := (nameless := self._kept.nameless()).model_dump_json()) != self._stored:
                self._file.put(self._group, BEAT, "", nameless)
                self._stored = text
        finally:
            self._board = None
            if self._kept.nameless().model_dump_json() != self._stored:
                self._take_back()

    def _take_back(self) -> None:
        self._kept = KeptContest.model_validate_json(self._stored)
        self.screen.contest = self.contest
        for id, player in self.contest.players.items():
            player.name = self._roster.everyone[id].name if id in self._roster.everyone else ""
