"""Forms whose text travels with the click."""

from collections.abc import Callable, Mapping
from html import escape
from typing import Any

import ipywidgets as ipw
import traitlets

from station.ask.answers import LONGEST
from station.course.work import LONGEST_EXPLANATION
from widgets.frame.assets import script
from widgets.frame.keeping.drafts import Drafting
from widgets.frame.panel import Panel, styled

CHANCE_FORMS = "such as 2/7, 0.29 or 29%"


class Form(Drafting):
    """An HTML form that calls `on_submit(fields)`; `fields["pressed"]` is the button's value.

    The text travels with the click or the Enter key, so a slow server never marks half of an answer.
    With a `draft` name, the browser keeps what is in the boxes until `accept()`.
    """

    _esm = script("frame/keeping/drafts", "lesson/chance_slider", "lesson/form")
    html = traitlets.Unicode().tag(sync=True)

    def __init__(self, panel: Panel, html: str, on_submit: Callable[[dict[str, str]], object], draft: str = "") -> None:
        super().__init__(html=html, draft=draft)
        self._panel, self._on_submit = panel, on_submit
        self.on_msg(lambda _, fields, __: self.submit(fields))

    def submit(self, fields: Mapping[str, Any]) -> None:
        self._panel.notice.clear()
        with self._panel.reporting():
            self._on_submit({name: str(value) for name, value in fields.items()})


def submit_button(label: str, value: str = "", *, primary: bool = True) -> str:
    classes = "jupyter-button mod-primary" if primary else "jupyter-button"
    return f'<button class="{classes}" value="{value}">{escape(label)}</button>'


def writing_box(panel: Panel, label: str, text: str, field: str, keep: Callable[[str], None], rows: int) -> Any:
    """It calls `keep(text)` as it is typed in. `field` is one of the autosave's."""

    def write(text: str) -> None:
        too_long = len(text) > LONGEST_EXPLANATION
        panel.notice.say(f"Only the first {LONGEST_EXPLANATION:,} characters are kept." if too_long else "", "warn")
        keep(text[:LONGEST_EXPLANATION])

    box = ipw.Textarea(text, placeholder="Write a sentence or two. It saves as you type.", rows=rows)
    box.description = label
    return panel.watch(styled(box, "sl-explanation", f"sl-keeps-{field}"), write)


def answer_box(name: str, label: str, placeholder: str) -> str:
    return (
        f'<input type="text" name="{name}" maxlength="{LONGEST}" aria-label="{escape(label)}" '
        f'placeholder="{placeholder}" autocapitalize="off" spellcheck="false">'
    )
