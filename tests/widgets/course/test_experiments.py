"""The lessons' own experiments, and the verdicts that come from whole games."""

import asyncio

import pytest

import station
from station.course.swings import DRAWS, YOURS
from widgets import ByHand, Histogram, Rates, Table
from widgets.course.study import Study, Swings
from widgets.course.three_pawns import ThreePawns


def test_rates_count_only_what_counts():
    results = iter([(True, [True, False, False], 1.0), (None, [], 0.0), (False, [False], 0.5)])
    rates = Rates(lambda rng: dict(zip(("one", "pooled", "mean"), next(results), strict=True)) | {"Saw": "<b>"})
    rates.run(3)
    found = [(rates.rate(name).value, rates.rate(name).n) for name in ("one", "pooled", "mean")]
    assert found == [(0.5, 2), (0.25, 4), (0.5, 3)]
    assert "Saw: &lt;b&gt;" in rates.summary.value
    rates.clear()
    assert (rates.runs, rates.summary.value) == (0, "")


def test_a_histogram_counts_ties_as_reaching_the_line():
    values = iter([2, 10, 10, 14])
    histogram = Histogram(lambda rng: next(values), "Gap", reach=10)
    histogram.run(4)
    assert "3 of 4" in histogram.summary.value
    assert histogram.chart.alt == "Gap: from 2 to 14."


def test_swapping_beats_the_teacher_and_a_blind_lift_can_hit_the_mover():
    pawns = ThreePawns(seed=1)
    for way in pawns.way.options:
        pawns.way.value = way
        for _ in range(90):
            pawns.lift()
            pawns.choose(swap=True)
            pawns.choose(swap=False)  # A stray second click.
    blind, teacher = pawns.tallies.values()
    assert set(teacher) == {"swapped and won", "swapped and lost"}
    assert teacher["swapped and won"] == pytest.approx(60, abs=12)
    assert list(blind.values()) == pytest.approx([30, 30, 30], abs=12)


def test_restoring_replaces_a_simulation_that_is_still_running():
    used, fresh = (Rates(lambda rng: {"Heads": rng.random() < 0.5}, seed=seed) for seed in (1, 2))
    fresh.run(30)
    calls = []

    async def interrupt():
        used.run(10_000)
        await asyncio.sleep(0)
        used.store, used.discard = calls.append, lambda why, about: calls.append(why)
        used.restore([2, 30])
        await asyncio.gather(*asyncio.all_tasks() - {asyncio.current_task()}, return_exceptions=True)

    asyncio.run(interrupt())
    assert (used.runs, used.tallies, used.summary.value) == (30, fresh.tallies, fresh.summary.value)
    used.restore(None)
    assert (used.runs, used.tallies, used.summary.value, calls) == (0, {}, "", [])


def test_restoring_replaces_tries_by_hand():
    games = {way: station.scenario("lesson-2") for way in ("one", "other")}
    by_hand, pawns = ByHand(games, lambda drawn, state: "done" if len(drawn) == 2 else None), ThreePawns(seed=1)
    by_hand.draw()
    by_hand.restore([{"one": {"done": 3}}, "one", ["brown"]])
    assert (by_hand.drawn, by_hand.saved_tallies()) == (["brown"], {"one": {"done": 3}, "other": {}})
    for view in (by_hand, pawns):
        view.way.index = 1
    by_hand.finish()
    pawns.lift()
    pawns.choose(swap=True)
    pawns.lift()
    for view in (by_hand, pawns):
        view.restore(None)
        assert view.way.index == 0 and not any(view.tallies.values())
    assert (by_hand.drawn, pawns.choosing) == ([], False)


def studies(page, section, games):
    page.lesson.sections[section].unfold()
    (study,) = page.find(Study, section)
    study._rng.seed(1)
    study.games.options, study.games.value = [games], games
    study.run()
    assert not study.notice.text
    return page.text(section)


def test_the_verdict_on_bowls_comes_from_the_run_and_depends_on_the_bots(run_lesson):
    page = run_lesson(8).predict().open_all()
    assert "too close to call</strong>" in studies(page, "fewer_bowls", 2)
    studies(page, "fewer_bowls", 200)
    finding = "With helpers, fewer bowls are harder. With saboteurs, fewer bowls are easier."
    assert finding in page.text("finish")


def test_a_game_on_three_bowls_comes_back_with_the_work(run_lesson):
    page, other = run_lesson(8).predict().open_all(), run_lesson(8)
    [table] = page.find(Table, "yourself")
    table.act("start B1")
    other.lesson.resume(page.lesson.saver.code)
    [back] = other.find(Table, "yourself")
    assert len(back.game.variant.cells) == 3
    assert back.game.moves[0] == "start B1" and back.game.moves == table.game.moves


@pytest.mark.parametrize(
    ("lesson", "section", "says"),
    [
        (8, "try_it", "Your gaps so far"),
        (8, "neutrals", "<strong>too close to call</strong>"),
        (8, "a_pound", "A pound is <strong>too close to call</strong>"),
        (8, "symmetry", "Verdict: <strong>too close to call</strong>"),
        (9, "further", "the loner's rate"),
    ],
)
def test_a_few_games_settle_little(run_lesson, lesson, section, says):
    assert says in studies(run_lesson(lesson).predict(), section, 20)


def test_a_stopped_study_gives_no_verdict():
    study = Study(
        {"only": ("classic", lambda view, rng: view.legal_moves()[0])}, lambda runs: ["A verdict"], games=[10**6]
    )

    async def run_and_stop():
        study.run()
        await asyncio.sleep(0)
        study._stopper.click()
        await asyncio.sleep(0.05)

    asyncio.run(run_and_stop())
    assert study.found.children == ()
    assert "no verdict" in study.notice.text


def test_the_sample_game_was_won_by_luck():
    games = {"sample": lambda: station.scenario("lesson-9-game"), "new": lambda: station.Game("classic")}
    swings = Swings(games, "saboteur", playouts=1000, seed=1)
    sample, new = swings.children[1].children[0].children[:2]
    new.click()
    assert "Play on" in swings.notice.text
    sample.click()
    assert station.scenario("lesson-9-game").state.outcome[0] == "escaped"
    assert "Their worst play cost" in swings.found.children[0].value
    assert swings.totals[YOURS].high < 0 < swings.totals[DRAWS].low


def test_a_lost_game_is_split_up_to_the_pawns_end():
    game = station.Game("classic", seed=3)
    while game.state.pawns[0].fate == "aboard":
        game.step(["random", "saboteur", "saboteur"])
    swings = Swings({"mine": lambda: game}, "saboteur", playouts=400, seed=1)
    swings.children[1].children[0].children[0].click()
    assert "and was killed" in swings.found.children[0].value
    start = station.simulate("classic", bots="saboteur", games=2000, seed=2).rate(seat=0).value
    assert sum(total.value for total in swings.totals.values()) == pytest.approx(-start, abs=0.1)
