"""The designs that tuning may try: a variant, and any of the edits that its designer allows."""

from collections.abc import Iterable, Mapping
from typing import Any

from station.analysis.sweeping import variants_of
from station.core.edits import Edit, number_edit, number_edits
from station.core.registry import entry_of
from station.core.variant import Variant
from station.design.differences import in_words
from station.errors import StationError, VariantError, quote, suggest

Edits = tuple[Edit, ...]  # A design: at most one for each part, in the order of the parts.
Vary = str | Iterable[str] | Mapping[str, Iterable[Any] | None] | None
OPTIONS = "options"  # All that is a single number, choice or switch, but for the players.


class DesignSpace:
    """`vary` names what may change, or gives the values that each may take.

    Left out, it is all but `players` and the `defining` options, which make the game what it is.
    """

    def __init__(self, variant: Variant, vary: Vary = None) -> None:
        self.variant = variant
        self._all: dict[str, list[Edit]] = {}
        for edit in (*_option_edits(variant), *entry_of(variant).edits(variant)):
            self._all.setdefault(edit.part, []).append(edit)
        self.defining = [part for part in self._all if _is_defining(variant, part)]
        if vary is None:
            vary = self.groups
        if not isinstance(vary, Iterable):
            raise StationError(f'vary: give a list of what may change, such as ["{OPTIONS}"], not {quote(vary)}.')
        wishes = vary if isinstance(vary, Mapping) else dict.fromkeys([vary] if isinstance(vary, str) else vary)
        allowed: dict[str, list[Edit]] = {}
        for name, values in sorted(wishes.items(), key=lambda wish: wish[1] is not None):  # Values win over a group.
            if values is None:
                allowed |= {part: self._all[part] for part in self._parts(name)}
            else:
                allowed |= self._listed(name, values)
        self.edits = {part: allowed[part] for part in self._all if allowed.get(part)}
        self._order = {part: place for place, part in enumerate(self.edits)}
        if not self.edits:
            raise StationError(f"Nothing may change, so there is nothing to tune. {suggest('', self.groups)}")

    @property
    def groups(self) -> list[str]:
        """Such as "options", "bag" and "layout"."""
        return list(dict.fromkeys(group_of(part) for part in self._all if part != "players"))

    def design(self, edits: Iterable[Edit]) -> Edits:
        """Of two edits to one part, the later counts."""
        return tuple(sorted({edit.part: edit for edit in edits}.values(), key=lambda edit: self._order[edit.part]))

    def named(self, changes: Iterable[str]) -> Edits:
        """The design with these changes, given in their words."""
        known = {edit.words: edit for edits in self.edits.values() for edit in edits}
        if strange := [words for words in changes if words not in known]:
            raise VariantError(f"{quote(strange[0])} is not a change that can be made.")
        design = self.design(known[words] for words in changes)
        entry_of(self.variant).edited(self.variant, design)
        return design

    def title_of(self, part: str) -> str:
        return self._all[part][0].words.rpartition(":")[0]

    def build(self, design: Edits) -> Variant | None:
        """The variant, or None if it breaks a rule or has a flaw."""
        try:
            return entry_of(self.variant).edited(self.variant, design)
        except VariantError:
            return None

    def _parts(self, name: Any) -> list[str]:
        """Where a board's "dots" and an option have one name, the option is "rules.dots"."""
        key = _key(name)
        if key in (OPTIONS, "rules"):
            return [part for part in self._all if "." not in part and part not in ("players", *self.defining)]
        if within := [part for part in self._all if _key(part).startswith(f"{key}.")]:
            return within
        key = key.removeprefix("rules.")
        if not (named := [part for part in self._all if _key(part) == key]):
            known = [*self.groups, *filter(self._takes_values, self._all)]
            raise StationError(f"{self.variant.TITLE} has nothing called {quote(name)} to vary. {suggest(key, known)}")
        return named

    def _takes_values(self, part: str) -> bool:
        """A position on a board does not."""
        return value_of(self.variant, part) is not None

    def _listed(self, name: Any, values: Iterable[Any]) -> dict[str, list[Edit]]:
        part = _key(name) if _key(name) in self._all else self._parts(name)[0]
        if not _key(name).endswith(_key(part)) or not self._takes_values(part):
            raise StationError(f"{quote(name)} takes no values. Give its name alone.")
        known, now = {edit.value: edit for edit in self._all[part]}, value_of(self.variant, part)
        title = self.title_of(part)
        wanted = dict.fromkeys(value_of(changed, part) for _, changed in variants_of(self.variant, {part: values}))
        return {part: [known.get(value) or number_edit(part, title, now, value) for value in wanted if value != now]}


def _key(name: Any) -> str:
    return "_".join(str(name).lower().split()).replace("-", "_")


def value_of(variant: Variant, key: str) -> Any:
    return variant.resolved().get(key, variant.option(key))


def group_of(part: str) -> str:
    return part.partition(".")[0] if "." in part else OPTIONS


def _is_defining(variant: Variant, key: str) -> bool:
    """Would another value add a rule, or take one away? The number in a rule that is in force may change freely."""
    if key not in variant.OWN_OPTIONS:
        return False
    return type(variant.option(key)) is not int or variant.option(key) == variant.OWN_OPTIONS[key]


def _option_edits(variant: Variant) -> Iterable[Edit]:
    highest = entry_of(variant).own_rules.highest(variant)
    for key, option in variant.options().items():
        now = variant.option(key)
        if option.choices:
            others = [value for value in option.choices if value != now]
            edits = [Edit(key, value, 1, f"{option.title}: {in_words(now)} → {in_words(value)}") for value in others]
        else:
            edits = number_edits(key, option.title, now, option.low, min(highest.get(key, option.high), option.high))
        if key in variant.OWN_OPTIONS and not _is_defining(variant, key):
            edits = [edit for edit in edits if edit.value != variant.OWN_OPTIONS[key]]
        yield from edits
