"""The rule builder's small pictures, and its plan of the station."""

from collections.abc import Iterable
from functools import lru_cache
from html import escape

from station.design.draft import Draft
from station.drawing import palette, pieces
from station.drawing.scene import Polygon, Scene, Shape, box
from station.escape import layout
from widgets.games.escape.rule_edits import DOORS, is_closed, kind_colours, plan_of

MIDDLE = (16, 16)


def _small(shapes: Iterable[Shape]) -> str:
    svg = Scene(32, 32, list(shapes)).to_svg("")
    return f'<span class="sl-rule-picture" aria-hidden="true">{svg}</span>'


@lru_cache(maxsize=256)
def candy(colour: str, sign: str | None) -> str:
    return _small(pieces.candy(colour, sign, MIDDLE, 15))


def counter(draft: Draft, word: str) -> str:
    """The counter that a kind's name, or a colour, stands for."""
    colours = kind_colours(draft)
    kind = word if word in colours else next((name for name in colours if colours[name] == word), None)
    if kind is None:
        return candy(word, None)
    sign = draft["kinds"].get(kind, {}).get("sign", "auto")
    return candy(colours[kind], kind if sign == "auto" else sign)


def pawn(seat: int) -> str:
    return _small(pieces.pawn(seat, (16, 16), 14))


CHAMBER = _small(
    [
        *(Polygon(box(*MIDDLE, *size), palette.STEEL) for size in ((32, 8), (8, 32))),
        Polygon(box(*MIDDLE, 22, 22, 5), "#3b5bb5", palette.STEEL, 2),
    ]
)


def station(draft: Draft, chosen: str, *, by_tab: bool) -> str:
    """A button for each chamber, and one for the way between each two that share a side. Tab may pass them by."""
    cells = layout.cells(plan_of(draft))
    if not cells:
        return ""
    left, top = (min(place[axis] for place in cells.values()) for axis in (0, 1))
    right, bottom = (max(place[axis] for place in cells.values()) for axis in (0, 1))
    names, buttons = {place: name for name, place in cells.items()}, []
    for name, (x, y) in cells.items():
        column, row = 2 * (x - left) + 1, 2 * (y - top) + 1
        buttons.append(_room(draft, name, f"{row}/{column}", name == chosen))
        if other := names.get((x + 1, y)):
            buttons.append(_door(draft, name, other, f"{row}/{column + 1}", "→←"))
        if other := names.get((x, y + 1)):
            buttons.append(_door(draft, name, other, f"{row + 1}/{column}", "↓↑"))
    across = " var(--door) ".join(["var(--room)"] * (right - left + 1))
    down = " var(--door) ".join(["var(--deck)"] * (bottom - top + 1))
    grid = f'class="sl-plan" role="group" aria-label="The station" style="grid-template:{down}/{across}"'
    plan = "".join(buttons) if by_tab else "".join(buttons).replace("<button ", '<button tabindex="-1" ')
    stop = "" if by_tab else ' tabindex="0"'  # So that the keyboard can still scroll it.
    return f'<div class="sl-plan-sky" data-key="plan"{stop}><div {grid}>{plan}</div></div>'


def _room(draft: Draft, name: str, area: str, chosen: bool) -> str:
    rule = draft["chambers"].get(name, {})
    special = bool(rule.keys() - {"on", "closed_to"}) and rule.get("on", True)
    label = f"Chamber {name}" + (", with rules of its own" if special else "")
    return (
        f'<button class="sl-room" data-action="open chambers.{name}" style="grid-area:{area}" aria-label="{label}" '
        f'aria-pressed="{str(chosen).lower()}">{name}{"<small>★</small>" if special else ""}</button>'
    )


def _door(draft: Draft, one: str, other: str, area: str, arrows: str) -> str:
    closed = (is_closed(draft, one, other), is_closed(draft, other, one))
    looks = (("open", "open", ""), ("way", f"one way, to {other}", arrows[0]), ("way", f"one way, to {one}", arrows[1]))
    look, words, arrow = (*looks, ("wall", "a wall", ""))[DOORS.index(closed)]
    closers = [name for name, closes in zip((one, other), closed, strict=True) if closes]
    off = [name for name in closers if not draft["chambers"][name].get("on", True)]
    label = escape(f"Between {one} and {other}: {words}" + "".join(f", but {name}'s rule is off" for name in off))
    classes = f"sl-door sl-{look} {'sl-across' if '→' in arrows else 'sl-down'}{' sl-unused' if off else ''}"
    return (
        f'<button class="{classes}" data-action="door {one} {other}" style="grid-area:{area}" aria-label="{label}" '
        f'title="{label}"><span>{arrow}</span></button>'
    )
