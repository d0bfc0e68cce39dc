"""Who has how many points. They stay exact here, and are rounded only to be shown."""

from fractions import Fraction
from operator import attrgetter
from statistics import mean
from typing import NamedTuple

from station.beat.contest import Contest, Contestant, Guesses
from station.beat.nicknames import TEAMS, Badge, sign_of
from station.beat.scoring import DECIMALS, EVENS, JudgedGuess, deserved, points

PLACES = 5  # Of the leaders.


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
    latest: Fraction  # Won in the last round that counts.

    @property
    def luck(self) -> Fraction:
        """Between the totals as they are shown, so that the three figures add up."""
        return round(self.won, DECIMALS) - round(self.deserved, DECIMALS)


class Placing(NamedTuple):
    place: int  # From 1. Those who are level share it.
    total: SideTotal


def badge_of(contest: Contest, player: Contestant) -> Badge:
    name, sign = player.name if contest.real_names else player.nickname, sign_of(player.nickname)
    return Badge(name, sign, TEAMS[player.team].colour) if contest.mode == "teams" else Badge(name, sign)


def sides(contest: Contest) -> list[Side]:
    if contest.mode == "single":
        return [side_of(contest, player) for player in contest.present]
    teams = enumerate(TEAMS[: contest.team_count])
    if contest.mode == "paper":
        return [Side(badge, [contest.papers.get(team, {})]) for team, badge in teams]
    return [Side(badge, [each.guesses for each in contest.present if each.team == team]) for team, badge in teams]


def side_of(contest: Contest, player: Contestant) -> Side:
    """The player alone, even if they are in a team."""
    return Side(badge_of(contest, player), [player.guesses])


def total(contest: Contest, side: Side) -> SideTotal:
    """Over the rounds that count. A team gets the mean of the points of its members who guessed.

    That is not the points of their mean guess, which a member could improve by saying more than they believe.
    """
    won = fair = latest = Fraction(0)
    for round in range(contest.scored):
        guesses = side.guesses(round) or [EVENS]
        latest = mean(points(guess, contest.draws[round].happened) for guess in guesses)
        won += latest
        fair += mean(deserved(guess, contest.rounds[round].situation.chance) for guess in guesses)
    return SideTotal(side.badge, won, fair, latest)


def totals(contest: Contest) -> list[SideTotal]:
    """Of every side that has a member, once anyone has guessed."""
    return [total(contest, side) for side in sides(contest) if side.members] if calls(contest) else []


def leaders(contest: Contest, by: str = "won", places: int = PLACES) -> list[Placing]:
    """Every team, or those in the first few places by "won" or "deserved".

    To leave out just one would name the last. So the last two are left out, or if one of those leads, nobody is.
    """
    figure = attrgetter(by)
    ordered = sorted(totals(contest), key=lambda each: (-figure(each), each.badge.name))
    figures = list(map(figure, ordered))
    placed = [Placing(figures.index(figure(each)) + 1, each) for each in ordered]
    if len(placed) < 2 or (contest.every_team and contest.mode != "single"):
        return placed
    shown = [each for each in placed if each.place == 1 or (each.place <= places and each.place < placed[-2].place)]
    return placed if len(shown) == len(placed) - 1 else shown


def calls(contest: Contest) -> list[JudgedGuess]:
    """Every guess that was made in the rounds that count."""
    return [
        JudgedGuess(guess, contest.rounds[round].situation.chance, contest.draws[round].happened)
        for side in sides(contest)
        for round in range(contest.scored)
        for guess in side.guesses(round)
    ]
