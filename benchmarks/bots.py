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
    seats = station.load(preset).players
    bots = [bot, *[others] * (seats - 1)]
    return station.tournament(preset, bots, games=games * seats, seed=1, progress=False).rate(bot)


if __name__ == "__main__":
    rows = [
        (preset, bot, others, own_rate(preset, bot, others, 1_000 if "search" in bot else 50_000))
        for preset, ladder in LADDERS.items()
        for others, bots in ladder.items()
        for bot in bots
    ]
    print(as_text([("", "bot", "against", "wins"), *rows]))
