"""What the commands say of a variant's own rules: which cannot fire, and how often each did."""

from typing import Any

from station.analysis import Results
from station.analysis.figures import PERCENT, brief
from station.cli.report import numbers
from station.core.registry import entry_of
from station.core.variant import Variant
from station.design.differences import in_words
from station.formats.tables import as_text


def titles(variant: Variant) -> dict[str, str]:
    """By key, each that is written, whether or not it is in force. One that the usual game has too is left out."""
    found = {}
    for key, option in variant.options().items():
        if f"rules.{key}" in variant.rules_in_force() and variant.option(key) != option.default:
            found[f"rules.{key}"] = f"{option.title}: {in_words(variant.option(key))}"
    return found | {key: title for key, (title, _) in entry_of(variant).own_rules.listed(variant).items()}


def warnings(variant: Variant) -> list[str]:
    reasons = [
        (title, entry_of(variant).own_rules.why_it_cannot_fire(variant, key)) for key, title in titles(variant).items()
    ]
    return [f"Warning: “{title}” cannot fire. {reason}" for title, reason in reasons if reason]


def _counted(variant: Variant) -> dict[str, str]:
    return {key: title for key, title in titles(variant).items() if key in variant.rules_in_force()}


def firings_as_text(results: Results) -> str:
    """It is "" for a variant with no rule of its own."""
    rows = []
    for key, title in _counted(results.variant).items():
        share, per_game, example = results.fired(key)
        rows.append((title, brief(share, PERCENT), f"{per_game:,.2f}", "never fired" if example is None else example))
    return as_text([("own rule", "fired in games (95% interval)", "times a game", "first game"), *rows]) if rows else ""


def firings_as_data(results: Results) -> dict[str, Any]:
    found = {}
    for key, title in _counted(results.variant).items():
        share, per_game, example = results.fired(key)
        found[key] = {"title": title, "share": numbers(share), "per_game": per_game, "example": example}
    return found
