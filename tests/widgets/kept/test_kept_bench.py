"""What a workbench keeps through a reload, and gives to someone else in a link or a file."""

import html
import re
from pathlib import Path

import pytest

import station
from station.design.sharing import pack, unpack
from tests.widgets.test_workbench import downloads, in_report
from widgets import Table, Workbench

SAMPLES = Path(__file__).parents[2] / "samples"
CLASSIC = station.load("classic")


class Quiet(station.HouseRule):
    def turn_ends(self, step, seat):
        pass


def reloaded(browser, tab, page):
    tab.sync()
    again = browser.open(page)
    assert not again.autosave.problem
    return again.page


def trial(bench):
    return bench.variant, bench.history.design.bots, bench.games.value, bench.seed.value


@pytest.mark.parametrize("way", ["link", "file"])
def test_a_reader_sees_the_senders_figures(way, open_at):
    open_at("https://school.test/workbench.html")
    sender = Workbench("cramped")
    sender.read_settings({"games": 200, "seed": 77})  # As on a slow device, which offers fewer games.
    sender.designer.tabs.value = "Bots"
    sender.designer.part.seats[1].value = "saboteur"
    report, file = in_report(sender), downloads(sender)["json"]
    if way == "link":
        open_at(html.unescape(re.search('"Share link" value="(.*?)"', sender.takeaway.value)[1]))
    reader = Workbench(keep="bench")
    if way == "file":
        reader.load(file)
    assert trial(reader) == (station.load("cramped"), ("loner", "saboteur", "loner"), 200, 77)
    assert in_report(reader) == report and reader.headline.value == sender.headline.value


@pytest.mark.parametrize(
    ("sample", "report"),
    [("link-1.txt", (("loner",) * 3, 10_000, 1)), ("link-1-report.txt", (("helper", "random", "loner"), 2_000, 7))],
)
def test_saved_links_open_whole(browser, open_at, sample, report):
    code = (SAMPLES / sample).read_text(encoding="utf-8").strip()
    open_at(f"workbench.html?variant={code}")
    assert trial(Workbench(keep="bench")) == (station.load("cramped"), *report)
    assert unpack(code) == station.load("cramped")


@pytest.mark.parametrize("report", [{"bots": ["lonr"]}, {"games": 10**9}, {"seed": -1}, {"seed": "x", "games": 500}])
def test_a_link_with_a_bad_report_is_refused(browser, open_at, report):
    open_at(f"workbench.html?variant={pack(station.load('cramped'), **report)}")
    bench = Workbench(keep="bench")
    assert "could not be opened" in bench.notice.text and trial(bench) == (CLASSIC, ("loner",) * 3, 10_000, 1)


@pytest.mark.parametrize("change", ["bots", "games", "seed"])
def test_a_link_opened_again_offers_the_senders_bots_games_and_seed(browser, open_at, change):
    open_at(f"workbench.html?variant={pack(CLASSIC, bots=['helper'] * 3, games=500, seed=9)}")
    tab = browser.open(Workbench(keep="bench"))
    assert reloaded(browser, tab, Workbench(keep="bench")).edited.layout.display == "none"
    tab.page.designer.tabs.value = "Bots"
    controls = {"bots": tab.page.designer.part.everyone, "games": tab.page.games, "seed": tab.page.seed}
    controls[change].value = "random" if change == "bots" else 2_000
    bench = reloaded(browser, tab, Workbench(keep="bench"))
    assert bench.edited.layout.display is None
    bench.edited.as_sent.click()
    assert trial(bench) == (CLASSIC, ("helper",) * 3, 500, 9) and bench.edited.layout.display == "none"


def test_a_sweeps_settings_last_through_a_reload_and_a_visit_to_the_other_game(browser):
    tab = browser.open(bench := Workbench(keep="bench"))
    bench.tabs.value, sweep = "Sweep", bench.sweep
    sweep.menus[0].value, sweep.values[0].value, sweep.menus[1].value = "draws", "1, 3", "replacement"
    sweep.measure.value = "Seat gap"
    bench.preset.value = station.load("inner-circle")
    assert sweep.menus[1].value == ""
    bench.undo.click()
    again = reloaded(browser, tab, Workbench(keep="bench"))
    again.tabs.value = "Sweep"
    sampled = Workbench()
    sampled.load((SAMPLES / "design-1-sweep.json").read_bytes())
    sampled.tabs.value = "Sweep"
    for each in (sweep, again.sweep, sampled.sweep):
        shown = [control.value for control in (*each.menus, *each.values, each.measure)]
        assert shown == ["draws", "replacement", "1, 3", "on, off", "Seat gap"]


def test_a_design_with_a_house_rule_is_kept_apart_and_with_no_code(browser):
    plain = browser.open(Workbench(keep="bench"))
    plain.page.designer.change(draws=3)
    plain.sync()
    ruled = CLASSIC.replace(house_rule=Quiet)
    tab = browser.open(bench := Workbench(ruled, keep="bench"))
    bench.designer.change(capacity=4)
    bench.pin.click()
    bench.tabs.value = "Short list"
    bench.short_list.keep.click()
    bench.tabs.value = "Play"
    bench.table.act("start B1")
    again = reloaded(browser, tab, Workbench(ruled, keep="bench"))
    assert again.variant == again.history.pinned.draft.variant == ruled.replace(capacity=4)
    assert again.history.short_list == bench.history.short_list != []
    assert (again.table.game.variant, again.table.game.moves) == (again.variant, bench.table.game.moves)
    other = browser.open(Workbench(keep="bench")).page
    with pytest.raises(station.VariantError, match='house rule "Quiet"'):
        other.load(tab.autosave.text)
    assert other.variant == CLASSIC.replace(draws=3)


def test_new_game_plays_the_design_as_it_is_now(browser):
    tab = browser.open(bench := Workbench(keep="bench"))
    bench.tabs.value = "Play"
    bench.table.quick.click()
    bench.tabs.value = "Report"
    bench.designer.change(capacity=4)
    for each in (reloaded(browser, tab, Workbench(keep="bench")), bench):
        each.tabs.value = "Play"
        assert each.table.game.variant == CLASSIC
        each.table._setup.start.click()
        assert each.table.game.variant == CLASSIC.replace(capacity=4)


def test_kept_work_does_not_hide_rules_that_a_notebook_has_changed(browser):
    before, after = CLASSIC.replace(capacity=4), CLASSIC.replace(capacity=5)
    tab = browser.open(Table(before, keep="table"))
    tab.page.quick.click()
    table = reloaded(browser, tab, Table(after, keep="table"))
    assert table.game.moves == tab.page.game.moves and "another design" in table.other_rules.words.text
    table._setup.start.click()
    assert table.game.variant == after
    bench = reloaded(browser, browser.open(Workbench(before, keep="bench")), Workbench(after, keep="bench"))
    bench.preset.label = "Classic, as in the notebook"
    assert bench.variant == after
