"""The grid, the tree, the tables and the Venn diagram with boxes in place of their answers. All text is escaped."""

from collections.abc import Callable, Mapping, Sequence
from html import escape
from typing import Any

from station.chance.counting import OTHER, TreePath
from station.chance.distribution import Distribution, fraction_text
from station.chance.draws import FEW_CANDIES
from station.chance.events import ORDINALS, Hand
from station.course.answers import LONGEST
from station.course.filling import bayes, tree, two_way
from station.course.filling.grid import square_name
from station.course.filling.task import FillTask, FillWork
from station.course.filling.venn import EITHER
from station.words import listing
from widgets.views.counting import venn
from widgets.views.parts import chip

MOST_ACROSS = 6  # Pairs that fit beside a two-way table.
_MARK = '<span class="sl-mark" aria-hidden="true"></span>'


class Boxes:
    """Draws a task's gaps as far as the work has come: settled, open or still to come."""

    def __init__(self, task: FillTask, work: FillWork) -> None:
        self.step, self._gaps, self._entries = work.passed, task.gaps, work.entries
        self.open = {gap.name for gap in task.steps[work.passed].gaps}
        self._settled = {gap.name for step in task.steps[: work.passed] for gap in step.gaps}

    def box(self, name: str) -> str:
        gap = self._gaps[name]
        if name in self._settled:
            return f'<span class="sl-gap sl-settled">{escape(gap.settled(self._entries[name]))}</span>'
        if name not in self.open:
            return '<span class="sl-gap sl-later"></span>'
        keys = ' inputmode="numeric"' * (gap.kind == "number")
        field = f'<input type="text" name="{name}" aria-label="{escape(gap.label)}" maxlength="{LONGEST}"{keys}>'
        return f'<span class="sl-gap">{field}{_MARK}</span>'

    def tick(self, name: str, ways: int, place: str) -> str:
        about = escape(f"{self._gaps[name].label} ({place})")
        return f'<input type="checkbox" name="{name}" aria-label="{about}" data-ways="{ways}">{_MARK}'

    def lines(self, *names: str) -> str:
        """A line with its label for each of these gaps, once it is open."""
        return "".join(
            f'<div class="sl-ask"><span>{escape(self._gaps[name].label)}&nbsp;=</span>{self.box(name)}</div>'
            for name in names
            if name in self.open
        )


def blank_grid(boxes: Boxes, heads: Sequence[str], ways: Sequence[Sequence[int]], put_back: bool) -> str:
    weighted, lines = max(map(max, ways)) > 1, []
    for down, one in enumerate(heads):
        cells = []
        for across, two in enumerate(heads):
            name, count = square_name(boxes.step, (down, across)), ways[down][across]
            face = chip(one, heads) + chip(two, heads) + f"<b>{count:,}</b>" * weighted
            if not count:
                cells.append('<td class="sl-none" title="cannot happen"></td>')
            elif name in boxes.open:
                tick = boxes.tick(name, count, f"row {down + 1}, column {across + 1}" + f", {count:,} ways" * weighted)
                cells.append(f'<td>{tick}<span aria-hidden="true">{face}</span></td>')
            else:
                cells.append(f'<td class="sl-out" title="ruled out"><span aria-hidden="true">{face}</span></td>')
        lines.append(f'<tr><th scope="row">{chip(one, heads)}</th>{"".join(cells)}</tr>')
    top = "".join(f'<th scope="col">{chip(colour, heads)}</th>' for colour in heads)
    notes = ["Each square counts as the number written in it." if weighted else "Every square is equally likely."]
    notes += ["A striped square would need the same candy twice."] * any(0 in line for line in ways)
    return _beside(
        f'<table class="sl-space" style="--across:{len(heads) + 1}">'
        f"<caption>First draw down, second draw across, {'not ' * (not put_back)}put back</caption>"
        f"<tr><td></td>{top}</tr>{''.join(lines)}</table>",
        f'<output class="sl-fact"></output><p class="sl-muted">{" ".join(notes)}</p>',
    )


def blank_tree(boxes: Boxes, paths: Mapping[Hand, TreePath], bag: Mapping[str, int], put_back: bool) -> str:
    """A CSS grid with a row for each path. Each draw has a column of forks and one of branches."""
    through, depth = tree.nodes(paths), len(next(iter(paths)))

    def place(column: int, rows: Sequence[int]) -> str:
        return f'style="grid-area:{rows[0] + 2}/{column}/span {len(rows)}"'

    parts = [
        f'<small style="grid-area:1/{2 * level + 2}">{ORDINALS[level].title()} draw</small>' for level in range(depth)
    ]
    for node, rows in through.items():
        if node:
            candy = '<span class="sl-chip sl-rest">rest</span>' if node[-1] == OTHER else chip(node[-1], bag)
            box = boxes.box(tree.branch_name(node, rows[0]))
            parts.append(f'<div class="sl-branch" {place(2 * len(node), rows)}>{box}{candy}</div>')
        ends = [under[0] - rows[0] + len(under) / 2 for other, under in through.items() if other and other[:-1] == node]
        if ends:
            strokes = "".join(f"M0 {len(rows) / 2}L1 {end}" for end in ends)
            parts.append(
                f'<div class="sl-fork" {place(2 * len(node) + 1, rows)}><svg aria-hidden="true" '
                f'viewBox="0 0 1 {len(rows)}" preserveAspectRatio="none"><path d="{strokes}"/></svg></div>'
            )
    if depth > 1:
        parts.append(f'<small style="grid-area:1/{2 * depth + 1}">Whole path</small>')
        for number in range(len(paths)):
            box = boxes.box(tree.path_name(number))
            parts.append(f'<div class="sl-path" {place(2 * depth + 1, [number])}>{box}</div>')
    holds = listing(f"{count:,} {colour}" for colour, count in bag.items())
    if put_back and len(bag) > 1 == len(set(bag.values())) and sum(bag.values()) > FEW_CANDIES:
        holds = f"{len(bag)} colours, all equally common"
    rule = "Each candy is put back." if put_back else "Each candy stays out."
    return _beside(
        f'<div class="sl-tree" style="--depth:{depth};--paths:{len(paths)}">{"".join(parts)}</div>',
        f"<p>The bag holds {escape(holds)}. <b>{rule * (depth > 1)}</b></p>{boxes.lines(tree.TOTAL)}",
    )


def all_pairs(heads: Sequence[str], ways: Sequence[Sequence[int]]) -> str:
    """A small `grid` to count from, or nothing if its squares are too many or not equally likely."""
    if len(heads) > MOST_ACROSS or max(map(max, ways)) > 1:
        return ""
    squares = "".join(
        f"<span>{(chip(one, heads) + chip(two, heads)) * count}</span>"
        for one, line in zip(heads, ways, strict=True)
        for two, count in zip(heads, line, strict=True)
    )
    return (
        '<div class="sl-muted">Every pair, first draw on the left</div>'
        f'<div class="sl-pairs" style="--across:{len(heads)}">{squares}</div>'
    )


def blank_two_way(boxes: Boxes, a: Any, b: Any, total: int, pairs: str) -> str:
    """`pairs` is what there is to count, as HTML. It shows until the table is full."""

    def cell(x: bool | None, y: bool | None) -> str:
        inside = f"{total:,}" if (x, y) == (None, None) else boxes.box(two_way.cell_name((x, y)))
        return f'<td class="{"sl-total" * (None in (x, y))}">{inside}</td>'

    top = "".join(f'<th scope="col">{escape(str(name))}</th>' for name in (a, ~a, "total"))
    lines = "".join(
        f'<tr><th scope="row">{escape(str(name))}</th>{"".join(cell(x, y) for x in two_way.SIDES)}</tr>'
        for name, y in zip((b, ~b, "total"), two_way.SIDES, strict=True)
    )
    return _beside(
        f'<table class="sl-two-way"><caption>Equally likely ways</caption><tr><td></td>{top}</tr>{lines}</table>',
        boxes.lines(two_way.ROW, two_way.COLUMN) or pairs,
    )


def blank_venn(boxes: Boxes, a: Any, b: Any, ways: Mapping[two_way.Cell, int]) -> str:
    """The boxes lie over the picture. A margin is a share of the width, so they stay in place as it shrinks."""
    places = "".join(
        f'<span style="left:{x / venn.WIDTH:.1%};margin-bottom:{(venn.HEIGHT - y) / venn.WIDTH:.1%}">'
        f"{boxes.box(two_way.cell_name(region))}</span>"
        for region, (x, y) in venn.PLACES.items()
    )
    told = {"in all": (None, None), f"with {a}": (True, None), f"with {b}": (None, True), "with both": (True, True)}
    lines = "".join(f"<tr><td>{ways[cell]:,}</td><td>{escape(name)}</td></tr>" for name, cell in told.items())
    return _beside(
        f'<div class="sl-regions">{venn.venn(str(a), str(b), {})}{places}</div>',
        f'<table class="sl-told-ways"><caption>Equally likely ways</caption>{lines}</table>{boxes.lines(EITHER)}',
    )


def blank_bayes(boxes: Boxes, prior: Distribution, name: Callable[[Any], object], clue: str | None, event: Any) -> str:
    ticked = prior.matches(event) if bayes.EVENT in boxes.open else lambda _: False
    lines = "".join(
        f'<tr class="{"sl-hit" * bool(ticked(value))}">'
        f'<th scope="row">{escape(str(name(value)))}{" ✓" * bool(ticked(value))}</th><td>{fraction_text(before)}</td>'
        + "".join(f"<td>{boxes.box(f'{column}{row}')}</td>" for column in bayes.COLUMNS)
        + "</tr>"
        for row, (value, before) in enumerate(prior.items())
    )
    heads = ("before", "× chance of the clue", "= both", "÷ sum = after")
    top = "".join(f'<th scope="col">{head}</th>' for head in heads)
    caption = f"<caption>The clue: {escape(clue)}</caption>" if clue else ""
    sums = f'<tr><th scope="row">sum</th><td>1</td><td></td><td>{boxes.box(bayes.CLUE)}</td><td>1</td></tr>'
    return _beside(
        f'<table class="sl-bayes">{caption}<tr><td></td>{top}</tr>{lines}{sums}</table>', boxes.lines(bayes.EVENT)
    )


def _beside(picture: str, aside: str) -> str:
    return f'<div class="sl-scroll sl-picture">{picture}</div><div class="sl-about">{aside}</div>'
