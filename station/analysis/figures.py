"""Every figure of a playtest report, by name: what a goal can be set on, and what a sweep can plot."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import lru_cache, partial
from typing import NamedTuple

from station.analysis.plan import Trial
from station.analysis.playtest import CHOICES, LENGTH, first_seat_advantage, seat_gap, skill_edge, skill_trials
from station.analysis.results import Results
from station.chance.estimates import Estimate, wilson
from station.core.registry import entry_of
from station.core.variant import Variant
from station.errors import StationError, quote, suggest
from station.words import player

PERCENT, POINTS = "%", " points"  # The units of a share, and of the difference between two.
FEW = 4_000


class Figure(NamedTuple):
    """`read` takes the results of `trials(trial)`, which for most figures are those of that trial alone."""

    key: str
    title: str
    unit: str
    read: Callable[..., Estimate]
    trials: Callable[[Trial], list[Trial]] = lambda trial: [trial]

    def of(self, trial: Trial, played: dict[Trial, Results]) -> Estimate:
        return self.read(*(played[each] for each in self.trials(trial)))

    def report_trials(self, trial: Trial) -> list[Trial]:
        """As `trials`, but a report spends few games on a figure that needs games of its own."""
        return [trial] if self.trials(trial) == [trial] else self.trials(trial._replace(games=min(trial.games, FEW)))


@lru_cache(maxsize=256)
def figures(variant: Variant) -> Mapping[str, Figure]:
    """The figures of this variant's report. The first is its headline."""
    own, start = entry_of(variant).measures, variant.start()
    seats, (win, *others) = range(variant.players), start.OUTCOMES
    shared = others[1:] if own.ONE_WINNER else ()  # Such as a draw, which comes to all seats or to none.

    def rate(key: str, title: str, outcome: str, seat: int | None = None) -> Figure:
        return Figure(key, title, PERCENT, lambda results: results.rate(outcome, seat))

    wins = [rate("wins", f"Players {win}", win), *(rate(f"wins_{s + 1}", f"{player(s)} {win}", win, s) for s in seats)]
    found = [
        wins.pop(1 if own.ONE_WINNER else 0),
        Figure("turns", LENGTH.name, "", LENGTH.of),
        Figure("seat_gap", "Seat gap", POINTS, seat_gap),
        Figure("first_seat", "First-seat advantage", POINTS, first_seat_advantage),
        Figure("skill", "Skill against luck", POINTS, lambda *runs: skill_edge(runs), _skill_trials),
        Figure("choices", CHOICES.name, "", _choices),
        *(rate(word, f"{'Games' if word in shared else 'Players'} {word}", word) for word in others),
        *(Figure(column, title, "", partial(Results.mean, column=column)) for column, title in own.TITLES.items()),
        *(Figure(key, title, PERCENT, partial(_share, *where)) for key, title, *where in own.shares(variant)),
        *wins,
        *(rate(f"{word}_{s + 1}", f"{player(s)} {word}", word, s) for word in others for s in seats),
    ]
    return {figure.key: figure for figure in found}


def headline_figures(variant: Variant) -> list[Figure]:
    """Who wins, how long it takes, and how fair the seats are."""
    return list(figures(variant).values())[:3]


def find_figure(variant: Variant, name: object) -> Figure:
    """By its key, in any case. The game's own word for a win, such as "escaped", stands for "wins"."""
    known = figures(variant)
    key = "_".join(str(name).lower().replace("-", " ").split()).replace(variant.start().WIN, "wins")
    if key not in known:
        raise StationError(f"This report has no figure called {quote(name)}. {suggest(key, known)}")
    return known[key]


def trials_for(asked: Iterable[tuple[Figure, Trial]]) -> list[Trial]:
    """What must be played to have these figures, with nothing twice."""
    return list(dict.fromkeys(each for figure, trial in asked for each in figure.trials(trial)))


def rounded(estimate: Estimate, unit: str, fine: bool = False) -> tuple[str, ...]:
    """The value and its interval's ends, at few digits. `fine` is for holding them against a goal.

    >>> rounded(wilson(4_150, 5_000), PERCENT), rounded(wilson(0, 10_000), PERCENT)
    (('83', '82', '84'), ('0', '0', '0.04'))
    """
    scale = 100 if unit else 1
    numbers = [scale * each for each in (estimate.value, estimate.low, estimate.high)]
    edges = (0, 100) if unit else (0,)
    finest = scale * estimate.margin / 2 if fine else max(2 * scale * estimate.margin, 0.1 * (abs(numbers[0]) >= 1))

    def misleads(decimals: int) -> bool:
        """The rare must not look impossible, nor an interval look like a single number."""
        hides_the_rare = any(round(each, decimals) in edges and each not in edges for each in numbers)
        too_coarse = (decimals < 2 and 10**-decimals > finest) or (decimals < 1 and abs(numbers[0]) < 10)
        return too_coarse or hides_the_rare or round(numbers[1], decimals) == round(numbers[2], decimals)

    decimals = next((each for each in range(3) if not misleads(each)), 3)
    return tuple(f"{each:,.{0 if each in edges else decimals}f}".replace("-", "−") for each in numbers)


def brief(estimate: Estimate, unit: str, fine: bool = False) -> str:
    """Such as "78% (77 to 79)"."""
    value, low, high = rounded(estimate, unit, fine)
    return f"{value}{unit} ({f'{low} to {high}' if estimate.has_interval else 'no interval'})"


def lineup(bots: Sequence[str], between: str = ",") -> str:
    """The bots by seat, as a command takes them unless `between` is given: one name if all are alike."""
    return bots[0] if len(set(bots)) == 1 else between.join(bots)


def _choices(results: Results) -> Estimate:
    return CHOICES.of(results) if results.column("turns").any() else results.mean("turns")  # No turn, so no choice.


def _share(column: str, values: range, results: Results) -> Estimate:
    return wilson(sum(games for value, games in results.tally(column).items() if value in values), results.games)


def _skill_trials(trial: Trial) -> list[Trial]:
    strong = entry_of(trial.variant).skilled_bot
    settings = skill_trials(trial.variant.players, strong, "random", trial.games, trial.seed)
    return [Trial(trial.variant, tuple(each["bots"]), each["games"], each["seed"]) for each in settings]
