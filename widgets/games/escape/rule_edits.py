"""Making, changing and deleting Station Escape's own rules in a draft, without breaking the others."""

import re
from collections.abc import Iterator
from copy import deepcopy
from itertools import count
from typing import Any, get_args

from station.core.variant import AUTO
from station.design.draft import Draft
from station.errors import VariantError, quote
from station.escape import layout
from station.escape.variant import MOST_COLOURS, EscapeVariant
from station.escape.vocabulary import (
    FIVE,
    MOST_CARDS,
    MOST_KINDS,
    MOST_ROLES,
    READERS,
    Card,
    ChamberRule,
    Kind,
    Role,
    Sign,
    card_title,
    read_word,
)
from station.words import listing, one_line
from widgets.games.building import Edited

MODELS: dict[str, Any] = {"cards": Card, "kinds": Kind, "chambers": ChamberRule, "roles": Role}
USUAL_COLOURS = tuple(EscapeVariant.model_fields["bag"].default)
SPARE_COLOURS = ("purple", "pink", "black", "white", "grey", "tan")
FIRST_COUNT = 30  # Of a new kind, in the bag.
KIND_LISTS = ("vented_by", "smothered_by", "ignores")  # These name kinds, and the next name kinds or colours.
COUNTER_LISTS = ("has", "lacks", "take", "put", "spread", "contents")
CHAMBER_LISTS = ("closed_to", "chambers")
# What is closed in each state of the way between two chambers: from the first, and from the second.
DOORS = ((False, False), (False, True), (True, False), (True, True))


# Reading a draft


def plan_of(draft: Draft) -> str:
    return str(layout.AUTO_LAYOUTS[draft["players"]] if draft["layout"] == AUTO else draft["layout"])


def kind_colours(draft: Draft) -> dict[str, str]:
    own = {name: kind.get("colour", "") for name, kind in draft["kinds"].items() if name not in FIVE}
    return dict(draft["hazards"]) | own


def neutrals(draft: Draft) -> list[str]:
    carried = kind_colours(draft).values()
    return [colour for colour in draft["bag"] if colour not in carried]


def free_colours(draft: Draft) -> list[str]:
    """Those that a kind could take: new ones while the bag has room, and then its neutrals."""
    kinds = kind_colours(draft)
    taken = {*kinds, *kinds.values(), *draft["bag"]}
    new = [colour for colour in (*SPARE_COLOURS, *USUAL_COLOURS) if colour not in taken]
    return [*(new if len(draft["bag"]) < MOST_COLOURS else []), *neutrals(draft)]


def free_players(draft: Draft) -> list[int]:
    taken = [role["player"] for role in draft["roles"].values()]
    return [number for number in range(1, draft["players"] + 1) if number not in taken]


def written_rules(values: dict[str, Any]) -> Iterator[tuple[str, dict[str, Any]]]:
    """Each rule's key, and the rule as plain data."""
    for table in MODELS:
        entries = enumerate(values[table], start=1) if table == "cards" else values[table].items()
        yield from ((f"{table}.{name}", data) for name, data in entries)


def read_rule(key: str, data: dict[str, Any]) -> Any:
    table, _, name = key.partition(".")
    return MODELS[table].read(data, key, FIVE.get(name) if table == "kinds" else None)


def rule_data(draft: Draft, key: str) -> dict[str, Any] | None:
    """A chamber, or one of the five, has a rule with nothing in it until it is changed."""
    table, _, name = key.partition(".")
    usual = (table == "kinds" and name in FIVE) or (table == "chambers" and name in layout.cells(plan_of(draft)))
    return dict(written_rules(draft.values)).get(key, {} if usual else None)


def rule_name(key: str, rule: Any) -> str:
    table, _, name = key.partition(".")
    return card_title(rule, int(name)) if table == "cards" else name


def is_closed(draft: Draft, chamber: str, other: str) -> bool:
    return other in draft["chambers"].get(chamber, {}).get("closed_to", ())


# New rules. Each can be played as it comes.


def why_no_new(draft: Draft, table: str) -> str:
    """Why there is no room for another card, kind or role, if there is none."""
    if table == "cards" and len(draft["cards"]) >= MOST_CARDS:
        return f"A game has at most {MOST_CARDS} cards. Delete one first."
    if table == "kinds" and len(draft["kinds"].keys() - FIVE.keys()) >= MOST_KINDS:
        return f"A game has at most {MOST_KINDS} new kinds. Delete one first."
    if table == "kinds" and not free_colours(draft):
        return "There is no colour left for another kind. Take one out of the bag first."
    if table == "roles" and (len(draft["roles"]) >= MOST_ROLES or not free_players(draft)):
        return "Every player has a role already. Change one, or delete it."
    return ""


def with_new(draft: Draft, table: str) -> Edited:
    if reason := why_no_new(draft, table):
        raise VariantError(reason)
    return {"cards": _new_card, "kinds": _new_kind, "roles": _new_role}[table](draft)


def _new_card(draft: Draft) -> Edited:
    """The newest kind spreads, or else the first of the five."""
    kind = next((name for name in reversed(draft["kinds"]) if name not in FIVE), next(iter(FIVE)))
    cards = [*draft["cards"], {"when": "round_ends", "has": [kind], "spread": [kind]}]
    return Edited(draft.change(cards=cards), f"cards.{len(cards)}")


def _new_kind(draft: Draft) -> Edited:
    names = (*get_args(Sign), *(f"kind{letter}" for letter in "abcdefghijklmnopqrstuvwxyz"))
    name = next(name for name in names if name != "auto" and name not in _taken_words(draft))
    colour = free_colours(draft)[0]
    bag = draft["bag"] if colour in draft["bag"] else draft["bag"] | {colour: FIRST_COUNT}
    return Edited(draft.change(kinds=draft["kinds"] | {name: {"colour": colour}}, bag=bag), f"kinds.{name}")


def _new_role(draft: Draft) -> Edited:
    taken = [name.lower() for name in draft["roles"]]
    name = next(name for n in count(1) if (name := "scout" if n == 1 else f"scout {n}") not in taken)
    role = {"player": free_players(draft)[0], "moves": 2}
    return Edited(draft.change(roles=draft["roles"] | {name: role}), f"roles.{name}")


def _taken_words(draft: Draft) -> set[str]:
    kinds = kind_colours(draft)
    return {*kinds, *kinds.values(), *draft["bag"], "neutral"}


# Changes


def with_field(draft: Draft, key: str, field: str, value: Any) -> Draft:
    table, _, name = key.partition(".")
    data = (rule_data(draft, key) or {}) | {field: value}
    if table == "cards":
        draft = draft.change(cards=[data if str(n) == name else old for n, old in enumerate(draft["cards"], start=1)])
    else:
        draft = _without_empty_rules(draft.change(**{table: draft[table] | {name: data}}))
    names_a_chamber = draft["chambers"] if table == "chambers" else field == "chambers"
    # An automatic layout would change with the number of players, and take the chamber away.
    return draft.change(layout=plan_of(draft)) if names_a_chamber else draft


def _without_empty_rules(draft: Draft) -> Draft:
    def kept(table: str) -> dict[str, Any]:
        return {name: data for name, data in draft[table].items() if data.keys() - {"on"}}

    return Draft(draft.values | {table: kept(table) for table in ("kinds", "chambers")}, draft.house_rule)


def with_next_door(draft: Draft, one: str, other: str) -> Edited:
    """Open becomes one way, then the other way, then a wall, and then open again."""
    now = DOORS.index((is_closed(draft, one, other), is_closed(draft, other, one)))
    closed = DOORS[(now + 1) % len(DOORS)]
    for (here, there), closes in zip(((one, other), (other, one)), closed, strict=True):
        rest = [name for name in draft["chambers"].get(here, {}).get("closed_to", ()) if name != there]
        draft = with_field(draft, f"chambers.{here}", "closed_to", [*rest, there] if closes else rest)
    return Edited(draft, f"chambers.{other if closed == (False, True) else one}")


def with_card_moved(draft: Draft, number: int, by: int) -> Edited:
    cards = list(draft["cards"])
    place = min(max(number + by, 1), len(cards))
    cards.insert(place - 1, cards.pop(number - 1))
    return Edited(draft.change(cards=cards), f"cards.{place}")


def with_role_renamed(draft: Draft, old: str, typed: str) -> Edited:
    new = one_line(typed)
    if not new:
        raise VariantError("A role needs a name.")
    if new.lower() in (name.lower() for name in draft["roles"] if name != old):
        raise VariantError(f"There is a role called {quote(new)} already. Choose another name.")
    return Edited(draft.change(roles=_rekeyed(draft["roles"], old, new)), f"roles.{new}")


def with_kind_renamed(draft: Draft, old: str, typed: str) -> Edited:
    """It keeps its drawing. Of a name such as "A monster!" it takes the last word."""
    words = re.findall(r"[^\W\d_]+", typed)
    new = read_word(words[-1] if words else typed, "Name", "kind's name", "slime")
    if new != old and new in _taken_words(draft):
        raise VariantError(f"{quote(new)} is a kind or a colour already. Choose another name.")
    draft = _with_word_changed(draft, old, new)
    if old in get_args(Sign) and new not in get_args(Sign) and "sign" not in draft["kinds"][old]:
        draft = with_field(draft, f"kinds.{old}", "sign", old)
    news = "" if new == typed.strip().lower() else f"A kind's name is one word, so it is {quote(new)}."
    return Edited(draft.change(kinds=_rekeyed(draft["kinds"], old, new)), f"kinds.{new}", news)


def with_kind_recoloured(draft: Draft, name: str, new: str) -> Edited:
    """Its counters change colour with it, unless the bag has the new colour. One of the usual colours stays."""
    old, bag, news = kind_colours(draft)[name], dict(draft["bag"]), ""
    number = bag.get(old, 0)
    if _is_its_own(draft, name):
        bag.pop(old, None)
        draft = _with_word_changed(draft, old, new)
    if new in bag:
        news = f"The {bag[new]:,} {new} counters are now {name}."
        news += f" The {number:,} {old} ones have left the bag." if number and old not in bag else ""
    elif number:
        bag[new] = number
        news = f"The {old} counters stay in the bag." if old in bag else ""
    return Edited(with_field(draft.change(bag=bag), f"kinds.{name}", "colour", new), f"kinds.{name}", news)


def _is_its_own(draft: Draft, kind: str) -> bool:
    """Is a kind's colour in the game for that kind alone?"""
    colours = kind_colours(draft)
    return colours[kind] not in USUAL_COLOURS and list(colours.values()).count(colours[kind]) == 1


def _rekeyed(table: dict[str, Any], old: str, new: str) -> dict[str, Any]:
    return {new if name == old else name: data for name, data in table.items()}


def _with_word_changed(draft: Draft, old: str, new: str) -> Draft:
    tables = deepcopy({table: draft[table] for table in READERS})
    for _, data in written_rules(tables):
        for field in data.keys() & {*KIND_LISTS, *COUNTER_LISTS}:
            data[field] = [new if word == old else word for word in data[field]]
    return draft.change(**tables)


# Deleting


def without_rule(draft: Draft, key: str) -> Edited:
    table, _, name = key.partition(".")
    if table == "cards":
        return Edited(draft.change(cards=[c for n, c in enumerate(draft["cards"], start=1) if str(n) != name]), "")
    rest = draft.change(**{table: {other: data for other, data in draft[table].items() if other != name}})
    if table == "roles":
        return Edited(rest, "")
    if table == "chambers" or name in FIVE:
        return Edited(rest, key)
    gone, news, colour = {name}, "", kind_colours(draft)[name]
    if _is_its_own(draft, name):
        gone.add(colour)
        rest = rest.change(bag={other: number for other, number in draft["bag"].items() if other != colour})
        news = f"The {colour} counters have left the bag. " if draft["bag"].get(colour) else ""
    rest, more = _forgetting(rest, gone, name)
    return Edited(rest, "", news + more)


def with_chamber_toggled(draft: Draft, name: str, place: tuple[int, int]) -> Edited:
    places = set(layout.cells(plan_of(draft)).values())
    draft = draft.change(layout=layout.draw(places ^ {place}))
    if place not in places:
        return Edited(draft, "")
    draft, news = _forgetting(draft, {name}, name)
    return Edited(draft, "", news)


def _forgetting(draft: Draft, gone: set[str], what: str) -> tuple[Draft, str]:
    """A rule that means the same without these names loses them. Any other is switched off, and kept whole."""
    tables = deepcopy({table: draft[table] for table in READERS})
    trimmed, stopped = [], []
    for key, data in written_rules(tables):
        fields = [field for field in (*KIND_LISTS, *COUNTER_LISTS, *CHAMBER_LISTS) if gone & set(data.get(field, ()))]
        left = {field: [word for word in data[field] if word not in gone] for field in fields}
        needed = any(field in COUNTER_LISTS and field != "lacks" for field in fields) or left.get("chambers") == []
        title = f"“{rule_name(key, read_rule(key, data))}”"
        if needed or key == f"chambers.{what}":
            stopped += [title] if data.get("on", True) else []
            data["on"] = False
        elif fields:
            trimmed.append(title)
            data.update(left)
    news = [f"Switched off, as there is no {what} now: {listing(stopped)}."] if stopped else []
    news += [f"No longer naming {what}: {listing(trimmed)}."] if trimmed else []
    return _without_empty_rules(draft.change(**tables)), " ".join(news)
