"""The Python that asks the same as a question. It is only ever shown: no page runs it.

It takes from the solution only whether the question is small enough to count, so that it can check the answer.
"""

from fractions import Fraction

from station.ask.python_conditions import AMOUNT, ConditionWriter, number_test
from station.ask.python_repeats import endless_chance, one_repeat, repeated
from station.ask.python_shortcuts import chance_of_likeness, likenesses, one_number
from station.ask.python_stages import ExactStages, RandomStages
from station.ask.python_text import WIDTH, Program
from station.ask.question import SUMMARIES, ChanceQuestion
from station.ask.repeats import Repeat
from station.ask.solving import Solution
from station.ask.traits import is_a_number

TRIALS, LONG_TRIALS = "10_000", "1_000"
SIMULATED = {"mean": "statistics.fmean", "variance": "statistics.variance", "sd": "statistics.stdev"}


def python_for(solution: Solution) -> str:
    """A few lines, of which the last is the answer: exact if the solution is, and else simulated."""
    question, method = solution.question, solution.once.method
    program = Program(fractions=not method or _floats_would_fail(question))
    if question.repeat:
        answer = _repeated(program, solution, question.repeat)
    elif not method:
        stages = RandomStages(program, question)
        answer = _simulated(program, question, stages.go(), stages.about_a_go())
    elif question.ask in SUMMARIES:
        answer = _summary(program, question, method)
    else:
        answer = _chance(program, question, method)
    if question.ask == "how_many" or (question.ask == "mean" and question.tries > 1):
        answer = f"{question.tries} * {f'({answer})' if answer.startswith('1 - ') else answer}"
    return program.ending_with(answer)


def _floats_would_fail(question: ChanceQuestion) -> bool:
    """`station` reads short decimals exactly, in its values and in a function that is handed straight to it."""
    items = [item for source in question.scopes[0].sources for item in source.outcomes if is_a_number(item)]
    decimals = any("." in item for item in items)
    products = any(each.test == "product" for each in question.conditions)
    own = [each.test == "payout" for each in (*question.event, *question.given)]
    if not (any(own) and question.payout):
        return decimals and products
    payout = question.payout
    amounts = map(Fraction, [payout.price, payout.consolation, *(prize.value for prize in payout.prizes)])
    handed_over = all(own) or (question.ask in SUMMARIES and not question.repeat and not any(own[1:]))
    long = any(100 % each.denominator or abs(each) > 10_000 for each in amounts)
    return decimals or products or long or not handed_over


def _distribution(program: Program, question: ChanceQuestion, method: str) -> tuple[str, ConditionWriter]:
    """The name of the distribution that is asked about, and how to write about its values."""
    stages = ExactStages(program, question)
    if shortcut := likenesses(stages) if method == "likeness" else one_number(stages, method):
        name, about = shortcut[0], stages.about(shortcut[1], {})
    else:
        name, about = stages.results()
    if any(each.test != "payout" for each in (*question.event, *question.given)):
        return name, about
    won = program.function("won", about.name, about.measure(question.event[0]))
    return program.let("winnings", f"{name}.map({won})"), stages.about(AMOUNT, {})


def _chance(program: Program, question: ChanceQuestion, method: str) -> str:
    """The exact chance of the event in one go."""
    first = question.event[0]
    if method == "likeness" and question.conditions == [first]:
        return f"{'1 - ' if first.negated else ''}{chance_of_likeness(program, question, first.test)}"
    name, about = _distribution(program, question, method)
    given = about.all_of(question.given) if question.given else ""
    return _chance_in(program, name, about.name, about.all_of(question.event), given)


def _chance_in(program: Program, name: str, value: str, event: str, given: str) -> str:
    asked = [program.function("happens", value, event)]
    if given:
        asked.append(f"given={program.function('is_given', value, given)}")
    if given and len(", ".join(asked)) > WIDTH:
        asked = [program.define("happens", value, f"return {event}")]
        asked.append(f"given={program.define('is_given', value, f'return {given}')}")
    return f"{name}.chance({', '.join(asked)})"


def _summary(program: Program, question: ChanceQuestion, method: str) -> str:
    name, about = _distribution(program, question, method)
    if question.given:
        is_given = program.function("is_given", about.name, about.all_of(question.given))
        name = program.let("known", f"{name}.given({is_given})")
    if (number := about.measure(question.event[0])) != about.name:
        name = program.let("numbers", f"{name}.map({program.function('number', about.name, number)})")
    return _summary_of(name, question)


def _summary_of(name: str, question: ChanceQuestion) -> str:
    return f"{name}.{'to_frame()' if question.ask == 'distribution' else question.ask}"


def _repeated(program: Program, solution: Solution, repeat: Repeat) -> str:
    question, happens = solution.question, ""
    size = question.stages[0].source.size
    if solution.once.method:
        program.let("p", _chance(program, question, solution.once.method))
    else:
        stages = RandomStages(program, question)
        go, about = stages.go(), stages.about_a_go()
        program.define("happens", "", f"{about.name} = {go}", f"return {about.all_of(question.event)}")
        happens = "happens()"
    if solution.is_exact:
        name = repeated(program, repeat, size)
        if repeat.is_endless and question.ask not in SUMMARIES:
            return endless_chance(program, repeat)
    else:
        name = _trials(program, "numbers", one_repeat(program, repeat, size, happens), LONG_TRIALS)
    event = "" if question.ask in SUMMARIES else number_test(program, repeat.test, "n")
    given = number_test(program, repeat.given, "n") if repeat.given else ""
    if not solution.is_exact:
        return _estimate(program, question, name, "n", event or "n", given)
    if event:
        return _chance_in(program, name, "n", event, given)
    return _summary_of(f"{name}.given(lambda n: {given})" if given else name, question)


def _simulated(program: Program, question: ChanceQuestion, go: str, about: ConditionWriter) -> str:
    asked = about.measure(question.event[0]) if question.ask in SUMMARIES else about.all_of(question.event)
    given = about.all_of(question.given) if question.given else ""
    return _estimate(program, question, _trials(program, f"{about.name}s", go, TRIALS), about.name, asked, given)


def _trials(program: Program, name: str, one: str, trials: str) -> str:
    return program.let(name, f"[{one} for _ in range({trials})]")


def _estimate(program: Program, question: ChanceQuestion, name: str, value: str, asked: str, given: str) -> str:
    """The answer from a list of trials. What is `asked` of each is a test, or for a summary a number."""
    if given:
        program.add(f"{name} = [{value} for {value} in {name} if {given}]")
    if question.ask not in SUMMARIES:
        return f"sum({asked} for {value} in {name}) / len({name})"
    if asked != value:
        name = program.let("numbers", f"[{asked} for {value} in {name}]")
    if question.ask == "distribution":
        return _summary_of(program.call("station.Distribution", name), question)
    return program.call(SIMULATED[question.ask], name)
