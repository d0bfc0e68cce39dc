"""The odds beside Inner Circle's table, as HTML. `counting` adds how each number is reached."""

from fractions import Fraction

from station.circle.odds import dots_under, printed_dots, turns_by_dots
from station.circle.state import CirclePosition
from station.words import counted, listing, player
from widgets.frame import markup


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
                *(markup.odds(chances[name].get(n, Fraction())) for n in counts),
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
