"""Things for a bag, as people type them: one, a list, "1 to 49", "letters of BANANA" or "3 of 12 flat"."""

import re
from collections import Counter
from collections.abc import Collection

from station.ask.said_numbers import WORDS
from station.ask.sources import MOST_KINDS, tidy_item
from station.chance.items import COMMON, RARER
from station.errors import StationError, quote

LONGEST = 1_000
SPELT = {word: n for n, word in enumerate(WORDS)}
_SPELT = "|".join(reversed(SPELT))
_COUNT = r"(?P<count>-?[\d.]*\d(?:/\d+| ?%)?)"
_COUNT_FIRST = re.compile(rf"{_COUNT}(?: ?× ?| ?x(?: |(?=\d))| )(?P<name>.+)")
_COUNT_LAST = re.compile(rf"(?P<name>.+?)(?P<sign> ?[:=×(] ?| x ?| - | ){_COUNT}\)?")
_LETTERS = re.compile(r"(?:the )?(?:letters|digits)(?: (?:of|in|from)(?: the (?:word|name|number))?:?|:) (?P<word>.+)")
_SOME_OF = re.compile(r"(\d+) (?:out )?of (?:the )?(\d[\d,]*) (?:(?:\w+ )?(?:are|is) )?([^\d,]+)")
_IN_ALL = re.compile(r"(?<!\d)(\d+(?:,\d{3})*) (?:[^\W\d]+ )?(?:in all|in total|altogether)\b|out of (\d+(?:,\d{3})*)$")
_THE_REST = re.compile(r"(?:and )?\b(?:the )?rest (?:are |is )?([^,;]+)")

_OPENING = re.compile(r"^(?:(?:an?|the) \w+ (?:contains|has|holds)|there are) ")
# What is left of a sentence that was not understood: a number within a name, a ratio, or words for a sum.
_NO_NAME = re.compile(
    r"[ (]\d+ \w|\.\.\.|…|^(?:to|000 .*|.* or|total \d+)$|\b(?:the rest|ratio|each of|as many|of which|dozen)\b"
)
_NO_COUNT = re.compile(rf"\d:\d|^\d+[rby]\b|^(?:half|no) (?:{'|'.join((*COMMON, *RARER))})")


def read_typed(typed: str, held: Collection[str]) -> Counter[str]:
    """How many of each thing. `held` is what the bag has already, so that "2 cats" are more of its "cat".

    >>> dict(read_typed("5 Red, blue: 3 and pink", [])), dict(read_typed("1 2 2", []))
    ({'red': 5, 'blue': 3, 'pink': 1}, {'1': 1, '2': 2})
    """
    if len(typed) > LONGEST:
        raise StationError(
            f'That is too long. Give a count for each of up to {MOST_KINDS} things, as in "5 red, 3 blue".'
        )
    known, things = {*held, *COMMON, *RARER}, Counter[str]()
    text = _OPENING.sub("", tidy_item(typed))
    if word := _LETTERS.fullmatch(text):
        return Counter(filter(str.isalnum, word["word"]))
    if some := _SOME_OF.fullmatch(text):
        text = f"{some[1]} {some[3]} out of {some[2]}"
    if text not in held and (in_all := _IN_ALL.search(text)):
        return _filled_up(text.replace(in_all[0], ""), int((in_all[1] or in_all[2]).replace(",", "")), held)
    parts = [text] if text in held else [each for part in _listed(text) for each in _run_together(part, known)]
    parts = [re.sub(r"^(\d+)(\D+)$", lambda run: _spaced(run[1], run[2], known), part) for part in parts]
    _check_repeats(parts, known)
    ends = [_COUNT_LAST.fullmatch(part) for part in parts]
    all_counted = 1 < len(parts) == len({end["name"] for end in ends if end})  # "team 1, team 2" are two names.
    for part, end in zip(parts, ends, strict=True):
        ends_in_count = end and (end["sign"] != " " or end["name"] in known or all_counted)
        found = None if part in known else _COUNT_FIRST.fullmatch(part) or (end if ends_in_count else None)
        count, name = (found["count"], found["name"]) if found else ("1", part)
        if not count.isdecimal():
            raise StationError(f'{quote(part)} has no whole number of things. Write a count, as in "5 red, 3 blue".')
        things[name if name in known else _new_name(name, part)] += int(count)
    if len(things) > 2 and set(things) - known == {first := next(iter(things))} and 2 * things[first] == things.total():
        raise StationError(f"{quote(parts[0])} may be all of them. If so, leave it out. If not, put it last.")
    for name in [name for name in things if name not in known and name.endswith("s")]:
        if (single := name.removesuffix("s")) in known or single in things or single.isdecimal():
            things[single] += things.pop(name)
    return things


def _new_name(name: str, part: str) -> str:
    if _NO_NAME.search(name) or _NO_COUNT.search(part):
        raise StationError(
            f'I cannot tell how many {quote(part)} is. Write it like "5 red, 3 blue", "1 to 10" or '
            '"5 red, the rest blue, 12 in all".'
        )
    return re.sub(r"^(?:are|is) |^an? (?=\w{3,}(?: \w+)?$)", "", name)


def _filled_up(text: str, total: int, held: Collection[str]) -> Counter[str]:
    """What is listed, and enough of "the rest" to make the total."""
    rest = _THE_REST.search(text)
    things = read_typed(_THE_REST.sub("", text).strip(" ,;:"), held)
    if things.total() > total:
        raise StationError(f"That lists {things.total():,} things, which is more than {total:,} in all.")
    if left := total - things.total():
        things[rest[1].strip(" .") if rest else f"not {next(iter(things))}" if len(things) == 1 else "other"] += left
    return things


def _spaced(count: str, name: str, known: Collection[str]) -> str:
    """ "5red" is five reds, but "5p" is one coin."""
    is_count = count + name not in known and (name in known or name.removesuffix("s") in known)
    return f"{count} {name}" if is_count else count + name


def _check_repeats(parts: list[str], known: Collection[str]) -> None:
    """ "10 cents, 20 cents" may be two coins, or thirty."""
    names = Counter(found["name"] for part in parts if part not in known and (found := _COUNT_FIRST.fullmatch(part)))
    for name, times in names.items():
        if times > 1 and name not in known and name.removesuffix("s") not in known:
            first = next(part for part in parts if part.endswith(name))
            raise StationError(
                f"{quote(name)} is there more than once, so its numbers may be part of the names. For one thing of "
                f'that name, write "1 x {first}". For counts, add them up, as in "5 red, 3 blue".'
            )


def _listed(text: str) -> list[str]:
    """The parts between commas and the like. The comma in 1,000 is none, unless the text may be just numbers."""
    if re.search(r"[^\W\d]|,0\d\d", text):
        text = re.sub(r"(?<=\d),(?=\d{3}\b)", "", text)
    text = re.sub(rf"\b({_SPELT}) (?!(?:and|{_SPELT})\b)", lambda word: f"{SPELT[word[1]]} ", text)
    return [
        part
        for each in re.split(r"[,;] ?(?:and )?| (?:and|&|\+|/) |(?<=\w\w)\. (?=\d)", text.rstrip("."))
        if (part := each.strip())
    ]


def _run_together(part: str, known: Collection[str]) -> list[str]:
    """Things with only spaces between them, as in "5 red 3 blue", "red blue" and "1 2 3"; or a run, as in "1 to 6"."""
    if part in known:
        return [part]
    if run := re.fullmatch(r"(?:(?:the )?numbers (?:from )?)?(\d{1,6})(?: to | ?[-–] ?)(\d{1,6})", part):
        return [str(number) for number in range(int(run[1]), int(run[2]) + 1)[: MOST_KINDS + 1]] or [part]
    words = part.split()
    if any(all(re.fullmatch(alike, word) for word in words) for alike in (r"-?\d+", r"\d+[pc]|£\d+", "[a-z]")):
        return words
    if all(word in known and word.isalpha() for word in words):
        return words
    if part[0].isdecimal():
        return re.split(r"(?<=[^\W\d])(?<![ \d]x) (?=\d+ ?x? [^\W\d])", part)
    return re.split(r"(?<=[\d)]) (?=[^\W\d]\D*\d)", part)
