"""The many ways to write one number, brought down to a decimal, a power or a fraction, with any sign, % and unit."""

import re
import unicodedata
from fractions import Fraction

_NUMBERS = ("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve")
_PARTS = {"half": 2, "third": 3, "quarter": 4, "fourth": 4, "fifth": 5, "sixth": 6, "eighth": 8, "tenth": 10}
_PHRASES = {"certain": "1", "impossible": "0", "evens": "1/2", "50-50": "1/2", "fifty-fifty": "1/2"}
_OPENING = r"i think|(?:the )?answer(?: is|:)|it is|it['’]s|about|roughly|around|approx(?:imately|\.)?|exactly|±|\+/-"
_MARKS = str.maketrans("⁄∕−‐‒–—―’", "//------'")
# "3 out of 8" in English, Spanish, Portuguese, French, German, Dutch and Italian.
_OUT_OF = (
    r"(?:(?:chances?|times?) )?(?:(?:out of|in|of)(?: every)?|per|(?:de|em)(?: cada)?|sur|von|aus|van(?: de)?|op|su)"
)

# In this order, each pattern gives way to its plain form.
_REWRITES = (
    (r",? \(?(?:to )?\d ?(?:d\.?p|s\.?f|decimal places?|sig(?:nificant)? fig(?:ure)?s?)\.?\)?$", ""),
    (r"^(?:minus|negative) ", "-"),
    (r"fraction\((-?\d+), ?(\d+)\)", r"\1/\2"),  # As Python prints its numbers.
    (r"np\.(?:float|int)64\((.*)\)", r"\1"),
    (r" ?[x×*·⋅] ?10 ?(?:\^|\*\*) ?(?:\(([-+]?\d+)\)|([-+]?\d+))", r"e\1\2"),
    (r"(?<=\d) ?e ?(?=[-+]?\d)", "e"),
    (r"·", "."),
    (r" ?(?:\^|\*\*|to the power(?: of)?) ?(?:[({]([-+]?\d+)[)}]|([-+]?\d+))", r"^\1\2"),
    (rf"(?<=\d) ?{_OUT_OF} ?(?=[.,]?\d)", " in "),
    (r"(?<=\d) ?(?:÷|over) ?(?=[.,]?\d)", "/"),
    (r"^\(([\d.,]+) ?/ ?([\d.,]+)\)(\^[-+]?\d+)", r"\1\3/\2\3"),
    (r"^\(([\d.,]+)\)(?=\^)", r"\1"),
    (r"(?<=[/n]) ?\(([\d.,]+\^[-+]?\d+)\)$", r"\1"),
    (r"per ?cent(?!age)|por ciento|pour ?cent|pro[zc]ent", "%"),
    (r"^% ?([\d.,]+)$", r"\1%"),
    (r"(?<=\d) and (?=\d+/)", " "),
    (r"(?<=\d) and a half\b", " 1/2"),
)
_THOUSANDS = r"(?<![\d.,])[1-9]\d{{0,2}}(?:{0}\d{{3}})+(?!\d|e[-+\d]| ?%)"
_RECURRING = re.compile(r"(\d*)[.,](\d+)(?:\.\.\.)?( ?%)? ?(?:recurring|repeating|r)\b")
_BRACKETED = re.compile(r"(\d*)[.,](\d*)\((\d+)\)")
_DOTTED = re.compile("\\d[\u0304\u0305\u0307](?:\\d*[\u0304\u0305\u0307])*")  # A bar or a dot over the digits.


def spellings(text: str) -> list[str]:
    """Each thing that the text may mean, plainly written. The likeliest is first, and most texts have only one."""
    text = _tidy(text)
    if found := _BRACKETED.search(text):
        return [text.replace(found[0], str(_recurring(*found.groups())))]
    if found := _RECURRING.search(text):
        whole, digits, percent = found.groups("")
        values = dict.fromkeys(str(_recurring(whole, digits[:cut], digits[cut:])) for cut in range(len(digits)))
        rounded = [f"{whole}.{digits}"] if len(values) > 1 else []
        return [text.replace(found[0], value + percent) for value in (*values, *rounded)]
    ungrouped = (re.sub(_THOUSANDS.format(mark), _digits_only, text) for mark in ("[ ']", r"\."))
    return list(dict.fromkeys([text, *ungrouped]))


def _tidy(text: str) -> str:
    text = re.sub(r"(?<=\d)(?=[¼-¾⅐-⅞])", " ", text)
    text = re.sub("[⁺⁻]?[²³¹⁰-⁹]+", r"^\g<0>", text)  # Normalising would turn 6² into 62.
    text = unicodedata.normalize("NFKC", text).lower().translate(_MARKS)
    text = " ".join(re.split("[=≈~]", text)[-1].split()).rstrip(".· ")
    text = re.sub(rf"^(?:(?:{_OPENING}) ?)+", "", text)
    text = re.sub(r"^\(([^()]*)\)$", r"\1", text).strip()
    text = _PHRASES.get(text, text)
    text = re.sub(r"[a-z]+", lambda word: str(_NUMBERS.index(word[0])) if word[0] in _NUMBERS else word[0], text)
    if part := re.fullmatch(rf"(?:(?:a|(\d+))[ -])?({'|'.join(_PARTS)})s?", text):
        return f"{part[1] or 1}/{_PARTS[part[2]]}"
    for pattern, plain in _REWRITES:
        text = re.sub(pattern, plain, text)
    return _DOTTED.sub(lambda found: f"({_digits_only(found)})", text).removeprefix("a ")


def _digits_only(found: re.Match[str]) -> str:
    return re.sub(r"\D", "", found[0])


def _recurring(whole: str, once: str, again: str) -> Fraction:
    """The decimal whose digits are `once`, and then `again` for ever."""
    return (int(whole + once or 0) + Fraction(int(again), 10 ** len(again) - 1)) / 10 ** len(once)
