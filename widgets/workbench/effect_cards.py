"""How a rule, and what it does, are shown."""

from html import escape
from typing import Any

from station.analysis import Comparison
from station.analysis.figures import Figure
from station.design.differences import in_words
from station.design.draft import Draft
from station.design.effects import Effect, is_on, off_setting, setting_of
from station.drawing import form
from station.words import how_many, percent
from widgets.frame import markup
from widgets.games.building import Listed

OPTION_PICTURE = (
    '<span class="sl-rule-picture sl-option" aria-hidden="true"><svg viewBox="0 0 32 32">'
    '<path d="M7 11h18M7 21h18"/><circle cx="12" cy="11" r="3"/><circle cx="20" cy="21" r="3"/></svg></span>'
)
SMALL_PRINT = (
    '<p class="sl-muted" data-key="small print">Each figure goes from the rule off to the rule on, with all else the '
    "same and on the same seeds. A bar shows it on, and the bar's mark shows it off. The brackets are widened for all "
    "the comparisons here, so the chance of any false verdict is at most 5%. With 10,000 games or more, a rule gets "
    "extra games if it needs them to bring its change in winning within a point. A rule can help one kind of player "
    "and hurt another, so if an effect surprises you, try it with other <b>Bots</b>.</p>"
)


def rule_switch(draft: Draft, rule: Listed) -> str:
    """An option that has several settings has a menu for its switch."""
    action, setting, off = f"switch {rule.key}", setting_of(draft, rule.key), off_setting(draft, rule.key)
    if isinstance(setting, bool):
        return form.switch(action, f"{rule.name} is on", is_on(draft, rule.key))
    values = draft.kind.options()[rule.key.partition(".")[2]].values
    return form.menu(action, rule.name, [("Off" if each == off else in_words(each), each) for each in values], setting)


def rule_card(draft: Draft, rule: Listed, effects: str, *, is_open: bool) -> str:
    edit = "" if rule.key.startswith("rules.") else form.button(f"edit {rule.key}", "Edit", f"Edit {rule.name}")
    when_off = rule.when_off and f'<p class="sl-muted">{escape(rule.when_off)}</p>'
    state = f'data-on="{str(is_on(draft, rule.key)).lower()}"' + (' aria-current="true"' if is_open else "")
    return (
        f'<section class="sl-rule" data-key="{escape(rule.key)}" {state}><div class="sl-rule-words">'
        f'<div class="sl-rule-head">{rule.picture}<h4>{escape(rule.name)}</h4>{edit}{rule_switch(draft, rule)}</div>'
        f'<p>{escape(rule.sentence)}</p>{when_off}</div><div class="sl-effects">{effects}</div></section>'
    )


def effect_box(lead: str, body: str, lines: int, data: str = "") -> str:
    """It has room for its figures from the start, so that no control moves when they come."""
    lead = lead and f'<p class="sl-effect-lead">{escape(lead)}</p>'
    return f'{lead}<div class="sl-effect" style="--lines:{lines}"{data}>{body}</div>'


def supposing(setting: Any) -> str:
    return "If you switched it on:" if setting is True else f"If you chose “{in_words(setting)}”:"


def effect_html(found: Effect, cannot: str, show: str, name: str) -> tuple[str, str]:
    """The figures, and the same for a program to read. `show` is the action of the button that opens a game."""
    winning = found.changes[0][1].difference
    data = f' data-games="{found.games}" data-value="{winning.value}" data-margin="{winning.margin}"'
    return "".join(_change(*each) for each in found.changes) + _firing(found, cannot, show, name), data


def _change(figure: Figure, change: Comparison) -> str:
    off, on = (percent(side.value) if side.is_rate else f"{side.value:,.1f}" for side in (change.a, change.b))
    whole = 1 if change.b.is_rate else 1.25 * max(change.a.value, change.b.value) or 1
    bar = markup.bar(change.b.value / whole, tick=change.a.value / whole)
    gap = change.difference
    value, low, high = (change.format(number) for number in (gap.value, gap.low, gap.high))
    if sign := {"higher": "▲", "lower": "▼"}.get(change.verdict or ""):
        verdict = f'<span class="sl-verdict sl-clear">{sign} {value}{" points" if gap.is_rate else ""}</span>'
    else:
        verdict = f'<span class="sl-verdict">{change.verdict or "no verdict yet"}</span>'
    return (
        f'<div class="sl-change"><span>{escape(figure.title)}</span><span>{off} → <b>{on}</b></span>{bar}'
        f'<span>{verdict} <span class="sl-muted">({low} to {high})</span></span></div>'
    )


def _firing(found: Effect, cannot: str, show: str, name: str) -> str:
    if cannot or found.firing is None:
        return f'<p class="sl-fired sl-never"><span><b>It cannot fire.</b> {escape(cannot)}</span></p>'
    share, per_game, example = found.firing
    if example is None:
        words = f"<b>It never fired</b> in {how_many(share.n, 'game')}{'' if found.complete else ' so far'}."
        if any(change.difference.value for _, change in found.changes):
            words += " It still changes the moves that the bots choose."
        return f'<p class="sl-fired sl-never"><span>{words}</span></p>'
    often = f" ({per_game:.1f} times a game)" if per_game >= 0.1 else ""
    words = f"It fired in <b>{percent(share.value)}</b> of {how_many(share.n, 'game')}{often}."
    return f'<p class="sl-fired"><span>{words}</span>{form.button(show, "Show me", f"Show me {name}")}</p>'
