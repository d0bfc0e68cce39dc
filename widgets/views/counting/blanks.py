"""The grid, the tree, the tables and the Venn diagram with boxes in place of their answers. All text is escaped."""

from collections.abc import Callable, Mapping, Sequence
from fractions import Fraction
from html import escape
from typing import Any

from station.ask.answers import LONGEST
from station.chance.counting import OTHER, TreePath
from station.chance.distribution import Distribution
from station.chance.draws import FEW_CANDIES
from station.chance.events import ORDINALS, Hand
from station.chance.item_pictures import Signs, bag_picture, chip
from station.chance.items import HasBag, item_name, nouns
from station.chance.showing import fraction_text
from station.core.bags import is_endless
from station.course.filling import bayes, tree, two_way
from station.course.filling.grid import square_name
from station.course.filling.task import FillTask, FillWork
from station.course.filling.venn import EITHER
from station.drawing import venn
from station.words import listing
from widgets.frame.charts.words import worded_picture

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
        keys = ' inputmode="numeric"' if gap.kind == "number" else ""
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


def grid_caption(bag: HasBag, put_back: bool) -> str:
    if is_endless(bag):
        return "First down, second across"
    return f"First draw down, second draw across, {'put back' if put_back else 'not put back'}"


def grid_notes(heads: Sequence[Any], ways: Sequence[Sequence[int]]) -> list[str]:
    """How likely the squares are, and then why any is striped."""
    notes = ["Every square is equally likely."]
    if max(map(max, ways)) > 1:
        notes = ["The squares are not equally likely: each counts as the number written in it."]
    if any(0 in line for line in ways):
        notes.append(f"A striped square would need the same {nouns(heads).one} twice.")
    return notes


def blank_grid(
    boxes: Boxes, heads: Sequence[Any], ways: Sequence[Sequence[int]], caption: str, bag: HasBag, signs: Signs
) -> str:
    faces = {item: chip(item, heads, signs=signs) for item in heads}
    weighted, lines = max(map(max, ways)) > 1, []
    for down, one in enumerate(heads):
        cells = []
        for across, two in enumerate(heads):
            name, count = square_name(boxes.step, (down, across)), ways[down][across]
            face = faces[one] + faces[two]
            place = f"row {down + 1}, column {across + 1}"
            if weighted:
                face, place = f"{face}<b>{count:,}</b>", f"{place}, {count:,} ways"
            if not count:
                cells.append('<td class="sl-none" title="cannot happen"></td>')
            elif name in boxes.open:
                cells.append(f'<td>{boxes.tick(name, count, place)}<span aria-hidden="true">{face}</span></td>')
            else:
                cells.append(f'<td class="sl-out" title="ruled out"><span aria-hidden="true">{face}</span></td>')
        lines.append(f'<tr><th scope="row">{faces[one]}</th>{"".join(cells)}</tr>')
    top = "".join(f'<th scope="col">{faces[item]}</th>' for item in heads)
    return _beside(
        f'<table class="sl-space" style="--across:{len(heads) + 1}">'
        f"<caption>{caption}</caption>"
        f"<tr><td></td>{top}</tr>{''.join(lines)}</table>",
        f'<output class="sl-fact"></output><p class="sl-muted">{" ".join(grid_notes(heads, ways))}</p>'
        + _bag(bag, signs),
    )


def blank_tree(boxes: Boxes, paths: Mapping[Hand, TreePath], bag: HasBag, put_back: bool, signs: Signs) -> str:
    """A CSS grid with a row for each path. Each draw has a column of forks and one of branches."""
    through, depth = tree.nodes(paths), len(next(iter(paths)))
    counts = {item: count for item, count in bag.bag.items() if count}

    def place(column: int, rows: Sequence[int]) -> str:
        return f'style="grid-area:{rows[0] + 2}/{column}/span {len(rows)}"'

    parts = [
        f'<small style="grid-area:1/{2 * level + 2}">{ORDINALS[level].title()} draw</small>' for level in range(depth)
    ]
    for node, rows in through.items():
        if node:
            end = (
                '<span class="sl-chip sl-rest">rest</span>'
                if node[-1] == OTHER
                else chip(node[-1], counts, signs=signs)
            )
            box = boxes.box(tree.branch_name(node, rows[0]))
            parts.append(f'<div class="sl-branch" {place(2 * len(node), rows)}>{box}{end}</div>')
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
    return _beside(
        f'<div class="sl-tree" style="--depth:{depth};--paths:{len(paths)}">{"".join(parts)}</div>',
        f"<p>{_contents(counts, is_endless(bag), put_back, depth)}</p>{boxes.lines(tree.TOTAL)}{_bag(bag, signs)}",
    )


def _bag(bag: HasBag, signs: Signs) -> str:
    """A die or a spinner has no bag to show."""
    return "" if is_endless(bag) else bag_picture({item: n for item, n in bag.bag.items() if n}, signs=signs)


def _contents(counts: Mapping[Any, int], endless: bool, put_back: bool, depth: int) -> str:
    """What a student needs to know of the bag, to fill in its tree."""
    called, size, alike = nouns(counts), sum(counts.values()), len(counts) > 1 == len(set(counts.values()))
    if endless:
        chances = listing(f"{item_name(item)} has the chance {Fraction(count, size)}" for item, count in counts.items())
        return f"There are {len(counts)} outcomes, all equally likely." if alike else f"Each time, {escape(chances)}."
    if put_back and alike and size > FEW_CANDIES:
        holds = f"{len(counts)} {called.kind}s, all equally common"
    elif all(isinstance(item, str) and item.replace(" ", "").isalpha() for item in counts):
        holds = listing(f"{count:,} {item}" for item, count in counts.items())
    else:
        holds = listing(f"{count:,} of “{item_name(item)}”" for item, count in counts.items())
    rule = f"Each {called.one} is put back." if put_back else f"Each {called.one} stays out."
    return f"The bag holds {escape(holds)}. <b>{rule if depth > 1 else ''}</b>"


def all_pairs(heads: Sequence[Any], ways: Sequence[Sequence[int]]) -> str:
    """A small `grid` to count from, or nothing if its squares are too many or not equally likely."""
    if len(heads) > MOST_ACROSS or max(map(max, ways)) > 1:
        return ""
    squares = "".join(
        f"<span>{chip(one, heads)}{chip(two, heads)}</span>" if count else "<span></span>"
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
        return f'<td class="sl-total">{inside}</td>' if None in (x, y) else f"<td>{inside}</td>"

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
    picture = worded_picture(venn.venn_scene([str(a), str(b)], {}), venn.venn_words([str(a), str(b)], {}))
    return _beside(
        f'<div class="sl-regions">{picture}{places}</div>',
        f'<table class="sl-told-ways"><caption>Equally likely ways</caption>{lines}</table>{boxes.lines(EITHER)}',
    )


def blank_bayes(boxes: Boxes, prior: Distribution, name: Callable[[Any], object], clue: str | None, event: Any) -> str:
    ticked = prior.matches(event) if bayes.EVENT in boxes.open else lambda _: False
    lines = []
    for row, (value, before) in enumerate(prior.items()):
        kind, tick = ("sl-hit", " ✓") if ticked(value) else ("", "")
        cells = [fraction_text(before), *(boxes.box(f"{column}{row}") for column in bayes.COLUMNS)]
        heading = f'<th scope="row">{escape(str(name(value)))}{tick}</th>'
        lines.append(f'<tr class="{kind}">{heading}{"".join(f"<td>{cell}</td>" for cell in cells)}</tr>')
    heads = ("before", "× chance of the clue", "= both", "÷ sum = after")
    top = "".join(f'<th scope="col">{head}</th>' for head in heads)
    caption = f"<caption>The clue: {escape(clue)}</caption>" if clue else ""
    sums = f'<tr><th scope="row">sum</th><td>1</td><td></td><td>{boxes.box(bayes.CLUE)}</td><td>1</td></tr>'
    return _beside(
        f'<table class="sl-bayes">{caption}<tr><td></td>{top}</tr>{"".join(lines)}{sums}</table>',
        boxes.lines(bayes.EVENT),
    )


def _beside(picture: str, aside: str) -> str:
    return f'<div class="sl-scroll sl-picture">{picture}</div><div class="sl-about">{aside}</div>'
