"""The card with which a teacher has one lesson's notebook run."""

from collections.abc import Callable
from html import escape

import ipywidgets as ipw

from station.course.catalogue import ListedLesson
from widgets.frame.panel import Panel, row, styled


def run_card(panel: Panel, lesson: ListedLesson, need: str, run: Callable[[], object]) -> ipw.VBox:
    """`need` says what the notebook is wanted for."""
    name = lesson.notebook.name
    words = (
        f"<p><b>{escape(need)}</b></p>"
        f"<p>{name} is new or has been changed. A notebook is a program, so run it only if you wrote it, "
        "or trust whoever did.</p>"
    )
    return styled(ipw.VBox([ipw.HTML(words), row(panel.button(f"Run {name}", run, primary=True))]), "sl-card")
