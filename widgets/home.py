"""The home page: the games, the course and the designer's tools."""

from html import escape
from pathlib import Path

import ipywidgets as ipw

from station.core.game import scenario
from station.course.catalogue import Catalogue, ListedLesson
from station.course.questions import DEFAULT_CODE
from station.course.units import UNITS, Unit, units_of
from station.drawing import sketches
from station.pages import ASK, INVESTIGATION, TOOLS
from widgets.frame.charts.words import worded_picture
from widgets.frame.host import host
from widgets.frame.navbar import CHIP
from widgets.frame.panel import Panel
from widgets.games.registry import VIEWS, views_of
from widgets.lesson.three_weeks import three_weeks_html

_STATES = {
    "start": "Start here",
    "next": "Next",
    "carry-on": "Carry on",
    "begun": "Started",
    "finished": "✓ Finished",
}
_PICTURES = {
    12: sketches.line(0.7),
    13: sketches.dice([5, 2]),
    1: sketches.candies(["red", "red", "red", ""]),
    2: sketches.tree(1),
    6: sketches.bars([5, 7, 4, 8, 6, 4], {3}),
    10: sketches.circles("both"),
    14: sketches.card(),
}


def _link(notebook: str, body: str, classes: str, more: str = "") -> str:
    """Nothing, if the page is not on offer here."""
    if not host().offers(notebook):
        return ""
    return f'<a class="{classes}" href="{escape(host().href(notebook))}"{more}>{body}</a>'


def _game(game: str, staged: str, about: str) -> str:
    view = scenario(staged).state.view(0)
    title, picture = view.variant.TITLE, views_of(view.variant).paint(view, (), "")
    cover = worded_picture(picture, f"A game of {title}")
    play = _link(f"play-{game}", f"Play {title}", "sl-button sl-go")
    rules = _link(f"rules-{game}", "Learn the rules", "sl-button")
    words = f"<div><h2>{title}</h2><p>{about}</p>{play}{rules}</div>"
    return f'<section class="sl-game">{cover}{words}</section>' if play or rules else ""


def _unit(unit: Unit, catalogue: Catalogue) -> str:
    is_first = unit.title == UNITS[0].title
    tiles = "".join(_lesson(catalogue.lessons[number], is_first) for number in unit.lessons)
    ages = unit.ages and f" <span>Ages {unit.ages}</span>"
    path, plan = ("sl-path", three_weeks_html(catalogue)) if is_first else ("", "")
    body = f'<h2>{unit.title}{ages}</h2><div class="sl-tiles {path}">{tiles}</div>{plan}'
    return tiles and f'<section class="sl-unit">{body}</section>'


def _lesson(lesson: ListedLesson, with_picture: bool) -> str:
    """The page's script, progress.js, chooses which of the states shows."""
    picture = f'<i aria-hidden="true">{_PICTURES[lesson.number].to_svg("")}</i>' if with_picture else ""
    named = f"<small>Lesson {lesson.number}</small><b>{escape(lesson.title)}</b><span>{escape(lesson.topic)}</span>"
    ages = lesson.ages and f'<small class="sl-ages">Ages {escape(lesson.ages)}</small>'
    states = "".join(f'<em data-when="{state}">{words}</em>' for state, words in _STATES.items())
    body = f"{picture}{named}{ages}{states}"
    return _link(f"lesson-{lesson.number}", body, "sl-tile sl-lesson-tile", f' data-lesson="{lesson.number}"')


def _course(catalogue: Catalogue) -> str:
    units = "".join(_unit(unit, catalogue) for unit in units_of(catalogue.lessons))
    kept_by = "server" if host().has_server else "site"
    return f'<sl-course data-kept-by="{kept_by}" data-usual-code="{DEFAULT_CODE}">{units}</sl-course>'


def _investigation() -> str:
    """It needs pandas, which only JupyterLab on a computer has."""
    title = "<b>Your own investigation</b>"
    if host().shows_code and host().has_server:
        return _link(INVESTIGATION, f"{title}<span>A small project in Python, with pandas</span>", "sl-tile")
    how = '<code translate="no">python run.py lab</code>'
    return f'<div class="sl-tile">{title}<span>A project in Python. Open it with {how}</span></div>'


class Home(Panel):
    def __init__(self) -> None:
        super().__init__("frame/charts/words", "home", "lesson/three_weeks")
        tools = "".join(
            _link(notebook, f"<b>{title}</b><span>{about}</span>", "sl-tile")
            for notebook, (title, about) in TOOLS.items()
        )
        tools += _investigation()
        games = "".join(_game(game, *views.cover) for game, views in VIEWS.items() if views.cover)
        catalogue = Catalogue(Path.cwd())
        self.notice.say("\n".join(catalogue.problems), "warn")
        self.add_class("sl-home")
        self.arrange(
            ipw.HTML(
                "<header><h1>Station Lab</h1>"
                "<p>Probability by playing: guess first, try it, then count.</p>"
                f"{_link(ASK, 'Ask a question', 'sl-button sl-ask-link')}{CHIP}</header>"
                f'<div class="sl-games">{games}</div>'
                + _course(catalogue)
                + (tools and f'<h2>Tools</h2><div class="sl-tiles sl-tool-tiles">{tools}</div>')
            )
        )
