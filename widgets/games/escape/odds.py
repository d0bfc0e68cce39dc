"""The odds beside Station Escape's table, as HTML. `counting` adds how each number is reached."""

from collections import Counter
from html import escape

from station.escape.chamber import Counters
from station.escape.odds import Threat, next_colour, threats
from station.escape.state import EscapePosition
from station.words import counted, percent
from widgets.frame import markup

MOST_HANDS = 8  # How many hands the counting spells out for one chance.


def escape_odds(position: EscapePosition, counting: bool) -> str:
    total = sum(position.bag.values())
    if not total:
        return "<p>The bag is empty, so no more counters will come.</p>"
    colours = "".join(
        f'<div><span class="sl-name">{markup.candy(colour)}</span>{markup.chance(chance)}'
        + (f'<br><span class="sl-muted">{position.bag[colour]:,} of the {total:,}</span>' if counting else "")
        + "</div>"
        for colour, chance in next_colour(position).items()
    )
    html = f'<h4>The next counter</h4><div class="sl-colours">{colours}</div>'
    if (rule := position.variant.house_rule) is not None:
        return f"{html}<p>Exact odds for the chambers cannot honour the house rule “{escape(rule.name)}”.</p>"
    found = threats(position)
    rows = [
        [
            f"<b>{name}</b>",
            markup.odds(t.collapse.chance),
            "burning now" if position.burning(name) else markup.odds(t.burn.chance),
        ]
        for name, t in found.items()
    ]
    if any(t.collapse.hands and t.burn.hands for t in found.values()):
        rows = [[*row, markup.odds(t.either.chance)] for row, t in zip(rows, found.values(), strict=True)]
    head = ["", "collapse it", "set it burning", "do either"][: len(rows[0]) if rows else 0]
    html += f"<h4>The next Danger draw holds counters that could…</h4>{markup.table(head, rows)}"
    if counting and found:
        order = "counting order" if position.variant.rules.replacement else "in any order"
        ways = next(iter(found.values())).either.total
        html += f"<p>The draw can come out in <b>{ways:,}</b> equally likely ways ({order}).</p>"
        for name, each in found.items():
            html += _counting(position, f"Collapse {name}", each.collapse)
            html += _counting(position, f"Set {name} burning", each.burn)
    return html


def _counting(position: EscapePosition, what: str, threat: Threat) -> str:
    def named(hand: Counters) -> str:
        kinds = Counter(colour if colour in position.variant.hazard_of else "neutral" for colour in hand)
        return " + ".join(kind if count == 1 else f"{count} {kind}" for kind, count in kinds.items())

    if not threat.hands:
        return ""
    hands = list(threat.hands.items())
    parts = [f"{escape(named(hand))} <b>{ways:,}</b>" for hand, ways in hands[:MOST_HANDS]]
    if rest := hands[MOST_HANDS:]:
        parts.append(f"{counted(len(rest), 'other hand')} <b>{sum(ways for _, ways in rest):,}</b>")
    result = f"{threat.ways:,} of {threat.total:,}, or {percent(threat.chance)}"
    return f'<p class="sl-muted"><b>{what}:</b> {"; ".join(parts)}. In all {result}.</p>'
