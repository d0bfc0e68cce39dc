"""What a game gives the workbench's rule builder. It is all plain data and HTML, with no widget."""

from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

from station.design.draft import Draft

ONLY_OPTIONS = "<p>This game's own rules are under <b>Effects</b>. Switch one on, and see what it does.</p>"


class Listed(NamedTuple):
    """One rule of a design, whether it is on or off."""

    key: str  # As in `Variant.rules_in_force`.
    group: str  # The heading that it is listed under.
    name: str
    sentence: str
    picture: str  # HTML.
    when_off: str = ""  # What the game without it is like, if that is not plain.


class Opened(NamedTuple):
    """A rule's form."""

    rule: Listed
    fields: str  # HTML.
    is_listed: bool  # It is not while it is still the usual one.
    deletion: str  # The button that takes it out of the design.


class Edited(NamedTuple):
    """What comes of using a control."""

    draft: Draft
    key: str  # The rule whose form is open now, if any.
    news: str = ""  # What else had to change.


class RuleBuilder(NamedTuple):
    """A game needs none of this: its `OWN_OPTIONS` are listed by the workbench itself."""

    examples: Mapping[str, str] = {}  # For the gallery: presets, and a line about each.
    option_sentence: Callable[[str, Any], str] | None = None  # From an option's key and value.
    listed: Callable[[Draft], list[Listed]] = lambda draft: []
    tools: Callable[[Draft], str] = lambda draft: ""  # The buttons that make rules.
    welcome: Callable[[Draft], str] = lambda draft: ONLY_OPTIONS  # What shows under them while no form is open.
    opened: Callable[[Draft, str], Opened | None] = lambda draft, key: None
    # From the key of the open rule, and a control's action and value. The action may be "delete".
    edited: Callable[[Draft, str, str, Any], Edited] = lambda draft, key, action, value: Edited(draft, key)
