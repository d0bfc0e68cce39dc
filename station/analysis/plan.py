"""What a simulation is asked to do, checked before any game is played."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from types import ModuleType
from typing import Any, NamedTuple

from station.chance.exact_numbers import check_whole
from station.core.bots import Bot, Bots, bot_name, built_in, seat_bots
from station.core.game import Game, read_seed
from station.core.loading import load
from station.core.protocol import Move, State, View
from station.core.registry import entry_of
from station.core.rng import game_seed, hidden_rng
from station.core.search import Search
from station.core.variant import Variant
from station.errors import HouseRuleError, StationError, quote, suggest
from station.kernel.optional import SLOWER, SLOWER_IN_BROWSER, has_numba, in_browser, numba_loads, wasm_file

MOST_GAMES = 100_000_000
ENGINES = ("auto", "compiled", "readable")
COMMON_COLUMNS = ("turns", "steps", "draws", "decisions", "choices")


class Trial(NamedTuple):
    """All that decides a simulation's results."""

    variant: Variant
    bots: Sequence[Any]  # By seat: names, or bots of the user's own.
    games: int
    seed: int


def fill_seats(bots: Sequence[Any], seats: int) -> tuple[Any, ...]:
    """A bot for each of so many seats. The last one given takes any further seats."""
    return tuple(bots[min(seat, len(bots) - 1)] for seat in range(seats))


@dataclass(frozen=True)
class Plan:
    """Game number i of a plan depends on nothing but the plan and i."""

    variant: Variant
    bots: tuple[Bot, ...]
    games: int
    seed: int
    start: State | View
    engine: str
    reason: str  # Why this engine, in a sentence.
    first_move: Move | None = None

    @property
    def measures(self) -> ModuleType:
        return entry_of(self.variant).measures

    @property
    def seat_columns(self) -> tuple[str, ...]:
        return tuple(f"outcome_{seat}" for seat in range(self.variant.players))

    @property
    def number_columns(self) -> tuple[str, ...]:
        return COMMON_COLUMNS + self.measures.COLUMNS

    def opening(self, index: int) -> tuple[State, int]:
        """The state from which a game is played, and its seed."""
        seed = game_seed(self.seed, index)
        return (self.start.sample(hidden_rng(seed)) if isinstance(self.start, View) else self.start), seed


def make_plan(variant: Any, bots: Bots, games: int, seed: int | None, start: Any = None, engine: str = "auto") -> Plan:
    variant = load(variant)
    seated = tuple(seat_bots(variant, bots))
    seed = read_seed(seed)
    games = check_whole(games, "games", 1, MOST_GAMES)
    return Plan(variant, seated, games, seed, _check_start(variant, start), *_choose_engine(variant, seated, engine))


def built_in_name(variant: Variant, bot: Bot) -> str | None:
    """The name by which this bot can be asked for, or None for a bot of the user's own."""
    bots, name = built_in(variant), bot_name(bot)
    if isinstance(bot, Search):
        return name if bots[name] == bot else None
    return next((name for name, known in bots.items() if known is bot), None)


def _check_start(variant: Variant, start: Any) -> State | View:
    if start is None:
        return variant.start()
    start = start.state if isinstance(start, Game) else start
    if not isinstance(start, State | View):
        raise StationError(f"start: {quote(start)} is not a position. Give a state, a view or a Game.")
    if start.variant != variant:
        raise StationError("start: this position belongs to another variant. Simulate its own, `start.variant`.")
    return start


def why_readable(variant: Variant, numba_works: Callable[[], bool] = has_numba) -> str:
    """Why even built-in bots must play this variant on the readable engine, or "" if they need not."""
    if variant.house_rule is not None:
        return f"The house rule {quote(variant.house_rule.name)} is Python code."
    if entry_of(variant).kernel is None:
        return f"{variant.TITLE} has no compiled kernel."
    if in_browser():
        return "" if wasm_file(variant.game).is_file() else SLOWER_IN_BROWSER
    return "" if numba_works() else SLOWER


def _choose_engine(variant: Variant, bots: tuple[Bot, ...], wish: str) -> tuple[str, str]:
    if wish not in ENGINES:
        raise StationError(f"engine: there is no engine {quote(wish)}. {suggest(wish, ENGINES)}")
    own = [bot for bot in bots if built_in_name(variant, bot) is None]
    if own and variant.house_rule is None:
        reason = f"The bot {quote(bot_name(own[0]))} is Python code."
    elif wish == "readable" and variant.house_rule is None:
        return wish, "The readable engine was asked for."
    elif not (reason := why_readable(variant, numba_loads)):
        return "compiled", "Every bot is built in, and there is no house rule."
    if wish == "compiled":
        error = StationError if variant.house_rule is None else HouseRuleError
        raise error(f"{reason} The compiled engine cannot run it, so leave out `engine`.")
    return "readable", reason


def moves_to(target: State) -> list[str]:
    """Moves that lead to this state. Where its history hides a chance outcome, one that fits is found."""
    told = list(target.history)
    trails: list[tuple[Any, list[str]]] = [(target.variant.start(), [])]
    while trails:
        state, moves = trails.pop()
        while len(moves) < len(told) and told[len(moves)] in state.legal_moves():
            moves.append(told[len(moves)])
            state = state.play(moves[-1])
        if len(moves) == len(told):
            if state == target:
                return moves
        elif state.is_chance and state.legal_moves()[0].verb == told[len(moves)]:  # The outcome is hidden.
            trails += [(state.play(move), [*moves, move]) for move in reversed(state.legal_moves())]
    raise StationError("No moves lead to this start position, so its games cannot be opened. Start from a Game.")
