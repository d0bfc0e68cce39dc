"""How much each open question in the table rules matters."""

from typing import Any

import ipywidgets as ipw

import station
from station.analysis.bot_panel import quick_bots
from station.analysis.figures import headline_figures
from station.analysis.plan import Trial
from station.analysis.runners import runner, slow_note
from station.core.registry import GAMES, entry_of
from widgets.frame import markup
from widgets.frame.catch_up import CatchUp
from widgets.frame.panel import Panel, Remark, row, set_menu, styled
from widgets.games.cards import figure
from widgets.games.registry import views_of
from widgets.workbench.bench import tabs
from widgets.workbench.comparing import corrected, gap, verdict
from widgets.workbench.runs import Runs

SECONDS = 30  # The longest that the table should take to fill.


class Rulings(Panel):
    """Plays the usual rules against the other reading of each ruling, on paired seeds."""

    def __init__(self, games: int = 10_000, seed: int = 1) -> None:
        super().__init__("table/table", "workbench/workbench")
        self._games, self._seed = games, seed
        self._presets = {entry.variant.TITLE: entry.preset for entry in GAMES.values() if entry.rulings}
        self.game = self.watch(tabs(*self._presets), lambda _: self._choose_game())
        self.players = self.watch(ipw.Dropdown(description="Players"), lambda _: self.start("run", self._run))
        self.bots = self.watch(ipw.Dropdown(description="Bots"), lambda _: self.start("run", self._run))
        self.progress, self.found = Remark(), ipw.HTML()
        self._runs = Runs(self.progress.say)
        styled(self, "sl-table", "sl-rulings")
        self.arrange(row(self.game, self.players, self.bots), self.found, self.progress, CatchUp(self))
        self._choose_game()

    def _choose_game(self) -> None:
        variant = station.load(self._presets[self.game.value])
        with self.quietly():
            set_menu(self.players, variant.options()["players"].values, variant.players)
            set_menu(self.bots, quick_bots(variant), views_of(variant).bot)
        self.start("run", self._run)

    async def _run(self) -> None:
        variant = station.load(self._presets[self.game.value]).replace(players=self.players.value)
        rulings = entry_of(variant).rulings
        self.found.value, self.progress.value = "", "Playing…"
        await runner().ready(variant, self.progress.say)  # Only then is it known whether Numba loads.
        games = runner().games_for(variant, self._games, SECONDS / (len(rulings) + 1))
        trial = Trial(variant, [self.bots.value] * variant.players, games, self._seed)
        self.progress.say(f"Playing…{slow_note(variant)}")
        ours = await self._runs.play(trial)
        shown = headline_figures(variant)[:2]
        count = len(rulings) * len(shown)
        rows: list[Any] = [["<b>The usual rules</b>", *(figure(each.read(ours)) for each in shown)]]
        for ruling in rulings:
            other = await self._runs.play(trial._replace(variant=variant.replace(**ruling.change)))
            found = [each.compare(ours, other, rows=count) for each in shown]
            readings = f"<span class='sl-muted'>Ours: {ruling.ours}</span> Other reading: {ruling.other}"
            rows.append([f"<b>{ruling.question}</b><br>{readings}", *(f"{verdict(c)}<br>{gap(c)}" for c in found)])
            self.found.value = markup.table(["With the other reading…", *(each.title for each in shown)], rows)
        self.progress.say(corrected(count, games) + slow_note(variant))
