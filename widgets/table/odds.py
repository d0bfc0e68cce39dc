"""The odds beside each table, as HTML. `counting` adds how each number is reached."""

from collections import Counter
from fractions import Fraction
from html import escape

from station.circle.odds import dots_under, printed_dots, turns_by_dots
from station.circle.state import CirclePosition
from station.escape.chamber import Counters
from station.escape.odds import Threat, next_colour, threats
from station.escape.state import EscapePosition
from station.words import counted, listing, percent, player
from widgets import markup

MOST_HANDS = 8  # How many hands the counting spells out for one chance.


def _cell(chance: Fraction) -> str:
    return markup.chance(chance) if chance else '<span class="sl-muted">0</span>'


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
        [f"<b>{name}</b>", _cell(t.collapse.chance), "burning now" if position.burning(name) else _cell(t.burn.chance)]
        for name, t in found.items()
    ]
    if any(t.collapse.hands and t.burn.hands for t in found.values()):
        rows = [[*row, _cell(t.either.chance)] for row, t in zip(rows, found.values(), strict=True)]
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


def circle_odds(position: CirclePosition, counting: bool) -> str:
    """While the rules hide any dots, only what is the same however the sheet is turned."""
    if not position.possible or position.variant.rules.dots == "open":
        return worked_out_dots(position, counting)
    printed = printed_dots(position)
    total = sum(printed.values())
    shares = "".join(
        f'<div><span class="sl-name">{counted(dots, "dot")}</span>{markup.chance(Fraction(spaces, total))}'
        + (f'<br><span class="sl-muted">{spaces} of the {total}</span>' if counting else "")
        + "</div>"
        for dots, spaces in printed.items()
    )
    return (
        f'<h4>A space picked at random from this sheet</h4><div class="sl-colours">{shares}</div>'
        '<p class="sl-muted">For the dots under each pawn, tick “Work out the dots”.</p>'
    )


def worked_out_dots(position: CirclePosition, counting: bool) -> str:
    """All that follows from the printed sheet and from what has shown, which is often every pawn's dots."""
    if not position.possible:
        return f"<h4>The turn of the sheet</h4><p>Each of the six turns: {markup.chance(Fraction(1, 6))}</p>"
    loose = sorted(position.loose(), key=lambda name: position.pawns[name] != position.active)
    chances = {name: dots_under(position, name) for name in loose}
    unsure = [name for name in loose if len(chances[name]) > 1]
    html = "<h4>The dots under each pawn</h4>" + ("" if loose else "<p>No pawn is loose yet.</p>")
    if unsure:
        counts = sorted({dots for name in unsure for dots in chances[name]})
        rows = [
            [
                f"<b>{name}</b>&nbsp;P{position.pawns[name] + 1}",
                *(_cell(chances[name].get(n, Fraction())) for n in counts),
            ]
            for name in unsure
        ]
        html += markup.table(["", *(counted(dots, "dot") for dots in counts)], rows)
    if sure := [name for name in loose if name not in unsure]:
        html += "<p>From what has been seen, the dots under these are certain (100%):</p>"
        for seat in dict.fromkeys(position.pawns[name] for name in sure):
            own = [name for name in sure if position.pawns[name] == seat]
            chips = "".join(f'<span class="sl-known">{name}: <b>{min(chances[name])}</b></span> ' for name in own)
            html += f"<p>{player(seat)} {chips}</p>"
    if counting:
        html += (
            "<p>The sheet was turned one of six ways, all equally likely. What has been seen leaves "
            f"<b>{len(position.possible)}</b>: turned {listing(position.possible, 'or')}.</p>"
        )
        for name in unsure:
            parts = [
                f"{counted(n, 'dot')} if turned {listing(t, 'or')}" for n, t in turns_by_dots(position, name).items()
            ]
            html += f'<p class="sl-muted"><b>{name}:</b> {"; ".join(parts)}.</p>'
    return html
