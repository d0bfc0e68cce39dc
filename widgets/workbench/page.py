"""The workbench: change a rule on the left, and see on the right what it does to the game."""

from functools import cached_property
from typing import Any
from zlib import crc32

import ipywidgets as ipw

import station
from station.analysis import Results
from station.analysis.bot_panel import panel_trials
from station.analysis.figures import figures, lineup
from station.analysis.plan import Trial
from station.analysis.runners import slow_note
from station.core.registry import entry_of
from station.design.draft import Draft
from station.formats.files import FILE_LIMIT, lower_keys, parse_json
from station.words import listing
from widgets.frame.catch_up import CatchUp
from widgets.frame.files import Upload
from widgets.frame.host import host
from widgets.frame.keeping.autosave import Autosave
from widgets.frame.panel import Notice, row, show, styled, unlabelled
from widgets.games.building import Listed
from widgets.games.registry import VIEWS
from widgets.table.table import REPLAY, Table
from widgets.workbench import report
from widgets.workbench.bench import ANOTHER, ANOTHER_PINNED, TABS, Bench
from widgets.workbench.comparing import ComparePage
from widgets.workbench.design_history import short_list_json
from widgets.workbench.designer import Designer
from widgets.workbench.effects_page import EffectsPage
from widgets.workbench.inventor import Inventor
from widgets.workbench.sent_design import SentDesign
from widgets.workbench.short_list import MOST_DESIGNS
from widgets.workbench.short_list_page import ShortListPage
from widgets.workbench.sweeping import SweepPage
from widgets.workbench.takeaway import Takeaway
from widgets.workbench.tune_page import TunePage


class Workbench(Bench):
    """Design a variant of any game. With `keep`, a name, the browser keeps it all through a reload."""

    def __init__(self, variant: Any = "classic", *, keep: str = "") -> None:
        super().__init__(variant)
        self.results: Results | None = None  # Those that the report shows.
        self._build()
        if keep:
            self._keep_under(keep)
        self._lay_out()
        self.changed()
        rules = self.variant.rules_in_force() if self.edited.sent and self.variant else ()
        if any(rule.startswith("cards.") for rule in rules):  # A card in a link is what its sender wants to show.
            self.designer.tabs.value = "Invent"

    def load(self, data: str | bytes) -> None:
        """Open the contents of a variant file, a saved design or a short list."""
        self.replacing(ANOTHER, lambda: self._open(data))

    # Building

    def _build(self) -> None:
        presets = [(each.title, each) for game in VIEWS for each in self.presets.values() if each.game == game]
        if self.variant not in dict(presets).values():  # Kept work would hide a variant that its notebook has changed.
            presets.insert(0, (f"{self.variant.title}, as in the notebook", self.variant))
        self.preset = unlabelled(ipw.Dropdown(options=[("Start from…", ""), *presets]), "Start from")
        self.watch(self.preset, self._take)
        self.watch(self.tabs, self._turn_page)
        self.undo, self.redo = self.button("Undo", self._undo), self.button("Redo", self._redo)
        self.upload = Upload(
            self, "Open a file", lambda _, data: self.load(data), accept=".toml,.json", limit=FILE_LIMIT
        )
        self.effects = EffectsPage(self, self._from_effects, self._open_moment)
        self.inventor = Inventor(self, self.effects)
        self.effects.on_draw = self.inventor.draw
        self.designer, self.edited = Designer(self, self.inventor), SentDesign(self)
        self.halt = self.button("Stop", self._stop_or_go)
        self.problem, self.headline = Notice(), ipw.HTML()
        self.report = report.Report(self, self._open_example)
        self.pin = self.button("Pin this design as A", self._pin, primary=True)
        self.compare, self.sweep, self.tune = ComparePage(self.pin, self.runs), SweepPage(self), TunePage(self)
        self.short_list, self.takeaway = ShortListPage(self), styled(Takeaway(), "sl-takeaway")
        self.forms = {"tune": self.tune, "sweep": self.sweep}

    def _lay_out(self) -> None:
        pages = (self.report, self.effects, self.tune, self.short_list, self.compare, self.sweep)
        self._pages = dict(zip(TABS, (*pages, self.report, self.takeaway), strict=True))
        self._page = styled(ipw.VBox([self.report]), "sl-results")
        self._status = styled(ipw.VBox([self.problem, row(self.headline, self.halt), self.progress]), "sl-status")
        self._grid = styled(ipw.Box([self._status, styled(self.designer, "sl-design"), self._page]), "sl-bench-grid")
        self._playing = styled(ipw.VBox(), "sl-bench-play")
        files = row(self.preset, self.undo, self.redo, self.upload, *filter(None, [self.autosave]))
        tools = styled(row(files, row(self.games, self.seed)), "sl-tools")
        styled(self, "sl-table", "sl-bench")
        self.arrange(tools, self.notice, self.edited, self.tabs, self._grid, self._playing, CatchUp(self))

    @cached_property
    def table(self) -> Table:
        table = Table(self.variant or "classic")
        table.on_change(lambda _: self._keep_game(table))
        if self.autosave:
            table.on_discard = self.autosave.set_aside
        self._playing.children = [table]
        return table

    # Opening and keeping

    def _keep_under(self, key: str) -> None:
        if link := host().query("variant"):
            self.edited.open_link(link)
            if self.edited.sent:  # Edits to a shared design are kept apart, so that a link never overwrites one's own.
                key = f"{key}-{crc32(link.encode())}"
        if rule := self.history.design.draft.house_rule:  # So are the designs for each house rule.
            key = f"{key}-{rule.name}"
        self.autosave = Autosave(key, self._restore, filename="design.json", on_return=self._bring_back)

    def place(self) -> dict[str, str]:
        return {"inventing": self.effects.opened} if self.designer.tabs.value == "Invent" else {}

    def _keep_game(self, table: Table) -> None:
        self._game = table.record if table.begun else ""
        self.save()

    def _restore(self, text: str) -> None:
        self._open(text, afresh=True)
        show(self.edited, self.edited.sent is not None)
        self.changed()

    def _bring_back(self, text: str) -> None:
        self.notice.clear()
        if "moves" in lower_keys(parse_json(text, station.VariantError), "file", station.VariantError):
            self.tabs.value = "Play"  # First, since turning to it may start a game of the design.
            self.table.restore(text)
        else:
            self.load(text)

    def _open(self, data: str | bytes, *, afresh: bool = False) -> None:
        saved, left_out = self.history.open(data, afresh=afresh)
        with self.reporting():
            self.read_settings(saved)
        if (game := saved.get("play")) and isinstance(game, str):
            with self.reporting():
                self.table.restore(game)
        for key, form in self.forms.items():
            if key in saved:
                with self.reporting():
                    form.read(saved[key])
        if "short_list" in saved and "design" not in saved:
            with self.quietly():
                self.tabs.value = "Short list"
        if afresh and isinstance(rule := saved.get("inventing"), str):
            with self.quietly():
                self.effects.opened, self.designer.tabs.value, self.tabs.value = rule, "Invent", "Effects"
        if left_out:
            names = listing(f"“{each.draft.variant.title}”" for each in left_out)
            about = f"For the short list: {names}"
            self.set_aside("There was no room on the short list", short_list_json(left_out), about)
            cure = "bring back the rest from “Earlier work”" if self.autosave else "open the file again"
            full = f"The short list holds {MOST_DESIGNS} designs, so it had no room for {names}."
            self.notice.say(f"{full} Remove some, then {cure}.", "warn")

    # Changing the design

    def _undo(self) -> None:
        if self.history.future:
            self.history.undo()
            self.changed()
        else:
            self.replacing("Before Undo", self.history.undo)

    def _redo(self) -> None:
        self.history.redo()
        self.changed()

    def _take(self, preset: Any) -> None:
        with self.quietly():
            self.preset.value = ""
        self.notice.clear()
        self.replacing(ANOTHER, lambda: self.history.start_from(Draft.of(preset)))

    def _from_effects(self, action: str, value: Any) -> None:
        if action.startswith("edit "):
            self.designer.tabs.value = "Invent"
        self.inventor.act(action, value)

    def _pin(self) -> None:
        if self.history.pinned:
            self.replacing(ANOTHER_PINNED, self.history.pin)
        else:
            self.history.pin()
            self.changed()

    def changed(self) -> None:
        self.designer.follow()
        self.undo.disabled, self.redo.disabled = not self.history.past, not self.history.future
        problem = self.history.design.draft.problem
        self.problem.say(problem and f"This design cannot be played yet, and is kept as it is.\n{problem}", "warn")
        self.pin.disabled = bool(problem)
        self.edited.follow()
        self.save()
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

    def _restart(self) -> None:
        """Drop the work in hand and all that it showed, and begin on the design as it is now."""
        self.stop("simulate")
        self.stop("goals")
        self.stop("moment")
        self.results = None
        self.compare.clear()
        self.sweep.clear()
        styled(self._grid, "sl-outdated")
        self.inventor.draw()
        if self.tabs.value == "Effects":
            self.effects.follow()
        elif self.tabs.value == "Take away":
            self._show_takeaway()
        elif self.tabs.value == "Tune":
            self.tune.follow()
        elif self.tabs.value == "Short list":
            self.short_list.follow()
        elif self.tabs.value == "Sweep" and self.variant:
            self.sweep.follow(self.variant)
        self._offer("Stop" if self.variant else "")
        if self.variant is None:
            self.headline.value = self.progress.value = ""
            self.report.clear()
            if self.tabs.value == "Short list":
                self.start("simulate", self.short_list.run)
        else:
            if slow := slow_note(self.variant):  # The first games may be long in coming.
                self.progress.say(f"Playing…{slow}")
            self.start("simulate", self._simulate)

    def _show_takeaway(self, results: Results | None = None) -> None:
        design = self.history.design
        self.takeaway.follow(design.draft, self.text(), results, bots=design.bots, **self.settings)

    def _offer(self, label: str) -> None:
        self.halt.description = label
        show(self.halt, bool(label))
        if label == "Run again" and self.tabs.value == "Effects":
            self.effects.wait("Not measured. Press “Run again”.")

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
        trial, page = self.trial(), self.tabs.value
        try:
            if page == "Compare":
                await self.compare.run(self.history.pinned and self.trial(self.history.pinned), trial, self._show)
            else:
                results = await self.runs.play(trial, self._show)
                if page == "Sweep":
                    await self.sweep.run(trial, results)
                elif page == "Effects":
                    await self.effects.run(trial, results)
                elif page == "Take away":
                    self._show_takeaway(results)
                elif page == "Short list":
                    await self.short_list.run()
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
        self.progress.say(f"{count}, played by {bots}. Brackets are 95% intervals.{slow}")
        self._grid.remove_class("sl-outdated")
        if self.tabs.value == "Report":
            self.report.follow(results)

    async def _finish_report(self, trial: Trial, results: Results) -> None:
        edge = await self.runs.figure(figures(trial.variant)["skill"], trial)
        skill = report.skill(edge, entry_of(trial.variant).skilled_bot)
        panel = {name: await self.runs.play(each) for name, each in panel_trials(trial).items()}
        self.report.follow(results, skill, panel)

    def _open_example(self, action: str) -> None:
        if self.results is not None:
            number = report.example(self.results, action)
            self.table.load(self.results.game(number), list(self.results.bots), paused=True)
            self.table.drawers.pull_out(REPLAY)
            self.table.notice.say(f"This is game {number:,} of the report. Drag Step to watch it from the start.")
            self.tabs.value = "Play"

    def _open_moment(self, rule: Listed, results: Results) -> None:
        self.tabs.value = "Play"  # First, since turning to it starts a game of the design, which may lack this rule.
        self.table.load(results.moment(rule.key), list(results.bots), paused=True)
        self.table.drawers.pull_out(REPLAY)
        tried = "" if results.variant == self.variant else " It is switched on for this game only."
        self.table.notice.say(f"“{rule.name}” has just fired.{tried} Drag Step to see what led to it.")
