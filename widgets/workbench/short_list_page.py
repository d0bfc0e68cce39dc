"""The Short list tab: the kept designs side by side, with their figures and the rules that differ."""

from collections.abc import Mapping
from html import escape
from zlib import crc32

import ipywidgets as ipw

from station.analysis import Results
from station.analysis.bot_panel import quick_bots
from station.analysis.figures import headline_figures, lineup
from station.analysis.runners import runner
from station.design.differences import differences
from widgets.frame import markup
from widgets.frame.clickable import Clickable, action_button
from widgets.frame.files import download_link
from widgets.frame.panel import Notice, Remark, row, show, styled
from widgets.games.cards import figure
from widgets.workbench.bench import Bench
from widgets.workbench.comparing import cell
from widgets.workbench.design import Design
from widgets.workbench.design_history import short_list_json
from widgets.workbench.takeaway import kit_link

GAMES, SECONDS = 50_000, 0.5  # For each design: enough to tell small seat gaps apart, if that is quick.
IN_VIEW = 4
EMPTY = "<p>No design is kept yet. Keep this one, or those that Tune finds, to see them side by side.</p>"


class ShortListPage(ipw.VBox):
    def __init__(self, bench: Bench) -> None:
        self._bench, self._history = bench, bench.history
        self._removed: list[tuple[Design, int]] = []  # Each with the place that it had. The latest is last.
        self.name = ipw.Text(description="Name")
        self.keep = styled(bench.button("Keep the bench's design", self._keep, primary=True), "sl-submit")
        self.put_back = bench.button("Put it back", self._put_back)
        self.table, self._news = Clickable(bench, self._act), Notice()
        self._undoing = row(self._news, self.put_back)
        self.listed = Remark()
        super().__init__([styled(row(self.name, self.keep, self.listed), "sl-submits"), self._undoing, self.table])

    def follow(self) -> None:
        design, kept = self._history.design, self._history.short_list
        self.keep.disabled = design.draft.variant is None
        self.name.placeholder = "" if self.keep.disabled else kept.name_for(design)
        listed = f"It is on the list as “{self.name.placeholder}”. Type a name to rename it."
        self.listed.say("" if kept.place_of(design) is None else listed)
        self._removed = [each for each in self._removed if kept.place_of(each[0]) is None]
        self._news.say(f"“{self._removed[-1][0].draft['name']}” was removed." if self._removed else "")
        show(self._undoing, bool(self._removed))
        self._show({})

    async def run(self) -> None:
        played: dict[str, Results] = {}
        for design in list(self._history.short_list):
            trial = self._bench.trial(design)
            if set(design.bots) <= set(quick_bots(trial.variant)):
                trial = trial._replace(games=max(trial.games, runner().games_for(trial.variant, GAMES, SECONDS)))
            played[_key(design)] = await self._bench.runs.play(trial)
        self._show(played)

    def _show(self, played: Mapping[str, Results]) -> None:
        kept, own_game = self._history.short_list, self._history.design.draft["game"]
        games = sorted({design.draft["game"] for design in kept}, key=lambda game: game != own_game)
        tables = "".join(_table([each for each in kept if each.draft["game"] == game], played) for game in games)
        file = download_link("Download the short list", "short-list.json", short_list_json(kept))
        about = (
            "Each is played on the bench's Seed. Compare pins it as A, against the bench's design. "
            "Open and Play put it on the bench, and Undo goes back."
        )
        self.table.html = f'{tables}<p class="sl-muted">{about}</p>{file}' if kept else EMPTY

    def _keep(self) -> None:
        design, kept = self._history.design, self._history.short_list
        kept.keep(design, self.name.value.strip() or self.name.placeholder)
        self.name.value = ""
        self._bench.changed()

    def _put_back(self) -> None:
        if self._removed:
            design, place = self._removed[-1]
            self._history.short_list.keep(design, place=place)
            self._bench.changed()

    def _act(self, action: str) -> None:
        verb, _, key = action.partition(" ")
        for design in [each for each in self._history.short_list if _key(each) == key]:
            if verb == "remove":
                self._removed.append((design, self._history.short_list.index(design)))
            self._bench.use(verb, design)


def _key(design: Design) -> str:
    """By its name and not its place, so that a late click cannot land on its neighbour."""
    return str(crc32(design.draft["name"].encode()))


def _table(designs: list[Design], played: Mapping[str, Results]) -> str:
    variants = [design.draft.variant for design in designs]
    runs = [played.get(_key(design)) for design in designs]
    rows = [
        [each.title, *(figure(each.read(run), each.unit) if run else "…" for run in runs)]
        for each in headline_figures(*variants)
    ]
    rows.append(["Played by", *(escape(lineup(design.bots, ", ")) for design in designs)])
    rows.append(["Games", *(f"{run.games:,}" if run else "…" for run in runs)])
    for name, *values in differences(*variants) if len(variants) > 1 else ():
        rows.append([escape(name), *(cell(v) if v == values[0] else f"<mark>{cell(v)}</mark>" for v in values)])
    head = [variants[0].TITLE, *(f"{escape(design.draft['name'])}{_buttons(design)}" for design in designs)]
    rows.append(["", *(action_button("Remove", f"remove {_key(design)}") for design in designs)])
    more = f'<p class="sl-muted">{len(designs)} designs. Scroll sideways for all.</p>' if designs[IN_VIEW:] else ""
    return f'{more}<div class="sl-short-list">{markup.table(head, rows)}</div>'


def _buttons(design: Design) -> str:
    buttons = (action_button(label, f"{label.lower()} {_key(design)}") for label in ("Play", "Compare", "Open"))
    return f'<div class="sl-uses">{"".join(buttons)}{kit_link(design.draft.variant, "Kit")}</div>'
