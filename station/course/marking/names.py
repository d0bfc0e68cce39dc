"""The one rule for whose work is whose: a name is surely one student's, is in doubt, or is nobody's."""

import re
import unicodedata
from collections.abc import Callable, Mapping, Sequence
from difflib import SequenceMatcher
from functools import lru_cache
from itertools import accumulate, count
from typing import NamedTuple

from station.errors import StationError, quote

NO_NAME = "(no name)"
MOST_WORDS, MOST_LETTERS = 8, 100  # A longer name is only ever matched whole.
_NAMESAKE = re.compile(r"\s*\((\d{1,4})\)\s*$")  # The second Ana Li of a class is "Ana Li (2)".
_PLAIN = str.maketrans({"ø": "o", "ł": "l", "đ": "d", "ð": "d", "\u0131": "i", "æ": "ae", "œ": "oe", "þ": "th"})
_JOINERS = "\u200c\u200d"  # They do not print, but some scripts spell names with them.
_APOSTROPHES = "'`\u2018\u2019\u02bb\u02bc"
_SHORT_FORMS = """
    alexander:sasha,xander andrew:andy,drew anthony:tony benjamin:benny catherine:cathy,kate,katie charles:charlie
    charlotte:charlie,lottie daniel:danny david:dave edward:eddie,ted eleanor:ellie elizabeth:beth,liz,lizzie,libby
    francisco:paco henry:harry isabella:bella,izzy jacob:jake james:jamie,jim,jimmy jennifer:jenny john:jack,johnny
    jose:pepe joseph:joe,joey katherine:kate,katie,kathy margaret:maggie,meg michael:mike,mikey nicholas:nick
    rebecca:becca,becky richard:rick,ricky robert:bob,bobby,robbie samuel:sammy stephen:steve thomas:tom,tommy
    victoria:tori,vicky william:bill,billy,liam zachary:zack,zak
"""  # Only those that are not simply the start of the name.
_SHORT_FOR = {(short, name) for name, shorts in re.findall(r"(\w+):(\S+)", _SHORT_FORMS) for short in shorts.split(",")}

Words = tuple[str, ...]


class Whose(NamedTuple):
    """Ids. With neither, the name is nobody's."""

    sure: str | None
    maybe: list[str]  # The likeliest first. It is empty when `sure` is not.


class _Name(NamedTuple):
    orders: tuple[Words, ...]  # First name first. "Li, Ana" is then also there as it is written.
    words: Words  # Those of the first order, with no accents.
    namesake: str


def tidy_name(text: str, longest: int) -> str:
    spaced = " ".join(unicodedata.normalize("NFC", text).split())
    name = "".join(letter for letter in spaced if letter.isprintable() or letter in _JOINERS).strip(f" {_JOINERS}")
    if not name:
        raise StationError("Type a name first.")
    if len(name) > longest:
        raise StationError(f"{quote(name)} is too long. Keep to {longest} letters.")
    return name


def numbered(name: str, is_taken: Callable[[str], object]) -> str:
    """The name itself if it is free, or else "Ana (2)", "Ana (3)" and so on."""
    names = (f"{name} ({number})" if number > 1 else name for number in count(1))
    return next(each for each in names if not is_taken(each))


def unnumbered(name: str) -> str:
    return _NAMESAKE.sub("", name)


def as_typed(name: str) -> str:
    """The same only for names that differ in capitals or spaces."""
    return " ".join(name.casefold().split())


def spelling(name: str) -> str:
    """The same for "Ana Li", "ana  lí" and "Li, Ana", and empty for no name. Only `find` says whose a name is."""
    read = _read(name)
    return " ".join([*read.words, read.namesake]).strip() if read.words else ""


def same_name(name: str, other: str) -> bool:
    """Would this be sure, if the other were the only student?"""
    own = _read(name)
    return bool(own.words) and _is_same(own, _read(other))


def find(name: str, among: Mapping[str, str]) -> Whose:
    """Whose is this name? `among` gives each student's id and name."""
    own, ids, names = _read(name), list(among), tuple(among.values())
    if not own.words:
        return Whose(None, [])
    index = _by_letters(names)
    near = dict.fromkeys(place for order in own.orders for place in index.get(_letters(order), []))
    same = [place for place in near if _is_same(own, _read(names[place]))]
    if len(same) == 1 and len(own.words) >= min(2, len(_read(names[same[0]]).words)):
        return Whose(ids[same[0]], [])
    scores = {place: score for place, other in enumerate(names) if (score := _likeness(own.words, _read(other).words))}
    maybe = list(dict.fromkeys([*same, *near, *sorted(scores, key=lambda place: -scores[place])]))
    if len(same) == len(maybe) == 1:  # "AnaLi" is Ana Li, unless there is an Anali Cruz.
        return Whose(ids[same[0]], [])
    return Whose(None, [ids[place] for place in maybe])


def is_short_for(name: str, other: str) -> bool:
    """As "Sam" and "Sam G" are for "Samantha Green". Such a name cannot stand for a second student as well."""
    words, others = _read(name).words, _read(other).words
    return 0 < len(words) <= len(others) and all(any(each.startswith(word) for each in others) for word in words)


def not_yet_listed(names: Sequence[str], listed: Sequence[Sequence[str]]) -> list[str]:
    """Those of a class list that are new. `listed` has all the names of each student who is on the list already."""
    left, new = list(listed), list(names)
    for is_same in (lambda one, other: as_typed(one) == as_typed(other), same_name):
        for name in list(new):
            if match := next((each for each in left if any(is_same(name, known) for known in each)), None):
                left.remove(match)
                new.remove(name)
    return new


@lru_cache(maxsize=8192)
def _read(name: str) -> _Name:
    name = unicodedata.normalize("NFKC", name).strip().removeprefix(NO_NAME).casefold()
    namesake = _NAMESAKE.search(name[-20:])
    name = name.removesuffix(namesake[0]) if namesake else name
    last, _, first = name.partition(",")
    orders = tuple(dict.fromkeys([_words(f"{first} {last}"), _words(name)]))
    return _Name(orders, tuple(map(_unaccented, orders[0])), namesake[1] if namesake else "")


def _words(text: str) -> Words:
    """Letters with their marks, and digits. Pictures count only in a name that has nothing else."""
    kinds = [(each, unicodedata.category(each)) for each in text if each not in _APOSTROPHES]
    wanted = ("L", "M", "N") if any(kind[0] in "LN" for _, kind in kinds) else ("So",)
    seen = ((each, kind) for each, kind in kinds if kind != "Cf" and not "\ufe00" <= each <= "\ufe0f")
    return tuple("".join(each if kind.startswith(wanted) else " " for each, kind in seen).split())


def _unaccented(word: str) -> str:
    """Only Latin and Greek letters lose their marks. In other scripts a mark makes another letter."""
    bases = (unicodedata.normalize("NFD", letter)[0] for letter in word)
    plain = (base if base < "\u0400" else letter for base, letter in zip(bases, word, strict=True))
    return re.sub("[\u0300-\u036f]", "", "".join(plain)).translate(_PLAIN)


@lru_cache(maxsize=8192)
def _letters(words: Words) -> str:
    return _unaccented("".join(words))


@lru_cache(maxsize=8)
def _by_letters(names: tuple[str, ...]) -> dict[str, list[int]]:
    index: dict[str, list[int]] = {}
    for place, name in enumerate(names):
        for order in _read(name).orders:
            index.setdefault(_letters(order), []).append(place)
    return index


def _is_same(own: _Name, other: _Name) -> bool:
    if own.namesake not in ("", other.namesake):
        return False
    if own.orders[1:] and other.orders[1:]:  # "Lee, Morgan" is not "Morgan, Lee".
        return _spelt_alike(own.orders[0], other.orders[0])
    return any(_spelt_alike(mine, theirs) for mine in own.orders for theirs in other.orders)


def _spelt_alike(one: Words, other: Words) -> bool:
    """A space or an accent may be left out, but not moved or changed: An Ali is not Ana Li, nor Thúy Thùy."""
    if one == other:
        return True
    if _letters(one) != _letters(other):
        return False
    gaps, other_gaps = (set(accumulate(len(_unaccented(word)) for word in each)) for each in (one, other))
    pairs = zip("".join(one), "".join(other), strict=False)
    changed = any(a != b and _unaccented(a) == _unaccented(b) not in (a, b) for a, b in pairs)
    return (gaps <= other_gaps or other_gaps <= gaps) and not changed


@lru_cache(maxsize=2**18)
def _likeness(one: Words, other: Words) -> float:
    """Above 0 if each word of the shorter name could stand for a different word of the longer."""
    few, many = (one, other) if len(one) <= len(other) else (other, one)
    if not few or len(many) > MOST_WORDS:
        return 0
    left, scores = list(many), []
    for word in sorted(few, key=lambda each: (each not in many, -len(each))):
        score, best = max((_word_likeness(word, each), each) for each in left)
        if not score:
            return 0
        scores.append(score)
        left.remove(best)
    if max(scores) < 0.8:  # An initial, or a loose likeness, needs a better word beside it.
        return 0
    return sum(scores) + _word_likeness(one[0], other[0]) / 4 - len(left) / 100


@lru_cache(maxsize=2**16)
def _word_likeness(one: str, other: str) -> float:
    if one == other:
        return 1
    short, long = (one, other) if len(one) <= len(other) else (other, one)
    if len(long) > MOST_LETTERS or not (short[-1].isalpha() and long[-1].isalpha()):  # Student 1 is not Student 12.
        return 0
    if (short, long) in _SHORT_FOR or (long, short) in _SHORT_FOR:
        return 0.8
    if long.startswith(short):
        return 0.85 if len(short) > 2 else 0.6
    if len(short) > 1 and long.endswith(short) and unicodedata.east_asian_width(short[0]) == "W":
        return 0.8  # A given name alone, where the family name comes first with no space.
    if len(long) - len(short) > 2 or (short[0] != long[0] and short[-2:] != long[-2:]):
        return 0
    if sorted(short) == sorted(long) and sum(map(str.__ne__, short, long)) == 2:  # Two letters have changed places.
        return 0.8 if len(short) > 3 else 0.7
    matcher = SequenceMatcher(None, short, long) if len(set(short) ^ set(long)) <= 4 else None
    return ratio if matcher and (ratio := matcher.ratio()) >= 0.75 else 0
