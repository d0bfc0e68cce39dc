"""Who sits where at a shared table, with a button for whatever this page may do about it."""

from html import escape

from widgets.live.line import News
from widgets.table.side import badge


def action_button(label: str, kind: str, *numbers: int, primary: bool = False) -> str:
    """Its action names the table and any seat, so a second click asks for nothing new."""
    action = " ".join(map(str, (kind, *numbers)))
    return f'<button class="jupyter-button{" mod-primary" * primary}" data-action="{action}">{label}</button>'


def occupant(table: News, number: int) -> str:
    seat = table["seats"][number]
    name = f"<bdi>{escape(seat['name'])}</bdi>" + " (you)" * (table["mine"] == number)
    if seat["bot"]:
        return f"a bot, for {name}" if seat["name"] else f"the bot “{escape(table['bot'])}”"
    away = not seat["here"] and table["stage"] != "over" and table["mine"] != number
    return f"<b>{name}</b>{', away' * away}" if seat["name"] else "an empty seat"


def seats_html(table: News, teacher: bool) -> str:
    number, stage = table["number"], table["stage"]
    in_charge = teacher or table["mine"] is not None
    seats = "".join(
        f"<li>{badge(n)}<span>{occupant(table, n)}</span>{_for_a_seat(table, n, teacher) * (stage != 'over')}</li>"
        for n in range(len(table["seats"]))
    )
    buttons = [
        action_button("Begin the game", "begin", number, primary=True) * (stage == "waiting" and in_charge),
        action_button("All the tables", "watch", 0),
        action_button("Close this table", "close", number) * (stage != "over" and (teacher or table["may_close"])),
    ]
    return f'<ul class="sl-seats">{seats}</ul><p>{" ".join(buttons)}</p>'


def _for_a_seat(table: News, n: int, teacher: bool) -> str:
    seat, mine, waiting = table["seats"][n], table["mine"], table["stage"] == "waiting"
    if not seat["name"]:
        return action_button("Sit here", "sit", table["number"], n) * (mine is None or waiting)
    if seat["bot"]:
        return action_button("Take my seat back", "sit", table["number"], n, primary=True) * (mine == n)
    allowed = teacher or mine == n or (mine is not None and not seat["here"])
    return action_button("Free the seat" if waiting else "Let a bot play", "vacate", table["number"], n) * allowed
