"""Answers that a student might well give."""

from fractions import Fraction


def still_holds(life, n):
    return sum(chance for draws, chance in life.items() if draws >= n)


def draws_left(life, n):
    return sum(draws * chance for draws, chance in life.items()) - n


def last_draws(missing, room):
    hit = Fraction(missing, 6)
    return {draw: (1 - hit) ** (draw - 1) * hit for draw in range(1, room + 1)} | {room + 1: (1 - hit) ** room}
