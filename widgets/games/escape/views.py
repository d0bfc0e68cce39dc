"""Station Escape as pages see it."""

import re
from typing import Any

from station.drawing.scene import WIDTH
from station.escape import entry
from station.escape.quiz import QUIZ
from station.escape.telling import standing
from widgets.frame import markup
from widgets.games.escape import report
from widgets.games.escape.bag_mixer import BagMixer
from widgets.games.escape.builder import BUILDER
from widgets.games.escape.drawing import BOTTOM, TOP, paint_station
from widgets.games.escape.editor import LayoutEditor
from widgets.games.escape.kit import kit
from widgets.games.escape.odds import escape_odds
from widgets.games.registry import GameViews


def _drawer(position: Any) -> int | None:
    first = position.phase == "draw" and position.draws_left == position.draws_in(position.turns)
    return position.active if first else None


def _stage(position: Any) -> tuple[str, list[str]]:
    """Just the chambers, and under them what is in the bag."""
    columns, rows = (len(set(axis)) for axis in zip(*position.variant.cells.values(), strict=True))
    height = min(BOTTOM - TOP, 0.7 * WIDTH * rows / columns + 24)
    band = f'viewBox="0 {(TOP + BOTTOM - height) / 2:g} {WIDTH} {height:g}"'
    stock = " ".join(f"<span>{markup.candy(c, f'{count} {c}')}</span>" for c, count in position.bag.items())
    picture = re.sub(r'viewBox="[^"]*"', band, paint_station(position, (), "").to_svg(str(position)), count=1)
    classes = ["sl-cropped", "sl-tall"] if rows > 1 else ["sl-cropped"]
    return f'{picture}<p class="sl-stock">In the bag: {stock}</p>', classes


ESCAPE = GameViews(
    paint=paint_station,
    odds=escape_odds,
    bot=entry.ESCAPE.skilled_bot,
    roll="Draw",
    drawer=_drawer,
    tips={
        "start": "Click a glowing chamber.",
        "roll": "Click the bag.",
        "draw": "Click the colour that came out.",
        "place": "Click a chamber for the ringed counter.",
        "flee": "Click a glowing chamber.",
        "move": "Click a chamber to move there.",
        "remove": "Click a counter to remove it.",
        "push * *": "To push a counter, click it, then a chamber.",
        "push": "To push, click the spill, then a chamber.",
    },
    cover=("escape-station", "Draw hazards from a bag of candies, and get out before the station falls apart."),
    stage=_stage,
    editors={"Board": LayoutEditor, "Bag": BagMixer},
    cards=report.cards,
    heat=report.heat,
    goals=(("wins", "45", "55"), ("turns", "13", "17"), ("seat_gap", "", "5")),
    kit=kit,
    paint_odds=lambda position, offered, held, _: paint_station(position, offered, held, odds=True),
    buttons=("roll", "done"),
    standing=standing,
    quiz=QUIZ,
    builder=BUILDER,
)
