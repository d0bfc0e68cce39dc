"""One step of a lesson as the app shows it: words beside pictures, with the Python kept back."""

from collections.abc import Mapping
from html import escape
from typing import Any, NamedTuple

import ipywidgets as ipw

from station.course.mine.passages import Formula, passage_in
from station.formats.cells import run_cell
from station.formats.notebook import PYTHON, Cell, Part
from widgets.frame import markup
from widgets.frame.maths import mathml
from widgets.frame.panel import Panel, show, styled
from widgets.frame.stack import discard
from widgets.lesson.section import Section

# A lesson's cell tags, besides PYTHON.
AFTER = "after"  # Held back until the student has filled in the step's views.
ASIDE = "aside"  # A view that goes with the words.
WIDE = "wide"  # On a heading: the words go above the views, and not beside them.
LONGEST_VALUE = 1_500  # Characters of a value, under “Show the Python”.


class Reworded(str):
    """A teacher's words, as HTML."""


class Piece(NamedTuple):
    content: Any  # Markdown, `Reworded` words or a widget.
    tags: frozenset[str]


class StepView(Panel):
    """Runs a part's cells. It shows their Markdown and their views; other values show only with the Python.

    `words` has a teacher's own text for some of its passages, by their keys.
    """

    def __init__(self, part: Part, names: dict[str, Any], words: Mapping[str, str] | None = None) -> None:
        super().__init__()
        self._plan, self._words_met = names["lesson"].plan, set[str]()
        self._words = words or {}
        styled(self, "sl-section", "sl-step", f"sl-step-{part.name}")
        self._pieces: list[Piece] = []
        self._cells: list[tuple[Cell, list[Any]]] = []
        for cell in part.cells:  # A cell that fails ends the step, but without the predictions nobody could go on.
            if not self.notice.text or cell.uses("lesson.predict"):
                with self.reporting():
                    self._run(cell, names, part.title)
        self._tasks_to_do = [view for view in self._views if view.has_trait("done")]
        for view in self._tasks_to_do:
            view.observe(self.guard(lambda _: self._lay_out()), "done")
        self._before, self._pictures, self._after = (
            styled(ipw.VBox(), "sl-body", f"sl-{place}") for place in ("before", "pictures", "after")
        )
        self._widgets: dict[int, ipw.Widget] = {}
        self.python = styled(ipw.HTML(), "sl-python", "sl-prose")
        show(self.python, False)
        columns = ipw.Box([self._before, self._pictures, self._after])
        places = {self._place(index) for index in range(len(self._pieces))}
        beside = WIDE not in part.tags and self._pictures in places and len(places) > 1
        self.arrange(self.python, self.notice, styled(columns, "sl-two-columns" if beside else "sl-one-column"))
        self._lay_out()

    def show_python(self, shown: bool) -> None:
        self.python.value = "".join(_as_python(*each) for each in self._cells) if shown else ""
        show(self.python, shown)

    def discard(self) -> None:
        """Close the step and its views. The lesson's own sections outlive it."""
        for box in (self._before, self._pictures, self._after):
            box.children = []
        discard(self, *(each for each in {*self._views, *self._widgets.values()} if not isinstance(each, Section)))

    @property
    def _views(self) -> list[ipw.Widget]:
        return [piece.content for piece in self._pieces if isinstance(piece.content, ipw.Widget)]

    def _run(self, cell: Cell, names: dict[str, Any], title: str) -> None:
        values = run_cell(cell.source, names, title) if cell.is_code else []
        self._cells.append((cell, values))
        if PYTHON not in cell.tags:
            shown: list[Any] = list(map(_for_the_app, values)) if cell.is_code else [cell.source]
            if self._words and (passage := passage_in(cell)) and passage.key in self._words:
                shown[-1] = _reworded(passage.filled(self._words[passage.key], names))
            self._pieces += [Piece(content, cell.tags) for content in shown if content is not None]

    def _place(self, index: int) -> ipw.VBox:
        """Words go before the first picture or after the last, unless they stand between two."""
        pictures = [
            at
            for at, piece in enumerate(self._pieces)
            if not isinstance(piece.content, str) and ASIDE not in piece.tags
        ]
        if not pictures or index < pictures[0]:
            return self._before
        return self._pictures if index <= pictures[-1] else self._after

    def _lay_out(self) -> None:
        done = all(view.done for view in self._tasks_to_do)
        shown = [index for index, piece in enumerate(self._pieces) if done or AFTER not in piece.tags]
        for index in set(shown) - set(self._widgets):
            self._widgets[index] = self._as_widget(self._pieces[index].content)
        for box in (self._before, self._pictures, self._after):
            box.children = [self._widgets[index] for index in shown if self._place(index) is box]

    def _as_widget(self, content: Any) -> ipw.Widget:
        if not isinstance(content, str):
            return content
        html = str(content) if isinstance(content, Reworded) else markup.markdown(content)
        return styled(ipw.HTML(self._plan.explained(html, self._words_met)), "sl-prose")


def _reworded(pieces: list[str | Formula]) -> Reworded | None:
    html = "".join(escape(each) if isinstance(each, str) else mathml(*each) for each in pieces)
    paragraphs = (each.strip().replace("\n", "<br>") for each in html.split("\n\n"))
    return Reworded("".join(f"<p>{each}</p>" for each in paragraphs if each)) or None


def _for_the_app(value: Any) -> ipw.Widget | str | None:
    if isinstance(value, ipw.Widget):
        return value
    return value.data if type(value).__name__ == "Markdown" else None


def _as_python(cell: Cell, values: list[Any]) -> str:
    if not cell.is_code:
        return markup.markdown(cell.source) if PYTHON in cell.tags else ""
    plain = [repr(value) for value in values if _for_the_app(value) is None]
    short = [text if len(text) <= LONGEST_VALUE else f"{text[:LONGEST_VALUE]}…" for text in plain]
    shown = "".join(f'<pre class="sl-value" translate="no">{escape(text)}</pre>' for text in short)
    return f'<pre tabindex="0" translate="no"><code>{escape(cell.source)}</code></pre>{shown}'
