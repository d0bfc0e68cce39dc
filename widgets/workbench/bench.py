"""The workbench: change a rule on the left, and see on the right what it does to the game."""

from collections.abc import Callable
from functools import cached_property
from html import escape
from typing import Any

import ipywidgets as ipw

import station
from station.analysis import Results
from station.analysis.bot_panel import panel_trials
from station.analysis.figures import figures, lineup
from station.analysis.plan import Trial
from station.analysis.runners import runner, slow_note
from station.core.registry import entry_of
from station.design.draft import Draft
from station.formats.files import VARIANT_LIMIT
from widgets.frame.catch_up import CatchUp
from widgets.frame.clickable import Clickable
from widgets.frame.files import SaveCharts, Upload
from widgets.frame.host import host
from widgets.frame.panel import Notice, Panel, row, show, styled, unlabelled
from widgets.games.registry import VIEWS
from widgets.table.table import Table
from widgets.workbench import report
from widgets.workbench.comparing import ComparePage
from widgets.workbench.design import Design
from widgets.workbench.design_history import DesignHistory
from widgets.workbench.designer import Designer, tabs
from widgets.workbench.report_settings import ReportSettings
from widgets.workbench.runs import Runs
from widgets.workbench.saved_bench import SavedBench
from widgets.workbench.short_list_page import ShortListPage
from widgets.workbench.sweeping import SweepPage
from widgets.workbench.takeaway import Takeaway
from widgets.workbench.tune_page import TunePage

USUAL_GAMES, SECONDS = 10_000, 5  # For the first report, at most.
TABS = ("Report", "Tune", "Short list", "Compare", "Sweep", "Play", "Take away")


class Workbench(Panel):
    """Design a variant of any game. With `keep`, a name, the browser keeps it all through a reload."""

    def __init__(self, variant: Any = "classic", *, keep: str = "") -> None:
        super().__init__("table/table", "workbench/workbench")
        self.history = DesignHistory(Draft.of(station.load(variant)))
        self.results: Results | None = None  # Those that the report shows.
        self._build()
        self.kept = SavedBench(self, keep, host().query("variant") if keep else None, self._changed)
        self._lay_out()
        self._changed()

    @property
    def variant(self) -> Any:
        """The design as a variant, or None while it cannot be played."""
        return self.history.design.draft.variant

    def load(self, data: str | bytes) -> None:
        """Open the contents of a variant file, a saved design or a short list."""
        self.kept.replacing("Before another design", lambda: self.kept.open(data))

    # Building

    def _build(self) -> None:
        presets = [(each.title, each) for game in VIEWS for each in map(station.load, station.presets(game))]
        if self.variant not in dict(presets).values():  # Kept work would hide a variant that its notebook has changed.
            presets.insert(0, (f"{self.variant.title}, as in the notebook", self.variant))
        self.preset = self.watch(
            unlabelled(ipw.Dropdown(options=[("Start from…", ""), *presets]), "Start from"), self._take
        )
        self.undo = self.button("Undo", self._undo)
        self.redo = self.button("Redo", lambda: self._do(self.history.redo))
        self.upload = Upload(
            self, "Open a file", lambda _, data: self.load(data), accept=".toml,.json", limit=VARIANT_LIMIT
        )
        self.designer = Designer(self, self.history, self._changed)
        self.tabs = self.watch(tabs(*TABS), self._turn_page)
        self.settings = ReportSettings(self, runner().games_for(self.variant, USUAL_GAMES, SECONDS), self._changed)
        self.games, self.seed = self.settings.games, self.settings.seed
        self.halt = self.button("Stop", self._stop_or_go)
        self.problem, self.headline, self.progress = Notice(), ipw.HTML(), styled(ipw.HTML(), "sl-muted", "sl-progress")
        self._runs = Runs(lambda text: setattr(self.progress, "value", text))
        SaveCharts()  # Now, as a page that is loading would miss one made by the first report.
        self.report = Clickable(self, self._open_example)
        self.pin = self.button("Pin this design as A", self._pin, primary=True)
        self.compare = ComparePage(self.pin, self._runs)
        self.sweep = SweepPage(self, self._runs, self._changed)
        self.tune = TunePage(self, self.history, self._runs, self._trial, self._use, lambda: self.kept)
        self.short_list = ShortListPage(self, self.history, self._runs, self._use, self._changed)
        self.takeaway = styled(Takeaway(), "sl-takeaway")

    def _lay_out(self) -> None:
        pages = (self.report, self.tune, self.short_list, self.compare, self.sweep, self.report, self.takeaway)
        self._pages = dict(zip(TABS, pages, strict=True))
        self._page = styled(ipw.VBox([self.report]), "sl-results")
        self._status = styled(ipw.VBox([self.problem, row(self.headline, self.halt), self.progress]), "sl-status")
        self._grid = styled(ipw.Box([self._status, styled(self.designer, "sl-design"), self._page]), "sl-bench-grid")
        self._playing = ipw.VBox()
        files = row(self.preset, self.undo, self.redo, self.upload, *filter(None, [self.kept.autosave]))
        tools = styled(row(files, row(self.games, self.seed)), "sl-tools")
        styled(self, "sl-table", "sl-bench")
        self.arrange(tools, self.notice, self.kept.edited, self.tabs, self._grid, self._playing, CatchUp(self))

    @cached_property
    def table(self) -> Table:
        table = Table(self.variant or "classic")
        self.kept.follow(table)
        self._playing.children = [table]
        return table

    # Changing the design

    def _do(self, action: Callable[[], object]) -> None:
        action()
        self._changed()

    def _undo(self) -> None:
        if self.history.future:
            self._do(self.history.undo)
        else:
            self.kept.replacing("Before Undo", self.history.undo)

    def _take(self, preset: Any) -> None:
        with self.quietly():
            self.preset.value = ""
        self.notice.clear()
        self.kept.replacing("Before another design", lambda: self.history.start_from(Draft.of(preset)))

    def _pin(self) -> None:
        if self.history.pinned:
            self.kept.replacing("Before another design was pinned", self.history.pin)
        else:
            self._do(self.history.pin)

    def _use(self, action: str, design: Design, start: Design | None = None) -> None:
        """Do what a button says, for a design on the short list or one that was tuned from `start`."""
        history, page = self.history, {"play": "Play", "compare": "Compare", "open": "Report"}.get(action)
        if action == "keep":
            self._do(lambda: history.short_list.keep(design))
        elif action == "remove":
            self._do(lambda: self.kept.remove(design))
        elif action != "compare":
            self.kept.replacing("Before another design", lambda: history.take(design))
        elif start or design.draft["game"] != history.design.draft["game"]:
            self.kept.replacing("Before another design", lambda: history.take(design, pinned=start or design))
        else:
            self.kept.replacing("Before another design was pinned", lambda: history.take(history.design, design))
        self.tabs.value = page or self.tabs.value

    def _changed(self) -> None:
        self.designer.follow()
        self.undo.disabled, self.redo.disabled = not self.history.past, not self.history.future
        problem = self.history.design.draft.problem
        self.problem.say(problem and f"This design cannot be played yet, and is kept as it is.\n{problem}", "warn")
        self.pin.disabled = bool(problem)
        self.kept.save()
        self._turn_page(self.tabs.value)

    def _turn_page(self, name: str) -> None:
        playing = name == "Play" and self.variant is not None
        show(self._grid, not playing)
        show(self._playing, playing)
        self._page.children = [self._pages[name]]
        if playing:
            self.stop("simulate")
            self.table.propose(self.variant, "design")
        else:
            self._restart()

    # Simulating

    def _trial(self, design: Design | None = None) -> Trial:
        design = design or self.history.design
        return Trial(design.draft.variant, design.bots, self.games.value, self.seed.value)

    def _restart(self) -> None:
        """Drop the work in hand and all that it showed, and begin on the design as it is now."""
        self.stop("simulate")
        self.stop("goals")
        self.results = None
        self.compare.clear()
        self.sweep.clear()
        styled(self._grid, "sl-outdated")
        if self.tabs.value == "Take away":
            self._show_takeaway()
        elif self.tabs.value == "Tune":
            self.tune.follow()
        elif self.tabs.value == "Short list":
            self.short_list.follow()
        elif self.tabs.value == "Sweep" and self.variant:
            self.sweep.follow(self.variant)
        self._offer("Stop" if self.variant else "")
        if self.variant is None:
            self.headline.value = self.progress.value = self.report.html = ""
            if self.tabs.value == "Short list":
                self.start("simulate", lambda: self.short_list.run(self._trial))
        else:
            if slow := slow_note(self.variant):  # The first games may be long in coming.
                self.progress.value = escape(f"Playing…{slow}")
            self.start("simulate", self._simulate)

    def _show_takeaway(self, results: Results | None = None) -> None:
        design = self.history.design
        self.takeaway.follow(design.draft, self.kept.text(), results, bots=design.bots, **self.settings.written())

    def _offer(self, label: str) -> None:
        self.halt.description = label
        show(self.halt, bool(label))

    def _stop_or_go(self) -> None:
        if self.halt.description == "Stop":
            self.stop("simulate")
            self.sweep.status.clear()
            so_far = "The numbers are from the games so far, and there is no verdict."
            self.progress.value = f"Stopped. {'No game had ended.' if self.results is None else so_far}"
            self._offer("Run again")
        else:
            self._restart()

    async def _simulate(self) -> None:
        trial, page = self._trial(), self.tabs.value
        try:
            if page == "Compare":
                await self.compare.run(self.history.pinned and self._trial(self.history.pinned), trial, self._show)
            else:
                results = await self._runs.play(trial, self._show)
                if page == "Sweep":
                    await self.sweep.run(trial, results)
                elif page == "Take away":
                    self._show_takeaway(results)
                elif page == "Short list":
                    await self.short_list.run(self._trial)
                elif page == "Report":
                    await self._finish_report(trial, results)
        except Exception:
            self._offer("Run again")
            raise
        self._offer("")

    def _show(self, results: Results) -> None:
        self.results = results
        self.headline.value = report.headline(results)
        count = f"{results.games:,} games" if results.complete else f"{results.games:,} of {results.planned:,} games"
        slow, bots = slow_note(results.variant), lineup(results.bots, ", ")
        self.progress.value = escape(f"{count}, played by {bots}. Brackets are 95% intervals.{slow}")
        self._grid.remove_class("sl-outdated")
        if self.tabs.value == "Report":
            self.report.html = report.report(results, report.MEASURING)

    async def _finish_report(self, trial: Trial, results: Results) -> None:
        edge = await self._runs.figure(figures(trial.variant)["skill"], trial)
        skill = report.skill(edge, entry_of(trial.variant).skilled_bot)
        panel = {name: await self._runs.play(each) for name, each in panel_trials(trial).items()}
        self.report.html = report.report(results, skill, panel)

    def _open_example(self, action: str) -> None:
        if self.results is not None:
            number = report.example(self.results, action)
            self.table.load(self.results.game(number), list(self.results.bots), paused=True)
            self.table.notice.say(f"This is game {number:,} of the report. Drag Step to watch it from the start.")
            self.tabs.value = "Play"
