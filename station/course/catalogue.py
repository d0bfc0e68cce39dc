"""The lessons in a folder of notebooks: a teacher's own, and the built-in ones as that folder has them."""

import ast
import re
from pathlib import Path
from traceback import extract_tb
from typing import Any

from station.course.lesson_plan import LessonPlan
from station.course.lessons import FIRST_LESSONS, PLANS, plan
from station.errors import StationError
from station.formats.cells import run_cell
from station.formats.notebook import read_parts


class Catalogue:
    """Plans by number. Each `lesson-N.ipynb` is run as far as its line `plan = …`, so give only a trusted folder.

    `plans` has the lessons to list. A notebook that fails gets a line in `problems`, and the rest are still read.
    """

    def __init__(self, folder: str | Path | None = None) -> None:
        self.plans = {number: each for number, each in PLANS.items() if not folder or has_built_in(folder, number)}
        self.problems = list[str]()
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
            if not is_built_in(found):  # A fault in a teacher's own sums shows here, and not on every page.
                _ = found.predictions, found.questions("")
            self.plans[found.number] = found
        elif int(number) not in PLANS:
            raise StationError("It has no line `plan = LessonPlan(…)` before its first ## heading.")
        elif int(number) not in self.plans:
            self.problems.append(
                f"{path.name} still opens, but it is not listed, and it has the name of the built-in lesson "
                f"“{PLANS[int(number)].title}”. To have both, give yours another name."
            )

    def plan(self, lesson: int | str) -> LessonPlan:
        """A built-in lesson can be printed and marked even if it is not listed."""
        return plan(lesson, PLANS | self.plans)


def is_built_in(lesson: LessonPlan) -> bool:
    """Is this a built-in lesson, perhaps with another bag, and not a teacher's own with its number?"""
    return lesson.number in PLANS and lesson.title == PLANS[lesson.number].title


def has_built_in(folder: str | Path, number: int) -> bool:
    """Would a link to this built-in lesson lead to it? A copy of the first lessons lacks the later ones.

    It may also have a teacher's own notebook under a later one's name. Nothing is run to find out.
    """
    if number in FIRST_LESSONS:
        return True
    try:
        text = Path(folder, f"lesson-{number}.ipynb").read_text(encoding="utf-8", errors="replace")
    except OSError:
        return not any(Path(folder, f"lesson-{first}.ipynb").exists() for first in FIRST_LESSONS)
    return f"# {PLANS[number].title}" in text or f"Lesson({number}" in text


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
