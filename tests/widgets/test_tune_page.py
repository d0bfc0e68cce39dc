"""The workbench's Tune tab."""

import asyncio
import json
import re
from pathlib import Path

import pytest

import station
from station.analysis.bot_panel import quick_bots
from station.design.measuring import Budget
from widgets import Workbench
from widgets.workbench.goal_form import Wishes

CLASSIC, CIRCLE = station.load("classic"), station.load("inner-circle")
SAMPLE = Path(__file__).parents[1] / "samples" / "design-1-tuned.json"


@pytest.fixture(autouse=True)
def games_in_place_of_seconds(monkeypatch):
    monkeypatch.setattr(Budget, "share", lambda budget, games, seconds: games / 40_000)


def make(tab, variant="classic"):
    bench = Workbench(variant, keep="bench")
    bench.tabs.value, bench.games.value = tab, 500
    return bench


def tuned():
    bench = make("Tune")
    for _ in range(2):
        bench.tune.form.rows[1].remove.click()
    bench.tune.go.click()
    return bench


def click(view, action):
    view._handle_custom_msg({"action": action}, [])


def names(bench):
    return [design.draft["name"] for design in bench.history.short_list]


def test_the_form_asks_what_the_library_is_asked():
    bench = make("Tune")
    form = bench.tune.form
    assert form.rows[1].now.value == f"now {bench.results.mean('turns').value:.0f}"
    form.rows[0].low.value, form.rows[0].high.value, form.rows[1].bots.value = " 30% ", "", "*"
    form.ticks["layout"].value = form.ticks["rules.draws"].value = False
    bench.tune.go.click()
    goals = {"wins": (0.3, None), **{f"turns@{bot}": (13, 17) for bot in quick_bots(CLASSIC)}}
    vary = ["bag", *(set(CLASSIC.options()) - {"players", "draws", *CLASSIC.OWN_OPTIONS})]
    expected = station.tune(CLASSIC, goals | {"seat_gap": (None, 0.05)}, bots="loner", vary=vary, seed=1)
    assert bench.tune.tuning.to_dict() == expected.to_dict() and bench.variant == CLASSIC
    assert expected.sentence in bench.tune.found.html and "✗ not met" in bench.tune.found.html


def test_the_way_to_win_may_change_only_once_it_is_ticked():
    form = make("Tune").tune.form
    assert not form.ticks["rules.win"].value and "rules.win" not in form.current.vary(CLASSIC)
    form.ticks["rules.win"].value = True
    assert set(form.current.vary(CLASSIC)) - set(Wishes.usual(CLASSIC).vary(CLASSIC)) == {"rules.win"}


BAD_GOALS = [
    ("0.45", "0.55", "out of 100"),
    ("", " ", "no range"),
    ("2,5", "", "not a number"),
    ("", "500", "up to 100%"),
    ("<b>", "", "not a number"),
    ("55", "45", "lower value first"),
]


def test_a_bad_goal_is_explained_and_the_last_results_stay():
    bench = tuned()
    before, row = bench.tune.found.html, bench.tune.form.rows[0]
    for low, high, says in BAD_GOALS:
        assert says not in bench.tune.problem.text
        row.low.value, row.high.value = low, high
        bench.tune.go.click()
        assert says in bench.tune.problem.text and bench.tune.found.html == before and not bench.tune.go.disabled


def test_each_game_has_its_own_goals():
    bench = make("Tune")
    bench.tune.form.rows[0].low.value = "33"
    bench.tune.go.click()
    bench.preset.value = CIRCLE
    assert "sl-candidate" not in bench.tune.found.html
    assert bench.tune.form.rows[0].figure.value == "seat_gap" and bench.tune.form.ticks["dots"].value
    bench.undo.click()
    assert bench.tune.form.rows[0].low.value == "33" and "From Classic, with 3 players" in bench.tune.found.html


def test_a_candidate_is_one_click_from_the_bench_compare_play_and_the_list():
    bench = tuned()
    first, second = (
        each.variant.replace(name=f"Classic, tuned {n + 1}") for n, each in enumerate(bench.tune.tuning[:2])
    )
    for _ in range(2):
        click(bench.tune.found, "keep 0")
    assert names(bench) == [first.name] and bench.tune.found.html.count("Kept ✓") == 1 and bench.variant == CLASSIC
    bench.history.short_list.keep(bench.history.short_list[0], "Mine")
    click(bench.tune.found, "keep 0")
    assert names(bench) == ["Mine"]
    click(bench.tune.found, "compare 1")
    assert (bench.history.pinned.draft.variant, bench.variant, bench.tabs.value) == (CLASSIC, second, "Compare")
    click(bench.tune.found, "play 0")
    assert (bench.table.game.variant, bench.tabs.value) == (first, "Play")
    bench.undo.click()
    assert bench.variant == second


def test_stop_gives_what_there_is_and_other_tabs_do_not_end_a_tuning(monkeypatch):
    monkeypatch.setattr(
        Budget, "share", lambda budget, games, seconds: games / (2_000 if budget._seconds <= 2 else 10**12)
    )

    async def stop():
        bench = make("Tune")
        bench.tune.form.rows[1].low.value, bench.tune.form.rows[1].high.value = "5000", ""
        bench.tune.go.click()
        bench.tabs.value = "Take away"
        bench.designer.change(capacity=4)
        while not re.search(r"tried: \d\d", bench.tune.progress.value):
            await asyncio.sleep(0.01)
        again = make("Tune")
        again.load(bench.autosave.text)
        assert "had not ended" in again.tune.problem.text
        again.close()
        bench.tune.halt.click()
        await bench._tasks["tune"]
        return bench.tune

    page = asyncio.run(stop())
    assert page.tuning.stopped and page.tuning.start.variant == CLASSIC and not page.go.disabled


def test_a_reload_keeps_the_goals_the_results_and_the_list():
    bench = tuned()
    click(bench.tune.found, "keep 1")
    again = make("Report")
    again.autosave._handle_custom_msg({"stored": bench.autosave.text}, [])
    again.tabs.value = "Tune"
    assert again.tune.found.html == bench.tune.found.html and len(again.tune.form.current.rows) == 1
    assert again.history.short_list == bench.history.short_list and again.autosave.text == bench.autosave.text


def test_a_tuning_that_another_replaced_can_be_brought_back():
    bench = tuned()
    first, bench.tune.form.rows[0].high.value = bench.tune.found.html, "90"
    bench.tune.go.click()
    assert "as it is" in bench.tune.found.html
    bench.autosave.bring_back(bench.autosave.versions.versions[0])
    assert bench.tune.found.html == first


def test_a_saved_short_list_and_tuning_open_whole():
    bench = make("Tune")
    bench.load(SAMPLE.read_bytes())
    saved = json.loads(SAMPLE.read_text(encoding="utf-8"))
    assert names(bench) == ["Classic, tuned 2"] and bench.tune.form.current.rows == [("wins", "45", "55", "")]
    assert sorted(list(each.changes) for each in bench.tune.tuning) == sorted(saved["tune"]["tuned"]["finalists"])


@pytest.mark.parametrize("damage", [{"finalists": [["Draws: 2 → 99"]]}, {"start": {}}, {"seed": -1}, {"games": 10**9}])
def test_a_damaged_tuning_is_reported_and_the_designs_still_open(damage):
    bench, saved = make("Tune"), json.loads(SAMPLE.read_text(encoding="utf-8"))
    saved["tune"]["tuned"] |= damage
    bench.load(json.dumps(saved))
    assert "tuning" in bench.tune.problem.text + bench.notice.text and not bench.tune.tuning and names(bench)
