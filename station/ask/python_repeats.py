"""The Python for an experiment that is repeated. In it, `p` is the event's chance in one go."""

from math import ceil, floor, lcm

from station.ask.number_tests import NumberTest
from station.ask.python_conditions import number_test
from station.ask.python_text import Program
from station.ask.repeats import Repeat


def repeated(program: Program, repeat: Repeat, size: int) -> str:
    """The name of the distribution of the repeat's number. `size` is how many things there are to keep out."""
    if not repeat.until:
        return program.let("times", program.call("station.binomial", repeat.times, "p"))
    if not repeat.keep_out:
        return program.let("wait", program.call("station.geometric", "p"))
    program.add(
        f"size = {size}",
        "hits = int(p * size)",
        "waits, still_waiting = {}, 1",
        "for misses in range(size - hits + 1):",
        f"    waits[misses + 1] = still_waiting * {program.call('fractions.Fraction', 'hits', 'size - misses')}",
        "    still_waiting -= waits[misses + 1]",
    )
    return program.let("wait", program.call("station.Distribution", "waits"))


def endless_chance(program: Program, repeat: Repeat) -> str:
    """The chance that is asked about a `wait` with no end."""
    test, given = repeat.test, repeat.given
    if not given:
        chance = _chance_of(program, test)
        if not test.negated:
            return chance
        return chance.removeprefix("1 - ") if chance.startswith("1 - ") else f"1 - {chance}"
    last = max([0, *(floor(figure) for each in (test, given) if each.how != "multiple" for figure in each.figures)])
    cycle = lcm(_cycle(test), _cycle(given))
    verdict = f"repeats every {cycle}" if cycle > 1 else "stays the same"
    early = [f"early = sum(wait[n] for n in range(1, {last + 1}) if test(n))"] if last else []
    program.define(
        "chance",
        "test",
        *early,
        f"# From {last + 1} on the verdict {verdict}, so those chances make a geometric series.",
        f"later = sum(wait[n] for n in range({last + 1}, {last + cycle + 1}) if test(n))",
        f"return {'early + ' if early else ''}later / wait.cdf({cycle})",
    )
    happens, known = (number_test(program, each, "n") for each in (test, given))
    return f"chance(lambda n: {happens} and {known}) / chance(lambda n: {known})"


def _cycle(test: NumberTest) -> int:
    return int(test.number) if test.how == "multiple" else 2 if test.how in ("even", "odd") else 1


def _chance_of(program: Program, test: NumberTest) -> str:
    """Leaving aside whether the test is negated."""
    how, figures = test.how, test.figures
    if how == "exactly":
        return f"wait[{program.literal(figures[0])}]"
    if how in ("at most", "less than", "at least", "more than"):
        most = floor(figures[0]) if how in ("at most", "more than") else ceil(figures[0]) - 1
        return f"{'1 - ' if how in ('at least', 'more than') else ''}wait.cdf({most})"
    if how == "between":
        return f"wait.chance(range({ceil(figures[0])}, {floor(figures[1]) + 1}))"
    if how == "one of":
        return f"wait.chance({program.literal(figures)})"
    if how == "factor":
        return f"wait.chance([n for n in range(1, {figures[0] + 1}) if {figures[0]} % n == 0])"
    program.add(f"# After {_cycle(test)} misses it is as if the wait began again.")
    return f"wait[{1 if how == 'odd' else _cycle(test)}] / wait.cdf({_cycle(test)})"


def one_repeat(program: Program, repeat: Repeat, size: int, happens: str) -> str:
    """The Python that gives the repeat's number at random. `happens` tries one go, and is "" if `p` is known."""
    if repeat.is_endless and not happens:
        return f"{repeated(program, repeat, size)}.sample()"
    if not happens:
        chance = f"p * {size} / ({size} - misses)" if repeat.keep_out else "p"
        program.add("p = float(p)")
        happens = f"{program.call('random.random')} < {chance}"
    if not repeat.until:
        return f"sum({happens} for _ in range({repeat.times}))"
    program.define("wait", "", "misses = 0", f"while not {happens}:", "    misses += 1", "return misses + 1")
    return "wait()"
