"""The menus for a source that is typed as figures: given chances, a two-way table or a Venn diagram.

A blank that the other figures settle shows what it comes to, and the figure that a fault names is marked.
"""

from collections.abc import Collection, Mapping
from fractions import Fraction
from functools import partial
from html import escape
from itertools import combinations
from typing import Any, Protocol

from station.ask.cross_table import MOST_LINES, CrossTable
from station.ask.given_chances import is_the_rest, written_like
from station.ask.number_tests import plainly
from station.ask.parts import LONGEST_NAME, check_names
from station.ask.sources import MOST_KINDS, DrawSource
from station.ask.typed_chances import read_chance_table, result_name
from station.ask.typed_table import read_table
from station.ask.typed_venn import read_venn
from station.ask.venn_facts import VennFacts
from station.errors import StationError, quote
from station.words import one_line
from widgets.ask.kit import Kit, line, said, spliced, unused

PASTE = "Paste"


class PutSource(Protocol):
    """`names` has the new name of whatever has only been renamed. A source that is `new` replaces the old one whole."""

    def __call__(self, source: DrawSource, *, names: Mapping[str, str] | None = None, new: bool = False) -> object: ...


class Cells:
    """Boxes for the figures of one source."""

    def __init__(self, kit: Kit, source: DrawSource) -> None:
        self._kit, self._source = kit, source
        try:
            self._counts, self._fault = source.counts, ""
        except StationError as error:
            self._counts, self._fault = {}, str(error)

    def is_at_fault(self, name: str) -> bool:
        return quote(name) in self._fault

    def filled(self, outcomes: Collection[str]) -> str:
        """What these outcomes come to, written as the typed figures are. It is "" if that is not known."""
        source = self._source
        if not (self._kit.state.revealed and any(self._counts.values()) and outcomes):
            return ""
        count = sum(self._counts[each] for each in outcomes)
        if source.is_counted:
            return plainly(count)
        typed = [fact.typed for fact in source.diagram.facts] if source.diagram else source.chances.values()
        return written_like(Fraction(count, source.size), " ".join(typed))


def chances_menus(kit: Kit, source: DrawSource, put: PutSource) -> str:
    cells, pairs = Cells(kit, source), list(source.chances.items())

    def rename(place: int, typed: str) -> None:
        new = spliced(pairs, place, (result_name(typed), pairs[place][1]))
        check_names(name for name, _ in new)
        put(source.changed(chances=dict(new)), names={pairs[place][0]: new[place][0]})

    def give(name: str, typed: str) -> None:
        put(source.changed(chances=source.chances | {name: typed}))

    def add() -> None:
        give(unused("result {}", source.chances) if not source.is_numbered else _next_number(source), "")

    def paste(text: str) -> None:
        put(source.changed(chances=read_chance_table(text)), new=True)
        kit.state.opened.discard(kit.place + PASTE)

    rows = ""
    for place, (name, typed) in enumerate(pairs):
        number, filled = place + 1, cells.filled([name])
        is_unknown = is_the_rest(typed) or (typed.strip()[-1].isalpha() and len(typed.split()) == 1)
        rows += line(
            kit.text(f"Result {number}", name, partial(rename, place), longest=LONGEST_NAME),
            kit.text(
                f"Chance of {name}",
                typed,
                partial(give, name),
                f"Chance {number}",
                "the rest",
                wrong=cells.is_at_fault(name),
            ),
            said(f"= {filled}" if filled and is_unknown else "", "sl-filled"),
            kit.cross(
                f"Take away {name}",
                partial(put, source.changed(chances=dict(spliced(pairs, place)))),
                f"Take away {number}",
            ),
            look="sl-result-row",
        )
    buttons = line(
        kit.link("Add a result", add) if len(pairs) < MOST_KINDS else "",
        kit.opener(PASTE),
        said("0.3, 30%, 3/10, rest, or x and 2x", "sl-muted"),
    )
    hint = "A table of results and chances, or\nred 0.3, blue 0.5, green rest"
    return rows + buttons + (kit.entry("Chances to read", hint, "Read it", paste, 3) if kit.is_open(PASTE) else "")


def _next_number(source: DrawSource) -> str:
    return str(int(max(map(Fraction, source.chances))) + 1)


def table_menus(kit: Kit, source: DrawSource, table: CrossTable, put: PutSource) -> str:
    cells, (down, across) = Cells(kit, source), table.labels

    def change(**changes: Any) -> None:
        new = table.changed(**changes)
        same_shape = (len(new.rows), len(new.columns)) == (len(down), len(across))
        put(source.changed(table=new), names=dict(zip(table.traits, new.traits, strict=True)) if same_shape else {})

    def rename(side: str, place: int, typed: str) -> None:
        change(**{side: spliced(getattr(table, side), place, one_line(typed))})

    def write(row: int, column: int, typed: str) -> None:
        change(cells=spliced(table.cells, row, spliced(table.cells[row], column, typed)))

    def head(side: str, place: int, tag: str) -> str:
        names, label = getattr(table, side), f"{side[:-1].title()} {place + 1}"
        kept = spliced(table.cells, place) if side == "rows" else [spliced(each, place) for each in table.cells]
        box = kit.text(label, names[place], partial(rename, side, place), longest=LONGEST_NAME)
        cross = kit.cross(f"Take away {label.lower()}", lambda: change(**{side: spliced(names, place)}, cells=kept))
        return f'<th scope="{tag}"><div>{box}{cross if len(names) > 1 else ""}</div></th>'

    def cell(row: int, column: int) -> str:
        labels = [*down[row : row + 1], *across[column : column + 1]]
        name = ", ".join(labels if len(labels) == 2 else [*labels, "total"])
        filled = cells.filled(frozenset(table.sorts).intersection(*(table.traits[label].items for label in labels)))
        typed, key = table.cells[row][column], f"Cell {row + 1}, {column + 1}"
        box = kit.text(
            name, "" if typed == "?" else typed, partial(write, row, column), key, filled, wrong=cells.is_at_fault(name)
        )
        return f"<td>{box}</td>"

    def paste(text: str) -> None:
        put(source.changed(table=read_table(text)), new=True)
        kit.state.opened.discard(kit.place + PASTE)

    high, wide = range(len(down) + 1), range(len(across) + 1)
    grid = f'<tr><td></td>{"".join(head("columns", at, "col") for at in wide[:-1])}<th scope="col">Total</th></tr>'
    for row in high:
        name = head("rows", row, "row") if row < len(down) else '<th scope="row">Total</th>'
        grid += f"<tr>{name}{''.join(cell(row, column) for column in wide)}</tr>"
    taller = {
        "rows": [*table.rows, unused("Row {}", table.rows)],
        "cells": [*table.cells[:-1], [""] * len(wide), table.cells[-1]],
    }
    wider = {
        "columns": [*table.columns, unused("Column {}", table.columns)],
        "cells": [[*each[:-1], "", each[-1]] for each in table.cells],
    }
    buttons = line(
        kit.link("Add a row", lambda: change(**taller)) if len(down) < MOST_LINES else "",
        kit.link("Add a column", lambda: change(**wider)) if len(across) < MOST_LINES else "",
        kit.link("Clear", lambda: change(cells=[[""] * len(wide) for _ in high])),
        kit.opener(PASTE),
    )
    headings = [
        kit.text(label, table.headings[at], partial(rename, "headings", at), hint=label, longest=LONGEST_NAME)
        for at, label in enumerate(("What the rows are about", "What the columns are about"))
        if down != table.rows  # A row and a column have one name.
    ]
    hint = "From a spreadsheet, a web page or a PDF, with its headings. Write ? for a blank."
    pasting = kit.entry("Table to read", hint, "Read it", paste, 4) if kit.is_open(PASTE) else ""
    return f'<div class="sl-scroll"><table class="sl-typed">{grid}</table></div>{line(*headings)}{buttons}{pasting}'


def venn_menus(kit: Kit, source: DrawSource, venn: VennFacts, put: PutSource) -> str:
    cells, circles, all_names = Cells(kit, source), venn.circles, venn.fact_names
    pairs = [" and ".join(pair) for pair in combinations(circles, 2)]
    if len(circles) == 2:
        usual = [*circles, "both", "neither", *(f"only {each}" for each in circles), " or ".join(circles), "total"]
    else:
        usual = [*circles, *pairs, "all three", "none", "total"]

    def redraw(new_circles: list[str], names: Mapping[str, str]) -> None:
        """With one circle more or less, "only A" would be another region, so its figure goes."""
        known = VennFacts(circles=new_circles).fact_names
        if len(new_circles) != len(circles):
            known = [name for name in known if name in new_circles or not name.startswith(("only ", "exactly "))]
        figures = {
            names.get(name, name): typed for name, typed in venn.figures.items() if names.get(name, name) in known
        }
        put(source.changed(venn=venn.changed(circles=new_circles, figures=figures)), names=names)

    def rename(place: int, typed: str) -> None:
        new = VennFacts(circles=spliced(circles, place, one_line(typed)))
        redraw(new.circles, dict(zip(all_names, new.fact_names, strict=True)))

    def write(name: str, typed: str, keep: bool = False) -> None:
        """The latest goes last, so that a clash is put down to it."""
        figures = {other: each for other, each in venn.figures.items() if other != name}
        put(source.changed(venn=venn.changed(figures=figures | ({name: typed} if keep or typed.strip() else {}))))

    def box(name: str) -> str:
        regions = venn.regions if name == "total" else venn.traits[name].items if name in venn.traits else ()
        key, typed = f"Figure {all_names.index(name) + 1}", venn.figures.get(name, "")
        control = kit.text(name, typed, partial(write, name), key, cells.filled(regions), wrong=cells.is_at_fault(name))
        return f'<label data-key="{key}"><span>{escape(name)}</span>{control}</label>'

    shown = usual + [name for name in all_names if name in venn.figures and name not in usual]
    names = [
        kit.text(f"Circle {at + 1}", name, partial(rename, at), longest=LONGEST_NAME) for at, name in enumerate(circles)
    ]
    if len(circles) == 2:
        third = "C" if "c" not in map(str.casefold, circles) else unused("Circle {}", circles)
        resize = kit.link("Add a circle", lambda: redraw([*circles, third], {"both": pairs[0]}))
    else:
        resize = kit.cross("Take away circle 3", lambda: redraw(circles[:2], {pairs[0]: "both"}))
    others = {"": "Another figure…"} | {name: name for name in all_names if name not in shown}
    return (
        kit.entry(
            "Sentence to read",
            "such as 40% A, 50% B, 5% both",
            "Read it",
            lambda text: put(source.changed(venn=read_venn(text)), new=True),
            keep=True,
        )
        + line(said("Circles"), *names, resize)
        + f'<div class="sl-boxes">{"".join(map(box, shown))}</div>'
        + line(
            kit.tick(
                "Independent", venn.independent, lambda on: put(source.changed(venn=venn.changed(independent=on)))
            ),
            kit.menu("Another figure", others, "", lambda name: write(name, "", keep=True)),
            kit.link("Clear", lambda: put(source.changed(venn=venn.changed(figures={})))),
        )
    )
