import re
import subprocess
import sys
from html import unescape

import pytest

from station.course.sets import shipped_sets
from station.course.worksheet import worksheet
from tests.plans import LESSONS, plan


@pytest.mark.parametrize("lesson", LESSONS)
def test_the_sheet_asks_and_only_the_key_answers(lesson):
    sheet, key = (unescape(worksheet(plan(lesson), ["7b"], key=key)) for key in (False, True))
    for question in plan(lesson).questions("7B"):
        assert question.text in sheet
        assert question.working not in sheet
        assert f'{question.text}</span><p class="told">{question.working} <b>Answer: {question.key}</b>' in key
    assert plan(lesson).counted() in key
    for prediction in plan(lesson).predictions:
        assert prediction.text in sheet
        assert prediction.why not in sheet
        assert prediction.why in key


def test_the_sheet_draws_the_bags_of_its_story_and_its_questions():
    drawn = re.findall('aria-label="A bag of (.*?)"', worksheet(plan(12), ["7B"]))
    asked = [bag for question in plan(12).questions("7B") for bag in question.bags]
    assert drawn[:2] == ["3 pink, 2 brown", "5 pink, 5 brown"] and len(asked) == 4
    assert drawn[2:] == [", ".join(f"{count} {colour}" for colour, count in bag.items()) for bag in asked]


def test_a_sheet_for_each_code_and_codes_stay_text():
    page = worksheet(plan(1), ["a", "A", "<script>{{ 7*7 }}"])
    assert page.count("<article>") == 2
    assert "class code &lt;SCRIPT&gt;{{ 7*7 }}" in page


def station(*words):
    command = [sys.executable, "-m", "station", "worksheet", *map(str, words)]
    return subprocess.run(command, capture_output=True, encoding="utf-8", check=False)


def test_the_command(tmp_path):
    assert station(2, "--code", "7B", "--key", "--out", tmp_path / "key.html").returncode == 0
    assert (tmp_path / "key.html").read_text(encoding="utf-8") == worksheet(plan(2), ["7B"], key=True)
    assert station("lesson-2").stdout.strip() == worksheet(plan(2)).strip()
    refused = station(42)
    assert (refused.returncode, refused.stderr) == (2, 'Error: There is no lesson "42". Give a number from 1 to 14.\n')


def test_the_command_prints_a_set(tmp_path):
    path = tmp_path / "Set.TOML"
    path.write_text(text := shipped_sets()["waiting"].to_toml(), encoding="utf-8")
    printed = station(path, "--code", "7B", "--code", "7C", "--key").stdout
    assert printed.strip() == worksheet(shipped_sets()["waiting"].plan, ["7B", "7C"], key=True).strip()
    for words, why in [((path, "--out", path), "would be lost"), ((tmp_path / "no.toml",), "Cannot read")]:
        refused = station(*words)
        assert (refused.returncode, refused.stderr.count("\n"), why in refused.stderr) == (2, 1, True)
    assert path.read_text(encoding="utf-8") == text
