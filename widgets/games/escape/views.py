"""Station Escape as pages see it."""

from typing import Any

from station.drawing.scene import Scene
from station.errors import StationError, quote
from station.escape import entry
from station.escape.quiz import QUIZ
from station.escape.telling import standing
from widgets.games.escape import report
from widgets.games.escape.bag_mixer import BagMixer
from widgets.games.escape.builder import BUILDER
from widgets.games.escape.drawing import chambers_only, paint_station
from widgets.games.escape.editor import LayoutEditor
from widgets.games.escape.kit import kit
from widgets.games.escape.odds import escape_odds
from widgets.games.escape.stock import stock_html
from widgets.games.registry import GameViews


def _drawer(position: Any) -> int | None:
    first = position.phase == "draw" and position.draws_left == position.draws_in(position.turns)
    return position.active if first else None


def _stage(position: Any, only: str) -> Scene:
    """Just the chambers, or only the one that is named."""
    station = chambers_only(position)
    if not only:
        return station
    places = [target for target in station.targets if target.action.endswith(f" {only}")]
    if not places:
        raise StationError(f"There is no chamber {quote(only)} to show.")
    room = max(places, key=lambda target: target.width)
    scene = Scene(room.width + 14, station.height if station.height < 2 * room.height else room.height + 14)
    station.add(*station.frame(1))
    scene.place(station, scene.width / 2 - room.x, scene.height / 2 - room.y)
    return scene


ESCAPE = GameViews(
    paint=paint_station,
    odds=escape_odds,
    stock=stock_html,
    bot=entry.ESCAPE.skilled_bot,
    roll="Draw",
    drawer=_drawer,
    tips={
        "start": "Click a glowing chamber.",
        "roll": "Click the bag.",
        "draw": "Click the colour that came out.",
        "place": "Click a chamber to put the ringed candy there.",
        "flee": "Click a glowing chamber.",
        "move": "Click a chamber to move there.",
        "remove": "Click a counter to remove it.",
        "push * *": "To push a counter, click it, then a chamber.",
        "push": "To push, click the spill, then a chamber.",
    },
    aim="Get out alive. Empty a chamber, and jettison it into space with your pawn inside.",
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
    shares_wins=lambda variant: variant.players > 1,
    quiz=QUIZ,
    builder=BUILDER,
)
