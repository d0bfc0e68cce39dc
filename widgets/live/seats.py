"""Who sits where at a shared table, with a button for whatever this page may do about it.

A button's action names the table and any seat, so a second click asks for nothing new.
"""

from html import escape

from station.core.variant import Variant
from widgets.frame.clickable import action_button
from widgets.live.line import News
from widgets.table.own_rules import role_html
from widgets.table.side import badge


def occupant(table: News, number: int) -> str:
    seat, is_mine = table["seats"][number], table["mine"] == number
    if not seat["name"]:
        return f"the bot “{escape(table['bot'])}”" if seat["bot"] else "an empty seat"
    name = f"<bdi>{escape(seat['name'])}</bdi>" + (" (you)" if is_mine else "")
    if seat["bot"]:
        return f"a bot, for {name}"
    away = not (seat["here"] or is_mine or table["stage"] == "over")
    return f"<b>{name}</b>, away" if away else f"<b>{name}</b>"


def seats_html(table: News, variant: Variant, teacher: bool) -> str:
    number, stage = table["number"], table["stage"]
    seats = "".join(
        f"<li>{badge(n)}<span>{occupant(table, n)} {role_html(variant, n)}</span>{_for_a_seat(table, n, teacher)}</li>"
        for n in range(len(table["seats"]))
    )
    buttons = [action_button("All the tables", "watch 0")]
    if stage == "waiting" and (teacher or table["mine"] is not None):
        buttons.insert(0, action_button("Begin the game", f"begin {number}", primary=True))
    if stage != "over" and (teacher or table["may_close"]):
        buttons.append(action_button("Close this table", f"close {number}"))
    return f'<ul class="sl-seats">{seats}</ul><p>{" ".join(buttons)}</p>'


def _for_a_seat(table: News, n: int, teacher: bool) -> str:
    if table["stage"] == "over":
        return ""
    seat, mine, waiting = table["seats"][n], table["mine"], table["stage"] == "waiting"
    place = f"{table['number']} {n}"
    if not seat["name"]:
        return action_button("Sit here", f"sit {place}") if mine is None or waiting else ""
    if seat["bot"]:
        return action_button("Take my seat back", f"sit {place}", primary=True) if mine == n else ""
    allowed = teacher or mine == n or (mine is not None and not seat["here"])
    return action_button("Free the seat" if waiting else "Let a bot play", f"vacate {place}") if allowed else ""
