import base64
import json
import textwrap
import zlib
from pathlib import Path

import pytest

from station.course.marking import mark
from station.course.work import Work, WorkError, read_work
from tests.plans import plan

SAMPLES = Path(__file__).parents[1] / "samples"
WORK = read_work((SAMPLES / "work-1.json").read_bytes())
CODE = WORK.to_code()


def packed(data):
    return f"SL1-{base64.b32encode(zlib.compress(data)).decode().rstrip('=')}-END"


@pytest.mark.parametrize(
    "name", ["work-1.json", "work-1.txt", "work-2.json", "work-2.txt", "work-3.json", "work-3.txt"]
)
def test_the_samples_still_open_and_earn_the_same_marks(name):
    work = read_work((SAMPLES / name).read_bytes())
    assert (work.lesson, work.name, work.code, work.predictions["eaten"]) == (1, "Zoë", "7B", "50%")
    assert (mark(work, plan(work.lesson)).score, mark(work, plan(work.lesson)).first_time) == (2, 1)


@pytest.mark.parametrize(
    ("lesson", "name", "released"),
    [
        (1, "put-back", ("Blue is more likely", "They are equally likely", "Red is more likely")),
        (4, "commonest", ("Fewer than 14 draws", "Exactly 14 draws", "More than 14 draws")),
        (5, "which-sample", ("The sample of 12", "Both about equally often", "The sample of 60")),
        (8, "fewer-bowls", ("Yes", "No", "It depends on how people play")),
        (9, "safer", ("A1", "C1")),
    ],
)
def test_each_choice_of_format_1_becomes_its_id(lesson, name, released):
    saved = [json.dumps({"format": 1, "lesson": lesson, "predictions": {name: words}}) for words in released]
    (prediction,) = (each for each in plan(lesson).predictions if each.name == name)
    assert tuple(read_work(text).predictions[name] for text in saved) == prediction.ids


@pytest.mark.parametrize(
    "saved",
    [
        WORK.to_json(),
        WORK.to_json().replace("\n", "\r\n").encode("utf-16"),
        CODE,
        CODE.lower(),
        f'Hi, here is my work: "{CODE}". Thanks!',
        "\n> ".join(textwrap.wrap(CODE, 50, break_on_hyphens=False)),
    ],
)
def test_work_survives_the_journey(saved):
    assert read_work(saved) == WORK


def test_no_cut_or_changed_code_is_misread():
    for end in range(len(CODE)):
        with pytest.raises(WorkError):
            read_work(CODE[:end])
    for place in range(4, len(CODE) - 5):
        for damaged in (CODE[:place] + CODE[place + 1 :], CODE[:place] + "AB"[CODE[place] == "A"] + CODE[place + 1 :]):
            try:
                assert read_work(damaged) == WORK  # A few bits are only padding.
            except WorkError as error:
                assert "cut short or changed" in str(error)


@pytest.mark.parametrize(
    ("saved", "message"),
    [
        ("hello", "no saved work"),
        (CODE[20:], "cut short"),
        (WORK.to_json()[:-20], "cut short"),
        (CODE + CODE, "2 resume codes"),
        (CODE.replace("SL3", "SL5"), "newer Station Lab"),
        ('{"format": 5, "lesson": 1}', "newer Station Lab"),
        ('{"format": 1, "moves": []}', "not saved work"),
        ('{"lesson": 1000}', "damaged at lesson: 1000 .* 999 or less"),
        ('{"lesson": 1, "anwsers": {}}', 'Did you mean "answers"'),
        ('{"lesson": 1, "hands": {"eaten": [-1]}}', "hands.eaten: item 1: -1 .* 0 or more"),
        ('{"lesson": 1, "name": "\\ud800"}', "damaged"),
        (packed(b"[1]"), "expected a table"),
        (packed(b" " * 6_000_000), "limit of 5 MB"),
        (b"x" * 5_000_001, "limit of 5 MB"),
        (b"\x89PNG\0\0", "not a text file"),
    ],
    ids=lambda value: repr(value)[:30],
)
def test_refusals(saved, message):
    with pytest.raises(WorkError, match=message):
        read_work(saved)


def test_answers_belong_to_their_class_code():
    work = Work(lesson=1, code="a")
    work.add_try("not_blue", "1/2")
    work.code = "B"
    assert work.tries("not_blue") == []
    work.code = "A"
    assert read_work(work.to_code()).tries("not_blue") == ["1/2"]


def test_a_file_holds_a_format_and_no_marks_and_has_a_safe_name():
    assert json.loads(Work(lesson=2).to_json()) == {"format": 3, "lesson": 2, "code": "STATION"}
    assert Work(lesson=2, name='../Zoë "O\'Neil"').filename == "lesson-2-zoë-o-neil.json"
