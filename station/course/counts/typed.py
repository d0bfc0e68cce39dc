"""Counts as people type them: "red 21, blue: 40", "21 red", "red-21", or a line for each group."""

import re
from typing import NamedTuple

from station.course.counts.words import LABELS, colour_in, is_colour, words

_NAME, _NUMBER = r"(?<![^\W\d_])[^\W\d_]+(?: (?!x[ \d])[^\W\d_]+)?", r"-?\d+(?:[.,]\d+)*"
_NAME_FIRST = re.compile(rf"(?P<name>{_NAME})(?: *[:=] *|[-–—] *| +[-–—] +| +[x×] *| *)(?P<count>{_NUMBER})")
_COUNT_FIRST = re.compile(rf"(?P<count>{_NUMBER})(?: *[-–x×] +|-| +)(?P<name>{_NAME})")
_BULLET = re.compile(r"^(?:[-*•]|\d{1,2}[.)](?= +[^\W\d_]+\W+\d)) +")
_CANDY = re.compile(r"(?<=[^\W\d_]) (?:m&m['’]?s?|skittles|candies|sweets|ones)\b", re.IGNORECASE)
_GROUPS = LABELS - {"candy", "piece", "number", "num", "no", "nr", "#"}  # "Number 12" may be a count.


class Pair(NamedTuple):
    name: str
    count_text: str
    name_first: bool


def typed_line(line: str) -> tuple[str, list[Pair]]:
    """Whose counts these are, if the line says, and its names with their counts. Other lines have no pairs."""
    if len(line) >= 1000:
        return "", []
    line = re.sub(r" (?:and|und|et|en|y) ", ", ", _CANDY.sub("", _BULLET.sub("", line)))
    pairs = _pairs(line)
    if pairs and is_colour(pairs[0].name):
        return "", pairs
    if is_heading(line):
        return line.rstrip(":"), []
    for gap in re.finditer(r" *: *| +[-–—] +| +", line[:60]):
        label, marked = line[: gap.start()], bool(gap[0].strip())
        if re.search(r"[,;\t|]", label):
            break
        if not marked and (colour_in(label) or (re.search(r"\d", label) and not is_heading(label))):
            continue  # In "tropical 7 red 3 blue 4", the first two words are no label.
        rest = _pairs(line[gap.end() :])
        if rest and is_colour(rest[0].name) and (len(rest) > 1 or (marked and not is_colour(label))):
            return label, rest
    return "", pairs


def is_heading(text: str) -> bool:
    """Is this like "Group 2"?"""
    *named, last = words(text) or ("",)
    return bool(named) and last.isdecimal() and set(named) <= _GROUPS


def _pairs(text: str) -> list[Pair]:
    """Pairs that all go the same way, or that go either way with commas or brackets between them."""
    if whole := _one_way(text):
        return whole
    pieces = [_one_way(piece) for piece in re.split(r"[,;.] +|[()]", text) if piece.strip(" .")]
    return [pair for piece in pieces for pair in piece] if all(pieces) else []


def _one_way(text: str) -> list[Pair]:
    text = re.sub(r"\((\d+)\)", r"\1", text)
    for pattern in (_NAME_FIRST, _COUNT_FIRST):
        if re.fullmatch(r"(?:[ ,;.&+\t]|and)*", pattern.sub("", text)):
            return [Pair(pair["name"], pair["count"], pattern is _NAME_FIRST) for pair in pattern.finditer(text)]
    return []
