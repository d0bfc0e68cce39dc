"""Every figure of a playtest report, by name: what a goal can be set on, and what a sweep can plot."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import lru_cache, partial
from typing import Any, NamedTuple

from station.analysis.comparison import compare
from station.analysis.plan import Trial
from station.analysis.playtest import compare_seat_gaps, first_seat_advantage, seat_gap, skill_edge, skill_trials
from station.analysis.results import WON, Results
from station.chance.estimates import Estimate, wilson
from station.core.registry import entry_of
from station.core.variant import Variant
from station.errors import StationError, quote, suggest
from station.words import player

PERCENT, POINTS = "%", " points"  # The units of a share, and of the difference between two.
FEW = 4_000


class Figure(NamedTuple):
    """`read` takes the results of `trials(trial)`, which for most figures are those of that trial alone.

    `compare(a, b, rows=…)` holds two results against each other on this figure, in a table of so many rows.
    `suits(variant)` is false of a variant that has no such figure: one with too few seats, say.
    """

    key: str
    title: str
    unit: str
    read: Callable[..., Estimate]
    trials: Callable[[Trial], list[Trial]] = lambda trial: [trial]
    compare: Any = None
    suits: Callable[[Variant], bool] = lambda variant: True

    def of(self, trial: Trial, played: dict[Trial, Results]) -> Estimate:
        return self.read(*(played[each] for each in self.trials(trial)))

    def report_trials(self, trial: Trial) -> list[Trial]:
        """As `trials`, but a report spends few games on a figure that needs games of its own."""
        return [trial] if self.trials(trial) == [trial] else self.trials(trial._replace(games=min(trial.games, FEW)))


@lru_cache(maxsize=256)
def figures(variant: Variant, *others: Variant) -> Mapping[str, Figure]:
    """The figures of this variant's report. The first three are its headlines.

    Give any `others` that will be shown beside it. They may win in another way, and each title must be true of all.
    """
    own, start, every = entry_of(variant).measures, variant.start(), (variant, *others)
    seats, together = range(variant.players), [each.wins_together for each in every]
    win = WON if any(together) else start.WIN
    outcomes = [word for word in start.OUTCOMES if word != win]
    shared = outcomes[1:] if own.ONE_WINNER else ()  # Such as a draw, which comes to all seats or to none.

    wins = [
        _rate("wins", f"{'Games' if all(together) else 'Players'} {win}", win),
        *(_rate(f"wins_{s + 1}", f"{player(s)} {win}", win, s) for s in seats),
    ]
    rates = [_rate(word, f"{'Games' if word in shared else 'Players'} {word}", word) for word in outcomes]
    found = [
        wins.pop(1 if own.ONE_WINNER else 0),
        _mean("turns", "Turns a game"),
        *([rates.pop(0)] if all(together) else []),  # There is then no gap between the seats.
        Figure("seat_gap", "Seat gap", POINTS, seat_gap, compare=compare_seat_gaps),
        Figure("first_seat", "First-seat advantage", POINTS, first_seat_advantage),
        Figure("skill", "Skill against luck", POINTS, skill_edge, skill_trials),
        Figure("choices", "Choices a turn", "", _choices, compare=partial(compare, column="choices", per="turns")),
        *rates,
        *(_mean(column, title) for column, title in _titles(every).items()),
        *(_share(key, title) for key, title, *_ in own.shares(variant)),
        *wins,
        *(_rate(f"{word}_{s + 1}", f"{player(s)} {word}", word, s) for word in outcomes for s in seats),
    ]
    return {figure.key: figure for figure in found}


def headline_figures(variant: Variant, *others: Variant) -> list[Figure]:
    """Who wins, how long it takes, and how fair the seats are. Where all win together, the third is an outcome."""
    return list(figures(variant, *others).values())[:3]


def compared_figures(a: Results, b: Results) -> list[Figure]:
    """The rows of a comparison: what can be measured in both these runs of one game."""
    both, known = (a.variant, b.variant), figures(a.variant, b.variant)
    seats = [f"wins_{seat + 1}" for seat in range(min(a.variant.players, b.variant.players))]
    outcomes = [word for word in a.outcomes if word in known]
    if entry_of(a.variant).measures.ONE_WINNER:  # The first of those is losing, which the seats' wins have told.
        keys = [seats[0], "seat_gap", *seats[1:], *outcomes[1:]]
    elif all(each.wins_together for each in both):
        keys = ["wins", *outcomes]
    else:
        keys = ["wins", "seat_gap", *seats, *outcomes]
    keys += ["turns", *_titles(both)]
    if a.column("turns").any() and b.column("turns").any():
        keys.append("choices")
    return [known[key] for key in keys]


def find_figure(variant: Variant, name: object, *others: Variant) -> Figure:
    """By its key, in any case. The game's own word for a win, such as "escaped", stands for "wins" if it is one."""
    known = figures(variant, *others)
    key = "_".join(str(name).lower().replace("-", " ").split())
    if key not in known:
        key = key.replace(variant.start().WIN, "wins").replace(WON, "wins")
    if key not in known:
        raise StationError(f"This report has no figure called {quote(name)}. {suggest(key, known)}")
    return known[key]


def other_games(variant: Variant, keys: Iterable[str]) -> list[Variant]:
    """What the variant may become if these keys change: one for each choice of those that are rules by themselves."""
    own = [variant.options()[key] for key in keys if key in variant.OWN_OPTIONS]
    return [variant.replace(**{option.key: choice}) for option in own for choice in option.choices]


def rounded(estimate: Estimate, unit: str, fine: bool = False) -> tuple[str, ...]:
    """The value and its interval's ends, at few digits. `fine` is for holding them against a goal.

    >>> rounded(wilson(4_150, 5_000), PERCENT), rounded(wilson(0, 10_000), PERCENT)
    (('83', '82', '84'), ('0', '0', '0.04'))
    """
    scale = 100 if unit else 1
    numbers = [scale * each for each in (estimate.value, estimate.low, estimate.high)]
    edges = (0, 100) if unit else (0,)
    margin, floor = scale * estimate.margin, 0.1 if abs(numbers[0]) >= 1 else 0
    finest = margin / 2 if fine else max(2 * margin, floor)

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


def _rate(key: str, title: str, outcome: str, seat: int | None = None) -> Figure:
    read, against = partial(Results.rate, outcome=outcome, seat=seat), partial(compare, outcome=outcome, seat=seat)
    return Figure(key, title, PERCENT, read, compare=against, suits=lambda variant: (seat or 0) < variant.players)


def _titles(variants: Sequence[Variant]) -> dict[str, str]:
    """Of the game's own columns, those that any of these variants fills."""
    entry = entry_of(variants[0])
    more = {column: title for each in variants for column, title in entry.own_rules.titles(each).items()}
    return entry.measures.TITLES | more


def _mean(column: str, title: str) -> Figure:
    return Figure(column, title, "", partial(Results.mean, column=column), compare=partial(compare, column=column))


def _choices(results: Results) -> Estimate:
    """With no turn, there is no choice."""
    return results.mean("choices", per="turns") if results.column("turns").any() else results.mean("turns")


def _share(key: str, title: str) -> Figure:
    """Which games count may depend on the variant that was played, such as on the size of its bag."""

    def counted(variant: Variant) -> dict[str, tuple[str, range]]:
        return {name: (column, values) for name, _, column, values in entry_of(variant).measures.shares(variant)}

    def read(results: Results) -> Estimate:
        column, values = counted(results.variant)[key]
        return wilson(sum(games for value, games in results.tally(column).items() if value in values), results.games)

    return Figure(key, title, PERCENT, read, suits=lambda variant: key in counted(variant))
