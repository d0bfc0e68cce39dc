"""The odds beside Inner Circle's table, as HTML. `counting` adds how each number is reached."""

from fractions import Fraction

from station.circle.honeycomb import PIPS, TILE
from station.circle.odds import hopeful, printed_dots, turns_by_dots, ways_to_safety
from station.circle.state import CirclePosition
from station.drawing import palette
from station.drawing.scene import Disc, Polygon, arc, svg_of
from station.words import how_many, listing, player, whole_percent
from widgets.frame import markup
from widgets.games.counts import chance_cell, ways_html


def hides_dots(position: CirclePosition) -> bool:
    """With a die there is nothing to hide, as the dots are ignored."""
    return position.variant.rules.dots != "open" and not position.variant.rules.die


def circle_odds(position: CirclePosition, counting: bool) -> str:
    """While the rules hide any dots, only what is the same however the sheet is turned."""
    if not position.possible or not hides_dots(position):
        return worked_out_dots(position, counting)
    printed = printed_dots(position)
    total = sum(printed.values())
    rows = "".join(
        f'<tr><th scope="row"><div>{_space(dots)}<b>{how_many(dots, "dot")}</b></div></th>'
        f"<td>{markup.bar(spaces / total, wide=True)}</td><td>{spaces} of {'the ' if counting else ''}{total}</td>"
        f"<td>{whole_percent(Fraction(spaces, total))}</td></tr>"
        for dots, spaces in printed.items()
    )
    working = f"<p>This sheet has {total} spaces with dots, and each is as likely as any other.</p>" if counting else ""
    head = '<th colspan="3">A space picked at random</th><th>Chance</th>'
    return f'<table class="sl-in-bag"><thead><tr>{head}</tr></thead><tbody>{rows}</tbody></table>{working}'


def _space(dots: int) -> str:
    pips = (Disc(6.5 * u, 6.5 * v, 3.8, palette.INK) for u, v in PIPS[dots])
    shapes = svg_of([Polygon(arc(0, 0, 20, range(30, 390, 60)), TILE), *pips])
    return f'<svg viewBox="-23 -23 46 46" aria-hidden="true">{shapes}</svg>'


def worked_out_dots(position: CirclePosition, counting: bool) -> str:
    """All that follows from the printed sheet and from what has shown, which is often every pawn's dots."""
    if not position.possible:
        return f"<h4>The turn of the sheet</h4><p>Each of the six turns: {ways_html(1, 6)}</p>"
    if position.variant.rules.die:
        return _safety(position, counting) + _die_odds(position, counting)
    loose = sorted(position.loose(), key=lambda name: position.pawns[name] != position.active)
    chances, total = {name: turns_by_dots(position, name) for name in loose}, len(position.possible)
    unsure = [name for name in loose if len(chances[name]) > 1]
    html = "<h4>The dots under each pawn</h4>" + ("" if loose else "<p>No pawn is loose yet.</p>")
    if unsure:
        counts = sorted({dots for name in unsure for dots in chances[name]})
        rows = [
            [
                f"<b>{name}</b>&nbsp;P{position.pawns[name] + 1}",
                *(chance_cell(len(chances[name].get(n, ())), total) for n in counts),
            ]
            for name in unsure
        ]
        html += markup.table(["Pawn", *(how_many(dots, "dot") for dots in counts)], rows)
    if sure := [name for name in loose if name not in unsure]:
        html += "<p>From what has been seen, the dots under these are certain (100%):</p>"
        for seat in dict.fromkeys(position.pawns[name] for name in sure):
            own = [name for name in sure if position.pawns[name] == seat]
            chips = "".join(f'<span class="sl-known">{name}: <b>{min(chances[name])}</b></span> ' for name in own)
            html += f"<p>{player(seat)} {chips}</p>"
    html = _safety(position, counting) + html
    return _counting(position, unsure) + html if counting else html


def _safety(position: CirclePosition, counting: bool) -> str:
    """The board shows these chances, so only the counting lists them."""
    if not counting:
        return "<p>The number under a pawn is its chance to reach a spot now.</p>" if hopeful(position) else ""
    safe = "".join(
        f'<div><span class="sl-name">{name}</span>{ways_html(*ways_to_safety(position, name))}</div>'
        for name in hopeful(position)
    )
    return f'<h4>The chance to reach a spot now</h4><div class="sl-colours">{safe}</div>' if safe else ""


def _die_odds(position: CirclePosition, counting: bool) -> str:
    """The counting lists the spots that each roll would put within reach."""
    die = position.variant.rules.die
    html = f"<h4>The die</h4><p>Each number from 1 to {die}: {ways_html(1, die)}</p>"
    if not counting or not (pawns := hopeful(position)):
        return html
    rolls = range(1, die + 1)

    def spots(name: str, roll: int) -> str:
        return " ".join(end for end in position.targets(name, roll) if end in position.spots) or "–"

    rows = [[f"<b>{name}</b>", *(spots(name, roll) for roll in rolls)] for name in pawns]
    return f"{html}<h4>Counting the rolls</h4>" + markup.table(["Spots if it shows", *map(str, rolls)], rows)


def _counting(position: CirclePosition, unsure: list[str]) -> str:
    """Every turn that is left, with the dots that it would put under each pawn in doubt."""
    html = (
        "<h4>Counting the turns</h4><p>The sheet was turned one of six ways, all equally likely. What has been seen "
        f"leaves <b>{len(position.possible)}</b> of them: {listing(position.possible, 'or')} sixths of a full turn.</p>"
    )
    rows = [[f"<b>{name}</b>", *(str(position.sheet(t).dots[name]) for t in position.possible)] for name in unsure]
    return html + markup.table(["Dots if turned", *map(str, position.possible)], rows) if unsure else html
