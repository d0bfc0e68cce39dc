"""The die beside Inner Circle's board, in a variant that has one."""

from collections.abc import Collection
from fractions import Fraction

from station.circle.state import CirclePosition
from station.drawing import palette, pieces
from station.drawing.scene import Label, Polygon, Scene, box
from widgets.games.counts import whole_percent

AT, SIDE = (62, 412), 76


def paint_die(scene: Scene, position: CirclePosition, offered: Collection[str]) -> None:
    """It shows the roll until the pawn has moved, and at other times what it could show."""
    if "roll" in offered and position.phase == "roll":
        scene.add(*pieces.glow(box(*AT, SIDE, SIDE, SIDE / 6), 4))
        scene.target("roll", AT, SIDE + 8, SIDE + 8)
    if position.rolled:
        scene.sprites.append(lambda time: pieces.die(position.rolled, AT, SIDE, turn=4 * (1 - time) ** 2))
        scene.seconds = 0.5
    else:
        waits = position.phase == "roll"
        scene.add(Polygon(box(*AT, SIDE, SIDE, SIDE / 6), palette.PAPER, alpha=1 if waits else 0.16))
        scene.add(Label(*AT, f"1–{position.variant.rules.die}", 28, palette.INK if waits else "#c3cdf0", bold=True))


def paint_odds(scene: Scene, position: CirclePosition) -> None:
    """Above the die: the chance of each number."""
    sides, (x, y) = position.variant.rules.die, AT
    scene.add(Label(x, y - 112, "Each number", 16, "#c3cdf0"))
    scene.add(Label(x, y - 87, whole_percent(Fraction(1, sides)), 25, bold=True))
    scene.add(Label(x, y - 64, f"1/{sides}", 17, "#c3cdf0"))
