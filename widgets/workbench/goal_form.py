"""The Tune tab's form: what the designer wants, and what may change to get it."""

import re
from collections.abc import Callable
from functools import partial
from typing import Annotated, Any

import ipywidgets as ipw
from pydantic import BaseModel, Field

from station.analysis.bot_panel import panel_trials, quick_bots
from station.analysis.figures import Figure, figures, find_figure, rounded
from station.core.bots import built_in
from station.core.variant import Variant
from station.design.measuring import SECONDS
from station.design.space import OPTIONS, DesignSpace
from station.errors import StationError, quote
from widgets.frame.panel import Panel, Remark, row, set_menu, show, styled, unlabelled
from widgets.games.registry import views_of
from widgets.workbench.bench import Bench

MOST_ROWS = 6
TIMES = {"10 seconds": 10, f"{SECONDS} seconds": SECONDS, "2 minutes": 120, "10 minutes": 600}
EVERY_BOT = "*"
Typed = Annotated[str, Field(max_length=40)]


class Wishes(BaseModel):
    """The form as it is kept. A row has a figure's key, its two ends as typed, and a bot or nothing."""

    rows: list[tuple[Typed, Typed, Typed, Typed]] = Field(max_length=MOST_ROWS)
    fixed: list[str] = ["players"]  # The groups and the options that may not change.
    allowed: list[str] = []  # Of the options that make the game what it is, those that may change all the same.
    seconds: int = SECONDS

    @classmethod
    def usual(cls, variant: Variant) -> "Wishes":
        return cls(rows=[(key, low, high, "") for key, low, high in views_of(variant).goals])

    def goals(self, variant: Variant) -> dict[str, tuple[str, str]]:
        """As `station.tune` takes them. On the page a share is always in percent."""
        goals = {}
        for key, *ends, bot in self.rows:
            figure = find_figure(variant, key)
            if not "".join(ends).strip():
                raise StationError(f"“{figure.title}” has no range. Fill in one end or both, or remove that goal.")
            low, high = (_read_end(end, figure) for end in ends)
            for each in quick_bots(variant) if bot == EVERY_BOT else [bot]:
                if (name := f"{key}@{each}".removesuffix("@")) in goals:
                    raise StationError(f"“{figure.title}” has two goals for the same bots. Remove one.")
                goals[name] = low, high
        if not goals:
            raise StationError("Add a goal first.")
        return goals

    def options(self, space: DesignSpace) -> dict[str, bool]:
        """Whether each may change."""
        usual = {f"rules.{part}": f"rules.{part}" not in self.fixed for part in space.edits if "." not in part}
        return usual | {f"rules.{part}": f"rules.{part}" in self.allowed for part in space.defining}

    def vary(self, variant: Variant) -> list[str]:
        space = DesignSpace(variant)
        options = [part for part, is_free in self.options(space).items() if is_free]
        free = [group for group in ("players", *space.groups) if group not in self.fixed]
        if not (parts := [part for group in free for part in (options if group == OPTIONS else [group])]):
            raise StationError("Tick something that may change.")
        return parts


def _read_end(typed: str, figure: Figure) -> str:
    sign = "%" if figure.unit else ""
    number, name = typed.strip().removesuffix(sign).strip().replace("−", "-"), f"“{figure.title}”"
    if not number:
        return ""
    if not re.fullmatch(r"-?(\d+\.?\d*|\.\d+)", number):
        raise StationError(f"{name}: {quote(typed)} is not a number. Type one such as 5 or 2.5.")
    if figure.unit and abs(float(number)) > 100:
        raise StationError(f"{name} goes up to 100{figure.unit}, so {number} is too much.")
    if figure.unit and 0 < float(number) < 1 and "%" not in typed:
        raise StationError(f"{name} is out of 100, so {number} may be a slip. Type {number}% if you do mean that.")
    return number + sign


class GoalRow(ipw.HBox):
    def __init__(self, panel: Panel, changed: Callable[[], object], remove: Callable[[], object]) -> None:
        self.figure = styled(unlabelled(ipw.Dropdown(), "Figure"), "sl-goal-figure")
        self.low, self.high = (ipw.Text(description=word, placeholder="any") for word in ("from", "to"))
        self.bots = ipw.Dropdown(description="with")
        self.unit = styled(ipw.HTML(), "sl-goal-unit")
        self.now = styled(Remark(), "sl-goal-now")
        self.controls = (self.figure, self.low, self.high, self.bots)
        for control in self.controls:
            panel.watch(control, lambda _: changed())
        self.remove = panel.button("Remove", remove)
        super().__init__([self.figure, row(self.low, self.high, self.unit), self.bots, self.now, self.remove])
        styled(self, "sl-row", "sl-goal")

    def follow(self, variant: Variant, wish: tuple[str, ...]) -> None:
        known, (key, low, high, bot) = figures(variant), wish
        titles = {each.key: each.title for each in known.values()}
        bots = {"": "my bots", **{name: name for name in built_in(variant)}, EVERY_BOT: "each bot but search"}
        for menu, offered, chosen in ((self.figure, titles, key), (self.bots, bots, bot)):
            offered.setdefault(chosen, chosen)  # Such as the fifth seat's, after a player has left.
            set_menu(menu, [(text, value) for value, text in offered.items()], chosen)
        self.low.value, self.high.value = low, high
        self.unit.value = known[key].unit.strip() if key in known else ""


class GoalForm(ipw.VBox):
    """`wishes` has the form of each game that has been tuned or typed in."""

    def __init__(self, bench: Bench) -> None:
        self._bench = bench
        self.wishes: dict[str, Wishes] = {}
        self.rows: list[GoalRow] = []
        self.ticks: dict[str, Any] = {}
        self._rows, self._groups, self._options = ipw.VBox(), row(), styled(row(), "sl-goal-options")
        self.add = bench.button("Add a goal", self._add, repeatable=True)
        self.which = bench.watch(ipw.ToggleButton(description="Which options…"), lambda _: self._draw())
        self.seconds = bench.watch(ipw.Dropdown(description="for up to", options=TIMES), lambda _: self._read())
        self._may = ipw.HTML("<b>May change:</b>")
        super().__init__([self._rows, self._groups, self._options])

    def follow(self, variant: Variant) -> None:
        self._variant = variant
        self._draw()

    @property
    def current(self) -> Wishes:
        return self.wishes.get(self._variant.game) or Wishes.usual(self._variant)

    def _set(self, **changes: Any) -> None:
        self.wishes[self._variant.game] = self.current.model_copy(update=changes)
        self._bench.save()

    def _read(self) -> None:
        rows = [tuple(control.value[:40] for control in each.controls) for each in self._rows.children]
        ticked = {part: tick.value for part, tick in self.ticks.items() if tick in self._offered}
        fixed = [part for part in ticked if not ticked[part] and part not in self._defining]
        allowed = [part for part in self._defining if ticked[part]]
        same_menus = [each[::3] for each in rows] == [each[::3] for each in self.current.rows]
        redraw = not same_menus or fixed != self.current.fixed
        self._set(rows=rows, fixed=fixed, allowed=allowed, seconds=self.seconds.value)
        if redraw:  # Never for a typed key, or a slow answer would undo the keys after it.
            self._draw()

    def _add(self) -> None:
        rows = self.current.rows
        key = next(key for key in figures(self._variant) if all(key != each[0] for each in rows))
        self._set(rows=[*rows, (key, "", "", "")][:MOST_ROWS])
        self._draw()

    def _remove(self, index: int) -> None:
        self._set(rows=[each for place, each in enumerate(self.current.rows) if place != index])
        self._draw()

    def _draw(self) -> None:
        wishes, space = self.current, DesignSpace(self._variant)
        for index in range(len(self.rows), len(wishes.rows)):
            self.rows.append(GoalRow(self._bench, self._read, partial(self._remove, index)))
        with self._bench.quietly():
            for each, wish in zip(self.rows, wishes.rows, strict=False):
                each.follow(self._variant, wish)
            groups = [self._tick(g, g.capitalize(), g not in wishes.fixed) for g in (*space.groups, "players")]
            options = [
                self._tick(part, space.title_of(part.removeprefix("rules.")), is_free)
                for part, is_free in wishes.options(space).items()
            ]
            self.seconds.value = wishes.seconds if wishes.seconds in TIMES.values() else SECONDS
        self._offered, self._defining = [*groups, *options], [f"rules.{part}" for part in space.defining]
        self._rows.children, self._options.children = self.rows[: len(wishes.rows)], options
        self._groups.children = [self._may, *groups, self.which]
        self.add.disabled, self.which.disabled = len(wishes.rows) >= MOST_ROWS, OPTIONS in wishes.fixed
        show(self._options, self.which.value and not self.which.disabled)
        self._bench.start("goals", self._measure)

    async def _measure(self) -> None:
        """Show beside each goal where the bench's design stands."""
        trial = self._bench.trial()
        known, trials = figures(trial.variant), {"": trial} | panel_trials(trial)
        for each in self.rows:
            each.now.say("")
        for each, (key, _, _, bot) in zip(self.rows, self.current.rows, strict=False):
            if key in known and bot in trials:
                found = await self._bench.runs.figure(known[key], trials[bot])
                each.now.say(f"now {rounded(found, known[key].unit)[0]}")

    def _tick(self, part: str, title: str, is_free: bool) -> Any:
        if part not in self.ticks:
            self.ticks[part] = self._bench.tick_box(title, self._read)
        self.ticks[part].value = is_free
        return self.ticks[part]
