"""The projector's figures, against what the lessons' own views count."""

import re
from collections import Counter
from fractions import Fraction
from math import sqrt

import ipywidgets as ipw
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from station.chance.estimates import moments
from station.course.catalogue import ListedLesson
from station.course.marking import Standing
from station.course.mystery import made_up, seal
from station.course.questions import decimal
from station.course.work import OWNER, Work, read_work
from station.live import pooling
from station.live.hand_ins import hear
from station.live.school import School
from station.serve.live import charts, views
from station.serve.live.screens import screens_of
from station.serve.live.switchboard import Switchboard
from tests.lessons.pages import App
from tests.live.books import view_of
from tests.plans import LESSONS
from widgets import ByHand, MysteryBag
from widgets.course.race import DiceRace
from widgets.views.trials.by_hand import Tallied
from widgets.views.trials.experiment import ExperimentView

SEALED = seal(made_up())
YOU = {"id": "ab12", "name": "Ana", "code": "7B 4"}


def in_class(lesson, **status):
    app = App(lesson)
    app.lesson.line.hear({"kind": "status", "you": YOU, "code": "7B", "lesson": lesson, "hold": "", **status})
    return app.predict()


def standing(app):
    return Standing(read_work(app.lesson.work.to_json()), app.lesson.plan)


def having(lesson, *kept):
    return [Standing(Work(lesson=lesson.plan.number, kept=each), lesson.plan) for each in kept]


def test_runs_that_two_rows_share_count_once(lessons):
    figure = next(each for each in lessons[1].pooled if each.view == "runs")
    kept = [
        {"runs": [seed, n], "runs-tally": [{figure.tally: {"yes": n}}]} for seed, n in ((7, 100), (7, 200), (8, 100))
    ]
    assert [each.n for each in pooling.pool(figure, having(lessons[1], *kept)).own] == [200, 100]


def try_once(view):
    if isinstance(view, ByHand):
        return view.finish()
    view.lift()
    view.choose(swap=view.turn % 2 == 0 if view.way.index else False)


@pytest.mark.parametrize("number", [each for each in LESSONS if each != 14])  # Its games have no exact value.
def test_each_exact_value_is_what_the_lessons_own_view_closes_in_on(lessons, number):
    lesson, app = lessons[number], in_class(number)
    assert lesson.pooled
    for name in dict.fromkeys(each.view for each in lesson.pooled):
        step = app.turn_to(lesson.step_with(name).name).player.views[app.step]
        (view,) = [each for each in step._views if isinstance(each, ExperimentView | Tallied | DiceRace)]
        if isinstance(view, ExperimentView):
            view.run(3_000)
        for _ in range(60 if isinstance(view, DiceRace) else 0):
            view.finish()
        for way in view.tallies if isinstance(view, Tallied) else ():
            view.way.value = way
            for _ in range(60):
                try_once(view)
    for figure in lesson.pooled:
        (found,) = pooling.pool(figure, [standing(app)]).own
        if figure.is_rate:
            spread = sqrt(figure.exact * (1 - figure.exact))
        else:
            tally = standing(app).tallies(figure.view)[figure.tally]
            spread = sqrt(moments({figure.read(result): count for result, count in tally.items()})[2])
        # Six standard errors and three tries: a true value fails this less than once in a million runs.
        assert abs(found.value - figure.exact) <= 6 * spread / sqrt(found.n) + 3 / found.n, figure


def test_counts_are_added_and_rates_are_not_averaged(lessons):
    tallies = [{"red": 5, "blue": 1}, {}, {"blue": 2}]
    students = having(lessons[1], *({"by-hand": [{"Put them back": each}, "", []]} for each in tallies))
    pool = pooling.pool(lessons[1].pooled[0], students)
    assert [(each.value, each.n) for each in pool.own] == [(5 / 6, 6), (0, 2)]
    assert [(each.value, each.n) for each in pool.so_far] == [(5 / 6, 6), (5 / 8, 8)]


@pytest.mark.parametrize(
    "damaged", [7, "x", [], {}, [[]], [{"Lifetimes": {"9 draws": -1}}], [{"Lifetimes": {"nan": 2}}]]
)
def test_damaged_tallies_count_for_nothing(lessons, damaged):
    students = having(lessons[4], {"by-hand": damaged}, {"by-hand": [{"Lifetimes": {"10 draws": 1, "20 draws": 3}}]})
    assert [(each.value, each.n) for each in pooling.pool(lessons[4].pooled[0], students).so_far] == [(17.5, 4)]


WORDS = st.sampled_from(
    ["yes", "no", "blue", "9 draws", "1e-320", "1e8", "inf", "Lifetimes", "Sample of 12", "", SEALED]
)
TALLIES = st.lists(st.dictionaries(WORDS, st.dictionaries(WORDS, st.sampled_from([0, 1, 7, 10**8]))), max_size=1)
COUNTS = st.sampled_from(["red 1", "red 0, blue 0", "red 99999, teal 1", "red 999999999, blue 5", "a 1, b 2, c 3"])
JUNK = st.recursive(WORDS | st.none() | st.integers(), lambda each: st.lists(each) | st.dictionaries(WORDS, each))
VIEWS = st.sampled_from(["by-hand", "runs-tally", "mystery-tally", "counts"])


@settings(max_examples=25)
@given(st.lists(st.dictionaries(VIEWS, TALLIES | COUNTS | JUNK), min_size=2, max_size=2))
def test_nothing_that_a_student_sends_breaks_the_teachers_views(tmp_path_factory, lessons, kept):
    school = School(tmp_path_factory.mktemp("class") / "file", lessons)
    group, board = school.start("7B", 1), Switchboard(school, ["together"], list)
    for lesson in (4, 5, 6):
        for place, each in enumerate(kept):
            work = Work(lesson=lesson, kept=each, step="nowhere", predictions={"commonest": "?", "which-sample": "1/0"})
            hear(group, group.join("Ana", str(place)), "a", 1, work)
        group.set(lesson=lesson)
        assert "Ana (2)" in views.draw("teacher", board, "", str)
        for screen in screens_of(group, True).values():
            group.set(screen=screen.id, released=[f"{lesson}/{screen.answer}"])
            assert not re.search(r"\b(nan|inf|Ana)\b", views.draw("projector", board, "", str))
    school.file.close()


def test_a_reload_and_clear_are_followed_and_work_outside_a_class_is_as_it_was():
    app, alone = in_class(1).turn_to("simulate"), App(1).predict().turn_to("simulate")
    for each in (app, alone):
        each.find(ExperimentView)[0].run(100)
    assert list(alone.lesson.work.kept) == ["runs"]
    before = standing(app).tallies("runs")
    assert [tally.total() for tally in before.values()] == [100, 100]
    app.lesson.resume(app.lesson.work.to_code())
    assert standing(app).tallies("runs") == before
    app.find(ExperimentView)[0].reset()
    assert standing(app).tallies("runs") == {}


def test_a_lesson_with_no_pool_still_pools_its_simulations(lessons):
    own = ListedLesson(lessons[1].notebook)
    own._plan = type(lessons[1].plan)(number=1, title="Mine")
    usual = {"runs-tally": [{"Fire": {"yes": 1}, "Length": {"4.0": 1}}]}
    students = having(own, usual, usual, {"runs-tally": [{"A rude word": {"yes": 1}}]})
    assert [(each.tally, each.is_rate) for each in pooling.figures(own, students)] == [
        ("Fire", True),
        ("Length", False),
    ]


def test_own_numbers_share_one_mystery_bag_whose_draws_add_up(lessons):
    students, seen = [], Counter()
    for number, draws in ((1, 20), (2, 120)):
        app = in_class(5, you=YOU | {"code": f"7B {number}"}).turn_to(lessons[5].step_with("mystery").name)
        (bag,) = app.find(MysteryBag)
        bag.run(draws)
        seen += bag.seen
        students.append(standing(app))
    strays = having(lessons[5], {"mystery-tally": [{seal({"blue": 1, "red": 1}): {"blue": 9}}]})
    found = pooling.intervals(students + strays)
    assert found.truth == Fraction(made_up("7B")["blue"], 100)
    assert ([each.n for each in found.own], found.left_out) == ([20, 120], 1)
    assert (found.together.value, found.together.n) == (seen["blue"] / 140, 140)


@pytest.mark.parametrize(("item", "name"), [(6, "6"), (("A", "♠"), "A♠"), ("Light blue", "Light blue")])
def test_a_mystery_bag_of_any_items_adds_up(lessons, item, name):
    app = in_class(5).turn_to(lessons[5].step_with("mystery").name)
    (bag,) = app.find(MysteryBag)
    bag.use(seal({item: 3, "other": 1}))
    bag.run(40)
    found = pooling.intervals([standing(app)])
    assert (found.colour, found.truth) == (name, Fraction(3, 4))
    assert found.together.value == bag.seen[item] / 40 > 0


def test_the_mystery_bag_opens_only_once_the_teacher_releases_it(lessons):
    app = in_class(5).turn_to(lessons[5].step_with("mystery").name)
    app.find(MysteryBag)[0].run(20)
    assert "Open the bag" not in [each.description for each in app.find(ipw.Button)]
    assert "Your teacher will say when" in app.text()
    app.lesson.line.hear({"kind": "status", "you": YOU, "code": "7B", "lesson": 5, "hold": "", "may_open": True})
    assert "Open the bag" in [each.description for each in app.find(ipw.Button)]
    assert "Your teacher will say when" not in app.text()


def test_groups_counts_add_up_and_a_group_counts_once(lessons):
    texts = ["red 10, blue 5", "Blue 5\nRED 10", "red 1, green 7", "", "nonsense", 12]
    bag = pooling.bag(having(lessons[6], *({"counts": text} for text in texts)))
    assert (len(bag.groups), bag.counts.colours) == (2, {"red": 11, "blue": 5, "green": 7})


def test_one_slip_in_many_versions_counts_as_one(lessons):
    plan, students = lessons[1].plan, []
    for code, number in (("A", 0), ("B", 1), ("C", 1), ("D", 1)):
        question = plan.questions(code)[number]
        work = Work(lesson=1, code=code, answers={code: {question.name: [decimal(question.slips[0].value)]}})
        students.append(Standing(work, plan))
    slip = pooling.commonest_slip(students)
    assert (slip.number, slip.students, slip.tried, slip.question) == (2, 3, 3, plan.questions("B")[1].text)


@pytest.mark.parametrize("lives", [["0"], ["1", "1"], ["0.4991", "0.5012"], ["7", "31.5", "1e8"], ["0", "5e-324"]])
@pytest.mark.parametrize("room", [(100, 100), (340, 220), (2_000, 2_000)])
def test_a_pooled_chart_holds_every_students_dot(school, lives, room):
    group = school.start("7B", 4)
    for place, life in enumerate(lives):
        work = Work(lesson=4, kept={"by-hand": [{"Lifetimes": {life: 2}}]})
        hear(group, group.join("Ana", str(place)), "a", 1, work)
    group.set(screen="trials/by-hand/0")
    html = views.draw("projector", Switchboard(school, [], list), "", str, room)
    assert f'viewBox="0 0 {room[0]} ' in html and "and the pooled one: " in html
    assert html.count(f'fill="{charts.OWN}"') == len(lives)


def test_a_charts_scale_and_its_text_do_not_tell_a_held_answer(school, monkeypatch):
    group = school.start("7B", 5)
    work = Work(lesson=5, kept={"mystery-tally": [{SEALED: {"blue": 5, "red": 15}}]})
    hear(group, group.join("Ana", "one"), "a", 1, work)
    group.set(screen="ladder")
    seen = {False: set(), True: set()}
    for blue in (1, 99):
        monkeypatch.setattr(pooling, "unseal", lambda _, blue=blue: {"blue": blue, "red": 100 - blue})
        for released in seen:
            group.release("ladder", released)
            seen[released].add(view_of(school, "projector"))
    assert (len(seen[False]), len(seen[True])) == (1, 2)


def test_a_class_sees_its_crews_pooled_and_the_teacher_each_design(school):
    group = school.start("7B", 14)
    card = {"when": "round_ends", "from_round": 3, "collapse": True}
    for name, escaped in (("Ana", 40), ("Ben", 54)):
        kept = {"card": {"card": card}, "card-tally": [{"Now": {"yes": escaped, "no": 100 - escaped}}]}
        hear(group, group.join(name, name), "a", 1, Work(lesson=14, kept=kept))
    group.set(screen="trials/card/0")
    assert "47.0%" in view_of(school, "projector")
    teacher = view_of(school)
    assert teacher.count("from round 3: every chamber collapses") == teacher.count('"/workbench.html?variant=e') == 2


def test_a_hold_brings_a_student_back_and_lets_them_on_when_lifted():
    app = in_class(1).turn_to("count")
    status = {"kind": "status", "you": YOU, "code": "7B", "lesson": 1, "hold": "try_it"}
    app.lesson.line.hear(status | {"lesson": 2})
    assert app.step == "count"
    app.lesson.line.hear(status)
    assert list(app.walk()) == ["try_it"] and "holding the class" in app.text()
    app.lesson.line.hear(status | {"hold": ""})
    assert app.step == "count"
    assert "finish" in app.walk()


def test_the_class_names_the_work_and_its_copy_never_replaces_newer_work():
    lesson = in_class(1).lesson
    assert (lesson.work.name, lesson.work.code, lesson.work.kept[OWNER]) == ("Ana", "7B 4", "ab12")
    sent, whole = lesson.work.to_json(), lesson.work.model_copy(update={"explanation": "From my phone"}).to_json()
    lesson.work.add_try("q", "1/2")
    lesson.line.hear({"kind": "work", "sent": sent, "whole": whole})
    assert (lesson.work.tries("q"), lesson.work.explanation) == (["1/2"], "")
    lesson.line.hear({"kind": "work", "sent": lesson.work.to_json(), "whole": whole})
    assert lesson.work.explanation == "From my phone"
