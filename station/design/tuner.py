"""Tuning a variant to some goals: a search, and then fresh games for its finalists."""

import random
import sys
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from concurrent.futures import Executor
from contextlib import closing, contextmanager, suppress
from typing import Any

from station.analysis.executors import ExecutorError
from station.analysis.figures import headline_figures, other_games
from station.analysis.plan import make_plan
from station.analysis.runners import SIZES
from station.analysis.simulation import announce_compile
from station.chance.estimates import Estimate
from station.core.bots import Bots
from station.core.game import read_seed
from station.core.loading import load
from station.core.registry import entry_of
from station.core.variant import Variant
from station.design.goals import Goal, read_goals, read_lineup
from station.design.local_search import LocalSearch
from station.design.measuring import Budget, CutShortError, Measurer, Work
from station.design.space import DesignSpace, Edits, Vary
from station.design.standings import Standings, distinct
from station.design.tuning import Candidate, Finding, Tuning
from station.errors import VariantError

SEARCHED, TRIMMED = 0.74, 0.8  # The share of the budget that is spent by then. The rest is for the fresh games.
BUDGETS = (12, 50, 200, 800, 3_200, 12_800, 51_200, 204_800)  # The games that a design may be given in the search.
USUAL_START = 200  # Fewer say too little, and are used only when time is short.
FRESH_GAMES = 100_000  # For each finalist, if the budget allows.
HURRY_SECONDS = 2  # For the finalists, after Stop.


class Tuner:
    """Checks `tune`'s arguments at once. Go through `search()` and then `confirm()`, and `found` has the answer."""

    searcher: type[LocalSearch] = LocalSearch

    def __init__(
        self,
        variant: Any,
        goals: Mapping[str, Any],
        bots: Bots = "random",
        lineups: Sequence[Bots] = (),
        vary: Vary = None,
        seconds: float | None = None,
        games: int | None = None,
        seed: int | None = None,
        workers: int | None = None,
        executor: Executor | None = None,
    ) -> None:
        self.variant: Variant = load(variant)
        further = [lineups] if isinstance(lineups, str) else lineups
        self.space = DesignSpace(self.variant, vary)
        seated = [read_lineup(self.variant, each) for each in (bots, *further)]
        others = other_games(self.variant, self.space.edits)
        self.goals = read_goals(self.variant, goals, seated, others)
        self._headlines = headline_figures(self.variant, *others)
        self.seed = read_seed(seed)
        self.budget = Budget(seconds, games)
        self.found: Tuning | None = None
        self.shown: list[Edits] = []  # The designs of `found`.
        self._measurer = Measurer(self.budget, workers, executor)
        self._rng = random.Random(self.seed)
        self._fresh_seed = self._rng.randrange(10**6, 10**7)
        self._search = self.searcher(self.space, self.goals, self._rng, self._try)
        self._stopped, self._problem, self._share = False, "", SEARCHED

    @property
    def progress(self) -> str:
        standings = self._search.standings
        tried = f"Designs tried: {len(standings):,}."
        return f"{tried} Some seem to meet the goals. Looking for fewer changes." if standings.met else tried

    def stop(self) -> None:
        """End the search. Its finalists then get the fresh games that a moment allows."""
        self._stopped = True

    def search(self) -> Work[None]:
        try:
            with suppress(CutShortError):
                yield from self._search.steps((yield from self._budgets()))
            self._share = max(self.budget.used, SEARCHED) + TRIMMED - SEARCHED
            with suppress(CutShortError):
                yield from self._search.trim()
        except ExecutorError as error:
            if not self._search.standings:
                raise
            self._go_on_here(error)

    def _try(self, variants: Sequence[Variant], goals: Sequence[Goal], games: int) -> Work[list[list[Estimate]]]:
        """Each run has a seed of its own, far from the fresh one, so that no design can suit the search's luck."""

        def is_over() -> bool:
            return self._stopped or self.budget.used > self._share

        return self._measurer.measure(variants, goals, games, self._rng.randrange(2**32, 2**63), is_over)

    def _budgets(self) -> Work[list[int]]:
        """The steps that the budget can afford, judged by playing the variant as it is.

        Only the games' own time counts, or a distant cluster or a busy page would make them look slow.
        """
        yield from self._measurer.measure([self.variant], self.goals, 2, self.seed, lambda: self._stopped)
        self.budget.begin()  # Only now, since the first games load the kernel.
        for games in BUDGETS[:-2]:
            played, busy = self.budget.played, self.budget.busy
            yield from self._measurer.measure([self.variant], self.goals, games, self.seed, lambda: self._stopped)
            if (spent := self.budget.share(self.budget.played - played, self.budget.busy - busy)) > 0.002:
                break
        affordable = games / max(spent, 1e-9)
        first = max(each for each in BUDGETS if each <= max(min(affordable / 1_000, USUAL_START), BUDGETS[0]))
        return [each for each in BUDGETS if first <= each <= max(affordable / 30, 4 * first)]

    def confirm(self, finalists: Sequence[Edits] = (), games: int = 0) -> Work[None]:
        """Measure the finalists on a seed of their own, with more and more games for as long as the budget allows.

        Given the finalists and the games of an earlier tuning with this seed, it finds that one's figures again.
        """
        finalists = finalists or self._search.finalists() or [self._unchanged()]
        hurried, searched = self._stopped, self.budget.played
        budget = Budget(HURRY_SECONDS) if hurried else self.budget
        end, size, most = max(1, budget.used + 1 - TRIMMED), games or SIZES[0], games or FRESH_GAMES

        def is_over() -> bool:
            return bool(self.found) and self._stopped != hurried

        with suppress(CutShortError):
            while True:
                before = budget.used
                self.found = yield from self._conclude(finalists, size, is_over)
                self.found.searched = searched
                fits = min(most, 50 * size, size * (end - budget.used) / max(budget.used - before, 1e-9))
                if fits < 2 * size:
                    return
                size = max(each for each in SIZES if each <= fits)

    def _unchanged(self) -> Edits:
        """The only finalist, if the search had none. It must be sound, like any other."""
        try:
            entry_of(self.variant).edited(self.variant, ())
        except VariantError as error:
            raise VariantError(f"{error} No change that was tried mends it, so mend it first.") from None
        return ()

    def _conclude(self, finalists: Sequence[Edits], games: int, until: Callable[[], bool]) -> Work[Tuning]:
        fresh = Standings(self.variant, self.goals)
        asked, bots = {(goal.figure.key, goal.bots) for goal in fresh.measured}, self.goals[0].bots
        others = [Goal(figure, bots) for figure in self._headlines if (figure.key, bots) not in asked]
        goals = [*fresh.measured, *others]
        variants = {design: self.space.build(design) or self.variant for design in ((), *finalists)}
        try:
            found = yield from self._measurer.measure(list(variants.values()), goals, games, self._fresh_seed, until)
        except ExecutorError as error:
            self._go_on_here(error)
            return (yield from self._conclude(finalists, games, until))
        estimates = dict(zip(variants, found, strict=True))
        candidates = {
            design: Candidate(variant, tuple(e.words for e in design), tuple(map(Finding, goals, estimates[design])))
            for design, variant in variants.items()
        }
        fresh.note_start(games, estimates[()][: len(fresh.measured)], is_sound=self.space.build(()) is not None)
        fresh.note(games, {design: estimates[design][: len(fresh.measured)] for design in finalists})
        ranked = sorted(fresh, key=lambda design: (not candidates[design].met, fresh.merit(design)))
        if () in ranked:  # What is no better than the variant as it is, is not worth showing.
            ranked = ranked[: ranked.index(())] or [()]
        self.shown = distinct(ranked)
        tuning = Tuning(candidates[()], [candidates[design] for design in self.shown], games, self._fresh_seed)
        tuning.seed, tuning.tried = self.seed, len(self._search.standings)
        tuning.stopped, tuning.problem = self._stopped, self._problem
        return tuning

    def _go_on_here(self, error: ExecutorError) -> None:
        self._measurer.executor, self._problem = None, f"{error} The finalists were measured on this computer."


def tune(
    variant: Any,
    goals: Mapping[str, Any],
    *,
    bots: Bots = "random",
    lineups: Sequence[Bots] = (),
    vary: Vary = None,
    seconds: float | None = None,
    games: int | None = None,
    seed: int | None = None,
    workers: int | None = None,
    executor: Executor | None = None,
    progress: bool | Callable[[float, str], object] | None = None,
    stop: Callable[[], object] | None = None,
) -> Tuning:
    """Find the fewest and smallest changes that bring some figures into range, such as {"wins": (0.45, 0.55)}.

    The goals must hold when `bots` play, and for each of any further `lineups`; "wins@helper" is a goal for that
    line-up alone. `vary` names what may change, and is all but `players` and options such as `win` if left out. It
    spends up to `seconds`, 40 unless given, or else `games`, which gives the same result on any computer. `progress` is
    True for a bar, False for none, or a function of (the share spent, a sentence). Once `stop()` is true, or at an
    interrupt, the best designs so far are measured and returned. The rest is as in `sweep`.
    """
    tuner = Tuner(variant, goals, bots, lineups, vary, seconds, games, seed, workers, executor)
    if executor is None:
        announce_compile(make_plan(tuner.variant, tuner.goals[0].bots, 1, 0))
    with _progress_bar(progress) as report:
        for stage in (tuner.search, tuner.confirm):
            try:
                with closing(stage()) as work:
                    for _ in paced(work, 0.1):
                        report(min(tuner.budget.used, 1), tuner.progress)
                        if stop and stop():
                            tuner.stop()
            except KeyboardInterrupt:
                tuner.stop()
    if tuner.found is None:
        raise KeyboardInterrupt
    if tuner.found.problem:
        print(f"Error: {tuner.found.problem}", file=sys.stderr, flush=True)
    return tuner.found


def paced(work: Work[None], seconds: float) -> Iterator[bool]:
    """The same work, with a pause at its first and then only once in so long."""
    due = 0.0
    for _ in work:
        if time.monotonic() >= due:
            yield True
            due = time.monotonic() + seconds


@contextmanager
def _progress_bar(progress: Any) -> Iterator[Callable[[float, str], object]]:
    if callable(progress) or not (sys.stderr.isatty() if progress is None else progress):
        yield progress or (lambda share, text: None)
        return
    from tqdm import tqdm

    with tqdm(total=1, bar_format="{percentage:3.0f}%|{bar:20}| {desc}", leave=False) as bar:

        def report(share: float, text: str) -> None:
            bar.n = share
            bar.set_description_str(text)

        yield report
