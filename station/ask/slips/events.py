"""Mistakes about what is asked: its opposite, its boundary, its "and" or "or", and its part of a Venn diagram."""

from collections.abc import Callable, Iterator
from fractions import Fraction
from math import prod
from typing import TypeVar

from station.ask.conditions import Condition
from station.ask.number_tests import NumberTest
from station.ask.slips.kinds import Guesses
from station.ask.slips.reworking import Reworking, is_at_least_one
from station.ask.sources import DrawSource

Test = TypeVar("Test", bound=NumberTest)

OTHER_SIDE = {"at least": "more than", "more than": "at least", "at most": "less than", "less than": "at most"}
NUDGE = 0.00001  # Less than the gap between any two numbers that can be drawn.
OVERLAP_TWICE = "That adds the chances as they stand, so whatever fits more than one of them is counted again."
NOT_INDEPENDENT = "That multiplies the chances, which works only if they are independent. These are not."


def event_slips(work: Reworking) -> Guesses:
    question, chance = work.question, work.solution.chance
    if question.ask not in ("chance", "how_many") or chance is None:
        return
    yield "complement", work.scaled(1 - chance), _opposite(work)
    yield from _comparing(work)
    if not work.is_plain:
        return
    source = question.stages[0].source
    if len(question.event) == 2:
        yield from _two_parts(work, *question.event)
    if work.only and not work.only.negated:
        yield from _primes(work, work.only)
    if source.venn and (what := _one_trait(work)):
        yield from _regions(work, source, what)
    if work.draws == 1 and source.is_counted and question.ask == "chance" and chance < 1:
        why = "That compares the ones that fit with the ones that do not. A chance is out of all of them."
        yield "odds", chance / (1 - chance), why


def _one_trait(work: Reworking) -> str:
    """What a single draw must be, if that is all that is asked."""
    only = work.only
    if not (only and only.is_about_a_trait and work.draws == 1):
        return ""
    return only.what if (not only.negated if only.test == "nth" else only.passes(1) and not only.passes(0)) else ""


def _opposite(work: Reworking) -> str:
    question, only = work.question, work.only
    if only and work.is_plain and (only.negated or work.wants_at_least_one):
        return f"{work.that_is(question.words([only.changed(negated=not only.negated)]))} You want the opposite."
    start = "That is how many times to expect" if question.ask == "how_many" else "That is the chance of"
    return f"{start} the opposite of what is asked."


def _comparing(work: Reworking) -> Guesses:
    question, repeat, only = work.question, work.question.repeat, work.only
    if repeat:
        wider = "at most" if repeat.until else "at least"
        for kind, test, why in _misread(repeat.test, wider, lambda test: f"{repeat.subject} is {test.phrase}"):
            if not (kind == "boundary" and is_at_least_one(repeat.test)):
                yield kind, work.answer_if(repeat=repeat.changed(test=test)), why
    elif only and only.is_about_a_number and not (only.test == "count" and question.scopes[only.stage].most == 1):
        wider = {"count": "at least", "highest": "at most", "lowest": "at least"}.get(only.test, "")
        for kind, event, why in _misread(only, wider, lambda event: question.words([event])):
            if not (kind == "boundary" and work.wants_at_least_one):
                yield kind, work.answer_if(event=[event]), why


def _misread(test: Test, wider: str, words: Callable[[Test], str]) -> Iterator[tuple[str, Test, str]]:
    """Each way to misread a test of a number. `wider` is what "exactly" is usually taken for, if anything."""
    if test.how in OTHER_SIDE:
        edge, other = test.changed(how="exactly", negated=False), test.changed(how=OTHER_SIDE[test.how])
        if test.passes(test.figures[0]):
            yield "boundary", other, f"That leaves out the cases where {words(edge)}. They count too."
            yield "exactly", edge, f"That counts only the cases where {words(edge)}. You want all where {words(test)}."
        else:
            yield "boundary", other, f"That includes the cases where {words(edge)}. They do not count."
    elif test.how == "exactly" and wider and not test.negated:
        other = test.changed(how=wider)
        yield "exactly", other, f"That counts every case where {words(other)}. You want only those where {words(test)}."
    elif test.how == "between" and not test.negated:
        inside = test.changed(numbers=[test.numbers[0] + NUDGE, test.numbers[1] - NUDGE])
        yield (
            "boundary",
            inside,
            f"That leaves out the ends, where {words(test.changed(how='one of'))}. They count too.",
        )


def _two_parts(work: Reworking, one: Condition, two: Condition) -> Guesses:
    question, chance = work.question, work.solution.chance
    first, second = work.chance_of(one), work.chance_of(two)
    if not (first and second and chance):
        return
    if two.joiner == "or":
        both = first + second - chance
        yield "overlap_twice", work.scaled(first + second), OVERLAP_TWICE
        why = "That counts only the cases where both parts are true. For “or”, one of them is enough."
        yield "and_or", work.scaled(both), why
        why = "That leaves out the cases where both parts are true. For “or”, they count too."
        yield "and_or", work.scaled(chance - both), why
        if not both:
            why = "That multiplies the chances. For one thing or another, when they cannot both happen, add them."
            yield "and_or", work.scaled(first * second), why
    elif work.draws <= 2:
        why = "That counts the cases where either part is true. For “and”, both must be."
        yield "and_or", work.scaled(first + second - chance), why
        if work.draws == 1:
            yield "independent", work.scaled(first * second), NOT_INDEPENDENT
    for part, other, own in ((one, two, first), (two, one, second)):
        rest = "It also counts if" if two.joiner == "or" else "It must also be that"
        yield "one_part", work.scaled(own), f"{work.that_is(question.words([part]))} {rest} {question.words([other])}."


def _primes(work: Reworking, event: Condition) -> Guesses:
    if event.how == "prime" and event.is_about_a_number:
        one, two = (work.solution.distribution.get(number, Fraction(0)) for number in (1, 2))
    elif _one_trait(work) == "prime" and work.question.scopes[0].is_numbered:
        source = work.question.stages[0].source
        one, two = (Fraction(source.counts.get(item, 0), source.size) for item in ("1", "2"))
    else:
        return
    chance = work.solution.chance or Fraction(0)
    yield "not_prime", work.scaled(chance + one), "That counts 1 as a prime. A prime has exactly two factors."
    yield "not_prime", work.scaled(chance - two), "That is one prime short. Did you leave out the even one?"


def _regions(work: Reworking, source: DrawSource, what: str) -> Guesses:
    traits, circles = source.named_traits, source.venn.circles if source.venn else []

    def share(name: str) -> Fraction:
        return Fraction(sum(source.counts[region] for region in traits[name].items), source.size)

    any_of = " or ".join(circles) if len(circles) == 2 else "at least one"
    added = sum(map(share, circles), Fraction(0))
    if what == any_of:
        yield "overlap_twice", work.scaled(added), OVERLAP_TWICE
    if what in ("neither", "none"):
        why = "That takes away each whole circle, so what lies in the overlap is taken away more than once."
        yield "overlap_twice", work.scaled(1 - added), why
    if what in ("both", "all three"):
        yield "independent", work.scaled(prod(map(share, circles), start=Fraction(1))), NOT_INDEPENDENT
    near = {any_of: "exactly one", "exactly one": any_of, "exactly two": "at least two", "at least two": "exactly two"}
    other = near.get(what, what.removeprefix("only ") if what.startswith("only ") else f"only {what}")
    if other in traits:
        wider = traits[other].items > traits[what].items
        why = f"That {'includes an overlap that does not count' if wider else 'leaves out an overlap that counts too'}."
        yield "wrong_region", work.scaled(share(other)), f"{why} Shade the parts that are asked about."
