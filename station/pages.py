"""The one list of pages. Each is the notebook of its name. Games and lessons bring theirs from their own lists."""

import json
import re
from pathlib import Path
from typing import Any

from station.core.registry import GAMES
from station.formats.notebook import read_parts

TEACHER = "teacher"
ASK = "ask"
TOGETHER = "together"  # The shared tables. Only a live class links to it.
LISTING = "station-site.json"  # The files that a site's build wrote.
TOOLS = {
    TEACHER: ("For teachers", "Plans, worksheets, keys and marks"),
    "workbench": ("Workbench", "Change a rule, or say what game you want"),
    "rulings": ("Rulings", "How much each open question matters"),
    "house-rules": ("A rule of your own", "Ten lines of Python"),
}
# A notebook with such a line before its first `##` heading is shown by that view, which runs its cells as needed.
PLAYERS = {
    r"lesson *= *Lesson\(\s*plan\b": "LessonPlayer",
    r"from widgets import (?:\([^)]*|.*)\bTourPlayer\b": "TourPlayer",
}
_NEEDED = ("cell_type", "id", "metadata", "source")


def is_for_students(page: str) -> bool:
    """A room gets these and no other, so a stray copy of the teacher's page is not served either.

    Any numbered lesson counts, so a teacher can add one to their own copy of the notebooks.
    """
    listed = ["home", ASK, TOGETHER, *(f"{kind}-{game}" for game in GAMES for kind in ("play", "rules")), *TOOLS]
    return page != TEACHER and (page in listed or re.fullmatch("lesson-[0-9]+", page) is not None)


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
