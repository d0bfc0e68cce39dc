import base64
from fractions import Fraction

import pytest

import station
from station.chance.estimates import wilson
from station.chance.events import first
from station.escape.bag import burning
from widgets import BayesBars, MysteryBag, SampleSpace, TwoWayTable
from widgets.course.repeats import Estimates
from widgets.views.bars import Chances
from widgets.views.trials.rates import Rates


def downloaded(widget):
    return base64.b64decode(widget.value.split("base64,")[1].split('"')[0]).decode()


def sampled(view):
    view.run(20)
    return view


@pytest.mark.parametrize(
    "make",
    [
        lambda: SampleSpace("classic", burning),
        lambda: TwoWayTable("classic", first("orange"), burning),
        lambda: BayesBars(station.scenario("circle-hidden").state.view(0)),
        lambda: sampled(MysteryBag()),
    ],
)
def test_a_chart_made_of_html_downloads_as_it_shows(make):
    view = make()
    for revealed in (True, False):
        view.revealed = revealed
        page = downloaded(view.download)
        assert page.endswith(f'<div class="sl sl-view">{view.picture.value}</div>') and "<table" in page


def one_in_four(name):
    rates = Rates(lambda rng: {name: [True, False, False, False]})
    rates.run(1)
    return rates.summary


@pytest.mark.parametrize(
    "make", [lambda name: Chances({name: Fraction(1, 4)}), lambda name: Estimates({name: wilson(1, 4)}), one_in_four]
)
def test_the_lessons_bars_download_with_their_names_as_text(make):
    page = downloaded(make("<script>"))
    assert "&lt;script&gt;" in page and "<script>" not in page
    assert "<b>25.0%</b>" in page and ".sl-lines {" in page
