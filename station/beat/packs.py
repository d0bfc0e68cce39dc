"""Packs of rounds: those that come with Station Lab, and those made from what a teacher pastes."""

import re
import tomllib
from collections.abc import Mapping
from functools import cache
from itertools import islice
from random import Random
from typing import Any, NamedTuple
from urllib.parse import unquote

from station.ask.gallery import gallery
from station.ask.question import ChanceQuestion
from station.ask.stories import fill
from station.beat.rounds import Round, RoundPosition
from station.core.game import Game
from station.core.loading import load
from station.core.registry import entry_of
from station.course.carried import definition_from
from station.course.sets import ProblemSet
from station.course.sets.ask_problem import AskProblem
from station.errors import StationError
from station.formats.files import check_size, decode
from station.formats.resources import SEEDS
from station.words import how_many, listing

MOST_ROUNDS, ROUNDS_FROM_A_GAME, MOST_LOOKED_AT = 20, 6, 60
_ASK_LINK = re.compile(r"[?&]q=([\w-]+)")
_CURE = "Paste a link from Ask, a problem set's link, or a saved game."


class Pack(NamedTuple):
    title: str
    rounds: list[Round]
    key: str = ""
    ages: str = ""
    about: str = ""
    left_out: str = ""  # A sentence on what could not be made into a round.


@cache
def shipped_packs() -> list[Pack]:
    """The youngest come first."""
    packs = tomllib.loads((SEEDS / "packs.toml").read_text(encoding="utf-8"))["packs"]
    return [Pack(**pack | {"rounds": list(map(_shipped, pack["rounds"]))}) for pack in packs]


def _shipped(data: Mapping[str, Any]) -> Round:
    if "question" in data:
        return Round(code=ChanceQuestion(**data["question"]).to_code(), story=data["story"], why=data["why"])
    variant, moves = load(data["variant"]).replace(**data.get("changes", {})).to_dict(), data["moves"].split(", ")
    return Round(position=RoundPosition(variant=variant, moves=moves, about=data["about"]), why=data["why"])


def pack_from(data: str | bytes) -> Pack:
    """From links to questions in Ask, a problem set's link or file, or a game's record."""
    check_size(data)
    text = decode(data).strip()
    if text.startswith("{"):
        return _from_game(Game.from_json(text))
    if "[[problems" not in text and (codes := _ASK_LINK.findall(unquote(text))):
        return _from_links(list(dict.fromkeys(codes)))
    if not re.search(r"[?&](set|edit)=|\[\[problems|^[\w-]{20,}$", unquote(text)):
        raise StationError(f"There is no round to play in that. {_CURE}")
    if not isinstance(problems := definition_from(text), ProblemSet):
        raise StationError(f"That is a changed lesson. {_CURE}")
    return _from_set(problems)


def _from_links(codes: list[str]) -> Pack:
    if len(codes) > MOST_ROUNDS:
        raise StationError(f"A game has up to {MOST_ROUNDS} rounds. Paste fewer links.")
    stories = {each.question.to_code(): each.story for each in gallery()}
    rounds = [Round(code=code, story=stories.get(code, "")) for code in codes]
    return _playable("Your questions", "link", dict(enumerate(rounds, start=1)))


def _from_set(problems: ProblemSet) -> Pack:
    """With the teacher's own numbers."""
    rounds = {
        number: Round(code=each.question.to_code(), story=fill(each.story, each.question))
        if isinstance(each, AskProblem)
        else None
        for number, each in enumerate(problems.problems, start=1)
    }
    return _playable(problems.title, "problem", rounds)


def _playable(title: str, noun: str, rounds: Mapping[int, Round | None]) -> Pack:
    kept, faults = [], dict[str, list[int]]()
    for number, round in rounds.items():
        try:
            if round is None:
                raise StationError("Only a problem made in Ask has a draw to play out.")
            _ = round.situation
            kept.append(round)
        except StationError as error:
            faults.setdefault(str(error), []).append(number)
    left_out = " ".join(
        f"{noun.capitalize()}{'s' * (len(numbers) > 1)} {listing(numbers)} cannot be played. {fault}"
        for fault, numbers in faults.items()
    )
    if not kept:
        raise StationError(left_out or f"There is no round to play in that. {_CURE}")
    return Pack(title, kept, about=how_many(len(kept), "round"), left_out=left_out)


def _from_game(game: Game) -> Pack:
    """Moments from all through it, with different chances. Each is drawn afresh, whatever happened in the game."""
    states, chances = game.states, entry_of(game.variant).situations
    steps = Random(0).sample(range(len(states)), len(states))
    moments = ((step, found) for step in steps if (found := chances(states[step].view(0))))
    chosen: dict[int, tuple[int, str]] = {}  # By the chance, to the nearest 5%.
    for step, found in islice(moments, MOST_LOOKED_AT):
        new = ((near, about) for about, make in found.items() if (near := round(make().chance * 20)) not in chosen)
        chosen |= {near: (step, about) for near, about in islice(new, 1)}
        if len(chosen) == ROUNDS_FROM_A_GAME:
            break
    variant = game.variant.to_dict()
    rounds = [
        Round(position=RoundPosition(variant=variant, moves=list(game.moves[:step]), about=about))
        for step, about in sorted(chosen.values())
    ]
    if not rounds:
        raise StationError("No chance was in doubt in that game. Play a few more turns, and save it again.")
    return Pack(game.variant.title, rounds, about=how_many(len(rounds), "round"))
