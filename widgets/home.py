"""The home page: the games, the course and the designer's tools."""

from html import escape
from pathlib import Path

import ipywidgets as ipw

from station.core.game import scenario
from station.course.catalogue import Catalogue, ListedLesson
from station.pages import ASK, TOOLS
from widgets.frame.host import host
from widgets.frame.navbar import CHIP
from widgets.frame.panel import Panel
from widgets.games.registry import VIEWS, views_of


def _link(notebook: str, body: str, classes: str) -> str:
    """Nothing, if the page is not on offer here."""
    if not host().offers(notebook):
        return ""
    return f'<a class="{classes}" href="{escape(host().href(notebook))}">{body}</a>'


def _game(game: str, staged: str, about: str) -> str:
    view = scenario(staged).state.view(0)
    title, picture = view.variant.TITLE, views_of(view.variant).paint(view, (), "")
    play = _link(f"play-{game}", f"Play {title}", "sl-button sl-go")
    rules = _link(f"rules-{game}", "Learn the rules", "sl-button")
    words = f"<div><h2>{title}</h2><p>{about}</p>{play}{rules}</div>"
    return f'<section class="sl-game">{picture.to_svg(f"A game of {title}")}{words}</section>' if play or rules else ""


def _lesson(lesson: ListedLesson) -> str:
    ages = lesson.ages and f"Ages {escape(lesson.ages)}"
    named = f"<div><b>{escape(lesson.title)}</b><span>{escape(lesson.topic)}</span></div>"
    body = f"<i>{lesson.number}</i>{named}<span>{ages}</span>"
    return _link(f"lesson-{lesson.number}", body, "sl-tile sl-lesson-tile")


class Home(Panel):
    def __init__(self) -> None:
        super().__init__("home")
        tools = "".join(
            _link(notebook, f"<b>{title}</b><span>{about}</span>", "sl-tile")
            for notebook, (title, about) in TOOLS.items()
        )
        games = "".join(_game(game, *views.cover) for game, views in VIEWS.items() if views.cover)
        catalogue = Catalogue(Path.cwd())
        lessons = "".join(map(_lesson, catalogue.lessons.values()))
        self.notice.say("\n".join(catalogue.problems), "warn")
        self.add_class("sl-home")
        self.arrange(
            ipw.HTML(
                "<header><h1>Station Lab</h1>"
                "<p>Probability by playing: guess first, try it, then count.</p>"
                f"{_link(ASK, 'Ask a question', 'sl-button sl-ask-link')}{CHIP}</header>"
                f'<div class="sl-games">{games}</div>'
                + (lessons and f'<h2>Lessons</h2><div class="sl-tiles">{lessons}</div>')
                + (tools and f'<h2>Tools</h2><div class="sl-tiles sl-tool-tiles">{tools}</div>')
            )
        )
