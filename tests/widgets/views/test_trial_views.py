"""What every picture of trials shares: its buttons, its cap, its seeds, any items, and being kept."""

import ipywidgets as ipw
import pytest

from station import Distribution, StationError
from tests.examples import within
from tests.lessons.pages import Reading, press
from widgets import Ask, BagSampler, CandyCounts, DistributionChart, Histogram, MysteryBag, Rates

DIE = Distribution(range(1, 7))
CARDS = [(rank, suit) for rank in "AKQ" for suit in "♠♥"]
VIEWS = {
    "sampler": lambda: BagSampler(seed=1),
    "chart": lambda: DistributionChart(DIE, simulate=True, seed=1),
    "mystery": lambda: MysteryBag(seed=1),
    "counts": lambda: CandyCounts(simulated=0, seed=1),
    "rates": lambda: Rates(lambda rng: {"Heads": rng.random() < 0.5}, seed=1),
    "histogram": lambda: Histogram(lambda rng: rng.randrange(6), "Face", seed=1),
}


@pytest.mark.parametrize("name", VIEWS)
def test_the_same_buttons_count_stop_at_the_cap_and_start_again(name, monkeypatch):
    view = VIEWS[name]()
    monkeypatch.setattr(type(view), "_most", 150)
    press(view, "Run 1")
    press(view, "Run 100")
    assert (view.trials, view.notice.text) == (101, "")
    press(view, "Run 100")
    assert view.trials == 150 and "That is 150, as many as this view keeps" in view.notice.text
    press(view, "Start again")
    assert (view.trials, view.notice.text) == (0, "")
    with pytest.raises(StationError, match="number of trials"):
        view.run(-1)


def test_ask_has_those_buttons_and_starts_its_opening_again():
    page = Ask(seed=1)
    assert [each.description for each in within(page.piles, ipw.Button)] == [
        "Run 1",
        "Run 100",
        "Run 10,000",
        "Start again",
    ]
    press(page.piles, "Run 100")
    assert page.piles.tried.tally.total() == 1100
    press(page.piles, "Start again")
    assert page.piles.tried.tally.total() == 1000


def test_a_mystery_bags_saved_seed_gives_the_draws_that_it_always_gave():
    bag = MysteryBag()
    bag.restore([MysteryBag({"red": 3, "blue": 7}).code, 5, 100, False])
    assert bag.seen == {"blue": 65, "red": 35}


@pytest.mark.parametrize(
    ("bag", "item"), [(DIE, 6), (CARDS, ("A", "♠")), ([0, 1, 1], 0), (["Big One", "tiny"], "big one")]
)
def test_trials_of_any_item_settle_on_its_chance(bag, item):
    sampler = BagSampler(bag, item, seed=1)
    chart = DistributionChart(bag, colour=item, n=1, shade=(1, 1), simulate=True, seed=1)
    for view in (sampler, chart):
        view.run(2000)
    assert 0 < sampler.exact == chart.exact < 1
    assert [sampler.estimate.value, chart.seen[1] / 2000] == pytest.approx([sampler.exact] * 2, abs=0.04)


@pytest.mark.parametrize(("bag", "name"), [(CARDS, "A♠"), ([0, 0], "0")])
def test_an_experiment_is_seen_to_draw_any_item_of_its_bag(bag, name):
    rates = Rates(lambda rng: {"Drew": rng.choice(bag[:1]) in bag}, bag=bag)
    rates.run(1)
    assert f'title="{name}"' in rates.summary.value


def test_a_lesson_says_what_it_cannot_keep():
    lesson = Reading("template").lesson
    for thing in (BagSampler(), "words"):
        with pytest.raises(StationError, match=f"This {type(thing).__name__} has no work to keep"):
            lesson.keep("it", thing)
    assert "it" not in lesson.work.kept
