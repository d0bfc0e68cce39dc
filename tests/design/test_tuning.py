import json
import math
from concurrent.futures import BrokenExecutor, Executor, Future, ThreadPoolExecutor

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import station
from station import Estimate, StationError, tune
from station.analysis.figures import figures
from station.analysis.playtest import seat_gap
from station.analysis.runners import Runner
from station.circle.reach import flaws, stops_short
from station.design.differences import differences
from station.design.goals import read_goals
from station.design.space import DesignSpace
from station.design.tuner import Tuner

CLASSIC, CIRCLE = station.load("classic"), station.load("inner-circle")
HALF = {"wins": (0.45, 0.55)}
QUICK = {"bots": "loner", "games": 60_000, "seed": 1, "vary": ["draws", "capacity", "bag.red"]}


def fresh(variant, bots):
    return station.simulate(variant, bots=bots, games=100_000, seed=987)


def test_four_loners_half_escape_in_about_15_turns_with_fair_seats():
    goals = HALF | {"turns": (13, 17), "seat_gap": (None, 0.05)}
    found = tune(CLASSIC.replace(players=4), goals, bots="loner", games=1_000_000, seed=1)
    results = fresh(found.best.variant, "loner")
    assert found.met and not found.start.met and len(found.best.changes) <= 4 and found.best.variant.players == 4
    assert 0.45 < results.rate().value < 0.55 and 13 < results.mean("turns").value < 17
    assert seat_gap(results).value < 0.05


def test_dots_alone_halve_inner_circles_seat_gap():
    """The last level's are enough. benchmarks/tuning.py searches all four levels."""
    start = CIRCLE.replace(players=3)
    found = tune(start, {"seat_gap": (0, 0.024)}, bots="greedy", vary="dots.4", games=1_000_000, seed=1)
    before, after = fresh(start, "greedy"), fresh(found.best.variant, "greedy")
    assert seat_gap(after).value < seat_gap(before).value / 2
    assert after.mean("turns").value < 1.25 * before.mean("turns").value
    changed = differences(start, found.best.variant)
    assert len(changed) == len(found.best.changes) and all("dot" in a and "dot" in b for _, a, b in changed)


def test_the_figures_come_from_a_seed_that_the_search_never_used(monkeypatch):
    seeds, tuner = [], Tuner(CLASSIC, HALF, **QUICK)
    make_plan = station.design.measuring.make_plan
    monkeypatch.setattr(
        "station.design.measuring.make_plan", lambda *trial: seeds.append(trial[3]) or make_plan(*trial)
    )
    list(tuner.search())
    searched = set(seeds)
    list(tuner.confirm())
    found = tuner.found
    assert len(searched) > 5 and set(seeds) - searched == {found.fresh_seed}
    for each in (found.start, *found):
        again = station.simulate(each.variant, bots="loner", games=found.games, seed=found.fresh_seed)
        assert each.figures == {"wins": again.rate(), "turns": again.mean("turns"), "seat_gap": seat_gap(again)}


def test_the_smallest_change_that_is_enough_comes_first():
    rates = {n: fresh(CLASSIC.replace(draws=n), "loner").rate().value for n in (3, 4, 5)}
    goals = {"wins": (None, (rates[3] + rates[4]) / 2)}
    assert tune(CLASSIC, goals, **QUICK | {"vary": "draws", "games": 300_000}).best.changes == ("Draws: 2 → 4",)


def test_the_simplest_that_holds_on_fresh_games_is_first_and_needless_changes_go():
    tuner = Tuner(CLASSIC, {"wins": (None, 0.7)}, "loner", games=100_000, seed=1)
    padded, plain, worse = ["Draws: 2 → 4", "Rounds: 100 → 50"], ["Draws: 2 → 4"], ["Actions: 1 → 2"]
    two = ["Capacity: 10 → 4", "Starting counters: 2 → 3"]
    list(tuner.confirm([tuner.space.named(each) for each in (padded, two, worse, plain)], 5_000))
    assert [set(each.changes) for each in tuner.found] == [set(plain), set(two)]


def test_a_needless_change_is_trimmed_from_a_finalist():
    tuner = Tuner(CLASSIC, {"wins": (None, 0.7)}, "loner", games=10**6, seed=1)
    search, padded = (
        tuner._search,
        tuner.space.named(["Draws: 2 → 4", "Rounds: 100 → 50", "Gas: this turn → next turn"]),
    )
    search.standings.enough_games = 800
    for work in (search._begin([800]), search._race({padded: tuner.space.build(padded)}, [800], 1), search.trim()):
        list(work)
    assert search.finalists()[0] == tuner.space.named(["Draws: 2 → 4"])


def test_a_design_that_meets_the_goals_is_left_alone():
    found = tune(CLASSIC, {"wins": ("70%", None)}, **QUICK)
    assert [each.variant for each in found] == [CLASSIC] and found.tried == 1 and "as it is" in found.sentence


def test_an_impossible_goal_is_named_and_the_others_are_still_met():
    found = tune(CLASSIC, HALF | {"turns": (5_000, None)}, **QUICK | {"games": 300_000})
    assert not found.met and [each.goal.figure.key for each in found.best.unmet] == ["turns"] and len(found) > 1
    assert found.best.figures["turns"].low > 1.5 * found.start.figures["turns"].high
    assert str(found).startswith("The goals are not met. The nearest design misses “Turns a game”.")
    assert json.loads(json.dumps(found.to_dict(), allow_nan=False))["candidates"][0]["figures"]["turns"]["goal"] == [
        5_000,
        None,
    ]


@pytest.mark.parametrize(
    ("value", "verdict"), [(0.5, "met"), (0.545, "too close to call"), (0.455, "too close to call"), (0.551, "not met")]
)
def test_a_goal_is_met_only_by_the_whole_interval(value, verdict):
    (goal,) = read_goals(CLASSIC, HALF, [("loner",) * 3])
    assert goal.verdict(Estimate(value, value - 0.01, value + 0.01, 10_000)) == verdict


def test_goals_hold_for_every_lineup_that_they_name():
    goals = {"wins": (0.3, 0.7), "turns@random": (None, 15)}
    found = tune(CLASSIC, goals, **QUICK | {"lineups": ["helper,loner,loner"], "games": 500_000})
    assert found.met and list(found.best.figures)[:3] == ["wins", "wins@helper,loner,loner", "turns@random"]
    assert 0.3 < fresh(found.best.variant, ["helper", "loner", "loner"]).rate().value < 0.7
    assert fresh(found.best.variant, "random").mean("turns").value < 15


@pytest.mark.parametrize("variant", [CLASSIC, CIRCLE], ids=["escape", "circle"])
def test_every_figure_of_the_report_can_have_a_goal(variant):
    for key in figures(variant):
        found = tune(variant, {key.upper(): (0.2, 0.9)}, vary={"players": [3, 4]}, games=1_000, seed=1)
        assert found.best.findings[0].goal.figure.key == key and found.best.figures[key].n > 1


def test_a_seat_that_a_goal_names_stays_in_the_game():
    found = tune(CLASSIC, {"wins_3": (0.9, 1)}, vary="players", games=20_000, seed=1)
    assert sorted(each.variant.players for each in found)[0] == 3 and found.tried == 3


def test_cores_executors_and_one_thread_find_the_same(monkeypatch):
    import distributed

    usual = tune(CLASSIC, HALF, **QUICK, workers=1).to_dict()
    assert usual["tried"] > 20 and tune(CLASSIC, HALF, **QUICK, workers=2).to_dict() == usual
    with ThreadPoolExecutor(3) as pool:
        assert tune(CLASSIC, HALF, **QUICK, executor=pool).to_dict() == usual
    with distributed.Client(processes=False, n_workers=1, dashboard_address=None) as client:
        assert tune(CLASSIC, HALF, **QUICK, executor=client.get_executor()).to_dict() == usual
    monkeypatch.setattr("station.design.measuring.runner", Runner)
    assert tune(CLASSIC, HALF, **QUICK).to_dict() == usual


class Dies(Executor):
    def __init__(self, jobs):
        self.jobs = jobs

    def submit(self, play, *args):
        future, self.jobs = Future(), self.jobs - 1
        future.set_result(play(*args)) if self.jobs >= 0 else future.set_exception(BrokenExecutor("it was killed"))
        return future


def test_a_failing_executor_loses_nothing_that_was_found(capsys):
    found = tune(CLASSIC, HALF, **QUICK, executor=Dies(400))
    assert found.tried > 1 and "it was killed" in found.problem and found.problem in capsys.readouterr().err
    with pytest.raises(StationError, match="it was killed"):
        tune(CLASSIC, HALF, **QUICK, executor=Dies(0))


@pytest.mark.parametrize("how", ["stop", "interrupt"])
def test_a_stopped_search_still_confirms_what_it_has(how):
    told = []

    def progress(share, text):
        told.append(text)
        if how == "interrupt" and "tried: 0" not in text and "tried: 1." not in text and "stopped" not in told:
            told.append("stopped")
            raise KeyboardInterrupt

    def stop():
        return how == "stop" and "tried: 0" not in told[-1] and "tried: 1." not in told[-1]

    found = tune(
        CLASSIC, {"wins": (0.3, None), "turns": (5_000, None)}, seconds=86_400, seed=1, progress=progress, stop=stop
    )
    assert found.stopped and found.tried > 1 and "Stopped after" in str(found) and found.best.changes


def test_stopping_at_once_gives_the_design_as_it_is():
    found = tune(CLASSIC, HALF, stop=lambda: True)
    assert found.stopped and found.best.variant == CLASSIC and not found.met


def test_a_house_rule_and_a_bot_of_ones_own_are_kept():
    class Quiet(station.HouseRule):
        def turn_ends(self, step, seat):
            pass

    def hasty(view, rng):
        return view.legal_moves()[-1]

    start = CLASSIC.replace(house_rule=Quiet, max_rounds=1, players=2, starting_counters=0)
    found = tune(start, {"turns": (3, None)}, bots=hasty, vary={"max_rounds": [2]}, games=1_000, seed=1)
    assert found.best.variant == start.replace(max_rounds=2) and "hasty" in found.method


@pytest.mark.parametrize(
    ("settings", "says"),
    [
        ({"goals": {}}, "at least one goal"),
        ({"goals": [("wins", 0.5)]}, "at least one goal"),
        ({"goals": {"win": (0, 1)}}, 'Did you mean "wins"'),
        ({"goals": {"wins": 0.5}}, "a lowest and a highest"),
        ({"goals": {"wins": (45, 55)}}, "Write 0.45 or 45%"),
        ({"goals": {"wins": (0.6, 0.4)}}, "lower value first"),
        ({"goals": {"turns": (15, 15)}}, "some room"),
        ({"goals": {"turns": (None, math.inf)}}, "a highest or both"),
        ({"goals": {"turns": (math.nan, 3)}}, "not a usable number"),
        ({"goals": {"turns": ("1,5", 3)}}, "not a usable number"),
        ({"goals": {"turns": ("5%", None)}}, "leave the % out"),
        ({"goals": {"wins": (0, 1), "escaped": (0, 0.5)}}, "two goals"),
        ({"goals": {"wins@greedy": (0, 1)}}, "no bot called"),
        ({"vary": "dots"}, "nothing called"),
        ({"vary": []}, "Nothing may change"),
        ({"vary": 3}, "give a list"),
        ({"vary": {"capacity": [10]}}, "Nothing may change"),
        ({"vary": {"capacity": [99]}}, "2 to 30"),
        ({"vary": {"bag": [9]}}, "takes no values"),
        ({"seconds": 0}, "seconds"),
        ({"seconds": math.nan}, "seconds"),
        ({"seconds": 5, "games": 5_000}, "not both"),
        ({"executor": "tcp://127.0.0.1"}, "get_executor"),
    ],
)
def test_bad_input_is_refused_before_any_game(settings, says):
    with pytest.raises(StationError, match=says):
        Tuner(CLASSIC, **{"goals": HALF} | settings)


def parts(variant, vary):
    return {part.partition(".")[0] + "." * ("." in part) for part in DesignSpace(variant, vary).edits}


def test_only_what_is_allowed_may_change():
    assert parts(CLASSIC, None) == set(CLASSIC.options()) - {"players", *CLASSIC.OWN_OPTIONS} | {"bag.", "layout."}
    assert parts(CIRCLE, None) == set(CIRCLE.options()) - {"players", *CIRCLE.OWN_OPTIONS} | {
        "pawns",
        "dots.",
        "spots.",
    }
    assert (parts(CIRCLE, " Dots"), parts(CIRCLE, "rules.dots")) == ({"dots."}, {"dots"})
    assert parts(CIRCLE, {"dots": ["open"]}) == {"dots"}
    listed = DesignSpace(CLASSIC, {"bag.red": ["83", 84, 85, 85], "bag": None}).edits
    assert [edit.words for edit in listed["bag.red"]] == ["Bag, red: 84 → 83", "Bag, red: 84 → 85"] and len(listed) == 6


def test_a_chamber_can_be_added_on_any_side():
    space = DesignSpace(CLASSIC, "layout")
    design = space.named(["Add a chamber left of A2", "Add a chamber above B1", "Remove chamber C2"])
    assert space.build(design).layout == "..#\n..#\n###\n..#"
    with pytest.raises(StationError, match="cannot be reached"):
        space.named(["Remove chamber B2"])


SPACE = DesignSpace(CIRCLE)


@settings(max_examples=150)
@given(st.lists(st.sampled_from([edit for edits in SPACE.edits.values() for edit in edits]), max_size=6))
def test_every_board_that_may_be_tried_has_no_unreachable_spot(edits):
    if variant := SPACE.build(SPACE.design(edits)):
        found = [flaws(variant.levels, level, stops_short(dict(variant.rules))) for level in range(4)]
        assert not any(each.unreachable or each.dead_ends or each.missing for each in found)


def test_a_board_with_an_unreachable_spot_is_mended_or_refused():
    level = "1 1 1\n1 . . 1\n1 3 o . 1\n1 . . 1\n1 1 1"
    start = CIRCLE.replace(levels=[level], pawns=2)
    assert flaws(start.levels, 0).unreachable == ["c3"]
    found = tune(start, {"turns": (0, 500)}, vary="dots", games=5_000, seed=1)
    assert found.best.changes and not any(flaws(each.variant.levels, 0).unreachable for each in found)
    with pytest.raises(StationError, match="nobody can reach: c3"):
        tune(start, {"turns": (0, 500)}, vary="touch_move", games=5_000, seed=1)
