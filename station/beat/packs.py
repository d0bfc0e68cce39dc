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
_LINK = re.compile(r"[?&](q|set|edit|mine)=([\w-]+)")
_CURE = "Paste a link from Ask, a problem set's link, or a saved game."
_Offer = tuple[str, int, Round | str]  # Such as "Link" and 2, with its round or the reason why it has none.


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
    words = {key: data[key] for key in ("story", "counted", "why") if key in data}
    if "question" in data:
        return Round(code=ChanceQuestion(**data["question"]).to_code(), **words)
    variant, moves = load(data["variant"]).replace(**data.get("changes", {})).to_dict(), data["moves"].split(", ")
    return Round(position=RoundPosition(variant=variant, moves=moves, about=data["about"]), **words)


def pack_from(data: str | bytes) -> Pack:
    """From links to questions in Ask and to problem sets, a set's file, or a game's record."""
    check_size(data)
    text = decode(data).strip()
    if text.startswith("{"):
        return _from_game(Game.from_json(text))
    if "[[problems" not in text and (links := _links_in(text)):
        return _from_links(links)
    if not re.search(r"\[\[problems|^[\w-]{20,}$", text):
        raise StationError(f"There is no round to play in that. {_CURE}")
    problems = _set_in(text)
    return _playable(problems.title, _offers_in(problems, "Problem"))


def _links_in(text: str) -> list[tuple[str, str]]:
    """What each link holds, and its code. They may stand among words, or have no space between them."""
    links = []
    for word in re.split(r"\s|(?=https?://)", text):
        links += _LINK.findall(unquote(word)) or [("", word)] * bool(re.match(r"https?://\S*[^=]$", word))
    return list(dict.fromkeys(links))


def _set_in(text: str) -> ProblemSet:
    if not isinstance(problems := definition_from(text), ProblemSet):
        raise StationError(f"That is a changed lesson. {_CURE}")
    return problems


def _from_links(links: list[tuple[str, str]]) -> Pack:
    if len(links) > MOST_ROUNDS:
        raise StationError(f"A game has up to {MOST_ROUNDS} rounds. Paste fewer links.")
    stories = {each.question.to_code(): each.story for each in gallery()}
    title, offers = "Your questions", list[_Offer]()
    for number, (holds, code) in enumerate(links, start=1):
        if holds == "q":
            offers.append(("Link", number, Round(code=code, story=stories.get(code, ""))))
        elif not holds:
            offers.append(("Link", number, f"There is no round to play in that. {_CURE}"))
        else:
            try:
                problems = _set_in(f"?{holds}={code}")
            except StationError as error:
                offers.append(("Link", number, str(error)))
            else:
                title = title if links[1:] else problems.title
                offers += _offers_in(problems, f"In link {number}, problem" if links[1:] else "Problem")
    return _playable(title, offers)


def _offers_in(problems: ProblemSet, noun: str) -> list[_Offer]:
    """With the teacher's own numbers."""
    return [
        (noun, number, Round(code=each.question.to_code(), story=fill(each.story, each.question)))
        if isinstance(each, AskProblem)
        else (noun, number, "Only a problem made in Ask has a draw to play out.")
        for number, each in enumerate(problems.problems, start=1)
    ]


def _playable(title: str, offers: list[_Offer]) -> Pack:
    kept, faults = list[Round](), dict[tuple[str, str], list[int]]()
    for noun, number, round in offers:
        try:
            if isinstance(round, str):
                raise StationError(round)
            if len(kept) == MOST_ROUNDS:
                raise StationError(f"A game has up to {MOST_ROUNDS} rounds.")
            _ = round.situation
            kept.append(round)
        except StationError as error:
            faults.setdefault((noun, str(error)), []).append(number)
    left_out = " ".join(
        f"{noun}{'s' * (len(numbers) > 1)} {listing(numbers)} cannot be played. {fault}"
        for (noun, fault), numbers in faults.items()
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
