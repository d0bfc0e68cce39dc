"""Answers that a student might well give."""

from fractions import Fraction
from itertools import product


def expected_value(chances):
    return Fraction(sum(chances), len(chances))


def risk_after(held, bag, n):
    ends = [{*held, *drawn} - {"brown"} for drawn in product(bag, repeat=n)]
    return Fraction(sum(len(end) == 5 for end in ends), len(ends))


def rash_looks_better(careful, rash, rounds):
    return (careful * (1 - rash)) ** rounds
