"""Lesson 14, Invent a rule."""

import asyncio
import json
import subprocess
import sys
from html import unescape
from pathlib import Path

import pytest

import station
from station.course.invention import BOT, HIGH, LOW, MOST_VERSIONS, Crews, Invention
from station.course.lessons.invent import CARDS, RULES, SAMS_CARD
from station.course.marking import Markbook, Standing, mark
from station.course.marking.screen.gradebook import GradebookScreen, action_of
from station.course.marking.sheets import marks_table
from station.course.work import Work, read_work
from station.course.worksheet import worksheet
from station.design.sharing import pack, unpack_with_report
from station.live import pooling
from tests.examples import complaints, within
from tests.lessons.pages import App, Reading, press, words
from tests.plans import BUILT_IN, plan
from widgets.course.card_project import CardProject
from widgets.course.crews import CrewTest
from widgets.course.play_once import PlayOnce
from widgets.frame.controls import Controls
from widgets.frame.copy_link import CopyLink
from widgets.lesson.linked_work import LinkedWork
from widgets.workbench.page import Workbench

SAMPLE = Path(__file__).parents[1] / "samples/invented-card-1.json"
# The one change to each card that the key gives, as the form sends it.
MENDS = [("set from_round", 3), ("set from_round", 3), ("set put 1", None), ("set has 1", None), ("set from_round", 1)]


def rate(*cards):
    return station.simulate(RULES.replace(cards=cards), bots=BOT, games=10_000, seed=1).rate()


def use(app, *actions):
    (controls,) = app.find(Controls)
    for each in actions:
        controls.act(*((each, None) if isinstance(each, str) else each))
    return app.text()


def at_work(*actions):
    app = App(14).predict().turn_to("adjust")
    use(app, *actions)
    return app, app.player.names["project"]


def test_the_figures_in_the_words_are_the_engines():
    assert round(10 * rate().value) == 9 and "about 9 in 10 crews escape" in App(14).text()
    assert round(10 * rate(SAMS_CARD).value) == 3 and "3 in 10" in plan(14).predictions[1].why
    assert RULES.rules.max_rounds == 10 and "10 rounds" in App(14).text()
    die = station.Distribution(dict.fromkeys(range(1, 7), 1))
    safe = {rolls: station.binomial(rolls, die[1])[0] for rolls in range(1, 9)}
    assert min(safe, key=lambda rolls: abs(safe[rolls] - 0.5)) == 4
    assert all(f"{safe[rolls]}" in worksheet(plan(14), key=True) for rolls in (2, 3, 4))
    assert "A crew rolls 2 times" in worksheet(plan(14)) and safe[2] > HIGH
    assert str(safe[4]) not in worksheet(plan(14))


@pytest.mark.parametrize("place", range(len(CARDS)))
def test_each_card_starts_far_from_half_and_one_change_in_the_form_mends_it(place):
    project = CardProject(RULES, CARDS)
    (controls,) = within(project, Controls)
    controls.act(f"choose {place}", None)
    assert not LOW - 0.05 < rate(project.invention.card).value < HIGH + 0.05
    action, value = MENDS[place]
    row = next(each for each in controls.html.split('<div class="sl-rule-field') if f'name="{action}"' in each)
    assert not row.startswith(" sl-detail"), "A young reader would not see that control."
    controls.act(action, value)
    mended = rate(project.invention.card)
    assert LOW < mended.low < mended.high < HIGH


def test_the_count_is_of_real_games_with_this_card_and_its_link_plays_them_again():
    app, project = at_work("choose 1", MENDS[1], "send", "send", "send")
    crews = project.invention.version.crews
    assert f"{crews.escaped} of 300 crews escaped" in app.text()
    assert app.find(Controls)[0].html.count('<i class="sl-crew-1" style') == crews.newest.count("1")
    (copy,) = app.turn_to("explain").find(CopyLink)
    variant, report = unpack_with_report(copy.link.partition("workbench.ipynb?variant=")[2])
    again = station.simulate(variant, **report)
    assert variant == RULES.replace(cards=[CARDS[1] | {"from_round": 3}])
    assert (len(again.where()), again.games) == (crews.escaped, 300)
    assert [bool(again.game(200 + n).state.winners) for n in range(10)] == [each == "1" for each in crews.newest[:10]]


@pytest.mark.parametrize(
    ("escaped", "sent", "said"),
    [
        (50, 100, "Send 300 crews"),
        (35, 100, "Send 300 crews"),
        (20, 100, "Too few"),
        (80, 100, "Too many"),
        (119, 300, "Send more crews"),
        (399, 1000, "Too few"),
        (120, 300, "is ready"),
        (180, 300, "is ready"),
        (181, 300, "Send more crews"),
        (210, 300, "Too many"),
    ],
)
def test_the_advice_waits_for_enough_crews(escaped, sent, said):
    project = CardProject(RULES, CARDS)
    project.note(crews=Crews(sent=sent, escaped=escaped))
    assert said in words(project.testing()) and said in words(project.evidence())


def test_a_result_shows_only_with_its_own_card():
    app, project = at_work("send")
    first = project.invention.version.crews.words
    assert "Not tested yet" not in use(app, ("set name", "Tick tock"))
    assert "Not tested yet" in use(app, ("set from_round", 1))
    assert first not in app.turn_to("explain").text()
    use(app.turn_to("adjust"), "send")
    assert "<h3>0 of 100 crews escaped" in app.find(Controls)[0].html
    for way_back in ("undo", "back 0"):
        use(app, ("set from_round", 1), way_back)
        assert f"<h3>{first}</h3>" in app.find(Controls)[0].html


def test_a_name_given_after_a_test_is_there_on_going_back():
    app, project = at_work("send", ("set name", "Tick tock"), ("set from_round", 1), "back 0")
    assert project.invention.card == CARDS[0] | {"name": "Tick tock"} and "Not tested yet" not in app.text()


def test_crews_on_their_way_never_land_on_another_card():
    async def hurry():
        use(app, "send", ("set from_round", 1))
        await asyncio.gather(*asyncio.all_tasks() - {asyncio.current_task()}, return_exceptions=True)

    app, project = at_work()
    asyncio.run(hurry())
    assert project.invention.versions == []


def test_a_card_that_cannot_be_played_says_why_and_a_bad_number_changes_nothing():
    app, project = at_work(("set collapse", False), "send")
    assert project.draft.problem in app.text() and project.invention.versions == []
    assert "not finished" in app.turn_to("explain").text() and "not finished" in app.turn_to("try_it").text()
    assert "unfinished" in plan(14).design(app.lesson.work.kept).words
    use(app.turn_to("adjust"), "undo", ("set from_round", 0))
    assert complaints(app.player) and project.invention.card["from_round"] == CARDS[0]["from_round"]


def test_a_guess_comes_before_the_game_and_everything_comes_back():
    app = App(14).predict().turn_to("simulate")
    use(app, "send")
    (once,) = app.turn_to("try_it").find(PlayOnce)
    once.form.submit({"guess": "", "guess/slid": "50"})
    assert once.table is None and "Slide along" in once.notice.text
    for guess in ("1/4", "90%"):
        once.form.submit({"guess": guess})
    press(once, "Let the computer finish")
    assert once.table.game.variant == RULES.replace(cards=CARDS[:1])
    assert f"You guessed 25%. Your crew {'escaped' if once.table.game.state.winners else 'was lost'}" in app.text()
    tested = use(app.turn_to("adjust"), "send")

    again = App(14)
    again.lesson.resume(app.lesson.saver.code)
    assert again.find(Controls)[0].html == app.find(Controls)[0].html and "You guessed 25%" in tested
    assert again.find_anywhere(PlayOnce)[0].table.game.moves == once.table.game.moves
    sams = again.find_anywhere(CrewTest)[0].crews
    assert sams.sent == 100 and f"Your run says: {sams.words}" in again.turn_to("finish").text()

    use(app, ("set from_round", 2))
    assert "You guessed" not in app.turn_to("try_it").text() and once.form in app.find(type(once.form))
    assert once.table not in app.find(type(once.table))


@pytest.mark.parametrize(
    "damaged",
    [7, {}, {"card": {"when": "never"}}, {"card": CARDS[0], "versions": [{"card": CARDS[0], "crews": {"escaped": 5}}]}],
)
def test_damaged_work_costs_only_the_card(damaged):
    page = Reading(14)
    page.lesson.resume(Work(lesson=14, explanation="Mine", kept={"card": damaged}).to_json())
    assert "could not be brought back" in page["project"].notice.text and page.lesson.work.explanation == "Mine"
    assert plan(14).design({"card": damaged}).code == ""


def test_the_first_and_the_newest_versions_outlast_a_full_list():
    invention = Invention(card={})
    for number in range(MOST_VERSIONS + 5):
        invention.card = {"from_round": number}
        invention.note(guess=0.5)
    assert [each.card["from_round"] for each in invention.versions] == [0, *range(6, MOST_VERSIONS + 5)]


def test_the_teacher_sees_the_design_with_the_hand_in():
    work = read_work(SAMPLE.read_text(encoding="utf-8"))
    said = "“<b>Boom</b>”. When a round ends, from round 3: every chamber collapses. 134 of 300 crews escaped."
    code = plan(14).design(work.kept).code
    assert unpack_with_report(code)[0].cards[0].from_round == 3
    screen = GradebookScreen(Markbook(BUILT_IN), design_url="bench?{}".format)
    screen.take("work", "ana.json", work.to_json())
    (ana,) = screen.book.learners()
    for place in (("lesson", 14), ("student", ana.id), ("tab", "reading")):
        screen.act(action_of(*place))
        assert said in unescape(html := screen.html()) and f'href="bench?{code}"' in html and "<b>Boom" not in html
    assert said in words(LinkedWork(App(14).lesson, plan(14), work.to_code(), print))
    assert said in marks_table(plan(14), [("Ana", mark(work, plan(14)))], {})[1]
    app = App(14)
    app.lesson.resume(work.to_json())
    assert "134 of 300 crews escaped" in app.text() and complaints(app.player) == []


def test_the_link_opens_the_workbench_at_the_card(open_at):
    open_at(f"workbench.html?variant={plan(14).design(read_work(SAMPLE.read_bytes()).kept).code}")
    assert Workbench(keep="bench").designer.tabs.value == "Invent"
    open_at(f"workbench.html?variant={pack(RULES)}")
    assert Workbench(keep="bench").designer.tabs.value != "Invent"


def test_the_gradebook_gives_what_the_runs_find_and_no_column_for_python_that_nobody_wrote():
    screen = GradebookScreen(Markbook(BUILT_IN))
    screen.take("work", "ana.json", Work(lesson=14, name="Ana", predictions={"sams-card": "1/2"}).to_json())
    screen.act(action_of("lesson", 14))
    assert "was 50.0%. About 3 in 10 crews escape" in screen.html() and "Python" not in screen.html()
    screen.take("work", "ben.json", Work(lesson=14, name="Ben", exercises=["share_escaped"]).to_json())
    screen.act(action_of("lesson", 14))
    assert "Python exercises</th>" in screen.html()


def test_a_card_named_with_half_a_character_keeps_no_other_work_out_of_the_gradebook():
    cards = {"Ana": CARDS[0] | {"name": "\ud800"}, "Ben": CARDS[0]}
    works = [Work(lesson=14, name=name, explanation="Mine", kept={"card": {"card": cards[name]}}) for name in cards]
    book = Markbook(BUILT_IN)
    (left_out,) = book.add("Pasted", " ".join(each.to_code() for each in works))[1]
    assert "code 1: This saved work is damaged" in left_out and len(book.learners()) == 1


def test_a_class_pools_sams_card_and_its_own_first_and_present_cards():
    app = App(14)
    status = {"kind": "status", "you": {"id": "a", "name": "Ana", "code": "7B 4"}, "code": "7B", "lesson": 14}
    app.lesson.line.hear(status | {"hold": ""})
    use(app.predict().turn_to("simulate"), "send")
    use(app.turn_to("adjust"), "send", MENDS[0], "send", "send")
    counts = [
        app.find_anywhere(CrewTest)[0].crews,
        *(each.crews for each in app.player.names["project"].invention.versions),
    ]
    standing = Standing(read_work(app.lesson.work.to_json()), plan(14))
    pooled = [pooling.pool(figure, [standing]).own[0] for figure in BUILT_IN.lesson(14).pooled]
    assert [(each.value, each.n) for each in pooled] == [(each.escaped / each.sent, each.sent) for each in counts]


def test_its_first_step_loads_no_simulator_form_or_table():
    code = "from tests.lessons.pages import App; import sys, json; App(14); print(json.dumps(list(sys.modules)))"
    loaded = json.loads(subprocess.run([sys.executable, "-c", code], capture_output=True, check=True).stdout)
    assert not {"numpy", "numba", "widgets.course.card_project", "widgets.table.table"} & set(loaded)
