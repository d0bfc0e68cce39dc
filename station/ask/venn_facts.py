"""A Venn diagram to pick from, made from facts such as "40% A, 50% B, 5% both"."""

from collections.abc import Callable
from fractions import Fraction
from functools import cached_property
from itertools import combinations, permutations, product
from typing import Self

from pydantic import Field, model_validator

from station.ask.facts import Fact, fill_in
from station.ask.parts import QuestionPart, Typed, check_names
from station.ask.traits import Trait, adjective
from station.errors import StationError, quote, suggest

Circles = frozenset[str]


class VennFacts(QuestionPart):
    """Two or three `circles`. `figures` gives a count or a share for any of the `fact_names`."""

    circles: list[str] = Field(min_length=2, max_length=3)
    figures: dict[str, Typed] = Field(default={}, max_length=40)
    independent: bool = Field(default=False, strict=True)

    @model_validator(mode="after")
    def _check(self) -> Self:
        check_names(self.circles)
        names = [name.casefold() for name in self.fact_names]
        if twice := [name for name in names if names.count(name) > 1]:
            raise StationError(f"{quote(twice[0])} would mean two things here. Rename a circle.")
        for name in self.figures:
            if name not in self.fact_names:
                raise StationError(f"This Venn diagram has no {quote(name)}. {suggest(name, self.fact_names)}")
        return self

    @cached_property
    def regions(self) -> dict[str, Circles]:
        """Each region's name, and the circles that it lies in."""
        everywhere, nowhere = ("both", "neither") if len(self.circles) == 2 else ("all three", "none")
        some = [each for size in range(1, len(self.circles)) for each in combinations(self.circles, size)]
        only = {f"only {' and '.join(each)}": frozenset(each) for each in some}
        return only | {everywhere: frozenset(self.circles), nowhere: frozenset()}

    @cached_property
    def _parts(self) -> list[tuple[str, frozenset[str]]]:
        """Everything that can be asked about, with its regions."""

        def where(test: Callable[[Circles], object]) -> frozenset[str]:
            return frozenset(region for region, inside in self.regions.items() if test(inside))

        circles = {circle: where(frozenset([circle]).issubset) for circle in self.circles}
        parts = [*circles.items(), *((region, frozenset([region])) for region in self.regions)]
        for one, two in combinations(self.circles, 2):
            parts.append((f"{one} or {two}", circles[one] | circles[two]))
            if len(circles) > 2:
                parts.append((f"{one} and {two}", circles[one] & circles[two]))
        parts.append(("exactly one", where(lambda inside: len(inside) == 1)))
        if len(circles) > 2:
            parts.append(("exactly two", where(lambda inside: len(inside) == 2)))
            parts += [("at least one", where(bool)), ("at least two", where(lambda inside: len(inside) > 1))]
        return parts

    @cached_property
    def traits(self) -> dict[str, Trait]:
        return {name: adjective(f"in {name}", regions) for name, regions in self._parts}

    @cached_property
    def possible_facts(self) -> list[Fact]:
        everything, inside = frozenset(self.regions), dict(self._parts)
        facts = [Fact("total", everything, ""), *(Fact(name, regions, "") for name, regions in self._parts)]
        facts += [Fact(f"not {circle}", everything - inside[circle], "") for circle in self.circles]
        for (one, two), no in product(permutations(self.circles, 2), ("", "not ")):
            among = everything - inside[two] if no else inside[two]
            facts.append(Fact(f"{one} given {no}{two}", inside[one] & among, "", among))
        return facts

    @property
    def fact_names(self) -> list[str]:
        return [fact.name for fact in self.possible_facts]

    @cached_property
    def facts(self) -> list[Fact]:
        """Those that are typed, in the order of the `figures`."""
        possible = {fact.name: fact for fact in self.possible_facts}
        return [possible[name]._replace(typed=typed) for name, typed in self.figures.items() if typed.strip()]

    @cached_property
    def filled(self) -> dict[str, Fraction]:
        independent = [self.traits[circle].items for circle in self.circles] if self.independent else []
        return fill_in(list(self.regions), self.facts, independent)
