"""What the teacher has set for a class."""

import time

from pydantic import BaseModel, Field

from station.course.counts.fit import EQUAL


class ClassSettings(BaseModel):
    name: str
    own_numbers: bool = False
    started: float = Field(default_factory=time.time)
    running: bool = True
    lesson: int = 0  # Or the number of a problem set or a changed lesson.
    left: int = 0  # The lesson that a problem set has interrupted. It keeps its hold,
    left_screen: str = "join"  # and this is what the projector showed for it.
    at_tables: bool = False
    playing: bool = False  # Beat the odds covers the projector, and the students' pages once it has rounds.
    paused: bool = False
    closed: bool = False
    hold: str = ""  # The step that nobody may pass.
    screen: str = "join"  # What the projector shows.
    released: list[str] = []  # Each is a lesson's number and an answer's name, as "5/ladder".
    claim: str = EQUAL  # What the class's bag is tested against.
    question: str = ""  # The code of one from the Ask page that everyone is to guess at,
    asked: int = 0  # and how many have been put so far.
    unasked_screen: str = "join"  # What the projector goes back to when the question ends.
    address: str = ""  # The one for students, if this computer has several.
    late: list[int] = []  # The numbers of the students whose work has come in since the class ended.
