"""The order of the course, its plan for three weeks, and its glossary."""

import re

import pytest

from station.course.glossary import WORDS, with_words_marked
from station.course.units import ORDER, THREE_WEEKS, UNITS, those_after, units_of
from station.course.word_pictures import PICTURES
from station.formats.resources import NOTEBOOKS
from tests.plans import LESSONS, plan
from widgets.lesson.word_card import meanings_html


def test_every_lesson_is_in_one_unit_for_its_age():
    assert sorted(ORDER) == list(LESSONS)
    assert {number for number in LESSONS if plan(number).is_for_the_young} == set(UNITS[0].lessons)
    for unit in UNITS:
        assert min(int(plan(number).ages[:2]) for number in unit.lessons) == int(unit.ages[:2])


def test_three_weeks_teach_the_first_unit_in_its_order():
    pages = [period.page for week in THREE_WEEKS for period in week]
    assert [page for page in pages if page.startswith("lesson-")] == [f"lesson-{n}" for n in UNITS[0].lessons]
    assert all((NOTEBOOKS / f"{page}.ipynb").exists() for page in pages)
    titles = [period.title for week in THREE_WEEKS for period in week if period.page.startswith("lesson-")]
    assert titles == [plan(number).title for number in UNITS[0].lessons]
    assert list(map(len, THREE_WEEKS)) == [3, 3, 3]


def test_a_teachers_own_lessons_come_last():
    assert [unit.lessons for unit in units_of([102, 8, 101, 1, 12])] == [(12, 1), (8,), (101, 102)]
    assert those_after(101) == [102] and those_after(12)[0] == 13


def marked_in(html, seen=None):
    return re.findall('data-word="(.*?)">(.*?)</span>', with_words_marked(html, seen))


@pytest.mark.parametrize(
    ("html", "found"),
    [
        ("A <b>Sample space</b>, and a sample.", [("sample space", "Sample space"), ("sample", "sample")]),
        ("Chances, and a chance.", [("chance", "Chances")]),
        ("Multiply the multiples of 3.", [("multiple", "multiples")]),
        ("Equally likely, or more likely? A fairy.", [("equally likely", "Equally likely")]),
        ('<a href="x">chance</a> <code>event</code> <math><mtext>fair</mtext></math> <i title="tree"></i>', []),
    ],
)
def test_a_word_is_marked_once_and_only_in_plain_text(html, found):
    assert marked_in(html) == found
    assert re.sub('<span class="sl-word".*?>|</span>', "", with_words_marked(html)) == html


def test_a_step_marks_a_word_once_among_its_passages():
    seen = set()
    assert marked_in("A chance.", seen) and not marked_in("Another chance.", seen)


def test_each_word_finds_itself_and_has_a_picture_and_one_line():
    assert set(PICTURES) == {word.name for word in WORDS}
    for word in WORDS:
        assert marked_in(word.name) == [(word.name, word.name)] and len(word.meaning.split()) <= 14
        assert meanings_html(word.name).count("<svg") == 1
    assert meanings_html("").count("<svg") == len(WORDS)


def test_only_the_young_have_words_to_tap():
    assert "data-word" in plan(2).explained("A chance.") and plan(3).explained("A chance.") == "A chance."
