"""Solutions to the Python exercises of lesson 14, Invent a rule."""

from fractions import Fraction


def share_escaped(games):
    return Fraction(games.count(True), len(games))


def nearest_half(tests):
    def distance(name):
        escaped, sent = tests[name]
        return abs(escaped / sent - 0.5)

    return min(tests, key=distance)


def shares_so_far(games):
    shares, escaped = [], 0
    for played, game in enumerate(games, start=1):
        escaped += game
        shares.append(Fraction(escaped, played))
    return shares
