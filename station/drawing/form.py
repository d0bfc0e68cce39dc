"""Buttons, menus and boxes, as HTML. Each takes plain text, and has `label` as its name for a screen reader.

Using one sends its `action` to whatever shows it: a page's `Controls`, or a view of the live class.
"""

import json
from collections.abc import Iterable
from html import escape
from typing import Any


def button(
    action: str,
    text: str,
    label: str = "",
    *,
    enabled: bool = True,
    picture: str = "",
    look: str = "",
    on: bool | None = None,
) -> str:
    """`look` has more classes. A button that stays down says whether it is `on`."""
    more = (f' aria-label="{escape(label)}"' if label else "") + ("" if enabled else " disabled")
    more += "" if on is None else f' aria-pressed="{str(on).lower()}"'
    classes = " ".join(filter(None, ("jupyter-button", look, "mod-active" if on else "")))
    return f'<button class="{classes}" data-action="{escape(action)}"{more}>{picture}{escape(text)}</button>'


def menu(action: str, label: str, options: Iterable[tuple[str, Any]], chosen: Any) -> str:
    """Each option is its words and its value."""
    entries = "".join(
        f'<option value="{escape(json.dumps(value))}"{" selected" if value == chosen else ""}>{escape(words)}</option>'
        for words, value in options
    )
    return f"<select {_named(action, label)}>{entries}</select>"


def tick(action: str, label: str, on: bool) -> str:
    return f'<input type="checkbox" {_named(action, label)}{" checked" if on else ""}>'


def switch(action: str, label: str, on: bool) -> str:
    box = f'<input type="checkbox" role="switch" {_named(action, label)}{" checked" if on else ""}>'
    return f'<label class="sl-switch">{box}<span aria-hidden="true">{"On" if on else "Off"}</span></label>'


def pick(action: str, label: str, value: Any, picture: str, chosen: bool) -> str:
    """One of several pictures to choose from."""
    box = f'<input type="radio" {_named(action, label)} value="{escape(json.dumps(value))}"'
    return f'<label class="sl-pick" title="{escape(label)}">{box}{" checked" if chosen else ""}>{picture}</label>'


def text_box(action: str, label: str, text: str, longest: int, hint: str = "", *, wrong: bool = False) -> str:
    limits = f'maxlength="{longest}" placeholder="{escape(hint)}" autocomplete="off"'
    limits += ' aria-invalid="true"' if wrong else ""
    return f'<input type="text" {_named(action, label)} value="{escape(text)}" {limits}>'


def text_area(action: str, label: str, text: str, longest: int, rows: int = 3, hint: str = "") -> str:
    limits = f'maxlength="{longest}" rows="{rows}" placeholder="{escape(hint)}"'
    return f"<textarea {_named(action, label)} {limits}>{escape(text)}</textarea>"


def number_box(action: str, label: str, number: int, low: int, high: int) -> str:
    return f'<input type="number" {_named(action, label)} value="{number}" min="{low}" max="{high}">'


def note(text: str, tone: str = "warn") -> str:
    return f'<p role="alert" class="sl-note sl-{tone}">{escape(text)}</p>' if text else ""


def _named(action: str, label: str) -> str:
    return f'name="{escape(action)}" aria-label="{escape(label)}"'
