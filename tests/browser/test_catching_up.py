"""Background work that ends just as its page is loading."""

import pytest
from playwright.sync_api import expect

from tests.browser.helpers import scratch_server, write_notebook

PANELS = {"rulings": "Rulings(games=100)", "workbench": "Workbench()", "table": "Table('classic')"}
NOTEBOOK = """
import ipywidgets, widgets
give_state = ipywidgets.Widget._handle_control_comm_msg
def give_state_then_change(message):
    give_state(message)
    panel.notice.say("Just finished")
ipywidgets.Widget._handle_control_comm_msg = give_state_then_change
panel = widgets.{}
panel
"""


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("notebooks")
    for name, panel in PANELS.items():
        write_notebook(folder, name, NOTEBOOK.format(panel))
    return folder


app = scratch_server("app")


@pytest.mark.parametrize("name", PANELS)
def test_a_change_just_after_the_page_fetched_its_state_still_shows(visit, name):
    expect(visit(name).get_by_text("Just finished")).to_be_visible()
