"""Answers that a student might well give."""


def share_escaped(games):
    return games.count(False) / len(games)


def nearest_half(tests):
    return min(tests, key=lambda name: abs(tests[name][0] - 50))


def shares_so_far(games):
    return [sum(games[:played]) / len(games) for played in range(1, len(games) + 1)]
