"""Taking a design away: its file, a link, a kit to print, the results and the command that gives them."""

import unicodedata
from functools import lru_cache
from html import escape
from typing import Any

import ipywidgets as ipw

from station.analysis import Results
from station.analysis.figures import lineup
from station.core.variant import Variant
from station.design.draft import Draft
from station.design.sharing import pack
from station.errors import StationError
from station.pages import TOGETHER
from widgets.frame.files import download_link
from widgets.frame.host import host
from widgets.games.registry import views_of

WAITING = "<p>Waiting for the games…</p>"
MOST_CSV_GAMES = 20_000  # A larger download would strain the page's connection.


def file_stem(variant: Variant) -> str:
    """Its name's letters and digits, in any script, with hyphens between words. A command needs no quotes for it."""
    kept = "".join(c if unicodedata.category(c)[0] in "LMN" else " " for c in variant.title.lower())
    return "-".join(kept.split())[:40].rstrip("-") or "variant"


@lru_cache(maxsize=16)
def kit_link(variant: Variant, label: str) -> str:
    kit = views_of(variant).kit
    return download_link(label, f"{file_stem(variant)}-kit.html", kit(variant)) if kit else ""


def _csv(results: Results | None, stem: str) -> str:
    if results is None:
        return WAITING
    if results.games > MOST_CSV_GAMES:
        return _refusal(f"Plan {MOST_CSV_GAMES:,} games or fewer, or give the TOML file to “station simulate --csv”.")
    return download_link("Download CSV", f"{stem}.csv", results.to_csv() or "")


def _command(results: Results | None) -> str:
    if results is None:
        return WAITING
    if results.variant.house_rule is not None:
        return _refusal("A command cannot have a house rule. Use station.simulate in your notebook.")
    settings = f"--bots {lineup(results.bots)} --games {results.planned} --seed {results.seed}"
    command = escape(f"station simulate {file_stem(results.variant)}.toml {settings} --report")
    return f'<input class="sl-share" type="text" readonly aria-label="Command" value="{command}">'


def _part(title: str, body: str, about: str) -> str:
    return f'<section class="sl-card"><h4>{title}</h4><p class="sl-muted">{about}</p>{body}</section>'


def _refusal(error: object) -> str:
    return f'<p class="sl-note sl-warn">{escape(str(error))}</p>'


class Takeaway(ipw.HTML):
    def follow(self, draft: Draft, saved: str, results: Results | None = None, **report: Any) -> None:
        """`saved` is the whole bench as text, and `report` has the bots, games and seed for the link."""
        variant = draft.variant
        if variant is None:
            link = download_link("Download the unfinished design", "design.json", saved)
            about = "It cannot be played yet, but you can keep it and open it here later."
            self.value = _part("Unfinished design", link, about)
            return
        stem = file_stem(variant)
        try:
            file = download_link("Download TOML", f"{stem}.toml", variant.to_toml())
        except StationError as error:
            file = _refusal(error)
        try:
            address = escape(host().share_link("workbench", variant=pack(variant, **report)))
            link = f'<input class="sl-share" type="text" readonly aria-label="Share link" value="{address}">'
            link += f'<a href="{address}" target="_blank">Open it in a new tab</a>'
            tables = escape(host().href(TOGETHER, variant=pack(variant)))
            link += f'<p class="sl-live-only"><a href="{tables}" target="_blank">Playtest it with people</a></p>'
        except StationError as error:
            link = _refusal(error)
        bench = download_link("Download the workbench", f"{stem}.json", saved)
        printed = kit_link(variant, "Download the kit") or "This game has none."
        parts = [
            ("Share link", link, "Anyone who can reach this server gets this design, and the same figures."),
            ("Workbench file", bench, "The design with its bots, games and seed, your short list and your goals."),
            ("Variant file", file, "The rules alone, as text. It opens here and with the station command."),
            ("Print and play", printed, "The boards, the pieces and a rules sheet. Open it and print."),
            ("Results", _csv(results, stem), "One row for each game of the report."),
            ("Command", _command(results), "In the folder with the variant file, this gives the report's figures."),
        ]
        self.value = "".join(_part(*each) for each in parts)
