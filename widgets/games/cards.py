"""The pieces of a playtest report."""

from html import escape

from station.analysis.figures import PERCENT, brief
from station.chance.estimates import Estimate
from station.drawing import palette
from widgets.frame.markup import bar


def figure(estimate: Estimate, unit: str | None = None, *, fine: bool = False) -> str:
    """An estimate and its interval, where n stands nearby. A rate is in percent unless it is given a unit."""
    if unit is None:
        unit = PERCENT if estimate.is_rate else ""
    value, _, interval = brief(estimate, unit, fine).partition(" (")
    return f'<b>{value}</b> <span class="sl-muted">({interval}</span>'


def card(title: str, body: str, reading: str, wide: bool = False) -> str:
    classes = "sl-card sl-wide" if wide else "sl-card"
    return f'<section class="{classes}"><h4>{title}</h4>{body}<p class="sl-muted">{reading}</p></section>'


def game_bar(action: str, name: str, share: float, paint: str, text: str) -> str:
    """A bar that opens one of the games that it stands for."""
    title, picture = f"Open a game: {escape(name)}", bar(share, paint, wide=True)
    return f'<button class="sl-hbar" data-action="{action}" title="{title}">{picture}{text}</button>'


def shade(part: float, full: str = palette.BAD) -> str:
    """From nearly white at 0 to the full paint at 1."""
    ends = zip(bytes.fromhex("fffaf2"), bytes.fromhex(full[1:]), strict=True)
    return "#" + bytes(round(a + (b - a) * part) for a, b in ends).hex()
