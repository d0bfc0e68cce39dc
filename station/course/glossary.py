"""The mathematical words of the lessons for under-14s, each with its meaning in one line."""

import re
from functools import cache
from typing import NamedTuple


class Word(NamedTuple):
    name: str
    meaning: str
    other_forms: str = ""  # A pattern.


WORDS = (
    Word("chance", "How likely something is, from 0 (never) to 1 (always).", "chances"),
    Word("probability", "Another word for chance: a number from 0 to 1.", "probabilities"),
    Word("impossible", "It can never happen. Its chance is 0."),
    Word("unlikely", "It happens less than half of the time."),
    Word("even chance", "It is just as likely to happen as not."),
    Word("likely", "It happens more than half of the time.", "probably"),
    Word("certain", "It always happens. Its chance is 1."),
    Word("equally likely", "Each one has the same chance."),
    Word("fair", "Each player has the same chance. On a fair spinner, each number does.", "unfair"),
    Word("outcome", "One thing that can happen, such as rolling a 4.", "outcomes"),
    Word("event", "Something that may happen, such as rolling an even number.", "events"),
    Word("fraction", "A part of a whole. 2 out of 5 is written 2/5.", "fractions"),
    Word("percentage", "How many out of 100. So 25% is 25 in every 100.", "percentages?|per ?cent"),
    Word("decimal", "A number with a point in it. 0.25 is 25 hundredths.", "decimals"),
    Word("multiple", "A number in a times table. 3 and 6 are multiples of 3.", "multiples"),
    Word("at least", "That many, or more. At least 5 on a die is 5 or 6."),
    Word("difference", "The bigger number take away the smaller one.", "differences"),
    Word("expect", "The count that you would get on average.", "expected"),
    Word("simulate", "Let a computer play it out, many times over.", "simulations?|simulated|simulates"),
    Word("relative frequency", "The times it happened, out of all the times you tried."),
    Word("share", "A part of the whole. 2 out of 5 is a share of 2/5.", "shares"),
    Word("average", "Add the numbers, and divide by how many there are. Also called the mean."),
    Word("at random", "Picked without looking, so that each has the same chance."),
    Word("chi-square", "One number for how far some counts are from what you expected."),
    Word("p-value", "How often luck alone would make a gap as big as yours."),
    Word("tally", "A count that you keep as you go.", "tallies"),
    Word("streak", "The same result, again and again in a row.", "streaks"),
    Word("sample", "A few, picked without looking, to learn about them all.", "samples"),
    Word("sample space", "A list or a grid of everything that can happen.", "sample spaces"),
    Word("tree", "A picture with one branch for each thing that can come next.", "tree diagram|trees"),
    Word("replacement", "Putting each candy back before you draw again."),
    Word("independent", "One result does not change the chance of the other."),
    Word("complement", "Everything else. Its chance is 1 take away the event's chance."),
    Word("Venn diagram", "Circles that sort outcomes. The middle is in both."),
    Word("overlap", "The outcomes that are in both events at once.", "overlaps"),
    Word("mutually exclusive", "They cannot both happen at once."),
    Word("estimate", "A good guess at a number, made from what you saw.", "estimates"),
    Word("interval", "A stretch of numbers that very likely holds the true one.", "intervals"),
    Word("evidence", "What you saw or counted that backs up what you say."),
)
_LEFT_ALONE = "(?:math|code|a|h[1-6]|label|summary|button)"
_TAG = re.compile(rf"(<{_LEFT_ALONE}\b.*?</{_LEFT_ALONE}>|<[^>]*>)", re.DOTALL)


@cache
def _finder() -> tuple[re.Pattern[str], list[Word]]:
    """Longer names come first, so that "sample space" is not taken for "sample"."""
    words = sorted(WORDS, key=lambda word: -len(word.name))
    forms = "|".join(f"({'|'.join(filter(None, [word.other_forms, word.name]))})" for word in words)
    return re.compile(
        rf"\b(?:(?:more|less|most|least|as|how) likely|shares? (?:out|the|them)|{forms})\b", re.IGNORECASE
    ), words


def with_words_marked(html: str, seen: set[str] | None = None) -> str:
    """The first use of each word becomes something to tap. Those in `seen` have had theirs, and it is added to."""
    (pattern, words), seen = _finder(), set() if seen is None else seen

    def marked(found: re.Match[str]) -> str:
        if not found.lastindex or (name := words[found.lastindex - 1].name) in seen:
            return found[0]
        seen.add(name)
        return f'<span class="sl-word" role="button" tabindex="0" data-word="{name}">{found[0]}</span>'

    return "".join(piece if at % 2 else pattern.sub(marked, piece) for at, piece in enumerate(_TAG.split(html)))
