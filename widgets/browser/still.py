"""A page's words and pictures as plain HTML, which the site shows while Python starts."""

import re
from html import escape

import ipywidgets as ipw

from station.pages import BEAT, SETS, TOOLS
from widgets.games.canvas import SceneCanvas
from widgets.lesson.forms import Form
from widgets.lesson.player import LessonPlayer
from widgets.lesson.rail import StepTitle
from widgets.table.board import Board

ADDRESS = "https://site.invalid/"  # Stands for the site's own, which is not known until it is visited.
_NOT_YET = re.compile(f"<style|<button|<input| download=|{ADDRESS}")


def still(widget: ipw.DOMWidget, *, in_place: bool = False) -> str:
    """Controls are left out, since they would not work. Only a lesson's predictions do: see web/early_form.js.

    So that those stay where they are when the page comes to life, all in a lesson is `in_place`: a button leaves a gap.
    """
    if is_hidden(widget):
        return ""
    classes = " ".join(widget._dom_classes)
    page = type(widget).__name__  # If this module imported the tools, every lesson would seem to need them.
    if page == "Workbench":  # It is all controls, until its first games have been played.
        title, about = TOOLS["workbench"]
        board = widget.variant and still(Board(widget.variant.start().view(0)))
        return f'<div class="sl"><h1>{title}</h1><p>{about}.</p>{board or ""}</div>'
    if page in ("SetBuilder", "BeatTheOdds"):  # Its sets, or its game, are in the reader's browser.
        title, about = TOOLS[SETS if page == "SetBuilder" else BEAT]
        return f'<div class="sl"><h1>{title}</h1><p>{about}.</p></div>'
    if page == "Ask":  # Its link may hold another question, or want a guess before the answer.
        return '<div class="sl"><h1>Ask a question</h1><p>About a bag, dice, cards, a table and more.</p></div>'
    if isinstance(widget, SceneCanvas):
        return f'<div class="{classes}">{widget.scene.to_svg("The board")}</div>'
    if isinstance(widget, ipw.Box):
        way = "widget-vbox" if isinstance(widget, ipw.VBox) else "widget-hbox" if isinstance(widget, ipw.HBox) else ""
        in_place = in_place or isinstance(widget, LessonPlayer)
        inside = "".join(still(child, in_place=in_place) for child in widget.children)
        return inside and f'<div class="jupyter-widgets widget-box {way} {classes}">{inside}</div>'
    if isinstance(widget, Form) and in_place and "sl-predictions" in widget._dom_classes:
        form = f'<form data-draft="{widget.draft}" autocomplete="off" novalidate>{widget.html}</form>'
        return f'<div class="sl-form {classes}">{form}<p class="sl-early-note" role="status"></p></div>'
    if isinstance(widget, ipw.Button) and in_place:
        kind = "jupyter-widgets jupyter-button widget-button sl-gap"
        return f'<div class="{kind} {classes}" data-words="{escape(widget.description)}"></div>'
    if isinstance(widget, StepTitle):
        return f'<div class="{classes}"><h2>{escape(widget.text)}</h2></div>'
    if isinstance(widget, ipw.HTML):
        html = re.sub('<a class="sl-edit".*?</a>', "", widget.value)
        if html and not _NOT_YET.search(html):
            content = f'<div class="widget-html-content">{html}</div>'
            return f'<div class="jupyter-widgets widget-inline-hbox widget-html {classes}">{content}</div>'
    return ""


def is_plain(widget: ipw.DOMWidget) -> bool:
    """Is there nothing to this but words, pictures and links, so that it needs no Python?"""
    if isinstance(widget, ipw.Box):
        return all(map(is_plain, widget.children))
    return isinstance(widget, ipw.HTML) and (is_hidden(widget) or not _NOT_YET.search(widget.value))


def is_hidden(widget: ipw.DOMWidget) -> bool:
    return widget.layout.display == "none" or "sl-gone" in widget._dom_classes
