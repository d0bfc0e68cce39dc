import asyncio
import base64
import json
import re
from pathlib import Path

import pytest
from hypothesis import given, settings

import station
from station.analysis.figures import POINTS, brief
from station.analysis.playtest import seat_gap
from station.analysis.summary import summary
from station.cli import main
from station.core.loading import read_toml
from tests.random_variants import variants
from widgets import Rulings, Workbench
from widgets.games.cards import figure
from widgets.games.registry import VIEWS
from widgets.workbench.takeaway import file_stem

SAMPLES = Path(__file__).parents[1] / "samples"
CLASSIC = station.load("classic")


def make(variant="classic", tab="Rules"):
    bench = Workbench(variant)
    bench.games.value = 2_000
    bench.designer.tabs.value = tab
    return bench


def in_report(bench):
    """The report's HTML and pictures."""
    parts = [each.chart.svg if hasattr(each, "chart") else getattr(each, "value", "") for each in bench.report.children]
    return "".join(parts) + bench.report.details.html


def downloads(bench):
    bench.tabs.value = "Take away"
    found = re.findall(r'download="[^"]*\.(\w+)" href="[^,]*,([^"]*)', bench.takeaway.value)
    return {ending: base64.b64decode(data).decode() for ending, data in found}


@pytest.mark.parametrize("preset", ["classic", "inner-circle"])
def test_every_option_has_a_control_that_changes_the_report_as_the_engine_says(preset):
    bench = make(preset)
    for key, option in bench.variant.options().items():
        value = next(each for each in (*option.choices, option.low + 1, option.low) if each != option.default)
        bench.designer.part.controls[key].value = value
        variant = station.load(preset).replace(**{key: value})
        expected = station.simulate(variant, bots=bench.results.bots, games=2_000, seed=1)
        assert (
            bench.variant == variant and bench.report.length.chart.alt == f"{brief(expected.mean('turns'), '')} turns"
        )
        bench.undo.click()
        assert bench.designer.part.controls[key].value == option.default


@pytest.mark.parametrize(
    "changes", [{"bag": {"red": 1}, "max_rounds": 1}, {"collapse_hazards": 2, "starting_counters": 6}]
)
def test_the_report_copes_with_games_that_hardly_happen(changes):
    assert "Heat map" in in_report(make(CLASSIC.replace(**changes)))


def test_an_invalid_layout_is_explained_kept_and_can_be_mended():
    bench = make(tab="Board")
    bench.designer.part.toggle("E2")
    assert bench.variant is None and "E2" in bench.problem.text and bench.report.layout.display == "none"
    other = make()
    other.load(downloads(bench)["json"])
    assert other.history.design == bench.history.design
    bench.designer.part.toggle("D2")
    assert bench.variant.layout == ".#...\n#####\n.#..." and bench.problem.text == ""


def test_a_format_1_design_opens_whole():
    bench = make("inner-circle")
    bench.load((SAMPLES / "design-1.json").read_bytes())
    design = bench.history.design
    assert (design.draft["layout"], design.draft["capacity"], design.bots[1]) == ("##.#", 7, "helper")
    assert bench.history.pinned.draft.variant == CLASSIC


def test_levels_are_painted_added_removed_and_resized():
    bench = make("inner-circle", "Board")
    editor = bench.designer.part
    editor.level.value = 4
    editor.add.click()
    assert len(bench.variant.levels) == 5 and editor.level.value == 5
    editor.brush.label = "gap"
    editor.paint("d4")
    assert bench.variant is None and "need a space: d4" in editor.flaws.text
    editor.remove.click()
    assert bench.variant == station.load("inner-circle")
    editor.size.value = 4
    assert len(bench.variant.grid.rim) == 24 and len(bench.variant.sheets[1][0].spots) == 7


def test_the_bag_mixer():
    bench = make(tab="Bag")
    mixer = bench.designer.part
    mixer.boxes[1].value = 5_000
    mixer.new_colour.value = "Pink"
    mixer.children[2].children[1].click()
    mixer.hazards["gas"].value = "red"
    variant = bench.variant
    assert (variant.bag["red"], "pink" in variant.bag, variant.hazards.gas, variant.hazards.breach) == (
        5000,
        True,
        "red",
        "yellow",
    )


def test_bots_by_seat():
    bench = make(tab="Bots")
    bench.designer.part.seats[1].value = "saboteur"
    assert bench.results.bots == ("loner", "saboteur", "loner")


def test_every_bar_opens_a_game_of_its_kind_or_says_there_is_none():
    bench = make()
    report = bench.report
    bars = dict.fromkeys(re.findall(r'data-action="([^"]*)"', report.details.html), report.details)
    for chart in (report.outcomes.chart, report.length.chart):
        bars |= {spot["action"]: chart for spot in chart.picture["spots"]}
    assert {"outcome", "turns"} < {action.split()[0] for action in bars}
    for action, widget in bars.items():
        bench.tabs.value = "Report"
        bench.notice.clear()
        widget._handle_custom_msg({"action": action}, [])
        kind, first, second = action.split()
        if first == "stranded":
            assert "No game" in bench.notice.text
        elif kind == "outcome":
            assert bench.table.game.state.outcome[int(second)] == first and bench.tabs.value == "Play"
        elif kind == "turns":
            assert int(first) <= bench.table.game.state.turns < int(second)
        else:
            assert kind.removeprefix("collapses_by_") in bench.table.game.state.gone.values()


def test_verdicts_wait_for_the_planned_games():
    bench = make()
    bench.tabs.value = "Compare"
    bench.pin.click()
    assert "sl-clear" not in bench.compare.table.value and "too close to call" in bench.compare.table.value
    shown = []
    bench.compare.table.observe(lambda change: shown.append(change.new), "value")
    bench.designer.change(capacity=4)
    assert "<td>Capacity</td><td>10</td><td>4</td>" in bench.compare.changes.value
    assert "waiting…" in shown[1] and "sl-clear" not in shown[1] and "▼ lower" in shown[-1]


def test_stale_work_is_dropped():
    async def slide():
        bench, seen = Workbench(), set()
        bench.games.value = 200_000
        while bench.results is None:
            await asyncio.sleep(0.01)
        bench.headline.observe(lambda _: seen.add(bench.results.variant.rules.capacity), "value")
        for capacity in (9, 8, 7):
            bench.designer.change(capacity=capacity)
        while bench.halt.description:
            await asyncio.sleep(0.01)
        return seen

    assert asyncio.run(slide()) == {7}


def test_a_simulation_stops_when_its_page_has_gone(monkeypatch):
    async def leave():
        bench = Workbench()
        monkeypatch.setattr("widgets.frame.host.Host.is_open", lambda self: False)
        await asyncio.wait(bench._tasks.values())
        return bench.results

    assert asyncio.run(leave()) is None


def test_sweeps_of_one_and_two_options():
    bench = make()
    bench.tabs.value = "Sweep"
    sweep = bench.sweep
    sweep.values[0].value = "4, 8"
    sweep.menus[1].value = "replacement"
    expected = station.sweep(
        CLASSIC, {"capacity": [4, 8], "replacement": [True, False]}, bots="loner", games=2_000, seed=1
    )
    assert base64.b64decode(sweep.csv.value.split("base64,")[1].split('"')[0]).decode("utf-8-sig") == expected.to_csv()
    assert "Replacement" in sweep.chart.svg
    sweep.values[0].value = "4, 80"
    assert "2 to 30" in sweep.status.text and sweep.csv.value == ""


@pytest.mark.parametrize(
    "data",
    [b"format = 2\ngame = 'escape'", CLASSIC.to_toml()[:200].encode(), b'{"design": {"values": 3}}', b'{"moves": []}'],
)
def test_a_refused_file_leaves_the_work_untouched(data):
    bench = make("cramped")
    with pytest.raises(station.VariantError):
        bench.upload.receive("file", data)
    assert bench.variant == station.load("cramped") and not bench.history.past


def test_a_design_with_a_line_above_it_is_refused_as_json_and_not_as_toml():
    history = make().history
    with pytest.raises(station.StationError, match="JSON"):
        history.open(f"# my design\n{history.to_json()}")


def test_a_bad_link_is_refused_on_the_page(open_at):
    open_at("workbench.html?variant=eNqrVk")
    bench = Workbench(keep="bench")
    assert "cut short" in bench.notice.text and bench.variant == CLASSIC


def test_a_sweep_plots_any_figure_and_each_value_once():
    bench = make()
    bench.tabs.value = "Sweep"
    sweep = bench.sweep
    sweep.menus[1].value, sweep.values[0].value, sweep.measure.value = "replacement", "6, 06, 8", "Seat gap"
    points = station.sweep(
        CLASSIC, {"capacity": [6, 8], "replacement": [True, False]}, bots="loner", games=2_000, seed=1
    )
    gaps = [seat_gap(results) for _, results in points]
    assert re.findall("<td>(<b>.*?)</td>", sweep.numbers.value) == [figure(gap, POINTS) for gap in gaps]
    assert base64.b64decode(sweep.csv.value.split("base64,")[1].split('"')[0]).decode().count("Seat gap") == 4
    sweep.menus[1].value = ""
    for title in sweep.measure.options:
        sweep.measure.value = title
        assert title in sweep.chart.svg and sweep.status.text == ""


def test_nothing_says_playing_once_a_sweep_is_stopped():
    async def stop():
        bench = Workbench()
        bench.games.value, bench.tabs.value = 200_000, "Sweep"
        while "Playing" not in bench.sweep.status.text:
            await asyncio.sleep(0.01)
        task = bench._tasks["simulate"]
        bench.halt.click()
        await asyncio.wait([task])
        return bench.sweep.status.text + bench.progress.value

    assert asyncio.run(stop()).startswith("Stopped.")


def test_the_report_begins_with_sentences_and_has_the_panel_of_bots():
    bench = make()
    html, helpers = in_report(bench), station.simulate(CLASSIC, bots="helper", games=2_000, seed=1)
    assert html.index(summary(bench.results)) < html.index("It depends on who plays") < html.index("<h4>")
    assert f"2,000 games</span></td><td>{figure(helpers.rate())}</td>" in html and "Measuring" not in html


def test_the_command_gives_the_reports_figures(tmp_path, monkeypatch, capsys):
    bench = make("cramped", "Bots")
    bench.designer.name.value, bench.seed.value = "Große Station; rm *", 7
    bench.designer.part.seats[1].value = "helper"
    html = in_report(bench)
    (tmp_path / "große-station-rm.toml").write_text(downloads(bench)["toml"], encoding="utf-8")
    assert 'download="große-station-rm.toml"' in bench.takeaway.value
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("sys.argv", [*re.search('"Command" value="(.*?)"', bench.takeaway.value)[1].split(), "--json"])
    with pytest.raises(SystemExit):
        main()
    found = json.loads(capsys.readouterr().out)
    assert (found["bots"], found["games"], found["seed"]) == (list(bench.results.bots), 2_000, 7)
    shown = (found["figures"]["seat_gap"], found["figures"]["skill"], found["panel"]["search"]["seat_gap"])
    assert found["summary"] in html and all(figure(station.Estimate(**each), POINTS) in html for each in shown)


@pytest.mark.parametrize(("name", "stem"), [("宇宙 基地", "宇宙-基地"), ("स्टेशन", "स्टेशन"), ("-../?", "variant")])
def test_a_files_name_keeps_the_letters_of_any_script(name, stem):
    assert file_stem(CLASSIC.replace(name=name)) == stem


def test_the_editors_do_not_speak_of_files():
    bench = make("inner-circle", "Board")
    editor = bench.designer.part
    editor.level.value, editor.brush.label = 4, "gap"
    editor.paint("d4")
    assert bench.problem.text.endswith("\nLevel 4: it has no Survival Spot. Give it one.")
    bench = make(CLASSIC.replace(players=2, layout="##"), "Board")
    for name in ("A1", "B1"):
        bench.designer.part.toggle(name)
    assert bench.problem.text.endswith("\nLayout: there is no chamber. Draw at least one for each player.")


def test_fewer_rows_say_which_spots_they_cut_off():
    bench = make("inner-circle", "Board")
    before = [drawing.count("o") for drawing in bench.variant.levels]
    bench.designer.part.size.value = 2
    lost = [old - new.count("o") for old, new in zip(before, bench.history.design.draft["levels"], strict=True)]
    assert f"{lost[0]} spots on level 1" in bench.notice.text and lost[3] == 0 and "level 4" not in bench.notice.text
    bench.undo.click()
    bench.designer.part.size.value = 4
    assert bench.notice.text == ""


def test_a_name_stays_text_in_every_download():
    bench = make()
    bench.designer.name.value = '=HYPERLINK("x")<script>alert(1)</script>'
    files = downloads(bench)
    assert read_toml(files["toml"]) == bench.variant and "<script" not in files["html"] + bench.takeaway.value
    assert files["csv"].splitlines()[1].startswith("\"'=HYPERLINK")


def test_a_house_rule_stays_on_the_bench_and_what_cannot_carry_it_says_so():
    class Quiet(station.HouseRule):
        def turn_ends(self, step, seat):
            pass

    bench = Workbench(CLASSIC.replace(house_rule=Quiet, max_rounds=1, players=2, starting_counters=0))
    assert "readable engine" in bench.progress.value
    files = downloads(bench)
    assert "toml" not in files and "“Quiet”" in files["html"] and bench.takeaway.value.count("cannot honour") == 2


@pytest.mark.parametrize("preset", ["classic", "inner-circle"])
def test_every_option_changes_the_kits_wording(preset):
    variant = station.load(preset)
    for key, option in variant.options().items():
        values = option.choices or (option.low, option.high)
        assert len({VIEWS[variant.game].kit(variant.replace(**{key: value})) for value in values}) == len(values), key


@settings(max_examples=15)
@given(variants)
def test_a_kit_has_every_board(variant):
    assert VIEWS[variant.game].kit(variant).count('class="page"') == len(getattr(variant, "levels", [None]))


def test_the_rulings_page_measures_each_reading():
    page = Rulings(games=2_000)
    page.bots.value = "random"
    assert (
        re.search(r"neutral counter\?(?:(?!<tr>).)*▲ higher", page.found.value)
        and "16 comparisons" in page.progress.value
    )
    page.game.value = "Inner Circle"
    assert page.found.value.count("<tr>") == 9
