"""Finding lessons. Each is a notebook called `lesson-N.ipynb`, whether it is built in or a teacher's own."""

import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import cached_property
from pathlib import Path
from traceback import extract_tb
from typing import Protocol

from station.course.lesson_plan import LAST_NUMBER, LessonPlan
from station.course.opening import Opening
from station.course.pooled import Pooled
from station.errors import StationError, quote
from station.formats.files import read_bytes
from station.formats.notebook import PYTHON, Part, read_parts
from station.formats.resources import NOTEBOOKS
from station.words import listing

_BAD_NUMBER = f"The number in its name must be from 1 to {LAST_NUMBER}, with no 0 in front."


class ListedLesson:
    """A lesson's notebook. Only `plan` runs any code of its author's."""

    def __init__(self, notebook: Path) -> None:
        self.notebook, self.number = notebook, int(notebook.stem.removeprefix("lesson-"))
        self._plan: LessonPlan | None = None

    @property
    def plan(self) -> LessonPlan:
        """Runs the notebook's opening, once. One that fails is read afresh the next time."""
        with _blaming(self.notebook):
            return self._plan or self._run(Opening.of(read_parts(read_bytes(self.notebook))[0]))

    @property
    def is_safe(self) -> bool:
        """Can `plan` be had with no code of the author's run? If not, get it only when the teacher asks for it."""
        if self._plan is None:
            with suppress(StationError), _blaming(self.notebook):
                if self._opening.is_plain:
                    self._run(self._opening)
        return self._plan is not None

    @property
    def title(self) -> str:
        """As the plan has it, or else the notebook's first heading."""
        if self._plan:
            return self._plan.title
        with suppress(StationError), _blaming(self.notebook):
            prose = "\n".join(cell.source for cell in self.parts[0].cells if not cell.is_code)
            headings = re.findall("^# +(.+)", prose, re.MULTILINE)
            return self._said("title") or headings[0]
        return self.notebook.stem

    @property
    def topic(self) -> str:
        return self.plan.topic if self.is_safe else self._said("topic")

    @property
    def ages(self) -> str:
        return self.plan.ages if self.is_safe else self._said("ages")

    @cached_property
    def parts(self) -> list[Part]:
        return read_parts(read_bytes(self.notebook))

    @cached_property
    def steps(self) -> dict[str, Part]:
        """By name, as the app shows them."""
        return {part.name: part for part in self.parts[1:] if PYTHON not in part.tags}

    @cached_property
    def pooled(self) -> list[Pooled]:
        return self.plan.pool()

    def step_with(self, view: str) -> Part | None:
        """The step that keeps a view under this name."""
        return next((step for step in self.steps.values() if step.keeps(view)), None)

    def check(self) -> None:
        """Raise if the notebook is faulty in a way that shows with nothing run."""
        with _blaming(self.notebook):
            self._check_number(self._opening.written_out().get("number", self.number))

    @cached_property
    def _opening(self) -> Opening:
        return Opening.of(self.parts[0])

    def _said(self, name: str) -> str:
        return str(self._opening.written_out().get(name, ""))

    def _run(self, opening: Opening) -> LessonPlan:
        plan = opening.run(self.notebook.name)
        self._check_number(plan.number)
        self._plan = plan
        return plan

    def _check_number(self, number: object) -> None:
        if number != self.number:
            raise StationError(f"Its plan has number={number!r}. Make that the number in the file's name.")


class DefinedLesson(ListedLesson):
    """A problem set, which has no notebook, or a change that is laid over the notebook of its `base`."""

    def __init__(self, number: int, make_plan: Callable[[], LessonPlan], base: ListedLesson | None = None) -> None:
        self.notebook, self.number, self.base = base.notebook if base else Path(), number, base
        self._make_plan, self._plan = make_plan, None
        self.parts = base.parts if base else []

    @property
    def plan(self) -> LessonPlan:
        self._plan = self._plan or self._make_plan()
        return self._plan

    @property
    def is_safe(self) -> bool:
        return self.base is None or self.base.is_safe

    @property
    def title(self) -> str:
        return self.base.title if self.base and not self.is_safe else self.plan.title

    def check(self) -> None:
        if self.base:
            self.base.check()


class FindsLessons(Protocol):
    def lesson(self, name: int) -> ListedLesson: ...


class Catalogue:
    """The lessons of a folder, by number. One with none stands for Station Lab's own folder.

    `lessons` has those to list, and `problems` says what is wrong with the others.
    """

    def __init__(self, folder: str | Path = NOTEBOOKS) -> None:
        self._all = {each.number: each for each in map(ListedLesson, _notebooks(NOTEBOOKS))}
        self.lessons: dict[int, ListedLesson] = {}
        self.defined: dict[int, ListedLesson] = {}  # The problem sets and changed lessons that it has met.
        self.problems = [
            f"{path.name} could not be read. {_BAD_NUMBER}"
            for path in Path(folder).glob("lesson-*.ipynb")
            if re.fullmatch("lesson-[0-9]+", path.stem) and not _has_a_number(path)
        ]
        outdated = []
        for lesson in map(ListedLesson, _notebooks(Path(folder)) or _notebooks(NOTEBOOKS)):
            try:
                lesson.check()
                self.lessons[lesson.number] = lesson
            except StationError as error:
                if _is_outdated(lesson):  # Work that was saved from it is marked by the built-in notebook.
                    outdated.append(lesson.notebook.name)
                    continue
                self.problems.append(str(error))
            self._all[lesson.number] = lesson  # Even a broken one, for which the built-in lesson is no stand-in.
        if outdated:
            self.problems.append(
                f"Notebooks of @lesson.step functions no longer run. Move {listing(outdated)} out of the folder, "
                "and start Station Lab again to get today's lessons. Students' work still opens in those."
            )

    def lesson(self, name: int | str) -> ListedLesson:
        """By its number or its file's name. A built-in one can be printed and marked even if it is not listed."""
        if isinstance(name, int) and name in self.defined:
            return self.defined[name]
        number = str(name).strip().lower().removesuffix(".ipynb").removeprefix("lesson").lstrip("-_ ")
        if number not in map(str, self._all):
            raise StationError(f"There is no lesson {quote(name)}. Give a number {_in_words(sorted(self._all))}.")
        return self._all[int(number)]

    def plan(self, name: int | str) -> LessonPlan:
        """This may run that one lesson's notebook."""
        return self.lesson(name).plan


def lessons_in(folder: Path) -> dict[int, ListedLesson]:
    """Only those that have a notebook in this very folder."""
    return {number: each for number, each in Catalogue(folder).lessons.items() if each.notebook.parent == folder}


def title_here(number: int) -> str | None:
    """The title of a lesson beside the page that is running, if there is one."""
    lesson = ListedLesson(Path.cwd() / f"lesson-{number}.ipynb")
    with suppress(StationError):
        lesson.check()
        return lesson.title
    return None


def _has_a_number(path: Path) -> bool:
    return re.fullmatch("lesson-[1-9][0-9]*", path.stem) is not None and int(path.stem[7:]) <= LAST_NUMBER


def _notebooks(folder: Path) -> list[Path]:
    return sorted(filter(_has_a_number, folder.glob("lesson-*.ipynb")), key=lambda path: ListedLesson(path).number)


def _is_outdated(lesson: ListedLesson) -> bool:
    with suppress(StationError):
        return any(part.uses("lesson.step") for part in lesson.parts)
    return False


def _in_words(numbers: list[int]) -> str:
    """As in "from 1 to 11, or 101"."""
    in_a_row = [number for place, number in enumerate(numbers, start=1) if number == place]
    others = [str(number) for number in numbers[len(in_a_row) :]]
    return ", or ".join([f"from 1 to {len(in_a_row)}", *others]) if in_a_row else f"among {listing(others)}"


@contextmanager
def _blaming(notebook: Path) -> Iterator[None]:
    try:
        yield
    except (Exception, SystemExit) as error:
        raise StationError(f"{notebook.name} could not be read. {_cause(error, notebook)}") from None


def _cause(error: BaseException, notebook: Path) -> str:
    """The error, and for one of Python's own, the line or the function of the notebook that it came from."""
    if isinstance(error, StationError):
        return str(error)
    if isinstance(error, SyntaxError):
        return f"{error.msg}, in the line: {(error.text or '').strip()}"
    inside = [frame.name for frame in extract_tb(error.__traceback__) if frame.filename == notebook.name]
    where = f", in {inside[-1]}" if inside and inside[-1] != "<module>" else ""
    return f"{type(error).__name__}: {error}{where}. Run it in JupyterLab to see where."
