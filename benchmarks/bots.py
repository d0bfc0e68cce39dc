"""How strong the bots are: one seat's own win rate against fixed opponents, taking each seat in turn.

python -m benchmarks.bots
"""

import station
from station.formats.tables import as_text

LADDERS = {
    "classic": {"random": ["random", "loner"], "loner": ["random", "loner", "survivor", "search:48", "search:200"]}
    | {"survivor": ["survivor"], "helper": ["loner"], "saboteur": ["loner"]},
    "inner-circle": {"random": ["random", "greedy"], "greedy": ["random", "greedy", "search:48", "search:200"]},
}


def own_rate(preset, bot, others, games):
    seats = range(station.load(preset).players)
    wins = 0
    for own in seats:
        bots = [bot if seat == own else others for seat in seats]
        wins += len(station.simulate(preset, bots=bots, games=games, seed=own, progress=False).where(seat=own))
    return station.wilson(wins, games * len(seats))


if __name__ == "__main__":
    rows = [
        (preset, bot, others, own_rate(preset, bot, others, 1_000 if "search" in bot else 50_000))
        for preset, ladder in LADDERS.items()
        for others, bots in ladder.items()
        for bot in bots
    ]
    print(as_text([("", "bot", "against", "wins"), *rows]))
