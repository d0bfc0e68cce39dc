"""How well tuning does against random search with as many games, and how honest its intervals are.

python -m benchmarks.tuning [--coverage]
"""

import sys
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from itertools import product
from statistics import median

import station
from station.design.local_search import ONE_IN, LocalSearch
from station.design.standings import shortfall
from station.design.tuner import Tuner
from station.formats.tables import as_text

GAMES, SEEDS, CHECKS, MOST_CHANGES = 3_000_000, range(100, 106), 100_000, 5
CLASSIC, CIRCLE = station.load("classic"), station.load("inner-circle").replace(players=3)
FAIR = {"wins": (0.45, 0.55), "turns": (13, 17), "seat_gap": (None, 0.05)}
TASKS = {
    "four loners": (CLASSIC.replace(players=4), FAIR, "loner", None),
    "long and hard": (CLASSIC, {"wins": (0.2, 0.25), "turns": (30, 36), "stranded": (None, 0.01)}, "loner", None),
    "two line-ups": (CLASSIC, {"wins": (0.6, 0.7), "wins@random": (0.3, 0.4)}, "loner", None),
    "fair dots": (CIRCLE, {"seat_gap": (None, 0.024), "turns": (None, 55)}, "greedy", "dots"),
    "impossible": (CIRCLE, {"wins": (0.5, None), "turns": (30, 40)}, "greedy", None),
}


class RandomSearch(LocalSearch):
    """Designs of a few random changes. They race as the local search's do, so only the choice of designs differs."""

    def steps(self, ladder):
        self.standings.enough_games = ladder[(len(ladder) - 1) // 2]
        ladder = yield from self._begin(ladder)
        while True:
            yield from self._race((yield from self._built(self.proposals())), ladder, ONE_IN)

    def trim(self):
        yield  # Trying a design without each of its changes would be a local search.

    def proposals(self):
        while True:
            yield self.space.design(self.any_edit() for _ in range(self.rng.randint(1, MOST_CHANGES)))


def tuned(task, seed, games, searcher=LocalSearch):
    variant, goals, bots, vary = TASKS[task]
    kind = type("OtherTuner", (Tuner,), {"searcher": searcher})
    tuner = kind(variant, goals, bots, vary=vary, games=games, seed=seed, workers=1)
    list(tuner.search())
    list(tuner.confirm())
    return tuner.found


def checked(candidate, seed):
    """Each of its figures on games that neither the search nor the confirmation had."""
    asked = [finding.goal.asked_of(candidate.variant, CHECKS, 10**8 + seed) for finding in candidate.findings]
    trials = {trial for _, trial in asked}
    played = {t: station.simulate(t.variant, bots=t.bots, games=t.games, seed=t.seed, workers=1) for t in trials}
    return [figure.of(trial, played) for figure, trial in asked]


def contest(job):
    task, searcher, seed, games = job
    best = tuned(task, seed, games, searcher).best
    return best.met, shortfall([finding.goal for finding in best.findings], checked(best, seed)), len(best.changes)


def coverage(job):
    """A short tuning, so that the check has many times the games of the interval that it checks."""
    found = tuned(*job, games=150_000)
    pairs = zip(found.best.findings, checked(found.best, job[1]), strict=True)
    return [(own.goal.figure.key, truth.value in own.estimate) for own, truth in pairs], found.games


def compare(pool, tasks, searchers, games=GAMES):
    rows = [("goals", "search", "says met", "holds", "changes, where it holds", "shortfall, where not")]
    for task, searcher in product(tasks, searchers):
        runs = list(pool.map(contest, [(task, searcher, seed, games) for seed in SEEDS]))
        changes, misses = [n for _, miss, n in runs if not miss], [miss for _, miss, _ in runs if miss]
        said = sum(met for met, _, _ in runs)
        medians = (f"{median(each):.2g}" if each else "" for each in (changes, misses))
        rows.append((task, searcher.__name__, f"{said} of {len(runs)}", f"{len(changes)} of {len(runs)}", *medians))
        print(*rows[-1], file=sys.stderr)
    print(as_text(rows))


def honesty(pool):
    runs = list(pool.map(coverage, [(task, seed) for seed, task in enumerate([*TASKS] * 40)]))
    every = [each for figures, _ in runs for each in (*figures, *(("all", held) for _, held in figures))]
    held, asked = Counter(key for key, covered in every if covered), Counter(key for key, _ in every)
    print(f"{len(runs)} tunings, confirmed on {sorted({games for _, games in runs})} games")
    print(as_text([("figure", "covered"), *((key, station.wilson(held[key], asked[key])) for key in asked)]))


if __name__ == "__main__":
    with ProcessPoolExecutor() as workers:
        if "--coverage" in sys.argv:
            honesty(workers)
        else:
            compare(workers, TASKS, [LocalSearch, RandomSearch])
            compare(workers, ["fair dots"], [LocalSearch, RandomSearch], 8_000_000)
