"""The figures that the back row reads: a guess, the simulation's and the exact one. A chance stands over a bar."""

from decimal import Decimal
from fractions import Fraction
from html import escape

from station.ask.number_tests import plainly
from station.ask.question import SUMMARIES, ChanceQuestion, DraftQuestion
from station.ask.solving import Solution
from station.ask.told import in_money
from station.ask.trying import QuestionTrials, hits_among
from station.ask.working.offered import ways_counted
from station.chance.estimates import Estimate
from station.chance.showing import COUNTABLE
from station.words import HALF_UP, how_many, percent, percents
from widgets.frame.markup import bar

FEWEST = 10
SHORT = 10**6  # A fraction is shown if its top and bottom are both under this.


def figure(name: str, value: str, strip: str, note: str) -> str:
    parts = f"<span>{name}</span><b>{escape(value)}</b>{strip}<small>{escape(note)}</small>"
    classes = "sl-figure sl-wordy" if len(value) > 8 else "sl-figure"
    return f'<div class="{classes}">{parts}</div>'


def guessed(question: DraftQuestion, guess: Fraction, name: str = "Your guess", note: str = "") -> str:
    if question.ask == "chance":
        return figure(name, percent(guess), bar(guess), note)
    return figure(name, rounded(guess), "", note)


def simulated(trials: QuestionTrials) -> str:
    question, (hits, fitting) = trials.question, hits_among(trials.tally)
    name, is_chance = _named("Simulated", question), question.ask == "chance"
    try:
        found = trials.estimate
    except OverflowError:
        return figure(name, "too large", "", "its numbers have too many digits")
    if found is None:
        note = f"none of {trials.tally.total():,} fits the given" if trials.tally and not fitting else ""
        return figure(name, "…", bar(0) if is_chance else "", note)
    value, low, high = _rates(found) if is_chance else map(rounded, (found.value, found.low, found.high))
    source = (
        f"from {how_many(fitting, 'trial')}"
        if question.ask in SUMMARIES
        else f"{hits:,} of {how_many(fitting, 'trial')}"
    )
    strip = bar(found.value, band=(found.low, found.high), tick=found.value) if is_chance else ""
    # Trials that are few or all alike may have missed something rare, and a mean's interval would not say so.
    has_interval = found.low < found.high and (fitting >= FEWEST or question.ask not in SUMMARIES)
    return figure(name, value, strip, source + (f"; likely {low} to {high}" if has_interval else ""))


def exact(solution: Solution) -> str:
    question = solution.question
    name = _named("Exact", question)
    if (chance := solution.chance) is None:
        return figure(name, "too large", bar(0) if question.ask == "chance" else "", "so it is only simulated")
    if question.ask == "chance":
        return figure(name, percent(chance), bar(chance), _about_a_chance(solution, chance))
    value = solution.mean if solution.answer is None else solution.answer
    if question.ask == "sd" and value**2 != solution.variance:
        note = f"the square root of {_in_full(solution.variance) or f'about {rounded(solution.variance)}'}"
    elif rounded(value) == _in_full(value):
        note = ""
    else:
        note = f"exactly {_in_full(value)}" if _in_full(value) else "rounded"
    return figure(name, rounded(value), "", "; ".join(filter(None, [note, in_money(solution)])))


def rounded(number: Fraction | float) -> str:
    """Two decimals, or three figures if it is small. Its minus sign is a real one."""
    if not -(10**12) < number < 10**12:
        text = f"{Decimal(int(number)):.2e}".replace("e+", " × 10^")
    else:
        near = float(number) * (1 if number == int(number) else HALF_UP)
        text = f"{near:,.2f}".rstrip("0").rstrip(".") if abs(near) >= 1 else f"{Decimal(f'{near:.3g}'):f}"
    return text.replace("-", "−")


def _named(name: str, question: ChanceQuestion) -> str:
    """A whole distribution is no one figure, so its mean stands for it."""
    return f"{name} mean" if question.ask == "distribution" else name


def _rates(rate: Estimate) -> list[str]:
    each = (rate.value, rate.low, rate.high)
    if rate.margin > 0.05 and all(share in (0, 1) or 0.01 < share < 0.99 for share in each):
        return [f"{share:.0%}" for share in each]
    return percents(*each)


def _in_full(value: Fraction) -> str:
    """With nothing rounded, or "" if that is too long to read."""
    if max(abs(value.numerator), value.denominator) >= SHORT and (value.denominator > 1 or abs(value) >= 10**12):
        return ""
    return min(plainly(value), str(value), key=lambda text: len(text.partition(".")[2]) > 4).replace("-", "−")


def _about_a_chance(solution: Solution, chance: Fraction) -> str:
    if counted := ways_counted(solution):
        top, bottom = counted
        return f"{top:,} of {how_many(bottom, 'equally likely way')}"
    if chance in (0, 1):
        return "it is certain" if chance else "it cannot happen"
    if chance.denominator < COUNTABLE:
        return f"exactly {chance}"
    rare = min(chance, 1 - chance)
    fails = "" if rare == chance else " fails"
    if rare >= Fraction(1, 10):
        return f"about {round(chance * 100)} in 100"
    if rare > Fraction(1, 10**12):
        return f"about 1 in {float(f'{float(1 / rare):.2g}'):,.0f}{fails}"
    return f"under 1 in a trillion{fails}"
