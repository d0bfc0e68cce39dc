"""Whose game is it? The headline figures with each built-in bot in every seat, and which of them depend on that."""

from collections.abc import Mapping

from station.analysis.figures import POINTS, Figure, headline_figures, lineup, rounded
from station.analysis.plan import Trial, why_readable
from station.analysis.results import Results
from station.chance.estimates import Estimate
from station.core.bots import built_in
from station.core.search import Search
from station.core.variant import Variant

QUICK_GAMES, SLOW_GAMES = 4_000, 200  # At most, for each bot.
# A figure depends on the bots if two of its intervals are so far apart: a share, a gap between seats, or an average.
POINTS_APART, GAPS_APART, TIMES_APART = 0.10, 0.03, 1.5


def quick_bots(variant: Variant) -> list[str]:
    """The built-in bots that do not think ahead."""
    return [name for name, bot in built_in(variant).items() if not isinstance(bot, Search)]


def panel_trials(trial: Trial) -> dict[str, Trial]:
    """By line-up, with the trial's own first. On the readable engine, thinking ahead is too slow to be among them."""
    variant, slow = trial.variant, bool(why_readable(trial.variant))
    trials = {lineup(trial.bots): trial}
    for name, bot in built_in(variant).items():
        if not (slow and isinstance(bot, Search)):
            games = min(trial.games, SLOW_GAMES if slow or isinstance(bot, Search) else QUICK_GAMES)
            trials.setdefault(name, Trial(variant, (name,) * variant.players, games, trial.seed))
    return trials


def panel_warnings(panel: Mapping[str, Results]) -> list[str]:
    """A sentence for each headline figure that clearly differs much from one line-up to another."""
    warnings = []
    for figure in headline_figures(next(iter(panel.values())).variant):
        found = {name: figure.read(results) for name, results in panel.items()}
        least, most = min(found, key=lambda name: found[name].high), max(found, key=lambda name: found[name].low)
        if _far_apart(figure, found[least], found[most]):
            low, high = (f"{rounded(found[name], figure.unit)[0]}{figure.unit} with {name}" for name in (least, most))
            warnings.append(f"{figure.title}: from {low} to {high}.")
    return warnings


def _far_apart(figure: Figure, least: Estimate, most: Estimate) -> bool:
    if not figure.unit:
        return most.low > TIMES_APART * least.high
    return most.low - least.high > (GAPS_APART if figure.unit == POINTS else POINTS_APART)
