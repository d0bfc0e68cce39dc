from pathlib import Path

import ipywidgets as ipw
import nbformat
import pytest

from widgets.frame.forms import Form
from widgets.lesson import lesson as lesson_module

NOTEBOOKS = Path(__file__).parents[2] / "released/0.1.0/notebooks"


class Page:
    """A released notebook of `@lesson.step` functions, with every cell run in this process."""

    def __init__(self, number):
        self.names = {}
        for cell in nbformat.read(NOTEBOOKS / f"lesson-{number}.ipynb", 4).cells:
            if cell.cell_type == "code":
                exec(cell.source, self.names)
        self.lesson = self.names["lesson"]

    def find(self, kind, section=None):
        def within(widget):
            yield widget
            for child in getattr(widget, "children", ()):
                yield from within(child)

        tops = [self.lesson.sections[section]] if section else [self.lesson, *self.lesson.sections.values()]
        return [widget for top in tops for widget in within(top) if isinstance(widget, kind)]

    def text(self, section=None):
        shown = [each.value for each in self.find(ipw.HTML, section) if not each.value.startswith("<style>")]
        return "\n".join([*shown, *(form.html for form in self.find(Form, section))])

    def submit(self, fields):
        self.find(Form, "predict")[0].submit(fields)

    def predict(self):
        self.submit({each.name: (each.choices or ["42%"])[0] for each in self.lesson.plan.predictions})
        return self

    def open_all(self):
        for section in self.lesson.sections.values():
            section.unfold()
        return self


@pytest.fixture
def run_lesson(monkeypatch):
    monkeypatch.setattr(lesson_module, "display", lambda _: None)
    return Page
