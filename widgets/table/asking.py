"""The way from a table to the Ask page."""

from html import escape
from typing import Any

from station.ask.question import question_about
from station.pages import ASK
from widgets.frame.host import host


def ask_link(view: Any) -> str:
    """A link that opens a question about this position beside the table, or "" if there is none to ask."""
    question = question_about(view) if host().offers(ASK) and view.outcome is None else None
    if question is None:
        return ""
    address = escape(host().href(ASK, q=question.to_code()))
    return f'<a class="sl-ask-link" href="{address}" target="station-ask">Ask about this position</a>'
