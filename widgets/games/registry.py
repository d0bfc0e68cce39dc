"""All that a page may know about how a game looks. `widgets/games/__init__.py` lists the games."""

from collections.abc import Callable, Collection, Mapping, Sequence
from typing import Any, NamedTuple

from station.analysis import Results
from station.core.quiz import QuizRules
from station.core.variant import Variant
from station.drawing.scene import Scene
from widgets.frame.panel import Panel
from widgets.games.building import RuleBuilder

Change = Callable[..., object]  # Takes the changed keys of a design as keywords.
NO_BUILDER = RuleBuilder()


class GameViews(NamedTuple):
    """Only `paint` is needed."""

    paint: Callable[[Any, Collection[str], str], Scene]  # From a view, the moves on offer, and what is held.
    odds: Callable[[Any, bool], str] = lambda view, counting: ""  # These give away nothing that the board hides.
    stock: Callable[[Any, bool], str] = lambda view, odds: ""  # What is left to draw from, with or without its odds.
    bot: str = "random"  # The usual opponent. It also plays for people in quick set-up and autoplay.
    roll: str = "Roll"  # The button that lets chance take its step.
    drawer: Callable[[Any], int | None] = lambda view: None  # The seat, if any, that is about to reach into the bag.
    tips: Mapping[str, str] = {}  # How to make a kind of move on the board.
    worked_out: Callable[[Any, bool], str] | None = None  # The odds for a person who asks to work out the dots.
    hides_dots: Callable[[Any], bool] = lambda view: False  # Is there anything to work out?
    cover: tuple[str, str] | None = None  # For the home page: a scenario to picture, and a line about the game.
    aim: str = ""  # What a newcomer should try to do, which a table says until play begins.
    stage: Callable[[Any, str], Scene] | None = None  # For a lesson: part of the board, or of one named place.
    editors: Mapping[str, Callable[[Panel, Change], Any]] = {}  # The workbench's tabs. Each has `follow(draft)`.
    cards: Callable[[Results], list[str]] = lambda results: []  # The game's own parts of a playtest report.
    heat: Callable[[Results], tuple[list[Scene], str]] | None = None  # A map for each layer, and how to read them.
    # The goals that the Tune tab begins with: a figure's key, and its two ends as they would be typed.
    goals: Sequence[tuple[str, str, str]] = (("seat_gap", "", "5"),)
    kit: Callable[[Any], str] | None = None  # A page to print and play.
    # As `paint`, with the odds on the board. The last argument says whether the dots are to be worked out.
    paint_odds: Callable[[Any, Collection[str], str, bool], Scene] | None = None
    buttons: tuple[str, ...] = ()  # Which of "roll" and "done" have a button of their own all through a game.
    standing: Callable[[Any, Collection[int]], str] = lambda view, seats: ""  # News for those of them who are out.
    shares_wins: Callable[[Any], bool] = lambda variant: False  # Can several players win one game?
    quiz: QuizRules | None = None
    builder: RuleBuilder = NO_BUILDER


VIEWS: dict[str, GameViews] = {}


def register(game: str, views: GameViews) -> None:
    VIEWS[game] = views


def views_of(variant: Variant) -> GameViews:
    return VIEWS[variant.game]
