"""A playtest in a few plain sentences."""

from station.analysis.figures import PERCENT, rounded
from station.analysis.playtest import seat_gap
from station.analysis.results import Results
from station.chance.estimates import Estimate
from station.core.registry import entry_of
from station.words import how_many, listing, player

SMALL_GAP = 0.03  # If the seat gap may be larger than this, "no clear gap" says little.


def summary(results: Results) -> str:
    alike = len(set(results.bots)) == 1
    who = f"{results.bots[0]} in every seat" if alike else listing(results.bots)
    length = f"a game took about {how_many(round(results.mean('turns').value), 'turn')}"
    if results.variant.wins_together:
        word = results.outcomes[0]
        shares = f"{_share(results.rate())} of games were won, {_share(results.rate(word))} of players {word}"
        return f"With {who}, {shares}, and {length}. All win together, or nobody does."
    if not entry_of(results.variant).measures.ONE_WINNER:
        length = f"{_share(results.rate())} of players {results.win}, and {length}"
    elif (undecided := 1 - len(results.where()) / results.games) >= 0.01:
        length += f", and {undecided:.0%} of games had no winner"
    return f"With {who}, {length}. {_seats(results)}"


def _seats(results: Results) -> str:
    gap = seat_gap(results)
    if gap.low == 0:
        unsure = ", but more games might show one" if gap.high > SMALL_GAP else ""
        return f"No seat had a clear advantage{unsure}."
    rates = {player(seat): results.rate(seat=seat) for seat in range(results.variant.players)}
    worst, *_, best = sorted(rates, key=lambda name: rates[name].value)
    if len(rates) == 2:
        return f"{best} {results.win} more often than {worst}: {_share(rates[best])} against {_share(rates[worst])}."
    return f"{best} {results.win} most often ({_share(rates[best])}) and {worst} least ({_share(rates[worst])})."


def _share(rate: Estimate) -> str:
    return f"{rate.value:.0%}" if 0.01 <= rate.value <= 0.99 else f"{rounded(rate, PERCENT)[0]}%"
