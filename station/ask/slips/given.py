"""Mistakes with what is given."""

from fractions import Fraction

from station.ask.question import SUMMARIES
from station.ask.slips.drawing import as_equally_likely, evened
from station.ask.slips.kinds import Guesses
from station.ask.slips.reworking import Reworking, is_at_least_one


def given_slips(work: Reworking) -> Guesses:
    question, tally = work.question, work.solution.tally
    if not (given := question.given_words):
        return
    ignored = f"That does not use what you are told: {given}. Keep only the cases where that is true."
    if question.ask in SUMMARIES:
        repeat = question.repeat and question.repeat.changed(given=None)
        yield "ignored_given", work.answer_if(given=[], repeat=repeat), ignored
        return
    event, total = question.event_words, tally.total()
    happens = sum(ways for judged, ways in tally.items() if judged.happens)
    fits = sum(ways for judged, ways in tally.items() if judged.counts)
    both = sum(ways for judged, ways in tally.items() if judged.happens and judged.counts)
    if both:
        why = f"That starts from knowing that {event}. It is the other way round: you know that {given}."
        yield "reversed", work.scaled(Fraction(both, happens)), why
    why = f"That is out of all the cases. You know that {given}, so it should be out of only those."
    if both < happens:  # If not, it is the same as ignoring what is given.
        yield "and_for_given", work.scaled(Fraction(both, total)), why
    yield "ignored_given", work.scaled(Fraction(happens, total)), ignored
    why = f"The top of your fraction has every case where {event}. Count only those where {given} as well."
    yield "wide_top", work.scaled(Fraction(happens, fits)), why
    yield from _base_rate(work)
    yield from _which_one(work)


def _base_rate(work: Reworking) -> Guesses:
    question = work.question
    first, *later = question.stages
    asks_the_cause = all(each.stage == 1 for each in question.event) and all(each.stage > 1 for each in question.given)
    if later and later[0].after and asks_the_cause and (even := evened(first.source)):
        why = f"{as_equally_likely(first.source)} How common each is makes a difference."
        yield "base_rate", work.answer_if_stage(0, source=even), why


def _which_one(work: Reworking) -> Guesses:
    question = work.question
    if len(question.given) == 1 and (told := question.given[0]).test == "count" and is_at_least_one(told):
        first = [told.changed(test="nth", number=1, negated=False)]
        why = f"That takes it that {question.words(first)}. You are told only that {question.given_words}, not which."
        yield "which_one", work.answer_if(given=first), why
