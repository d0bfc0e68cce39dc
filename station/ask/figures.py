"""Every number in a question that a story might state: those that can vary, and those that follow from them.

Stored stories hold the figures' names, so a figure must keep its name, whatever the question's numbers are.
"""

import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import count
from typing import Any

from station.ask.conditions import Condition
from station.ask.cross_table import CrossTable
from station.ask.facts import Fact, fill_in
from station.ask.given_chances import is_the_rest, read_chances, written_like
from station.ask.number_tests import NumberTest, plainly
from station.ask.payouts import CURRENCIES, Payout, read_amount
from station.ask.question import ChanceQuestion
from station.ask.said_numbers import FORMS
from station.ask.sources import DrawSource
from station.ask.spans import Span, chance_span, span_near
from station.ask.stages import Draw
from station.ask.venn_facts import VennFacts
from station.errors import StationError
from station.words import listing

MOST_VARIED_KINDS = 12
Path = tuple[str | int, ...]  # Where a number is in a question's plain data.

# A cue is a pattern for the words around a number, which is written as #.
_DRAWN = (
    r"\b(draw|take|pick|choose|select|roll|throw|toss|flip|deal|spin)(e?s)? (out )?#|\ball #"
    r"|# (\w+ ){0,2}(are|is) (then )?(drawn|taken|picked|chosen|selected|dealt|rolled|thrown|tossed|flipped)"
    r"|# (fair |ordinary )?(times|dice|coins)\b"
)
_IN_ALL = r"\b(of|has|holds|contains|there are|are there|asks?|asked) #|# (\w+ )?(in all|altogether|in total)"
_COMPARED = (
    r"\b(exactly|at least|at most|than|over|under|is|between|(total|sum|score|multiple|factor) of) #|# or (more|less)"
)


@dataclass(frozen=True, kw_only=True)
class StoryNumber:
    """One with a `span` can vary, and that is its usual range. `follows` names all that it changes with."""

    name: str
    label: str
    value: Fraction
    span: Span | None = None
    follows: frozenset[str] = frozenset()
    path: Path = ()  # With none, it is only worked out.
    typed: str | None = None  # If the question holds it as text.
    copies: tuple[str, ...] = ()  # It is always the sum of these, so a story speaks of them.
    cue: str = ""
    is_chance: bool = False
    is_place: bool = False  # It may be said as "the fourth".
    is_usual: bool = False  # It goes without saying, as a die's six sides do.
    in_table: bool = False  # The student sees it in a table.
    tells: bool = True  # From it and all but one of those that it follows, the last can be found.

    @property
    def text(self) -> str:
        return self.written(self.value)

    def written(self, value: Fraction) -> str:
        """Another value, in the form in which this one was typed."""
        if self.is_chance:
            return written_like(value, self.typed or "")
        sign = next((each for each in self.typed or "" if each in CURRENCIES), "")
        digits = (sign and FORMS["money"](abs(value))) or plainly(abs(value))
        return f"{'-' if value < 0 else ''}{sign}{digits}"

    def is_cued(self, around: str) -> bool:
        return bool(self.cue and re.search(self.cue, around))


def figures_of(question: ChanceQuestion) -> dict[str, StoryNumber]:
    """By name, in the order of the menus."""
    return _Finder(question).found


def _next_to(name: str) -> str:
    return rf"# (are |is |of them are |of which are )?{re.escape(name.lower())}"


class _Finder:
    def __init__(self, question: ChanceQuestion) -> None:
        self.question, self.found = question, dict[str, StoryNumber]()
        self._sources: list[tuple[DrawSource, list[str]]] = []
        self._draws: list[StoryNumber] = []  # Each stage's own.
        for place, stage in enumerate(question.stages):
            where = f" in {stage.name or f'stage {place + 1}'}" if question.stages[1:] else ""
            otherwise = f", if not after {listing(list(stage.after), 'or')}" if stage.after else ""
            self._draws.append(self._draw(stage, ("stages", place), where + otherwise))
            for what, instead in stage.after.items():
                if isinstance(instead, Draw):
                    self._draw(instead, ("stages", place, "after", what), f"{where} after {what}")
        for field in ("event", "given"):
            for place, condition in enumerate(getattr(question, field)):
                if place or field == "given" or question.repeat or question.ask in ("chance", "how_many"):
                    self._condition(
                        condition, (field, place), field if question.repeat or field == "given" else "asked"
                    )
        if question.payout:
            self._payout(question.payout)
        self._repeats()
        self._numbers_in_names()

    def _add(self, name: str, label: str, value: Any, **more: Any) -> StoryNumber:
        stem = "_".join(re.findall(r"[^\W_]+", name.lower()))
        stem = stem if re.match("[a-z]", stem) else f"n_{stem}"
        name = next(each for n in count(1) if (each := f"{stem}_{n}" if n > 1 else stem) not in self.found)
        if more.get("span"):
            more["follows"] = frozenset([name])
        self.found[name] = StoryNumber(name=name, label=label, value=Fraction(value), **more)
        return self.found[name]

    def _copy(self, figure: StoryNumber, of: Sequence[StoryNumber]) -> None:
        copies = tuple(each.name for each in of)
        self.found[figure.name] = replace(figure, span=None, follows=_followed(of), copies=copies)

    def _draw(self, draw: Draw, path: Path, where: str) -> StoryNumber:
        """A source that comes twice varies as one, since a story describes it once."""
        before, source = len(self.found), draw.source
        self._source(source, (*path, "source"), where)
        names = list(self.found)[before:]
        twins = next((twins for other, twins in self._sources if other.fields == source.fields), [])
        for name, twin in zip(names, twins, strict=False):
            self._copy(self.found[name], [self.found[twin]])
        self._sources.append((source, names))
        is_pair = any(each.test in ("difference", "minus") for each in self.question.conditions)
        span = span_near(Fraction(draw.draws), reach=1) if draw.draws > 1 and not is_pair else None
        noun = {"dice": "dice", "coins": "coins", "spinner": "spins", "cards": "cards"}.get(source.kind, "draws")
        return self._add(
            "draws", f"the number of {noun}{where}", draw.draws, span=span, path=(*path, "draws"), cue=_DRAWN
        )

    def _source(self, source: DrawSource, path: Path, where: str) -> None:
        if source.kind == "dice":
            span = Span(low="4", high="12", step="2") if source.sides == 6 else span_near(Fraction(source.sides))
            more = {"span": span, "cue": r"#[ -](sides|sided|faces)|\b1 to #", "is_usual": source.sides == 6}
            self._add("sides", f"the number of sides{where}", source.sides, path=(*path, "sides"), **more)
        elif source.kind in ("bag", "spinner"):
            self._items(source, path, where)
        elif source.kind == "chances":
            self._chances(source.chances, path, where)
        elif source.diagram:
            self._diagram(source.diagram, source.is_counted, (*path, source.kind), where)

    def _items(self, source: DrawSource, path: Path, where: str) -> None:
        counts, is_a_list = [], source.is_numbered and set(source.items.values()) == {1}  # As of raffle tickets.
        for item, number in () if is_a_list or len(source.items) > MOST_VARIED_KINDS else source.items.items():
            label = f"the number of {item}{'s' if source.is_numbered else ''}{where}"
            more = {"span": span_near(Fraction(number)), "cue": _next_to(item)}
            counts.append(self._add(item, label, number, path=(*path, "items", item), **more))
        label = f"the total in the {source.kind}{where}"
        self._add("total", label, sum(source.items.values()), follows=_followed(counts), cue=_IN_ALL)

    def _chances(self, typed: Mapping[str, str], path: Path, where: str) -> None:
        """If every chance is typed, the last is what the others leave."""
        chances = read_chances(typed)
        known = [
            name
            for name, text in typed.items()
            if not (is_the_rest(text) or re.search(r"(?<![a-z])[a-z]\s*$", text.lower()))
        ]
        free = known[:-1] if len(known) == len(typed) else known
        figures = {}
        for name, value in chances.items():
            more: dict[str, Any] = {"span": chance_span(value, typed[name]) if name in free else None}
            more |= {"path": (*path, "chances", name), "typed": typed[name]} if name in known else {}
            figures[name] = self._add(name, f"the chance of {name}{where}", value, is_chance=True, **more)
        everything = _followed(list(figures.values()))
        for name, figure in figures.items():
            if name not in free:
                figure = self.found[figure.name] = replace(figure, follows=everything)
            if len(chances) > 2:
                label = f"the chance of not {name}{where}"
                self._add(f"not {name}", label, 1 - figure.value, is_chance=True, follows=figure.follows)

    def _diagram(self, diagram: CrossTable | VennFacts, is_counted: bool, path: Path, where: str) -> None:
        """Each figure that could be typed. One that is typed though the others give it follows them."""
        free, filled, figures = _needed(diagram, is_counted), diagram.filled, []
        for fact, place in _facts_of(diagram):
            is_typed = fact.typed.strip() not in ("", "?")
            is_share = fact.is_share if is_typed and is_counted else bool(fact.among) or not is_counted
            whole = sum(filled[region] for region in fact.among or filled) if is_share else 1
            value = Fraction(sum(filled[region] for region in fact.regions)) / (whole or 1)
            span = chance_span(value, fact.typed) if is_share else span_near(value)
            label = "the total" if fact.name == "total" else f"the figure for “{fact.name}”"
            more = {"path": (*path, *place), "typed": fact.typed, "in_table": place[0] == "cells"} if is_typed else {}
            more |= {"span": span, "tells": True} if fact.name in free else {"tells": False}
            cue = _IN_ALL if fact.name == "total" else rf"# (\w+ ){{0,3}}{re.escape(fact.name.lower())}\b"
            figures.append(self._add(fact.name, label + where, value, is_chance=is_share, cue=cue, **more))
        everything = _followed(figures)
        self.found |= {each.name: replace(each, follows=everything) for each in figures if not each.tells}

    def _condition(self, condition: Condition, path: Path, name: str) -> None:
        scope = self.question.scopes[condition.stage]
        if condition.test == "nth":
            self._add("place", "the place of a draw", condition.number, is_place=True)
        if condition.test != "count":
            if condition.is_about_a_number:
                self._test(condition, path, name, self.question.words([condition]))
            return
        draws = [self._draws[place] for place in scope.places]
        self._count(condition, path, name, self.question.words([condition]), draws, _next_to(condition.what))

    def _count(
        self, test: NumberTest, path: Path, name: str, words: str, among: list[StoryNumber], cue: str = ""
    ) -> None:
        """ "All" is a kind of question, so it stays so."""
        for figure in self._test(test, path, name, words, reach=1, cue=cue):
            if figure.value == sum(each.value for each in among):
                self._copy(figure, among)

    def _test(
        self, test: NumberTest, path: Path, name: str, words: str, reach: int = 2, **more: Any
    ) -> list[StoryNumber]:
        figures, cue = [], "|".join(filter(None, (_COMPARED, more.pop("cue", ""))))
        for place, value in enumerate(map(Fraction, test.figures)):
            is_listed = test.how in ("between", "one of")
            span = span_near(value, reach=reach) if test.how != "one of" else None
            own = (*path, "numbers", place) if is_listed else (*path, "number")
            label = f"the {plainly(value)} in “{words}”"
            figures.append(self._add(name, label, value, span=span, path=own, cue=cue, **more))
        return figures

    def _payout(self, payout: Payout) -> None:
        def amount(name: str, label: str, typed: str, path: Path, cue: str) -> StoryNumber:
            value = Fraction(read_amount(typed))
            span = span_near(value, 1 if set(typed) & set(CURRENCIES) else 2)
            return self._add(name, label, value, span=span, path=("payout", *path), typed=typed, cue=cue)

        cost = amount(
            "cost",
            "the cost of playing",
            payout.cost,
            ("cost",),
            r"\b(costs?|pays?|stakes?) .?#|# .{0,8}(to play|a go)",
        )
        paid = r"\b(wins?|prize of|gets?|receives?|loses?) .?#"
        for place, prize in enumerate(payout.prizes):
            label = f"the prize if {self.question.words(prize.when)}"
            won = amount("prize", label, prize.amount, ("prizes", place, "amount"), paid)
            if cost.value and not prize.each:
                self._add("profit", f"{label}, less the cost", won.value - cost.value, follows=_followed([won, cost]))
            for number, condition in enumerate(prize.when):
                self._condition(condition, ("payout", "prizes", place, "when", number), "winning")
        amount("otherwise", "the amount with no prize", payout.otherwise, ("otherwise",), paid)

    def _repeats(self) -> None:
        question, repeat = self.question, self.question.repeat
        cue = r"# (\w+ )?(times|tries|trials|games|goes|rolls|throws|spins|days|people)|\ball #"
        if repeat:
            times = []
            if not repeat.until:
                span = span_near(Fraction(repeat.times)) if repeat.times > 1 else None
                times = [
                    self._add(
                        "times", "the number of repeats", repeat.times, span=span, path=("repeat", "times"), cue=cue
                    )
                ]
            tests = {"test": repeat.test if question.ask in ("chance", "how_many") else None, "given": repeat.given}
            for field, test in ((field, test) for field, test in tests.items() if test):
                name, words = "asked" if field == "test" else field, f"{repeat.subject} is {test.phrase}"
                if repeat.until:
                    self._test(
                        test, ("repeat", field), name, words, is_place=True, cue=r"\b(on (the|his|her|their)|within) #"
                    )
                else:
                    self._count(test, ("repeat", field), name, words, times)
        if question.ask in ("how_many", "mean") and question.tries > 1:
            span = span_near(Fraction(question.tries))
            self._add("tries", "the number of trials", question.tries, span=span, path=("tries",), cue=cue)

    def _numbers_in_names(self) -> None:
        """The 6 that is to be rolled and the 7 of "Year 7" never change, though a number that does may equal them."""
        names = [each.what for each in self.question.conditions]
        for stage in self.question.stages:
            names += [stage.name, *stage.after]
            for source in (each.source for each in stage.branches):
                names += [*source.items, *source.chances, *(source.diagram.traits if source.diagram else ())]
        for name in dict.fromkeys(names):
            for found in re.finditer(r"\d{1,9}(\.\d{1,9})?", name):
                cue = re.escape(f"{name[: found.start()]}#{name[found.end() :]}".lower())
                cue = r"\b(an?|number|numbered|marked) #|#s\b" if found[0] == name else cue
                self._add(f"named {name}", f"the {found[0]} of “{name}”", found[0], cue=cue)


def _followed(figures: Sequence[StoryNumber]) -> frozenset[str]:
    return frozenset[str]().union(*(each.follows for each in figures))


def _facts_of(diagram: CrossTable | VennFacts) -> Iterator[tuple[Fact, Path]]:
    """Each, typed or blank, with its place in the diagram's data."""
    if isinstance(diagram, VennFacts):
        for fact in diagram.possible_facts:
            yield fact._replace(typed=diagram.figures.get(fact.name, "")), ("figures", fact.name)
        return
    everything = diagram.changed(cells=[["0"] * len(line) for line in diagram.cells]).facts
    by_name = {fact.name: fact for fact in everything}
    for down, row in enumerate([*diagram.labels[0], ""]):
        for across, column in enumerate([*diagram.labels[1], ""]):
            name = f"{row}, {column}" if row and column else ", ".join(filter(None, (row, column, "total")))
            yield by_name[name]._replace(typed=diagram.cells[down][across]), ("cells", down, across)


def _needed(diagram: CrossTable | VennFacts, is_counted: bool) -> set[str]:
    """The names of the typed figures, less any that the earlier ones give."""
    facts, filled = list(diagram.facts), diagram.filled
    circles = diagram.circles if isinstance(diagram, VennFacts) and diagram.independent else []
    independent = [diagram.traits[circle].items for circle in circles]
    for fact in reversed(diagram.facts):
        if independent or len(facts) > len(filled) - (0 if is_counted else 1):
            with suppress(StationError):
                others = [each for each in facts if each != fact]
                facts = others if fill_in(list(filled), others, independent) == filled else facts
    return {fact.name for fact in facts}
