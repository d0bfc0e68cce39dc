"""The 60 textbook problems: the gallery's, and those in problems.toml."""

import tomllib
from pathlib import Path

from station.ask.gallery import ReadyProblem, gallery
from station.ask.question import ChanceQuestion
from station.ask.typed_items import read_typed

OTHERS = tomllib.loads(Path(__file__).with_name("problems.toml").read_text(encoding="utf-8"))["problems"]
CANNOT = [each["title"] for each in OTHERS if "cannot" in each]
RESTATED = [each["title"] for each in OTHERS if "restated" in each]
TYPED = {each["title"]: each["typed"] for each in OTHERS if "typed" in each}  # Into the box for a bag's things.


def _question(problem):
    bag = {"source": {"kind": "bag", "items": read_typed(problem["typed"], [])}} if "typed" in problem else {}
    return ChanceQuestion(**problem["question"], **bag)


BUILT = {each.title: each for each in gallery()} | {
    each["title"]: ReadyProblem(each["title"], each["topic"], each["story"], _question(each))
    for each in OTHERS
    if "question" in each
}
