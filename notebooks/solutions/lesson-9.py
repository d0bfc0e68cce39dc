"""Solutions to the Python exercises of lesson 9, Luck or skill?, and a bot that climbs its ladder."""

from fractions import Fraction
from itertools import product
from math import comb

HAZARDS = {"yellow", "red", "green", "blue", "orange"}


def expected_value(chances):
    return sum(points * chance for points, chance in chances.items())


def risk_after(held, bag, n):
    ends = [[*held, *drawn] for drawn in product(bag, repeat=n)]
    return Fraction(sum(len(end) > 10 or set(end) >= HAZARDS for end in ends), len(ends))


def rash_looks_better(careful, rash, rounds):
    def chance_of(falls, risk):
        return comb(rounds, falls) * risk**falls * (1 - risk) ** (rounds - falls)

    return sum(chance_of(more, careful) * chance_of(fewer, rash) for more in range(rounds + 1) for fewer in range(more))


def my_bot(view, rng):
    """Start in the middle. Then join another player if you can: two clear a chamber twice as fast, and both escape."""
    here = view.pawns[view.seat].at

    def work(chamber):
        """Roughly how many turns it would take to get out from a chamber."""
        held = view.chambers[chamber]
        company = any(seat != view.seat for seat in view.aboard(chamber))
        return len(held) + ("blue" in held and chamber != here) - 2.5 * company

    def worth(move):
        match move.split():
            case ["start", chamber]:
                return len(view.adjacent(chamber))
            case ["place", _, chamber]:
                return -100 if chamber == here else 5 * bool(view.aboard(chamber)) - len(view.chambers[chamber])
            case ["jettison", chamber]:
                return 100 if chamber == here else -1
            case ["move", chamber]:
                return 50 - work(chamber) if work(chamber) < work(here) else -1
            case ["flee", chamber]:
                return -work(chamber)
            case ["remove", colour]:
                return {"orange": 5, "yellow": 4}.get(colour, 3)
            case ["push", _]:
                return 2
        return 0  # "done"

    return max(view.legal_moves(), key=lambda move: (worth(move), rng.random()))
