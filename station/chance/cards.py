"""Playing cards, however they are written."""

import re
from typing import Any

SUITS = {"♠": "spade", "♥": "heart", "♦": "diamond", "♣": "club"}
RANKS = {"A": "ace", **{str(n): str(n) for n in range(2, 11)}, "J": "jack", "Q": "queen", "K": "king"}
DECK = {
    rank + suit: {"suit": SUITS[suit], "rank": RANKS[rank], "colour": "red" if suit in "♥♦" else "black"}
    for suit in SUITS
    for rank in RANKS
}
_SUIT_SIGNS = {word: sign for sign, name in SUITS.items() for word in (sign, name, name + "s")}
_RANK_SIGNS = {word: sign for sign, name in RANKS.items() for word in (sign.lower(), name)}


def card_face(item: Any) -> str | None:
    """The card of `DECK` that an item stands for, if any.

    >>> card_face(("queen", "Hearts")), card_face("10 of clubs"), card_face("A♠"), card_face((2, "heads"))
    ('Q♥', '10♣', 'A♠', None)
    """
    text = " ".join(map(str, item)) if isinstance(item, tuple) else str(item)
    words = [word for word in re.findall(r"\w+|\S", text.lower()) if word != "of"]
    for rank, suit in (words, words[::-1]) if len(words) == 2 else ():
        if rank in _RANK_SIGNS and suit in _SUIT_SIGNS:
            return _RANK_SIGNS[rank] + _SUIT_SIGNS[suit]
    return None
