"""Inner Circle as pages see it."""

from station.circle import entry
from station.circle.quiz import QUIZ
from widgets.games.circle import report
from widgets.games.circle.drawing import paint_levels, paint_with_odds
from widgets.games.circle.editor import LevelEditor
from widgets.games.circle.kit import kit
from widgets.games.circle.odds import circle_odds, worked_out_dots
from widgets.games.registry import GameViews

CIRCLE = GameViews(
    paint=paint_levels,
    odds=circle_odds,
    worked_out=worked_out_dots,
    hides_dots=lambda position: position.variant.rules.dots != "open",
    bot=entry.CIRCLE.skilled_bot,
    roll="Turn it",
    tips={
        "turn": "Choose how many sixths it is turned.",
        "place": "Click a glowing space.",
        "lift": "Click a glowing pawn. Gold rings are the Survival Spots.",
        "move": "Click a glowing space.",
    },
    cover=("circle-over", "Race pawns down four stacked boards, each one turned by chance."),
    editors={"Board": LevelEditor},
    cards=report.cards,
    heat=report.heat,
    goals=(("seat_gap", "", "2.5"), ("turns", "", "55")),
    kit=kit,
    paint_odds=paint_with_odds,
    quiz=QUIZ,
)
