"""What the workbench's tabs share: the designs, the games and the seed, and the browser's copy of it all."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any

import ipywidgets as ipw
from pydantic import BaseModel, Field

import station
from station.analysis.plan import Trial
from station.analysis.runners import runner
from station.design.draft import Draft
from station.errors import VariantError
from station.formats.checking import validated
from station.formats.files import parse_json
from widgets.frame.keeping.autosave import Autosave
from widgets.frame.panel import Panel, Remark, set_menu, styled
from widgets.workbench.design import Design
from widgets.workbench.design_history import DesignHistory, short_list_json
from widgets.workbench.runs import Runs

TABS = ("Report", "Effects", "Tune", "Short list", "Compare", "Sweep", "Play", "Take away")
GAMES = (500, 2_000, 10_000, 50_000, 200_000)
USUAL_GAMES, SECONDS = 10_000, 5  # For the first report, at most.
MOST_SEED = 10**9
ANOTHER, ANOTHER_PINNED = "Before another design", "Before another design was pinned"


class SavedSettings(BaseModel):
    games: int = Field(ge=2, le=max(GAMES))
    seed: int = Field(ge=0, le=MOST_SEED)


def tabs(*names: str) -> Any:
    return styled(ipw.ToggleButtons(options=names), "sl-tabs")


class Bench(Panel):
    def __init__(self, variant: Any) -> None:
        super().__init__("table/table", "workbench/workbench", "workbench/builder")
        self.history = DesignHistory(Draft.of(station.load(variant)))
        self.presets = {name: station.load(name) for name in station.presets()}
        self._untouched = [self.history.design.draft, *map(Draft.of, self.presets.values())]
        games = runner().games_for(self.variant, USUAL_GAMES, SECONDS)
        self.games = ipw.Dropdown(description="Games", options=_games_menu([games]), value=games)
        self.seed = styled(ipw.BoundedIntText(1, max=MOST_SEED, description="Seed"), "sl-seed")
        for control in (self.games, self.seed):
            self.watch(control, lambda _: self.changed())
        self.tabs = tabs(*TABS)
        self.progress = styled(Remark(), "sl-progress")
        self.runs = Runs(self.progress.say)
        self.autosave: Autosave | None = None
        self.forms: dict[str, Any] = {}  # The tabs that are saved with the design. Each has `written` and `read`.
        self._game = ""  # The record of the game on the Play tab, once one has begun.

    @property
    def variant(self) -> Any:
        """The design as a variant, or None while it cannot be played."""
        return self.history.design.draft.variant

    @property
    def settings(self) -> dict[str, int]:
        """With a design's rules and bots, these fix every figure of its report."""
        return {"games": self.games.value, "seed": self.seed.value}

    def read_settings(self, saved: Mapping[str, Any]) -> None:
        """Take whichever is given. Another device may have offered a number of games that this one does not."""
        wording = "Its games and seed could not be used, so the figures will differ. {}"
        settings = validated(SavedSettings, self.settings | dict(saved), VariantError, wording)
        offered = [games for _, games in self.games.options]
        with self.quietly():
            set_menu(self.games, _games_menu([settings.games, *offered]), settings.games)
            self.seed.value = settings.seed

    def trial(self, design: Design | None = None) -> Trial:
        design = design or self.history.design
        return Trial(design.draft.variant, design.bots, self.games.value, self.seed.value)

    def changed(self) -> None:
        """Save the bench, and have the whole page follow it."""
        raise NotImplementedError

    def use(self, action: str, design: Design, start: Design | None = None) -> None:
        """Do what a button says, for a design on the short list or one that was tuned from `start`."""
        history = self.history
        self.notice.clear()
        if action == "keep":
            history.short_list.keep(design)
            self.changed()
        elif action == "remove":  # Only the short list is set aside, so that bringing it back leaves the bench alone.
            about = f"The short list with “{design.draft['name']}”"
            self.set_aside("Before a design left the short list", short_list_json(history.short_list), about)
            history.short_list.remove(design)
            self.changed()
        elif action != "compare":
            self.replacing(ANOTHER, lambda: history.take(design))
        elif start or design.draft["game"] != history.design.draft["game"]:
            self.replacing(ANOTHER, lambda: history.take(design, pinned=start or design))
        else:
            self.replacing(ANOTHER_PINNED, lambda: history.take(history.design, pinned=design))
        self.tabs.value = {"play": "Play", "compare": "Compare", "open": "Report"}.get(action, self.tabs.value)

    # Keeping

    def text(self, **more: Any) -> str:
        """All but the game in play."""
        return self.history.to_json(**self.settings, **more, **self._filled_forms())

    def about(self) -> str:
        """What the bench holds, or "" if it is a fresh start."""
        history, design = self.history, self.history.design
        more = design.seats or history.pinned or history.short_list or self._filled_forms()
        if design.draft in self._untouched and not more:
            return ""
        return f"Design: {design.draft['name'] or design.draft.kind.TITLE}"

    def _filled_forms(self) -> dict[str, Any]:
        return {key: data for key, form in self.forms.items() if (data := form.written())}

    def save(self) -> None:
        if self.autosave:
            text = self.text(play=self._game, **self.place())
            self.autosave.save(text, self.about() or ("A game" if self._game else ""))

    def place(self) -> dict[str, str]:
        """Where the designer is at work, for a reload to come back to."""
        return {}

    def set_aside(self, why: str, text: str, about: str) -> None:
        if self.autosave:
            self.autosave.set_aside(why, text, about)

    def replacing(self, why: str, change: Callable[[], object]) -> None:
        """Make a change to the whole design. Undo lasts only until a reload, so the old one is set aside."""
        text, about = self.text(), self.about()
        change()
        only_adds = {"short_list": None}  # Such a change never takes from the short list.
        if self.autosave and parse_json(text) | only_adds != parse_json(self.text()) | only_adds:
            self.set_aside(why, text, about)
        self.changed()


def _games_menu(more: Iterable[int]) -> list[tuple[str, int]]:
    return [(f"{games:,}", games) for games in sorted({*GAMES, *more})]
