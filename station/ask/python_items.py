"""What stands for each item in the shown Python: itself if there are few cases, and else what is asked about it."""

from collections import Counter
from collections.abc import Hashable, Mapping
from fractions import Fraction
from itertools import product
from math import comb, prod

from station.ask.given_chances import UNKNOWN, is_the_rest, read_chances
from station.ask.python_text import Program
from station.ask.question import ChanceQuestion
from station.ask.sources import DrawSource
from station.ask.stages import Draw
from station.ask.traits import is_a_number, value_of
from station.chance.exact_numbers import as_fraction

FEW_CASES, FEW_KINDS = 2_000, 8  # Up to these, the Python draws from the whole source.


class StageItems:
    """The stage at `place`, counting from 0. `values` has what stands for each of its items, as a Python value.

    If it is `single`, its result is one value, or None if it was not reached. Otherwise that is a hand of them.
    """

    def __init__(self, question: ChanceQuestion, place: int) -> None:
        self.question, self.stage, self.scope = question, question.stages[place], question.scopes[place + 1]
        self.conditions = [each for each in question.conditions if each.stage in (0, place + 1)]
        self.following = question.stages[place + 1 : place + 2]
        self.ordered = any(each.test in ("nth", "minus") for each in self.conditions)
        self.most = self.scope.most
        if len(question.stages) == 1 and all(each.test == "nth" for each in self.conditions):
            self.most = max(int(each.number) for each in self.conditions)
        self.may_stop = not self.scope.fewest
        self.single = self.most == 1 and (not self.may_stop or all(each.is_about_a_trait for each in self.conditions))
        self.values = {
            item: own_value(source, item) for source in self.scope.sources for item, n in source.counts.items() if n
        }

    @property
    def cases(self) -> int:
        kinds = len(self.values)
        return int(kinds**self.most) if self.ordered else comb(self.most + kinds - 1, self.most)

    @property
    def is_short(self) -> bool:
        """Is it quick to read with every item listed?"""
        return all(
            len(source.outcomes) <= FEW_KINDS
            or _as_range({self.values[item]: n for item, n in source.counts.items() if n})
            for source in self.scope.sources
            if source.kind in ("bag", "spinner", "cards")
        )

    def draws_in(self, draw: Draw) -> int:
        """Draws after the last that is asked about are left out."""
        return min(draw.draws, self.most)

    def group(self) -> None:
        """Let one value stand for all the items that the question cannot tell apart."""
        likenesses = [
            each.what if each.is_about_likeness else "" for each in self.conditions if not each.is_about_a_trait
        ]
        if "" in likenesses or any(stage.receives for stage in self.following):
            return
        scopes = self.question.scopes
        traits = [(each.what, scopes[each.stage]) for each in self.conditions if each.is_about_a_trait]
        traits += [(what, self.scope) for stage in self.following for what in stage.after]
        tags = {}
        for item in self.values:
            sorts = [self.scope.sort_of(item, likeness) for likeness in likenesses]
            own = [what for what, scope in traits if item in scope.traits[what].items]
            tags[item] = tuple(dict.fromkeys(sorts + own))
        sizes, has_cards = Counter(tags.values()), any(each.kind == "cards" for each in self.scope.sources)
        if len(sizes) == len(tags) and not has_cards:
            return
        rest = f"not {traits[0][0]}" if len({what for what, _ in traits}) == 1 else "other"
        while rest in scopes[0].traits:
            rest = f"any {rest}"
        several = any(len(each) > 1 for each in sizes)
        for item, own_tags in tags.items():
            if several:
                self.values[item] = own_tags or (rest,)
            elif sizes[own_tags] > 1 or isinstance(self.values[item], tuple):
                self.values[item] = own_tags[0] if own_tags else rest

    def is_whole(self, source: DrawSource) -> bool:
        return all(self.values[item] == own_value(source, item) for item, count in source.counts.items() if count)

    def counted(self, program: Program, source: DrawSource, listed: bool = True) -> str:
        """A source of things that can be counted: a dict, or if it may be `listed`, a list with one of each."""
        counts = Counter[Hashable]()
        for item, count in source.counts.items():
            if count:
                counts[self.values[item]] += count
        if listed and set(counts.values()) == {1}:
            return _as_range(counts) or program.literal(list(counts))
        return program.table({value: str(count) for value, count in counts.items()})


def items_of(question: ChanceQuestion, simulated: bool) -> list[StageItems]:
    stages = [StageItems(question, place) for place in range(len(question.stages))]
    few = simulated or prod(stage.cases for stage in stages) <= FEW_CASES
    for stage in stages:
        if not (few and stage.is_short) and not (simulated and any(not s.is_counted for s in stage.scope.sources)):
            stage.group()
    return stages


def own_value(source: DrawSource, item: str) -> Hashable:
    """A number, a word, or the words for a card or a table's cell."""
    if source.sorts:
        return tuple(source.sorts[item].values())
    return value_of(item) if is_a_number(item) else item


def _as_range(counts: Mapping[Hashable, int]) -> str:
    """The Python for a run of whole numbers with one of each, or else ""."""
    first = next(iter(counts), None)
    if len(counts) < 3 or not isinstance(first, int):
        return ""
    numbers = range(first, first + len(counts))
    return f"range({numbers.start}, {numbers.stop})" if counts == dict.fromkeys(numbers, 1) else ""


def chances_of(program: Program, source: DrawSource) -> str:
    """A dict for a source that has shares and no counts."""
    if source.diagram:
        chances = {item: program.number(share) for item, share in source.diagram.filled.items()}
    else:
        chances = _as_typed(program, source.chances)
    return program.table({own_value(source, item): chances[item] for item, count in source.counts.items() if count})


def _as_typed(program: Program, typed: dict[str, str]) -> dict[str, str]:
    """Each chance as it was given. Python is left to work out "the rest" or x."""
    exact, shares = read_chances(typed), dict[str, Fraction]()
    for name, text in typed.items():
        if is_the_rest(text):
            shares[name] = Fraction(1)
        elif unknown := UNKNOWN.fullmatch(text.strip().lower()):
            shares[name] = Fraction(unknown[1] or 1)
    known = {name: chance for name, chance in exact.items() if name not in shares and chance}
    parts, rough = sum(shares.values(), Fraction(0)) or Fraction(1), 1.0
    for chance in known.values():
        rough -= float(chance)
    found = [(float(share) * (rough / float(parts)), exact[name]) for name, share in shares.items()]
    floats_fail = any(as_fraction(a) != b for a, b in [*found, *((float(each), each) for each in known.values())])
    chances = {name: program.number(chance, floats_fail) for name, chance in known.items()}
    if not any(exact[name] for name in shares):
        return chances
    left = " - ".join(["1" if known or not floats_fail else program.call("fractions.Fraction", 1), *chances.values()])
    if list(shares.values()) == [1]:
        return chances | dict.fromkeys(shares, left)
    x = program.let("x", f"{f'({left})' if known else left} / {program.number(parts, floats_fail)}")
    return chances | {name: x if k == 1 else f"{program.number(k, floats_fail)} * {x}" for name, k in shares.items()}


def as_an_overlap(program: Program, stage: StageItems) -> str:
    """The Python for a Venn diagram that was typed as `overlap` takes it, or else "". Its items become pairs."""
    source = stage.stage.source
    if not (venn := source.venn) or len(venn.circles) > 2:
        return ""
    facts = {fact.name: fact for fact in venn.facts}
    total = facts["total"].value if source.is_counted and "total" in facts else None
    shares = {}
    for name, fact in facts.items():
        if fact.is_share or not source.is_counted:
            shares[name] = program.number(fact.value) if as_fraction(float(fact.value)) == fact.value else ""
        elif total and as_fraction(float(fact.value / total)) == fact.value / total:
            shares[name] = f"{fact.value} / {total}"
    one, two = venn.circles
    words = {"both": "both", f"{one} or {two}": "either", "neither": "neither"}
    more = [f"{word}={shares[name]}" for name, word in words.items() if shares.get(name)]
    if not (shares.get(one) and shares.get(two) and more):
        return ""
    pairs = {
        frozenset(circle for circle, inside in zip(venn.circles, pair, strict=True) if inside): pair
        for pair in product((True, False), repeat=2)
    }
    stage.values = {region: pairs[circles] for region, circles in venn.regions.items()}
    return program.call("station.overlap", shares[one], shares[two], more[0])
