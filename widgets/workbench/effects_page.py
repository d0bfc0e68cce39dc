"""The Effects tab: each rule of the design, with its switch and what it does."""

import time
from collections.abc import Callable
from functools import partial
from html import escape
from typing import Any

from station.analysis import Results
from station.analysis.plan import Trial
from station.core.registry import entry_of
from station.design import effects
from station.design.draft import Draft
from station.drawing import form
from widgets.frame.controls import Controls
from widgets.games.building import Listed, RuleBuilder
from widgets.games.registry import VIEWS
from widgets.workbench import effect_cards as cards
from widgets.workbench.bench import Bench

REDRAW_SECONDS = 0.4  # Between redraws, while the other rules are being measured.


def builder_of(draft: Draft) -> RuleBuilder:
    return VIEWS[draft["game"]].builder


def rules_of(draft: Draft) -> dict[str, Listed]:
    """By key: the game's own list, and then each option that is a rule by itself."""
    builder = builder_of(draft)
    rules = {rule.key: rule for rule in builder.listed(draft)}
    for name in draft.kind.OWN_OPTIONS:
        key, option = f"rules.{name}", draft.kind.options()[name]
        sentence = option.help
        if builder.option_sentence:
            said = {each: builder.option_sentence(name, each) for each in effects.on_settings(draft, key)}
            sentence = " ".join(f"“{each}”: {words}" if len(said) > 1 else words for each, words in said.items())
        rules.setdefault(key, Listed(key, "Options", option.title, sentence, cards.OPTION_PICTURE))
    return rules


class EffectsPage(Controls):
    """`on_action` gets what is for the left side to do. `on_moment` gets a rule, and games in which it fired."""

    def __init__(
        self, bench: Bench, on_action: Callable[[str, Any], object], on_moment: Callable[[Listed, Results], object]
    ) -> None:
        super().__init__(bench, self._act)
        self.add_class("sl-effects-page")
        self._bench, self._on_action, self._on_moment = bench, on_action, on_moment
        self.opened = ""  # The key of the rule whose form is open.
        self.on_draw: Callable[[], object] = lambda: None
        self._draft: Draft | None = None
        self._rules: dict[str, Listed] = {}
        self._settings: dict[str, list[Any]] = {}  # For each rule, those that are measured.
        self._changed: list[str] = []
        self._at_fault: list[str] = []
        self._found: dict[str, tuple[str, str]] = {}  # As HTML, by the action of its "Show me".
        self._examples: dict[str, tuple[Listed, Trial]] = {}  # By the same.
        self._waiting, self._drawn, self._lines = "", 0.0, 2

    # What shows

    def follow(self) -> None:
        """Drop every figure, and list the rules as they are now."""
        draft, before = self._bench.history.design.draft, self._states()
        if draft != self._draft:
            self._draft, self._rules = draft, rules_of(draft)
            self._settings = {key: effects.on_settings(draft, key) for key in self._rules}
            self._changed = [key for key, state in self._states().items() if before and before.get(key) != state]
            self._lines = len(effects.effect_figures(draft.variant or draft.kind.build({})))
            names = {key: rule.name for key, rule in self._rules.items()}
            self._at_fault = effects.at_fault(draft, names, next(iter(self._changed), self.opened))
        self._found, self._examples = {}, {}
        self.wait("Measuring…" if draft.variant else "No figures until the design can be played.")

    def _states(self) -> dict[str, tuple[str, Any]]:
        draft = self._draft
        return {key: (r.sentence, effects.setting_of(draft, key)) for key, r in self._rules.items()} if draft else {}

    def wait(self, words: str) -> None:
        """What to say in place of figures that have not come."""
        self._waiting = words
        self.draw()

    def draw(self) -> None:
        if self._draft is None or self._bench.tabs.value != "Effects":
            return
        parts, group = [], ""
        for key, rule in self._rules.items():
            if rule.group != group:
                group = rule.group
                parts.append(f'<h3 data-key="{group}">{group}</h3>')
            parts.append(cards.rule_card(self._draft, rule, self.effects_of(key), is_open=key == self.opened))
        self.html = "".join(parts) + cards.SMALL_PRINT
        self._drawn = time.monotonic()
        self.on_draw()

    def effects_of(self, key: str) -> str:
        draft = self._draft
        if draft is None or draft != self._bench.history.design.draft or key not in self._rules:
            return ""
        boxes = []
        waiting = form.note(draft.problem) if key in self._at_fault else f'<p class="sl-muted">{self._waiting}</p>'
        for place, setting in enumerate(self._settings[key]):
            body, data = self._found.get(f"show {place} {key}", (waiting, ""))
            lead = "" if effects.is_on(draft, key) else cards.supposing(setting)
            boxes.append(cards.effect_box(lead, body, self._lines, data))
        return "".join(boxes)

    # Measuring

    async def run(self, trial: Trial, played: Results) -> None:
        """`played` has the design's own games. The rule that has just changed is measured first."""
        draft = self._bench.history.design.draft

        left = sorted(self._rules, key=lambda key: not effects.is_on(draft, key))
        while left:
            is_first = len(left) == len(self._rules)
            left.remove(key := min(left, key=lambda key: (key not in self._changed, key != self.opened)))
            for place, setting in enumerate(self._settings[key]):
                await self._measure(draft, key, setting, f"show {place} {key}", trial, played)
            if is_first or key == self.opened or not left:
                self.draw()

    async def _measure(self, draft: Draft, key: str, setting: Any, action: str, trial: Trial, played: Results) -> None:
        is_on, rule = effects.is_on(draft, key), self._rules[key]
        other = effects.switched(draft, key, effects.off_setting(draft, key) if is_on else setting)
        if other.variant is None:
            words = f"Switched {'off' if is_on else 'on'}, the design could not be played. {other.problem}"
            self._found[action] = f'<p class="sl-fired sl-never">{escape(words)}</p>', ""
            return
        with_it = trial if is_on else trial._replace(variant=other.variant)
        cannot = entry_of(trial.variant).own_rules.why_it_cannot_fire(with_it.variant, key)
        among = sum(map(len, self._settings.values()))

        runs, tried = self._bench.runs, trial._replace(variant=other.variant)

        def effect(own: Results, others: Results) -> effects.Effect:
            return effects.effect(key, others, own, among) if is_on else effects.effect(key, own, others, among)

        def show(found: effects.Effect) -> None:
            self._found[action] = cards.effect_html(found, cannot, action, rule.name)
            if found.firing and found.firing.example is not None:
                self._examples[action] = rule, with_it._replace(games=max(found.firing.example + 1, 2))
            if self._is_due():
                self.draw()

        def show_so_far(results: Results) -> None:
            if self._is_due() and not results.complete:
                show(effect(played, results))

        found = effect(played, await runs.play(tried, show_so_far))
        if (games := found.games_needed) > found.games:
            show(found.unfinished())
            found = effect(await runs.play(trial._replace(games=games)), await runs.play(tried._replace(games=games)))
        show(found)

    def _is_due(self) -> bool:
        return time.monotonic() > self._drawn + REDRAW_SECONDS

    # Clicks

    def _act(self, action: str, value: Any) -> None:
        if not action.startswith("show "):
            self._on_action(action, value)
        elif action in self._examples:
            self._bench.start("moment", partial(self._open_game, *self._examples[action]))

    async def _open_game(self, rule: Listed, trial: Trial) -> None:
        self._on_moment(rule, await self._bench.runs.play(trial))
