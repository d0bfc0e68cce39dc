"""The home page: the two games, the course and the designer's tools."""

from html import escape

import ipywidgets as ipw

from station.course.plan import LESSONS, plan
from station.game import scenario
from widgets.links import href, serving_a_room
from widgets.panel import Panel
from widgets.table.looks import look_of

_GAMES = {
    "escape": ("escape-station", "Draw hazards from a bag of candies, and get out before the station falls apart."),
    "circle": ("circle-over", "Race pawns down four stacked boards, each one turned by chance."),
}
_TOOLS = {
    "teacher": ("For teachers", "Plans, worksheets, keys and marks"),
    "workbench": ("Workbench", "Change a rule and see what it does"),
    "rulings": ("Rulings", "How much each open question matters"),
    "house-rules": ("A rule of your own", "Ten lines of Python"),
}


def _link(notebook: str, body: str, classes: str) -> str:
    return f'<a class="{classes}" href="{escape(href(notebook))}">{body}</a>'


def _game(game: str) -> str:
    staged, about = _GAMES[game]
    view = scenario(staged).state.view(0)
    title, picture = view.variant.TITLE, look_of(view).paint(view, (), "")
    play = _link(f"play-{game}", f"Play {title}", "sl-button sl-go")
    rules = _link(f"rules-{game}", "Learn the rules", "sl-button")
    words = f"<div><h2>{title}</h2><p>{about}</p>{play}{rules}</div>"
    return f'<section class="sl-game">{picture.to_svg(f"A game of {title}")}{words}</section>'


def _lesson(number: int) -> str:
    lesson = plan(number)
    body = f"<i>{number}</i><b>{escape(lesson.title)}</b><span>Ages {lesson.ages}</span>"
    return _link(f"lesson-{number}", body, "sl-tile sl-lesson-tile")


class Home(Panel):
    def __init__(self) -> None:
        super().__init__("home")
        tools = "".join(
            _link(notebook, f"<b>{title}</b><span>{about}</span>", "sl-tile")
            for notebook, (title, about) in _TOOLS.items()
            if not (notebook == "teacher" and serving_a_room())
        )
        self.add_class("sl-home")
        self.arrange(
            ipw.HTML(
                "<header><h1>Station Lab</h1>"
                "<p>Probability by playing: guess first, try it, then count.</p></header>"
                f'<div class="sl-games">{"".join(map(_game, _GAMES))}</div>'
                f'<h2>Lessons</h2><div class="sl-tiles">{"".join(map(_lesson, LESSONS))}</div>'
                f'<h2>Tools</h2><div class="sl-tiles sl-four">{tools}</div>'
            )
        )
