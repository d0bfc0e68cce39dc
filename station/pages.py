"""The one list of pages. Each is the notebook of its name. Games and lessons bring theirs from their own lists."""

import re

from station.core.registry import GAMES

TEACHER = "teacher"
TOOLS = {
    TEACHER: ("For teachers", "Plans, worksheets, keys and marks"),
    "workbench": ("Workbench", "Change a rule and see what it does"),
    "rulings": ("Rulings", "How much each open question matters"),
    "house-rules": ("A rule of your own", "Ten lines of Python"),
}


def is_for_students(page: str) -> bool:
    """A room gets these and no other, so a stray copy of the teacher's page is not served either.

    Any numbered lesson counts, so a teacher can add one to their own copy of the notebooks.
    """
    listed = ["home", *(f"{kind}-{game}" for game in GAMES for kind in ("play", "rules")), *TOOLS]
    return page != TEACHER and (page in listed or re.fullmatch("lesson-[0-9]+", page) is not None)
