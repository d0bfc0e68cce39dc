"""Answers that a student might well give."""

from fractions import Fraction
from math import comb


def chance_to_move(results):
    return Fraction(len(results), 6)


def moves_expected(results, rolls):
    return rolls / 2


def fair_shares(faces):
    return comb(faces, faces // 2)
