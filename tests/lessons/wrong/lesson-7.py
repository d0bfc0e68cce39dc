"""Answers that a student might well give."""

from fractions import Fraction
from math import prod


def after_clue(before, clue):
    return {name: before[name] * clue[name] for name in before}


def with_habit(habit):
    return Fraction(1, 3)


def which_sheet(sheets, seen):
    clue = {name: prod(Fraction(spaces.count(dots), len(spaces)) for dots in seen) for name, spaces in sheets.items()}
    return {name: clue[name] / sum(clue.values()) for name in clue}
