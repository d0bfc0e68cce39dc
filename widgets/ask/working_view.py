"""The working of an exact answer, with a choice of those that suit it."""

from fractions import Fraction
from functools import partial
from html import escape
from itertools import repeat

import ipywidgets as ipw

from station.ask.question import Judged
from station.ask.solving import Solution
from station.ask.working import big, formula_of, grid_of, tree_of, venn_of, ways_in, workings
from station.chance.showing import COUNTABLE
from station.drawing.grid import grid_table, square
from station.drawing.table import DrawnTable, TableCell
from station.drawing.tokens import spelt_out
from station.drawing.tree import tree_scene
from station.drawing.venn import venn_scene, venn_words
from station.words import how_many, percent
from widgets.frame import markup
from widgets.frame.charts.chart import Chart
from widgets.frame.panel import Panel, show, styled
from widgets.views.parts import token_of

NAMES = {"grid": "Grid", "tree": "Tree", "venn": "Venn diagram", "formula": "Formula"}
MOST_TERMS, LONGEST_FRACTION = 5, 30
TOO_LARGE = (
    "This question can fall in too many ways to list, so it is simulated and not counted. "
    "Try more, and the interval narrows. With fewer draws it may be exact."
)


class WorkingView(ipw.VBox):
    def __init__(self, panel: Panel) -> None:
        self._panel = panel
        self.choice = panel.watch(styled(ipw.ToggleButtons(), "sl-segments"), lambda _: self._draw())
        self.chart, self.words = Chart(name=None, lazy=True), ipw.HTML()
        super().__init__([self.choice, self.chart, self.words])
        self.add_class("sl-working")

    def follow(self, solution: Solution | None) -> None:
        self._solution, offered = solution, workings(solution) if solution else []
        with self._panel.quietly():
            self.choice.options = [(NAMES[name], name) for name in offered]
            self.choice.index = 0 if offered else None
        self._draw()

    def _draw(self) -> None:
        solution, working = self._solution, self.choice.value
        show(self.chart, working in PICTURES)
        if working not in PICTURES:
            self.chart.clear()
        if not solution or not working:
            self.words.value = f'<p class="sl-note sl-warn">{TOO_LARGE}</p>' if solution else ""
            return
        table, how = _formula(solution) if working == "formula" else ("", PICTURES[working](solution, self.chart))
        if solution.draws < solution.question.draws:
            how += " Later draws make no difference."
        self.words.value = f'{table}<p>{how} <span class="sl-result">{_result(solution, working)}</span></p>'


def _result(solution: Solution, working: str) -> str:
    """The fraction as it was counted, then in its lowest terms, then as a percentage."""
    top, bottom = ways_in(working, solution)
    chance = Fraction(top, bottom)
    steps = [f"{top:,}/{bottom:,}"] if bottom < (10**13 if working == "formula" else COUNTABLE) else []
    is_short = bottom < 10**LONGEST_FRACTION and len(str(chance)) <= LONGEST_FRACTION
    if is_short and (not steps or 1 < chance.denominator != bottom):
        steps.append(str(chance))
    sign = ", which is " if " " in percent(chance) else " = " if (chance * 1000).denominator == 1 else " ≈ "
    return " = ".join(steps) + sign + percent(chance) if steps else percent(chance)


def _grid(solution: Solution, chart: Chart) -> str:
    source, (heads, rows) = solution.question.source, grid_of(solution)
    tokens = {item: token_of(item, source.counts) for item in heads}
    totals = solution.draws == 2 and any(each.test == "total" for each in solution.question.conditions)

    def cell(judged: Judged | None, *items: str) -> TableCell:
        drawn, total = [tokens[item] for item in items], str(sum(map(int, items))) if totals else ""
        if judged is None or not judged.counts:
            return square(drawn, "ruled out" if judged else "impossible", total)
        return square(drawn, "shaded", total, "yes") if judged.happens else square(drawn, "plain", total, "no")

    if solution.draws == 1:
        across, cells = 13 if source.kind == "cards" else 10, list(map(cell, rows[0], heads))
        lines = [cells[at : at + across] for at in range(0, len(cells), across)]
        table, told = (
            DrawnTable("Everything that can come up", lines, 36),
            [["Outcomes"], *([each.about] for each in cells)],
        )
    else:
        squares = [list(map(cell, row, repeat(one), heads)) for one, row in zip(heads, rows, strict=True)]
        height = min(36, 250 / (len(heads) + 1))
        table = grid_table("First down, second across", [tokens[item] for item in heads], squares, height)
        told = table.words
    chart.width = 60 * len(table.rows[0])
    chart.show(table.scene, table.caption, table=told)
    faded = " Faded ones do not fit what is given." if solution.question.given else ""
    return f"Every square is equally likely.{faded} Count the shaded ones:"


def _tree(solution: Solution, chart: Chart) -> str:
    paths = tree_of(solution)
    ticked = [names for names, path in paths.items() if path.happens]
    steps = {names: path.steps for names, path in paths.items()}
    alt = f"A tree of {len(paths)} paths. Ticked: {'; '.join(map(', '.join, ticked)) or 'none'}."
    chart.width = 720
    chart.show(partial(tree_scene, steps, ticked, spelt_out), alt, height=44 + 30 * len(paths))
    return "Multiply along each path, and add up the ticked ones:"


def _venn(solution: Solution, chart: Chart) -> str:
    names, ways, shaded = venn_of(solution)
    countable = solution.total < 10**7
    regions = {at: f"{number:,}" if countable else percent(number / solution.total) for at, number in ways.items()}
    whole = f"the {solution.total:,} equally likely ways" if countable else "everything"
    among = "Only the right-hand circle can have happened. Take the shaded part out of that:"
    chart.width = 360
    chart.show(lambda *_: venn_scene(*names, regions, shaded), venn_words(*names, regions, shaded))
    return among if solution.question.given else f"Take the shaded part out of {whole}:"


PICTURES = {"grid": _grid, "tree": _tree, "venn": _venn}  # Each draws on the chart, and says how to read it.


def _formula(solution: Solution) -> tuple[str, str]:
    (terms, opposite, all_ways), (top, bottom) = formula_of(solution), ways_in("formula", solution)
    lines = [
        [escape(each.example), each.product, big(each.ways)]
        if each.cases == 1
        else [
            f"{how_many(each.cases, 'case')} like {escape(each.example)}",
            f"{each.cases:,} × {each.product}",
            big(each.ways),
        ]
        for each in terms[:MOST_TERMS]
    ]
    if rest := terms[MOST_TERMS:]:
        lines.append(
            [how_many(sum(each.cases for each in rest), "more case"), "", big(sum(each.ways for each in rest))]
        )
    lines.append(["<b>All the ways</b>", all_ways, f"<b>{big(solution.total)}</b>"])
    if solution.question.given:
        lines.append(["<b>Those that fit what is given</b>", "", f"<b>{big(bottom)}</b>"])
    table = markup.table([f"When it {'does not happen' if opposite else 'happens'}", "", "Ways"], lines)
    notes = []
    if solution.by_total:
        notes.append("The ways to reach each total are built up one draw at a time.")
    if "C(" in table:
        notes.append("C(n, k) is the number of ways to choose k of n.")
    if solution.size != solution.question.source.size:
        notes.append(f"The {solution.question.source.size:,} are taken as {solution.size:,} equal parts.")
    how = (
        f"It is quicker to count when it does not happen. That leaves {big(top)} when it does:"
        if opposite
        else "Divide:"
    )
    return f'{table}<p class="sl-muted">{" ".join(notes)}</p>', how
