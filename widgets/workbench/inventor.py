"""The Invent tab: the buttons that make a rule, the form of the one that is open, and a gallery to start from."""

from functools import cached_property
from html import escape
from typing import Any

from station.design.draft import Draft
from station.design.effects import switched
from station.drawing import form
from station.errors import StationError
from widgets.frame.controls import Controls
from widgets.games.building import Edited, Opened
from widgets.games.registry import VIEWS
from widgets.workbench import effect_cards as cards
from widgets.workbench.bench import ANOTHER, Bench
from widgets.workbench.effects_page import EffectsPage, builder_of, rules_of


def _read_back(opened: Opened) -> str:
    return f'<p class="sl-read-back" aria-live="polite">{escape(opened.rule.sentence)}</p>'


class Inventor(Controls):
    """Which rule is open is kept by the Effects tab, which marks it, and measures it early."""

    def __init__(self, bench: Bench, effects: EffectsPage) -> None:
        super().__init__(bench, self._act)
        self.add_class("sl-inventor")
        self._bench, self._effects = bench, effects
        self._news: tuple[Draft | None, str] = (None, "")  # As HTML. It shows while the design is still that one.
        self._renamed = ("", "")  # A click may have been made on a rule's old name.
        self._example: Draft | None = None  # The last that was taken from the gallery.
        self._top = self._foot = self._first_shelf = ""

    def follow(self, draft: Draft) -> None:
        builder = builder_of(draft)
        news = self._news[1] if self._news[0] == draft else ""
        tools = f'<div class="sl-rule-tools" data-key="tools">{builder.tools(draft)}</div>'
        if opened := builder.opened(draft, self._effects.opened):
            self._top, self._foot = tools + self._form(draft, opened), _read_back(opened) + news
        else:
            welcome = f'<div class="sl-rule-welcome" data-key="welcome">{builder.welcome(draft)}</div>'
            self._top, self._foot = tools + news + welcome + self._gallery(draft), ""
        self.draw()

    def draw(self) -> None:
        """On a small screen the Effects tab is far below, so the open rule's effect shows here too."""
        effect = self._effects.effects_of(self._effects.opened) if self._bench.tabs.value == "Effects" else ""
        foot = f'<div class="sl-rule-foot" data-key="foot">{self._foot}<div class="sl-effects">{effect}</div></div>'
        self.html = self._top + (foot if self._foot else "")

    def _form(self, draft: Draft, opened: Opened) -> str:
        rule, is_listed = opened.rule, opened.is_listed
        buttons = form.button("delete", opened.deletion, enabled=is_listed) + form.button("open ", "Done")
        title = f'{rule.picture}<h4 tabindex="-1">{escape(rule.name)}</h4>'
        head = f'<div class="sl-rule-head">{title}{cards.rule_switch(draft, rule) if is_listed else ""}{buttons}</div>'
        return f'<div class="sl-rule-form" data-key="{rule.group}">{head}{opened.fields}</div>'

    # The gallery

    def _gallery(self, draft: Draft) -> str:
        """The design's own game comes first, but a click in the gallery moves nothing. A house rule has one game."""
        if draft != self._example:
            self._first_shelf = draft["game"]
        games = [self._first_shelf, *(game for game in VIEWS if game != self._first_shelf and not draft.house_rule)]
        return "".join(self._shelves[game] for game in games)

    @cached_property
    def _shelves(self) -> dict[str, str]:
        shelves = {}
        for game, views in VIEWS.items():
            tiles, title = "", ""
            for preset, line in views.builder.examples.items():
                variant = self._bench.presets[preset]
                own = [rule for rule in rules_of(Draft.of(variant)).values() if not rule.key.startswith("rules.")]
                picture, title = own[-1].picture if own else cards.OPTION_PICTURE, variant.TITLE
                words = f"<span><b>{escape(variant.title)}</b> {escape(line)}</span>"
                tiles += f'<button class="sl-example" data-action="example {preset}">{picture}{words}</button>'
            shelves[game] = tiles and f'<h4>Start from an example: {title}</h4><div class="sl-gallery">{tiles}</div>'
        return shelves

    # Clicks

    def _act(self, action: str, value: Any) -> None:
        bench, (verb, _, rest) = self._bench, action.partition(" ")
        draft, key = bench.history.design.draft, self._effects.opened
        if verb == "show":
            self._effects.act(action, value)
        elif verb == "example":
            self._example = example = Draft.of(bench.presets[rest])
            self._effects.opened = ""
            bench.replacing(ANOTHER, lambda: bench.history.start_from(example))
        elif verb in ("open", "edit"):
            self._take(Edited(draft, self._now_called(rest, draft)))
            self.wants_focus = verb == "edit"
        elif verb == "switch":
            if (rule := self._now_called(rest, draft)) in rules_of(draft):
                self._take(Edited(switched(draft, rule, value), key))
        else:
            try:
                edited = builder_of(draft).edited(draft, key, action, value)
            except StationError as error:
                self._take(Edited(draft, key, str(error)), "bad")
            else:
                if verb == "rename":
                    self._renamed = (key, edited.key)
                self._take(edited)

    def _now_called(self, key: str, draft: Draft) -> str:
        old, new = self._renamed
        return new if key == old and builder_of(draft).opened(draft, key) is None else key

    def _take(self, edited: Edited, tone: str = "info") -> None:
        bench, design = self._bench, self._bench.history.design
        self._effects.opened, self._news = edited.key, (edited.draft, form.note(edited.news, tone))
        if edited.draft != design.draft:
            bench.history.put(design._replace(draft=edited.draft))
            bench.changed()
        else:
            self.follow(design.draft)
            self._effects.draw()
            bench.save()
