"""The die beside Inner Circle's board, in a variant that has one."""

from collections.abc import Collection

from station.circle.state import CirclePosition
from station.drawing import pieces
from station.drawing.scene import Label, Scene, box

AT, SIDE = (62, 412), 76


def paint_die(scene: Scene, position: CirclePosition, offered: Collection[str]) -> None:
    """It shows the roll until the pawn has moved, and at other times lies tilted under what it could show."""
    if "roll" in offered and position.phase == "roll":
        scene.add(*pieces.glow(box(*AT, SIDE, SIDE, SIDE / 6), 4))
        scene.target("roll", AT, SIDE + 8, SIDE + 8)
    if position.rolled:
        scene.sprites.append(lambda time: pieces.die(position.rolled, AT, SIDE, turn=4 * (1 - time) ** 2))
        scene.seconds = 0.5
    else:
        sides, alpha = position.variant.rules.die, 1 if position.phase == "roll" else 0.3
        scene.add(*(shape._replace(alpha=alpha) for shape in pieces.die(sides, AT, SIDE * 0.8, turn=0.35)))
        scene.add(Label(AT[0] - 20, AT[1] - SIDE / 2 - 16, f"1–{sides}", 20, "#c3cdf0", bold=True))
