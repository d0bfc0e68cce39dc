"""The workings that suit a question, the best first."""

from collections.abc import Callable, Iterator
from fractions import Fraction

from station.ask.question import SUMMARIES
from station.ask.solving import Solution
from station.ask.trying import hits_among
from station.ask.working.diagrams import by_diagram, by_two_circles, real_ways
from station.ask.working.figures import Notation, times
from station.ask.working.formulas import by_formula
from station.ask.working.grid import by_grid
from station.ask.working.parts import Line, WorkedStep, Working
from station.ask.working.repeated import repeated_chance
from station.ask.working.tree import by_frequencies, by_tree
from station.ask.working.values import MOST_ROWS, by_rule, by_values
from station.chance.showing import COUNTABLE

CHOICES = "C(n, k) is the number of ways to choose k things from n"


def workings(solution: Solution) -> Iterator[Working]:
    """An exact question has at least one. Each is made only when it is reached."""
    if not solution.is_exact:
        return
    question = solution.question
    make = _of_a_number if question.ask in SUMMARIES and not question.repeat else _of_a_chance
    for name, lines in make(solution):
        if uses := [at for at, line in enumerate(lines) if isinstance(line, WorkedStep) and "C(" in line.sum]:
            lines = [*lines[: uses[0]], WorkedStep(CHOICES), *lines[uses[0] :]]
        yield Working(name, lines)


def ways_counted(solution: Solution) -> tuple[int, int] | None:
    """The chance as so many of so many equally likely ways. None if there are no such ways, or too many to count."""
    if solution.chance is None or solution.question.repeat or solution.question.ask in SUMMARIES:
        return None
    in_order = bool(by_grid(solution, True) or by_tree(solution, True))  # As those pictures count them.
    fitting = real_ways(solution, in_order) * Fraction(hits_among(solution.tally)[1], solution.once.total)
    return (int(fitting * solution.chance), int(fitting)) if 0 < fitting < COUNTABLE else None


def _pictures(solution: Solution, marked: bool) -> Iterator[Working]:
    sources = solution.question.scopes[0].sources
    makers: list[tuple[str, Callable[[Solution, bool], list[Line]]]] = [("grid", by_grid), ("tree", by_tree)]
    if any(source.kind == "bag" and not source.is_numbered for source in sources):
        makers.reverse()
    makers += [("table" if sources[0].table else "venn", by_diagram), ("frequencies", by_frequencies)]
    for name, make in makers:
        if lines := make(solution, marked):
            yield Working(name, lines)


def _one_go(solution: Solution) -> Iterator[Working]:
    question, source = solution.question, solution.once.first.source
    is_one_draw, pictured = question.scopes[0].most == 1, False
    if is_one_draw and source.kind == "cards" and (circles := by_two_circles(solution)):
        yield Working("venn", circles)
    if not (is_one_draw and question.repeat) or source.diagram:  # Or else the repeat is all the work that there is.
        for working in _pictures(solution, marked=True):
            pictured = True
            yield working
    if not (pictured and is_one_draw):  # It would say just what the picture does.
        yield Working("formula", [*by_formula(solution)])
    if not (is_one_draw and (source.kind == "cards" or source.diagram)) and (circles := by_two_circles(solution)):
        yield Working("venn", circles)


def _of_a_chance(solution: Solution) -> Iterator[Working]:
    question, notation = solution.question, Notation(solution.question)
    once = "on the first try" if question.repeat and question.repeat.keep_out else "in one go"
    before: list[Line] = [WorkedStep(f"first find the chance {once}")] if question.repeat else []
    if solution.once.first.draws < question.stages[0].draws:
        before.append(WorkedStep("the later draws make no difference, so leave them out"))
    after: list[Line] = []
    if question.ask in SUMMARIES:
        after = by_rule(solution) or by_values(solution)
    elif question.repeat:
        after = [*repeated_chance(solution)]
    if question.repeat:
        then = "now go on until it happens" if question.repeat.until else f"now do it {question.repeat.times:,} times"
        after.insert(0, WorkedStep(then))
    if question.ask == "how_many" and solution.chance is not None:
        product = times(f"{question.tries:,}", notation.figure(solution.chance, digits=7))
        expected = notation.number(product, solution.chance * question.tries)
        after.append(WorkedStep("multiply the number of trials by the chance", expected))
    for name, lines in _one_go(solution):
        yield Working(name, [*before, *lines, *after])


def _of_a_number(solution: Solution) -> Iterator[Working]:
    values, rule = by_values(solution), by_rule(solution)
    is_best = bool(rule) and (solution.once.first.put_back or len(solution.distribution) > MOST_ROWS)
    if is_best:
        yield Working("formula", rule)
    yield Working("table", values)
    for name, lines in _pictures(solution, marked=False):
        yield Working(name, [*lines, *values])
    if rule and not is_best:
        yield Working("formula", rule)
