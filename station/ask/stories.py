"""A teacher's story for a question, with places such as {red} or {chance:percent} that follow its numbers.

A story that disagrees with the marked answer is worse than none. So a bare number that might have to change is a
fault until it is a place, or is marked as staying: {=3}.
"""

import re
from collections import Counter
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import NamedTuple

from station.ask.figures import StoryNumber, figures_of
from station.ask.question import ChanceQuestion
from station.ask.said_numbers import FORMS, SaidNumber, numbers_in
from station.errors import StationError, quote, suggest
from station.words import listing

STAYS = "="  # In place of a figure's name: this number is the same in every version.
_PLACE = re.compile(r"\{(?:=(?P<text>[^{}]*)|(?P<name>[a-z]\w*)(?::(?P<form>\w+))?)\}", re.IGNORECASE)
_ARTICLE = re.compile(r"(?:(?<!\w)an?|(?:^|(?<=[.!?] ))An?) $")
_TAKES_AN = re.compile(r"8|1[18](?!\d)|eight|eleven", re.IGNORECASE)
_SELDOM_COUNTS = re.compile(r"both|neither|first|second|one (after|at a time|by one)|(?<=one by )one", re.IGNORECASE)
_CHANCE_FORMS, _PLACE_FORMS = ("percent", "in", "out_of"), ("ordinal", "nth")


@dataclass(frozen=True)
class Mention:
    """A number in the teacher's words. `name` is the figure that it follows, or `STAYS`, or None if that is unclear."""

    start: int
    end: int
    text: str
    options: dict[str, str]  # What it may be: each name, with its label.
    forms: dict[str, str | None]  # It has only `STAYS` if the question has no such number, as with "4 more red".
    name: str | None


class Linked(NamedTuple):
    story: str
    mentions: list[Mention]  # Every number in the text, in order, whatever varies.
    faults: list[str]  # With any of these, the story could be false in some version.
    notes: list[str]  # What only the teacher can check.


def link(text: str, question: ChanceQuestion, vary: Collection[str], chosen: Mapping[int, str] | None = None) -> Linked:
    """The story in these words. `chosen` has the teacher's pick among a mention's options, by its index."""
    figures = figures_of(question)
    mentions = _mentions(text, figures, vary)
    for index, name in (chosen or {}).items():
        if 0 <= index < len(mentions) and name in mentions[index].options:
            mentions[index] = replace(mentions[index], name=name)
    story, done = "", 0
    for each in mentions:
        story, done = story + _escaped(text[done : each.start]) + _place(each), each.end
    story += _escaped(text[done:])
    return Linked(story, mentions, list(faults(story, question, vary)), list(_notes(story, figures, vary)))


def unlink(story: str, question: ChanceQuestion) -> tuple[str, dict[int, str]]:
    """The words and the picks from which `link` makes this story."""
    figures = figures_of(question)
    text, places = _filled(story, figures)
    said = enumerate(_said(text, figures))
    return text, {index: places[each.start] for index, each in said if each.start in places}


def fill(story: str, question: ChanceQuestion) -> str:
    """The story with this question's numbers, or a StationError if one cannot be written as its place asks."""
    return _filled(story, figures_of(question))[0] if "{" in story else story


def faults(story: str, question: ChanceQuestion, vary: Collection[str], must_give_all: bool = True) -> Iterator[str]:
    """Each way in which the story might not follow the numbers that vary. With no story there is none."""
    if not story:
        return
    figures = figures_of(question)
    text, places = _filled(story, figures)
    unclear = [each for each in _mentions(text, figures, vary) if each.start not in places and each.forms]
    for each in unclear:
        before, after = " ".join(text[: each.start].split(" ")[-3:]), " ".join(text[each.end :].split(" ")[:3])
        where = f"{quote(each.text)}, in {quote((before + each.text + after).strip(), 60)},"
        if STAYS in each.forms:
            yield f"{where} will not change with the numbers. Reword it, or say that it stays if it is always true."
        elif len(each.options) == 1:
            yield f"{where} cannot follow {figures[next(iter(each.forms))].label}. Reword it, or say that it stays."
        else:
            meanings = listing((label for name, label in each.options.items() if name != STAYS), "or")
            yield f"{where} may be {meanings}. Say what it is, or that it stays."
    if must_give_all and not unclear:
        for figure in sorted(_unknown(story, figures, vary), key=lambda each: each.name not in vary):
            # It may be given by way of one that varies, as in "the same number of blue".
            kin = {name for each in figures.values() if figure.name in each.follows for name in each.follows}
            kin |= {"draws", "times"} if figure.name.startswith("asked") else set()  # As in "more heads than tails".
            if moving := [name for name in vary if name in kin]:
                what = "it" if figure.name in vary else figures[moving[0]].label
                yield f"The story does not give {figure.label} ({figure.text}). Write that in, or do not vary {what}."


def _unknown(story: str, figures: dict[str, StoryNumber], vary: Collection[str]) -> list[StoryNumber]:
    """Those that can vary and are not given. A total gives away a number once all its other numbers are known."""
    text, places = _filled(story, figures)
    names = set(places.values())
    for each in _said(text, figures):
        if places.get(each.start, STAYS) == STAYS:
            fits = list(_fitting(each, figures))
            meant = [name for name in fits if figures[name].is_cued(_around(each, text))]
            fixed = [name for name in fits if not figures[name].follows.intersection(vary)]
            names |= set(fixed) & set(meant if meant and len(meant) < len(fits) else fits)
    stated = [each for each in figures.values() if each.in_table or each.name in names]
    unknown = [name for name, each in figures.items() if each.span and (name in vary or not each.is_usual)]
    while given := [left for each in stated if each.tells and len(left := each.follows.intersection(unknown)) == 1]:
        unknown.remove(*given[0])
    return [figures[name] for name in unknown]


def _notes(story: str, figures: dict[str, StoryNumber], vary: Collection[str]) -> Iterator[str]:
    for each in _unknown(story, figures, vary) if vary and story.strip() else ():
        if each.name not in vary:
            yield f"In every version, {each.label} stays {each.text}. Check that the story still means that."
    text = "" if vary else _filled(story, figures)[0]  # Where numbers vary, one that the question lacks is a fault.
    values = {Fraction(0), Fraction(1), *(abs(each.value) for each in figures.values())}
    strange = [text[each.start : each.end] for each in _said(text, figures) if values.isdisjoint(each.forms)]
    if words := [quote(each) for each in strange if re.search(r"\d", each)]:  # Not the "two" of "two sets of lights".
        yield f"The question on Ask has no {listing(dict.fromkeys(words), 'or')}. Check that the story asks the same."


def _said(text: str, figures: dict[str, StoryNumber]) -> list[SaidNumber]:
    """ "3 out of 10" is one number if the question has such a chance, and otherwise two."""
    values = {abs(each.value) for each in figures.values() if each.is_chance or each.value.denominator > 1}
    return [
        part for each in numbers_in(text) for part in ((each,) if values & set(each.forms) else each.parts or (each,))
    ]


def _around(said: SaidNumber, text: str) -> str:
    return f"{text[max(said.start - 30, 0) : said.start]}#{text[said.end : said.end + 40]}".lower()


def _mentions(text: str, figures: dict[str, StoryNumber], vary: Collection[str]) -> list[Mention]:
    said = _said(text, figures)
    around = [_around(each, text) for each in said]
    fits = [_fitting(each, figures) for each in said]
    cued = [[name for name in forms if figures[name].is_cued(words)] for forms, words in zip(fits, around, strict=True)]
    times_fitted, times_cued = (
        Counter(name for each in fits for name in each),
        Counter(name for each in cued for name in each),
    )
    values = {abs(each.value) for each in figures.values()}
    counts_vary = any(name.startswith(("draws", "asked")) for name in vary)
    if not counts_vary:  # Otherwise "two heads and one tail" and "one of each" would not stay true.
        values |= {Fraction(0), Fraction(1)}
    mentions = []
    for each, forms, hinted in zip(said, fits, cued, strict=True):
        words = text[each.start : each.end]
        changing = {name: form for name, form in forms.items() if figures[name].follows.intersection(vary)}
        options = {name: figures[name].label for name, form in changing.items() if form is not None}
        name: str | None = None
        is_strange = values.isdisjoint(each.forms) or (counts_vary and text.startswith(" of each", each.end))
        if vary and is_strange and not (changing or _SELDOM_COUNTS.match(text, each.start)):
            changing = {STAYS: ""}
        elif not changing:
            name = STAYS
        elif len(hinted) == 1 and (times_cued[hinted[0]] == 1 or len(forms) == 1):
            name = hinted[0] if hinted[0] in changing else STAYS
        elif len(forms) == 1 and times_fitted[only := next(iter(forms))] == 1 and words.lower() != "one":
            name = only if figures[only].span or figures[only].is_chance else None  # A sum may match by luck.
        options[STAYS] = "the same in every version"
        mentions.append(Mention(each.start, each.end, words, options, changing, name if name in options else None))
    return mentions


def _fitting(said: SaidNumber, figures: dict[str, StoryNumber]) -> dict[str, str | None]:
    """The figures that it may be, each with the form in which it is written."""
    fitting = {}
    for name, figure in figures.items():
        if abs(figure.value) in said.forms and not figure.copies:
            form = said.forms[abs(figure.value)]
            if (figure.is_chance or form not in _CHANCE_FORMS) and (figure.is_place or form not in _PLACE_FORMS):
                fitting[name] = form
    return fitting


def _place(mention: Mention) -> str:
    if mention.name is None or not mention.forms:
        return mention.text
    if mention.name == STAYS:
        return f"{{={mention.text}}}"
    form = mention.forms[mention.name] or ""
    form = form.capitalize() if mention.text[0].isupper() else form
    return f"{{{mention.name}:{form}}}" if form else f"{{{mention.name}}}"


def _escaped(text: str) -> str:
    """What only looks like a place, such as the set {a}, is broken by an empty one."""
    return re.sub(r"\{(?==|[a-z]\w*(?::\w+)?(?:\}|$)|$)", "{{=}", text, flags=re.IGNORECASE)


def _filled(story: str, figures: dict[str, StoryNumber]) -> tuple[str, dict[int, str]]:
    """The text, and the name of the place that starts at each position in it."""
    text, done, places = "", 0, {}
    for place in _PLACE.finditer(story):
        text, done = text + story[done : place.start()], place.end()
        name, words = STAYS, place["text"]
        if place["name"]:
            name = place["name"].lower()
            words = _written(name, place["form"] or "", figures)
            if article := _ARTICLE.search(text):
                text = text[: article.start() + 1] + ("n " if _TAKES_AN.match(words) else " ")
        if words:
            places[len(text)] = name
        text += words
    return text + story[done:], places


def _written(name: str, form: str, figures: dict[str, StoryNumber]) -> str:
    if name not in figures:
        raise StationError(
            f"The story has {{{name[:40]}}}, but the question has no such number. {suggest(name, figures)}"
        )
    if form.lower() not in FORMS:
        raise StationError(f"A number cannot be written as {quote(form)}. {suggest(form, filter(None, FORMS))}")
    words = FORMS[form.lower()](abs(figures[name].value))
    if words is None:
        raise StationError(f"{figures[name].text} cannot be written exactly as {quote(form)}. Use {{{name}}}.")
    return words.capitalize() if form[:1].isupper() else words
