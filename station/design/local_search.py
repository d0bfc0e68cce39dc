"""Looking for the designs that meet some goals with the fewest changes.

It tries each single change, and then designs that are one step from the best so far. They come in rounds, and race:
all get a few games, the best fifth four times as many, and so on.
"""

import math
import random
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import chain, islice

from station.chance.estimates import Estimate
from station.core.edits import Edit
from station.core.variant import Variant
from station.design.goals import Goal
from station.design.measuring import Work
from station.design.space import DesignSpace, Edits, group_of
from station.design.standings import Standings, one_fewer

WIDTH = 80  # New designs in a round.
ONE_IN = 5  # Of those in a race, one in so many goes on.
FEW_GAMES = (200, 800, 3_200)  # The most that a race may begin with, from the first of these that can tell anything.
PATIENCE = 25  # Rounds with no better design, once one meets the goals.

Measure = Callable[[Sequence[Variant], Sequence[Goal], int], Work[list[list[Estimate]]]]  # By variant, then by goal.


class LocalSearch:
    def __init__(self, space: DesignSpace, goals: Sequence[Goal], rng: random.Random, measure: Measure) -> None:
        self.space, self.rng, self._measure = space, rng, measure
        self.standings = Standings(space.variant, goals)
        self._seen: set[Edits] = {()}
        self._retried: set[Edits] = {()}
        self._groups: dict[str, list[str]] = {}
        for part in space.edits:
            self._groups.setdefault(group_of(part), []).append(part)

    def steps(self, budgets: Sequence[int]) -> Work[None]:
        """`budgets` has the numbers of games that a design may be given, one after another, while it looks promising.

        It ends when no design is left to try, or the best has long been the same.
        """
        standings = self.standings
        standings.enough_games = budgets[(len(budgets) - 1) // 2]
        budgets = yield from self._begin(budgets)
        singles = [(edit,) for edits in self.space.edits.values() for edit in edits]
        untried = iter(self.rng.sample(singles, len(singles)))
        rounds = improved = 0
        while standings.met != [()] and not (standings.met and rounds > 2 * improved + PATIENCE):
            designs = yield from self._built(chain(untried, islice(self._neighbours(), 20 * WIDTH)))
            best, rounds = standings.met[:1], rounds + 1
            if designs:
                yield from self._race(designs, budgets, ONE_IN)
            elif not (yield from self._retry(standings.undecided(), budgets)):
                return
            while (yield from self._retry(self._simpler(), budgets)):
                pass
            improved = improved if standings.met[:1] == best else rounds

    def trim(self) -> Work[None]:
        """Try the finalists without each of their changes. A needless one rides along with those that do the work."""
        standings, tried = self.standings, set[Edits]()
        games = 4 * standings.enough_games
        while fewer := [
            design
            for finalist in standings.finalists()
            for design in one_fewer(standings.trimmed(finalist))
            if design not in tried and (design not in standings or standings[design].games < games)
        ]:
            tried.update(fewer)
            self._seen.difference_update(fewer)
            yield from self._race((yield from self._built(fewer)), [games], 1)

    def finalists(self) -> list[Edits]:
        """Each of the best, and what it was trimmed to. Fresh games decide between the two."""
        best = self.standings.finalists()
        return list(dict.fromkeys([*best, *map(self.standings.trimmed, best)]))

    def _begin(self, budgets: Sequence[int]) -> Work[Sequence[int]]:
        """Measure the variant as it is. If it is near the goals, too few games could not tell better from worse."""
        is_sound = self.space.build(()) is not None
        for games in budgets:
            (estimates,) = yield from self._measure([self.space.variant], self.standings.measured, games)
            self.standings.note_start(games, estimates, is_sound)
            if games >= FEW_GAMES[-1] and not self.standings.is_promising(()):
                break
        first = next((few for few in FEW_GAMES if self.standings.start_is_clear_at(few)), FEW_GAMES[-1])
        spare = 2 if len(budgets) > 4 else 0  # A short list needs all its steps.
        return [games for games in budgets if games >= min(first, budgets[spare])]

    def _race(self, designs: dict[Edits, Variant], budgets: Sequence[int], one_in: int) -> Work[None]:
        for games in budgets:
            if games == budgets[-1] and len(budgets) > 2:  # So many are only for a design that seems to meet the goals.
                designs = {design: designs[design] for design in designs if self.standings[design].likely == 0}
            if not designs:
                return
            found = yield from self._measure(list(designs.values()), self.standings.measured, games)
            self.standings.note(games, dict(zip(designs, found, strict=True)))
            promising = sorted(filter(self.standings.is_promising, designs), key=self.standings.merit)
            places = math.ceil(len(designs) / one_in)
            self.standings.doubt(promising[places:])
            designs = {design: designs[design] for design in promising[:places]}

    def _retry(self, designs: Iterable[Edits], budgets: Sequence[int]) -> Work[bool]:
        """Give a few designs all the games that they deserve, once: they may have lost a race by bad luck."""
        worthy = (design for design in designs if design not in self._retried and self.standings.could_join(design))
        chosen = list(islice(worthy, WIDTH // ONE_IN))
        self._retried.update(chosen)
        self._seen.difference_update(chosen)
        yield from self._race((yield from self._built(chosen)), budgets, 1)
        return bool(chosen)

    # Making new designs

    def _built(self, coming: Iterable[Edits]) -> Work[dict[Edits, Variant]]:
        """The first that are new, sound and worth a try: enough for a round."""
        designs: dict[Edits, Variant] = {}
        for design in coming:
            if design not in self._seen and self.standings.could_join(design):
                self._seen.add(design)
                variant = self.space.build(design)
                if variant and all(goal.applies_to(variant) for goal in self.standings.measured):
                    designs[design] = variant
                if len(designs) == WIDTH:
                    break
                yield
        return designs

    def _simpler(self) -> Iterator[Edits]:
        """Each design that meets the goals, without one of its changes or with a slightly smaller one."""
        for design in self.standings.met:
            for edit, rest in zip(design, one_fewer(design), strict=True):
                smaller = [other for other in self.space.edits[edit.part] if other.size < edit.size]
                yield rest
                if smaller and isinstance(edit.value, int):
                    yield self.space.design([*rest, min(smaller, key=lambda other: abs(other.value - edit.value))])

    def _neighbours(self) -> Iterator[Edits]:
        """First the best designs with one of the best single changes more, or with a change fewer. Then any step.

        Most steps are from leaders with few changes. A search that follows only its best piles change on change.
        """
        leaders, best, singles = self.standings.leaders(), self.standings.finalists(), self.standings.best_singles()
        yield from (self.space.design([*design, *single]) for design in (*singles[:3], *best) for single in singles)
        yield from (fewer for design in best for fewer in one_fewer(design))
        proven = [edit for design in (*best, *leaders) for edit in design]
        parents = [(), *leaders]
        weights = [max(len(design), 1) ** -1.5 for design in parents]
        while True:
            from_best = best and self.rng.random() < 0.15
            parent = self.rng.choice(best) if from_best else self.rng.choices(parents, weights)[0]
            yield self.space.design(self._step_from(parent, proven))

    def _step_from(self, parent: Edits, proven: Sequence[Edit]) -> list[Edit]:
        """Drop a change, alter one, add one, or do several of these. Some additions have done well elsewhere."""
        rng = self.rng
        edits = rng.sample(parent, len(parent))
        if edits and rng.random() < 0.45:
            edits.pop()
        if edits and rng.random() < 0.45:
            edits[0] = self._near(edits[0])
        while rng.random() < (0.75 if len(edits) <= len(parent) else 0.15):
            edits.append(rng.choice(proven) if proven and rng.random() < 0.3 else self.any_edit())
        return edits

    def _near(self, edit: Edit) -> Edit:
        others = self.space.edits[edit.part]
        weights = [1 / (0.2 + abs(other.size - edit.size)) ** 2 / (1 if other != edit else 100) for other in others]
        return self.rng.choices(others, weights)[0]

    def any_edit(self) -> Edit:
        """Each group of parts has the same chance, and small changes come more often than large ones."""
        edits = self.space.edits[self.rng.choice(self.rng.choice(list(self._groups.values())))]
        return self.rng.choices(edits, [1 / (1 + edit.size) for edit in edits])[0]
