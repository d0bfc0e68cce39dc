"""A short visit in a second browser engine."""

import os
from contextlib import ExitStack

import pytest

from tests.browser.firefox import firefox
from tests.browser.helpers import NoBrowserError

PAINTED = """[document.querySelector(".sl-canvas canvas")].some(canvas => {
  const {data} = canvas.getContext("2d").getImageData(0, canvas.height / 2, canvas.width, 200);
  return new Set(new Uint32Array(data.buffer)).size > 20;
})"""


@pytest.fixture
def tab(tmp_path):
    """Without Firefox the test is skipped, or fails if CI is set."""
    with ExitStack() as stack:
        try:
            started = stack.enter_context(firefox(tmp_path))
        except NoBrowserError as error:
            (pytest.fail if os.environ.get("CI") else pytest.skip)(str(error))
        yield started


@pytest.mark.site_too
def test_a_lesson_is_begun_and_kept_and_a_game_is_played(usual_server, tab):
    app = usual_server()
    tab.open(app.url("lesson-1"))
    tab.find("fieldset")
    for field in tab.wait_for("[...document.querySelectorAll('fieldset')].map(f => f.querySelector('input'))")["value"]:
        tab.click(field)
        if field["value"]["attributes"].get("type") != "radio":
            tab.type("2 in 7")
    tab.click(tab.find("button", "Lock in my predictions"))
    tab.find(".sl-step-predict", "Locked in")
    tab.wait_for("Object.values(localStorage).some(text => text.includes('predictions'))")
    tab.wait_for(
        "!document.querySelector('#sl-site') || document.documentElement.dataset.offline"
    )  # No fetch to cut off.
    tab.open(app.url("lesson-1"))
    tab.find(".sl-step-predict", "Locked in")

    tab.open(app.url("play-escape"))
    tab.wait_for(PAINTED)
    tab.click(tab.find("button", "Quick set-up"))
    tab.find(".sl-prompt:not([data-step='0'])")
    tab.click(tab.find("button", "Chances"))
    tab.click(tab.find("label", "Winning chances"))
    tab.find(".sl-winning", "n = 2,000")
    tab.wait_for("!document.body.parentNode.innerText.match(/too old|something went wrong/)")
    assert tab.errors == []
