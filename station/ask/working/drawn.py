"""The grid, the tree and the Venn diagram of a working, as pictures."""

from itertools import repeat

from station.ask.working.parts import WorkedCell, WorkedGrid, WorkedTree, WorkedVenn
from station.chance.cards import DECK
from station.chance.item_tokens import token_of
from station.drawing.grid import grid_table, square
from station.drawing.scene import Scene
from station.drawing.table import DrawnTable, TableCell
from station.drawing.tokens import Token, spelt_out
from station.drawing.tree import DrawnPath, branching_scene
from station.drawing.venn import venn_scene, venn_words


def drawn_grid(grid: WorkedGrid) -> DrawnTable:
    down, across = ([token_of(item, dict.fromkeys(side)) for item in side] for side in (grid.down, grid.across))
    if down:
        rows = [list(map(_square, row, repeat(one), across)) for one, row in zip(down, grid.rows, strict=True)]
        return grid_table("", down, rows, min(36, 300 / (len(down) + 1)), across)
    cells, wide = list(map(_square, grid.rows[0], across)), 13 if grid.across[0] in DECK else 10
    return DrawnTable("", [cells[at : at + wide] for at in range(0, len(cells), wide)], 36)


def _square(cell: WorkedCell, *tokens: Token) -> TableCell:
    return square(tokens, cell.look, cell.text, "ticked" if cell.look == "shaded" else "")


def drawn_tree(tree: WorkedTree, width: int, height: int) -> Scene:
    paths = {
        path.names: DrawnPath(path.figures, path.product if len(path.names) > 1 else "", path.ending, path.look)
        for path in tree.paths
    }
    return branching_scene(paths, tree.levels, spelt_out, width, height)


def drawn_venn(venn: WorkedVenn) -> tuple[Scene, str]:
    """The picture, and the same in words."""
    figures = {region: cell.text for region, cell in venn.regions.items()}
    shaded, faded = ([at for at, cell in venn.regions.items() if cell.look == look] for look in ("shaded", "ruled out"))
    return venn_scene(venn.circles, figures, shaded, faded), venn_words(venn.circles, figures, shaded)
