"""What a tuning found. Every figure in it comes from games that the search never saw."""

from collections.abc import Iterable, Iterator
from html import escape
from typing import Any, NamedTuple

from station.analysis.figures import brief
from station.chance.estimates import Estimate
from station.core.variant import Variant
from station.design.goals import MET, NOT_MET, UNSURE, Goal
from station.formats import tables
from station.words import how_many, listing


class Finding(NamedTuple):
    goal: Goal
    estimate: Estimate

    @property
    def verdict(self) -> str:
        """ "met", "not met" or "too close to call"; or nothing, for a headline figure that had no goal."""
        return self.goal.verdict(self.estimate) if self.goal.is_set else ""

    @property
    def brief(self) -> str:
        return brief(self.estimate, self.goal.figure.unit, fine=True)


class Candidate(NamedTuple):
    variant: Variant
    changes: tuple[str, ...]  # In words, from the variant that was tuned.
    findings: tuple[Finding, ...]  # The goals in order, then any other headline figures.

    @property
    def met(self) -> bool:
        return not self.unmet

    @property
    def unmet(self) -> list[Finding]:
        return [each for each in self.findings if each.verdict not in (MET, "")]

    @property
    def figures(self) -> dict[str, Estimate]:
        """By key. Those of a further line-up have it after an @."""
        first = self.findings[0].goal.lineup
        return {f"{goal.figure.key}@{goal.lineup}".removesuffix(f"@{first}"): found for goal, found in self.findings}


class Tuning(list[Candidate]):
    """The candidates, best first. `start` is the variant as it was, measured on the same games."""

    def __init__(self, start: Candidate, candidates: Iterable[Candidate], games: int, fresh_seed: int) -> None:
        super().__init__(candidates)
        self.start = start
        self.games, self.fresh_seed = games, fresh_seed  # Give these to `simulate` to get the same figures.
        self.seed = self.tried = self.searched = 0  # The search's seed, its number of designs, and of games.
        self.stopped = False
        self.problem = ""  # What cut it short, if its executor failed.

    @property
    def best(self) -> Candidate:
        return self[0]

    @property
    def met(self) -> bool:
        return self.best.met

    def name_of(self, goal: Goal) -> str:
        """A figure's title, and its line-up if there are several."""
        several = len({each.goal.lineup for each in self.start.findings}) > 1
        return f"{goal.figure.title} with {goal.lineup}" if several else goal.figure.title

    @property
    def sentence(self) -> str:
        if self.met and not self.best.changes:
            return "The design meets every goal as it is."
        if self.met:
            count, changes = sum(each.met for each in self), how_many(len(self.best.changes), "change")
            if count == 1:
                return f"One design meets every goal, with {changes}."
            return f"{count} designs meet every goal. The first takes {changes}."
        faults = []
        for verdict, fault in ((NOT_MET, "misses"), (UNSURE, f"is {UNSURE} on")):
            if names := [f"“{self.name_of(each.goal)}”" for each in self.best.unmet if each.verdict == verdict]:
                faults.append(f"{fault} {listing(names)}")
        return f"The goals are not met. The nearest design {', and '.join(faults)}."

    @property
    def method(self) -> str:
        lineups = listing(dict.fromkeys(each.goal.lineup for each in self.start.findings))
        tried = "Stopped after" if self.stopped else "Tried"
        search = f"{tried} {how_many(self.tried, 'design')}, from seed {self.seed}."
        return (
            f"{search} The figures are from {how_many(self.games, 'fresh game')} of each, played by {lineups} on seed "
            f"{self.fresh_seed}. Brackets are 95% intervals. A goal is met only if the whole interval is in its range."
        )

    def to_dict(self) -> dict[str, Any]:
        """For JSON. An open end of a goal, or of an interval, is None."""
        about = ("met", "sentence", "games", "fresh_seed", "seed", "tried", "searched", "stopped", "problem")
        return {key: getattr(self, key) for key in about} | {
            "start": _as_data(self.start),
            "candidates": [_as_data(each) for each in self],
        }

    def _sections(self) -> Iterator[tuple[str, tables.Rows]]:
        for number, candidate in enumerate(self, start=1):
            rows = [("figure", "goal", "was", "now", "")]
            for was, now in zip(self.start.findings, candidate.findings, strict=True):
                rows.append((self.name_of(now.goal), now.goal.wish, was.brief, now.brief, now.verdict))
            yield f"{number}. {'; '.join(candidate.changes) or 'No change'}", rows

    def __repr__(self) -> str:
        sections = (f"{heading}\n{tables.as_text(rows)}" for heading, rows in self._sections())
        return "\n\n".join([self.sentence, *sections, self.method])

    def _repr_html_(self) -> str:
        sections = (f"<p><b>{escape(heading)}</b></p>{tables.as_html(rows)}" for heading, rows in self._sections())
        return f"<p>{escape(self.sentence)}</p>{''.join(sections)}<p>{escape(self.method)}</p>"


def _as_data(candidate: Candidate) -> dict[str, Any]:
    def ends(*numbers: float) -> list[float | None]:
        return [number if abs(number) < float("inf") else None for number in numbers]

    return {
        "met": candidate.met,
        "changes": list(candidate.changes),
        "figures": {
            key: dict(zip(("value", "low", "high"), ends(found.value, found.low, found.high), strict=True))
            | {"n": found.n, "bots": each.goal.lineup}
            | ({"goal": ends(each.goal.low, each.goal.high), "verdict": each.verdict} if each.verdict else {})
            for each, (key, found) in zip(candidate.findings, candidate.figures.items(), strict=True)
        },
        "variant": candidate.variant.to_dict(),
    }
