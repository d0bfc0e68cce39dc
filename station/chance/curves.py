"""Areas under Student's t curve and the chi-square curve. With whole degrees of freedom, each is a short sum."""

from math import atan, cos, erfc, exp, lgamma, log, pi, sin, sqrt


def t_within(t: float, freedom: int) -> float:
    """The chance that Student's t falls between -t and t."""
    angle, odd = atan(t / sqrt(freedom)), freedom % 2
    area, term = (angle * 2 / pi, sin(2 * angle) / pi) if odd else (0.0, sin(angle))
    for k in range(1 + odd, freedom, 2):
        area += term
        term *= cos(angle) ** 2 * k / (k + 1)
    return area


def chi_square_beyond(statistic: float, freedom: int) -> float:
    """The chance of a chi-square at least this large. Nothing is subtracted, so a tiny chance keeps its digits."""
    if statistic <= 0:
        return 1.0
    half, odd = statistic / 2, freedom % 2
    terms = (exp(k / 2 * log(half) - half - lgamma(k / 2 + 1)) for k in range(odd, freedom, 2))
    return min(1.0, sum(terms) + (erfc(sqrt(half)) if odd else 0))
