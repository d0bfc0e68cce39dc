"""Ready problems, to try and to change."""

import tomllib
from functools import cache
from typing import NamedTuple

from station.ask.question import ChanceQuestion
from station.formats.resources import SEEDS


class ReadyProblem(NamedTuple):
    title: str
    topic: str
    story: str
    question: ChanceQuestion


@cache
def gallery() -> list[ReadyProblem]:
    """The easiest come first."""
    problems = tomllib.loads((SEEDS / "gallery.toml").read_text(encoding="utf-8"))["problems"]
    return [ReadyProblem(**each | {"question": ChanceQuestion(**each["question"])}) for each in problems]
