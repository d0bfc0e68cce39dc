"""The expected value, the spread and the whole distribution of a number: from a table of its values, or a formula."""

from collections.abc import Mapping
from fractions import Fraction
from heapq import nlargest
from itertools import islice
from math import lcm

from station.ask.number_tests import Number
from station.ask.solving import Solution, root
from station.ask.traits import value_of
from station.ask.trying import hits_among
from station.ask.working.blanks import blanks_filled
from station.ask.working.figures import (
    ABOUT,
    DIGITS,
    MOST_DIGITS,
    Notation,
    amount,
    bracketed,
    chain,
    over,
    plus,
    raised,
    rounded,
    times,
)
from station.ask.working.formulas import chance_of_each
from station.ask.working.parts import Line, WorkedCell, WorkedStep, WorkedTable
from station.ask.working.repeated import BinomialTerms, exactly, stock_of

MOST_ROWS, FEW_ROWS, MOST_TERMS = 20, 8, 6
HEADINGS = ("P(x)", "x × P(x)", "x² × P(x)")


def by_values(solution: Solution) -> list[Line]:
    question, chances = solution.question, solution.distribution
    if solution.is_endless:  # Only its distribution is asked for here, and its first few values show the pattern.
        chances = dict(islice(chances.items(), FEW_ROWS))
    lines: list[Line] = [*blanks_filled(question, solution.once.first.source)] if question.scopes[0].most == 1 else []
    if question.repeat:
        lines = [*_example(solution)]
    elif question.event[0].test == "payout" and question.payout and question.payout.price:
        lines.append(WorkedStep(f"take the cost of {question.payout.cost.strip()} off each prize"))
    if question.given_words:
        lines.append(WorkedStep(f"keep only the cases where {question.given_words}, and divide by their chance"))
    bottom = 0 if solution.is_endless else hits_among(solution.tally)[1]
    table = _table(Notation(question), question.subject, chances, _totals(solution), bottom)
    return [*lines, *table, *_ending(solution)]


def by_rule(solution: Solution) -> list[Line]:
    """The formulas that need no table: for a binomial count, for a wait, and for a total of like draws."""
    question, draw, notation = solution.question, solution.once.first, Notation(solution.question)
    repeat, is_mean = question.repeat, question.ask == "mean"
    if question.ask == "distribution" or question.given_words:
        return []
    lines: list[Line] = []
    if repeat:
        terms = BinomialTerms(notation, solution.chance_once or Fraction(0))
        lines += [] if is_mean else terms.missing
        if repeat.is_endless:
            rule = "1 ÷ p" if is_mean else "(1 − p) ÷ p²"
            expression = f"1 ÷ ({terms.hit})" if is_mean else over(terms.miss, raised(terms.hit, 2))
        elif repeat.until:
            if not is_mean:
                return []
            hits, size = stock_of(solution)
            lines.append(
                WorkedStep(f"the {hits:,} that end the wait cut the others into {hits + 1:,} runs, alike on average")
            )
            rule, expression = "one run, and the draw that ends it", f"{size - hits:,} ÷ {hits + 1:,} + 1"
        else:
            rule, expression = _binomial(repeat.times, terms, is_mean)
    elif len(question.stages) > 1 or draw.draws == 1 or not (draw.put_back or is_mean):
        return []
    elif each := chance_of_each(solution):
        terms, trait = BinomialTerms(notation, *each), question.scopes[0].traits[question.event[0].what]
        lines += [WorkedStep(f"the chance that any one is {trait.one} is", chain(each[1]))]
        lines += [] if is_mean else terms.missing
        rule, expression = _binomial(draw.draws, terms, is_mean)
    elif question.event[0].test == "total":
        one = dict(sorted((value_of(item), Fraction(count, draw.size)) for item, count in draw.counts.items()))
        table = _table(notation, "its number", one, _totals(solution, draw.draws), draw.size)
        lines += [WorkedStep("first take just one of them"), *table]
        each_one = (solution.mean if is_mean else solution.variance) / draw.draws
        rule, expression = (
            f"{draw.draws} times that, for the total",
            times(str(draw.draws), notation.figure(each_one, 0, 7)),
        )
    else:
        return []
    says = f"the {'expected value' if is_mean else 'variance'} is {rule}"
    last = WorkedStep(says, notation.number(expression, solution.mean if is_mean else solution.variance))
    return [*lines, last, *_ending(solution)]


def _binomial(n: int, terms: BinomialTerms, is_mean: bool) -> tuple[str, str]:
    rule = "n × p" if is_mean else "n × p × (1 − p)"
    return rule, times(f"{n:,}", terms.hit, "" if is_mean else terms.miss)


def _example(solution: Solution) -> list[WorkedStep]:
    """How one chance in the table of a repeat is found."""
    repeat, notation, values = solution.question.repeat, Notation(solution.question), list(solution.distribution)
    if not repeat or repeat.given or len(values) < 2:
        return []
    k, terms = int(values[1]), BinomialTerms(notation, solution.chance_once or Fraction(0))
    product = exactly(solution, k) if repeat.until else terms.term(repeat.times, k)
    says = f"work out each chance like this one, where {repeat.subject} is {k}"
    return [WorkedStep(says, notation.result(product, solution.distribution[k]))]


def _totals(solution: Solution, draws: int = 1) -> list[Fraction]:
    """Of as many of the `HEADINGS` as are needed. With `draws`, they are for one of so many that are added up."""
    if solution.question.ask == "distribution":
        return [Fraction(1)]
    mean = solution.mean / draws
    return [Fraction(1), mean, *([] if solution.question.ask == "mean" else [solution.variance / draws + mean**2])]


def _table(
    notation: Notation, subject: str, chances: Mapping[Number, Fraction], totals: list[Fraction], bottom: int
) -> list[Line]:
    """A column for each power of x from 0, times P(x), and the steps that add them up. A long one has the likeliest."""
    if bottom > 1_000:
        bottom = lcm(*(chance.denominator for chance in chances.values())) if len(chances) <= MOST_ROWS else 0
        bottom = bottom if bottom <= 1_000 else 0
    powers, values = len(totals), list(chances)
    if len(values) > (MOST_ROWS if powers > 1 else 2 * MOST_ROWS):  # A distribution is itself the answer.
        values = sorted(nlargest(FEW_ROWS, values, key=lambda x: float(chances[x])))
    rows = {amount(x, 12): [x**n * chances[x] for n in range(powers)] for x in values}
    if sum(chances[x] for x in values) < 1:
        rows["the rest"] = [total - sum(row[n] for row in rows.values()) for n, total in enumerate(totals)]
    cells = [[WorkedCell(text, "heading") for text in ("x", *HEADINGS[:powers])]]
    for name, row in rows.items():
        cells.append([WorkedCell(name, "heading"), *(WorkedCell(notation.figure(each, bottom)) for each in row)])
    cells.append([WorkedCell("Total", "heading"), *(WorkedCell(notation.figure(t, bottom), "total") for t in totals)])
    listed = "; ".join(f"{row[0].text} has {row[1].text.replace(ABOUT, 'about ')}" for row in cells[1:-1])
    lines: list[Line] = [
        WorkedTable(f"x is {subject}, and P(x) is its chance.", cells),
        WorkedStep(f"list each value of {subject} with its chance: {listed}", drawn=True),
    ]

    def added(n: int) -> str:
        if len(rows) > MOST_TERMS or "the rest" in rows:
            return ""
        return plus(times(raised(amount(x, 12), n), notation.figure(chances[x], bottom, 7)) for x in values)

    if powers > 1:
        says = "for the expected value, multiply each value by its chance and add up"
        lines.append(WorkedStep(says, notation.number(added(1), totals[1], bottom)))
    if powers > 2:
        variance = totals[2] - totals[1] ** 2
        # Two near numbers are to be subtracted, so any that is rounded needs more digits.
        digits = DIGITS + 1 + len(str(int(totals[2] / variance))[:30]) if variance else MOST_DIGITS + 1
        mean, squares = (notation.figure(total, 0, digits) for total in totals[1:])
        lines += [
            WorkedStep("do the same with the square of each value", notation.result(added(2), totals[2], bottom)),
            WorkedStep(
                "for the variance, take away the square of the expected value",
                notation.number(f"{squares} − {raised(mean, 2)}" if digits <= MOST_DIGITS else "", variance),
            ),
        ]
    return lines


def _ending(solution: Solution) -> list[WorkedStep]:
    """From the mean or the variance to what is asked."""
    question, notation = solution.question, Notation(solution.question)
    if question.ask == "sd":
        deviation, square = root(solution.variance), "√" + bracketed(notation.figure(solution.variance, 0, 6), "×/")
        is_exact = deviation**2 == solution.variance
        result = notation.number(square, deviation) if is_exact else chain(square, _rounded_root(solution.variance))
        return [WorkedStep("the standard deviation is its square root", result)]
    if question.ask == "mean" and question.tries > 1:
        product = times(f"{question.tries:,}", notation.figure(solution.mean, 0, 7))
        return [
            WorkedStep(
                f"over {question.tries:,} trials, that is", notation.number(product, solution.mean * question.tries)
            )
        ]
    return []


def _rounded_root(square: Fraction) -> str:
    scale = 2 ** max(0, square.denominator.bit_length() - square.numerator.bit_length())  # So a tiny one is not 0.
    return rounded(root(square * scale**2) / scale)
