"""Inner Circle as pages see it."""

from station.circle import entry
from station.circle.quiz import QUIZ
from station.circle.telling import option_sentence
from widgets.games.building import RuleBuilder
from widgets.games.circle import report
from widgets.games.circle.drawing import paint_levels, paint_with_odds
from widgets.games.circle.editor import LevelEditor
from widgets.games.circle.kit import kit
from widgets.games.circle.odds import circle_odds, hides_dots, worked_out_dots
from widgets.games.registry import GameViews

CIRCLE = GameViews(
    paint=paint_levels,
    odds=circle_odds,
    worked_out=worked_out_dots,
    hides_dots=hides_dots,
    bot=entry.CIRCLE.skilled_bot,
    drawer=lambda position: position.active if position.phase == "roll" else None,
    tips={
        "turn": "Choose how many sixths it is turned.",
        "place": "Click a glowing space.",
        "lift": "Click a glowing pawn. Gold rings are the Survival Spots.",
        "roll": "Click a glowing button.",
        "move": "Click a glowing space.",
    },
    aim="Get your pawns on to gold spots, which drop to the next level. The first to the very last spot wins.",
    cover=("circle-over", "Race pawns down four stacked boards, each one turned by chance."),
    editors={"Board": LevelEditor},
    cards=report.cards,
    heat=report.heat,
    goals=(("seat_gap", "", "2.5"), ("turns", "", "55")),
    kit=kit,
    paint_odds=paint_with_odds,
    quiz=QUIZ,
    builder=RuleBuilder(
        examples={
            "circle-dice": "A die says how far, pawns swap, and a spot earns a turn.",
            "circle-hunt": "Pawns turn a corner, and capture where they land.",
        },
        option_sentence=option_sentence,
    ),
)
