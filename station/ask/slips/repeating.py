"""Mistakes about one chance that is tried again and again."""

from fractions import Fraction
from math import comb

from station.ask.number_tests import NumberTest
from station.ask.slips.combining import ADDED_TRIES
from station.ask.slips.kinds import Guesses
from station.ask.slips.reworking import Reworking, is_at_least_one


def repeating_slips(work: Reworking) -> Guesses:
    question, repeat, only, once = work.question, work.question.repeat, work.only, work.solution.chance_once
    if question.ask not in ("chance", "how_many") or question.given_words or not once:
        return
    if repeat and repeat.until:
        yield from _waiting(work, repeat.test, once, repeat.keep_out)
    elif repeat:
        if is_at_least_one(repeat.test):
            yield "added_tries", work.scaled(repeat.times * once), ADDED_TRIES
        yield from _so_many(work, repeat.test, once, repeat.times)
    elif only and only.test == "count" and len(question.stages) == 1 and work.draws > 1:
        each = work.solution.mean / work.draws
        if question.stages[0].put_back or work.wants_at_least_one:
            yield from _so_many(work, only, each, work.draws)


def _exactly(test: NumberTest) -> int:
    """The one whole number above 0 that it asks for, or else 0."""
    is_count = test.number > 0 and test.number == int(test.number)
    return int(test.number) if is_count and test.how == "exactly" and not test.negated else 0


def _so_many(work: Reworking, test: NumberTest, chance: Fraction, times: int) -> Guesses:
    hits = _exactly(test)
    if is_at_least_one(test) or hits in (1, times):
        yield "one_trial", work.scaled(chance), "That is for a single try. Here there is more than one."
    if 0 < hits < times:
        why = "That counts only one order. The successes could come on other tries, and each order counts."
        yield "one_order", work.scaled(chance**hits * (1 - chance) ** (times - hits)), why
        why = "That has the chances of the successes only. The other tries must miss, so multiply by those too."
        yield "no_misses", work.scaled(comb(times, hits) * chance**hits), why
        yield "no_misses", work.scaled(chance**hits), why


def _waiting(work: Reworking, test: NumberTest, chance: Fraction, keep_out: bool) -> Guesses:
    tries = _exactly(test)
    within = {"at most": test.number, "less than": test.number - 1}.get(test.how, 0)
    if within > 1 and not test.negated:
        yield "added_tries", work.scaled(int(within) * chance), ADDED_TRIES
    if tries > 1:
        yield "one_trial", work.scaled(chance), "That is for a single try. All the tries before it must miss, too."
    if tries > 1 and not keep_out:
        misses = (1 - chance) ** (tries - 1)
        why = "That has only the misses. The last try must succeed, so multiply by its chance too."
        yield "no_last_try", work.scaled(misses), why
        why = "That has one miss too many. The try that succeeds is counted among the tries."
        yield "extra_miss", work.scaled(misses * (1 - chance) * chance), why
