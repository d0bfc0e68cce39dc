"""The workbench's short list."""

import base64
import json
import re
from pathlib import Path

import pytest

import station
from tests.widgets.test_tune_page import CIRCLE, CLASSIC, SAMPLE, click, make, names
from widgets import Workbench
from widgets.games.cards import figure
from widgets.workbench.short_list import MOST_DESIGNS

SAMPLES = Path(__file__).parents[1] / "samples"


@pytest.fixture
def bench(monkeypatch):
    """On the Short list tab. It plays no games."""

    async def at_once(_):
        pass

    monkeypatch.setattr(Workbench, "_simulate", at_once)
    return make("Short list")


def press(bench, verb, place):
    click(bench.short_list.table, re.findall(f'data-action="({verb} \\d+)"', bench.short_list.table.html)[place])


def keep(bench, name, **changes):
    if changes:
        bench.designer.change(**changes)
    bench.short_list.name.value = name
    bench.short_list.keep.click()


def test_the_list_shows_figures_and_only_the_rules_that_differ():
    bench = make("Short list", "inner-circle")
    keep(bench, "<i>Usual</i>")
    keep(bench, "Quick", levels=[*CIRCLE.levels[:3], CIRCLE.levels[3].replace("2 3 2 2", "2 1 2 2")])
    html, results = bench.short_list.table.html, station.simulate(bench.variant, bots="greedy", games=50_000, seed=1)
    assert "<td>Level 4, c3</td><td>3 dots</td><td><mark>1 dot</mark></td>" in html and "Patience" not in html
    assert figure(results.mean("turns")) in html and "<i>" not in html and 'download="quick-kit.html"' in html
    press(bench, "compare", 0)
    assert bench.history.pinned.draft["name"] == "<i>Usual</i>" and "Level 4, c3" in bench.compare.changes.value
    bench.preset.value, bench.tabs.value = CLASSIC, "Short list"
    press(bench, "play", 1)
    assert bench.table.game.variant.name == "Quick"


def test_the_list_keeps_its_figures_while_the_bench_cannot_be_played():
    bench = make("Short list")
    keep(bench, "Mine")
    bench.designer.change(layout="#.#")
    assert bench.variant is None and "50,000" in bench.short_list.table.html and bench.short_list.keep.disabled


def keep_many(bench, how_many, first=11):
    for capacity in range(first, first + how_many):
        keep(bench, f"Holds {capacity}", capacity=capacity)


def file_of(bench):
    return base64.b64decode(re.search(r'"short-list.json" href="[^,]*,([^"]*)', bench.short_list.table.html)[1])


def test_only_a_name_typed_for_it_renames_a_design(bench):
    keep(bench, "Mine", capacity=4)
    bench.short_list.keep.click()
    keep(bench, "Other", capacity=5)
    bench.designer.change(capacity=4)
    bench.short_list.keep.click()
    assert names(bench) == ["Mine", "Other"] and "on the list as “Mine”" in bench.short_list.listed.value
    keep(bench, "Other")
    assert names(bench) == ["Other (2)", "Other"]


def test_a_design_kept_with_no_name_is_not_called_by_its_presets(bench):
    keep(bench, "")
    keep(bench, " ", capacity=4)
    press(bench, "open", 1)
    bench.tabs.value = "Short list"
    keep(bench, "", capacity=5, layout="###")
    keep(bench, "", draws=3, actions=2)
    bench.designer.name.value = "Classic: my own"
    keep(bench, "", draws=4)
    assert names(bench) == [
        "Classic",
        "Classic: capacity 4",
        "Classic: capacity 5, layout",
        "Classic: 4 changes",
        "Classic: my own",
    ]


def test_removed_designs_go_back_to_their_places_and_a_late_click_removes_no_other(bench):
    keep_many(bench, 4)
    before = names(bench)
    action = re.search(r'"(remove \d+)"', bench.short_list.table.html)[1]
    for _ in range(2):
        click(bench.short_list.table, action)
    press(bench, "remove", 1)
    assert names(bench) == [before[1], before[3]]
    for _ in range(3):
        bench.short_list.put_back.click()
    assert names(bench) == before


def test_bringing_back_a_removed_design_gives_it_its_place_and_leaves_the_bench_alone(bench):
    keep_many(bench, 3)
    before, autosave = names(bench), bench.autosave
    press(bench, "remove", 1)
    keep(bench, "Later", draws=3)
    design = bench.history.design
    autosave.bring_back(autosave.versions.versions[0])
    assert names(bench) == [*before, "Later"] and bench.history.design == design


def test_the_lists_file_adds_its_designs_and_changes_nothing_else(bench):
    keep_many(bench, 2)
    bench.pin.click()
    other = make("Short list", "inner-circle")
    keep(other, "Mine")
    other.tabs.value = "Report"
    other.load(file_of(bench))
    assert names(other) == ["Mine", *names(bench)] and other.tabs.value == "Short list"
    assert (other.variant, other.history.pinned, other.history.past) == (CIRCLE, None, [])


def test_saved_lists_open_whole(bench):
    bench.load((SAMPLES / "short-list-1.json").read_bytes())
    assert [(each.draft["name"], each.bots[0]) for each in bench.history.short_list] == [
        ("Tight", "helper"),
        ("Inner Circle", "greedy"),
    ]
    assert bench.history.short_list[0].draft["capacity"] == 4 and bench.variant == CLASSIC
    bench.load(SAMPLE.read_bytes())
    assert names(bench)[2:] == ["Classic, tuned 2"]


def test_what_finds_no_room_is_named_and_waits_in_earlier_work(bench):
    other, autosave = make("Short list"), bench.autosave
    keep_many(other, 3, first=2)
    keep_many(bench, MOST_DESIGNS - 1)
    bench.load(file_of(other))
    assert names(bench)[-1] == "Holds 2" and "no room for “Holds 3” and “Holds 4”" in bench.notice.text
    for name in ("Holds 3", "Holds 4"):
        press(bench, "remove", 0)
        autosave.bring_back(next(each for each in autosave.versions.versions if each.about.startswith("For the")))
        assert names(bench)[-1] == name and not autosave.problem
    assert len(names(bench)) == MOST_DESIGNS and bench.notice.text == ""


def test_a_full_list_takes_no_more_and_keeps_the_name_that_was_typed(bench):
    keep_many(bench, MOST_DESIGNS + 1)
    assert len(names(bench)) == MOST_DESIGNS and "Remove some" in bench.notice.text
    assert bench.short_list.name.value == "Holds 23"


@pytest.mark.parametrize("last", [3, {"values": {"game": "escape", "layout": "#.#"}}])
def test_a_damaged_list_changes_nothing(bench, last):
    with pytest.raises(station.VariantError):
        bench.load(json.dumps({"format": 1, "short_list": [{"values": {"game": "circle"}}, last]}))
    assert names(bench) == []
