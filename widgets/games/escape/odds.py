"""The odds beside Station Escape's table, as HTML. `counting` adds how each number is reached."""

from collections import Counter
from html import escape

from station.escape.chamber import Counters
from station.escape.odds import Threat, Threats, next_hands, threats, working
from station.escape.state import EscapePosition
from station.words import how_many, listing, percent
from widgets.frame import markup
from widgets.games.counts import chance_cell, ways_html

FEW_HANDS = 60  # Up to this many, the counting lists them all.
MOST_HANDS = 8  # Otherwise, it spells out this many for each chance.


def escape_odds(position: EscapePosition, counting: bool) -> str:
    total = sum(position.bag.values())
    if not total:
        return "<p>The bag is empty, so no more counters will come.</p>"
    colours = "".join(
        f'<div><span class="sl-name">{markup.candy(colour)}</span>{ways_html(count, total)}</div>'
        for colour, count in position.bag.items()
    )
    html = f'<h4>The next counter</h4><div class="sl-colours">{colours}</div>'
    if (rule := position.variant.house_rule) is not None:
        return f"{html}<p>The chambers have no odds, as the house rule “{escape(rule.name)}” could change them.</p>"
    found = threats(position)
    return _counting(position, found) + html if counting else html + _chambers(position, found)


def _chambers(position: EscapePosition, found: dict[str, Threats]) -> str:
    both = any(each.collapse.hands and each.burn.hands for each in found.values())
    head, rows = ["Chamber", "set it burning", "collapse it"], []
    for name, each in found.items():
        burn = "burning now" if position.burning(name) else chance_cell(each.burn.ways, each.burn.total)
        either = [chance_cell(each.either.ways, each.either.total)] if both else []
        rows.append([f"<b>{name}</b>", burn, chance_cell(each.collapse.ways, each.collapse.total), *either])
    if both:
        head.append("do either")
    return f"<h4>The next Danger draw holds counters that could…</h4>{markup.table(head, rows)}"


def _counting(position: EscapePosition, found: dict[str, Threats]) -> str:
    """Every hand if there are few, and then the sum for each harm."""
    hands = next_hands(position)
    few, total = len(hands) <= FEW_HANDS, sum(hands.values())
    order = "Each order counts by itself" if position.variant.rules.replacement else "Their order does not matter"
    html = f"<p>The counters can come out in <b>{total:,}</b> equally likely ways. {order}.</p>"
    if few:
        rows = [
            [_named(position, hand), working(position, hand), f"<b>{ways:,}</b>", _harms(found, hand)]
            for hand, ways in hands.items()
        ]
        rows.append(["All", "", f"<b>{total:,}</b>", ""])
        html += f'<div class="sl-every-hand">{markup.table(["Hand", "Count", "Ways", "It could"], rows)}</div>'
    sums = [_sum(position, f"Burn {name}", each.burn, few) for name, each in found.items()]
    sums += [_sum(position, f"Collapse {name}", each.collapse, few) for name, each in found.items()]
    return f"<h4>Counting the next Danger draw</h4>{html}{''.join(sums)}"


def _named(position: EscapePosition, hand: Counters) -> str:
    hazards = position.variant.hazard_of
    kinds = (
        markup.candy(colour, (f"{count} " if count > 1 else "") + (colour if colour in hazards else "neutral"))
        for colour, count in Counter(hand).items()
    )
    return " + ".join(f'<span class="sl-kind">{kind}</span>' for kind in kinds)


def _harms(found: dict[str, Threats], hand: Counters) -> str:
    harmed = {
        "burn": [name for name, each in found.items() if hand in each.burn.hands],
        "collapse": [name for name, each in found.items() if hand in each.collapse.hands],
    }
    return "; ".join(f"{harm} {listing(names, 'or')}" for harm, names in harmed.items() if names)


def _sum(position: EscapePosition, what: str, threat: Threat, listed: bool) -> str:
    """If the hands are `listed` above, only their ways are added up here."""
    if not threat.hands:
        return ""
    hands = list(threat.hands.items())
    if listed:
        parts = " + ".join(f"{ways:,}" for _, ways in hands) + " =" if hands[1:] else ""
    else:
        parts = "; ".join(f"{_named(position, hand)} {ways:,}" for hand, ways in hands[:MOST_HANDS])
        if rest := hands[MOST_HANDS:]:
            parts += f"; {how_many(len(rest), 'other hand')} {sum(ways for _, ways in rest):,}"
        parts += ". In all"
    return f"<p><b>{what}:</b> {parts} <b>{threat.ways:,}</b> of {threat.total:,}, or {percent(threat.chance)}.</p>"
