"""Names that say nothing of who has them. Every word is a kind one, and so is every pair."""

import secrets
from collections.abc import Collection
from itertools import count, product
from typing import NamedTuple

_QUALITIES = (
    "Bold Brave Bright Calm Clever Cosmic Daring Eager Epic Gentle "
    "Golden Jolly Keen Lunar Merry Mighty Noble Polar Solar Wise"
)
ANIMALS = {
    **{"Bear": "🐻", "Dolphin": "🐬", "Dragon": "🐲", "Eagle": "🦅", "Fox": "🦊", "Gecko": "🦎", "Hedgehog": "🦔"},
    **{"Koala": "🐨", "Lion": "🦁", "Llama": "🦙", "Octopus": "🐙", "Otter": "🦦", "Owl": "🦉", "Panda": "🐼"},
    **{"Parrot": "🦜", "Penguin": "🐧", "Tiger": "🐯", "Turtle": "🐢", "Wolf": "🐺", "Zebra": "🦓"},
}


class Badge(NamedTuple):
    """How the room knows a player or a team."""

    name: str
    sign: str
    colour: str = "#ffffff"


TEAMS = (
    Badge("Foxes", ANIMALS["Fox"], "#ffab5c"),
    Badge("Dolphins", ANIMALS["Dolphin"], "#62c8ff"),
    Badge("Turtles", ANIMALS["Turtle"], "#c6f06b"),
    Badge("Owls", ANIMALS["Owl"], "#c3a6ff"),
    Badge("Lions", ANIMALS["Lion"], "#ffe066"),
    Badge("Pandas", ANIMALS["Panda"], "#ff8fd0"),
    Badge("Dragons", ANIMALS["Dragon"], "#7ff0d8"),
    Badge("Penguins", ANIMALS["Penguin"], "#f8f9ff"),
)


def new_nickname(taken: Collection[str]) -> str:
    """Such as "Brave Otter". When every pair has been given out, a number follows."""
    pairs = [" ".join(pair) for pair in product(_QUALITIES.split(), ANIMALS)]
    lists = ([pair if lap == 1 else f"{pair} {lap}" for pair in pairs] for lap in count(1))
    return secrets.choice(next(free for names in lists if (free := [name for name in names if name not in taken])))


def sign_of(nickname: str) -> str:
    return next((ANIMALS[word] for word in nickname.split() if word in ANIMALS), "⭐")
