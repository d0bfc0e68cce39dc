"""The odds beside Station Escape's table, as HTML: a key to those on the board, or with `counting` their working."""

from collections import Counter
from html import escape

from station.drawing import pieces
from station.drawing.scene import svg_of
from station.errors import TooLargeError
from station.escape.chamber import Counters, is_deadly
from station.escape.hands import Danger, next_danger, next_hands, told_apart, working
from station.escape.odds import Threat, Threats, threats
from station.escape.state import EscapePosition
from station.words import how_many, listing, percent, player
from widgets.frame import markup
from widgets.games.counts import chance_cell
from widgets.games.escape.signs import CRACK, FLAME

FEW_HANDS = 60  # Up to this many, the counting lists them all.
MOST_HANDS = 8  # Otherwise, it spells out this many for each chance.
MOST_NAMED = 3  # Of the cards that the odds leave out.
LATER = {"turn_ends": "when a turn ends", "round_ends": "when a round ends", "collapses": "after a collapse"}


def escape_odds(position: EscapePosition, counting: bool) -> str:
    variant, total, danger = position.variant, sum(position.bag.values()), next_danger(position)
    if not total:
        until = " until a removed one goes in" if variant.bag_refills else ""
        return f"<p>The bag is empty, so no more counters will be drawn{until}.</p>"
    if danger is None:
        return "<p>No Danger draw is left in this game.</p>"
    if (rule := variant.house_rule) is not None:
        return f"<p>The chambers have no odds, as the house rule “{escape(rule.name)}” could change them.</p>"
    try:
        hands = next_hands(position)
    except TooLargeError as error:
        return f"<p>The chambers have no odds. {error}</p>"
    found, scope = threats(position), _scope(position, danger) if variant.has_own_rules else ""
    if counting:
        return _counting(position, hands, found, scope) + _chambers(position, found)
    return "" if position.in_setup else _key() + scope


def _key() -> str:
    signs = (("fire", FLAME, "set a chamber burning"), ("collapse", CRACK, "collapse it"))
    items = "".join(
        f'<span><svg viewBox="-14 -14 28 28" aria-hidden="true">{svg_of([pieces.glyph(sign, (0, 0), 10, paint)])}</svg>'
        f"{words}</span> "
        for sign, paint, words in signs
    )
    return f'<p class="sl-signs">Chance that the next draw could: {items}</p>'


def _chambers(position: EscapePosition, found: dict[str, Threats]) -> str:
    def cell(threat: Threat) -> str:
        return chance_cell(threat.ways, threat.total)

    columns = {
        "set it burning": ["burning now" if position.burning(name) else cell(found[name].burn) for name in found],
        "collapse it": [cell(each.collapse) for each in found.values()],
    }
    if position.variant.book.killing:
        deadly = [name for name in found if is_deadly(position.variant, position.chambers[name])]
        columns["make it deadly"] = ["deadly now" if name in deadly else cell(found[name].deadly) for name in found]
    if any(sum(bool(harm.hands) for harm in (each.burn, each.collapse, each.deadly)) > 1 for each in found.values()):
        columns["do either" if len(columns) == 2 else "do any"] = [cell(each.any_harm) for each in found.values()]
    rows = [[f"<b>{name}</b>", *cells] for name, *cells in zip(found, *columns.values(), strict=True)]
    return f"<h4>The next Danger draw holds counters that could…</h4>{markup.table(['Chamber', *columns], rows)}"


def _scope(position: EscapePosition, danger: Danger) -> str:
    """Whose draw the figures are for, what they cover and what they leave out."""
    variant, at = position.variant, position.pawns[danger.seat].at
    draws = danger.draws if variant.rules.replacement else min(danger.draws, sum(position.bag.values()))
    said = f"{player(danger.seat)} draws {how_many(draws, 'more counter' if danger.held else 'counter')}"
    far = [name for name in position.chambers if at and name not in position.in_reach(danger.seat)]
    said += f", and cannot reach {listing(far, 'or')} from {at}." if far else "."
    said += " The odds are exact for counters placed in the chamber itself, as things stand now."
    if any(role.ignores for role in variant.book.roles):
        said += " They are for a pawn that ignores nothing."
    cards = [(card.name, moment) for when, moment in LATER.items() for card in variant.book.cards[when]]
    if len(cards) > MOST_NAMED:
        moments = listing(dict.fromkeys(moment for _, moment in cards), "or")
        said += f" They leave out the {len(cards)} cards that are tried {moments}."
    elif cards:
        said += " They leave out " + listing(f"“{name}” ({moment})" for name, moment in cards) + "."
    if variant.bag_refills:
        said += " Removing a counter changes the bag, and so the odds."
    return f'<p class="sl-muted">{escape(said)}</p>'


def _counting(position: EscapePosition, hands: dict[Counters, int], found: dict[str, Threats], scope: str) -> str:
    """Every hand if there are few, and then the sum for each harm."""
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
    sums += [_sum(position, f"Make {name} deadly", each.deadly, few) for name, each in found.items()]
    return f"<h4>Counting the next Danger draw</h4>{scope}{html}{''.join(sums)}"


def _named(position: EscapePosition, hand: Counters) -> str:
    apart = told_apart(position.variant)
    rest = "neutral" if apart == position.variant.kind_of.keys() else "other neutral"
    kinds = (
        markup.candy(colour, (f"{count} " if count > 1 else "") + (colour if colour in apart else rest))
        for colour, count in Counter(hand).items()
    )
    return " + ".join(f'<span class="sl-kind">{kind}</span>' for kind in kinds)


def _harms(found: dict[str, Threats], hand: Counters) -> str:
    harmed = {
        "burn {}": [name for name, each in found.items() if hand in each.burn.hands],
        "collapse {}": [name for name, each in found.items() if hand in each.collapse.hands],
        "make {} deadly": [name for name, each in found.items() if hand in each.deadly.hands],
    }
    return "; ".join(harm.format(listing(names, "or")) for harm, names in harmed.items() if names)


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
