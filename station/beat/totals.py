"""Who has how many points. They stay exact here, and are rounded only to be shown."""

from collections.abc import Callable, Sequence
from fractions import Fraction
from math import floor
from statistics import mean
from typing import NamedTuple

from station.beat.contest import Contest, Contestant, Guesses
from station.beat.nicknames import TEAMS, Badge, sign_of
from station.beat.scoring import EVENS, Call, deserved, points


class Side(NamedTuple):
    """A single player, or a team."""

    badge: Badge
    members: list[Guesses]

    def guesses(self, round: int) -> list[int]:
        return [member[round] for member in self.members if round in member]


class SideTotal(NamedTuple):
    badge: Badge
    won: Fraction
    deserved: Fraction

    @property
    def luck(self) -> Fraction:
        return self.won - self.deserved


def badge_of(contest: Contest, player: Contestant) -> Badge:
    name, sign = player.name if contest.real_names else player.nickname, sign_of(player.nickname)
    return Badge(name, sign, TEAMS[player.team].colour) if contest.mode == "teams" else Badge(name, sign)


def sides(contest: Contest) -> list[Side]:
    if contest.mode == "single":
        return [Side(badge_of(contest, player), [player.guesses]) for player in contest.present]
    teams = enumerate(TEAMS[: contest.team_count])
    if contest.mode == "paper":
        return [Side(badge, [contest.papers.get(team, {})]) for team, badge in teams]
    return [Side(badge, [each.guesses for each in contest.present if each.team == team]) for team, badge in teams]


def total(contest: Contest, side: Side, rounds: range | None = None) -> SideTotal:
    """Over these rounds, or else all that count. A team gets the mean of the points of its members who guessed.

    That is not the points of their mean guess, which a member could improve by saying more than they believe.
    """
    won = fair = Fraction(0)
    for round in range(contest.scored) if rounds is None else rounds:
        guesses = side.guesses(round) or [EVENS]
        won += mean(points(guess, contest.draws[round].happened) for guess in guesses)
        fair += mean(deserved(guess, contest.rounds[round].situation.chance) for guess in guesses)
    return SideTotal(side.badge, won, fair)


def totals(contest: Contest, rounds: int | None = None) -> list[SideTotal]:
    """After so many rounds, or else all that count. A side that has made no guess in them is left out."""
    counted = range(contest.scored if rounds is None else rounds)
    return [total(contest, side, counted) for side in sides(contest) if any(map(side.guesses, counted))]


def leaders(
    among: Sequence[SideTotal], by: Callable[[SideTotal], Fraction], places: int
) -> list[tuple[int, list[SideTotal]]]:
    """Each place from the first, with all who share it. Whoever is last is never in it, unless all are level."""
    levels: dict[Fraction, list[SideTotal]] = {}
    for each in sorted(among, key=lambda each: (-by(each), each.badge.name)):
        levels.setdefault(by(each), []).append(each)
    ranked, place = [], 1
    for level in list(levels.values())[: max(len(levels) - 1, 1)]:
        if place <= places:
            ranked.append((place, level))
        place += len(level)
    return ranked


def calls(contest: Contest) -> list[Call]:
    """Every guess that was made in the rounds that count."""
    return [
        Call(guess, contest.rounds[round].situation.chance, contest.draws[round].happened)
        for side in sides(contest)
        for round in range(contest.scored)
        for guess in side.guesses(round)
    ]


def rounded(value: Fraction, decimals: int = 0) -> str:
    """Halves go up, as is taught in school."""
    return f"{floor(value * 10**decimals + Fraction(1, 2)) / 10**decimals:.{decimals}f}"
