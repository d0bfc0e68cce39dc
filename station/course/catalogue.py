"""The lessons in a folder of notebooks: a teacher's own, and the built-in ones as that folder has them."""

import ast
import re
from pathlib import Path
from traceback import extract_tb
from typing import Any

from station.course.lesson_plan import LessonPlan
from station.course.lessons import PLANS, plan
from station.errors import StationError
from station.formats.cells import run_cell
from station.formats.notebook import read_parts


class Catalogue:
    """Plans by number. Each `lesson-N.ipynb` is run as far as its line `plan = …`, so give only a trusted folder.

    A notebook that fails gets a line in `problems`, and the rest are still read.
    """

    def __init__(self, folder: str | Path | None = None) -> None:
        self.plans, self.problems = dict(PLANS), list[str]()
        for path in sorted(Path(folder).glob("lesson-*.ipynb")) if folder else ():
            if numbered := re.fullmatch("lesson-([0-9]+)", path.stem):
                try:
                    self._add(path, numbered[1])
                except (Exception, SystemExit) as error:
                    self.problems.append(f"{path.name} could not be read. {_cause(error, path)}")
        self.plans = dict(sorted(self.plans.items()))

    def _add(self, path: Path, number: str) -> None:
        if found := plan_of(path):
            if str(found.number) != number:
                raise StationError(f"Its plan has number={found.number}. Make that the number in the file's name.")
            if found.number not in PLANS:  # A fault in a teacher's own sums shows here, and not on every page.
                _ = found.predictions, found.questions("")
            self.plans[found.number] = found
        elif int(number) not in PLANS:
            raise StationError("It has no line `plan = LessonPlan(…)` before its first ## heading.")

    def plan(self, lesson: int | str) -> LessonPlan:
        return plan(lesson, self.plans)


def _cause(error: BaseException, notebook: Path) -> str:
    """The error, and for one of Python's own, the line or the function of the notebook that it came from."""
    if isinstance(error, StationError):
        return str(error)
    if isinstance(error, SyntaxError):
        return f"{error.msg}, in the line: {(error.text or '').strip()}"
    inside = [frame.name for frame in extract_tb(error.__traceback__) if frame.filename == notebook.name]
    where = f", in {inside[-1]}" if inside and inside[-1] != "<module>" else ""
    return f"{type(error).__name__}: {error}{where}. Run it in JupyterLab to see where."


def plan_of(notebook: Path) -> LessonPlan | None:
    """The plan that a notebook makes before its first heading, if it makes one."""
    code = read_parts(notebook.read_bytes())[0].code
    if not re.search("^plan *=", code, re.MULTILINE):
        return None
    names: dict[str, Any] = {"__name__": "__main__"}
    for statement in ast.parse(code).body:
        run_cell(ast.unparse(statement), names, notebook.name)
        if isinstance(names.get("plan"), LessonPlan):
            return names["plan"]
    return None
