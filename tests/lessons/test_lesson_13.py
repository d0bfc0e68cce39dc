import json
from fractions import Fraction as F
from functools import cache
from itertools import product

import pytest

from station.course.dice_race import RaceRules
from station.errors import StationError
from tests.lessons.pages import App, Reading, words
from tests.lessons.test_lesson_12 import SAMPLE
from widgets import Histogram, Rates, SampleSpace, WhatIf
from widgets.course.race import DiceRace

RULES = RaceRules((0, 1, 2), 11)


@cache
def wins_from(blue_needs, pink_needs, chance):
    """The race itself, which stops at the finish."""
    if not blue_needs or not pink_needs:
        return F(not blue_needs)
    after_blue, after_pink = (
        wins_from(blue_needs - 1, pink_needs, chance),
        wins_from(blue_needs, pink_needs - 1, chance),
    )
    return chance * after_blue + (1 - chance) * after_pink


@pytest.mark.parametrize(
    ("first_cell", "squares", "expected", "leads"), [(None, 24, 60, 94), ("blue = [4, 1, 2]", 22, 55, 85)]
)
def test_every_figure_follows_blues_numbers(first_cell, squares, expected, leads):
    page, chance = Reading(13, first_cell), F(squares, 36)
    plan, wins = page.lesson.plan, wins_from(11, 11, chance)
    assert (page["rules"].steps, page["rules"].longest) == (11, 21)
    assert [each.truth for each in plan.predictions] == ["Blue", wins] and page["blue_leads"](21) == wins
    assert [each.exact for each in plan.pool()] == [chance, wins] * 2
    assert page["chance"] == chance == 1 - page.find(SampleSpace, "grid")[0].exact
    assert f"Pink has **{36 - squares}** squares. Blue has the other **{squares}**" in page.text("grid")
    assert [each.answer for each in page["sides"].values()] == [expected, 90 - expected]
    assert f"Blue expects {expected} moves, and Pink {90 - expected}" in plan.counted()
    assert "6, 10, 8, 6, 4, 2 squares" in plan.counted() and "with 18 squares each" in plan.counted()
    (what_if,) = page.find(WhatIf)
    what_if.slider.value = 21
    assert f"Blue leads in about {leads} Pink leads in about {100 - leads}" in words(what_if)
    (rates,), (histogram,) = page.find(Rates), page.find(Histogram)
    rates.restore([1, 1000])
    for name, truth in zip(rates.tallies, (chance, wins), strict=True):
        assert rates.rate(name).value == pytest.approx(truth, abs=2 * rates.rate(name).margin)
    histogram.restore([1, 300])
    (tally,) = histogram.tallies.values()
    assert sum(tally.elements()) / 300 == pytest.approx(expected, abs=1)


@pytest.mark.parametrize("blue", [[3, 4, 5], [2, 3, 4], [1, 2], [1, 1, 2], [0, 1, 6], "012", 7])
def test_numbers_that_would_make_the_words_false_are_refused(blue):
    with pytest.raises(StationError):
        Reading(13, f"blue = {blue!r}")


def test_the_mission_mends_this_race():
    plan = Reading(13).lesson.plan
    level = next(each for each in plan.mission.levels if each.name == "difference")
    fair = [level.taken(each) for each in level.winners()]
    assert level.chance(level.start) == RULES.chance_to_move("Blue") and "Mission" not in plan.cut
    assert [1, 2] in fair and len(fair) == plan.exercise("fair_shares").engine(6)
    assert {RaceRules(tuple(each), 11).chance_to_move("Blue") for each in fair} == {F(18, 36)}


def test_the_totals_of_the_extension():
    page = Reading(13)
    (grid,), squares = page.find(SampleSpace, "further"), {}
    for total in range(2, 13):
        grid.event.index = total - 2
        squares[total] = grid.exact * 36
    assert f"5 to 8 have {sum(squares[total] for total in range(5, 9))} squares" in page.lesson.plan.extension
    assert sum(squares[total] for total in range(2, 13, 2)) == 18


def test_a_race_ends_at_the_finish_and_is_counted_once():
    race = DiceRace(RULES, seed=1)
    race.roll()
    assert len(race.rolls) == 2 and "The bot" in words(race)
    race.controls.act("Pink", None)
    assert (race.way, len(race.rolls)) == ("Blue", 2)
    for action in ["roll"] * 12 + ["finish"]:
        race.controls.act(action, None)
    blues = sum(abs(one - two) < 3 for one, two in race.rolls)
    assert blues == 11 > len(race.rolls) - blues and f"Blue wins, after {len(race.rolls)} rolls" in words(race)
    assert race.tallies == {"Moves": {"Blue": 11, "Pink": len(race.rolls) - 11}, "Wins": {"Blue": 1}}
    race.controls.act("both", None)
    race.roll()
    assert len(race.rolls) == 1 and "Pink rolls next" in words(race) and "bot" not in words(race).split("classmate")[1]


def test_the_dice_show_every_face():
    race, seen = DiceRace(RULES, seed=2), set()
    for _ in range(30):
        race.finish()
        seen |= set(race.rolls)
    assert seen == set(product(range(1, 7), repeat=2))


def test_a_race_comes_back_with_the_work_and_only_for_its_own_rules():
    app = App(13).predict().turn_to("try_it")
    (race,) = app.find(DiceRace)
    race.finish()
    race.controls.act("Pink", None)
    race.roll()
    again, other = App(13), App(13, "blue = [1, 2, 4]")
    again.lesson.resume(app.lesson.saver.code)
    assert again.find(DiceRace)[0].controls.html == race.controls.html
    other.lesson.resume(app.lesson.saver.code)
    assert other.predict().turn_to("try_it").find(DiceRace)[0].rolls == []


def test_the_sample_opens_and_damage_is_told():
    race, saved = DiceRace(RULES), json.loads(SAMPLE.read_text(encoding="utf-8"))["race"]
    race.restore(saved)
    assert "6 − 1 = 5 Pink moves" in words(race) and "Pink (you)" in words(race) and saved[-1]["task"] in race.stamps
    for damaged in (7, [], [{}, "Red", []], [{}, "Blue", [[0, 7]]], [{}, "Blue", [[1, 1]] * 12]):
        with pytest.raises(StationError):
            race.restore(damaged)
    assert race.rolls == [(6, 1), (3, 3)]
