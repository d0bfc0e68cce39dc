"""Answers that a student might well give."""

from math import ceil, comb, sqrt


def at_most(k, n, p):
    return sum(p**blues * (1 - p) ** (n - blues) for blues in range(k + 1))


def candies_needed(p, error):
    return ceil(p * (1 - p) / error)


def coverage(n, p):
    margin = 1.96 * sqrt(p * (1 - p) / n)
    return sum(comb(n, k) * p**k * (1 - p) ** (n - k) for k in range(n + 1) if abs(k / n - p) <= margin)
