"""The die beside Inner Circle's board, in a variant that has one."""

from collections.abc import Collection

from station.circle.state import CirclePosition
from station.drawing import palette, pieces
from station.drawing.scene import Label, Polygon, Scene, box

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
