"""Fitting words into a picture, with no browser at hand to measure them."""

from itertools import accumulate
from unicodedata import combining, east_asian_width

from station.drawing.scene import SMALL, Label, Point

BOLD = 1.13  # How much wider bold letters are.
LEADING = 1.3  # From one line to the next, in letter sizes.


def text_width(text: str, size: float) -> float:
    """About how wide a label is, in the widest of the usual fonts."""
    return size * sum(map(_letter_width, text))


def label_width(label: Label) -> float:
    own = text_width(label.text, label.size * BOLD if label.bold else label.size)
    return text_width(label.before, label.size) + own + text_width(label.after, label.size * SMALL)


def _letter_width(letter: str) -> float:
    if east_asian_width(letter) in "WF" or letter in "mwMW%@…←→—жмшщыюЖМШЩЫЮ":
        return 1
    return 0 if combining(letter) else 0.38 if letter in " .,:;'!|()/fijlrtI" else 0.76 if letter.isupper() else 0.64


def lines_of(text: str, size: float, room: float, most: int) -> list[str]:
    """The text in at most so many lines of this width, broken at spaces if it has any. "…" shows a cut."""
    if text_width(text, size) <= room:
        return [text] if text else []
    fit = sum(size * (width + (most == 1)) <= room for width in accumulate(map(_letter_width, text)))
    if most == 1:
        return [text[:fit].rstrip() + "…"]
    line = text[: fit + 1].rpartition(" ")[0] or text[:fit]
    return [line, *lines_of(text[len(line) :].lstrip(), size, room, most - 1)]


def paragraph(label: Label, room: float, most: int = 6) -> list[Label]:
    """The label in lines of this width, from its own level down."""
    lines = lines_of(label.text, label.size * BOLD if label.bold else label.size, room, most)
    pitch = LEADING * label.size
    return [label._replace(text=line, y=label.y + pitch * n, runs_on=n > 0) for n, line in enumerate(lines)]


def apart(labels: list[Label], width: float) -> list[Label]:
    """The labels, within a picture's width. If they touch they all shrink, and if that fails some are left out."""
    for shrink in (1, 0.88, 0.76):
        kept: dict[Label, Point] = {}  # Each with its two ends.
        for label in labels:
            size = max(label.size * shrink, 11)
            length = text_width(label.text, size * (BOLD if label.bold else 1))
            before = length * {"start": 0, "center": 0.5, "end": 1}[label.align]
            start = min(max(label.x - before, 2), width - length - 2)
            level = (ends for other, ends in kept.items() if abs(other.y - label.y) < 1.2 * size)
            if all(start > end + 2 or start + length < begin - 2 for begin, end in level):
                kept[label._replace(x=start + before, size=size)] = (start, start + length)
        if len(kept) == len(labels):
            break
    return list(kept)
