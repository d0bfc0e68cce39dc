"""What a simulation found. Every interval takes the game as its unit."""

from __future__ import annotations

import os
from collections import Counter
from collections.abc import Iterable, Iterator
from html import escape
from itertools import repeat
from typing import TYPE_CHECKING, Any, NamedTuple

from station.analysis.plan import MOST_GAMES, Plan, built_in_name, moves_to
from station.chance.estimates import CONFIDENCE, Estimate, array_estimate, share_estimate, tally_estimate, wilson
from station.chance.exact_numbers import check_whole, whole_number
from station.core.bots import bot_name
from station.core.game import Game
from station.errors import StationError, quote, suggest
from station.formats import tables
from station.words import how_many, player

if TYPE_CHECKING:
    import numpy as np
    import pandas as pd

WON = "won"


class Batch(NamedTuple):
    games: int
    columns: dict[str, np.ndarray]  # Each in the smallest type that holds it. An outcome is its place in OUTCOMES.
    heat: np.ndarray
    fired: np.ndarray  # For each rule in force: the times, the games, and the first such game.
    seconds: float


class Firing(NamedTuple):
    """How often one rule fired."""

    share: Estimate  # Of the games, those in which it fired at all.
    per_game: float
    example: int | None  # The number of the first such game.


class Results:
    """The first `games` games of the `planned` number. From a start position, counts are of the play after it."""

    def __init__(self, plan: Plan, batches: Iterable[Batch]) -> None:
        self._plan = plan
        self._batches = tuple(batches)
        self.variant = plan.variant
        self.bots = tuple(built_in_name(plan.variant, bot) or bot_name(bot) for bot in plan.bots)  # By seat.
        self.seed = plan.seed
        self.games = sum(batch.games for batch in self._batches)
        self.planned = plan.games
        self.engine = plan.engine  # "compiled" or "readable"
        self.engine_reason = plan.reason
        self.outcomes = plan.start.OUTCOMES
        # The word for winning. Where all must have the winning outcome, a seat may have it and yet not win.
        self.win = WON if self.variant.wins_together else plan.start.WIN
        self.columns = plan.number_columns

    def __len__(self) -> int:
        return self.games

    @property
    def complete(self) -> bool:
        """Whether all the planned games are in."""
        return self.games == self.planned

    @property
    def rates(self) -> tuple[str, ...]:
        """All that `rate` tells apart: winning, and each outcome."""
        return tuple(dict.fromkeys((self.win, *self.outcomes)))

    def rate(self, outcome: str | None = None, seat: int | None = None, confidence: float = CONFIDENCE) -> Estimate:
        """How often a seat won, or had the named outcome. With no seat, the mean over seats."""
        tally = count_values(self._seats_with(outcome, seat))
        if seat is not None:
            return wilson(tally[1], self.games, confidence)
        return share_estimate({seats / self.variant.players: games for seats, games in tally.items()}, confidence)

    def mean(self, column: str, per: str | None = None, confidence: float = CONFIDENCE) -> Estimate:
        """A column's average over games, or over the units of another: `mean("choices", per="turns")`."""
        if per is None:
            return tally_estimate(self.tally(column), confidence).within(0)
        return array_estimate(self._ratios(column, per), confidence).within(0)

    def tally(self, column: str) -> dict[int, int]:
        """How many games had each value in a column."""
        return dict(sorted(count_values(self._parts(column)).items()))

    def column(self, column: str) -> np.ndarray:
        """A column's value in each game."""
        import numpy as np

        return np.concatenate(self._parts(column), dtype=np.int64)

    def where(self, outcome: str | None = None, seat: int | None = None) -> np.ndarray:
        """The numbers of the games in which this seat, or any seat, won or had the named outcome."""
        import numpy as np

        return np.flatnonzero(np.concatenate(self._seats_with(outcome, seat)))

    @property
    def heat(self) -> dict[str, dict[str, int]]:
        """The heat map, summed over games: `heat[layer][place]`."""
        layers, places = self._plan.measures.heat_axes(self.variant)
        total: Any = sum(batch.heat for batch in self._batches)
        return {layer: dict(zip(places, total[row].tolist(), strict=False)) for row, layer in enumerate(layers)}

    def game(self, index: int) -> Game:
        """One of the games, played again from its seed."""
        number = whole_number(index)
        if number is None or not 0 <= number < self.games:
            raise StationError(f"There is no game {quote(index)}: these games count from 0 to {self.games - 1:,}.")
        state, seed = self._plan.opening(number)
        game = Game(self.variant, seed, moves_to(state))
        game.finish(self._plan.bots)
        return game

    def fired(self, rule: str) -> Firing:
        """How often one of the variant's `rules_in_force` fired."""
        if rule not in (rules := self.variant.rules_in_force()):
            raise StationError(f"These games had no rule {quote(rule)} in force. {suggest(rule, rules)}")
        rows = [batch.fired[rules.index(rule)].tolist() for batch in self._batches]
        times, games = (sum(row[column] for row in rows) for column in (0, 1))
        example = min((first for _, some, first in rows if some), default=None)
        return Firing(wilson(games, self.games), times / self.games, example)

    def moment(self, rule: str) -> Game:
        """The first game in which a rule fired, wound back to just after it first did."""
        if (number := self.fired(rule).example) is None:
            raise StationError(f"That rule never fired in these {how_many(self.games, 'game')}.")
        game, begun = self.game(number), len(self._plan.start.history)
        game.go_to(next(step for step, state in enumerate(game.states) if step > begun and rule in state.fired))
        return game

    def to_frame(self) -> pd.DataFrame:
        """One row a game."""
        import numpy as np
        import pandas as pd

        table: dict[str, Any] = {"game": np.arange(self.games)}
        for name in self._plan.seat_columns:
            codes = np.concatenate([batch.columns[name] for batch in self._batches])
            table[name] = pd.Categorical.from_codes(codes, categories=pd.Index(self.outcomes))
        table |= {name: self.column(name) for name in self.columns}
        if self.variant.wins_together:
            table[WON] = np.concatenate(self._seats_with(WON, 0), dtype=np.int64)
        return pd.DataFrame(table, copy=False)

    def moves(self, games: int = 1_000) -> pd.DataFrame:
        """One row a step, for the first `games` games, or for all if there are fewer. They are played again.

        `step` counts from 0, as in `game(i).moves`. `turn` is the state's `turns` before the move, and a step that
        falls to chance has no `seat`.
        """
        import pandas as pd

        rows, begun = [], len(self._plan.start.history)
        for number in range(min(check_whole(games, "games", 1, MOST_GAMES), self.games)):
            game = self.game(number)
            self._check_replay(number, game.state)
            steps = list(enumerate(zip(game.states, game.moves, strict=False)))[begun:]
            rows += [(number, step, state.turns, state.to_move, str(move)) for step, (state, move) in steps]
        table = pd.DataFrame(rows, columns=["game", "step", "turn", "seat", "move"])
        return table.astype({"game": "int64", "step": "int64", "turn": "int64", "seat": "Int64", "move": "str"})

    def _check_replay(self, number: int, end: Any) -> None:
        start, place = self._plan.start, number
        for batch in self._batches:
            if place < batch.games:
                break
            place -= batch.games
        counted = [batch.columns[name][place] for name in (*self._plan.seat_columns, "steps", "draws")]
        outcomes = map(self.outcomes.index, end.outcome)
        if counted != [*outcomes, len(end.history) - len(start.history), end.draws - start.draws]:
            raise StationError(
                f"Game {number} went another way when it was played again. A bot must take all its luck from the "
                "`rng` that it is given, and remember nothing between moves."
            )

    def to_csv(self, path: str | os.PathLike[str] | None = None) -> str | None:
        """One row a game, written to a file or else returned as text."""
        return tables.as_csv(self._csv_rows(), path)

    def _csv_rows(self) -> Iterator[Iterable[Any]]:
        seats, together = self._plan.seat_columns, self.variant.wins_together
        yield ("variant", "bots", "seed", "game", *seats, *self.columns, *([WON] if together else []))
        about = [repeat(tables.inert(cell)) for cell in (self.variant.title, " ".join(self.bots), self.seed)]
        first = 0
        for batch, won in zip(self._batches, self._seats_with(WON, 0), strict=True):
            words = [map(self.outcomes.__getitem__, batch.columns[name].tolist()) for name in seats]
            numbers = [batch.columns[name].tolist() for name in self.columns] + ([won.tolist()] if together else [])
            yield from zip(*about, range(first, first + batch.games), *words, *numbers, strict=False)
            first += batch.games

    def _parts(self, column: str) -> list[np.ndarray]:
        if column not in self.columns:
            raise StationError(f"These results have no column {quote(column)}. {suggest(column, self.columns)}")
        return [batch.columns[column] for batch in self._batches]

    def _seats_with(self, outcome: str | None, seat: int | None) -> list[Any]:
        """Batch by batch, how many seats of each game won, or had the named outcome."""
        word = WON if outcome is None else str(outcome).strip().lower()
        if word not in (WON, *self.outcomes):
            raise StationError(f"{self.variant.TITLE} has no outcome {quote(outcome)}. {suggest(word, self.rates)}")
        names, winning = self._plan.seat_columns, self._plan.start.WIN
        names = names if seat is None else (names[int(self.variant.check_seat(seat))],)
        if word == WON and self.variant.wins_together:
            return [
                (seats == self.variant.players).view("u1") * len(names) for seats in self._seats_with(winning, None)
            ]
        code = self.outcomes.index(winning if word == WON else word)
        return [sum((batch.columns[name] == code).view("u1") for name in names) for batch in self._batches]

    def _shares(self, outcome: str | None, seat: int | None) -> np.ndarray:
        """For each game, the share of its seats that had the outcome. For one seat, that is 0 or 1."""
        import numpy as np

        return np.concatenate(self._seats_with(outcome, seat)) / (self.variant.players if seat is None else 1)

    def _ratios(self, column: str, per: str) -> np.ndarray:
        """A number for each game, whose mean is the ratio of the totals and whose spread is that ratio's error."""
        above, below = self.column(column), self.column(per)
        if not below.any():
            raise StationError(f"These games had no {per}, so there is no average for each.")
        ratio = above.sum() / below.sum()
        return ratio + (above - ratio * below) / below.mean()

    def _heading(self) -> str:
        games = how_many(self.games, "game") if self.complete else f"{self.games:,} of {self.planned:,} games"
        rule = f" with {self.variant.house_rule.name}" if self.variant.house_rule else ""
        why = f" {self.engine_reason}" if self.engine == "readable" else ""
        return f"{self.variant.title}{rule}: {games}, seed {self.seed}, on the {self.engine} engine.{why}"

    def _table(self) -> tables.Rows:
        rows = [("", "bot", *(f"{word} (95% interval)" for word in self.rates))]
        for seat, bot in enumerate(self.bots):
            rows.append((player(seat), bot, *(self.rate(word, seat).brief for word in self.rates)))
        rows.append(("All seats", "", *(self.rate(word).brief for word in self.rates)))
        return rows

    def _footing(self) -> str:
        return f"Turns a game: {self.mean('turns').brief}"

    def __repr__(self) -> str:
        return f"{self._heading()}\n{tables.as_text(self._table())}\n{self._footing()}"

    def _repr_html_(self) -> str:
        return f"<p>{escape(self._heading())}</p>{tables.as_html(self._table())}<p>{self._footing()}</p>"


def count_values(parts: Iterable[np.ndarray]) -> Counter[int]:
    """How often each whole number comes in these arrays."""
    import numpy as np

    tally: Counter[int] = Counter()
    for part in parts:
        counts = np.bincount(part)
        values = np.flatnonzero(counts)
        tally.update(dict(zip(values.tolist(), counts[values].tolist(), strict=True)))
    return tally
