import base64

import pytest

import station
from station.events import burning, first
from widgets import BayesBars, MysteryBag, SampleSpace, TwoWayTable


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
        page = base64.b64decode(view.download.value.split("base64,")[1].split('"')[0]).decode()
        assert page.endswith(f'<div class="sl sl-view">{view.picture.value}</div>') and "<table" in page
