"""A Venn diagram as a sentence gives it: "40% A, 50% B, 5% both"."""

import re
from itertools import permutations

from station.ask.typed_cells import pasted_lines
from station.ask.venn_facts import VennFacts
from station.errors import StationError, quote
from station.words import how_many, listing, one_line

_HOW = 'Write it like "40% A, 50% B, 5% both" or "30 in all, 18 French, 15 Art, 4 neither".'
_FIGURE = r"((?:\d[\d.,/]*\d|\.?\d+)(?: ?%)?)"
_BETWEEN = re.compile(r"(?:;|,(?!\d)|(?<!\d),|\.(?!\d))(?: and\b)?|\band (?=\.?\d|P\()|(?<=[\d%]) and\b")
_PEOPLE = r"(?:students|pupils|people|children|adults|members|customers|households)"
_IN_ALL = r"(?:in all|in total|(?:the )?total|altogether|out of|of|(?:in )?a (?:class|group|survey) of|there are)"
_VERBS = (
    "are|is|in|do|does|have|has|had|study|studies|take|takes|like|likes|play|plays|own|owns|speak|speaks|read|reads"
)
_FILLER = re.compile(rf"^(?:(?:of )?(?:the )?{_PEOPLE} )?(?:(?:{_VERBS}) )*", re.IGNORECASE)
_DENIAL = re.compile(rf"^(?:no|not|(?:do|does|are|is)n['’]t) (?:(?:{_VERBS}) )*", re.IGNORECASE)
_JOINS = re.compile(r"\b(and|or|nor|not|but|only|just|given|both|either|neither)\b", re.IGNORECASE)
_SIGNS = {"∩": " and ", "&": " and ", "∪": " or ", "|": " given "}
_WHOLE = (
    "both",
    "neither",
    "none",
    "either",
    "all three",
    "exactly one",
    "exactly two",
    "at least one",
    "at least two",
)


def read_venn(text: str) -> VennFacts:
    """The circles are whatever it names. A circle's figure takes in its overlaps, unless it says "only".

    >>> read_venn("30 in all, 18 study French, 9 Art only").figures
    {'total': '30', 'French': '18', 'only Art': '9'}
    """
    parts = [part for each in _BETWEEN.split(";".join(pasted_lines(text))) if (part := one_line(each))]
    about_independence = [part for part in parts if "independent" in part.lower()]
    if any("?" in part for part in about_independence):
        raise StationError('Leave out the question. Write "independent" only if you know that they are.')
    said = [_said(part) for part in parts if part not in about_independence]
    circles: dict[str, str] = {}
    for words, _ in said:
        if words != "total" and words.lower() not in _WHOLE:
            for name in filter(None, map(str.strip, _JOINS.split(words)[::2])):
                circles.setdefault(name.casefold(), name)
    if len(circles) not in (2, 3):
        seen = f": {listing(map(quote, circles.values()))}" if circles else ""
        raise StationError(f"I see {how_many(len(circles), 'circle')}{seen}. There must be 2 or 3. {_HOW}")
    independent = any(not re.search(r"\bnot\b|n['’]t", part.lower()) for part in about_independence)
    venn = VennFacts(circles=list(circles.values()), independent=independent)
    known, figures = _ways_to_say(venn), dict[str, str]()
    for words, figure in said:
        if not (name := known.get(words.casefold(), "")):
            raise StationError(f"I cannot place {quote(words)} among {listing(venn.circles)}. {_HOW}")
        if name in figures:
            raise StationError(f"{quote(name)} is given twice. Keep one of them.")
        figures[name] = figure
    return venn.changed(figures=figures)


def _said(part: str) -> tuple[str, str]:
    """What one part is about, in plain words, and its figure."""
    if re.search(r"\d.* (?:of (?:those|these|them|whom)|who)\b|^of (?:those|these|whom)", part, re.IGNORECASE):
        raise StationError(f'{quote(part)} may be about only some of them. Write it like "5 both" or "30% A given B".')
    if last := re.fullmatch(rf"(.+?) ?[:=] ?{_FIGURE}", part):
        words, figure = last.groups()
    elif first := re.fullmatch(rf"{_FIGURE} (.+)", part):
        figure, words = first.groups()
    elif last := re.fullmatch(rf"(.+?) (?:is )?{_FIGURE}(?: {_PEOPLE})?", part):
        words, figure = last.groups()
    else:
        raise StationError(f"{quote(part)} needs a name and a figure. {_HOW}")
    if re.fullmatch(rf"{_IN_ALL}|{_PEOPLE}(?: {_IN_ALL})?", words, re.IGNORECASE):
        return "total", figure
    if inner := re.fullmatch(r"(?:[Pn]|Pr) ?\((.+)\)", words):
        words = re.sub(r"(\w+)['’′ᶜ]", r"not \1", inner[1])
    return _DENIAL.sub("not ", _FILLER.sub("", one_line(words.translate(str.maketrans(_SIGNS))))), figure


def _ways_to_say(venn: VennFacts) -> dict[str, str]:
    """The name of each figure, under everything that it may be called."""
    names = {name: name for name in venn.fact_names}
    is_pair = len(venn.circles) == 2
    for one, two in permutations(venn.circles, 2):
        pair = [each for each in venn.circles if each in (one, two)]
        both, either = "both" if is_pair else " and ".join(pair), " or ".join(pair)
        names |= dict.fromkeys((f"{one} and {two}", f"both {one} and {two}"), both)
        names |= dict.fromkeys((f"{one} or {two}", f"either {one} or {two}", f"{one} or {two} or both"), either)
        names |= dict.fromkeys((f"{one} only", f"just {one}"), f"only {one}")
        if is_pair:
            names |= dict.fromkeys(
                (f"{one} but not {two}", f"{one} and not {two}", f"not {two} and {one}"), f"only {one}"
            )
            names |= dict.fromkeys((f"neither {one} nor {two}", f"not {one} and not {two}", "none"), "neither")
            names |= dict.fromkeys(("either", "at least one"), either)
        else:
            names |= dict.fromkeys((f"{one} and {two} only", f"only {one} and {two}"), f"only {both}")
    if not is_pair:
        names |= {" and ".join(order): "all three" for order in permutations(venn.circles)} | {"neither": "none"}
    return {way.casefold(): name for way, name in names.items()}
