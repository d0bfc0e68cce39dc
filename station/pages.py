"""The one list of pages. Each is the notebook of its name. Games and lessons bring theirs from their own lists."""

import json
import re
from pathlib import Path
from typing import Any

from station.core.registry import GAMES
from station.course.definitions import lesson_and_title
from station.errors import StationError
from station.formats.notebook import read_parts
from station.formats.sources import sources_of

LESSONS = range(1, 15)  # The numbers of the lessons that Station Lab comes with.
TEACHER = "teacher"
ASK = "ask"
BEAT = "beat"  # With one projector and no devices. A live class has the game on its own screens.
SETS = "sets"  # The builder. It holds only what its own browser made, so it is open to everyone.
EDIT = "edit"  # The parameter of a teacher's link to their set.
PRACTICE, SET_PARAMETER = "practice", "set"  # Where a student does a problem set.
TOGETHER = "together"  # The shared tables. Only a live class links to it.
INVESTIGATION = "investigation"  # A notebook to edit. It needs pandas, so it is no page of the site.
SOLUTIONS = "solutions"  # The folder beside the notebooks.
LISTING = "station-site.json"  # The files that a site's build wrote.
TOOLS = {
    TEACHER: ("For teachers", "Plans, worksheets, keys and marks"),
    SETS: ("Problem sets", "Your own homework, self-marking"),
    BEAT: ("Beat the odds", "A game for the whole class"),
    "workbench": ("Workbench", "Change a rule, or say what game you want"),
    "rulings": ("Rulings", "How much each open question matters"),
    "house-rules": ("A rule of your own", "From menus, or in ten lines of Python"),
}
# A notebook with such a line before its first `##` heading is shown by that view, which runs its cells as needed.
PLAYERS = {
    r"lesson *= *Lesson\(\s*plan\b": "LessonPlayer",
    r"from widgets import (?:\([^)]*|.*)\bTourPlayer\b": "TourPlayer",
}
_NEEDED = ("cell_type", "id", "metadata", "source")
_SHOWS_KEYS = re.compile(
    r"""\bwidgets\.(course\.)?teacher\b | \bwidgets(\.course)?\ +import\ +(\([^)]*|.*)\bteacher\b
    | \bLessonNotes\b | \bworksheet\((?:[^()]|\([^()]*\))*\bkey\ *=\ *True""",
    re.VERBOSE,
)


def page_of(definition: str, number: int) -> tuple[str, dict[str, str]]:
    """The page of a lesson, a changed lesson or a problem set, and what its link must carry."""
    if not definition:
        return f"lesson-{number}", {}
    lesson, _ = lesson_and_title(definition)
    return (f"lesson-{lesson}", {"mine": definition}) if lesson else (PRACTICE, {SET_PARAMETER: definition})


def is_for_students(page: str) -> bool:
    """The names that a room's students may ask for. `is_for_teachers` says what a file of that name really is.

    Any numbered lesson counts, so a teacher can add one to their own copy of the notebooks.
    """
    return page != TEACHER and (page in _named_pages() or re.fullmatch("lesson-[0-9]+", page) is not None)


def is_for_teachers(notebook: Path) -> bool:
    """Is it the teacher's page, by its name or by what its code shows? One that cannot be read shows nothing."""
    if re.match(rf"{TEACHER}\b", notebook.name, re.IGNORECASE):
        return True
    try:
        return any(map(_SHOWS_KEYS.search, sources_of(notebook.read_bytes(), notebook.parent).code))
    except (OSError, StationError):
        return False


def is_solution(name: str) -> bool:
    """`name` is a path in a folder of notebooks."""
    return name.lower().startswith(f"{SOLUTIONS}/")


def places_of(name: str) -> list[str]:
    """Where a site may have this file of a folder of notebooks: in JupyterLite, and as a page or a picture."""
    page = re.sub(r"\.ipynb$", ".html", name)
    return [f"lab/files/{name}", page, *(["index.html"] if page == "home.html" else [])]


def is_built_in(page: str) -> bool:
    """Does Station Lab come with a notebook of this name?"""
    return page in [*_named_pages(), "lesson-template", INVESTIGATION, *(f"lesson-{number}" for number in LESSONS)]


def _named_pages() -> list[str]:
    of_games = [f"{kind}-{game}" for game in GAMES for kind in ("play", "rules")]
    return ["home", ASK, PRACTICE, TOGETHER, *of_games, *TOOLS]


def app_cell(notebook: dict[str, Any]) -> str | None:
    """The one cell that an app runs in place of this notebook's, or None if it just runs them all."""
    opening = read_parts(notebook)[0].code
    for line, view in PLAYERS.items():
        if re.search(f"^{line}", opening, re.MULTILINE):
            cells = [{key: cell[key] for key in _NEEDED if key in cell} for cell in notebook["cells"]]
            return f"from widgets import {view}\n{view}({json.dumps({'cells': cells})!r})"
    return None


def title_of(notebook: dict[str, Any], file_name: str) -> str:
    """The notebook's own title, else its first top heading, else its file name in words."""
    prose = "\n".join("".join(cell["source"]) for cell in notebook["cells"] if cell["cell_type"] == "markdown")
    heading = re.search(r"^# +(.+)", prose, re.MULTILINE)
    from_name = Path(file_name).stem.replace("-", " ").capitalize()
    title = notebook.get("metadata", {}).get("title") or (heading[1].strip() if heading else from_name)
    return title if "Station Lab" in title else f"{title} · Station Lab"
