"""What one rule does: a design with it on, against the same design with it off, on the same seeds.

A rule goes by its key, as in `Variant.rules_in_force`. Its *setting* is an option's value, or else whether it is on.
"""

import math
from collections.abc import Mapping
from dataclasses import replace
from typing import Any, NamedTuple

from station.analysis import Comparison, Results
from station.analysis.figures import Figure, figures, headline_figures
from station.analysis.results import Firing
from station.core.keys import value_at, with_value
from station.core.registry import entry_of
from station.core.variant import Variant
from station.design.draft import Draft
from station.errors import quote

AIM = 0.0095  # The margin to reach on the change in winning: a little under one point, as it is foreseen only roughly.
CAREFUL_GAMES = 10_000  # Whoever asks for fewer wants speed, and gets just those.
MOST_TIMES = 5  # Enough for an even game in which a rule changes who wins as often as not.


class Effect(NamedTuple):
    changes: list[tuple[Figure, Comparison]]  # In each, A is with the rule off, and B with it on.
    firing: Firing | None  # None for a rule that is on and yet not in force, such as an absent player's role.
    games: int
    complete: bool

    @property
    def games_needed(self) -> int:
        """To know the change in winning within a point. It rests on the spread alone, so it favours no verdict."""
        margin = self.changes[0][1].difference.margin
        if self.games < CAREFUL_GAMES or margin <= 0.01:
            return self.games
        return self.games * min(math.ceil((margin / AIM) ** 2), MOST_TIMES)

    def unfinished(self) -> "Effect":
        """The same figures with no verdicts, for while more games are played."""
        changes = [(figure, replace(change, verdict=None)) for figure, change in self.changes]
        return self._replace(changes=changes, complete=False)


def effect_figures(variant: Variant, *others: Variant) -> list[Figure]:
    """Winning, and length. Where only one can win, the mean over seats says only how many games are drawn."""
    winning, length, _ = headline_figures(variant, *others)
    shared = variant.start().OUTCOMES[2:] if entry_of(variant).measures.ONE_WINNER else ()
    return [winning, *(figures(variant)[outcome] for outcome in shared), length]


def effect(key: str, off: Results, on: Results, among: int = 1) -> Effect:
    """The intervals are widened for a page that shows this many effects, so that all its verdicts can be trusted."""
    shown = effect_figures(on.variant, off.variant)
    changes = [(figure, figure.compare(off, on, rows=among * len(shown))) for figure in shown]
    firing = on.fired(key) if key in on.variant.rules_in_force() else None
    return Effect(changes, firing, min(off.games, on.games), off.complete and on.complete)


def setting_of(draft: Draft, key: str) -> Any:
    table, _, name = key.partition(".")
    return draft[name] if table == "rules" else value_at(draft[table], f"{name}.on") is not False


def off_setting(draft: Draft, key: str) -> Any:
    table, _, name = key.partition(".")
    return draft.kind.OWN_OPTIONS[name] if table == "rules" else False


def is_on(draft: Draft, key: str) -> bool:
    return bool(setting_of(draft, key) != off_setting(draft, key))


def on_settings(draft: Draft, key: str) -> list[Any]:
    """The rule's own setting or, if it is off, those worth trying: each word, or one modest number."""
    table, _, name = key.partition(".")
    if is_on(draft, key):
        return [setting_of(draft, key)]
    if table != "rules":
        return [True]
    others = [each for each in draft.kind.options()[name].values if each != off_setting(draft, key)]
    return others if isinstance(others[0], str) else [others[:3][-1]]


def switched(draft: Draft, key: str, setting: Any) -> Draft:
    table, _, name = key.partition(".")
    if setting == setting_of(draft, key):
        return draft
    if table == "rules":
        return draft.change(**{name: setting})
    return draft.change(**{table: with_value(draft[table], f"{name}.on", setting, table)})


def at_fault(draft: Draft, names: Mapping[str, str], suspect: str = "") -> list[str]:
    """The rules that a draft's problem is about. `names` has each rule's name by its key.

    Those that the problem names are tried, and so is the `suspect`. One is at fault if it matters whether it is on.
    """
    if not draft.problem:
        return []
    words = draft.problem.replace(",", " ").replace(".", " ").split()
    named = [key for key, name in names.items() if quote(name, len(name)) in draft.problem or name in words]
    tried = [key for key in names if (key in named or key == suspect) and is_on(draft, key)]
    return [key for key in tried if switched(draft, key, off_setting(draft, key)).problem != draft.problem] or named
