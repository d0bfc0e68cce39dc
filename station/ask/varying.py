"""Versions of a question with other numbers. Marks are worked out afresh, so what is picked must never change."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from fractions import Fraction
from typing import Any

from station.ask.figures import StoryNumber, figures_of
from station.ask.question import SUMMARIES, ChanceQuestion
from station.ask.solving import Solution
from station.ask.spans import Span
from station.errors import StationError, quote, suggest
from station.formats.checking import validated

__all__ = ["Span", "StoryNumber", "Varied", "numbers_of"]

MOST_PICKS = 200
MOST_CASES_TRIED = 30_000  # In the search for one version.


def numbers_of(question: ChanceQuestion) -> list[StoryNumber]:
    """Those that can vary."""
    return [each for each in figures_of(question).values() if each.span]


class Varied:
    """A question whose numbers vary over these ranges, by their names."""

    def __init__(self, question: ChanceQuestion, vary: Mapping[str, Span]) -> None:
        self.original, self._figures = Solution(question), figures_of(question)
        names = [name for name, figure in self._figures.items() if figure.span]
        for name, span in vary.items():
            if name not in names:
                cure = suggest(name, names) if names else "None can."
                raise StationError(f"This question has no number {quote(name)} that can vary. {cure}")
            _check_span(self._figures[name], span)
        self._vary = {name: vary[name] for name in names if name in vary}

    def sound(self, among: Callable[..., Fraction]) -> Iterator[Solution]:
        """Each version that `among` picks, unless it is impossible, or trivial where the original is not."""
        cases, tried = 0, set()
        for _ in range(MOST_PICKS if self._vary else 0):
            values = {name: among(*span.values) for name, span in self._vary.items()}
            if cases > MOST_CASES_TRIED:
                return
            if (picked := tuple(values.values())) in tried:
                continue
            tried.add(picked)
            solution = None
            with suppress(StationError):
                solution = Solution(self._with(values))
            if solution:
                cases += len(solution.once.ways) + len(solution.tally) if solution.is_exact else MOST_CASES_TRIED // 3
                if solution.answer is not None and _is_like(solution, self.original):
                    yield solution

    def _with(self, values: Mapping[str, Fraction]) -> ChanceQuestion:
        """A typed figure that follows others, such as a table's total, is left blank and then filled in."""
        data = self.original.question.model_dump()
        moved = [each for each in self._figures.values() if each.path and each.follows.intersection(values)]
        known = {name: figure.value for name, figure in self._figures.items() if figure.span or not figure.follows}
        known |= values
        for figure in moved:
            if figure.copies and all(name in known for name in figure.copies):
                known[figure.name] = sum((known[name] for name in figure.copies), Fraction(0))
            _put(data, figure, known.get(figure.name))
        question: ChanceQuestion = validated(ChanceQuestion, data)
        if blanks := [each for each in moved if each.name not in known]:
            filled = figures_of(question)
            for figure in blanks:
                _put(data, figure, filled[figure.name].value)
            question = validated(ChanceQuestion, data)
        return question


def _check_span(figure: StoryNumber, span: Span) -> None:
    low, high = span.values[0], span.values[-1]
    fault = ""
    if figure.is_chance and not 0 < low < high < 1:
        fault = "A chance must stay above 0 and below 1, or 100%."
    elif min(low * figure.value, high * figure.value) <= 0:
        fault = f"It must stay {'above' if figure.value > 0 else 'below'} 0."
    elif not figure.is_chance and figure.path[0] == "stages" and any(each % 1 for each in span.values):
        fault = "It must stay a whole number."
    if fault:
        raise StationError(f"{span} will not do for {figure.label}. {fault}")


def _put(data: Any, figure: StoryNumber, value: Fraction | None) -> None:
    *way, key = figure.path
    outer = holder = data
    for step in way:
        outer, holder = holder, holder[step]
    if value is None or figure.typed is not None:
        holder[key] = "" if value is None else figure.written(value)
    else:
        holder[key] = float(value) if value % 1 else int(value)
    if way[-1:] == ["items"]:  # "The classic bag" is no longer that bag.
        outer["name"] = ""


def _is_like(version: Solution, original: Solution) -> bool:
    """Whatever was possible, uncertain, a gain, a loss or a whole number of times is still so."""
    question = original.question
    pairs = zip(question.scopes[0].sources, version.question.scopes[0].sources, strict=True)
    for old, new in pairs:
        if old.is_counted != new.is_counted:
            return False
        if old.kind != "dice" and any(count and not new.counts.get(item) for item, count in old.counts.items()):
            return False
    if len(version.question.absent) > len(question.absent):
        return False
    was, now = original.answer or Fraction(0), version.answer or Fraction(0)
    if question.ask in SUMMARIES:
        return (was == 0 or was * now > 0) and (version.variance > 0) == (original.variance > 0)
    if question.ask == "how_many" and was % 1 == 0 != now % 1:
        return False
    return (version.chance in (0, 1)) == (original.chance in (0, 1))
