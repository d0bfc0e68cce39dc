"""The figures that the back row reads: a guess, the simulation's and the exact one, each over a bar."""

from fractions import Fraction
from html import escape

from station.ask.solving import Solution, hits_among
from station.ask.trying import QuestionTrials
from station.ask.working import ways_in, workings
from station.chance.showing import COUNTABLE
from station.words import how_many, percent, percents
from widgets.frame.markup import bar


def figure(name: str, value: str, strip: str, note: str) -> str:
    parts = f"<span>{name}</span><b>{escape(value)}</b>{strip}<small>{escape(note)}</small>"
    classes = "sl-figure sl-wordy" if len(value) > 8 else "sl-figure"
    return f'<div class="{classes}">{parts}</div>'


def guessed(guess: Fraction, name: str = "Your guess", note: str = "") -> str:
    return figure(name, percent(guess), bar(guess), note)


def simulated(trials: QuestionTrials) -> str:
    rate, (hits, fitting) = trials.estimate, hits_among(trials.tally)
    if rate is None:
        note = f"none of {trials.tally.total():,} fits the given" if trials.tally else ""
        return figure("Simulated", "…", bar(0), note)
    value, low, high = percents(rate.value, rate.low, rate.high)
    if rate.margin > 0.05 and all(each in (0, 1) or 0.01 < each < 0.99 for each in (rate.value, rate.low, rate.high)):
        value, low, high = (f"{each:.0%}" for each in (rate.value, rate.low, rate.high))
    note = f"{hits:,} of {how_many(fitting, 'trial')}; likely {low} to {high}"
    return figure("Simulated", value, bar(rate.value, band=(rate.low, rate.high), tick=rate.value), note)


def exact(solution: Solution) -> str:
    if (chance := solution.chance) is None:
        return figure("Exact", "too large", bar(0), "so it is only simulated")
    top, bottom = ways_in(workings(solution)[0], solution)
    if bottom < COUNTABLE:
        note = f"{top:,} of {how_many(bottom, 'equally likely way')}"
    elif chance in (0, 1):
        note = "it is certain" if chance else "it cannot happen"
    else:
        rare = min(chance, 1 - chance)
        fails = "" if rare == chance else " fails"
        if rare >= Fraction(1, 10):
            note = f"about {round(chance * 100)} in 100"
        elif rare > Fraction(1, 10**12):
            note = f"about 1 in {float(f'{float(1 / rare):.2g}'):,.0f}{fails}"
        else:
            note = f"under 1 in a trillion{fails}"
    return figure("Exact", percent(chance), bar(chance), note)
