"""The grid, the tree and the Venn diagram of a working, on a chart."""

from functools import partial

from station.ask.working.drawn import drawn_grid, drawn_tree, drawn_venn
from station.ask.working.parts import Picture, WorkedGrid, WorkedTree, WorkedVenn
from widgets.frame.charts.chart import Chart


def draw_picture(picture: Picture, chart: Chart) -> None:
    if isinstance(picture, WorkedGrid):
        _grid(picture, chart)
    elif isinstance(picture, WorkedTree):
        _tree(picture, chart)
    else:
        _venn(picture, chart)


def _grid(grid: WorkedGrid, chart: Chart) -> None:
    table = drawn_grid(grid)
    told = table.words if grid.down else [["Outcomes"], *([each] for row in table.words for each in row)]
    chart.width = 60 * len(table.rows[0])
    chart.show(table.scene, grid.caption, table=told)


def _tree(tree: WorkedTree, chart: Chart) -> None:
    told, paths = [["Path", "Branches", "End"]], len(tree.paths)
    for path in tree.paths:
        verdict = {"shaded": ", ticked", "ruled out": ", ruled out"}.get(path.look, "")
        told.append([", then ".join(path.names), ", then ".join(path.figures), path.ending + verdict])
    chart.width = 720
    height = 44 + paths * (44 if paths < 7 else 34)
    chart.show(partial(drawn_tree, tree), f"A tree of {paths} paths.", height=height, table=told)


def _venn(venn: WorkedVenn, chart: Chart) -> None:
    scene, words = drawn_venn(venn)
    chart.width = 360
    chart.show(lambda *_: scene, words)
