"""Solutions to the Python exercises of lesson 5, The mystery bag."""

from math import ceil, comb, sqrt


def binomial(k, n, p):
    return comb(n, k) * p**k * (1 - p) ** (n - k)


def at_most(k, n, p):
    return sum(binomial(blues, n, p) for blues in range(k + 1))


def candies_needed(p, error):
    return ceil(p * (1 - p) / error**2)


def coverage(n, p):
    caught = 0
    for blues in range(n + 1):
        seen = blues / n
        if abs(seen - p) <= 1.96 * sqrt(seen * (1 - seen) / n):
            caught += binomial(blues, n, p)
    return caught
