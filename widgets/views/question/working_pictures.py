"""The grid, the tree and the Venn diagram of a working, on a chart."""

from functools import partial
from itertools import repeat

from station.ask.working.parts import Picture, WorkedCell, WorkedGrid, WorkedTree, WorkedVenn
from station.chance.cards import DECK
from station.drawing.grid import grid_table, square
from station.drawing.table import DrawnTable, TableCell
from station.drawing.tokens import Token, spelt_out
from station.drawing.tree import DrawnPath, branching_scene
from station.drawing.venn import venn_scene, venn_words
from widgets.frame.charts.chart import Chart
from widgets.views.parts import token_of


def draw_picture(picture: Picture, chart: Chart) -> None:
    if isinstance(picture, WorkedGrid):
        _grid(picture, chart)
    elif isinstance(picture, WorkedTree):
        _tree(picture, chart)
    else:
        _venn(picture, chart)


def _grid(grid: WorkedGrid, chart: Chart) -> None:
    down, across = ([token_of(item, dict.fromkeys(side)) for item in side] for side in (grid.down, grid.across))

    if down:
        rows = [list(map(_square, row, repeat(one), across)) for one, row in zip(down, grid.rows, strict=True)]
        table = grid_table("", down, rows, min(36, 300 / (len(down) + 1)), across)
        told = table.words
    else:
        cells, wide = list(map(_square, grid.rows[0], across)), 13 if grid.across[0] in DECK else 10
        table = DrawnTable("", [cells[at : at + wide] for at in range(0, len(cells), wide)], 36)
        told = [["Outcomes"], *([each.about] for each in cells)]
    chart.width = 60 * len(table.rows[0])
    chart.show(table.scene, grid.caption, table=told)


def _square(cell: WorkedCell, *tokens: Token) -> TableCell:
    return square(tokens, cell.look, cell.text, "ticked" if cell.look == "shaded" else "")


def _tree(tree: WorkedTree, chart: Chart) -> None:
    paths, told = {}, [["Path", "Branches", "End"]]
    for path in tree.paths:
        result = f"{path.result} → {path.value}" if path.value else path.result
        paths[path.names] = DrawnPath(path.figures, path.product if len(path.names) > 1 else "", result, path.look)
        verdict = {"shaded": ", ticked", "ruled out": ", ruled out"}.get(path.look, "")
        told.append([", then ".join(path.names), ", then ".join(path.figures), result + verdict])
    chart.width = 720
    scene = partial(branching_scene, paths, tree.levels, spelt_out)
    chart.show(
        scene, f"A tree of {len(paths)} paths.", height=44 + len(paths) * (44 if len(paths) < 7 else 34), table=told
    )


def _venn(venn: WorkedVenn, chart: Chart) -> None:
    figures = {region: cell.text for region, cell in venn.regions.items()}
    shaded, faded = ([at for at, cell in venn.regions.items() if cell.look == look] for look in ("shaded", "ruled out"))
    chart.width = 360
    chart.show(lambda *_: venn_scene(venn.circles, figures, shaded, faded), venn_words(venn.circles, figures, shaded))
