"""A question's working in plain sentences, for feedback and for a printed key."""

from fractions import Fraction

from station.ask.payouts import CURRENCIES
from station.ask.solving import Solution
from station.ask.working.offered import workings
from station.ask.working.parts import WorkedStep

SIMULATED = "There are too many cases to count, so try it many times and see what happens."


def working_in_words(solution: Solution) -> str:
    """The steps of the working that suits it best, one to a line."""
    best = next(workings(solution), None)
    steps = [str(line) for line in best.lines if isinstance(line, WorkedStep)] if best else [SIMULATED]
    money = in_money(solution)
    return "\n".join([*steps, f"On average, that is {money}."] if money else steps)


def in_money(solution: Solution) -> str:
    """What a game is worth, as in "a loss of £0.50". Nothing, unless that is asked and its amounts have a currency."""
    question, payout = solution.question, solution.question.payout
    if not payout or question.ask != "mean" or question.repeat or question.event[0].test != "payout":
        return ""
    typed = "".join([payout.cost, payout.otherwise, *(prize.amount for prize in payout.prizes)])
    signs, worth = set(CURRENCIES) & set(typed), solution.answer or Fraction(0)
    cents = (abs(worth) * 200 + 1) // 2  # A half rounds up.
    if len(signs) != 1 or not cents:
        return ""
    about = "" if cents == abs(worth) * 100 else "about "
    return f"a {'gain' if worth > 0 else 'loss'} of {about}{signs.pop()}{cents // 100:,}.{cents % 100:02}"
