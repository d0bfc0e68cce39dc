"""Every equally likely outcome of one or two draws, as squares to count."""

from collections import Counter

from station.ask.conditions import MEASURES, Condition
from station.ask.question import ChanceQuestion
from station.ask.solving import Solution
from station.ask.stages import Hands
from station.ask.working.adding import Adder
from station.ask.working.figures import amount, chain
from station.ask.working.parts import Line, WorkedCell, WorkedGrid, WorkedStep, look_of
from station.chance.draws import FEW_CANDIES

MOST_SINGLES, MOST_NAMED = 60, 6


def by_grid(solution: Solution, marked: bool) -> list[Line]:
    question = solution.question
    stages, draws = question.stages, [solution.once.first.draws, *(stage.draws for stage in question.stages[1:])]
    if sum(draws) > 2 or any(stage.after or stage.receives or stage.source.diagram for stage in stages):
        return []
    most = MOST_SINGLES if draws == [1] else FEW_CANDIES
    if not solution.once.equally_likely or any(stage.source.size > most for stage in stages):
        return []
    first, across = (list(Counter(stage.source.counts).elements()) for stage in (stages[0], stages[-1]))
    kept_out = draws == [2] and not stages[0].put_back
    rows: list[list[Hands | None]] = [[((item,),) for item in across]]
    if draws != [1]:
        rows = [
            [None if kept_out and y == x else ((a, b),) if draws == [2] else ((a,), (b,)) for x, b in enumerate(across)]
            for y, a in enumerate(first)
        ]
    number = _number_shown(question, marked, sum(draws))

    def cell(hands: Hands | None) -> WorkedCell:
        if hands is None:
            return WorkedCell("", "impossible")
        text = amount(number.measure(hands, question.scopes)) if number else ""
        return WorkedCell(text, look_of(question.judge(hands), marked))

    caption = "Everything that can come up." if draws == [1] else "The first is down the side, and the second across."
    caption += f" Each square shows {number.subject(question.scopes)}." if number else ""
    grid = WorkedGrid(caption, first if draws != [1] else [], across, [list(map(cell, row)) for row in rows])
    if not marked:
        return [grid]
    squares = [(question.judge(hands), hands) for row in rows for hands in row if hands]
    product = "" if draws == [1] else f"{len(first)} × {len(across) - kept_out}"
    everything = WorkedStep(
        f"count all the equally likely {'pairs' if product else 'outcomes'}", chain(product, str(len(squares)))
    )
    *steps, count, last = Adder(question).parts([(judged, 1) for judged, _ in squares], amount, everything)
    hits = [", ".join(sum(hands, ())) for judged, hands in squares if judged.counts and judged.happens]
    if 1 < len(hits) == len(set(hits)) <= MOST_NAMED:
        named = ", ".join(f"({hit})" if product else hit for hit in hits)
        return [grid, *steps, count, WorkedStep(f"they are {named}", drawn=True), last]
    return [grid, *steps, count, last]


def _number_shown(question: ChanceQuestion, marked: bool, draws: int) -> Condition | None:
    """The number to write in each square, if that says more than what was drawn."""
    if not marked:
        return question.event[0]
    for each in (*question.event, *question.given):
        if each.test == "payout" or (each.test in MEASURES and min(draws, question.scopes[each.stage].most) > 1):
            return each
    return None
