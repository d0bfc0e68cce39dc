"""The list of a class's tables, a way to open one, and what the finished games add up to."""

import secrets
from collections.abc import Callable
from html import escape

import ipywidgets as ipw

import station
from station.analysis.bot_panel import quick_bots
from station.core.loading import read_toml
from station.core.variant import Variant
from station.design.sharing import pack, unpack
from station.formats.files import VARIANT_LIMIT
from station.words import how_many
from widgets.frame import markup
from widgets.frame.clickable import Clickable, action_button
from widgets.frame.files import Upload
from widgets.frame.panel import Panel, row, set_menu, styled
from widgets.games.registry import views_of
from widgets.live.line import News
from widgets.live.seats import occupant
from widgets.table.setup import for_players
from widgets.table.side import badge

PACES = ("steady", "brisk", "fast")
_STAGES = {"waiting": "waiting to begin", "playing": "playing", "over": "finished"}


class Lobby(ipw.VBox):
    def __init__(self, panel: Panel, ask: Callable[..., object], on_action: Callable[[str], object]) -> None:
        self._panel, self._ask = panel, ask
        self._presets: list[Variant] = [station.load(name) for name in station.presets()]
        self._variants = self._presets
        self._bag: str | None = None
        self._token = secrets.token_hex(8)
        self.tables, self.results = Clickable(panel, on_action), ipw.HTML()
        self.rules = panel.watch(ipw.Dropdown(description="Rules"), lambda _: self._follow_rules())
        self.players, self.bot = ipw.Dropdown(description="Players"), ipw.Dropdown(description="Bots")
        self.pace = ipw.Dropdown(description="Speed", options=PACES, value="brisk")
        self.upload = Upload(panel, "Use a variant file", self._use_file, accept=".toml", limit=VARIANT_LIMIT)
        opener = panel.button("Open a table", self.open_table, primary=True)
        opening = styled(row(self.rules, self.players, self.bot, self.pace, opener, self.upload), "sl-card")
        super().__init__([opening, self.tables, self.results])
        self.offer(self._presets[0])

    def offer(self, variant: Variant) -> None:
        """Put these rules at the top of the menu, and choose them."""
        usual = next((each for each in self._presets if each.title == variant.title), variant)
        if not variant.is_like(usual):
            variant = variant.replace(name=f"{variant.title}, changed")
        self._list(variant, chosen=variant.title)
        self._follow_rules()

    def _use_file(self, _name: str, data: bytes) -> None:
        self.offer(read_toml(data))

    def _list(self, variant: Variant, chosen: str) -> None:
        self._variants = [variant, *(each for each in self._variants if each.title != variant.title)]
        titles = [each.title for each in self._variants]
        with self._panel.quietly():
            set_menu(self.rules, [(_label(each), n) for n, each in enumerate(self._variants)], titles.index(chosen))

    def open_table(self) -> None:
        variant = for_players(self._variants[self.rules.value], self.players.value)
        self._ask("open", token=self._token, rules=pack(variant), bot=self.bot.value, pace=self.pace.value)

    def show(self, news: News) -> None:
        if news["bag"] and news["bag"] != self._bag:
            bag, chosen = unpack(news["bag"]), self._variants[self.rules.value]
            if chosen is self._presets[0]:
                self.offer(bag)
            else:
                self._list(bag, chosen.title)
            self._bag = news["bag"]
        cards = "".join(map(_card, news["tables"])) or '<p class="sl-muted">No table is open yet. Open the first.</p>'
        self.tables.html = f'<div class="sl-tables">{cards}</div>'
        self.results.value = "".join(map(_results, news["results"]))

    def left(self) -> None:
        """The page has gone to a table, so the next press is for a new one."""
        self._token = secrets.token_hex(8)

    def _follow_rules(self) -> None:
        variant = self._variants[self.rules.value]
        set_menu(self.players, variant.options()["players"].values, variant.players)
        set_menu(self.bot, quick_bots(variant), views_of(variant).bot)


def _label(variant: Variant) -> str:
    return variant.title if variant.TITLE in variant.title else f"{variant.TITLE}: {variant.title}"


def _card(table: News) -> str:
    number, stage = table["number"], table["stage"]
    seats = "".join(f"<li>{badge(n)}{occupant(table, n)}</li>" for n in range(len(table["seats"])))
    if table["mine"] is not None:
        buttons = action_button("Look again" if stage == "over" else "Back to my seat", f"watch {number}", primary=True)
    else:
        buttons = action_button("Watch", f"watch {number}")
        if any(not seat["name"] for seat in table["seats"]):
            buttons = action_button("Take a seat", f"sit {number}", primary=True) + buttons
    return (
        f'<section class="sl-card" data-table="{number}"><h3>Table {number}: {escape(table["title"])}</h3>'
        f'<p class="sl-muted">{_STAGES[stage]}</p><ul>{seats}</ul>{buttons}</section>'
    )


def _results(pooled: News) -> str:
    rows = [[escape(cell or "playing…") for cell in line] for line in pooled["rows"]]
    head = ["", "The class, with a 95% interval", f"“{escape(pooled['bot'])}” bots in every seat"]
    return f"<h3>{escape(pooled['title'])}: {how_many(pooled['games'], 'game')} finished</h3>{markup.table(head, rows)}"
