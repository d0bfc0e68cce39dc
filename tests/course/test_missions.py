"""Every built-in level, against a count that uses no engine; and what a student's work keeps of a mission."""

import re
from collections import Counter
from dataclasses import replace
from fractions import Fraction
from itertools import permutations, product
from math import comb
from pathlib import Path

import pytest

from station.course import LessonPlan
from station.course.lessons import missions
from station.course.marking import mark
from station.course.mine import ChangedLesson
from station.course.mission_progress import mission_line
from station.course.missions import Choose, FillBag, Mission, Scoop, ShareOut, Zone
from station.course.setups import fitted
from station.course.work import Work, read_work
from station.errors import StationError
from station.live.sheets import WorkSheet
from tests.examples import complaints, within
from tests.gradebooks import opened_at
from tests.lessons.pages import App, words
from tests.plans import BUILT_IN, LESSONS, plan
from widgets import Lesson
from widgets.frame.controls import Controls
from widgets.lesson.linked_work import LinkedWork
from widgets.lesson.marks_view import Marks
from widgets.lesson.mission.view import MissionView
from widgets.teacher.notes import LessonNotes

SAMPLE = Path(__file__).parents[1] / "samples/work-3-mission.txt"
MISSIONS = {
    12: missions.PACK_THE_POD,
    13: missions.MEND_THE_RACE,
    1: missions.FIND_THE_FUEL,
    2: missions.KEEP_THE_FIRE_OUT,
    6: missions.LABEL_DETECTIVE,
    10: missions.DOUBLE_TROUBLE,
    14: missions.TUNE_THE_CARD,
}
# For each level, the move of a student who holds the lesson's misconception.
MISTAKES = {
    12: [(3, 3), (1, 0, 0, 0), (5, 4), (1, 4, 2)],  # The number of kits, and not their share.
    13: [(1, 1, 0, 0), (1, 1, 1, 0, 0, 0), (0, 1, 0, 1, 0, 1), (0,) * 6 + (1,) * 5],  # Results, and not squares.
    1: [(0, 0, 1, 0), (1, 0, 0, 0), (0, 0, 1, 1), (4, 8)],  # Blue is due; the last forgets the eating.
    2: [(0, 0, 0, 1), (1, 3), (0, 0, 1, 0), (2, 3)],  # Colours, and not candies; the last counts one draw.
    6: [(1, 0, 0, 0), (1, 1, 1, 1), (1, 1, 1, 1), (1, 1, 1, 1)],  # Every gap is a surprise.
    10: [(1, 1, 3), (1, 0, 0, 0), (1, 1, 1, 1), (1, 1, 8)],  # The sum of the two chances.
    14: [(0, 0, 1), (1, 0, 0), (0, 1, 0), (1, 1, 0)],  # The card as Sam left it.
}
HAPPENS = {
    "a repair kit": lambda hand: "pink" in hand,
    "red": lambda hand: "red" in hand,
    "blue next": lambda hand: "blue" in hand,
    "no fire": lambda hand: "orange" not in hand,
    "gas or fire": lambda hand: "yellow" in hand or "orange" in hand,
}
every_level = pytest.mark.parametrize(
    ("level", "mistake"),
    [
        pytest.param(level, mistake, id=f"{lesson}-{level.name}")
        for lesson, mission in MISSIONS.items()
        for level, mistake in zip(mission.levels, MISTAKES[lesson], strict=True)
    ],
)


def share(happens, cases):
    cases = list(cases)
    return Fraction(sum(map(happens, cases)), len(cases))


def listed(choice, event):
    if isinstance(choice, Scoop):
        size, blue = sum(choice.bag.values()), Fraction(choice.label["blue"], sum(choice.label.values()))
        return sum(comb(size, k) * blue**k * (1 - blue) ** (size - k) for k in range(choice.bag["blue"], size + 1))
    candies, seen = list(Counter(choice.bag).elements()), tuple(choice.seen)
    if choice.put_back:
        return share(HAPPENS[event], product(candies, repeat=choice.n))
    hands = permutations(candies, len(seen) + choice.n)
    return share(HAPPENS[event], (hand[len(seen) :] for hand in hands if hand[: len(seen)] == seen))


def listed_chance(level, solution):
    if isinstance(level, FillBag):
        return listed(replace(level.draw, bag=dict(zip(level.draw.bag, solution, strict=True))), level.event)
    if isinstance(level, ShareOut):
        results = [level.result(*faces) for faces in product(*level.dice)]
        return share(lambda result: solution[sorted(set(results)).index(result)], results)
    card = Counter(dict(zip(level.card, solution, strict=True)))
    return share(lambda hand: not card <= Counter(hand), product(Counter(level.bag).elements(), repeat=level.n))


def moves(level):
    return [each for each in product(*level.limits) if level.fits(each) and not level.lacks(each)]


@every_level
def test_just_the_moves_whose_listed_chance_is_in_the_zone_win(level, mistake):
    low, high = Fraction(level.zone.low), Fraction(level.zone.high)
    if isinstance(level, Choose):
        chances = [listed(choice, level.event) for choice in level.choices]
        assert list(level.chances.values()) == chances
        expected = [tuple(int(low <= chance <= high) for chance in chances)]
    else:
        chances = {move: listed_chance(level, move) for move in moves(level)}
        assert {move: level.chance(move) for move in chances} == chances
        expected = [move for move, chance in chances.items() if low <= chance <= high]
    if level.name == "to_order":
        expected = [(red, blue, green) for red, blue, green in expected if blue == 2 * green]
        assert [sum(move) for move in expected] == [4, 8, 12]
    assert list(level.winners()) == expected != []
    assert mistake in moves(level) and mistake not in expected and level.start not in expected


def test_the_figures_in_the_hints_and_morals():
    higher, pair = MISSIONS[13].levels[2], MISSIONS[14].levels[2]
    assert all(sum(move) != 3 for move in higher.winners())
    assert (1 - pair.chance(next(pair.winners()))) * 36 == 12
    look_alikes = MISSIONS[6].levels[3].choices
    assert {Fraction(each.bag["blue"], sum(each.bag.values())) for each in look_alikes} == {Fraction(2, 3)}


@pytest.mark.parametrize("lesson", LESSONS)
def test_each_lesson_for_the_young_has_its_mission_just_before_the_look_back(lesson):
    assert plan(lesson).mission is MISSIONS.get(lesson)
    assert plan(lesson).is_for_the_young == (lesson in MISSIONS)
    if lesson in MISSIONS:
        steps = list(BUILT_IN.lesson(lesson).steps)
        assert steps[steps.index("finish") - 1] == "mission"


def launch(view, solution):
    """Press the page's own buttons until the level holds this solution, and then launch it."""
    name = view.attempt.level.name
    for by in (-1, 1):
        for place, wanted in enumerate(solution):
            for _ in range((wanted - view.attempt.solution[place]) * by):
                press(view, f"{name} press {place} {by}")
    press(view, f"{name} launch")
    return words(view)


def press(view, action):
    assert f'data-action="{action}"' in view.controls.html
    view.controls.act(action, None)
    assert complaints(view) == []


def playing(lesson=12, work=None):
    page = Lesson(LessonPlan(number=lesson, title="A mission", mission=MISSIONS[lesson]))
    if work:
        page.resume(work.to_code())
    return page, page.mission()


@pytest.mark.parametrize("lesson", MISSIONS)
def test_a_whole_mission_by_its_buttons(lesson):
    page, view = playing(lesson)
    for place, (level, mistake) in enumerate(zip(MISSIONS[lesson].levels, MISTAKES[lesson], strict=True)):
        assert not re.search(r"(The|, the) chance is|<em>\d|sl-your-square|sl-far", view.controls.html)
        assert level.hint in launch(view, mistake) and "Level won" not in words(view)
        assert level.moral in launch(view, next(level.winners()))
        if place < 3:
            press(view, re.search('sl-onward" data-action="(.*?)"', view.controls.html)[1])
    assert "Mission complete! 8 of 12 stars" in words(view)
    assert mission_line(read_work(page.work.to_code()), page.plan) == "4 of 4 levels, 8 stars"


@pytest.mark.parametrize(
    ("kits", "stars"),
    [([5], 3), ([1, 1, 1, 1, 5], 2), ([1, 2, 5], 2), ([1, 2, 3, 5], 1), ([0, 1, 2, 3, 4, 5], 1), ([1, 5, 2, 6], 2)],
)
def test_stars_count_the_different_misses_before_the_first_win(kits, stars):
    page, view = playing()
    for count in kits:
        launch(view, (count, 3))
        page, view = playing(work=page.work)  # A reload wins no star back.
    assert view.attempt.stars == stars


def test_an_empty_launch_costs_nothing_and_a_late_press_misses_the_next_level():
    _, view = playing()
    press(view, "probably open 1")
    assert "Tap a bag" in launch(view, (0, 0, 0, 0))
    view.act("probably press 0 1")
    view.act("probably open 2")
    assert (view.place, view.attempt.solution, view.attempt.at_stake) == (1, (0, 0, 0, 0), 3)


def test_a_miss_among_choices_shows_only_the_chance_that_missed():
    _, view = playing()
    press(view, "probably open 1")
    launch(view, (1, 0, 0, 0))
    assert re.findall("<em>(.*?)</em>", view.controls.html) == ["1/2", "", "", ""]


def test_the_sample_opens_where_it_was_left_with_any_set_up_and_earns_no_mark():
    work = read_work(SAMPLE.read_text(encoding="utf-8"))
    _, view = playing(work=work)
    assert (view.place, view.attempt.solution, view.attempt.at_stake) == (2, (6, 4), 2)
    work.setup, work.code = {"bag": {"pink": 9}}, "9Z"
    assert mission_line(fitted(work, plan(12)), plan(12)) == "2 of 4 levels, 5 stars"
    assert mark(work, plan(12)).score == 0


@pytest.mark.parametrize("data", [True, "won", [], [[]], [[1, 3]], [[2, 1]], [[5.0, 3]], [[5, 3, 0]], {"stars": 3}])
def test_only_a_winning_move_is_a_win(data):
    work = Work(lesson=12, kept={"mission": data, "mission-probably": data, "mission-probably-won": data})
    page, view = playing(work=work)
    assert mission_line(work, page.plan) == "0 of 4 levels"
    assert "Level won" not in words(view) and "Level won" in launch(view, (5, 3))


def test_a_device_that_is_still_trying_a_level_does_not_undo_its_win():
    (home, winning), (school, trying) = playing(), playing()
    launch(winning, (5, 3))
    launch(trying, (2, 3))
    press(trying, "probably open 1")
    launch(trying, (0, 0, 1, 0))
    sheet = WorkSheet(work=Work(lesson=12)).hearing("a", 1, home.work).hearing("b", 1, school.work)
    assert mission_line(sheet.work, home.plan) == "2 of 4 levels, 6 stars"
    school.resume(sheet.work.to_code())
    assert [each.stars for each in trying.attempts] == [3, 3, 0, 0]


def test_a_win_reaches_the_look_back_and_the_hand_in_card():
    app = App(12).predict().open_all().turn_to("mission")
    launch(*app.find(MissionView), (5, 3))
    assert "1 of 4 levels, 3 stars" in app.turn_to("finish").text()
    card = LinkedWork(app.lesson, plan(12), app.lesson.work.to_code(), print)
    assert "Mission: 1 of 4 levels, 3 stars." in words(card)


@pytest.mark.parametrize(("hidden", "mission"), [("mission", None), ("explain", MISSIONS[12])])
def test_a_changed_lesson_has_its_mission_unless_that_is_hidden(hidden, mission):
    changed = ChangedLesson(lesson=12, hidden=[hidden]).listed(BUILT_IN).plan
    assert changed.mission is mission
    assert (Lesson(changed).mission() is None) == (mission is None)


def test_the_teacher_reads_each_students_levels_and_a_way_to_win():
    marks, notes = Marks(), LessonNotes()
    marks.add("Pasted", SAMPLE.read_text(encoding="utf-8"))
    assert "2 of 4 levels, 5 stars" in words(opened_at(marks, 12))
    marks.act(re.search('data-action="(student/.*?)"', "".join(each.html for each in within(marks, Controls)))[1])
    assert "Mission: 2 of 4 levels, 5 stars." in words(marks)
    notes.lesson.value = 12
    assert MISSIONS[12].about in words(notes) and "The best bag: pick C." in words(notes)


def test_an_authors_slips_are_named():
    level = MISSIONS[12].levels[0]
    for levels in ([], [level, level], [replace(level, name="two words")]):
        with pytest.raises(StationError, match="level"):
            Mission(title="Mine", levels=levels)
    with pytest.raises(StationError, match="no mission"):
        Lesson(LessonPlan(number=101, title="Mine")).mission()
    hopeless = Mission(title="Mine", levels=[replace(level, zone=Zone(1, 1))])
    assert hopeless.answers() == ["A likely escape: it cannot be won."]


@pytest.mark.parametrize(("picked", "said"), [(0, "That is just luck"), (1, "20 of 20 plays. Luck has no say")])
def test_what_is_certain_is_not_put_down_to_luck(picked, said):
    view = MissionView(missions.DOUBLE_TROUBLE, plan(10).explained, lambda: None)
    for action in ("drill open 2", f"no_way_out press {picked} 1", "no_way_out launch"):
        view.act(action)
    assert said in words(view)
