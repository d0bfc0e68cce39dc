"""A lesson in this process: read as a notebook, or played as an app."""

import json
import re
from html import escape, unescape

import ipywidgets as ipw

from station.formats.cells import run_cell
from station.formats.notebook import read_parts
from station.formats.resources import NOTEBOOKS
from tests.examples import complaints, within
from widgets import LessonPlayer
from widgets.lesson.forms import Form
from widgets.views.bars import BarChart


def notebook(lesson, first_cell=None):
    """A lesson's file as text, perhaps with another first code cell. That is the one that defines its bag."""
    data = json.loads((NOTEBOOKS / f"lesson-{lesson}.ipynb").read_text(encoding="utf-8"))
    if first_cell:
        next(cell for cell in data["cells"] if cell["cell_type"] == "code")["source"] = first_cell
    return json.dumps(data)


def words(*widgets):
    """What these widgets say, with no tags, except that a picture gives its label."""
    shown = [each.value for widget in widgets for each in within(widget, ipw.HTML) if "<style>" not in each.value[:7]]
    shown += [each.html for widget in widgets for each in within(widget, ipw.Widget) if each.has_trait("html")]
    shown += [escape(each.alt) for widget in widgets for each in within(widget, BarChart)]
    labelled = re.sub(r'<svg[^>]* aria-label="([^"]*)"[^>]*>', r"\1 ", " ".join(shown))
    labelled = re.sub('<span class="sl-word"[^>]*>(.*?)</span>', r"\1", labelled)
    return " ".join(unescape(re.sub(r"<[^>]*>", " ", labelled)).split())


def press(panel, label):
    (button,) = (each for each in within(panel, ipw.Button) if each.description == label)
    button.click()


def predict(lesson):
    guesses = {each.name: (each.ids or ["42%"])[0] for each in lesson.plan.predictions}
    within(lesson.sections["predict"], Form)[0].submit(guesses)


class Reading:
    """Every cell run in order, as in JupyterLab. `page["pairs"]` is a variable; `values[step]` is what showed."""

    def __init__(self, lesson, first_cell=None):
        self.parts, self.names = read_parts(notebook(lesson, first_cell)), {"__name__": "__main__"}
        self.values = {
            part.name: [value for cell in part.cells if cell.is_code for value in run_cell(cell.source, self.names)]
            for part in self.parts
        }
        self.lesson = self.names["lesson"]

    def __getitem__(self, name):
        return self.names[name]

    def find(self, kind, step=None):
        values = self.values[step] if step else [value for each in self.values.values() for value in each]
        return [found for value in values for found in within(value, kind)]

    def text(self, step):
        """The step's computed Markdown, and what its views say."""
        computed = [value.data for value in self.values[step] if type(value).__name__ == "Markdown"]
        return " ".join([*" ".join(computed).split(), words(*self.values[step])])


class App:
    """The lesson as Voila serves it."""

    def __init__(self, lesson, first_cell=None, *, swap=("", "")):
        self.player = LessonPlayer(notebook(lesson, first_cell).replace(*swap))
        assert complaints(self.player) == []
        self.lesson = self.player.lesson

    @property
    def step(self):
        return self.player.steps[self.player.at].name

    def predict(self):
        predict(self.lesson)
        return self

    def walk(self):
        """Press Next for as long as it works, and yield each step's name."""
        yield self.step
        while self.player.at < self.player.reach:
            self.player.go(self.player.at + 1)
            yield self.step

    def turn_to(self, name):
        self.player.go(0)
        assert name in self.walk()
        return self

    def open_all(self):
        """Run every step that is within reach."""
        self.player.go(0)
        list(self.walk())
        return self

    def find(self, kind):
        """The views on the screen."""
        return within(self.player, kind)

    def find_anywhere(self, kind):
        """The views of every step that has been run."""
        return [found for step in self.player.views.values() for part in step.children for found in within(part, kind)]

    def text(self):
        return words(self.player)
