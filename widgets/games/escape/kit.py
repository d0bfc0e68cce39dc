"""Station Escape to print and play: a rulebook, a map, and a card for each card and role.

The rulebook, in `kit.html`, leaves out whatever cannot come up in the variant.
"""

from collections import Counter
from collections.abc import Iterable
from functools import partial
from typing import Any

from station.drawing import palette, pieces
from station.drawing.scene import Disc, Label, Point, Polygon, Scene, Shape, box
from station.escape import sentences, telling
from station.escape.cannot import colours_in_play, why_it_cannot_fire
from station.escape.rulebook import IGNITION_KEY, KindInPlay
from station.escape.variant import EscapeVariant
from station.escape.vocabulary import FIVE, IGNITION, Kind, card_title
from station.words import how_many, listing
from widgets.games.escape import fittings
from widgets.games.printing import printed, token

PITCH, ROOM = 200, 176  # From one chamber's centre to the next, and across a chamber.
FITTINGS = 1.35  # The scale of arrows and walls.
CONTENTS_IN_A_ROW = 4
SPARES_A_CHAMBER = 2  # A start, for colours that the rules can call for without end.


def kit(variant: EscapeVariant) -> str:
    in_play = colours_in_play(variant)
    kinds = [kind for kind in variant.book.kinds.values() if kind.colour in in_play]
    holding, burning = [kind for kind in kinds if kind.holds], [kind for kind in kinds if kind.drives_out == "at_once"]
    chambers = variant.book.chambers
    closed = [(name, other) for name, chamber in chambers.items() for other in chamber.closed_to]
    return printed(
        "escape/kit.html",
        variant,
        [_station(variant)],
        sentences=sentences,
        candy=partial(_candy, variant),
        either=_either,
        present=partial(_present, variant),
        supply=_supply(variant, in_play),
        kinds=kinds,
        holding=holding,
        burning=burning,
        held_while_burning=any(one.colour not in other.smothered_by for one in holding for other in burning),
        ignition="" if why_it_cannot_fire(variant, IGNITION_KEY) else sentences.card_effect(IGNITION),
        cards=[_card(variant, number) for number in variant.cards_in_play],
        roles={seat: role.name for seat, role in enumerate(variant.book.roles) if role.name},
        pods=telling.pods(variant),
        no_starts=[name for name in chambers if not chambers[name].starts],
        filled=[name for name in chambers if chambers[name].contents is not None],
        capacities={chamber.capacity for chamber in chambers.values()},
        walls=[(name, other) for name, other in closed if name < other and (other, name) in closed],
        one_way=[(other, name) for name, other in closed if (other, name) not in closed],
    )


# The rulebook


def _supply(variant: EscapeVariant, in_play: list[str]) -> list[dict[str, Any]]:
    """A row for each colour that the players need."""
    book = variant.book
    at_start = Counter(colour for chamber in book.chambers.values() for colour in chamber.contents or ())
    live = [card for cards in book.cards.values() for card in cards if not why_it_cannot_fire(variant, card.key)]
    added = {colour for card in live for colour in card.put + card.spread}
    rows = []
    for colour in variant.colours:
        count, name = variant.bag.get(colour, 0), variant.kind_of.get(colour)
        if not count and colour not in in_play:
            continue
        spares = how_many(at_start[colour], "spare") if at_start[colour] else ""
        if colour in added or (count and variant.rules.replacement and colour in in_play):
            spares = f"about {at_start[colour] + SPARES_A_CHAMBER * len(book.chambers)} spares"
        effect = sentences.kind_effect(_written(variant, name), variant.rules) if name else ""
        rows.append({"colour": colour, "count": count, "spares": spares, "name": name, "effect": effect})
    return rows


def _written(variant: EscapeVariant, name: str) -> Kind:
    own = variant.kinds.get(name)
    return own if own and own.on else FIVE[name]


def _card(variant: EscapeVariant, number: int) -> dict[str, Any]:
    card = variant.cards[number - 1]
    named = (variant.colour_of[name] for name in card.uses)
    return {"number": number, "name": card_title(card, number), "rule": card, "colours": list(dict.fromkeys(named))}


def _either(kinds: Iterable[KindInPlay]) -> str:
    return listing((kind.name for kind in kinds), "or")


def _present(variant: EscapeVariant, kinds: Iterable[KindInPlay]) -> str:
    """What a chamber has when one of these kinds takes effect: "acid, or alien and no gas"."""
    ways = []
    for kind in kinds:
        smothers = [other for other in variant.book.kinds.values() if other.colour in kind.smothered_by]
        ways.append(f"{kind.name} and no {_either(smothers)}" if smothers else kind.name)
    return ", or has ".join(ways)


# Drawings


def _counter(variant: EscapeVariant, colour: str, at: Point, radius: float) -> list[Shape]:
    """With a dark rim, so that a pale one shows on paper."""
    return [Disc(*at, radius * 1.1, palette.INK), *pieces.counter(variant, colour, at, radius)]


def _candy(variant: EscapeVariant, colour: str) -> str:
    return token(_counter(variant, colour, (20, 20), 17), colour)


def _station(variant: EscapeVariant) -> str:
    columns, rows = zip(*variant.cells.values(), strict=True)
    left, top = min(columns) - 0.5, min(rows) - 0.5
    at = {name: (PITCH * (x - left), PITCH * (y - top)) for name, (x, y) in variant.cells.items()}
    scene = Scene(PITCH * (max(columns) - min(columns) + 1), PITCH * (max(rows) - min(rows) + 1))
    for name in at:
        for other in variant.neighbours[name]:
            scene.add(Polygon([at[name], at[other]], "", palette.STEEL, 22))
    for name in at:
        scene.add(*_chamber(variant, name, at[name]))
    for name, chamber in variant.book.chambers.items():
        for other in chamber.closed_to:
            if name in variant.neighbours[other]:
                scene.add(fittings.arrow(at[other], at[name], FITTINGS))
            elif name < other:
                scene.add(*fittings.wall(at[name], at[other], FITTINGS))
    return scene.to_svg("The station")


def _chamber(variant: EscapeVariant, name: str, centre: Point) -> list[Shape]:
    (x, y), chamber, is_pod = centre, variant.book.chambers[name], name in telling.pods(variant)
    shapes: list[Shape] = [
        Polygon(box(x, y, ROOM, ROOM, 30 if is_pod else 16), palette.PAPER, palette.INK, 7 if is_pod else 3),
        Label(x - 72, y - 64, name, 24, palette.INK, "start", True),
        Label(
            x + 72,
            y + 70,
            f"holds {chamber.capacity}",
            13,
            palette.INK,
            "end",
            chamber.capacity != variant.rules.capacity,
        ),
    ]
    if is_pod:
        shapes.append(Label(x + 72, y - 64, "POD", 20, palette.INK, "end", True))
    if not chamber.starts:
        shapes += [*fittings.cross((x - 65, y + 69), 7), Label(x - 54, y + 70, "no start", 13, palette.INK, "start")]
    if chamber.contents is not None:
        shapes.append(Label(x, y - 36, "starts with" if chamber.contents else "starts empty", 13, palette.INK))
        counts = Counter(chamber.contents)
        across = min(len(counts), CONTENTS_IN_A_ROW)
        for index, (colour, count) in enumerate(counts.items()):
            row, column = divmod(index, across)
            u, v = x + 38 * (column - (across - 1) / 2), y - 12 + 28 * row
            shapes += [
                Label(u - 6, v, str(count), 12, palette.INK, "end", True),
                *_counter(variant, colour, (u + 7, v), 11),
            ]
    return shapes
