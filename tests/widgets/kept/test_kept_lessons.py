"""A lesson's name, step, runs, mystery bag and class code, through reloads, links and earlier work."""

import json

import pytest

from station.course.mystery import seal
from station.course.work import Work, read_work
from tests.lessons.pages import App, Reading
from tests.plans import plan
from tests.widgets.kept.test_changed_setups import opened
from widgets import MysteryBag
from widgets.frame import host
from widgets.views.trials.experiment import MOST_KEPT, ExperimentView


def test_a_lesson_with_no_predictions_keeps_its_name_step_and_runs(browser):
    no_predictions = {"swap": ("predict=predictions,", "")}
    app, tab = opened(browser, "template", **no_predictions)
    app.lesson._name.value = "Ana"
    app.turn_to("simulate").find(ExperimentView)[0].run(100)
    tab.sync()
    app, tab = opened(browser, "template", **no_predictions)
    assert (app.lesson.work.name, app.step, app.find(ExperimentView)[0].runs) == ("Ana", "simulate", 100)
    app.lesson.start_again()
    tab.bring_back()
    assert (app.lesson.work.name, app.step, app.find(ExperimentView)[0].runs) == ("Ana", "simulate", 100)


def test_format_2_tells_whole_work_with_no_answers_from_one_views_part():
    kept = {"format": 2, "lesson": 101, "code": "STATION", "kept": {"runs": [1, 100]}}
    assert read_work(json.dumps(kept)).part
    assert not any(read_work(json.dumps(kept | more)).part for more in ({"name": "A"}, {"step": "s"}, {"code": "7B"}))


def test_a_simulation_makes_no_more_runs_than_come_back(monkeypatch):
    monkeypatch.setattr("widgets.views.trials.experiment.MOST_KEPT", 150)
    app = App(1).predict().turn_to("simulate")
    (runs,) = app.find(ExperimentView)
    for _ in range(3):
        runs.run(100)
    assert runs.runs == app.lesson.work.kept["runs"][1] == 150 < MOST_KEPT and "as many as" in runs.notice.text


LINKED, OTHER = seal({"red": 3, "blue": 7}), seal({"pink": 1, "blue": 1})


def mystery(browser, form):
    """Lesson 5, its tab and its mystery bag."""
    if form == "notebook":
        page = Reading(5)
        return page.lesson, browser.open(page.lesson), lambda: page.find(MysteryBag)[0]
    app, tab = opened(browser, 5)
    if not app.lesson.predicted:
        app.predict().turn_to("mystery")
    return app.lesson, tab, lambda: app.find(MysteryBag)[0]


@pytest.mark.parametrize("form", ["app", "notebook"])
def test_a_bag_chosen_after_a_links_comes_back_and_so_does_the_links(browser, open_at, form):
    open_at(f"https://example.org/lesson-5.html?mystery={LINKED}")
    _, tab, bag = mystery(browser, form)
    bag().run(20)
    bag().reveal()
    first = bag().progress
    bag().use(OTHER)
    bag().run(40)
    second = bag().progress
    assert (first[::2], first[3], second[::2], second[3]) == ([LINKED, 20], True, [OTHER, 40], False)
    tab.sync()
    _, tab, bag = mystery(browser, form)
    assert bag().progress == second
    tab.bring_back()
    assert bag().progress == first
    _, tab, bag = mystery(browser, form)
    assert bag().progress == first
    tab.bring_back()
    assert bag().progress == second


@pytest.mark.parametrize("form", ["app", "notebook"])
def test_a_new_link_brings_its_bag_and_sets_the_old_draws_aside(browser, open_at, form):
    _, tab, bag = mystery(browser, form)
    bag().run(20)
    before = bag().progress
    tab.sync()
    open_at(f"https://example.org/lesson-5.html?mystery={LINKED}")
    _, tab, bag = mystery(browser, form)
    assert (bag().code, bag().trials) == (LINKED, 0) and "Earlier work" in bag().notice.text
    _, tab, bag = mystery(browser, form)
    tab.bring_back()
    assert bag().progress == before


def test_swapping_mystery_bags_to_and_fro_leaves_later_answers_alone(browser):
    lesson, tab, bag = mystery(browser, "notebook")
    bag().run(20)
    bag().use(OTHER)
    bag().run(100)
    tab.bring_back()
    lesson.work.explanation = "Written later."
    lesson.save()
    assert (bag().trials, [each.about for each in tab.versions]) == (20, ["Mystery bag, 100 draws"])
    tab.bring_back()
    assert (bag().trials, lesson.work.explanation) == (100, "Written later.")


def test_a_bag_brought_back_into_a_fresh_start_is_not_taken_over_by_the_link(browser, open_at):
    open_at(f"https://example.org/lesson-5.html?mystery={LINKED}")
    app, tab = opened(browser, 5)
    (bag,) = app.predict().turn_to("mystery").find(MysteryBag)
    bag.use(OTHER)
    bag.run(100)
    bag.use(LINKED)
    app.lesson.start_again()
    tab.bring_back([each.about for each in tab.versions].index("Mystery bag, 100 draws"))
    (bag,) = app.predict().turn_to("mystery").find(MysteryBag)
    assert (bag.code, bag.trials) == (OTHER, 100)


def test_a_prediction_that_is_added_gives_no_second_go_at_the_others():
    app = App(1)
    app.lesson.resume(Work(lesson=1, predictions={"put-back": "red"}).to_json())
    assert plan(1).predictions[0].text not in app.text()
    assert app.predict().lesson.work.predictions == {"put-back": "red", "eaten": "42%"}


def test_a_typed_class_code_goes_home_and_finds_its_work_again(browser, open_at):
    open_at("https://example.org/lesson-1.html")
    app, tab = opened(browser, 1)
    app.predict().lesson._class.value = "7b ana"
    tab.sync()
    assert 'href="home.html?code=7B+ANA"' in app.lesson._bar._line.value
    open_at("https://example.org/lesson-1.html?code=7B+ANA")
    app, tab = opened(browser, 1)
    assert app.lesson.predicted and list(browser.storage) == ["station-lab:lesson-1:STATION"]
    app.lesson._class.value = ""
    assert 'href="home.html?code=STATION"' in app.lesson._bar._line.value


def test_edit_in_python_carries_on_with_the_class_codes_work(browser, monkeypatch):
    monkeypatch.setattr(host, "_chosen", host.BrowserHost("https://example.org/lesson-1.html?code=7b", "lesson-1"))
    app, tab = opened(browser, 1)
    app.predict()
    tab.sync()
    assert "path=lesson-1.ipynb&amp;code=7B" in app.lesson._bar._line.value
    monkeypatch.setattr(host, "_chosen", host.LiteHost("https://example.org/"))
    browser.ask("address", None, "?code=7B")
    lesson = browser.open(Reading(1).lesson).page
    assert lesson.predicted and lesson.work.code == "7B"
