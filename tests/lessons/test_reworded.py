"""A teacher's own words still find their passage after the lesson's have been rewritten."""

import json
from pathlib import Path

import pytest

from station.course.mine.passages import passage_in
from station.formats.notebook import read_parts
from tests.lessons.pages import notebook

RELEASED = json.loads((Path(__file__).parents[1] / "samples/passage-keys-1.json").read_text(encoding="utf-8"))


@pytest.mark.parametrize("lesson", RELEASED)
def test_each_released_passage_keeps_its_key_its_figures_and_its_formulas(lesson):
    passages = [(step.name, passage_in(cell)) for step in read_parts(notebook(int(lesson))) for cell in step.cells]
    now = {f"{name} {each.key}": [len(each.figures), len(each.formulas)] for name, each in passages if each}
    assert {key: now.get(key) for key in RELEASED[lesson]} == RELEASED[lesson]
