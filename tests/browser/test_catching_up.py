"""Background work that ends just as its page is loading."""

import pytest
from playwright.sync_api import expect

from tests.browser.servers import write_notebook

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


@pytest.mark.parametrize("name", PANELS)
def test_a_change_just_after_the_page_fetched_its_state_still_shows(visit, notebooks, name):
    write_notebook(notebooks, f"catching-up-{name}", NOTEBOOK.format(PANELS[name]))
    expect(visit(f"catching-up-{name}").get_by_text("Just finished")).to_be_visible()
