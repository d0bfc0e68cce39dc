"""What each page keeps, and what it sets aside."""

import json
from pathlib import Path

import ipywidgets as ipw
import nbformat
import pytest

import station
from station.course.marking import mark
from station.course.mystery import made_up, seal
from station.course.work import read_work
from station.design.sharing import pack
from station.formats.resources import NOTEBOOKS
from tests.history import FIRST, release
from tests.lessons.pages import App
from tests.widgets.kept.tabs import within
from widgets import CandyCounts, MysteryBag, Table, Tour, TourPlayer, Workbench
from widgets.frame.keeping.autosave import Autosave
from widgets.frame.keeping.earlier_work import MOST_OF_A_KIND
from widgets.lesson.practice import QuestionCard
from widgets.views.trials.experiment import ExperimentView

SAMPLES = Path(__file__).parents[2] / "samples"
BY_HAND = ("start B1", "start B2", "start B3", "draw green", "draw blue")


def press(widget, label):
    next(each for each in within(widget, ipw.Button) if each.description == label).click()


def showing(widget):
    return widget.layout.display != "none"


@pytest.fixture
def open_lesson(browser):
    def opened(number, **changes):
        page = App(number, **changes)
        return page, browser.open(page.lesson)

    return opened


def open_table(browser, **options):
    tab = browser.open(Table(keep="table", **options))
    return tab.page, tab


def open_bench(browser):
    tab = browser.open(Workbench(keep="bench"))
    return tab.page, tab


# The list


def test_a_frequent_action_does_not_push_out_what_a_rare_one_replaced():
    autosave = Autosave("k", print)
    autosave.set_aside("rare", "precious", "A game")
    for number in range(20):
        autosave.set_aside("frequent", str(number), "A game")
    latest = [str(number) for number in range(19, 19 - MOST_OF_A_KIND, -1)]
    assert [each.text for each in autosave.versions.versions] == [*latest, "precious"]


def test_a_damaged_list_costs_only_itself_and_unreadable_work_joins_the_list(browser):
    browser.clear({"station-lab-earlier:table": "[", "station-lab:table": '{"format": 2}'})
    table, tab = open_table(browser)
    assert tab.autosave.problem
    table.quick.click()
    tab.sync()
    assert [each.text for each in open_table(browser)[1].versions] == ['{"format": 2}']


def test_browser_storage_of_format_1_opens_whole(browser, open_lesson):
    browser.clear(items := json.loads((SAMPLES / "storage-1.json").read_text(encoding="utf-8")))
    assert open_lesson(6)[0].lesson.work.answers == read_work(items["station-lab:lesson-6:STATION"]).answers != {}
    page = open_lesson(6)[0].open_all()
    assert page.find_anywhere(CandyCounts)[0].counts.colours == {"red": 30, "blue": 10}
    assert page.find_anywhere(Table)[0].game.moves[0] == "start B2" and page.lesson.work.name == "Zoë"
    table = browser.open(Table(keep="play-escape")).page
    assert table.game.moves == json.loads(items["station-lab:play-escape"])["moves"]
    assert table.by_hand.value and table.seating.seats == ["person"] * 3
    bench = browser.open(Workbench(keep="workbench")).page
    assert bench.variant == station.load("classic").replace(name="Große", capacity=4) and bench.history.pinned


def test_earlier_work_of_format_1_comes_back(browser):
    browser.clear(json.loads((SAMPLES / "earlier-1.json").read_text(encoding="utf-8")))
    tab = browser.open(Table(keep="play-escape"))
    tab.bring_back()
    assert tab.page.game.moves[:5] == list(BY_HAND) and tab.page.by_hand.value


# Tables


@pytest.mark.parametrize("how", ["reload", "upload"])
def test_a_game_by_hand_comes_back_with_its_switches_and_takes_no_step(browser, how):
    table, tab = open_table(browser, seed=1)
    table.by_hand.value, table.show_odds.value, table.speed.label = True, False, "slow"
    while table.game.cursor < 19 or table.game.state.active == 0 or not table.game.state.is_chance:
        table.act(table.game.state.legal_moves()[0])
    tab.sync()
    back = open_table(browser)[0] if how == "reload" else Table()
    if how == "upload":
        back.upload.receive("game.json", table.record.encode())
    assert (back.game.moves, back.by_hand.value, back.odds.value) == (table.game.moves, True, "")
    assert back.speed.label == "slow"
    for action in ("roll", "step"):
        with pytest.raises(station.StationError, match="nothing is drawn at random"):
            back.act(action)
    assert back.game.moves == table.game.moves


def test_an_older_record_of_a_seeded_game_is_not_taken_for_one_by_hand():
    game, table = station.Game("classic", 5), Table()
    game.finish()
    table.restore(game.to_json(seats=["person"] * 3))
    assert not table.by_hand.value


@pytest.mark.parametrize("how", ["New game", "Players", "Play again", "Open a game", "another move"])
def test_a_replaced_game_can_be_brought_back_after_a_reload(browser, how):
    table, tab = open_table(browser, seed=1)
    table.act("start B1" if how == "Players" else "start B2")
    if how == "Players":
        table.undo.click(), table.seating.seat("person"), table.act("start A2")
    else:
        table.autoplay.value = True
    moves = table.game.moves
    {
        "New game": table._setup.new_game,
        "Players": lambda: setattr(table._setup.players, "value", 4),
        "Play again": lambda: table.act("again"),
        "Open a game": lambda: table.upload.receive("game.json", station.Game("cramped").to_json().encode()),
        "another move": lambda: (table._scrub(0), table.act("start B3")),
    }[how]()
    assert table.game.moves != moves
    tab.sync()
    table, tab = open_table(browser)
    tab.bring_back()
    assert [*table.game.moves, *table.game.undone] == moves


def test_games_that_have_not_begun_and_short_undos_are_not_listed(browser):
    table, tab = open_table(browser, game="inner-circle")
    table._setup.new_game()
    table.act("place a1")
    table.undo.click()
    table.act("place a2")
    assert tab.versions == ()


def test_the_other_games_record_does_not_take_over_a_page(browser):
    table, tab = open_table(browser)
    table.upload.receive("game.json", station.scenario("circle-moving").to_json().encode())
    tab.sync()
    table, tab = open_table(browser)
    assert table.game.variant.game == "circle" and "not of Station Escape" in table.other_rules.words.text
    press(table, "Play Station Escape")
    tab.sync()
    table, tab = open_table(browser)
    assert table.game.variant == station.load("classic") and not showing(table.other_rules)
    assert tab.versions[0].about.startswith("Inner Circle")


@pytest.mark.parametrize(
    ("game", "first", "title"), [("escape", "station", "Ignition"), ("circle", "board", "Mind the gaps")]
)
def test_a_released_bookmark_opens_the_same_stop_of_the_notebook(browser, game, first, title):
    old = Tour()
    old.add(f"{game}-{first}", "The first stop", "")
    old.add(f"{game}-{first}", title, "")
    tab = browser.open(old)
    old.menu.value = 1
    tab.sync()
    tour = browser.open(TourPlayer.from_file(NOTEBOOKS / f"rules-{game}.ipynb")).page
    assert tour.menu.label.endswith(title) and tour.verdict.text.startswith("Your turn")


def test_a_tour_keeps_its_stop_even_if_the_browser_answers_before_that_is_added(browser):
    def tour(answer_after):
        names, tab = {}, None
        for cell in nbformat.read(release(FIRST) / "notebooks/rules-circle.ipynb", 4).cells:
            exec(cell.source if cell.cell_type == "code" else "", names)
            if not tab and "tour" in names and len(names["tour"].stops) >= answer_after:
                tab = browser.open(names["tour"])
        return tab

    first = tour(5)
    first.page.menu.value = 4
    first.sync()
    second = tour(1)
    assert second.page.menu.value == 4 and second.page.words.value == first.page.words.value
    second.page.menu.value = 2
    second.sync()
    first.do("check")
    assert not first.stale


# The workbench


def test_a_reloaded_bench_has_its_settings_and_nothing_to_undo(browser):
    bench, tab = open_bench(browser)
    bench.designer.change(capacity=4)
    bench.games.value, bench.seed.value = 500, 77
    tab.sync()
    back, _ = open_bench(browser)
    assert (back.variant, back.games.value, back.seed.value) == (bench.variant, 500, 77)
    assert back.undo.disabled and back.redo.disabled


def test_undo_during_a_game_keeps_both_the_game_and_the_design(browser):
    bench, tab = open_bench(browser)
    bench.designer.change(capacity=4)
    bench.tabs.value = "Play"
    bench.table.quick.click()
    edited, moves = bench.variant, bench.table.game.moves
    bench.undo.click()
    tab.sync()
    bench, tab = open_bench(browser)
    bench.tabs.value = "Play"
    assert (bench.variant, bench.table.game.moves) == (station.load("classic"), moves)
    press(bench, "Start a game with the present design")
    assert (bench.table.game.variant, bench.table.game.moves) == (bench.variant, [])
    tab.sync()
    bench, tab = open_bench(browser)
    for about in ("Design", "Classic"):
        tab.bring_back(next(n for n, each in enumerate(tab.versions) if each.about.startswith(about)))
    assert (bench.variant, bench.table.game.moves, bench.tabs.value) == (edited, moves, "Play")


def test_a_pinned_design_that_is_replaced_can_be_brought_back(browser):
    bench, tab = open_bench(browser)
    for capacity in (4, 5):
        bench.designer.change(capacity=capacity)
        bench.pin.click()
    tab.bring_back()
    assert bench.history.pinned.draft["capacity"] == 4


def test_a_link_opened_again_says_that_the_design_was_changed(browser, open_at):
    sent = station.load("cramped").replace(name="Sent")
    open_at(f"workbench.html?variant={pack(sent)}")
    open_bench(browser)
    bench, tab = open_bench(browser)
    assert not showing(bench.edited)
    bench.designer.change(max_rounds=9)
    tab.sync()
    bench, tab = open_bench(browser)
    assert showing(bench.edited)
    bench.edited.as_sent.click()
    assert bench.variant == sent and not showing(bench.edited)
    tab.bring_back()
    assert bench.variant == sent.replace(max_rounds=9)


# Lessons


def answer_all(page):
    for card in page.find_anywhere(QuestionCard):
        card.form.submit({"answer": str(card.question.answer) if not card.question.slack else card.question.key})


def test_a_new_class_code_keeps_the_marks_and_goes_on_to_the_next_lesson(open_lesson, monkeypatch):
    monkeypatch.chdir(NOTEBOOKS)
    page, _ = open_lesson(1)
    answer_all(page.predict().open_all())
    page.lesson._class.value = "7b ana"
    assert "4 out of 4 for STATION still counts" in page.lesson.notice.text
    assert "Practice: 4 out of 4" in page.turn_to("finish").text()
    assert mark(read_work(page.lesson.saver.code), page.lesson.plan).score == 4
    assert 'href="lesson-2.ipynb?code=7B+ANA"' in page.lesson.hand_in[-1].value


def test_work_under_another_links_code_is_pointed_out(open_lesson, open_at):
    open_at("lesson-2.html?code=7b")
    page, tab = open_lesson(2)
    page.predict()
    tab.sync()
    open_at(None)
    page, _ = open_lesson(2)
    assert showing(page.lesson._elsewhere) and 'href="lesson-2.ipynb?code=7B"' in page.lesson._elsewhere.value
    assert not showing(open_lesson(3)[0].lesson._elsewhere)


def test_the_mystery_bag_follows_a_late_class_code_unless_it_came_from_a_code(open_lesson):
    page, tab = open_lesson(5)
    (bag,) = page.predict().open_all().find_anywhere(MysteryBag)
    bag.run(20)
    seen = bag.estimates
    page.lesson._class.value = "7B"
    assert "own mystery bag" in page.lesson.notice.text
    tab.sync()
    page, tab = open_lesson(5)
    assert [(each.code, each.trials) for each in page.find_anywhere(MysteryBag)] == [(seal(made_up("7B")), 0)]
    assert len(tab.versions) == 1
    tab.bring_back()
    (bag,) = page.find_anywhere(MysteryBag)
    assert bag.estimates == seen
    bag.use(code := seal({"pink": 3, "blue": 7}))
    page.lesson._class.value = "7C"
    assert bag.code == code


def test_counts_brought_back_into_a_fresh_start_survive_the_next_swap(open_lesson):
    page, tab = open_lesson(6)
    candy = page.predict().open_all().find_anywhere(CandyCounts)[0]
    candy.text = "red 21, blue 40"
    candy.text = "red 77, blue 66"
    page.lesson.start_again()
    tab.sync()
    tab.bring_back([each.about for each in tab.versions].index("red 21, blue 40"))
    assert "Lock in your predictions" in page.lesson.notice.text
    tab.bring_back(["red 77" in each.text for each in tab.versions].index(True))
    assert page.find_anywhere(CandyCounts)[0].counts.total == 143
    page, tab = open_lesson(6)
    tab.bring_back(["red 21" in each.text for each in tab.versions].index(True))
    assert page.predict().open_all().find_anywhere(CandyCounts)[0].counts.total == 61


def test_lesson_6_keeps_its_claim_its_test_and_through_a_correction_its_game(open_lesson):
    page, tab = open_lesson(6)
    candy = page.predict().open_all().find_anywhere(CandyCounts)[0]
    candy.text = "red 30, blue 10, green 9, brown 8, yellow 7, orange 6"
    candy.against.value = "mms-2008"
    candy.run(1000)
    page.find_anywhere(Table)[0].act("start B2")
    result, moves = candy.result.value, page.find_anywhere(Table)[0].game.moves
    tab.sync()
    page, tab = open_lesson(6)
    assert page.find_anywhere(CandyCounts)[0].against.value == "mms-2008"
    assert page.find_anywhere(CandyCounts)[0].result.value == result

    page.find_anywhere(CandyCounts)[0].box.value = "red 31, blue 10, green 9, brown 8, yellow 7, orange 6"
    press(page.find_anywhere(CandyCounts)[0], "Use these counts")
    answer_all(page)
    assert page.find_anywhere(Table)[0].game.moves == moves
    tab.sync()
    page, tab = open_lesson(6)
    tab.bring_back()
    assert (
        page.find_anywhere(CandyCounts)[0].result.value == result
        and mark(page.lesson.work, page.lesson.plan).score == 4
    )


def test_the_bag_menu_leaves_a_begun_game_until_asked(open_lesson):
    swap = ("Table(rules.replace(", "Table(lesson.variant.replace(")
    page, tab = open_lesson(8, swap=swap)
    page.predict().open_all()
    menu = page.lesson.bag_chooser.children[0]
    menu.value = "mms-2008"
    (table,) = page.find_anywhere(Table)
    assert table.game.variant.bag == station.load("mms-2008").bag
    table.act("start A1")
    moves, menu.value = table.game.moves, "skittles"
    (table,) = page.find_anywhere(Table)
    assert table.game.moves == moves and showing(table.other_rules)
    table.other_rules.button.click()
    assert table.game.variant.bag == station.load("skittles").bag
    tab.sync()
    page, tab = open_lesson(8, swap=swap)
    tab.bring_back()
    assert page.find_anywhere(Table)[0].game.moves == moves


def test_cleared_runs_can_be_brought_back(open_lesson):
    page, tab = open_lesson(1)
    runs = page.predict().open_all().find_anywhere(ExperimentView)[0]
    runs.run(50)
    before = runs.summary.value
    runs.reset()
    downloaded = tab.versions[0].text
    tab.bring_back()
    assert page.find_anywhere(ExperimentView)[0].summary.value == before
    page.find_anywhere(ExperimentView)[0].reset()
    page.lesson.resume(downloaded)
    assert page.find_anywhere(ExperimentView)[0].summary.value == before and page.lesson.predicted
