"""A variant's own rules at a table: one line that opens to say them all, and each seat's role."""

from functools import lru_cache
from html import escape
from itertools import takewhile
from typing import Any

from station.core.variant import Variant


def role_html(variant: Variant, seat: int) -> str:
    """The name of a seat's role, if it has one. A menu's label would take "$a$" for a formula, unless told not to."""
    for name, role in getattr(variant, "roles", {}).items():
        if role.on and role.player == seat + 1:
            return f'<span class="sl-role tex2jax_ignore mathjax_ignore">{escape(name)}</span>'
    return ""


@lru_cache(maxsize=8)
def own_rules_html(variant: Variant) -> str:
    """It is "" for a variant that has none."""
    names = _names(variant)
    if not names:
        return ""
    lines = variant.describe().split("\n")
    under_the_board = list(takewhile(lambda line: not line.startswith(" "), reversed(lines)))[::-1]
    items = "".join(f"<li>{escape(line)}</li>" for line in under_the_board)
    summary = f"<summary><b>Own rules:</b> {escape(', '.join(names))}</summary>"
    return f'<details>{summary}<ul tabindex="0" aria-label="The rules of this game">{items}</ul></details>'


def _names(variant: Any) -> list[str]:
    names = []
    for key in variant.rules_in_force():
        table, _, name = key.partition(".")
        if table == "cards":
            names.append(f"“{variant.cards[int(name) - 1].name or f'Card {name}'}”")
        elif table != "rules":
            names.append("special chambers" if table == "chambers" else name)
    options = [variant.options()[key] for key in variant.OWN_OPTIONS]
    names += [option.title.lower() for option in options if variant.option(option.key) != option.default]
    return list(dict.fromkeys(names))
