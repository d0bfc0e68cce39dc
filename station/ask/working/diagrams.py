"""Two-way tables and Venn diagrams, filled in, with the parts that count marked."""

from collections import Counter
from collections.abc import Callable
from fractions import Fraction
from itertools import product

from station.ask.conditions import all_hold
from station.ask.number_tests import Number
from station.ask.repeats import Judged
from station.ask.solving import Solution
from station.ask.working.adding import Adder
from station.ask.working.blanks import blanks_filled, part_writer
from station.ask.working.figures import LARGEST_BOTTOM, amount, chain
from station.ask.working.parts import Line, WorkedCell, WorkedStep, WorkedTable, WorkedVenn, look_of


def by_diagram(solution: Solution, marked: bool) -> list[Line]:
    """One pick from a table or a Venn diagram, on that diagram."""
    question, source = solution.question, solution.once.first.source
    if not (marked and source.diagram and question.scopes[0].most == 1):
        return []
    filled, write = source.diagram.filled, part_writer(question, source)
    verdicts = {item: question.judge(((item,),)) for item in filled}
    cells = {item: WorkedCell(write(filled[item]), look_of(verdicts[item])) for item in filled}
    everything = WorkedStep("count them all", amount(source.size)) if source.is_counted else None
    steps = blanks_filled(question, source)
    steps += Adder(question).parts([(verdicts[item], filled[item]) for item in filled], write, everything)
    if venn := source.venn:
        regions = {tuple(map(inside.__contains__, venn.circles)): cells[name] for name, inside in venn.regions.items()}
        return [WorkedVenn("The shaded regions count.", venn.circles, regions), *steps]
    assert source.table
    table, (rows, columns) = source.table, source.table.labels

    def total(*labels: str) -> WorkedCell:
        items = set(filled).intersection(*(table.traits[label].items for label in labels))
        return WorkedCell(write(sum(filled[item] for item in items)), "total")

    lines = [[WorkedCell(name, "heading") for name in ("", *columns, "Total")]]
    for row in rows:
        lines.append([WorkedCell(row, "heading"), *(cells[f"{row}, {column}"] for column in columns), total(row)])
    lines.append([WorkedCell("Total", "heading"), *map(total, columns), total()])
    return [WorkedTable("The ticked cells count.", lines), *steps]


def by_two_circles(solution: Solution) -> list[Line]:
    """Any experiment, with a circle for the event and one for what is given, or for each of the event's two parts."""
    question, once = solution.question, solution.once
    two_parts = len(question.event) == 2 and (len(question.stages) == 1 or question.event[1].joiner == "or")
    if not (question.given or two_parts):
        return []
    circles = (question.event, question.given) if question.given else (question.event[:1], question.event[1:])
    ways = Counter[tuple[bool, ...]]()
    for hands, number in once.ways.items():
        ways[tuple(all_hold(circle, hands, question.scopes) for circle in circles)] += number
    either = not question.given and question.event[1].joiner == "or"
    verdicts: dict[tuple[bool, ...], Judged] = {
        (a, b): Judged(b or not question.given, (a or b) if either else (a and b), 0)
        for a, b in product((True, False), repeat=2)
    }
    adder, total = Adder(question), real_ways(solution)
    write: Callable[[Number], str] = amount
    if total and total <= LARGEST_BOTTOM:
        everything, caption = (
            WorkedStep("count all the equally likely ways", amount(total)),
            "Each region shows its number of ways.",
        )
    else:
        total, everything, caption, write = 1, None, "Each region shows its chance.", adder.notation.figure
    sizes = {region: Fraction(ways[region] * total, once.total) for region in verdicts}
    regions = {region: WorkedCell(write(sizes[region]), look_of(verdicts[region])) for region in verdicts}
    names = [question.words(circle) for circle in circles]
    found, both = None, sizes[True, True]
    if either:
        one, two = (write(both + sizes[region]) for region in ((True, False), (False, True)))
        says = f"add those where {names[0]} to those where {names[1]}, and take off any counted twice"
        found = WorkedStep(says, chain(f"{one} + {two} − {write(both)}", write(total - sizes[False, False])))
    steps = adder.parts([(verdicts[region], sizes[region]) for region in verdicts], write, everything, found)
    return [WorkedVenn(f"{caption} The shaded ones count.", names, regions), *steps]


def real_ways(solution: Solution, ordered: bool = False) -> int:
    """How many equally likely ways one go has, with no common factor taken out. 0 if it has no such ways."""
    once, total = solution.once, 1
    if not once.equally_likely:
        return 0
    hands: tuple[tuple[str, ...], ...] = ()
    for _ in solution.question.stages:
        draw = once.next_draw(hands)
        assert draw
        total *= draw.source.size**draw.draws if draw.put_back else draw.all_ways(ordered or draw.ordered)
        hands += ((next(iter(draw.counts)),) * draw.draws,)
    return total
