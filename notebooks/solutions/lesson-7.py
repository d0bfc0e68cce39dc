"""Solutions to the Python exercises of lesson 7, Three pawns."""

from fractions import Fraction


def after_clue(before, clue):
    both = {name: before[name] * clue[name] for name in before}
    return {name: both[name] / sum(both.values()) for name in both}


def with_habit(habit):
    before = dict.fromkeys(["yours", "left", "right"], Fraction(1, 3))
    return after_clue(before, {"yours": habit, "left": 0, "right": 1})["yours"]


def which_sheet(sheets, seen):
    clue = {}
    for name, spaces in sheets.items():
        unseen, clue[name] = list(spaces), Fraction(1)
        for dots in seen:
            if dots not in unseen:
                clue[name] = 0
                break
            clue[name] *= Fraction(unseen.count(dots), len(unseen))
            unseen.remove(dots)
    return after_clue(dict.fromkeys(sheets, Fraction(1, len(sheets))), clue)
