"""Games of Beat the odds for the tests."""

from station.beat.contest import Contest
from station.beat.packs import shipped_packs

ROUNDS = [each for pack in shipped_packs() for each in pack.rounds]


def started(names="abc", mode="single", teams=2, rounds=ROUNDS[:3]):
    """With the first round open for guesses. A player's id is their name."""
    game = Contest(mode=mode, team_count=teams)
    for name in names:
        game.join(name, name)
    game.start("A game", rounds)
    return go_to(game, "guessing")


def go_to(game, stage):
    for _ in range(200):
        game.go_on(game.moment)
        if game.stage == stage:
            return game
    raise AssertionError(f"It never came to {stage}.")


def play(game, guesses, happened):
    """One round, as far as its chance, with the draw fixed. Guesses are by player, or by team on paper."""
    if game.stage != "guessing":
        go_to(game, "guessing")
    for who, guess in guesses.items():
        (game.enter if game.mode == "paper" else game.guess)(who, game.moment, guess)
    go_to(game, "draw").draws[-1].happened = happened
    return go_to(game, "chance")
