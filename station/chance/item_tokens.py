"""The token that stands for an item in a picture."""

import re
from collections.abc import Collection, Mapping
from typing import Any

from station.chance.cards import DECK, card_face
from station.chance.items import item_name, plain_name
from station.drawing import palette
from station.drawing.tokens import Token

COIN, GOLD = ("heads", "tails"), "#ffe28a"


def token_of(item: Any, among: Collection[Any] = (), signs: Mapping[Any, str] | None = None) -> Token:
    """An item as itself, among the others of its bag: a card, a coin's side, a die's face, a number or a candy."""
    name = item_name(item)
    if face := card_face(item):
        return Token(name, face, palette.PAPER, palette.BAD if DECK[face]["colour"] == "red" else palette.INK, "card")
    if name.lower() in COIN and all(plain_name(other) in COIN for other in among):
        return Token(name, name[0].upper(), GOLD, shape="coin")
    if re.fullmatch(r"-?\d[\d./]*", name):
        faces = set(map(str, among))
        is_die = len(faces) > 1 and name in faces and faces == set("123456"[: len(faces)])
        return Token(name, name, palette.PAPER, shape="die" if is_die else "number")
    paint = paint_of(item)
    return Token(name, initials(item, among), paint, palette.ink_on(paint), sign=(signs or {}).get(item, ""))


def paint_of(item: Any) -> str:
    """The colour of an item's bar or dot. It is never white for a card or a die."""
    return palette.candy_colour(plain_name(item))


def initials(item: Any, among: Collection[Any]) -> str:
    """Enough letters to tell an item from the others: R for red, but Bl and Br for blue and brown."""
    name, others = plain_name(item), [plain_name(other) for other in among if other != item]
    length = next((n for n in (1, 2) if all(other[:n] != name[:n] for other in others)), 3)
    return name[:length].title()
