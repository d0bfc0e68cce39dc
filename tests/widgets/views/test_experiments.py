"""The lessons' own experiments, and the verdicts that come from whole games."""

import asyncio
import random
import re
from collections import Counter

import ipywidgets as ipw
import pytest

import station
from station.course.swings import DRAWS, YOURS
from tests.examples import within
from tests.lessons.pages import App, Reading, press
from widgets import ByHand, Histogram, Rates, Table
from widgets.course.study import Study, Swings
from widgets.course.three_pawns import ThreePawns
from widgets.frame.keeping.saved_view import Keeper
from widgets.views.trials.watching import watch_trial

BAG = ["orange", "orange", "yellow", "brown"]


@pytest.fixture
def puzzle():
    return Reading(7)["puzzle"]


def two_ways(rng):
    return {"back": "orange" in rng.choices(BAG, k=2), "out": "orange" in rng.sample(BAG, 2)}


def until_brown(rng):
    return next(draws for draws in range(1, 999) if rng.choice(BAG) == "brown")


def on_a_page(view):
    """The messages that a view sends to its film, once a page has drawn it."""
    sent = []
    view._film.send = sent.append
    view._film.appear()
    return sent


def tokens(html):
    """Each pile's count, and the tokens that are drawn in it."""
    piles = re.findall(r'data-pile="(.*?)" data-count="(\d+)"(.*?)</(?:div|g|i)>', html)
    return {name: (int(count), inside.count("<circle")) for name, count, inside in piles}


def candies(html):
    return re.findall(r'class="sl-chip[^>]*aria-label="(\w+)"', html)


def test_rates_count_only_what_counts():
    results = iter([(True, [True, False, False], 1.0), (None, [], 0.0), (False, [False], 0.5)])
    rates = Rates(lambda rng: dict(zip(("one", "pooled", "mean"), next(results), strict=True)) | {"Saw": "<b>"})
    rates.run(3)
    found = [(rates.rate(name).value, rates.rate(name).n) for name in ("one", "pooled", "mean")]
    assert found == [(0.5, 2), (0.25, 4), (0.5, 3)]
    assert "Saw: &lt;b&gt;" in rates.summary.value
    assert "How often it happened in 3 runs" in rates.chart.svg and rates.chart.svg.count("<circle") == 3 + 4
    rates.reset()
    assert (rates.runs, rates.tallies, rates.chart.svg) == (0, {}, "")


def test_a_histogram_counts_ties_as_reaching_the_line():
    values = iter([2, 10, 10, 14])
    histogram = Histogram(lambda rng: next(values), "Gap", reach=10)
    histogram.run(4)
    assert "3 of 4" in histogram.summary.value
    assert histogram.chart.alt == "Gap: from 2 to 14."


def test_swapping_beats_the_teacher_and_a_blind_lift_can_hit_the_mover(puzzle):
    pawns = ThreePawns(seed=1, puzzle=puzzle)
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


@pytest.mark.parametrize("seen", [False, True])
def test_watching_the_candies_changes_no_result(seen):
    rates, histogram = Rates(two_ways, seed=5), Histogram(until_brown, "Wait", seed=5)
    for view in (rates, histogram):
        if seen:
            on_a_page(view)
        for times in (1, 100, 1):
            view._press(times)
    rng, other = random.Random(5), random.Random(5)
    results = [two_ways(rng) for _ in range(102)]
    assert rates.tallies == {name: Counter(result[name] for result in results) for name in ("back", "out")}
    assert histogram.tallies == {"Wait": Counter(until_brown(other) for _ in range(102))}


def test_a_press_plays_three_runs_and_the_rest_rain_in():
    rates, rng = Rates(two_ways, seed=1), random.Random(1)
    sent = on_a_page(rates)
    assert rates.runs == 0 and set(tokens(rates.summary.value).values()) == {(0, 0)}
    assert "A bag of 2 orange, 1 yellow, 1 brown" in rates.summary.value and "<b>out</b>" in rates.summary.value
    press(rates, "Run 100")
    assert [each["act"] for each in sent] == ["cut", *["draw", "drop"] * 3, *["rain"] * 5, "announce"]
    frames = sent[1:-1]
    for frame in frames[:6:2]:
        assert candies(frame["html"]) == rng.choices(BAG, k=2) + rng.sample(BAG, 2)
    piled = [tokens(frame["html"]) for frame in frames]
    assert [each["0 yes"][1] + each["0 no"][1] for each in piled] == [0, 1, 1, 2, 2, 3, 6, 12, 25, 50, 100]
    assert piled[-1] == tokens(rates.summary.value) and piled[-1]["1 yes"] == (rates.tallies["out"][True],) * 2
    assert sum(frame["seconds"] for frame in frames) < 3
    assert sent[-1]["text"].startswith("100 runs so far. back: ") and "<" not in sent[-1]["text"]
    sent.clear()
    rates.restore([1, 100])
    assert sent == [{"act": "cut"}] and tokens(rates.summary.value) == piled[-1]


def test_runs_that_do_not_count_are_set_aside_and_thousands_share_a_bar():
    results = iter([True, False, False, False, None] * 1000)
    rates = Rates(lambda rng: {"Fire": next(results)})
    rates.run(100)
    assert tokens(rates.summary.value) == {"0 yes": (20, 20), "0 no": (60, 60), "0 uncounted": (20, 20)}
    rates.run(4900)
    assert re.findall(r'width:([\d.]+)%" data-pile', rates.summary.value) == ["25.00", "75.00"]
    assert "set aside <b>1,000</b>" in rates.summary.value


def test_a_histogram_has_a_token_for_each_result_until_they_are_many():
    histogram = Histogram(until_brown, "Wait", reach=5, seed=1)
    sent = on_a_page(histogram)
    histogram._press(50)
    assert histogram.chart.svg.count("<circle") == 50
    assert tokens(sent[-2]["html"]) == {f"{wait}.0": (n, n) for wait, n in histogram.tallies["Wait"].items()}
    histogram.run(1000)
    assert "<circle" not in histogram.chart.svg and "Wait: a count of 1,050 runs" in histogram.chart.svg


def test_hands_are_matched_to_rows():
    def starting_again(rng):
        return [rng.choices(BAG, k=4) for _ in range(3)][-1], rng.sample(BAG, 4)

    trial = watch_trial(starting_again, random.Random(1))
    assert [(hand.items, hand.last_of) for hand in trial.hand_for_each(2)] == [*zip(trial.result, (3, 1), strict=True)]
    assert trial.hand_for_each(3) == []
    singly = watch_trial(lambda rng: [rng.choice(BAG), rng.choice(BAG)], random.Random(1))
    assert [hand.items for hand in singly.hands] == [singly.result] and singly.hand_for_each(2) == []
    assert watch_trial(lambda rng: rng.choice(["e2", "e5"]), random.Random(1)).hands == []


@pytest.mark.parametrize(
    ("draw", "bag", "about"),
    [
        (lambda rng: rng.choices(["red", "blue"], [3, 1], k=2), None, "A bag of 3 red, 1 blue"),
        (lambda rng: rng.choices(["red", "blue"], [0.7, 0.3], k=2), None, "A closed bag"),
        (lambda rng: rng.sample(BAG, 2) + rng.sample(["red", "blue"], 2), None, "A closed bag"),
        (lambda rng: rng.choices(["mint"], k=2), {"mint": 5}, "A bag of 5 mint"),
    ],
)
def test_the_bag_shown_is_the_one_drawn_from(draw, bag, about):
    rates = Rates(lambda rng: {"Drew": bool(draw(rng))}, bag=bag)
    rates.run(1)
    assert f'aria-label="{about}"' in rates.summary.value and candies(rates.summary.value)


@pytest.mark.parametrize(
    ("make", "good", "says"),
    [(Rates, {"Fire": True}, "must return a dict"), (lambda run: Histogram(run, "Wait"), 3, "must return a number")],
)
def test_a_wrong_result_is_explained_and_keeps_the_runs_before_it(make, good, says):
    results = iter([good, good, None, good])
    view = make(lambda rng: next(results))
    on_a_page(view)
    press(view, "Run 100")
    assert says in view.notice.text and view.runs == 2 and view.summary.value
    view.run(1)
    assert view.runs == 3


def test_only_the_candies_just_drawn_arrive():
    by_hand = ByHand({"Scoop": station.scenario("lesson-5")}, lambda drawn, state: "full" * (len(drawn) == 12))
    arriving = []
    for act in (by_hand.draw, by_hand.draw, by_hand.finish, lambda: by_hand.restore([{}, "Scoop", ["red"]])):
        act()
        assert candies(by_hand.news.value) == by_hand.drawn
        arriving.append(by_hand.news.value.count("sl-arriving"))
    assert arriving == [1, 1, 10, 0]


def test_restoring_replaces_a_simulation_that_is_still_running():
    used, fresh = (Rates(lambda rng: {"Heads": rng.random() < 0.5}, seed=seed) for seed in (1, 2))
    fresh.run(30)
    calls = []

    async def interrupt():
        press(used, "Run 10,000")
        await asyncio.sleep(0)
        used.keeper = Keeper()
        used.keeper.store = used.keeper.set_aside = lambda *told: calls.append(told)
        used.restore([2, 30])
        await asyncio.gather(*asyncio.all_tasks() - {asyncio.current_task()}, return_exceptions=True)

    asyncio.run(interrupt())
    assert (used.runs, used.tallies, used.summary.value) == (30, fresh.tallies, fresh.summary.value)
    used.restore(None)
    assert (used.runs, used.tallies, calls) == (0, {}, [])


def test_restoring_replaces_tries_by_hand(puzzle):
    games = {way: station.scenario("lesson-2") for way in ("one", "other")}
    by_hand, pawns = (
        ByHand(games, lambda drawn, state: "done" if len(drawn) == 2 else None),
        ThreePawns(seed=1, puzzle=puzzle),
    )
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


def studies(app, step, games):
    (study,) = app.turn_to(step).find(Study)
    study._rng.seed(1)
    study.games.options, study.games.value = [games], games
    study.run()
    assert not study.notice.text
    return " ".join(each.value for each in within(study.found, ipw.HTML))


def test_the_verdict_on_bowls_comes_from_the_run_and_depends_on_the_bots():
    app = App(8).predict()
    assert "too close to call</strong>" in studies(app, "fewer_bowls", 2)
    studies(app, "fewer_bowls", 200)
    finding = "With helpers, fewer bowls are harder. With saboteurs, fewer bowls are easier."
    assert finding in app.turn_to("finish").text()


def test_a_game_on_three_bowls_comes_back_with_the_work():
    app, other = App(8).predict(), App(8)
    [table] = app.turn_to("yourself").find(Table)
    table.act("start B1")
    other.lesson.resume(app.lesson.saver.code)
    [back] = other.turn_to("yourself").find(Table)
    assert len(back.game.variant.cells) == 3
    assert back.game.moves[0] == "start B1" and back.game.moves == table.game.moves


@pytest.mark.parametrize(
    ("lesson", "step", "says"),
    [
        (8, "try_it", "Your gaps so far"),
        (8, "neutrals", "<strong>too close to call</strong>"),
        (8, "a_pound", "a pound is <strong>too close to call</strong>"),
        (8, "symmetry", "Verdict: <strong>too close to call</strong>"),
        (9, "further", "the loner's rate"),
    ],
)
def test_a_few_games_settle_little(lesson, step, says):
    assert says in studies(App(lesson).predict(), step, 20)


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
