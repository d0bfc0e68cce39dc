"""The 60 textbook problems: the gallery's, and those in problems.toml."""

import tomllib
from pathlib import Path

from station.ask.gallery import ReadyProblem, gallery
from station.ask.question import ChanceQuestion

OTHERS = tomllib.loads(Path(__file__).with_name("problems.toml").read_text(encoding="utf-8"))["problems"]
CANNOT = [each["title"] for each in OTHERS if "cannot" in each]
BUILT = {each.title: each for each in gallery()} | {
    each["title"]: ReadyProblem(each["title"], each["topic"], each["story"], ChanceQuestion(**each["question"]))
    for each in OTHERS
    if "question" in each
}
