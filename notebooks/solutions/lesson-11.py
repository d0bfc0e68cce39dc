"""Solutions to the Python exercises of lesson 11, How many oranges?"""

from math import comb


def exactly_k(k, n, p):
    return comb(n, k) * p**k * (1 - p) ** (n - k)


def draws_needed(p, sure):
    draws = 1
    while 1 - (1 - p) ** draws < sure:
        draws += 1
    return draws


def kth_orange_on(k, draw, p):
    return exactly_k(k - 1, draw - 1, p) * p
