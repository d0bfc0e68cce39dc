"""The working of an exact answer, with a choice of those that suit it."""

from fractions import Fraction
from functools import partial
from html import escape

import ipywidgets as ipw

from station.ask.question import Judged
from station.ask.solving import Solution
from station.ask.working import big, formula_of, grid_of, tree_of, venn_of, ways_in, workings
from station.chance.showing import COUNTABLE
from station.words import how_many, percent
from widgets.ask.tokens import token
from widgets.frame import markup
from widgets.frame.charts.chart import Chart
from widgets.frame.panel import Panel, show, styled
from widgets.views.counting.tree_picture import tree_scene
from widgets.views.counting.venn import venn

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
        self.tree, self.words = Chart(name=None, lazy=True), ipw.HTML()
        super().__init__([self.choice, self.tree, self.words])
        self.add_class("sl-working")

    def follow(self, solution: Solution | None) -> None:
        self._solution, offered = solution, workings(solution) if solution else []
        with self._panel.quietly():
            self.choice.options = [(NAMES[name], name) for name in offered]
            self.choice.index = 0 if offered else None
        self._draw()

    def _draw(self) -> None:
        solution, working = self._solution, self.choice.value
        show(self.tree, working == "tree")
        self.tree.clear()
        if not solution or not working:
            self.words.value = f'<p class="sl-note sl-warn">{TOO_LARGE}</p>' if solution else ""
            return
        if working == "tree":
            paths = tree_of(solution)
            marked = [names for names, path in paths.items() if path.happens]
            alt = f"A tree of {len(paths)} paths. Ticked: {'; '.join(map(', '.join, marked)) or 'none'}."
            self.tree.show(partial(tree_scene, paths, marked, True, spelt=True), alt, height=44 + 30 * len(paths))
        picture, how = {"grid": _grid, "tree": _tree, "venn": _venn, "formula": _formula}[working](solution)
        later = " Later draws make no difference." * (solution.draws < solution.question.draws)
        self.words.value = f'{picture}<p>{how}{later} <span class="sl-result">{_result(solution, working)}</span></p>'


def _result(solution: Solution, working: str) -> str:
    """The fraction as it was counted, then in its lowest terms, then as a percentage."""
    top, bottom = ways_in(working, solution)
    chance = Fraction(top, bottom)
    steps = [f"{top:,}/{bottom:,}"] * (bottom < (10**13 if working == "formula" else COUNTABLE))
    if bottom < 10**LONGEST_FRACTION and len(str(chance)) <= LONGEST_FRACTION:
        steps += [str(chance)] * (not steps or 1 < chance.denominator != bottom)
    sign = ", which is " if " " in percent(chance) else " = " if (chance * 1000).denominator == 1 else " ≈ "
    return " = ".join(steps) + sign + percent(chance) if steps else percent(chance)


def _grid(solution: Solution) -> tuple[str, str]:
    source, (heads, rows) = solution.question.source, grid_of(solution)

    def cell(judged: Judged | None, inside: str, about: str) -> str:
        if judged is None:
            return '<td class="sl-none"></td>'
        kind, word = (
            ("sl-out", "ruled out") if not judged.counts else ("sl-hit", "yes") if judged.happens else ("", "no")
        )
        return f'<td class="{kind}" title="{escape(about)}: {word}">{inside}{"<b>✓</b>" * (word == "yes")}</td>'

    if solution.draws == 1:
        across = min(len(heads), 13 if source.kind == "cards" else 10)
        cells = [cell(judged, token(item, source), item) for item, judged in zip(heads, rows[0], strict=True)]
        lines = ["".join(cells[at : at + across]) for at in range(0, len(cells), across)]
        caption = "Everything that can come up"
    else:
        totals = any(each.test == "total" for each in solution.question.conditions)
        lines = ["<td></td>" + "".join(f'<th scope="col">{token(item, source)}</th>' for item in heads)]
        for one, judgements in zip(heads, rows, strict=True):
            inside = [str(int(one) + int(two)) if totals else "" for two in heads]
            cells = [cell(each, inside[at], f"{one}, then {heads[at]}") for at, each in enumerate(judgements)]
            lines.append(f'<th scope="row">{token(one, source)}</th>{"".join(cells)}')
        across, caption = len(heads) + 1, "First down, second across"
    body = "".join(f"<tr>{line}</tr>" for line in lines)
    table = f'<table class="sl-outcomes" style="--across:{across}"><caption>{caption}</caption>{body}</table>'
    faded = " Crossed-out ones do not fit what is given." * bool(solution.question.given)
    return table, f"Every square is equally likely.{faded} Count the shaded ones:"


def _tree(solution: Solution) -> tuple[str, str]:
    return "", "Multiply along each path, and add up the ticked ones:"


def _venn(solution: Solution) -> tuple[str, str]:
    names, ways, shaded = venn_of(solution)
    countable = solution.total < 10**7
    regions = {at: f"{number:,}" if countable else percent(number / solution.total) for at, number in ways.items()}
    whole = f"the {solution.total:,} equally likely ways" if countable else "everything"
    among = "Only the right-hand circle can have happened. Take the shaded part out of that:"
    how = among if solution.question.given else f"Take the shaded part out of {whole}:"
    return f'<div class="sl-venn-place">{venn(*names, regions, shaded)}</div>', how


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
